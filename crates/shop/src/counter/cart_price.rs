//! Prices a cart: its offers first, then its discounts and tax.

use sello_core::{
    Invalid, extras, limits,
    money::Money,
    offers::{self, Lot, Saving},
    pricing::{self, Prices, TaxLine},
    sale::SoldLine,
};
use sello_ledger::{Cart, Item};

pub(super) struct PricedCart {
    /// One for each item.
    pub lines: Vec<SoldLine>,
    pub taxes: Vec<TaxLine>,
    pub total: Money,
}

pub(super) fn price_cart(cart: &Cart, prices: Prices) -> Result<PricedCart, Invalid> {
    let lots = cart.items.iter().map(lot_of).collect::<Result<Vec<_>, _>>()?;
    let savings = offers::savings(&lots)?;
    let to_price = |(item, savings): (&Item, &Vec<Saving>)| {
        let saved = Money::sum(savings.iter().map(|saving| saving.amount))?;
        Ok(pricing::Line { gross: gross_of(item)?, saved, tax: item.tax, discount: item.discount })
    };
    let lines = cart.items.iter().zip(&savings).map(to_price).collect::<Result<Vec<_>, Invalid>>()?;
    let priced = pricing::price(&lines, cart.discount, prices)?;
    let lines = cart.items.iter().zip(savings).zip(priced.lines).map(|((item, savings), amounts)| SoldLine {
        returns_line: None,
        product_id: item.product_id,
        barcode: item.barcode.clone(),
        description: description_of(item),
        quantity: item.quantity,
        by_weight: item.by_weight,
        unit_price: item.unit_price,
        tax: item.tax,
        amounts,
        savings,
        note: item.note.clone(),
    });
    Ok(PricedCart { lines: lines.collect(), taxes: priced.taxes, total: priced.total })
}

fn gross_of(item: &Item) -> Result<Money, Invalid> {
    match item.label_price {
        Some(stated) => stated.plus(extras::price_of(&item.extras)?.times(item.quantity)?),
        None => item.unit_price.times(item.quantity),
    }
}

fn lot_of(item: &Item) -> Result<Lot<'_, impl Ord + use<>>, Invalid> {
    let unit_price = item.unit_price.minus(extras::price_of(&item.extras)?)?.max(Money::ZERO);
    let weighed = item.by_weight.then(|| item.label_price.map_or_else(|| unit_price.times(item.quantity), Ok));
    Ok(Lot {
        key: (item.product_id, item.unit_price, item.tax, item.discount),
        unit_price,
        quantity: item.quantity,
        weighed: weighed.transpose()?,
        offers: &item.offers,
    })
}

/// Extras are part of the unit's price, so documents name them with the product.
fn description_of(item: &Item) -> String {
    let extras = item.extras.iter().map(|extra| &*extra.name);
    let parts: Vec<&str> = std::iter::once(&*item.description).chain(extras).collect();
    parts.join(" + ").chars().take(limits::NAME_CHARS).collect()
}
