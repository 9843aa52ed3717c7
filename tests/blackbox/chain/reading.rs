//! What the office shows of its shops is what they show themselves.

use std::{
    collections::BTreeMap,
    env, fs,
    io::{Cursor, Read},
};

use super::*;

fn files_in(zip: Vec<u8>) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let count = zip.len();
    let file = |at| {
        let (mut file, mut bytes) = (zip.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().to_owned(), bytes)
    };
    (0..count).map(file).collect()
}

/// Without what only the shop can do about it, or tell of it.
fn facts(mut sale: Value) -> Value {
    let own = [
        "kept_by",
        "may_cancel",
        "may_invoice",
        "may_replace_invoice",
        "may_issue_return",
        "may_leave_to_accountant",
        "vouchers",
        "reverses_by_return",
    ];
    sale.as_object_mut().unwrap().retain(|field, _| !own.contains(&field.as_str()));
    sale
}

fn assert_shows_the_same(office: &HeadOffice, shop: &Site, month: &str) {
    let only = format!("shop_id={}", id_of(shop));
    assert_eq!(report(office, &only), report(shop, ""));
    let sales = shop.all("/v1/transactions");
    assert!(!sales.is_empty());
    assert_eq!(office.get(&format!("/v1/transactions?{only}"))["total"], sales.len());
    for sale in sales {
        assert_eq!(facts(office.get(&office.about(&sale, ""))), facts(sale.clone()));
        let [theirs, own] = [&**office, &shop.api].map(|at| {
            let mut evidence = at.get(&at.about(&sale, "/evidence"));
            (facts(evidence["transaction"].take()), with(evidence, json!({"exported_at": null, "chain_head": null})))
        });
        assert_eq!(theirs, own);
        let [theirs, own] =
            [&**office, &shop.api].map(|at| at.send("GET", &at.about(&sale, "/preview"), Value::Null).0);
        assert_eq!(theirs, own, "{sale}");
    }
    let archive = files_in(shop.download(&format!("/v1/archive?month={month}")));
    assert!(archive.len() > 2, "{month}");
    assert_eq!(files_in(office.download(&format!("/v1/archive?month={month}&{only}"))), archive);
}

