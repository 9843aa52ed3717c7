//! A supplier's NF-e as a delivery.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::{
    counter::{Counter, story},
    doubles::BRAZIL,
    references::references,
};

const UPLOAD: &str = "/v1/goods-receipts/file";

fn sample(name: &str) -> String {
    fs::read_to_string(references("regimes/br-nfce/supplier").join(format!("{name}.xml"))).unwrap()
}

/// The sample, addressed to the shop.
fn invoice(name: &str) -> String {
    let mut xml = sample(name);
    let buyer = xml.find("<dest>").unwrap();
    let start = buyer + xml[buyer..].find("<CNPJ>").unwrap() + "<CNPJ>".len();
    xml.replace_range(start..start + 14, "11222333000181");
    xml
}

fn file(xml: &str) -> Value {
    json!({"file": BASE64_STANDARD.encode(xml)})
}

fn cents(amount: &Value) -> i64 {
    amount.as_str().unwrap().replace('.', "").parse().unwrap()
}

fn lines(delivery: &Value) -> &Vec<Value> {
    delivery["lines"].as_array().unwrap()
}

/// Takes the units that the invoice proposes, and makes a product of each line.
async fn receive(shop: &Counter, delivery: &Value) -> Value {
    let path = format!("/v1/goods-receipts/{}", delivery["id"].as_str().unwrap());
    for line in lines(delivery).iter().filter(|line| line["billed"]["units"].is_null()) {
        let units = json!({"units": line["billed"]["proposed_units"]});
        shop.ok("PATCH", &format!("{path}/lines/{}", line["number"]), units).await;
    }
    shop.ok("POST", &format!("{path}/products"), json!({"markup_percent": "40", "tax_percent": "0"})).await;
    shop.ok("POST", &format!("{path}/receive"), json!({})).await
}

#[test]
#[ignore = "needs ../shared"]
fn the_lines_add_up_to_the_total_and_an_invoice_is_taken_once() {
    story(BRAZIL, async |shop| {
        for (name, total, cost) in [
            ("food-41-lines-st", 325_192, "3251.92"),
            ("free-goods-5910-st", 61_037, "0.00"),
            ("simples-csosn101-no-protocol", 1_400, "14.00"),
        ] {
            shop.refused("POST", UPLOAD, file(&sample(name)), "wrong_invoice").await;
            let delivery = shop.ok("POST", UPLOAD, file(&invoice(name))).await;
            let charged: i64 = lines(&delivery).iter().map(|line| cents(&line["billed"]["charged"])).sum();
            assert_eq!((charged, cents(&delivery["invoice_total"])), (total, total), "{name}");
            assert_eq!(receive(&shop, &delivery).await["cost"], cost, "{name}");
            shop.refused("POST", UPLOAD, file(&invoice(name).replace("><", ">\n<")), "already_imported").await;
        }
        let granola = shop.get("/v1/products?search=GRANOLA+BANANA+MEL+800G").await["data"][0].take();
        assert_eq!([&granola["stock"], &granola["cost"]], ["24", "6.8667"], "twelve bought and twelve free");
        assert_eq!([&granola["barcodes"][0], &granola["tax_codes"]["ncm"]], ["7897846900952", "19041000"]);
    });
}

/// This sample has one line of 14.88, less 1.40, with 2,384.28 of ST, and the totals of a much longer invoice.
#[test]
#[ignore = "needs ../shared"]
fn a_total_that_is_not_that_of_the_lines_is_shown() {
    story(BRAZIL, async |shop| {
        let delivery = shop.ok("POST", UPLOAD, file(&invoice("ibs-cbs-st"))).await;
        assert_eq!(delivery["warnings"], json!(["The lines come to 2397.76, and the invoice to 164746.81."]));
    });
}

/// Two boxes, taxed as 24 cans, that come to 60.00 with their freight and ST.
fn boxes(key: &str) -> String {
    format!(
        r#"<NFe xmlns="http://www.portalfiscal.inf.br/nfe"><infNFe Id="NFe{key}">
        <ide><mod>55</mod><dhEmi>2026-05-04T10:00:00-03:00</dhEmi><tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>1</finNFe></ide>
        <emit><CNPJ>12345678000195</CNPJ><xNome>Bebidas Sul</xNome></emit><dest><CNPJ>11222333000181</CNPJ></dest>
        <det><prod><cProd>C12</cProd><cEAN>SEM GTIN</cEAN><xProd>REFRI LATA C/12</xProd><NCM>22021000</NCM>
        <CFOP>5403</CFOP><uCom>CX</uCom><qCom>2.0000</qCom><vProd>50.00</vProd><uTrib>UN</uTrib><qTrib>24.0000</qTrib>
        <vFrete>5.00</vFrete><vDesc>2.00</vDesc></prod>
        <imposto><ICMS><ICMS10><orig>1</orig><CST>10</CST><vICMSST>7.00</vICMSST></ICMS10></ICMS></imposto></det>
        <total><ICMSTot><vNF>60.00</vNF></ICMSTot></total></infNFe></NFe>"#
    )
}

#[test]
fn boxes_become_units_once_confirmed_and_the_next_invoice_needs_no_answer() {
    story(BRAZIL, async |shop| {
        let first = shop.ok("POST", UPLOAD, file(&boxes("43260512345678000195550010000000011000000019"))).await;
        assert_eq!([&first["supplier"]["name"], &first["lines"][0]["billed"]["proposed_units"]], ["Bebidas Sul", "12"]);
        assert_eq!(first["warnings"].as_array().unwrap().len(), 1, "it has no protocol");
        receive(&shop, &first).await;

        let second = shop.ok("POST", UPLOAD, file(&boxes("43260512345678000195550010000000021000000024"))).await;
        shop.ok("POST", &format!("/v1/goods-receipts/{}/receive", second["id"].as_str().unwrap()), json!({})).await;
        let can = shop.get("/v1/products?search=REFRI").await["data"][0].take();
        let codes = &can["tax_codes"];
        assert_eq!([&can["stock"], &can["cost"], &codes["ncm"], &codes["origin"]], ["48", "2.50", "22021000", "2"]);
    });
}

#[test]
fn what_is_no_purchase_or_no_nfe_is_refused() {
    story(BRAZIL, async |shop| {
        let good = boxes("43260512345678000195550010000000011000000019");
        for (xml, code) in [
            (good.replace("<finNFe>1", "<finNFe>4"), "wrong_invoice"),
            (good.replace("<mod>55", "<mod>65"), "wrong_invoice"),
            (good.replace("portalfiscal", "elsewhere"), "unreadable_file"),
            (format!("<!DOCTYPE NFe [<!ENTITY a 'b'>]>{good}"), "unreadable_file"),
            (good[..400].to_owned(), "unreadable_file"),
        ] {
            shop.refused("POST", UPLOAD, file(&xml), code).await;
        }
        assert_eq!(shop.get("/v1/suppliers").await["data"], json!([]));
    });
}
