//! The system's own spooler.

use std::{fs, process::Command};

use crate::{
    printers::{once_strip, stamp},
    support::{printer::settings, *},
};

#[test]
fn a_queue_that_is_not_there_keeps_the_receipt_waiting() {
    let site = Site::demo();
    site.get("/v1/printer/options");
    site.ok("PUT", "/v1/printer", settings(json!({"kind": "spooler", "name": "No such queue"})));
    site.ring_up("10001", "card");
    let strip = once_strip(&site, |strip| strip["condition"] == "unreachable");
    assert_eq!((&strip["waiting"], &strip["doubtful"]), (&json!(1), &json!([])));
}

/// Wine keeps its queues in the registry, and takes a file for a port. Of all troubles it reports only "Use printer offline".
#[test]
#[ignore = "needs Wine"]
fn a_queue_reports_its_trouble_and_then_prints() {
    const QUEUE: &str = r"HKLM\System\CurrentControlSet\Control\Print\Printers\Balcão";
    std::env::var_os("WINEPREFIX").expect("a real Windows has no queue whose state a test can set");
    let site = Site::demo();
    let set = |name, kind, value: &str| {
        run(Command::new("reg").args(["add", QUEUE, "/f", "/v", name, "/t", kind, "/d", value]));
    };
    let port = site.path("spooled").display().to_string();
    for (name, value) in [("Name", "Balcão"), ("Port", &port), ("Print Processor", "winprint"), ("Datatype", "RAW")] {
        set(name, "REG_SZ", value);
    }
    set("Attributes", "REG_DWORD", "0x400");
    let link = json!({"kind": "spooler", "name": "Balcão"});
    assert!(site.get("/v1/printer/options")["found"].as_array().unwrap().iter().any(|found| found["link"] == link));
    site.ok("PUT", "/v1/printer", settings(link));
    let sale = site.ring_up("10001", "card");
    once_strip(&site, |strip| strip["condition"] == "unreachable" && strip["waiting"] == 1);
    assert!(!site.path("spooled").exists());

    set("Attributes", "REG_DWORD", "0");
    let strip = once_strip(&site, |strip| strip["waiting"] == 0);
    assert_eq!(strip["doubtful"], json!([]));
    let printed = escpos::parse(&fs::read(site.path("spooled")).unwrap());
    assert!(contains(&escpos::text_bytes(&printed), stamp(&sale).as_bytes()));
}
