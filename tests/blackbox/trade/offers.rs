//! Offers, from the manager's form to the report.

use chrono::{TimeDelta, Utc};

use super::*;

fn offer(api: &Api, terms: Value) -> Value {
    api.ok("POST", "/v1/offers", with(json!({"name": "Weekly deal", "categories": ["Deals"]}), terms))
}

fn shop_with_deals() -> Site {
    let site = Site::demo();
    for (sku, price) in [("A", "1.00"), ("B", "1.00"), ("C", "2.00"), ("D", "3.00")] {
        add_product(&site, sku, price, json!({"category": "Deals"}));
    }
    site
}

fn total_of(api: &Api, skus: &str) -> String {
    clear(api);
    let baskets: Vec<_> = skus.chars().map(|sku| add(api, json!({"sku": sku}))).collect();
    text(&baskets.last().unwrap()["total"]).into()
}

#[test]
fn three_for_two_needs_no_pin_and_shows_everywhere() {
    let site = shop_with_deals();
    offer(&site, json!({"kind": "multi_buy", "buy": 3, "pay": 2}));
    let totals = ["AAAAAA", "ABABAB", "DCA", "ADC", "AA"].map(|skus| total_of(&site, skus));
    assert_eq!(totals, ["4.00", "4.00", "5.00", "5.00", "2.00"]);
    clear(&site);

    let till = site.cashier();
    site.go_offline();
    for sku in ["A", "D", "C"] {
        add(&till, json!({"sku": sku}));
    }
    assert_eq!(till.get("/v1/display")["basket"]["saved"], "1.00");
    let sale = pay(&till, json!([cash("5")]));
    assert_eq!(column(&sale["items"], "total"), ["0.83", "2.50", "1.67"]);
    site.heal();
    site.once_document_is(&sale, "accepted");
    shows(&site.receipt(&sale), &["Weekly deal", "-0.50"]);
    let report = site.get("/v1/analytics")["offers"][0].take();
    assert_eq!([&report["key"], &report["amount"]], ["Weekly deal", "1.00"]);
    let refund = site.ok("POST", &site.about(&sale, "/refunds"), json!({"items": [{"line": 1}], "method": "cash"}));
    assert_eq!(refund["total"], "-2.50");
}

#[test]
fn an_offer_applies_only_on_its_days_and_a_line_keeps_the_terms_it_was_scanned_under() {
    let site = shop_with_deals();
    let day = |days| (Utc::now() + TimeDelta::days(days)).date_naive().to_string();
    let half = json!({"kind": "percent", "percent": "50"});
    assert_eq!(offer(&site, with(half.clone(), json!({"first_day": day(2)})))["state"], "waiting");
    assert_eq!(offer(&site, with(half, json!({"last_day": day(-2)})))["state"], "ended");
    assert_eq!(total_of(&site, "D"), "3.00");

    let dated = offer(&site, json!({"kind": "price", "price": "2.50", "first_day": day(-2), "last_day": day(2)}));
    assert_eq!(total_of(&site, "DA"), "3.50");
    site.ok("DELETE", &format!("/v1/offers/{}", text(&dated["id"])), Value::Null);
    assert_eq!(pay(&site, json!([cash("5")]))["total"], "3.50");

    let again = offer(&site, json!({"kind": "price", "price": "2.50"}));
    assert_eq!(total_of(&site, "DA"), "3.50");
    site.ok("DELETE", &format!("/v1/offers/{}", text(&again["id"])), Value::Null);
    assert_eq!(site.get("/v1/basket")["total"], "3.50");
    assert_eq!(site.ok("PATCH", "/v1/basket/lines/0", json!({"quantity": "50"}))["total"], "151.00");
    assert_eq!(total_of(&site, "D"), "3.00");
}

#[test]
fn an_offer_that_makes_no_sense_is_refused() {
    let site = shop_with_deals();
    for wrong in [
        json!({"kind": "multi_buy", "buy": 2, "pay": 2}),
        json!({"kind": "multi_buy", "buy": 0, "pay": 0}),
        json!({"kind": "bundle", "quantity": 3}),
        json!({"kind": "percent", "percent": "101"}),
        json!({"percent": "10", "skus": ["NONE"]}),
        json!({"percent": "10", "skus": []}),
        json!({"percent": "10", "first_day": "2027-02-02", "last_day": "2027-02-01"}),
        json!({"percent": "10", "from_time": "25:00", "to_time": "26:00"}),
    ] {
        let terms = with(json!({"name": "Wrong", "kind": "percent", "skus": ["A"]}), wrong);
        assert_eq!(site.send("POST", "/v1/offers", terms.clone()).0, 400, "{terms}");
    }
}
