//! The records that one ledger of a shop has and another lacks, on their way.
//!
//! They go in the order in which the sender applied them, so each comes after all that its writer had seen.

use std::{collections::BTreeMap, ops::ControlFlow};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Error, FolderRead, News, Read, Result, Write,
    chained::Anchor,
    journal::{BODILESS, Hash, Link, START, hash},
    record::RecordKind,
    records::snapshot::Snapshot,
    sql::{first, name},
    walk::Whole,
};

/// A parcel ends with the commit that takes its bodies past this, so that catching up takes little memory.
const PARCEL_BYTES: usize = 256 << 10;
/// About ten sales, which hold the writer for less than a sale may wait.
const RECORDS_PER_PORTION: usize = 80;

/// The newest record that a ledger has of each node.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Heads(pub(crate) BTreeMap<Uuid, Waymark>);

/// A position in a node's chain, and the hash that it has there.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Waymark(pub i64, #[serde(with = "hex::serde")] pub Hash);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OwnChain {
    Whole,
    /// The other ledger has all of it, and more.
    Behind,
    Forked,
    /// One of those two, which an echo will tell.
    Unsure,
}

#[derive(Default)]
pub struct Parcel {
    /// What the sender took the receiver to have.
    pub(crate) follows: Heads,
    pub(crate) records: Vec<Whole>,
}

/// Whole commits, few enough for one of the receiver's.
pub struct Portion<'p>(&'p [Whole]);

/// A table's name and a `seq` in it.
type Row = (String, i64);

#[derive(Serialize, Deserialize)]
struct Heading {
    follows: Heads,
    /// Each with the length of its body and, if it has none to say so, its row.
    links: Vec<(Link, usize, Option<Row>)>,
}

impl Heads {
    pub fn position(&self, node_id: Uuid) -> i64 {
        self.0.get(&node_id).map_or(0, |Waymark(position, _)| *position)
    }

    /// By node.
    pub fn positions(&self) -> impl Iterator<Item = (Uuid, i64)> {
        self.0.iter().map(|(node_id, Waymark(position, _))| (*node_id, *position))
    }

    /// About how many records lead up to them.
    pub fn records(&self) -> i64 {
        self.0.values().fold(0, |sum, Waymark(position, _)| sum.saturating_add(*position))
    }

    /// Whether these are as far on as `other` in every chain.
    pub fn cover(&self, other: &Self) -> bool {
        other.0.iter().all(|(node_id, Waymark(position, _))| self.position(*node_id) >= *position)
    }
}

impl Parcel {
    pub fn record_count(&self) -> usize {
        self.records.len()
    }

    /// Whether it may have left records for the next.
    pub fn is_full(&self) -> bool {
        self.records.iter().map(|record| weight(&record.body)).sum::<usize>() >= PARCEL_BYTES
    }

    /// A line of JSON, and then the bodies.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let row = |link: &Link| link.anchor.filter(|_| link.version == BODILESS);
        let row = |link: &Link| row(link).map(|Anchor(table, seq)| (name(table).to_owned(), seq));
        let links = self.records.iter().map(|Whole { link, body }| (link.clone(), body.len(), row(link))).collect();
        let mut bytes = serde_json::to_vec(&Heading { follows: self.follows.clone(), links })?;
        bytes.push(b'\n');
        self.records.iter().for_each(|record| bytes.extend_from_slice(&record.body));
        Ok(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
        let Heading { follows, links } = serde_json::from_slice(parts.next()?).ok()?;
        let mut bodies = parts.next()?;
        let whole = |(link, length, row): (Link, usize, Option<Row>)| {
            let anchor = row.and_then(|(table, seq)| Some(Anchor(table.parse().ok()?, seq)));
            Some(Whole { link: Link { anchor, ..link }, body: bodies.split_off(..length)?.to_vec() })
        };
        Some(Self { follows, records: links.into_iter().map(whole).collect::<Option<_>>()? })
    }

    /// Keeps only what comes before the first record of a node that is not `wanted`.
    pub fn cut_at(&mut self, mut is_wanted: impl FnMut(Uuid) -> bool) {
        let wanted = self.records.iter().take_while(|record| is_wanted(record.link.node_id)).count();
        self.records.truncate(wanted);
    }

