//! How far a journal has come, in few enough bytes to be noted elsewhere after every commit.

use std::collections::BTreeMap;

use rusqlite::params;
use sello_core::{
    money::{Money, Quantity},
    sale::Environment,
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    handles::{FolderRead, Owned, Read},
    journal::{Hash, Head, link},
    record::RecordKind,
    records::{access::KeyRevoked, nodes::PredecessorsRetired},
    sql::{Columns, Sql, Time, first, name},
};

/// A node's newest link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub tenant_id: Uuid,
    pub node_id: Uuid,
    pub position: i64,
    #[serde(with = "hex::serde")]
    hash: Hash,
    /// Those since the mark before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deeds: Vec<Deed>,
}

/// What must not be done a second time, or undone, even if its records are lost.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    Issued(Issued),
    Reversed { sale_id: Uuid },
    ShiftClosed { report_id: Uuid, till_id: Uuid, z_number: u32 },
    BalanceMoved { movement_id: Uuid, holder_id: Uuid, amount: Money, is_practice: bool },
    KeysRevoked(Vec<Uuid>),
    NodesRetired(Vec<Uuid>),
}

/// A document that took a number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Issued {
    pub document_id: Uuid,
    pub sale_id: Uuid,
    pub series: String,
    pub ordinal: u32,
    pub is_live: bool,
    pub total: Money,
    pub sold_at: Time,
    /// A digest of its sale's idempotency key.
    pub key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refund: Option<Returned>,
}

/// What a refund took back.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Returned {
    pub sale_id: Uuid,
    /// Each with its line of that sale.
    pub quantities: Vec<(u32, Quantity)>,
}

impl Issued {
    pub fn digest_of_key(key: &str) -> String {
        hex::encode(&Sha256::digest(key)[..8])
    }
}

impl Deed {
    pub fn issued(&self) -> Option<&Issued> {
        if let Self::Issued(issued) = self { Some(issued) } else { None }
    }
}

impl Mark {
    fn of(tenant_id: Uuid, Head { node_id, position, hash }: Head) -> Self {
        Self { tenant_id, node_id, position, hash, deeds: Vec::new() }
    }
}

