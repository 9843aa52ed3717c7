use std::thread;

use crate::support::*;

#[test]
fn the_contracts_example_gives_the_contracts_answer() {
    let site = Site::demo();
    let order = json!({
        "items": [
            {"sku": "10001", "quantity": "2"},
            {"barcode": "2010005003478"},
            {"description": "Gift wrap", "unit_price": "1.50", "tax_percent": "21", "discount": {"percent": "10"}},
        ],
        "discount": {"amount": "1.00"},
        "payments": [{"method": "card", "amount": "5.00"}, {"method": "cash", "amount": 20}],
    });
    let (status, sale) = site.send("POST", "/v1/transactions", order);
    assert_eq!(status, 201);
    assert_eq!(
        ["status", "outcome", "currency", "total", "change"].map(|f| text(&sale[f])),
        ["success", "stamped", "EUR", "15.61", "9.39"]
    );
    assert_eq!(column(&sale["items"], "quantity"), ["2", "0.347", "1"]);
    assert_eq!(sale["items"][0]["total"], "8.18");
    assert_eq!(sale["taxes"][1], json!({"percent": "10", "net": "7.44", "tax": "0.74"}));

    let document = &sale["document"];
    assert_eq!(site.stamps(), [json!({"number": "T1-000001", "stamp": document["stamp"], "cancelled": false})]);
    assert_eq!(["state", "environment"].map(|field| text(&document[field])), ["accepted", "sandbox"]);
    assert_eq!((site.stock_of("10001"), site.stock_of("10005")), ("46".into(), "11.653".into()));
    assert_eq!(site.get(&site.about(&sale, "")), sale);
    assert_eq!(site.get("/v1/transactions?search=t1-000001")["data"], json!([sale]));
    assert_eq!(site.get("/v1/transactions?search=%25")["total"], 0);

    let stamp = text(&document["stamp"]);
    assert!(site.receipt(&sale).contains(stamp) && site.receipt(&sale).contains("SANDBOX"));
    let printed = escpos::parse(&site.download(&site.about(&sale, "/receipt?format=escpos")));
    assert!(contains(&escpos::text_bytes(&printed), stamp.as_bytes()) && !printed.contains(&escpos::Command::Pulse));
    #[cfg(target_os = "linux")]
    for format in ["pdf", "pdf_a4"] {
        assert!(
            crate::paper::pdf_text(&site.download(&site.about(&sale, &format!("/receipt?format={format}"))))
                .contains(stamp)
        );
    }
    site.refused("GET", &site.about(&sale, "/receipt?format=doc"), Value::Null, (400, "invalid_query"));

    let exchanges = site.get(&site.about(&sale, "/exchanges"));
    let [submit] = rows(&exchanges).as_slice() else { panic!("{exchanges}") };
    assert_eq!((&submit["operation"], &submit["status_code"]), (&json!("submit"), &json!(201)));
    assert_eq!(submit["response_body"], document["raw_response"]);
    assert!(text(&submit["request_body"]).contains("Gift wrap"));
    assert_eq!(
        column(&site.get(&site.about(&sale, "/evidence"))["events"], "state"),
        ["not_submitted", "submitted", "accepted"]
    );
}

#[test]
fn bad_sales_get_a_clear_refusal_and_change_nothing() {
    let site = Site::demo();
    let cash = json!([{"method": "cash", "amount": "10"}]);
    let one = |quantity: Value| json!([{"sku": "10001", "quantity": quantity}]);
    for (items, payments, code) in [
        (json!([]), &cash, "empty_basket"),
        (json!([{"barcode": "4006381333931"}]), &cash, "unknown_product"),
        (json!([{"sku": "10001"}, {"sku": "nope"}]), &cash, "unknown_product"),
        (json!([{"description": "No price"}]), &cash, "invalid_item"),
        (one(json!(3)), &cash, "underpaid"),
        (one(json!(1)), &json!([]), "underpaid"),
        (one(json!(1)), &json!([{"method": "card", "amount": "4.36"}]), "overpaid"),
        (one(json!(1)), &json!([{"method": "cash", "amount": "-5"}]), "invalid_amount"),
        (one(json!(1)), &json!([{"method": "cash", "amount": "5.001"}]), "invalid_amount"),
        (one(json!(-1)), &cash, "invalid_quantity"),
        (one(json!(0)), &cash, "invalid_quantity"),
        (one(json!("0.5")), &cash, "invalid_quantity"),
        (one(json!(9_520_000_100_012_u64)), &cash, "invalid_quantity"),
        (json!([{"sku": "10001", "discount": {"amount": "4.36"}}]), &cash, "discount_too_large"),
        (json!([{"sku": "10001", "discount": {"percent": "101"}}]), &cash, "invalid_percent"),
        (json!(vec![json!({"sku": "10001"}); 1_001]), &cash, "too_many_lines"),
    ] {
        site.refused("POST", "/v1/transactions", json!({"items": items, "payments": payments}), (400, code));
    }
    assert_eq!((site.stock_of("10001").as_str(), site.stamps().len()), ("48", 0));
    assert_eq!(site.sell()["document"]["number"], "T1-000001");
}

