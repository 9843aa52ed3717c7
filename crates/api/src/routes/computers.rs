//! The shop's computers: its home and its standing tills.

use axum::{Json, http::StatusCode};
use sello_core::number::Number;
use sello_shop::{Manager, Viewer};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::{Body, Path},
    routing::routes,
    wire::computers::{Clash, Computer, Computers},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_computers))
        .routes(routes!(retire_computer))
        .routes(routes!(promote_computer))
        .routes(routes!(set_computer_address))
        .routes(routes!(set_allowance))
        .routes(routes!(mark_clashes_seen))
        .routes(routes!(merge_product))
}

type Done = Result<StatusCode, ApiError>;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Retiring {
    /// It is lost or stolen, so nothing is taken from it any more.
    #[serde(default)]
    shut_out: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Promoting {
    /// The old home, if it is off for good.
    retire: Option<Uuid>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ComputerAddress {
    url: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Allowance {
    /// With 0, nothing is spent out of reach.
    amount: Number,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ClashesSeen {
    /// The `number` of the last one.
    through: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Merging {
    into: Uuid,
}

/// The shop's computers as this one knows them, and what they have done unknown to each other.
#[utoipa::path(get, path = "/v1/computers", responses((status = 200, body = Computers)))]
async fn list_computers(Caller { tenant, by, language, .. }: Caller<Viewer>) -> Answer<Computers> {
    let company = &tenant.company;
    Ok(Json(Computers {
        data: company.roster.list(&by)?.into_iter().map(|state| Computer::of(state, language)).collect(),
        allowance: company.roster.allowance(&by)?.to_string(),
        overdrafts: company.clashes.overdrafts(&by)?.iter().map(|told| told.render(language)).collect(),
        clashes: company.clashes.unseen(&by)?.into_iter().map(|clash| Clash::of(clash, language)).collect(),
    }))
}

/// States that the computer is off for good, so that the home takes over its sales and its queue. 409 while it answers.
#[utoipa::path(post, path = "/v1/computers/{id}/retire", params(("id" = Uuid, Path)), request_body = Retiring, responses((status = 204)))]
async fn retire_computer(caller: Caller<Manager>, Path(id): Path<Uuid>, Body(body): Body<Retiring>) -> Done {
    caller.tenant.company.roster.retire(id, body.shut_out, &caller.by).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Makes the computer that answers this the shop's home. It changes nothing on the home itself.
#[utoipa::path(post, path = "/v1/computers/promote", request_body = Promoting, responses((status = 204)))]
async fn promote_computer(caller: Caller<Manager>, Body(body): Body<Promoting>) -> Done {
    caller.tenant.company.roster.promote(body.retire, &caller.by).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Tells this computer where that one is. 409 unless it answers there.
#[utoipa::path(put, path = "/v1/computers/{id}/address", params(("id" = Uuid, Path)), request_body = ComputerAddress, responses((status = 204)))]
async fn set_computer_address(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(body): Body<ComputerAddress>,
) -> Done {
    caller.tenant.company.roster.set_address(id, &body.url, &caller.by).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Sets the most that a manager may let one sale or refund spend while its owner is out of reach.
#[utoipa::path(put, path = "/v1/computers/allowance", request_body = Allowance, responses((status = 204)))]
async fn set_allowance(caller: Caller<Manager>, Body(body): Body<Allowance>) -> Done {
    caller.tenant.company.roster.set_allowance(body.amount, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes clashes off this computer's list.
#[utoipa::path(post, path = "/v1/clashes/seen", request_body = ClashesSeen, responses((status = 204)))]
async fn mark_clashes_seen(caller: Caller<Manager>, Body(body): Body<ClashesSeen>) -> Done {
    caller.tenant.company.clashes.mark_seen(body.through, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Moves the product's stock to another, and archives it.
#[utoipa::path(post, path = "/v1/products/{id}/merge", params(("id" = Uuid, Path)), request_body = Merging, responses((status = 204)))]
async fn merge_product(caller: Caller<Manager>, Path(id): Path<Uuid>, Body(body): Body<Merging>) -> Done {
    caller.tenant.company.clashes.merge(id, body.into, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}
