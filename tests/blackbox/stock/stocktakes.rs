use std::thread;

use super::*;

fn about(stocktake: &Value, part: &str) -> String {
    at("stocktakes", stocktake, part)
}

/// Ten each of A and B in one category, and of C in another, at a cost of 2.00.
fn stocked_shop() -> Site {
    let site = empty_shop();
    for (sku, category) in [("A", "Tins"), ("B", "Tins"), ("C", "Jars")] {
        add_product(&site, sku, json!({"category": category, "barcodes": [format!("{sku}-01")]}));
        receive(&site, sku, "10", "2.00");
    }
    site
}

fn stocks(site: &Site) -> [Value; 3] {
    ["A", "B", "C"].map(|sku| site.product(sku)["stock"].take())
}

#[test]
fn counts_from_several_devices_add_up_and_sales_meanwhile_are_kept() {
    let site = stocked_shop();
    let stocktake = site.ok("POST", "/v1/stocktakes", json!({"category": "Tins"}));
    site.refused("POST", "/v1/stocktakes", json!({}), (409, "stocktake_open"));
    let counts = about(&stocktake, "/counts");
    sell(&site, "A", "1");
    thread::scope(|scope| {
        for _ in 0..7 {
            scope.spawn(|| site.ok("POST", &counts, json!({"barcode": "A-01"})));
        }
    });
    sell(&site, "A", "3");
    site.refused("POST", &counts, json!({"sku": "C"}), (400, "other_category"));

    let review = site.get(&about(&stocktake, "/review"));
    assert_eq!(review["short"], json!({"products": 1, "quantity": "-2", "value": "-4.00"}));
    site.ok("POST", &counts, json!({"sku": "B", "quantity": "11"}));
    let apply = about(&stocktake, "/apply");
    site.refused("POST", &apply, json!({"version": review["version"]}), (409, "stocktake_changed"));
    assert_eq!(stocks(&site), ["6", "10", "10"]);

    site.ok("PATCH", &format!("{counts}/{}", text(&site.product("A")["id"])), json!({"reason": "theft"}));
    site.ok("POST", &apply, json!({}));
    site.send("POST", &apply, json!({}));
    assert_eq!(site.send("POST", &counts, json!({"sku": "A"})).0, 409);
    assert_eq!(stocks(&site), ["4", "11", "10"]);
    assert_eq!(site.get("/v1/analytics")["losses"], json!([{"reason": "theft", "quantity": "2", "cost": "4.00"}]));
}

#[test]
fn a_product_that_was_counted_by_itself_since_is_not_corrected_twice() {
    let site = stocked_shop();
    let stocktake = site.ok("POST", "/v1/stocktakes", json!({}));
    site.ok("POST", &about(&stocktake, "/counts"), json!({"sku": "A", "quantity": "7"}));
    site.ok("POST", &at("products", &site.product("A"), "/stock"), json!({"kind": "count", "quantity": "7"}));
    site.ok("POST", &about(&stocktake, "/apply"), json!({}));
    assert_eq!(stocks(&site), ["7", "10", "10"]);
}

#[test]
fn files_of_counts_replace_or_add_once_and_what_nobody_found_can_be_zero() {
    let site = stocked_shop();
    let stocktake = site.ok("POST", "/v1/stocktakes", json!({}));
    let upload = about(&stocktake, "/file");
    for _ in 0..2 {
        let taken = site.ok("POST", &upload, file("Código;Quantidade\nA-01;4\nNOBODY;1\nA-01;2\nB;9"));
        assert_eq!([&taken["products"], &taken["problem_count"], &taken["problems"][0]["row"]], [2, 1, 3]);
    }
    let back_room = with(file("A-01\nA-01\nB-01\n"), json!({"adds": true}));
    site.ok("POST", &upload, back_room.clone());
    assert_eq!(site.send("POST", &upload, back_room).0, 409);

    assert_eq!(column(&site.get(&about(&stocktake, "/uncounted"))["data"], "sku"), ["C"]);
    site.ok("POST", &about(&stocktake, "/uncounted"), Value::Null);
    site.ok("POST", &about(&stocktake, "/apply"), json!({}));
    assert_eq!(stocks(&site), ["8", "10", "0"]);
}

#[test]
fn a_file_that_was_counted_earlier_allows_for_what_has_moved_since() {
    let site = stocked_shop();
    sell(&site, "A", "3");
    let stocktake = site.ok("POST", "/v1/stocktakes", json!({}));
    let earlier = with(file("sku,quantity\nA,1"), json!({"counted_minutes_ago": 60}));
    site.ok("POST", &about(&stocktake, "/file"), earlier);
    site.ok("POST", &about(&stocktake, "/apply"), json!({}));
    assert_eq!(stocks(&site), ["8", "10", "10"], "one, then ten came and three went");
}

#[test]
fn goods_that_arrive_during_a_count_are_neither_added_twice_nor_written_off() {
    let site = stocked_shop();
    let stocktake = site.ok("POST", "/v1/stocktakes", json!({"category": "Tins"}));
    let counts = about(&stocktake, "/counts");
    site.ok("POST", &counts, json!({"sku": "A", "quantity": "10"}));
    receive(&site, "A", "5", "2.00");
    receive(&site, "B", "5", "2.00");
    site.refused("POST", &counts, json!({"sku": "A", "quantity": "5"}), (400, "recount_needed"));
    assert_eq!(site.send("POST", &about(&stocktake, "/file"), with(file("A-01"), json!({"adds": true}))).0, 400);
    site.ok("PATCH", &format!("{counts}/{}", text(&site.product("A")["id"])), json!({"counted": "14"}));
    assert_eq!(site.ok("POST", &about(&stocktake, "/uncounted"), Value::Null)["products"], 0);
    site.ok("POST", &about(&stocktake, "/apply"), json!({}));
    assert_eq!(stocks(&site), ["14", "15", "10"]);
}

#[test]
fn a_count_is_preferred_to_the_stock_beside_it_and_other_numbers_are_named() {
    let site = stocked_shop();
    let stocktake = site.ok("POST", "/v1/stocktakes", json!({}));
    let taken = site.ok("POST", &about(&stocktake, "/file"), file("sku,stock,Físico\nA,10,3"));
    assert!(text(&taken["warning"]).contains("“Físico”") && text(&taken["warning"]).ends_with("stock."), "{taken}");
    assert_eq!(column(&site.get(&about(&stocktake, "/counts"))["data"], "counted"), ["3"]);
}
