//! XChaCha20-Poly1305, for secrets at rest. It is generic code, so the crate that calls it decides how fast it runs.

use chacha20poly1305::{
    KeyInit, XChaCha20Poly1305,
    aead::{Aead, Payload},
};
use uuid::Uuid;

use crate::{Error, Result};

pub type Key = [u8; 32];
pub type Nonce = [u8; 24];

pub fn encrypt(key: &Key, nonce: &Nonce, owner: Uuid, secret: &[u8]) -> Result<Vec<u8>> {
    let payload = Payload { msg: secret, aad: owner.as_bytes() };
    XChaCha20Poly1305::new(key.into()).encrypt(nonce.into(), payload).map_err(Error::internal)
}

/// `None` if it is someone else's or was altered.
pub fn decrypt(key: &Key, nonce: &Nonce, owner: Uuid, ciphertext: &[u8]) -> Option<Vec<u8>> {
    let payload = Payload { msg: ciphertext, aad: owner.as_bytes() };
    XChaCha20Poly1305::new(key.into()).decrypt(nonce.into(), payload).ok()
}
