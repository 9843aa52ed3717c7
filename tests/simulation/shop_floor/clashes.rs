//! What computers do unknown to each other.

use serde_json::{Value, json};

use super::{HOME, checks::assert_alike, on_the_floor};
use crate::{
    counter::{Counter, column, minutes, order},
    doubles::{BRAZIL, DEMO, manager},
};

async fn clashes(at: &Counter) -> Value {
    at.get("/v1/computers").await["clashes"].take()
}

#[test]
fn a_sale_from_before_a_count_that_arrives_after_it_does_not_move_the_stock() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let home = floor[HOME].api();
        floor.cut_off(&[1]).await;
        for sku in ["D0", "D1"] {
            floor[1].sell(sku, 2, &[]).await.unwrap();
        }
        minutes(1).await;
        let count = json!({"kind": "count", "quantity": "10"});
        home.ok("POST", &format!("/v1/products/{}/stock", floor[HOME].product("D0").id), count).await;
        let stocktake = home.ok("POST", "/v1/stocktakes", json!({})).await;
        let stocktake = format!("/v1/stocktakes/{}", stocktake["id"].as_str().unwrap());
        home.ok("POST", &format!("{stocktake}/counts"), json!({"sku": "D1", "quantity": "10"})).await;
        minutes(1).await;
        for sku in ["D0", "D1"] {
            floor[1].sell(sku, 1, &[]).await.unwrap();
        }
        floor.settle().await;
        home.ok("POST", &format!("{stocktake}/apply"), json!({})).await;
        floor.settle().await;
        assert_eq!(["D0", "D1"].map(|sku| floor[1].product(sku).stock.0), [9_000; 2]);
        assert_alike(floor, &[HOME, 1]);
    });
}

#[test]
fn two_products_added_with_one_barcode_both_stand_and_can_be_merged() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let [home, till] = [HOME, 1].map(|place| floor[place].api());
        floor.cut_off(&[1]).await;
        let mut skus = Vec::new();
        for (place, at, name) in [(HOME, &home, "Maté"), (1, &till, "Mate tea")] {
            let product = json!({"name": name, "price": "3", "tax_percent": "10", "barcodes": ["8400000000017"]});
            skus.push(at.ok("POST", "/v1/products", product).await["sku"].as_str().unwrap().to_owned());
            floor[place].sell(&skus[place], 1, &[]).await.unwrap();
        }
        assert_ne!(skus[0], skus[1]);
        floor.settle().await;
        assert_alike(floor, &[HOME, 1]);

        let shown = clashes(&home).await;
        let [Value::String(merged), into] = ["product_id", "into"].map(|name| shown[0]["merge"][name].clone()) else {
            panic!("{shown}")
        };
        home.ok("POST", &format!("/v1/products/{merged}/merge"), json!({"into": into})).await;
        floor.settle().await;
        let scanned = till.ok("POST", "/v1/basket/lines", json!({"barcode": "8400000000017"})).await;
        assert_eq!(scanned["lines"][0]["product_id"], into);
        assert_eq!(till.get(&format!("/v1/products/{}", into.as_str().unwrap())).await["stock"], "-2");
        assert_eq!(clashes(&home).await, json!([]));
    });
}

#[test]
fn two_sales_under_one_idempotency_key_both_stand_and_are_shown() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let [home, till] = [HOME, 1].map(|place| floor[place].api());
        floor.cut_off(&[1]).await;
        for at in [&home, &till] {
            let request = http::Request::post("/v1/transactions").header("idempotency-key", "order-7");
            assert!(at.exchange(request, order()).await.0 < 300);
        }
        floor.settle().await;
        assert_alike(floor, &[HOME, 1]);
        for at in [&home, &till] {
            assert_eq!(at.get("/v1/transactions").await["total"], 2);
            let shown = clashes(at).await;
            assert!(column(&shown, "message")[0].contains("idempotency key"));
            at.ok("POST", "/v1/clashes/seen", json!({"through": shown[0]["number"]})).await;
            assert_eq!(clashes(at).await, json!([]));
        }
    });
}

#[test]
fn a_home_that_was_replaced_becomes_a_till_and_its_unheard_edits_are_listed() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let [old, new] = [HOME, 1].map(|place| floor[place].api());
        let path = |sku| format!("/v1/products/{}", floor[HOME].product(sku).id);
        floor.cut_off(&[1]).await;
        floor.promote(1, None).await;
        new.ok("PATCH", &path("D0"), json!({"price": "2.00"})).await;
        minutes(1).await;
        for sku in ["D0", "D1"] {
            old.ok("PATCH", &path(sku), json!({"price": "1.00"})).await;
        }
        floor[HOME].sell("D2", 1, &[]).await.unwrap();
        floor.settle().await;

        assert_eq!([floor[HOME].is_home(), floor[1].is_home()], [false, true]);
        assert_alike(floor, &[HOME, 1]);
        assert_eq!(["D0", "D1"].map(|sku| floor[HOME].product(sku).price.unwrap().0), [200, 100]);
        let listed = clashes(&new).await;
        let [overruled, late] = column(&listed, "message")[..] else { panic!("{listed}") };
        assert!(overruled.contains("stands instead: Deal <0>") && late.contains("now counts: Deal <1>"), "{listed}");
    });
}

#[test]
fn an_import_by_a_replaced_home_gives_way_to_the_new_homes_edits() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        floor.cut_off(&[1]).await;
        floor.promote(1, None).await;
        let path = format!("/v1/products/{}", floor[1].product("D0").id);
        floor[1].api().ok("PATCH", &path, json!({"price": "2.00"})).await;
        let list = b"sku,price\nD0,1.00\nD1,1.00\n".to_vec();
        floor[HOME].tenant.importer.import(list, &Default::default(), &manager()).unwrap();
        floor.settle().await;
        assert_alike(floor, &[HOME, 1]);
        assert_eq!(["D0", "D1"].map(|sku| floor[1].product(sku).price.unwrap().0), [200, 100]);
    });
}

#[test]
fn a_repeat_at_another_computer_does_not_decide_a_sale_that_is_still_under_way() {
    on_the_floor(BRAZIL, 1, 1, async |floor| {
        let [home, till] = [HOME, 1].map(|place| floor[place].api());
        floor.set_faults(json!({"latency_ms": 1_500}));
        let order = json!({"items": [{"sku": "D0"}], "payments": [{"method": "cash", "amount": "20"}]});
        let request = || http::Request::post("/v1/transactions").header("idempotency-key", "order-7");
        let repeat = async {
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
            till.exchange(request(), order.clone()).await
        };
        let ((first, _), (second, refusal)) = tokio::join!(home.exchange(request(), order.clone()), repeat);
        let refusal = String::from_utf8(refusal).unwrap();
        assert!(first < 300 && second == 409 && refusal.contains("kept_elsewhere"), "{first} {second} {refusal}");
        floor.settle().await;
        assert_alike(floor, &[HOME, 1]);
    });
}
