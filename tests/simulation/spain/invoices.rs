//! Full invoices: whom they name, what their paper shows, and how a wrong one is put right.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{customer, records};
use crate::{
    counter::{Counter, about, column, minutes, order, run, story, with},
    doubles::SPAIN,
    promises,
    world::World,
};

const OTHER_NIF: &str = "X1234567L";

fn to(customer: Value) -> Value {
    with(order(), json!({"customer": customer}))
}

async fn sell_to(shop: &Counter, changes: Value) -> Value {
    shop.ok("POST", "/v1/transactions", to(with(customer(), changes))).await
}

#[test]
fn a_full_invoice_shows_prices_before_tax_whose_lines_add_up_to_what_was_filed() {
    story(SPAIN, async |shop| {
        let items = json!([
            {"description": "Vino", "unit_price": "24.20", "tax_percent": "21"},
            {"description": "Bolsa", "unit_price": "1.00", "tax_percent": "21", "quantity": 3},
            {"description": "Queso", "unit_price": "10.40", "tax_percent": "4", "discount": {"percent": "50"}},
        ]);
        let anonymous = json!({"items": items, "payments": [{"method": "cash", "amount": "50"}]});
        let named = shop.ok("POST", "/v1/transactions", with(anonymous.clone(), json!({"customer": customer()}))).await;
        let ticket = shop.ok("POST", "/v1/transactions", anonymous).await;
        let paper = shop.receipt(&ticket).await;
        assert!(paper.contains("Vino 24.20") && paper.contains("IVA incluido"), "{paper}");

        shop.ok("POST", &about(&ticket, "/invoice"), customer()).await;
        for invoice in [&named, &ticket] {
            let paper = shop.receipt(invoice).await;
            let lines =
                "Vino 1 x 20.00 (21%) 20.00 Bolsa 3 x 0.8264 (21%) 2.48 Queso 1 x 10.00 (4%) 10.00 Descuento -5.00";
            assert!(paper.contains(lines) && paper.contains("IVA Base Cuota 4% 5.00 0.20 21% 22.48 4.72"), "{paper}");
            assert!(paper.contains("Total 27.48 4.92"), "{paper}");
        }
        let back = json!({"items": [{"line": 0}, {"line": 2}], "method": "cash"});
        for (invoice, refers) in [(&named, "REFUND OF F01-000001"), (&ticket, "Abono de la factura F01-000002")] {
            let paper = shop.receipt(&shop.ok("POST", &about(invoice, "/refunds"), back.clone()).await).await;
            let lines = "Vino -1 x 20.00 (21%) -20.00 Queso -1 x 10.00 (4%) -10.00 Descuento 5.00";
            assert!(paper.contains(lines) && paper.contains(refers), "{paper}");
        }

        if cfg!(target_os = "linux") {
            let folder = tempfile::tempdir().unwrap();
            let (_, a4) = shop.bytes("GET", &about(&named, "/receipt?format=pdf_a4"), Value::Null).await;
            std::fs::write(folder.path().join("a4.pdf"), a4).unwrap();
            let read =
                std::process::Command::new("pdftotext").args(["-layout", "a4.pdf", "-"]).current_dir(&folder).output();
            let text =
                String::from_utf8(read.unwrap().stdout).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(text.contains("Concepto Cantidad Precio IVA Base Vino 1 20.00 21% 20.00"), "{text}");
        }
        shop.settle().await;
    });
}

#[test]
fn the_paper_names_the_shops_own_tax() {
    story(SPAIN, async |shop| {
        for tax in ["IGIC", "IPSI"] {
            shop.change("registration", json!({"tax": tax})).await;
            let paper = shop.receipt(&shop.sell().await).await;
            assert!(paper.contains(&format!("{tax} incluido {tax} Base Cuota")) && !paper.contains("IVA"), "{paper}");
        }
        shop.settle().await;
    });
}

#[test]
fn a_refund_and_a_later_invoice_go_by_the_tax_of_their_sale() {
    story(SPAIN, async |shop| {
        shop.change("registration", json!({"tax": "IGIC", "regime_key": "17", "zero_rate": "E1"})).await;
        let items = json!([
            {"description": "Libro", "unit_price": "1.00", "tax_percent": "0"},
            {"description": "Gofio", "unit_price": "1.07", "tax_percent": "7"},
        ]);
        let sale = shop.ok("POST", "/v1/transactions", with(order(), json!({"items": items}))).await;
        shop.change("registration", json!({"tax": "IVA", "regime_key": "01", "zero_rate": "S1"})).await;
        shop.ok("POST", &about(&sale, "/invoice"), customer()).await;
        assert!(shop.receipt(&shop.refund(&sale).await).await.contains("Precios sin IGIC"));
        shop.settle().await;
        let filed = records(&shop, &["TipoFactura", "Impuesto", "ClaveRegimen", "OperacionExenta"]);
        assert_eq!(filed, ["F2 03 17 E1", "F3 03 17 E1", "R5 03 17 E1", "F3 03 17 E1"]);
    });
}

