//! The log of records: a hash chain for each of a tenant's computers, written by one node after another.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    chained::Anchor,
    error::{Error, Result},
    handles::{FolderRead, Read, Write},
    packing::Packed,
    row::Row,
    sql::{Mapped, Sql, first, name},
};

pub(crate) type Hash = [u8; 32];
pub(crate) const START: Hash = [0; 32];
/// The version of a link from before format 4, which has no body and hashes its row.
pub(crate) const BODILESS: u32 = 0;
/// Compact JSON has no line break, so the first one in a body ends its fields.
const BEFORE_ENCLOSURE: u8 = b'\n';

/// A node's newest link.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Head {
    pub node_id: Uuid,
    pub position: i64,
    pub hash: Hash,
}

/// A record's place among those of all tenants. Ledgers that agree on one have the same past up to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub(crate) seq: i64,
    #[serde(with = "hex::serde")]
    pub(crate) hash: Hash,
}

/// A record's place in its node's chain.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Link {
    pub tenant_id: Uuid,
    pub node_id: Uuid,
    pub position: i64,
    pub kind: String,
    pub version: u32,
    #[serde(with = "hex::serde")]
    pub hash: Hash,
    /// It is not hashed.
    pub begins_commit: bool,
    /// It came from another ledger. It is not hashed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_received: bool,
    /// Where this ledger keeps the record's row. It is not hashed.
    #[serde(skip)]
    pub anchor: Option<Anchor>,
}

/// A record's bytes: its fields, and after a line break the document, request or reply that it encloses.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Body<'b> {
    pub fields: &'b [u8],
    pub enclosure: Option<&'b [u8]>,
}

/// Where a record's fields are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kept {
    InJournal,
    InRows,
}

impl<'b> Body<'b> {
    pub(crate) fn from_bytes(bytes: &'b [u8]) -> Self {
        let mut parts = bytes.splitn(2, |byte| *byte == BEFORE_ENCLOSURE);
        Self { fields: parts.next().unwrap_or_default(), enclosure: parts.next() }
    }

    pub(crate) fn to_bytes(self) -> Vec<u8> {
        match self.enclosure {
            Some(enclosure) => [self.fields, &[BEFORE_ENCLOSURE], enclosure].concat(),
            None => self.fields.to_vec(),
        }
    }

    fn digest(self) -> Hash {
        let mut hasher = Sha256::new_with_prefix(self.fields);
        if let Some(enclosure) = self.enclosure {
            hasher.update([BEFORE_ENCLOSURE]);
            hasher.update(enclosure);
        }
        hasher.finalize().into()
    }
}

impl Link {
    pub(crate) fn broken(&self) -> Error {
        Error::BrokenChain { node_id: self.node_id, position: self.position }
    }

    pub(crate) fn as_head(&self) -> Head {
        Head { node_id: self.node_id, position: self.position, hash: self.hash }
    }

    pub(crate) fn hash_after(&self, previous: &Hash, body: Body) -> Hash {
        Sha256::new_with_prefix(previous)
            .chain_update(self.tenant_id)
            .chain_update(self.node_id)
            .chain_update(self.position.to_be_bytes())
            .chain_update(self.version.to_be_bytes())
            .chain_update(body.digest())
            .chain_update(&self.kind)
            .finalize()
            .into()
    }

    /// The row that keeps the record's enclosure, so that the journal need not.
    pub(crate) fn enclosing_row(&self) -> Option<Anchor> {
        self.anchor.filter(|Anchor(table, _)| self.version != BODILESS && table.enclosure_column().is_some())
    }
}

/// A hash of the wrong length reads as one that matches nothing, so that `verify` can name its link.
pub(crate) fn hash(row: &Row) -> Mapped<Hash> {
    Ok(Hash::try_from(row.get::<_, Vec<u8>>("hash")?).unwrap_or(START))
}

pub(crate) fn anchor(row: &Row) -> Mapped<Option<Anchor>> {
    let table = row.get::<_, Option<String>>("row_table")?.and_then(|table| table.parse().ok());
    Ok(table.zip(row.get("row_seq")?).map(|(table, seq)| Anchor(table, seq)))
}

pub(crate) fn link(row: &Row) -> Mapped<Link> {
    Ok(Link {
        tenant_id: row.get("tenant_id")?,
        node_id: row.get("node_id")?,
        position: row.get("position")?,
        kind: row.get("kind")?,
        version: row.get::<_, i64>("version")?.try_into().unwrap_or(u32::MAX),
        hash: hash(row)?,
        begins_commit: row.get("begins_commit")?,
        is_received: row.get("is_received")?,
        anchor: anchor(row)?,
    })
}

impl FolderRead<'_> {
    /// That of the newest record.
    pub fn last_place(&self) -> Result<Place> {
        let sql = "SELECT seq, hash FROM journal ORDER BY seq DESC LIMIT 1";
        let last = self.connection.find(sql, [], |row| Ok(Place { seq: row.get("seq")?, hash: hash(row)? }))?;
        Ok(last.unwrap_or_default())
    }

    /// Whether this journal has passed through the place.
    pub fn has_passed(&self, place: Place) -> Result<bool> {
        let found = self.connection.find("SELECT hash FROM journal WHERE seq = ?", [place.seq], hash)?;
        Ok(found.unwrap_or(START) == place.hash)
    }
}

