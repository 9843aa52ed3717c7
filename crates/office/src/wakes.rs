//! How a process learns that another has something for a shop which is waiting at this one.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgPool, postgres::PgListener};
use tokio::sync::broadcast;
use uuid::Uuid;

use crate::{database::within, fault::Result};

const CHANNEL: &str = "sello";
const REST_AFTER_ERROR: Duration = Duration::from_secs(1);
/// After this long the connection is tried, and it has as long again to answer.
const LONGEST_QUIET: Duration = Duration::from_secs(5);
/// A waiter that misses more than this looks for itself.
const KEPT: usize = 1_024;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Wake {
    Chain(Uuid),
    Shop(i32),
    /// Some may have been missed.
    Everyone,
}

pub(crate) struct Wakes(broadcast::Sender<Wake>);

/// It misses nothing from the moment it is made.
pub(crate) struct Waiter(broadcast::Receiver<Wake>);

impl Wake {
    /// It is heard if the transaction commits.
    pub async fn send(self, tx: &mut PgConnection) -> Result<()> {
        sqlx::query("SELECT pg_notify($1, $2)").bind(CHANNEL).bind(serde_json::to_string(&self)?).execute(tx).await?;
        Ok(())
    }
}

impl Wakes {
    pub fn new() -> Self {
        Self(broadcast::Sender::new(KEPT))
    }

    pub fn waiter(&self) -> Waiter {
        Waiter(self.0.subscribe())
    }

    pub async fn listen(&self, pool: &PgPool) {
        loop {
            if let Err(error) = self.pass_on(pool).await {
                tracing::warn!(%error, "the database's notifications are not being heard");
                tokio::time::sleep(REST_AFTER_ERROR).await;
            }
        }
    }

    /// Until the connection is lost.
    async fn pass_on(&self, pool: &PgPool) -> Result<()> {
        let mut listener = PgListener::connect_with(pool).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        let _ = self.0.send(Wake::Everyone);
        loop {
            let Ok(heard) = tokio::time::timeout(LONGEST_QUIET, listener.try_recv()).await else {
                within(LONGEST_QUIET, async { Ok(sqlx::query("SELECT").execute(&mut listener).await?) }).await?;
                continue;
            };
            let Some(notification) = heard? else { return Ok(()) };
            let _ = self.0.send(serde_json::from_str(notification.payload()).unwrap_or(Wake::Everyone));
        }
    }
}

impl Waiter {
    pub async fn until(&mut self, wanted: &[Wake]) {
        while self.0.recv().await.is_ok_and(|wake| wake != Wake::Everyone && !wanted.contains(&wake)) {}
    }
}
