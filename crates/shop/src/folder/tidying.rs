//! Chores on the ledger's files, between sales.

use std::time::Duration;

use sello_ledger::{Ledger, Witness, blocking};
use sello_runtime::Tasks;
use sello_system::memory;

/// The tills are idle once nothing has been committed for this long.
const GAP: Duration = Duration::from_secs(5);
/// A long read, such as a backup, keeps the log from beginning again however often that is tried.
const GAP_BETWEEN_SHORTENINGS: Duration = Duration::from_millis(100);

pub(super) async fn run(ledger: Ledger, tasks: Tasks) {
    let mut seen = None;
    let mut folded = None;
    while tasks.pause(GAP).await {
        let version = ledger.version().ok();
        if version != folded {
            blocking(memory::give_back);
        }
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

/// For tills that are never idle.
pub(super) async fn keep_log_short(ledger: Ledger, tasks: Tasks) {
    while tasks.rest(ledger.until_log_is_long(), None).await {
        if let Err(error) = ledger.shorten_log() {
            tracing::warn!(%error, "the log could not be folded into the ledger");
        }
        tasks.pause(GAP_BETWEEN_SHORTENINGS).await;
    }
}
