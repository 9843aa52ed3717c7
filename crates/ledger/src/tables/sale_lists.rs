//! Finding sales, newest first. Unless a filter rules most of them out, the cost does not grow with the ledger.

use rusqlite::{ToSql, params};
use sello_core::{tender::Method, text};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    sql::{Ms, Time, first, name},
    tables::documents::BUYERS_FIRST,
};

/// A filter counts this far beyond the page that is asked for, and no further.
const COUNTED_AHEAD: u32 = 200;
/// A search only finds out whether there is another page, since each further sale may lie months back.
const SEARCHED_AHEAD: u32 = 1;
const DECIDED: &str = "s.id NOT IN (SELECT sale_id FROM undecided_sales)";
const QUEUED: &str =
    "SELECT sale_id FROM entries INDEXED BY open_entries WHERE tenant_id = ?1 AND status <> 'completed'";
const TO_REPAIR: &str = "SELECT sale_id FROM documents INDEXED BY repairs
    WHERE tenant_id = ?1 AND state ->> '$.stamp.needs_repair' AND state ->> 'state' = 'accepted'";
const REVERSED: &str = "EXISTS (SELECT 1 FROM reversals WHERE sale_id = s.id)";
const BLOCKED: &str = "EXISTS (SELECT 1 FROM outcomes WHERE sale_id = s.id AND outcome = 'blocked')";
/// The refunds whose invoice is owed, unless they are from practice or were left to the accountant.
const OWED: &str = "SELECT sale_id FROM documents d INDEXED BY owed_documents
    WHERE tenant_id = ?1 AND state ->> 'state' = 'owed' AND environment = (SELECT environment FROM tenants WHERE id = ?1)
    AND id NOT IN (SELECT document_id FROM interventions)";

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::EnumIter, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SaleState {
    Stamped,
    /// It stands, and the authority has not accepted it.
    Unstamped,
    /// It has a refund that stands.
    Refunded,
    Refund,
    Reversed,
    Blocked,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SaleFilter {
    /// A whole number, or three or more characters of a number, an item or a customer.
    pub search: String,
    /// Only sales with an entry that is not completed, or a document that the authority wants repaired.
    pub queued: bool,
    /// Only refunds whose invoice is owed.
    pub owed: bool,
    pub since: Option<Time>,
    pub before: Option<Time>,
    pub cashier: Option<String>,
    pub method: Option<Method>,
    pub state: Option<SaleState>,
    pub customer_id: Option<Uuid>,
}

impl SaleState {
    /// On the sale `s`.
    fn condition(self) -> String {
        let stamped = format!(
            "(SELECT state ->> 'state' FROM documents WHERE sale_id = s.id ORDER BY {BUYERS_FIRST} LIMIT 1) = 'accepted'"
        );
        match self {
            Self::Stamped => format!("NOT {REVERSED} AND {stamped}"),
            Self::Unstamped => format!("NOT {REVERSED} AND NOT {stamped}"),
            Self::Refunded => "EXISTS (SELECT 1 FROM sales r WHERE r.refund_of = s.id
                               AND NOT EXISTS (SELECT 1 FROM reversals WHERE sale_id = r.id))"
                .into(),
            Self::Refund => "refund_of IS NOT NULL".into(),
            Self::Reversed => format!("{REVERSED} AND NOT {BLOCKED}"),
            Self::Blocked => BLOCKED.into(),
        }
    }
}

impl SaleFilter {
    /// On the sale `s`. It takes the tenant, `since`, `before`, the cashier and the method as `?1` to `?5`, and the customer as `?8`.
    fn condition(&self) -> String {
        let mut parts = vec!["s.tenant_id = ?1".to_owned(), DECIDED.into()];
        let mut require = |applies: bool, part: String| parts.extend(applies.then_some(part));
        require(self.queued, format!("s.id IN ({QUEUED} UNION {TO_REPAIR})"));
        require(self.owed, format!("s.id IN ({OWED})"));
        require(self.since.is_some(), "sold_at >= ?2".into());
        require(self.before.is_some(), "sold_at < ?3".into());
        require(self.cashier.is_some(), "seller_name = ?4".into());
        require(self.customer_id.is_some(), "customer_id = ?8".into());
        require(self.method.is_some(), "EXISTS (SELECT 1 FROM payments WHERE sale_id = s.id AND method = ?5)".into());
        parts.extend(self.state.map(SaleState::condition));
        parts.join(" AND ")
    }
}

