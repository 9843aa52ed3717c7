//! The printer and drawer of the caller's till.

use axum::{Json, http::StatusCode};
use sello_ledger::PrintJob;
use sello_receipt::{
    Branding, Preset,
    link::{Found, find_printers},
    presets,
};
use sello_shop::{BrandingChange, Error, Printable, Printer, PrinterChange};
use serde::{Deserialize, Serialize};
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
        .routes(routes!(get_printer, set_printer, change_printer, remove_printer))
        .routes(routes!(printer_options))
        .routes(routes!(list_print_jobs, create_print_job))
        .routes(routes!(dismiss_print_job))
        .routes(routes!(repeat_print_job))
        .routes(routes!(open_drawer))
        .routes(routes!(get_branding, change_branding))
}

#[derive(Serialize, ToSchema)]
struct TillPrinter {
    printer: Option<Printer>,
}

#[derive(Serialize, ToSchema)]
struct PrinterOptions {
    found: Vec<Found>,
    presets: Vec<Preset>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewJob {
    transaction_id: Option<Uuid>,
    report_id: Option<Uuid>,
}

/// The till's printer, if it has one.
#[utoipa::path(get, path = "/v1/printer", responses((status = 200, body = TillPrinter)))]
async fn get_printer(caller: Caller) -> Answer<TillPrinter> {
    Ok(Json(TillPrinter { printer: caller.account.printer(caller.till_id)? }))
}

/// Sets the till's printer.
#[utoipa::path(put, path = "/v1/printer", request_body = Printer, responses((status = 200, body = TillPrinter)))]
async fn set_printer(caller: Caller, Body(printer): Body<Printer>) -> Answer<TillPrinter> {
    caller.account.set_printer(caller.till_id, Some(printer))?;
    get_printer(caller).await
}

/// Changes its link, its profile or its drawer.
#[utoipa::path(patch, path = "/v1/printer", request_body = PrinterChange, responses((status = 200, body = TillPrinter)))]
async fn change_printer(caller: Caller, Body(change): Body<PrinterChange>) -> Answer<TillPrinter> {
    caller.account.change_printer(caller.till_id, change)?;
    get_printer(caller).await
}

/// Leaves the till without a printer.
#[utoipa::path(delete, path = "/v1/printer", responses((status = 200, body = TillPrinter)))]
async fn remove_printer(caller: Caller) -> Answer<TillPrinter> {
    caller.account.set_printer(caller.till_id, None)?;
    get_printer(caller).await
}

/// The printers attached to the machine that Sello runs on, and ready-made profiles.
#[utoipa::path(get, path = "/v1/printer/options", responses((status = 200, body = PrinterOptions)))]
async fn printer_options(_: Caller) -> Answer<PrinterOptions> {
    let found = tokio::task::spawn_blocking(find_printers).await.map_err(Error::from)?;
    Ok(Json(PrinterOptions { found, presets: presets() }))
}

/// Jobs that are waiting, printing or may have half printed, oldest first.
#[utoipa::path(get, path = "/v1/print-jobs", responses((status = 200, body = All<PrintJob>)))]
async fn list_print_jobs(caller: Caller) -> Answer<All<PrintJob>> {
    Ok(Json(All { data: caller.account.print_jobs(caller.till_id)? }))
}

/// Prints a receipt or a report, marked as a copy if it was printed before. With neither, prints a test page.
#[utoipa::path(post, path = "/v1/print-jobs", request_body = NewJob, responses((status = 201, body = PrintJob)))]
async fn create_print_job(caller: Caller, Body(job): Body<NewJob>) -> Created<PrintJob> {
    created(caller.account.print(caller.till_id, Printable::of(job.transaction_id, job.report_id))?)
}

/// Drops a job.
#[utoipa::path(delete, path = "/v1/print-jobs/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = PrintJob)))]
async fn dismiss_print_job(caller: Caller, Path(id): Path<Uuid>) -> Answer<PrintJob> {
    Ok(Json(caller.account.settle_job(caller.till_id, id, false)?))
}

/// Queues a doubtful job anew. It comes out marked as a copy.
#[utoipa::path(post, path = "/v1/print-jobs/{id}/repeat", params(("id" = Uuid, Path)), responses((status = 201, body = PrintJob)))]
async fn repeat_print_job(caller: Caller, Path(id): Path<Uuid>) -> Created<PrintJob> {
    created(caller.account.settle_job(caller.till_id, id, true)?)
}

/// Opens the drawer without a sale, and records it.
#[utoipa::path(post, path = "/v1/no-sale", responses((status = 204)))]
async fn open_drawer(caller: Caller) -> Result<StatusCode, ApiError> {
    caller.account.no_sale(&caller.seller)?;
    Ok(StatusCode::NO_CONTENT)
}

/// The logo, header and footer on the shop's receipts.
#[utoipa::path(get, path = "/v1/branding", responses((status = 200, body = Branding)))]
async fn get_branding(Caller { account, .. }: Caller) -> Answer<Branding> {
    Ok(Json(account.read(|db| account.branding(db))?))
}

/// Changes the logo, header or footer.
#[utoipa::path(patch, path = "/v1/branding", request_body = BrandingChange, responses((status = 200, body = Branding)))]
async fn change_branding(caller: Caller, Body(change): Body<BrandingChange>) -> Answer<Branding> {
    Ok(Json(caller.account.change_branding(change)?))
}
