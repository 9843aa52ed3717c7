//! The printer and drawer of the caller's till.

use axum::{Json, http::StatusCode};
use sello_core::exception::Exception;
use sello_receipt::Branding;
use sello_shop::{Error, Manager, Operator, Printable, Result, Tenant, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Path},
    routing::routes,
    wire::{
        lists::All,
        printing::{BrandingChange, PrintJob, Printer, PrinterChange, PrinterOptions},
    },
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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewJob {
    transaction_id: Option<Uuid>,
    report_id: Option<Uuid>,
    /// For their statement.
    customer_id: Option<Uuid>,
    /// Its code.
    gift_card: Option<String>,
}

fn till_printer(tenant: &Tenant, by: &Viewer) -> Answer<TillPrinter> {
    Ok(Json(TillPrinter { printer: tenant.printers.printer(by)?.map(Printer::from) }))
}

/// The till's printer, if it has one.
#[utoipa::path(get, path = "/v1/printer", responses((status = 200, body = TillPrinter)))]
async fn get_printer(caller: Caller<Viewer>) -> Answer<TillPrinter> {
    till_printer(&caller.tenant, &caller.by)
}

/// Sets the till's printer.
#[utoipa::path(put, path = "/v1/printer", request_body = Printer, responses((status = 200, body = TillPrinter)))]
async fn set_printer(caller: Caller<Manager>, Body(printer): Body<Printer>) -> Answer<TillPrinter> {
    caller.tenant.printers.set(Some(printer.into()), &caller.by)?;
    till_printer(&caller.tenant, &caller.by)
}

/// Changes its link, its profile or its drawer.
#[utoipa::path(patch, path = "/v1/printer", request_body = PrinterChange, responses((status = 200, body = TillPrinter)))]
async fn change_printer(caller: Caller<Manager>, Body(change): Body<PrinterChange>) -> Answer<TillPrinter> {
    caller.tenant.printers.change(change.into(), &caller.by)?;
    till_printer(&caller.tenant, &caller.by)
}

/// Leaves the till without a printer.
#[utoipa::path(delete, path = "/v1/printer", responses((status = 200, body = TillPrinter)))]
async fn remove_printer(caller: Caller<Manager>) -> Answer<TillPrinter> {
    caller.tenant.printers.set(None, &caller.by)?;
    till_printer(&caller.tenant, &caller.by)
}

/// The printers attached to the machine that Sello runs on, and ready-made profiles.
#[utoipa::path(get, path = "/v1/printer/options", responses((status = 200, body = PrinterOptions)))]
async fn printer_options(caller: Caller<Viewer>) -> Answer<PrinterOptions> {
    let found = tokio::task::spawn_blocking(sello_receipt::link::find_printers).await.map_err(Error::from)?;
    Ok(Json(PrinterOptions::of(found, caller.language)))
}

/// Jobs that are waiting, printing or may have half printed, oldest first.
#[utoipa::path(get, path = "/v1/print-jobs", responses((status = 200, body = All<PrintJob>)))]
async fn list_print_jobs(caller: Caller<Operator>) -> Answer<All<PrintJob>> {
    Ok(Json(All::new(caller.tenant.print_queue.jobs(&caller.by)?, |job| PrintJob::of(job, caller.language))))
}

/// Prints a receipt or a report, marked as a copy if it was printed before, or a statement or gift card. With none, prints a test page.
#[utoipa::path(post, path = "/v1/print-jobs", request_body = NewJob, responses((status = 201, body = PrintJob)))]
async fn create_print_job(caller: Caller<Operator>, Body(job): Body<NewJob>) -> Created<PrintJob> {
    let customer = job.customer_id.map(|id| caller.tenant.customers.one(id, &caller.by)).transpose()?;
    let card = job.gift_card.map(|code| caller.tenant.gift_cards.by_code(&code, &caller.by)).transpose()?;
    let holder_id = customer.map(|account| account.customer.id).or(card.map(|details| details.card.id));
    let what = Printable::of(job.transaction_id, job.report_id, holder_id);
    created(PrintJob::of(caller.tenant.print_queue.print(what, &caller.by)?, caller.language))
}

/// Drops a job.
#[utoipa::path(delete, path = "/v1/print-jobs/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = PrintJob)))]
async fn dismiss_print_job(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<PrintJob> {
    Ok(Json(PrintJob::of(caller.tenant.print_queue.dismiss(id, &caller.by)?, caller.language)))
}

/// Queues a doubtful job anew. It comes out marked as a copy.
#[utoipa::path(post, path = "/v1/print-jobs/{id}/repeat", params(("id" = Uuid, Path)), responses((status = 201, body = PrintJob)))]
async fn repeat_print_job(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Created<PrintJob> {
    created(PrintJob::of(caller.tenant.print_queue.repeat(id, &caller.by)?, caller.language))
}

/// Opens the drawer without a sale, and records it.
#[utoipa::path(post, path = "/v1/no-sale", responses((status = 204)))]
async fn open_drawer(caller: Caller<Operator>) -> Result<StatusCode, ApiError> {
    caller.tenant.shifts.no_sale(&caller.by.manager(Exception::NoSale.doing())?)?;
    Ok(StatusCode::NO_CONTENT)
}

/// The logo, header and footer on the shop's receipts.
#[utoipa::path(get, path = "/v1/branding", responses((status = 200, body = Branding)))]
async fn get_branding(caller: Caller<Viewer>) -> Answer<Branding> {
    Ok(Json(caller.tenant.papers.branding(&caller.by)?))
}

/// Changes the logo, header or footer.
#[utoipa::path(patch, path = "/v1/branding", request_body = BrandingChange, responses((status = 200, body = Branding)))]
async fn change_branding(caller: Caller<Manager>, Body(change): Body<BrandingChange>) -> Answer<Branding> {
    Ok(Json(caller.tenant.papers.change_branding(change.into(), &caller.by)?))
}
