//! Stocktakes. Any cashier counts, and a manager opens, reviews and applies.

use axum::{Json, http::StatusCode};
use sello_ledger::{LineOrder, blocking};
use sello_shop::{CountFile, Manager, Operator};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    answers::product,
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Paging, Path, Query, decode_file},
    routing::routes,
    wire::{
        catalogue::Product,
        delivery_changes::Reviewed,
        imports::ImportProblem,
        lists::List,
        stocktakes::{AddedCount, Count, CountChange, CountedGoods, Stocktake, StocktakeReview},
    },
};

/// More than this cannot be put right in one go.
const PROBLEMS_LISTED: usize = 200;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_stocktakes, open_stocktake))
        .routes(routes!(get_stocktake, discard_stocktake))
        .routes(routes!(list_counts, add_count))
        .routes(routes!(change_count, remove_count))
        .routes(routes!(take_count_file))
        .routes(routes!(list_uncounted, zero_uncounted))
        .routes(routes!(review_stocktake))
        .routes(routes!(apply_stocktake))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewStocktake {
    #[serde(default)]
    name: String,
    /// If left out, the whole shop.
    category: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WantedCounts {
    /// Part of the name or SKU.
    search: Option<String>,
    /// Only those that differ from the record, dearest first. Otherwise all, newest first.
    #[serde(default)]
    differing: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CountUpload {
    /// A CSV or xlsx file of codes and quantities, or a scanner's list of codes, in Base64.
    file: String,
    /// Its quantities are added to those counted so far, as for another room. Otherwise they replace them.
    #[serde(default)]
    adds: bool,
    /// What has been sold or delivered since is allowed for.
    #[serde(default)]
    counted_minutes_ago: u32,
}

#[derive(Serialize, ToSchema)]
struct CountedFile {
    products: usize,
    /// The rows that were left out.
    problem_count: usize,
    /// The first 200.
    problems: Vec<ImportProblem>,
    /// Set if the file has other numbers, which may be the real counts.
    warning: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Zeroed {
    products: usize,
}

/// The open ones first, and newest first.
#[utoipa::path(get, path = "/v1/stocktakes", params(Paging), responses((status = 200, body = List<Stocktake>)))]
async fn list_stocktakes(caller: Caller<Operator>, Query(paging): Query<Paging>) -> Answer<List<Stocktake>> {
    let page = paging.page()?;
    let found = caller.tenant.stock.stocktakes.list(page, &caller.by)?;
    Ok(Json(List::new(found.map(|details| Stocktake::of(details, caller.language)), page)))
}

/// Opens one. 409 if any of its products is in another that is open.
#[utoipa::path(post, path = "/v1/stocktakes", request_body = NewStocktake, responses((status = 201, body = Stocktake)))]
async fn open_stocktake(caller: Caller<Manager>, Body(new): Body<NewStocktake>) -> Created<Stocktake> {
    let opened = caller.tenant.stock.stocktakes.open(&new.name, new.category.as_deref(), &caller.by)?;
    created(Stocktake::of(opened, caller.language))
}

/// One stocktake.
#[utoipa::path(get, path = "/v1/stocktakes/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Stocktake)))]
async fn get_stocktake(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Stocktake> {
    Ok(Json(Stocktake::of(caller.tenant.stock.stocktakes.one(id, &caller.by)?, caller.language)))
}

/// Closes it without moving any stock. Its counts stay on record.
#[utoipa::path(delete, path = "/v1/stocktakes/{id}", params(("id" = Uuid, Path)), responses((status = 204)))]
async fn discard_stocktake(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Result<StatusCode, ApiError> {
    caller.tenant.stock.stocktakes.discard(id, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// What has been counted.
#[utoipa::path(get, path = "/v1/stocktakes/{id}/counts", params(("id" = Uuid, Path), WantedCounts, Paging),
    responses((status = 200, body = List<Count>)))]
async fn list_counts(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Query(wanted): Query<WantedCounts>,
    Query(paging): Query<Paging>,
) -> Answer<List<Count>> {
    let page = paging.page()?;
    let order = if wanted.differing { LineOrder::LargestDifferenceFirst } else { LineOrder::NewestFirst };
    let found = caller.tenant.stock.counting.lines(id, order, &wanted.search.unwrap_or_default(), page, &caller.by)?;
    Ok(Json(List::new(found.map(|details| Count::of(details, caller.reader())), page)))
}

/// Adds to what has been counted of a product, on any device.
#[utoipa::path(post, path = "/v1/stocktakes/{id}/counts", params(("id" = Uuid, Path)), request_body = CountedGoods,
    responses((status = 201, body = AddedCount)))]
async fn add_count(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Body(goods): Body<CountedGoods>,
) -> Created<AddedCount> {
    let (details, added) = caller.tenant.stock.counting.add(id, &goods.into(), &caller.by)?;
    created(AddedCount { count: Count::of(details, caller.reader()), added: added.to_string() })
}

/// Replaces a product's count, or says why some is missing.
#[utoipa::path(patch, path = "/v1/stocktakes/{id}/counts/{product_id}", params(("id" = Uuid, Path), ("product_id" = Uuid, Path)),
    request_body = CountChange, responses((status = 200, body = Count)))]
async fn change_count(
    caller: Caller<Operator>,
    Path((id, product_id)): Path<(Uuid, Uuid)>,
    Body(change): Body<CountChange>,
) -> Answer<Count> {
    let changed = caller.tenant.stock.counting.change(id, product_id, &change.into(), &caller.by)?;
    Ok(Json(Count::of(changed, caller.reader())))
}

/// The product is then uncounted again.
#[utoipa::path(delete, path = "/v1/stocktakes/{id}/counts/{product_id}", params(("id" = Uuid, Path), ("product_id" = Uuid, Path)),
    responses((status = 204)))]
