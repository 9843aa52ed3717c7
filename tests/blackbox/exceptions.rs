//! The drawer and the manager's PIN: what a cashier can do that no sale shows.

use crate::support::{receiver::Receiver, *};

const NEEDS_MANAGER: (u16, &str) = (403, "manager_required");
const PART_PAID: (u16, &str) = (409, "part_paid");

fn part(method: &str, amount: &str) -> Value {
    json!({"method": method, "amount": amount})
}

/// Each kind that the till rules can demand a PIN for, how it is done, and what it comes to.
fn exceptions() -> [(&'static str, &'static str, &'static str, Value, &'static str); 7] {
    let open_item = json!({"description": "Thing", "unit_price": "0.01", "tax_percent": 77});
    [
        ("more_at_override", "PATCH", "/v1/basket/lines/0", json!({"quantity": 50}), "164.15"),
        ("item_renamed", "POST", "/v1/basket/lines", json!({"sku": "10003", "description": "Champagne"}), "1.15"),
        ("open_item", "POST", "/v1/basket/lines", open_item, "0.01"),
        ("line_removed", "DELETE", "/v1/basket/lines/1", Value::Null, "1.15"),
        ("part_returned", "PATCH", "/v1/basket", json!({"part_payments": []}), "0.50"),
        ("basket_cleared", "DELETE", "/v1/basket", Value::Null, "50.01"),
        (
            "drawer_overdrawn",
            "POST",
            "/v1/shift/cash",
            json!({"direction": "out", "amount": "5000", "reason": "Bank"}),
            "4900.00",
        ),
    ]
}

#[test]
fn each_exception_is_on_the_z_report_and_needs_a_pin_if_the_rules_say_so() {
    for demands_pin in [false, true] {
        let site = Site::demo();
        let till = site.cashier();
        let approved = till.with_header("sello-manager-pin", "2468");
        if demands_pin {
            site.ok("PATCH", "/v1/till-rules", json!({"needs_manager": exceptions().map(|(kind, ..)| kind)}));
        }
        till.ok("POST", "/v1/shift", json!({"float": "100"}));
        approved.ok("POST", "/v1/basket/lines", json!({"sku": "10001", "unit_price": "1.00"}));
        let mut right = vec![json!({"kind": "price_override", "count": 1, "total": "3.35"})];
        for (kind, method, path, body, total) in exceptions() {
            if kind == "part_returned" {
                till.ok("PATCH", "/v1/basket", json!({"part_payments": [part("cash", "0.50")]}));
            }
            if demands_pin {
                let before = till.get("/v1/basket");
                till.refused(method, path, body.clone(), NEEDS_MANAGER);
                assert_eq!(till.get("/v1/basket"), before, "{kind}");
            }
            (if demands_pin { &approved } else { &till }).ok(method, path, body);
            assert!(column(&site.get("/v1/audit?limit=2")["data"], "action").contains(&kind), "{kind}");
            right.push(json!({"kind": kind, "count": 1, "total": total}));
        }

        let z = till.ok("POST", "/v1/shift/close", json!({"counted": "0"}));
        let counted = z["figures"]["exceptions"].as_array().unwrap();
        assert!(counted.len() == right.len() && right.iter().all(|it| counted.contains(it)), "{counted:?}");
        let paper = site.download(&format!("/v1/reports/{}/paper?format=text", text(&z["id"])));
        assert!(contains(&paper, b"Drawer overdrawn") && contains(&paper, b"4900.00"));
        till.ok("POST", "/v1/shift", json!({"float": "0"}));
        assert_eq!(till.ok("POST", "/v1/shift/close", json!({"counted": "0"}))["figures"]["exceptions"], json!([]));
        site.cli("verify");
    }
}

#[test]
fn an_approved_basket_discount_covers_later_items_and_nothing_deeper() {
    let site = Site::demo();
    let till = site.cashier();
    till.ok("POST", "/v1/basket/lines", json!({"sku": "10002"}));
    till.with_header("sello-manager-pin", "2468").ok("PATCH", "/v1/basket", json!({"discount": {"percent": 25}}));
    assert_eq!(till.ok("POST", "/v1/basket/lines", json!({"sku": "10002", "quantity": 4}))["total"], "12.00");
    till.refused("PATCH", "/v1/basket", json!({"discount": {"percent": 26}}), NEEDS_MANAGER);
    till.refused("PATCH", "/v1/basket/lines/0", json!({"discount": {"percent": 5}}), NEEDS_MANAGER);
}

