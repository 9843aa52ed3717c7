//! What an NFC-e says of goods, buyer and payment, and what is refused before money is taken.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::{
    counter::{Counter, about, column, order, run, story, with},
    doubles::{BRAZIL, Sample},
    world::World,
};

const CAN: &str = "7891000100103";
const NEW_CAN: &str = "7894900011517";
/// Its check digit is right, and no GS1 organisation has its prefix.
const UNLISTED: &str = "6061234567898";

async fn add_product(shop: &Counter, sku: &str, more: Value) -> String {
    let usual = json!({"sku": sku, "name": format!("Produto {sku}"), "price": "10", "tax_percent": "0", "tax_profile": "Geral"});
    let product = shop.ok("POST", "/v1/products", with(usual, more)).await;
    format!("/v1/products/{}", product["id"].as_str().unwrap())
}

fn order_of(items: Value) -> Value {
    json!({"items": items, "payments": [{"method": "cash", "amount": "100"}]})
}

async fn sell(shop: &Counter, item: Value) -> Value {
    shop.ok("POST", "/v1/transactions", order_of(json!([item]))).await
}

/// As IBPT writes it: Windows-1252, CRLF and semicolons.
pub fn ibpt_file(valid_until: &str) -> Value {
    let end = format!("01/01/2027;{valid_until};A1B2C3;27.1.A;IBPT/empresometro.com.br");
    let rows = [
        "codigo;ex;tipo;descricao;nacionalfederal;importadosfederal;estadual;municipal;vigenciainicio;vigenciafim;chave;versao;fonte".into(),
        format!("00000000;;0;Não especificado;7.00;9.00;18.00;0.00;{end}"),
        format!("09012100;;0;\"Café torrado; em grão\";13.45;15.45;7.00;0.00;{end}"),
        format!("09012100;01;0;Exceção;99.00;99.00;0.00;0.00;{end}"),
        format!("0901;;2;Hospedagem;13.45;15.45;0.00;5.00;{end}"),
    ];
    let bytes: Vec<u8> = rows.join("\r\n").chars().map(|letter| letter as u8).collect();
    json!({"name": "TabelaIBPTaxRS27.1.A.csv", "file": BASE64_STANDARD.encode(bytes)})
}

#[test]
fn the_gtin_is_the_code_that_was_scanned_if_sefaz_knows_its_prefix() {
    story(BRAZIL, async |shop| {
        let product = add_product(&shop, "1", json!({"barcodes": [UNLISTED, CAN, NEW_CAN, "2000000000015"]})).await;
        for (item, sent) in [
            (json!({"barcode": NEW_CAN}), NEW_CAN),
            (json!({"barcode": format!("0{CAN}")}), CAN),
            (json!({"barcode": UNLISTED}), "SEM GTIN"),
            (json!({"barcode": "2000000000015"}), "SEM GTIN"),
            (json!({"sku": "1"}), CAN),
        ] {
            assert_eq!(sell(&shop, item).await["outcome"], "stamped");
            assert_eq!(shop.last_sent("cEAN cEANTrib"), format!("{sent} {sent}"));
        }
        let mut basket = Value::Null;
        for item in
            [json!({"sku": "1"}), json!({"barcode": NEW_CAN}), json!({"barcode": NEW_CAN}), json!({"barcode": CAN})]
        {
            basket = shop.ok("POST", "/v1/basket/lines", item).await;
        }
        assert_eq!(column(&basket["lines"], "quantity"), ["3", "1"]);
        shop.ok(
            "POST",
            "/v1/basket/pay",
            json!({"basket_id": basket["id"], "payments": order_of(json!([]))["payments"]}),
        )
        .await;
        assert_eq!(shop.last_sent("cEAN"), NEW_CAN);

        shop.ok("PATCH", &product, json!({"tax_codes": {"no_gtin": "true"}})).await;
        sell(&shop, json!({"barcode": CAN})).await;
        assert_eq!(shop.last_sent("cEAN"), "SEM GTIN");
    });
}

