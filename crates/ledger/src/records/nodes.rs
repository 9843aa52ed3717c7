//! One node taking a tenant's journal over from another.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Write,
    journal::{Head, Link},
    record::{Record, RecordKind},
};

/// A successor's first record. It follows the last one of its predecessor's that it could read.
#[derive(Serialize, Deserialize)]
pub(crate) struct NodeSucceeded {
    pub predecessor: Uuid,
}

/// Every earlier node of the chain is off for good.
#[derive(Serialize, Deserialize)]
pub(crate) struct PredecessorsRetired {}

impl Record for NodeSucceeded {}

impl Record for PredecessorsRetired {}

/// Whether the link's node may write after `head`.
pub(crate) fn may_follow(link: &Link, head: &Head) -> bool {
    link.node_id == head.node_id || link.kind == NodeSucceeded::NAME
}

impl Write<'_> {
    /// Makes `node_id` the writer of the tenant's journal.
    pub fn succeed_as(&self, node_id: Uuid) -> Result<()> {
        let predecessor = self.node_id()?;
        self.hand_journal_to(node_id)?;
        self.log(&NodeSucceeded { predecessor }, None)
    }

    pub fn retire_predecessors(&self) -> Result<()> {
        self.log(&PredecessorsRetired {}, None)
    }
}
