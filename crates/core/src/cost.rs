//! What goods cost the shop, and the margin that leaves.

use serde::{Deserialize, Serialize};

use crate::{
    invalid::Invalid,
    label, limits,
    money::{Currency, Money, Percent, Quantity, divide_rounding, too_large},
    number::Number,
};

/// A box of twelve seldom divides into whole cents.
const MORE_DECIMALS: u32 = 2;
const PER_MINOR_UNIT: i128 = 10_i128.pow(MORE_DECIMALS);
const THOUSANDTHS: i128 = Quantity::ONE.0 as i128;

/// What one unit or kilo costs before recoverable tax, in hundredths of the currency's minor unit. It is never negative.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cost(pub i64);

impl Cost {
    /// Further decimals are rounded away, since other programs keep up to ten.
    pub fn read(number: Number, currency: Currency) -> Result<Self, Invalid> {
        Self::checked(number.rounded(currency.decimals() + MORE_DECIMALS).ok_or_else(too_large)?)
    }

    /// Of one, where `quantity` cost `amount` together.
    pub fn per_unit(amount: Money, quantity: Quantity) -> Result<Self, Invalid> {
        if quantity.0 <= 0 {
            return Err(Invalid::new("invalid_quantity", label!("quantity-not-positive")));
        }
        Self::checked(divide_rounding(i128::from(amount.0) * PER_MINOR_UNIT * THOUSANDTHS, quantity.0.into()))
    }

    fn checked(hundredths: i128) -> Result<Self, Invalid> {
        if hundredths < 0 {
            return Err(Invalid::new("invalid_amount", label!("amount-negative")));
        }
        Money::within_limit(hundredths / PER_MINOR_UNIT)?;
        Ok(Self(hundredths as i64))
    }

    /// It stops at the largest amount, so that no cost can fail a sale or a report.
    pub fn of(self, quantity: Quantity) -> Money {
        let most = i128::from(limits::AMOUNT_MINOR_UNITS);
        let exact = i128::from(self.0) * i128::from(quantity.0);
        Money(divide_rounding(exact, PER_MINOR_UNIT * THOUSANDTHS).clamp(-most, most) as i64)
    }

    /// The weighted average once `arriving` at this cost has joined `stock`. Stock that is not there weighs nothing.
    pub fn averaged(self, arriving: Quantity, held_at: Option<Self>, stock: Quantity) -> Self {
        let Some(held_at) = held_at.filter(|_| stock.0 > 0 && arriving.0 >= 0) else { return self };
        let value = i128::from(held_at.0) * i128::from(stock.0) + i128::from(self.0) * i128::from(arriving.0);
        Self(divide_rounding(value, i128::from(stock.0) + i128::from(arriving.0)) as i64)
    }

    /// The price that keeps the margin which `price` had at `before`. `None` unless that is a higher one.
    pub fn price_keeping_margin(self, before: Self, price: Money) -> Option<Money> {
        let divisor = Some(i128::from(before.0)).filter(|before| *before > 0)?;
        let kept = Money::within_limit(divide_rounding(i128::from(price.0) * i128::from(self.0), divisor)).ok()?;
        (kept > price).then_some(kept)
    }

    /// The price with tax, after `markup` percent has been added to the cost.
    pub fn marked_up(self, markup: Number, tax: Percent) -> Result<Money, Invalid> {
        let markup = markup.rounded(2).filter(|markup| (0..=1_000_000).contains(markup));
        let markup = markup.ok_or_else(|| Invalid::new("invalid_percent", label!("markup-invalid")))?;
        let exact = i128::from(self.0) * (10_000 + markup) * (1_000_000 + i128::from(tax.millionths()));
        Money::within_limit(divide_rounding(exact, PER_MINOR_UNIT * 10_000 * 1_000_000))
    }

    /// Of a price with tax, in percent. `None` for what is free.
    pub fn margin_at(self, price: Money, tax: Percent) -> Option<Number> {
        let net = tax.net_of(Money(price.0.saturating_mul(PER_MINOR_UNIT as i64)));
        margin_percent(net, Money(self.0))
    }

    /// With the currency's decimals, and more only where it has them.
    pub fn number(self, currency: Currency) -> Number {
        if i128::from(self.0) % PER_MINOR_UNIT == 0 {
            return currency.number(self.of(Quantity::ONE));
        }
        Number::from_scaled(self.0, currency.decimals() + MORE_DECIMALS).without_trailing_zeros()
    }

    pub fn show(self, currency: Currency) -> String {
        self.number(currency).to_string()
    }
}

/// The share of `net` that `cost` leaves, to one decimal. `None` unless something was taken.
pub fn margin_percent(net: Money, cost: Money) -> Option<Number> {
    let net = Some(i128::from(net.0)).filter(|net| *net > 0)?;
    let permille = divide_rounding((net - i128::from(cost.0)) * 1_000, net);
    Some(Number::from_scaled(permille.try_into().ok()?, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(typed: &str) -> Cost {
        Cost::read(typed.parse().unwrap(), Currency::EUR).unwrap()
    }

    #[test]
    fn arriving_goods_move_the_average() {
        for (stock, held_at, arriving, at, right) in [
            (10, Some("2.00"), 10, "3.00", "2.50"),
            (1, Some("1.00"), 2, "2.00", "1.6667"),
            (-3, Some("2.00"), 5, "3.00", "3.00"),
            (-3, Some("2.00"), 3, "3.00", "3.00"),
            (0, Some("2.00"), 5, "3.00", "3.00"),
            (7, None, 5, "3.00", "3.00"),
            (10, Some("2.00"), 10, "0", "1.00"),
        ] {
            let average = cost(at).averaged(Quantity(arriving * 1_000), held_at.map(cost), Quantity(stock * 1_000));
            assert_eq!(average.show(Currency::EUR), right, "{stock} at {held_at:?}, {arriving} at {at}");
        }
    }

    #[test]
    fn a_price_follows_a_cost_that_rose() {
        assert_eq!(cost("2.50").price_keeping_margin(cost("2.00"), Money(440)), Some(Money(550)));
        for before in ["2.50", "3.00", "0", "2.4999"] {
            assert_eq!(cost("2.50").price_keeping_margin(cost(before), Money(440)), None, "{before}");
        }
        let ten = "10".parse().unwrap();
        assert_eq!(cost("2.00").marked_up("100".parse().unwrap(), ten), Ok(Money(440)));
        assert_eq!(cost("2.50").margin_at(Money(440), ten).unwrap().to_string(), "37.5");
    }

    #[test]
    fn a_cost_is_rounded_and_never_negative_or_boundless() {
        assert_eq!(cost("0.123456789").show(Currency::EUR), "0.1235");
        for typed in ["-0.01", "99999999999", "9999999999999999999999999999"] {
            assert!(Cost::read(typed.parse().unwrap(), Currency::EUR).is_err(), "{typed}");
        }
        assert_eq!(cost("9999999999").of(Quantity(i64::MIN)), Money(-limits::AMOUNT_MINOR_UNITS));
    }
}