#[test]
fn a_gtin_that_sefaz_rejects_is_offered_to_be_left_out() {
    story(BRAZIL, async |shop| {
        shop.at_desk(|desk| desk.unregistered = Some(NEW_CAN));
        add_product(&shop, "1", json!({"barcodes": [UNLISTED, "7891000315507", CAN]})).await;
        let product = add_product(&shop, "2", json!({"barcodes": [NEW_CAN]})).await;
        let both = order_of(json!([{"barcode": CAN}, {"barcode": NEW_CAN}]));
        let (_, blocked) = shop.send("POST", "/v1/transactions", both.clone()).await;
        let remedy = &blocked["transaction"]["document"]["remedy"];
        assert_eq!((&remedy["code"], column(&remedy["products"], "name")), (&json!("no_gtin"), vec!["Produto 2"]));

        shop.faults(json!({"down": true}));
        let offline = shop.ok("POST", "/v1/transactions", both).await;
        shop.settle().await;
        assert_eq!(&shop.now(&offline).await["document"]["remedy"], remedy);
        assert_eq!(&shop.get("/v1/rejections").await["data"][0]["remedy"], remedy);
        shop.ok("PATCH", &product, json!({"tax_codes": {"no_gtin": "true"}})).await;
        assert_eq!(shop.ok("POST", &about(&offline, "/correct"), json!({})).await["status"], "success");
        assert_eq!(shop.last_sent("cEAN"), CAN, "a correction still knows what was scanned");
    });
}

#[test]
fn a_products_own_codes_overrule_its_profiles_and_survive_export_and_import() {
    story(BRAZIL, async |shop| {
        let import = async |csv: &str| {
            let upload = json!({"file": BASE64_STANDARD.encode(csv), "options": {"tax_percent": "0"}});
            shop.send("POST", "/v1/catalogue/import", upload).await.1
        };
        let headings = "Código;Descrição;Preço;Perfil fiscal;NCM;CEST;Origem\n";
        import(&format!("{headings}1;Café;18,90;Geral;9012100;17.096.00;2 - Estrangeira\n2;Bala;1,00;Geral;;;\n"))
            .await;
        sell(&shop, json!({"sku": "1"})).await;
        assert_eq!(shop.last_sent("NCM CEST orig"), "09012100 1709600 2");
        sell(&shop, json!({"sku": "2"})).await;
        assert_eq!(shop.last_sent("NCM CEST orig"), "21069090 - 0");

        let exported = String::from_utf8(shop.bytes("GET", "/v1/catalogue/export", Value::Null).await.1).unwrap();
        assert!(exported.contains(",ncm,cest,origin,no_gtin,") && exported.contains(",09012100,1709600,2,false,"));
        assert_eq!(import(&exported).await["unchanged"], 2);
        let refused = import(&format!("{headings}3;Chá;5,00;Geral;0902;;\n")).await;
        assert_eq!(refused["error"], "Row 2, column “NCM”: Give 8 digits.");

        shop.change("tax_profiles", json!({"ncm": ""})).await;
        let told = shop.refused(
            "POST",
            "/v1/transactions",
            order_of(json!([{"sku": "1"}, {"sku": "2"}])),
            "tax_profile_missing",
        );
        assert_eq!(told.await, "Bala has no NCM. A manager gives one to the product or to its tax profile.");
    });
}

#[test]
fn one_remedy_names_each_product_that_a_shared_code_was_about() {
    story(BRAZIL, async |shop| {
        add_product(&shop, "1", json!({"barcodes": [CAN]})).await;
        add_product(&shop, "2", json!({"barcodes": [NEW_CAN]})).await;
        shop.faults(json!({"down": true}));
        for barcode in [CAN, NEW_CAN, CAN] {
            sell(&shop, json!({"barcode": barcode})).await;
        }
        shop.at_desk(|desk| desk.refusal = Some(890));
        shop.settle().await;
        let shared = shop.get("/v1/rejections").await["data"][0].take();
        assert_eq!(column(&shared["remedy"]["products"], "name"), ["Produto 1", "Produto 2"]);
        shop.at_desk(|desk| desk.refusal = None);
        shop.ok("POST", "/v1/rejections/correct", json!({"code": "890"})).await;
        shop.settle().await;
    });
}

