//! Waiting on a thread that other tasks share.

use tokio::runtime::{Handle, RuntimeFlavor};

/// Lets other tasks move to another thread while this one waits.
pub fn blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}
