//! Answers that several routes give.

use axum::{
    Json,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use sello_catalogue::{Sheet, SheetFormat};
use sello_core::{
    message,
    policy::{Cause, Outcome},
};
use sello_ledger::{Decision, blocking};
use sello_shop::{Manager, Preview, ProductDetails, Result, SaleDetails, Sold};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    wire::{catalogue::Product, regime::CredentialsState, transaction::Transaction},
};

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PaperFormat {
    #[default]
    Text,
    Escpos,
    Pdf,
    PdfA4,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct WantedPaper {
    #[serde(default)]
    #[param(inline)]
    format: PaperFormat,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ReportFormat {
    #[default]
    Csv,
    Xlsx,
    Pdf,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WantedReport {
    #[serde(default)]
    #[param(inline)]
    format: ReportFormat,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct WantedSheet {
    #[serde(default)]
    #[param(inline)]
    pub format: SheetFormat,
}

pub(crate) fn product<P>(caller: &Caller<P>, details: ProductDetails) -> Product {
    Product::of(details, caller.reader())
}

pub(crate) fn transaction<P>(caller: &Caller<P>, sale: SaleDetails) -> Answer<Transaction> {
    Ok(Json(Transaction::of(sale, caller.reader())?))
}

/// 201 for a sale that stands, and 409 for one that was blocked.
pub(crate) fn sold<P>(caller: &Caller<P>, sold: Sold) -> Created<Transaction> {
    let sale = match sold {
        Sold::Refused(cause) => return Err(blocked(Some(cause))),
        Sold::Recorded(sale) => *sale,
    };
    let Decision { outcome, cause, .. } = sale.decision;
    let transaction = Transaction::of(sale, caller.reader())?;
    if outcome == Outcome::Blocked {
        return Err(blocked(cause).with_blocked_sale(transaction));
    }
    created(transaction)
}

fn blocked(cause: Option<Cause>) -> ApiError {
    let (code, message) = match cause {
        Some(Cause::Rejected) => ("rejected", message!("sale-blocked-rejected")),
        Some(Cause::QueueFull) => ("queue_full", message!("sale-blocked-queue-full")),
        Some(Cause::Offline | Cause::Interrupted | Cause::AwaitsOriginal | Cause::Disputed) | None => {
            ("offline", message!("sale-blocked-offline"))
        }
    };
    ApiError::new(StatusCode::CONFLICT, code, message)
}

pub(crate) fn credentials(caller: &Caller<Manager>) -> Answer<CredentialsState> {
    let trouble = caller.tenant.credentials.trouble(&caller.by)?;
    Ok(Json(CredentialsState::of(caller.tenant.regime.rules(), trouble, caller.language)))
}

pub(crate) fn paper(preview: &Preview, wanted: WantedPaper) -> Result<Response, ApiError> {
    Ok(match wanted.format {
        PaperFormat::Text => file("text/plain; charset=utf-8", preview.text().into_bytes()),
        PaperFormat::Escpos => file("application/octet-stream", preview.escpos()?),
        PaperFormat::Pdf => file("application/pdf", preview.pdf()?),
        PaperFormat::PdfA4 => file("application/pdf", preview.pdf_a4()?),
    })
}

pub fn report(
    wanted: WantedReport,
    sheet: impl FnOnce() -> Result<Sheet>,
    pdf: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Response, ApiError> {
    let format = match wanted.format {
        ReportFormat::Pdf => return Ok(file("application/pdf", blocking(pdf)?)),
        ReportFormat::Csv => SheetFormat::Csv,
        ReportFormat::Xlsx => SheetFormat::Xlsx,
    };
    Ok(spreadsheet(blocking(|| Result::<_>::Ok(sheet()?.write(format)?))?, format))
}

/// Excel reads a CSV file as UTF-8 only after a byte-order mark.
pub(crate) fn spreadsheet(bytes: Vec<u8>, format: SheetFormat) -> Response {
    match format {
        SheetFormat::Csv => file("text/csv; charset=utf-8", ["\u{feff}".as_bytes(), &bytes].concat()),
        SheetFormat::Xlsx => file("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", bytes),
    }
}

pub fn file(content_type: &'static str, bytes: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, content_type)], bytes).into_response()
}
