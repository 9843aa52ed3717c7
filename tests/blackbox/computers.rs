//! A shop on several computers, each a process with a data folder of its own.

use std::{
    collections::BTreeSet,
    fs,
    net::TcpListener,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    thread,
    time::Duration,
};

use crate::support::{
    printer::{Mood, Printer, network},
    receiver::Receiver,
    *,
};

fn join(home: &Site, name: &str) -> Site {
    let till = home.ok("POST", "/v1/tills", json!({"name": name}));
    let code = home.ok("POST", &format!("/v1/tills/{}/sign-in", text(&till["id"])), Value::Null)["token"].take();
    let mut site = Site::new_computer();
    site.cli(&format!("join {} {}", home.url, text(&code)));
    site.api.key = site.cli("key create");
    site.start();
    site
}

fn computer(at: &Api, name: &str) -> Value {
    rows(&at.get("/v1/computers")).iter().find(|computer| computer["name"] == name).expect(name).clone()
}

fn is_on_its_own(till: &Api) -> bool {
    till.get("/v1/status")["computer"]["is_on_its_own"] == true
}

fn numbers(at: &Api) -> BTreeSet<String> {
    at.all("/v1/transactions").iter().map(|sale| text(&sale["document"]["number"]).to_owned()).collect()
}

/// Stops the selling, also when the test fails.
struct ClosingTime<'a>(&'a AtomicBool);

impl Drop for ClosingTime<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

/// Rings up and pays until told to stop or the computer dies. Returns the numbers that it was told.
fn keep_selling(till: &Api, sold: &AtomicUsize, is_closing: &AtomicBool) -> Vec<String> {
    let post = |path, body: Value| till.try_send("POST", path, Some(body.to_string()), &[]).ok();
    let mut numbers = Vec::new();
    while !is_closing.load(SeqCst) {
        let Some((_, basket)) = post("/v1/basket/lines", json!({"sku": "10001"})) else { break };
        let payment = json!({"basket_id": basket["id"], "payments": [{"method": "cash", "amount": "5"}]});
        let Some((status, sale)) = post("/v1/basket/pay", payment) else { break };
        assert_eq!((status, text(&sale["outcome"])), (201, "stamped"), "{sale}");
        numbers.push(text(&sale["document"]["number"]).to_owned());
        sold.fetch_add(1, SeqCst);
        thread::sleep(Duration::from_millis(50));
    }
    numbers
}

#[test]
fn two_tills_sell_and_print_while_their_home_is_killed_and_one_takes_its_place() {
    let mut home = Site::demo();
    let stock_at_first: usize = home.stock_of("10001").parse().unwrap();
    let tills = ["Terrace", "Kiosk"].map(|name| join(&home, name));
    let printers = tills.each_ref().map(|till| {
        let printer = Printer::new(Mood::Ready);
        till.ok("PUT", "/v1/printer", network(printer.listen(TcpListener::bind("127.0.0.1:0").unwrap())));
        printer
    });
    let [terrace, kiosk] = &tills;

    let (sold, is_closing) = ([(); 3].map(|()| AtomicUsize::new(0)), AtomicBool::new(false));
    let counters = [terrace.api.clone(), kiosk.api.clone(), home.api.clone()];
    let told: Vec<Vec<String>> = thread::scope(|scope| {
        let closing_time = ClosingTime(&is_closing);
        let selling =
            counters.iter().zip(&sold).map(|(till, sold)| scope.spawn(|| keep_selling(till, sold, &is_closing)));
        let selling: Vec<_> = selling.collect();
        let sell_more = |tills: &[AtomicUsize]| {
            let before: Vec<usize> = tills.iter().map(|sold| sold.load(SeqCst)).collect();
            until("more sales", || tills.iter().zip(&before).all(|(sold, before)| sold.load(SeqCst) >= before + 5));
        };
        sell_more(&sold);
        until("a sale of each till at the home", || {
            let sales = home.get("/v1/transactions?limit=100");
            BTreeSet::from_iter(column(&sales["data"], "till_id")).len() == 3
        });
        home.kill();
        until("the tills notice", || tills.iter().all(|till| is_on_its_own(till)));
        sell_more(&sold[..2]);
        terrace.ok("POST", "/v1/computers/promote", json!({}));
        until("the other till follow", || kiosk.get("/v1/status")["computer"]["home_name"] == "Terrace");
        sell_more(&sold[..2]);
        drop(closing_time);
        selling.into_iter().map(|till| till.join().unwrap()).collect()
    });
    for (printer, numbers) in printers.iter().zip(&told) {
        let papers = printer.once_printed(numbers.len());
        assert!(papers.iter().zip(numbers).all(|(paper, number)| paper.contains(number)));
    }

    home.start();
    until("the old home step down", || home.get("/v1/status")["computer"]["is_home"] == false);
    let all = [&home, terrace, kiosk];
    all.iter().for_each(|site| site.once_queue_is_empty());
    until("the same sales everywhere", || all.iter().all(|site| numbers(site) == numbers(&home)));
    let kept = numbers(kiosk);
    assert!(told.iter().flatten().all(|number| kept.contains(number)));
    assert_eq!(kiosk.get("/v1/transactions")["total"], kept.len());
    // The sale that the home died in may have been stamped, and is then on its way through the queue.
    let stamps = || all.iter().flat_map(|site| site.stamps()).collect::<Vec<_>>();
    until("a stamp for each sale", || stamps().len() >= kept.len());
    assert_eq!(stamps().len(), kept.len());
    for site in all {
        assert_eq!(site.stock_of("10001"), (stock_at_first as i64 - kept.len() as i64).to_string());
        site.cli("verify");
    }

    // The old home now passes its edits on.
    let path = format!("/v1/products/{}", text(&home.product("10001")["id"]));
    assert_eq!(home.ok("PATCH", &path, json!({"price": "4.95"}))["price"], "4.95");
    assert_eq!([&home.get(&path)["price"], &terrace.get(&path)["price"]], ["4.95"; 2]);
}

