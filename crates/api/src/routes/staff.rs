//! Staff, who is at the caller's till, and the rules they work under.

use axum::{Json, http::StatusCode};
use sello_ledger::StaffMember;
use sello_shop::{NewStaff, StaffChange, TillRules, TillRulesChange};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{All, Body, Path},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_staff, add_staff, save_staff))
        .routes(routes!(change_staff, remove_staff))
        .routes(routes!(sign_in, stay_signed_in, lock_till))
        .routes(routes!(get_till_rules, set_till_rules, change_till_rules))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Pin {
    pin: String,
}

/// Everyone who has a PIN, by name.
#[utoipa::path(get, path = "/v1/staff", responses((status = 200, body = All<StaffMember>)))]
async fn list_staff(Caller { account, .. }: Caller) -> Answer<All<StaffMember>> {
    Ok(Json(All { data: account.read(|db| Ok(db.staff(account.id)?))? }))
}

/// Adds a member; 409 if someone has that name, whatever its case or accents. From the first on, tills need a PIN.
#[utoipa::path(post, path = "/v1/staff", request_body = NewStaff, responses((status = 201, body = StaffMember)))]
async fn add_staff(caller: Caller, Body(new): Body<NewStaff>) -> Created<StaffMember> {
    created(caller.account.add_staff(&new, &caller.name)?)
}

/// Changes a member's name, role or PIN.
#[utoipa::path(patch, path = "/v1/staff/{id}", params(("id" = Uuid, Path)), request_body = StaffChange, responses((status = 200, body = StaffMember)))]
async fn change_staff(caller: Caller, Path(id): Path<Uuid>, Body(change): Body<StaffChange>) -> Answer<StaffMember> {
    Ok(Json(caller.account.change_staff(id, &change, &caller.name)?))
}

/// Adds a member, or changes the one with that name. From the first on, tills need a PIN.
#[utoipa::path(put, path = "/v1/staff", request_body = NewStaff, responses((status = 200, body = StaffMember)))]
async fn save_staff(caller: Caller, Body(new): Body<NewStaff>) -> Answer<StaffMember> {
    Ok(Json(caller.account.save_staff(&new, &caller.name)?))
}

/// Removes a member. Their name stays in the records.
#[utoipa::path(delete, path = "/v1/staff/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = StaffMember)))]
async fn remove_staff(caller: Caller, Path(id): Path<Uuid>) -> Answer<StaffMember> {
    Ok(Json(caller.account.remove_staff(id, &caller.name)?))
}

/// Signs the PIN's owner in at the till, in place of whoever was there.
#[utoipa::path(post, path = "/v1/till-session", request_body = Pin, responses((status = 200, body = StaffMember)))]
async fn sign_in(caller: Caller, Body(body): Body<Pin>) -> Answer<StaffMember> {
    Ok(Json(caller.account.sign_in(caller.seat(), &body.pin)?))
}

/// Puts the idle lock off, as any request from the till other than a GET does.
#[utoipa::path(put, path = "/v1/till-session", responses((status = 204)))]
async fn stay_signed_in(caller: Caller) -> Result<StatusCode, ApiError> {
    caller.account.note_activity(caller.seat())?;
    Ok(StatusCode::NO_CONTENT)
}

/// Locks the till.
#[utoipa::path(delete, path = "/v1/till-session", responses((status = 204)))]
async fn lock_till(caller: Caller) -> Result<StatusCode, ApiError> {
    caller.account.lock_till(caller.seat())?;
    Ok(StatusCode::NO_CONTENT)
}

/// The discount limit, what needs a manager, the idle lock, cash rounding and scale labels.
#[utoipa::path(get, path = "/v1/till-rules", responses((status = 200, body = TillRules)))]
async fn get_till_rules(Caller { account, .. }: Caller) -> Answer<TillRules> {
    Ok(Json(account.read(|db| account.till_rules(db))?))
}

/// Replaces those rules.
#[utoipa::path(put, path = "/v1/till-rules", request_body = TillRules, responses((status = 200, body = TillRules)))]
async fn set_till_rules(caller: Caller, Body(rules): Body<TillRules>) -> Answer<TillRules> {
    change_till_rules(caller, Body(rules.into())).await
}

/// Changes some of them.
#[utoipa::path(patch, path = "/v1/till-rules", request_body = TillRulesChange, responses((status = 200, body = TillRules)))]
async fn change_till_rules(caller: Caller, Body(change): Body<TillRulesChange>) -> Answer<TillRules> {
    Ok(Json(caller.account.change_till_rules(change, &caller.name)?))
}
