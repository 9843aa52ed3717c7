//! A request that is sent again under its `Idempotency-Key` changes nothing.

use std::{collections::BTreeSet, thread};

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::support::{mail_server::MailServer, receiver::Receiver, *};

/// The demo shop has no use for these, so they are refused, twice alike. `simulation/repeats.rs` does the regimes' own.
const OF_REAL_REGIMES: [&str; 11] = [
    "PUT /v1/basket/pix-code",
    "POST /v1/payment-accounts/{provider}/test",
    "PUT /v1/regime",
    "POST /v1/regime/rows",
    "PATCH /v1/regime/rows",
    "POST /v1/regime/remove",
    "PUT /v1/regime/table",
    "POST /v1/go-live",
    "POST /v1/transactions/{id}/invoice",
    "POST /v1/transactions/{id}/replace-invoice",
    "POST /v1/transactions/{id}/return-invoice",
];

/// The same, since it has one computer. `computers.rs` repeats them where they apply.
const OF_SEVERAL_COMPUTERS: [&str; 2] = ["PUT /v1/computers/{id}/address", "POST /v1/computers/{id}/retire"];

/// The same, since it is in no chain. `chain` repeats them.
const OF_A_CHAIN: [&str; 6] = [
    "PUT /v1/office",
    "DELETE /v1/office",
    "POST /v1/office/preview",
    "POST /v1/office/returns",
    "POST /v1/transfers",
    "POST /v1/transfers/{id}/receive",
];

fn keyed(api: &Api, key: &str, method: &str, path: &str, body: &Value) -> (u16, Value) {
    api.try_send(method, path, (!body.is_null()).then(|| body.to_string()), &[("idempotency-key", key)]).unwrap()
}

/// A sale that waits for a person.
fn rejected_sale(site: &Site) -> Value {
    site.policy(json!({"on_rejection": "pending"}));
    site.faults(json!({"reject": 1}));
    site.once_queue_is_settled();
    let sale = site.sell();
    site.go_offline();
    sale
}

/// A customer who does not pay, and for a route that needs one, their charge.
fn with_a_charge(site: &Site, route: &str) -> (String, Value) {
    site.ok("PUT", "/v1/demo-terminal/faults", json!({"hesitate": 1}));
    let pix = json!({"method": "transfer"});
    if route == "POST /v1/basket/charges" {
        return ("/v1/basket/charges".into(), pix);
    }
    let charge = site.ok("POST", "/v1/basket/charges", pix);
    until("the code", || !site.get("/v1/basket")["pix_code"].is_null());
    (route["POST ".len()..].replace("{id}", text(&charge["id"])), Stocked::body(route))
}

/// Stops the customer's charge, which would otherwise move on between two looks.
fn let_charges_end(site: &Site) {
    for charge in rows(&site.get("/v1/charges?unsettled=true")) {
        site.ok("POST", &format!("/v1/charges/{}/cancel", text(&charge["id"])), Value::Null);
        site.once_charge_is(charge, "declined");
    }
}