#[test]
fn a_till_passes_edits_to_its_home_which_alone_tells_webhooks_and_later_retires_it() {
    let mut home = Site::demo();
    let mut till = join(&home, "Terrace");
    let receiver = Receiver::answering("200 OK");
    let keyed = || {
        till.try_send(
            "POST",
            "/v1/webhooks",
            Some(json!({"url": receiver.url}).to_string()),
            &[("idempotency-key", "once")],
        )
    };
    assert_eq!(keyed().unwrap().1["id"], keyed().unwrap().1["id"]);
    till.go_offline();
    let sale = till.sell();
    till.heal();
    assert!(receiver.once_hit(1)[0].body.to_string().contains(text(&sale["id"])));
    let listed = computer(&home, "Terrace");
    assert_eq!((&listed["version"], &listed["is_in_reach"]), (&json!(env!("CARGO_PKG_VERSION")), &json!(true)));

    // Each start has another port, so they have to find each other by name.
    till.kill();
    home.crash_and_restart();
    till.start();
    until("the till find its home", || computer(&till, "Till 1")["address"] == *home.url);
    let id = text(&listed["id"]);
    for _ in 0..2 {
        home.ok("PUT", &format!("/v1/computers/{id}/address"), json!({"url": till.url}));
    }
    home.refused("POST", &format!("/v1/computers/{id}/retire"), json!({}), (409, "computer_is_on"));

    till.kill();
    for _ in 0..2 {
        assert!(home.cli(&format!("computers retire {id}")).contains("replace the shop's certificate"));
    }
    assert!(home.cli("computers list").contains(&format!("{id}\tretired")));
    assert_eq!(receiver.hits().len(), 1);
    till.start_with("");
    until("the till learn of it", || till.get("/v1/status")["computer"]["is_dismissed"] == true);
    till.refused("POST", "/v1/transactions", coffee(), (409, "computer_retired"));
}

/// Each system has a TLS of its own to pin a certificate with.
#[test]
fn a_home_with_its_own_certificate_is_joined() {
    let mut home = Site::demo();
    home.sell();
    home.kill();
    home.start_with("--self-signed");
    assert!(home.url.starts_with("https://"));
    let till = Site::new_computer();
    till.cli(&format!("join {} {}", home.url, home.cli("sign-in")));
    assert!(till.cli("verify").contains("Sales: 1."));
}

#[test]
fn a_shop_from_format_1_is_joined_once_per_code_and_only_from_an_empty_folder() {
    let mut home = Site::stopped();
    fs::write(home.path("ledger.db"), include_bytes!("../formats/ledger-1.db")).unwrap();
    home.api.key = home.cli("key create");
    home.start();
    let joining = format!("join {} {}", home.url, home.cli("sign-in"));
    assert!(Site::stopped().refusal(&joining).contains("holds a shop already"));

    let till = Site::new_computer();
    let without_tls = Site::new_computer().refusal(&joining.replace("http://", ""));
    assert!(without_tls.contains("does not answer in HTTPS"), "{without_tls}");
    assert_eq!(till.cli(&joining), till.cli(&joining));
    assert!(till.refusal(&format!("join {} {}", home.url, home.cli("sign-in"))).contains("holds a shop already"));
    assert!(till.cli("verify").contains("Sales: 4."));
    assert!(Site::new_computer().refusal(&joining).contains("code"));
    let stranger = home.with_key("fsk_test_0000");
    stranger.refused("POST", "/peers", json!({}), (401, "unauthorized"));
}

