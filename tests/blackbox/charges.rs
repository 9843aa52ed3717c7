//! Charges at the practice terminal, through the real binary.

use std::{fs, net::TcpListener};

use crate::{
    paper::read_back,
    support::{
        printer::{self, Mood, Printer},
        *,
    },
};

fn terminal_faults(site: &Api, faults: Value) {
    site.ok("PUT", "/v1/demo-terminal/faults", faults);
}

fn of(charge: &Value, part: &str) -> String {
    format!("/v1/charges/{}{part}", text(&charge["id"]))
}

/// For a coffee at 4.35, unless the basket has something already.
fn charge(site: &Api, request: Value) -> Value {
    if site.get("/v1/basket")["lines"] == json!([]) {
        site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    }
    site.ok("POST", "/v1/basket/charges", request)
}

fn card() -> Value {
    json!({"method": "card"})
}

fn payment(site: &Api, more: &[Value]) -> Value {
    let basket = site.get("/v1/basket");
    json!({"basket_id": basket["id"], "payments": ([&basket["part_payments"].as_array().unwrap()[..], more].concat())})
}

fn taken(site: &Api) -> Vec<String> {
    let all = site.get("/v1/demo-terminal/charges");
    rows(&all).iter().map(|row| format!("{} less {}", text(&row["amount"]), text(&row["refunded"]))).collect()
}

#[test]
fn a_lost_reply_and_a_kill_charge_once_and_the_charge_cannot_be_dropped() {
    let mut site = Site::demo();
    terminal_faults(&site, json!({"lose_reply": 1}));
    let first = charge(&site, json!({"method": "card", "amount": "3.00"}));
    site.once_charge_is(&first, "unknown");
    site.crash_and_restart();
    site.refused("POST", "/v1/basket/charges", card(), (409, "charge_unsettled"));
    site.refused("POST", "/v1/basket/lines", json!({"sku": "10002"}), (409, "charge_unsettled"));
    site.refused("POST", "/v1/parked-baskets", Value::Null, (409, "charge_unsettled"));
    let cash = json!({"method": "cash", "amount": "5"});
    site.refused("POST", "/v1/basket/pay", payment(&site, std::slice::from_ref(&cash)), (409, "charge_unsettled"));
    terminal_faults(&site, json!({}));
    site.once_charge_is(&first, "approved");

    let basket = site.get("/v1/basket");
    assert_eq!((&basket["part_payments"][0]["charge_id"], &basket["left_to_pay"]), (&first["id"], &json!("1.35")));
    site.refused("PATCH", "/v1/basket", json!({"part_payments": []}), (409, "part_paid"));
    site.refused("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": [cash]}), (409, "part_paid"));
    site.refused(
        "POST",
        "/v1/basket/pay",
        payment(&site, &[basket["part_payments"][0].clone()]),
        (409, "basket_changed"),
    );
    site.refused("POST", "/v1/basket/charges", json!({"method": "card", "amount": "1.36"}), (400, "overpaid"));
    site.refused("DELETE", "/v1/basket/lines/0", Value::Null, (409, "part_paid"));
    let posted = json!({"items": [{"sku": "10001"}], "payments": [basket["part_payments"][0], cash]});
    site.refused("POST", "/v1/transactions", posted, (409, "basket_changed"));
    let sale = site.ok("POST", "/v1/basket/pay", payment(&site, &[cash]));
    assert_eq!((&sale["change"], taken(&site)), (&json!("3.65"), vec!["3.00 less 0.00".into()]));
    assert!(site.receipt(&sale).contains("Debit card 000001"));

    site.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": "A mistake"}));
    site.once_charge_is(&first, "reversed");
    assert_eq!(site.get("/v1/demo-terminal/charges")["data"][0]["reversed"], true);
    site.cli("verify");
}

#[test]
fn nothing_is_charged_for_a_sale_that_is_sure_to_be_blocked() {
    let site = Site::demo();
    site.policy(json!({"on_offline": "block"}));
    site.go_offline();
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    site.refused("POST", "/v1/basket/charges", card(), (409, "offline"));
    assert_eq!(site.get("/v1/charges")["total"], 0);
}

