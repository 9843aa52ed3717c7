//! Checks that nothing in the ledger was altered.

use std::collections::{BTreeMap, HashSet};

use strum::IntoEnumIterator;
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    error::{Error, Result},
    handles::{FolderRead, Read},
    journal::{BODILESS, Body, Hash, Head, Link, START},
    record::{Record, RecordKind},
    records::{kinds::decode, nodes::may_follow, snapshot::Snapshot},
    seqs,
    sql::{Sql, first, name},
};

#[derive(Debug, Default)]
pub struct Verification {
    pub sales: usize,
    pub links: usize,
    /// Each names a row. Empty if the ledger is whole.
    pub faults: Vec<String>,
}

/// Each query returns one sentence for every row that breaks a rule.
const RULES: &[&str] = &[
    "SELECT 'series ' || series || ': ' || count(*) || ' documents carry the numbers ' || min(ordinal) || ' to ' || max(ordinal)
     FROM documents d GROUP BY tenant_id, series
     HAVING min(ordinal) < 1 OR max(ordinal) - count(*) <> (
         SELECT coalesce(sum(last - first + 1), 0) FROM skipped_numbers s
         WHERE s.tenant_id = d.tenant_id AND s.series = d.series
         AND last < (SELECT max(ordinal) FROM documents WHERE tenant_id = s.tenant_id AND series = s.series))",
    "SELECT 'sales row ' || seq || ': it has no document' FROM sales s
     WHERE NOT EXISTS (SELECT 1 FROM documents WHERE sale_id = s.id)",
    "SELECT 'product ' || sku || ': its stock is not the sum of its movements' FROM products p
     LEFT JOIN (SELECT product_id, sum(change) AS moved FROM stock_movements GROUP BY product_id) ON product_id = p.id
     WHERE stock <> coalesce(moved, 0)",
    "SELECT 'gift card ' || substr(code, -4) || ': more was spent than it held' FROM gift_cards c
     WHERE (SELECT sum(amount) FROM balance_movements WHERE tenant_id = c.tenant_id AND holder_id = c.id) < 0
     AND id NOT IN (SELECT subject_id FROM unheld) AND id NOT IN (SELECT holder_id FROM balances_elsewhere)",
    "SELECT 'the depth of the queue is not that of its entries' WHERE EXISTS (SELECT * FROM queueing EXCEPT SELECT * FROM queued_sales)
     OR EXISTS (SELECT tenant_id, sum(entries), count(since) FROM queueing GROUP BY tenant_id EXCEPT SELECT * FROM queue_depths)
     OR (SELECT total(entries) FROM queueing) <> (SELECT total(entries) FROM queue_depths)",
    "SELECT \"table\" || ' row ' || coalesce(rowid, '?') || ': it refers to a missing row of ' || parent
     FROM pragma_foreign_key_check",
    "SELECT 'the file is damaged: ' || quick_check FROM pragma_quick_check WHERE quick_check <> 'ok'",
];

impl FolderRead<'_> {
    pub fn verify(&self) -> Result<Verification> {
        let mut report = Verification::default();
        self.verify_chains(&mut report)?;
        for table in Chained::iter() {
            report.faults.extend(self.unchained_rows(table)?);
        }
        // SQLite's check would otherwise hold the search index against what this connection last saw of it.
        self.connection.all("SELECT rowid FROM sale_search WHERE words MATCH 'any' LIMIT 1", [], first::<i64>)?;
        // Two nodes of one computer may each have had the last word on a document, unknown to the other.
        let last_states = format!(
            "SELECT 'documents row ' || seq || ' (' || number || '): its state is not that of its last event'
             FROM documents d WHERE state NOT IN
             (SELECT state FROM (SELECT state, max(seq) FROM events WHERE document_id = d.id GROUP BY {}))",
            seqs::writer_of_row()
        );
        for rule in RULES.iter().copied().chain([&*last_states]) {
            report.faults.extend(self.connection.all(rule, [], first)?);
        }
        for (tenant_id, id) in self.connection.all("SELECT tenant_id, id FROM sales", [], |row| row.tuple())? {
            report.sales += 1;
            match self.tenant(tenant_id).sale(id) {
                Ok(_) => {}
                Err(error @ Error::Unbalanced(_)) => report.faults.push(error.to_string()),
                Err(error) => report.faults.push(format!("sale {id} cannot be read: {error}")),
            }
        }
        Ok(report)
    }

    fn verify_chains(&self, report: &mut Verification) -> Result<()> {
        let mut reached: BTreeMap<Uuid, Option<Head>> = self.tenant_ids()?.into_iter().map(|id| (id, None)).collect();
        // A migrated row may have two links, and is named once.
        let mut named = HashSet::new();
        self.walk_journal(|link, body| {
            let db = self.tenant(link.tenant_id);
            let last = match link.is_received {
                true => {
                    db.before(link, body)?.map(|(node_id, hash)| Head { node_id, position: link.position - 1, hash })
                }
                false => reached.insert(link.tenant_id, Some(link.as_head())).flatten(),
            };
            if let Some(fault) = db.fault_of(link, body, last)?
                && named.insert(fault.clone())
            {
                report.faults.push(fault);
            }
            report.links += 1;
            Ok(())
        })?;
        for (tenant_id, last) in reached {
            if last.is_none() || last != self.tenant(tenant_id).journal_head()? {
                let position = last.map_or(0, |last| last.position);
                report.faults.push(format!("tenant {tenant_id}: the chain is cut short after link {position}"));
            }
        }
        Ok(())
    }

    fn unchained_rows(&self, table: Chained) -> Result<Vec<String>> {
        let linked_rows = table.linked_rows();
        // A snapshot must not vouch for a row that was slipped in before the migration.
        let not_vouching = table.had_row_hashes().then_some(Snapshot::NAME);
        let table = name(table);
        let sql = format!(
            "SELECT '{table} row ' || seq || ': it is not in the chain' FROM {table} WHERE {linked_rows} AND seq NOT IN
             (SELECT row_seq FROM links WHERE row_table = '{table}' AND row_seq IS NOT NULL AND kind IS NOT ?)"
        );
        self.connection.all(&sql, [not_vouching], first)
    }
}

