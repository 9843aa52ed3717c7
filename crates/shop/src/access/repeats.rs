//! Doing a request once, however often it is sent under its idempotency key.

use std::sync::Arc;

use derive_new::new;
use hmac::{Hmac, Mac};
use sello_core::{label, limits, message, text};
use sello_ledger::{IdempotentRequest, KeptAnswer, SpentKey};
use sello_runtime::{Claim, Claims, Clock, Error, Result, Store};
use sha2::{Digest as _, Sha256};

type KeyHash = [u8; 32];

#[derive(new)]
pub struct Repeats {
    store: Store,
    clock: Arc<Clock>,
    #[new(value = "Claims::new(None)")]
    claims: Arc<Claims<KeyHash>>,
}

/// While it lives, every other request under its key waits.
pub struct Turn {
    store: Store,
    clock: Arc<Clock>,
    typed_key: String,
    claim: Claim<KeyHash>,
}

pub enum Repeat {
    First(IdempotentRequest),
    Again(KeptAnswer),
    /// It was done, and the process stopped before its answer was kept.
    Unanswered(IdempotentRequest),
}

/// How a client's key is stored with its sale or refund.
pub(crate) fn sale_key(typed: &str) -> Result<String> {
    Ok(format!("api:{}", checked_key(typed)?))
}

fn checked_key(typed: &str) -> Result<String> {
    Ok(text::required(label!("noun-idempotency-key"), typed, limits::IDEMPOTENCY_KEY_CHARS)?)
}

fn given_up() -> Error {
    Error::conflict("given_up", message!("request-given-up"))
}

impl Repeats {
    /// `request` is the method and path that the key counts within.
    pub async fn wait_for_turn(&self, request: &str, typed_key: &str) -> Result<Turn> {
        let typed_key = checked_key(typed_key)?;
        let claim = self.claims.claim(Sha256::digest(format!("{request} {typed_key}")).into()).await;
        Ok(Turn { store: self.store.clone(), clock: self.clock.clone(), typed_key, claim })
    }
}

impl Turn {
    /// `content` is all that tells this request from another.
    pub fn recognise(&self, content: &[&[u8]]) -> Result<Repeat> {
        let asked = self.fingerprint(content)?;
        let request = IdempotentRequest {
            tenant_id: self.store.tenant_id(),
            key: *self.claim.key(),
            fingerprint: asked,
            at: self.clock.now(),
        };
        match self.spent()? {
            None => Ok(Repeat::First(request)),
            Some(SpentKey::GivenUp) => Err(given_up()),
            Some(SpentKey::Done { fingerprint, .. }) if fingerprint != asked => {
                Err(Error::conflict("idempotency_conflict", message!("key-used-for-other-request")))
            }
            Some(SpentKey::Done { answer: Some(answer), .. }) => Ok(Repeat::Again(answer)),
            Some(SpentKey::Done { answer: None, .. }) => Ok(Repeat::Unanswered(request)),
        }
    }

    /// For a sale or refund, which recognises its own repeats.
    pub fn check_not_given_up(&self) -> Result<()> {
        match self.spent()? {
            Some(SpentKey::GivenUp) => Err(given_up()),
            _ => Ok(()),
        }
    }

    /// A refusal that recorded nothing leaves the key unspent.
    pub fn keep(&self, request: &IdempotentRequest, answer: &KeptAnswer) -> Result<()> {
        if answer.status >= 400 && self.spent()?.is_none() {
            return Ok(());
        }
        self.store.write_unannounced(|tx| Ok(tx.keep_answer(request, answer)?))
    }

    /// Whether the request was recorded. If not, it never will be.
    pub fn resolve(&self, makes_a_sale: bool) -> Result<bool> {
        let sale_key = sale_key(&self.typed_key)?;
        if makes_a_sale && self.store.read(|db| Ok(db.sale_id_by_key(&sale_key)?))?.is_some() {
            return Ok(true);
        }
        if let Some(spent) = self.spent()? {
            return Ok(spent != SpentKey::GivenUp);
        }
        self.store.write_unannounced(|tx| Ok(tx.give_key_up(self.claim.key(), tx.now())?))?;
        Ok(false)
    }

    fn spent(&self) -> Result<Option<SpentKey>> {
        self.store.read(|db| Ok(db.spent_key(self.claim.key())?))
    }

    /// The content may hold a PIN, so its hash is keyed by what the ledger does not keep.
    fn fingerprint(&self, content: &[&[u8]]) -> Result<[u8; 32]> {
        let mut hash = Hmac::<Sha256>::new_from_slice(self.typed_key.as_bytes()).map_err(Error::internal)?;
        for part in content {
            hash.update(&Sha256::digest(part));
        }
        Ok(hash.finalize().into_bytes().into())
    }
}
