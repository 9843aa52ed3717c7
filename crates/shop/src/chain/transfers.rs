//! Goods between the chain's shops: where there are some, sending them, and receiving them.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Message, label, limits, message, money::Quantity, number::Number, text};
use sello_ledger::{Listed, MovementKind, NamedShop, Page, Read, StockMovement, Transfer, TransferLine};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use super::sending::Sender;
use crate::{
    link::{self, StockElsewhere},
    lookup::find_product,
    operator::{Manager, Operator},
    sharing::office_line::{OfficeLine, SHORT_WAIT, find_enrolment},
    stock::{
        goods::{NamedGoods, check_whole},
        receiving::with_arrival,
    },
};

/// They move in one commit, which no sale should notice.
const LINES_PER_TRANSFER: usize = 200;

pub struct NewTransfer {
    pub to_shop_id: Uuid,
    pub items: Vec<NamedGoods>,
    pub note: String,
}

#[derive(new)]
#[new(visibility = "pub(super)")]
pub struct Transfers {
    store: Store,
    line: Arc<OfficeLine>,
    sender: Arc<Sender>,
}

pub(super) fn this_shop(db: &Read) -> Result<NamedShop> {
    Ok(NamedShop { id: db.tenant_id(), name: db.profile()?.issuer.name })
}

impl Transfers {
    /// By name.
    pub async fn other_shops(&self, _: &Operator) -> Result<Vec<NamedShop>> {
        self.line.ask(link::SHOPS, &(), SHORT_WAIT).await
    }

    /// The other shops that have some: first those of this one's group, and then those with most.
    pub async fn stock_elsewhere(&self, product_id: Uuid, _: &Operator) -> Result<Vec<StockElsewhere>> {
        let office_id = self.store.read(|db| Ok(db.id_at_office(find_product(db, product_id)?.id)?))?;
        self.line.ask(link::STOCK, &office_id, SHORT_WAIT).await
    }

    pub fn list(&self, page: Page, _: &Manager) -> Result<Listed<Transfer>> {
        self.store.read(|db| Ok(db.transfers(page)?))
    }

    /// The goods leave the stock now.
    pub async fn send(&self, new: &NewTransfer, by: &Manager) -> Result<Transfer> {
        let note = text::optional(label!("noun-note"), &new.note, limits::NOTE_CHARS)?;
        if !(1..=LINES_PER_TRANSFER).contains(&new.items.len()) {
            return Err(Error::invalid("invalid_transfer", message!("transfer-lines", most = LINES_PER_TRANSFER)));
        }
        self.store.read(|db| {
            find_enrolment(db)?;
            Ok(db.require_home()?)
        })?;
        let to = self.other_shops(by).await?.into_iter().find(|shop| shop.id == new.to_shop_id);
        let to = to.ok_or(Error::NotFound(label!("noun-chain-shop")))?;
        self.store.write(|tx| {
            let sent_to = message!("stock-note-sent-to", shop = &to.name);
            let lines = new.items.iter().map(|goods| take_out(tx, goods, &sent_to, by)).collect::<Result<_>>()?;
            let (id, from, sent_at) = (tx.new_id()?, this_shop(tx)?, tx.now());
            let transfer = Transfer { id, from, to, lines, note, sent_at, received_at: None, voucher: None };
            Ok(tx.save_transfer(&transfer).map(|()| transfer)?)
        })
    }

    /// `counted` has what came of each line. Without it, all came.
    pub fn receive(&self, id: Uuid, counted: Option<&[Number]>, by: &Manager) -> Result<Transfer> {
        self.store.write(|tx| {
            tx.require_home()?;
            let for_here = tx.transfer(id)?.filter(|transfer| transfer.to.id == tx.tenant_id());
            let mut transfer = for_here.ok_or(Error::NotFound(label!("noun-transfer")))?;
            if transfer.received_at.is_some() {
                return Err(Error::conflict("already_received", message!("transfer-received")));
            }
            if self.sender.may_have_lost(tx, transfer.sent_at)? {
                return Err(Error::conflict("out_of_reach", message!("transfer-in-doubt")));
            }
            if counted.is_some_and(|counted| counted.len() != transfer.lines.len()) {
                return Err(Error::invalid(
                    "invalid_transfer",
                    message!("transfer-counts", count = transfer.lines.len()),
                ));
            }
            for (at, line) in transfer.lines.iter_mut().enumerate() {
                let came =
                    counted.and_then(|counted| counted.get(at)).map_or(Ok(line.sent), |it| Quantity::of_stock(*it))?;
                if !(0..=line.sent.0).contains(&came.0) {
                    return Err(Error::invalid(
                        "invalid_quantity",
                        message!("transfer-more-than-sent", product = &line.name),
                    ));
                }
                check_whole(&find_product(tx, tx.id_for(line.office_id)?)?, came)?;
                line.received = Some(came);
            }
            transfer.received_at = Some(tx.now());
            put_in(tx, &transfer, &message!("stock-note-sent-by", shop = &transfer.from.name), by)?;
            Ok(tx.save_transfer(&transfer).map(|()| transfer)?)
        })
    }

    /// Notes what the office says of a transfer. Goods that a customer brought back here go into stock.
    pub(super) fn hear_of(&self, told: &Transfer) -> Result<()> {
        self.store.write(|tx| {
            let known = tx.transfer(told.id)?;
            if known.is_none() && told.to.id == tx.tenant_id() && told.voucher.is_some() {
                let note = message!("stock-note-returned-from", number = &told.note, shop = &told.from.name);
                put_in(tx, told, &note, &Manager::named(&told.from.name))?;
            }
            // Saving it anew shows an office that was put back what became of it.
            Ok(tx.save_transfer(&known.filter(|known| known.received_at.is_some()).unwrap_or(told.clone()))?)
        })
    }
}

fn take_out(tx: &Tx, goods: &NamedGoods, note: &Message, by: &Manager) -> Result<TransferLine> {
    let scan = goods.scan(tx)?;
    let sent = goods.quantity_of(&scan)?;
    let product = scan.product;
    if sent.0 <= 0 {
        return Err(Error::invalid("invalid_quantity", message!("stock-movement-invalid")));
    }
    if !tx.is_managed(product.id)? {
        return Err(Error::conflict("not_of_chain", message!("transfer-own-product", product = product.name)));
    }
    let movement = StockMovement::new(MovementKind::Adjustment, Quantity(-sent.0), note.clone(), by.actor(), tx.now());
    tx.add_stock_movement(product.id, &StockMovement { cost: product.cost, ..movement })?;
    let office_id = tx.id_at_office(product.id)?;
    Ok(TransferLine { office_id, name: product.name, sent, received: None, cost: product.cost })
}

/// At what the goods cost their sender.
fn put_in(tx: &Tx, transfer: &Transfer, note: &Message, by: &Manager) -> Result<()> {
    for TransferLine { office_id, received, cost, .. } in &transfer.lines {
        let product = tx.product(tx.id_for(*office_id)?)?;
        let Some((product, came)) = product.zip(received.filter(|came| came.0 > 0)) else { continue };
        let id = product.id;
        tx.save_product(&with_arrival(product, came, *cost), tx.now())?;
        let movement = StockMovement::new(MovementKind::Receipt, came, note.clone(), by.actor(), tx.now());
        tx.add_stock_movement(id, &StockMovement { cost: *cost, ..movement })?;
    }
    Ok(())
}
