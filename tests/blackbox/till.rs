//! Parking, labels, customers and rounding.

use crate::support::*;

fn scan(api: &Api, code: &str) -> Value {
    api.ok("POST", "/v1/basket/lines", json!({"barcode": code}))
}

fn set_rules(api: &Api, change: Value) -> (u16, Value) {
    let mut rules = api.get("/v1/till-rules");
    rules.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
    api.send("PUT", "/v1/till-rules", rules)
}

#[test]
fn a_resumed_basket_keeps_what_is_added_to_it_across_a_crash() {
    let mut site = Site::demo();
    let resume_oldest = |api: &Api| {
        let id = api.get("/v1/parked-baskets")["data"][0]["basket"]["id"].clone();
        api.ok("POST", &format!("/v1/parked-baskets/{}/resume", text(&id)), Value::Null)
    };
    site.refused("POST", "/v1/parked-baskets", Value::Null, (400, "empty_basket"));
    scan(&site, "10009");
    assert_eq!(site.ok("POST", "/v1/parked-baskets", Value::Null)["lines"], json!([]));
    scan(&site, "10031");
    resume_oldest(&site);
    scan(&site, "10018");
    site.crash_and_restart();
    assert_eq!(column(&site.get("/v1/basket")["lines"], "description"), ["Baguette", "Avocado"]);
    assert_eq!(column(&resume_oldest(&site.second_till())["lines"], "description"), ["Cola 330 ml"]);
    assert_eq!(site.get("/v1/status")["parked"], 0);
}

#[test]
fn a_new_product_answers_to_every_form_of_each_of_its_barcodes() {
    let site = Site::demo();
    let product = site.ok(
        "POST",
        "/v1/products",
        json!({"name": "Soda", "price": "4,20", "tax_percent": 21, "barcodes": ["0614141004522"]}),
    );
    site.ok("POST", &format!("/v1/products/{}/barcodes", text(&product["id"])), json!({"barcode": "96385074"}));
    site.refused(
        "POST",
        "/v1/products",
        json!({"name": "Other", "price": 1, "tax_percent": 0, "barcodes": ["614141004522"]}),
        (409, "barcode_taken"),
    );
    let basket =
        ["614141004522", "0614141004522", "96385074", "0000096385074"].map(|code| scan(&site, code))[3].clone();
    assert_eq!(
        (text(&product["sku"]), column(&basket["lines"], "quantity"), text(&basket["total"])),
        ("10053", vec!["4"], "16.80")
    );
    assert_eq!(site.get("/v1/products")["total"], 53);
}

#[test]
fn scale_labels_follow_the_shops_prefixes() {
    let site = Site::demo();
    assert_eq!(scan(&site, "2010005003478")["lines"][0]["total"], "6.56");
    assert_eq!(set_rules(&site, json!({"weight_prefixes": [20], "price_prefixes": [20]})).0, 400);
    assert_eq!(set_rules(&site, json!({"weight_prefixes": [], "price_prefixes": [20]})).0, 200);
    assert_eq!(scan(&site, "2010005003478")["lines"][1]["total"], "3.47");
    assert_eq!(set_rules(&site, json!({"price_prefixes": [28]})).0, 200);
    site.refused("POST", "/v1/basket/lines", json!({"barcode": "2010005003478"}), (400, "unknown_product"));
}

#[test]
fn a_split_sale_rounds_only_its_cash_and_carries_customer_note_and_reference() {
    let site = Site::demo();
    assert_eq!(set_rules(&site, json!({"cash_rounding": "0.05"})).0, 200);
    scan(&site, "2010005003478");
    for typo in ["12345678A", "1234567Z", "１２345678Z"] {
        site.refused("PATCH", "/v1/basket", json!({"customer": {"tax_id": typo}}), (400, "invalid_tax_id"));
    }
    let basket = site.ok(
        "PATCH",
        "/v1/basket",
        json!({"note": "Deliver at six", "customer": {"name": "Example Ltd", "tax_id": "12.345.678-z"}}),
    );
    let card = json!({"method": "card", "amount": "3.03", "reference": "SLIP-77"});
    let left = site.ok("POST", "/v1/basket/tender", json!({"payments": [card]}));
    assert_eq!([&left["short"], &left["cash_due"]], ["3.53", "3.55"]);
    let sale = site.ok(
        "POST",
        "/v1/basket/pay",
        json!({"basket_id": basket["id"], "payments": [card, {"method": "cash", "amount": "5"}]}),
    );
    assert_eq!(
        [&sale["total"], &sale["rounding"], &sale["change"], &sale["taxes"][0]["tax"]],
        ["6.56", "0.02", "1.45", "0.25"]
    );

    let receipt = site.receipt(&sale);
    assert!(
        ["12345678Z", "Example Ltd", "Deliver at six", "Card SLIP-77"].iter().all(|part| receipt.contains(part)),
        "{receipt}"
    );
    assert_eq!(site.get("/v1/display")["paid"]["change"], "1.45");
    site.sell();
    let rows = site.get(&site.about(&sale, "/preview"))["rows"].clone();
    let qr = rows.as_array().unwrap().iter().find(|row| row["kind"] == "qr").unwrap();
    for search in ["example ltd", "12345678z", "manchego", text(&qr["text"])] {
        assert_eq!(
            column(&site.get(&format!("/v1/transactions?search={search}"))["data"], "id"),
            [text(&sale["id"])],
            "{search}"
        );
    }
}

#[test]
fn a_part_payment_is_never_dropped_moved_or_kept_after_it_was_handed_back() {
    let site = Site::demo();
    scan(&site, "10033");
    let card = json!({"method": "card", "amount": "5.00"});
    let basket = site.ok("PATCH", "/v1/basket", json!({"part_payments": [card]}));
    for (method, path) in [("DELETE", "/v1/basket"), ("DELETE", "/v1/basket/lines/0"), ("POST", "/v1/parked-baskets")] {
        site.refused(method, path, Value::Null, (409, "part_paid"));
    }
    site.policy(json!({"on_offline": "block"}));
    site.go_offline();
    let payment = json!({"basket_id": basket["id"], "payments": [card, {"method": "cash", "amount": "4.50"}]});
    site.refused("POST", "/v1/basket/pay", payment, (409, "offline"));
    let returned = site.get("/v1/basket");
    assert_eq!((&returned["lines"], &returned["part_payments"]), (&basket["lines"], &json!([])));
}

#[test]
fn a_price_label_cannot_reprice_a_product_that_is_not_weighed() {
    Site::demo().refused("POST", "/v1/basket/lines", json!({"barcode": "2110033000019"}), (400, "unknown_product"));
}
