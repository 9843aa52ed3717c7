//! The shop itself: its status, details and audit log.

use std::time::Duration;

use axum::{
    Json,
    http::{Extensions, StatusCode},
};
use sello_core::{language::Language, sale::Issuer};
use sello_shop::{Manager, Result, Tenant, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{
    app::Routes,
    caller::{Anyone, Caller},
    closing::Closing,
    error::{Answer, ApiError},
    extract::{Body, Paging, Query},
    routing::routes,
    wire::{access::Presence, lists::List, setting_changes::ShopChange, settings::AuditRecord, status::Status},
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

fn shop_details(tenant: &Tenant) -> Answer<ShopDetails> {
    let profile = tenant.shop.profile()?;
    Ok(Json(ShopDetails {
        issuer: profile.issuer,
        time_zone: profile.time_zone.name().to_owned(),
        language: profile.language,
    }))
}

/// The authority link, queue, clock and printer.
#[utoipa::path(get, path = "/v1/status", params(Seen), responses((status = 200, body = Status)))]
async fn get_status(
    Caller { tenant, entrance, language, .. }: Caller<Anyone>,
    request: Extensions,
    Query(seen): Query<Seen>,
) -> Answer<Status> {
    if let Some(version) = seen.after {
        let Closing(closing) = request.get().cloned().unwrap_or_default();
        let changed = tenant.monitor.until_changed(version.cast_unsigned());
        closing.run_until_cancelled(tokio::time::timeout(LONGEST_POLL, changed)).await;
    }
    let seat = entrance.seat();
    let status = tenant.monitor.status(seat.till_id)?;
    // A key that is no till is never locked.
    let presence = if entrance.is_till() { tenant.sessions.presence(seat)?.into() } else { Presence::Open };
    Ok(Json(Status::of(status, tenant.regime.rules(), presence, entrance.key_id(), language)))
}

/// The shop as it is named on its documents.
#[utoipa::path(get, path = "/v1/shop", responses((status = 200, body = ShopDetails)))]
async fn get_shop(caller: Caller<Viewer>) -> Answer<ShopDetails> {
    shop_details(&caller.tenant)
}

/// Changes the details on new and corrected documents.
#[utoipa::path(patch, path = "/v1/shop", request_body = ShopChange, responses((status = 200, body = ShopDetails)))]
async fn change_shop(caller: Caller<Manager>, Body(change): Body<ShopChange>) -> Answer<ShopDetails> {
    caller.tenant.shop.change(change.into(), &caller.by)?;
    shop_details(&caller.tenant)
}

/// What people did that no sale records, newest first.
#[utoipa::path(get, path = "/v1/audit", params(Paging), responses((status = 200, body = List<AuditRecord>)))]
async fn list_audit(
    Caller { tenant, by, language, .. }: Caller<Viewer>,
    Query(paging): Query<Paging>,
) -> Answer<List<AuditRecord>> {
    let page = paging.page()?;
    let records = tenant.monitor.audit_log(page, &by)?;
    Ok(Json(List::new(records.map(|record| AuditRecord::of(record, tenant.regime.rules(), language)), page)))
}

/// Says that a manager has read the notice with the code `estimates_wrong`.
#[utoipa::path(delete, path = "/v1/clock-notice", responses((status = 204)))]
async fn dismiss_clock_notice(caller: Caller<Manager>) -> Result<StatusCode, ApiError> {
    caller.tenant.monitor.dismiss_clock_notice(&caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}