#[test]
fn a_part_that_was_taken_is_in_the_sale_and_keeps_the_shift_open() {
    let site = Site::demo();
    site.ok("POST", "/v1/shift", json!({"float": "0"}));
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    let basket = site.ok("PATCH", "/v1/basket", json!({"part_payments": [part("card", "4.00")]}));
    assert_eq!(basket["left_to_pay"], "0.35");
    let paying = |payments| json!({"basket_id": basket["id"], "payments": payments});
    site.refused("POST", "/v1/basket/pay", paying(vec![part("cash", "4.35")]), PART_PAID);
    site.refused("POST", "/v1/shift/close", json!({"counted": "0"}), PART_PAID);
    site.refused("POST", "/v1/parked-baskets", Value::Null, PART_PAID);
    site.ok("POST", "/v1/basket/pay", paying(vec![part("card", "4.00"), part("cash", "0.35")]));
    assert_eq!(site.ok("POST", "/v1/shift/close", json!({"counted": "0.35"}))["figures"]["difference"], "0.00");
}

#[test]
fn a_basket_says_beforehand_that_its_sale_would_be_blocked() {
    let site = Site::demo();
    site.policy(json!({"on_offline": "block"}));
    assert_eq!(site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}))["obstacle"], Value::Null);
    site.go_offline();
    assert!(site.get("/v1/basket")["obstacle"].to_string().contains("does not sell without a stamp"));
    site.policy(json!({"on_offline": "provisional"}));
    assert_eq!(site.get("/v1/basket")["obstacle"], Value::Null);
}

#[test]
fn a_refund_gives_each_tender_its_share_and_its_paper_adds_up() {
    let site = Site::demo();
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10002", "quantity": 5}));
    let basket = site.ok("PATCH", "/v1/basket", json!({"discount": {"percent": 25}}));
    let payments = [part("card", "9.00"), part("cash", "10.00")];
    let sale = site.ok("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": payments}));
    assert_eq!(column(&sale["tenders"], "amount"), ["9.00", "3.00"]);

    let two_back = json!({"items": [{"line": 0, "quantity": 2}], "as_paid": true});
    let quote = site.ok("POST", &site.about(&sale, "/refund-quote"), two_back.clone());
    let refund = site.ok("POST", &site.about(&sale, "/refunds"), two_back);
    assert_eq!(
        (column(&refund["payments"], "amount"), &refund["payments"]),
        (vec!["-3.60", "-1.20"], &quote["payments"])
    );
    let paper = site.receipt(&refund);
    let amounts: Vec<_> = paper.lines().filter_map(|line| line.split(' ').next_back()).collect();
    assert!(amounts.windows(2).any(|pair| pair == ["-6.40", "1.60"]) && amounts.contains(&"-4.80"), "{paper}");
}

#[test]
fn a_newly_paired_device_is_locked_and_a_restart_forgives_no_wrong_pin() {
    let mut site = Site::demo();
    site.cashier().ok("POST", "/v1/till-session", json!({"pin": "2468"}));
    let key = site.ok("POST", "/session", json!({"token": site.cli("sign-in")}))["key"].take();
    assert_eq!(site.with_key(text(&key)).get("/v1/status")["presence"]["state"], "locked");
    for _ in 0..5 {
        site.with_key(text(&key)).refused("POST", "/v1/till-session", json!({"pin": "0000"}), (403, "wrong_pin"));
    }
    site.crash_and_restart();
    site.with_key(text(&key)).refused("POST", "/v1/till-session", json!({"pin": "2468"}), (403, "pin_locked"));
}

#[test]
fn only_a_full_key_sees_more_of_a_webhooks_address_than_its_origin() {
    let site = Site::demo();
    let url = Receiver::answering("200 OK").url + "?token=hush";
    site.ok("POST", "/v1/webhooks", json!({"url": url}));
    site.go_offline();
    let sale = site.sell();
    assert_eq!(sale["queue_entry"]["webhook_url"], url);
    let reader =
        site.with_key(text(&site.ok("POST", "/v1/keys", json!({"name": "Reader", "access": "read_only"}))["key"]));
    for api in [&reader, &site.cashier()] {
        assert_eq!(api.get(&site.about(&sale, ""))["queue_entry"]["webhook_url"], url.split("/hook").next().unwrap());
        for list in ["/v1/transactions", "/v1/retry-queue", "/v1/webhooks", "/v1/audit"] {
            assert!(!api.send("GET", list, Value::Null).1.to_string().contains("hush"), "{list}");
        }
    }
    assert!(!contains(&site.download(&site.about(&sale, "/evidence")), b"hush"));
}
