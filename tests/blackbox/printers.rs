//! The print queue and the drawer, against stand-in printers.

use std::{
    fs::{self, File},
    net::TcpListener,
    process::Command as Program,
};

use crate::support::{
    escpos::Command,
    printer::{Mood, Printer, network, settings},
    *,
};

fn shop_with(mood: Mood) -> (Site, Printer) {
    let (site, printer) = (Site::demo(), Printer::new(mood));
    site.ok("PUT", "/v1/printer", network(printer.listen(TcpListener::bind("127.0.0.1:0").unwrap())));
    (site, printer)
}

pub fn once_strip(api: &Api, holds: impl Fn(&Value) -> bool) -> Value {
    eventually("the strip change", || Some(api.get("/v1/status")["printer"].clone()).filter(&holds))
}

pub fn stamp(sale: &Value) -> &str {
    text(&sale["document"]["stamp"])
}

#[test]
fn the_drawer_opens_for_each_cash_sale_and_a_no_sale_only() {
    let (site, printer) = shop_with(Mood::Ready);
    site.sell();
    let sales = ["cash", "cash", "card"].map(|method| site.ring_up("10001", method));
    site.ok("POST", "/v1/print-jobs", json!({"transaction_id": sales[0]["id"]}));
    site.ok("POST", "/v1/print-jobs", json!({}));

    let papers = printer.once_printed(5);
    for (paper, sale) in papers.iter().zip(&sales) {
        assert!(paper.contains(stamp(sale)) && !paper.contains("COPY"), "{paper}");
    }
    assert!(papers[3].contains("COPY") && papers[3].contains(stamp(&sales[0])) && papers[4].contains("TEST PAGE"));
    assert_eq!(printer.count(&Command::Pulse), 2);

    site.ok("POST", "/v1/no-sale", Value::Null);
    until("the drawer", || printer.count(&Command::Pulse) == 3);
    assert_eq!(site.get("/v1/audit")["data"][0]["action"], "no_sale");
}

#[test]
fn a_job_waits_out_paper_and_cover_and_never_opens_the_drawer_late() {
    let (mut site, printer) = shop_with(Mood::PaperOut);
    let sale = site.ring_up("10001", "cash");
    once_strip(&site, |strip| strip["condition"] == "paper_out" && strip["waiting"] == 1);
    for (mood, condition) in [(Mood::CoverOpen, "cover_open"), (Mood::Offline, "faulty"), (Mood::PaperOut, "paper_out")]
    {
        printer.set(mood);
        once_strip(&site, |strip| strip["condition"] == condition);
    }
    printer.set(Mood::Ready);
    assert!(printer.once_printed(1)[0].contains(stamp(&sale)));
    once_strip(&site, |strip| strip["waiting"] == 0);

    printer.set(Mood::PaperOut);
    let second = site.ring_up("10002", "cash");
    site.kill();
    printer.set(Mood::Ready);
    site.start();
    let paper = &printer.once_printed(2)[1];
    assert!(paper.contains(stamp(&second)) && !paper.contains("COPY"));
    assert_eq!(printer.count(&Command::Pulse), 0);
}

#[test]
fn an_offline_printer_fails_no_sale() {
    let site = Site::demo();
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    site.ok("PUT", "/v1/printer", network(socket.local_addr().unwrap()));
    let sales = ["10001", "10002"].map(|sku| site.ring_up(sku, "card"));
    let strip = once_strip(&site, |strip| strip["condition"] == "unreachable" && strip["waiting"] == 2);
    assert_eq!(strip["detail"], "the printer is off or unplugged");
    site.ok("DELETE", &format!("/v1/print-jobs/{}", text(&site.get("/v1/print-jobs")["data"][0]["id"])), Value::Null);

    let runtime = tokio::runtime::Runtime::new().unwrap();
    let listener = runtime.block_on(async { socket.listen(8).unwrap().into_std().unwrap() });
    listener.set_nonblocking(false).unwrap();
    let printer = Printer::new(Mood::Ready);
    printer.listen(listener);
    assert!(printer.once_printed(1)[0].contains(stamp(&sales[1])));
}

