//! Totals for reports, and the index that sales are searched by. Both follow the journal a little behind, so a
//! sale's commit pays for neither and a year's report reads days instead of sales.

use chrono_tz::Tz;
use rusqlite::params;
use sello_core::{sale::Customer, text};

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    handles::{Read, Write},
    journal::anchor,
    record::RecordKind,
    records::snapshot::Snapshot,
    row::Row,
    sql::{Columns, Sql, first, name},
    summing::Sums,
};

/// About twenty sales, which take two milliseconds to write.
const LINKS_AT_ONCE: u32 = 180;
/// Other tenants' links are passed over this many at a time.
const LINKS_SEARCHED: i64 = 2_000;

/// What the next few links add to the digest. It is worked out beside the writer, which then only has to store it.
pub struct Digested {
    from: Progress,
    to: i64,
    time_zone: Tz,
    sums: Sums,
    /// By the `seq` of their revision.
    words: Vec<(i64, String)>,
}

/// How far in the journal the totals are, and the search index.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Progress {
    summed: i64,
    indexed: i64,
}

impl Read<'_> {
    fn digest_progress(&self) -> Result<Progress> {
        let sql = "SELECT position, indexed FROM digests WHERE tenant_id = ?";
        let progress = |row: &Row| Ok(Progress { summed: row.get("position")?, indexed: row.get("indexed")? });
        Ok(self.find(sql, [self.tenant_id], progress)?.unwrap_or_default())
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
    pub fn last_link(&self) -> Result<i64> {
        let sql = "SELECT coalesce(max((SELECT seq FROM journal WHERE node_number = number ORDER BY position DESC LIMIT 1)), 0)
                   FROM journal_nodes WHERE tenant_id = ?";
        self.one(sql, [self.tenant_id], first)
    }

    /// `None` once the digest has reached the link `end`.
    pub fn digest_towards(&self, end: i64) -> Result<Option<Digested>> {
        let from = self.digest_progress()?;
        if from.summed >= end {
            return Ok(None);
        }
        let links = self.links_after(from.summed)?;
        let Some(&(to, _)) = links.last() else { return Ok(None) };
        let tenant = self.profile()?;
        let (mut sums, mut words) = (Sums::new(), Vec::new());
        for (position, anchor) in links {
            let Some(anchor @ Anchor(table, seq)) = anchor else { continue };
            self.sum_row(&tenant, anchor, &mut sums)?;
            if table == Chained::Revisions && position > from.indexed {
                words.push((seq, self.words_of_revision(seq)?));
            }
        }
        Ok(Some(Digested { from, to, time_zone: tenant.time_zone, sums, words }))
    }

    fn words_of_revision(&self, seq: i64) -> Result<String> {
        let sql = "SELECT number, wording, customer FROM worded_revisions r JOIN documents d ON d.id = document_id
                   WHERE r.seq = ?";
        self.one(sql, [seq], |row| {
            let mut words: Vec<String> = row.json("wording")?;
            words.push(row.get("number")?);
            words.extend(row.optional_json::<Customer>("customer")?.into_iter().flat_map(|it| [it.name, it.tax_id]));
            Ok(text::fold(&words.join("\n")))
        })
    }
}

impl Write<'_> {
    /// Does a step of storing it, and returns whether there is more. It is dropped if another caller was quicker, or if
    /// the time zone has changed.
    pub fn store_digested(&self, digested: &Digested) -> Result<bool> {
        let Digested { from, to, time_zone, sums, words } = digested;
        if self.digest_progress()? != *from || self.profile()?.time_zone != *time_zone {
            return Ok(false);
        }
        if from.summed == 0 && self.trim_totals()? {
            return Ok(true);
        }
        // Before the links, so that a digest with no lag has these too.
        if self.index_movements()? {
            return Ok(true);
        }
        for ((environment, dimension, day, key), figures) in sums {
            self.add_to_total(name(*environment), *dimension, *day, key, *figures)?;
        }
        for (seq, words) in words {
            self.run("INSERT INTO sale_search (rowid, words) VALUES (?, ?)", params![seq, words])?;
        }
        let sql = "INSERT INTO digests (tenant_id, position, indexed) VALUES (?1, ?2, ?3)
                   ON CONFLICT DO UPDATE SET position = ?2, indexed = ?3";
        self.run(sql, params![self.tenant_id, to, from.indexed.max(*to)])?;
        Ok(false)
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
}
