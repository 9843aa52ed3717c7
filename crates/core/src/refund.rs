//! What a return is worth. Each refund brings the running total up to the share of what has come back so far,
//! so rounding cannot pile up and the last one ends exactly at what was paid.

use std::collections::BTreeMap;

use crate::{
    balance::BalanceTender,
    invalid::Invalid,
    label, message,
    money::{Money, Quantity},
    offers::Saving,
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
/// Each of `first`, which are not cash, gives back up to its amount. `pay_back` says how the rest goes.
pub fn refund(
    sale: &Sale,
    earlier: &[Sale],
    wanted: &BTreeMap<u32, Quantity>,
    first: &[Payment],
    pay_back: PayBack,
    cash_step: Money,
) -> Result<Refund, Invalid> {
    let mut left = refundable(sale, earlier);
    let mut lines = Vec::new();
    for (&position, &quantity) in wanted {
        let Some((line, left)) = sale.lines.get(position as usize).zip(left.get_mut(position as usize)) else {
            return Err(Invalid::new("invalid_line", message!("refund-line-unknown", line = position.to_string())));
        };
        if quantity > *left {
            return Err(Invalid::new(
                "refund_exceeds_sale",
                message!("refund-exceeds-sale", left = *left, product = &line.description),
            ));
        }
        if !line.by_weight && line.quantity.is_whole() && !quantity.is_whole() {
            return Err(Invalid::new(
                "invalid_quantity",
                message!("returned-in-whole-units", product = &line.description),
            ));
        }
        left.0 -= quantity.0;
        let share = line.amounts.total.fraction(line.quantity.0 - left.0, line.quantity.0);
        let given_back = Money::sum(returned(earlier, position).map(|back| back.amounts.total))?;
        let total = -share.plus(given_back)?.max(Money::ZERO);
        let amounts = LineAmounts { gross: total, discount: Money::ZERO, basket_discount: Money::ZERO, total };
        lines.push(SoldLine {
            returns_line: Some(position),
            quantity: Quantity(-quantity.0),
            amounts,
            savings: savings_back(line, quantity, *left)?,
            ..line.clone()
        });
    }
    if lines.is_empty() {
        return Err(Invalid::new("empty_refund", label!("refund-empty")));
    }

    let total = Money::sum(lines.iter().map(|line| line.amounts.total))?;
    let still_held = Money::sum(std::iter::once(sale).chain(earlier).flat_map(|one| [one.total, one.rounding]))?;
    let rounded_so_far = Money::sum(earlier.iter().map(|one| one.rounding))?;
    let is_last = left.iter().all(|quantity| quantity.0 == 0);
    let owed = if is_last { still_held } else { (-total).min(still_held) };
    let (mut payments, rest) = take_first(owed, first)?;
    if payments.is_empty() || rest > Money::ZERO {
        let unrounded = if is_last { rest } else { (-total).minus(owed.minus(rest)?)? };
        let others = match pay_back {
            PayBack::By(Method::Cash) => vec![Payment::new(Method::Cash, unrounded)],
            PayBack::By(method) => vec![Payment::new(method, rest)],
            PayBack::AsPaid => shares_of(rest, sale, earlier, &payments)?,
        };
        payments.extend(others);
    }
    let cashless = Money::sum(payments.iter().filter(|paid| paid.method != Method::Cash).map(|paid| paid.amount))?;
    for paid in &mut payments {
        if paid.method == Method::Cash && !is_last {
            let rounded = round_cash(rounded_so_far.plus(paid.amount)?, cash_step);
            paid.amount = rounded.max(Money::ZERO).min(still_held.minus(cashless)?);
        }
        paid.amount = -paid.amount;
    }
    let handed_back = Money::sum(payments.iter().map(|paid| paid.amount))?;
    let returned_rates = sale.taxes.iter().filter(|rate| lines.iter().any(|line| line.tax == rate.percent));
    let taxes = returned_rates.map(|rate| tax_back(rate, earlier, &lines)).collect::<Result<_, _>>()?;
    Ok(Refund { lines, taxes, total, rounding: handed_back.minus(total)?, payments })
}

/// The share of a line's savings that goes with `quantity`, after which `left` has not come back.
fn savings_back(line: &SoldLine, quantity: Quantity, left: Quantity) -> Result<Vec<Saving>, Invalid> {
    let back = |saving: &Saving| {
        let kept = |quantity: i64| saving.amount.fraction(quantity, line.quantity.0);
        Ok(Saving { amount: kept(left.0).minus(kept(left.0 + quantity.0))?, ..saving.clone() })
    };
    line.savings.iter().map(back).collect()
}

/// As much of `first` as `owed` allows, and what is then still owed.
fn take_first(mut owed: Money, first: &[Payment]) -> Result<(Vec<Payment>, Money), Invalid> {
    let mut taken = Vec::new();
    for payment in first {
        let amount = payment.amount.min(owed);
        owed = owed.minus(amount)?;
        taken.extend((amount > Money::ZERO).then(|| Payment { amount, ..payment.clone() }));
    }
    Ok((taken, owed))
}

/// What each of the sale's tenders has not given back yet.
pub fn tenders_held(sale: &Sale, earlier: &[Sale]) -> Result<Vec<Payment>, Invalid> {
    let mut tenders = sale.tenders()?;
    for back in earlier.iter().flat_map(|refund| &refund.payments) {
        lower_by(&mut tenders, back, -back.amount)?;
    }
    Ok(tenders)
}

/// Sends what a refund gives back by card or transfer to the sale's charges, as far as those go.
pub fn through_charges(payments: Vec<Payment>, sale: &Sale, earlier: &[Sale]) -> Result<Vec<Payment>, Invalid> {
    let mut charges = tenders_held(sale, earlier)?;
    charges.retain(|tender| tender.charge.is_some());
    let mut routed = Vec::new();
    for back in payments {
        // A card is a card whichever kind was named, but a transfer of another kind is no PIX. One with a reference
        // has been given back already, at another terminal.
        let fits = |charge: &Payment| {
            charge.method == back.method
                && back.reference.is_none()
                && (back.method == Method::Card || back.kind.is_none() || back.kind == charge.kind)
        };
        charges.sort_by_key(|charge| charge.kind != back.kind);
        let mut rest = -back.amount;
        for charge in charges.iter_mut().filter(|charge| fits(charge)) {
            let share = charge.amount.min(rest);
            charge.amount = charge.amount.minus(share)?;
            rest = rest.minus(share)?;
            routed.extend((share > Money::ZERO).then(|| Payment { amount: -share, ..charge.clone() }));
        }
        if rest > Money::ZERO || back.amount == Money::ZERO {
            routed.push(Payment { amount: -rest, ..back });
        }
    }
    Ok(routed)
}

/// Takes `amount` off the tender that `back` gives back.
fn lower_by(tenders: &mut [Payment], back: &Payment, amount: Money) -> Result<(), Invalid> {
    // A refund by one method names no kind.
    let is_of_method = |tender: &Payment| tender.method == back.method && tender.draw.or(back.draw).is_none();
    // What returned goods paid goes back on a new voucher, or off their debt.
    let is_replaced =
        |tender: &Payment| back.draw.is_some() && tender.balance_tender() == Some(BalanceTender::Exchange);
    let same = tenders.iter().position(|tender| tender.is_like(back));
    let by_hand = tenders.iter().position(|tender| is_of_method(tender) && tender.charge.is_none());
    if let Some(at) = same.or(by_hand).or(tenders.iter().position(|tender| is_of_method(tender) || is_replaced(tender)))
    {
        tenders[at].amount = tenders[at].amount.minus(amount)?.max(Money::ZERO);
    }
    Ok(())
}

/// Spreads `owed` over what each tender still holds once `first` is paid.
fn shares_of(owed: Money, sale: &Sale, earlier: &[Sale], first: &[Payment]) -> Result<Vec<Payment>, Invalid> {
    let mut tenders = tenders_held(sale, earlier)?;
    for back in first {
        lower_by(&mut tenders, back, back.amount)?;
    }
    let shares = owed.spread(&tenders.iter().map(|tender| tender.amount).collect::<Vec<_>>());
    let mut payments: Vec<_> =
        tenders.into_iter().zip(shares).map(|(tender, amount)| Payment { amount, ..tender }).collect();
    payments.retain(|paid| paid.amount != Money::ZERO);
    Ok(if payments.is_empty() { vec![Payment::new(Method::Cash, owed)] } else { payments })
}

fn tax_back(sold: &TaxLine, earlier: &[Sale], lines: &[SoldLine]) -> Result<TaxLine, Invalid> {
    let percent = sold.percent;
    let gross = -Money::sum(lines.iter().filter(|line| line.tax == percent).map(|line| line.amounts.total))?;
    let before = || earlier.iter().flat_map(|refund| &refund.taxes).filter(|rate| rate.percent == percent);
    let gross_so_far = gross.minus(Money::sum(before().flat_map(|rate| [rate.net, rate.tax]))?)?;
    let share = sold.tax.fraction(gross_so_far.0, sold.gross()?.0.max(1));
    let tax = share.plus(Money::sum(before().map(|rate| rate.tax))?)?.max(Money::ZERO);
    Ok(TaxLine { percent, net: tax.minus(gross)?, tax: -tax })
}

#[cfg(test)]
mod tests;
