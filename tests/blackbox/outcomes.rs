//! What the policy does when no stamp comes.

use std::thread;

use crate::support::*;

fn operations(api: &Api, sale: &Value) -> Vec<String> {
    column(&api.get(&api.about(sale, "/exchanges"))["data"], "operation").into_iter().map(String::from).collect()
}

#[test]
fn offline_follows_the_managers_choice() {
    let site = Site::demo();
    site.go_offline();
    site.policy(json!({"on_offline": "block"}));
    assert_eq!(site.refused("POST", "/v1/transactions", coffee(), (409, "offline")).get("transaction"), None);

    site.policy(json!({"on_offline": "pending"}));
    let pending = site.sell();
    assert_eq!(
        [&pending["outcome"], &pending["status"], &pending["document"]["number"]],
        ["pending", "pending", "T1-000001"]
    );
    site.refused("GET", &site.about(&pending, "/receipt"), Value::Null, (409, "no_receipt"));

    site.policy(json!({"on_offline": "provisional"}));
    let provisional = site.second_till().sell();
    assert_eq!([&provisional["outcome"], &provisional["document"]["number"]], ["provisional", "T2-000001"]);
    assert_eq!(site.receipt(&provisional).matches("PROVISIONAL").count(), 2);
    assert_eq!(provisional["policy_version"], site.get("/v1/policy/history")["data"][0]["version"]);

    site.heal();
    for sale in [pending, provisional] {
        let now = site.once_document_is(&sale, "accepted");
        assert_eq!((&now["outcome"], text(&now["status"])), (&sale["outcome"], "success"));
        assert!(
            site.receipt(&sale).contains(text(&now["document"]["stamp"]))
                && !site.receipt(&sale).contains("PROVISIONAL")
        );
    }
}

#[test]
fn a_blocked_rejection_returns_the_basket_and_keeps_its_number() {
    let site = Site::demo();
    site.faults(json!({"reject": 1}));
    let basket = site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    let payment = json!({"basket_id": basket["id"], "payments": [{"method": "cash", "amount": "5"}]});
    let sale = site.refused("POST", "/v1/basket/pay", payment.clone(), (409, "rejected"))["transaction"].clone();
    assert_eq!(
        [&sale["outcome"], &sale["status"], &sale["document"]["state"], &sale["document"]["error_code"]],
        ["blocked", "cancelled", "void", "E301"]
    );
    assert_eq!((site.stock_of("10001").as_str(), &site.get("/v1/basket")["lines"]), ("48", &basket["lines"]));
    site.refused("GET", &site.about(&sale, "/receipt"), Value::Null, (409, "no_receipt"));

    site.heal();
    assert_eq!(site.refused("POST", "/v1/basket/pay", payment, (409, "rejected"))["transaction"]["id"], sale["id"]);
    assert_eq!(site.sell()["document"]["number"], "T1-000002");
}

#[test]
fn a_rejected_document_is_corrected_under_the_same_number() {
    let site = Site::demo();
    site.policy(json!({"on_rejection": "provisional"}));
    site.faults(json!({"reject": 1}));
    let sale = site.sell();
    assert_eq!([&sale["outcome"], &sale["status"]], ["provisional", "failed_permanent"]);
    site.refused(
        "POST",
        &format!("/v1/retry-queue/{}/retry", text(&sale["queue_entry"]["id"])),
        Value::Null,
        (409, "rejected"),
    );

    site.heal();
    site.ok("PATCH", "/v1/shop", json!({"tax_id": "FIXED-1"}));
    site.refused("POST", &site.about(&sale, "/correct"), json!({"descriptions": []}), (400, "invalid_correction"));
    let corrected = site.ok("POST", &site.about(&sale, "/correct"), json!({"descriptions": ["Espresso"]}));
    assert_eq!(
        [&corrected["status"], &corrected["document"]["number"], &corrected["total"]],
        ["success", "T1-000001", "2.20"]
    );
    assert!(site.receipt(&sale).contains("FIXED-1") && site.receipt(&sale).contains("Espresso"));
    assert_eq!(operations(&site, &sale), ["submit", "submit"]);
    site.refused("POST", &site.about(&sale, "/correct"), Value::Null, (409, "not_rejected"));
}

