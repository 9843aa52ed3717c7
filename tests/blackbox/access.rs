//! Every route in the OpenAPI description, with every kind of key and with hostile input.

use std::collections::BTreeSet;

use crate::{
    routes::{Needs, Needs::*, Person, ROUTES},
    support::*,
};

fn guarded() -> impl Iterator<Item = (&'static str, Needs)> {
    ROUTES.iter().map(|(route, needs, _)| (*route, *needs)).filter(|(_, needs)| *needs != Nothing)
}

#[test]
fn every_route_has_its_permission_decided() {
    let description = Site::demo().with_key("").get("/openapi.json");
    let mut described = BTreeSet::new();
    for (path, item) in description["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            described.insert((format!("{} {path}", method.to_uppercase()), operation.get("security").is_some()));
        }
    }
    assert_eq!(described, ROUTES.iter().map(|(route, needs, _)| (route.to_string(), *needs != Nothing)).collect());
}

#[test]
fn missing_wrong_revoked_and_read_only_keys_change_nothing() {
    let shop = Stocked::new();
    let site = &shop.site;
    let revoked = site.ok("POST", "/v1/keys", json!({"name": "Old"}));
    site.with_key(text(&revoked["key"])).get("/v1/status");
    site.with_key("").refused("GET", "/v1/no-such-route", Value::Null, (401, "unauthorized"));
    site.cli(&format!("key revoke {}", text(&revoked["id"])));
    assert!(site.cli("key list").contains("revoked\tOld"));
    let read_only = site.with_key(&site.cli("key create --read-only"));
    let before = shop.snapshot();

    for (route, needs) in guarded() {
        for key in ["", "fsk_test_0000", text(&revoked["key"])] {
            let (status, answer) = shop.call(&site.with_key(key), route);
            let refusals = [(401, "unauthorized"), (429, "too_many_failed_logins")];
            assert!(refusals.contains(&(status, text(&answer["code"]))), "{route} with {key:?}: {answer}");
        }
        let expected = match (route, needs) {
            // The demo regime has no table, and no goods invoices.
            ("GET /v1/regime/table", _) => 404,
            ("GET /v1/transactions/{id}/return-recipient", _) => 400,
            ("GET /v1/transactions/{id}/xml", _) => 409,
            // The shop is in no chain.
            ("GET /v1/office/sales", _) => 400,
            ("GET /v1/office/shops" | "GET /v1/products/{id}/elsewhere", AnyKey) => 409,
            (_, AnyKey) => 200,
            _ => 403,
        };
        assert_eq!(shop.call(&read_only, route).0, expected, "{route}");
    }
    site.refused("GET", "/v1/no-such-route", Value::Null, (404, "not_found"));
    site.refused("POST", "/desktop/demo-shop", Value::Null, (404, "not_found"));
    site.refused("DELETE", "/v1/policy", Value::Null, (405, "method_not_allowed"));
    assert_eq!(shop.snapshot(), before);
}

#[test]
fn a_cashier_is_refused_on_each_manager_route_and_a_locked_till_on_nearly_all() {
    let shop = Stocked::new();
    let till = shop.site.cashier();
    let code = |api: &Api, route| shop.call(api, route).1["code"].as_str().unwrap_or_default().to_owned();
    let routes_for = |person| ROUTES.iter().filter(move |(.., needed)| *needed == person).map(|(route, ..)| *route);
    let before = shop.snapshot();
    routes_for(Person::Manager).for_each(|route| assert_eq!(code(&till, route), "manager_required", "{route}"));
    assert_eq!(code(&till.with_header("sello-manager-pin", "1357"), "POST /v1/no-sale"), "wrong_pin");
    till.ok("DELETE", "/v1/till-session", Value::Null);
    for route in routes_for(Person::Manager).chain(routes_for(Person::Cashier)) {
        assert_eq!(code(&till.with_header("sello-manager-pin", "2468"), route), "till_locked", "{route}");
    }
    assert_eq!(shop.snapshot(), before);

    till.ok("POST", "/v1/till-session", json!({"pin": "1357"}));
    routes_for(Person::Cashier).for_each(|route| assert_ne!(shop.call(&till, route).0, 403, "{route}"));
}

