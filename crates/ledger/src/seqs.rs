//! How append-only rows are numbered, so that a row has the same `seq` in every ledger of its shop.
//!
//! A shop on one computer counts from 1. Once it has more, or a head office, a `seq` is a tick, the writer's slot and a count within the
//! record. The tick is past every row that the writer has seen, so `seq` still puts a cause before its effect.

use sello_core::limits;
use uuid::Uuid;

use crate::{Error, Read, Result, chained::Chained, sql::name};

/// A sale numbers its stock movements in a row.
const RUN_BITS: u32 = 10;
/// Two of a shop's twenty nodes draw the same slot once in twenty thousand shops.
const SLOT_BITS: u32 = 22;
const TICK_SHIFT: u32 = RUN_BITS + SLOT_BITS;
const SLOT_MASK: i64 = (1 << SLOT_BITS) - 1;
/// A billion ticks, which leaves as many again to count on from any that is received.
const HIGHEST_RECEIVED: i64 = 1 << 62;

const _: () = assert!(limits::LINES_PER_SALE <= 1 << RUN_BITS);

/// The end of a node's id is random.
fn slot_of(node_id: Uuid) -> i64 {
    node_id.as_u128() as i64 & SLOT_MASK
}

/// Tells the rows of one writer from another's, in SQL.
pub(crate) fn writer_of_row() -> String {
    format!("iif(seq >> {TICK_SHIFT} = 0, 0, (seq >> {RUN_BITS}) & {SLOT_MASK})")
}

/// Whether a node of a shop with several computers could have given a row this number.
pub(crate) fn is_of_node(seq: i64, node_id: Uuid) -> bool {
    (1 << TICK_SHIFT..HIGHEST_RECEIVED).contains(&seq) && (seq >> RUN_BITS) & SLOT_MASK == slot_of(node_id)
}

impl Read<'_> {
    pub(crate) fn next_seq(&self, table: Chained) -> Result<i64> {
        let sql = format!(
            "SELECT (SELECT coalesce(max(seq), 0) FROM {}), node_id,
                    EXISTS (SELECT 1 FROM computers WHERE tenant_id = ?1) OR EXISTS (SELECT 1 FROM offices WHERE id = ?1)
             FROM journal_heads WHERE tenant_id = ?1",
            name(table)
        );
        let (last, node_id, is_shared): (i64, Uuid, bool) = self.one(&sql, [self.tenant_id], |row| row.tuple())?;
        let tick = last >> TICK_SHIFT;
        // A lone neighbour in the same file takes to slots too, or it would count on into somebody's.
        if tick == 0 && !is_shared {
            return Ok(last + 1);
        }
        let start = (tick + 1).checked_mul(1 << TICK_SHIFT).ok_or_else(Error::no_such_row)?;
        Ok(start | slot_of(node_id) << RUN_BITS)
    }

    /// Whether a node of that id would number its rows as one of this file's does.
    pub fn is_slot_taken(&self, node_id: Uuid) -> Result<bool> {
        let nodes: Vec<Uuid> =
            self.all("SELECT node_id FROM journal_nodes UNION SELECT id FROM computers", [], crate::sql::first)?;
        Ok(nodes.into_iter().any(|other| slot_of(other) == slot_of(node_id)))
    }
}
