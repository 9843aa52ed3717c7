//! Making a shop's ledger anew from the parcels that its office has kept.

use std::{collections::BTreeMap, iter::successors};

use uuid::Uuid;

use super::course::Course;
use crate::{
    Parcel, Result, Write,
    journal::{Body, Link},
    walk::Whole,
};

impl Course {
    /// The nodes that lead up to `node_id`, each with its last position that the next one knew of.
    fn line_of(&self, node_id: Uuid) -> BTreeMap<Uuid, i64> {
        let before = |(node_id, _): &(Uuid, i64)| self.successions.get(node_id).map(|it| (it.node_id, it.position));
        successors(Some((node_id, i64::MAX)), before).take(self.successions.len() + 1).collect()
    }
}

impl Write<'_> {
    /// Takes in the next parcel, as the computer on which `node_id` ran. All others' records count as received.
    pub fn replay_parcel(&self, parcel: &Parcel, course: &Course, node_id: Uuid) -> Result<()> {
        let line = course.line_of(node_id);
        for Whole { link, body } in &parcel.records {
            self.require_tenant(link.tenant_id)?;
            let is_own = line.get(&link.node_id).is_some_and(|last| link.position <= *last);
            self.replay(&Link { is_received: !is_own, ..link.clone() }, Body::from_bytes(body))?;
        }
        Ok(())
    }
}