impl Read<'_> {
    /// Sales that have left the counter. A search sees only what the digest has taken in.
    pub fn sale_ids(&self, filter: &SaleFilter, page: Page) -> Result<Listed<Uuid>> {
        if *filter == SaleFilter::default() {
            let order = self.newest_first(filter)?;
            let sql =
                format!("SELECT id FROM sales s WHERE tenant_id = ? AND {DECIDED} ORDER BY {order} LIMIT ? OFFSET ?");
            let rows = self.all(&sql, params![self.tenant_id, page.limit, page.offset], first)?;
            return Ok(Listed { rows, total: self.sale_count()? });
        }
        let page_of = |ids: &str| {
            let source = format!("(SELECT s.id, s.seq FROM ({ids}) CROSS JOIN sales s ON s.id = sale_id)");
            self.page(&source, "seq DESC", &[&self.tenant_id], page, first)
        };
        if *filter == (SaleFilter { queued: true, ..SaleFilter::default() }) {
            return page_of(&format!("{QUEUED} UNION {TO_REPAIR}"));
        }
        if *filter == (SaleFilter { owed: true, ..SaleFilter::default() }) {
            return page_of(OWED);
        }
        let ahead = if filter.search.is_empty() { COUNTED_AHEAD } else { SEARCHED_AHEAD };
        let found = self.matching(filter, page.offset.saturating_add(page.limit).saturating_add(ahead))?;
        let total = found.len() as u32;
        Ok(Listed { rows: found.into_iter().skip(page.offset as usize).take(page.limit as usize).collect(), total })
    }

    /// Those by which a filter finds the sale.
    pub(crate) fn states_of(&self, sale_id: Uuid) -> Result<Vec<SaleState>> {
        let conditions: Vec<String> = SaleState::iter().map(SaleState::condition).collect();
        let sql = format!("SELECT {} FROM sales s WHERE id = ?", conditions.join(", "));
        self.one(&sql, [sale_id], |row| {
            Ok(SaleState::iter()
                .enumerate()
                .filter(|(at, _)| row.get(*at).unwrap_or(false))
                .map(|(_, it)| it)
                .collect())
        })
    }

    pub fn repair_count(&self) -> Result<u32> {
        self.one(&format!("SELECT count(*) FROM ({TO_REPAIR})"), [self.tenant_id], first)
    }

    /// `seq` does not tell which of two computers sold later.
    fn newest_first(&self, filter: &SaleFilter) -> Result<&'static str> {
        let by_time = filter.since.or(filter.before).is_some() || self.has_company()?;
        Ok(if by_time { "sold_at DESC, seq DESC" } else { "seq DESC" })
    }

    fn matching(&self, filter: &SaleFilter, most: u32) -> Result<Vec<Uuid>> {
        let wanted = filter.condition();
        let find = |sql: String, search: &str| {
            let values: &[&dyn ToSql] = params![
                self.tenant_id,
                filter.since.map(Ms),
                filter.before.map(Ms),
                filter.cashier,
                filter.method.map(name),
                search,
                most,
                filter.customer_id
            ];
            let used = values.len() - usize::from(filter.customer_id.is_none());
            self.all(&format!("{sql} LIMIT ?7"), &values[..used], first::<Uuid>)
        };
        if filter.search.is_empty() {
            let order = self.newest_first(filter)?;
            return find(format!("SELECT id FROM sales s WHERE {wanted} ORDER BY {order}"), "");
        }
        let of_document = format!("CROSS JOIN sales s ON s.id = d.sale_id WHERE d.tenant_id = ?1 AND {wanted}");
        let by_number = find(format!("SELECT s.id FROM documents d {of_document} AND number = ?6"), &filter.search)?;
        if !by_number.is_empty() {
            return Ok(by_number);
        }
        // A sale may have several revisions. DISTINCT keeps the first of each, and needs no sorting.
        let by_words = format!(
            "SELECT DISTINCT s.id FROM sale_search CROSS JOIN revisions r ON r.seq = sale_search.rowid
             CROSS JOIN documents d ON d.id = document_id {of_document} AND sale_search MATCH ?6
             ORDER BY sale_search.rowid DESC"
        );
        let phrase = format!("\"{}\"", text::fold(&filter.search).replace('"', "\"\"").replace('\0', " "));
        find(by_words, &phrase)
    }
}
