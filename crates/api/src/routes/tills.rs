//! The shop's tills, and the devices that are paired with them.

use axum::Json;
use sello_shop::{Manager, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        access::ApiKey,
        lists::{All, List},
        setting_changes::TillChange,
        settings::Till,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_tills, create_till))
        .routes(routes!(change_till))
        .routes(routes!(create_sign_in))
        .routes(routes!(list_pairings))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Named {
    name: String,
}

#[derive(Serialize, ToSchema)]
struct SignIn {
    /// Type it on the other device, or open `/#token=TOKEN` there, within an hour. It works once.
    token: String,
}

/// Lists tills, newest first.
#[utoipa::path(get, path = "/v1/tills", params(Paging), responses((status = 200, body = List<Till>)))]
async fn list_tills(caller: Caller<Viewer>, Query(paging): Query<Paging>) -> Answer<List<Till>> {
    Ok(Json(List::of_all(caller.tenant.tills.list(&caller.by)?, paging.page()?)))
}

/// Adds a till with its own number series.
#[utoipa::path(post, path = "/v1/tills", request_body = Named, responses((status = 201, body = Till)))]
async fn create_till(caller: Caller<Manager>, Body(new): Body<Named>) -> Created<Till> {
    created(caller.tenant.tills.add(&new.name, &caller.by)?.into())
}

/// Renames a till, moves it to another series, or continues its series from a later number.
#[utoipa::path(patch, path = "/v1/tills/{id}", params(("id" = Uuid, Path)), request_body = TillChange, responses((status = 200, body = Till)))]
async fn change_till(caller: Caller<Manager>, Path(id): Path<Uuid>, Body(change): Body<TillChange>) -> Answer<Till> {
    Ok(Json(caller.tenant.tills.change(id, &change.into(), &caller.by)?.into()))
}

/// Makes a one-time code that pairs a device with this till.
#[utoipa::path(post, path = "/v1/tills/{id}/sign-in", params(("id" = Uuid, Path)), responses((status = 201, body = SignIn)))]
async fn create_sign_in(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Created<SignIn> {
    created(SignIn { token: caller.tenant.keys.pairing_code(Some(id), &caller.by)? })
}

/// The keys of the paired devices. Revoking one with `DELETE /v1/keys/{id}` ends its pairing.
#[utoipa::path(get, path = "/v1/pairings", responses((status = 200, body = All<ApiKey>)))]
async fn list_pairings(caller: Caller<Manager>) -> Answer<All<ApiKey>> {
    Ok(Json(All::new(caller.tenant.keys.pairings(&caller.by)?, ApiKey::from)))
}
