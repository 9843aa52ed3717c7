//! A backup holds every tenant of the folder, so a tenant's key reaches these only while it has no neighbour.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use sello_core::{language::Language, message};
use sello_shop::{Error, MachineManager, Manager, Result, Viewer, machine_manager};

use crate::{
    app::{App, Routes},
    caller::{Caller, Entrance, manager_pin},
    error::{Answer, ApiError},
    extract::Body,
    routing::routes,
    wire::backups::{BackupPlan, BackupPlanChange, Backups},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_backups, plan_backups, change_backup_plan, back_up))
        .routes(routes!(dismiss_restore_notice))
        .routes(routes!(retire_predecessor))
}

fn backups_for<'a, P>(caller: &Caller<P>, app: &'a App) -> Result<&'a sello_shop::Backups> {
    if !matches!(caller.entrance, Entrance::Window) && app.folder.tenant_ids()?.len() > 1 {
        return Err(Error::conflict("shared_server", message!("backups-managed-on-server")));
    }
    Ok(&app.folder.backups)
}

fn of_machine(caller: &Caller<Manager>, app: &App, headers: &HeaderMap) -> Result<MachineManager> {
    machine_manager(&app.folder, Some((&caller.tenant, &caller.by)), manager_pin(headers))
}

fn state(app: &App, by: &Viewer, language: Language) -> Answer<Backups> {
    Ok(Json(Backups::of(app.folder.backups.state(by)?, language)))
}

/// The plan for automatic backups, and the backups in its folder.
#[utoipa::path(get, path = "/v1/backups", responses((status = 200, body = Backups)))]
async fn get_backups(caller: Caller<Viewer>, State(app): State<App>) -> Answer<Backups> {
    Ok(Json(Backups::of(backups_for(&caller, &app)?.state(&caller.by)?, caller.language)))
}

/// Replaces the plan.
#[utoipa::path(put, path = "/v1/backups", request_body = BackupPlan, responses((status = 200, body = Backups)))]
async fn plan_backups(
    caller: Caller<Manager>,
    State(app): State<App>,
    headers: HeaderMap,
    Body(plan): Body<BackupPlan>,
) -> Answer<Backups> {
    backups_for(&caller, &app)?.set_plan(&plan.into(), &of_machine(&caller, &app, &headers)?)?;
    state(&app, &caller.by, caller.language)
}

/// Changes part of the plan.
#[utoipa::path(patch, path = "/v1/backups", request_body = BackupPlanChange, responses((status = 200, body = Backups)))]
async fn change_backup_plan(
    caller: Caller<Manager>,
    State(app): State<App>,
    headers: HeaderMap,
    Body(change): Body<BackupPlanChange>,
) -> Answer<Backups> {
    backups_for(&caller, &app)?.change_plan(change.into(), &of_machine(&caller, &app, &headers)?)?;
    state(&app, &caller.by, caller.language)
}

/// Makes a backup now.
#[utoipa::path(post, path = "/v1/backups", responses((status = 200, body = Backups)))]
async fn back_up(caller: Caller<Manager>, State(app): State<App>, headers: HeaderMap) -> Answer<Backups> {
    backups_for(&caller, &app)?.back_up_now(&of_machine(&caller, &app, &headers)?)?;
    state(&app, &caller.by, caller.language)
}

/// Says that a manager has read the notice with the code `restored`.
#[utoipa::path(delete, path = "/v1/restore-notice", responses((status = 204)))]
async fn dismiss_restore_notice(caller: Caller<Manager>) -> Result<StatusCode, ApiError> {
    caller.tenant.monitor.dismiss_restore_notice(&caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Says that the computer which this shop was restored or copied from is off for good, as the notice with the code
/// `predecessor_unretired` asks. Its unsettled documents are then queried, and sent from here.
#[utoipa::path(post, path = "/v1/predecessor/retire", responses((status = 204)))]
async fn retire_predecessor(caller: Caller<Manager>) -> Result<StatusCode, ApiError> {
    caller.tenant.predecessors.retire(&caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}