#[test]
fn a_correction_has_an_original_of_its_own_only_if_the_paper_changes() {
    story(SPAIN, async |shop| {
        shop.faults(json!({"reject": 1}));
        let sale = sell_to(&shop, json!({})).await;
        shop.receipt(&sale).await;
        for (changes, reject, is_duplicate) in [(json!({}), 1, true), (json!({"tax_id": OTHER_NIF}), 0, false)] {
            minutes(5).await;
            shop.faults(json!({"reject": reject}));
            shop.ok("POST", &about(&sale, "/correct"), json!({"customer": with(customer(), changes)})).await;
            assert_eq!(shop.receipt(&sale).await.contains("DUPLICADO"), is_duplicate);
        }
        shop.settle().await;
    });
}

#[test]
fn each_document_has_one_original() {
    story(SPAIN, async |shop| {
        let sale = shop.sell().await;
        let is_duplicate = async || shop.receipt(&sale).await.contains("DUPLICADO");
        assert!(!shop.get(&about(&sale, "/preview")).await.to_string().contains("DUPLICADO"));
        assert_eq!([is_duplicate().await, is_duplicate().await], [false, true]);
        shop.ok("POST", &about(&sale, "/invoice"), customer()).await;
        shop.bytes("GET", &about(&sale, "/receipt?format=pdf"), Value::Null).await;
        assert!(is_duplicate().await, "the invoice's original was the PDF");
        shop.settle().await;
    });
}

#[test]
fn a_named_customer_is_asked_for_their_address_at_the_sale_and_later() {
    story(SPAIN, async |shop| {
        let nowhere = with(customer(), json!({"address": ""}));
        let itself = with(customer(), json!({"tax_id": SPAIN.tax_id}));
        shop.faults(json!({"reject": 1}));
        let (ticket, rejected) = (shop.sell().await, sell_to(&shop, json!({})).await);
        minutes(5).await;
        for (wrong, code) in [(nowhere, "customer_needed"), (itself, "invalid_tax_id")] {
            shop.refused("POST", "/v1/transactions", to(wrong.clone()), code).await;
            shop.refused("POST", &about(&ticket, "/invoice"), wrong.clone(), code).await;
            shop.refused("POST", &about(&rejected, "/correct"), json!({"customer": wrong}), code).await;
        }
        shop.refused("POST", &about(&rejected, "/correct"), json!({"customer": {"tax_id": ""}}), "customer_needed")
            .await;
        shop.faults(json!({}));
        shop.ok("POST", &about(&rejected, "/correct"), json!({})).await;
        shop.ok("POST", &about(&ticket, "/correct"), json!({})).await;
        shop.settle().await;
    });
}

#[test]
fn a_foreigner_is_named_by_their_own_papers() {
    story(SPAIN, async |shop| {
        for id_type in ["passport", "national_id", "residence_certificate", "other"] {
            sell_to(&shop, json!({"id_type": id_type, "country": "gb", "tax_id": "ab 123456"})).await;
        }
        let romanian = sell_to(&shop, json!({"tax_id": "RO1234567"})).await;
        shop.refund(&romanian).await;
        for wrong in [
            json!({"tax_id": "FRANCISCO1"}),
            json!({"id_type": "passport"}),
            json!({"id_type": "passport", "country": "UK"}),
            json!({"id_type": "national_id", "country": "ES"}),
            json!({"id_type": "not_in_census", "tax_id": "B12345674"}),
            json!({"id_type": "library_card", "country": "FR"}),
        ] {
            shop.refused("POST", "/v1/transactions", to(with(customer(), wrong)), "invalid_tax_id").await;
        }
        shop.settle().await;
        assert_eq!(
            records(&shop, &["CodigoPais", "IDType", "ID"]),
            ["GB 03 AB123456", "GB 04 AB123456", "GB 05 AB123456", "GB 06 AB123456", "02 RO1234567", "02 RO1234567"]
        );
    });
}

#[test]
fn a_nif_outside_the_census_is_offered_as_such_and_then_wants_no_repair() {
    story(SPAIN, async |shop| {
        shop.at_desk(|desk| desk.unregistered = Some(SPAIN.customers_id));
        let sale = sell_to(&shop, json!({})).await;
        minutes(5).await;
        let remedy = shop.now(&sale).await["document"]["remedy"].take();
        assert_eq!(remedy, json!({"kind": "id_type", "id_type": "not_in_census"}));
        let outside = with(customer(), json!({"id_type": remedy["id_type"]}));
        shop.ok("POST", &about(&sale, "/correct"), json!({"customer": outside})).await;
        shop.settle().await;
        assert_eq!(shop.last_sent("CodigoPais IDType ID"), "ES 07 12345678Z");
        let filed = shop.now(&sale).await;
        assert_eq!((&filed["status"], &filed["document"]["correctable"]), (&json!("success"), &json!(false)));
    });
}