/// Makes the shop ready for the route, and returns a request that it takes.
fn prepare(shop: &Stocked, route: &str) -> (String, Value) {
    let site = &shop.site;
    let file = json!({"file": BASE64_STANDARD.encode("name,price,tax,stock\nTea,2.50,10,7")});
    let printer = printer::settings(json!({"kind": "device", "path": site.path("elsewhere")}));
    let body = match route {
        "POST /v1/transactions/{id}/correct" => return (site.about(&rejected_sale(site), "/correct"), json!({})),
        "POST /v1/transactions/{id}/leave-to-accountant" => {
            return (site.about(&rejected_sale(site), "/leave-to-accountant"), json!({"reason": "Lost cause"}));
        }
        "POST /v1/shift" => {
            site.ok("POST", "/v1/shift/close", json!({"counted": "0"}));
            json!({"float": "100"})
        }
        "POST /v1/basket/pay" => {
            json!({"basket_id": site.get("/v1/basket")["id"], "payments": [{"method": "cash", "amount": "5"}]})
        }
        "DELETE /v1/customers/{id}" => {
            shop.call(site, "POST /v1/customers/{id}/adjustments");
            Value::Null
        }
        "PUT /v1/basket/exchange" => {
            json!({"transaction_id": site.get("/v1/transactions")["data"][0]["id"], "items": [{"line": 0}]})
        }
        "POST /v1/basket/return" => json!({"basket_id": site.get("/v1/basket")["id"]}),
        "POST /v1/basket/charges" | "POST /v1/charges/{id}/rulings" | "POST /v1/basket/pix-code/print" => {
            return with_a_charge(site, route);
        }
        "PUT /v1/basket/pix-code" | "PUT /v1/demo-terminal/faults" => json!({}),
        "POST /v1/products/{id}/merge" => json!({"into": site.product("10007")["id"]}),
        "PUT /v1/terminal" => json!({"kind": "demo"}),
        "PUT /v1/payment-accounts/{provider}" => {
            json!({"merchant_code": "M1", "app_id": "till", "api_key": "not-a-real-key", "affiliate_key": "nor-is-this"})
        }
        "PUT /v1/categories" => json!({"categories": []}),
        "PUT /v1/favourites" => json!({"product_ids": []}),
        "PUT /v1/mail-server" => MailServer::start().settings(),
        "POST /v1/scale-labels/preview" => json!({"layouts": ["20IIIIIWWWWWC"], "code": "2010005003478"}),
        "POST /v1/basket/lines" => json!({"sku": "10001"}),
        "PATCH /v1/basket" => json!({"note": "No bag"}),
        "POST /v1/basket/tender" => json!({"payments": []}),
        "PUT /v1/backups" => json!({"folder": null, "every_hours": 6, "keep": 3}),
        "PATCH /v1/backups" => json!({"keep": 3}),
        "PATCH /v1/branding" => json!({"footer": "Thank you"}),
        "POST /v1/catalogue/import" | "POST /v1/catalogue/preview" | "POST /v1/customers/import" => file,
        "PUT /v1/credentials" => json!({"secret": "demo_other"}),
        "PUT /v1/demo-authority/faults" => json!({"down": true, "latency_ms": 1}),
        "POST /v1/keys" | "POST /v1/tills" | "PATCH /v1/shop" | "PATCH /v1/products/{id}" | "PATCH /v1/staff/{id}" => {
            json!({"name": "Renamed"})
        }
        "POST /v1/lost-answers" => json!({"method": "POST", "path": "/v1/no-sale", "idempotency_key": "other"}),
        "PATCH /v1/policy" => json!({"queue_limit": 77}),
        "PUT /v1/printer" | "PATCH /v1/printer" => printer,
        "POST /v1/products" => json!({"name": "Tea", "price": "2.50", "tax_percent": "10"}),
        "PATCH /v1/products" => json!({"with_tax_percent": "10", "tax_percent": "4"}),
        "POST /v1/goods-receipts" => json!({"items": [{"sku": "10001", "quantity": "5", "unit_cost": "3.00"}]}),
        "POST /v1/goods-receipts/{id}/products" => {
            let file = json!({"file": BASE64_STANDARD.encode("name,quantity,cost\nGreen tea,4,1.20")});
            let delivery = site.ok("POST", "/v1/goods-receipts/file", file);
            return (format!("/v1/goods-receipts/{}/products", text(&delivery["id"])), Stocked::body(route));
        }
        "POST /v1/stocktakes" => json!({"category": "Bakery"}),
        "POST /v1/labels/print" => json!({"category": "Bakery"}),
        "POST /v1/rejections/correct" => json!({"code": "E1"}),
        "POST /v1/setup/finish" => json!({"on_rejection": "block", "on_offline": "pending"}),
        "POST /v1/shift/cash" => json!({"direction": "out", "amount": "30", "reason": "Window cleaner"}),
        "POST /v1/shift/close" => json!({"counted": "12"}),
        "PUT /v1/staff" | "POST /v1/staff" => json!({"name": "Rita", "role": "cashier", "pin": "4321"}),
        "PUT /v1/till-rules" => site.get("/v1/till-rules"),
        "PATCH /v1/till-rules" => json!({"idle_lock_s": 60}),
        "POST /v1/till-session" => json!({"pin": "9999"}),
        "POST /v1/transactions" => coffee(),
        "POST /v1/webhooks" => json!({"url": Receiver::answering("200 OK").url}),
        _ => Stocked::body(route),
    };
    (shop.address(route).1, body)
}

fn changing_routes(site: &Site) -> BTreeSet<String> {
    let mut routes = BTreeSet::new();
    for (path, item) in site.get("/openapi.json")["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            if method != "get" && path.starts_with("/v1/") {
                assert!(column(&operation["parameters"], "name").contains(&"Idempotency-Key"), "{method} {path}");
                routes.insert(format!("{} {path}", method.to_uppercase()));
            }
        }
    }
    routes
}

