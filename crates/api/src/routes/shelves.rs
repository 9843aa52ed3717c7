//! How the Sell screen lays the catalogue out: categories, favourites and pictures.

use axum::Json;
use base64::{Engine as _, prelude::BASE64_STANDARD};
use o2o::o2o;
use sello_shop::{Colour, Manager, Operator, Tenant};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    answers::product,
    app::Routes,
    caller::Caller,
    error::Answer,
    extract::{Body, Path, decode_file},
    routing::routes,
    wire::{
        catalogue::Product,
        lists::{All, each},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_categories, arrange_categories))
        .routes(routes!(list_favourites, arrange_favourites))
        .routes(routes!(get_picture, set_picture, remove_picture))
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::Category)]
struct Category {
    name: String,
    products: u32,
    colour: Option<Colour>,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::CategoryLook)]
#[serde(deny_unknown_fields)]
struct CategoryLook {
    name: String,
    colour: Option<Colour>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CategoryOrder {
    categories: Vec<CategoryLook>,
}

#[derive(Serialize, ToSchema)]
struct Favourites {
    data: Vec<Product>,
    /// Otherwise they are the best sellers of the last 30 days.
    arranged: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct FavouriteOrder {
    /// With none, the best sellers come back.
    product_ids: Vec<Uuid>,
}

#[derive(Serialize, ToSchema)]
struct Picture {
    /// In Base64.
    jpeg: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewPicture {
    /// A PNG or JPEG file of at most 12 MB, in Base64.
    file: String,
}

fn categories(tenant: &Tenant, by: &Operator) -> Answer<All<Category>> {
    Ok(Json(All::new(tenant.shelves.categories(by)?, Category::from)))
}

fn favourites<P>(caller: &Caller<P>, by: &Operator) -> Answer<Favourites> {
    let favourites = caller.tenant.shelves.favourites(by)?;
    let data = favourites.products.into_iter().map(|details| product(caller, details)).collect();
    Ok(Json(Favourites { data, arranged: favourites.is_arranged }))
}

/// The categories that have products for sale, in the manager's order and then by name.
#[utoipa::path(get, path = "/v1/categories", responses((status = 200, body = All<Category>)))]
async fn list_categories(caller: Caller<Operator>) -> Answer<All<Category>> {
    categories(&caller.tenant, &caller.by)
}

/// Sets their order and colours.
#[utoipa::path(put, path = "/v1/categories", request_body = CategoryOrder, responses((status = 200, body = All<Category>)))]
async fn arrange_categories(caller: Caller<Manager>, Body(order): Body<CategoryOrder>) -> Answer<All<Category>> {
    caller.tenant.shelves.arrange_categories(each(order.categories), &caller.by)?;
    categories(&caller.tenant, &caller.by)
}

/// The first page of tiles.
#[utoipa::path(get, path = "/v1/favourites", responses((status = 200, body = Favourites)))]
async fn list_favourites(caller: Caller<Operator>) -> Answer<Favourites> {
    favourites(&caller, &caller.by)
}

/// Arranges that page.
#[utoipa::path(put, path = "/v1/favourites", request_body = FavouriteOrder, responses((status = 200, body = Favourites)))]
async fn arrange_favourites(caller: Caller<Manager>, Body(order): Body<FavouriteOrder>) -> Answer<Favourites> {
    caller.tenant.shelves.arrange_favourites(&order.product_ids, &caller.by)?;
    favourites(&caller, &caller.by)
}

/// The picture on a product's tile.
#[utoipa::path(get, path = "/v1/products/{id}/picture", params(("id" = Uuid, Path)), responses((status = 200, body = Picture)))]
async fn get_picture(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<Picture> {
    Ok(Json(Picture { jpeg: BASE64_STANDARD.encode(caller.tenant.pictures.of(id, &caller.by)?) }))
}

/// Sets it. Only a small copy is kept.
#[utoipa::path(put, path = "/v1/products/{id}/picture", params(("id" = Uuid, Path)), request_body = NewPicture,
    responses((status = 200, body = Product)))]
async fn set_picture(caller: Caller<Manager>, Path(id): Path<Uuid>, Body(new): Body<NewPicture>) -> Answer<Product> {
    Ok(Json(product(&caller, caller.tenant.pictures.set(id, Some(&decode_file(new.file)?), &caller.by)?)))
}

/// Removes it.
#[utoipa::path(delete, path = "/v1/products/{id}/picture", params(("id" = Uuid, Path)), responses((status = 200, body = Product)))]
async fn remove_picture(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<Product> {
    Ok(Json(product(&caller, caller.tenant.pictures.set(id, None, &caller.by)?)))
}
