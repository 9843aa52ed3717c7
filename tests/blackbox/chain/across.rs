//! Goods and money between the shops of a chain.

use std::thread;

use super::*;

fn by_card(code: &Value, amount: &str) -> Value {
    let item = json!({"description": "Flowers", "unit_price": amount, "tax_percent": "10"});
    json!({"items": [item], "payments": [{"method": "other", "kind": "gift_card", "reference": code, "amount": amount}]})
}

fn sell_card(shop: &Api, amount: &str) -> Value {
    shop.ok("POST", "/v1/gift-cards", json!({"amount": amount, "payments": [{"method": "cash", "amount": amount}]}))["code"].take()
}

fn on_card(shop: &Api, code: &Value) -> Value {
    shop.get(&format!("/v1/gift-cards/{}", text(code)))["balance"].take()
}

/// A turn can take longer than a sale waits, on a busy machine.
fn once_in_turn(shop: &Api, order: &Value) -> (u16, Value) {
    eventually("a turn", || {
        Some(shop.send("POST", "/v1/transactions", order.clone()))
            .filter(|(_, answer)| answer["code"] != "out_of_reach")
    })
}

fn standing_till(home: &Site) -> Site {
    let till = home.ok("POST", "/v1/tills", json!({"name": "Lane 2"}));
    let code = home.ok("POST", &format!("/v1/tills/{}/sign-in", text(&till["id"])), Value::Null)["token"].take();
    let mut site = Site::new_computer();
    site.cli(&format!("join {} {}", home.url, text(&code)));
    site.api.key = site.cli("key create");
    site.start();
    site
}

#[test]
fn a_gift_card_and_a_credit_limit_are_spent_once_in_the_whole_chain() {
    let mut office = HeadOffice::new();
    let (north, south) = (office.shop("North"), office.shop("South"));
    let lane = standing_till(&south);
    let code = sell_card(&north, "50");
    let rita = office.ok("POST", "/v1/customers", json!({"name": "Rita", "credit_limit": "30"}));
    office.once_level_with(&[&north, &south]);
    let tills = [&north.api, &south.api, &lane.api];
    for till in tills {
        until("the card and the customer", || {
            [format!("/v1/gift-cards/{}", text(&code)), format!("/v1/customers/{}", text(&rita["id"]))]
                .iter()
                .all(|path| till.send("GET", path, Value::Null).0 == 200)
        });
    }

    let on_account = with(
        by_card(&code, "20.00"),
        json!({"customer_id": rita["id"], "payments": [{"method": "other", "kind": "account", "amount": "20.00"}]}),
    );
    for (order, fits) in [(by_card(&code, "20.00"), 2), (on_account, 1)] {
        let order = &order;
        let answers = thread::scope(|scope| {
            tills.map(|till| scope.spawn(move || once_in_turn(till, order))).map(|it| it.join().unwrap())
        });
        assert_eq!(answers.iter().filter(|(status, _)| *status == 201).count(), fits, "{answers:?}");
        assert!(answers.iter().all(|(status, answer)| *status == 201 || answer["code"] == "over_limit"), "{answers:?}");
    }
    until("every till agree", || tills.iter().all(|till| on_card(till, &code) == "10.00"));
    let of_rita = format!("/v1/customers/{}", text(&rita["id"]));
    until("the debt show", || {
        [&*office, &north.api, &south.api].iter().all(|at| at.get(&of_rita)["balance"] == "20.00")
    });
    office.refused("DELETE", &of_rita, Value::Null, (409, "has_balance"));
    until("the holds end", || office.postgres.sql("SELECT count(*) FROM holds WHERE ended_at IS NULL") == "0");
    until("the lane's sales arrive", || {
        report(&office, &format!("shop_id={}", id_of(&south)))["total"] == report(&south, "")["total"]
    });

    // Out of reach it is refused, until a manager allows it.
    office.kill_process();
    north.refused("POST", "/v1/transactions", by_card(&code, "1.00"), (409, "out_of_reach"));
    north.ok("PUT", "/v1/computers/allowance", json!({"amount": "5"}));
    let till = north.cashier();
    let basket = till.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    let payment = json!({"basket_id": basket["id"], "payments": by_card(&code, text(&basket["total"]))["payments"]});
    till.refused("POST", "/v1/basket/pay", payment.clone(), (403, "manager_required"));
    till.with_header("sello-manager-pin", "2468").ok("POST", "/v1/basket/pay", payment);
    office.start_process();
    until("the other shop hear of it", || on_card(&south, &code) == "5.65");

    // A shop that leaves takes its own cards along, and no other's.
    let souths = sell_card(&south, "10");
    office.once_level_with(&[&south]);
    until("the card", || north.send("GET", &format!("/v1/gift-cards/{}", text(&souths)), Value::Null).0 == 200);
    office.ok("DELETE", &format!("/v1/shops/{}", id_of(&north)), Value::Null);
    until("the shop leave", || north.get("/v1/office")["enrolment"].is_null());
    assert_eq!([on_card(&north, &code), on_card(&north, &souths)], ["5.65", "0.00"]);
    assert_eq!(south.send("POST", "/v1/transactions", by_card(&code, "1.00")).0, 409);
    north.ok("POST", "/v1/transactions", by_card(&code, "5.65"));
    assert_eq!(once_in_turn(&south, &by_card(&souths, "10.00")).0, 201);
    [&north, &south, &lane].iter().for_each(|site| drop(site.cli("verify")));
}

