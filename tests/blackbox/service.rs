//! `sello serve` as a service, and the command line's manners.

use std::{fs, process::Command, thread};

use crate::support::*;

#[test]
fn a_stop_lets_a_sale_in_flight_finish() {
    let mut site = Site::demo();
    site.faults(json!({"latency_ms": 1_000}));
    let api = site.api.clone();
    let selling = thread::spawn(move || api.sell());
    until("the submission", || site.stamps().len() == 1);
    assert!(site.terminate().success());
    assert_eq!(selling.join().unwrap()["outcome"], "stamped");

    let log: Vec<Value> =
        fs::read_to_string(site.path("log")).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(log.iter().any(|line| line["route"] == "/v1/transactions" && line["status"] == 201));
}

#[test]
fn health_and_metrics_tell_how_the_shop_stands() {
    let site = Site::demo();
    site.sell();
    site.go_offline();
    site.sell();
    assert_eq!(site.with_key("").get("/healthz"), json!({"status": "ok"}));
    let metrics = String::from_utf8(site.download("/metrics")).unwrap();
    let value = |name: &str, label: &str| {
        let line = metrics.lines().find(|line| line.starts_with(name) && line.contains(label));
        line.unwrap_or_else(|| panic!("no {name} in {metrics}")).rsplit(' ').next().unwrap().parse::<f64>().unwrap()
    };
    assert_eq!([value("sello_queue_depth", ""), value("sello_authority_up", "")], [1.0, 0.0]);
    assert_eq!([value("sello_sales_total", "stamped"), value("sello_sales_total", "provisional")], [1.0, 1.0]);
    assert_eq!(value("sello_authority_latency_seconds_count", "submit"), 1.0);
    assert!(value("sello_queue_oldest_age_seconds", "") < 1_000.0);
}

#[cfg(target_os = "linux")]
#[test]
fn beyond_loopback_it_needs_tls_and_it_speaks_tls() {
    let mut site = Site::stopped();
    assert!(site.refusal("serve --listen 0.0.0.0:0").contains("--behind-proxy"));
    let missing = site.refusal("serve --listen 127.0.0.1:0 --tls-cert none --tls-key none");
    assert!(missing.contains("TLS certificate") && missing.contains("used: none: No such"), "{missing}");
    let request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=sello -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem";
    run(Command::new("openssl").args(request.split(' ')).current_dir(site.path("")));
    site.start_with("--tls-cert cert.pem --tls-key key.pem");
    assert!(site.url.starts_with("https://127.0.0.1:"));
    let mut curl = Command::new("curl");
    curl.args(["-fsS", "--noproxy", "*", "--cacert"]).arg(site.path("cert.pem")).arg(format!("{}/healthz", site.url));
    assert_eq!(run(&mut curl), r#"{"status":"ok"}"#);
    assert_eq!(run(curl.args(["--tls-max", "1.2"])), r#"{"status":"ok"}"#, "as Windows 10 asks");
}

#[test]
fn the_ui_is_inside_the_binary_under_a_strict_policy() {
    let page = Site::demo().with_key("").request("GET", "/").send().unwrap();
    let policy = page.headers()["content-security-policy"].to_str().unwrap().to_owned();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    assert!(page.text().unwrap().contains("<title>Sello</title>"));
}

#[test]
fn commands_explain_what_is_missing_and_init_can_be_repeated() {
    let site = Site::stopped();
    let id = site.cli("init --demo");
    assert_eq!(site.cli("tenant list"), format!("{id}\tdemo\tsandbox\tCorner Market"));
    assert!(site.refusal("tenant add --name A --regime mars --environment sandbox").contains("Choose from: demo"));
    assert!(site.refusal(&format!("key create --tenant {}", uuid::Uuid::nil())).contains("no such tenant"));
    let site = Site::new_computer();
    assert!(site.refusal("verify").contains("sello init --demo") && !site.path("ledger.db").exists());
}
