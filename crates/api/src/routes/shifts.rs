//! The shift of the caller's till, and the shop's reports.

use axum::{Json, response::Response};
use sello_core::number::Number;
use sello_shop::{Manager, Operator, Result, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    answers::{self, WantedPaper},
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        lists::List,
        printing::Preview,
        shifts::{CashCount, CashMove, Report, Shift},
    },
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
    shift: Option<Shift>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Opening {
    float: Number,
}

/// The open shift, without its takings.
#[utoipa::path(get, path = "/v1/shift", responses((status = 200, body = TillShift)))]
async fn get_shift(caller: Caller<Operator>) -> Answer<TillShift> {
    let shift = caller.tenant.shifts.current(&caller.by)?;
    Ok(Json(TillShift { shift: shift.map(|shift| Shift::of(shift, caller.language)) }))
}

/// Opens a shift with the cash that is in the drawer.
#[utoipa::path(post, path = "/v1/shift", request_body = Opening, responses((status = 200, body = TillShift)))]
async fn open_shift(caller: Caller<Operator>, Body(opening): Body<Opening>) -> Answer<TillShift> {
    caller.tenant.shifts.open(opening.float, &caller.by)?;
    get_shift(caller).await
}

/// Records cash put in or taken out, and opens the drawer.
#[utoipa::path(post, path = "/v1/shift/cash", request_body = CashMove, responses((status = 200, body = TillShift)))]
async fn move_cash(caller: Caller<Operator>, Body(cash): Body<CashMove>) -> Answer<TillShift> {
    caller.tenant.shifts.move_cash(&cash.into(), &caller.by)?;
    get_shift(caller).await
}

/// The shift's figures so far.
#[utoipa::path(post, path = "/v1/shift/x-report", responses((status = 201, body = Report)))]
async fn take_x_report(caller: Caller<Manager>) -> Created<Report> {
    created(Report::of(caller.tenant.shift_reports.take_x_report(&caller.by)?, caller.language))
}

/// Closes the shift on a blind count, whatever still lacks its stamp, and answers with the Z report.
#[utoipa::path(post, path = "/v1/shift/close", request_body = CashCount, responses((status = 201, body = Report)))]
async fn close_shift(caller: Caller<Operator>, Body(count): Body<CashCount>) -> Created<Report> {
    created(Report::of(caller.tenant.shift_reports.close_shift(count.into(), &caller.by)?, caller.language))
}

/// The Z reports of all tills, newest first.
#[utoipa::path(get, path = "/v1/reports", params(Paging), responses((status = 200, body = List<Report>)))]
async fn list_z_reports(caller: Caller<Viewer>, Query(paging): Query<Paging>) -> Answer<List<Report>> {
    let page = paging.page()?;
    let reports = caller.tenant.shift_reports.z_reports(page, &caller.by)?;
    Ok(Json(List::new(reports.map(|report| Report::of(report, caller.language)), page)))
}

/// A report as rows to draw on a screen.
#[utoipa::path(get, path = "/v1/reports/{id}/preview", params(("id" = Uuid, Path)), responses((status = 200, body = Preview)))]
async fn get_report_preview(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Preview> {
    Ok(Json(caller.tenant.papers.report(id, &caller.by)?.into()))
}

/// A report as text, printer bytes or PDF.
#[utoipa::path(get, path = "/v1/reports/{id}/paper", params(("id" = Uuid, Path), WantedPaper),
    responses((status = 200, content((String = "text/plain"), ("application/octet-stream"), ("application/pdf")))))]
async fn get_report_paper(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Query(wanted): Query<WantedPaper>,
) -> Result<Response, ApiError> {
    answers::paper(&caller.tenant.papers.report(id, &caller.by)?, wanted)
}
