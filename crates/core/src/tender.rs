//! Payments against a total: change, cash rounding and the notes a customer is likely to hand over.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    balance::{BalanceTender, Draw},
    charge::Charged,
    invalid::Invalid,
    label, limits, message,
    message::Label,
    money::{self, Currency, Money},
};

pub const DEBIT: &str = "debit";
pub const CREDIT: &str = "credit";
/// With a code that the bank made for this one payment.
pub const PIX: &str = "pix";
pub const STATIC_PIX: &str = "pix_static";

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    utoipa::ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    Cash,
    Card,
    Transfer,
    Other,
}

impl Method {
    pub fn label(self) -> Label {
        match self {
            Self::Cash => label!("method-cash"),
            Self::Card => label!("method-card"),
            Self::Transfer => label!("method-transfer"),
            Self::Other => label!("method-other"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payment {
    pub method: Method,
    pub amount: Money,
    /// From a card terminal's slip, for instance.
    pub reference: Option<String>,
    /// One of the regime's kinds of this method, such as a debit card.
    pub kind: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub draw: Option<Draw>,
    /// Set if Sello had it taken, or given back, through a provider.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub charge: Option<Charged>,
}

/// The kinds of card and transfer that reports tell apart.
pub fn reported_kind(kind: &str) -> Option<Label> {
    match kind {
        DEBIT => Some(label!("tender-debit-card")),
        CREDIT => Some(label!("tender-credit-card")),
        PIX => Some(Label::Verbatim("PIX")),
        STATIC_PIX => Some(label!("tender-static-pix")),
        _ => None,
    }
}

impl Payment {
    pub fn new(method: Method, amount: Money) -> Self {
        Self { method, amount, reference: None, kind: None, draw: None, charge: None }
    }

    pub fn from_balance(tender: BalanceTender, amount: Money, draw: Draw) -> Self {
        Self { kind: Some(<&str>::from(tender).into()), draw: Some(draw), ..Self::new(Method::Other, amount) }
    }

    /// `None` unless it moves a balance.
    pub fn balance_tender(&self) -> Option<BalanceTender> {
        self.draw.and(self.kind.as_ref()?.parse().ok())
    }

    pub fn holder_id(&self) -> Option<Uuid> {
        self.draw.map(|draw| draw.holder_id)
    }

    pub fn charge_id(&self) -> Option<Uuid> {
        self.charge.as_ref().map(|charge| charge.id)
    }

    /// Its kind, if reports tell that apart.
    pub fn reported_kind(&self) -> Option<&str> {
        self.kind.as_deref().filter(|kind| reported_kind(kind).is_some())
    }

    /// What paper calls it.
    pub fn label(&self) -> Label {
        let of_balance = self.balance_tender().map(BalanceTender::label);
        of_balance.or(self.kind.as_deref().and_then(reported_kind)).unwrap_or(self.method.label())
    }

    /// It went the same way, whatever its amount. Cash has no kinds.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_same_kind = self.kind == other.kind && self.holder_id() == other.holder_id();
        let is_same_charge = self.charge_id() == other.charge_id();
        self.method == other.method && (self.method == Method::Cash || (is_same_kind && is_same_charge))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settlement {
    pub change: Money,
    /// What cash rounding added to the total; negative if it took some off.
    pub rounding: Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unsettled {
    Short(Money),
    /// Only cash gives change.
    OverpaidWithoutCash(Money),
    TooManyPayments,
    TooLarge,
}

impl Unsettled {
    pub fn explain(self, currency: Currency) -> Invalid {
        match self {
            Self::Short(by) => Invalid::new(
                "underpaid",
                message!("payment-short", amount = currency.number(by), currency = currency.code()),
            ),
            Self::OverpaidWithoutCash(by) => Invalid::new(
                "overpaid",
                message!("payment-too-much", amount = currency.number(by), currency = currency.code()),
            ),
            Self::TooLarge => money::too_large(),
            Self::TooManyPayments => {
                Invalid::new("too_many_payments", message!("too-many-payments", most = limits::PAYMENTS_PER_SALE))
            }
        }
    }
}

/// `cash_step` is the smallest coin in use, or zero for no rounding.
pub fn settle(total: Money, payments: &[Payment], cash_step: Money) -> Result<Settlement, Unsettled> {
    if payments.len() > limits::PAYMENTS_PER_SALE {
        return Err(Unsettled::TooManyPayments);
    }
    let (cash, cashless): (Vec<&Payment>, Vec<&Payment>) = payments.iter().partition(|p| p.method == Method::Cash);
    let too_large = |_: Invalid| Unsettled::TooLarge;
    let sum = |payments: &[&Payment]| Money::sum(payments.iter().map(|payment| payment.amount)).map_err(too_large);
    let left = total.minus(sum(&cashless)?).map_err(too_large)?;
    if left < Money::ZERO {
        return Err(Unsettled::OverpaidWithoutCash(-left));
    }
    let due = if cash.is_empty() { left } else { round_cash(left, cash_step) };
    let change = sum(&cash)?.minus(due).map_err(too_large)?;
    if change < Money::ZERO {
        return Err(Unsettled::Short(-change));
    }
    Ok(Settlement { change, rounding: due.minus(left).map_err(too_large)? })
}

/// What each way of paying brought in: cash counts less the change, and two cards of one kind are one unless
/// they were charged.
pub fn taken_in(payments: &[Payment], change: Money) -> Result<Vec<Payment>, Invalid> {
    let mut tenders: Vec<Payment> = Vec::new();
    for paid in payments.iter().cloned().chain([Payment::new(Method::Cash, -change)]) {
        match tenders.iter_mut().find(|tender| tender.is_like(&paid)) {
            Some(tender) => tender.amount.increase_by(paid.amount)?,
            None => {
                let charge = paid.charge_id().map(|id| Charged { id, proof: None });
                tenders.push(Payment { reference: None, charge, ..paid });
            }
        }
    }
    tenders.retain(|tender| tender.amount != Money::ZERO);
    Ok(tenders)
}

pub fn round_cash(amount: Money, step: Money) -> Money {
    if step.0 <= 1 { amount } else { Money(amount.fraction(1, step.0).0 * step.0) }
}

/// The next few round sums above `due`.
pub fn quick_amounts(due: Money, currency: Currency) -> Vec<Money> {
    let unit = 10_i64.pow(currency.decimals());
    let notes = (0..13).flat_map(|power| [1, 2, 5].map(|note| (note * unit).saturating_mul(10_i64.pow(power))));
    let mut amounts: Vec<Money> = notes
        .filter(|note| *note != 2 * unit && note.saturating_mul(50) >= due.0)
        .take(8)
        .map(|note| Money((due.0 + note - 1) / note * note))
        .filter(|amount| *amount > due)
        .collect();
    amounts.sort();
    amounts.dedup();
    amounts.truncate(5);
    amounts
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pay(method: Method, amount: i64) -> Payment {
        Payment::new(method, Money(amount))
    }

    #[test]
    fn rounding_touches_only_cash() {
        let by_card = settle(Money(1_301), &[pay(Method::Card, 1_301)], Money(5));
        assert_eq!(by_card, Ok(Settlement { change: Money(0), rounding: Money(0) }));
        let split = settle(Money(1_301), &[pay(Method::Card, 499), pay(Method::Cash, 1_000)], Money(5));
        assert_eq!(split, Ok(Settlement { change: Money(200), rounding: Money(-2) }));
    }

    #[test]
    fn wrong_sums_are_named() {
        assert_eq!(settle(Money(500), &[pay(Method::Cash, 450)], Money(0)), Err(Unsettled::Short(Money(50))));
        let too_much = [pay(Method::Card, 600), pay(Method::Cash, 100)];
        assert_eq!(settle(Money(500), &too_much, Money(0)), Err(Unsettled::OverpaidWithoutCash(Money(100))));
    }

    #[test]
    fn quick_amounts_are_the_next_round_sums() {
        assert_eq!(quick_amounts(Money(1_261), Currency::EUR), [1_300, 1_500, 2_000, 5_000, 10_000].map(Money));
    }
}
