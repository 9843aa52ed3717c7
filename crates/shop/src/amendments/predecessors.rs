//! Retiring the computer that a restored or copied shop came from.

use std::sync::Arc;

use derive_new::new;
use sello_engine::Succession;
use sello_runtime::Result;

use crate::operator::Manager;

#[derive(new)]
pub struct Predecessors {
    succession: Arc<Succession>,
}

impl Predecessors {
    /// The manager states that it is off for good, so its unsettled documents may be sent from here.
    /// Returns false if none was awaited.
    pub fn retire(&self, by: &Manager) -> Result<bool> {
        self.succession.retire(by.actor())
    }
}
