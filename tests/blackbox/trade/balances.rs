//! Gift cards, accounts and store credit.

use std::thread;

use super::*;
use crate::paper::read_back;

#[test]
fn a_gift_card_is_takings_once_when_it_is_spent() {
    let site = Site::demo();
    site.ok("POST", "/v1/shift", json!({"float": "50"}));
    site.go_offline();
    let gift = site.ok("POST", "/v1/gift-cards", json!({"amount": "20", "payments": [cash("50")]}));
    assert_eq!(gift["change"], "30.00");
    let figures = x_report(&site);
    assert_eq!([&figures["net_total"], &figures["expected_cash"]], ["0.00", "70.00"]);
    site.refused("POST", "/v1/basket/lines", json!({"barcode": gift["code"]}), (400, "is_gift_card"));

    add(&site, thing("20.01"));
    assert_eq!(try_to_pay(&site, json!([by_gift_card(&gift, "20.01")])).1["code"], "over_limit");
    assert_eq!(try_to_pay(&site, json!([by_gift_card(&gift, "20"), by_gift_card(&gift, "0.01")])).0, 409);
    clear(&site);
    let sale = sell_thing(&site, "20", json!([by_gift_card(&gift, "20")]));
    let figures = x_report(&site);
    assert_eq!([&figures["net_total"], &figures["expected_cash"]], ["20.00", "70.00"]);
    assert_eq!((left_on(&site, &gift), &site.get("/v1/gift-cards")["total"]), ("0.00".into(), &json!(0)));
    site.heal();
    site.once_document_is(&sale, "accepted");
    for told in [site.receipt(&sale), sale.to_string(), site.get("/v1/audit").to_string()] {
        assert!(!told.contains(text(&gift["code"])), "{told}");
    }

    site.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": "A mistake"}));
    assert_eq!(column(&site.get("/v1/gift-cards")["data"], "balance"), ["20.00"]);
    let undo = format!("/v1/balance-movements/{}/cancel", text(&gift["movements"][0]["id"]));
    site.ok("POST", &undo, Value::Null);
    site.refused("POST", &undo, Value::Null, (409, "cannot_cancel"));
    assert_eq!((left_on(&site, &gift), &x_report(&site)["expected_cash"]), ("0.00".into(), &json!("50.00")));
    site.cli("verify");
}

#[cfg(target_os = "linux")]
#[test]
fn a_gift_cards_paper_scans_and_only_its_own_shop_knows_the_code() {
    let site = Site::demo();
    let gift = sell_gift_card(&site, "25");
    let path = format!("/v1/gift-cards/{}", text(&gift["code"]));
    let pdf = site.download(&format!("{path}/paper?format=pdf"));
    let read = read_back(&pdf, "pdftoppm -r 203 -gray -singlefile input page; zbarimg -q page.pgm");
    shows(&read, &[&format!("CODE-128:{}", text(&gift["code"]))]);
    site.neighbour().refused("GET", &path, Value::Null, (404, "not_found"));
}

