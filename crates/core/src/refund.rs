//! What a return is worth. Each refund brings the running total up to the share of what has come back so far,
//! so rounding cannot pile up and the last one ends exactly at what was paid.

use std::collections::BTreeMap;

use crate::{
    Invalid,
    money::{Money, Percent, Quantity},
    pricing::{LineAmounts, TaxLine},
    sale::{Sale, SoldLine},
    tender::{Method, Payment, round_cash},
};

/// Everything in it is negative or zero, apart from the rounding.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refund {
    pub lines: Vec<SoldLine>,
    pub taxes: Vec<TaxLine>,
    pub total: Money,
    pub rounding: Money,
    pub payments: Vec<Payment>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PayBack {
    By(Method),
    /// Each of the sale's tenders gives back its share.
    AsPaid,
}

fn returned(earlier: &[Sale], position: u32) -> impl Iterator<Item = &SoldLine> {
    earlier.iter().flat_map(|refund| &refund.lines).filter(move |line| line.returns_line == Some(position))
}

/// How much of each line has not come back in the `earlier` refunds.
pub fn refundable(sale: &Sale, earlier: &[Sale]) -> Vec<Quantity> {
    let left = |(line, position): (&SoldLine, u32)| {
        Quantity(line.quantity.0 + returned(earlier, position).map(|back| back.quantity.0).sum::<i64>())
    };
    sale.lines.iter().zip(0..).map(left).collect()
}

/// `wanted` maps a line's position to how much of it comes back. `earlier` holds the sale's standing refunds.
pub fn refund(
    sale: &Sale,
    earlier: &[Sale],
    wanted: &BTreeMap<u32, Quantity>,
    pay_back: PayBack,
    cash_step: Money,
) -> Result<Refund, Invalid> {
    let mut left = refundable(sale, earlier);
    let mut lines = Vec::new();
    for (&position, &quantity) in wanted {
        let Some((line, left)) = sale.lines.get(position as usize).zip(left.get_mut(position as usize)) else {
            return Err(Invalid::new("invalid_line", format!("The sale has no line {position}. Lines count from 0.")));
        };
        if quantity > *left {
            return Err(Invalid::new(
                "refund_exceeds_sale",
                format!("Only {left} of {} can still be returned.", line.description),
            ));
        }
        if !line.by_weight && line.quantity.is_whole() && !quantity.is_whole() {
            return Err(Invalid::new("invalid_quantity", format!("{} is returned in whole units.", line.description)));
        }
        left.0 -= quantity.0;
        let share = line.amounts.total.fraction(line.quantity.0 - left.0, line.quantity.0);
        let total = -(share + returned(earlier, position).map(|back| back.amounts.total).sum()).max(Money::ZERO);
        let amounts = LineAmounts { gross: total, discount: Money::ZERO, basket_discount: Money::ZERO, total };
        lines.push(SoldLine { returns_line: Some(position), quantity: Quantity(-quantity.0), amounts, ..line.clone() });
    }
    if lines.is_empty() {
        return Err(Invalid::new("empty_refund", "Choose what comes back."));
    }

    let total: Money = lines.iter().map(|line| line.amounts.total).sum();
    let still_held = std::iter::once(sale).chain(earlier).map(|one| one.total + one.rounding).sum();
    let rounded_so_far: Money = earlier.iter().map(|one| one.rounding).sum();
    let is_last = left.iter().all(|quantity| quantity.0 == 0);
    let owed = if is_last { still_held } else { (-total).min(still_held) };
    let mut payments = match pay_back {
        PayBack::By(Method::Cash) => vec![Payment::new(Method::Cash, if is_last { owed } else { -total })],
        PayBack::By(method) => vec![Payment::new(method, owed)],
        PayBack::AsPaid => shares_of(owed, sale, earlier),
    };
    let cashless: Money = payments.iter().filter(|paid| paid.method != Method::Cash).map(|paid| paid.amount).sum();
    for paid in &mut payments {
        if paid.method == Method::Cash && !is_last {
            paid.amount =
                round_cash(rounded_so_far + paid.amount, cash_step).max(Money::ZERO).min(still_held - cashless);
        }
        paid.amount = -paid.amount;
    }
    let handed_back: Money = payments.iter().map(|paid| paid.amount).sum();
    let taxes = sale.taxes.iter().filter_map(|rate| tax_back(rate, earlier, &lines)).collect();
    Ok(Refund { lines, taxes, total, rounding: handed_back - total, payments })
}

/// Spreads `owed` over what each tender has not given back yet.
fn shares_of(owed: Money, sale: &Sale, earlier: &[Sale]) -> Vec<Payment> {
    let mut tenders = sale.tenders();
    for back in earlier.iter().flat_map(|refund| &refund.payments) {
        // A refund by one method names no kind.
        let same = tenders.iter().position(|tender| tender.is_like(back));
        if let Some(at) = same.or(tenders.iter().position(|tender| tender.method == back.method)) {
            tenders[at].amount = (tenders[at].amount + back.amount).max(Money::ZERO);
        }
    }
    let shares = owed.spread(&tenders.iter().map(|tender| tender.amount).collect::<Vec<_>>());
    let mut payments: Vec<_> =
        tenders.into_iter().zip(shares).map(|(tender, amount)| Payment { amount, ..tender }).collect();
    payments.retain(|paid| paid.amount != Money::ZERO);
    if payments.is_empty() { vec![Payment::new(Method::Cash, owed)] } else { payments }
}

fn tax_back(sold: &TaxLine, earlier: &[Sale], lines: &[SoldLine]) -> Option<TaxLine> {
    let percent: Percent = sold.percent;
    let gross =
        -lines.iter().filter(|line| line.tax == percent).map(|line| line.amounts.total).reduce(std::ops::Add::add)?;
    let before = || earlier.iter().flat_map(|refund| &refund.taxes).filter(|rate| rate.percent == percent);
    let gross_so_far = gross - before().map(|rate| rate.net + rate.tax).sum();
    let share = sold.tax.fraction(gross_so_far.0, (sold.net + sold.tax).0.max(1));
    let tax = (share + before().map(|rate| rate.tax).sum()).max(Money::ZERO);
    Some(TaxLine { percent, net: tax - gross, tax: -tax })
}

#[cfg(test)]
mod tests;
