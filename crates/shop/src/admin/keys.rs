//! API keys, and one-time tokens that sign a browser in as a till.

use std::sync::Arc;

use chrono::TimeDelta;
use sello_core::{limits, sale::Environment, text};
use sello_ledger::{Access, ApiKey, Write};
use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{Account, Error, Result, Seller, Shop, shop::Services};

const SIGN_IN_LIFE: TimeDelta = TimeDelta::hours(1);
/// Crockford's: no letter looks like a digit. Twelve of them are 60 bits.
const CODE_ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// The same for a code however it is typed.
fn hash_of_code(typed: &str) -> Vec<u8> {
    let code = typed.to_ascii_uppercase().replace(['-', ' '], "").replace('O', "0").replace(['I', 'L'], "1");
    Sha256::digest(code.trim()).to_vec()
}

/// The only time that the key itself is shown.
#[derive(Serialize, utoipa::ToSchema)]
pub struct IssuedKey {
    pub key: String,
    #[serde(flatten)]
    pub details: ApiKey,
}

impl Services {
    /// A one-time code such as `7K3M-Q9TD-X2HB`.
    pub(crate) fn new_code(&self) -> Result<String> {
        let letters = self.host.random::<12>()?.map(|byte| char::from(CODE_ALPHABET[usize::from(byte % 32)]));
        Ok(letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-"))
    }
}

impl Shop {
    /// The code that lets a browser set up the first shop. It lasts as long as the process.
    pub fn setup_code(&self) -> Result<String> {
        let fresh = self.services.new_code()?;
        Ok(self.services.setup_code.get_or_init(|| fresh).clone())
    }

    pub fn is_setup_code(&self, typed: &str) -> bool {
        self.services.setup_code.get().is_some_and(|code| hash_of_code(code) == hash_of_code(typed))
    }

    /// Keys are long and random, so a fast hash is enough.
    pub fn authenticate(&self, key: &str) -> Result<Option<(Arc<Account>, ApiKey)>> {
        let Some(found) = self.ledger().read(|db| db.working_key(&Sha256::digest(key)))? else { return Ok(None) };
        Ok(Some((self.account(found.tenant_id)?, found)))
    }

    /// Spends the token on a key for its till.
    pub fn redeem_sign_in(&self, token: &str) -> Result<Option<IssuedKey>> {
        let (hash, now) = (hash_of_code(token), self.services.host.clocks().system);
        let Some((tenant_id, till_id)) = self.ledger().read(|db| db.sign_in(&hash, now))? else { return Ok(None) };
        let account = self.account(tenant_id)?;
        account.write(|tx| {
            if tx.sign_in(&hash, now)?.is_none() {
                return Ok(None);
            }
            tx.spend_sign_in(&hash, now)?;
            let name = account.till(tx, Some(till_id))?.name;
            account.mint_key(tx, name, Access::Full, Some(till_id), "Pairing code").map(Some)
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
        let token = self.services.new_code()?;
        let expires_at = self.services.host.clocks().system + SIGN_IN_LIFE;
        self.write(|tx| Ok(tx.add_sign_in(&hash_of_code(&token), self.id, self.till(tx, till_id)?.id, expires_at)?))?;
        Ok(token)
    }

    /// A key of the same kind as the caller's.
    pub(super) fn key_in_place_of(&self, tx: &Write, caller: &Seller) -> Result<IssuedKey> {
        let till = caller.at_till.then(|| self.till(tx, caller.till_id)).transpose()?;
        let (name, till_id) = till.map_or(("API".into(), None), |till| (till.name, Some(till.id)));
        self.mint_key(tx, name, Access::Full, till_id, &caller.name)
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
