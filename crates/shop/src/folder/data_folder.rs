//! One data folder in one process: its tenants, and starting and stopping their workers.

use std::{
    collections::BTreeMap,
    fs::File,
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::Mutex;
use sello_core::{label, language::Language, message};
use sello_ledger::{ApiKey, FolderWrite, Ledger, Listener, blocking};
use sello_runtime::{Error, Result, Tasks};
use tokio::sync::watch;
use uuid::Uuid;

use crate::{
    access::{
        codes::{hash_of_code, new_code},
        keys::{IssuedKey, hash_of_key},
    },
    computers::{
        admission::{Application, Welcome},
        answering::Peer,
        seal::Credential,
    },
    disk::Disk,
    folder::joining,
    folder::{
        backups::Backups,
        demo_shop,
        founding::NewTenant,
        parts::Parts,
        preferences::Preferences,
        stopping, tidying,
        trail::Trail,
        verification::{self, Verified},
    },
    folder_path::FolderPath,
    operator::MachineManager,
    services::Services,
    tenant::Tenant,
    vault::{
        rotation::{Rotation, rotate},
        sealing::Vault,
    },
};

const OUTSIDE_CHECK_GAP: Duration = Duration::from_millis(500);

pub struct DataFolder {
    pub backups: Arc<Backups>,
    pub preferences: Preferences,
    services: Services,
    /// `None` for a ledger in memory.
    trail: Option<Arc<Trail>>,
    /// Those that have been asked for so far.
    tenants: Mutex<BTreeMap<Uuid, Arc<Tenant>>>,
    setup_code: OnceLock<String>,
    joining: tokio::sync::Mutex<()>,
    /// Set once this process runs the workers, with the folder's lock if there is a folder.
    workers_lock: OnceLock<Option<File>>,
}

impl DataFolder {
    /// For a ledger that needs no checking, such as one in memory. `open_ledger` gives a folder's.
    pub fn new(
        ledger: Ledger,
        Parts { host, transport, carrier, network, demo_authority, key_stores, folder, .. }: Parts,
    ) -> Arc<Self> {
        let tasks = Tasks::default();
        let disk = Disk::new(host.clone(), folder.as_ref().map(|folder| folder.to_path_buf()));
        let health = watch::Sender::default();
        let backups =
            Backups::new(ledger.clone(), host.clone(), tasks.clone(), disk.clone(), folder.clone(), health.clone());
        let backups = Arc::new(backups);
        let trail = folder.clone().map(|folder| {
            Trail::new(
                ledger.clone(),
                host.clone(),
                tasks.clone(),
                disk.clone(),
                folder,
                backups.clone(),
                health.clone(),
            )
        });
        let services = Services {
            vault: Arc::new(Vault::new(key_stores, host.clone())),
            courier: Arc::default(),
            backup_health: health.subscribe(),
            ledger: ledger.clone(),
            host,
            transport,
            carrier,
            network,
            listener: watch::Sender::default(),
            demo_authority,
            tasks,
            disk,
            folder,
        };
        Arc::new(Self {
            backups,
            preferences: Preferences::new(ledger),
            services,
            trail: trail.map(Arc::new),
            tenants: Mutex::default(),
            setup_code: OnceLock::new(),
            joining: tokio::sync::Mutex::default(),
            workers_lock: OnceLock::new(),
        })
    }

    pub fn path(&self) -> Result<&FolderPath> {
        self.services.folder.as_ref().ok_or(Error::NotFound(label!("noun-data-folder")))
    }

    pub(super) fn services(&self) -> &Services {
        &self.services
    }

    /// Oldest first.
    pub fn tenant_ids(&self) -> Result<Vec<Uuid>> {
        self.services.ledger.read(|db| {
            let unfinished = joining::half_copied(db)?;
            Ok(db.tenant_ids()?.into_iter().filter(|id| Some(*id) != unfinished).collect())
        })
    }

    pub fn tenant(&self, id: Uuid) -> Result<Arc<Tenant>> {
        let mut tenants = self.tenants.lock();
        if let Some(tenant) = tenants.get(&id) {
            return Ok(tenant.clone());
        }
        if !self.tenant_ids()?.contains(&id) {
            return Err(Error::NotFound(label!("noun-tenant")));
        }
        let tenant = Arc::new(Tenant::load(&self.services, id)?);
        if self.services.tasks.has_workers() {
            tenant.start_workers(&self.services)?;
        }
        tenants.insert(id, tenant.clone());
        Ok(tenant)
    }

    /// `None` for a key that is unknown or revoked.
    pub fn authenticate(&self, key: &str) -> Result<Option<(Arc<Tenant>, ApiKey)>> {
        let Some(found) = self.services.ledger.glance(|db| db.working_key(&hash_of_key(key)))? else { return Ok(None) };
        Ok(Some((self.tenant(found.tenant_id)?, found)))
    }

    /// Spends a pairing code on a key for its till. `None` for one that is wrong, spent or old.
    pub fn redeem_pairing_code(&self, code: &str) -> Result<Option<IssuedKey>> {
        let hash = hash_of_code(code);
        let now = self.services.host.clocks().system;
        let Some((tenant_id, _)) = self.services.ledger.read(|db| db.sign_in(&hash, now))? else { return Ok(None) };
        self.tenant(tenant_id)?.keys.redeem(&hash, now)
    }

    /// Makes this empty folder a standing till of the home at `address`. After a break, doing it again carries on.
    /// `tell` is given how many of the shop's records have arrived, and how many there are.
    pub async fn join(&self, address: &str, code: &str, tell: impl Fn(i64, i64)) -> Result<Arc<Tenant>> {
        let _only_one = self.joining.lock().await;
        self.tenant(joining::join(&self.services, address, code, tell).await?)
    }

    /// Spends a pairing code on a place in its shop. `None` for one that is wrong, spent or old.
    pub fn admit(&self, application: &Application) -> Result<Option<Welcome>> {
        let hash = hash_of_code(&application.code);
        let now = self.services.host.clocks().system;
        for tenant_id in self.tenant_ids()? {
            if let Some(welcome) = self.tenant(tenant_id)?.company.admission.welcome_again(application)? {
                return Ok(Some(welcome));
            }
        }
        let Some((tenant_id, _)) = self.services.ledger.read(|db| db.sign_in(&hash, now))? else { return Ok(None) };
        self.tenant(tenant_id)?.company.admission.admit(application, &hash, now)
    }

    /// `None` unless the credential is that of a computer of one of the folder's shops.
    pub fn recognise_peer(&self, credential: &str) -> Result<Option<(Arc<Tenant>, Peer)>> {
        let Some(credential) = Credential::read(credential) else { return Ok(None) };
        let tenant = match self.tenant(credential.tenant_id) {
            Err(Error::NotFound(_)) => return Ok(None),
            tenant => tenant?,
        };
        Ok(tenant.company.answering.recognise(&credential)?.map(|peer| (tenant, peer)))
    }

    /// Tells the shops' other computers where this one can be called.
    pub fn announce_listener(&self, listener: Listener) {
        self.services.listener.send_replace(Some(listener));
    }

    /// The code that lets a browser set up the first shop. It lasts as long as the process.
    pub fn setup_code(&self) -> Result<String> {
        let fresh = new_code(&*self.services.host)?;
        Ok(self.setup_code.get_or_init(|| fresh).clone())
    }

    pub fn add_tenant(&self, new: &NewTenant) -> Result<Arc<Tenant>> {
        new.prepare(&self.services)?;
        self.found(|tx| Ok(new.found(tx, &self.services)?.tenant_id()))
    }

    /// Adds a tenant whose screens lead through the set-up.
    pub fn begin_setup(&self, new: &NewTenant) -> Result<Arc<Tenant>> {
        new.prepare(&self.services)?;
        self.found(|tx| new.found_for_setup(tx, &self.services))
    }

    /// The same for a browser at an empty folder, which is given a key for the first till. `None` for a wrong code.
    pub fn begin_first_setup(&self, typed_code: &str, new: &NewTenant) -> Result<Option<IssuedKey>> {
        if self.setup_code.get().is_none_or(|code| hash_of_code(code) != hash_of_code(typed_code)) {
            return Ok(None);
        }
        new.prepare(&self.services)?;
        let tenant = self.found(|tx| match tx.tenant_ids()?.first() {
            None => new.found_for_setup(tx, &self.services),
            Some(&first) if new.has_just_begun(&tx.tenant(first))? => Ok(first),
            Some(_) => Err(Error::conflict("already_set_up", message!("shop-exists"))),
        })?;
        tenant.keys.pair_with_first_till().map(Some)
    }

    /// Creates it, unless the folder has it already.
    pub fn demo_shop(&self, language: Language) -> Result<Arc<Tenant>> {
        self.services.vault.prepare()?;
        self.found(|tx| demo_shop::find_or_found(tx, &self.services, language))
    }

    pub fn rotate_secrets(&self, _: &MachineManager) -> Result<Rotation> {
        rotate(&self.services.vault, &self.services.ledger)
    }

    pub fn verify(&self) -> Result<Verified> {
        self.services.ledger.read(verification::verify)
    }

    /// Takes the folder's lock, adopts what the last run left unfinished, and starts the workers.
    pub fn start_workers(self: &Arc<Self>) -> Result<()> {
        let Services { folder, tasks, vault, .. } = &self.services;
        let lock = folder.as_ref().map(FolderPath::lock).transpose()?;
        self.workers_lock.set(lock).map_err(|_| Error::Internal(message!("workers-already-running")))?;
        folder.iter().for_each(stopping::forget_request);
        tasks.note_workers_started();
        vault.unlock();
        // Those that were loaded before now have no workers.
        self.tenants.lock().clear();
        self.wake_tenants()?;
        if let Some(trail) = &self.trail {
            tasks.spawn(self.clone().follow_other_processes());
            tasks.spawn(self.clone().announce_backup_health());
            tasks.spawn(self.backups.clone().run());
            tasks.spawn(trail.clone().run());
            tasks.spawn(tidying::run(self.services.ledger.clone(), tasks.clone()));
        }
        tasks.spawn(tidying::keep_log_short(self.services.ledger.clone(), tasks.clone()));
        Ok(())
    }

    /// Starts nothing new, and returns when what is in flight has been recorded.
    pub async fn stop(&self) {
        self.services.tasks.stop().await;
        if let Some(trail) = self.trail.as_ref().filter(|_| self.services.tasks.has_workers()) {
            blocking(|| trail.finish());
        }
    }

    /// Has every worker look at the ledger and the clock anew.
    pub fn wake_tenants(&self) -> Result<()> {
        for tenant_id in self.tenant_ids()? {
            match self.tenant(tenant_id) {
                Ok(tenant) => tenant.wake(),
                Err(error) => tracing::error!(%tenant_id, %error, "a tenant could not be started"),
            }
        }
        Ok(())
    }

    fn found(&self, record: impl FnOnce(&FolderWrite) -> Result<Uuid>) -> Result<Arc<Tenant>> {
        if self.services.ledger.read(joining::half_copied)?.is_some() {
            return Err(joining::half_joined());
        }
        self.tenant(self.services.ledger.write(record)?)
    }

    /// The command line adds tenants and retries entries behind a running till's back.
    async fn follow_other_processes(self: Arc<Self>) {
        let mut seen = self.services.ledger.outside_version().ok();
        while self.services.tasks.pause(OUTSIDE_CHECK_GAP).await {
            let version = self.services.ledger.outside_version().ok();
            if version != seen && self.wake_tenants().is_ok() {
                seen = version;
            }
        }
    }

    async fn announce_backup_health(self: Arc<Self>) {
        let mut health = self.services.backup_health.clone();
        while self.services.tasks.rest(health.changed(), None).await {
            for tenant in self.tenants.lock().values() {
                tenant.announce();
            }
        }
    }
}
