//! What receiving a delivery does to the stock and the costs.

use std::collections::BTreeMap;

use sello_core::{Message, audit::AuditEvent, cost::Cost, message, money::Quantity};
use sello_ledger::{
    Dearer, GoodsReceipt, MovementKind, Product, Read, ReceiptLine, Signed, StagedProduct, SupplierItem,
};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use crate::{
    catalogue::{details::check_is_goods, staging::Cause},
    lookup::find_product,
    operator::Manager,
    stock::goods::check_whole,
};

/// The product once `quantity` has joined its stock. What is not counted costs what it last did.
pub(crate) fn with_arrival(product: Product, quantity: Quantity, unit_cost: Option<Cost>) -> Product {
    let held = if product.tracks_stock { product.stock } else { Quantity(0) };
    Product {
        cost: unit_cost.map(|cost| cost.averaged(quantity, product.cost, held)).or(product.cost),
        stock: Quantity(product.stock.0 + quantity.0),
        ..product
    }
}

/// A delivery, worked out against the catalogue as it is.
pub(super) struct Arrival {
    pub products: Vec<StagedProduct>,
    receipt: GoodsReceipt,
    lines: Vec<ReceiptLine>,
}

pub(super) fn cause_of(db: &Read, receipt: &GoodsReceipt) -> Result<Cause> {
    Ok(Cause { kind: MovementKind::Receipt, note: Message::verbatim(name_of(db, receipt)?), is_offices: false })
}

fn name_of(db: &Read, receipt: &GoodsReceipt) -> Result<String> {
    let supplier = receipt.supplier_id.map(|id| db.supplier(id)).transpose()?.flatten();
    Ok(format!("{} {}", supplier.map(|supplier| supplier.name).unwrap_or_default(), receipt.reference).trim().into())
}

impl Arrival {
    pub fn of(db: &Read, receipt: GoodsReceipt, mut lines: Vec<ReceiptLine>) -> Result<Self> {
        if lines.is_empty() {
            return Err(Error::invalid("empty_receipt", message!("delivery-empty")));
        }
        let mut by_product: BTreeMap<Uuid, Vec<&mut ReceiptLine>> = BTreeMap::new();
        let unsettled = lines.iter().filter(|line| line.product_id.is_none() || line.needs_units()).count();
        if unsettled > 0 {
            return Err(Error::conflict("lines_unsettled", message!("delivery-unsettled", count = unsettled)));
        }
        for line in &mut lines {
            by_product.entry(line.product_id.unwrap_or_default()).or_default().push(line);
        }
        let products = by_product.into_iter().map(|(id, lines)| arrive(db, find_product(db, id)?, lines, &receipt));
        Ok(Self { products: products.collect::<Result<_>>()?, receipt, lines })
    }

    /// In the commit that switches its products live.
    pub fn record(self, tx: &Tx, by: &Manager) -> Result<()> {
        let Self { receipt, lines, .. } = self;
        let id = receipt.id;
        tx.audit(by.actor(), AuditEvent::GoodsReceived { reference: name_of(tx, &receipt)?, lines: lines.len() })?;
        if let Some(supplier_id) = receipt.supplier_id {
            tx.learn_supplier_items(supplier_id, lines.iter().filter_map(learnt_from).collect())?;
        }
        let is_new = tx.goods_receipt(id)?.is_none();
        tx.save_goods_receipt(&GoodsReceipt {
            received: Some(Signed { by: by.actor().clone(), at: tx.now() }),
            ..receipt
        })?;
        let changed: Vec<_> = lines.into_iter().filter(|line| is_new || line.dearer.is_some()).collect();
        Ok(tx.save_receipt_lines(id, &changed)?)
    }
}

/// The product takes the delivery's supplier if it has none. Its first line is marked if its cost rises.
fn arrive(db: &Read, old: Product, mut lines: Vec<&mut ReceiptLine>, receipt: &GoodsReceipt) -> Result<StagedProduct> {
    check_is_goods(db, &old)?;
    // The lines of one delivery are one lot, so their order makes no difference.
    let mut lot: Option<Cost> = None;
    let mut costed = Quantity(0);
    let mut quantity = Quantity(0);
    for line in &lines {
        check_whole(&old, line.quantity)?;
        quantity.0 += line.quantity.0;
        if let Some(cost) = line.unit_cost {
            lot = Some(cost.averaged(line.quantity, lot, costed));
            costed.0 += line.quantity.0;
        }
    }
    let mut new = with_arrival(old.clone(), costed, lot);
    new.supplier_id = old.supplier_id.or(receipt.supplier_id);
    if new.supplier_code.is_empty() && new.supplier_id == receipt.supplier_id {
        new.supplier_code = lines.iter().find_map(|line| Some(line.billed.as_ref()?.code.clone())).unwrap_or_default();
    }
    if let (Some(cost_before), Some(cost_after), Some(price), Some(line)) =
        (old.cost, new.cost, old.price, lines.first_mut())
    {
        line.dearer = (cost_after > cost_before).then_some(Dearer { cost_before, cost_after, price });
    }
    Ok(StagedProduct { stock_change: quantity, moved_at_cost: lot, ..new.into() })
}

fn learnt_from(line: &ReceiptLine) -> Option<SupplierItem> {
    let billed = line.billed.as_ref().filter(|billed| !billed.code.is_empty())?;
    Some(SupplierItem {
        code: billed.code.clone(),
        unit: billed.unit.clone(),
        product_id: line.product_id?,
        units: line.units?,
    })
}
