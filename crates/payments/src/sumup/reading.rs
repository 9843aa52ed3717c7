//! What SumUp's replies mean. Its specification requires almost no field, so none is taken for granted.

use chrono::{DateTime, Utc};
use sello_core::{
    Message,
    charge::{Answer, Approval, Brand, Charge, Means, Returns},
    message,
    money::{Currency, Money},
    number::Number,
};
use serde::Deserialize;

use crate::{
    call::{is_plain_id, unreadable},
    provider::{Reader, Span, Takings},
};

#[derive(Deserialize)]
pub(super) struct Transaction {
    id: String,
    status: String,
    amount: Number,
    tip_amount: Option<Number>,
    currency: Option<String>,
    foreign_transaction_id: Option<String>,
    auth_code: Option<String>,
    transaction_code: Option<String>,
    process_as: Option<String>,
    card: Option<Card>,
    events: Option<Vec<TransactionEvent>>,
    transaction_events: Option<Vec<TransactionEvent>>,
}

#[derive(Deserialize)]
struct Card {
    last_4_digits: Option<String>,
    #[serde(rename = "type")]
    network: Option<String>,
}

#[derive(Deserialize)]
struct TransactionEvent {
    #[serde(rename = "type", alias = "event_type")]
    kind: Option<String>,
    status: Option<String>,
    amount: Option<Number>,
}

#[derive(Deserialize)]
pub(super) struct ReaderStatus {
    data: Device,
}

#[derive(Deserialize)]
struct Device {
    status: String,
    state: Option<String>,
    last_activity: Option<DateTime<Utc>>,
}

pub(super) enum ReaderSign {
    /// It is serving a customer.
    Busy,
    Idle,
    /// Its last known state is too old to tell.
    Silent,
}

#[derive(Deserialize)]
pub(super) struct PairedReader {
    id: String,
    name: String,
    status: String,
}

#[derive(Deserialize)]
pub(super) struct ReaderList {
    items: Vec<PairedReader>,
}

#[derive(Deserialize)]
pub(super) struct History {
    items: Vec<HistoryItem>,
    links: Option<Vec<Link>>,
}

#[derive(Deserialize)]
struct HistoryItem {
    id: Option<String>,
    transaction_id: Option<String>,
    transaction_code: Option<String>,
    #[serde(rename = "type")]
    kind: Option<String>,
    status: String,
    timestamp: DateTime<Utc>,
    amount: Number,
    refunded_amount: Option<Number>,
}

#[derive(Deserialize)]
struct Link {
    rel: String,
    /// Only a query string.
    href: String,
}

/// A refund's amount may come with either sign.
fn money(amount: Option<Number>, currency: Currency) -> Result<Money, Message> {
    let amount = amount.map(|amount| currency.signed_amount(amount.rounded_to(currency.decimals())));
    Ok(amount.transpose().map_err(|_| unreadable())?.unwrap_or_default().abs())
}

impl Transaction {
    pub fn outcome(&self, charge: &Charge, currency: Currency) -> Result<Answer, Message> {
        if self.foreign_transaction_id.as_ref().is_some_and(|id| *id != charge.id.to_string()) {
            return Err(unreadable());
        }
        let returns = match self.status.as_str() {
            "PENDING" => return Ok(Answer::Pending(None)),
            // A refund on the day of the payment may undo it whole.
            "CANCELLED" if charge.approval().is_some() => Returns { done: charge.amount, ..Returns::default() },
            "FAILED" | "CANCELLED" => return Ok(Answer::Refused(message!("payment-failed"))),
            "SUCCESSFUL" | "REFUNDED" => self.returns(currency)?,
            _ => return Err(unreadable()),
        };
        if self.status == "REFUNDED" && returns == Returns::default() {
            return Ok(Answer::Odd(message!("payback-totals-differ")));
        }
        let paid = money(Some(self.amount), currency)?;
        let is_right_amount =
            paid == charge.amount || paid.minus(money(self.tip_amount, currency)?) == Ok(charge.amount);
        if !is_right_amount || self.currency.as_ref().is_some_and(|code| code != currency.code()) {
            return Ok(Answer::Odd(message!("payment-other-amount", amount = currency.number(paid))));
        }
        Ok(Answer::Paid(self.approval(charge).ok_or_else(unreadable)?, returns))
    }