#[test]
fn a_blocked_refund_sends_no_money_and_one_in_cash_leaves_the_card_alone() {
    let site = Site::demo();
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10001", "quantity": 2}));
    let paid = site.once_charge_is(&charge(&site, card()), "approved");
    let refunds = site.about(&site.ok("POST", "/v1/basket/pay", payment(&site, &[])), "/refunds");
    site.policy(json!({"counter_wait_ms": 20_000}));
    site.faults(json!({"reject": 1}));
    site.refused("POST", &refunds, json!({"items": [{"line": 0}], "method": "card"}), (409, "rejected"));
    site.faults(json!({}));
    site.ok("POST", &refunds, json!({"items": [{"line": 0}], "method": "cash"}));
    assert_eq!(site.get(&of(&paid, ""))["paybacks"], json!([]));
    let split = json!([{"method": "card", "amount": "4.00"}, {"method": "cash", "amount": "0.35"}]);
    site.ok("POST", &refunds, json!({"items": [{"line": 0}], "payments": split}));
    until("the refund", || taken(&site) == ["8.70 less 4.00"]);
}

#[test]
fn a_refund_that_was_made_at_another_terminal_is_only_recorded() {
    let site = Site::demo();
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10001", "quantity": 2}));
    let paid = site.once_charge_is(&charge(&site, json!({"method": "card", "amount": "4.35"})), "approved");
    let by_hand = json!({"method": "card", "amount": "4.35", "reference": "SLIP-2"});
    let sale = site.ok("POST", "/v1/basket/pay", payment(&site, std::slice::from_ref(&by_hand)));
    let refunds = site.about(&sale, "/refunds");
    let refund = site.ok("POST", &refunds, json!({"items": [{"line": 0}], "payments": [by_hand]}));
    assert_eq!(
        (&refund["payments"][0]["reference"], &site.get(&of(&paid, ""))["paybacks"]),
        (&json!("SLIP-2"), &json!([]))
    );
    site.ok("POST", &refunds, json!({"items": [{"line": 0}], "as_paid": true}));
    until("the refund", || taken(&site) == ["4.35 less 4.35"]);
}

#[test]
fn a_cashier_cannot_give_back_another_tills_charge() {
    let site = Site::demo();
    let cashier = site.cashier();
    let other = site.with_header("sello-till", text(&site.ok("POST", "/v1/tills", json!({"name": "Second"}))["id"]));
    other.ok("PUT", "/v1/terminal", json!({"kind": "demo"}));
    other.ok("POST", "/v1/shift", json!({"float": "0"}));
    let paid = site.once_charge_is(&charge(&other, card()), "approved");
    for action in ["/cancel", "/reverse"] {
        cashier.refused("POST", &of(&paid, action), Value::Null, (403, "manager_required"));
    }
}

#[test]
fn a_managers_word_moves_the_till_on_and_the_z_report_lists_what_is_open() {
    let site = Site::demo();
    let till = site.cashier();
    let manager = till.with_header("sello-manager-pin", "2468");
    site.once_charge_is(&charge(&till, json!({"method": "card", "kind": "credit"})), "approved");
    till.ok("POST", "/v1/basket/pay", payment(&till, &[]));
    terminal_faults(&site, json!({"lose_request": 1}));
    let doubtful = site.once_charge_is(&charge(&till, card()), "unknown");
    let ruling = json!({"verdict": "saw_approved", "reason": "The terminal said so"});
    till.refused("POST", &of(&doubtful, "/rulings"), ruling.clone(), (403, "manager_required"));
    manager.ok("POST", &of(&doubtful, "/rulings"), ruling);
    let sale = till.ok("POST", "/v1/basket/pay", payment(&till, &[]));

    let count = json!({"counted": "0"});
    till.refused("POST", "/v1/shift/close", count.clone(), (403, "manager_required"));
    let report = manager.ok("POST", "/v1/shift/close", count);
    let paper = String::from_utf8(site.download(&format!("/v1/reports/{}/paper", text(&report["id"])))).unwrap();
    let words = paper.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("Card 8.70 Credit card 4.35") && words.contains("Unknown 4.35"), "{words}");

    terminal_faults(&site, json!({}));
    assert!(site.once_charge_is(&doubtful, "declined")["concern"].is_string());
    assert_eq!(site.get("/v1/charges?unsettled=true")["data"][0]["transaction_id"], sale["id"]);
    assert!(column(&site.get("/v1/status")["notices"], "code").contains(&"charges_unsettled"));
    let metrics = String::from_utf8(site.download("/metrics")).unwrap();
    assert!(metrics.lines().any(|line| line.starts_with("sello_charges_stuck") && line.ends_with(" 1")), "{metrics}");
}

