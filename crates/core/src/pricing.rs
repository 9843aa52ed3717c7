//! From lines and discounts to totals and taxes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    invalid::Invalid,
    label, limits, message,
    money::{Money, Percent},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Prices {
    IncludeTax,
    ExcludeTax,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Discount {
    Percent(Percent),
    Amount(Money),
}

/// `saved` is what offers have taken off already. An amount that only they make too large takes what is left.
fn discount_on(base: Money, saved: Money, discount: Option<Discount>) -> Result<Money, Invalid> {
    match discount {
        None => Ok(Money::ZERO),
        Some(Discount::Percent(percent)) => Ok(percent.of(base)),
        Some(Discount::Amount(amount)) if amount <= base.plus(saved)? => Ok(amount.min(base)),
        Some(Discount::Amount(_)) => Err(Invalid::new("discount_too_large", label!("discount-too-large"))),
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    /// Quantity × price, or what a scale's label says.
    pub gross: Money,
    /// By offers, which come before any discount.
    pub saved: Money,
    pub tax: Percent,
    pub discount: Option<Discount>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LineAmounts {
    /// Quantity × price, or what a scale's label says.
    pub gross: Money,
    /// What its offers and its own discount take off.
    pub discount: Money,
    /// The line's share of the basket's discount.
    pub basket_discount: Money,
    /// The line's share of what the customer pays, tax included.
    pub total: Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TaxLine {
    pub percent: Percent,
    pub net: Money,
    pub tax: Money,
}

impl TaxLine {
    pub fn gross(&self) -> Result<Money, Invalid> {
        self.net.plus(self.tax)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Priced {
    pub lines: Vec<LineAmounts>,
    /// One per rate, lowest first.
    pub taxes: Vec<TaxLine>,
    pub total: Money,
}

pub fn price(lines: &[Line], basket_discount: Option<Discount>, prices: Prices) -> Result<Priced, Invalid> {
    if lines.len() > limits::LINES_PER_SALE {
        return Err(Invalid::new("too_many_lines", message!("too-many-lines", most = limits::LINES_PER_SALE)));
    }
    let mut amounts = Vec::with_capacity(lines.len());
    for &Line { gross, saved, discount, .. } in lines {
        let discount = saved.plus(discount_on(gross.minus(saved)?, saved, discount)?)?;
        amounts.push(LineAmounts { gross, discount, basket_discount: Money::ZERO, total: gross.minus(discount)? });
    }

    let weights: Vec<Money> = amounts.iter().map(|line| line.total).collect();
    let saved = Money::sum(lines.iter().map(|line| line.saved))?;
    let shares = discount_on(Money::sum(weights.iter().copied())?, saved, basket_discount)?.spread(&weights);
    let mut by_rate: BTreeMap<Percent, Vec<&mut LineAmounts>> = BTreeMap::new();
    for ((line, amount), share) in lines.iter().zip(&mut amounts).zip(shares) {
        amount.basket_discount = share;
        amount.total = amount.total.minus(share)?;
        by_rate.entry(line.tax).or_default().push(amount);
    }

    let taxes =
        by_rate.into_iter().map(|(percent, lines)| split_tax(percent, lines, prices)).collect::<Result<_, _>>()?;
    let total = Money::within_limit(amounts.iter().map(|line| i128::from(line.total.0)).sum())?;
    Ok(Priced { lines: amounts, taxes, total })
}

/// Tax is worked out once per rate, so rounding cannot pile up line by line.
fn split_tax(percent: Percent, lines: Vec<&mut LineAmounts>, prices: Prices) -> Result<TaxLine, Invalid> {
    let weights: Vec<Money> = lines.iter().map(|line| line.total).collect();
    let sum = Money::sum(weights.iter().copied())?;
    match prices {
        Prices::IncludeTax => {
            let net = percent.net_of(sum);
            Ok(TaxLine { percent, net, tax: sum.minus(net)? })
        }
        Prices::ExcludeTax => {
            let tax = percent.of(sum);
            for (line, share) in lines.into_iter().zip(tax.spread(&weights)) {
                line.total.increase_by(share)?;
            }
            Ok(TaxLine { percent, net: sum, tax })
        }
    }
}

#[cfg(test)]
mod tests;
