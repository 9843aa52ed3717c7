//! API keys, and the pairing codes that give a browser a till's key.

use std::sync::Arc;

use chrono::TimeDelta;
use derive_new::new;
use sello_core::{
    actor::{Actor, Agent},
    audit::AuditEvent,
    label, limits,
    sale::Environment,
    text,
};
use sello_engine::Series;
use sello_ledger::{ApiKey, KeyAccess, Listed, Page, Time};
use sello_runtime::{Error, Host, Result, Store, Tx};
use sha2::{Digest as _, Sha256};
use uuid::Uuid;

use crate::{
    access::codes::{hash_of_code, new_code},
    lookup::find_till,
    operator::Manager,
};

const PAIRING_CODE_LIFE: TimeDelta = TimeDelta::hours(1);

/// The only time that the key itself is known.
pub struct IssuedKey {
    pub key: String,
    pub details: ApiKey,
}

#[derive(new)]
pub struct Keys {
    store: Store,
    host: Arc<dyn Host>,
    series: Arc<Series>,
}

pub fn key_prefix(environment: Environment) -> &'static str {
    match environment {
        Environment::Sandbox => "fsk_test_",
        Environment::Production => "fsk_live_",
    }
}

/// Keys are long and random, so a fast hash is enough.
pub fn hash_of_key(key: &str) -> Vec<u8> {
    Sha256::digest(key).to_vec()
}

impl Keys {
    pub fn list(&self, page: Page, _: &Manager) -> Result<Listed<ApiKey>> {
        self.store.read(|db| Ok(db.api_keys(page)?))
    }

    /// The working keys of paired browsers.
    pub fn pairings(&self, _: &Manager) -> Result<Vec<ApiKey>> {
        self.store.read(|db| Ok(db.pairings()?))
    }

    pub fn issue(&self, name: &str, access: KeyAccess, by: &Manager) -> Result<IssuedKey> {
        let name = text::required(label!("noun-key-name"), name, limits::NAME_CHARS)?;
        self.store.write(|tx| self.add(tx, name, access, None, by.actor()))
    }

    pub fn revoke(&self, id: Uuid, by: &Manager) -> Result<ApiKey> {
        self.store.write(|tx| {
            let key = tx.revoke_api_key(id, tx.now())?.ok_or(Error::NotFound(label!("noun-key")))?;
            tx.audit(by.actor(), AuditEvent::KeyRevoked { name: key.name.clone() })?;
            Ok(key)
        })
    }

    pub fn pairing_code(&self, till_id: Option<Uuid>, _: &Manager) -> Result<String> {
        let code = new_code(&*self.host)?;
        let expires_at = self.host.clocks().system + PAIRING_CODE_LIFE;
        self.store.write(|tx| {
            till_id.map_or(Ok(()), |id| self.take_over_if_orphaned(tx, id))?;
            Ok(tx.add_sign_in(&hash_of_code(&code), find_till(tx, till_id)?.id, expires_at)?)
        })?;
        Ok(code)
    }

    /// The till of a retired computer comes back to the home, under a new series, when it is to be paired again.
    fn take_over_if_orphaned(&self, tx: &Tx, till_id: Uuid) -> Result<()> {
        let (Some(till), Some(keeper)) = (tx.till(Some(till_id))?, tx.keeper_elsewhere(till_id)?) else {
            return Ok(());
        };
        if keeper != tx.computer_id()? {
            if tx.computers()?.is_working(keeper) {
                return Ok(());
            }
            tx.require_home()?;
        }
        tx.take_till(till_id)?;
        self.series.give_next(tx, till_id, till.name).map(drop)
    }

    /// Spends the code on a key for its till. `None` if it is no longer good.
    pub(crate) fn redeem(&self, code_hash: &[u8], now: Time) -> Result<Option<IssuedKey>> {
        self.store.write(|tx| {
            let Some(till_id) = tx.till_of_sign_in(code_hash, now)? else { return Ok(None) };
            tx.spend_sign_in(code_hash, now)?;
            self.add_for_till(tx, Some(till_id), &Agent::PairingCode.into()).map(Some)
        })
    }

    /// For whoever has just set the shop up.
    pub(crate) fn pair_with_first_till(&self) -> Result<IssuedKey> {
        self.store.write(|tx| self.add_for_till(tx, None, &Agent::PairingCode.into()))
    }

    /// A key of the same kind as the manager came with.
    pub(crate) fn issue_successor(&self, tx: &Tx, by: &Manager) -> Result<IssuedKey> {
        if !by.is_at_till() {
            return self.add(tx, "API".into(), KeyAccess::Full, None, by.actor());
        }
        self.add_for_till(tx, by.till_id(), by.actor())
    }

    fn add_for_till(&self, tx: &Tx, till_id: Option<Uuid>, by: &Actor) -> Result<IssuedKey> {
        let till = find_till(tx, till_id)?;
        self.add(tx, till.name, KeyAccess::Full, Some(till.id), by)
    }

    fn add(&self, tx: &Tx, name: String, access: KeyAccess, till_id: Option<Uuid>, by: &Actor) -> Result<IssuedKey> {
        let environment = tx.profile()?.environment;
        let key = self.host.new_secret(key_prefix(environment))?;
        let details = ApiKey {
            id: tx.new_id()?,
            tenant_id: tx.tenant_id(),
            environment,
            till_id,
            name,
            access,
            ends_with: key[key.len() - 4..].to_owned(),
            created_at: tx.now(),
            revoked_at: None,
        };
        tx.add_api_key(&details, &hash_of_key(&key))?;
        tx.audit(by, AuditEvent::KeyCreated { name: details.name.clone() })?;
        Ok(IssuedKey { key, details })
    }
}
