//! Replaces the master key.

use sello_ledger::{FolderRead, FolderWrite, Ledger};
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
        let mut reseal = |sealed: Vec<u8>| match vault.open(tenant_id, &sealed) {
            Some(secret) => {
                rotation.resealed += 1;
                vault.seal(tenant_id, &secret)
            }
            None => {
                rotation.unreadable += 1;
                Ok(sealed)
            }
        };
        if let Some(sealed) = tx.profile()?.sealed_credentials {
            tx.set_credentials(&reseal(sealed)?)?;
        }
        for mut webhook in tx.webhooks()? {
            webhook.sealed_secret = reseal(webhook.sealed_secret)?;
            tx.save_webhook(&webhook)?;
        }
        if let Some((server, Some(sealed))) = tx.mail_server()? {
            tx.set_mail_server(&server, Some(&reseal(sealed)?))?;
        }
        for mut account in tx.payment_accounts()? {
            account.sealed_secrets = account.sealed_secrets.map(&mut reseal).transpose()?;
            tx.save_payment_account(&account)?;
        }
    }
    Ok(rotation)
}

fn all_sealed(folder: &FolderRead) -> Result<Vec<Vec<u8>>> {
    let mut sealed = Vec::new();
    for tenant_id in folder.tenant_ids()? {
        let db = folder.tenant(tenant_id);
        sealed.extend(db.profile()?.sealed_credentials);
        sealed.extend(db.webhooks()?.into_iter().map(|webhook| webhook.sealed_secret));
        sealed.extend(db.mail_server()?.and_then(|(_, password)| password));
        sealed.extend(db.payment_accounts()?.into_iter().filter_map(|account| account.sealed_secrets));
    }
    Ok(sealed)
}
