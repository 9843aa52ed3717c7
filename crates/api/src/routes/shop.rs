//! The shop itself: its status, details and audit log.

use std::time::Duration;

use axum::{Json, http::Extensions};
use sello_core::{language::Language, sale::Issuer};
use sello_ledger::AuditRecord;
use sello_shop::{Presence, Status};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    auth::Caller,
    error::Answer,
    extract::{Body, List, Paging, Query},
    listener::Closing,
};

/// Shorter than proxies' usual idle limit.
const LONGEST_POLL: Duration = Duration::from_secs(20);

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_status)).routes(routes!(get_shop, change_shop)).routes(routes!(list_audit))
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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ShopChange {
    name: Option<String>,
    tax_id: Option<String>,
    address: Option<String>,
    time_zone: Option<String>,
    language: Option<Language>,
}

/// The authority link, queue, clock and printer.
#[utoipa::path(get, path = "/v1/status", params(Seen), responses((status = 200, body = Status)))]
async fn get_status(
    Caller { account, till_id, seller, .. }: Caller,
    request: Extensions,
    Query(seen): Query<Seen>,
) -> Answer<Status> {
    let Closing(closing) = request.get().cloned().unwrap_or_default();
    let changed = account.until(|| (seen.after != Some(account.version().cast_signed())).then_some(()));
    closing.run_until_cancelled(tokio::time::timeout(LONGEST_POLL, changed)).await;
    let status = account.status(till_id)?;
    // A key that is no till is never locked.
    Ok(Json(if seller.at_till { status } else { Status { presence: Presence::Open, ..status } }))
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
    let old = caller.account.tenant()?;
    let issuer = Issuer {
        name: change.name.unwrap_or(old.issuer.name),
        tax_id: change.tax_id.unwrap_or(old.issuer.tax_id),
        address: change.address.unwrap_or(old.issuer.address),
    };
    caller.account.describe(
        &issuer,
        change.time_zone.as_deref().unwrap_or(old.time_zone.name()),
        change.language.unwrap_or(old.language),
        &caller.name,
    )?;
    get_shop(caller).await
}

/// What people did that no sale records, newest first.
#[utoipa::path(get, path = "/v1/audit", params(Paging), responses((status = 200, body = List<AuditRecord>)))]
async fn list_audit(Caller { account, .. }: Caller, Query(paging): Query<Paging>) -> Answer<List<AuditRecord>> {
    let page = paging.page()?;
    Ok(Json(List::new(account.read_long(|db| Ok(db.audit(account.id, page)?))?, page)))
}
