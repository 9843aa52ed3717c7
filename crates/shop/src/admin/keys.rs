//! API keys, and one-time tokens that sign a browser in as a till.

use std::sync::Arc;

use chrono::TimeDelta;
use sello_core::{limits, sale::Environment, text};
use sello_ledger::{Access, ApiKey, Write};
use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{Account, Error, Result, Shop};

const SIGN_IN_LIFE: TimeDelta = TimeDelta::hours(1);

/// The only time that the key itself is shown.
#[derive(Serialize, utoipa::ToSchema)]
pub struct IssuedKey {
    pub key: String,
    #[serde(flatten)]
    pub details: ApiKey,
}

impl Shop {
    /// Keys are long and random, so a fast hash is enough.
    pub fn authenticate(&self, key: &str) -> Result<Option<(Arc<Account>, ApiKey)>> {
        let Some(found) = self.ledger().read(|db| db.working_key(&Sha256::digest(key)))? else { return Ok(None) };
        Ok(Some((self.account(found.tenant_id)?, found)))
    }

    /// Spends the token on a key for its till.
    pub fn redeem_sign_in(&self, token: &str) -> Result<Option<IssuedKey>> {
        let (hash, now) = (Sha256::digest(token.trim()), self.services.host.clocks().system);
        let Some((tenant_id, till_id)) = self.ledger().read(|db| db.sign_in(&hash, now))? else { return Ok(None) };
        let account = self.account(tenant_id)?;
        account.write(|tx| {
            if tx.sign_in(&hash, now)?.is_none() {
                return Ok(None);
            }
            tx.spend_sign_in(&hash, now)?;
            let name = format!("Browser at {}", account.till(tx, Some(till_id))?.name);
            account.mint_key(tx, name, Access::Full, Some(till_id), "Sign-in link").map(Some)
        })
    }
}

impl Account {
    pub fn issue_key(&self, name: &str, access: Access, by: &str) -> Result<IssuedKey> {
        let name = text::required("key's name", name, limits::NAME_CHARS)?;
        self.write(|tx| self.mint_key(tx, name, access, None, by))
    }

    pub fn revoke_key(&self, id: Uuid, by: &str) -> Result<ApiKey> {
        self.write(|tx| {
            let key = tx.revoke_api_key(self.id, id, self.now())?.ok_or(Error::NotFound("key"))?;
            self.audit(tx, by, "key_revoked", &key.name).map(|()| key)
        })
    }

    pub fn sign_in_token(&self, till_id: Option<Uuid>) -> Result<String> {
        let token = self.services.host.new_secret("")?;
        let expires_at = self.services.host.clocks().system + SIGN_IN_LIFE;
        self.write(|tx| {
            Ok(tx.add_sign_in(&Sha256::digest(&token), self.id, self.till(tx, till_id)?.id, expires_at)?)
        })?;
        Ok(token)
    }

    fn mint_key(&self, tx: &Write, name: String, access: Access, till_id: Option<Uuid>, by: &str) -> Result<IssuedKey> {
        let environment = tx.tenant(self.id)?.environment;
        let key = self.services.host.new_secret(match environment {
            Environment::Sandbox => "fsk_test_",
            Environment::Production => "fsk_live_",
        })?;
        let details = ApiKey {
            id: self.new_id()?,
            tenant_id: self.id,
            environment,
            till_id,
            name,
            access,
            ends_with: key[key.len() - 4..].to_owned(),
            created_at: self.now(),
            revoked_at: None,
        };
        tx.add_api_key(&details, &Sha256::digest(&key))?;
        self.audit(tx, by, "key_created", &details.name)?;
        Ok(IssuedKey { key, details })
    }
}