impl Read<'_> {
    pub(crate) fn journal_head(&self) -> Result<Option<Head>> {
        self.find("SELECT node_id, position, hash FROM journal_heads WHERE tenant_id = ?", [self.tenant_id], |row| {
            Ok(Head { node_id: row.get("node_id")?, position: row.get("position")?, hash: hash(row)? })
        })
    }

    /// The node that writes the tenant's records in this ledger.
    pub fn node_id(&self) -> Result<Uuid> {
        Ok(self.journal_head()?.ok_or_else(Error::no_such_row)?.node_id)
    }

    /// It stays the same when a recovery makes a new node.
    pub fn computer_id(&self) -> Result<Uuid> {
        let sql = "SELECT computer_id FROM journal_heads h JOIN journal_nodes USING (node_id) WHERE h.tenant_id = ?";
        self.one(sql, [self.tenant_id], first)
    }

    /// The newest link of this computer's chain. Kept elsewhere, it shows later that history was not rewritten.
    pub fn chain_head(&self) -> Result<String> {
        let (position, hash) = self.journal_head()?.map_or((0, START), |head| (head.position, head.hash));
        Ok(format!("{position}:{}", hex::encode(hash)))
    }
}

impl Write<'_> {
    pub(crate) fn begin_journal(&self, node_id: Uuid) -> Result<Head> {
        let sql = "INSERT INTO journal_heads (tenant_id, node_id, position, hash) VALUES (?, ?, 0, ?)";
        self.run(sql, params![self.tenant_id, node_id, START])?;
        self.add_node(node_id, node_id)?;
        Ok(Head { node_id, position: 0, hash: START })
    }

    pub(crate) fn add_node(&self, node_id: Uuid, computer_id: Uuid) -> Result<()> {
        let sql = "INSERT INTO journal_nodes (tenant_id, node_id, computer_id) VALUES (?, ?, ?)";
        self.run(sql, [self.tenant_id, node_id, computer_id])
    }

    /// Has another node write the tenant's chain from its head on.
    pub(crate) fn hand_journal_to(&self, node_id: Uuid) -> Result<()> {
        self.add_node(node_id, self.computer_id()?)?;
        self.run("UPDATE journal_heads SET node_id = ? WHERE tenant_id = ?", [node_id, self.tenant_id])
    }

    /// Adds a record of this node's to its chain.
    pub(crate) fn append(
        &self,
        kind: &str,
        version: u32,
        anchor: Option<Anchor>,
        body: Body,
        kept: Kept,
    ) -> Result<()> {
        let head = self.journal_head()?.ok_or_else(Error::no_such_row)?;
        let mut link = Link {
            tenant_id: self.tenant_id,
            node_id: head.node_id,
            position: head.position.saturating_add(1),
            kind: kind.to_owned(),
            version,
            hash: START,
            begins_commit: !self.changes.is_mid_commit.get(),
            is_received: false,
            anchor,
        };
        link.hash = link.hash_after(&head.hash, body);
        self.store_link(&link, body, kept)
    }

    pub(crate) fn store_link(&self, link: &Link, body: Body, kept: Kept) -> Result<()> {
        let stored = if link.enclosing_row().is_some() { Body { enclosure: None, ..body } } else { body };
        let packed = (kept == Kept::InJournal).then(|| Packed::new(stored.to_bytes()));
        // The migration to format 4 appends records before the journal has the last column.
        let (column, value) = if link.is_received { (", is_received", ", true") } else { ("", "") };
        self.run(
            &format!(
                "INSERT INTO journal (node_number, position, kind_number, row_seq, hash, is_deflated, body, begins_commit{column})
                 VALUES ((SELECT number FROM journal_nodes WHERE node_id = ?), ?, ?, ?, ?, ?, ?, ?{value})"
            ),
            params![
                link.node_id,
                link.position,
                self.kind_number(link)?,
                link.anchor.map(|Anchor(_, seq)| seq),
                link.hash,
                packed.as_ref().is_some_and(|packed| packed.is_deflated),
                packed.as_ref().map(|packed| &packed.bytes),
                link.begins_commit,
            ],
        )?;
        self.changes.first_record.update(|first| first.or(Some(self.connection.last_insert_rowid())));
        self.changes.is_mid_commit.set(!link.is_received);
        if link.is_received {
            return Ok(());
        }
        let sql = "UPDATE journal_heads SET position = ?, hash = ? WHERE tenant_id = ?";
        self.run(sql, params![link.position, link.hash, self.tenant_id])
    }

    /// A kind gets its number when it is first stored.
    fn kind_number(&self, link: &Link) -> Result<i64> {
        let kind = (&link.kind, link.version, link.anchor.map(|Anchor(table, _)| name(table)));
        let sql = "SELECT number FROM journal_kinds WHERE kind = ? AND version = ? AND row_table IS ?";
        if let Some(number) = self.find(sql, kind, first)? {
            return Ok(number);
        }
        self.run("INSERT INTO journal_kinds (kind, version, row_table) VALUES (?, ?, ?)", kind)?;
        Ok(self.connection.last_insert_rowid())
    }
}
