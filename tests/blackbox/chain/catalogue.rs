//! What comes down from the office, and how a shop's own things fare beside it.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{Days, Utc};

use super::*;

const MANAGED: (u16, &str) = (409, "managed_by_office");

fn add(at: &Api, sku: &str, name: &str, barcode: &str, price: &str) -> Value {
    let barcodes = Vec::from_iter((!barcode.is_empty()).then_some(barcode));
    at.ok(
        "POST",
        "/v1/products",
        json!({"sku": sku, "name": name, "barcodes": barcodes, "price": price, "tax_percent": "10"}),
    )
}

fn path(of: &str, thing: &Value, rest: &str) -> String {
    format!("/v1/{of}/{}{rest}", text(&thing["id"]))
}

/// The name and price that a scan or a typed SKU rings up.
fn rings(shop: &Api, by: &str, code: &str) -> String {
    let order = json!({"items": [{by: code}], "payments": [{"method": "cash", "amount": "50"}], "apply_offers": true});
    let sale = shop.ok("POST", "/v1/transactions", order);
    format!("{} {}", text(&sale["items"][0]["description"]), text(&sale["total"]))
}

#[test]
fn products_are_matched_by_barcode_and_a_clash_of_skus_turns_none_into_another() {
    let office = HeadOffice::new();
    let chains_milk = add(&office, "1", "Whole milk 1 l", "9520000000011", "1.20");
    add(&office, "2", "Soap", "9520000000028", "2.50");
    add(&office, "3", "Espresso", "", "1.40");
    add(&office, "4", "Water", "9520000000042", "0.80");
    let mut shop = Site::empty_shop();
    shop.start();
    let milk = add(&shop, "77", "Milk", "9520000000011", "1.10");
    let ham = add(&shop, "2", "Ham", "9520000000035", "4.00");
    add(&shop, "3", "ESPRESSO", "", "1.30");
    add(&shop, "4", "Water", "9520000000059", "0.60");
    shop.ok(
        "POST",
        &path("products", &milk, "/stock"),
        json!({"kind": "receipt", "quantity": "10", "unit_cost": "0.70"}),
    );
    assert_eq!(rings(&shop, "sku", "77"), "Milk 1.10");

    let invitation = json!({"address": office.url, "code": office.cli("invite").to_lowercase()});
    let preview = shop.ok("POST", "/v1/office/preview", invitation.clone());
    assert_eq!(["matched", "added", "own"].map(|count| preview[count].as_u64().unwrap()), [2, 2, 2]);
    assert_eq!(
        (column(&preview["changed"], "price"), column(&preview["clashes"], "own_name")),
        (vec!["1.20", "1.40"], vec!["Ham", "Water"])
    );
    assert_eq!(
        (shop.get("/v1/office")["enrolment"].is_null(), shop.product("77")["price"].take()),
        (true, json!("1.10"))
    );

    (0..2).for_each(|_| drop(shop.ok("PUT", "/v1/office", invitation.clone())));
    office.once_level_with(&[&shop]);
    assert!(
        Site::stopped().refusal(&format!("enrol {} {}", office.url, text(&invitation["code"]))).contains("wrong, used")
    );
    let long_sku = text(&preview["clashes"][0]["given_sku"]);
    for (by, code, rung) in [
        ("sku", "77", "Whole milk 1 l 1.20"),
        ("sku", "2", "Ham 4.00"),
        ("sku", long_sku, "Soap 2.50"),
        ("sku", "3", "Espresso 1.40"),
        ("barcode", "9520000000028", "Soap 2.50"),
        ("barcode", "9520000000042", "Water 0.80"),
        ("barcode", "9520000000059", "Water 0.60"),
    ] {
        assert_eq!(rings(&shop, by, code), rung);
    }
    let now = shop.product("77");
    assert_eq!(
        [&now["id"], &now["stock"], &now["cost"], &now["managed"]],
        [&milk["id"], &json!("8"), &json!("0.70"), &json!(true)]
    );
    office.once_level_with(&[&shop]);
    let sold = office.get("/v1/analytics")["products"].take();
    let of_milk = sold.as_array().unwrap().iter().find(|it| it["product_id"] == chains_milk["id"]).unwrap();
    assert_eq!(of_milk["amount"], "2.30", "its history counts under the chain's product");
    assert!(column(&sold, "key").contains(&"Ham"));

    shop.refused("PATCH", &path("products", &milk, ""), json!({"price": "0.50"}), MANAGED);
    shop.refused("POST", &path("products", &milk, "/barcodes"), json!({"barcode": "X1"}), MANAGED);
    shop.refused("PATCH", "/v1/products", json!({"with_tax_percent": "10", "tax_percent": "4"}), MANAGED);
    shop.refused(
        "POST",
        "/v1/catalogue/import",
        json!({"file": BASE64_STANDARD.encode("sku,price\n77,0.50")}),
        MANAGED,
    );
    shop.ok("PATCH", &path("products", &milk, ""), json!({"low_stock": "3", "cost": "0.75"}));
    shop.ok("POST", "/v1/goods-receipts", json!({"items": [{"sku": "77", "quantity": "2", "unit_cost": "0.80"}]}));
    shop.ok("PATCH", &path("products", &ham, ""), json!({"price": "4.20"}));

    // The chain takes the shop's ham up later, and two of its products swap their SKUs in one version.
    add(&office, "5", "Cured ham", "9520000000035", "4.50");
    let espresso = office.product("Espresso");
    office.once_level_with(&[&shop]);
    shop.terminate();
    for (product, sku) in [(&chains_milk, "x"), (&espresso, "1"), (&chains_milk, "3")] {
        office.ok("PATCH", &path("products", product, ""), json!({"sku": sku}));
    }
    shop.start();
    office.once_level_with(&[&shop]);
    assert_eq!(
        ["2", "1", "3"].map(|sku| rings(&shop, "sku", sku)),
        ["Cured ham 4.50", "Espresso 1.40", "Whole milk 1 l 1.20"]
    );

    shop.ok("DELETE", "/v1/office", Value::Null);
    shop.ok("PATCH", &path("products", &milk, ""), json!({"price": "0.50"}));
    assert_eq!(office.health_of(&shop)["severity"], "left");
    assert_eq!(report(&office, "")["total"], report(&shop, "")["total"]);
    shop.sell();
    office.enrol(&shop);
    office.once_level_with(&[&shop]);
    assert_eq!(
        (shop.product("3")["price"].take(), report(&office, "")["total"].take()),
        (json!("1.20"), report(&shop, "")["total"].take())
    );
    shop.cli("verify");
}