#[test]
fn a_blocked_sale_that_turns_out_stamped_is_cancelled() {
    let site = Site::demo();
    site.policy(json!({"on_offline": "block", "counter_wait_ms": 50}));
    site.faults(json!({"latency_ms": 2_500}));
    let sale = site.refused("POST", "/v1/transactions", coffee(), (409, "offline"))["transaction"].clone();
    site.heal();
    site.once_document_is(&sale, "cancelled");
    assert_eq!(operations(&site, &sale), ["submit", "cancel"]);
    assert_eq!(site.stamps()[0]["cancelled"], true);
}

#[test]
fn every_fault_ends_in_exactly_one_stamp() {
    let site = Site::demo();
    thread::scope(|scope| {
        for fault in ["lose_request", "lose_reply", "late", "server_error", "garbage", "latency_ms", "clock_skew_s"] {
            let shop = site.neighbour();
            scope.spawn(move || {
                let strength = match fault {
                    "latency_ms" => json!(6_000),
                    "clock_skew_s" => json!(-86_400),
                    "lose_request" | "lose_reply" => json!(0.5),
                    _ => json!(1),
                };
                shop.policy(json!({"counter_wait_ms": 300}));
                shop.faults(json!({fault: strength, "seed": 3}));
                let sales = [(); 4].map(|()| shop.sell());
                shop.heal();
                let stamps: Vec<_> = sales
                    .iter()
                    .map(|sale| shop.once_document_is(sale, "accepted")["document"]["stamp"].clone())
                    .collect();
                let issued = shop.stamps();
                assert!(
                    issued.len() == 4 && issued.iter().all(|row| stamps.contains(&row["stamp"])),
                    "{fault}: {issued:?}"
                );
            });
        }
    });
    site.cli("verify");
}

#[test]
fn an_unreadable_reply_is_kept_whole_and_settled_by_a_query() {
    let site = Site::demo();
    site.faults(json!({"garbage": 1}));
    let sale = site.sell();
    assert_eq!((text(&sale["outcome"]), operations(&site, &sale)), ("stamped", vec!["submit".into(), "query".into()]));
    assert!(text(&site.get(&site.about(&sale, "/exchanges"))["data"][0]["response_body"]).starts_with("<html>"));
}

#[test]
fn documents_carry_the_authoritys_time() {
    let site = Site::demo();
    site.faults(json!({"clock_skew_s": -86_400}));
    let sale = [(); 2].map(|()| site.sell())[1].clone();
    let behind = chrono::Utc::now() - text(&sale["sold_at"]).parse::<chrono::DateTime<chrono::Utc>>().unwrap();
    assert_eq!(((behind.as_seconds_f64() / 3_600.0).round(), text(&sale["outcome"])), (24.0, "stamped"));
    assert_eq!(site.get("/v1/status")["clock"]["drift_warning"], true);
    let mut dated = coffee();
    dated["sold_at"] = json!("2020-01-01T00:00:00Z");
    site.refused("POST", "/v1/transactions", dated, (400, "invalid_json"));
}

#[test]
fn concurrent_tills_cannot_overshoot_the_queue_limit() {
    let site = Site::demo();
    site.policy(json!({"queue_limit": 3, "counter_wait_ms": 0}));
    site.faults(json!({"latency_ms": 4_500}));
    let answers = thread::scope(|scope| {
        [(); 10]
            .map(|()| scope.spawn(|| site.send("POST", "/v1/transactions", coffee())))
            .map(|till| till.join().unwrap())
    });
    assert_eq!(answers.iter().filter(|(status, _)| *status == 201).count(), 3);
    assert_eq!(answers.iter().filter(|(_, answer)| answer["code"] == "queue_full").count(), 7);
    site.heal();
    site.once_queue_is_empty();
    assert_eq!(site.stamps().iter().filter(|stamp| stamp["cancelled"] == false).count(), 3);
}

