//! The counts of an open stocktake, from any number of devices and while the shop sells.
//!
//! A line keeps the stock that was on record when its product was counted. Applying moves the stock by the difference
//! between the two, so what is sold or delivered afterwards is not lost.

use derive_new::new;
use sello_core::{
    label, limits, message,
    money::{Currency, Money, Quantity},
    number::Number,
    stock::LossReason,
    text,
};
use sello_ledger::{CountedLine, LineOrder, Listed, Page, Product, Read, Stocktake, Time};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    catalogue::details::ProductDetails,
    lookup::find_product,
    operator::{Manager, Operator},
    stock::{
        goods::{NamedGoods, check_whole},
        stocktakes::{find_open_stocktake, find_stocktake, value_of},
    },
};

/// What is left out stays as it is.
pub struct CountChange {
    /// All there is of the product now, in place of what was counted before.
    pub counted: Option<Number>,
    pub reason: Option<LossReason>,
}

pub struct CountDetails {
    pub line: CountedLine,
    pub product: Product,
    /// Of the difference.
    pub value: Option<Money>,
    pub currency: Currency,
}

#[derive(new)]
pub struct Counting {
    store: Store,
}

impl CountDetails {
    fn of(db: &Read, line: CountedLine) -> Result<Self> {
        let product = find_product(db, line.product_id)?;
        Ok(Self { value: value_of(&line, &product), line, product, currency: db.profile()?.currency })
    }
}

impl Counting {
    pub fn lines(
        &self,
        id: Uuid,
        order: LineOrder,
        words: &str,
        page: Page,
        _: &Operator,
    ) -> Result<Listed<CountDetails>> {
        let words = text::optional(label!("noun-search"), words, limits::NAME_CHARS)?;
        self.store.read_long(|db| {
            db.counted_lines(&find_stocktake(db, id)?, order, &words, page)?.try_map(|line| CountDetails::of(db, line))
        })
    }

    /// Those with stock on record that nobody has counted.
    pub fn uncounted(&self, id: Uuid, page: Page, _: &Operator) -> Result<Listed<ProductDetails>> {
        self.store.read_long(|db| {
            let Listed { rows, total } = db.uncounted_products(&find_stocktake(db, id)?, page)?;
            Ok(Listed { rows: ProductDetails::of_each(db, rows)?, total })
        })
    }

    /// Adds to what has been counted of the product, here or on another shelf. A negative quantity takes some back.
    /// Also returns how much it added, which for a pack or a scale's label only the code tells.
    pub fn add(&self, id: Uuid, goods: &NamedGoods, by: &Operator) -> Result<(CountDetails, Quantity)> {
        self.store.write(|tx| {
            let stocktake = find_open_stocktake(tx, id)?;
            let scan = goods.scan(tx)?;
            check_belongs(&stocktake, &scan.product)?;
            let so_far = standing_line(tx, &stocktake, scan.product.id)?;
            check_may_add(tx, so_far.as_ref(), &scan.product)?;
            let line = so_far.unwrap_or_else(|| nothing_counted(&scan.product, by, tx.now()));
            let added = goods.quantity_of(&scan)?;
            let counted = Quantity(line.counted.0 + added.0);
            Ok((save(tx, id, CountedLine { counted, counted_by: by.actor().clone(), ..line })?, added))
        })
    }

    pub fn change(&self, id: Uuid, product_id: Uuid, change: &CountChange, by: &Operator) -> Result<CountDetails> {
        self.store.write(|tx| {
            let stocktake = find_open_stocktake(tx, id)?;
            let old = tx.counted_line(&stocktake, product_id)?.ok_or(Error::NotFound(label!("noun-line")))?;
            let reason = change.reason.or(old.reason);
            let Some(counted) = change.counted else { return save(tx, id, CountedLine { reason, ..old }) };
            let product = find_product(tx, product_id)?;
            let counted = Quantity::of_stock(counted)?;
            check_whole(&product, counted)?;
            save(tx, id, CountedLine { counted, reason, ..nothing_counted(&product, by, tx.now()) })
        })
    }

    /// The product is then uncounted again.
    pub fn remove(&self, id: Uuid, product_id: Uuid, _: &Operator) -> Result<()> {
        self.store.write(|tx| Ok(tx.remove_counted_line(find_open_stocktake(tx, id)?.id, product_id)?))
    }

    /// Counts as zero each product with stock on record that nobody has found. Returns how many.
    /// One that was delivered since the stocktake began may have come to a shelf that was done, and is left.
    pub fn zero_uncounted(&self, id: Uuid, by: &Manager) -> Result<usize> {
        let ids = self.store.read_long(|db| {
            let stocktake = find_open_stocktake(db, id)?;
            let mut ids = Vec::new();
            for product_id in db.uncounted_ids(&stocktake)? {
                ids.extend((!db.has_arrived_since(product_id, stocktake.opened.at)?).then_some(product_id));
            }
            Ok(ids)
        })?;
        let mut left = ids.iter();
        self.store.write_in_steps(|tx| {
            let Some(product_id) = left.next() else { return Ok(false) };
            if tx.counted_line(&find_open_stocktake(tx, id)?, *product_id)?.is_none() {
                tx.save_counted_line(id, &nothing_counted(&find_product(tx, *product_id)?, by, tx.now()))?;
            }
            Ok(true)
        })?;
        // Steps tell no screen, and spend no idempotency key.
        self.store.write(|_| Ok(ids.len()))
    }
}

pub(super) fn check_belongs(stocktake: &Stocktake, product: &Product) -> Result<()> {
    if !product.tracks_stock {
        return Err(Error::invalid("not_counted", message!("stocktake-untracked", product = &product.name)));
    }
    if stocktake.category.as_ref().is_some_and(|category| *category != product.category) {
        return Err(Error::invalid("other_category", message!("stocktake-other-category", product = &product.name)));
    }
    Ok(())
}

/// What is found after a delivery may be the delivered goods, which the stock has already.
pub(super) fn check_may_add(db: &Read, so_far: Option<&CountedLine>, product: &Product) -> Result<()> {
    if let Some(line) = so_far
        && db.has_arrived_since(product.id, line.counted_at)?
    {
        return Err(Error::invalid("recount_needed", message!("count-since-delivered", product = &product.name)));
    }
    Ok(())
}

/// One that was overtaken no longer counts.
pub(super) fn standing_line(db: &Read, stocktake: &Stocktake, product_id: Uuid) -> Result<Option<CountedLine>> {
    Ok(db.counted_line(stocktake, product_id)?.filter(|line| !line.is_overtaken))
}

pub(super) fn nothing_counted(product: &Product, by: &Operator, at: Time) -> CountedLine {
    CountedLine {
        product_id: product.id,
        counted: Quantity(0),
        expected: product.stock,
        cost: product.cost,
        reason: None,
        counted_at: at,
        counted_by: by.actor().clone(),
        last_file: None,
        is_overtaken: false,
    }
}

pub(super) fn check_counted(counted: Quantity) -> Result<()> {
    if Quantity::of_stock(counted.number())?.0 < 0 {
        return Err(Error::invalid("invalid_quantity", message!("count-negative")));
    }
    Ok(())
}

fn save(tx: &Tx, stocktake_id: Uuid, line: CountedLine) -> Result<CountDetails> {
    check_counted(line.counted)?;
    tx.save_counted_line(stocktake_id, &line)?;
    CountDetails::of(tx, line)
}