impl FolderRead<'_> {
    /// Each tenant's, with no deeds.
    pub fn marks(&self) -> Result<Vec<Mark>> {
        let mut marks = Vec::new();
        for tenant_id in self.tenant_ids()? {
            // A computer that is still joining has written nothing.
            let head = self.tenant(tenant_id).journal_head()?.filter(|head| head.position > 0);
            marks.extend(head.map(|head| Mark::of(tenant_id, head)));
        }
        Ok(marks)
    }

    /// One for each tenant that has a record of its own from `first` to `last`, which count as the journal's `seq` does.
    pub(crate) fn marks_between(&self, first: i64, last: i64) -> Result<Vec<Mark>> {
        let mut marks: BTreeMap<Uuid, Mark> = BTreeMap::new();
        let sql = "SELECT * FROM links WHERE seq BETWEEN ? AND ? AND NOT is_received ORDER BY seq";
        for link in self.connection.all(sql, [first, last], link)? {
            let db = self.tenant(link.tenant_id);
            let mut deeds = marks.remove(&link.tenant_id).map_or(Vec::new(), |earlier| earlier.deeds);
            let deed = match (link.kind.as_str(), link.anchor) {
                (KeyRevoked::NAME, _) => Some(db.revoked_keys()?),
                (PredecessorsRetired::NAME, _) => Some(db.nodes_before(link.node_id)?),
                (_, Some(anchor)) => self.deed_of(anchor)?.map(|(_, deed)| deed),
                (_, None) => None,
            };
            deeds.extend(deed.filter(|deed| deeds.last() != Some(deed)));
            marks.insert(link.tenant_id, Mark { deeds, ..Mark::of(link.tenant_id, link.as_head()) });
        }
        Ok(marks.into_values().collect())
    }

    pub fn has_reached(&self, mark: &Mark) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM links WHERE node_id = ? AND position = ? AND hash = ?)";
        self.connection.one(sql, params![mark.node_id, mark.position, mark.hash], first)
    }

    /// Shows `look` each deed that can still be read, with its tenant. The ledger may be of any format, and damaged.
    pub(crate) fn walk_deeds(&self, mut look: impl FnMut(Uuid, Deed) -> Result<()>) -> Result<()> {
        // What another computer did comes from that computer again, and is not lost.
        let may_have_received = self.connection.column_exists(None, "journal", "is_received").unwrap_or(false);
        for table in [Chained::Documents, Chained::Reversals, Chained::Reports, Chained::BalanceMovements] {
            let mut sql = format!("SELECT seq FROM {}", name(table));
            if may_have_received {
                sql +=
                    &format!(" EXCEPT SELECT row_seq FROM links WHERE is_received AND row_table = '{}'", name(table));
            }
            for seq in self.connection.all(&sql, [], first).unwrap_or_default() {
                if let Ok(Some((tenant_id, deed))) = self.deed_of(Anchor(table, seq)) {
                    look(tenant_id, deed)?;
                }
            }
        }
        for tenant_id in self.tenant_ids().unwrap_or_default() {
            self.tenant(tenant_id).revoked_keys().map_or(Ok(()), |deed| look(tenant_id, deed))?;
        }
        Ok(())
    }

    /// It reads only columns that their tables have in every format.
    fn deed_of(&self, Anchor(table, seq): Anchor) -> Result<Option<(Uuid, Deed)>> {
        let sql = match table {
            Chained::Documents => {
                "SELECT d.tenant_id, d.id, sale_id, series, ordinal, environment, total, sold_at, refund_of,
                        idempotency_key
                 FROM documents d JOIN sales s ON s.id = sale_id WHERE d.seq = ?"
            }
            Chained::Reversals => "SELECT tenant_id, id FROM reversals r JOIN sales ON id = sale_id WHERE r.seq = ?",
            Chained::Reports => {
                "SELECT tenant_id, id, till_id, z_number FROM reports r JOIN shifts s ON s.seq = shift_seq
                 WHERE r.seq = ? AND z_number IS NOT NULL"
            }
            Chained::BalanceMovements => {
                "SELECT tenant_id, id, holder_id, amount, environment IS 'sandbox' AS is_practice
                 FROM balance_movements WHERE seq = ?"
            }
            _ => return Ok(None),
        };
        let mut found = self.connection.find(sql, [seq], |row| {
            let id = row.get("id")?;
            let deed = match table {
                Chained::Reversals => Deed::Reversed { sale_id: id },
                Chained::Reports => {
                    Deed::ShiftClosed { report_id: id, till_id: row.get("till_id")?, z_number: row.get("z_number")? }
                }
                Chained::BalanceMovements => Deed::BalanceMoved {
                    movement_id: id,
                    holder_id: row.get("holder_id")?,
                    amount: row.money("amount")?,
                    is_practice: row.get("is_practice")?,
                },
                _ => Deed::Issued(Issued {
                    document_id: id,
                    sale_id: row.get("sale_id")?,
                    series: row.get("series")?,
                    ordinal: row.get("ordinal")?,
                    is_live: row.parsed::<Environment>("environment")? == Environment::Production,
                    total: row.money("total")?,
                    sold_at: row.time("sold_at")?,
                    key: Issued::digest_of_key(&row.get::<_, String>("idempotency_key")?),
                    refund: row
                        .get::<_, Option<Uuid>>("refund_of")?
                        .map(|sale_id| Returned { sale_id, quantities: Vec::new() }),
                }),
            };
            Ok((row.get("tenant_id")?, deed))
        })?;
        if let Some((_, Deed::Issued(Issued { sale_id, refund: Some(returned), .. }))) = &mut found {
            let sql = "SELECT returns_line, abs(quantity) FROM sale_lines WHERE sale_id = ?";
            returned.quantities =
                self.connection.all(sql, [*sale_id], |row| Ok((row.get(0)?, Quantity(row.get(1)?))))?;
        }
        Ok(found)
    }
}

impl Read<'_> {
    /// Whether this ledger has the deed's records.
    pub fn shows_deed(&self, deed: &Deed) -> Result<bool> {
        match deed {
            Deed::Issued(issued) => self.owns(Owned::Document, issued.document_id),
            Deed::Reversed { sale_id } => Ok(self.reversal(*sale_id)?.is_some()),
            Deed::ShiftClosed { report_id, .. } => self.owns(Owned::Report, *report_id),
            Deed::BalanceMoved { movement_id, .. } => self.owns(Owned::BalanceMovement, *movement_id),
            Deed::KeysRevoked(ids) => {
                let sql = "SELECT id FROM api_keys WHERE tenant_id = ? AND revoked_at IS NULL";
                Ok(!self.all(sql, [self.tenant_id], first)?.iter().any(|working| ids.contains(working)))
            }
            Deed::NodesRetired(_) => Ok(true),
        }
    }

    fn revoked_keys(&self) -> Result<Deed> {
        let sql = "SELECT id FROM api_keys WHERE tenant_id = ? AND revoked_at IS NOT NULL";
        self.all(sql, [self.tenant_id], first).map(Deed::KeysRevoked)
    }

    fn nodes_before(&self, node_id: Uuid) -> Result<Deed> {
        let sql = "SELECT node_id FROM journal_nodes
                   WHERE tenant_id = ?1 AND number < (SELECT number FROM journal_nodes WHERE node_id = ?2)
                   AND computer_id = (SELECT computer_id FROM journal_nodes WHERE node_id = ?2)";
        self.all(sql, [self.tenant_id, node_id], first).map(Deed::NodesRetired)
    }
}
