//! The catalogue as a file, of which only the cells that are edited take effect when it comes back.

use sello_catalogue::{ColumnRole, ExportLayout, Kin, Listing, Parent, Price, SheetFormat, SheetWriter};
use sello_fiscal::forms::{Field, FieldKind};
use sello_ledger::{Product, Read};
use sello_runtime::{Error, Result};

use crate::{catalogue::suppliers::SupplierNames, lookup::find_product};

pub(super) fn layout(db: &Read, tax_fields: &[Field]) -> Result<ExportLayout> {
    let names: Vec<&str> = tax_fields.iter().map(|field| field.name).collect();
    Ok(ExportLayout::new(&names, db.profile()?.currency))
}

/// All that a file says of a product, but for its parent.
pub(super) fn listing_of(
    product: &Product,
    barcodes: Vec<(String, u32)>,
    suppliers: &SupplierNames,
    tax_fields: &[Field],
) -> Listing {
    let tax_code = |role: ColumnRole| {
        let field = tax_fields.iter().find(|field| role.tax_code() == Some(field.name))?;
        let code = product.tax_codes.get(field.name);
        Some((role, if field.kind == FieldKind::Flag { code.is_some().to_string() } else { code?.clone() }))
    };
    Listing {
        name: Some(product.name.clone()),
        sku: Some(product.sku.clone()),
        barcodes,
        price: product.price.map(Price::Fixed),
        cost: Some(product.cost),
        supplier: Some(suppliers.name_of(product.supplier_id)),
        supplier_code: Some(product.supplier_code.clone()),
        tax: Some(product.tax),
        tax_profile: Some(product.tax_profile.clone()),
        tax_codes: ColumnRole::all().filter_map(tax_code).collect(),
        category: Some(product.category.clone()),
        stock: product.tracks_stock.then_some(product.stock),
        tracks_stock: Some(product.tracks_stock),
        low_stock: Some(product.low_stock),
        full_stock: Some(product.full_stock).filter(|level| level.0 != 0),
        by_weight: Some(product.by_weight),
        contents: Some(product.contents.clone()),
        archived: Some(product.archived),
        ..Listing::default()
    }
}

pub(super) fn write(db: &Read, format: SheetFormat, tax_fields: &[Field], with_costs: bool) -> Result<Vec<u8>> {
    let layout = layout(db, tax_fields)?;
    let suppliers = SupplierNames::read(db)?;
    let mut writer = SheetWriter::new(format, &layout.headings())?;
    db.walk_products(|product| {
        let mut listing = listing_of(&product, db.barcodes_with_units(product.id)?, &suppliers, tax_fields);
        listing.cost = listing.cost.filter(|_| with_costs);
        if let Some(variant) = db.variant(product.id)? {
            let parent = Parent::Named { sku: find_product(db, variant.parent_id)?.sku, row: None };
            listing.kin = Some(Kin::Variant { parent, options: variant.options.into_iter().collect() });
        }
        Ok::<_, Error>(writer.add(&layout.row(product.id, &listing))?)
    })?;
    Ok(writer.finish()?)
}