    /// In order. There are none if the ledger lacks something that the sender left out.
    pub fn portions(&self, has: &Heads) -> Vec<Portion<'_>> {
        let mut rest = if has.cover(&self.follows) { &self.records[..] } else { &[] };
        let mut portions = Vec::new();
        while !rest.is_empty() {
            let later = rest.iter().enumerate().skip(RECORDS_PER_PORTION);
            let end = later.into_iter().find(|(_, next)| may_part_before(&next.link)).map_or(rest.len(), |(at, _)| at);
            portions.extend(rest.split_off(..end).map(Portion));
        }
        portions
    }
}

fn weight(body: &[u8]) -> usize {
    body.len() + size_of::<Link>()
}

/// A migration's records are one commit, of any size, which only a ledger that nobody uses yet is sent.
fn may_part_before(link: &Link) -> bool {
    link.begins_commit || link.version == BODILESS || link.kind == Snapshot::NAME
}

impl Read<'_> {
    pub fn heads(&self) -> Result<Heads> {
        let sql = "SELECT node_id, position, hash FROM journal_nodes n JOIN journal ON node_number = n.number
                   AND position = (SELECT max(position) FROM journal WHERE node_number = n.number) WHERE tenant_id = ?";
        let heads = self
            .all(sql, [self.tenant_id], |row| Ok((row.get("node_id")?, Waymark(row.get("position")?, hash(row)?))))?;
        Ok(Heads(heads.into_iter().collect()))
    }

    /// The next records for a ledger that has `theirs`.
    pub fn parcel_for(&self, theirs: &Heads) -> Result<Parcel> {
        let mut parcel = Parcel { follows: theirs.clone(), records: Vec::new() };
        let Some(first_lacking) = self.first_lacking(theirs)? else { return Ok(parcel) };
        let is_lacking =
            |link: &Link| link.tenant_id == self.tenant_id && link.position > theirs.position(link.node_id);
        let mut bytes = 0;
        let _ = FolderRead::new(self.connection).walk_journal_after(first_lacking - 1, is_lacking, |link, body| {
            if bytes >= PARCEL_BYTES && may_part_before(link) {
                return Ok(ControlFlow::Break(()));
            }
            let body = body.to_bytes();
            bytes += weight(&body);
            parcel.records.push(Whole { link: link.clone(), body });
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(parcel)
    }

    /// This node's own records after that position.
    pub fn own_parcel_after(&self, position: i64) -> Result<Parcel> {
        let mut theirs = self.heads()?;
        theirs.0.insert(self.node_id()?, Waymark(position, START));
        Ok(Parcel { follows: Heads::default(), ..self.parcel_for(&theirs)? })
    }

    fn first_lacking(&self, theirs: &Heads) -> Result<Option<i64>> {
        let sql = "SELECT seq FROM links WHERE node_id = ? AND position > ? ORDER BY position LIMIT 1";
        let mut seqs = Vec::new();
        for node_id in self.heads()?.0.into_keys() {
            seqs.extend(self.find::<i64>(sql, (node_id, theirs.position(node_id)), first)?);
        }
        Ok(seqs.into_iter().min())
    }

    /// What this ledger has of a node in the place where that node says that it ends.
    pub fn echo(&self, theirs: &Heads, node_id: Uuid) -> Result<Heads> {
        let position = theirs.position(node_id);
        let own = self.hash_at(node_id, position)?.map(|hash| (node_id, Waymark(position, hash)));
        Ok(Heads(own.into_iter().collect()))
    }

    /// How this node's own chain stands to what another ledger has of it. `echo` is that ledger's of this node.
    pub fn standing_in(&self, theirs: &Heads, echo: &Heads) -> Result<OwnChain> {
        let head = self.journal_head()?.ok_or_else(Error::no_such_row)?;
        let Some(Waymark(position, hash)) = theirs.0.get(&head.node_id) else { return Ok(OwnChain::Whole) };
        Ok(match (self.hash_at(head.node_id, *position)?, echo.0.get(&head.node_id)) {
            (Some(own), _) if own == *hash => OwnChain::Whole,
            (None, None) => OwnChain::Unsure,
            (None, Some(echoed)) if *echoed == Waymark(head.position, head.hash) => OwnChain::Behind,
            _ => OwnChain::Forked,
        })
    }
}

impl Write<'_> {
    /// Returns what the records call for. [`Error::BrokenChain`] names the node of one that is not to be trusted.
    pub fn receive_portion(&self, portion: &Portion) -> Result<Vec<News>, Error> {
        self.receive(portion.0)
    }
}
