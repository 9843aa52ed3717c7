//! What all the tenants of one process share.

use std::sync::Arc;

use sello_demo_authority::Authority;
use sello_fiscal::Transport;
use sello_ledger::{Ledger, Listener};
use sello_runtime::{Host, Result, Tasks};
use tokio::sync::watch;
use uuid::Uuid;

use crate::{
    backup_health::BackupHealth, disk::Disk, folder_path::FolderPath, network::Network, settings::practice::enrol,
    vault::sealing::Vault, webhooks::courier::Courier,
};

pub(crate) struct Services {
    pub ledger: Ledger,
    pub host: Arc<dyn Host>,
    pub transport: Arc<dyn Transport>,
    pub carrier: Arc<dyn Transport>,
    pub network: Arc<dyn Network>,
    /// Where this process can be called. `None` until it knows.
    pub listener: watch::Sender<Option<Listener>>,
    pub demo_authority: Arc<Authority>,
    pub vault: Arc<Vault>,
    pub courier: Arc<Courier>,
    pub tasks: Tasks,
    pub disk: Disk,
    /// `None` for a ledger in memory.
    pub folder: Option<FolderPath>,
    pub backup_health: watch::Receiver<BackupHealth>,
}

impl Services {
    /// Has the demo authority issue the tenant a secret, and returns it sealed.
    pub fn enrol_for_practice(&self, tenant_id: Uuid) -> Result<Vec<u8>> {
        self.vault.seal_credentials(tenant_id, &enrol(&self.demo_authority, &*self.host, tenant_id)?)
    }
}
