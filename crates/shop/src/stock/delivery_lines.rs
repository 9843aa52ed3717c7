//! The lines of an open goods receipt.

use derive_new::new;
use sello_core::{cost::Cost, label, limits, message, money::Quantity, number::Number};
use sello_ledger::{Read, ReceiptLine};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    catalogue::{details::check_is_goods, scanning::Scan},
    lookup::find_product,
    operator::Manager,
    stock::{
        billed::{evident_units, in_units},
        delivery_view::{LineDetails, find_open_receipt},
        goods::{NamedGoods, check_whole},
    },
};

pub struct DeliveredGoods {
    pub goods: NamedGoods,
    /// Of one unit or kilo, even if a pack was scanned.
    pub unit_cost: Option<Number>,
}

/// What is left out stays as it is.
pub struct DeliveryLineChange {
    pub product_id: Option<Uuid>,
    /// How many of the shop's units each billed unit holds. The quantity and the cost follow.
    pub units: Option<Number>,
    pub quantity: Option<Number>,
    /// `Some(None)` removes it.
    pub unit_cost: Option<Option<Number>>,
}

#[derive(new)]
pub struct DeliveryLines {
    store: Store,
}

impl DeliveredGoods {
    pub(super) fn line(&self, db: &Read, number: u32) -> Result<ReceiptLine> {
        self.line_of(db, &self.goods.scan(db)?, number)
    }

    fn line_of(&self, db: &Read, scan: &Scan, number: u32) -> Result<ReceiptLine> {
        let quantity = Quantity::to_move(self.goods.quantity_of(scan)?.number())?;
        let currency = db.profile()?.currency;
        let unit_cost = self.unit_cost.map(|typed| Cost::read(typed, currency)).transpose()?;
        Ok(ReceiptLine { product_id: Some(scan.product.id), unit_cost, ..ReceiptLine::new(number, quantity) })
    }
}

impl DeliveryLines {
    /// More of a product joins its line. A bare scan of what the supplier billed only brings its line up.
    pub fn add(&self, receipt_id: Uuid, item: &DeliveredGoods, _: &Manager) -> Result<LineDetails> {
        self.store.write(|tx| {
            let lines = tx.receipt_lines(find_open_receipt(tx, receipt_id)?.id)?;
            let scan = item.goods.scan(tx)?;
            let of_product = || lines.iter().filter(|line| line.product_id == Some(scan.product.id));
            if let Some(billed) = of_product().find(|line| line.billed.is_some() && item.goods.quantity.is_none()) {
                return save(tx, receipt_id, billed.clone());
            }
            let new = item.line_of(tx, &scan, lines.last().map_or(1, |last| last.number + 1))?;
            let joins = |line: &&ReceiptLine| line.billed.is_none() && [None, line.unit_cost].contains(&new.unit_cost);
            let Some(old) = of_product().find(joins) else {
                check_line_count(lines.len() + 1)?;
                return save(tx, receipt_id, new);
            };
            let quantity = Quantity::to_move(Quantity(old.quantity.0 + new.quantity.0).number())?;
            save(tx, receipt_id, ReceiptLine { quantity, ..old.clone() })
        })
    }

    pub fn change(
        &self,
        receipt_id: Uuid,
        number: u32,
        change: &DeliveryLineChange,
        _: &Manager,
    ) -> Result<LineDetails> {
        self.store.write(|tx| {
            let currency = tx.profile()?.currency;
            let mut line = find_line(tx, receipt_id, number)?;
            if let Some(id) = change.product_id.filter(|id| line.product_id != Some(*id)) {
                let product = find_product(tx, id)?;
                check_is_goods(tx, &product)?;
                line.product_id = Some(id);
                let is_evident =
                    line.billed.as_ref().is_some_and(|billed| evident_units(billed, Some(&product)).is_some());
                line.units = line.units.filter(|_| is_evident);
            }
            if let Some(units) = change.units {
                line = in_units(line, units, currency)?;
            }
            if let Some(quantity) = change.quantity {
                line.quantity = Quantity::to_move(quantity)?;
            }
            if let Some(typed) = change.unit_cost {
                line.unit_cost = typed.map(|typed| Cost::read(typed, currency)).transpose()?;
            }
            if let Some(id) = line.product_id.filter(|_| !line.needs_units()) {
                check_whole(&find_product(tx, id)?, line.quantity)?;
            }
            save(tx, receipt_id, line)
        })
    }

    pub fn remove(&self, receipt_id: Uuid, number: u32, _: &Manager) -> Result<()> {
        self.store.write(|tx| Ok(tx.remove_receipt_line(receipt_id, find_line(tx, receipt_id, number)?.number)?))
    }
}

fn find_line(db: &Read, receipt_id: Uuid, number: u32) -> Result<ReceiptLine> {
    let lines = db.receipt_lines(find_open_receipt(db, receipt_id)?.id)?;
    lines.into_iter().find(|line| line.number == number).ok_or(Error::NotFound(label!("noun-line")))
}

fn save(tx: &Tx, receipt_id: Uuid, line: ReceiptLine) -> Result<LineDetails> {
    tx.save_receipt_lines(receipt_id, std::slice::from_ref(&line))?;
    LineDetails::of(tx, line, tx.profile()?.currency)
}

pub(super) fn check_line_count(count: usize) -> Result<()> {
    if count > limits::LINES_PER_DELIVERY {
        return Err(Error::invalid("too_many_lines", message!("delivery-too-long", most = limits::LINES_PER_DELIVERY)));
    }
    Ok(())
}
