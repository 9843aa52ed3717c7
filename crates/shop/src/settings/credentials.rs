//! What a tenant signs in to its authority with. It is kept sealed, and never shown again.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Message, audit::AuditEvent};
use sello_engine::{Keyring, Prober};
use sello_fiscal::{Credentials, Regime, forms, forms::Values};
use sello_runtime::{Clock, Error, Result, Store};

use crate::{operator::Manager, vault::sealing::Vault};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct SealedCredentials {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    vault: Arc<Vault>,
    prober: Arc<Prober>,
}

impl SealedCredentials {
    /// Why they cannot be used, if they cannot.
    pub fn trouble(&self, _: &Manager) -> Result<Option<Message>> {
        let profile = self.store.read(|db| Ok(db.profile()?))?;
        Ok(self.vault.credentials(&profile).err().map(|error| error.message()))
    }

    /// A field that is left out keeps its value.
    pub async fn set(&self, typed: &Credentials, by: &Manager) -> Result<()> {
        let typed = forms::read_row(self.regime.rules().credential_fields, &Values(typed.0.clone()), false)
            .map_err(|invalid| Error::invalid("invalid_credentials", invalid.message))?;
        self.vault.prepare()?;
        let profile = self.store.read(|db| Ok(db.profile()?))?;
        let held = self.vault.credentials(&profile).unwrap_or_default();
        let credentials = self.regime.enrolment().accept_credentials(held, typed, self.clock.now())?;
        self.replace(|| Ok(credentials), by).await
    }

    /// `obtain` runs inside the transaction, so that of two at once the later is the one kept.
    pub(crate) async fn replace(&self, obtain: impl FnOnce() -> Result<Credentials>, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            tx.require_home()?;
            tx.set_credentials(&self.vault.seal_credentials(tx.tenant_id(), &obtain()?)?)?;
            tx.audit(by.actor(), AuditEvent::CredentialsChanged)
        })?;
        self.prober.probe_now().await;
        Ok(())
    }
}
