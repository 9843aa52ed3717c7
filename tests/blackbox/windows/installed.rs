//! The installer that `SELLO_INSTALLER` names, and the programs that it leaves. Run it only on a computer to throw away.

use std::{
    env, fs,
    net::TcpListener,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    printers::stamp,
    support::{
        printer::{Mood, Printer, network},
        *,
    },
    upgrades::{begin_payment, finish_payment},
};

const SERVICE: &str = r"HKLM\System\CurrentControlSet\Services\Sello";

fn installed(name: &str) -> PathBuf {
    Path::new(&env::var("ProgramFiles").unwrap()).join("Sello").join(name)
}

fn install() -> Option<i32> {
    Command::new(env::var("SELLO_INSTALLER").unwrap()).arg("/S").status().unwrap().code()
}

fn has_service() -> bool {
    Command::new("reg").args(["query", SERVICE]).output().unwrap().status.success()
}

/// One test, since there is one computer.
#[test]
#[ignore = "installs Sello on this computer"]
fn from_installing_to_removing() {
    assert!(!installed("").exists());
    let mut site = Site::this_computer(installed("sello.exe"));
    assert_eq!(install(), Some(0));
    let licences = fs::read_to_string(installed("LICENCES.txt")).unwrap();
    assert!(["OpenSSL", "WebView2 loader", "webpki-root-certs", "DejaVu"].iter().all(|part| licences.contains(part)));
    assert!(run(Command::new(installed("sello-desktop.exe")).arg("--version")).starts_with("sello-desktop "));

    sells_prints_and_survives_a_kill(&mut site);
    backs_up_and_restores(&mut site);
    upgrades_once_the_payment_is_done(&mut site);
    runs_as_a_service_through_an_upgrade(&mut site);
    upgrades_a_service_on_another_folder(&site);
    opens_a_ledger_written_on_linux();

    run(Command::new(installed("uninstall.exe")).arg("/S"));
    until("the programs go", || !installed("").exists());
    until("the service go", || !has_service());
    site.installed = None;
    assert!(site.cli("verify").contains("Sales: 6."));
}

fn sells_prints_and_survives_a_kill(site: &mut Site) {
    site.cli("init --demo");
    site.api.key = site.cli("key create");
    site.start();
    site.quicken();
    let printer = Printer::new(Mood::Ready);
    site.ok("PUT", "/v1/printer", network(printer.listen(TcpListener::bind("127.0.0.1:0").unwrap())));
    let sale = site.ring_up("10001", "cash");
    assert_eq!(sale["outcome"], "stamped");
    assert!(printer.once_printed(1)[0].contains(stamp(&sale)));

    site.go_offline();
    let queued = site.sell();
    site.crash_and_restart();
    site.heal();
    site.once_document_is(&queued, "accepted");
    assert_eq!(site.stamps().len(), 2);
}

fn backs_up_and_restores(site: &mut Site) {
    let drive = tempfile::tempdir().unwrap();
    let backup = drive.path().join("Cópia do caixa.db");
    run(site.command("backup").arg(&backup));
    site.sell();
    assert!(site.terminate().success());
    remove_from(&site.path(""), "ledger.db");
    run(site.command("restore").arg(&backup));
    assert!(site.cli("verify").contains("Sales: 3."));
    site.start();
}

fn upgrades_once_the_payment_is_done(site: &mut Site) {
    fs::write(installed("LICENCES.txt"), "of the old version").unwrap();
    let is_upgraded = || fs::read_to_string(installed("LICENCES.txt")).unwrap() != "of the old version";
    begin_payment(site);
    assert_eq!((install(), is_upgraded()), (Some(3), false));
    assert_eq!(finish_payment(site)["outcome"], "stamped");

    let mut elsewhere = Site::stopped();
    elsewhere.variables = vec![("SELLO_DATA", elsewhere.path("").display().to_string())];
    elsewhere.installed = Some(installed("sello.exe"));
    elsewhere.start();
    assert_eq!((install(), is_upgraded()), (Some(4), false));
    assert!(site.once_ended().success());
    drop(elsewhere);
    assert_eq!((install(), is_upgraded()), (Some(0), true));
}

fn runs_as_a_service_through_an_upgrade(site: &mut Site) {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let command = format!("service install --listen {}", taken.local_addr().unwrap());
    assert!(site.refusal(&command).contains("cannot listen"));
    until("the failed service go", || !has_service());
    drop(taken);
    site.api.url = site.cli(&command).strip_prefix("listening on ").unwrap().into();
    assert_eq!(site.sell()["outcome"], "stamped");

    assert_eq!(install(), Some(0));
    assert_eq!(site.sell()["outcome"], "stamped");
    assert_eq!(site.get("/v1/transactions")["total"], 6);
    assert!(site.cli(&command).starts_with("listening on "));
    let mistaken = site.refusal(&format!("{command} --tls-cert none.pem --tls-key none.key"));
    assert!(mistaken.contains("none.pem") && mistaken.contains("keeps the options it had"), "{mistaken}");
    assert_eq!(site.get("/v1/transactions")["total"], 6);
    let log = fs::read_to_string(site.path("logs/sello.log")).unwrap();
    assert_eq!(log.matches("\"stopping\"").count(), 5, "every stop but the kill was orderly: {log}");
}

/// Only its installing names the folder.
fn upgrades_a_service_on_another_folder(site: &Site) {
    let drive = tempfile::tempdir_in(site.path("")).unwrap();
    let folder = drive.path().join("Caixa de treino ç");
    let elsewhere = |command: &str| run(site.command(command).arg("--data").arg(&folder)).trim().to_owned();
    elsewhere("init --demo");
    let mut practice = Api { key: elsewhere("key create"), ..Api::default() };
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let announced = elsewhere(&format!("service install --listen {address}"));
    practice.url = format!("http://{address}");

    begin_payment(&practice);
    assert_eq!(install(), Some(3));
    finish_payment(&practice);
    assert_eq!(install(), Some(0));
    assert_eq!(practice.get("/v1/transactions")["total"], 1);

    site.cli("service stop");
    let status = site.cli("service status");
    assert!(status.starts_with("The service is stopped.") && status.contains("Caixa de treino ç"), "{status}");
    assert_eq!(site.cli("service start"), announced);
    site.cli("service stop");
}

fn opens_a_ledger_written_on_linux() {
    let mut site = Site::new_computer();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/1/demo"), &site.path(""));
    site.variables = vec![("SELLO_DATA", site.path("").display().to_string())];
    site.installed = Some(installed("sello.exe"));
    assert!(site.cli("verify").contains("Sales: 8."));
    site.api.key = site.cli("key create");
    site.start();
    site.quicken();
    // Its master key stayed on the other computer.
    site.ok("POST", "/v1/demo-authority/secret", Value::Null);
    site.heal();
    site.once_document_is(&site.get("/v1/transactions")["data"][0], "accepted");
    let sale = site.sell();
    assert_eq!([&sale["outcome"], &sale["document"]["number"]], ["stamped", "T1-000009"]);
}
