//! One client cannot hurt the counter. On Linux each shop here has 512 MB to work with.

use std::{
    fmt::Write as _,
    io::{Cursor, Write as _},
    net::TcpStream,
    process::Command,
    thread,
};

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::support::*;

const MOST_KILOBYTES: u64 = 512 << 10;

/// The work leaves the shop selling, and has never taken it over the cap.
fn under_the_cap(work: impl FnOnce(&Site)) {
    let site = Site::demo();
    let has_cap = cfg!(target_os = "linux");
    if has_cap {
        let memory = format!("--data={}", MOST_KILOBYTES << 10);
        run(Command::new("prlimit").args(["--pid", &site.pid(), "--nofile=1024:1024", &memory]));
    }
    work(&site);
    assert_eq!(site.sell()["outcome"], "stamped");
    if has_cap {
        let status = std::fs::read_to_string(format!("/proc/{}/status", site.pid())).unwrap();
        let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap();
        assert!(peak.parse::<u64>().unwrap() < MOST_KILOBYTES, "{peak} kB");
    }
}

fn upload(file: impl AsRef<[u8]>) -> Value {
    json!({"file": BASE64_STANDARD.encode(file)})
}

fn products(count: usize, price: &str) -> Value {
    let mut list = "sku,name,price,tax,stock\n".to_owned();
    (0..count).for_each(|at| writeln!(list, "P{at},Product {at},{price},10,5").unwrap());
    upload(list)
}

#[test]
fn keyless_clients_with_large_bodies_are_refused() {
    under_the_cap(|site| {
        let send = || site.with_key("").try_send("POST", "/session", Some(" ".repeat(15 << 20)), &[]).unwrap().0;
        thread::scope(|scope| (0..31).for_each(|_| drop(scope.spawn(|| assert_eq!(send(), 413)))));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn idle_connections_lock_no_till_out() {
    run(Command::new("prlimit").args(["--pid", &std::process::id().to_string(), "--nofile=4096:"]));
    under_the_cap(|site| {
        let address = site.url.strip_prefix("http://").unwrap();
        let _idle: Vec<_> = (0..1_100).map(|_| TcpStream::connect(address).unwrap()).collect();
        let newcomer = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
        let answer = newcomer.get(format!("{}/v1/basket", site.url)).bearer_auth(&site.key).send().unwrap();
        assert_eq!(answer.status(), 200);
    });
}

#[test]
fn a_search_longer_than_any_code_is_refused() {
    under_the_cap(|site| {
        for list in ["transactions", "products"] {
            let (status, answer) =
                site.send("GET", &format!("/v1/{list}?search={}", "abc".repeat(20_000)), Value::Null);
            assert!(status == 400 && text(&answer["error"]).contains("at most"), "{list}: {answer}");
        }
    });
}

/// A workbook of about 200 KB, one of whose parts unpacks to 200 MB.
fn bomb(part: &str, start: &str, filling: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(part, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(start.as_bytes()).unwrap();
    let megabyte = filling.repeat((1 << 20) / filling.len());
    (0..200).for_each(|_| archive.write_all(megabyte.as_bytes()).unwrap());
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_small_file_that_would_grow_large_is_refused_by_its_cause() {
    under_the_cap(|site| {
        let with_barcodes = |cell: String| format!("name,price,tax,barcode\nTea,1,10,{cell}").into_bytes();
        for (file, cause) in [
            (with_barcodes("|".repeat(8 << 20)), "Row 2"),
            (with_barcodes((0..8_000).map(|at| format!("B{at}|")).collect()), "at most 20 barcodes"),
            (bomb("xl/sharedStrings.xml", "<sst>", "<si><t>a</t></si>"), "Split it"),
            (bomb("xl/worksheets/sheet1.xml", "<worksheet><sheetData><row><c><is><t>", "a"), "Row 1"),
        ] {
            let (status, answer) = site.send("POST", "/v1/catalogue/import", upload(file));
            assert!(status == 400 && text(&answer["error"]).contains(cause), "{cause}: {answer}");
        }
    });
}

#[test]
fn the_longest_list_is_read_and_one_more_row_is_not() {
    under_the_cap(|site| {
        assert_eq!(site.ok("POST", "/v1/catalogue/preview", products(250_000, "1"))["added"], 250_000);
        assert!(site.send("POST", "/v1/catalogue/import", products(250_001, "1")).1.to_string().contains("Split it"));
    });
}

#[test]
fn a_control_character_in_a_name_breaks_no_export() {
    let site = Site::demo();
    site.ok("POST", "/v1/products", json!({"name": "Te\u{0}a", "price": "1", "tax_percent": "10"}));

    for format in ["csv", "xlsx"] {
        let report = site.ok(
            "POST",
            "/v1/catalogue/import",
            upload(site.download(&format!("/v1/catalogue/export?format={format}"))),
        );
        assert_eq!([&report["added"], &report["changed"]], [0, 0], "{format}");
    }
}

fn staged(site: &Site) -> u32 {
    let ledger = rusqlite::Connection::open(site.path("ledger.db")).unwrap();
    ledger.query_row("SELECT count(*) FROM staged_products", [], |row| row.get(0)).unwrap()
}

#[test]
fn an_import_is_all_or_nothing_through_sales_an_edit_and_a_kill() {
    const COUNT: usize = 20_000;
    let mut site = Site::demo();
    let before = site.get("/v1/products")["total"].as_u64().unwrap() as usize;
    let imported = |api: &Api| api.get("/v1/products?limit=1")["total"].as_u64().unwrap() as usize - before;
    let start = |site: &Site, price| {
        let (api, list) = (site.api.clone(), products(COUNT, price).to_string());
        let importing = thread::spawn(move || api.try_send("POST", "/v1/catalogue/import", Some(list), &[]));
        until("the first staged products", || staged(site) > 0);
        importing
    };

    let killed = start(&site, "1");
    site.crash_and_restart();
    assert!(killed.join().unwrap().is_err());
    assert_eq!(imported(&site), 0);
    until("the staged products go", || staged(&site) == 0);

    let importing = start(&site, "2");
    let coffee = format!("/v1/products/{}", text(&site.get("/v1/products?search=ground")["data"][0]["id"]));
    site.ok("PATCH", &coffee, json!({"price": "5.00"}));
    while imported(&site) == 0 {
        site.sell();
    }
    assert_eq!(imported(&site), COUNT);
    assert_eq!(site.ring_up("P19999", "card")["total"], "2.00");
    site.crash_and_restart();
    drop(importing.join());
    until("the staged products be folded in", || staged(&site) == 0);
    assert_eq!((imported(&site), site.stock_of("P19999"), site.stock_of("P19998")), (COUNT, "4".into(), "5".into()));
    assert_eq!(site.get("/v1/products?search=ground")["data"][0]["price"], "5.00");
    site.cli("verify");
}