#[test]
fn goods_are_found_sent_received_and_taken_back_across_shops() {
    let office = HeadOffice::new();
    let (mut north, south) = (office.shop("North"), office.shop("South"));
    let before: i64 = north.stock_of("10001").parse().unwrap();
    let stocks = |north: &Site| [north, &south].map(|shop| shop.stock_of("10001").parse::<i64>().unwrap() - before);
    let elsewhere = south.get(&format!("/v1/products/{}/elsewhere", text(&south.product("10001")["id"])));
    assert_eq!(
        (&elsewhere["data"][0]["shop"]["name"], &elsewhere["data"][0]["stock"]),
        (&json!("North"), &json!(before.to_string()))
    );

    let new = json!({"to_shop_id": id_of(&south), "items": [{"sku": "10001", "quantity": "6"}]});
    let sending = north.with_header("idempotency-key", "van");
    let [sent, again] = [(); 2].map(|()| sending.ok("POST", "/v1/transfers", new.clone()));
    assert_eq!((&sent, stocks(&north)), (&again, [-6, 0]));
    north.ok("POST", "/v1/products", json!({"sku": "own", "name": "Own", "price": "1", "tax_percent": "10"}));
    north.refused("POST", "/v1/transfers", with(new, json!({"items": [{"sku": "own"}]})), (409, "not_of_chain"));
    let receive = format!("/v1/transfers/{}/receive", text(&sent["id"]));
    north.refused("POST", &receive, Value::Null, (404, "not_found"));
    until("the transfer come", || south.get("/v1/transfers")["total"] == 1);
    south.refused("POST", &receive, json!({"quantities": ["7"]}), (400, "invalid_quantity"));
    south.ok("POST", &receive, json!({"quantities": ["5"]}));
    south.refused("POST", &receive, Value::Null, (409, "already_received"));
    until("the sender hear", || {
        [&north.api, &*office].iter().all(|at| at.get("/v1/transfers")["data"][0]["lines"][0]["received"] == "5")
    });
    assert_eq!(stocks(&north), [-6, 5]);

    let sale = sell(&north, "10001", 3);
    office.once_level_with(&[&north]);
    let found =
        south.get(&format!("/v1/office/sales?number={}", text(&sale["document"]["number"]).to_lowercase()))["data"][0]
            .take();
    assert_eq!((&found["id"], &found["items"][0]["refundable"]), (&sale["id"], &json!("3")));
    let taking = |id: u8, quantity: u8| json!({"id": uuid::Uuid::from_u128(id.into()), "sale_id": sale["id"], "items": [{"line": 0, "quantity": quantity}]});
    let [voucher, again] = [(); 2].map(|()| south.ok("POST", "/v1/office/returns", taking(1, 2)));
    assert_eq!((&voucher["code"], &voucher["balance"], stocks(&north)), (&again["code"], &json!("8.70"), [-9, 7]));
    south.refused("POST", "/v1/office/returns", taking(2, 2), (409, "return_refused"));
    assert_eq!(north.get(&north.about(&sale, ""))["items"][0]["refundable"], "1");
    assert_eq!(once_in_turn(&south, &by_card(&voucher["code"], "8.70")).0, 201);
    assert!(office.get("/v1/transfers")["data"].as_array().unwrap().iter().all(|it| it["voucher"].is_null()));

    // What a shop did not take up while the customer waited, it never does.
    north.terminate();
    south.refused("POST", "/v1/office/returns", taking(3, 1), (409, "return_withdrawn"));
    north.start();
    office.once_level_with(&[&north]);
    north.ok("POST", &north.about(&sale, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"}));
    assert_eq!(stocks(&north), [-8, 7]);
}
