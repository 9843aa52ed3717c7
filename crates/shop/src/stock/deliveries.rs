//! Goods receipts: opened, left and resumed, and received once.

use std::sync::Arc;

use derive_new::new;
use sello_core::{label, limits, message, text};
use sello_ledger::{GoodsReceipt, Listed, Page, Read, ReceiptLine, Signed, Time};
use sello_runtime::{Clock, Error, Host, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    catalogue::staging::{Staged, Staging},
    lookup::find_supplier,
    operator::Manager,
    stock::{
        delivery_lines::{DeliveredGoods, check_line_count},
        delivery_view::{DeliveryDetails, check_version, find_open_receipt, find_receipt},
        receiving::{Arrival, cause_of},
    },
};

pub struct NewDelivery {
    pub supplier_id: Option<Uuid>,
    pub reference: String,
    pub items: Vec<DeliveredGoods>,
    /// It stays open, and moves no stock yet.
    pub draft: bool,
}

/// What is left out stays as it is.
pub struct DeliveryChange {
    /// `Some(None)` removes it.
    pub supplier_id: Option<Option<Uuid>>,
    pub reference: Option<String>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Deliveries {
    store: Store,
    clock: Arc<Clock>,
    host: Arc<dyn Host>,
    staging: Arc<Staging>,
}

impl Deliveries {
    /// The open ones first.
    pub fn list(&self, page: Page, _: &Manager) -> Result<Listed<DeliveryDetails>> {
        self.store.read_long(|db| db.goods_receipts(page)?.try_map(|it| DeliveryDetails::of(db, it)))
    }

    pub fn one(&self, id: Uuid, _: &Manager) -> Result<DeliveryDetails> {
        self.store.read_long(|db| DeliveryDetails::of(db, find_receipt(db, id)?))
    }

    /// The supplier's electronic invoice, byte for byte.
    pub fn invoice(&self, id: Uuid, _: &Manager) -> Result<String> {
        self.store.read(|db| db.supplier_invoice(id)?.ok_or(Error::NotFound(label!("noun-supplier-invoice"))))
    }

    pub fn add(&self, new: &NewDelivery, by: &Manager) -> Result<DeliveryDetails> {
        let id = self.host.new_id()?;
        let blank = blank_receipt(id, by, self.clock.now());
        let receipt =
            GoodsReceipt { supplier_id: new.supplier_id, reference: checked_reference(&new.reference)?, ..blank };
        let lines = self.store.read_long(|db| new.lines(db))?;
        if new.draft {
            self.store.write(|tx| open(tx, &receipt, &lines))?;
        } else {
            let cause = self.store.read(|db| cause_of(db, &receipt))?;
            self.staging.change_catalogue(&cause, by, |stager| {
                let arrival = self.store.read(|db| Arrival::of(db, receipt.clone(), lines.clone()))?;
                stager.add(&arrival.products)?;
                Ok(Staged::then((), |tx| arrival.record(tx, by)))
            })?;
        }
        self.one(id, by)
    }

    pub fn change(&self, id: Uuid, change: &DeliveryChange, by: &Manager) -> Result<DeliveryDetails> {
        self.store.write(|tx| {
            let old = find_open_receipt(tx, id)?;
            if let Some(supplier_id) = change.supplier_id.flatten() {
                find_supplier(tx, supplier_id)?;
            }
            let reference = checked_reference(change.reference.as_ref().unwrap_or(&old.reference))?;
            let supplier_id = change.supplier_id.unwrap_or(old.supplier_id);
            Ok(tx.save_goods_receipt(&GoodsReceipt { supplier_id, reference, ..old })?)
        })?;
        self.one(id, by)
    }

    /// Only an open one. Its invoice or file can then be taken again.
    pub fn discard(&self, id: Uuid, _: &Manager) -> Result<()> {
        self.store.write(|tx| Ok(tx.remove_goods_receipt(find_open_receipt(tx, id)?.id)?))
    }

    /// Adds the stock and moves the costs. `version` is the one that the manager checked. A repeat changes nothing.
    pub fn receive(&self, id: Uuid, version: Option<u32>, by: &Manager) -> Result<DeliveryDetails> {
        let cause = self.store.read(|db| cause_of(db, &find_receipt(db, id)?))?;
        self.staging.change_catalogue(&cause, by, |stager| {
            let (receipt, lines) = self.store.read(|db| Ok((find_receipt(db, id)?, db.receipt_lines(id)?)))?;
            if receipt.received.is_some() {
                return Ok(Staged::nothing(()));
            }
            let version = version.unwrap_or(receipt.version);
            check_version(&receipt, version)?;
            let arrival = self.store.read(|db| Arrival::of(db, receipt, lines))?;
            stager.add(&arrival.products)?;
            Ok(Staged::then((), move |tx| {
                check_version(&find_open_receipt(tx, id)?, version)?;
                arrival.record(tx, by)
            }))
        })?;
        self.one(id, by)
    }
}

impl NewDelivery {
    fn lines(&self, db: &Read) -> Result<Vec<ReceiptLine>> {
        check_line_count(self.items.len())?;
        if let Some(id) = self.supplier_id {
            find_supplier(db, id)?;
        }
        let line = |(item, number): (&DeliveredGoods, u32)| match item.line(db, number) {
            Err(Error::Invalid(invalid)) => {
                Err(invalid.within(message!("place-item", item = number.to_string())).into())
            }
            line => line,
        };
        self.items.iter().zip(1..).map(line).collect()
    }
}

pub(super) fn blank_receipt(id: Uuid, by: &Manager, at: Time) -> GoodsReceipt {
    GoodsReceipt {
        id,
        supplier_id: None,
        reference: String::new(),
        source_key: None,
        invoice_total: None,
        warnings: Vec::new(),
        opened: Signed { by: by.actor().clone(), at },
        received: None,
        version: 0,
    }
}

pub(super) fn open(tx: &Tx, receipt: &GoodsReceipt, lines: &[ReceiptLine]) -> Result<()> {
    if tx.open_goods_receipt_count()? >= limits::OPEN_DRAFTS {
        return Err(Error::conflict("too_many_drafts", message!("too-many-drafts", most = limits::OPEN_DRAFTS)));
    }
    tx.save_goods_receipt(receipt)?;
    Ok(tx.save_receipt_lines(receipt.id, lines)?)
}

pub(super) fn checked_reference(typed: &str) -> Result<String> {
    Ok(text::optional(label!("noun-reference"), typed, limits::NAME_CHARS)?)
}
