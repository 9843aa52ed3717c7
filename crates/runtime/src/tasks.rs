//! The tasks of one process, and asking them all to stop.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use tokio::task::JoinHandle;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

#[derive(Clone, Default)]
pub struct Tasks {
    tracker: TaskTracker,
    stop: CancellationToken,
    has_workers: Arc<AtomicBool>,
}

impl Tasks {
    /// [`Self::stop`] waits for it.
    pub fn spawn<T: Send + 'static>(&self, task: impl Future<Output = T> + Send + 'static) -> JoinHandle<T> {
        self.tracker.spawn(task)
    }

    /// Only one process runs a data folder's workers. The others are commands.
    pub fn has_workers(&self) -> bool {
        self.has_workers.load(Ordering::SeqCst)
    }

    pub fn note_workers_started(&self) {
        self.has_workers.store(true, Ordering::SeqCst);
    }

    /// Returns when every task has ended.
    pub async fn stop(&self) {
        self.stop.cancel();
        self.tracker.close();
        self.tracker.wait().await;
    }

    pub fn is_stopping(&self) -> bool {
        self.stop.is_cancelled()
    }

    /// `None` if the process began to stop first.
    pub async fn unless_stopping<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.stop.run_until_cancelled(work).await
    }

    /// Sleeps. Returns false if the process is stopping.
    pub async fn pause(&self, time: Duration) -> bool {
        self.rest(std::future::pending::<()>(), Some(time)).await
    }

    /// Sleeps until `woken`, or for at most `time`. Returns false if the process is stopping.
    pub async fn rest(&self, woken: impl Future, time: Option<Duration>) -> bool {
        tokio::select! {
            biased;
            () = self.stop.cancelled() => false,
            _ = woken => true,
            () = tokio::time::sleep(time.unwrap_or_default()), if time.is_some() => true,
        }
    }
}
