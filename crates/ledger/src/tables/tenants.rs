use chrono_tz::Tz;
use rusqlite::params;
use sello_core::{
    language::Language,
    money::{Currency, Money},
    pricing::Prices,
    sale::{Environment, Issuer},
};
use uuid::Uuid;

use crate::{
    Read, Result, Write,
    sql::{Columns, Json, first, name},
};

#[derive(Debug, Clone)]
pub struct Tenant {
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

impl Read<'_> {
    /// Oldest first.
    pub fn tenant_ids(&self) -> Result<Vec<Uuid>> {
        self.all("SELECT id FROM tenants ORDER BY rowid", [], first)
    }

    pub fn tenant(&self, id: Uuid) -> Result<Tenant> {
        self.one("SELECT * FROM tenants WHERE id = ?", [id], |row| {
            Ok(Tenant {
                id,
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

impl Write<'_> {
    pub fn add_tenant(&self, tenant: &Tenant) -> Result<()> {
        self.run(
            "INSERT INTO tenants VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                tenant.id,
                tenant.regime,
                name(tenant.environment),
                tenant.currency.code(),
                name(tenant.prices),
                tenant.cash_step.0,
                tenant.time_zone.name(),
                Json(&tenant.issuer),
                tenant.sealed_credentials,
                name(tenant.language),
            ],
        )
        .map(drop)
    }

    pub fn describe_tenant(&self, id: Uuid, issuer: &Issuer, time_zone: Tz, language: Language) -> Result<()> {
        let sql = "UPDATE tenants SET issuer = ?, time_zone = ?, language = ? WHERE id = ?";
        self.run(sql, params![Json(issuer), time_zone.name(), name(language), id]).map(drop)
    }

    pub fn set_environment(&self, id: Uuid, environment: Environment) -> Result<()> {
        self.run("UPDATE tenants SET environment = ? WHERE id = ?", params![name(environment), id]).map(drop)
    }

    pub fn set_cash_step(&self, tenant_id: Uuid, step: Money) -> Result<()> {
        self.run("UPDATE tenants SET cash_step = ? WHERE id = ?", params![step.0, tenant_id]).map(drop)
    }

    pub fn set_credentials(&self, tenant_id: Uuid, sealed: &[u8]) -> Result<()> {
        self.run("UPDATE tenants SET credentials = ? WHERE id = ?", params![sealed, tenant_id]).map(drop)
    }
}
