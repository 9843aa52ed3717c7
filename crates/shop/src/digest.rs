//! Keeps the ledger's search index and totals up with its journal, off every sale's path.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_runtime::{Result, Store, Tasks};

const DIGEST_GAP: Duration = Duration::from_secs(10);

#[derive(new)]
pub struct Digest {
    store: Store,
    tasks: Tasks,
}

impl Digest {
    pub(crate) async fn run(self: Arc<Self>) {
        while self.tasks.pause(DIGEST_GAP).await {
            if let Err(error) = self.catch_up() {
                tracing::warn!(%error, "the digest could not be kept");
            }
        }
    }

    /// Brings the digest up to where the journal is now.
    pub fn catch_up(&self) -> Result<()> {
        let end = self.store.read(|db| Ok(db.last_link()?))?;
        while !self.tasks.is_stopping()
            && let Some(digested) = self.store.read_long(|db| Ok(db.digest_towards(end)?))?
        {
            self.store.write_in_steps(|tx| Ok(!self.tasks.is_stopping() && tx.store_digested(&digested)?))?;
        }
        Ok(())
    }
}
