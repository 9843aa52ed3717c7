//! Checking a shop's parcels against its chains, with no ledger at hand.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Heads, Parcel, Waymarks,
    branch::{MOST_WAYMARKS, check_chain},
    journal::{BODILESS, Body, Hash, Link, START},
    parcel::Waymark,
    record::RecordKind,
    records::nodes::NodeSucceeded,
    walk::Whole,
};

/// How far the journals of one shop have been taken in.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Course {
    pub heads: Heads,
    /// By node, its predecessor's last record that it knew of.
    pub(super) successions: BTreeMap<Uuid, Spot>,
    /// The last node that sent a parcel and has records here.
    sender: Option<Uuid>,
    /// Links without a body, whose hashes cannot be checked, come only before all others.
    has_bodies: bool,
}

/// A place in a node's chain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    pub node_id: Uuid,
    pub position: i64,
}

pub enum Fit {
    /// With the course after it.
    Continues(Course),
    /// A repeat, or one that has overtaken another.
    OutOfTurn,
    /// It has another record where the course ends.
    Forked,
    Broken,
}

/// The place of another node's that the record says it follows.
fn succeeded(Whole { link, body }: &Whole) -> Option<Spot> {
    let fields = (link.kind == NodeSucceeded::NAME).then(|| Body::from_bytes(body).fields)?;
    let NodeSucceeded { predecessor } = serde_json::from_slice(fields).ok()?;
    Some(Spot { node_id: predecessor, position: link.position.checked_sub(1)? })
}

impl Course {
    /// The places short of a head that the parcel goes on from, as a node does after a restore.
    pub fn looks_back_to(&self, parcel: &Parcel) -> Vec<Spot> {
        let spots = parcel.records.iter().filter_map(succeeded);
        spots.filter(|spot| spot.position < self.heads.position(spot.node_id)).collect()
    }

    /// The node as whose computer the shop is made anew.
    pub fn rebuilt_as(&self) -> Option<Uuid> {
        self.sender
    }

    /// A node's history may arrive before any record of its own does.
    pub fn note_sender(&mut self, node_id: Uuid, parcel: &Parcel) {
        let newest = parcel.links().filter(|link| !link.is_received).last().map(|link| link.node_id);
        self.sender = (self.heads.position(node_id) > 0).then_some(node_id).or(newest).or(self.sender);
    }

    /// `earlier` are the stored parcels that have the places which it [looks back to](Self::looks_back_to).
    pub fn fit(&self, tenant_id: Uuid, parcel: &Parcel, earlier: &[Parcel]) -> Fit {
        let contradicts = |Whole { link, .. }: &Whole| {
            self.heads.0.get(&link.node_id).is_some_and(|head| head.0 == link.position && head.1 != link.hash)
        };
        if parcel.records.iter().any(contradicts) {
            return Fit::Forked;
        }
        if parcel.follows != self.heads {
            return Fit::OutOfTurn;
        }
        let hash_at = |spot| earlier.iter().chain([parcel]).find_map(|parcel| parcel.hash_at(spot));
        let mut course = self.clone();
        let is_sound = |record: &Whole| record.link.tenant_id == tenant_id && course.take(record, hash_at).is_some();
        if parcel.records.iter().all(is_sound) { Fit::Continues(course) } else { Fit::Broken }
    }

    fn take(&mut self, record: &Whole, hash_at: impl Fn(Spot) -> Option<Hash>) -> Option<()> {
        let Whole { link, body } = record;
        let Waymark(position, previous) = match (self.heads.0.get(&link.node_id), succeeded(record)) {
            (Some(head), None) => head.clone(),
            (None, None) => Waymark(0, START),
            (None, Some(spot)) => {
                self.successions.insert(link.node_id, spot);
                let head = self.heads.0.get(&spot.node_id).filter(|head| head.0 >= spot.position)?;
                if head.0 == spot.position { head.clone() } else { Waymark(spot.position, hash_at(spot)?) }
            }
            (Some(_), Some(_)) => return None,
        };
        let is_hashed = match link.version {
            BODILESS => !self.has_bodies && body.is_empty(),
            _ => link.hash_after(&previous, Body::from_bytes(body)) == link.hash,
        };
        self.has_bodies |= link.version != BODILESS;
        self.heads.0.insert(link.node_id, Waymark(link.position, link.hash));
        (is_hashed && position.checked_add(1) == Some(link.position)).then_some(())
    }
}

impl Parcel {
    fn hash_at(&self, Spot { node_id, position }: Spot) -> Option<Hash> {
        self.links().find(|link| (link.node_id, link.position) == (node_id, position)).map(|link| link.hash)
    }

    fn links(&self) -> impl Iterator<Item = &Link> {
        self.records.iter().map(|record| &record.link)
    }

    /// Its record at that place, as [`crate::Read::standing_in`] takes it.
    pub fn echo(&self, spot: Spot) -> Heads {
        Heads(self.hash_at(spot).map(|hash| (spot.node_id, Waymark(spot.position, hash))).into_iter().collect())
    }

    /// Its first and last position, if it is an unbroken run of that node's.
    pub fn run_of(&self, tenant_id: Uuid, node_id: Uuid) -> Option<(i64, i64)> {
        check_chain(&self.records, tenant_id, node_id).ok()?;
        Some((self.links().next()?.position, self.links().last()?.position))
    }
}

impl Waymarks {
    pub fn node_id(&self) -> Uuid {
        self.node_id
    }

    /// Newest first, each with the echo that another ledger gives if it has the same record there.
    pub fn spots(&self) -> Vec<(Spot, Heads)> {
        let with_echo = |mark: &Waymark| {
            (Spot { node_id: self.node_id, position: mark.0 }, Heads([(self.node_id, mark.clone())].into()))
        };
        self.marks.iter().take(MOST_WAYMARKS).map(with_echo).collect()
    }
}
