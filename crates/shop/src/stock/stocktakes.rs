//! Stocktakes: opened, reviewed, and then applied once or discarded.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    Message,
    audit::AuditEvent,
    label, limits, message,
    money::{Currency, Money, Quantity},
    stock::LossReason,
    text,
};
use sello_ledger::{
    CountedLine, Listed, MovementKind, Page, Product, Read, Signed, StagedProduct, Stocktake, StocktakeState,
};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    catalogue::staging::{Cause, STAGED_AT_ONCE, Staged, Staging},
    lookup::find_product,
    operator::{Manager, Operator},
};

pub struct StocktakeDetails {
    pub stocktake: Stocktake,
    pub counted_products: u32,
}

/// What applying a stocktake does.
pub struct Review {
    pub version: u32,
    pub short: Differences,
    pub over: Differences,
    /// The products with stock on record that nobody has counted. They stay as they are.
    pub uncounted_products: u32,
    /// Those that differ and have no cost, and so are in no value.
    pub uncosted_products: u32,
    pub currency: Currency,
}

/// Negative for what is short.
pub struct Differences {
    pub products: u32,
    pub quantity: Quantity,
    pub value: Money,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Stocktakes {
    store: Store,
    staging: Arc<Staging>,
}

pub(super) fn find_stocktake(db: &Read, id: Uuid) -> Result<Stocktake> {
    db.stocktake(id)?.ok_or(Error::NotFound(label!("noun-stocktake")))
}

pub(super) fn find_open_stocktake(db: &Read, id: Uuid) -> Result<Stocktake> {
    let stocktake = find_stocktake(db, id)?;
    if !stocktake.is_open() {
        return Err(Error::conflict("stocktake_closed", message!("stocktake-closed")));
    }
    Ok(stocktake)
}

/// At the cost that the product had when it was counted, or else at the one that it has been given since.
pub(super) fn value_of(line: &CountedLine, product: &Product) -> Option<Money> {
    line.cost.or(product.cost).map(|cost| cost.of(line.difference()))
}

impl StocktakeDetails {
    fn of(db: &Read, stocktake: Stocktake) -> Result<Self> {
        Ok(Self { counted_products: db.counted_product_count(&stocktake)?, stocktake })
    }
}

impl Stocktakes {
    /// The open ones first.
    pub fn list(&self, page: Page, _: &Operator) -> Result<Listed<StocktakeDetails>> {
        self.store.read_long(|db| db.stocktakes(page)?.try_map(|it| StocktakeDetails::of(db, it)))
    }

    pub fn one(&self, id: Uuid, _: &Operator) -> Result<StocktakeDetails> {
        self.store.read(|db| StocktakeDetails::of(db, find_stocktake(db, id)?))
    }

    /// No product is in two that are open, so that everyone who counts it adds to one figure.
    pub fn open(&self, name: &str, category: Option<&str>, by: &Manager) -> Result<StocktakeDetails> {
        let name = text::optional(label!("noun-name"), name, limits::NAME_CHARS)?;
        let known = self.store.read_long(|db| Ok(db.categories()?))?;
        let spelt = |typed: &str| {
            let found = known.iter().filter(|(name, _)| text::fold(name) == text::fold(typed.trim()));
            let found = found.max_by_key(|(name, _)| name == typed).map(|(name, _)| name.clone());
            found.ok_or_else(|| Error::invalid("unknown_category", message!("stocktake-category-unknown")))
        };
        let category = category.map(spelt).transpose()?;
        self.store.write(|tx| {
            let others = tx.open_stocktakes()?;
            if others.iter().any(|other| other.category.is_none() || category.is_none() || other.category == category) {
                return Err(Error::conflict("stocktake_open", message!("stocktake-overlaps")));
            }
            if others.len() >= limits::OPEN_DRAFTS {
                return Err(Error::conflict(
                    "too_many_drafts",
                    message!("too-many-drafts", most = limits::OPEN_DRAFTS),
                ));
            }
            let id = tx.new_id()?;
            let opened = Signed { by: by.actor().clone(), at: tx.now() };
            let state = StocktakeState::Open;
            tx.save_stocktake(&Stocktake { id, name, category, opened, state, files: Vec::new(), version: 0 })?;
            StocktakeDetails::of(tx, find_stocktake(tx, id)?)
        })
    }

