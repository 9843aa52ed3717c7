//! Reports over a period, and the month's archive.

use chrono::{DateTime, Utc};

use crate::{paper::pdf_text, support::*};

const BREAKDOWNS: [(&str, &str); 7] = [
    ("days", "day"),
    ("hours", "hour"),
    ("products", "product"),
    ("categories", "category"),
    ("cashiers", "cashier"),
    ("tenders", "tender"),
    ("tax_rates", "tax_rate"),
];

fn cents(amount: &Value) -> i64 {
    text(amount).replace('.', "").parse().unwrap()
}

/// Sells, refunds, reverses and renames at random. Returns what the shop is left with, in cents.
fn trade(site: &Site, rng: &mut fastrand::Rng) -> i64 {
    let products = site.all("/v1/products");
    let products: Vec<_> =
        products.iter().filter(|it| it["price"].is_string() && it["by_weight"] == false).take(8).collect();
    let mut kept = 0;
    for _ in 0..25 {
        for _ in 0..rng.u32(1..4) {
            let line = json!({"sku": rng.choice(&products).unwrap()["sku"], "quantity": rng.u32(1..4), "discount": {"percent": rng.u32(0..8)}});
            site.ok("POST", "/v1/basket/lines", line);
        }
        let basket = site.ok("PATCH", "/v1/basket", json!({"discount": {"amount": format!("0.0{}", rng.u32(1..10))}}));
        let mut payments = Vec::from_iter(rng.bool().then(|| json!({"method": "card", "amount": "0.33"})));
        payments.push(json!({"method": "cash", "amount": "500"}));
        let sale = site.ok("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": payments}));
        let renamed = format!("/v1/products/{}", text(&rng.choice(&products).unwrap()["id"]));
        site.ok(
            "PATCH",
            &renamed,
            json!({"name": format!("Name {}", rng.u32(..3)), "category": format!("Aisle {}", rng.u32(..3))}),
        );
        kept += cents(&sale["total"])
            + match rng.u32(..4) {
                0 => -cents(&site.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": "Mistake"}))["total"]),
                1 => cents(
                    &site.ok(
                        "POST",
                        &site.about(&sale, "/refunds"),
                        json!({"items": [{"line": 0, "quantity": 1}], "as_paid": true}),
                    )["total"],
                ),
                _ => 0,
            };
        if rng.bool() {
            site.get("/v1/analytics");
        }
    }
    kept
}

#[cfg(target_os = "linux")]
#[test]
fn every_breakdown_adds_up_to_the_total_and_the_screen_the_csv_and_the_pdf_agree() {
    for seed in 0..4 {
        let site = Site::demo();
        site.ok("PATCH", "/v1/till-rules", json!({"cash_rounding": if seed % 2 == 0 { "0" } else { "0.05" }}));
        let kept = trade(&site, &mut fastrand::Rng::with_seed(seed));
        let report = site.get("/v1/analytics");
        let csv = String::from_utf8(site.download("/v1/analytics/export")).unwrap();
        let pdf = pdf_text(&site.download("/v1/analytics/export?format=pdf"))
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        assert_eq!((cents(&report["total"]["amount"]), text(&report["fiscal"]["stamped_percent"])), (kept, "100.0"));

        for (breakdown, section) in BREAKDOWNS {
            let figures = report[breakdown].as_array().unwrap();
            for part in ["amount", "tax"] {
                let sum: i64 = figures.iter().map(|figure| cents(&figure[part])).sum();
                assert_eq!(sum, cents(&report["total"][part]), "seed {seed}, {breakdown}, {part}");
            }
            for figure in figures.iter().filter(|figure| figure["count"] != 0) {
                let ([key, quantity, amount, tax], count) =
                    (["key", "quantity", "amount", "tax"].map(|it| text(&figure[it])), figure["count"].to_string());
                assert!(
                    csv.contains(&format!("\n{section},{key},{count},{quantity},{amount},{tax},")),
                    "{figure} in {csv}"
                );
                let how_many = if matches!(section, "product" | "category") { quantity } else { &count };
                assert!(pdf.contains(&format!(" {how_many} {tax} {amount} ")), "{figure} in {pdf}");
            }
        }
    }
}

#[test]
fn a_reversal_comes_off_the_category_it_was_sold_in_and_namesakes_stay_apart() {
    let site = Site::demo();
    let add = |sku| {
        site.ok(
            "POST",
            "/v1/products",
            json!({"sku": sku, "name": "Ham", "price": "1250", "tax_percent": "10", "category": "Deli"}),
        )
    };
    let (first, _) = (add("H1"), add("H2"));
    let reversed = site.ring_up("H1", "card");
    for sku in ["H1", "H2"] {
        site.ring_up(sku, "card");
    }
    site.get("/v1/analytics");
    site.ok("PATCH", &format!("/v1/products/{}", text(&first["id"])), json!({"category": "Charcuterie"}));
    site.ok("POST", &site.about(&reversed, "/cancel"), json!({"reason": "Mistake"}));
    let report = site.get("/v1/analytics");
    assert_eq!(
        (column(&report["categories"], "key"), column(&report["categories"], "amount")),
        (vec!["Deli"], vec!["2500.00"])
    );
    assert_eq!(column(&report["products"], "amount"), ["1250.00"; 2]);
}

#[test]
fn sales_are_filtered_by_day_cashier_tender_and_state() {
    let site = Site::demo();
    let till = site.cashier();
    let (refunded, reversed) = (till.ring_up("10001", "card"), site.ring_up("10002", "cash"));
    site.ok("POST", &site.about(&refunded, "/refunds"), json!({"items": [{"line": 0}], "as_paid": true}));
    site.ok("POST", &site.about(&reversed, "/cancel"), json!({"reason": "Mistake"}));
    site.go_offline();
    till.ring_up("10003", "cash");
    let today = site.get("/v1/analytics")["to"].take();
    for (filter, right) in [
        ("cashier=Cashier", "1.15 4.35"),
        ("method=card", "-4.35 4.35"),
        ("cashier=Cashier&method=cash", "1.15"),
        ("state=stamped", "-4.35 4.35"),
        ("state=unstamped", "1.15"),
        ("state=refunded", "4.35"),
        ("state=refund", "-4.35"),
        ("state=reversed&search=sourdough", "3.20"),
        ("state=blocked", ""),
        (&format!("from=2020-01-01&to={}", text(&today)), "1.15 -4.35 3.20 4.35"),
        ("to=2020-01-01", ""),
    ] {
        let found = site.get(&format!("/v1/transactions?{filter}"));
        assert_eq!(
            (column(&found["data"], "total").join(" "), &found["total"]),
            (right.into(), &json!(rows(&found).len())),
            "{filter}"
        );
    }
    assert!(site.get("/v1/cashiers").to_string().contains("Cashier"));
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
