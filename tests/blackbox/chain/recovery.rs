//! A shop that loses its computers, or its own past.

use std::process::Command;

use super::*;

fn totals_agree(office: &HeadOffice, shop: &Site) {
    office.once_level_with(&[shop]);
    assert_eq!(report(office, &format!("shop_id={}", id_of(shop))), report(shop, ""));
}

fn rebuilt(office: &HeadOffice, shop_id: &str, key: &str) -> Site {
    let mut site = Site::new_computer();
    assert_eq!(
        site.cli(&format!("rebuild {} {}", office.url, office.cli(&format!("invite --shop {shop_id}")))),
        shop_id
    );
    site.api.key = key.into();
    site.start();
    site
}

#[test]
fn a_shop_whose_computers_are_all_lost_is_rebuilt_from_the_office() {
    let office = HeadOffice::new();
    let mut shop = Site::demo();
    let first = sell(&shop, "10001", 2);
    shop.ok("PUT", "/v1/staff", json!({"name": "Own", "role": "manager", "pin": "2468"}));
    shop.ok("POST", "/v1/customers", json!({"name": "Rita Own"}));
    office.enrol(&shop);
    office.ok("POST", "/v1/staff", json!({"name": "Ana", "role": "manager", "pin": "8642"}));
    let till = shop.ok("POST", "/v1/tills", json!({"name": "Lane 2"}));
    let code = shop.ok("POST", &format!("/v1/tills/{}/sign-in", text(&till["id"])), Value::Null)["token"].take();
    let mut lane = Site::new_computer();
    lane.cli(&format!("join {} {}", shop.url, text(&code)));
    lane.api.key = shop.key.clone();
    lane.start();
    sell(&lane, "10001", 1);
    until("the lane's sale", || shop.get("/v1/transactions")["total"] == 2);
    shop.go_offline();
    let queued = shop.sell();
    totals_agree(&office, &shop);
    let (id, stock, before) = (id_of(&shop), shop.stock_of("10001"), report(&shop, "")["total"].take());
    shop.kill();
    lane.kill();

    let again = rebuilt(&office, &id, &shop.key);
    assert_eq!((again.stock_of("10001"), report(&again, "")["total"].take()), (stock, before));
    assert_eq!(again.get("/v1/customers?search=rita%20own")["total"], 1);
    again.once_document_is(&queued, "accepted");
    assert_ne!(text(&again.sell()["document"]["number"])[..3], text(&first["document"]["number"])[..3]);
    totals_agree(&office, &again);
    assert_eq!(
        ["2468", "8642"].map(|pin| again.ok("POST", "/v1/till-session", json!({"pin": pin}))["name"].take()),
        ["Own", "Ana"]
    );
    again.cli("verify");

    // The old computer turns up, and is shut out.
    shop.start_with("");
    until("the refusal", || {
        shop.get("/v1/office")["enrolment"]["trouble"].as_str().is_some_and(|it| it.contains("no longer knows"))
    });
    assert!(shop.refusal(&format!("rebuild {} 0000", office.url)).contains("empty"));
}

#[test]
fn a_restored_shop_fetches_the_sales_that_only_the_office_still_has() {
    let office = HeadOffice::new();
    let mut shop = office.shop("North");
    shop.sell();
    shop.cli("backup early.db");
    let later = sell(&shop, "10001", 2);
    totals_agree(&office, &shop);
    shop.kill();

    let mut elsewhere = Site::new_computer();
    run(Command::new("cp").arg(shop.path("early.db")).arg(elsewhere.path("")));
    elsewhere.cli("restore early.db --retire");
    elsewhere.api.key = shop.key.clone();
    elsewhere.start();
    elsewhere.sell();
    until("the lost key", || elsewhere.get("/v1/office")["enrolment"]["trouble"].is_string());
    office.enrol(&elsewhere);
    totals_agree(&office, &elsewhere);
    assert_eq!(elsewhere.get("/v1/transactions")["total"], 3);
    until("its adoption", || elsewhere.get(&elsewhere.about(&later, ""))["may_cancel"] == true);
    elsewhere.cli("verify");

    // Its journal now has a tail beside its line.
    let id = id_of(&elsewhere);
    totals_agree(&office, &elsewhere);
    elsewhere.kill();
    let again = rebuilt(&office, &id, &shop.key);
    assert_eq!(again.get("/v1/transactions")["total"], 3);
    totals_agree(&office, &again);
    again.cli("verify");
}

#[test]
fn a_shop_that_is_put_back_whole_and_sells_on_is_told_and_its_branch_is_kept_apart() {
    let mut office = HeadOffice::new();
    let mut shop = office.shop("North");
    shop.terminate();
    let image = shop.take_image();
    shop.start();
    (0..3).for_each(|_| drop(sell(&shop, "10001", 1)));
    totals_agree(&office, &shop);
    shop.terminate();
    office.kill_process();
    shop.put_back(&image);
    shop.start();
    shop.sell();
    office.start_process();

    until("the branch", || {
        office.postgres.sql("SELECT count(*) FROM branches WHERE position('sale_made' IN parcel) > 0") != "0"
    });
    assert_eq!(office.health_of(&shop)["findings"][0]["code"], "forked");
    assert!(column(&shop.get("/v1/status")["notices"], "code").contains(&"forked_at_office"));
    assert_eq!(office.get("/v1/analytics")["total"]["amount"], "13.05");
    let id = id_of(&shop);
    shop.kill();
    let again = rebuilt(&office, &id, &shop.key);
    totals_agree(&office, &again);
    assert_eq!(office.health_of(&again)["severity"], "fine");
}
