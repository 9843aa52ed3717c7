//! A product that an offer or a set of extras is for.

use sello_ledger::Product;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

/// A parent stands for its variants too.
#[derive(Serialize, ToSchema)]
pub struct TargetProduct {
    id: Uuid,
    sku: String,
    name: String,
}

impl From<Product> for TargetProduct {
    fn from(Product { id, sku, name, .. }: Product) -> Self {
        Self { id, sku, name }
    }
}
