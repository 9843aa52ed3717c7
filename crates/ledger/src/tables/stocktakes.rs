//! Counts of the shelves: open while people count, and then applied or discarded.

use rusqlite::{ToSql, params};
use sello_core::{actor::Actor, cost::Cost, money::Quantity, stock::LossReason, text};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Time, first},
    tables::{
        goods_receipts::Signed,
        products::{Product, product},
    },
};

/// The lines of stocktake `?1`. One is overtaken if its product was counted another way since, and before `?2`.
const LINES: &str = "(SELECT *, EXISTS (
        SELECT 1 FROM stock_movements WHERE product_id = l.product_id AND kind IS NOT NULL
        AND kind = 'count' AND at > l.counted_at AND at < ?2
    ) AS is_overtaken FROM stocktake_lines l WHERE stocktake_id = ?1)";
/// The products of tenant `?2` and category `?3` that have stock on record, and no line in stocktake `?1`.
const UNCOUNTED: &str = "products p WHERE tenant_id = ?2 AND category = coalesce(?3, category) AND tracks_stock
    AND stock <> 0 AND NOT EXISTS (SELECT 1 FROM stocktake_lines WHERE stocktake_id = ?1 AND product_id = p.id)";

/// It is stored as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stocktake {
    pub id: Uuid,
    pub name: String,
    /// `None` for the whole shop.
    pub category: Option<String>,
    pub opened: Signed,
    pub state: StocktakeState,
    /// The digests of the files whose counts were added to it.
    pub files: Vec<String>,
    /// Counts the changes to it and its lines. The ledger sets it.
    #[serde(skip)]
    pub version: u32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StocktakeState {
    Open,
    Applied(Signed),
    Discarded(Signed),
}

#[derive(Debug, Clone)]
pub struct CountedLine {
    pub product_id: Uuid,
    pub counted: Quantity,
    /// The stock on record at `counted_at`.
    pub expected: Quantity,
    pub cost: Option<Cost>,
    pub reason: Option<LossReason>,
    pub counted_at: Time,
    pub counted_by: Actor,
    /// The digest of the last file that added to it.
    pub last_file: Option<String>,
    /// The product was counted another way since, which has put its stock right already. The ledger sets it.
    pub is_overtaken: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineOrder {
    NewestFirst,
    /// Leaves out those that agree with the record.
    LargestDifferenceFirst,
}

impl Stocktake {
    pub fn is_open(&self) -> bool {
        matches!(self.state, StocktakeState::Open)
    }

    /// Later counts, such as its own, overtake none of its lines.
    fn end_ms(&self) -> i64 {
        match &self.state {
            StocktakeState::Open => i64::MAX,
            StocktakeState::Applied(end) | StocktakeState::Discarded(end) => end.at.timestamp_millis(),
        }
    }
}

impl CountedLine {
    /// What applying it does to the stock.
    pub fn difference(&self) -> Quantity {
        Quantity(if self.is_overtaken { 0 } else { self.counted.0 - self.expected.0 })
    }
}

fn stocktake(row: &Row) -> Mapped<Stocktake> {
    Ok(Stocktake { version: row.get("version")?, ..row.json("content")? })
}

fn line(row: &Row) -> Mapped<CountedLine> {
    Ok(CountedLine {
        product_id: row.get("product_id")?,
        counted: row.quantity("counted")?,
        expected: row.quantity("expected")?,
        cost: row.optional_cost("cost")?,
        reason: row.optional_parsed("reason")?,
        counted_at: row.time("counted_at")?,
        counted_by: row.actor("counted_by")?,
        last_file: row.get("last_file")?,
        is_overtaken: row.get("is_overtaken")?,
    })
}

impl Read<'_> {
    /// The open ones first, and newest first.
    pub fn stocktakes(&self, page: Page) -> Result<Listed<Stocktake>> {
        self.page("stocktakes WHERE tenant_id = ?", "is_open DESC, rowid DESC", &[&self.tenant_id], page, stocktake)
    }