#[test]
fn prices_offers_staff_customers_and_the_policy_come_down_from_any_process() {
    let office = HeadOffice::with_processes(2);
    let (north, mut south) = (office.shop("North"), office.shop("South"));
    let (first, second) = (office.process(0), office.process(1));
    let file =
        "Lista de preços\n\nCódigo;Descrição;Preço;IVA;Estoque\nA1;Pão de queijo;3,50;10;40\nA2;Guaraná;1,90;21;12\n";
    first.ok("POST", "/v1/catalogue/import", json!({"file": BASE64_STANDARD.encode(file)}));
    let bread = second.get("/v1/products?search=A1")["data"][0].take();
    assert_eq!((&bread["name"], &bread["stock"]), (&json!("Pão de queijo"), &json!("0")));
    second.refused(
        "POST",
        "/v1/products",
        json!({"sku": "A1", "name": "Twin", "price": "1", "tax_percent": "10"}),
        (409, "sku_taken"),
    );
    second.ok("POST", "/v1/offers", json!({"name": "Half", "kind": "percent", "percent": "50", "skus": ["A2"]}));
    let ana = first.ok("POST", "/v1/staff", json!({"name": "Ana", "role": "manager", "pin": "8642"}));
    let rita = second.ok("POST", "/v1/customers", json!({"name": "Rita", "email": "rita@customer.example"}));
    first.ok("PATCH", &path("customers", &rita, ""), json!({"name": "Rita Lee"}));
    second.policy(json!({"queue_limit": 77, "counter_wait_ms": 30_000}));
    office.once_level_with(&[&north, &south]);
    assert_eq!([rings(&north, "sku", "A1"), rings(&south, "sku", "A2")], ["Pão de queijo 3.50", "Guaraná 0.95"]);
    assert_eq!(south.get("/v1/policy")["queue_limit"], 77);
    assert_eq!(south.get(&path("customers", &rita, ""))["name"], "Rita Lee");
    assert_eq!(south.ok("POST", "/v1/till-session", json!({"pin": "8642"}))["name"], "Ana");
    let offer = south.get("/v1/offers")["data"][0].take();
    south.refused("PATCH", "/v1/policy", json!({"queue_limit": 5}), MANAGED);
    south.refused("DELETE", &path("offers", &offer, ""), Value::Null, MANAGED);
    south.refused("PATCH", &path("staff", &ana, ""), json!({"pin": "1111"}), MANAGED);
    south.refused("PATCH", &path("customers", &rita, ""), json!({"name": "Other"}), MANAGED);
    south.refused("DELETE", &path("customers", &rita, ""), Value::Null, MANAGED);
    south.ok("POST", "/v1/staff", json!({"name": "Bo", "role": "cashier", "pin": "1357"}));

    // An open basket keeps its price.
    let basket = north.ok("POST", "/v1/basket/lines", json!({"sku": "A1"}));
    let prices = path("products", &bread, "/prices");
    let [north_id, south_id] = [&north, &south].map(id_of);
    office.ok("PATCH", &format!("/v1/shops/{south_id}"), json!({"group": "Côte"}));
    office.ok("POST", &prices, json!({"price": "3.80"}));
    let of_group = office.ok("POST", &prices, json!({"price": "4.00", "group": "cote"}));
    let next_week = (Utc::now() + Days::new(7)).date_naive();
    office.ok("POST", &prices, json!({"price": "4.50", "shop_id": south_id, "starts_on": next_week}));
    office.refused("POST", &prices, json!({"price": "1", "starts_on": "2020-01-01"}), (400, "invalid_date"));
    office.refused("POST", &prices, json!({"price": "1", "group": "Nowhere"}), (400, "unknown_group"));
    office.once_level_with(&[&north, &south]);
    assert_eq!([&north, &south].map(|shop| shop.product("A1")["price"].take()), ["3.80", "4.00"]);
    assert_eq!(north.get("/v1/basket")["total"], basket["total"]);
    assert_eq!(
        ["", &format!("&shop_id={south_id}")].map(|shop| office.product(&format!("A1{shop}"))["price"].take()),
        ["3.80", "4.00"]
    );
    office.ok("PATCH", &format!("/v1/shops/{north_id}"), json!({"group": "CÔTE"}));
    office.once_level_with(&[&north]);
    assert_eq!(north.product("A1")["price"], "4.00");

    // The day comes while the office is out of reach, and the office sees who is behind.
    south.terminate();
    office.ok("DELETE", &path("prices", &of_group, ""), Value::Null);
    office.ok("DELETE", &path("customers", &rita, ""), Value::Null);
    office.ok("DELETE", &path("offers", &offer, ""), Value::Null);
    office.once_level_with(&[&north]);
    assert_eq!([rings(&north, "sku", "A1"), rings(&north, "sku", "A2")], ["Pão de queijo 3.80", "Guaraná 1.90"]);
    assert_eq!(north.get(&path("customers", &rita, ""))["erased"], true);
    assert_eq!(office.postgres.sql("SELECT count(*) FROM items WHERE item::text LIKE '%Rita%'"), "0");
    assert_eq!(office.get("/v1/board")["counts"]["behind"], 1);
    drop(office);
    let today = Utc::now().with_timezone(&chrono_tz::Europe::Madrid).date_naive();
    let a_week_on = format!(
        "UPDATE managed SET terms = replace(terms, '{next_week}', '{today}'), next_day = '{today}' WHERE next_day IS NOT NULL"
    );
    south.sql(&a_week_on).unwrap();
    south.start();
    until("the price start", || south.product("A1")["price"] == "4.50");
}