#[test]
fn a_restored_charge_with_no_sale_waits_for_a_manager() {
    let mut site = Site::demo();
    let paid = site.once_charge_is(&charge(&site, card()), "approved");
    site.cli("backup copy.db");
    site.ok("POST", "/v1/basket/pay", payment(&site, &[]));
    site.terminate();
    fs::remove_dir_all(site.path("backups")).unwrap();
    fs::remove_file(site.path("ledger.db")).unwrap();
    site.cli("restore copy.db");
    site.start();

    let inherited = site.get(&of(&paid, ""));
    assert_eq!([&inherited["state"], &inherited["held_by"]], ["approved", "manager"]);
    assert_eq!((&site.get("/v1/basket")["part_payments"], taken(&site)), (&json!([]), vec!["4.35 less 0.00".into()]));
    site.ok("POST", &of(&paid, "/reverse"), Value::Null);
    site.once_charge_is(&paid, "reversed");
}

#[cfg(target_os = "linux")]
#[test]
fn a_pix_code_scans_from_paper() {
    let site = Site::demo();
    let printer = Printer::new(Mood::Ready);
    site.ok("PUT", "/v1/printer", printer::network(printer.listen(TcpListener::bind("127.0.0.1:0").unwrap())));
    terminal_faults(&site, json!({"hesitate": 1}));
    charge(&site, json!({"method": "transfer"}));
    let code = eventually("the code", || site.get("/v1/basket")["pix_code"]["text"].as_str().map(String::from));
    site.ok("POST", "/v1/basket/pix-code/print", Value::Null);
    assert!(printer.once_printed(1)[0].contains("4.35"));
    let picture = escpos::picture(&printer.commands(), 384);
    assert_eq!(read_back(&picture, "mv input qr.pbm; zbarimg -q --raw qr.pbm").trim(), code);
}

#[test]
fn an_accounts_keys_and_a_swiped_card_are_in_no_file_and_no_answer() {
    let mut site = Site::demo();
    let secrets = ["sup_sk_NotARealKey", "sup_afk_NotARealKey", "4111111111111111"];
    let account = json!({"merchant_code": "M1", "app_id": "till", "api_key": secrets[0], "affiliate_key": secrets[1]});
    let saved =
        site.try_send("PUT", "/v1/payment-accounts/sumup", Some(account.to_string()), &[("idempotency-key", "k")]);
    let swiped = |number: &str| {
        let payments = ["card", "other"].map(|method| json!({"method": method, "amount": "4.35", "reference": number}));
        json!({"items": [{"sku": "10001", "quantity": 2, "note": number}], "note": number, "payments": payments})
    };
    let keyed = site.with_header("idempotency-key", "swiped");
    let sale = keyed.ok("POST", "/v1/transactions", swiped(secrets[2]));
    let repeat = keyed.ok("POST", "/v1/transactions", swiped("************1111"));
    assert_eq!(repeat["id"], sale["id"], "its fingerprint holds more than the last digits");
    site.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": secrets[2]}));
    let mut places = vec![saved.unwrap().1.to_string().into_bytes(), site.download(&site.about(&sale, "/evidence"))];
    places.push(site.download("/v1/audit"));
    site.terminate();
    places.extend(site.files());
    assert!(places.iter().filter(|place| contains(place, b"merchant_code")).count() > 1, "the ledger is among them");
    for secret in secrets {
        assert!(!places.iter().any(|place| contains(place, secret.as_bytes())), "{secret}");
    }
}
