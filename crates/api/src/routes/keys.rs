//! The keys that open this API, and the credentials that open the authority's.

use axum::Json;
use sello_fiscal::{Credentials, forms::Field};
use sello_ledger::{Access, ApiKey};
use sello_shop::IssuedKey;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, Created, created},
    extract::{Body, List, Paging, Path, Query},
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
    access: Access,
}

#[derive(Serialize, ToSchema)]
pub struct CredentialsState {
    fields: Vec<Field>,
    /// Why the stored credentials cannot be unsealed, if they cannot.
    trouble: Option<String>,
}

/// Lists keys, revoked ones too.
#[utoipa::path(get, path = "/v1/keys", params(Paging), responses((status = 200, body = List<ApiKey>)))]
async fn list_keys(Caller { account, .. }: Caller, Query(paging): Query<Paging>) -> Answer<List<ApiKey>> {
    let page = paging.page()?;
    Ok(Json(List::new(account.read(|db| Ok(db.api_keys(account.id, page)?))?, page)))
}

/// Creates a key and shows it this once.
#[utoipa::path(post, path = "/v1/keys", request_body = NewKey, responses((status = 201, body = IssuedKey)))]
async fn create_key(caller: Caller, Body(new): Body<NewKey>) -> Created<IssuedKey> {
    created(caller.account.issue_key(&new.name, new.access, &caller.name)?)
}

/// Revokes a key at once.
#[utoipa::path(delete, path = "/v1/keys/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = ApiKey)))]
async fn revoke_key(caller: Caller, Path(id): Path<Uuid>) -> Answer<ApiKey> {
    Ok(Json(caller.account.revoke_key(id, &caller.name)?))
}

/// Which credentials the regime needs, and whether they can be unsealed. Never their values.
#[utoipa::path(get, path = "/v1/credentials", responses((status = 200, body = CredentialsState)))]
pub async fn credentials_state(Caller { account, .. }: Caller) -> Answer<CredentialsState> {
    Ok(Json(CredentialsState {
        fields: account.regime.rules().credential_fields.to_vec(),
        trouble: account.credentials_trouble()?,
    }))
}

/// Seals new credentials, given by field name. What is left blank stays as it is.
#[utoipa::path(put, path = "/v1/credentials", request_body = Credentials, responses((status = 200, body = CredentialsState)))]
async fn set_credentials(caller: Caller, Body(credentials): Body<Credentials>) -> Answer<CredentialsState> {
    caller.account.set_credentials(&credentials, &caller.name).await?;
    credentials_state(caller).await
}
