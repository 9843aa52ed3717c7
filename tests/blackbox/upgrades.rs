//! What an installer asks of the Sello that it replaces.

use std::fs;

use crate::support::*;

/// A card that the terminal has approved, and whose sale is still to be made.
pub fn begin_payment(site: &Api) {
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    site.once_charge_is(&site.ok("POST", "/v1/basket/charges", json!({"method": "card"})), "approved");
}

pub fn finish_payment(site: &Api) -> Value {
    let basket = site.get("/v1/basket");
    site.ok("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": basket["part_payments"]}))
}

fn exit_code(site: &Site, arguments: &str) -> Option<i32> {
    site.command(arguments).output().unwrap().status.code()
}

#[test]
fn a_stop_is_refused_from_the_charge_to_its_sale() {
    let mut site = Site::demo();
    site.ok("PUT", "/v1/demo-terminal/faults", json!({"lose_reply": 1}));
    site.ok("POST", "/v1/basket/lines", json!({"sku": "10001"}));
    assert_eq!(site.cli("stop --check"), "No payment is under way.");
    let charge = site.ok("POST", "/v1/basket/charges", json!({"method": "card"}));
    site.once_charge_is(&charge, "unknown");
    assert!(site.refusal("stop").contains("A payment is under way at Till 1 in Corner Market"));

    site.ok("PUT", "/v1/demo-terminal/faults", json!({}));
    site.once_charge_is(&charge, "approved");
    assert_eq!(["stop", "stop --check"].map(|arguments| exit_code(&site, arguments)), [Some(3); 2]);

    assert_eq!(finish_payment(&site)["outcome"], "stamped");
    assert_eq!(site.cli("stop"), "Sello has stopped.");
    assert!(site.once_ended().success());
    assert!(site.cli("stop").contains("not running"));
}

#[test]
fn a_payment_that_begins_after_the_request_still_holds_the_stop_up() {
    let mut site = Site::demo();
    begin_payment(&site);
    fs::write(site.path("stop-asked"), "").unwrap();
    // Time for the till to see the request, twice over.
    std::thread::sleep(std::time::Duration::from_millis(1_200));
    assert_eq!(finish_payment(&site)["outcome"], "stamped");
    assert!(site.once_ended().success());
}

#[test]
fn a_payment_outlasts_a_forced_stop_and_keeps_no_stopped_sello_from_an_upgrade() {
    let mut site = Site::demo();
    begin_payment(&site);
    site.cli("stop --force");
    assert!(site.once_ended().success());
    assert_eq!(exit_code(&site, "stop"), Some(0));

    // As a `sello stop` leaves it when it is killed.
    fs::write(site.path("stop-asked"), "").unwrap();
    site.start();
    assert!(!site.path("stop-asked").exists());
    assert_eq!(finish_payment(&site)["outcome"], "stamped");
    assert_eq!(rows(&site.get("/v1/demo-terminal/charges")).len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn the_debian_package_finds_the_running_sello_and_waits_for_its_payment() {
    let root = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let installed = root.path().canonicalize().unwrap().join("usr/bin/sello");
    fs::create_dir_all(installed.parent().unwrap()).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_sello"), &installed).unwrap();
    let mut site = Site::stopped();
    site.variables = vec![
        ("SELLO_DATA", site.path("").display().to_string()),
        ("SELLO_WITNESS", site.path("outer").display().to_string()),
    ];
    site.installed = Some(installed);
    site.start();
    let preinst = || {
        let mut script =
            std::process::Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../packaging/debian/preinst"));
        script.arg("upgrade").env("DPKG_ROOT", root.path().canonicalize().unwrap()).output().unwrap()
    };

    begin_payment(&site);
    let refusal = preinst();
    assert!(!refusal.status.success() && contains(&refusal.stderr, b"A payment is under way"), "{refusal:?}");
    finish_payment(&site);
    assert!(preinst().status.success());
    site.sell();
}
