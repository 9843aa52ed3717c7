//! The controls of the demo authority, which a practice shop files with.

use std::sync::Arc;

use derive_new::new;
use sello_core::document::State;
use sello_core::{Message, label};
use sello_demo_authority::wire::Held;
use sello_demo_authority::{Authority, Faults, Issued};
use sello_engine::Prober;
use sello_fiscal::{Credentials, Regime, demo};
use sello_ledger::{Ledger, Read};
use sello_runtime::{Error, Host, Result, Store};
use uuid::Uuid;

use crate::{
    operator::{Manager, Operator, Viewer},
    settings::credentials::SealedCredentials,
    vault::sealing::Vault,
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Practice {
    regime: &'static dyn Regime,
    store: Store,
    host: Arc<dyn Host>,
    authority: Arc<Authority>,
    vault: Arc<Vault>,
    credentials: Arc<SealedCredentials>,
    prober: Arc<Prober>,
}

/// Has the demo authority issue a new secret, which ends any earlier one.
pub(crate) fn enrol(authority: &Authority, host: &(dyn Host + 'static), tenant_id: Uuid) -> Result<Credentials> {
    let secret = host.new_secret("demo_")?;
    authority.enrol(tenant_id, &secret, &host.random()?).map_err(Error::internal)?;
    Ok(Credentials([(demo::SECRET.to_owned(), secret)].into()))
}

/// What the practice authority of another of the shop's computers has stamped under that number.
pub(crate) fn stamp_from_elsewhere(ledger: &Ledger, tenant_id: Uuid, number: &str) -> Option<Held> {
    let find = |db: &Read| if db.has_company()? { db.document_numbered(number) } else { Ok(None) };
    let document = ledger.of_tenant(tenant_id).read(find).ok()??;
    let stamp = document.state.stamp()?.clone();
    let cancelled = matches!(document.state, State::Cancelled { .. });
    Some(Held { document_id: document.id, authority_id: stamp.authority_id, stamp: stamp.code, cancelled })
}

impl Practice {
    pub fn faults(&self, _: &Operator) -> Result<Faults> {
        self.authority()?.faults(self.store.tenant_id()).map_err(Error::internal)
    }

    pub async fn set_faults(&self, faults: &Faults, _: &Manager) -> Result<()> {
        if let Some(complaint) = faults.complaint() {
            return Err(Error::invalid("invalid_faults", Message::verbatim(complaint)));
        }
        self.authority()?.set_faults(self.store.tenant_id(), faults).map_err(Error::internal)?;
        self.store.signals().announce();
        self.prober.probe_now().await;
        Ok(())
    }

    /// The authority's own view: a row for each stamp that it issued.
    pub fn stamps(&self, _: &Viewer) -> Result<Vec<Issued>> {
        self.authority()?.issued(self.store.tenant_id(), self.host.clocks().system).map_err(Error::internal)
    }

    /// The new secret goes straight into the vault; nobody sees it.
    pub async fn renew_credentials(&self, by: &Manager) -> Result<()> {
        let authority = self.authority()?;
        self.vault.prepare()?;
        self.credentials.replace(|| enrol(authority, &*self.host, self.store.tenant_id()), by).await
    }

    fn authority(&self) -> Result<&Authority> {
        if !self.regime.rules().is_practice {
            return Err(Error::NotFound(label!("noun-demo-authority")));
        }
        Ok(&self.authority)
    }
}