async fn remove_count(
    caller: Caller<Operator>,
    Path((id, product_id)): Path<(Uuid, Uuid)>,
) -> Result<StatusCode, ApiError> {
    caller.tenant.stock.counting.remove(id, product_id, &caller.by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Takes a file's counts. Rows that cannot be counted are left out and listed.
#[utoipa::path(post, path = "/v1/stocktakes/{id}/file", params(("id" = Uuid, Path)), request_body = CountUpload,
    responses((status = 200, body = CountedFile)))]
async fn take_count_file(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(upload): Body<CountUpload>,
) -> Answer<CountedFile> {
    let CountUpload { file, adds, counted_minutes_ago } = upload;
    let file = CountFile { bytes: decode_file(file)?, adds, counted_minutes_ago };
    let taken = blocking(|| caller.tenant.stock.stocktake_files.take(id, &file, &caller.by))?;
    let problem_count = taken.problems.len();
    let problems = taken.problems.into_iter().take(PROBLEMS_LISTED).map(|it| ImportProblem::of(it, caller.language));
    let warning = taken.warning.map(|warning| warning.render(caller.language));
    Ok(Json(CountedFile { products: taken.products, problem_count, problems: problems.collect(), warning }))
}

/// The products with stock on record that nobody has counted.
#[utoipa::path(get, path = "/v1/stocktakes/{id}/uncounted", params(("id" = Uuid, Path), Paging),
    responses((status = 200, body = List<Product>)))]
async fn list_uncounted(
    caller: Caller<Operator>,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<Product>> {
    let page = paging.page()?;
    let found = caller.tenant.stock.counting.uncounted(id, page, &caller.by)?;
    Ok(Json(List::new(found.map(|details| product(&caller, details)), page)))
}

/// Counts each of them as zero, but for those delivered since the stocktake began.
#[utoipa::path(post, path = "/v1/stocktakes/{id}/uncounted", params(("id" = Uuid, Path)), responses((status = 200, body = Zeroed)))]
async fn zero_uncounted(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<Zeroed> {
    Ok(Json(Zeroed { products: blocking(|| caller.tenant.stock.counting.zero_uncounted(id, &caller.by))? }))
}

/// The differences, in units and in money.
#[utoipa::path(get, path = "/v1/stocktakes/{id}/review", params(("id" = Uuid, Path)), responses((status = 200, body = StocktakeReview)))]
async fn review_stocktake(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<StocktakeReview> {
    Ok(Json(caller.tenant.stock.stocktakes.review(id, &caller.by)?.into()))
}

/// Moves each product's stock by its difference, all or none. A repeat changes nothing.
#[utoipa::path(post, path = "/v1/stocktakes/{id}/apply", params(("id" = Uuid, Path)), request_body = Reviewed,
    responses((status = 200, body = Stocktake)))]
async fn apply_stocktake(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(seen): Body<Reviewed>,
) -> Answer<Stocktake> {
    let applied = blocking(|| caller.tenant.stock.stocktakes.apply(id, seen.version, &caller.by))?;
    Ok(Json(Stocktake::of(applied, caller.language)))
}
