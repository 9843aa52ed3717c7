//! What a data folder needs from the world, besides its ledger.

use std::sync::Arc;

use sello_core::label;
use sello_demo_authority::{Authority, Server};
use sello_fiscal::{Bounds, Http, Transport, demo};
use sello_ledger::OnMigration;
use sello_payments::practice;
use sello_runtime::{Error, Host, Machine, Result};

use crate::{
    computers::lan::Lan,
    folder_path::FolderPath,
    network::Network,
    vault::store::{KeyFile, KeyStore},
};

#[derive(Clone)]
pub struct Parts {
    pub host: Arc<dyn Host>,
    /// To authorities.
    pub transport: Arc<dyn Transport>,
    /// To payment providers.
    pub carrier: Arc<dyn Transport>,
    /// To the shop's other computers.
    pub network: Arc<dyn Network>,
    pub demo_authority: Arc<Authority>,
    pub key_stores: Vec<Arc<dyn KeyStore>>,
    /// `None` for a ledger in memory.
    pub folder: Option<FolderPath>,
    /// Hears how the migration of a ledger of an earlier format is getting on.
    pub on_migration: Option<OnMigration>,
}

impl Parts {
    /// The real ones. It creates the folder if needed. A new master key goes to `keychain` if that works, else to a file.
    pub async fn at(folder: &FolderPath, keychain: Option<Arc<dyn KeyStore>>) -> Result<Self> {
        folder.create()?;
        let authority = Arc::new(Authority::open(&folder.join(FolderPath::DEMO_AUTHORITY)).map_err(Error::internal)?);
        let server = Arc::new(Server::start(authority.clone()).await.map_err(Error::internal)?);
        let terminal = server.clone();
        let carrier = Http::new(Bounds::OF_PROVIDERS, move |url| {
            practice::route(url).map(|(tenant_id, _)| terminal.terminal_address_for(tenant_id))
        });
        let transport = Http::new(Bounds::OF_AUTHORITIES, move |url| {
            demo::route(url).map(|(tenant_id, _)| server.address_for(tenant_id))
        });
        let key_file: Arc<dyn KeyStore> = Arc::new(KeyFile(folder.join(FolderPath::MASTER_KEY)));
        Ok(Self {
            host: Arc::new(Machine::default()),
            transport: Arc::new(transport),
            carrier: Arc::new(carrier),
            network: Arc::new(Lan::default()),
            demo_authority: authority,
            key_stores: keychain.into_iter().chain([key_file]).collect(),
            folder: Some(folder.clone()),
            on_migration: None,
        })
    }

    pub(super) fn folder(&self) -> Result<&FolderPath> {
        self.folder.as_ref().ok_or(Error::NotFound(label!("noun-data-folder")))
    }
}
