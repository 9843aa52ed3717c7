//! The rows that a ledger held when its journal became a log, in the columns of format 4.

use std::{collections::BTreeMap, mem};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    KeptKind, Write,
    chained::{Anchor, Chained},
    copied::{Copied, copy_cells},
    error::{Error, Result},
    fields::Identifier,
    handles::{FolderWrite, Read},
    inventory::{RECORDED, Table},
    new_row::NewRow,
    recall::Recall,
    record::Record,
    row::Row,
    scope::Author,
    sql::{Sql, first, name},
};

/// A migration holds this many rows of each tenant in memory.
const ROWS_PER_RECORD: usize = 100;

#[derive(Serialize, Deserialize)]
pub(crate) struct Snapshot {
    table: RecordedName,
    /// Set where the record's link answers for its only row.
    #[serde(skip_serializing_if = "Option::is_none")]
    seq: Option<i64>,
    columns: Vec<Identifier>,
    rows: Vec<Vec<Copied>>,
}

#[derive(Serialize, Deserialize)]
#[serde(try_from = "String")]
struct RecordedName(String);

impl TryFrom<String> for RecordedName {
    type Error = String;
    fn try_from(name: String) -> Result<Self, String> {
        let is_recorded = RECORDED.iter().any(|table| table.name == name);
        if is_recorded { Ok(Self(name)) } else { Err(format!("no record makes the table {name}")) }
    }
}

impl Record for Snapshot {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(self.table.0.parse().ok()?, self.seq?))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        let row = |cells: &Vec<Copied>| {
            let named = self.columns.iter().zip(cells);
            named.fold(NewRow::of(&self.table.0), |row, (column, cell)| row.with(column.as_str(), cell))
        };
        self.rows.iter().map(row).collect()
    }

    /// A link of formats 1 to 3 hashes the column as it is.
    fn is_enclosure_packed(&self) -> bool {
        false
    }

    fn arrive(&self, tx: &Write, author: Author) -> Result<()> {
        let kind = match self.table.0.as_str() {
            "sales" => KeptKind::Sale,
            "tills" => KeptKind::Till,
            _ => return Ok(()),
        };
        let at = self.columns.iter().position(|column| column.as_str() == "id");
        for cells in &self.rows {
            if let Some(Copied::Bytes { hex }) = at.and_then(|at| cells.get(at))
                && let Ok(id) = Uuid::from_slice(&hex.0)
            {
                tx.set_keeper(kind, id, author.id, false)?;
            }
        }
        Ok(())
    }
}

impl Recall for Snapshot {
    fn recall(db: &Read, Anchor(table, seq): Anchor) -> Result<Self> {
        let columns = anchored_columns(table).ok_or_else(Error::no_such_row)?;
        let sql = format!("SELECT {columns} FROM {} WHERE seq = ?", name(table));
        let columns = identifiers(columns)?;
        let cells = db.one(&sql, [seq], |row| copy_cells(row, columns.len()))?;
        Ok(Self { table: RecordedName(name(table).into()), seq: Some(seq), columns, rows: vec![cells] })
    }
}

/// The columns of a row that has a snapshot of its own. Stored hashes depend on these lists.
fn anchored_columns(table: Chained) -> Option<&'static str> {
    Some(match table {
        Chained::Revisions => {
            "seq, document_id, revision, issuer, descriptions, customer, made_by, at, form, chain, follows"
        }
        Chained::Requests => "seq, tenant_id, document_id, operation, method, url, headers, sent_at",
        Chained::Replies => "seq, status, headers, error, received_at",
        Chained::StockMovements => "seq, product_id, sale_id, change, at, kind, note, made_by",
        Chained::Interventions => "seq, document_id, action, reason, made_by, at",
        _ => return None,
    })
}

fn identifiers(list: &str) -> Result<Vec<Identifier>> {
    list.split(", ").map(|name| Identifier::new(name.into())).collect()
}

impl FolderWrite<'_> {
    /// Adds every recorded row to its tenant's journal.
    pub(crate) fn take_snapshot(&self, begin_table: impl Fn()) -> Result<()> {
        for table in RECORDED {
            begin_table();
            let columns = self.copied_columns(table)?;
            // A table of a later format does not exist yet.
            if !columns.is_empty() {
                self.copy_table(table, &columns)?;
            }
        }
        Ok(())
    }

    fn copied_columns(&self, table: &Table) -> Result<Vec<Identifier>> {
        if let Some(columns) = table.name.parse().ok().and_then(anchored_columns) {
            return identifiers(columns);
        }
        let sql = "SELECT name FROM pragma_table_info(?) ORDER BY cid";
        let mut names: Vec<String> = self.connection.all(sql, [table.name], first)?;
        if table.key == "rowid" && !names.is_empty() {
            names.push("rowid".into());
        }
        names.into_iter().map(Identifier::new).collect()
    }

    fn copy_table(&self, table: &Table, columns: &[Identifier]) -> Result<()> {
        let log = |tenant_id, seq, rows, enclosure: Option<&[u8]>| {
            let record = Snapshot { table: RecordedName(table.name.into()), seq, columns: columns.to_vec(), rows };
            self.tenant(tenant_id).log(&record, enclosure)
        };
        let mut waiting: BTreeMap<Uuid, Vec<Vec<Copied>>> = BTreeMap::new();
        let mut statement = self.connection.prepare(&copying_query(table, columns))?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let row = &Row::new(row);
            let tenant_id = row.get("owner")?;
            let cells = copy_cells(row, columns.len())?;
            if let Some(seq) = row.get("anchor")? {
                let enclosure: Option<Vec<u8>> = row.get("enclosure")?;
                log(tenant_id, Some(seq), vec![cells], enclosure.as_deref())?;
                continue;
            }
            let batch = waiting.entry(tenant_id).or_default();
            batch.push(cells);
            if batch.len() == ROWS_PER_RECORD {
                log(tenant_id, None, mem::take(batch), None)?;
            }
        }
        for (tenant_id, batch) in waiting {
            if !batch.is_empty() {
                log(tenant_id, None, batch, None)?;
            }
        }
        Ok(())
    }
}

/// Gives the columns with secrets blanked, and then each row's `owner`, `anchor` and `enclosure`.
/// A row that belongs to no tenant is left for `verify` to name.
fn copying_query(table: &Table, columns: &[Identifier]) -> String {
    let Table { name, key, tenant, recorded_rows, secret } = table;
    let shown = columns.iter().map(|column| match secret {
        Some(secret) if secret.column == column.as_str() => secret.blank,
        _ => column.as_str(),
    });
    let shown = shown.collect::<Vec<_>>().join(", ");
    let chained: Option<Chained> = name.parse().ok();
    let enclosure = chained.and_then(Chained::enclosure_column);
    // A row needs a link of its own if it keeps an enclosure, or if no earlier link answers for it.
    let anchor = match chained {
        Some(_) if enclosure.is_some() => "seq".to_owned(),
        Some(table) if !table.had_row_hashes() => format!("iif({}, seq, NULL)", table.linked_rows()),
        _ => "NULL".to_owned(),
    };
    let enclosure = enclosure.unwrap_or("NULL");
    format!(
        "SELECT {shown}, {tenant} AS owner, {anchor} AS anchor, {enclosure} AS enclosure FROM {name} t
         WHERE {recorded_rows} AND +owner IN (SELECT tenant_id FROM journal_heads) ORDER BY {key}"
    )
}