#[test]
fn a_full_queue_blocks_asks_or_warns() {
    let site = Site::demo();
    site.policy(json!({"queue_limit": 1, "on_queue_full": "ask_manager"}));
    site.ok("PUT", "/v1/staff", json!({"role": "manager", "name": "Day manager", "pin": "2468"}));
    site.refused("PUT", "/v1/staff", json!({"role": "cashier", "name": "Other", "pin": "2468"}), (409, "pin_taken"));
    site.go_offline();
    site.sell();
    assert_eq!(site.refused("POST", "/v1/transactions", coffee(), (409, "queue_full")).get("transaction"), None);

    let payment = |pin: Option<&str>| {
        site.ok("DELETE", "/v1/basket", Value::Null);
        let basket = site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
        json!({"basket_id": basket["id"], "payments": [{"method": "card", "amount": "4.35"}], "manager_pin": pin})
    };
    site.refused("POST", "/v1/basket/pay", payment(None), (409, "queue_full"));
    assert_eq!(site.ok("POST", "/v1/basket/pay", payment(Some("2468")))["approved_by"], "Day manager");
    for _ in 0..5 {
        site.refused("POST", "/v1/basket/pay", payment(Some("0000")), (403, "wrong_pin"));
    }
    site.refused("POST", "/v1/basket/pay", payment(Some("2468")), (403, "pin_locked"));

    site.policy(json!({"on_queue_full": "warn"}));
    assert_eq!(site.sell()["outcome"], "provisional");
    assert_eq!(site.get("/v1/status")["queue"]["depth"], 3);
}

#[test]
fn a_hanging_request_holds_up_no_other_till() {
    let site = Site::demo();
    let other = site.second_till();
    site.faults(json!({"latency_ms": 600_000}));
    thread::scope(|scope| {
        let hanging = scope.spawn(|| site.ring_up("10001", "cash"));
        until("the first request reach the authority", || site.stamps().len() == 1);
        site.heal();
        let second = other.ring_up("10001", "cash");
        assert_eq!(second["outcome"], "stamped");

        let first = hanging.join().unwrap();
        let moment = |sale: &Value, field: &str| {
            let exchanges = site.get(&site.about(sale, "/exchanges"));
            text(&exchanges["data"][0][field]).parse::<chrono::DateTime<chrono::Utc>>().unwrap()
        };
        let order = [
            moment(&first, "sent_at"),
            moment(&second, "sent_at"),
            moment(&second, "received_at"),
            moment(&first, "received_at"),
        ];
        assert!(order.is_sorted(), "{order:?}");
    });
    assert_eq!(site.stock_of("10001"), "46");
}

#[test]
fn the_policy_starts_as_designed_and_refuses_nonsense() {
    let mut site = Site::stopped();
    site.start();
    let defaults = json!({
        "on_rejection": "block", "on_offline": "provisional", "on_queue_full": "block", "queue_limit": 500,
        "queue_max_age_s": 86_400, "counter_wait_ms": 3_000, "retry_first_ms": 5_000, "retry_max_ms": 900_000, "max_attempts": 50,
    });
    site.refused("PATCH", "/v1/policy", json!({"on_offline": "pending", "max_attempts": 0}), (400, "invalid_policy"));
    site.refused("PATCH", "/v1/policy", json!({"on_ofline": "pending"}), (400, "invalid_json"));
    site.refused("PUT", "/v1/demo-authority/faults", json!({"reject": 1.5}), (400, "invalid_faults"));
    let policy = site.get("/v1/policy");
    defaults.as_object().unwrap().iter().for_each(|(name, value)| assert_eq!(&policy[name], value, "{name}"));
    assert!(
        text(&site.ok("PATCH", "/v1/policy", json!({"queue_limit": 9}))["changed_by"])
            .contains(&site.key[site.key.len() - 4..])
    );
}
