use std::net::TcpListener;

use crate::{
    paper::{matches_golden, pdf_text},
    support::{
        printer::{Mood, Printer, network},
        *,
    },
};

fn close(api: &Api, counted: &str) -> Value {
    api.ok("POST", "/v1/shift/close", json!({"counted": counted}))
}

fn sell_for(api: &Api, price: &str, tendered: &str) -> Value {
    let basket =
        api.ok("POST", "/v1/basket/lines", json!({"description": "Thing", "unit_price": price, "tax_percent": 21}));
    api.ok(
        "POST",
        "/v1/basket/pay",
        json!({"basket_id": basket["id"], "payments": [{"method": "cash", "amount": tendered}]}),
    )
}

#[test]
fn the_drawer_holds_the_sale_and_not_what_was_tendered() {
    let site = Site::demo();
    site.refused("POST", "/v1/shift/close", json!({"counted": "0"}), (409, "no_shift"));
    site.ok("POST", "/v1/shift", json!({"float": "500"}));
    site.refused("POST", "/v1/shift", json!({"float": "1"}), (409, "shift_open"));
    sell_for(&site, "749", "1000");
    assert!(!site.get("/v1/shift").to_string().contains("749"), "the count is blind");
    assert_eq!(site.get("/v1/shift")["shift"]["cash_within"], "10000.00");
    let x = site.ok("POST", "/v1/shift/x-report", Value::Null);
    assert_eq!((text(&x["figures"]["expected_cash"]), &x["z_number"]), ("1249.00", &Value::Null));
    assert_eq!(close(&site, "1249")["z_number"], 1);
}

#[test]
fn a_short_drawer_closes_with_the_difference_on_record() {
    let site = Site::demo();
    sell_for(&site, "180", "180");
    let z = close(&site, "175,50");
    assert_eq!([&z["figures"]["expected_cash"], &z["figures"]["difference"]], ["180.00", "-4.50"]);
    assert_eq!((&site.get("/v1/shift")["shift"], &site.get("/v1/reports")["data"]), (&Value::Null, &json!([z])));
}

#[test]
fn a_killed_offline_sale_is_in_a_z_report_that_never_changes() {
    let mut site = Site::demo();
    site.go_offline();
    let sale = site.ring_up("10001", "cash");
    site.crash_and_restart();
    let z = close(&site, "4.35");
    assert_eq!((&z["figures"]["unstamped_numbers"], text(&z["figures"]["net_total"])), (&json!(["T1-000001"]), "4.35"));

    site.heal();
    site.once_document_is(&sale, "accepted");
    site.ok("POST", "/v1/shift", json!({"float": "10"}));
    site.ok("POST", &site.about(&sale, "/cancel"), json!({"reason": "Next day"}));
    let next = close(&site, "5.65");
    assert_eq!([&next["figures"]["reversed_earlier"]["total"], &next["figures"]["difference"]], ["-4.35", "0.00"]);
    assert_eq!((&next["z_number"], &site.get("/v1/reports")["data"][1]), (&json!(2), &z));
}

#[test]
fn a_z_report_and_a_refund_print_as_their_golden_files() {
    let (site, printer) = (Site::demo(), Printer::new(Mood::Ready));
    let till = site.cashier();
    site.ok("PUT", "/v1/printer", network(printer.listen(TcpListener::bind("127.0.0.1:0").unwrap())));
    site.go_offline();
    till.ok("POST", "/v1/shift", json!({"float": "50"}));
    till.ok("PATCH", "/v1/basket", json!({"customer": {"name": "Example Ltd", "tax_id": "12345678Z"}}));
    let sale = sell_for(&till, "12.10", "20");
    printer.once_printed(1);
    let refund = json!({"items": [{"line": 0}], "method": "card", "note": "Too small"});
    till.with_header("sello-manager-pin", "2468").ok("POST", &site.about(&sale, "/refunds"), refund);
    till.ring_up("10001", "card");
    till.ok("POST", "/v1/shift/cash", json!({"direction": "out", "amount": "2.10", "reason": "Stamps"}));
    let z = close(&till, "59.50");
    till.ok("POST", "/v1/print-jobs", json!({"report_id": z["id"]}));

    let papers = printer.once_printed(5);
    let undated = |paper: &str| {
        let is_dated = |line: &str| {
            line.len() >= 16 && line.is_char_boundary(line.len() - 16) && line[line.len() - 16..].starts_with("20")
        };
        paper
            .lines()
            .map(|line| {
                if is_dated(line) {
                    format!("{}YYYY-MM-DD hh:mm\n", &line[..line.len() - 16])
                } else {
                    format!("{line}\n")
                }
            })
            .collect::<String>()
    };
    matches_golden("refund", &undated(&papers[1]));
    matches_golden("z-report", &undated(&papers[3]));
    assert!(papers[4].contains("COPY"));
    #[cfg(target_os = "linux")]
    assert!(
        pdf_text(&till.download(&format!("/v1/reports/{}/paper?format=pdf", text(&z["id"])))).contains("Z REPORT 0001")
    );
}

#[test]
fn every_reversal_that_touches_a_drawer_is_in_a_z_report() {
    let site = Site::demo();
    let till = site.cashier().with_header("sello-manager-pin", "2468");
    let (posted, rung_up) = (site.sell(), till.ring_up("10001", "cash"));
    close(&till, "4.35");
    site.ok("POST", &site.about(&rung_up, "/cancel"), json!({"reason": "By a program, with no shift open"}));
    till.ok("POST", &site.about(&posted, "/cancel"), json!({"reason": "At the till"}));
    assert_eq!(close(&till, "0")["figures"]["reversed_earlier"], json!({"count": 2, "total": "-6.55"}));
}