#[test]
fn nothing_crosses_to_another_tenant() {
    let shop = Stocked::new();
    let (site, before) = (&shop.site, shop.snapshot());
    let (neighbour, sale) = (site.neighbour(), site.get("/v1/transactions")["data"][0].clone());
    let mut ours: Vec<&str> = shop.ids.iter().map(|(_, id)| id.as_str()).collect();
    ours.extend([text(&sale["account_id"]), "Corner Market", "Sourdough"]);

    for (route, _) in guarded() {
        let (status, answer) = shop.call(&neighbour, route);
        let names_ours = route.contains('{') && !route.contains("{provider}") && !route.contains("/managed/");
        assert!(if names_ours { status == 404 } else { status < 500 }, "{route}: {status} {answer}");
        assert!(!ours.iter().any(|secret| answer.to_string().contains(secret)), "{route}: {answer}");
    }
    let at_our_till = neighbour.with_header("sello-till", text(&sale["till_id"]));
    at_our_till.refused("GET", "/v1/basket", Value::Null, (404, "not_found"));
    at_our_till.refused("POST", "/v1/transactions", coffee(), (404, "not_found"));
    neighbour.refused("POST", "/v1/print-jobs", json!({"transaction_id": sale["id"]}), (404, "not_found"));
    neighbour.refused("POST", "/v1/basket/lines", json!({"sku": "10001"}), (400, "unknown_product"));
    assert_eq!(shop.snapshot(), before);

    let keyed = |api: &Api| {
        api.try_send("POST", "/v1/transactions", Some(coffee().to_string()), &[("idempotency-key", "k")]).unwrap().1
    };
    let (our_sale, their_sale) = (keyed(site), keyed(&neighbour));
    assert_eq!(
        [&our_sale["outcome"], &their_sale["outcome"], &their_sale["document"]["number"]],
        ["provisional", "stamped", "T1-000001"]
    );
    assert!(site.refusal("key create").contains("--tenant"));
}

#[test]
fn hostile_bodies_get_a_4xx_in_the_error_shape() {
    let shop = Stocked::new();
    let description = shop.site.get("/openapi.json");
    let nested = |opening: &str| format!("{{\"items\":{}", opening.repeat(100_000));
    let bodies = [
        ("{\"items\": [".to_owned(), 400),
        ("{} {}".to_owned(), 400),
        ("[]".to_owned(), 400),
        ("null".to_owned(), 400),
        ("\u{0}\u{1b}".to_owned(), 400),
        (r#"{"items": 5, "name": [], "reason": {}, "url": 1, "queue_limit": "x", "secret": 1}"#.to_owned(), 400),
        (r#"{"items": [{"sku": "10001", "quantity": 1e999}]}"#.to_owned(), 400),
        (format!(r#"{{"items": [{{"sku": "10001", "quantity": {0}}}], "queue_limit": {0}}}"#, "9".repeat(300)), 400),
        (nested("["), 400),
        (nested("{\"a\":"), 400),
        (format!("{{\"name\": \"{}\"}}", "x".repeat(2 << 20)), 413),
    ];
    for (route, ..) in ROUTES {
        let (method, pattern) = route.split_once(' ').unwrap();
        // Parking a basket was released without a body, and so ignores one that it cannot use.
        let body = description["paths"][pattern][method.to_lowercase()].get("requestBody");
        if body.is_none() || *route == "POST /v1/parked-baskets" {
            continue;
        }
        let takes_a_file = ["/v1/catalogue/", "/v1/regime/table", "/import", "/picture", "/file"]
            .iter()
            .any(|it| pattern.contains(it));
        for (body, expected) in bodies.iter().filter(|(_, expected)| !takes_a_file || *expected != 413) {
            let (status, answer) = shop.site.try_send(method, &shop.address(route).1, Some(body.clone()), &[]).unwrap();
            assert_eq!(status, *expected, "{route} with {:.60}: {answer}", body);
            assert!(answer["code"].is_string() && text(&answer["error"]).len() < 2_000, "{route}: {answer}");
        }
    }
    shop.site.refused("GET", "/v1/transactions/%00%ff", Value::Null, (404, "not_found"));
    assert!(!std::fs::read_to_string(shop.site.path("log")).unwrap().contains("panicked"));
}

#[test]
fn failed_logins_are_limited_without_locking_good_keys_out() {
    let site = Site::demo();
    let guesser = site.with_key("fsk_test_guess");
    until("the limit", || (0..50).any(|_| guesser.send("GET", "/v1/status", Value::Null).0 == 429));
    site.get("/v1/status");
}

#[test]
fn a_sign_in_token_works_once_and_binds_its_till() {
    let site = Site::demo();
    let till = site.second_till().header.unwrap().1;
    let token = json!({"token": site.cli(&format!("sign-in --till {till}"))});
    let browser = site.with_key(text(&site.with_key("").ok("POST", "/session", token.clone())["key"]));
    assert_eq!(browser.ring_up("10001", "card")["document"]["number"], "T2-000001");
    site.with_key("").refused("POST", "/session", token, (401, "unauthorized"));
}
