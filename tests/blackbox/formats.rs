//! What an earlier release stored must open, whole, in this one. A file in `tests/formats` is never regenerated.

use std::fs;

use crate::support::*;

#[test]
fn a_ledger_of_format_1_opens_verifies_and_carries_on() {
    let mut site = Site::stopped();
    fs::write(site.path("ledger.db"), include_bytes!("../formats/ledger-1.db")).unwrap();
    assert!(site.cli("verify").contains("Sales: 4."));
    site.api.key = site.cli("key create");
    site.start();

    let sales = site.get("/v1/transactions")["data"].clone();
    assert_eq!(column(&sales, "total"), ["3.20", "-4.35", "1.10", "8.70"]);
    assert_eq!(column(&sales, "status"), ["pending", "success", "cancelled", "success"]);
    assert!(site.receipt(&sales[3]).contains("12345678Z") && site.receipt(&sales[3]).contains("Thank you"));
    assert_eq!(site.get("/v1/reports")["data"][0]["figures"]["difference"], "-4.70");
    assert_eq!(
        (&site.get("/v1/basket")["total"], &site.get("/v1/parked-baskets")["data"][0]["basket"]["total"]),
        (&json!("1.25"), &json!("1.05"))
    );
    assert_eq!(site.get("/v1/till-rules")["discount_limit_percent"], "15");
    assert_eq!(site.get("/v1/printer")["printer"]["profile"]["columns"], 48);
    site.ok("POST", "/v1/till-session", json!({"pin": "2468"}));
    assert_eq!(site.get("/v1/transactions?search=sourdough")["total"], 1);
    assert_eq!(site.get("/v1/analytics?from=2026-12-26&to=2026-12-26")["total"]["amount"], "7.55");
    let categories = site.get("/v1/analytics?from=2026-12-26&to=2026-12-26")["categories"].take();
    assert_eq!(
        (column(&categories, "key"), column(&categories, "tax")),
        (vec!["Pantry", "Bakery"], vec!["0.39", "0.12"])
    );
    assert_eq!((site.stock_of("10001"), rows(&site.get(&site.about(&sales[3], "/exchanges"))).len()), ("47".into(), 1));

    site.ok("POST", "/v1/demo-authority/secret", Value::Null);
    site.once_document_is(&sales[0], "accepted");
    assert_eq!(site.sell()["document"]["number"], "T1-000005");
    site.cli("verify");
}

#[test]
fn a_backup_of_format_1_is_restored_and_no_number_is_stamped_twice() {
    let mut site = Site::stopped();
    fs::remove_file(site.path("ledger.db")).unwrap();
    fs::write(site.path("demo-authority.db"), include_bytes!("../formats/1/demo/demo-authority.db")).unwrap();
    fs::write(site.path("backup.db"), include_bytes!("../formats/1/demo/backup.db")).unwrap();
    let told = site.cli("restore backup.db");
    assert!(told.contains("Kiosk & Café was restored"), "{told}");
    assert!(site.cli("verify").contains("Sales: 8."));

    site.api.key = site.cli("key create");
    site.start();
    site.quicken();
    let sales = site.get("/v1/transactions")["data"].take();
    for (sale, end) in sales.as_array().unwrap().iter().zip(["accepted", "accepted", "cancelled"]) {
        site.once_document_is(sale, end);
    }
    site.once_queue_is_settled();
    let stamps = site.stamps();
    let live = stamps.iter().filter(|stamp| stamp["cancelled"] == false);
    let mut numbers: Vec<_> = live.map(|stamp| text(&stamp["number"])).collect();
    numbers.sort();
    assert_eq!(numbers, ["T1-000001", "T1-000002", "T1-000007", "T1-000008"]);
    assert_eq!(site.stock_of("1001"), "20");
    assert!(!text(&site.sell()["document"]["number"]).starts_with("T1-"));
    site.cli("verify");
}
