//! One product's stock: changing it by hand, and all that has moved it.

use derive_new::new;
use sello_core::{
    Message, cost::Cost, label, limits, message, money::Quantity, number::Number, stock::LossReason, text,
};
use sello_ledger::{Listed, MovementKind, Page, Read, StockEvent, StockMovement, Time};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    catalogue::details::ProductDetails,
    lookup::find_product,
    operator::{Manager, Viewer},
    stock::receiving::with_arrival,
};

pub struct StockChange {
    pub kind: MovementKind,
    /// What came in, was counted or was lost, or by how much the stock is put up or (if negative) down.
    pub quantity: Number,
    pub note: String,
    /// A loss needs one.
    pub reason: Option<LossReason>,
    /// Of goods that came in.
    pub unit_cost: Option<Number>,
}

pub struct HistoryEntry {
    pub event: HistoryEvent,
    pub stock_after: Quantity,
}

pub enum HistoryEvent {
    Work(StockMovement),
    Sale { kind: SaleEvent, sale_id: Uuid, number: String, change: Quantity, sold_by: Message, at: Time },
}

#[derive(Clone, Copy, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SaleEvent {
    Sale,
    Refund,
    Reversal,
}

#[derive(new)]
pub struct StockMovements {
    store: Store,
}

impl StockMovements {
    /// Those that no sale made, newest first.
    pub fn work(&self, id: Uuid, page: Page, _: &Viewer) -> Result<Listed<StockMovement>> {
        self.store.read(|db| Ok(db.stock_movements(find_product(db, id)?.id, page)?))
    }

    /// With its sales, newest first.
    pub fn history(&self, id: Uuid, page: Page, _: &Viewer) -> Result<Listed<HistoryEntry>> {
        self.store.read_long(|db| {
            let entry = |(event, stock_after)| Ok(HistoryEntry { event: described(db, event)?, stock_after });
            db.stock_history(&find_product(db, id)?, page)?.try_map(entry)
        })
    }

    pub fn change(&self, id: Uuid, typed: StockChange, by: &Manager) -> Result<ProductDetails> {
        let quantity = Quantity::of_stock(typed.quantity)?;
        let note = Message::verbatim(text::optional(label!("noun-note"), &typed.note, limits::NOTE_CHARS)?);
        if typed.reason.is_some() != (typed.kind == MovementKind::Loss) {
            return Err(Error::invalid("invalid_reason", message!("loss-needs-reason")));
        }
        if typed.unit_cost.is_some() && typed.kind != MovementKind::Receipt {
            return Err(Error::invalid("invalid_amount", message!("cost-needs-receipt")));
        }
        self.store.write(|tx| {
            let product = find_product(tx, id)?;
            let currency = tx.profile()?.currency;
            let paid = typed.unit_cost.map(|typed| Cost::read(typed, currency)).transpose()?;
            let (change, cost) = match (typed.kind, quantity.0) {
                (MovementKind::Count, 0..) => (Quantity(quantity.0 - product.stock.0), None),
                (MovementKind::Receipt, 1..) | (MovementKind::Adjustment, ..=-1 | 1..) => (quantity, paid),
                (MovementKind::Loss, 1..) => (Quantity(-quantity.0), product.cost),
                _ => return Err(Error::invalid("invalid_quantity", message!("stock-movement-invalid"))),
            };
            tx.require_home()?;
            if paid.is_some() {
                tx.save_product(&with_arrival(product, quantity, paid), tx.now())?;
            }
            let movement = StockMovement::new(typed.kind, change, note, by.actor(), tx.now());
            tx.add_stock_movement(id, &StockMovement { cost, reason: typed.reason, ..movement })?;
            ProductDetails::of(tx, find_product(tx, id)?)
        })
    }
}

fn described(db: &Read, event: StockEvent) -> Result<HistoryEvent> {
    let (sale_id, change, at) = match event {
        StockEvent::Work(movement) => return Ok(HistoryEvent::Work(movement)),
        StockEvent::Sale { sale_id, change, at } => (sale_id, change, at),
    };
    let (sale, origin) = db.sale(sale_id)?.ok_or(Error::NotFound(label!("noun-transaction")))?;
    let kind = match (sale.refund_of.is_some(), change.0 > 0) {
        (false, false) => SaleEvent::Sale,
        (true, true) => SaleEvent::Refund,
        _ => SaleEvent::Reversal,
    };
    let reversal = db.reversal(sale_id)?.filter(|_| matches!(kind, SaleEvent::Reversal));
    let sold_by = reversal.map_or(origin.sold_by, |reversal| reversal.by).shown();
    Ok(HistoryEvent::Sale { kind, sale_id, number: db.buyers_document(sale_id)?.number, change, sold_by, at })
}
