use chrono_tz::Tz;
use sello_core::{
    language::Language,
    money::{Currency, Money},
    pricing::Prices,
    sale::{Environment, Issuer},
};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{FolderRead, Read},
    sql::{Columns, Sql, first},
};

#[derive(Debug, Clone)]
pub struct TenantProfile {
    pub id: Uuid,
    pub regime: String,
    pub environment: Environment,
    pub currency: Currency,
    pub prices: Prices,
    /// The smallest coin in use, or zero for no cash rounding.
    pub cash_step: Money,
    pub time_zone: Tz,
    pub language: Language,
    pub issuer: Issuer,
    pub sealed_credentials: Option<Vec<u8>>,
}

impl FolderRead<'_> {
    /// Oldest first.
    pub fn tenant_ids(&self) -> Result<Vec<Uuid>> {
        self.connection.all("SELECT id FROM tenants ORDER BY rowid", [], first)
    }
}

impl Read<'_> {
    /// Whether the file holds other tenants too.
    pub fn has_neighbours(&self) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM tenants WHERE id <> ?)", [self.tenant_id], first)
    }

    pub fn profile(&self) -> Result<TenantProfile> {
        self.one("SELECT * FROM tenants WHERE id = ?", [self.tenant_id], |row| {
            Ok(TenantProfile {
                id: self.tenant_id,
                regime: row.get("regime")?,
                environment: row.parsed("environment")?,
                currency: row.parsed("currency")?,
                prices: row.parsed("prices")?,
                cash_step: row.money("cash_step")?,
                time_zone: row.parsed("time_zone")?,
                language: row.parsed("language")?,
                issuer: row.json("issuer")?,
                sealed_credentials: row.get("credentials")?,
            })
        })
    }
}
