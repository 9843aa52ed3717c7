//! The tenant and its tills.

use chrono_tz::Tz;
use rusqlite::params;
use sello_core::{
    language::Language,
    money::Money,
    pricing::Prices,
    sale::{Environment, Issuer},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    KeptKind, News, Read,
    error::Result,
    fields::{Encoded, Named},
    handles::Owned,
    handles::{FolderWrite, Write},
    new_row::{NewRow, new_row},
    record::Record,
    scope::Author,
    scope::Scope,
    tables::{tenants::TenantProfile, tills::Till},
};

#[derive(Serialize, Deserialize)]
pub(super) struct TenantAdded {
    regime: String,
    environment: Named<Environment>,
    currency: String,
    prices: Named<Prices>,
    cash_step: Money,
    time_zone: String,
    language: Named<Language>,
    issuer: Encoded<Issuer>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TenantDescribed {
    issuer: Encoded<Issuer>,
    time_zone: String,
    language: Named<Language>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct EnvironmentSet {
    environment: Named<Environment>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CashStepSet {
    step: Money,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TillSaved {
    id: Uuid,
    name: String,
    series: String,
    series_number: u32,
}

impl Record for TenantAdded {
    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let row =
            new_row!("tenants", self; regime, environment, currency, prices, cash_step, time_zone, language, issuer);
        vec![row.with("id", &tenant_id)]
    }
}

impl Record for TenantDescribed {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE tenants SET issuer = ?, time_zone = ?, language = ? WHERE id = ?";
        tx.run(sql, params![self.issuer, self.time_zone, self.language, tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::edit("shop", "")
    }
}

impl Record for EnvironmentSet {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE tenants SET environment = ? WHERE id = ?", params![self.environment, tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn arrive(&self, tx: &Write, _: Author) -> Result<()> {
        tx.tell(News::EnvironmentChanged);
        Ok(())
    }
}

impl Record for CashStepSet {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE tenants SET cash_step = ? WHERE id = ?", params![self.step.0, tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::edit("cash step", "")
    }
}

impl Record for TillSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run_on_own_row(
            "INSERT INTO tills (id, tenant_id, name, series, series_number) VALUES (?1, ?2, ?3, ?4, ?5)
             ON CONFLICT (id) DO UPDATE SET name = ?3, series = ?4, series_number = ?5 WHERE tenant_id = ?2",
            params![self.id, tx.tenant_id, self.name, self.series, self.series_number],
        )
    }

    fn scope(&self) -> Scope {
        Scope::Keeper(self.id)
    }

    fn is_addition(&self, db: &Read) -> Result<bool> {
        Ok(!db.owns(Owned::Till, self.id)?)
    }

    fn arrive(&self, tx: &Write, author: Author) -> Result<()> {
        tx.set_keeper(KeptKind::Till, self.id, author.id, false)
    }
}

impl<'c> FolderWrite<'c> {
    /// Begins the tenant's journal, which the node `node_id` writes.
    pub fn add_tenant(&self, tenant: &TenantProfile, node_id: Uuid) -> Result<Write<'c>> {
        let tx = self.tenant(tenant.id);
        tx.begin_journal(node_id)?;
        tx.record(&TenantAdded {
            regime: tenant.regime.clone(),
            environment: Named(tenant.environment),
            currency: tenant.currency.code().into(),
            prices: Named(tenant.prices),
            cash_step: tenant.cash_step,
            time_zone: tenant.time_zone.name().into(),
            language: Named(tenant.language),
            issuer: Encoded::new(&tenant.issuer)?,
        })?;
        if let Some(sealed) = &tenant.sealed_credentials {
            tx.set_credentials(sealed)?;
        }
        Ok(tx)
    }
}

impl Write<'_> {
    pub fn describe_tenant(&self, issuer: &Issuer, time_zone: Tz, language: Language) -> Result<()> {
        self.record(&TenantDescribed {
            issuer: Encoded::new(issuer)?,
            time_zone: time_zone.name().into(),
            language: Named(language),
        })
    }

    pub fn set_environment(&self, environment: Environment) -> Result<()> {
        self.record(&EnvironmentSet { environment: Named(environment) })
    }

    pub fn set_cash_step(&self, step: Money) -> Result<()> {
        self.record(&CashStepSet { step })
    }

    /// A secret, and so no record.
    pub fn set_credentials(&self, sealed: &[u8]) -> Result<()> {
        self.run("UPDATE tenants SET credentials = ? WHERE id = ?", params![sealed, self.tenant_id])
    }

    pub fn save_till(&self, till: &Till) -> Result<()> {
        let Till { id, name, series, series_number } = till.clone();
        self.record(&TillSaved { id, name, series, series_number })
    }
}
