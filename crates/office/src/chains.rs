//! The chains of one database. None can see another's.

use chrono::{NaiveDate, Utc};
use sello_core::label;
use sello_ledger::{Edition, TenantProfile};
use sello_shop::NewChain;
use sqlx::{PgConnection, PgExecutor, Row, postgres::PgRow};
use uuid::Uuid;

use crate::{
    database::new_id,
    fault::{Fault, Result},
};

#[derive(Clone)]
pub(crate) struct Chain {
    pub id: Uuid,
    pub settings: NewChain,
    /// As that of a shop of its name and regime.
    pub profile: TenantProfile,
    pub edition: Edition,
}

impl Chain {
    fn from_row(row: &PgRow) -> Result<Self> {
        let id = row.try_get("id")?;
        let settings = NewChain {
            name: row.try_get("name")?,
            regime: row.try_get("regime")?,
            time_zone: row.try_get("time_zone")?,
            language: row.try_get::<&str, _>("language")?.parse()?,
        };
        let edition = Edition { version: row.try_get("version")?, last_item: row.try_get("last_item")? };
        Ok(Self { id, profile: settings.profile(id)?, settings, edition })
    }

    pub async fn read(db: impl PgExecutor<'_>, id: Uuid) -> Result<Self> {
        let row = sqlx::query("SELECT * FROM chains WHERE id = $1").bind(id).fetch_optional(db).await?;
        Self::from_row(&row.ok_or(Fault::not_found(label!("noun-chain")))?)
    }

    /// Nobody else changes what it manages until the transaction ends.
    pub async fn locked(tx: &mut PgConnection, id: Uuid) -> Result<Self> {
        Self::from_row(
            &sqlx::query("SELECT * FROM chains WHERE id = $1 FOR NO KEY UPDATE").bind(id).fetch_one(tx).await?,
        )
    }

    /// Oldest first.
    pub async fn all(db: impl PgExecutor<'_>) -> Result<Vec<Self>> {
        sqlx::query("SELECT * FROM chains ORDER BY created_at")
            .fetch_all(db)
            .await?
            .iter()
            .map(Self::from_row)
            .collect()
    }

    /// Adds a chain, or gives the one with that id other settings.
    pub async fn save(tx: &mut PgConnection, id: Option<Uuid>, settings: &NewChain) -> Result<Self> {
        let profile = settings.profile(id.map_or_else(new_id, Ok)?)?;
        let sql = "INSERT INTO chains (id, name, regime, time_zone, language) VALUES ($1, $2, $3, $4, $5)
                   ON CONFLICT (id) DO UPDATE SET name = $2, regime = $3, time_zone = $4, language = $5,
                   version = chains.version + 1 RETURNING *";
        let query = sqlx::query(sql).bind(profile.id).bind(&profile.issuer.name).bind(&profile.regime);
        Self::from_row(&query.bind(profile.time_zone.name()).bind(<&str>::from(profile.language)).fetch_one(tx).await?)
    }

    pub fn today(&self) -> NaiveDate {
        Utc::now().with_timezone(&self.profile.time_zone).date_naive()
    }
}
