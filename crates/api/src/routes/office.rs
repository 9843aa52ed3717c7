//! Enrolling with a head office, and leaving it.

use axum::Json;
use sello_shop::{Manager, Operator, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::Answer,
    extract::{Body, Path, Query},
    routing::routes,
    wire::office::{EnrolmentPreview, Office},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_office, enrol, leave_office))
        .routes(routes!(preview_enrolment))
        .routes(routes!(is_managed))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OfficeInvitation {
    /// Such as `https://office.example.com`.
    address: String,
    /// From `sello office invite`, or from the office's screens.
    code: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Leaving {
    /// Leaves even if the office cannot be told.
    unheard: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct Managed {
    managed: bool,
}

fn office(caller: &Caller<impl Sized>, by: &Viewer) -> Answer<Office> {
    Ok(Json(Office::of(caller.tenant.chain.enrolling.state(by)?, caller.language)))
}

/// How the shop stands with its head office.
#[utoipa::path(get, path = "/v1/office", responses((status = 200, body = Office)))]
async fn get_office(caller: Caller<Viewer>) -> Answer<Office> {
    office(&caller, &caller.by)
}

/// Says how the shop's products would be matched with the chain's. Nothing is changed, and the code stays unspent.
#[utoipa::path(post, path = "/v1/office/preview", request_body = OfficeInvitation, responses((status = 200, body = EnrolmentPreview)))]
async fn preview_enrolment(caller: Caller<Manager>, Body(body): Body<OfficeInvitation>) -> Answer<EnrolmentPreview> {
    Ok(Json(caller.tenant.chain.enrolling.preview(&body.address, &body.code, &caller.by).await?.into()))
}

/// Puts the shop under a head office. Its products are matched and its history is sent in the background.
#[utoipa::path(put, path = "/v1/office", request_body = OfficeInvitation, responses((status = 200, body = Office)))]
async fn enrol(caller: Caller<Manager>, Body(body): Body<OfficeInvitation>) -> Answer<Office> {
    caller.tenant.chain.enrolling.enrol(&body.address, &body.code, &caller.by).await?;
    office(&caller, &caller.by)
}

/// Makes the shop its own again. It keeps its catalogue, and the office keeps its history.
#[utoipa::path(delete, path = "/v1/office", params(Leaving), responses((status = 200, body = Office)))]
async fn leave_office(caller: Caller<Manager>, Query(leaving): Query<Leaving>) -> Answer<Office> {
    caller.tenant.chain.enrolling.leave(leaving.unheard.unwrap_or_default(), &caller.by).await?;
    office(&caller, &caller.by)
}

/// Whether the office manages a product, offer, set of extras, member of staff or customer; or, for the account's own
/// id, the policy. Changing one that it does answers 409 `managed_by_office`.
#[utoipa::path(get, path = "/v1/office/managed/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Managed)))]
async fn is_managed(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Managed> {
    Ok(Json(Managed { managed: caller.tenant.chain.enrolling.manages(id, &caller.by)? }))
}