    pub fn open_stocktakes(&self) -> Result<Vec<Stocktake>> {
        self.all("SELECT * FROM stocktakes WHERE tenant_id = ? AND is_open", [self.tenant_id], stocktake)
    }

    pub fn stocktake(&self, id: Uuid) -> Result<Option<Stocktake>> {
        self.find("SELECT * FROM stocktakes WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], stocktake)
    }

    pub fn counted_line(&self, of: &Stocktake, product_id: Uuid) -> Result<Option<CountedLine>> {
        self.find(
            &format!("SELECT * FROM {LINES} WHERE product_id = ?3"),
            params![of.id, of.end_ms(), product_id],
            line,
        )
    }

    /// When the shelf was looked at for the count that the product's stock now rests on.
    pub fn last_counted_at(&self, product_id: Uuid) -> Result<Option<Time>> {
        let sql =
            "SELECT max(at) AS at FROM stock_movements WHERE product_id = ? AND kind IS NOT NULL AND kind = 'count'";
        let recorded_at = self.one(sql, [product_id], |row| row.optional_time("at"))?;
        let sql = "SELECT content, version, counted_at FROM stocktakes CROSS JOIN stocktake_lines ON stocktake_id = id
                   WHERE tenant_id = ? AND NOT is_open AND product_id = ?";
        let lines =
            self.all(sql, [self.tenant_id, product_id], |row| Ok((stocktake(row)?.state, row.time("counted_at")?)))?;
        let applied = lines.into_iter().filter_map(|(state, counted_at)| match state {
            StocktakeState::Applied(end) => Some((end.at, counted_at)),
            StocktakeState::Open | StocktakeState::Discarded(_) => None,
        });
        // A stocktake's own movement is dated when it was applied.
        Ok(match applied.max() {
            Some((applied_at, counted_at)) if Some(applied_at) >= recorded_at => Some(counted_at),
            _ => recorded_at,
        })
    }

    pub fn has_arrived_since(&self, product_id: Uuid, since: Time) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM stock_movements
                   WHERE product_id = ? AND kind IS NOT NULL AND kind = 'receipt' AND at > ?)";
        self.one(sql, params![product_id, since.timestamp_millis()], first)
    }

    pub fn counted_product_count(&self, of: &Stocktake) -> Result<u32> {
        self.one("SELECT count(*) FROM stocktake_lines WHERE stocktake_id = ?", [of.id], first)
    }

    /// Those whose count differs from the record.
    pub fn differing_lines(&self, of: &Stocktake) -> Result<Vec<CountedLine>> {
        let sql = format!("SELECT * FROM {LINES} WHERE counted <> expected AND NOT is_overtaken");
        self.all(&sql, params![of.id, of.end_ms()], line)
    }

    /// `words` is part of the product's name or SKU.
    pub fn counted_lines(
        &self,
        of: &Stocktake,
        order: LineOrder,
        words: &str,
        page: Page,
    ) -> Result<Listed<CountedLine>> {
        let (wanted, order) = match order {
            LineOrder::NewestFirst => ("true", "turn DESC"),
            LineOrder::LargestDifferenceFirst => (
                "counted <> expected AND NOT is_overtaken",
                "abs(1.0 * (counted - expected) * coalesce(cost, 0)) DESC, abs(counted - expected) DESC, product_id",
            ),
        };
        let source = format!(
            "{LINES} WHERE {wanted} AND (?3 = '' OR instr((SELECT search FROM products WHERE id = product_id), ?3))"
        );
        self.page(&source, order, params![of.id, of.end_ms(), text::fold(words)], page, line)
    }

    /// By category and name.
    pub fn uncounted_products(&self, of: &Stocktake, page: Page) -> Result<Listed<Product>> {
        let values: &[&dyn ToSql] = params![of.id, self.tenant_id, of.category];
        self.page(UNCOUNTED, "category, search", values, page, product)
    }

    pub fn uncounted_ids(&self, of: &Stocktake) -> Result<Vec<Uuid>> {
        self.all(&format!("SELECT id FROM {UNCOUNTED}"), params![of.id, self.tenant_id, of.category], first)
    }
}
