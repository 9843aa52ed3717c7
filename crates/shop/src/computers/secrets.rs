//! Secrets and customers' details, which travel beside the journal. Each computer keeps them under its own master key.

use std::{collections::BTreeMap, sync::Arc};

use derive_new::new;
use sello_demo_authority::Authority;
use sello_fiscal::{Credentials, demo};
use sello_ledger::{Read, Secret, SecretKind};
use sello_runtime::{Error, Result, Store, Tx};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::vault::sealing::Vault;

const CURSORS: &str = "secrets_had";
/// Few enough for one commit that no sale notices.
const SECRETS_PER_PAGE: u32 = 200;

/// How far a computer has another's secrets. It starts again when that is a new node, or has become the home.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct SecretsCursor {
    node_id: Uuid,
    is_home: bool,
    change: i64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SecretsPage {
    through: SecretsCursor,
    /// Opened.
    secrets: Vec<Secret>,
}

#[derive(new)]
pub(crate) struct Secrets {
    store: Store,
    vault: Arc<Vault>,
    practice_authority: Arc<Authority>,
}

fn cursors(db: &Read) -> Result<BTreeMap<Uuid, SecretsCursor>> {
    Ok(db.working_setting(CURSORS)?.unwrap_or_default())
}

impl Secrets {
    pub fn had_of(&self, db: &Read, computer_id: Uuid) -> Result<Option<SecretsCursor>> {
        Ok(cursors(db)?.remove(&computer_id))
    }

    /// `None` if there is nothing after `had`.
    pub fn page_after(&self, db: &Read, had: Option<SecretsCursor>) -> Result<Option<SecretsPage>> {
        let start = SecretsCursor { node_id: db.node_id()?, is_home: db.is_home()?, change: 0 };
        let from = had.filter(|had| SecretsCursor { change: 0, ..*had } == start).unwrap_or(start);
        let changes = db.secrets_changed(from.change, SECRETS_PER_PAGE)?;
        let Some(&(change, _)) = changes.last() else { return Ok(None) };
        let is_sent = |secret: &Secret| match secret.kind.is_made_anywhere() {
            true => !secret.value.is_empty(),
            false => start.is_home,
        };
        let mut secrets = Vec::new();
        for secret in changes.into_iter().filter_map(|(_, secret)| secret).filter(is_sent) {
            if !secret.kind.is_sealed() || secret.value.is_empty() {
                secrets.push(secret);
            } else if let Some(value) = self.vault.open(db.tenant_id(), &secret.value) {
                secrets.push(Secret { value, ..secret });
            } else if self.vault.is_locked() {
                return Ok(None);
            }
        }
        Ok(Some(SecretsPage { through: SecretsCursor { change, ..start }, secrets }))
    }

    /// The ledger must have all of the sender's records, and so a row for each. Returns whether the credentials came.
    pub fn take(&self, from: Uuid, SecretsPage { through, secrets }: SecretsPage) -> Result<bool> {
        if secrets.iter().any(|secret| secret.kind.is_sealed()) {
            self.vault.prepare()?;
        }
        self.store.write(|tx| {
            let is_from_home = through.is_home && tx.computers()?.home().is_some_and(|home| home.id == from);
            let mut cursors = cursors(tx)?;
            let through = SecretsCursor { is_home: is_from_home, ..through };
            // A page that arrives late would bring an older PIN back.
            let is_past =
                |had: &SecretsCursor| *had == SecretsCursor { change: had.change.max(through.change), ..through };
            if cursors.get(&from).is_some_and(is_past) {
                return Ok(false);
            }
            cursors.insert(from, through);
            tx.set_working_setting(CURSORS, &cursors)?;
            let mut has_credentials = false;
            for secret in secrets.into_iter().filter(is_fit) {
                let is_blank = tx.secret(secret.kind, secret.id)?.is_some_and(|own| own.value.is_empty());
                if is_from_home || (secret.kind.is_made_anywhere() && is_blank) {
                    has_credentials |= secret.kind == SecretKind::Tenants;
                    self.keep(tx, secret)?;
                }
            }
            Ok(has_credentials)
        })
    }

    fn keep(&self, tx: &Tx, mut secret: Secret) -> Result<()> {
        if secret.kind == SecretKind::Tenants {
            self.enrol_for_practice(tx, &secret.value)?;
        }
        if secret.kind.is_sealed() && !secret.value.is_empty() {
            secret.value = self.vault.seal(tx.tenant_id(), &secret.value)?;
        }
        Ok(tx.set_secret(&secret)?)
    }

    /// This computer has a practice authority of its own, which has to know the shop's secret.
    fn enrol_for_practice(&self, tx: &Tx, credentials: &[u8]) -> Result<()> {
        let is_practice = sello_fiscal::regime(&tx.profile()?.regime).is_some_and(|regime| regime.rules().is_practice);
        let Credentials(fields) = serde_json::from_slice(credentials).unwrap_or_default();
        let Some(secret) = fields.get(demo::SECRET).filter(|_| is_practice) else { return Ok(()) };
        self.practice_authority.enrol(tx.tenant_id(), secret, &tx.random()?).map_err(Error::internal)
    }
}

/// Details that are no JSON would make their customer unreadable.
fn is_fit(secret: &Secret) -> bool {
    match secret.kind {
        SecretKind::Computers => false,
        SecretKind::Customers => serde_json::from_slice::<sello_ledger::PersonalDetails>(&secret.value).is_ok(),
        _ => true,
    }
}
