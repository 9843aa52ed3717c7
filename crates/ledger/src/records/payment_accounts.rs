//! The shop's accounts with payment providers. A record leaves the secrets out, and the writer then fills them in.

use std::collections::BTreeMap;

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result, fields::Encoded, handles::Write, record::Record, scope::Scope,
    tables::payment_accounts::PaymentAccount,
};

#[derive(Serialize, Deserialize)]
pub(super) struct PaymentAccountSaved {
    id: Uuid,
    provider: String,
    settings: Encoded<BTreeMap<String, String>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PaymentAccountRemoved {
    provider: String,
}

impl Record for PaymentAccountSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO payment_accounts (id, tenant_id, provider, settings) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (id) DO UPDATE SET settings = ?4 WHERE tenant_id = ?2 AND settings <> ?4";
        tx.run(sql, params![self.id, tx.tenant_id, self.provider, self.settings])
    }

    fn scope(&self) -> Scope {
        Scope::edit(format_args!("payment account {}", self.provider), &self.provider)
    }
}

impl Record for PaymentAccountRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run(
            "DELETE FROM payment_accounts WHERE tenant_id = ? AND provider = ?",
            params![tx.tenant_id, self.provider],
        )
    }

    fn scope(&self) -> Scope {
        Scope::edit(format_args!("payment account {}", self.provider), &self.provider)
    }
}

impl Write<'_> {
    pub fn save_payment_account(&self, account: &PaymentAccount) -> Result<()> {
        let PaymentAccount { id, provider, settings, sealed_secrets } = account;
        self.record(&PaymentAccountSaved { id: *id, provider: provider.clone(), settings: Encoded::new(settings)? })?;
        let sql = "UPDATE payment_accounts SET secrets = ? WHERE tenant_id = ? AND id = ?";
        self.run_on_own_row(sql, params![sealed_secrets, self.tenant_id, id])
    }

    pub fn remove_payment_account(&self, provider: &str) -> Result<()> {
        self.record(&PaymentAccountRemoved { provider: provider.into() })
    }
}
