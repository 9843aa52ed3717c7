use axum::Json;
use chrono::{DateTime, Utc};
use sello_core::{limits, money::Currency, text};
use sello_fiscal::forms::Values;
use sello_ledger::{Listed, MovementKind, ProductFilter, Read, StockMovement};
use sello_shop::{Account, BulkChange, Error, ProductChange, StockChange};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, Created, created},
    extract::{All, Body, List, Paging, Path, Query},
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_products, create_product, change_products))
        .routes(routes!(change_product))
        .routes(routes!(add_barcode))
        .routes(routes!(list_movements, move_stock))
        .routes(routes!(list_categories))
        .routes(routes!(list_tax_rates))
        .routes(routes!(list_tax_profiles))
}

#[derive(Serialize, ToSchema)]
struct Product {
    id: Uuid,
    sku: String,
    name: String,
    category: String,
    barcodes: Vec<String>,
    /// Zero if the price is open.
    price: String,
    /// The price is typed at the till.
    open_price: bool,
    tax_percent: String,
    tax_profile: String,
    /// By the names of the regime's `product_fields`.
    tax_codes: Values,
    by_weight: bool,
    archived: bool,
    tracks_stock: bool,
    stock: String,
    low_stock: String,
    is_low: bool,
}

impl Product {
    fn of(db: &Read, currency: Currency, product: sello_ledger::Product) -> sello_shop::Result<Self> {
        Ok(Self {
            barcodes: db.barcodes(product.id)?,
            is_low: product.is_low(),
            id: product.id,
            sku: product.sku,
            name: product.name,
            category: product.category,
            price: currency.show(product.price.unwrap_or_default()),
            open_price: product.price.is_none(),
            tax_percent: product.tax.to_string(),
            tax_profile: product.tax_profile,
            tax_codes: Values(product.tax_codes),
            by_weight: product.by_weight,
            archived: product.archived,
            tracks_stock: product.tracks_stock,
            stock: product.stock.to_string(),
            low_stock: product.low_stock.to_string(),
        })
    }