/// Sends the route's request twice to a shop of its own, and returns how many secrets the first answer showed.
fn repeat(route: &str) -> usize {
    let shop = Stocked::new();
    let site = &shop.site;
    let method = shop.address(route).0;
    let (path, body) = prepare(&shop, route);
    let (status, mut first) = keyed(site, "once", method, &path, &body);
    let is_of_no_use = [&OF_REAL_REGIMES[..], &OF_SEVERAL_COMPUTERS, &OF_A_CHAIN].concat().contains(&route);
    assert_eq!(status < 300, !is_of_no_use, "{route}: {status} {first}");
    shop.once_deliveries_are_made();
    let_charges_end(site);
    let before = shop.snapshot();

    let again = keyed(site, "once", method, &path, &body);
    let mut secrets = 0;
    for name in ["key", "secret", "token"] {
        if let Some(secret) = first.as_object_mut().and_then(|fields| fields.remove(name)) {
            secrets += 1;
            for file in ["ledger.db", "ledger.db-wal"] {
                assert!(!contains(&std::fs::read(site.path(file)).unwrap(), text(&secret).as_bytes()), "{route}");
            }
        }
    }
    assert_eq!(again, (status, first), "{route}");
    assert_eq!(shop.snapshot(), before, "{route}");
    secrets
}

#[test]
fn every_changing_route_does_its_work_once_and_shows_no_secret_again() {
    let routes = Vec::from_iter(changing_routes(&Site::demo()));
    // One after another, these would outlast every other test by a minute.
    let secrets: usize = thread::scope(|scope| {
        let shares = routes.chunks(routes.len().div_ceil(3));
        let workers: Vec<_> =
            shares.map(|share| scope.spawn(|| share.iter().map(|it| repeat(it)).sum::<usize>())).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    assert_eq!(secrets, 3);
}

fn cash_out(amount: &str) -> Value {
    json!({"direction": "out", "amount": amount, "reason": "Window cleaner"})
}

fn movements(site: &Site) -> Vec<String> {
    column(&site.get("/v1/shift")["shift"]["movements"], "amount").into_iter().map(String::from).collect()
}

#[test]
fn a_key_is_spent_by_what_is_recorded_and_counts_within_its_route() {
    let mut site = Site::demo();
    let send = |site: &Site, body: &Value| keyed(site, "k", "POST", "/v1/shift/cash", body);
    assert_eq!(send(&site, &cash_out("30")).1["code"], "no_shift");
    assert_eq!(keyed(&site, "k", "POST", "/v1/shift", &json!({"float": "100"})).0, 200);
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(send(&site, &cash_out("30")).0, 200));
        }
    });
    site.crash_and_restart();
    let respaced = r#" {"reason": "Window cleaner", "amount": "30", "direction": "out"} "#.to_owned();
    assert_eq!(site.try_send("POST", "/v1/shift/cash", Some(respaced), &[("idempotency-key", "k")]).unwrap().0, 200);
    assert_eq!(send(&site, &cash_out("31")).1["code"], "idempotency_conflict");
    assert_eq!(keyed(&site.second_till(), "k", "POST", "/v1/shift/cash", &cash_out("30")).0, 409);
    assert_eq!(movements(&site), ["-30.00"]);
    assert_eq!(keyed(&site.neighbour(), "k", "POST", "/v1/shift", &json!({"float": "5"})).1["shift"]["float"], "5.00");
}

#[test]
fn the_key_is_spent_in_the_same_commit_as_the_work() {
    let site = Site::demo();
    site.ok("POST", "/v1/shift", json!({"float": "100"}));
    site.sql("CREATE TRIGGER crash BEFORE UPDATE ON intents BEGIN SELECT RAISE(ABORT, 'stopped'); END").unwrap();
    assert_eq!(keyed(&site, "k", "POST", "/v1/shift/cash", &cash_out("30")).0, 200);
    assert_eq!(keyed(&site, "k", "POST", "/v1/shift/cash", &cash_out("30")).1["code"], "already_recorded");
    assert_eq!(movements(&site), ["-30.00"]);
}

#[test]
fn a_client_finds_out_what_became_of_a_request_and_one_given_up_never_counts() {
    let site = Site::demo();
    site.ok("POST", "/v1/shift", json!({"float": "100"}));
    let refunds = site.about(&site.ring_up("10001", "cash"), "/refunds");
    let refund = json!({"items": [{"line": 0}], "method": "cash"});
    for (path, body) in [("/v1/shift/cash", cash_out("30")), (&refunds, refund)] {
        let was_recorded = |key| {
            let lost = json!({"method": "POST", "path": path, "idempotency_key": key});
            site.ok("POST", "/v1/lost-answers", lost)["recorded"] == true
        };
        assert!(!was_recorded("late"));
        assert_eq!(keyed(&site, "late", "POST", path, &body).1["code"], "given_up");
        assert!(keyed(&site, "arrived", "POST", path, &body).0 < 300);
        assert_eq!([was_recorded("late"), was_recorded("arrived")], [false, true], "{path}");
    }
    assert_eq!((movements(&site), &site.get("/v1/transactions")["total"]), (vec!["-30.00".into()], &json!(2)));
}
