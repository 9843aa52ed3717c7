//! Finding products, and changing one or its stock.

use derive_new::new;
use sello_core::{
    Message,
    audit::AuditEvent,
    label, limits, message,
    money::{Currency, Percent, Quantity},
    number::Number,
    text,
};
use sello_fiscal::Regime;
use sello_ledger::{Listed, MovementKind, Page, Product, ProductFilter, Read, StockMovement};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    catalogue::product_change::{ProductChange, attach_barcode},
    lookup::find_product,
    operator::{Manager, Operator, Viewer},
};

pub struct StockChange {
    pub kind: MovementKind,
    /// What came in, what was counted, or by how much the stock is put up or (if negative) down.
    pub quantity: Number,
    pub note: String,
}

/// A product with all that a screen shows of it.
#[derive(Debug)]
pub struct ProductDetails {
    pub product: Product,
    pub barcodes: Vec<String>,
    pub currency: Currency,
}

#[derive(new)]
pub struct Products {
    regime: &'static dyn Regime,
    store: Store,
}

fn details_of(db: &Read, product: Product) -> Result<ProductDetails> {
    Ok(ProductDetails { barcodes: db.barcodes(product.id)?, currency: db.profile()?.currency, product })
}

impl Products {
    /// By category and name. Words that are a whole barcode find its product alone.
    pub fn search(&self, filter: ProductFilter, page: Page, _: &Operator) -> Result<Listed<ProductDetails>> {
        let words = text::optional(label!("noun-search"), &filter.words, limits::NAME_CHARS)?;
        let filter = ProductFilter { words, ..filter };
        self.store.read_long(|db| {
            let Listed { rows, total } = match db.product_by_barcode(&filter.words)? {
                Some(scanned) if scanned.archived == filter.archived && page.offset == 0 => {
                    Listed { rows: vec![scanned], total: 1 }
                }
                _ => db.products(&filter, page)?,
            };
            let rows = rows.into_iter().map(|product| details_of(db, product)).collect::<Result<_>>()?;
            Ok(Listed { rows, total })
        })
    }

    /// Each with how many products for sale it has, as are the next two.
    pub fn categories(&self, _: &Operator) -> Result<Vec<(String, u32)>> {
        self.store.read_long(|db| Ok(db.categories()?))
    }

    pub fn tax_rates(&self, _: &Viewer) -> Result<Vec<(Percent, u32)>> {
        self.store.read_long(|db| Ok(db.tax_rates()?))
    }

    pub fn tax_profiles(&self, _: &Viewer) -> Result<Vec<(String, u32)>> {
        self.store.read_long(|db| Ok(db.tax_profiles()?))
    }

    /// Newest first.
    pub fn stock_movements(&self, id: Uuid, page: Page, _: &Viewer) -> Result<Listed<StockMovement>> {
        self.store.read(|db| Ok(db.stock_movements(find_product(db, id)?.id, page)?))
    }

    pub fn add(&self, new: &ProductChange, by: &Manager) -> Result<ProductDetails> {
        new.check_is_whole()?;
        // Finding it reads every SKU, which a sale must not wait for.
        let mut free_sku = if new.sku.is_none() { self.store.read_long(|db| Ok(db.next_sku()?))? } else { 0 };
        self.store.write(|tx| {
            while tx.product_by_sku(&free_sku.to_string())?.is_some() {
                free_sku += 1;
            }
            let blank = Product { sku: free_sku.to_string(), ..Product::blank(tx.new_id()?) };
            let product = new.save(tx, blank, self.regime.rules().product_fields)?;
            tx.audit(by.actor(), AuditEvent::ProductAdded { name: product.name.clone() })?;
            details_of(tx, product)
        })
    }

    pub fn change(&self, id: Uuid, change: &ProductChange, by: &Manager) -> Result<ProductDetails> {
        self.store.write(|tx| details_of(tx, self.change_in(tx, id, change, by)?))
    }

    pub(crate) fn change_in(&self, tx: &Tx, id: Uuid, change: &ProductChange, by: &Manager) -> Result<Product> {
        let old = find_product(tx, id)?;
        let currency = tx.profile()?.currency;
        let price_before = old.price.map(|price| currency.number(price));
        let new = change.save(tx, old, self.regime.rules().product_fields)?;
        let price_after = new.price.map(|price| currency.number(price));
        tx.audit(by.actor(), AuditEvent::ProductChanged { name: new.name.clone(), price_before, price_after })?;
        Ok(new)
    }

    pub fn add_barcode(&self, id: Uuid, code: &str, by: &Manager) -> Result<ProductDetails> {
        self.store.write(|tx| {
            let product = find_product(tx, id)?;
            attach_barcode(tx, id, code)?;
            tx.audit(
                by.actor(),
                AuditEvent::BarcodeAdded { product: product.name.clone(), barcode: code.trim().into() },
            )?;
            details_of(tx, product)
        })
    }

    pub fn change_stock(&self, id: Uuid, typed: StockChange, by: &Manager) -> Result<ProductDetails> {
        let quantity = Quantity::of_stock(typed.quantity)?;
        let note = Message::verbatim(text::optional(label!("noun-note"), &typed.note, limits::NOTE_CHARS)?);
        self.store.write(|tx| {
            let product = find_product(tx, id)?;
            let change = match (typed.kind, quantity.0) {
                (MovementKind::Count, 0..) => Quantity(quantity.0 - product.stock.0),
                (MovementKind::Receipt, 1..) | (MovementKind::Adjustment, ..=-1 | 1..) => quantity,
                _ => return Err(Error::invalid("invalid_quantity", message!("stock-movement-invalid"))),
            };
            let movement = StockMovement { kind: typed.kind, change, note, made_by: by.actor().clone(), at: tx.now() };
            tx.add_stock_movement(id, &movement)?;
            details_of(tx, Product { stock: Quantity(product.stock.0 + change.0), ..product })
        })
    }
}
