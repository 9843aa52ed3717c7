//! What computers did unknown to each other, as a manager sees it and puts it right.

use derive_new::new;
use sello_core::{
    Message,
    audit::AuditEvent,
    label, message,
    money::{Money, Quantity},
};
use sello_engine::computer_name;
use sello_ledger::{Clash, MovementKind, NotedClash, Product, Read, StockMovement};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    lookup::find_product,
    operator::{Manager, Viewer},
};

/// The newest clash that a manager has seen on this computer.
const SEEN: &str = "clashes_seen";
/// More are shown once these are marked as seen.
const SHOWN_AT_ONCE: u32 = 100;

pub struct ShownClash {
    pub number: i64,
    pub told: Message,
    /// The product that can be merged, and the one that it would go into.
    pub merge: Option<(Uuid, Uuid)>,
}

#[derive(new)]
pub struct Clashes {
    store: Store,
}

impl Clashes {
    /// Oldest first.
    pub fn unseen(&self, _: &Viewer) -> Result<Vec<ShownClash>> {
        self.store.read(|db| unseen(db)?.into_iter().map(|noted| shown(db, noted)).collect())
    }

    /// What has been spent twice, for as long as that is so.
    pub fn overdrafts(&self, _: &Viewer) -> Result<Vec<Message>> {
        self.store.read(overdrafts)
    }

    pub fn mark_seen(&self, through: i64, _: &Manager) -> Result<()> {
        self.store.write(|tx| {
            let shown = unseen(tx)?.into_iter().map(|noted| noted.seq).filter(|seq| *seq <= through).max();
            Ok(shown.map_or(Ok(()), |last| tx.set_working_setting(SEEN, &last))?)
        })
    }

    /// Moves the product's stock to the other, and takes it off sale. Its sales keep their lines. A repeat changes nothing.
    pub fn merge(&self, id: Uuid, into: Uuid, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            tx.require_home()?;
            let (merged, kept) = (find_product(tx, id)?, find_product(tx, into)?);
            if id == into || kept.archived {
                return Err(Error::invalid("invalid_product", message!("merge-needs-other")));
            }
            if merged.archived && merged.stock.0 == 0 {
                return Ok(());
            }
            let note = message!("stock-note-merged", from = &merged.name, into = &kept.name);
            for (product_id, change) in
                [(id, -merged.stock.0), (into, merged.stock.0)].into_iter().filter(|_| merged.stock.0 != 0)
            {
                let movement =
                    StockMovement::new(MovementKind::Adjustment, Quantity(change), note.clone(), by.actor(), tx.now());
                tx.add_stock_movement(product_id, &movement)?;
            }
            tx.audit(by.actor(), AuditEvent::ProductsMerged { from: merged.name.clone(), to: kept.name })?;
            Ok(tx.save_product(&Product { archived: true, ..merged }, tx.now())?)
        })
    }
}

/// Without the products that have been merged since.
pub(super) fn unseen(db: &Read) -> Result<Vec<NotedClash>> {
    let mut unseen = Vec::new();
    for noted in db.clashes_after(db.working_setting(SEEN)?.unwrap_or(0), SHOWN_AT_ONCE)? {
        if !matches!(noted.clash, Clash::Barcode { other_id, .. } if find_product(db, other_id)?.archived) {
            unseen.push(noted);
        }
    }
    Ok(unseen)
}

fn shown(db: &Read, NotedClash { seq, computer_id, clash }: NotedClash) -> Result<ShownClash> {
    let computer = computer_name(db, computer_id)?;
    let mut merge = None;
    let told = match clash {
        Clash::Barcode { code, keeper_id, other_id } => {
            let (keeper, other) = (find_product(db, keeper_id)?, find_product(db, other_id)?);
            merge = (!keeper.archived).then_some((other_id, keeper_id));
            let currency = db.profile()?.currency;
            let priced = |Product { name, price, .. }| match price {
                Some(price) => message!("clash-product", name = name, price = currency.number(price)),
                None => Message::verbatim(name),
            };
            message!("clash-barcode", barcode = code, kept = priced(keeper), other = priced(other))
        }
        Clash::Sku { sku, product_id } => {
            let product = find_product(db, product_id)?;
            message!("clash-sku", sku = sku, product = product.name, now = product.sku)
        }
        Clash::IdempotencyKey { sale_id } => {
            let number = db.documents_of(sale_id)?.pop().map(|document| document.number).unwrap_or_default();
            message!("clash-key", computer = computer, number = number)
        }
        Clash::LateEdit { name, is_overruled } => {
            let what = if name.is_empty() { label!("noun-shared-setting").into() } else { Message::verbatim(name) };
            match is_overruled {
                true => message!("clash-edit-overruled", computer = computer, what = what),
                false => message!("clash-edit-late", computer = computer, what = what),
            }
        }
        Clash::SetAside { kind } => message!("clash-set-aside", computer = computer, kind = kind),
        Clash::Unknown => message!("clash-unknown", computer = computer),
        Clash::Forked => message!("clash-forked", computer = computer),
    };
    Ok(ShownClash { number: seq, told, merge })
}

pub(super) fn overdrafts(db: &Read) -> Result<Vec<Message>> {
    let mut told = Vec::new();
    for subject_id in db.unheld_subjects()? {
        told.extend(if db.is_holder(subject_id)? { overdrawn(db, subject_id)? } else { overrefunded(db, subject_id)? });
    }
    Ok(told)
}

fn overdrawn(db: &Read, holder_id: Uuid) -> Result<Option<Message>> {
    let customer = db.customer(holder_id)?;
    let over = -db.held_by(holder_id)?.plus(customer.as_ref().map_or(Money::ZERO, |it| it.credit_limit))?;
    if over <= Money::ZERO {
        return Ok(None);
    }
    let amount = db.profile()?.currency.number(over);
    Ok(match customer {
        Some(customer) => Some(message!("overdraft-account", customer = customer.details.name, amount = amount)),
        None => {
            db.gift_card(holder_id)?.map(|card| message!("overdraft-card", card = card.code.ending(), amount = amount))
        }
    })
}

fn overrefunded(db: &Read, sale_id: Uuid) -> Result<Option<Message>> {
    let Some((sale, _)) = db.sale(sale_id)? else { return Ok(None) };
    let refunds = db.standing_refunds(&sale)?;
    let is_reversed = db.reversal(sale_id)?.is_some();
    let came_back_twice = (0..).zip(&sale.lines).any(|(place, sold)| {
        let returned = refunds.iter().flat_map(|refund| &refund.lines).filter(|line| line.returns_line == Some(place));
        let returned = returned.fold(0_i64, |sum, line| sum.saturating_sub(line.quantity.0));
        returned > if is_reversed { 0 } else { sold.quantity.0 }
    });
    let number = db.buyers_document(sale_id)?.number;
    Ok(came_back_twice.then(|| message!("overdraft-refund", number = number)))
}
