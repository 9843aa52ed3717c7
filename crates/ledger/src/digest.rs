//! Totals for reports, and the index that sales are searched by. Both follow the journal a little behind, so a
//! sale's commit pays for neither and a year's report reads days instead of sales.

use rusqlite::params;
use sello_core::{sale::Customer, text};

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    handles::{Read, Write},
    journal::anchor,
    record::RecordKind,
    records::snapshot::Snapshot,
    sql::{Columns, Sql, first, name},
    summing::Sums,
};

/// About ten sales.
const LINKS_AT_ONCE: u32 = 90;
/// Other tenants' links are passed over this many at a time.
const LINKS_SEARCHED: i64 = 2_000;

impl Read<'_> {
    /// How far in the journal the totals are, and the search index.
    fn digested(&self) -> Result<(i64, i64)> {
        let sql = "SELECT position, indexed FROM digests WHERE tenant_id = ?";
        Ok(self.find(sql, [self.tenant_id], |row| row.tuple())?.unwrap_or((0, 0)))
    }

    /// The next few links, each with its `seq` and the row that it brought. A snapshot only repeats rows of earlier links.
    fn links_after(&self, seq: i64) -> Result<Vec<(i64, Option<Anchor>)>> {
        let sql = "SELECT seq, iif(kind = ?1, NULL, row_table) AS row_table, row_seq FROM links
                   WHERE +tenant_id = ?2 AND seq > ?3 AND seq <= ?4 ORDER BY seq LIMIT ?5";
        let end = self.last_link()?.min(seq.saturating_add(LINKS_SEARCHED));
        let values = params![Snapshot::NAME, self.tenant_id, seq, end, LINKS_AT_ONCE];
        let links = self.all(sql, values, |row| Ok((row.get("seq")?, anchor(row)?)))?;
        Ok(if links.is_empty() && end > seq { vec![(end, None)] } else { links })
    }

    /// The `seq` of the tenant's newest link, of whichever node.
    fn last_link(&self) -> Result<i64> {
        let sql = "SELECT coalesce(max((SELECT seq FROM journal WHERE node_number = number ORDER BY position DESC LIMIT 1)), 0)
                   FROM journal_nodes WHERE tenant_id = ?";
        self.one(sql, [self.tenant_id], first)
    }

    /// How many links of the journal the digest is behind, those of other tenants among them.
    pub fn digest_lag(&self) -> Result<i64> {
        Ok(self.last_link()? - self.digested()?.0)
    }
}

impl Write<'_> {
    /// Takes in a few more links of the journal, and returns whether there were any.
    pub fn digest_some(&self) -> Result<bool> {
        let tenant = self.profile()?;
        let (position, indexed) = self.digested()?;
        if position == 0 && self.trim_totals()? {
            return Ok(true);
        }
        // Before the links, so that a digest with no lag has these too.
        if self.index_movements()? {
            return Ok(true);
        }
        let links = self.links_after(position)?;
        let mut sums = Sums::new();
        for &(position, anchor) in &links {
            let Some(anchor @ Anchor(table, seq)) = anchor else { continue };
            self.sum_row(&tenant, anchor, &mut sums)?;
            if table == Chained::Revisions && position > indexed {
                self.index_revision(seq)?;
            }
        }
        for ((environment, dimension, day, key), figures) in sums {
            self.add_to_total(name(environment), dimension, day, &key, figures)?;
        }
        let Some((position, ..)) = links.last() else { return Ok(false) };
        let sql = "INSERT INTO digests (tenant_id, position, indexed) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET position = ?2, indexed = ?3";
        self.run(sql, params![self.tenant_id, position, indexed.max(*position)])?;
        Ok(true)
    }

    /// Days depend on the time zone, so a new zone starts the totals again.
    pub fn forget_totals(&self) -> Result<()> {
        self.run("UPDATE digests SET position = 0 WHERE tenant_id = ?", [self.tenant_id])
    }

    /// Removes some of the totals that were forgotten, and returns whether there were any.
    fn trim_totals(&self) -> Result<bool> {
        let sql = "DELETE FROM totals WHERE tenant_id = ?1 AND (environment, dimension, day, key) IN
                   (SELECT environment, dimension, day, key FROM totals WHERE tenant_id = ?1 LIMIT 200)";
        Ok(self.connection.run(sql, [self.tenant_id])? > 0)
    }

    fn index_revision(&self, seq: i64) -> Result<()> {
        let sql = "SELECT number, wording, customer FROM worded_revisions r JOIN documents d ON d.id = document_id
                   WHERE r.seq = ?";
        let words = self.one(sql, [seq], |row| {
            let mut words: Vec<String> = row.json("wording")?;
            words.push(row.get("number")?);
            words.extend(row.optional_json::<Customer>("customer")?.into_iter().flat_map(|it| [it.name, it.tax_id]));
            Ok(text::fold(&words.join("\n")))
        })?;
        self.run("INSERT INTO sale_search (rowid, words) VALUES (?, ?)", params![seq, words])
    }
}
