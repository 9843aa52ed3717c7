//! A backup holds every tenant of the folder, so a tenant's key reaches these only while it has no neighbour.

use axum::{
    Json,
    extract::State,
    http::{Extensions, StatusCode},
};
use sello_shop::{BackupPlan, BackupPlanChange, Backups, Error, Shop};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    App,
    auth::Caller,
    error::{Answer, ApiError},
    extract::Body,
    rights::Terminal,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_backups, plan_backups, change_backup_plan, back_up))
        .routes(routes!(dismiss_restore_notice))
}

fn whole_shop(app: App, request: &Extensions) -> Result<Shop, Error> {
    if request.get::<Terminal>().is_none() && app.shop.tenant_ids()?.len() > 1 {
        let message = "This server holds several shops, so its backups are managed there, with `sello backups`.";
        return Err(Error::conflict("shared_server", message));
    }
    Ok(app.shop)
}

/// The plan for automatic backups, and the backups in its folder.
#[utoipa::path(get, path = "/v1/backups", responses((status = 200, body = Backups)))]
async fn get_backups(State(app): State<App>, _: Caller, request: Extensions) -> Answer<Backups> {
    Ok(Json(whole_shop(app, &request)?.backups()?))
}

/// Replaces the plan.
#[utoipa::path(put, path = "/v1/backups", request_body = BackupPlan, responses((status = 200, body = Backups)))]
async fn plan_backups(
    State(app): State<App>,
    _: Caller,
    request: Extensions,
    Body(plan): Body<BackupPlan>,
) -> Answer<Backups> {
    let shop = whole_shop(app, &request)?;
    Ok(Json(shop.plan_backups(&plan).and_then(|()| shop.backups())?))
}

/// Changes part of the plan.
#[utoipa::path(patch, path = "/v1/backups", request_body = BackupPlanChange, responses((status = 200, body = Backups)))]
async fn change_backup_plan(
    State(app): State<App>,
    _: Caller,
    request: Extensions,
    Body(change): Body<BackupPlanChange>,
) -> Answer<Backups> {
    let shop = whole_shop(app, &request)?;
    Ok(Json(shop.change_backup_plan(change).and_then(|()| shop.backups())?))
}

/// Makes a backup now.
#[utoipa::path(post, path = "/v1/backups", responses((status = 200, body = Backups)))]
async fn back_up(State(app): State<App>, _: Caller, request: Extensions) -> Answer<Backups> {
    let shop = whole_shop(app, &request)?;
    Ok(Json(shop.back_up_now().and_then(|()| shop.backups())?))
}

/// Says that a manager has read the notice with the code `restored`.
#[utoipa::path(delete, path = "/v1/restore-notice", responses((status = 204)))]
async fn dismiss_restore_notice(caller: Caller) -> Result<StatusCode, ApiError> {
    caller.account.dismiss_restore_notice()?;
    Ok(StatusCode::NO_CONTENT)
}
