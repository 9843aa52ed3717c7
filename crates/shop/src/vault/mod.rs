//! Seals secrets under the master key, which is kept outside the ledger.
//!
//! A sealed secret is the key's id, a nonce and XChaCha20-Poly1305 ciphertext bound to its owner's id.
//! The key is in a file or in the system's keychain. A keychain may wait for its password, so it is never waited for
//! inside a ledger write or on a sale's path.

mod keychain;
mod keyring;
pub(crate) mod rotation;
pub(crate) mod sealing;
pub(crate) mod store;
