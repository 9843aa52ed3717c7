//! What a cashier does to one line of the basket.

use sello_core::{
    exception::Exception,
    extras,
    money::{Currency, Money, Quantity},
    number::Number,
};
use sello_ledger::{Item, Read};
use sello_runtime::{Result, Tx};

use crate::{
    catalogue::offers::running_for,
    counter::{
        exceptions::Incident,
        items::{check_whole, choose_extras},
        order::{DiscountRequest, ExtraRequest, checked_line_note},
    },
    lookup::find_product,
};

#[derive(Debug, Clone)]
pub enum LineChange {
    Quantity(Number),
    /// Whole units more, or fewer if negative. Two quick taps both count.
    Add(i32),
    /// With its extras. The line then takes part in no offer.
    UnitPrice(Number),
    Discount(DiscountRequest),
    /// Replaces them all.
    Extras(Vec<ExtraRequest>),
    Note(String),
}

impl LineChange {
    /// Returns what is unusual about it, apart from any discount.
    pub(super) fn apply(self, tx: &Tx, item: &mut Item, currency: Currency) -> Result<Vec<Incident>> {
        let quantity_before = item.quantity;
        let mut incidents = Vec::new();
        match self {
            Self::Quantity(typed) => item.quantity = Quantity::to_sell(typed)?,
            Self::Add(units) => item.quantity = item.quantity.plus(Quantity(i64::from(units) * Quantity::ONE.0))?,
            Self::Discount(asked) => item.discount = asked.resolve(currency)?,
            Self::UnitPrice(typed) => incidents.push(override_price(item, currency.amount(typed)?, currency)?),
            Self::Extras(wanted) => incidents.extend(replace_extras(tx, item, &wanted, currency)?),
            Self::Note(typed) => item.note = checked_line_note(&typed)?,
        }
        if item.quantity != quantity_before {
            item.label_price = None;
        }
        if item.quantity > quantity_before {
            drop_ended_offers(tx, item)?;
        }
        check_whole(item)?;
        incidents.extend(Incident::of_quantity(item, quantity_before, currency)?);
        Ok(incidents)
    }
}

fn override_price(item: &mut Item, price: Money, currency: Currency) -> Result<Incident> {
    let before = std::mem::replace(&mut item.unit_price, price);
    item.usual_price.get_or_insert(before);
    item.label_price = None;
    item.offers.clear();
    Incident::of_price(Exception::PriceOverride, item, item.quantity, before, currency)
}

/// Otherwise a parked line could sell any number of units under an offer that is long over.
fn drop_ended_offers(tx: &Tx, item: &mut Item) -> Result<()> {
    let Some(product_id) = item.product_id.filter(|_| !item.offers.is_empty()) else { return Ok(()) };
    item.offers = running_for(tx, &find_product(tx, product_id)?, tx.now())?;
    Ok(())
}

/// Lowering a price that a manager has set is a change of price again.
fn replace_extras(db: &Read, item: &mut Item, wanted: &[ExtraRequest], currency: Currency) -> Result<Option<Incident>> {
    let before = item.unit_price;
    let product = item.product_id.map(|id| find_product(db, id)).transpose()?;
    let chosen = choose_extras(db, product.as_ref(), wanted)?;
    let dearer_by = extras::price_of(&chosen)?.minus(extras::price_of(&item.extras)?)?;
    for price in std::iter::once(&mut item.unit_price).chain(&mut item.usual_price) {
        *price = price.plus(dearer_by)?.max(Money::ZERO);
    }
    item.extras = chosen;
    let is_overridden = item.usual_price.is_some() && item.unit_price < before;
    is_overridden
        .then(|| Incident::of_price(Exception::PriceOverride, item, item.quantity, before, currency))
        .transpose()
}
