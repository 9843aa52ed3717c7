use axum::Json;
use sello_core::{limits, text};
use sello_ledger::Listed;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::Answer,
    extract::{All, List, Paging, Query},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_products)).routes(routes!(list_categories))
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
        let currency = db.tenant(account.id)?.currency;
        let Listed { rows, total } = db.products(account.id, &words, wanted.category.as_deref(), page)?;
        let view = |product: sello_ledger::Product| {
            Ok(Product {
                barcodes: db.barcodes(product.id)?,
                id: product.id,
                sku: product.sku,
                name: product.name,
                category: product.category,
                price: currency.show(product.price),
                tax_percent: product.tax.to_string(),
                by_weight: product.by_weight,
                stock: product.stock.to_string(),
            })
        };
        Ok(List::new(Listed { rows: rows.into_iter().map(view).collect::<sello_shop::Result<_>>()?, total }, page))
    })?))
}

/// The categories that have products.
#[utoipa::path(get, path = "/v1/categories", responses((status = 200, body = All<Category>)))]
async fn list_categories(Caller { account, .. }: Caller) -> Answer<All<Category>> {
    let names = account.read(|db| Ok(db.categories(account.id)?))?;
    Ok(Json(All { data: names.into_iter().map(|name| Category { name }).collect() }))
}
