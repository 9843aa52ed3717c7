//! A tenant's credentials, and rotating the master key.

use std::sync::Arc;

use sello_fiscal::{
    Credentials,
    forms::{self, Values},
};
use sello_ledger::{Read, Tenant, Write};
use serde::Serialize;

use crate::{Account, Error, Result, Shop};

const LOST: &str = "The shop's credentials cannot be unsealed, because the master key is lost. Nothing else is affected. \
                    Enter them again under Settings → Credentials.";
const MISSING: &str = "The shop has no credentials yet. Enter them under Settings → Credentials.";

#[derive(Debug, Default, Serialize, utoipa::ToSchema)]
pub struct Rotation {
    pub resealed: u32,
    /// Secrets whose key is not at hand. They are left as they are.
    pub unreadable: u32,
}

impl Account {
    pub(crate) fn credentials(&self, tenant: &Tenant) -> Result<Credentials> {
        let sealed =
            tenant.sealed_credentials.as_ref().ok_or_else(|| Error::conflict("credentials_missing", MISSING))?;
        (self.services.vault.open(self.id, sealed)).and_then(|json| serde_json::from_slice(&json).ok()).ok_or_else(
            || match self.services.vault.lock_trouble() {
                Some(locked) => Error::conflict(locked.code, locked.message),
                None => Error::conflict("credentials_lost", LOST),
            },
        )
    }

    /// The shop has credentials, and cannot open them.
    pub(super) fn credentials_are_sealed_away(&self, db: &Read) -> bool {
        db.tenant(self.id).is_ok_and(|tenant| tenant.sealed_credentials.is_some() && self.credentials(&tenant).is_err())
    }

    /// Why the credentials cannot be used, if they cannot.
    pub fn credentials_trouble(&self) -> Result<Option<String>> {
        Ok(self.credentials(&self.tenant()?).err().map(|error| error.to_string()))
    }

    pub async fn set_credentials(self: &Arc<Self>, typed: &Credentials, by: &str) -> Result<()> {
        let refused = |invalid: sello_core::Invalid| Error::invalid("invalid_credentials", invalid.message);
        let typed =
            forms::read_row(self.regime.rules().credential_fields, &Values(typed.0.clone()), false).map_err(refused)?;
        self.services.vault.prepare()?;
        let held = self.credentials(&self.tenant()?).unwrap_or_default();
        let credentials = self.regime.accept_credentials(held, typed, self.now())?;
        self.store_credentials(by, || self.services.vault.seal(self.id, &serde_json::to_vec(&credentials)?)).await
    }

    pub(super) async fn store_credentials(
        self: &Arc<Self>,
        by: &str,
        seal: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<()> {
        self.write(|tx| {
            tx.set_credentials(self.id, &seal()?)?;
            self.audit(tx, by, "credentials_changed", "")
        })?;
        self.probe_now().await;
        Ok(())
    }
}

impl Shop {
    /// Saves a new key beside the old, reseals everything in one commit, and only then destroys the old key.
    /// After a crash at any point, the stored keys still open every secret.
    pub fn rotate_secrets(&self) -> Result<Rotation> {
        let vault = &self.services.vault;
        let _only_one = vault.rotation.lock();
        vault.prepare()?;
        let is_in_keychain = vault.add_key_to_keychain()?;
        let rotation = self.ledger().write(|tx| {
            if !is_in_keychain {
                vault.add_key_to_file()?;
            }
            self.reseal(tx)
        })?;
        let sealed = self.ledger().write(|tx| {
            let mut sealed = Vec::new();
            for id in tx.tenant_ids()? {
                sealed.extend(tx.tenant(id)?.sealed_credentials);
                sealed.extend(tx.webhooks(id)?.into_iter().map(|webhook| webhook.sealed_secret));
            }
            vault.drop_unused_keys_from_files(&sealed).map(|()| sealed)
        })?;
        vault.drop_unused_keys_from_keychain(&sealed)?;
        Ok(rotation)
    }

    fn reseal(&self, tx: &Write) -> Result<Rotation> {
        let vault = &self.services.vault;
        let mut rotation = Rotation::default();
        for id in tx.tenant_ids()? {
            let mut renew = |sealed: Vec<u8>| {
                let secret = vault.open(id, &sealed);
                *if secret.is_some() { &mut rotation.resealed } else { &mut rotation.unreadable } += 1;
                secret.map_or(Ok(sealed), |secret| vault.seal(id, &secret))
            };
            if let Some(sealed) = tx.tenant(id)?.sealed_credentials {
                tx.set_credentials(id, &renew(sealed)?)?;
            }
            for mut webhook in tx.webhooks(id)? {
                webhook.sealed_secret = renew(webhook.sealed_secret)?;
                tx.save_webhook(id, &webhook)?;
            }
        }
        Ok(rotation)
    }
}