#[test]
fn a_sale_with_everything_off_completes() {
    let items = json!([{"description": "Sofa", "unit_price": "1300.00", "tax_percent": 21}]);
    let sale = Site::demo().ok(
        "POST",
        "/v1/transactions",
        json!({"items": items, "discount": {"percent": 100}, "payments": []}),
    );
    assert_eq!(["total", "outcome"].map(|field| text(&sale[field])), ["0.00", "stamped"]);
}

#[test]
fn a_repeated_request_is_one_sale() {
    let site = Site::demo();
    let post = |body: &Value| {
        site.try_send("POST", "/v1/transactions", Some(body.to_string()), &[("idempotency-key", "k")]).unwrap()
    };
    assert_eq!(post(&json!({"items": []})).0, 400, "a refusal leaves the key unspent");

    site.faults(json!({"latency_ms": 300}));
    let answers =
        thread::scope(|scope| [(); 6].map(|()| scope.spawn(|| post(&coffee()))).map(|tap| tap.join().unwrap()));
    assert!(answers.iter().all(|answer| answer.0 == 201 && answer.1["id"] == answers[0].1["id"]));
    assert_eq!(site.stamps().len(), 1);

    let mut other = coffee();
    other["items"][0]["unit_price"] = json!("2.30");
    let (status, conflict) = post(&other);
    assert_eq!((status, text(&conflict["code"])), (409, "idempotency_conflict"));
}

#[test]
fn the_basket_outlives_a_crash_and_is_paid_once() {
    let mut site = Site::demo();
    for sku in ["10001", "10001", "10002", "10003"] {
        let barcode = &site.get(&format!("/v1/products?search={sku}"))["data"][0]["barcodes"][0];
        site.ok("POST", "/v1/basket/lines", json!({"barcode": barcode}));
    }
    site.refused("POST", "/v1/basket/lines", json!({"sku": "10005"}), (400, "weight_needed"));
    site.refused("PATCH", "/v1/basket/lines/1", json!({"add": -1}), (400, "invalid_quantity"));
    let stale = site.ok("PATCH", "/v1/basket/lines/1", json!({"quantity": "3"}));
    site.ok("DELETE", "/v1/basket/lines/2", Value::Null);
    site.crash_and_restart();

    let basket = site.get("/v1/basket");
    assert_eq!((column(&basket["lines"], "quantity"), text(&basket["total"])), (vec!["2", "3"], "18.30"));
    let payments = json!([{"method": "cash", "amount": "20,00"}]);
    assert_eq!(site.ok("POST", "/v1/basket/tender", json!({"payments": payments}))["change"], "1.70");
    site.refused(
        "POST",
        "/v1/basket/pay",
        json!({"basket_id": stale["id"], "payments": payments}),
        (409, "basket_changed"),
    );
    let taps =
        [(); 2].map(|()| site.ok("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": payments})));
    assert_eq!((&taps[0]["id"], site.stamps().len()), (&taps[1]["id"], 1));
    assert_eq!(site.get("/v1/basket")["lines"], json!([]));
}

#[test]
fn cancelling_returns_the_stock_and_cancels_the_stamp() {
    let site = Site::demo();
    let sale = site.ring_up("10001", "card");
    site.refused("POST", &site.about(&sale, "/cancel"), json!({"reason": " "}), (400, "text_required"));
    for reason in ["Wrong item", "Said twice"] {
        let cancelled = site.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": reason}));
        assert_eq!(
            [&cancelled["status"], &cancelled["outcome"], &cancelled["reversal"]["reason"]],
            ["cancelled", "stamped", "Wrong item"]
        );
    }
    site.once_document_is(&sale, "cancelled");
    assert_eq!((site.stock_of("10001").as_str(), &site.stamps()[0]["cancelled"]), ("48", &json!(true)));
    assert!(
        site.receipt(&sale).contains("CANCELLED") && !site.receipt(&sale).contains(text(&sale["document"]["stamp"]))
    );
}

#[test]
fn search_ignores_accents_and_case() {
    let site = Site::demo();
    assert_eq!(column(&site.get("/v1/products?search=QUEIJO+pao")["data"], "name"), ["Pão de queijo, 6"]);
    assert_eq!(site.get("/v1/products")["total"], 52);
    assert_eq!(site.get("/v1/products?category=Drinks")["total"], 7);
    assert_eq!(rows(&site.get("/v1/categories")).len(), 8);
}
