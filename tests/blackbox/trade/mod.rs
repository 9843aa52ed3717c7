//! Variants, extras, offers, customers, balances and exchanges, as the demo shop has them.

mod balances;
mod customers;
mod exchanges;
mod goods;
mod offers;
mod sending;

use std::net::TcpListener;

use crate::support::{
    printer::{Mood, Printer, network},
    *,
};

fn add(api: &Api, item: Value) -> Value {
    api.ok("POST", "/v1/basket/lines", item)
}

fn clear(api: &Api) {
    api.ok("DELETE", "/v1/basket", Value::Null);
}

fn thing(price: &str) -> Value {
    json!({"description": "Thing", "unit_price": price, "tax_percent": "21"})
}

fn cash(amount: &str) -> Value {
    json!({"method": "cash", "amount": amount})
}

fn card(amount: &str) -> Value {
    json!({"method": "card", "amount": amount})
}

fn on_account(amount: &str) -> Value {
    json!({"method": "other", "kind": "account", "amount": amount})
}

fn by_gift_card(gift_card: &Value, amount: &str) -> Value {
    json!({"method": "other", "kind": "gift_card", "reference": gift_card["code"], "amount": amount})
}

fn try_to_pay(api: &Api, payments: Value) -> (u16, Value) {
    api.send("POST", "/v1/basket/pay", json!({"basket_id": api.get("/v1/basket")["id"], "payments": payments}))
}

#[track_caller]
fn pay(api: &Api, payments: Value) -> Value {
    let (status, sale) = try_to_pay(api, payments);
    assert_eq!(status, 201, "{sale}");
    sale
}

#[track_caller]
fn sell_thing(api: &Api, price: &str, payments: Value) -> Value {
    add(api, thing(price));
    pay(api, payments)
}

/// Each as its kind, or else its method, and its amount.
fn tenders(payments: &Value) -> Vec<String> {
    let name = |paid: &Value| paid["kind"].as_str().unwrap_or(text(&paid["method"])).to_owned();
    payments.as_array().unwrap().iter().map(|paid| format!("{} {}", name(paid), text(&paid["amount"]))).collect()
}

fn add_product(api: &Api, sku: &str, price: &str, more: Value) -> Value {
    let product = json!({"sku": sku, "name": format!("Item {sku}"), "price": price, "tax_percent": "10"});
    api.ok("POST", "/v1/products", with(product, more))
}

fn about_product(product: &Value, part: &str) -> String {
    format!("/v1/products/{}{part}", text(&product["id"]))
}

fn add_customer(api: &Api, limit: &str) -> Value {
    api.ok("POST", "/v1/customers", json!({"name": "Zé da Esquina", "credit_limit": limit}))
}

fn about_customer(customer: &Value, part: &str) -> String {
    format!("/v1/customers/{}{part}", text(&customer["id"]))
}

fn serve(api: &Api, customer: &Value) {
    api.ok("PATCH", "/v1/basket", json!({"customer_id": customer["id"]}));
}

fn owed_by(api: &Api, customer: &Value) -> String {
    text(&api.get(&about_customer(customer, ""))["balance"]).into()
}

fn sell_gift_card(api: &Api, amount: &str) -> Value {
    api.ok("POST", "/v1/gift-cards", json!({"amount": amount, "payments": [cash(amount)]}))
}

fn left_on(api: &Api, gift_card: &Value) -> String {
    text(&api.get(&format!("/v1/gift-cards/{}", text(&gift_card["code"])))["balance"]).into()
}

fn x_report(api: &Api) -> Value {
    api.ok("POST", "/v1/shift/x-report", Value::Null)["figures"].take()
}

fn attach_printer(api: &Api) -> Printer {
    let printer = Printer::new(Mood::Ready);
    api.ok("PUT", "/v1/printer", network(printer.listen(TcpListener::bind("127.0.0.1:0").unwrap())));
    printer
}

#[track_caller]
fn shows(paper: &str, words: &[&str]) {
    assert!(words.iter().all(|words| paper.contains(words)), "{words:?} in:\n{paper}");
}
