//! Reports over a period, and the month's archive.

use chrono::{DateTime, Utc};

use crate::support::*;

#[test]
fn a_report_adds_up_in_every_dimension_with_refunds_against_and_reversals_left_out() {
    let site = Site::demo();
    let (kept, returned, reversed) = (site.sell(), site.sell(), site.sell());
    let by_card = site.ring_up("10001", "card");
    site.ok("POST", &site.about(&returned, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"}));
    site.ok("POST", &site.about(&reversed, "/cancel"), json!({"reason": "Mistake"}));

    let cents = |amount: &Value| text(amount).replace('.', "").parse::<i64>().unwrap();
    let (report, total) = (site.get("/v1/analytics"), cents(&kept["total"]) + cents(&by_card["total"]));
    assert_eq!(cents(&report["total"]["amount"]), total);
    for dimension in ["days", "hours", "products", "categories", "cashiers", "tenders", "tax_rates"] {
        assert_eq!(
            report[dimension].as_array().unwrap().iter().map(|row| cents(&row["amount"])).sum::<i64>(),
            total,
            "{dimension}"
        );
    }
    assert_eq!(report["fiscal"]["stamped_percent"], "100.0");
    assert!(contains(&site.download("/v1/analytics/export"), text(&report["total"]["amount"]).as_bytes()));
    assert!(site.download("/v1/analytics/export?format=pdf").starts_with(b"%PDF"));
}

#[test]
fn days_and_hours_are_the_shops_own() {
    let site = Site::demo();
    let sold_at: DateTime<Utc> = text(&site.sell()["sold_at"]).parse().unwrap();
    // At any moment these two are on different dates.
    for zone in [chrono_tz::Pacific::Kiritimati, chrono_tz::Pacific::Pago_Pago] {
        site.ok("PATCH", "/v1/shop", json!({"time_zone": zone.name()}));
        let local = sold_at.with_timezone(&zone);
        let report = site.get(&format!("/v1/analytics?from={0}&to={0}", local.date_naive()));
        assert_eq!(
            [&report["total"]["amount"], &report["hours"][0]["key"]],
            ["2.20", &*local.format("%H").to_string()]
        );
    }
}

#[test]
fn a_document_left_to_the_accountant_leaves_the_queue_and_is_owed_in_the_archive() {
    let site = Site::demo();
    site.policy(json!({"on_rejection": "provisional"}));
    let (reason, stamped) = (json!({"reason": "Too late to send"}), site.sell());
    site.refused("POST", &site.about(&stamped, "/leave-to-accountant"), reason.clone(), (409, "not_stuck"));
    site.faults(json!({"reject": 1}));
    let sale = site.sell();
    assert_eq!(sale["may_leave_to_accountant"], true);

    let left = site.ok("POST", &site.about(&sale, "/leave-to-accountant"), reason);
    assert_eq!([&left["status"], &left["document"]["state"]], ["failed_permanent", "rejected"]);
    assert_eq!(site.get("/v1/status")["queue"]["depth"], 0);
    assert_eq!(site.get("/v1/audit")["data"][0]["action"], "left_to_accountant");
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(site.download("/v1/archive"))).unwrap();
    let owed = std::io::read_to_string(archive.by_name("owed.csv").unwrap()).unwrap();
    assert!(owed.contains("T1-000002") && !owed.contains("T1-000001"), "{owed}");
    site.cli("verify");
}
