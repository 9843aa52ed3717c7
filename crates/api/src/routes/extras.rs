//! The shop's sets of extras.

use axum::{Json, http::StatusCode};
use sello_shop::{Manager, Operator};
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Path},
    routing::routes,
    wire::{
        extras::{ExtraSet, NewExtraSet},
        lists::All,
    },
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_extras, add_extras)).routes(routes!(replace_extras, remove_extras))
}

fn save(caller: &Caller<Manager>, id: Option<Uuid>, new: NewExtraSet) -> Result<ExtraSet, ApiError> {
    let saved = caller.tenant.extras.save(id, &new.into(), &caller.by)?;
    Ok(ExtraSet::of(saved, caller.tenant.shop.profile()?.currency))
}

/// Every set, oldest first.
#[utoipa::path(get, path = "/v1/extras", responses((status = 200, body = All<ExtraSet>)))]
async fn list_extras(caller: Caller<Operator>) -> Answer<All<ExtraSet>> {
    let currency = caller.tenant.shop.profile()?.currency;
    Ok(Json(All::new(caller.tenant.extras.list(&caller.by)?, |set| ExtraSet::of(set, currency))))
}

/// Adds a set of free or priced choices to some products and categories.
#[utoipa::path(post, path = "/v1/extras", request_body = NewExtraSet, responses((status = 201, body = ExtraSet)))]
async fn add_extras(caller: Caller<Manager>, Body(new): Body<NewExtraSet>) -> Created<ExtraSet> {
    created(save(&caller, None, new)?)
}

/// Replaces a set. Open baskets keep what was chosen.
#[utoipa::path(put, path = "/v1/extras/{id}", params(("id" = Uuid, Path)), request_body = NewExtraSet, responses((status = 200, body = ExtraSet)))]
async fn replace_extras(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(new): Body<NewExtraSet>,
) -> Answer<ExtraSet> {
    Ok(Json(save(&caller, Some(id), new)?))
}

/// Removes a set.
#[utoipa::path(delete, path = "/v1/extras/{id}", params(("id" = Uuid, Path)), responses((status = 204)))]
async fn remove_extras(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Result<StatusCode, ApiError> {
    caller.tenant.extras.remove(id, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}
