//! One-time codes that a person reads from one screen and types into another.

use sello_runtime::{Host, Result};
use sha2::{Digest as _, Sha256};

/// Crockford's: no letter looks like a digit. Twelve of them are 60 bits.
const CODE_ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Such as `7K3M-Q9TD-X2HB`.
pub fn new_code(host: &(dyn Host + 'static)) -> Result<String> {
    let letters = host.random::<12>()?.map(|byte| char::from(CODE_ALPHABET[usize::from(byte % 32)]));
    Ok(letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-"))
}

/// The same for a code however it is typed.
pub fn hash_of_code(typed: &str) -> Vec<u8> {
    let code = typed.to_ascii_uppercase().replace(['-', ' '], "").replace('O', "0").replace(['I', 'L'], "1");
    Sha256::digest(code.trim()).to_vec()
}
