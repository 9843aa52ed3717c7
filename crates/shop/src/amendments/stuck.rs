//! Documents that the queue cannot settle by itself.

use std::sync::Arc;

use derive_new::new;
use sello_core::text;
use sello_engine::{FiscalStore, Interventions, Prober};
use sello_runtime::Result;
use uuid::Uuid;

use crate::{
    operator::Manager,
    sales::{details::SaleDetails, facts::SaleFacts, history::History, queue::QueueEntry},
};

#[derive(new)]
pub struct StuckDocuments {
    store: FiscalStore,
    interventions: Arc<Interventions>,
    prober: Arc<Prober>,
    history: Arc<History>,
}

impl StuckDocuments {
    /// Makes a waiting or dead entry due now.
    pub async fn retry(&self, entry_id: Uuid, by: &Manager) -> Result<QueueEntry> {
        let entry = self.store.write(|tx| QueueEntry::read(tx, self.interventions.retry(tx, entry_id, by.actor())?))?;
        self.prober.probe_now().await;
        Ok(entry)
    }

    /// Takes what neither a retry nor a correction can settle out of the queue.
    pub fn leave_to_accountant(&self, sale_id: Uuid, reason: &str, by: &Manager) -> Result<SaleDetails> {
        let reason = text::reason(reason)?;
        self.store.write(|tx| {
            SaleFacts::kept_here(tx, sale_id)?;
            self.interventions.leave_to_accountant(tx, sale_id, &reason, by.actor())?;
            self.history.details(tx, sale_id)
        })
    }
}
