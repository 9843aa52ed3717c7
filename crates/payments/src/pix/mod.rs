//! PIX: static codes, which confirm nothing, and dynamic charges through the central bank's standard API, which each
//! bank hosts itself.

mod br_code;
mod forms;
mod key;
mod reading;

use std::time::Duration;

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::SecondsFormat;
use sello_core::{
    Message,
    charge::{Answer, Approval, Charge, Payback},
    label, message,
};
use sello_fiscal::HttpRequest;
use serde_json::{Value, json};
use url::form_urlencoded::{Serializer, byte_serialize};

use self::reading::{Cob, Devolucao, Grant, Received, bank_time};
pub use self::{
    br_code::StaticCode,
    forms::{BANK_FORM, KEY, KEY_FORM},
};
use crate::{
    account::{Account, Token},
    call::{Call, Reading, authorised, failure, is_not_found, json_request, success},
    provider::{Listing, Provider, Rules, Span, Takings},
};

pub const BANK: &str = "pix_bank";
/// Time to find the phone and open the bank's app. After it, a printed code cannot be paid by mistake.
const EXPIRY_S: u32 = 300;
const SCOPES: &str = "cob.write cob.read pix.write pix.read";
const PAGE_ROWS: u32 = 100;

pub struct Bank;

fn request(method: &'static str, path: &str, body: Option<Value>, account: &Account) -> HttpRequest {
    let request = json_request(method, format!("{}/{path}", account.settings.get(forms::ADDRESS.name)), body);
    HttpRequest {
        tls: account.tls.clone(),
        ..authorised(request, "Bearer", account.token.as_deref().unwrap_or_default())
    }
}

/// The charge's id is its `txid`, which the bank takes only once.
fn cob_path(charge: &Charge) -> String {
    format!("cob/{}", charge.id.simple())
}

/// A refund's id has up to 35 letters and digits, and is unique within its payment.
fn payback_id(payback: &Payback) -> String {
    format!("D{}", payback.serial)
}

fn received(span: Span, page: u32, mut found: Vec<Takings>, account: Account) -> Call<Listing> {
    let [from, to] = [span.start, span.end].map(|time| time.to_rfc3339_opts(SecondsFormat::Secs, true));
    let path = format!("pix?inicio={from}&fim={to}&paginacao.paginaAtual={page}&paginacao.itensPorPagina={PAGE_ROWS}");
    Call::leading_on(request("GET", &path, None, &account), move |reply| {
        match success(reply).and_then(|list: Received| list.add_to(&mut found)) {
            Ok(pages) if page + 1 < pages => received(span, page + 1, found, account).next(),
            Ok(_) => Reading::Done(Ok(found)),
            Err(cause) => Reading::Done(Err(cause)),
        }
    })
}

impl Provider for Bank {
    fn rules(&self) -> Rules {
        Rules {
            name: BANK,
            title: label!("pix-bank-title"),
            is_practice: false,
            request_timeout: Duration::from_secs(10),
            // A charge that the bank makes later than this cannot be paid, since nobody is shown its code.
            settle_time: Duration::from_secs(10),
        }
    }

    fn acquirer(&self, account: &Account) -> String {
        account.settings.get(forms::BANK_CNPJ.name).into()
    }

    /// OAuth2's client credentials, in either of the two ways of RFC 6749, section 2.3.1.
    fn sign_in(&self, account: &Account) -> Option<Call<Result<Token, Message>>> {
        let id = account.settings.get(forms::CLIENT_ID.name);
        let secret = account.secrets.get(forms::CLIENT_SECRET.name);
        let mut request = json_request("POST", account.settings.get(forms::TOKEN_ADDRESS.name).into(), None);
        let mut form = Serializer::new(String::new());
        form.append_pair("grant_type", "client_credentials").append_pair("scope", SCOPES);
        if account.settings.filled(forms::IN_BODY.name).is_some() {
            form.append_pair("client_id", id).append_pair("client_secret", secret);
        } else {
            let encoded = [id, secret].map(|part| byte_serialize(part.as_bytes()).collect::<String>());
            request = authorised(request, "Basic", &BASE64_STANDARD.encode(encoded.join(":")));
        }
        request.headers.push(("content-type".into(), "application/x-www-form-urlencoded".into()));
        let request = HttpRequest { body: form.finish().into(), tls: account.tls.clone(), ..request };
        Some(Call::new(request, |reply| success(reply).and_then(Grant::token)))
    }

    fn charge(&self, charge: &Charge, account: &Account) -> Call<Answer> {
        let body = json!({
            "calendario": {"expiracao": EXPIRY_S},
            "valor": {"original": account.currency.show(charge.amount)},
            "chave": account.settings.get(forms::KEY.name),
        });
        let charge = charge.clone();
        Call::new(request("PUT", &cob_path(&charge), Some(body), account), move |reply| match reply.status {
            200..300 => success(reply).and_then(|cob: Cob| cob.outcome(&charge, None)).unwrap_or_else(Answer::Unclear),
            _ => failure(reply),
        })
    }

    fn query(&self, charge: &Charge, _: bool, account: &Account) -> Call<Answer> {
        let charge = charge.clone();
        Call::new(request("GET", &cob_path(&charge), None, account), move |reply| {
            // A charge whose code was shown cannot vanish, so then it is the reply that is wrong.
            if is_not_found(reply) && (charge.pix_code.is_none() || !charge.is_undecided()) {
                return Answer::Absent(message!("payment-never-arrived"));
            }
            success(reply).and_then(|cob: Cob| cob.outcome(&charge, bank_time(reply))).unwrap_or_else(Answer::Unclear)
        })
    }

    fn stop(&self, charge: &Charge, account: &Account) -> Call<Answer> {
        let body = json!({"status": "REMOVIDA_PELO_USUARIO_RECEBEDOR"});
        Call::new(request("PATCH", &cob_path(charge), Some(body), account), |_| Answer::Pending(None))
    }

    fn pay_back(&self, _: &Charge, approval: &Approval, payback: &Payback, account: &Account) -> Call<Answer> {
        let path = format!("pix/{}/devolucao/{}", approval.payment_id, payback_id(payback));
        let body = json!({"valor": account.currency.show(payback.amount)});
        // Only a query shows the amount too, should lost records have used this id already.
        Call::new(request("PUT", &path, Some(body), account), |reply| match reply.status {
            200..300 => success(reply).map_or_else(Answer::Unclear, |refund: Devolucao| {
                refund.refusal().map_or(Answer::Pending(None), Answer::Refused)
            }),
            _ => failure(reply),
        })
    }

    fn list(&self, span: Span, account: &Account) -> Call<Listing> {
        received(span, 0, Vec::new(), account.clone())
    }
}
