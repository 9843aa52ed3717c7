//! Turns what was scanned or typed into an item, checked against the catalogue.

use sello_core::{
    Invalid, barcode,
    barcode::Measure,
    label, limits, message,
    message::Label,
    money::{Currency, Percent, Quantity},
    text,
};
use sello_ledger::{Item, Product, Read};
use sello_runtime::{Error, Result};

use crate::{counter::order::ItemRequest, till_rules::TillRules};

/// A refusal repeats no more of an unknown code than this.
const CODE_CHARS_SHOWN: usize = 64;

/// What to do about a weighed product that comes without its weight.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unweighed {
    OneUnit,
    Ask,
}

/// What a SKU or a scanned code stands for.
#[derive(Default)]
struct Match {
    product: Option<Product>,
    /// Set if the code is one of the product's own barcodes.
    barcode: Option<String>,
    /// What was measured, if the code was a scale label.
    label: Option<Measure>,
}

impl ItemRequest {
    pub(super) fn resolve(
        &self,
        db: &Read,
        currency: Currency,
        rules: &TillRules,
        unweighed: Unweighed,
    ) -> Result<Item> {
        let Match { mut product, barcode, label } = self.look_up(db, rules)?;
        if let (Some(product), Some(Measure::Price(price))) = (&mut product, label) {
            // The scale has done the sum, so the package is one unit at its price.
            product.price = Some(price);
            product.by_weight = false;
        }
        let product = product.as_ref();
        if let Some(product) = product {
            self.check_for_sale(product)?;
        }
        let by_weight = product.is_some_and(|product| product.by_weight);
        let quantity = self.quantity(label, by_weight && unweighed == Unweighed::Ask)?;
        let description = match &self.description {
            Some(typed) => Some(text::required(label!("noun-description"), typed, limits::NAME_CHARS)?),
            None => product.map(|product| product.name.clone()),
        };
        let unit_price = match self.unit_price {
            Some(typed) => Some(currency.amount(typed)?),
            None => product.and_then(|product| product.price),
        };
        let tax = match self.tax_percent {
            Some(typed) => Some(Percent::try_from(typed)?),
            None => product.map(|product| product.tax),
        };
        let (Some(description), Some(unit_price), Some(tax)) = (description, unit_price, tax) else {
            return Err(Error::invalid("invalid_item", message!("item-unnamed")));
        };
        let item = Item {
            product_id: product.map(|product| product.id),
            barcode,
            description,
            quantity,
            by_weight,
            unit_price,
            usual_price: None,
            tax,
            discount: self.discount.map_or(Ok(None), |asked| asked.resolve(currency))?,
        };
        check_whole(&item)?;
        Ok(item)
    }

    fn check_for_sale(&self, product: &Product) -> Result<()> {
        if product.archived {
            return Err(Error::invalid("product_archived", message!("product-archived", product = &product.name)));
        }
        if product.price.is_none() && self.unit_price.is_none() {
            return Err(Error::invalid("price_needed", message!("price-needed", product = &product.name)));
        }
        Ok(())
    }

    fn quantity(&self, label: Option<Measure>, needs_weight: bool) -> Result<Quantity> {
        match (self.quantity, label) {
            (Some(_), Some(_)) => Err(Error::invalid("invalid_quantity", message!("scale-label-has-quantity"))),
            (Some(typed), None) => Ok(Quantity::to_sell(typed)?),
            (None, Some(Measure::Weight(weight))) => Ok(weight),
            (None, None) if needs_weight => Err(Error::invalid("weight_needed", message!("weight-needed"))),
            (None, _) => Ok(Quantity::ONE),
        }
    }

    fn look_up(&self, db: &Read, rules: &TillRules) -> Result<Match> {
        match (&self.sku, &self.barcode) {
            (None, None) => Ok(Match::default()),
            (Some(_), Some(_)) => Err(Error::invalid("invalid_item", message!("item-sku-and-barcode"))),
            (Some(sku), None) => {
                let product = db.product_by_sku(sku)?.ok_or_else(|| unknown(label!("heading-sku"), sku))?;
                Ok(Match { product: Some(product), ..Match::default() })
            }
            (None, Some(code)) => scan(db, code, rules),
        }
    }
}

/// The code is a product's barcode, or else a scale label, or else a SKU.
fn scan(db: &Read, code: &str, rules: &TillRules) -> Result<Match> {
    if let Some(product) = db.product_by_barcode(code)? {
        return Ok(Match { product: Some(product), barcode: Some(code.trim().into()), label: None });
    }
    let label = barcode::scale_label(code, &rules.weight_prefixes, &rules.price_prefixes);
    let product = db.product_by_sku(label.as_ref().map_or(code, |label| label.sku))?;
    match product {
        // Otherwise a typed label could set the price of anything.
        Some(product) if product.by_weight || label.is_none() => {
            Ok(Match { product: Some(product), barcode: None, label: label.map(|label| label.measure) })
        }
        _ => Err(unknown(label!("noun-barcode"), code)),
    }
}

fn unknown(what: Label, code: &str) -> Error {
    let code: String = code.trim().chars().take(CODE_CHARS_SHOWN).collect();
    Error::invalid("unknown_product", message!("product-unknown", what = what, code = code))
}

pub(super) fn check_whole(item: &Item) -> Result<(), Invalid> {
    if item.product_id.is_some() && !item.by_weight && !item.quantity.is_whole() {
        return Err(Invalid::new("invalid_quantity", message!("sold-in-whole-units", product = &item.description)));
    }
    Ok(())
}
