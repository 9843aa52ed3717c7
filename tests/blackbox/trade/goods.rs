//! Finding things: shelves, variants, extras, packs and scale labels.

use base64::{Engine, prelude::BASE64_STANDARD};

use super::*;

fn scanned(api: &Api, code: &str) -> [String; 3] {
    clear(api);
    let line = add(api, json!({"barcode": code}))["lines"][0].take();
    ["description", "quantity", "total"].map(|field| text(&line[field]).into())
}

#[test]
fn scale_labels_and_packs_ring_up_what_they_mean() {
    let site = Site::demo();
    let ham = add_product(&site, "00149", "22.49", json!({"by_weight": true}));
    site.ok("POST", &about_product(&ham, "/stock"), json!({"kind": "count", "quantity": "5"}));
    assert_eq!(scanned(&site, "2100149002847"), ["Item 00149", "0.126", "2.84"]);
    let sale = pay(&site, json!([cash("5")]));
    assert_eq!(site.stock_of("00149"), "4.874");
    let refund = site.ok("POST", &site.about(&sale, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"}));
    assert_eq!([&sale["total"], &refund["total"]], ["2.84", "-2.84"]);
    assert_eq!(scanned(&site, "2100149000010"), ["Item 00149", "0.001", "0.01"]);

    add_product(&site, "BASE", "2.00", json!({"by_weight": true, "barcodes": ["2100001000004"]}));
    add_product(&site, "14900", "1.00", json!({"by_weight": true}));
    let lay_out = |layouts: &[&str]| site.send("PATCH", "/v1/till-rules", json!({"scale_layouts": layouts})).0;
    assert_eq!([lay_out(&["2IIIIPPC"]), lay_out(&["21IIIIIWWWWWC", "2IIIIXPPPPPPC"])], [400, 400]);
    lay_out(&["2IIIIXPPPPPPC"]);
    assert_eq!(scanned(&site, "2014900002840"), ["Item 00149", "0.126", "2.84"]);
    lay_out(&["21IIIIIWWWWWC"]);
    assert_eq!(scanned(&site, "2100001027506"), ["Item BASE", "2.75", "5.50"]);
    let preview = json!({"layouts": ["2IIIIIIPPPPPC"], "code": "2014900002840"});
    assert_eq!(site.ok("POST", "/v1/scale-labels/preview", preview)["product"], "Item 14900");

    let can = add_product(&site, "CAN", "4.00", json!({}));
    site.ok("POST", &about_product(&can, "/barcodes"), json!({"barcode": "SIX-CANS", "units": 6}));
    assert_eq!(scanned(&site, "SIX-CANS"), ["Item CAN", "6", "24.00"]);
    assert!(contains(&site.download("/v1/catalogue/export?format=csv"), b",SIX-CANS x6,"));
}

#[test]
fn a_grid_of_variants_is_one_tile_and_follows_its_parent() {
    let site = Site::demo();
    let parent = add_product(&site, "JEANS", "40.00", json!({"name": "Jeans"}));
    let grid = |sizes: &[&str]| {
        let options = json!([{"name": "Size", "values": sizes}, {"name": "Wash", "values": ["Light", "Dark"]}]);
        rows(&site.ok("POST", &about_product(&parent, "/variants"), json!({"options": options}))).clone()
    };
    assert_eq!([grid(&["38", "40"]).len(), grid(&["38", "40"]).len()], [4, 4]);
    let variants = grid(&["38", "40", "42"]);
    let tiles = site.get("/v1/products?search=jeans&tiles=true");
    assert_eq!((&tiles["total"], &tiles["data"][0]["variants"]["count"]), (&json!(1), &json!(6)));
    site.refused("POST", "/v1/basket/lines", json!({"sku": "JEANS"}), (400, "variant_needed"));

    for (variant, code) in variants.iter().zip(["J-1", "J-2"]) {
        site.ok("POST", &about_product(variant, "/barcodes"), json!({"barcode": code}));
    }
    site.ok("PATCH", &about_product(&variants[1], ""), json!({"price": "45.00"}));
    site.ok("PATCH", &about_product(&parent, ""), json!({"name": "Denim", "price": "42.00"}));
    assert_eq!(scanned(&site, "J-1"), ["Denim 38 / Light", "1", "42.00"]);
    assert_eq!(scanned(&site, "J-2"), ["Denim 38 / Dark", "1", "45.00"]);

    let file = format!("sku,name,price\n{},Skinny,41\nJEANS,Denim,50", text(&variants[2]["sku"]));
    site.ok("POST", "/v1/catalogue/import", json!({"file": BASE64_STANDARD.encode(file)}));
    let now = site.get(&format!("/v1/products?parent_id={}", text(&parent["id"])));
    assert_eq!(column(&now["data"], "price")[..4], ["50.00", "45.00", "41.00", "50.00"]);
}

#[test]
fn extras_are_priced_and_counted_and_lines_that_differ_stay_apart() {
    let site = Site::demo();
    let sets = site.get("/v1/extras");
    let pick = |set: &str, name: &str| json!({"set_id": rows(&sets).iter().find(|it| it["name"] == set).unwrap()["id"], "name": name});
    let latte = |extras: Value| json!({"sku": "10042", "extras": extras});
    site.refused("POST", "/v1/basket/lines", json!({"sku": "10042"}), (400, "extras_needed"));
    for wrong in
        [json!([]), json!([pick("Milk", "Oat milk"), pick("Milk", "Whole milk")]), json!([pick("Milk", "Gin")])]
    {
        assert_eq!(site.send("POST", "/v1/basket/lines", latte(wrong)).0, 400);
    }
    add(&site, latte(json!([pick("Milk", "Oat milk"), pick("Extras", "Extra shot")])));
    add(&site, latte(json!([pick("Extras", "Extra shot"), pick("Milk", "Oat milk")])));
    add(&site, latte(json!([pick("Milk", "Whole milk")])));
    let basket = add(&site, with(latte(json!([pick("Milk", "Whole milk")])), json!({"note": "Very hot"})));
    assert_eq!(column(&basket["lines"], "total"), ["6.40", "2.20", "2.20"]);

    site.ok("POST", "/v1/parked-baskets", json!({"name": "Table 4"}));
    let parked = site.get("/v1/parked-baskets")["data"][0]["basket"].take();
    assert_eq!(parked["name"], "Table 4");
    site.ok("POST", &format!("/v1/parked-baskets/{}/resume", text(&parked["id"])), Value::Null);
    shows(&site.receipt(&pay(&site, json!([card("10.80")]))), &["Oat milk", "Extra shot", "Very hot"]);

    add(&site, latte(json!([pick("Milk", "Oat milk")])));
    site.ok("PATCH", "/v1/basket/lines/0", json!({"unit_price": "0.40"}));
    let plain = json!({"extras": [pick("Milk", "Whole milk")]});
    site.cashier().refused("PATCH", "/v1/basket/lines/0", plain, (403, "manager_required"));
}

#[test]
fn the_first_page_is_the_best_sellers_until_a_manager_arranges_it() {
    let site = Site::demo();
    site.ok("PUT", "/v1/favourites", json!({"product_ids": []}));
    for sku in ["10002", "10009", "10009"] {
        site.ring_up(sku, "card");
    }
    let best = site.get("/v1/favourites");
    assert_eq!((column(&best["data"], "sku"), &best["arranged"]), (vec!["10009", "10002"], &json!(false)));
    let turned = json!({"product_ids": [best["data"][1]["id"], best["data"][0]["id"]]});
    assert_eq!(column(&site.ok("PUT", "/v1/favourites", turned)["data"], "sku"), ["10002", "10009"]);

    for (sku, category) in [("A", "águas"), ("B", "ZINC")] {
        add_product(&site, sku, "1", json!({"category": category}));
    }
    let shelves = site.ok("PUT", "/v1/categories", json!({"categories": [{"name": "Pantry", "colour": "teal"}]}));
    let names = column(&shelves["data"], "name");
    assert_eq!([names[0], names[1], names[2], names[9]], ["Pantry", "águas", "Bakery", "ZINC"]);
}
