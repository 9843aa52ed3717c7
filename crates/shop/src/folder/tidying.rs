//! Chores on the ledger's files, between sales.

use std::time::Duration;

use sello_ledger::{Ledger, Witness, blocking};
use sello_runtime::Tasks;

/// The tills are idle once nothing has been committed for this long.
const GAP: Duration = Duration::from_secs(5);

pub(super) async fn run(ledger: Ledger, tasks: Tasks) {
    let mut seen = None;
    let mut folded = None;
    while tasks.pause(GAP).await {
        let version = ledger.version().ok();
        // One flipped bit in SQLite's log loses every commit after it, so it is emptied whenever the tills are idle.
        if version == seen && version != folded {
            match ledger.fold_log() {
                Ok(true) => folded = version,
                Ok(false) => {}
                Err(error) => tracing::warn!(%error, "the log could not be folded into the ledger"),
            }
        }
        seen = version;
        if let Some(Err(error)) = blocking(|| ledger.witness().map(Witness::trim)) {
            tracing::warn!(%error, "a witness could not be trimmed");
        }
    }
}