#[test]
fn an_invoice_to_the_wrong_customer_is_taken_back_and_the_ticket_left_alone() {
    story(SPAIN, async |shop| {
        let (sale, right) = (shop.sell().await, with(customer(), json!({"tax_id": OTHER_NIF})));
        let replace = about(&sale, "/replace-invoice");
        shop.ok("POST", &about(&sale, "/invoice"), customer()).await;
        shop.refused("POST", &replace, right.clone(), "cannot_replace_invoice").await;
        shop.settle().await;
        for _ in 0..2 {
            assert_eq!(shop.ok("POST", &replace, right.clone()).await["document"]["number"], "F01-000003");
        }
        shop.settle().await;
        assert_eq!(
            records(&shop, &["NumSerieFactura", "TipoFactura", "NIF", "ImporteTotal"]),
            [
                "T01-000001 F2 89890001K 4.40",
                "F01-000001 F3 12345678Z 4.40",
                "F01-000002 F3 12345678Z -4.40",
                "F01-000003 F3 X1234567L 4.40"
            ]
        );
        assert_eq!(shop.last_sent("IDFacturaSustituida/NumSerieFactura"), "T01-000001");
        let negative = shop.now(&sale).await["documents"][2]["id"].take();
        let path = about(&sale, &format!("/receipt?document={}", negative.as_str().unwrap()));
        let paper = String::from_utf8(shop.bytes("GET", &path, Value::Null).await.1).unwrap();
        assert!(paper.contains("F01-000002") && paper.contains("-4.40") && paper.contains("12345678Z"), "{paper}");
        assert!(paper.contains("F01-000001") && !paper.contains("Cash"), "{paper}");
        assert_eq!(shop.get("/v1/analytics?from=2027-01-01&to=2027-01-31").await["total"]["amount"], "4.40");
    });
}

#[test]
fn correcting_a_filed_invoice_to_another_customer_replaces_it_too() {
    story(SPAIN, async |shop| {
        let sale = shop.sell().await;
        minutes(5).await;
        shop.at_desk(|desk| desk.objection = Some(2001));
        shop.ok("POST", &about(&sale, "/invoice"), customer()).await;
        minutes(5).await;
        shop.at_desk(|desk| desk.objection = None);
        shop.ok("POST", &about(&sale, "/correct"), json!({"customer": with(customer(), json!({"tax_id": OTHER_NIF}))}))
            .await;
        shop.settle().await;
        let purposes = ["sale", "later_invoice", "invoice_reversal", "later_invoice"];
        assert_eq!(column(&shop.now(&sale).await["documents"], "purpose"), purposes);
        assert_eq!(shop.notice("repairs_wanted").await, "");
    });
}

#[test]
fn records_dated_by_a_clock_that_ran_ahead_are_put_right_today() {
    let world = World::of(SPAIN, 1);
    world.state.lock().system_error = TimeDelta::days(40);
    world.set_faults(Default::default(), serde_json::from_value(json!({"down": true})).unwrap());
    run(&world, async |shop| {
        let sale = shop.sell().await;
        shop.refund(&sale).await;
        shop.settle().await;
        assert_eq!(shop.ok("POST", "/v1/rejections/correct", json!({"code": "1112"})).await["corrected"], 2);
        shop.settle().await;
        let mut sent = records(&shop, &["FechaExpedicionFactura", "RechazoPrevio", "FechaOperacion"]);
        sent.dedup();
        assert_eq!(sent, ["24-02-2027", "24-02-2027 24-02-2027", "15-01-2027 X", "15-01-2027 X 15-01-2027"]);
        assert!(shop.receipt(&sale).await.contains("Fecha de expedición 15/01/2027"));
    });
    promises::hold_once_settled(&world, &mut Default::default());
}

#[test]
fn the_regime_key_must_suit_the_tax() {
    story(SPAIN, async |shop| {
        for (tax, key, is_taken) in
            [("IPSI", "17", false), ("IVA", "17", false), ("IGIC", "17", true), ("IPSI", "20", true)]
        {
            let values = shop.changed("registration", json!({"tax": tax, "regime_key": key})).await;
            let (status, _) = shop.send("PUT", "/v1/regime", json!({"form": "registration", "values": values})).await;
            assert_eq!(status == 200, is_taken, "{tax} {key}");
        }
        shop.sell().await;
        shop.settle().await;
    });
}
