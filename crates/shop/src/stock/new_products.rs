//! Products made from the lines of a delivery that match none.

use std::{collections::HashMap, sync::Arc};

use derive_new::new;
use sello_catalogue::is_kilo;
use sello_core::{
    audit::AuditEvent,
    barcode::lookup_key,
    label, limits, message,
    money::{Currency, Percent},
    number::Number,
    stock::BilledLine,
    text,
};
use sello_ledger::{GoodsReceipt, Product, Read, ReceiptLine, StagedProduct};
use sello_runtime::{Error, Host, Result, Store};
use uuid::Uuid;

use crate::{
    catalogue::{
        product_change::{checked_category, checked_tax_profile},
        staging::{Cause, Staged, Staging},
    },
    operator::Manager,
    stock::delivery_view::{DeliveryDetails, check_version, find_open_receipt},
};

pub struct NewProducts {
    /// One line's number. If left out, every line that has no product and whose units are settled.
    pub line: Option<u32>,
    /// These two are for one line.
    pub name: Option<String>,
    pub price: Option<Number>,
    /// Added to the cost, before tax, where no price is given. With neither, the price is typed at the till.
    pub markup_percent: Option<Number>,
    pub tax_percent: Number,
    /// If left out, the one that the invoice suggests.
    pub tax_profile: Option<String>,
    pub category: String,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct DeliveredProducts {
    store: Store,
    host: Arc<dyn Host>,
    staging: Arc<Staging>,
}

/// The products so far, and the lines that now name one.
struct Batch {
    products: Vec<StagedProduct>,
    lines: Vec<ReceiptLine>,
    /// By barcode and by the supplier's code, since goods may be billed on two lines.
    made: HashMap<String, Uuid>,
    next_sku: u32,
    currency: Currency,
}

impl DeliveredProducts {
    pub fn add(&self, receipt_id: Uuid, new: &NewProducts, by: &Manager) -> Result<DeliveryDetails> {
        self.staging.change_catalogue(&Cause::none(), by, |stager| {
            let (receipt, batch) = self.store.read(|db| {
                let receipt = find_open_receipt(db, receipt_id)?;
                let batch = self.batch_of(db, &receipt, new)?;
                Ok((receipt, batch))
            })?;
            if batch.lines.is_empty() {
                return Ok(Staged::nothing(()));
            }
            stager.add(&batch.products)?;
            Ok(Staged::then((), move |tx| {
                check_version(&find_open_receipt(tx, receipt_id)?, receipt.version)?;
                tx.save_receipt_lines(receipt_id, &batch.lines)?;
                tx.audit(by.actor(), AuditEvent::CatalogueImported { count: batch.products.len() })
            }))
        })?;
        self.store.read_long(|db| DeliveryDetails::of(db, find_open_receipt(db, receipt_id)?))
    }

    fn batch_of(&self, db: &Read, receipt: &GoodsReceipt, new: &NewProducts) -> Result<Batch> {
        let mut batch = Batch {
            products: Vec::new(),
            lines: Vec::new(),
            made: HashMap::new(),
            next_sku: db.next_sku()?,
            currency: db.profile()?.currency,
        };
        let template = Product {
            tax: Percent::try_from(new.tax_percent)?,
            category: checked_category(&new.category)?,
            supplier_id: receipt.supplier_id,
            ..Product::blank(Uuid::nil())
        };
        for line in db.receipt_lines(receipt.id)? {
            match new.line {
                _ if line.product_id.is_some() => {}
                Some(number) if number != line.number => {}
                Some(_) if line.needs_units() => {
                    return Err(Error::conflict("lines_unsettled", message!("units-first")));
                }
                None if line.needs_units() => {}
                _ => batch.add(db, line, Product { id: self.host.new_id()?, ..template.clone() }, new)?,
            }
        }
        Ok(batch)
    }
}

impl Batch {
    fn add(&mut self, db: &Read, line: ReceiptLine, template: Product, new: &NewProducts) -> Result<()> {
        let Some(billed) = &line.billed else { return Ok(()) };
        let barcodes = barcodes_of(billed, line.units);
        let codes = barcodes.iter().map(|(code, _)| lookup_key(code));
        let keys: Vec<String> = codes.chain((!billed.code.is_empty()).then(|| format!(" {}", billed.code))).collect();
        let mut id = keys.iter().find_map(|key| self.made.get(key)).copied();
        for (code, _) in &barcodes {
            id = id.or(db.product_by_barcode(code)?.map(|product| product.id));
        }
        if id.is_none() {
            let product = self.product(db, &line, billed, template, new)?;
            id = Some(product.id);
            self.made.extend(keys.into_iter().map(|key| (key, product.id)));
            self.products.push(StagedProduct { new_barcodes: barcodes, ..product.into() });
        }
        self.lines.push(ReceiptLine { product_id: id, ..line });
        Ok(())
    }

    fn product(
        &mut self,
        db: &Read,
        line: &ReceiptLine,
        billed: &BilledLine,
        template: Product,
        new: &NewProducts,
    ) -> Result<Product> {
        while db.product_by_sku(&self.next_sku.to_string())?.is_some() {
            self.next_sku += 1;
        }
        self.next_sku += 1;
        let typed_name = new.name.as_ref().filter(|_| new.line.is_some());
        let name =
            text::required(label!("noun-product-name"), typed_name.unwrap_or(&billed.description), limits::NAME_CHARS);
        let price = match (new.price.filter(|_| new.line.is_some()), new.markup_percent, line.unit_cost) {
            (Some(price), ..) => Some(self.currency.amount(price)?),
            // What came free would be sold for nothing.
            (None, Some(markup), Some(cost)) if cost.0 > 0 => Some(cost.marked_up(markup, template.tax)?),
            _ => None,
        };
        Ok(Product {
            sku: (self.next_sku - 1).to_string(),
            name: name.map_err(|invalid| invalid.within(message!("place-item", item = line.number.to_string())))?,
            price,
            tax_profile: checked_tax_profile(new.tax_profile.as_ref().unwrap_or(&billed.tax_profile))?,
            tax_codes: billed.tax_codes.clone(),
            by_weight: !line.quantity.is_whole() || (is_kilo(&billed.unit) && line.units == Some(Number::ONE)),
            supplier_code: billed.code.clone(),
            ..template
        })
    }
}

/// A box's own code becomes a pack's, but only where the invoice tells it from the unit's.
fn barcodes_of(billed: &BilledLine, units: Option<Number>) -> Vec<(String, u32)> {
    let BilledLine { barcode, inner_barcode, .. } = billed;
    let units =
        units.and_then(|units| u32::try_from(units.scaled(0)?).ok()).filter(|units| *units <= limits::UNITS_PER_PACK);
    let has_two = !inner_barcode.is_empty() && lookup_key(inner_barcode) != lookup_key(barcode);
    let mut codes = match units {
        // The shop sells the box whole.
        Some(1) => vec![(if barcode.is_empty() { inner_barcode } else { barcode }.clone(), 1)],
        Some(units) if has_two => vec![(inner_barcode.clone(), 1), (barcode.clone(), units)],
        // Only boxes have codes of fourteen digits.
        Some(units) if barcode.len() == 14 && !barcode.starts_with('0') => vec![(barcode.clone(), units)],
        _ => vec![(if has_two { inner_barcode } else { barcode }.clone(), 1)],
    };
    codes.retain(|(code, _)| !code.is_empty());
    codes
}
