//! Goods come back and others leave, in one flow.

use super::*;

fn bring_back(api: &Api, sale: &Value) -> Value {
    api.ok("PUT", "/v1/basket/exchange", json!({"transaction_id": sale["id"], "items": [{"line": 0}]}))
}

#[test]
fn only_the_difference_is_paid_or_handed_back() {
    let site = Site::demo();
    let first = sell_thing(&site, "30", json!([cash("30")]));
    bring_back(&site, &first);
    assert_eq!(add(&site, thing("35"))["left_to_pay"], "5.00");
    let payment = json!({"basket_id": site.get("/v1/basket")["id"], "payments": [cash("10")]});
    let second = site.ok("POST", "/v1/basket/pay", payment.clone());
    assert_eq!(site.ok("POST", "/v1/basket/pay", payment)["id"], second["id"]);
    assert_eq!(tenders(&second["tenders"]), ["exchange 30.00", "cash 5.00"]);
    assert_eq!(column(&site.get("/v1/transactions")["data"], "total"), ["35.00", "-30.00", "30.00"]);
    assert_eq!(site.stamps().len(), 3);

    let shirt = site.ring_up("10047", "card");
    bring_back(&site, &shirt);
    add(&site, thing("12"));
    let cheaper = pay(&site, json!([]));
    assert_eq!(tenders(&cheaper["exchange"]["paid_back"]), ["card 3.00"]);
    assert_eq!(tenders(&site.get("/v1/display")["paid"]["paid_back"]), ["card 3.00"]);
    let figures = x_report(&site);
    assert_eq!([&figures["net_total"], &figures["expected_cash"]], ["47.00", "35.00"]);
    assert_eq!((site.stock_of("10047"), &site.get("/v1/balances")["gift_cards"]), ("5".into(), &json!("0.00")));
}

#[test]
fn goods_that_another_till_has_refunded_pay_for_nothing() {
    let site = Site::demo();
    let sale = site.ring_up("10047", "cash");
    bring_back(&site, &sale);
    add(&site, json!({"sku": "10048"}));
    let whole = json!({"items": [{"line": 0}], "method": "cash"});
    site.second_till().ok("POST", &site.about(&sale, "/refunds"), whole);
    assert_eq!(try_to_pay(&site, json!([])).1["code"], "refund_exceeds_sale");
    assert_eq!(site.ok("DELETE", "/v1/basket/exchange", Value::Null)["left_to_pay"], "15.00");
}

#[test]
fn an_exchange_goes_through_an_outage_and_a_blocked_one_costs_nothing() {
    let site = Site::demo();
    let sale = site.ring_up("10047", "cash");
    bring_back(&site, &sale);
    add(&site, json!({"sku": "10048"}));
    site.policy(json!({"on_rejection": "block"}));
    site.faults(json!({"reject": 1}));
    assert_ne!(try_to_pay(&site, json!([])).0, 201);
    assert_eq!([site.stock_of("10047"), site.stock_of("10048")], ["4", "5"]);

    site.go_offline();
    let exchanged = pay(&site, json!([]));
    site.heal();
    site.once_document_is(&exchanged, "accepted");
    site.once_queue_is_empty();
    assert_eq!([site.stock_of("10047"), site.stock_of("10048")], ["5", "4"]);
    assert_eq!(site.get("/v1/balances")["gift_cards"], "0.00");
}

#[test]
fn a_debt_follows_its_goods_through_exchanges() {
    let site = Site::demo();
    let customer = add_customer(&site, "30");
    serve(&site, &customer);
    let mut sale = sell_thing(&site, "30", json!([on_account("30")]));
    for (price, payments) in [("30", json!([])), ("35", json!([cash("5")]))] {
        bring_back(&site, &sale);
        sale = sell_thing(&site, price, payments);
    }
    let refunds = site.about(&sale, "/refunds");
    site.refused("POST", &refunds, json!({"items": [{"line": 0}], "payments": [cash("35")]}), (409, "debt_first"));
    let refund = site.ok("POST", &refunds, json!({"items": [{"line": 0}], "as_paid": true}));
    assert_eq!(tenders(&refund["payments"]), ["account -30.00", "cash -5.00"]);
    assert_eq!(owed_by(&site, &customer), "0.00");
}

#[test]
fn what_returned_goods_paid_comes_back_on_vouchers_in_its_share() {
    let site = Site::demo();
    bring_back(&site, &site.ring_up("10047", "card"));
    add(&site, json!({"sku": "10048", "quantity": 2}));
    let refunds = site.about(&pay(&site, json!([cash("15")])), "/refunds");
    for _ in 0..2 {
        let refund = site.ok("POST", &refunds, json!({"items": [{"line": 0}], "as_paid": true}));
        assert_eq!(tenders(&refund["payments"]), ["gift_card -7.50", "cash -7.50"]);
    }
}