    pub fn review(&self, id: Uuid, _: &Manager) -> Result<Review> {
        self.store.read_long(|db| {
            let stocktake = find_stocktake(db, id)?;
            let [mut short, mut over] =
                [(); 2].map(|()| Differences { products: 0, quantity: Quantity(0), value: Money::ZERO });
            let mut uncosted_products = 0;
            for line in db.differing_lines(&stocktake)? {
                let value = match line.cost {
                    Some(cost) => Some(cost.of(line.difference())),
                    None => value_of(&line, &find_product(db, line.product_id)?),
                };
                let side = if line.difference().0 < 0 { &mut short } else { &mut over };
                side.products += 1;
                side.quantity.0 += line.difference().0;
                side.value.increase_by(value.unwrap_or_default())?;
                uncosted_products += u32::from(value.is_none());
            }
            let uncounted_products = if stocktake.is_open() { db.uncounted_ids(&stocktake)?.len() as u32 } else { 0 };
            let currency = db.profile()?.currency;
            Ok(Review { version: stocktake.version, short, over, uncounted_products, uncosted_products, currency })
        })
    }

    /// Moves each product's stock by its difference. `version` is the one that was reviewed. A repeat changes nothing.
    pub fn apply(&self, id: Uuid, version: Option<u32>, by: &Manager) -> Result<StocktakeDetails> {
        let changed = || Error::conflict("stocktake_changed", message!("stocktake-changed"));
        let name = self.store.read(|db| find_stocktake(db, id))?.name;
        let note = if name.is_empty() { message!("stock-note-stocktake") } else { Message::verbatim(&name) };
        self.staging.change_catalogue(&Cause { kind: MovementKind::Count, note, is_offices: false }, by, |stager| {
            if matches!(self.store.read(|db| find_stocktake(db, id))?.state, StocktakeState::Applied(_)) {
                return Ok(Staged::nothing(()));
            }
            let (stocktake, lines) = self.store.read(|db| {
                let stocktake = find_open_stocktake(db, id)?;
                let lines = db.differing_lines(&stocktake)?;
                Ok((stocktake, lines))
            })?;
            if version.is_some_and(|reviewed| reviewed != stocktake.version) {
                return Err(changed());
            }
            for some in lines.chunks(STAGED_AT_ONCE) {
                stager.add(
                    &self.store.read(|db| some.iter().map(|line| staged(db, line)).collect::<Result<Vec<_>>>())?,
                )?;
            }
            let state = StocktakeState::Applied(Signed { by: by.actor().clone(), at: stager.at });
            let event = AuditEvent::StocktakeApplied { name: name.clone(), differences: lines.len() };
            Ok(Staged::then((), move |tx| {
                if find_open_stocktake(tx, id)?.version != stocktake.version {
                    return Err(changed());
                }
                tx.save_stocktake(&Stocktake { state, ..stocktake })?;
                tx.audit(by.actor(), event)
            }))
        })?;
        self.one(id, by)
    }

    /// Its counts stay on record, and move no stock.
    pub fn discard(&self, id: Uuid, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            let stocktake = find_open_stocktake(tx, id)?;
            tx.audit(by.actor(), AuditEvent::StocktakeDiscarded { name: stocktake.name.clone() })?;
            let state = StocktakeState::Discarded(Signed { by: by.actor().clone(), at: tx.now() });
            Ok(tx.save_stocktake(&Stocktake { state, ..stocktake })?)
        })
    }
}

fn staged(db: &Read, line: &CountedLine) -> Result<StagedProduct> {
    let product = find_product(db, line.product_id)?;
    let stock_change = line.difference();
    let reason = (stock_change.0 < 0).then(|| line.reason.unwrap_or(LossReason::Unexplained));
    Ok(StagedProduct { stock_change, moved_at_cost: line.cost.or(product.cost), reason, ..product.into() })
}