impl Read<'_> {
    fn fault_of(&self, link: &Link, body: Body, last: Option<Head>) -> Result<Option<String>> {
        let tenant_id = self.tenant_id;
        let position = last.map_or(0, |last| last.position).saturating_add(1);
        if link.position != position {
            return Ok(Some(format!("tenant {tenant_id}: the chain lacks link {position}")));
        }
        let is_by_its_node = last.is_none_or(|last| may_follow(link, &last));
        let previous = last.map_or(START, |last| last.hash);
        if is_by_its_node && self.is_intact(link, body, &previous)? {
            return Ok(None);
        }
        let Some(anchor @ Anchor(table, seq)) = link.anchor else {
            return Ok(Some(format!("tenant {tenant_id}: link {position} was altered")));
        };
        let belongs_to = self.owner_of(anchor).map_or(String::new(), |owner| format!(" ({owner})"));
        Ok(Some(format!("{} row {seq}{belongs_to}: it was altered or removed", name(table))))
    }

    /// Whether the link's hash is right, and its append-only rows are as its record says.
    fn is_intact(&self, link: &Link, body: Body, previous: &Hash) -> Result<bool> {
        if link.version == BODILESS {
            let Some(Anchor(table, seq)) = link.anchor else { return Ok(false) };
            return Ok(self.row_hash(previous, table, seq)? == Some(link.hash));
        }
        if link.hash_after(previous, body) != link.hash {
            return Ok(false);
        }
        if link.is_received && link.anchor.is_none() {
            // It may have taken no effect. A row that it did make would be named as outside the chain.
            return Ok(true);
        }
        match decode(&link.kind, link.version, body.fields) {
            Ok(Some(record)) => Ok(record.anchor() == link.anchor && self.shows(&*record)?),
            // A kind of a later release made no row here.
            Ok(None) => Ok(link.anchor.is_none()),
            Err(_) => Ok(false),
        }
    }

    fn shows(&self, record: &dyn Record) -> Result<bool> {
        // Later records may have changed the rows of one that has no anchor.
        if record.anchor().is_none() {
            return Ok(true);
        }
        for row in record.rows(self.tenant_id) {
            if !row.is_stored(self)? {
                return Ok(false);
            }
        }
        Ok(!record.has_stray_parts(self)?)
    }

    /// The sale that a row belongs to, if it can still be traced.
    fn owner_of(&self, Anchor(table, seq): Anchor) -> Option<String> {
        let source = name(table);
        let condition = match table {
            Chained::Sales => "sale_id = (SELECT id FROM sales WHERE seq = ?)".to_owned(),
            Chained::Outcomes | Chained::Reversals => format!("sale_id = (SELECT sale_id FROM {source} WHERE seq = ?)"),
            Chained::Documents => "seq = ?".to_owned(),
            Chained::Revisions | Chained::Events | Chained::Interventions => {
                format!("id = (SELECT document_id FROM {source} WHERE seq = ?)")
            }
            Chained::Requests | Chained::Replies => "id = (SELECT document_id FROM requests WHERE seq = ?)".to_owned(),
            Chained::Policies
            | Chained::Audit
            | Chained::Shifts
            | Chained::CashMovements
            | Chained::Reports
            | Chained::Exceptions
            | Chained::BalanceMovements
            | Chained::StockMovements => return None,
        };
        let sql = format!("SELECT number, sale_id FROM documents WHERE {condition}");
        let (number, sale_id): (String, Uuid) = self.one(&sql, [seq], |row| row.tuple()).ok()?;
        Some(format!("{number}, sale {sale_id}"))
    }
}
