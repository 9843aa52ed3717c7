//! The keys of programs. Each is for the whole chain.

use axum::{Json, extract::State};
use sello_api::{
    kit::{Body, Paging, Path, Query},
    wire::{
        access::{ApiKey, IssuedKey},
        lists::List,
    },
};
use sello_core::label;
use sello_ledger::KeyAccess;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use crate::{
    changes::Change,
    fault::{Answer, Created, Fault, Result, created},
    keys,
    office::{App, Routes},
    visitors::Director,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_keys, create_key)).routes(routes!(revoke_key))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewKey {
    name: String,
    #[serde(default)]
    access: KeyAccess,
}

/// Lists keys, revoked ones too.
#[utoipa::path(get, path = "/v1/keys", params(Paging), responses((status = 200, body = List<ApiKey>)))]
async fn list_keys(
    State(office): State<App>,
    Director(by): Director,
    Query(paging): Query<Paging>,
) -> Answer<List<ApiKey>> {
    let sql = "SELECT * FROM keys WHERE chain_id = $1 AND person_id IS NULL ORDER BY created_at DESC";
    let rows = sqlx::query(sql).bind(by.chain.id).fetch_all(&office.pool).await?;
    let all = rows.iter().map(|row| keys::from_row(row, &by.chain)).collect::<Result<_>>()?;
    Ok(Json(List::page_of(all, paging.page()?, ApiKey::from)))
}

/// Creates a key and shows it this once.
#[utoipa::path(post, path = "/v1/keys", request_body = NewKey, responses((status = 201, body = IssuedKey)))]
async fn create_key(Director(by): Director, mut tx: Change, Body(new): Body<NewKey>) -> Created<IssuedKey> {
    created(keys::issue(&mut tx, &by.chain, &new.name, new.access, None).await?.into())
}

/// Revokes a key at once.
#[utoipa::path(delete, path = "/v1/keys/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = ApiKey)))]
async fn revoke_key(Director(by): Director, mut tx: Change, Path(id): Path<Uuid>) -> Answer<ApiKey> {
    let sql = "UPDATE keys SET revoked_at = coalesce(revoked_at, now()) WHERE chain_id = $1 AND id = $2 AND person_id IS NULL RETURNING *";
    let row = sqlx::query(sql).bind(by.chain.id).bind(id).fetch_optional(&mut *tx).await?;
    Ok(Json(keys::from_row(&row.ok_or(Fault::not_found(label!("noun-key")))?, &by.chain)?.into()))
}
