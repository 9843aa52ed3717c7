//! Product lists from other tills and from spreadsheets.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};

use crate::{references::references, support::*};

const CLEAN: &str = "sku,name,barcode,price,tax_percent,category\n\
                     1,Café molido,9524100000117,4.20,10,Almacén\n\
                     2,\"Crème brûlée, pot\",,1249.00,21,Postres\n";

fn import(site: &Site, file: impl AsRef<[u8]>, options: &str) -> String {
    fs::write(site.path("list"), file).unwrap();
    site.cli(format!("catalogue import list {options}").trim())
}

fn refusal(site: &Site, file: impl AsRef<[u8]>) -> String {
    let before = site.cli("catalogue export");
    fs::write(site.path("list"), file).unwrap();
    let said = site.refusal("catalogue import list --tax-percent 10");
    assert_eq!(site.cli("catalogue export"), before);
    said
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(references("catalogues").join(name)).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn every_other_tills_layout_is_recognised_and_a_repeat_changes_nothing() {
    for (name, count, has_barcodes, has_stock) in [
        ("loyverse.csv", 12, true, true),
        ("loyverse-es.csv", 12, true, true),
        ("square.csv", 12, true, true),
        ("shopify.csv", 11, true, true),
        ("odoo.csv", 10, true, false),
        ("odoo-list.csv", 10, false, true),
        ("opensourcepos.csv", 12, true, true),
        ("opensourcepos-template.csv", 12, true, true),
    ] {
        let file = sample(name);
        let mut site = Site::empty_shop();
        assert_eq!(
            import(&site, &file, "--tax-percent 10"),
            format!("Added: {count}. Changed: 0. Unchanged: 0."),
            "{name}"
        );
        assert_eq!(
            import(&site, &file, "--tax-percent 10"),
            format!("Added: 0. Changed: 0. Unchanged: {count}."),
            "{name}"
        );
        site.start();
        let product = |search: &str| site.get(&format!("/v1/products?search={search}"))["data"][0].clone();
        let (coffee, ham, sauce) = (product("anejo"), product("jamon"), product("jalapeno"));
        assert_eq!(
            [&coffee["name"], &coffee["price"], &ham["price"]],
            ["Café molido Añejo 250 g", "4.35", "1249.00"],
            "{name}"
        );
        assert_eq!(sauce["name"], "Jalapeño sauce \"El Niño\"", "{name}");
        assert_eq!(sauce["stock"] == "-3", has_stock, "{name}: {sauce}");
        assert_eq!(product("maple")["barcodes"] == json!(["012345007316"]), has_barcodes, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn barcodes_that_a_spreadsheet_destroyed_are_named_by_row_and_column() {
    let file = sample("loyverse-spreadsheet-damaged.csv");
    let said = refusal(&Site::empty_shop(), file);
    assert!(said.contains("Row 2, column “Barcode”") && said.contains("9.5241E+12"), "{said}");
}

#[test]
fn a_file_as_people_save_it_gives_the_same_products_as_a_clean_one() {
    let site = Site::empty_shop();
    import(&site, CLEAN, "");
    let european = "Lista de precios;;\r\n\r\nSKU;NAME;Barcode;Price;Tax_Percent;Category\r\n\
                    1;Café molido;9524100000117;4,20;10;Almacén\r\n;;;;;\r\n\
                    2;Crème brûlée, pot;;1.249,00;21;Postres\r\n";
    let windows: Vec<u8> = european.chars().map(|c| c as u8).collect();
    let wide: Vec<u8> =
        format!("\u{feff}{}", european.replace(';', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [
        european.into(),
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace("4.20", "\"4,20\"").into(),
        CLEAN.replace("9524100000117", "9.524.100.000.117").into(),
        CLEAN.replace("9524100000117", "\"9,524,100,000,117\"").into(),
        CLEAN.replace("9524100000117", "9 524100 000117").into(),
        CLEAN.replace("barcode", "Cód. Barras").replace(",,", ",SEM GTIN,").into(),
        windows,
        wide,
    ] {
        assert_eq!(
            import(&site, &file, ""),
            "Added: 0. Changed: 0. Unchanged: 2.",
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn every_page_of_a_search_has_the_same_total() {
    let site = Site::demo();
    for query in ["search=e", "search=", "category=Bakery"] {
        let all = site.get(&format!("/v1/products?{query}&limit=100"));
        assert!(rows(&all).len() > 2, "{query}");
        for offset in [0, 1, rows(&all).len() - 2, rows(&all).len() - 1, 500] {
            let page = site.get(&format!("/v1/products?{query}&limit=2&offset={offset}"));
            assert_eq!((&page["total"], &page["data"][0]), (&json!(rows(&all).len()), &all["data"][offset]), "{query}");
        }
    }
}

#[test]
fn one_bad_row_imports_nothing_and_is_named() {
    let site = Site::empty_shop();
    for (row, column) in
        [("3,Tea,,free,10,", "price"), ("3,Tea,9524100000117,1.00,10,", "barcode"), ("1,Tea,,1.00,10,", "sku")]
    {
        let said = refusal(&site, format!("{CLEAN}{row}\n"));
        assert!(said.contains("Row 4") && said.to_lowercase().contains(column), "{said}");
    }
    assert!(refusal(&site, vec![b'x'; (32 << 20) + 1]).contains("32"));
    assert!(refusal(&site, ("x,".repeat(499) + "x\n").repeat(14_000)).contains("Split it"));
    assert!(!refusal(&site, b"PK\x03\x04 not a workbook").contains("panicked"));
}

#[test]
fn an_export_keeps_text_as_text_and_imports_back_unchanged() {
    let site = Site::demo();
    import(&site, "sku,name,barcode,price\n007,=SUM(A1),012345007316,1.50\n", "--tax-percent 10");
    let count = site.get("/v1/products")["total"].clone();
    let csv = site.download("/v1/catalogue/export");
    assert!(contains(&csv, b"'=SUM(A1)") && !contains(&csv, b",=SUM"));
    for file in [csv, site.download("/v1/catalogue/export?format=xlsx")] {
        let report = site.ok("POST", "/v1/catalogue/import", json!({"file": BASE64_STANDARD.encode(file)}));
        assert_eq!([&report["added"], &report["changed"], &report["unchanged"]], [&json!(0), &json!(0), &count]);
    }
}
