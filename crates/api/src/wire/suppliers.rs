//! Who the shop buys from, and what to order from them.

use o2o::o2o;
use sello_shop::{OrderLine, SupplierOrder};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::catalogue::Goods;

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_ledger::Supplier)]
pub struct Supplier {
    id: Uuid,
    name: String,
    tax_id: String,
    phone: String,
    email: String,
    note: String,
    archived: bool,
}

/// What is left out stays as it is. A new supplier needs a name.
#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::SupplierChange)]
#[serde(deny_unknown_fields)]
pub struct SupplierChange {
    name: Option<String>,
    tax_id: Option<String>,
    phone: Option<String>,
    email: Option<String>,
    note: Option<String>,
    archived: Option<bool>,
}

#[derive(Serialize, ToSchema)]
pub struct Reorder {
    /// Null for the products that have none.
    supplier: Option<Supplier>,
    products: usize,
    /// The first 200, by name. The files have them all.
    lines: Vec<ReorderLine>,
    /// Of all the lines that have a cost.
    cost: String,
}

#[derive(Serialize, ToSchema)]
struct ReorderLine {
    product: Goods,
    supplier_code: String,
    low_stock: String,
    /// In the last 14 days.
    sold: String,
    quantity: String,
    cost: Option<String>,
}

const LINES_LISTED: usize = 200;

impl From<SupplierOrder> for Reorder {
    fn from(SupplierOrder { supplier, lines, cost, currency }: SupplierOrder) -> Self {
        let line = |line: &OrderLine| ReorderLine {
            product: Goods::from(&line.product),
            supplier_code: line.product.supplier_code.clone(),
            low_stock: line.product.low_stock.to_string(),
            sold: line.sold.to_string(),
            quantity: line.quantity.to_string(),
            cost: line.cost().map(|cost| currency.show(cost)),
        };
        Self {
            supplier: supplier.map(Supplier::from),
            products: lines.len(),
            lines: lines.iter().take(LINES_LISTED).map(line).collect(),
            cost: currency.show(cost),
        }
    }
}
