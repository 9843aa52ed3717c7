//! What a node recorded after its chain had forked, on its way to the home.
//!
//! Its rows and receipt numbers are taken on the line that the shop knows, so a branch is kept and never applied.

use std::iter::successors;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Error, Parcel, Read, Result, Write,
    journal::{Body, Hash, Link, hash},
    parcel::Waymark,
    sql::first,
    walk::Whole,
};

/// Places in a node's own chain, newest first and ever further apart. They show roughly where it has forked.
#[derive(Serialize, Deserialize)]
pub struct Waymarks {
    pub(crate) node_id: Uuid,
    pub(crate) marks: Vec<Waymark>,
}

/// As many as a position has bits, and the head.
pub(crate) const MOST_WAYMARKS: usize = 65;

impl Read<'_> {
    pub fn waymarks(&self) -> Result<Waymarks> {
        let head = self.journal_head()?.ok_or_else(Error::no_such_row)?;
        let steps_back = successors(Some(1_i64), |steps| steps.checked_mul(2));
        let mut marks = vec![Waymark(head.position, head.hash)];
        for position in steps_back.map(|steps| head.position - steps).take_while(|position| *position > 0) {
            marks.extend(self.hash_at(head.node_id, position)?.map(|hash| Waymark(position, hash)));
        }
        Ok(Waymarks { node_id: head.node_id, marks })
    }

    /// Whether the parcel has a record of that computer's in a place where this ledger has another.
    pub fn shows_fork_of(&self, computer_id: Uuid, parcel: &Parcel) -> Result<bool> {
        for Whole { link, .. } in &parcel.records {
            if self.hash_at(link.node_id, link.position)?.is_some_and(|known| known != link.hash) {
                return Ok(self.computer_of(link.node_id)? == Some(computer_id));
            }
        }
        Ok(false)
    }

    /// On the line that counts, or on a branch.
    fn has_link(&self, node_id: Uuid, position: i64, hash: Hash) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM branch_links
                   WHERE tenant_id = ? AND node_id = ? AND position = ? AND hash = ?)";
        Ok(self.hash_at(node_id, position)? == Some(hash)
            || self.one(sql, params![self.tenant_id, node_id, position, hash], first)?)
    }

    /// Zero if this ledger has none of them.
    fn furthest_of(&self, Waymarks { node_id, marks }: &Waymarks) -> Result<i64> {
        for Waymark(position, hash) in marks.iter().take(MOST_WAYMARKS) {
            if self.has_link(*node_id, *position, *hash)? {
                return Ok(*position);
            }
        }
        Ok(0)
    }

    /// The branch that the record continues, which is `new_id` if it leaves the line that counts.
    fn branch_of(&self, Whole { link, body }: &Whole, new_id: Uuid) -> Result<Option<Uuid>> {
        let body = Body::from_bytes(body);
        let sql = "SELECT hash, branch_id FROM branch_links WHERE tenant_id = ? AND node_id = ? AND position = ?";
        let place = params![self.tenant_id, link.node_id, link.position.saturating_sub(1)];
        let mut before: Vec<(Hash, Uuid)> = self.all(sql, place, |row| Ok((hash(row)?, row.get("branch_id")?)))?;
        before.extend(self.before(link, body)?.map(|(_, hash)| (hash, new_id)));
        Ok(before.into_iter().find(|(hash, _)| link.hash_after(hash, body) == link.hash).map(|(_, id)| id))
    }
}

impl Write<'_> {
    /// Keeps what is new in a forked computer's parcel. Returns the position up to which this ledger now has its line.
    pub fn keep_branch(&self, computer_id: Uuid, waymarks: &Waymarks, mut parcel: Parcel, new_id: Uuid) -> Result<i64> {
        let node_id = waymarks.node_id;
        if self.computer_of(node_id)? != Some(computer_id) {
            return Err(Error::BrokenChain { node_id, position: 0 });
        }
        let mut through = self.furthest_of(waymarks)?;
        let mut known = 0;
        for Whole { link, .. } in &parcel.records {
            if !self.has_link(node_id, link.position, link.hash)? {
                break;
            }
            through = through.max(link.position);
            known += 1;
        }
        parcel.records.drain(..known);
        let (Some(first), Some(last)) = (parcel.records.first(), parcel.records.last()) else { return Ok(through) };
        // Its sender starts again from further back.
        let Some(branch_id) = self.branch_of(first, new_id)? else { return Ok(through) };
        check_chain(&parcel.records, self.tenant_id, node_id)?;
        self.record_branch(branch_id, computer_id, &parcel)?;
        Ok(last.link.position)
    }
}

pub(crate) fn check_chain(records: &[Whole], tenant_id: Uuid, node_id: Uuid) -> Result<()> {
    let mut before: Option<&Link> = None;
    for Whole { link, body } in records {
        let follows = |before: &Link| {
            before.position.checked_add(1) == Some(link.position)
                && link.hash_after(&before.hash, Body::from_bytes(body)) == link.hash
        };
        if (link.tenant_id, link.node_id) != (tenant_id, node_id) || !before.is_none_or(follows) {
            return Err(link.broken());
        }
        before = Some(link);
    }
    Ok(())
}
