//! Who hears of each commit.

use std::sync::Arc;

use crate::{
    error::{Error, Result},
    marks::Mark,
    witness::{Statement, Witness},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Commit {
    About,
    Done,
}

/// Asked on both sides of every commit. Answering `false` fails all of its writes, as a crash there would.
pub type Gate = Arc<dyn Fn(Commit) -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Watchers {
    pub gate: Option<Gate>,
    pub witness: Option<Arc<Witness>>,
}

impl Watchers {
    pub fn pass(&self, commit: Commit) -> Result<()> {
        if self.gate.as_ref().is_none_or(|gate| gate(commit)) { Ok(()) } else { Err(Error::Stopped) }
    }

    pub fn tell_reached(&self, marks: Vec<Mark>) {
        self.tell_witness(marks.into_iter().map(Statement::Reached));
    }

    /// No sale is refused for want of a witness, so a failure is only logged.
    pub fn tell_witness(&self, statements: impl IntoIterator<Item = Statement>) {
        if let Some(Err(error)) = self.witness.as_ref().map(|witness| witness.tell(statements)) {
            tracing::warn!(%error, "a witness could not be written");
        }
    }
}