#[test]
fn a_change_that_is_repeated_at_another_process_is_made_once() {
    let office = HeadOffice::with_processes(2);
    let keyed = |at: usize, path: &str, body: Value| {
        office.process(at).try_send("POST", path, Some(body.to_string()), &[("idempotency-key", "one")]).unwrap()
    };
    let tea = json!({"name": "Tea", "price": "2.50", "tax_percent": "10"});
    let answers = std::thread::scope(|scope| {
        [0, 1, 0, 1]
            .map(|at| {
                scope.spawn({
                    let tea = tea.clone();
                    move || keyed(at, "/v1/products", tea)
                })
            })
            .map(|it| it.join().unwrap())
    });
    assert!(answers.iter().all(|answer| *answer == answers[0] && answer.0 == 201));
    assert_eq!(office.get("/v1/products")["total"], 1);
    assert_eq!(keyed(1, "/v1/products", with(tea.clone(), json!({"price": "3"}))).1["code"], "idempotency_conflict");
    assert_eq!([0, 1].map(|at| keyed(at, "/v1/invitations", json!({})).1["token"].is_string()), [true, false]);

    let fate = |path: &str| {
        office.ok("POST", "/v1/lost-answers", json!({"method": "POST", "path": path, "idempotency_key": "one"}))
    };
    assert_eq!([fate("/v1/products")["recorded"].take(), fate("/v1/customers")["recorded"].take()], [true, false]);
    assert_eq!(keyed(0, "/v1/customers", json!({"name": "Late"})).1["code"], "given_up");

    // A change whose commit fails is not left in the working copy.
    office.postgres.sql("ALTER TABLE answers ADD CHECK (status <> 200) NOT VALID");
    let renaming = office.process(0).with_header("idempotency-key", "two");
    renaming.refused(
        "PATCH",
        &path("products", &answers[0].1, ""),
        json!({"name": "Lost"}),
        (503, "database_unavailable"),
    );
    assert_eq!([0, 1].map(|at| office.process(at).get("/v1/products")["data"][0]["name"].take()), ["Tea", "Tea"]);
}

