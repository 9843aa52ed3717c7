//! What the window remembers of its machine: the shop that it shows, its listener, and the server that it is a till of.

use std::{io, sync::Arc};

use parking_lot::Mutex;
use sello_core::Message;
use sello_shop::{DataFolder, Result, Seat, Tenant, lan};
use uuid::Uuid;

use crate::{
    app::Assets,
    desktop::remote::Remote,
    error::ApiError,
    listener::{Listen, Listening, listen},
};

const LISTENER: &str = "listener";

/// The shop that the window showed last.
const OPEN_SHOP: &str = "open_shop";

/// The system's own list of what starts when an account signs in.
pub trait Autostart: Send + Sync {
    fn is_on(&self) -> io::Result<bool>;
    fn switch(&self, is_on: bool) -> io::Result<()>;
}

pub(crate) struct Workstation {
    pub folder: Arc<DataFolder>,
    pub autostart: Box<dyn Autostart>,
    assets: Assets,
    /// The first tenant, if none is named.
    tenant_id: Mutex<Option<Uuid>>,
    remote: Mutex<Option<Remote>>,
    listener: tokio::sync::Mutex<Listener>,
}

#[derive(Default)]
enum Listener {
    #[default]
    Off,
    On(Listening),
    /// It is switched on, and did not start.
    Failed(Message),
}

pub(super) struct ListenerReport {
    /// `None` while switched off.
    pub settings: Option<Listen>,
    pub url: Option<String>,
    pub error: Option<Message>,
}

impl Listener {
    /// As it was last switched on, if it was.
    fn as_saved(folder: &Arc<DataFolder>, assets: Assets) -> Result<Self> {
        let Some(options) = folder.preferences.get(LISTENER)? else { return Ok(Self::Off) };
        Ok(listen(folder.clone(), assets, &options).map_or_else(|error| Self::Failed(error.message()), Self::On))
    }

    async fn close(&mut self) {
        if let Self::On(listening) = std::mem::take(self) {
            listening.stop().await;
        }
    }
}

impl Workstation {
    pub fn new(
        folder: Arc<DataFolder>,
        assets: Assets,
        tenant_id: Option<Uuid>,
        autostart: Box<dyn Autostart>,
    ) -> Result<Self> {
        Ok(Self {
            listener: Listener::as_saved(&folder, assets)?.into(),
            tenant_id: tenant_id.or(folder.preferences.get(OPEN_SHOP)?).into(),
            remote: Remote::load(folder.path()?).into(),
            folder,
            autostart,
            assets,
        })
    }

    /// `None` while the folder has no shop.
    pub fn open_tenant(&self) -> Result<Option<Arc<Tenant>>> {
        let chosen = *self.tenant_id.lock();
        let first = self.folder.tenant_ids()?.first().copied();
        chosen.or(first).map(|id| self.folder.tenant(id)).transpose()
    }

    pub fn open(&self, tenant_id: Uuid) -> Result<()> {
        self.folder.tenant(tenant_id)?;
        self.folder.preferences.set(OPEN_SHOP, &tenant_id)?;
        let left = self.open_tenant()?;
        *self.tenant_id.lock() = Some(tenant_id);
        // Locking the shop that is left also ends the window's long poll on it.
        left.map_or(Ok(()), |left| left.sessions.lock(Seat::default()))
    }

    pub(super) fn remote(&self) -> Option<Remote> {
        self.remote.lock().clone()
    }

    pub async fn pair(&self, address: &str, code: &str) -> Result<(), ApiError> {
        let remote = Remote::pair(self.folder.path()?, address, code).await?;
        *self.remote.lock() = Some(remote);
        Ok(())
    }

    /// Makes this computer a standing till, and shows its shop.
    pub async fn join(&self, address: &str, code: &str) -> Result<Uuid> {
        let tenant_id = self.folder.join(address, code, |_, _| {}).await?.id;
        self.leave_server()?;
        self.open(tenant_id)?;
        if self.folder.preferences.get::<Listen>(LISTENER)?.is_none() {
            self.listen_for_other_tills(lan::checked_url(address).is_ok_and(|url| lan::is_loopback(&url))).await;
        }
        Ok(tenant_id)
    }

    /// The open shop, if this computer is at work in it beside others.
    pub fn standing_tenant_id(&self) -> Result<Option<Uuid>> {
        let Some(tenant) = self.open_tenant()? else { return Ok(None) };
        let standing = tenant.monitor.status(None)?.standing;
        Ok(standing.filter(|standing| !standing.is_dismissed).map(|_| tenant.id))
    }

    /// The tills call each other while the home is away, and any of them may become the home. It sells all the same
    /// if it cannot listen.
    async fn listen_for_other_tills(&self, is_on_one_machine: bool) {
        let addresses = if is_on_one_machine { &["127.0.0.1:0"][..] } else { &["0.0.0.0:8640", "0.0.0.0:0"] };
        for address in addresses {
            let options = Listen {
                address: (*address).into(),
                tls_cert: None,
                tls_key: None,
                behind_proxy: false,
                self_signed: true,
            };
            match self.start_listener(&options).await {
                Ok(()) => return,
                Err(error) => tracing::warn!(%error, "a standing till cannot listen"),
            }
        }
    }

    pub fn leave_server(&self) -> Result<()> {
        Remote::forget(self.folder.path()?);
        *self.remote.lock() = None;
        Ok(())
    }

    pub(super) async fn listener(&self) -> Result<ListenerReport> {
        let (url, error) = match &*self.listener.lock().await {
            Listener::Off => (None, None),
            Listener::On(listening) => (Some(listening.url.clone()), None),
            Listener::Failed(error) => (None, Some(error.clone())),
        };
        Ok(ListenerReport { settings: self.folder.preferences.get(LISTENER)?, url, error })
    }

    /// If the new one cannot start, the old one carries on.
    pub async fn start_listener(&self, options: &Listen) -> Result<()> {
        let mut listener = self.listener.lock().await;
        // The new one may want the old one's port.
        listener.close().await;
        match listen(self.folder.clone(), self.assets, options) {
            Ok(listening) => *listener = Listener::On(listening),
            Err(refusal) => {
                *listener = Listener::as_saved(&self.folder, self.assets)?;
                return Err(refusal);
            }
        }
        self.folder.preferences.set(LISTENER, options)
    }

    pub async fn stop_listener(&self) -> Result<()> {
        self.listener.lock().await.close().await;
        self.folder.preferences.clear(LISTENER)
    }

    pub async fn stop(&self) {
        self.listener.lock().await.close().await;
        self.folder.stop().await;
    }
}
