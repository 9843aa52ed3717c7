//! What became of a group, for the callers who left it to another to flush.

use std::sync::OnceLock;

use tokio::sync::Notify;

use crate::{
    error::{Error, Result},
    threads::blocking,
};

#[derive(Default)]
pub(super) struct Fate {
    /// Why the group failed, if it did.
    failure: OnceLock<Option<String>>,
    is_known: Notify,
}

impl Fate {
    /// Only the first word counts.
    pub fn settle(&self, failure: impl FnOnce() -> Option<String>) {
        self.failure.get_or_init(failure);
        self.is_known.notify_waiters();
    }

    pub fn wait(&self) -> Result<()> {
        as_result(blocking(|| self.failure.wait()))
    }

    pub async fn until_known(&self) -> Result<()> {
        loop {
            let is_known = self.is_known.notified();
            if let Some(failure) = self.failure.get() {
                return as_result(failure);
            }
            is_known.await;
        }
    }
}

fn as_result(failure: &Option<String>) -> Result<()> {
    failure.clone().map_or(Ok(()), |cause| Err(Error::GroupFailed(cause)))
}
