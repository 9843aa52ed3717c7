//! Doing a request once, however often it is sent under its idempotency key.

use std::sync::Arc;

use hmac::{Hmac, Mac};
use sello_core::{limits, text};
use sello_ledger::{Intent, KeptAnswer, SpentKey};
use sha2::{Digest, Sha256};

use crate::{
    Account, Error, Result,
    account::{Claim, Claimed},
};

/// While it lives, every other request under its key waits.
pub struct Turn {
    account: Arc<Account>,
    typed_key: String,
    key: [u8; 32],
    _claim: Claim,
}

pub enum Repeat {
    First(Intent),
    Again(KeptAnswer),
}

/// How a client's key is stored with its sale or refund.
pub(crate) fn sale_key(typed: &str) -> Result<String> {
    Ok(format!("api:{}", checked_key(typed)?))
}

fn checked_key(typed: &str) -> Result<String> {
    Ok(text::required("idempotency key", typed, limits::IDEMPOTENCY_KEY_CHARS)?)
}

fn given_up() -> Error {
    Error::conflict("given_up", "That request arrived after it was given up, so nothing was recorded.")
}

impl Turn {
    /// `request` is the method and path that the key counts within.
    pub async fn wait_for(account: &Arc<Account>, request: &str, typed_key: &str) -> Result<Self> {
        let typed_key = checked_key(typed_key)?;
        let key = Sha256::digest(format!("{request} {typed_key}")).into();
        let claim = account.until(|| account.claim(Claimed::Intent(key))).await;
        Ok(Self { account: account.clone(), typed_key, key, _claim: claim })
    }

    fn spent(&self) -> Result<Option<SpentKey>> {
        self.account.read(|db| Ok(db.spent_key(self.account.id, &self.key)?))
    }

    /// `content` is all that tells this request from another. It may hold a PIN, so its hash is keyed by what the
    /// ledger does not keep.
    pub fn recognise(&self, content: &[&[u8]]) -> Result<Repeat> {
        let mut hash = Hmac::<Sha256>::new_from_slice(self.typed_key.as_bytes()).map_err(Error::internal)?;
        for part in content {
            hash.update(&Sha256::digest(part));
        }
        let asked: [u8; 32] = hash.finalize().into_bytes().into();
        match self.spent()? {
            None => {
                let at = self.account.now();
                Ok(Repeat::First(Intent { tenant_id: self.account.id, key: self.key, fingerprint: asked, at }))
            }
            Some(SpentKey::GivenUp) => Err(given_up()),
            Some(SpentKey::Done { fingerprint, .. }) if fingerprint != asked => Err(Error::conflict(
                "idempotency_conflict",
                "That idempotency key was already used for a different request.",
            )),
            Some(SpentKey::Done { answer: Some(answer), .. }) => Ok(Repeat::Again(answer)),
            Some(SpentKey::Done { answer: None, .. }) => Err(Error::conflict(
                "already_recorded",
                "That was recorded, and then Sello stopped before it could answer. Do not do it again.",
            )),
        }
    }

    /// For a sale or refund, which recognises its own repeats.
    pub fn check_not_given_up(&self) -> Result<()> {
        if self.spent()? == Some(SpentKey::GivenUp) { Err(given_up()) } else { Ok(()) }
    }

    /// A refusal that recorded nothing leaves the key unspent.
    pub fn keep(&self, intent: &Intent, answer: &KeptAnswer) -> Result<()> {
        if answer.status >= 400 && self.spent()?.is_none() {
            return Ok(());
        }
        // No screen shows this, so it goes past the account, which would have them all load again.
        Ok(self.account.services.ledger.write(|tx| tx.keep_answer(intent, answer))?)
    }

    /// Whether the request was recorded. If not, it never will be.
    pub fn settle(&self, makes_a_sale: bool) -> Result<bool> {
        let account = &self.account;
        let sale_key = sale_key(&self.typed_key)?;
        if makes_a_sale && account.read(|db| Ok(db.sale_id_by_key(account.id, &sale_key)?))?.is_some() {
            return Ok(true);
        }
        match self.spent()? {
            Some(spent) => Ok(spent != SpentKey::GivenUp),
            None => {
                account.services.ledger.write(|tx| tx.give_key_up(account.id, &self.key, account.now()))?;
                Ok(false)
            }
        }
    }
}
