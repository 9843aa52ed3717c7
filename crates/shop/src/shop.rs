//! One data folder in one process: its accounts, and starting and stopping their workers.

use std::{
    collections::BTreeMap,
    fs::File,
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::Mutex;
use sello_demo_authority::Authority;
use sello_fiscal::Transport;
use sello_ledger::{Ledger, Verification};
use tokio::sync::Notify;
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use uuid::Uuid;

use crate::{Account, Error, Folder, Host, KeyStore, Result, vault::Vault, webhooks::Courier};

const OUTSIDE_CHECK_GAP: Duration = Duration::from_millis(500);

/// Everything a shop needs from the world.
pub struct Parts {
    pub ledger: Ledger,
    pub host: Arc<dyn Host>,
    pub transport: Arc<dyn Transport>,
    pub demo_authority: Arc<Authority>,
    pub key_stores: Vec<Box<dyn KeyStore>>,
    pub folder: Option<Folder>,
}

pub(crate) struct Services {
    pub ledger: Ledger,
    pub host: Arc<dyn Host>,
    pub transport: Arc<dyn Transport>,
    pub demo_authority: Arc<Authority>,
    pub vault: Vault,
    pub courier: Courier,
    pub folder: Option<Folder>,
    pub wake_backups: Notify,
    pub backup_trouble: Mutex<Option<String>>,
    pub setup_code: OnceLock<String>,
    pub tasks: TaskTracker,
    pub stop: CancellationToken,
    /// Set once this process runs the workers, with the folder's lock if there is a folder.
    pub working: OnceLock<Option<File>>,
}

#[derive(Clone)]
pub struct Shop {
    pub(crate) services: Arc<Services>,
    accounts: Arc<Mutex<BTreeMap<Uuid, Arc<Account>>>>,
}

impl Shop {
    pub fn new(Parts { ledger, host, transport, demo_authority, key_stores, folder }: Parts) -> Self {
        let services = Services {
            vault: Vault::new(key_stores, host.clone()),
            courier: Courier::default(),
            wake_backups: Notify::new(),
            backup_trouble: Mutex::default(),
            setup_code: OnceLock::new(),
            tasks: TaskTracker::new(),
            stop: CancellationToken::new(),
            working: OnceLock::new(),
            ledger,
            host,
            transport,
            demo_authority,
            folder,
        };
        Self { services: Arc::new(services), accounts: Arc::default() }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.services.ledger
    }

    pub fn tenant_ids(&self) -> Result<Vec<Uuid>> {
        Ok(self.ledger().read(|db| db.tenant_ids())?)
    }

    pub fn account(&self, tenant_id: Uuid) -> Result<Arc<Account>> {
        let mut accounts = self.accounts.lock();
        if let Some(account) = accounts.get(&tenant_id) {
            return Ok(account.clone());
        }
        if !self.tenant_ids()?.contains(&tenant_id) {
            return Err(Error::NotFound("tenant"));
        }
        let account = Arc::new(Account::load(self.services.clone(), tenant_id)?);
        if self.services.working.get().is_some() {
            account.start_workers()?;
        }
        accounts.insert(tenant_id, account.clone());
        Ok(account)
    }

    /// Takes the folder's lock, adopts what the last run left unfinished, and starts the workers.
    pub fn start_workers(&self) -> Result<()> {
        let lock = self.services.folder.as_ref().map(Folder::lock).transpose()?;
        self.services.working.set(lock).map_err(|_| Error::internal("The workers are already running."))?;
        self.services.vault.unlock();
        self.accounts.lock().clear();
        self.wake_accounts()?;
        if self.services.folder.is_some() {
            self.services.tasks.spawn(self.clone().follow_other_processes());
            self.services.tasks.spawn(self.clone().keep_backups());
        }
        Ok(())
    }

    /// Starts nothing new, and returns when what is in flight has been recorded.
    pub async fn stop(&self) {
        self.services.stop.cancel();
        self.services.tasks.close();
        self.services.tasks.wait().await;
    }

    /// Checks the ledger, and each regime's own chain of records.
    pub fn verify(&self) -> Result<Verification> {
        let mut report = self.ledger().read(|db| db.verify())?;
        for tenant_id in self.tenant_ids()? {
            let (regime, mut last) = (self.account(tenant_id)?.regime, None::<(String, Vec<u8>)>);
            self.ledger().read(|db| {
                db.walk_chains(tenant_id, |chain, number, content| {
                    let previous = last.as_ref().filter(|(name, _)| name == chain).map(|(_, content)| &content[..]);
                    report.faults.extend(
                        regime.check_link(previous, &content).err().map(|fault| format!("record {number}: {fault}")),
                    );
                    last = Some((chain.to_owned(), content));
                })
            })?;
        }
        Ok(report)
    }

    /// Tells every tenant's screens that something they show has changed.
    pub(crate) fn announce(&self) {
        self.accounts.lock().values().for_each(|account| account.announce());
    }

    /// Has every worker look at the ledger and the clock anew.
    pub fn wake_accounts(&self) -> Result<()> {
        for tenant_id in self.tenant_ids()? {
            match self.account(tenant_id) {
                Ok(account) => account.wake_all(),
                Err(error) => tracing::error!(%tenant_id, %error, "a tenant could not be started"),
            }
        }
        Ok(())
    }

    /// The command line adds tenants and retries entries behind a running shop's back.
    async fn follow_other_processes(self) {
        let mut seen = self.ledger().outside_version().ok();
        while self.services.stop.run_until_cancelled(tokio::time::sleep(OUTSIDE_CHECK_GAP)).await.is_some() {
            let version = self.ledger().outside_version().ok();
            if version != seen && self.wake_accounts().is_ok() {
                seen = version;
            }
        }
    }
}
