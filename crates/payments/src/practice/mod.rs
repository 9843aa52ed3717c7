//! The till's side of the built-in practice terminal, which takes cards and PIX.

use std::time::Duration;

use sello_core::{
    charge::{Answer, Approval, Brand, Charge, Means, Payback, Returns},
    label, message,
    money::Money,
};
use sello_demo_authority::terminal::wire::{Fate, Order, Payment, Refund};
use sello_fiscal::HttpRequest;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    account::Account,
    call::{Call, failure, json_request, success},
    provider::{Listing, Provider, Rules, Span, Takings},
};

pub const NAME: &str = "demo";
/// No name lookup finds it. The carrier is told where it listens.
const ORIGIN: &str = "http://demo-terminal.localhost";
const FOLDER: &str = "/sandbox/terminals/";
/// The CNPJ of examples, whose check digits are right.
const ACQUIRER: &str = "11222333000181";

pub struct Practice;

/// The tenant and the path of a request to the practice terminal.
pub fn route(url: &str) -> Option<(Uuid, &str)> {
    let path = url.strip_prefix(ORIGIN)?;
    Some((path.strip_prefix(FOLDER)?.split('/').next()?.parse().ok()?, path))
}

fn request(method: &'static str, path: &str, body: Option<Value>, account: &Account) -> HttpRequest {
    json_request(method, format!("{ORIGIN}{FOLDER}{}/{path}", account.tenant_id), body)
}

fn payment_id(payment: &Payment) -> String {
    format!("{:06}", payment.serial)
}

/// No bank's app takes the code of a practice PIX for one.
fn pending(charge: &Charge) -> Answer {
    Answer::Pending((charge.means == Means::Pix).then(|| format!("SELLO PRACTICE {}", charge.id)))
}

fn outcome(payment: &Payment, charge: &Charge) -> Answer {
    let is_card = charge.means != Means::Pix;
    let approval = Approval {
        payment_id: payment_id(payment),
        authorisation: payment_id(payment),
        means: (charge.means == Means::Card).then_some(Means::Debit),
        brand: is_card.then_some(Brand::Visa),
        last_digits: is_card.then(|| "4242".into()),
    };
    match payment.fate {
        Fate::Waiting => pending(charge),
        Fate::Approved => Answer::Paid(approval, Returns { done: Money(payment.refunded), ..Returns::default() }),
        Fate::Declined => Answer::Refused(message!("payment-failed")),
        Fate::Stopped => Answer::Refused(message!("charge-stopped")),
        Fate::TimedOut => Answer::Refused(message!("payment-timed-out")),
    }
}

impl Provider for Practice {
    fn rules(&self) -> Rules {
        Rules {
            name: NAME,
            title: label!("practice-terminal"),
            is_practice: true,
            request_timeout: Duration::from_secs(5),
            // A request that crawls for the whole timeout may still be taken up a second late.
            settle_time: Duration::from_secs(2),
        }
    }

    fn acquirer(&self, _: &Account) -> String {
        ACQUIRER.into()
    }

    fn charge(&self, charge: &Charge, account: &Account) -> Call<Answer> {
        let decimals = account.currency.decimals();
        let order = Order { id: charge.id, amount: charge.amount.0, decimals, is_pix: charge.means == Means::Pix };
        let accepted = pending(charge);
        Call::new(request("POST", "payments", Some(json!(order)), account), |reply| match reply.status {
            201 => accepted,
            _ => failure(reply),
        })
    }

    fn query(&self, charge: &Charge, _: bool, account: &Account) -> Call<Answer> {
        let charge = charge.clone();
        Call::new(request("GET", &format!("orders/{}", charge.id), None, account), move |reply| match reply.status {
            404 => Answer::Absent(message!("payment-never-arrived")),
            _ => success(reply).map_or_else(Answer::Unclear, |payment| outcome(&payment, &charge)),
        })
    }

    fn stop(&self, charge: &Charge, account: &Account) -> Call<Answer> {
        Call::new(request("POST", &format!("orders/{}/stop", charge.id), None, account), |_| Answer::Pending(None))
    }

    fn pay_back(&self, charge: &Charge, _: &Approval, payback: &Payback, account: &Account) -> Call<Answer> {
        let body = json!(Refund { amount: payback.amount.0 });
        Call::new(request("POST", &format!("orders/{}/refunds", charge.id), Some(body), account), |reply| {
            match reply.status {
                201 => Answer::PaidBack,
                409 => Answer::Refused(message!("practice-refund-refused")),
                _ => failure(reply),
            }
        })
    }

    fn list(&self, span: Span, account: &Account) -> Call<Listing> {
        let path = format!("payments/{}/{}", span.start.timestamp(), span.end.timestamp());
        Call::new(request("GET", &path, None, account), |reply| {
            let approved = success::<Vec<Payment>>(reply)?.into_iter().filter(|payment| payment.fate == Fate::Approved);
            let takings = approved.map(|payment| Takings {
                payment_id: payment_id(&payment),
                reference: payment_id(&payment),
                at: payment.started_at,
                amount: Money(payment.amount),
                refunded: Money(payment.refunded),
            });
            Ok(takings.collect())
        })
    }
}
