//! Goods receipts: by scanner, from a supplier's file or invoice, or whole from a program.

use axum::{Json, http::StatusCode, response::Response};
use sello_ledger::blocking;
use sello_shop::{DeliveryFile, Manager};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Paging, Path, Query, decode_file},
    routing::routes,
    wire::{
        deliveries::{GoodsReceipt, GoodsReceiptSummary, ReceiptLine},
        delivery_changes::{
            DeliveredGoods, GoodsReceiptChange, NewGoodsReceipt, NewProducts, ReceiptLineChange, Reviewed,
        },
        lists::List,
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_goods_receipts, create_goods_receipt))
        .routes(routes!(take_delivery_file))
        .routes(routes!(get_goods_receipt, change_goods_receipt, discard_goods_receipt))
        .routes(routes!(add_receipt_line))
        .routes(routes!(change_receipt_line, remove_receipt_line))
        .routes(routes!(add_delivered_products))
        .routes(routes!(receive_goods))
        .routes(routes!(get_supplier_invoice))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct DeliveryUpload {
    /// A CSV or xlsx file, or the regime's electronic invoice, in Base64.
    file: String,
    /// An invoice says this and the reference itself.
    supplier_id: Option<Uuid>,
    #[serde(default)]
    reference: String,
}

/// The open ones first, and newest first.
#[utoipa::path(get, path = "/v1/goods-receipts", params(Paging), responses((status = 200, body = List<GoodsReceiptSummary>)))]
async fn list_goods_receipts(
    caller: Caller<Manager>,
    Query(paging): Query<Paging>,
) -> Answer<List<GoodsReceiptSummary>> {
    let page = paging.page()?;
    let found = caller.tenant.stock.deliveries.list(page, &caller.by)?;
    Ok(Json(List::new(found.map(|details| GoodsReceiptSummary::of(&details, caller.language)), page)))
}

/// Receives goods at once, all or none: their stock rises and their average costs move. A draft waits instead.
#[utoipa::path(post, path = "/v1/goods-receipts", request_body = NewGoodsReceipt, responses((status = 201, body = GoodsReceipt)))]
async fn create_goods_receipt(caller: Caller<Manager>, Body(new): Body<NewGoodsReceipt>) -> Created<GoodsReceipt> {
    let details = blocking(|| caller.tenant.stock.deliveries.add(&new.into(), &caller.by))?;
    created(GoodsReceipt::of(details, caller.language))
}

/// Opens a draft from a supplier's file or invoice. 409 if it was taken before.
#[utoipa::path(post, path = "/v1/goods-receipts/file", request_body = DeliveryUpload, responses((status = 201, body = GoodsReceipt)))]
async fn take_delivery_file(caller: Caller<Manager>, Body(upload): Body<DeliveryUpload>) -> Created<GoodsReceipt> {
    let DeliveryUpload { file, supplier_id, reference } = upload;
    let file = DeliveryFile { bytes: decode_file(file)?, supplier_id, reference };
    created(GoodsReceipt::of(blocking(|| caller.tenant.stock.delivery_files.take(&file, &caller.by))?, caller.language))
}

/// One, with its lines.
#[utoipa::path(get, path = "/v1/goods-receipts/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = GoodsReceipt)))]
async fn get_goods_receipt(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<GoodsReceipt> {
    Ok(Json(GoodsReceipt::of(caller.tenant.stock.deliveries.one(id, &caller.by)?, caller.language)))
}

/// Changes a draft's supplier or reference.
#[utoipa::path(patch, path = "/v1/goods-receipts/{id}", params(("id" = Uuid, Path)), request_body = GoodsReceiptChange,
    responses((status = 200, body = GoodsReceipt)))]
async fn change_goods_receipt(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(change): Body<GoodsReceiptChange>,
) -> Answer<GoodsReceipt> {
    Ok(Json(GoodsReceipt::of(caller.tenant.stock.deliveries.change(id, &change.into(), &caller.by)?, caller.language)))
}

/// Discards a draft. Its file can then be taken again.
#[utoipa::path(delete, path = "/v1/goods-receipts/{id}", params(("id" = Uuid, Path)), responses((status = 204)))]
async fn discard_goods_receipt(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Result<StatusCode, ApiError> {
    caller.tenant.stock.deliveries.discard(id, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Adds goods to a draft. More of a product joins its line.
#[utoipa::path(post, path = "/v1/goods-receipts/{id}/lines", params(("id" = Uuid, Path)), request_body = DeliveredGoods,
    responses((status = 201, body = ReceiptLine)))]
async fn add_receipt_line(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(goods): Body<DeliveredGoods>,
) -> Created<ReceiptLine> {
    created(caller.tenant.stock.delivery_lines.add(id, &goods.into(), &caller.by)?.into())
}

/// Changes a line of a draft.
#[utoipa::path(patch, path = "/v1/goods-receipts/{id}/lines/{line}", params(("id" = Uuid, Path), ("line" = u32, Path)),
    request_body = ReceiptLineChange, responses((status = 200, body = ReceiptLine)))]
async fn change_receipt_line(
    caller: Caller<Manager>,
    Path((id, line)): Path<(Uuid, u32)>,
    Body(change): Body<ReceiptLineChange>,
) -> Answer<ReceiptLine> {
    Ok(Json(caller.tenant.stock.delivery_lines.change(id, line, &change.into(), &caller.by)?.into()))
}

/// Removes a line of a draft.
#[utoipa::path(delete, path = "/v1/goods-receipts/{id}/lines/{line}", params(("id" = Uuid, Path), ("line" = u32, Path)),
    responses((status = 204)))]
async fn remove_receipt_line(
    caller: Caller<Manager>,
    Path((id, line)): Path<(Uuid, u32)>,
) -> Result<StatusCode, ApiError> {
    caller.tenant.stock.delivery_lines.remove(id, line, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Makes products of the lines that match none, with the supplier's names, barcodes and tax codes.
#[utoipa::path(post, path = "/v1/goods-receipts/{id}/products", params(("id" = Uuid, Path)), request_body = NewProducts,
    responses((status = 200, body = GoodsReceipt)))]
async fn add_delivered_products(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(new): Body<NewProducts>,
) -> Answer<GoodsReceipt> {
    let details = blocking(|| caller.tenant.stock.delivered_products.add(id, &new.into(), &caller.by))?;
    Ok(Json(GoodsReceipt::of(details, caller.language)))
}

/// Receives a draft. A repeat changes nothing.
#[utoipa::path(post, path = "/v1/goods-receipts/{id}/receive", params(("id" = Uuid, Path)), request_body = Reviewed,
    responses((status = 200, body = GoodsReceipt)))]
async fn receive_goods(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(seen): Body<Reviewed>,
) -> Answer<GoodsReceipt> {
    let details = blocking(|| caller.tenant.stock.deliveries.receive(id, seen.version, &caller.by))?;
    Ok(Json(GoodsReceipt::of(details, caller.language)))
}

/// The supplier's electronic invoice, byte for byte.
#[utoipa::path(get, path = "/v1/goods-receipts/{id}/invoice", params(("id" = Uuid, Path)), responses((status = 200, content(("application/octet-stream")))))]
async fn get_supplier_invoice(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Result<Response, ApiError> {
    // As XML, a browser would run any script that a supplier put into it.
    Ok(answers::file("application/octet-stream", caller.tenant.stock.deliveries.invoice(id, &caller.by)?.into_bytes()))
}
