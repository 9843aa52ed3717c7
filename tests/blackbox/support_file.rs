//! The file that a shop hands to whoever helps it.

use std::{
    fs,
    io::{self, Cursor, Write},
};

use crate::support::{receiver::Receiver, *};

fn unpack(zip: Vec<u8>) -> (Value, String) {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    assert_eq!(zip.len(), 2);
    let [facts, log] = ["facts.json", "log.txt"].map(|name| io::read_to_string(zip.by_name(name).unwrap()).unwrap());
    (serde_json::from_str(&facts).unwrap(), log)
}

fn by_command(site: &Site) -> (Value, String) {
    site.cli("support-file help.zip");
    unpack(fs::read(site.path("help.zip")).unwrap())
}

#[test]
fn it_tells_of_the_trouble_and_of_no_secret_or_customer() {
    let site = Site::demo();
    let customer = json!({"name": "Zenaide Quaresma", "email": "zenaide@example.com", "phone": "+34612345678"});
    site.ok("POST", "/v1/customers", customer);
    let webhook = site.ok("POST", "/v1/webhooks", json!({"url": Receiver::answering("200 OK").url}));
    site.go_offline();
    site.ok(
        "POST",
        "/v1/transactions",
        with(coffee(), json!({"customer": {"name": "Zenaide Quaresma", "tax_id": "12345678Z"}})),
    );
    let master_key = fs::read_to_string(site.path("master.key")).unwrap();
    let private = [
        "Zenaide",
        "Quaresma",
        "zenaide",
        "612345678",
        "12345678Z",
        &site.key,
        text(&webhook["secret"]),
        text(&webhook["url"]),
        master_key.trim(),
    ];
    // No entry of today's quotes any of these, but an error may come to.
    let careless = json!({"target": "sello_shop", "message": "a chore failed", "error": format!("cannot send: {}", private.join(" "))});
    writeln!(
        fs::File::options().append(true).open(site.path("logs/sello.log")).unwrap(),
        "{careless}\n{{torn {}",
        site.key
    )
    .unwrap();

    let over_http = unpack(site.download("/v1/support-file"));
    assert!(text(&over_http.0["ledger"]["shops"][0]["status"]["authority"]).starts_with("down: "));
    for (facts, log) in [over_http, by_command(&site)] {
        let shop = &facts["ledger"]["shops"][0];
        assert_eq!(
            (&shop["regime"], &shop["queue"]["depth"], &facts["is_running"]),
            (&json!("demo"), &json!(1), &json!(true))
        );
        assert!(log.contains("the link to the authority changed") && log.contains("cannot send: …"), "{log}");
        let whole = format!("{facts}{log}");
        private.iter().for_each(|private| assert!(!whole.contains(private), "{private} is in {whole}"));
    }

    site.neighbour().refused("GET", "/v1/support-file", Value::Null, (409, "shared_server"));
}

#[test]
fn it_is_made_of_a_damaged_ledger_too_and_overwrites_none() {
    let site = Site::stopped();
    let damaged = "no ledger ".repeat(1_000);
    fs::write(site.path("ledger.db"), &damaged).unwrap();
    assert!(text(&by_command(&site).0["ledger"]["error"]).contains("damaged"));
    assert_eq!(site.cli("support-file ledger.db"), "Saved ledger.db.zip.");
    assert_eq!(fs::read_to_string(site.path("ledger.db")).unwrap(), damaged);
}
