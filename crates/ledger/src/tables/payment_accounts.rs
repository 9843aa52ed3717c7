//! The shop's accounts with payment providers.

use std::collections::BTreeMap;

use uuid::Uuid;

use crate::{error::Result, handles::Read, sql::Columns};

#[derive(Debug, Clone)]
pub struct PaymentAccount {
    pub id: Uuid,
    pub provider: String,
    /// The fields of the provider's form that are no secret.
    pub settings: BTreeMap<String, String>,
    /// `None` if it has none, or if a restore could not bring them back.
    pub sealed_secrets: Option<Vec<u8>>,
}

impl Read<'_> {
    pub fn payment_accounts(&self) -> Result<Vec<PaymentAccount>> {
        self.all("SELECT * FROM payment_accounts WHERE tenant_id = ? ORDER BY provider", [self.tenant_id], |row| {
            Ok(PaymentAccount {
                id: row.get("id")?,
                provider: row.get("provider")?,
                settings: row.json("settings")?,
                sealed_secrets: row.get("secrets")?,
            })
        })
    }

    pub fn payment_account(&self, provider: &str) -> Result<Option<PaymentAccount>> {
        Ok(self.payment_accounts()?.into_iter().find(|account| account.provider == provider))
    }
}