    fn one(account: &Account, product: sello_ledger::Product) -> sello_shop::Result<Self> {
        account.read(|db| Self::of(db, db.tenant(account.id)?.currency, product))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBarcode {
    barcode: String,
}

#[derive(Serialize, ToSchema)]
struct Category {
    name: String,
    products: u32,
}

#[derive(Serialize, ToSchema)]
struct TaxRate {
    percent: String,
    products: u32,
}

#[derive(Serialize, ToSchema)]
struct TaxProfile {
    name: String,
    products: u32,
}

#[derive(Serialize, ToSchema)]
struct Changed {
    products: usize,
}

#[derive(Serialize, ToSchema)]
struct Movement {
    kind: MovementKind,
    change: String,
    note: String,
    made_by: String,
    at: DateTime<Utc>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Words of the name or SKU, in any case, with or without accents; or a whole barcode.
    search: Option<String>,
    category: Option<String>,
    /// Lists the archived products instead.
    archived: Option<bool>,
    /// Only those whose stock is low.
    low_stock: Option<bool>,
}

/// Lists products by category and name.
#[utoipa::path(get, path = "/v1/products", params(Search, Paging), responses((status = 200, body = List<Product>)))]
async fn list_products(
    Caller { account, .. }: Caller,
    Query(wanted): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<Product>> {
    let filter = ProductFilter {
        words: text::optional("search", &wanted.search.unwrap_or_default(), limits::NAME_CHARS)?,
        category: wanted.category,
        archived: wanted.archived.unwrap_or_default(),
        only_low: wanted.low_stock.unwrap_or_default(),
    };
    let page = paging.page()?;
    Ok(Json(account.read_long(|db| {
        let scanned = db
            .product_by_barcode(account.id, &filter.words)?
            .filter(|it| it.archived == filter.archived && page.offset == 0);
        let Listed { rows, total } = scanned
            .map_or_else(|| db.products(account.id, &filter, page), |it| Ok(Listed { rows: vec![it], total: 1 }))?;
        let currency = db.tenant(account.id)?.currency;
        let rows =
            rows.into_iter().map(|product| Product::of(db, currency, product)).collect::<sello_shop::Result<_>>()?;
        Ok(List::new(Listed { rows, total }, page))
    })?))
}

/// The categories that have products for sale.
#[utoipa::path(get, path = "/v1/categories", responses((status = 200, body = All<Category>)))]
async fn list_categories(Caller { account, .. }: Caller) -> Answer<All<Category>> {
    let found = account.read_long(|db| Ok(db.categories(account.id)?))?;
    Ok(Json(All { data: found.into_iter().map(|(name, products)| Category { name, products }).collect() }))
}

/// The tax rates of the products for sale.
#[utoipa::path(get, path = "/v1/tax-rates", responses((status = 200, body = All<TaxRate>)))]
async fn list_tax_rates(Caller { account, .. }: Caller) -> Answer<All<TaxRate>> {
    let found = account.read_long(|db| Ok(db.tax_rates(account.id)?))?;
    Ok(Json(All {
        data: found.into_iter().map(|(rate, products)| TaxRate { percent: rate.to_string(), products }).collect(),
    }))
}

/// The tax profiles that the products for sale name, as they spell them.
#[utoipa::path(get, path = "/v1/tax-profiles", responses((status = 200, body = All<TaxProfile>)))]
async fn list_tax_profiles(Caller { account, .. }: Caller) -> Answer<All<TaxProfile>> {
    let found = account.read_long(|db| Ok(db.tax_profiles(account.id)?))?;
    Ok(Json(All { data: found.into_iter().map(|(name, products)| TaxProfile { name, products }).collect() }))
}

/// Adds a product, with no stock.
#[utoipa::path(post, path = "/v1/products", request_body = ProductChange, responses((status = 201, body = Product)))]
async fn create_product(Caller { account, name, .. }: Caller, Body(new): Body<ProductChange>) -> Created<Product> {
    created(Product::one(&account, account.add_product(&new, &name)?)?)
}

/// Changes or archives a product. Sales already made keep what they were made with.
#[utoipa::path(patch, path = "/v1/products/{id}", params(("id" = Uuid, Path)), request_body = ProductChange, responses((status = 200, body = Product)))]
async fn change_product(
    Caller { account, name, .. }: Caller,
    Path(id): Path<Uuid>,
    Body(change): Body<ProductChange>,
) -> Answer<Product> {
    Ok(Json(Product::one(&account, account.change_product(id, &change, &name)?)?))
}

/// Renames or merges a category, changes a tax rate, or gives many products a tax profile.
#[utoipa::path(patch, path = "/v1/products", request_body = BulkChange, responses((status = 200, body = Changed)))]
async fn change_products(caller: Caller, Body(change): Body<BulkChange>) -> Answer<Changed> {
    Ok(Json(Changed { products: caller.account.change_products(&change, &caller.name)? }))
}

/// Gives a product one more barcode.
#[utoipa::path(post, path = "/v1/products/{id}/barcodes", params(("id" = Uuid, Path)), request_body = NewBarcode,
    responses((status = 201, body = Product)))]
async fn add_barcode(
    Caller { account, name, .. }: Caller,
    Path(id): Path<Uuid>,
    Body(new): Body<NewBarcode>,
) -> Created<Product> {
    created(Product::one(&account, account.add_barcode(id, &new.barcode, &name)?)?)
}

/// The product's receipts, counts and adjustments, newest first.
#[utoipa::path(get, path = "/v1/products/{id}/stock", params(("id" = Uuid, Path), Paging), responses((status = 200, body = List<Movement>)))]
async fn list_movements(
    Caller { account, .. }: Caller,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<Movement>> {
    let page = paging.page()?;
    let Listed { rows, total } = account
        .read(|db| Ok(db.stock_movements(db.product(account.id, id)?.ok_or(Error::NotFound("product"))?.id, page)?))?;
    let view = |StockMovement { kind, change, note, made_by, at }| Movement {
        kind,
        change: change.to_string(),
        note,
        made_by,
        at,
    };
    Ok(Json(List::new(Listed { rows: rows.into_iter().map(view).collect(), total }, page)))
}

/// Records goods received, a count, or an adjustment.
#[utoipa::path(post, path = "/v1/products/{id}/stock", params(("id" = Uuid, Path)), request_body = StockChange, responses((status = 201, body = Product)))]
async fn move_stock(
    Caller { account, name, .. }: Caller,
    Path(id): Path<Uuid>,
    Body(change): Body<StockChange>,
) -> Created<Product> {
    created(Product::one(&account, account.change_stock(id, change, &name)?)?)
}