#[test]
fn a_debt_has_a_limit_is_paid_down_at_the_till_and_falls_before_any_cash_is_refunded() {
    let site = Site::demo();
    let (printer, customer, till) = (attach_printer(&site), add_customer(&site, "30"), site.cashier());
    till.refused("PATCH", &about_customer(&customer, ""), json!({"credit_limit": "99"}), (403, "manager_required"));
    add(&site, thing("25"));
    assert_eq!(try_to_pay(&till, json!([on_account("25")])).1["code"], "customer_needed");
    serve(&till, &customer);
    let sale = pay(&till, json!([on_account("25")]));
    add(&site, thing("5.01"));
    serve(&till, &customer);
    assert_eq!(try_to_pay(&till, json!([on_account("5.01")])).1["code"], "over_limit");
    clear(&site);

    let payments = about_customer(&customer, "/payments");
    till.refused("POST", &payments, cash("25.01"), (409, "more_than_owed"));
    till.refused("POST", &payments, on_account("1"), (400, "invalid_payment"));
    assert_eq!(till.ok("POST", &payments, cash("10"))["balance"], "15.00");
    shows(&printer.once_printed(2)[1], &["da Esquina", "T1-000001", "15.00"]);
    let figures = x_report(&site);
    assert_eq!([&figures["net_total"], &figures["expected_cash"]], ["25.00", "10.00"]);
    assert_eq!(column(&site.get("/v1/customers?owing=true")["data"], "balance"), ["15.00", "12.50"]);

    let approved = till.with_header("sello-manager-pin", "2468");
    let refund = approved.ok("POST", &site.about(&sale, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"}));
    assert_eq!(tenders(&refund["payments"]), ["account -15.00", "cash -10.00"]);
    assert_eq!((owed_by(&site, &customer), &x_report(&site)["expected_cash"]), ("0.00".into(), &json!("0.00")));
}

#[test]
fn a_refund_is_split_as_asked_and_may_become_store_credit() {
    let site = Site::demo();
    let sale = sell_thing(&site, "30", json!([card("20"), cash("10")]));
    let whole = |more| with(json!({"items": [{"line": 0}]}), more);
    let quote = site.ok("POST", &site.about(&sale, "/refund-quote"), whole(json!({"as_paid": true})));
    assert_eq!(tenders(&quote["payments"]), ["card -20.00", "cash -10.00"]);
    let refunds = site.about(&sale, "/refunds");
    assert_eq!(site.send("POST", &refunds, whole(json!({"payments": [cash("29")]}))).0, 400);

    let customer = add_customer(&site, "0");
    let split = json!([cash("5"), on_account("10"), {"method": "other", "kind": "gift_card", "amount": "15"}]);
    let refund = site.ok("POST", &refunds, whole(json!({"payments": split, "customer_id": customer["id"]})));
    let voucher = &refund["vouchers"][0];
    assert_eq!([owed_by(&site, &customer), left_on(&site, voucher)], ["-10.00", "15.00"]);
    assert_eq!(site.cashier().get(&site.about(&refund, ""))["vouchers"], json!([]));

    serve(&site, &customer);
    sell_thing(&site, "25", json!([on_account("10"), by_gift_card(voucher, "15")]));
    site.refused("POST", &site.about(&refund, "/cancel"), json!({"reason": "Test"}), (409, "over_limit"));
}

#[test]
fn a_return_without_a_receipt_needs_a_manager_and_gives_credit_once() {
    let site = Site::demo();
    let till = site.cashier();
    let basket = json!({"basket_id": add(&till, json!({"sku": "10047"}))["id"]});
    till.refused("POST", "/v1/basket/return", basket.clone(), (403, "manager_required"));
    let credit = site.ok("POST", "/v1/basket/return", basket.clone());
    assert_eq!(site.send("POST", "/v1/basket/return", basket).0, 409);
    assert_eq!([left_on(&site, &credit["gift_card"]), site.stock_of("10047")], ["15.00", "6"]);
    assert_eq!(site.get("/v1/transactions")["total"], 0);
}

#[test]
fn racing_tills_spend_a_card_and_a_limit_once() {
    let site = Site::demo();
    let add_till = |name: u8| site.ok("POST", "/v1/tills", json!({"name": format!("Lane {name}")}));
    let tills: Vec<_> = (0..6).map(|name| site.with_header("sello-till", text(&add_till(name)["id"]))).collect();
    let (gift, customer) = (sell_gift_card(&site, "25"), add_customer(&site, "35"));
    for (payment, affordable) in [(by_gift_card(&gift, "10"), 2), (on_account("10"), 3)] {
        for till in &tills {
            clear(till);
            add(till, thing("10"));
            serve(till, &customer);
        }
        let mut statuses: Vec<_> = thread::scope(|scope| {
            let races: Vec<_> = tills.iter().map(|till| scope.spawn(|| try_to_pay(till, json!([payment])).0)).collect();
            races.into_iter().map(|race| race.join().unwrap()).collect()
        });
        statuses.sort();
        assert_eq!(statuses, [vec![201; affordable], vec![409; 6 - affordable]].concat());
    }
    assert_eq!([left_on(&site, &gift), owed_by(&site, &customer)], ["5.00", "30.00"]);
}

#[test]
fn a_blocked_sale_leaves_the_card_whole() {
    let site = Site::demo();
    let gift = sell_gift_card(&site, "20");
    site.policy(json!({"on_rejection": "block"}));
    site.faults(json!({"reject": 1}));
    add(&site, thing("20"));
    try_to_pay(&site, json!([by_gift_card(&gift, "20")]));
    let now = site.get(&format!("/v1/gift-cards/{}", text(&gift["code"])));
    assert_eq!(column(&now["movements"], "amount"), ["20.00", "-20.00", "20.00"]);
}

#[test]
fn a_cards_code_is_not_shown_to_whoever_returns_its_goods_or_only_reads() {
    let site = Site::demo();
    let gift = sell_gift_card(&site, "100");
    for (spent, vouchers) in [("10", 0), ("100", 1)] {
        let sale = sell_thing(&site, spent, json!([by_gift_card(&gift, spent)]));
        let refund = site.ok("POST", &site.about(&sale, "/refunds"), json!({"items": [{"line": 0}], "as_paid": true}));
        assert_eq!((refund["vouchers"].as_array().unwrap().len(), left_on(&site, &gift)), (vouchers, "100.00".into()));
    }
    add(&site, thing("10"));
    site.ok("PATCH", "/v1/basket", json!({"part_payments": [by_gift_card(&gift, "5")]}));
    let reader = site.with_key(text(&site.ok("POST", "/v1/keys", json!({"name": "R", "access": "read_only"}))["key"]));
    let shows_code = |api: &Api, path| api.get(path).to_string().contains(text(&gift["code"]));
    assert!(shows_code(&site, "/v1/basket") && !shows_code(&reader, "/v1/basket") && !shows_code(&site, "/v1/display"));
}