#[test]
fn a_table_cut_down_to_some_rows_leaves_a_notice() {
    story(BRAZIL, async |shop| {
        let file = "codigo;tipo;nacionalfederal;importadosfederal;estadual;municipal;vigenciafim\n9012100;0;4;6;7;0;31/03/2027";
        shop.ok("PUT", "/v1/regime/table", json!({"file": BASE64_STANDARD.encode(file)})).await;
        assert!(shop.notice("tax_table_missing").await.contains("incomplete"));
    });
}

#[test]
fn the_ibpt_table_gives_the_line_of_law_12741() {
    story(BRAZIL, async |shop| {
        add_product(&shop, "1", json!({"price": "100", "tax_codes": {"ncm": "0901.21.00"}})).await;
        add_product(&shop, "2", json!({"price": "100", "tax_codes": {"ncm": "09012100", "origin": "1"}})).await;
        add_product(&shop, "3", json!({"price": "100"})).await;
        assert!(shop.notice("tax_table_missing").await.contains("12.741"));
        assert!(!shop.receipt(&sell(&shop, json!({"sku": "1"})).await).await.contains("12.741"));

        let table = shop.ok("PUT", "/v1/regime/table", ibpt_file("31/03/2027")).await;
        assert_eq!([&table["edition"]["rows"], &table["unlisted_products"]], [2, 1]);
        assert_eq!(shop.notices().await, Vec::<String>::new());
        let paper = shop.receipt(&sell(&shop, json!({"sku": "1", "discount": {"percent": "50"}})).await).await;
        assert!(
            paper.contains(
                "R$ 6,73 federal, R$ 3,50 estadual, R$ 0,00 municipal (Fonte: IBPT/empresometro.com.br A1B2C3)"
            ),
            "{paper}"
        );
        for (sku, taxes) in [("2", "22.45"), ("3", "25.00")] {
            sell(&shop, json!({"sku": sku})).await;
            assert_eq!(shop.last_sent("ICMSTot/vTotTrib"), taxes);
        }
        shop.change("tax_profiles", json!({"federal_percent": "4"})).await;
        sell(&shop, json!({"sku": "3"})).await;
        assert_eq!(shop.last_sent("ICMSTot/vTotTrib"), "4.00", "the accountant's figure comes before IBPT's fallback");

        for (upload, cause) in [
            (with(ibpt_file("31/03/2027"), json!({"name": "TabelaIBPTaxSP27.1.A.csv"})), "for SP"),
            (ibpt_file("soon"), "Row 2, column “vigenciafim”"),
            (json!({"file": BASE64_STANDARD.encode("name,price\nTea,1")}), "not IBPT's table"),
        ] {
            assert!(shop.refused("PUT", "/v1/regime/table", upload, "invalid_tax_table").await.contains(cause));
        }
        shop.ok("PUT", "/v1/regime/table", ibpt_file("10/01/2027")).await;
        assert!(shop.notice("tax_table_expires").await.contains("expired on 2027-01-10"));
        assert_eq!(sell(&shop, json!({"sku": "1"})).await["outcome"], "stamped");
    });
}

