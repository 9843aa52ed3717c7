use std::thread;

use crate::support::*;

fn refund(lines: &[(u32, &str)]) -> Value {
    json!({"items": lines.iter().map(|(line, quantity)| json!({"line": line, "quantity": quantity})).collect::<Vec<_>>(), "method": "cash"})
}

fn sell_two_coffees(api: &Api) -> Value {
    let order = json!({"items": [{"sku": "10001", "quantity": 2}], "discount": {"amount": "0.01"}, "payments": [{"method": "card", "amount": "8.69"}]});
    api.ok("POST", "/v1/transactions", order)
}

#[test]
fn a_refund_is_a_stamped_transaction_with_a_negative_total() {
    let site = Site::demo();
    let sale = sell_two_coffees(&site);
    let path = site.about(&sale, "/refunds");
    assert_eq!(site.ok("POST", &site.about(&sale, "/refund-quote"), refund(&[(0, "1")]))["amount"], "4.35");
    let (status, first) = site.send("POST", &path, refund(&[(0, "1")]));
    assert_eq!(status, 201);
    assert_eq!(
        [&first["total"], &first["outcome"], &first["document"]["number"], &first["items"][0]["quantity"]],
        ["-4.35", "stamped", "T1-000002", "-1"]
    );
    assert_eq!((&first["refund_of"], site.stock_of("10001").as_str()), (&sale["id"], "47"));
    assert_eq!(site.get(&site.about(&sale, ""))["items"][0]["refundable"], "1");
    assert!(site.receipt(&first).contains("REFUND OF T1-000001"));

    site.refused("POST", &path, refund(&[(0, "1"), (0, "1")]), (409, "refund_exceeds_sale"));
    for (lines, code) in [
        (&[][..], "empty_refund"),
        (&[(1, "1")], "invalid_line"),
        (&[(0, "0.5")], "invalid_quantity"),
        (&[(0, "-1")], "invalid_quantity"),
    ] {
        site.refused("POST", &path, refund(lines), (400, code));
    }
    site.refused("POST", &site.about(&sale, "/cancel"), json!({"reason": "Test"}), (409, "has_refunds"));
    site.refused("POST", &site.about(&first, "/refunds"), refund(&[(0, "1")]), (409, "is_refund"));

    let mut damaged = refund(&[(0, "1")]);
    damaged["restock"] = json!(false);
    let keyed = site.with_header("idempotency-key", "return-2");
    let taps = [(); 2].map(|()| keyed.ok("POST", &path, damaged.clone()));
    assert_eq!(
        (&taps[0]["id"], text(&taps[0]["total"]), site.stock_of("10001").as_str()),
        (&taps[1]["id"], "-4.34", "47")
    );
    site.refused("POST", &path, refund(&[(0, "1")]), (409, "refund_exceeds_sale"));
    site.cli("verify");
}

#[test]
fn concurrent_refunds_cannot_exceed_the_sale() {
    let site = Site::demo();
    let path = site.about(&sell_two_coffees(&site), "/refunds");
    site.faults(json!({"latency_ms": 200}));
    let mut statuses = thread::scope(|scope| {
        [(); 5].map(|()| scope.spawn(|| site.send("POST", &path, refund(&[(0, "1")])).0)).map(|one| one.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [201, 201, 409, 409, 409]);
}

#[test]
fn a_blocked_refund_uses_nothing_up_and_a_cancelled_sale_has_none() {
    let site = Site::demo();
    let sale = sell_two_coffees(&site);
    site.faults(json!({"reject": 1}));
    site.refused("POST", &site.about(&sale, "/refunds"), refund(&[(0, "2")]), (409, "rejected"));
    assert_eq!(
        (text(&site.get(&site.about(&sale, ""))["items"][0]["refundable"]), site.stock_of("10001").as_str()),
        ("2", "46")
    );
    site.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": "Test"}));
    site.refused("POST", &site.about(&sale, "/refunds"), refund(&[(0, "1")]), (409, "cancelled"));
}

#[test]
fn an_offline_refund_is_stamped_after_its_original() {
    let site = Site::demo();
    site.go_offline();
    let sale = sell_two_coffees(&site);
    site.policy(json!({"on_offline": "block"}));
    let back = site.ok("POST", &site.about(&sale, "/refunds"), refund(&[(0, "2")]));
    assert_eq!([&back["total"], &back["outcome"]], ["-8.69", "pending"]);
    site.faults(json!({"latency_ms": 400}));
    site.once_document_is(&back, "accepted");
    assert_eq!(column(&json!(site.stamps()), "number"), ["T1-000001", "T1-000002"]);
}
