//! Products and their variants.

use axum::Json;
use sello_core::number::Number;
use sello_ledger::ProductFilter;
use sello_shop::{Manager, Operator, Viewer};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::{
    answers::product,
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        catalogue::Product,
        lists::{All, List, each},
        product_changes::{BulkChange, ProductChange, ProductOption},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_products, create_product, change_products))
        .routes(routes!(get_product, change_product))
        .routes(routes!(generate_variants))
        .routes(routes!(add_barcode))
        .routes(routes!(list_tax_rates))
        .routes(routes!(list_tax_profiles))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewBarcode {
    barcode: String,
    /// How many a scan sells. With this, the code may be one that the product has already.
    units: Option<Number>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct VariantGrid {
    options: Vec<ProductOption>,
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
    /// A parent stands for its variants, unless only they have the words.
    tiles: Option<bool>,
    /// Lists its variants instead, in the order in which they were made.
    parent_id: Option<Uuid>,
}

/// Lists products by category and name.
#[utoipa::path(get, path = "/v1/products", params(Search, Paging), responses((status = 200, body = List<Product>)))]
async fn list_products(
    caller: Caller<Operator>,
    Query(wanted): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<Product>> {
    let filter = ProductFilter {
        words: wanted.search.unwrap_or_default(),
        category: wanted.category,
        archived: wanted.archived.unwrap_or_default(),
        only_low: wanted.low_stock.unwrap_or_default(),
        as_tiles: wanted.tiles.unwrap_or_default(),
    };
    let page = paging.page()?;
    let found = match wanted.parent_id {
        Some(parent_id) => caller.tenant.products.variants(parent_id, filter.archived, page, &caller.by)?,
        None => caller.tenant.products.search(filter, page, &caller.by)?,
    };
    Ok(Json(List::new(found.map(|details| product(&caller, details)), page)))
}

/// One product.
#[utoipa::path(get, path = "/v1/products/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Product)))]
async fn get_product(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Product> {
    Ok(Json(product(&caller, caller.tenant.products.one(id, &caller.by)?)))
}

/// Makes a variant for each combination of the options that is missing, and answers with all of the product's.
#[utoipa::path(post, path = "/v1/products/{id}/variants", params(("id" = Uuid, Path)), request_body = VariantGrid,
    responses((status = 201, body = All<Product>)))]
async fn generate_variants(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(grid): Body<VariantGrid>,
) -> Created<All<Product>> {
    let variants = caller.tenant.variants.generate(id, &each(grid.options), &caller.by)?;
    created(All::new(variants, |details| product(&caller, details)))
}

/// The tax rates of the products for sale.
#[utoipa::path(get, path = "/v1/tax-rates", responses((status = 200, body = All<TaxRate>)))]
async fn list_tax_rates(caller: Caller<Viewer>) -> Answer<All<TaxRate>> {
    let found = caller.tenant.products.tax_rates(&caller.by)?;
    Ok(Json(All::new(found, |(rate, products)| TaxRate { percent: rate.to_string(), products })))
}

/// The tax profiles that the products for sale name, as they spell them.
#[utoipa::path(get, path = "/v1/tax-profiles", responses((status = 200, body = All<TaxProfile>)))]
async fn list_tax_profiles(caller: Caller<Viewer>) -> Answer<All<TaxProfile>> {
    let found = caller.tenant.products.tax_profiles(&caller.by)?;
    Ok(Json(All::new(found, |(name, products)| TaxProfile { name, products })))
}

/// Adds a product, with no stock.
#[utoipa::path(post, path = "/v1/products", request_body = ProductChange, responses((status = 201, body = Product)))]
async fn create_product(caller: Caller<Manager>, Body(new): Body<ProductChange>) -> Created<Product> {
    created(product(&caller, caller.tenant.products.add(&new.into(), &caller.by)?))
}

/// Changes or archives a product. Sales already made keep what they were made with.
#[utoipa::path(patch, path = "/v1/products/{id}", params(("id" = Uuid, Path)), request_body = ProductChange, responses((status = 200, body = Product)))]
async fn change_product(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(change): Body<ProductChange>,
) -> Answer<Product> {
    Ok(Json(product(&caller, caller.tenant.products.change(id, &change.into(), &caller.by)?)))
}

/// Renames or merges a category, changes a tax rate, or gives many products a tax profile.
#[utoipa::path(patch, path = "/v1/products", request_body = BulkChange, responses((status = 200, body = Changed)))]
async fn change_products(caller: Caller<Manager>, Body(change): Body<BulkChange>) -> Answer<Changed> {
    Ok(Json(Changed { products: caller.tenant.bulk_editor.change(&change.into(), &caller.by)? }))
}

/// Gives a product one more barcode.
#[utoipa::path(post, path = "/v1/products/{id}/barcodes", params(("id" = Uuid, Path)), request_body = NewBarcode,
    responses((status = 201, body = Product)))]
async fn add_barcode(caller: Caller<Manager>, Path(id): Path<Uuid>, Body(new): Body<NewBarcode>) -> Created<Product> {
    created(product(&caller, caller.tenant.products.add_barcode(id, &new.barcode, new.units, &caller.by)?))
}
