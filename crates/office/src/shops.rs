//! The shops that have enrolled, also those that have since left.

use sello_core::label;
use sello_ledger::{Course, NamedShop, Time};
use sello_shop::link::ShopCard;
use sqlx::{PgConnection, PgExecutor, Row, postgres::PgRow, types::Json};
use uuid::Uuid;

use crate::{
    fault::{Fault, Result},
    wakes::Wake,
};

#[derive(Clone)]
pub(crate) struct Shop {
    /// What the office's tables call it.
    pub number: i32,
    pub chain_id: Uuid,
    pub id: Uuid,
    pub group_name: String,
    pub card: ShopCard,
    /// Without its punctuation.
    pub tax_id: String,
    pub course: Course,
    pub batch_count: i64,
    pub secrets_had: i64,
    pub trouble: Option<Trouble>,
    pub heard_at: Time,
    pub left_at: Option<Time>,
}

/// Why its records are not being taken in.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Trouble {
    Forked,
    Refused,
}

impl Shop {
    pub fn from_row(row: &PgRow) -> Result<Self> {
        Ok(Self {
            number: row.try_get("number")?,
            chain_id: row.try_get("chain_id")?,
            id: row.try_get("id")?,
            group_name: row.try_get("group_name")?,
            card: row.try_get::<Json<_>, _>("card")?.0,
            tax_id: row.try_get("tax_id")?,
            course: row.try_get::<Json<_>, _>("course")?.0,
            batch_count: row.try_get("batch_count")?,
            secrets_had: row.try_get("secrets_had")?,
            trouble: row.try_get::<Option<&str>, _>("trouble")?.and_then(|name| name.parse().ok()),
            heard_at: row.try_get("heard_at")?,
            left_at: row.try_get("left_at")?,
        })
    }

    pub async fn numbered(db: impl PgExecutor<'_>, number: i32) -> Result<Self> {
        Self::from_row(&sqlx::query("SELECT * FROM shops WHERE number = $1").bind(number).fetch_one(db).await?)
    }

    /// No batch of its records is taken in until the transaction ends.
    pub async fn locked(tx: &mut PgConnection, number: i32) -> Result<Self> {
        let sql = "SELECT * FROM shops WHERE number = $1 FOR NO KEY UPDATE";
        Self::from_row(&sqlx::query(sql).bind(number).fetch_one(tx).await?)
    }

    /// Another chain's is not found.
    pub async fn of_chain(db: impl PgExecutor<'_>, chain_id: Uuid, id: Uuid) -> Result<Self> {
        let query = sqlx::query("SELECT * FROM shops WHERE chain_id = $1 AND id = $2").bind(chain_id).bind(id);
        Self::from_row(&query.fetch_optional(db).await?.ok_or(Fault::not_found(label!("noun-chain-shop")))?)
    }

    /// By name. With `numbers`, only those.
    pub async fn all(db: impl PgExecutor<'_>, chain_id: Uuid, numbers: Option<&[i32]>) -> Result<Vec<Self>> {
        let sql = "SELECT * FROM shops WHERE chain_id = $1 AND coalesce(number = ANY($2), true) ORDER BY name, number";
        sqlx::query(sql).bind(chain_id).bind(numbers).fetch_all(db).await?.iter().map(Self::from_row).collect()
    }

    pub fn named(&self) -> NamedShop {
        NamedShop { id: self.id, name: self.card.name.clone() }
    }

    /// Its history stays.
    pub async fn let_go(&self, tx: &mut PgConnection) -> Result<()> {
        let sql = "UPDATE shops SET left_at = coalesce(left_at, now()) WHERE number = $1";
        sqlx::query(sql).bind(self.number).execute(&mut *tx).await?;
        // The people are the shop's to erase, and it can no longer tell the office so.
        sqlx::query("DELETE FROM secrets WHERE shop = $1").bind(self.number).execute(&mut *tx).await?;
        self.end_holds(tx).await?;
        Wake::Shop(self.number).send(tx).await
    }

    pub async fn end_holds(&self, tx: &mut PgConnection) -> Result<()> {
        let sql = "UPDATE holds SET ended_at = now() WHERE shop = $1 AND ended_at IS NULL";
        Ok(sqlx::query(sql).bind(self.number).execute(tx).await.map(drop)?)
    }
}
