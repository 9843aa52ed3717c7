//! Money taken through a card terminal or a bank.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::{
    charge::{self, Brand, Holder, Stage, Status, Stop, Verdict},
    language::Language,
    money::Currency,
    number::Number,
    tender::Method,
};
use sello_receipt::Bitmap;
use sello_shop::ChargeDetails;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::ChargeRequest)]
#[serde(deny_unknown_fields)]
pub struct ChargeRequest {
    /// `card`, or `transfer` for PIX.
    method: Method,
    /// `debit` or `credit` for a card, and `pix` for a transfer. In Brazil a card with none is a credit card.
    kind: Option<String>,
    /// If left out, all that is left to pay.
    amount: Option<Number>,
    /// For a credit card in Brazil, up to 12.
    instalments: Option<u32>,
    /// 409 if the basket has another id by now.
    basket_id: Option<Uuid>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Charge {
    id: Uuid,
    state: Status,
    /// What is happening, in one sentence.
    message: String,
    /// Why it is not getting on.
    last_error: Option<String>,
    /// What a manager has yet to see.
    concern: Option<String>,
    /// Its provider or a manager has yet to do something.
    is_unsettled: bool,
    /// It is approved, or a manager says so.
    counts_as_paid: bool,
    was_cancelled: bool,
    held_by: HeldBy,
    transaction_id: Option<Uuid>,
    till_id: Uuid,
    till_name: String,
    provider: String,
    method: Method,
    kind: Option<&'static str>,
    instalments: u32,
    amount: String,
    /// What the provider has given back.
    paid_back: String,
    /// For PIX, its end-to-end id.
    authorisation: Option<String>,
    brand: Option<Brand>,
    last_digits: Option<String>,
    paybacks: Vec<Payback>,
    rulings: Vec<Ruling>,
    /// What a manager may say of it now.
    possible_verdicts: Vec<Verdict>,
    made_by: String,
    made_at: DateTime<Utc>,
}

/// `customer`: whatever it takes goes back. `manager`: it came with a restore, and its sale may be lost.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum HeldBy {
    Basket,
    Sale,
    Customer,
    Manager,
}

#[derive(Debug, Serialize, ToSchema)]
struct Payback {
    amount: String,
    /// Null if the whole charge is reversed.
    refund_id: Option<Uuid>,
    state: PaybackState,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PaybackState {
    UnderWay,
    Done,
    Refused,
    ByHand,
}

#[derive(Debug, Serialize, ToSchema)]
struct Ruling {
    verdict: Verdict,
    reason: String,
    by: String,
    at: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PixCode {
    text: String,
    amount: String,
    /// Only a static code has one. Nothing confirms its payment, which is recorded as the kind `pix_static`.
    reference: Option<String>,
    qr: Option<Bitmap>,
}

impl Charge {
    pub fn of(ChargeDetails { charge, currency, till_name }: ChargeDetails, language: Language) -> Self {
        let approval = charge.approval();
        let held_by = match charge.holder {
            Holder::Basket => HeldBy::Basket,
            Holder::Sale(_) => HeldBy::Sale,
            Holder::Customer => HeldBy::Customer,
            Holder::Manager => HeldBy::Manager,
        };
        Self {
            id: charge.id,
            state: charge.status(),
            message: charge.sentence().render(language),
            last_error: charge.trouble().map(|trouble| trouble.render(language)),
            concern: charge.concern.as_ref().map(|concern| concern.render(language)),
            is_unsettled: charge.is_unsettled(),
            counts_as_paid: charge.counts_as_paid(),
            was_cancelled: charge.stop != Stop::Unwanted,
            held_by,
            transaction_id: charge.sale_id(),
            till_id: charge.till_id,
            till_name,
            provider: charge.route.provider.clone(),
            method: charge.means.method(),
            kind: charge.means_used().kind(),
            instalments: charge.means_used().instalments(),
            amount: currency.show(charge.amount),
            paid_back: currency.show(charge.paid_back()),
            authorisation: approval.map(|approval| approval.authorisation.clone()),
            brand: approval.and_then(|approval| approval.brand),
            last_digits: approval.and_then(|approval| approval.last_digits.clone()),
            paybacks: charge.paybacks.iter().map(|payback| Payback::of(payback, currency)).collect(),
            rulings: charge.rulings.iter().map(|ruling| Ruling::of(ruling, language)).collect(),
            possible_verdicts: charge.possible_verdicts(),
            made_by: charge.made_by.shown().render(language),
            made_at: charge.made_at,
        }
    }
}

impl Payback {
    fn of(payback: &charge::Payback, currency: Currency) -> Self {
        let state = match payback.stage {
            Stage::Done => PaybackState::Done,
            Stage::Refused => PaybackState::Refused,
            Stage::ByHand => PaybackState::ByHand,
            Stage::Unchecked | Stage::Ready { .. } | Stage::Sent { .. } | Stage::Unconfirmed { .. } => {
                PaybackState::UnderWay
            }
        };
        Self { amount: currency.show(payback.amount), refund_id: payback.refund_id, state }
    }
}

impl Ruling {
    fn of(ruling: &charge::Ruling, language: Language) -> Self {
        Self {
            verdict: ruling.verdict,
            reason: ruling.reason.clone(),
            by: ruling.by.shown().render(language),
            at: ruling.at,
        }
    }
}

impl PixCode {
    pub fn of(charge::PixCode { text, amount, reference }: charge::PixCode, currency: Currency) -> Self {
        Self { qr: Bitmap::qr(&text).ok(), text, amount: currency.show(amount), reference }
    }
}
