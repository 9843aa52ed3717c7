//! Turns what a supplier bills into the shop's products and units.

use std::collections::HashMap;

use sello_catalogue::is_kilo;
use sello_core::{
    cost::Cost,
    message,
    money::{Currency, Quantity},
    number::Number,
    stock::BilledLine,
};
use sello_ledger::{Product, Read, ReceiptLine};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    catalogue::details::Family,
    stock::goods::{check_whole, times},
};

/// Matches the lines of one supplier's paper.
pub(super) struct BilledGoods {
    supplier_id: Option<Uuid>,
    /// `None` for a code that several of its products have.
    by_code: HashMap<String, Option<Uuid>>,
    currency: Currency,
}

impl BilledGoods {
    pub fn of(db: &Read, supplier_id: Option<Uuid>) -> Result<Self> {
        let mut by_code = HashMap::new();
        for (code, id) in supplier_id.map(|id| db.supplier_codes(id)).transpose()?.unwrap_or_default() {
            by_code.entry(code).and_modify(|id| *id = None).or_insert(Some(id));
        }
        Ok(Self { supplier_id, by_code, currency: db.profile()?.currency })
    }

    /// `named` is the product that the line names by the shop's own SKU, which counts last.
    pub fn line(&self, db: &Read, number: u32, billed: BilledLine, named: Option<Product>) -> Result<ReceiptLine> {
        let (product, known_units) = match self.find(db, &billed)?.or(named.map(|product| (product, None))) {
            Some((product, units)) if Family::of(db, product.id)?.is_none() => (Some(product), units),
            _ => (None, None),
        };
        let product_id = product.as_ref().map(|product| product.id);
        let units = known_units.or(evident_units(&billed, product.as_ref()));
        let proposed = billed.proposed_units.unwrap_or(Number::ONE);
        let line = ReceiptLine { product_id, billed: Some(billed), ..ReceiptLine::new(number, Quantity(0)) };
        // What cannot be worked out, such as half a can, is left for a person.
        Ok(match in_units(line.clone(), units.unwrap_or(proposed), self.currency) {
            Ok(counted) => {
                let is_whole = product.is_none_or(|product| check_whole(&product, counted.quantity).is_ok());
                ReceiptLine { units: units.filter(|_| is_whole), ..counted }
            }
            Err(_) => line,
        })
    }

    /// With how many of it each billed unit holds, where that is known.
    fn find(&self, db: &Read, billed: &BilledLine) -> Result<Option<(Product, Option<Number>)>> {
        if let Some(supplier_id) = self.supplier_id
            && let Some(item) = db.supplier_item(supplier_id, &billed.code, &billed.unit)?
            && let Some(product) = db.product(item.product_id)?
        {
            return Ok(Some((product, Some(item.units))));
        }
        if let Some(product) = db.product_by_barcode(&billed.barcode)? {
            let units = db.units_of_barcode(&billed.barcode)?;
            // A supplier that bills single cans may still give the code of their box.
            let is_box = units > 1 && (billed.unit.is_empty() || billed.proposed_units.is_some());
            return Ok(Some((product, is_box.then(|| units.into()))));
        }
        let by_code = self.by_code.get(&billed.code).copied().flatten().map(|id| db.product(id)).transpose()?.flatten();
        Ok(db.product_by_barcode(&billed.inner_barcode)?.or(by_code).map(|product| (product, None)))
    }
}

/// One, unless the billed unit may be a box, or it is kilos of what the shop sells by the piece, or the reverse.
pub(super) fn evident_units(billed: &BilledLine, product: Option<&Product>) -> Option<Number> {
    let is_sold_so = billed.unit.is_empty() || product.is_none_or(|product| product.by_weight == is_kilo(&billed.unit));
    (billed.proposed_units.is_none() && is_sold_so).then_some(Number::ONE)
}

/// The line with its quantity and unit cost, if each billed unit holds `units`. The cost is divided last.
pub(super) fn in_units(line: ReceiptLine, units: Number, currency: Currency) -> Result<ReceiptLine> {
    let Some(billed) = &line.billed else {
        return Err(Error::invalid("invalid_units", message!("units-need-invoice")));
    };
    Quantity::to_move(units)?;
    let quantity = Quantity::to_move(times(billed.quantity, units)?)?;
    let unit_cost = match billed.unit_price.and_then(|price| price.divided_by(units)) {
        Some(price) => Some(Cost::read(price, currency)?),
        None => billed.cost().map(|cost| Cost::per_unit(cost, quantity)).transpose()?,
    };
    Ok(ReceiptLine { quantity, unit_cost, units: Some(units), ..line })
}
