//! Replaces the master key.

use sello_ledger::{FolderRead, FolderWrite, Ledger, Secret};
use sello_runtime::{Error, Result};

use crate::vault::sealing::Vault;

#[derive(Debug, Default)]
pub struct Rotation {
    pub resealed: u32,
    /// Secrets whose key is not at hand. They are left as they are.
    pub unreadable: u32,
}

/// Saves a new key beside the old, reseals everything in one commit, and only then destroys the old key.
/// After a crash at any point, the stored keys still open every secret.
pub(crate) fn rotate(vault: &Vault, ledger: &Ledger) -> Result<Rotation> {
    let _only_one = vault.hold_for_rotation();
    vault.prepare()?;
    let is_in_keychain = vault.add_key_to_keychain()?;
    let rotation = ledger.write(|tx| {
        if !is_in_keychain {
            vault.add_key_to_file()?;
        }
        reseal_all(vault, tx)
    })?;
    let sealed = ledger.write(|tx| {
        let sealed = all_sealed(tx)?;
        vault.drop_unused_keys_from_files(&sealed)?;
        Ok::<_, Error>(sealed)
    })?;
    vault.drop_unused_keys_from_keychain(&sealed)?;
    Ok(rotation)
}

fn reseal_all(vault: &Vault, folder: &FolderWrite) -> Result<Rotation> {
    let mut rotation = Rotation::default();
    for tenant_id in folder.tenant_ids()? {
        let tx = folder.tenant(tenant_id);
        for secret in tx.sealed_secrets()? {
            let Some(opened) = vault.open(tenant_id, &secret.value) else {
                rotation.unreadable += 1;
                continue;
            };
            tx.set_secret(&Secret { value: vault.seal(tenant_id, &opened)?, ..secret })?;
            rotation.resealed += 1;
        }
    }
    Ok(rotation)
}

fn all_sealed(folder: &FolderRead) -> Result<Vec<Vec<u8>>> {
    let mut sealed = Vec::new();
    for tenant_id in folder.tenant_ids()? {
        sealed.extend(folder.tenant(tenant_id).sealed_secrets()?.into_iter().map(|secret| secret.value));
    }
    Ok(sealed)
}
