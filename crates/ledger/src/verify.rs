//! Checks that nothing in the ledger was altered.

use strum::IntoEnumIterator;
use uuid::Uuid;

use crate::{
    error::{Error, Result},
    handles::{FolderRead, Read},
    journal::{Hash, Kind, START},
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
    "SELECT 'documents row ' || seq || ' (' || number || '): its state is not that of its last event'
     FROM documents d WHERE state IS NOT (SELECT state FROM events WHERE document_id = d.id ORDER BY seq DESC LIMIT 1)",
    "SELECT 'sales row ' || seq || ': it has no document' FROM sales s
     WHERE NOT EXISTS (SELECT 1 FROM documents WHERE sale_id = s.id)",
    "SELECT 'product ' || sku || ': its stock is not the sum of its movements' FROM products p
     LEFT JOIN (SELECT product_id, sum(change) AS moved FROM stock_movements GROUP BY product_id) ON product_id = p.id
     WHERE stock <> coalesce(moved, 0)",
    "SELECT \"table\" || ' row ' || coalesce(rowid, '?') || ': it refers to a missing row of ' || parent
     FROM pragma_foreign_key_check",
    "SELECT 'the file is damaged: ' || quick_check FROM pragma_quick_check WHERE quick_check <> 'ok'",
];

impl FolderRead<'_> {
    pub fn verify(&self) -> Result<Verification> {
        let mut report = Verification::default();
        for tenant_id in self.tenant_ids()? {
            self.tenant(tenant_id).verify_chain(&mut report)?;
        }
        for table in Kind::iter().map(name) {
            let sql = format!(
                "SELECT '{table} row ' || seq || ': it is not in the chain' FROM {table}
                 WHERE seq NOT IN (SELECT row_seq FROM journal WHERE kind = '{table}')"
            );
            report.faults.extend(self.connection.all(&sql, [], first)?);
        }
        for rule in RULES {
            report.faults.extend(self.connection.all(rule, [], first)?);
        }
        for (tenant_id, id) in self.connection.all("SELECT tenant_id, id FROM sales", [], |row| row.try_into())? {
            report.sales += 1;
            match self.tenant(tenant_id).sale(id) {
                Ok(_) => {}
                Err(error @ Error::Unbalanced(_)) => report.faults.push(error.to_string()),
                Err(error) => report.faults.push(format!("sale {id} cannot be read: {error}")),
            }
        }
        Ok(report)
    }
}
impl Read<'_> {
    fn verify_chain(&self, report: &mut Verification) -> Result<()> {
        let tenant_id = self.tenant_id;
        let sql = "SELECT position, kind, row_seq, hash FROM journal WHERE tenant_id = ? ORDER BY position";
        let mut statement = self.connection.prepare(sql)?;
        let mut last = (0, START);
        for link in statement.query_map([tenant_id], |row| <(i64, String, i64, Vec<u8>)>::try_from(row))? {
            let (position, table, seq, hash) = link?;
            let hash = Hash::try_from(hash).unwrap_or(START);
            let expected = table.parse().ok().map(|kind| self.link_hash(&last.1, kind, seq)).transpose()?;
            if position != last.0 + 1 {
                report.faults.push(format!("tenant {tenant_id}: the chain lacks link {}", last.0 + 1));
            } else if expected != Some(hash) {
                let belongs_to = self.owner_of(&table, seq).map_or(String::new(), |owner| format!(" ({owner})"));
                report.faults.push(format!("{table} row {seq}{belongs_to}: it was altered or removed"));
            }
            report.links += 1;
            last = (position, hash);
        }
        if last != self.journal_head()? {
            report.faults.push(format!("tenant {tenant_id}: the chain is cut short after link {}", last.0));
        }
        Ok(())
    }

    /// The sale that a row belongs to, if it can still be traced.
    fn owner_of(&self, table: &str, seq: i64) -> Option<String> {
        let condition = match table.parse().ok()? {
            Kind::Sales => "sale_id = (SELECT id FROM sales WHERE seq = ?)".to_owned(),
            Kind::Outcomes | Kind::Reversals => format!("sale_id = (SELECT sale_id FROM {table} WHERE seq = ?)"),
            Kind::Documents => "seq = ?".to_owned(),
            Kind::Revisions | Kind::Events => format!("id = (SELECT document_id FROM {table} WHERE seq = ?)"),
            Kind::Requests | Kind::Replies => "id = (SELECT document_id FROM requests WHERE seq = ?)".to_owned(),
            Kind::Policies | Kind::Audit | Kind::Shifts | Kind::CashMovements | Kind::Reports | Kind::Exceptions => {
                return None;
            }
        };
        let sql = format!("SELECT number, sale_id FROM documents WHERE {condition}");
        let (number, sale_id): (String, Uuid) = self.one(&sql, [seq], |row| row.try_into()).ok()?;
        Some(format!("{number}, sale {sale_id}"))
    }
}
