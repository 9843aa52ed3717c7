use std::{collections::BTreeSet, net::TcpListener};

use super::*;
use crate::{
    paper::{pdf_text, read_back},
    support::printer::{self, Mood, Printer},
};

/// An EAN-13, a UPC-A, an EAN-8, and a product that has only its SKU.
const CODES: [(&str, &str); 4] =
    [("A", "9524100000117"), ("B", "012345007316"), ("C", "96385074"), ("SKU-77", "SKU-77")];
const ZBAR: &str = "zbarimg -q --raw -Supca.enable";

fn labelled_shop() -> Site {
    let site = empty_shop();
    for (sku, code) in CODES {
        let barcodes = Vec::from_iter(Some(code).filter(|code| *code != sku));
        let name = format!("Pão de queijo {sku}");
        add_product(&site, sku, json!({"name": name, "barcodes": barcodes, "contents": "250 g", "category": "Shelf"}));
    }
    site
}

#[track_caller]
fn has_every_code(scanned: &str, what: &str) {
    assert_eq!(scanned.lines().collect::<BTreeSet<_>>(), CODES.map(|(_, code)| code).into(), "{what}");
}

#[cfg(target_os = "linux")]
#[test]
fn every_sheet_scans_and_shows_the_price_and_the_unit_price() {
    let site = labelled_shop();
    for sheet in ["a4_21", "a4_24", "a4_65", "letter_30", "single_50x30"] {
        for kind in ["shelf", "product"] {
            let pdf = site.download(&format!("/v1/labels/pdf?category=Shelf&sheet={sheet}&kind={kind}"));
            let scanned = read_back(&pdf, &format!("pdftoppm -r 300 -H 1000 -gray input page; {ZBAR} page*.pgm"));
            has_every_code(&scanned, &format!("{sheet} {kind}"));
            let words = pdf_text(&pdf);
            assert!(["Pão de queijo", "11.00", "44.00"].iter().all(|it| words.contains(it)), "{sheet} {kind}: {words}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn labels_from_the_receipt_printer_scan() {
    let site = labelled_shop();
    let printer = Printer::new(Mood::Ready);
    site.ok("PUT", "/v1/printer", printer::network(printer.listen(TcpListener::bind("127.0.0.1:0").unwrap())));
    assert_eq!(site.ok("POST", "/v1/labels/print", json!({"category": "Shelf"}))["labels"], 4);
    until("the labels", || site.get("/v1/print-jobs")["data"] == json!([]));
    let picture = escpos::picture(&printer.commands(), 576);
    has_every_code(&read_back(&picture, &format!("mv input roll.pbm; {ZBAR} roll.pbm")), "the roll");
}

#[test]
fn labels_are_for_a_delivery_or_for_prices_that_changed() {
    let site = labelled_shop();
    let delivery = format!("goods_receipt_id={}", text(&receive(&site, "B", "6", "1")["id"]));
    let count = |query: &str| site.get(&format!("/v1/labels?{query}"))["labels"].take();
    assert_eq!([count(&delivery), count(&format!("{delivery}&kind=product"))], [1, 6]);
    assert_eq!([count("priced_since=2020-01-01"), count("priced_since=2999-01-01")], [4, 0]);

    site.sql("UPDATE products SET priced_at = 0").unwrap();
    site.ok("PATCH", &at("products", &site.product("A"), ""), json!({"price": "12"}));
    site.ok("PATCH", &at("products", &site.product("B"), ""), json!({"category": "Other"}));
    assert_eq!(column(&site.get("/v1/labels?priced_since=2020-01-01")["data"], "code"), ["9524100000117"]);
}
