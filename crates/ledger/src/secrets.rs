//! A tenant's secrets one by one, for sealing them anew and for sending them to the shop's other computers.

use rusqlite::{params, types::Value};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{Columns, first, name},
};

/// Each is named after its table.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum SecretKind {
    Tenants,
    Staff,
    ApiKeys,
    Webhooks,
    MailServers,
    PaymentAccounts,
    Customers,
    Offices,
    /// This computer's private key, which never leaves it.
    Computers,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Secret {
    pub kind: SecretKind,
    pub id: Uuid,
    /// Empty if there is none.
    #[serde(with = "hex::serde")]
    pub value: Vec<u8>,
}

impl SecretKind {
    /// The others are hashes, and customers' details.
    pub fn is_sealed(self) -> bool {
        !matches!(self, Self::Staff | Self::ApiKeys | Self::Customers)
    }

    /// Any computer may be the one that has it, so a blank one is filled in from any other.
    pub fn is_made_anywhere(self) -> bool {
        matches!(self, Self::ApiKeys | Self::Customers)
    }

    /// Its column, what stands there while it is blank, and the column of its tenant.
    fn place(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Tenants => ("credentials", "NULL", "id"),
            Self::Staff => ("pin_hash", "''", "tenant_id"),
            Self::ApiKeys => ("hash", "id", "tenant_id"),
            Self::Webhooks => ("secret", "x''", "tenant_id"),
            Self::MailServers => ("password", "NULL", "id"),
            Self::PaymentAccounts => ("secrets", "NULL", "tenant_id"),
            Self::Customers => ("details", "'{}'", "tenant_id"),
            Self::Offices => ("key", "NULL", "id"),
            Self::Computers => ("private_key", "NULL", "tenant_id"),
        }
    }
}

impl Read<'_> {
    /// `None` if its row is gone.
    pub fn secret(&self, kind: SecretKind, id: Uuid) -> Result<Option<Secret>> {
        let (column, blank, tenant) = kind.place();
        let sql = format!(
            "SELECT CAST(coalesce(nullif({column}, {blank}), '') AS BLOB) FROM {} WHERE {tenant} = ? AND id = ?",
            name(kind)
        );
        Ok(self.find(&sql, [self.tenant_id, id], first)?.map(|value| Secret { kind, id, value }))
    }

    /// All that the master key has sealed.
    pub fn sealed_secrets(&self) -> Result<Vec<Secret>> {
        let mut secrets = Vec::new();
        for kind in SecretKind::iter().filter(|kind| kind.is_sealed()) {
            let (column, _, tenant) = kind.place();
            let sql = format!("SELECT id, {column} FROM {} WHERE {tenant} = ? AND length({column}) > 0", name(kind));
            secrets.extend(
                self.all(&sql, [self.tenant_id], |row| Ok(Secret { kind, id: row.get(0)?, value: row.get(1)? }))?,
            );
        }
        Ok(secrets)
    }

    /// The number of the newest change.
    pub fn last_secret_change(&self) -> Result<i64> {
        self.one("SELECT coalesce(max(seq), 0) FROM secret_changes", [], first)
    }

    /// The next `most` that changed after change number `since`, each with its own number and as it is now.
    pub fn secrets_changed(&self, since: i64, most: u32) -> Result<Vec<(i64, Option<Secret>)>> {
        let sql = "SELECT * FROM secret_changes WHERE seq > ? AND +tenant_id = ? ORDER BY seq LIMIT ?";
        let changes = self.all(sql, params![since, self.tenant_id, most], |row| {
            Ok((row.get("seq")?, row.parsed("source")?, row.get("id")?))
        })?;
        changes.into_iter().map(|(seq, kind, id)| Ok((seq, self.secret(kind, id)?))).collect()
    }
}

impl Write<'_> {
    /// One whose row this ledger lacks is left out.
    pub fn set_secret(&self, Secret { kind, id, value }: &Secret) -> Result<()> {
        let (column, blank, tenant) = kind.place();
        let value = match kind {
            _ if value.is_empty() => Value::Null,
            SecretKind::Staff | SecretKind::Customers => Value::Text(String::from_utf8_lossy(value).into_owned()),
            _ => Value::Blob(value.clone()),
        };
        let sql = format!("UPDATE {} SET {column} = coalesce(?, {blank}) WHERE {tenant} = ? AND id = ?", name(*kind));
        self.run(&sql, params![value, self.tenant_id, id])
    }
}
