//! A tenant over a ledger that is no shop's. It runs no workers, has no secrets, and can reach no authority.

use std::{pin::Pin, sync::Arc, time::Duration};

use sello_core::Message;
use sello_demo_authority::Authority;
use sello_fiscal::{Answer, HttpRequest, Transport};
use sello_ledger::Ledger;
use sello_runtime::{Error, Machine, Result};
use uuid::Uuid;

use super::{data_folder::DataFolder, parts::Parts};
use crate::{computers::lan::Lan, tenant::Tenant};

struct Nowhere;

impl Transport for Nowhere {
    fn send(&self, request: HttpRequest, _: Duration) -> Pin<Box<dyn Future<Output = Answer> + Send + '_>> {
        Box::pin(std::future::ready(Answer::NotSent(Message::verbatim(request.url))))
    }
}

impl DataFolder {
    pub fn scratch(ledger: Ledger) -> Result<Arc<Self>> {
        let parts = Parts {
            host: Arc::new(Machine::default()),
            transport: Arc::new(Nowhere),
            carrier: Arc::new(Nowhere),
            network: Arc::new(Lan::default()),
            demo_authority: Arc::new(Authority::in_memory().map_err(Error::internal)?),
            key_stores: Vec::new(),
            folder: None,
            on_migration: None,
        };
        Ok(Self::new(ledger, parts))
    }
}

pub fn scratch_tenant(ledger: Ledger, id: Uuid) -> Result<Arc<Tenant>> {
    DataFolder::scratch(ledger)?.tenant(id)
}
