//! The shift of the caller's till, and the shop's reports.

use axum::{Json, response::IntoResponse};
use sello_core::{number::Number, report::Report};
use sello_shop::{CashCount, CashMove, Preview, ShiftView};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{
    Routes,
    receipts::{Wanted, paper},
};
use crate::{
    auth::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, List, Paging, Path, Query},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_shift, open_shift))
        .routes(routes!(move_cash))
        .routes(routes!(take_x_report))
        .routes(routes!(close_shift))
        .routes(routes!(list_z_reports))
        .routes(routes!(get_report_preview))
        .routes(routes!(get_report_paper))
}

#[derive(Serialize, ToSchema)]
struct TillShift {
    shift: Option<ShiftView>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Opening {
    float: Number,
}

/// The open shift, without its takings.
#[utoipa::path(get, path = "/v1/shift", responses((status = 200, body = TillShift)))]
async fn get_shift(caller: Caller) -> Answer<TillShift> {
    Ok(Json(TillShift { shift: caller.account.shift(caller.till_id)? }))
}

/// Opens a shift with the cash that is in the drawer.
#[utoipa::path(post, path = "/v1/shift", request_body = Opening, responses((status = 200, body = TillShift)))]
async fn open_shift(caller: Caller, Body(opening): Body<Opening>) -> Answer<TillShift> {
    caller.account.open_shift(&caller.seller, opening.float)?;
    get_shift(caller).await
}

/// Records cash put in or taken out, and opens the drawer.
#[utoipa::path(post, path = "/v1/shift/cash", request_body = CashMove, responses((status = 200, body = TillShift)))]
async fn move_cash(caller: Caller, Body(cash): Body<CashMove>) -> Answer<TillShift> {
    caller.account.move_cash(&caller.seller, &cash)?;
    get_shift(caller).await
}

/// The shift's figures so far.
#[utoipa::path(post, path = "/v1/shift/x-report", responses((status = 201, body = Report)))]
async fn take_x_report(caller: Caller) -> Created<Report> {
    created(caller.account.make_report(&caller.seller, None)?)
}

/// Closes the shift on a blind count, whatever still lacks its stamp, and answers with the Z report.
#[utoipa::path(post, path = "/v1/shift/close", request_body = CashCount, responses((status = 201, body = Report)))]
async fn close_shift(caller: Caller, Body(count): Body<CashCount>) -> Created<Report> {
    created(caller.account.make_report(&caller.seller, Some(count))?)
}

/// The Z reports of all tills, newest first.
#[utoipa::path(get, path = "/v1/reports", params(Paging), responses((status = 200, body = List<Report>)))]
async fn list_z_reports(Caller { account, .. }: Caller, Query(paging): Query<Paging>) -> Answer<List<Report>> {
    let page = paging.page()?;
    Ok(Json(List::new(account.read_long(|db| Ok(db.z_reports(account.id, page)?))?, page)))
}

/// A report as rows to draw on a screen.
#[utoipa::path(get, path = "/v1/reports/{id}/preview", params(("id" = Uuid, Path)), responses((status = 200, body = Preview)))]
async fn get_report_preview(caller: Caller, Path(id): Path<Uuid>) -> Answer<Preview> {
    Ok(Json(caller.account.report_preview(caller.till_id, id)?))
}

/// A report as text, printer bytes or PDF.
#[utoipa::path(get, path = "/v1/reports/{id}/paper", params(("id" = Uuid, Path), Wanted),
    responses((status = 200, content((String = "text/plain"), ("application/octet-stream"), ("application/pdf")))))]
async fn get_report_paper(
    caller: Caller,
    Path(id): Path<Uuid>,
    Query(wanted): Query<Wanted>,
) -> Result<impl IntoResponse, ApiError> {
    paper(&caller.account.report_preview(caller.till_id, id)?, wanted)
}
