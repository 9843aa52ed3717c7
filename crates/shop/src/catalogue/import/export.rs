//! The catalogue as a file that imports back unchanged.

use sello_catalogue::{SheetFormat, SheetWriter, Value};
use sello_core::money::Currency;
use sello_fiscal::forms::{Field, FieldKind};
use sello_ledger::{Product, Read};
use sello_runtime::{Error, Result};

const HEADINGS: [&str; 13] = [
    "sku",
    "name",
    "barcode",
    "price",
    "tax_percent",
    "stock",
    "category",
    "by_weight",
    "more_barcodes",
    "tax_profile",
    "tracks_stock",
    "low_stock",
    "archived",
];

/// Those of every shop, then the regime's `tax_fields`.
pub(super) fn headings(tax_fields: &[Field]) -> impl Iterator<Item = &'static str> {
    HEADINGS.into_iter().chain(tax_fields.iter().map(|field| field.name))
}

/// One for each of [`headings`].
pub(super) fn cells(product: &Product, barcodes: &[String], currency: Currency, tax_fields: &[Field]) -> Vec<Value> {
    let text = |text: &str| Value::Text(text.into());
    let flag = |flag: bool| Value::Text(flag.to_string());
    let mut cells = vec![
        text(&product.sku),
        text(&product.name),
        text(barcodes.first().map_or("", String::as_str)),
        Value::Number(product.price.map(|price| currency.show(price)).unwrap_or_default()),
        Value::Number(product.tax.to_string()),
        Value::Number(if product.tracks_stock { product.stock.to_string() } else { String::new() }),
        text(&product.category),
        flag(product.by_weight),
        text(&barcodes.get(1..).unwrap_or_default().join("|")),
        text(&product.tax_profile),
        flag(product.tracks_stock),
        Value::Number(product.low_stock.to_string()),
        flag(product.archived),
    ];
    cells.extend(tax_fields.iter().map(|field| match (field.kind, product.tax_codes.get(field.name)) {
        (FieldKind::Flag, code) => flag(code.is_some()),
        (_, code) => text(code.map_or("", String::as_str)),
    }));
    cells
}

pub(super) fn write(db: &Read, format: SheetFormat, tax_fields: &[Field]) -> Result<Vec<u8>> {
    let currency = db.profile()?.currency;
    let mut writer = SheetWriter::new(format, &headings(tax_fields).map(String::from).collect::<Vec<_>>())?;
    db.walk_products(|product| {
        // The file has no units, so another shop would sell a pack at the price of one.
        let barcodes = db.unit_barcodes(product.id)?;
        Ok::<_, Error>(writer.add(&cells(&product, &barcodes, currency, tax_fields))?)
    })?;
    Ok(writer.finish()?)
}
