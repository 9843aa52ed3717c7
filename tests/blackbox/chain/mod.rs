//! A chain: real shops and real office processes, on a PostgreSQL that each test starts.

mod across;
mod batches;
mod catalogue;
mod database;
mod head_office;
mod load;
mod reading;
mod recovery;
mod rights;

use head_office::HeadOffice;

use crate::support::*;

/// A demo shop under another name, which is not being served.
fn shop_called(name: &str) -> Site {
    let mut site = Site::demo();
    site.ok("PATCH", "/v1/shop", json!({"name": name}));
    site.terminate();
    site
}

fn id_of(site: &Site) -> String {
    text(&site.get("/v1/status")["account_id"]).to_owned()
}

fn order(sku: &str, quantity: u32, payment: Value) -> Value {
    json!({"items": [{"sku": sku, "quantity": quantity}], "payments": [payment]})
}

fn sell(site: &Api, sku: &str, quantity: u32) -> Value {
    site.ok("POST", "/v1/transactions", order(sku, quantity, json!({"method": "cash", "amount": "100"})))
}

fn cents(amount: &Value) -> i64 {
    text(amount).replace('.', "").parse().unwrap()
}

/// The whole report of a long period, without what a shop alone knows or calls otherwise.
fn report(at: &Api, filter: &str) -> Value {
    let mut report = at.get(&format!("/v1/analytics?from=2026-01-01&to=2035-01-01&{filter}"));
    report["days"].as_array_mut().unwrap().retain(|day| day["count"] != 0);
    for product in report["products"].as_array_mut().unwrap() {
        product["product_id"].take();
    }
    report["products"].as_array_mut().unwrap().sort_by_key(|product| product["key"].to_string());
    report["fiscal"]["outages"].take();
    report["fiscal"]["outage_s"].take();
    report
}
