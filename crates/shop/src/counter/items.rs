//! Turns what was scanned or typed into an item, checked against the catalogue.

use sello_core::{
    Invalid,
    extras::{self, Extra, ExtraSet},
    label, limits, message,
    money::{Currency, Percent, Quantity},
    text,
};
use sello_ledger::{Item, Product, Read, Time};
use sello_runtime::{Error, Result};

use crate::{
    catalogue::{
        details::check_is_goods,
        offers::running_for,
        scanning::{Code, Scan},
    },
    counter::order::{ExtraRequest, ItemRequest, checked_line_note},
};

/// Who asks for an item, and so what may be left unsaid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Asker {
    /// Is asked for a missing weight, and for extras that must be chosen.
    Cashier,
    Program,
}

impl ItemRequest {
    /// It takes part in the offers that run at `offers_at`, unless its price was set for it.
    pub(super) fn resolve(&self, db: &Read, currency: Currency, asker: Asker, offers_at: Option<Time>) -> Result<Item> {
        let scan = self.look_up(db)?;
        let product = scan.as_ref().map(|scan| &scan.product);
        let code = scan.as_ref().map_or(&Code::Sku, |scan| &scan.code);
        if let Some(product) = product {
            self.check_for_sale(db, product)?;
        }
        let by_weight = product.is_some_and(|product| product.by_weight);
        let quantity = self.quantity(code, by_weight && asker == Asker::Cashier)?;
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
        let extras = match (&self.extras, asker) {
            (None, Asker::Program) => Vec::new(),
            (wanted, _) => choose_extras(db, product, wanted.as_deref().unwrap_or_default())?,
        };
        let at_its_price = product.filter(|product| self.unit_price.is_none() || product.price.is_none());
        let offers = at_its_price.zip(offers_at).map(|(product, now)| running_for(db, product, now)).transpose()?;
        let item = Item {
            product_id: product.map(|product| product.id),
            barcode: if let Code::Barcode(code) = code { Some(code.clone()) } else { None },
            description,
            quantity,
            by_weight,
            unit_price: unit_price.plus(extras::price_of(&extras)?)?,
            usual_price: None,
            tax,
            discount: self.discount.map_or(Ok(None), |asked| asked.resolve(currency))?,
            label_price: if let (Code::Label(_, stated), None) = (code, self.unit_price) { *stated } else { None },
            extras,
            note: checked_line_note(self.note.as_deref().unwrap_or_default())?,
            offers: offers.unwrap_or_default(),
        };
        check_whole(&item)?;
        Ok(item)
    }

    fn check_for_sale(&self, db: &Read, product: &Product) -> Result<()> {
        if product.archived {
            return Err(Error::invalid("product_archived", message!("product-archived", product = &product.name)));
        }
        check_is_goods(db, product)?;
        if product.price.is_none() && self.unit_price.is_none() {
            return Err(Error::invalid("price_needed", message!("price-needed", product = &product.name)));
        }
        Ok(())
    }

    fn quantity(&self, code: &Code, needs_weight: bool) -> Result<Quantity> {
        let typed = self.quantity.map(Quantity::to_sell).transpose()?;
        match (typed, code) {
            (Some(_), Code::Label(..)) => Err(Error::invalid("invalid_quantity", message!("scale-label-has-quantity"))),
            (None, Code::Label(weight, _)) => Ok(*weight),
            (packs, Code::Pack(units)) => Ok(packs.unwrap_or(Quantity::ONE).times(*units)?),
            (Some(typed), _) => Ok(typed),
            (None, _) if needs_weight => Err(Error::invalid("weight_needed", message!("weight-needed"))),
            (None, _) => Ok(Quantity::ONE),
        }
    }

    fn look_up(&self, db: &Read) -> Result<Option<Scan>> {
        match (&self.sku, &self.barcode) {
            (None, None) => Ok(None),
            (Some(_), Some(_)) => Err(Error::invalid("invalid_item", message!("item-sku-and-barcode"))),
            (Some(sku), None) => Scan::of_sku(db, sku).map(Some),
            (None, Some(code)) => Scan::of_code(db, code).map(Some),
        }
    }
}

pub(super) fn choose_extras(db: &Read, product: Option<&Product>, wanted: &[ExtraRequest]) -> Result<Vec<Extra>> {
    if wanted.len() > limits::EXTRAS_PER_LINE {
        return Err(Error::invalid("invalid_extras", message!("too-many-extras", most = limits::EXTRAS_PER_LINE)));
    }
    let sets: Vec<ExtraSet> = product.map(|product| db.rules_for(product)).transpose()?.unwrap_or_default();
    let wanted: Vec<_> = wanted.iter().map(|extra| (extra.set_id, &*extra.name)).collect();
    Ok(extras::choose(&sets, &wanted)?)
}

pub(super) fn check_whole(item: &Item) -> Result<(), Invalid> {
    if item.product_id.is_some() && !item.by_weight && !item.quantity.is_whole() {
        return Err(Invalid::new("invalid_quantity", message!("sold-in-whole-units", product = &item.description)));
    }
    Ok(())
}