#[test]
fn a_silent_printer_prints() {
    let (site, printer) = shop_with(Mood::Silent);
    let sale = site.ring_up("10001", "card");
    assert!(printer.once_printed(1)[0].contains(stamp(&sale)));
    let strip = once_strip(&site, |strip| strip["waiting"] == 0);
    assert_eq!((text(&strip["condition"]), &strip["doubtful"]), ("unknown", &json!([])));
}

#[test]
fn a_printer_that_gave_a_status_and_falls_silent_is_given_no_job_even_after_a_restart() {
    let (mut site, printer) = shop_with(Mood::Ready);
    site.ring_up("10001", "card");
    printer.once_printed(1);
    once_strip(&site, |strip| strip["waiting"] == 0);
    site.terminate();
    printer.set(Mood::Deaf);
    site.start();
    let sale = site.ring_up("10002", "card");
    assert_eq!(once_strip(&site, |strip| strip["condition"] == "unreachable")["waiting"], 1);
    printer.set(Mood::Ready);
    site.crash_and_restart();
    let paper = &printer.once_printed(2)[1];
    assert!(paper.contains(stamp(&sale)) && !paper.contains("COPY"));
}

#[test]
fn a_half_printed_job_is_offered_to_the_cashier_and_comes_out_as_a_copy() {
    for (mood, crash) in [(Mood::DropsMidJob, false), (Mood::Jams, false), (Mood::Jams, true)] {
        let (mut site, printer) = shop_with(mood);
        let sale = site.ring_up("10001", "card");
        if crash {
            until("the job start", || printer.count(&Command::Init) == 1);
            site.crash_and_restart();
        }
        let job = once_strip(&site, |strip| strip["doubtful"] != json!([]))["doubtful"][0].clone();
        assert_eq!((&job["transaction_id"], printer.count(&Command::Init)), (&sale["id"], 1), "{mood:?}");

        printer.set(Mood::Ready);
        site.ok("POST", &format!("/v1/print-jobs/{}/repeat", text(&job["id"])), Value::Null);
        let paper = &printer.once_printed(1)[0];
        assert!(paper.contains("COPY") && paper.contains(stamp(&sale)));
        once_strip(&site, |strip| strip["doubtful"] == json!([]));
    }
}

