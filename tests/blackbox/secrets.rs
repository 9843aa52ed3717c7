//! Secrets and environments.

use std::fs;

use crate::{
    inflated::inflated_evidence,
    support::{receiver::Receiver, *},
};

fn link(api: &Api) -> Value {
    api.get("/v1/status")["link"].clone()
}

#[test]
fn no_secret_is_stored_logged_or_answered_in_clear() {
    let mut site = Site::demo();
    let webhook = site.ok("POST", "/v1/webhooks", json!({"url": Receiver::answering("200 OK").url}));
    site.ok("PUT", "/v1/staff", json!({"role": "manager", "name": "Manager", "pin": "918273645546"}));
    let sale = site.sell();
    site.refused("PUT", "/v1/credentials", json!({"secret": "sé€"}), (400, "invalid_credentials"));
    assert!(!site.get("/v1/audit").to_string().contains("/hook"));
    site.ok("PUT", "/v1/credentials", json!({"secret": "typed-secret-value"}));
    until("the refusal", || link(&site)["state"] == "credentials_refused");

    let answers =
        ["/v1/keys", "/v1/webhooks", "/v1/credentials", "/v1/audit", "/v1/status", &site.about(&sale, "/evidence")];
    let mut places: Vec<Vec<u8>> = answers.iter().map(|path| site.download(path)).collect();
    assert!(contains(&places[5], br#"["authorization","[masked]"]"#));
    places.push(fs::read(site.path("ledger.db-wal")).unwrap());
    site.terminate();
    places.extend(site.files());
    assert!(places.iter().any(|place| contains(place, b"folder_settings")), "the trail is among them");
    let evidence = inflated_evidence(&site.path("ledger.db"));
    assert!(contains(&evidence, b"submitted_at"), "the request is among it");
    places.push(evidence);
    let master_key = fs::read_to_string(site.path("master.key")).unwrap();
    let secrets = [
        &site.key,
        text(&webhook["secret"]),
        "typed-secret-value",
        "918273645546",
        "Bearer demo_",
        ":\"demo_",
        master_key.trim(),
    ];
    for secret in secrets.map(str::as_bytes).into_iter().chain([&hex::decode(master_key.trim()).unwrap()[..]]) {
        assert!(!places.iter().any(|place| contains(place, secret)), "{}", String::from_utf8_lossy(secret));
    }
    assert!(is_private(&site.path("master.key")));
}

#[test]
fn a_data_folder_that_sello_makes_is_closed_to_other_accounts() {
    let site = Site::stopped();
    let made = site.path("made");
    run(std::process::Command::new(env!("CARGO_BIN_EXE_sello"))
        .args(["init", "--demo", "--data"])
        .arg(&made)
        .env("SELLO_WITNESS", site.path("witness")));
    assert!(is_private(&made) && is_private(&site.path("witness")));
}

#[test]
fn a_lost_master_key_costs_only_the_credentials() {
    let mut site = Site::demo();
    let before = site.sell();
    site.kill();
    fs::remove_file(site.path("master.key")).unwrap();
    site.start();

    assert!(text(&link(&site)["message"]).contains("Settings → Credentials"));
    assert_eq!(site.get(&site.about(&before, "")), before);
    let during = site.sell();
    assert_eq!((text(&during["outcome"]), &during["queue_entry"]["attempt"]), ("provisional", &json!(0)));
    assert_eq!(site.ok("POST", "/v1/demo-authority/secret", Value::Null)["trouble"], Value::Null);
    site.once_document_is(&during, "accepted");
    site.cli("verify");
}

#[test]
fn the_master_key_rotates_under_a_running_server() {
    let site = Site::demo();
    let receiver = Receiver::answering("200 OK");
    let webhook = site.ok("POST", "/v1/webhooks", json!({"url": receiver.url}));
    let old_key = fs::read_to_string(site.path("master.key")).unwrap();
    assert!(site.cli("secrets rotate").ends_with(": 2."));
    assert!(!fs::read_to_string(site.path("master.key")).unwrap().contains(old_key.trim()));
    assert_eq!(site.sell()["outcome"], "stamped");
    site.ok("POST", &format!("/v1/webhooks/{}/test", text(&webhook["id"])), Value::Null);
    receiver.once_hit(1);
}

#[test]
fn one_tenants_sealed_credentials_do_not_open_for_another() {
    let mut site = Site::demo();
    let neighbours_key = site.neighbour().key;
    site.kill();
    site.sql("UPDATE tenants SET credentials = (SELECT credentials FROM tenants WHERE rowid = 1)").unwrap();
    site.start();
    assert!(site.get("/v1/credentials")["trouble"].is_null());
    assert!(site.with_key(&neighbours_key).get("/v1/credentials")["trouble"].is_string());
}

#[test]
fn nothing_sends_a_document_to_another_environment() {
    let mut site = Site::demo();
    assert!(site.refusal("tenant add --name A --regime demo").contains("--environment"));
    assert!(
        site.refusal("tenant add --name A --regime demo --environment production")
            .contains("no production environment")
    );
    for route in ["/v1/shop", "/v1/policy"] {
        site.refused("PATCH", route, json!({"environment": "production"}), (400, "invalid_json"));
    }
    site.go_offline();
    let sale = site.sell();
    site.kill();
    assert!(site.sql("UPDATE documents SET environment = 'production'").is_err());

    // Even with the tenant moved behind Sello's back, neither its keys nor its queued document follow.
    site.sql("UPDATE tenants SET environment = 'production'").unwrap();
    site.start();
    site.refused("GET", "/v1/status", Value::Null, (401, "unauthorized"));
    let live = site.with_key(&site.cli("key create"));
    assert!(site.key.starts_with("fsk_test_") && live.key.starts_with("fsk_live_"));
    live.faults(json!({}));
    assert_eq!(live.get(&site.about(&sale, ""))["document"]["environment"], "sandbox");
    site.kill();
    site.sql("UPDATE tenants SET environment = 'sandbox'").unwrap();

    let decoy = Receiver::answering("200 OK");
    let urls = ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "SELLO_AUTHORITY_URL"].map(|name| (name, decoy.url.clone()));
    site.variables = [&urls[..], &[("SELLO_ENVIRONMENT", "production".into())]].concat();
    site.start();
    assert_eq!(site.once_document_is(&sale, "accepted")["document"]["environment"], "sandbox");
    assert!(
        column(&site.get(&site.about(&sale, "/exchanges"))["data"], "url").iter().all(|url| url.contains("/sandbox/"))
    );
    assert!(decoy.hits().is_empty());
}
