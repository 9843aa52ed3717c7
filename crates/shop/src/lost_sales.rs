//! Sales that a witness saw made, and whose records are lost. Repeating their request must not make them again.

use sello_ledger::{Issued, Read, Write};
use sello_runtime::Result;

/// Each has a setting of its own, so that a sale reads no list.
fn setting_for(key_digest: &str) -> String {
    format!("lost_sale {key_digest}")
}

pub(crate) fn add(tx: &Write, key_digest: &str, number: &str) -> Result<()> {
    Ok(tx.set_setting(&setting_for(key_digest), &number)?)
}

/// The number of the lost sale that was made under the idempotency key, if one was.
pub(crate) fn number_under(db: &Read, key: &str) -> Result<Option<String>> {
    Ok(db.setting(&setting_for(&Issued::digest_of_key(key)))?)
}
