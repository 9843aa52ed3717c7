use axum::Json;
use sello_core::{limits, text};
use sello_ledger::{Listed, Read};
use sello_shop::{Account, NewProduct};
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
        .routes(routes!(list_products, create_product))
        .routes(routes!(add_barcode))
        .routes(routes!(list_categories))
}

#[derive(Serialize, ToSchema)]
struct Product {
    id: Uuid,
    sku: String,
    name: String,
    category: String,
    barcodes: Vec<String>,
    price: String,
    tax_percent: String,
    by_weight: bool,
    stock: String,
}

impl Product {
    fn of(db: &Read, account: &Account, product: sello_ledger::Product) -> sello_shop::Result<Self> {
        Ok(Self {
            barcodes: db.barcodes(product.id)?,
            id: product.id,
            sku: product.sku,
            name: product.name,
            category: product.category,
            price: db.tenant(account.id)?.currency.show(product.price),
            tax_percent: product.tax.to_string(),
            by_weight: product.by_weight,
            stock: product.stock.to_string(),
        })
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
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Words of the name or SKU, in any case, with or without accents.
    search: Option<String>,
    category: Option<String>,
}

/// Lists products by category and name.
#[utoipa::path(get, path = "/v1/products", params(Search, Paging), responses((status = 200, body = List<Product>)))]
async fn list_products(
    Caller { account, .. }: Caller,
    Query(wanted): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<Product>> {
    let page = paging.page()?;
    Ok(Json(account.read(|db| {
        let words = text::optional("search", &wanted.search.unwrap_or_default(), limits::NAME_CHARS)?;

        let Listed { rows, total } = db.products(account.id, &words, wanted.category.as_deref(), page)?;
        let view = |product| Product::of(db, &account, product);
        Ok(List::new(Listed { rows: rows.into_iter().map(view).collect::<sello_shop::Result<_>>()?, total }, page))
    })?))
}

/// The categories that have products.
#[utoipa::path(get, path = "/v1/categories", responses((status = 200, body = All<Category>)))]
async fn list_categories(Caller { account, .. }: Caller) -> Answer<All<Category>> {
    let names = account.read(|db| Ok(db.categories(account.id)?))?;
    Ok(Json(All { data: names.into_iter().map(|name| Category { name }).collect() }))
}

/// Adds a product, with no stock.
#[utoipa::path(post, path = "/v1/products", request_body = NewProduct, responses((status = 201, body = Product)))]
async fn create_product(Caller { account, name, .. }: Caller, Body(new): Body<NewProduct>) -> Created<Product> {
    let product = account.add_product(&new, &name)?;
    created(account.read(|db| Product::of(db, &account, product))?)
}

/// Gives a product one more barcode.
#[utoipa::path(post, path = "/v1/products/{id}/barcodes", params(("id" = Uuid, Path)), request_body = NewBarcode,
    responses((status = 201, body = Product)))]
async fn add_barcode(
    Caller { account, name, .. }: Caller,
    Path(id): Path<Uuid>,
    Body(new): Body<NewBarcode>,
) -> Created<Product> {
    let product = account.add_barcode(id, &new.barcode, &name)?;
    created(account.read(|db| Product::of(db, &account, product))?)
}