    fn approval(&self, charge: &Charge) -> Option<Approval> {
        let payment_id = Some(&self.id).filter(|id| is_plain_id(id))?;
        let mut codes = self.auth_code.iter().chain(&self.transaction_code).map(|code| code.trim());
        let card = self.card.as_ref();
        let last_digits = card.and_then(|card| card.last_4_digits.clone());
        Some(Approval {
            payment_id: payment_id.clone(),
            authorisation: codes.find(|code| is_plain_id(code)).unwrap_or(payment_id).into(),
            means: match self.process_as.as_deref() {
                Some("DEBIT") => Some(Means::Debit),
                Some("CREDIT") => Some(Means::Credit { instalments: charge.means.instalments() }),
                _ => None,
            },
            brand: Some(brand(card.and_then(|card| card.network.as_deref()).unwrap_or_default())),
            last_digits: last_digits.filter(|digits| digits.len() == 4 && is_plain_id(digits)),
        })
    }

    /// The same events come in a compact list and a detailed one. The higher total cannot lead to a second refund.
    fn returns(&self, currency: Currency) -> Result<Returns, Message> {
        let mut returns = Returns::default();
        for events in [&self.events, &self.transaction_events].into_iter().flatten() {
            let total = |statuses: &[&str]| {
                let is_meant = |event: &&TransactionEvent| {
                    event.kind.as_deref() == Some("REFUND")
                        && statuses.contains(&event.status.as_deref().unwrap_or_default())
                };
                let amounts = events
                    .iter()
                    .filter(is_meant)
                    .map(|event| money(Some(event.amount.ok_or_else(unreadable)?), currency));
                Money::sum(amounts.collect::<Result<Vec<_>, _>>()?).map_err(|_| unreadable())
            };
            returns.done = returns.done.max(total(&["REFUNDED", "SUCCESSFUL", "RECONCILED", "PAID_OUT"])?);
            returns.under_way = returns.under_way.max(total(&["PENDING", "SCHEDULED", ""])?);
        }
        Ok(returns)
    }
}

fn brand(network: &str) -> Brand {
    match network {
        "VISA" | "VISA_ELECTRON" | "VISA_VPAY" | "VPAY" => Brand::Visa,
        "MASTERCARD" | "MAESTRO" => Brand::Mastercard,
        "AMEX" => Brand::Amex,
        "DINERS" => Brand::Diners,
        "ELO" => Brand::Elo,
        "HIPERCARD" => Brand::Hipercard,
        _ => Brand::Other,
    }
}

impl ReaderStatus {
    pub fn since(&self, checkout_at: DateTime<Utc>) -> ReaderSign {
        let Device { status, state, last_activity } = &self.data;
        match (status.as_str(), state.as_deref()) {
            ("ONLINE", Some("SELECTING_TIP" | "WAITING_FOR_CARD" | "WAITING_FOR_PIN" | "WAITING_FOR_SIGNATURE")) => {
                ReaderSign::Busy
            }
            ("ONLINE", Some("IDLE")) if last_activity.is_some_and(|at| at > checkout_at) => ReaderSign::Idle,
            _ => ReaderSign::Silent,
        }
    }
}

impl PairedReader {
    pub fn checked(self) -> Result<Reader, Message> {
        let Self { id, name, status } = self;
        is_plain_id(&id).then(|| Reader { id, name, is_confirmed: status == "paired" }).ok_or_else(unreadable)
    }
}

impl ReaderList {
    pub fn usable(self) -> Result<Vec<Reader>, Message> {
        self.items.into_iter().filter(|reader| reader.status != "expired").map(PairedReader::checked).collect()
    }
}

impl History {
    /// Returns the query of the next page, if there is one. That need not keep to the span, so it is checked here.
    pub fn add_to(self, found: &mut Vec<Takings>, span: &Span, currency: Currency) -> Result<Option<String>, Message> {
        let is_last = self.items.last().is_none_or(|item| item.timestamp >= span.end);
        for item in self.items {
            let is_payment = item.kind.as_deref().is_none_or(|kind| kind == "PAYMENT");
            if !is_payment
                || !matches!(item.status.as_str(), "SUCCESSFUL" | "REFUNDED")
                || !span.contains(&item.timestamp)
            {
                continue;
            }
            let payment_id = item.transaction_id.or(item.id).ok_or_else(unreadable)?;
            found.push(Takings {
                reference: item.transaction_code.unwrap_or(payment_id.clone()),
                payment_id,
                at: item.timestamp,
                amount: money(Some(item.amount), currency)?,
                refunded: money(item.refunded_amount, currency)?,
            });
        }
        let next = self.links.into_iter().flatten().find(|link| link.rel == "next" && !is_last);
        Ok(next.map(|link| link.href))
    }
}
