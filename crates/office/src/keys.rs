//! The keys of programs, and of people who have signed in.

use sello_core::{label, limits, text};
use sello_ledger::{ApiKey, KeyAccess};
use sello_shop::{IssuedKey, hash_of_key, key_prefix};
use sqlx::{PgConnection, Row, postgres::PgRow};
use uuid::Uuid;

use crate::{
    chains::Chain,
    database::{host, new_id},
    fault::Result,
};

/// In the shape of a shop's, with the chain for its account.
pub(crate) fn from_row(row: &PgRow, chain: &Chain) -> Result<ApiKey> {
    Ok(ApiKey {
        id: row.try_get("id")?,
        tenant_id: chain.id,
        environment: chain.profile.environment,
        till_id: None,
        name: row.try_get("name")?,
        access: if row.try_get("may_manage")? { KeyAccess::Full } else { KeyAccess::ReadOnly },
        ends_with: row.try_get("ends_with")?,
        created_at: row.try_get("created_at")?,
        revoked_at: row.try_get("revoked_at")?,
    })
}

/// A person's has their rights, whatever `access` is, and lasts a working day.
pub(crate) async fn issue(
    tx: &mut PgConnection,
    chain: &Chain,
    name: &str,
    access: KeyAccess,
    person_id: Option<Uuid>,
) -> Result<IssuedKey> {
    let name = text::required(label!("noun-key-name"), name, limits::NAME_CHARS)?;
    let key = host().new_secret(key_prefix(chain.profile.environment))?;
    let sql = "INSERT INTO keys (id, chain_id, hash, person_id, name, may_manage, ends_with, expires_at)
               VALUES ($1, $2, $3, $4, $5, $6, $7, CASE WHEN $4 IS NOT NULL THEN now() + interval '12 hours' END)
               RETURNING *";
    let query = sqlx::query(sql).bind(new_id()?).bind(chain.id).bind(hash_of_key(&key)).bind(person_id).bind(name);
    let row = query.bind(access == KeyAccess::Full).bind(&key[key.len() - 4..]).fetch_one(tx).await?;
    Ok(IssuedKey { details: from_row(&row, chain)?, key })
}
