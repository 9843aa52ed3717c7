//! SumUp's Cloud API, for Solo readers. Neither a checkout nor a refund has an idempotency key.

mod form;
mod reading;

use std::time::Duration;

use chrono::SecondsFormat;
use sello_core::{
    Message,
    charge::{Answer, Approval, Charge, Means, Payback, State},
    message,
    money::Currency,
};
use sello_fiscal::HttpRequest;
use serde_json::{Value, json};

pub use self::form::{FORM, FORM_IN_BRAZIL};
use self::reading::{History, PairedReader, ReaderList, ReaderSign, ReaderStatus, Transaction};
use crate::{
    account::Account,
    call::{Call, Reading, authorised, failure, is_not_found, json_request, success},
    provider::{Listing, Provider, Reader, Readers, Rules, Span, Takings},
};

pub const NAME: &str = "sumup";
const ORIGIN: &str = "https://api.sumup.com";
/// SumUp gives a reader this long to start a checkout.
const TIME_TO_START: Duration = Duration::from_secs(60);
const MARGIN: Duration = Duration::from_secs(15);
const PAGE_ROWS: u32 = 100;

pub struct SumUp;

fn request(method: &'static str, version: &str, path: &str, body: Option<Value>, account: &Account) -> HttpRequest {
    let url = format!("{ORIGIN}/{version}/merchants/{}/{path}", account.settings.get(form::MERCHANT.name));
    authorised(json_request(method, url, body), "Bearer", account.secrets.get(form::API_KEY.name))
}

fn to_reader(
    method: &'static str,
    action: &str,
    body: Option<Value>,
    charge: &Charge,
    account: &Account,
) -> HttpRequest {
    request(method, "v0.1", &format!("readers/{}/{action}", charge.route.terminal), body, account)
}

/// `otherwise` says what it means that SumUp has no such transaction.
fn find(
    charge: &Charge,
    account: &Account,
    otherwise: impl FnOnce() -> Reading<Answer> + Send + Sync + 'static,
) -> Call<Answer> {
    let path = format!("transactions?foreign_transaction_id={}", charge.id);
    let charge = charge.clone();
    let currency = account.currency;
    Call::leading_on(request("GET", "v2.1", &path, None, account), move |reply| {
        if is_not_found(reply) {
            return otherwise();
        }
        let outcome = success(reply).and_then(|found: Transaction| found.outcome(&charge, currency));
        Reading::Done(outcome.unwrap_or_else(Answer::Unclear))
    })
}

/// There is no transaction until the customer pays, so only an idle reader shows that none will come. The customer
/// may have paid since the last look, and so the transaction is looked for again after the reader.
fn ask_reader(charge: Charge, is_settled: bool, account: Account) -> Call<Answer> {
    Call::leading_on(to_reader("GET", "status", None, &charge, &account), move |reply| {
        let absent = || Reading::Done(Answer::Absent(message!("payment-not-made")));
        match success(reply).map(|status: ReaderStatus| status.since(charge.made_at)) {
            Ok(ReaderSign::Busy) => Reading::Done(Answer::Pending(None)),
            Ok(ReaderSign::Idle) if is_settled => find(&charge, &account, absent).next(),
            Ok(ReaderSign::Idle) => Reading::Done(Answer::Unclear(message!("charge-not-seen-yet"))),
            Ok(ReaderSign::Silent) => Reading::Done(Answer::Unclear(message!("reader-silent"))),
            Err(cause) => Reading::Done(Answer::Unclear(cause)),
        }
    })
}

fn history(query: &str, span: Span, mut found: Vec<Takings>, account: Account) -> Call<Listing> {
    Call::leading_on(request("GET", "v2.1", &format!("transactions/history?{query}"), None, &account), |reply| {
        match success(reply).and_then(|page: History| page.add_to(&mut found, &span, account.currency)) {
            Ok(Some(next_query)) => history(&next_query, span, found, account).next(),
            Ok(None) => Reading::Done(Ok(found)),
            Err(cause) => Reading::Done(Err(cause)),
        }
    })
}

impl Provider for SumUp {
    fn rules(&self) -> Rules {
        Rules {
            name: NAME,
            title: form::TITLE,
            is_practice: false,
            request_timeout: Duration::from_secs(15),
            settle_time: TIME_TO_START + MARGIN,
        }
    }

    fn acquirer(&self, account: &Account) -> String {
        account.settings.get(form::ACQUIRER.name).into()
    }

    fn charge(&self, charge: &Charge, account: &Account) -> Call<Answer> {
        let currency = account.currency;
        let mut body = json!({
            "total_amount": {"currency": currency.code(), "minor_unit": currency.decimals(), "value": charge.amount},
            "affiliate": {
                "app_id": account.settings.get(form::APP_ID.name),
                "key": account.secrets.get(form::AFFILIATE_KEY.name),
                "foreign_transaction_id": charge.id,
            },
        });
        // Brazil needs the type, and any other country refuses instalments.
        if currency == Currency::BRL {
            body["card_type"] = json!(if charge.means == Means::Debit { "debit" } else { "credit" });
            if charge.means.instalments() > 1 {
                body["installments"] = json!(charge.means.instalments());
            }
        }
        Call::new(to_reader("POST", "checkout", Some(body), charge, account), |reply| match reply.status {
            201 => Answer::Pending(None),
            _ => failure(reply),
        })
    }

    fn query(&self, charge: &Charge, is_settled: bool, account: &Account) -> Call<Answer> {
        let meaning = match charge.state {
            State::Waiting if !is_settled => Reading::Done(Answer::Pending(None)),
            State::Approved(_) | State::Declined { .. } => Reading::Done(Answer::Absent(message!("payment-not-made"))),
            _ => ask_reader(charge.clone(), is_settled, account.clone()).next(),
        };
        find(charge, account, || meaning)
    }

    fn stop(&self, charge: &Charge, account: &Account) -> Call<Answer> {
        Call::new(to_reader("POST", "terminate", None, charge, account), |_| Answer::Pending(None))
    }

    fn pay_back(&self, _: &Charge, approval: &Approval, payback: &Payback, account: &Account) -> Call<Answer> {
        // JSON has no decimals. The shortest form of the nearest float is this very amount.
        let amount: Value = account.currency.show(payback.amount).parse().unwrap_or_default();
        let path = format!("payments/{}/refunds", approval.payment_id);
        Call::new(request("POST", "v1.0", &path, Some(json!({"amount": amount})), account), |reply| {
            match reply.status {
                200..300 => Answer::PaidBack,
                _ => failure(reply),
            }
        })
    }

    fn list(&self, span: Span, account: &Account) -> Call<Listing> {
        let [from, to] = [span.start, span.end].map(|time| time.to_rfc3339_opts(SecondsFormat::Secs, true));
        let query = format!("oldest_time={from}&newest_time={to}&order=ascending&limit={PAGE_ROWS}");
        history(&query, span, Vec::new(), account.clone())
    }

    fn readers(&self) -> Option<&dyn Readers> {
        Some(self)
    }
}

impl Readers for SumUp {
    fn pair(&self, code: &str, name: &str, account: &Account) -> Call<Result<Reader, Message>> {
        let body = json!({"pairing_code": code, "name": name});
        Call::new(request("POST", "v0.1", "readers", Some(body), account), |reply| {
            success(reply).and_then(PairedReader::checked)
        })
    }

    fn paired(&self, account: &Account) -> Call<Result<Vec<Reader>, Message>> {
        Call::new(request("GET", "v0.1", "readers", None, account), |reply| success(reply).and_then(ReaderList::usable))
    }
}
