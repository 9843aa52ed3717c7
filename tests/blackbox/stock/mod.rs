//! Costs, deliveries, stocktakes, labels and the accountant's book.

mod book;
mod costs;
mod deliveries;
mod labels;
mod stocktakes;

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::support::*;

/// It sells at 11.00, which is 10.00 before tax.
fn add_product(api: &Api, sku: &str, more: Value) -> Value {
    let product = json!({"sku": sku, "name": format!("Item {sku}"), "price": "11.00", "tax_percent": "10"});
    api.ok("POST", "/v1/products", with(product, more))
}

fn empty_shop() -> Site {
    let mut site = Site::empty_shop();
    site.start();
    site
}

fn receive(api: &Api, sku: &str, quantity: &str, unit_cost: &str) -> Value {
    api.ok("POST", "/v1/goods-receipts", json!({"items": [{"sku": sku, "quantity": quantity, "unit_cost": unit_cost}]}))
}

fn sell(api: &Api, sku: &str, quantity: &str) -> Value {
    let payments = json!([{"method": "cash", "amount": "500"}]);
    api.ok("POST", "/v1/transactions", json!({"items": [{"sku": sku, "quantity": quantity}], "payments": payments}))
}

fn stock_at_cost(site: &Site, sku: &str) -> String {
    let product = site.product(sku);
    format!("{} at {}", text(&product["stock"]), product["cost"].as_str().unwrap_or("no cost"))
}

fn at(kind: &str, thing: &Value, part: &str) -> String {
    format!("/v1/{kind}/{}{part}", text(&thing["id"]))
}

fn file(content: &str) -> Value {
    json!({"file": BASE64_STANDARD.encode(content)})
}

fn csv_rows(bytes: Vec<u8>) -> Vec<String> {
    String::from_utf8(bytes).unwrap().trim_start_matches('\u{feff}').lines().map(String::from).collect()
}