#[test]
fn what_no_correction_could_mend_is_refused_before_money_is_taken() {
    story(BRAZIL, async |shop| {
        let itself = with(order(), json!({"customer": {"tax_id": BRAZIL.tax_id}}));
        shop.refused("POST", "/v1/transactions", itself, "invalid_tax_id").await;
        let cash = |amount| json!({"payments": [{"method": "cash", "amount": amount}]});
        shop.refused("POST", "/v1/transactions", with(order(), cash("300004.41")), "change_too_large").await;
        shop.ok("POST", "/v1/basket/lines", order()["items"][0].take()).await;
        shop.refused("POST", "/v1/basket/tender", cash("7891000100"), "change_too_large").await;

        let large = with(
            cash("10000.01"),
            json!({"items": [{"description": "TV", "unit_price": "10000.01", "tax_percent": "0"}]}),
        );
        let to = |name, address| {
            with(large.clone(), json!({"customer": {"tax_id": BRAZIL.customers_id, "name": name, "address": address}}))
        };
        let address = "Rua das Flores 12, Centro, canoas";
        for incomplete in [large.clone(), to("", address), to("Ana Lima", ""), to("Ana Lima", "Rua das Flores")] {
            shop.refused("POST", "/v1/transactions", incomplete, "customer_needed").await;
        }
        assert_eq!(shop.get("/v1/transactions").await["total"], 0);

        let sale = shop.ok("POST", "/v1/transactions", to("Ana Lima", address)).await;
        assert_eq!(shop.last_sent("enderDest/cMun"), "4304606");
        assert!(shop.receipt(&sale).await.contains("Rua das Flores, 12, Centro, Canoas, RS"));
        assert_eq!(shop.ok("POST", "/v1/transactions", with(order(), cash("300004.40"))).await["outcome"], "stamped");
    });
}

#[test]
fn everything_that_is_missing_is_named_at_once() {
    run(&World::of(Sample { tax_id: "", forms: || json!({}), ..BRAZIL }, 1), async |shop| {
        assert_eq!(shop.notices().await, ["setup_incomplete", "setup_incomplete"]);
        for sku in ["1", "2"] {
            add_product(&shop, sku, json!({})).await;
        }
        let items = order_of(json!([{"sku": "1"}, {"sku": "2"}, {"sku": "1"}]));
        let told = shop.refused("POST", "/v1/transactions", items, "setup_incomplete").await;
        let starts = [
            "The shop's registration",
            "The shop's CNPJ",
            "Produto 1 has the tax profile",
            "Produto 2 has the tax profile",
        ];
        assert!(
            told.lines().count() == 4 && told.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
            "{told}"
        );

        let blank = json!({"form": "registration", "values": {"state": "RS", "postcode": "123"}});
        assert_eq!(shop.refused("PUT", "/v1/regime", blank, "invalid_setting").await.lines().count(), 8);
    });
}

#[test]
fn settings_that_could_never_sell_are_refused_when_they_are_saved() {
    story(BRAZIL, async |shop| {
        for (form, changes, cause) in [
            ("registration", json!({"open_item_profile": "Diversos"}), "no tax profile “Diversos”"),
            ("tax_profiles", json!({"icms": "500", "cfop": "5656"}), "fuel"),
            ("tax_profiles", json!({"icms": "500", "cfop": "5667"}), "fuel"),
        ] {
            let row = json!({"form": form, "values": shop.changed(form, changes).await});
            assert!(shop.refused("PUT", "/v1/regime", row, "invalid_setting").await.contains(cause));
        }
        shop.refused("POST", "/v1/regime/remove", json!({"form": "tax_profiles", "name": "geral"}), "invalid_setting")
            .await;
        for icms in ["102", "500"] {
            shop.change("tax_profiles", json!({"icms": icms, "cfop": "5910"})).await;
            shop.sell().await;
            assert_eq!(shop.last_sent("CFOP"), "5910");
        }
    });
}

#[test]
fn a_transfer_is_a_pix_only_if_it_says_so() {
    story(BRAZIL, async |shop| {
        for (kind, sent) in [(None, "18 -"), (Some("pix"), "17 2"), (Some("pix_static"), "20 -")] {
            let paid = json!({"payments": [{"method": "transfer", "kind": kind, "amount": "4.40"}]});
            shop.ok("POST", "/v1/transactions", with(order(), paid)).await;
            assert_eq!(shop.last_sent("tPag tpIntegra"), sent);
        }
    });
}
