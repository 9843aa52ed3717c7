//! Staff, who is at the caller's till, and the rules they work under.

use axum::{Json, http::StatusCode};
use sello_shop::{Manager, Operator, Result, Viewer};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::{Anyone, Caller},
    error::{Answer, ApiError, Created, created},
    extract::{Body, Path},
    routing::routes,
    wire::{
        access::{NewStaff, StaffChange, StaffMember},
        lists::All,
        till_rules::{ScalePreview, TillRules, TillRulesChange},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_staff, add_staff, save_staff))
        .routes(routes!(change_staff, remove_staff))
        .routes(routes!(sign_in, stay_signed_in, lock_till))
        .routes(routes!(get_till_rules, set_till_rules, change_till_rules))
        .routes(routes!(preview_scale_label))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Pin {
    pin: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ScaleTrial {
    /// With none, the shop's prefixes apply.
    #[serde(default)]
    layouts: Vec<String>,
    #[serde(default)]
    code: String,
}

/// Everyone who has a PIN, by name.
#[utoipa::path(get, path = "/v1/staff", responses((status = 200, body = All<StaffMember>)))]
async fn list_staff(caller: Caller<Viewer>) -> Answer<All<StaffMember>> {
    Ok(Json(All::new(caller.tenant.staff.list(&caller.by)?, StaffMember::from)))
}

/// Adds a member; 409 if someone has that name, whatever its case or accents. From the first on, tills need a PIN.
#[utoipa::path(post, path = "/v1/staff", request_body = NewStaff, responses((status = 201, body = StaffMember)))]
async fn add_staff(caller: Caller<Manager>, Body(new): Body<NewStaff>) -> Created<StaffMember> {
    created(caller.tenant.staff.add(&new.into(), &caller.by)?.into())
}

/// Changes a member's name, role or PIN.
#[utoipa::path(patch, path = "/v1/staff/{id}", params(("id" = Uuid, Path)), request_body = StaffChange, responses((status = 200, body = StaffMember)))]
async fn change_staff(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(change): Body<StaffChange>,
) -> Answer<StaffMember> {
    Ok(Json(caller.tenant.staff.change(id, &change.into(), &caller.by)?.into()))
}

/// Adds a member, or changes the one with that name. From the first on, tills need a PIN.
#[utoipa::path(put, path = "/v1/staff", request_body = NewStaff, responses((status = 200, body = StaffMember)))]
async fn save_staff(caller: Caller<Manager>, Body(new): Body<NewStaff>) -> Answer<StaffMember> {
    Ok(Json(caller.tenant.staff.add_or_change(&new.into(), &caller.by)?.into()))
}

/// Removes a member. Their name stays in the records.
#[utoipa::path(delete, path = "/v1/staff/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = StaffMember)))]
async fn remove_staff(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<StaffMember> {
    Ok(Json(caller.tenant.staff.remove(id, &caller.by)?.into()))
}

/// Signs the PIN's owner in at the till, in place of whoever was there.
#[utoipa::path(post, path = "/v1/till-session", request_body = Pin, responses((status = 200, body = StaffMember)))]
async fn sign_in(caller: Caller<Anyone>, Body(body): Body<Pin>) -> Answer<StaffMember> {
    Ok(Json(caller.tenant.sessions.sign_in(caller.entrance.seat(), &body.pin)?.into()))
}

/// Puts the idle lock off, as any request from the till other than a GET does.
#[utoipa::path(put, path = "/v1/till-session", responses((status = 204)))]
async fn stay_signed_in(caller: Caller<Operator>) -> Result<StatusCode, ApiError> {
    caller.tenant.sessions.note_activity(caller.entrance.seat())?;
    Ok(StatusCode::NO_CONTENT)
}

/// Locks the till.
#[utoipa::path(delete, path = "/v1/till-session", responses((status = 204)))]
async fn lock_till(caller: Caller<Anyone>) -> Result<StatusCode, ApiError> {
    caller.tenant.sessions.lock(caller.entrance.seat())?;
    Ok(StatusCode::NO_CONTENT)
}

/// The discount limit, what needs a manager, the idle lock, cash rounding and scale labels.
#[utoipa::path(get, path = "/v1/till-rules", responses((status = 200, body = TillRules)))]
async fn get_till_rules(caller: Caller<Viewer>) -> Answer<TillRules> {
    Ok(Json(caller.tenant.shop.till_rules(&caller.by)?.into()))
}

/// Replaces those rules.
#[utoipa::path(put, path = "/v1/till-rules", request_body = TillRules, responses((status = 200, body = TillRules)))]
async fn set_till_rules(caller: Caller<Manager>, Body(rules): Body<TillRules>) -> Answer<TillRules> {
    let rules: sello_shop::TillRules = rules.into();
    Ok(Json(caller.tenant.shop.change_till_rules(rules.into(), &caller.by)?.into()))
}

/// Changes some of them.
#[utoipa::path(patch, path = "/v1/till-rules", request_body = TillRulesChange, responses((status = 200, body = TillRules)))]
async fn change_till_rules(caller: Caller<Manager>, Body(change): Body<TillRulesChange>) -> Answer<TillRules> {
    Ok(Json(caller.tenant.shop.change_till_rules(change.into(), &caller.by)?.into()))
}

/// Reads a scale's label under some layouts, and saves nothing.
#[utoipa::path(post, path = "/v1/scale-labels/preview", request_body = ScaleTrial, responses((status = 200, body = ScalePreview)))]
async fn preview_scale_label(caller: Caller<Viewer>, Body(trial): Body<ScaleTrial>) -> Answer<ScalePreview> {
    let preview = caller.tenant.baskets.try_scale_label(&trial.layouts, &trial.code, &caller.by)?;
    Ok(Json(ScalePreview::of(preview, caller.language)))
}
