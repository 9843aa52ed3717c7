//! The keys that open this API, and the credentials that open the authority's. A read-only key may not even read these.

use axum::Json;
use sello_fiscal::Credentials;
use sello_ledger::KeyAccess;
use sello_shop::Manager;
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        access::{ApiKey, IssuedKey},
        lists::List,
        regime::CredentialsState,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_keys, create_key))
        .routes(routes!(revoke_key))
        .routes(routes!(credentials_state, set_credentials))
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
async fn list_keys(caller: Caller<Manager>, Query(paging): Query<Paging>) -> Answer<List<ApiKey>> {
    let page = paging.page()?;
    Ok(Json(List::new(caller.tenant.keys.list(page, &caller.by)?.map(ApiKey::from), page)))
}

/// Creates a key and shows it this once.
#[utoipa::path(post, path = "/v1/keys", request_body = NewKey, responses((status = 201, body = IssuedKey)))]
async fn create_key(caller: Caller<Manager>, Body(new): Body<NewKey>) -> Created<IssuedKey> {
    created(caller.tenant.keys.issue(&new.name, new.access, &caller.by)?.into())
}

/// Revokes a key at once.
#[utoipa::path(delete, path = "/v1/keys/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = ApiKey)))]
async fn revoke_key(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<ApiKey> {
    Ok(Json(caller.tenant.keys.revoke(id, &caller.by)?.into()))
}

/// Which credentials the regime needs, and whether they can be unsealed. Never their values.
#[utoipa::path(get, path = "/v1/credentials", responses((status = 200, body = CredentialsState)))]
async fn credentials_state(caller: Caller<Manager>) -> Answer<CredentialsState> {
    answers::credentials(&caller)
}

/// Seals new credentials, given by field name. What is left blank stays as it is.
#[utoipa::path(put, path = "/v1/credentials", request_body = Credentials, responses((status = 200, body = CredentialsState)))]
async fn set_credentials(caller: Caller<Manager>, Body(credentials): Body<Credentials>) -> Answer<CredentialsState> {
    caller.tenant.credentials.set(&credentials, &caller.by).await?;
    answers::credentials(&caller)
}