#[test]
fn sales_evidence_archives_the_queue_and_the_board_are_the_shops_own() {
    let office = HeadOffice::new();
    let (calm, busy, mut gone) = (office.shop("Calm"), office.shop("Busy"), office.shop("Gone"));
    calm.sell();
    let refunded = sell(&busy, "10001", 3);
    office.once_level_with(&[&busy]);
    busy.ok("POST", &busy.about(&refunded, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"}));
    busy.ok("POST", &busy.about(&busy.sell(), "/cancel"), json!({"reason": "Mistake"}));
    let basket = busy.ok("POST", "/v1/basket/lines", json!({"sku": "10002"}));
    let charge = busy.ok("POST", "/v1/basket/charges", json!({"method": "card", "amount": basket["total"]}));
    busy.once_charge_is(&charge, "approved");
    office.once_level_with(&[&busy]);
    busy.ok(
        "POST",
        "/v1/basket/pay",
        json!({"basket_id": basket["id"], "payments": busy.get("/v1/basket")["part_payments"]}),
    );
    let customer = busy.ok("POST", "/v1/customers", json!({"name": "Rita", "credit_limit": "30"}));
    let on_account = order("10001", 1, json!({"method": "other", "kind": "account", "amount": "4.35"}));
    busy.ok("POST", "/v1/transactions", with(on_account, json!({"customer_id": customer["id"]})));
    busy.ok(
        "POST",
        &format!("/v1/products/{}/stock", text(&busy.product("10001")["id"])),
        json!({"kind": "loss", "quantity": "2", "reason": "expired"}),
    );
    busy.once_queue_is_empty();
    busy.policy(json!({"on_rejection": "pending"}));
    busy.faults(json!({"reject": 1}));
    let rejected = busy.sell();
    busy.once_queue_is_settled();
    office.once_level_with(&[&calm, &busy, &gone]);
    let month = chrono::Utc::now().with_timezone(&chrono_tz::Europe::Madrid).format("%Y-%m").to_string();
    assert_shows_the_same(&office, &busy, &month);

    let found = |filter: &str| office.get(&format!("/v1/transactions?{filter}"))["data"].take();
    for filter in ["state=unstamped", "queued=true", &format!("search={}", text(&rejected["document"]["number"]))] {
        assert_eq!(column(&found(filter), "id"), [text(&rejected["id"])], "{filter}");
    }
    assert_eq!(column(&found("state=refunded"), "id"), [text(&refunded["id"])]);
    assert_eq!([found("method=card"), found("to=2026-01-01")].map(|rows| rows.as_array().unwrap().len()), [1, 0]);
    for path in
        ["/v1/retry-queue", "/v1/retry-queue?status=dead", "/v1/retry-queue?status=completed", "/v1/retry-queue/stats"]
    {
        assert_eq!(office.get(path), busy.get(path), "{path}");
    }
    assert_eq!(office.get(&format!("/v1/retry-queue?shop_id={}", id_of(&calm)))["total"], 0);
    let whole = files_in(office.download(&format!("/v1/archive?month={month}&tax_id=demo000001")));
    assert_eq!(whole.keys().filter(|name| name.ends_with("/documents.csv")).count(), 3);
    let by_shop = office.get("/v1/analytics/shops")["data"][0].take();
    assert_eq!((&by_shop["shop"]["name"], &by_shop["total"]), (&json!("Busy"), &busy.get("/v1/analytics")["total"]));
    assert_eq!(by_shop["stock_value"], busy.get("/v1/stock-value")["total"]["cost"]);

    let gone_id = id_of(&gone);
    gone.terminate();
    office.postgres.sql(&format!("UPDATE shops SET heard_at = now() - interval '1 hour' WHERE id = '{gone_id}'"));
    let board = office.get("/v1/board")["shops"]["data"].take();
    let worst = |health: &Value| {
        format!("{} {}", text(&health["shop"]["name"]), health["findings"][0]["code"].as_str().unwrap_or("fine"))
    };
    assert_eq!(
        board.as_array().unwrap().iter().map(worst).collect::<Vec<_>>(),
        ["Busy dead_letters", "Gone silent", "Calm fine"]
    );
    let metrics = String::from_utf8(office.download("/metrics")).unwrap();
    assert!(metrics.contains(&format!("sello_queue_dead{{account=\"{}\"}} 1", id_of(&busy))), "{metrics}");
}

#[test]
fn a_shop_of_format_1_brings_its_whole_history() {
    let office = HeadOffice::new();
    let mut shop = Site::stopped();
    fs::write(shop.path("ledger.db"), include_bytes!("../../formats/ledger-1.db")).unwrap();
    shop.api.key = shop.cli("key create");
    shop.start();
    shop.ok("POST", "/v1/demo-authority/secret", Value::Null);
    shop.once_queue_is_empty();
    office.enrol(&shop);
    office.once_level_with(&[&shop]);
    assert_shows_the_same(&office, &shop, "2026-12");
}

/// It is never served, so it calls no authority.
#[test]
fn a_brazilian_shop_shows_its_deadline_and_gives_an_empty_chain_its_currency() {
    let office = HeadOffice::new();
    let shop = Site::new_computer();
    fs::write(shop.path("ledger.db"), include_bytes!("../../formats/1/br-nfce/ledger.db")).unwrap();
    office.enrol(&shop);
    assert_eq!(office.get("/v1/analytics")["currency"], "BRL");
    assert!(Site::stopped().refusal(&format!("enrol {} {}", office.url, office.cli("invite"))).contains("BRL"));
    let month = &text(&office.get("/v1/transactions")["data"][0]["sold_at"])[..7].to_owned();
    shop.cli(&format!("archive {month} own.zip"));
    assert_eq!(
        files_in(office.download(&format!("/v1/archive?month={month}"))),
        files_in(fs::read(shop.path("own.zip")).unwrap())
    );

    let expiring = json!([{"code": "certificate_expires", "message": {"verbatim": "Soon."}, "blocks": false}]);
    office.postgres.sql(&format!("UPDATE shops SET card = jsonb_set(card, '{{notices}}', '{expiring}')"));
    for (hours, first) in [(19, "deadline_near"), (25, "deadline_passed")] {
        office.postgres.sql(&format!("UPDATE entries SET sold_at = now() - interval '{hours} hours'"));
        let health = office.get("/v1/board")["shops"]["data"][0].take();
        let codes = column(&health["findings"], "code");
        assert!(
            codes[0] == first && codes.contains(&"certificate_expires") && health["deadline_at"].is_string(),
            "{health}"
        );
    }
}

#[test]
fn the_offices_committed_description_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../ui/office-openapi.json");
    let current = sello_office::own_description().unwrap() + "\n";
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(path, &current).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == current, "ui/office-openapi.json is stale: run `make generated`");
}
