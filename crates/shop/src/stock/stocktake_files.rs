//! A file of counts goes into an open stocktake.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use chrono::TimeDelta;
use derive_new::new;
use sello_catalogue::{Problem, StockFile, StockRow};
use sello_core::{Message, label, message, money::Quantity};
use sello_ledger::{CountedLine, Read, Stocktake, Time};
use sello_runtime::{Clock, Error, Result, Store};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    catalogue::{
        details::check_is_goods,
        padded_skus::PaddedSkus,
        scanning::{Code, Scan},
    },
    operator::Manager,
    stock::{
        counting::{check_belongs, check_counted, check_may_add, nothing_counted, standing_line},
        goods::NamedGoods,
        stocktakes::find_open_stocktake,
    },
};

/// A count that is older says little about the shelves.
const OLDEST_COUNT_MINUTES: u32 = 7 * 24 * 60;

pub struct CountFile {
    pub bytes: Vec<u8>,
    /// Its quantities are added to those counted so far, as for another room. Otherwise they replace them.
    pub adds: bool,
    /// What has been sold or delivered since is allowed for.
    pub counted_minutes_ago: u32,
}

pub struct CountedFile {
    pub products: usize,
    /// The rows that were left out, each with why.
    pub problems: Vec<Problem>,
    pub warning: Option<Message>,
}

struct Counted<'a> {
    at: Time,
    by: &'a Manager,
    adds: bool,
}

#[derive(new)]
pub struct StocktakeFiles {
    store: Store,
    clock: Arc<Clock>,
}

impl StocktakeFiles {
    /// If it is cut short, taking the same file again completes it, and counts nothing twice.
    pub fn take(&self, id: Uuid, file: &CountFile, by: &Manager) -> Result<CountedFile> {
        let digest = hex::encode(&Sha256::digest(&file.bytes)[..12]);
        let stocktake = self.store.read(|db| find_open_stocktake(db, id))?;
        if file.adds && stocktake.files.contains(&digest) {
            return Err(Error::conflict("already_imported", message!("count-file-taken")));
        }
        if file.counted_minutes_ago > OLDEST_COUNT_MINUTES {
            return Err(Error::invalid("invalid_time", message!("count-too-old")));
        }
        let StockFile { rows, mut problems, unread } = StockFile::of_count(&file.bytes)?;
        let ago = TimeDelta::minutes(file.counted_minutes_ago.into());
        let counted = Counted { at: self.clock.now() - ago, by, adds: file.adds };
        let lines = self.store.read(|db| lines_of(db, &stocktake, &rows, &counted, &mut problems))?;
        problems.sort_by_key(|problem| problem.row);
        if lines.is_empty() {
            let why = problems.first().map_or(label!("import-no-products").into(), Problem::with_place);
            return Err(Error::invalid("no_products", why));
        }
        let mut left = lines.values();
        self.store.write_in_steps(|tx| {
            let Some(new) = left.next() else { return Ok(false) };
            let line = match standing_line(tx, &find_open_stocktake(tx, id)?, new.product_id)?.filter(|_| file.adds) {
                Some(old) if old.last_file.as_ref() == Some(&digest) => return Ok(true),
                Some(old) => CountedLine { counted: Quantity(old.counted.0 + new.counted.0), ..old },
                None => new.clone(),
            };
            tx.save_counted_line(id, &CountedLine { last_file: Some(digest.clone()), ..line })?;
            Ok(true)
        })?;
        self.store.write(|tx| {
            let mut stocktake = find_open_stocktake(tx, id)?;
            stocktake.files.retain(|earlier| *earlier != digest);
            stocktake.files.push(digest);
            Ok(tx.save_stocktake(&stocktake)?)
        })?;
        Ok(CountedFile { products: lines.len(), problems, warning: unread })
    }
}

/// By product. The rows of one product add up.
fn lines_of(
    db: &Read,
    stocktake: &Stocktake,
    rows: &[StockRow],
    counted: &Counted,
    problems: &mut Vec<Problem>,
) -> Result<BTreeMap<Uuid, CountedLine>> {
    let skus = PaddedSkus::read(db)?;
    let moved: HashMap<Uuid, Quantity> = db.moved_since(counted.at)?.into_iter().collect();
    let mut lines = BTreeMap::new();
    for row in rows {
        let mut count = || {
            let scan = scan_of(db, &skus, row)?;
            check_is_goods(db, &scan.product)?;
            check_belongs(stocktake, &scan.product)?;
            if counted.adds {
                check_may_add(db, standing_line(db, stocktake, scan.product.id)?.as_ref(), &scan.product)?;
            }
            let quantity = NamedGoods { quantity: row.quantity, ..NamedGoods::default() }.quantity_of(&scan)?;
            check_counted(quantity)?;
            let line = lines.entry(scan.product.id).or_insert_with(|| CountedLine {
                expected: Quantity(scan.product.stock.0 - moved.get(&scan.product.id).map_or(0, |moved| moved.0)),
                ..nothing_counted(&scan.product, counted.by, counted.at)
            });
            line.counted = Quantity::of_stock(Quantity(line.counted.0 + quantity.0).number())?;
            Ok(())
        };
        match count() {
            Err(Error::Invalid(invalid)) => problems.push(Problem::new(Some(row.number), None, invalid)),
            counted => counted?,
        }
    }
    Ok(lines)
}

/// Either column may hold either kind of code.
fn scan_of(db: &Read, skus: &PaddedSkus, row: &StockRow) -> Result<Scan> {
    let by_sku = |sku: &str| Ok::<_, Error>(skus.find(db, sku)?.map(|product| Scan { product, code: Code::Sku }));
    if let Some(scan) = by_sku(&row.sku)? {
        return Ok(scan);
    }
    match Scan::of_code(db, if row.barcode.is_empty() { &row.sku } else { &row.barcode }) {
        Err(unknown @ Error::Invalid(_)) => by_sku(&row.barcode)?.ok_or(unknown),
        scan => scan,
    }
}
