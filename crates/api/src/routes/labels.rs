//! Shelf and product labels, as a list, as sheets and on the receipt printer.

use axum::{Json, response::Response};
use chrono::NaiveDate;
use sello_core::{message, stock::PriceLabel};
use sello_ledger::blocking;
use sello_receipt::render::{LabelKind, LabelSheet};
use sello_shop::{LabelSource, Manager, ProductLabel, Viewer, WantedLabels};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError},
    extract::{Body, Query},
    routing::routes,
};

const LABELS_LISTED: usize = 100;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_labels)).routes(routes!(get_label_sheets)).routes(routes!(print_labels))
}

/// One of the first four says which products.
#[derive(Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
struct LabelChoice {
    goods_receipt_id: Option<Uuid>,
    /// Those that were added or got a new price on or after this day.
    #[schema(value_type = Option<String>, format = Date)]
    priced_since: Option<NaiveDate>,
    category: Option<String>,
    /// With commas between them. A parent stands for its variants.
    product_ids: Option<String>,
    #[serde(default)]
    #[param(inline)]
    kind: LabelKind,
    /// Of each. The default is one.
    copies: Option<u32>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Sheets {
    #[serde(default)]
    #[param(inline)]
    sheet: LabelSheet,
    /// How many stickers of the first sheet are gone already.
    #[serde(default)]
    used: usize,
}

#[derive(Serialize, ToSchema)]
struct Labels {
    /// The first hundred.
    data: Vec<Label>,
    products: usize,
    /// With every copy.
    labels: usize,
}

/// Worded as it is printed.
#[derive(Serialize, ToSchema)]
struct Label {
    product_id: Uuid,
    name: String,
    price: String,
    unit_price: String,
    code: String,
    copies: usize,
}

#[derive(Serialize, ToSchema)]
struct LabelsQueued {
    labels: usize,
}

impl TryFrom<LabelChoice> for WantedLabels {
    type Error = ApiError;

    fn try_from(choice: LabelChoice) -> Result<Self, ApiError> {
        let source = match (choice.goods_receipt_id, choice.priced_since, choice.category, choice.product_ids) {
            (Some(id), None, None, None) => LabelSource::Delivery(id),
            (None, Some(day), None, None) => LabelSource::PricedSince(day),
            (None, None, Some(name), None) => LabelSource::Category(name),
            (None, None, None, Some(ids)) => {
                let ids = ids.split(',').map(|id| id.trim().parse().map_err(|_| ApiError::not_found()));
                LabelSource::Products(ids.collect::<Result<_, _>>()?)
            }
            _ => return Err(ApiError::bad_request("invalid_query", message!("labels-unnamed"))),
        };
        Ok(Self { source, kind: choice.kind, copies: choice.copies.unwrap_or(1) })
    }
}

impl From<ProductLabel> for Label {
    fn from(ProductLabel { product_id, label, copies }: ProductLabel) -> Self {
        let PriceLabel { name, price, unit_price, code } = label;
        Self { product_id, name, price, unit_price, code, copies }
    }
}

/// What the labels would say.
#[utoipa::path(get, path = "/v1/labels", params(LabelChoice), responses((status = 200, body = Labels)))]
async fn list_labels(caller: Caller<Viewer>, Query(choice): Query<LabelChoice>) -> Answer<Labels> {
    let all = caller.tenant.stock.labels.list(&choice.try_into()?, &caller.by)?;
    let (products, labels) = (all.len(), all.iter().map(|label| label.copies).fold(0, usize::saturating_add));
    Ok(Json(Labels { data: all.into_iter().take(LABELS_LISTED).map(Label::from).collect(), products, labels }))
}

/// Sheets of stickers, to be printed at their actual size.
#[utoipa::path(get, path = "/v1/labels/pdf", params(LabelChoice, Sheets), responses((status = 200, content(("application/pdf")))))]
async fn get_label_sheets(
    Caller { tenant, by, .. }: Caller<Viewer>,
    Query(choice): Query<LabelChoice>,
    Query(Sheets { sheet, used }): Query<Sheets>,
) -> Result<Response, ApiError> {
    let wanted = choice.try_into()?;
    Ok(answers::file("application/pdf", blocking(|| tenant.stock.labels.pdf(&wanted, sheet, used, &by))?))
}

/// Queues them for the till's receipt printer. Receipts go first.
#[utoipa::path(post, path = "/v1/labels/print", request_body = LabelChoice, responses((status = 200, body = LabelsQueued)))]
async fn print_labels(caller: Caller<Manager>, Body(choice): Body<LabelChoice>) -> Answer<LabelsQueued> {
    Ok(Json(LabelsQueued { labels: caller.tenant.stock.labels.print(&choice.try_into()?, &caller.by)? }))
}