#[test]
fn pending_paper_waits_for_its_stamp_and_a_final_receipt_is_no_copy() {
    let (site, printer) = shop_with(Mood::Ready);
    site.go_offline();
    let provisional = site.ring_up("10001", "card");
    assert!(printer.once_printed(1)[0].contains("PROVISIONAL"));
    site.policy(json!({"on_offline": "pending"}));
    let pending = site.ring_up("10002", "card");
    site.refused("POST", "/v1/print-jobs", json!({"transaction_id": pending["id"]}), (409, "no_receipt"));

    site.heal();
    let [provisional, pending] = [provisional, pending].map(|sale| site.once_document_is(&sale, "accepted"));
    site.ok("POST", "/v1/print-jobs", json!({"transaction_id": provisional["id"]}));
    let papers = printer.once_printed(3);
    assert!(
        papers[1].contains(stamp(&pending)) && papers[2].contains(stamp(&provisional)) && !papers[2].contains("COPY")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_serial_printer_on_a_pseudo_terminal_reports_and_prints() {
    use serialport::{SerialPort, TTYPort};
    let (master, slave) = TTYPort::pair().unwrap();
    let (site, printer) = (Site::demo(), Printer::new(Mood::PaperOut));
    printer.attach(master);
    site.ok(
        "PUT",
        "/v1/printer",
        settings(json!({"kind": "serial", "path": slave.name(), "baud": 38_400, "flow_control": "xon_xoff"})),
    );
    let sale = site.ring_up("10001", "card");
    once_strip(&site, |strip| strip["condition"] == "paper_out" && strip["waiting"] == 1);
    printer.set(Mood::Ready);
    assert!(printer.once_printed(1)[0].contains(stamp(&sale)));
}

#[cfg(target_os = "linux")]
#[test]
fn a_device_file_prints_and_an_ordinary_file_is_left_alone() {
    let site = Site::demo();
    fs::write(site.path("notes"), "mine").unwrap();
    site.ok("PUT", "/v1/printer", settings(json!({"kind": "device", "path": site.path("notes")})));
    let sale = site.ring_up("10001", "card");
    once_strip(&site, |strip| strip["detail"] == "that file is not a printer");
    assert_eq!(fs::read_to_string(site.path("notes")).unwrap(), "mine");

    run(Program::new("mkfifo").arg(site.path("lp0")));
    let printer = Printer::new(Mood::Silent);
    printer.attach(File::options().read(true).write(true).open(site.path("lp0")).unwrap());
    site.ok("PUT", "/v1/printer", settings(json!({"kind": "device", "path": site.path("lp0")})));
    assert!(printer.once_printed(1)[0].contains(stamp(&sale)));
}

#[cfg(unix)]
#[test]
fn the_spooler_gets_raw_jobs_and_its_drawer_pulse_is_withdrawn() {
    use std::os::unix::fs::PermissionsExt;
    let mut site = Site::stopped();
    for (program, script) in [
        ("lpstat", "echo Front"),
        ("lp", "echo \"$@\" >> lp-arguments; cat >> spooled; echo 'request id is Front-7 (0 file(s))'"),
        ("cancel", "echo \"$@\" > cancelled"),
    ] {
        fs::write(site.path(program), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(site.path(program), fs::Permissions::from_mode(0o755)).unwrap();
    }
    site.variables = vec![("PATH", format!("{}:{}", site.path("").display(), env!("PATH")))];
    site.start();
    site.quicken();
    let link = json!({"kind": "spooler", "name": "Front"});
    assert!(site.get("/v1/printer/options")["found"].as_array().unwrap().iter().any(|found| found["link"] == link));
    site.ok("PUT", "/v1/printer", settings(link));
    let sale = site.ring_up("10001", "cash");

    until("the pulse withdrawn", || fs::read_to_string(site.path("cancelled")).is_ok_and(|job| job == "Front-7\n"));
    once_strip(&site, |strip| strip["waiting"] == 0);
    assert_eq!(fs::read_to_string(site.path("lp-arguments")).unwrap(), "-d Front -o raw\n".repeat(2));
    assert!(contains(
        &escpos::text_bytes(&escpos::parse(&fs::read(site.path("spooled")).unwrap())),
        stamp(&sale).as_bytes()
    ));
}

#[test]
fn logo_header_and_footer_reach_the_paper_and_bad_settings_are_refused() {
    use base64::Engine;
    let site = Site::demo();
    let logo = base64::prelude::BASE64_STANDARD.encode(include_bytes!("../../icons/icon.png"));
    site.ok(
        "PATCH",
        "/v1/branding",
        json!({"logo": logo, "header": "Open daily", "footer": "Thank you\nSee you soon"}),
    );
    site.refused("PATCH", "/v1/branding", json!({"logo": "AAAA"}), (400, "invalid_logo"));
    let sale = site.sell();
    assert!(["Open daily\n", "Thank you\n", "See you soon\n"].iter().all(|line| site.receipt(&sale).contains(line)));
    let rows = site.get(&site.about(&sale, "/preview"))["rows"].clone();
    assert_eq!(rows.as_array().unwrap().iter().find(|row| row["kind"] == "logo").unwrap()["dots"]["height"], 180);

    site.refused("POST", "/v1/print-jobs", json!({}), (409, "no_printer"));
    site.refused("POST", "/v1/no-sale", Value::Null, (409, "no_drawer"));
    let mut narrow = settings(json!({"kind": "device", "path": site.path("unplugged")}));
    narrow["profile"]["columns"] = json!(3);
    for bad in [narrow, settings(json!({"kind": "network", "host": "localhost:9100", "port": 9100}))] {
        site.refused("PUT", "/v1/printer", bad, (400, "invalid_printer"));
    }
}