#[test]
fn another_computers_refusal_is_in_the_shops_language() {
    let (home, stranger) = (Site::demo(), Site::demo());
    let _till = join(&home, "Terrace");
    home.ok("PATCH", "/v1/shop", json!({"language": "es"}));
    let address = format!("/v1/computers/{}/address", text(&computer(&home, "Terrace")["id"]));
    let refusal = home.refused("PUT", &address, json!({"url": stranger.url}), (409, "computer_unreachable"));
    assert!(text(&refusal["error"]).contains("Ese ordenador no"), "{refusal}");
}

#[test]
fn a_card_sale_is_refunded_at_another_computer_and_paid_back_once_by_its_own() {
    let home = Site::demo();
    let till = join(&home, "Terrace");
    home.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    home.once_charge_is(&home.ok("POST", "/v1/basket/charges", json!({"method": "card"})), "approved");
    let basket = home.get("/v1/basket");
    let sale =
        home.ok("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": basket["part_payments"]}));
    until("the till hear of it", || numbers(&till).len() == 1);
    let refund = till.ok("POST", &till.about(&sale, "/refunds"), json!({"items": [{"line": 0}], "as_paid": true}));
    assert_eq!(refund["outcome"], "stamped");
    until("the money go back", || home.get("/v1/demo-terminal/charges")["data"][0]["refunded"] == "4.35");
    assert_eq!(till.get("/v1/demo-terminal/charges")["data"], json!([]));
}

#[test]
fn a_cashier_spends_a_card_out_of_reach_only_with_a_managers_pin_and_within_the_allowance() {
    let mut home = Site::demo();
    home.ok("PUT", "/v1/computers/allowance", json!({"amount": "5"}));
    let card =
        home.ok("POST", "/v1/gift-cards", json!({"amount": "20", "payments": [{"method": "cash", "amount": "20"}]}));
    let till = join(&home, "Terrace");
    let cashier = till.cashier();
    home.kill();
    until("the till miss its home", || is_on_its_own(&till));
    let add_coffee_and_pay = |amount: &str| {
        let basket = cashier.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
        let payment = json!({"method": "other", "kind": "gift_card", "reference": card["code"], "amount": amount});
        json!({"basket_id": basket["id"], "payments": [payment]})
    };
    let approved = cashier.with_header("sello-manager-pin", "2468");

    let for_one = add_coffee_and_pay("4.35");
    cashier.refused("POST", "/v1/basket/pay", for_one.clone(), (403, "manager_required"));
    assert_eq!(approved.ok("POST", "/v1/basket/pay", for_one)["outcome"], "stamped");
    add_coffee_and_pay("4.35");
    approved.refused("POST", "/v1/basket/pay", add_coffee_and_pay("8.70"), (409, "out_of_reach"));
}

#[test]
fn a_home_restored_from_an_old_backup_gets_the_rest_from_its_till_and_spends_nothing_twice() {
    let mut home = Site::demo();
    let mut till = join(&home, "Terrace");
    let card =
        home.ok("POST", "/v1/gift-cards", json!({"amount": "20", "payments": [{"method": "cash", "amount": "20"}]}));
    let by_card = |amount| {
        let payment = json!({"method": "other", "kind": "gift_card", "reference": card["code"], "amount": amount});
        json!({"items": [{"description": "Cake", "unit_price": amount, "tax_percent": "10"}], "payments": [payment]})
    };
    let backups = tempfile::tempdir().unwrap();
    let backup = backups.path().join("early.db");
    home.cli(&format!("backup {}", backup.display()));
    home.ok("POST", "/v1/transactions", by_card("5"));
    until("the till hear of the card", || numbers(&till).len() == 1);
    till.ok("POST", "/v1/transactions", by_card("7"));
    until("both have both", || numbers(&home).len() == 2 && numbers(&till).len() == 2);
    until("the hold end", || computer(&till, "Terrace")["unsent"] == 0);
    till.kill();
    // Only a witness is left of this one.
    home.ok("POST", "/v1/transactions", by_card("1"));
    home.kill();
    ["ledger.db", "backups"].iter().for_each(|start| remove_from(&home.path(""), start));
    home.cli(&format!("restore {}", backup.display()));
    home.start();
    home.refused("POST", "/v1/transactions", by_card("20"), (409, "out_of_reach"));

    till.start();
    let balance = |at: &Site| at.get(&format!("/v1/gift-cards/{}", text(&card["code"])))["balance"].take();
    until("the balance be right on both", || balance(&home) == "7.00" && balance(&till) == "7.00");
    home.ok("POST", "/v1/transactions", by_card("7"));
    until("the same sales on both", || numbers(&home).len() == 3 && numbers(&till) == numbers(&home));
    for site in [&home, &till] {
        site.cli("verify");
        assert_eq!(site.get("/v1/computers")["clashes"], json!([]));
    }
}