#[test]
fn a_code_that_two_shops_made_up_matches_only_under_the_same_name() {
    let office = HeadOffice::new();
    add(&office, "1", "Cheese", "2000001000007", "9.00");
    add(&office, "2", "Olives", "102", "3.00");
    let mut shop = Site::empty_shop();
    shop.start();
    add(&shop, "7", "Ham", "2000001000007", "14.00");
    add(&shop, "8", "OLIVES", "102", "2.50");
    shop.ok("PUT", "/v1/office", json!({"address": office.url, "code": office.cli("invite")}));
    office.once_level_with(&[&shop]);
    assert_eq!(["2000001000007", "102"].map(|code| rings(&shop, "barcode", code)), ["Ham 14.00", "Olives 3.00"]);
}

#[test]
fn a_manager_who_is_replaced_goes_and_the_last_stays_when_the_shop_leaves() {
    let office = HeadOffice::new();
    let mut shop = office.shop("North");
    let ana = office.ok("POST", "/v1/staff", json!({"name": "Ana", "role": "manager", "pin": "8642"}));
    office.once_level_with(&[&shop]);
    shop.ok("POST", "/v1/staff", json!({"name": "Bo", "role": "cashier", "pin": "1357"}));
    shop.terminate();
    office.ok("POST", "/v1/staff", json!({"name": "Cai", "role": "manager", "pin": "9753"}));
    office.ok("DELETE", &path("staff", &ana, ""), Value::Null);
    shop.start();
    office.once_level_with(&[&shop]);
    let staff = shop.get("/v1/staff");
    assert_eq!(column(&staff["data"], "name"), ["Bo", "Cai"]);
    shop.ok("DELETE", &path("staff", &staff["data"][0], ""), Value::Null);
    shop.ok("DELETE", "/v1/office", Value::Null);
    assert_eq!(column(&shop.get("/v1/staff")["data"], "name"), ["Cai"]);
}

#[test]
fn a_shop_takes_the_offices_prices_again_after_the_database_is_put_back() {
    let office = HeadOffice::new();
    let (milk, soap) = (add(&office, "1", "Milk", "", "1.20"), add(&office, "2", "Soap", "", "2.50"));
    let mut shop = Site::empty_shop();
    office.enrol(&shop);
    shop.start();
    let tables = ["chains", "editions", "items"];
    office.postgres.sql(&tables.map(|table| format!("CREATE TABLE old_{table} AS TABLE {table};")).concat());
    office.ok("PATCH", &path("products", &milk, ""), json!({"price": "9.99"}));
    office.once_level_with(&[&shop]);
    shop.terminate();
    let put_back = tables.map(|table| format!("DELETE FROM {table}; INSERT INTO {table} TABLE old_{table};"));
    office.postgres.sql(&format!("SET session_replication_role = replica; {}", put_back.concat()));
    office.ok("PATCH", &path("products", &soap, ""), json!({"price": "2.60"}));
    shop.start();
    until("the new price", || shop.product("2")["price"] == "2.60");
    assert_eq!([office.product("Milk")["price"].take(), shop.product("1")["price"].take()], ["1.20", "1.20"]);
}
