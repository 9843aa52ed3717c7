//! The log's files.

use std::{fs, net::TcpListener};

use crate::support::{printer::network, receiver::Receiver, *};

fn messages(site: &Site, file: &str) -> Vec<String> {
    let log = fs::read_to_string(site.path(file)).unwrap();
    log.lines().map(|line| text(&serde_json::from_str::<Value>(line).unwrap()["message"]).to_owned()).collect()
}

#[test]
fn the_file_tells_of_trouble_and_why_a_start_failed_but_not_of_each_request() {
    let mut site = Site::demo();
    site.go_offline();
    assert_eq!(site.refusal("serve --listen 127.0.0.1:0").matches("already running").count(), 1);
    site.kill();
    let changed = "the link to the authority changed";
    assert_eq!(messages(&site, "logs/sello.log"), ["starting", changed, changed, "starting", "giving up"]);
}

#[test]
fn the_file_tells_of_a_refusal_a_lost_charge_a_printer_and_a_webhook() {
    let site = Site::demo();
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let webhook = site.ok("POST", "/v1/webhooks", json!({"url": Receiver::answering("500 Oops").url}));
    site.ok("POST", &format!("/v1/webhooks/{}/test", text(&webhook["id"])), Value::Null);
    site.ok("PUT", "/v1/printer", network(closed));
    site.ring_up("10001", "cash");
    site.faults(json!({"reject": 1}));
    site.refused("POST", "/v1/transactions", coffee(), (409, "rejected"));
    site.ok("PUT", "/v1/demo-terminal/faults", json!({"lose_reply": 1}));
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    site.ok("POST", "/v1/basket/charges", json!({"method": "card"}));
    for line in [
        "the authority refused a document",
        "a charge's outcome is unknown",
        r#""kind":"Unreachable""#,
        "a webhook was not delivered",
    ] {
        until(line, || fs::read_to_string(site.path("logs/sello.log")).unwrap().contains(line));
    }
}

#[test]
fn a_port_that_is_taken_is_named_and_ends_the_start_in_order() {
    let site = Site::stopped();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let said = site.refusal(&format!("serve --listen {}", taken.local_addr().unwrap()));
    assert!(said.contains("another program is using that port") && !said.contains("panicked"), "{said}");
}

#[test]
fn a_full_file_is_set_aside_and_only_five_are_kept() {
    let mut site = Site::stopped();
    fs::create_dir(site.path("logs")).unwrap();
    for round in 0..6 {
        fs::write(site.path("logs/sello.log"), round.to_string().repeat(2 << 20)).unwrap();
        site.start();
        site.kill();
    }
    assert_eq!(files_under(&site.path("logs")).len(), 5);
    assert_eq!(messages(&site, "logs/sello.log")[0], "starting");
    assert_eq!([1, 4].map(|age| fs::read(site.path(&format!("logs/sello.log.{age}"))).unwrap()[0]), *b"52");
}

#[test]
fn a_log_that_cannot_be_written_stops_no_sale() {
    let mut site = Site::stopped();
    fs::write(site.path("logs"), "not a folder").unwrap();
    site.start();
    site.quicken();
    assert_eq!(site.sell()["outcome"], "stamped");
}
