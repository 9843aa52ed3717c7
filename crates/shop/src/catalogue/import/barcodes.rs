//! What a row does to a product's barcodes.

use sello_catalogue::{ColumnRole, FreedBarcodes, RemovedBarcodes};
use sello_core::{Invalid, barcode::lookup_key, limits, message};
use sello_ledger::{Product, Read, StagedProduct};
use sello_runtime::Result;

use crate::catalogue::import::claims::RowFault;

/// Each with how many units it stands for.
pub(super) type Barcodes = Vec<(String, u32)>;

fn is_same(one: &str, other: &str) -> bool {
    lookup_key(one) == lookup_key(other)
}

pub(super) fn role_of(units: u32) -> ColumnRole {
    if units > 1 { ColumnRole::Packs } else { ColumnRole::Barcode }
}

/// The product's barcodes afterwards. A code that is typed over another takes its place.
pub(super) fn edited(old: &Barcodes, listed: &Barcodes, removed: Option<&RemovedBarcodes>) -> Barcodes {
    let is_removed = |(code, units): &(String, u32)| removed.is_some_and(|removed| removed.has(code, *units));
    let mut place = old.iter().position(is_removed).unwrap_or(old.len());
    let mut codes: Barcodes = old.iter().filter(|code| !is_removed(code)).cloned().collect();
    for (code, units) in listed {
        match codes.iter_mut().find(|(other, _)| is_same(other, code)) {
            // A file that knows no packs leaves one a pack.
            Some((_, held)) => *held = if *units > 1 { *units } else { *held },
            None => {
                codes.insert(place, (code.clone(), *units));
                place += 1;
            }
        }
    }
    codes
}

/// `freed` are those that other rows of the file give up.
pub(super) fn check(
    db: &Read,
    product: &Product,
    old: &Barcodes,
    new: &Barcodes,
    freed: &FreedBarcodes,
) -> Result<Result<(), RowFault>> {
    if new.len() > limits::BARCODES_PER_PRODUCT {
        let message = message!("too-many-barcodes", most = limits::BARCODES_PER_PRODUCT);
        return Ok(Err((ColumnRole::Barcode, Invalid::new("too_many_barcodes", message))));
    }
    for (code, units) in new.iter().filter(|code| !old.contains(code)) {
        if *units > 1 && product.by_weight {
            let message = message!("pack-invalid", most = limits::UNITS_PER_PACK);
            return Ok(Err((ColumnRole::Packs, Invalid::new("invalid_quantity", message))));
        }
        let Some(owner) = db.product_by_barcode(code)?.filter(|owner| owner.id != product.id) else { continue };
        let held = db.barcodes_with_units(owner.id)?;
        if !held.iter().any(|(other, units)| is_same(other, code) && freed.has(owner.id, other, *units)) {
            let message = message!("barcode-taken", product = owner.name, barcode = code);
            return Ok(Err((role_of(*units), Invalid::new("barcode_taken", message))));
        }
    }
    Ok(Ok(()))
}

/// From the first that differs, the codes are staged anew, so that they keep their order.
pub(super) fn staged(product: Product, old: &Barcodes, new: &Barcodes) -> StagedProduct {
    let alike = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let removed = old.iter().filter(|(code, _)| new.iter().all(|(other, _)| !is_same(other, code)));
    StagedProduct {
        new_barcodes: new[alike..].to_vec(),
        removed_barcodes: removed.map(|(code, _)| code.clone()).collect(),
        ..product.into()
    }
}
