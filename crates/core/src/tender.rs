//! Payments against a total: change, cash rounding and the notes a customer is likely to hand over.

use serde::{Deserialize, Serialize};

use crate::{
    Invalid, limits,
    money::{Currency, Money},
};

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

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payment {
    pub method: Method,
    pub amount: Money,
    /// From a card terminal's slip, for instance.
    pub reference: Option<String>,
    /// One of the regime's kinds of this method, such as a debit card.
    pub kind: Option<String>,
}

impl Payment {
    pub fn new(method: Method, amount: Money) -> Self {
        Self { method, amount, reference: None, kind: None }
    }

    /// It went the same way, whatever its amount. Cash has no kinds.
    pub fn is_like(&self, other: &Self) -> bool {
        self.method == other.method && (self.method == Method::Cash || self.kind == other.kind)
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
}

impl Unsettled {
    pub fn explain(self, currency: Currency) -> Invalid {
        let show = |amount| format!("{} {}", currency.show(amount), currency.code());
        match self {
            Self::Short(by) => Invalid::new("underpaid", format!("The payment is {} short.", show(by))),
            Self::OverpaidWithoutCash(by) => {
                Invalid::new("overpaid", format!("The payment is {} too much, and only cash gives change.", show(by)))
            }
            Self::TooManyPayments => Invalid::new(
                "too_many_payments",
                format!("A sale takes at most {} payments.", limits::PAYMENTS_PER_SALE),
            ),
        }
    }
}

/// `cash_step` is the smallest coin in use, or zero for no rounding.
pub fn settle(total: Money, payments: &[Payment], cash_step: Money) -> Result<Settlement, Unsettled> {
    if payments.len() > limits::PAYMENTS_PER_SALE {
        return Err(Unsettled::TooManyPayments);
    }
    let (cash, cashless): (Vec<&Payment>, Vec<&Payment>) = payments.iter().partition(|p| p.method == Method::Cash);
    let left = total - cashless.iter().map(|payment| payment.amount).sum();
    if left < Money::ZERO {
        return Err(Unsettled::OverpaidWithoutCash(Money::ZERO - left));
    }
    let due = if cash.is_empty() { left } else { round_cash(left, cash_step) };
    let tendered: Money = cash.iter().map(|payment| payment.amount).sum();
    if tendered < due {
        return Err(Unsettled::Short(due - tendered));
    }
    Ok(Settlement { change: tendered - due, rounding: due - left })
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
