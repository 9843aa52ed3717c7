//! Seals a tenant's credentials, and opens them for the engine.

use sello_core::{Invalid, message};
use sello_engine::Keyring;
use sello_fiscal::Credentials;
use sello_ledger::TenantProfile;
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::vault::sealing::{Vault, keychain_locked};

impl Vault {
    pub fn seal_credentials(&self, tenant_id: Uuid, credentials: &Credentials) -> Result<Vec<u8>> {
        self.seal(tenant_id, &serde_json::to_vec(credentials)?)
    }
}

impl Keyring for Vault {
    fn credentials(&self, profile: &TenantProfile) -> Result<Credentials> {
        let Some(sealed) = &profile.sealed_credentials else {
            return Err(Error::conflict("credentials_missing", message!("credentials-missing")));
        };
        self.unseal(profile.id, sealed)
    }

    fn unseal(&self, tenant_id: Uuid, sealed: &[u8]) -> Result<Credentials> {
        let opened = self.open(tenant_id, sealed).and_then(|json| serde_json::from_slice(&json).ok());
        opened.ok_or_else(|| match self.lock_trouble() {
            Some(locked) => Error::conflict(locked.code, locked.message),
            None => Error::conflict("credentials_lost", message!("master-key-lost")),
        })
    }

    fn lock_trouble(&self) -> Option<Invalid> {
        self.is_locked().then(keychain_locked)
    }
}
