//! A form that was opened before someone else's change undoes none of it, and a refused one changes nothing.

use std::time::Duration;

use serde_json::json;

use crate::{
    counter::{about, column, minutes, order, story, with},
    doubles::{BRAZIL, DEMO, SPAIN},
    spain::customer,
};

#[test]
fn adding_a_tax_profile_never_replaces_one_and_an_edit_keeps_the_other_fields() {
    story(BRAZIL, async |shop| {
        let row = |values| json!({"form": "tax_profiles", "values": values});
        let coffee = shop.changed("tax_profiles", json!({"name": "Café", "ncm": "09012100"})).await;
        shop.ok("POST", "/v1/regime/rows", row(coffee.clone())).await;
        let namesake = with(coffee, json!({"name": "CAFE", "ncm": "22021000"}));
        assert!(shop.refused("POST", "/v1/regime/rows", row(namesake), "name_taken").await.contains("Café"));

        let before = shop.get("/v1/regime").await["settings"]["tax_profiles"][1].take();
        let after = shop.ok("PATCH", "/v1/regime/rows", row(json!({"name": "Café", "ncm": "09011110"}))).await;
        assert_eq!(before["ncm"], "09012100");
        assert_eq!(after["settings"]["tax_profiles"][1], with(before, json!({"ncm": "09011110"})));
        shop.refused("PATCH", "/v1/regime/rows", row(json!({"name": "Gone", "ncm": "09011110"})), "not_found").await;
    });
}

#[test]
fn a_refused_correction_does_not_rename_the_shop_and_the_last_one_is_there_to_build_on() {
    story(SPAIN, async |shop| {
        shop.faults(json!({"reject": 1}));
        let sale = shop.ok("POST", "/v1/transactions", with(order(), json!({"customer": customer()}))).await;
        minutes(5).await;
        let name = shop.get("/v1/shop").await["name"].take();
        let refused = json!({"shop": {"name": "Otra SL"}, "customer": {"tax_id": ""}});
        shop.refused("POST", &about(&sale, "/correct"), refused, "customer_needed").await;
        assert_eq!(shop.get("/v1/shop").await["name"], name);

        shop.ok("POST", &about(&sale, "/correct"), json!({"descriptions": ["Café solo"]})).await;
        minutes(5).await;
        assert_eq!(shop.now(&sale).await["document"]["wording"]["descriptions"], json!(["Café solo"]));
        shop.faults(json!({}));
        shop.ok("POST", &about(&sale, "/correct"), json!({"descriptions": ["Café cortado"]})).await;
        shop.settle().await;

        let events = shop.get(&about(&sale, "/evidence")).await["events"].take();
        let told =
            |field| events.as_array().unwrap().iter().filter(|event| event[field].is_string()).cloned().collect();
        assert_eq!(column(&told("reason"), "reason"), ["1239: Motivo de prueba"; 2]);
        assert_eq!(column(&told("by"), "event"), ["minted", "corrected", "corrected"]);
    });
}

#[test]
fn an_invoice_that_was_replaced_meanwhile_is_not_replaced_again() {
    story(SPAIN, async |shop| {
        let sale = shop.sell().await;
        let seen = shop.ok("POST", &about(&sale, "/invoice"), customer()).await["document"]["id"].take();
        let replace = about(&sale, &format!("/replace-invoice?document={}", seen.as_str().unwrap()));
        shop.settle().await;
        shop.ok("POST", &replace, with(customer(), json!({"tax_id": "X1234567L"}))).await;
        shop.settle().await;
        shop.refused("POST", &replace, customer(), "invoice_changed").await;
    });
}

#[test]
fn a_blocked_sale_does_not_park_the_next_customers_money() {
    story(DEMO, async |shop| {
        let item = |description| json!({"description": description, "unit_price": "5.00", "tax_percent": "10"});
        let basket = shop.ok("POST", "/v1/basket/lines", item("Blocked")).await;
        shop.faults(json!({"reject": 1, "latency_ms": 500}));
        let payment = json!({"basket_id": basket["id"], "payments": [{"method": "card", "amount": "5.00"}]});
        let second_screen = async {
            tokio::time::sleep(Duration::from_millis(100)).await;
            shop.ok("POST", "/v1/basket/lines", item("Next")).await;
            shop.ok("PATCH", "/v1/basket", json!({"part_payments": [{"method": "cash", "amount": "2.00"}]})).await;
        };
        let ((status, _), ()) = tokio::join!(shop.send("POST", "/v1/basket/pay", payment), second_screen);
        assert_eq!(status, 409);

        let basket = shop.get("/v1/basket").await;
        assert_eq!(basket["lines"][0]["description"], "Next");
        assert_eq!(basket["part_payments"][0]["amount"], "2.00");
        assert_eq!(shop.get("/v1/parked-baskets").await["data"].as_array().unwrap().len(), 1);
    });
}
