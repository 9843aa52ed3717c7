//! Products that two computers made unknown to each other. The older keeps what both want, so every ledger ends alike.

use rusqlite::params;
use sello_core::{barcode, money::Percent, text};
use uuid::Uuid;

use crate::{Clash, Result, Write, handles::Owned, scope::Author, sql::first};

/// The end of an id is random, so no other product has this SKU.
fn lengthened(sku: &str, product_id: Uuid) -> String {
    format!("{sku}~{}", hex::encode(&product_id.as_bytes()[13..]))
}

/// Returns the SKU that the arriving product gets.
pub(super) fn share_sku(tx: &Write, id: Uuid, sku: &str, author: Author) -> Result<String> {
    let sql = "SELECT id FROM products WHERE tenant_id = ? AND sku = ? AND id <> ?";
    let Some(other) = tx.find::<Uuid>(sql, params![tx.tenant_id, sku, id], first)? else { return Ok(sku.to_owned()) };
    tx.add_clash(author.id, &Clash::Sku { sku: sku.to_owned(), product_id: other.max(id) })?;
    if other < id {
        return Ok(lengthened(sku, id));
    }
    tx.run("UPDATE products SET sku = ? WHERE id = ?", params![lengthened(sku, other), other])?;
    Ok(sku.to_owned())
}

/// Frees the code, and returns the product that is to have it.
pub(super) fn share_barcode(tx: &Write, id: Uuid, code: &str, author: Author) -> Result<Uuid> {
    let sql = "DELETE FROM barcodes WHERE tenant_id = ? AND lookup_key = ? RETURNING product_id";
    let holder: Option<Uuid> = tx.find(sql, params![tx.tenant_id, barcode::lookup_key(code)], first)?;
    let Some(other) = holder.filter(|other| *other != id) else { return Ok(id) };
    let clash = Clash::Barcode { code: code.to_owned(), keeper_id: other.min(id), other_id: other.max(id) };
    tx.add_clash(author.id, &clash)?;
    Ok(other.min(id))
}

/// No sale is set aside for want of its product, as after an import by a computer that was no longer the home.
pub(crate) fn stand_in_for_product(tx: &Write, id: Uuid, name: &str, tax: Percent) -> Result<()> {
    if tx.owns(Owned::Product, id)? {
        return Ok(());
    }
    let sql = "INSERT INTO products (id, tenant_id, sku, name, search, category, tax, tax_profile, by_weight, archived,
                                     tracks_stock, low_stock)
               VALUES (?, ?, ?, ?, ?, '', ?, '', false, true, true, 0)";
    tx.run(sql, params![id, tx.tenant_id, lengthened("", id), name, text::fold(name), tax.millionths()])
}
