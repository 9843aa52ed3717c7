//! A data folder on disk, and the real parts that a shop is built from.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::PathBuf,
    sync::Arc,
};

use sello_demo_authority::{Authority, Server};
use sello_fiscal::{Http, demo};
use sello_ledger::Ledger;

use crate::{Error, KeyStore, Parts, Result, Shop, host::Machine, vault::KeyFile};

#[derive(Debug, Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// `path`, or else the platform's data folder.
    pub fn at(path: Option<PathBuf>) -> Result<Self> {
        let path = path.or_else(|| Some(dirs::data_local_dir()?.join("sello")));
        path.map(Self).ok_or_else(|| Error::internal("This system has no data folder. Name one with --data."))
    }

    pub fn has_ledger(&self) -> bool {
        self.0.join("ledger.db").exists()
    }

    /// Opens the folder, creating it if needed. A new master key goes to `keychain` if that works, else to a file.
    pub async fn open(&self, keychain: Option<Box<dyn KeyStore>>) -> Result<Shop> {
        self.parts(keychain).await.map(Shop::new)
    }

    /// The same, for a caller that replaces some of them.
    pub async fn parts(&self, keychain: Option<Box<dyn KeyStore>>) -> Result<Parts> {
        self.create()?;
        self.parts_on(Ledger::open(&self.0.join("ledger.db"))?, keychain).await
    }

    pub(crate) async fn parts_on(&self, ledger: Ledger, keychain: Option<Box<dyn KeyStore>>) -> Result<Parts> {
        let authority = Arc::new(Authority::open(&self.0.join("demo-authority.db"))?);
        let server = Server::start(authority.clone()).await.map_err(Error::internal)?;
        let transport = Http::new(move |url| demo::route(url).map(|(tenant_id, _)| server.address_for(tenant_id)));
        let key_file: Box<dyn KeyStore> = Box::new(KeyFile(self.0.join("master.key")));
        Ok(Parts {
            ledger,
            host: Arc::new(Machine::new()),
            transport: Arc::new(transport),
            demo_authority: authority,
            key_stores: keychain.into_iter().chain([key_file]).collect(),
            folder: Some(self.clone()),
        })
    }

    pub(crate) fn create(&self) -> Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.0).map_err(|error| self.unusable(&error))
    }

    /// Held by the one process that runs this folder's workers. The system releases it when that process dies.
    pub(crate) fn lock(&self) -> Result<File> {
        let file = File::create(self.0.join("workers.lock")).map_err(|error| self.unusable(&error))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                Err(Error::conflict("already_running", format!("Sello is already running on {}.", self.0.display())))
            }
            Err(TryLockError::Error(error)) => Err(self.unusable(&error)),
        }
    }

    /// Held while products or a tax table are staged.
    pub(crate) fn lock_for_long_job(&self) -> Result<File> {
        let file = File::create(self.0.join("imports.lock")).map_err(|error| self.unusable(&error))?;
        file.lock().map_err(|error| self.unusable(&error))?;
        Ok(file)
    }

    pub(crate) fn unusable(&self, error: &io::Error) -> Error {
        Error::internal(format!("The data folder {} cannot be used: {error}.", self.0.display()))
    }
}
