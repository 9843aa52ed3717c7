//! One-time codes.

use sello_shop::{hash_of_code, new_code};
use sqlx::{PgConnection, PgExecutor};
use uuid::Uuid;

use crate::{database::host, fault::Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Enrolling,
    /// With the number of the shop that is lost.
    Rebuilding(i32),
    /// With the person who is to choose one.
    Password(Uuid),
}

#[derive(Clone)]
pub(crate) struct Code {
    pub hash: Vec<u8>,
    pub chain_id: Uuid,
    pub purpose: Purpose,
    /// The number of the shop that may still ask again.
    pub spent_by: Option<i32>,
}

/// It lasts a week, which leaves time to pass it on.
pub(crate) async fn issue(tx: &mut PgConnection, chain_id: Uuid, purpose: Purpose) -> Result<String> {
    let code = new_code(&*host())?;
    let (person_id, lost_shop) = match purpose {
        Purpose::Enrolling => (None, None),
        Purpose::Rebuilding(shop) => (None, Some(shop)),
        Purpose::Password(person_id) => (Some(person_id), None),
    };
    let sql = "WITH earlier AS (DELETE FROM codes WHERE person_id = $3 OR lost_shop = $4)
               INSERT INTO codes (hash, chain_id, person_id, lost_shop, expires_at)
               VALUES ($1, $2, $3, $4, now() + interval '7 days')";
    sqlx::query(sql).bind(hash_of_code(&code)).bind(chain_id).bind(person_id).bind(lost_shop).execute(tx).await?;
    Ok(code)
}

/// `None` for one that is wrong or old. In a transaction, it is locked.
pub(crate) async fn find(db: impl PgExecutor<'_>, typed: &str) -> Result<Option<Code>> {
    let hash = hash_of_code(typed);
    let sql =
        "SELECT chain_id, person_id, lost_shop, spent_by FROM codes WHERE hash = $1 AND expires_at > now() FOR UPDATE";
    let found: Option<(_, Option<Uuid>, Option<i32>, _)> = sqlx::query_as(sql).bind(&hash).fetch_optional(db).await?;
    Ok(found.map(|(chain_id, person_id, lost_shop, spent_by)| {
        let purpose = person_id.map(Purpose::Password).or(lost_shop.map(Purpose::Rebuilding));
        Code { hash, chain_id, purpose: purpose.unwrap_or(Purpose::Enrolling), spent_by }
    }))
}
