use super::*;

fn margin(site: &Site) -> [Value; 3] {
    let total = site.get("/v1/analytics")["total"].take();
    ["cost", "margin", "uncosted"].map(|name| total[name].clone())
}

#[test]
fn the_cost_is_a_weighted_average_and_never_goes_negative() {
    let site = empty_shop();
    add_product(&site, "A", json!({}));
    receive(&site, "A", "10", "2.00");
    receive(&site, "A", "20", "2.50");
    assert_eq!(stock_at_cost(&site, "A"), "30 at 2.3333");

    add_product(&site, "B", json!({"cost": "2.00"}));
    sell(&site, "B", "3");
    receive(&site, "B", "5", "3.00");
    assert_eq!(stock_at_cost(&site, "B"), "2 at 3.00");
    assert_eq!(site.get("/v1/stock-value")["total"]["cost"], "76.00");
}

#[test]
fn a_sale_keeps_its_cost_and_its_refund_takes_the_same_one_back() {
    let site = empty_shop();
    add_product(&site, "A", json!({}));
    receive(&site, "A", "10", "4.00");
    let sale = sell(&site, "A", "5");
    receive(&site, "A", "5", "8.00");
    assert_eq!(margin(&site), ["20.00", "30.00", "0.00"]);

    site.ok("POST", &site.about(&sale, "/refunds"), json!({"items": [{"line": 0, "quantity": "2"}], "method": "cash"}));
    assert_eq!(margin(&site), ["12.00", "18.00", "0.00"]);
    site.ok("POST", &site.about(&sell(&site, "A", "1"), "/cancel"), json!({"reason": "A slip"}));
    assert_eq!(margin(&site), ["12.00", "18.00", "0.00"]);

    add_product(&site, "FREE", json!({}));
    sell(&site, "FREE", "1");
    assert_eq!(margin(&site), ["12.00", "28.00", "10.00"]);
    assert_eq!(site.get("/v1/analytics")["total"]["margin_percent"], "60.0");
}

#[test]
fn neither_a_cashier_nor_a_read_only_key_is_told_a_cost() {
    let shop = Stocked::new();
    let site = &shop.site;
    // Above 60, so that no time's seconds can spell it.
    site.ok("PATCH", &at("products", &site.product("10001"), ""), json!({"cost": "77.7777"}));
    sell(site, "10001", "1");
    assert!(contains(&site.download("/v1/catalogue/export"), b"77.7777"));
    let readable = crate::routes::ROUTES.iter().map(|(route, ..)| *route).filter(|route| route.starts_with("GET /v1"));
    for api in [site.with_key(&site.cli("key create --read-only")), site.cashier()] {
        for route in readable.clone() {
            let answer = api.request("GET", &shop.address(route).1).send().unwrap().bytes().unwrap();
            for secret in ["77.7777", "77.78", "\"cost\":", "\"margin\":", "\"value\":\"-"] {
                assert!(!contains(&answer, secret.as_bytes()), "{secret} in {route}");
            }
        }
    }
}

#[test]
fn a_products_history_has_its_sales_and_its_losses_with_their_reasons() {
    let site = empty_shop();
    let product = add_product(&site, "A", json!({}));
    receive(&site, "A", "10", "4.00");
    sell(&site, "A", "3");
    let loss = json!({"kind": "loss", "quantity": "2"});
    assert_eq!(site.send("POST", &at("products", &product, "/stock"), loss.clone()).0, 400);
    site.ok("POST", &at("products", &product, "/stock"), with(loss, json!({"reason": "expired"})));

    let history = site.get(&at("products", &product, "/history"))["data"].take();
    assert_eq!(column(&history, "kind"), ["loss", "sale", "receipt"]);
    assert_eq!(column(&history, "stock_after"), ["5", "7", "10"]);
    assert_eq!(site.get("/v1/analytics")["losses"], json!([{"reason": "expired", "quantity": "2", "cost": "8.00"}]));
}

#[test]
fn the_reorder_list_fills_what_is_low_by_supplier() {
    let site = empty_shop();
    let supplier = site.ok("POST", "/v1/suppliers", json!({"name": "Mill"}));
    let low = json!({"low_stock": "5", "supplier_id": supplier["id"]});
    add_product(&site, "A", with(low.clone(), json!({"full_stock": "20", "name": "=Flour"})));
    add_product(&site, "B", low.clone());
    add_product(&site, "C", low);
    for (sku, sold) in [("A", "6"), ("B", "7"), ("C", "1")] {
        receive(&site, sku, "10", "2.00");
        sell(&site, sku, sold);
    }
    let order = site.get("/v1/reorder-list")["data"][0].take();
    assert_eq!((column(&order["lines"], "quantity"), text(&order["cost"])), (vec!["16", "9"], "50.00"));
    let export = |format| {
        site.download(&format!("/v1/reorder-list/export?supplier_id={}&format={format}", text(&supplier["id"])))
    };
    assert!(contains(&export("csv"), b"'=Flour"));
    if cfg!(target_os = "linux") {
        let paper = crate::paper::pdf_text(&export("pdf"));
        assert!(paper.contains("Mill") && paper.contains("Item B") && !paper.contains("Item C"), "{paper}");
    }
}
