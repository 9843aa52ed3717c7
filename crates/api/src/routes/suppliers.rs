//! Suppliers, and the list of what to order from each.

use axum::{Json, response::Response};
use sello_shop::{Manager, Viewer, WantedSupplier};
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::{
    answers::{self, WantedReport},
    app::Routes,
    caller::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, Path, Query},
    routing::routes,
    wire::{
        lists::All,
        suppliers::{Reorder, Supplier, SupplierChange},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_suppliers, create_supplier))
        .routes(routes!(change_supplier))
        .routes(routes!(get_reorder_list))
        .routes(routes!(export_reorder_list))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct OfSupplier {
    supplier_id: Option<Uuid>,
    /// Only the products that have none.
    #[serde(default)]
    no_supplier: bool,
}

impl From<OfSupplier> for WantedSupplier {
    fn from(OfSupplier { supplier_id, no_supplier }: OfSupplier) -> Self {
        if supplier_id.is_some() || no_supplier { Self::One(supplier_id) } else { Self::All }
    }
}

/// By name, archived ones last.
#[utoipa::path(get, path = "/v1/suppliers", responses((status = 200, body = All<Supplier>)))]
async fn list_suppliers(caller: Caller<Viewer>) -> Answer<All<Supplier>> {
    Ok(Json(All::new(caller.tenant.suppliers.all(&caller.by)?, Supplier::from)))
}

/// Adds a supplier. No two have the same name or tax id.
#[utoipa::path(post, path = "/v1/suppliers", request_body = SupplierChange, responses((status = 201, body = Supplier)))]
async fn create_supplier(caller: Caller<Manager>, Body(new): Body<SupplierChange>) -> Created<Supplier> {
    created(caller.tenant.suppliers.add(&new.into(), &caller.by)?.into())
}

/// Changes or archives a supplier.
#[utoipa::path(patch, path = "/v1/suppliers/{id}", params(("id" = Uuid, Path)), request_body = SupplierChange,
    responses((status = 200, body = Supplier)))]
async fn change_supplier(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(change): Body<SupplierChange>,
) -> Answer<Supplier> {
    Ok(Json(caller.tenant.suppliers.change(id, &change.into(), &caller.by)?.into()))
}

/// The products whose stock is low, by supplier, with how much to order.
#[utoipa::path(get, path = "/v1/reorder-list", params(OfSupplier), responses((status = 200, body = All<Reorder>)))]
async fn get_reorder_list(caller: Caller<Manager>, Query(of): Query<OfSupplier>) -> Answer<All<Reorder>> {
    Ok(Json(All::new(caller.tenant.stock.reordering.orders(of.into(), &caller.by)?, Reorder::from)))
}

/// The same as a file. The PDF is for the supplier, and has no costs.
#[utoipa::path(get, path = "/v1/reorder-list/export", params(OfSupplier, WantedReport), responses((status = 200,
    content((String = "text/csv"), ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"), ("application/pdf")))))]
async fn export_reorder_list(
    Caller { tenant, by, .. }: Caller<Manager>,
    Query(of): Query<OfSupplier>,
    Query(wanted): Query<WantedReport>,
) -> Result<Response, ApiError> {
    let (reordering, of) = (&tenant.stock.reordering, of.into());
    answers::report(wanted, || reordering.spreadsheet(of, &by), || reordering.pdf(of, &by))
}
