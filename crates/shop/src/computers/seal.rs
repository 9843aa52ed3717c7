//! A computer's key pair, and the seal that only it and one other can make or open.
//!
//! Two computers agree on a key by X25519, and seal each call and answer with ChaCha20-Poly1305. So each knows who it
//! hears from, whichever of them is the home, and a secret in a call is sealed to its receiver's key.

use hmac::{Hmac, Mac};
use openssl::{
    derive::Deriver,
    error::ErrorStack,
    pkey::{Id, PKey, Private},
    sign::{Signer, Verifier},
    symm::{Cipher, decrypt_aead, encrypt_aead},
};
use sello_runtime::{Error, Host, Result};
use sha2::{Digest, Sha256};
use uuid::Uuid;

const NONCE_BYTES: usize = 12;
const TAG_BYTES: usize = 16;

/// A public key is the X25519 one, and then as many bytes of the Ed25519 one.
const KEY_BYTES: usize = 32;

pub(crate) struct KeyPair {
    agreeing: PKey<Private>,
    signing: PKey<Private>,
}

/// Between this computer and `peer_id`.
#[derive(Clone)]
pub(crate) struct Seal {
    key: [u8; 32],
    tenant_id: Uuid,
    own_id: Uuid,
    pub peer_id: Uuid,
}

/// Ties an answer to its call, so that no earlier answer can stand in for it.
pub(crate) struct CallMark([u8; NONCE_BYTES]);

/// Who a call says that it is from, and the proof.
pub struct Credential {
    pub(crate) tenant_id: Uuid,
    pub(crate) computer_id: Uuid,
    proof: Vec<u8>,
    /// For a receiver that may not have heard of its joining.
    pub(crate) warrants: Vec<u8>,
}

impl KeyPair {
    pub fn new(private_key: &[u8]) -> Result<Self> {
        let key = |bytes: &[u8], kind| PKey::private_key_from_raw_bytes(bytes, kind).map_err(Error::internal);
        let signing = Sha256::new_with_prefix("sello signing").chain_update(private_key).finalize();
        Ok(Self { agreeing: key(private_key, Id::X25519)?, signing: key(&signing, Id::ED25519)? })
    }

    pub fn public_key(&self) -> Result<Vec<u8>> {
        let raw = |key: &PKey<Private>| key.raw_public_key().map_err(Error::internal);
        Ok([raw(&self.agreeing)?, raw(&self.signing)?].concat())
    }

    pub fn sign(&self, text: &[u8]) -> Result<Vec<u8>> {
        let signer = Signer::new_without_digest(&self.signing);
        signer.and_then(|mut signer| signer.sign_oneshot_to_vec(text)).map_err(Error::internal)
    }

    /// It fails for a key that is none.
    pub fn seal_with(&self, public_key: &[u8], tenant_id: Uuid, own_id: Uuid, peer_id: Uuid) -> Result<Seal> {
        let agree = || -> Result<Vec<u8>, ErrorStack> {
            let peer = PKey::public_key_from_raw_bytes(public_key.get(..KEY_BYTES).unwrap_or_default(), Id::X25519)?;
            let mut deriver = Deriver::new(&self.agreeing)?;
            deriver.set_peer(&peer)?;
            deriver.derive_to_vec()
        };
        let key = Sha256::new_with_prefix("sello peers")
            .chain_update(agree().map_err(Error::internal)?)
            .chain_update(tenant_id);
        Ok(Seal { key: key.finalize().into(), tenant_id, own_id, peer_id })
    }
}

pub(crate) fn is_signed(text: &[u8], signature: &[u8], public_key: &[u8]) -> bool {
    let verify = || {
        let key = PKey::public_key_from_raw_bytes(public_key.get(KEY_BYTES..).unwrap_or_default(), Id::ED25519)?;
        Verifier::new_without_digest(&key)?.verify_oneshot(signature, text)
    };
    verify().unwrap_or(false)
}

impl Credential {
    pub fn read(text: &str) -> Option<Self> {
        let mut parts = text.splitn(4, '.');
        Some(Self {
            tenant_id: parts.next()?.parse().ok()?,
            computer_id: parts.next()?.parse().ok()?,
            proof: hex::decode(parts.next()?).ok()?,
            warrants: hex::decode(parts.next()?).ok()?,
        })
    }
}

impl Seal {
    pub fn credential(&self, warrants: &[u8]) -> Result<String> {
        let proof = self.proof_of(self.own_id)?.finalize().into_bytes();
        Ok(format!("{}.{}.{}.{}", self.tenant_id, self.own_id, hex::encode(proof), hex::encode(warrants)))
    }

    pub fn proves(&self, credential: &Credential) -> Result<bool> {
        Ok(self.proof_of(self.peer_id)?.verify_slice(&credential.proof).is_ok())
    }

    pub fn close_call(&self, host: &(dyn Host + 'static), plain: &[u8]) -> Result<(Vec<u8>, CallMark)> {
        let nonce = host.random()?;
        Ok((self.close(nonce, self.own_id.as_bytes(), plain)?, CallMark(nonce)))
    }

    pub fn open_call(&self, sealed: &[u8]) -> Option<(Vec<u8>, CallMark)> {
        Some((self.open(self.peer_id.as_bytes(), sealed)?, CallMark(*sealed.first_chunk()?)))
    }

    pub fn close_answer(&self, host: &(dyn Host + 'static), to: &CallMark, plain: &[u8]) -> Result<Vec<u8>> {
        self.close(host.random()?, &to.0, plain)
    }

    pub fn open_answer(&self, to: &CallMark, sealed: &[u8]) -> Option<Vec<u8>> {
        self.open(&to.0, sealed)
    }

    fn proof_of(&self, computer_id: Uuid) -> Result<Hmac<Sha256>> {
        let key = Sha256::new_with_prefix("credential").chain_update(self.key).finalize();
        Ok(Hmac::<Sha256>::new_from_slice(&key).map_err(Error::internal)?.chain_update(computer_id))
    }

    fn close(&self, nonce: [u8; NONCE_BYTES], bound_to: &[u8], plain: &[u8]) -> Result<Vec<u8>> {
        let mut tag = [0; TAG_BYTES];
        let sealed = encrypt_aead(Cipher::chacha20_poly1305(), &self.key, Some(&nonce), bound_to, plain, &mut tag);
        Ok([&nonce[..], &tag, &sealed.map_err(Error::internal)?].concat())
    }

    fn open(&self, bound_to: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
        let (nonce, rest) = sealed.split_at_checked(NONCE_BYTES)?;
        let (tag, ciphertext) = rest.split_at_checked(TAG_BYTES)?;
        decrypt_aead(Cipher::chacha20_poly1305(), &self.key, Some(nonce), bound_to, ciphertext, tag).ok()
    }
}
