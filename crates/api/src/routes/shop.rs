//! The shop itself: its status, details and audit log.

use std::time::Duration;

use axum::{
    Json,
    http::{Extensions, StatusCode},
};
use sello_core::{language::Language, sale::Issuer};
use sello_ledger::AuditRecord;
use sello_shop::{Presence, ShopChange, Status};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, ApiError},
    extract::{Body, List, Paging, Query},
    listener::Closing,
};

/// Shorter than proxies' usual idle limit.
const LONGEST_POLL: Duration = Duration::from_secs(20);

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_status))
        .routes(routes!(get_shop, change_shop))
        .routes(routes!(list_audit))
        .routes(routes!(dismiss_clock_notice))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Seen {
    /// Holds the answer, for up to 20 s, until `version` differs from this.
    after: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct ShopDetails {
    #[serde(flatten)]
    issuer: Issuer,
    time_zone: String,
    language: Language,
}

/// The authority link, queue, clock and printer.
#[utoipa::path(get, path = "/v1/status", params(Seen), responses((status = 200, body = Status)))]
async fn get_status(caller: Caller, request: Extensions, Query(seen): Query<Seen>) -> Answer<Status> {
    let account = &caller.account;
    let Closing(closing) = request.get().cloned().unwrap_or_default();
    let changed = account.until(|| (seen.after != Some(account.version().cast_signed())).then_some(()));
    closing.run_until_cancelled(tokio::time::timeout(LONGEST_POLL, changed)).await;
    let status = Status { key_id: caller.key_id(), ..account.status(caller.seat())? };
    // A key that is no till is never locked.
    Ok(Json(if caller.seller.at_till { status } else { Status { presence: Presence::Open, ..status } }))
}

/// The shop as it is named on its documents.
#[utoipa::path(get, path = "/v1/shop", responses((status = 200, body = ShopDetails)))]
async fn get_shop(caller: Caller) -> Answer<ShopDetails> {
    let tenant = caller.account.tenant()?;
    Ok(Json(ShopDetails {
        issuer: tenant.issuer,
        time_zone: tenant.time_zone.name().to_owned(),
        language: tenant.language,
    }))
}

/// Changes the details on new and corrected documents.
#[utoipa::path(patch, path = "/v1/shop", request_body = ShopChange, responses((status = 200, body = ShopDetails)))]
async fn change_shop(caller: Caller, Body(change): Body<ShopChange>) -> Answer<ShopDetails> {
    caller.account.change_shop(change, &caller.name)?;
    get_shop(caller).await
}

/// What people did that no sale records, newest first.
#[utoipa::path(get, path = "/v1/audit", params(Paging), responses((status = 200, body = List<AuditRecord>)))]
async fn list_audit(Caller { account, .. }: Caller, Query(paging): Query<Paging>) -> Answer<List<AuditRecord>> {
    let page = paging.page()?;
    Ok(Json(List::new(account.read_long(|db| Ok(db.audit(account.id, page)?))?, page)))
}

/// Says that a manager has read the notice with the code `estimates_wrong`.
#[utoipa::path(delete, path = "/v1/clock-notice", responses((status = 204)))]
async fn dismiss_clock_notice(caller: Caller) -> Result<StatusCode, ApiError> {
    caller.account.dismiss_clock_notice()?;
    Ok(StatusCode::NO_CONTENT)
}
