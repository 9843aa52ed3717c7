use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use fastrand::Rng;
use openssl::{hash::MessageDigest, sign::Verifier};
use sello_fiscal::xml::{Node, Tree};
use serde_json::{Value, json};

use super::{baskets, results, validate, verdict, write};
use crate::{
    brazil::{
        nfe::{order_to_company, take_back},
        reform,
    },
    counter::{Counter, minutes, order, run, with},
    doubles::{
        BRAZIL, Sample,
        pki::{ROOT, SHOP},
    },
    promises,
    references::references,
    world::World,
};

pub const KINDS: [(&str, Option<&str>); 6] = [
    ("card", None),
    ("card", Some("debit")),
    ("transfer", None),
    ("transfer", Some("pix_static")),
    ("other", None),
    ("other", Some("meal_voucher")),
];

pub const SCHEMAS: &str = "nfe_v4 enviNFe_v4 consSitNFe_v4 consStatServ_v4 inutNFe_v4 envEvento_v1 e110111_v1";

fn profiles(is_simples: bool) -> Value {
    let approximate = json!({"icms": "102", "federal_percent": "13.45", "state_percent": "17"});
    match is_simples {
        true => json!([approximate, {"icms": "300"}, {"icms": "400", "pis_cst": "49"},
            {"icms": "500", "cfop": "5405", "cest": "0300100", "icms_percent": "17"}]),
        false => json!([
            {"icms": "00", "icms_percent": "17", "fcp_percent": "2", "pis_cst": "01", "pis_percent": "1.65", "cofins_percent": "7.6"},
            {"icms": "20", "icms_percent": "17", "base_reduction": "58.8235", "fcp_percent": "1", "relief_reason": "9",
                "benefit_code": "RS051001", "reform_cst": "200", "reform_class": "200034", "reform_reduction": "60"},
            {"icms": "40", "pis_cst": "06", "reform_cst": "410", "reform_class": "410001", "city_percent": "1"},
            {"icms": "60", "cfop": "5405", "origin": "2", "pis_cst": "99"},
        ]),
    }
}

/// A normal-regime shop with an alphanumeric CNPJ, QR version 2 and a technical contact; or a Simples one with none.
pub async fn set_up(shop: &Counter, is_simples: bool, rng: &mut Rng) {
    let save = async |form: &str, mut values: Value, changes: &Value| {
        values.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        shop.ok("PUT", "/v1/regime", json!({"form": form, "values": values})).await;
    };
    let (forms, mut names) = ((BRAZIL.forms)(), Vec::new());
    for (profile, at) in profiles(is_simples).as_array().unwrap().iter().zip(0..) {
        names.push(if at == 0 { "Geral".into() } else { format!("Perfil {at}") });
        let usual = json!({"name": names[at], "ncm": "21069090", "cfop": "5102", "reform_cst": "000", "reform_class": "000001"});
        save("tax_profiles", usual, profile).await;
    }
    reform::enter_rates(shop).await;
    if !is_simples {
        shop.change("reform_rates", json!({"pis_cofins": "yes"})).await;
        save(
            "registration",
            forms["registration"].clone(),
            &json!({"crt": "3", "qr_version": "2", "complement": "Loja <2>"}),
        )
        .await;
        let vendor = json!({"cnpj": "11444777000161", "contact": "Suporte", "email": "suporte@example.com", "phone": "(51) 3333-0000"});
        save("vendor", vendor, &json!({"csrt_id": "01"})).await;
        let secrets =
            json!({"csc_id_sandbox": "000001", "csc_sandbox": "0123456789ABCDEF", "csrt": "G8063VRTNDMO886S"});
        shop.ok("PUT", "/v1/credentials", secrets).await;
    }
    baskets::stock(shop, rng, &["0"], &names).await;
}

async fn sell_by_card_and_pix(shop: &Counter) {
    shop.ok("PUT", "/v1/terminal", json!({"kind": "demo"})).await;
    shop.ok("POST", "/v1/basket/lines", order()["items"][0].take()).await;
    for charge in [json!({"method": "card", "amount": "1.00"}), json!({"method": "transfer"})] {
        shop.ok("POST", "/v1/basket/charges", charge).await;
        minutes(1).await;
    }
    let basket = shop.get("/v1/basket").await;
    shop.ok("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": basket["part_payments"]})).await;
    assert_eq!(shop.submissions().pop().unwrap().matches("<tpIntegra>1<").count(), 2);
}

/// Every request of a day with outages, lost messages and cancellations.
fn requests_of(tax_id: &'static str, seed: u64) -> Vec<Vec<u8>> {
    let (world, mut rng) = (World::of(Sample { tax_id, ..BRAZIL }, seed), Rng::with_seed(seed));
    run(&world, async |shop| {
        set_up(&shop, tax_id == BRAZIL.tax_id, &mut rng).await;
        for faults in
            [json!({}), json!({"down": true}), json!({"lose_reply": 1}), json!({"lose_request": 1}), json!({})]
        {
            shop.faults(faults);
            for _ in 0..6 {
                shop.ok(
                    "POST",
                    "/v1/transactions",
                    baskets::order(&mut rng, &["12345678909", "A1B2C3D4000193"], &KINDS),
                )
                .await;
            }
            shop.settle().await;
        }
        baskets::trade(&shop, &mut rng, Some("Geral")).await;
        sell_by_card_and_pix(&shop).await;
        let buyer = json!({"tax_id": "12345678909", "name": "Ana <Lima>", "address": "Av. d'Água, s/n, Bloco <B>, Sé, São Paulo/SP, 01001-000"});
        let large =
            json!({"items": [{"description": "TV", "unit_price": "12000", "tax_percent": "0"}], "customer": buyer});
        shop.ok("POST", "/v1/transactions", with(large, json!({"payments": [{"method": "card", "amount": "12000"}]})))
            .await;
        // From here on, a document that has the rates is made anew without them.
        shop.at_desk(|desk| desk.cbs_rate = Some("1.0000"));
        shop.cancel(&shop.sell().await).await;
        minutes(1).await;
    });
    promises::hold_once_settled(&world, &mut Default::default());
    let state = world.state.lock();
    state.packets.iter().map(|packet| packet.body.clone()).chain([state.last_probe.clone()]).collect()
}

fn verify_signature(file: &Path, root: &Path) -> Result<(), String> {
    let ids = ["infNFe", "infEvento", "infInut"].into_iter().flat_map(|name| ["--id-attr:Id", name]);
    verdict(Command::new("xmlsec1").arg("--verify").args(ids).arg("--trusted-pem").arg(root).arg(file))
}

fn check_offline_qr(document: Node) {
    let (signed, signature) = document.deep("qrCode").split_once("?p=").unwrap().1.rsplit_once('|').unwrap();
    if signed[44..].starts_with("|3|2|") {
        let (signature, verifier) =
            (BASE64_STANDARD.decode(signature), Verifier::new(MessageDigest::sha1(), &SHOP.key));
        assert!(verifier.unwrap().verify_oneshot(&signature.unwrap(), signed.as_bytes()).unwrap());
    }
}

/// Holds each request, and each signed part of it, against its schema and its signature. There must be some for each
/// of the schemas `wanted`. The documents are left in `results` under the names that they are given, and returned.
pub fn judge(requests: &[Vec<u8>], wanted: &str, results: &Path, name: impl Fn(Node) -> String) -> Vec<PathBuf> {
    let (schemas, scratch) = (references("regimes/br-nfce/schemas"), tempfile::tempdir().unwrap());
    let mut by_schema: BTreeMap<String, Vec<_>> = BTreeMap::new();
    for (at, body) in requests.iter().enumerate() {
        let root = Tree::of_bytes(body).unwrap();
        let payload = root.find("nfeDadosMsg").unwrap().children().next().unwrap();
        let mut add = |schema: &str, file| by_schema.entry(schema.into()).or_default().push(file);
        add(payload.name(), write(scratch.path(), format!("{at}.xml"), payload.source()));
        if let Some(document) = payload.at("NFe") {
            add("nfe", write(results, name(document), document.source()));
        }
        // The envelope's schema takes any detail.
        if let Some(detail) = payload.find("detEvento") {
            let alone =
                detail.source().replacen("<detEvento", r#"<detEvento xmlns="http://www.portalfiscal.inf.br/nfe""#, 1);
            add(&format!("e{}", payload.deep("tpEvento")), write(scratch.path(), format!("{at}-detail.xml"), &alone));
        }
    }
    for name in wanted.split(' ') {
        let files = &by_schema[name.split('_').next().unwrap()];
        validate(&schemas.join(format!("{name}.00.xsd")), files).unwrap_or_else(|faults| panic!("{faults}"));
    }
    let root = write(scratch.path(), "root.pem".into(), str::from_utf8(&ROOT.certificate.to_pem().unwrap()).unwrap());
    for file in
        ["nfe", "envEvento", "inutNFe"].iter().flat_map(|name| &by_schema[*name]).chain(&by_schema["enviNFe"][..2])
    {
        verify_signature(file, &root).unwrap_or_else(|faults| panic!("{}: {faults}", file.display()));
    }

    // Both judges can say no.
    let altered = fs::read_to_string(&by_schema["nfe"][0]).unwrap().replace("5</mod>", "6</mod>");
    let altered = write(scratch.path(), "altered.xml".into(), &altered);
    assert!(
        verify_signature(&altered, &root).is_err() && validate(&schemas.join("nfe_v4.00.xsd"), &[altered]).is_err()
    );
    by_schema.remove("nfe").unwrap()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs ../shared"]
fn every_request_fits_its_schema_and_its_signature_verifies() {
    let requests = [requests_of(BRAZIL.tax_id, 1), requests_of("12.ABC.345/01DE-35", 2)].concat();
    let files = judge(&requests, &format!("{SCHEMAS} e110112_v1"), &results("br-nfce"), |document| {
        let is_offline = document.deep("tpEmis") == "9";
        if is_offline {
            check_offline_qr(document);
        }
        format!(
            "{}-{:0>3}-{}.xml",
            document.deep("CNPJ"),
            document.deep("nNF"),
            if is_offline { "offline" } else { "online" }
        )
    });
    for mode in ["online", "offline"] {
        assert!(files.iter().filter(|file| file.to_string_lossy().contains(mode)).count() >= 10);
    }

    let documents: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    for mark in ["<tPag>05<", "<tPag>12<", "<tPag>21<", "<infAdProd>", " + Ribbon &amp; bow", "<vProd>2.84<"] {
        assert!(documents.contains(mark), "no document has {mark}");
    }
}

/// A copy of the schemas with the fields that PL_010h adds for Simples Nacional.
fn schemas_of_2027(reference: &Path, copy: &Path) {
    for schema in fs::read_dir(reference.join("schemas")).unwrap().map(Result::unwrap) {
        fs::write(copy.join(schema.file_name()), fs::read(schema.path()).unwrap()).unwrap();
    }
    let patch = reference.join("simples-fields-on-PL_010f.patch");
    verdict(Command::new("patch").args(["-p1", "--binary", "-i"]).arg(patch).current_dir(copy)).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs ../shared"]
fn simples_documents_of_march_2027_fit_the_schema_with_its_new_fields() {
    let reference = references("regimes/br-nfce");
    let (results, schemas) = (results("br-nfce-simples-2027"), tempfile::tempdir().unwrap());
    schemas_of_2027(&reference, schemas.path());
    let mut files = Vec::new();
    for (crt, regular, seed) in [("1", "false", 1), ("2", "false", 2), ("1", "true", 3)] {
        let (world, mut rng) = (World::of(BRAZIL, seed), Rng::with_seed(seed));
        world.set_time("2027-03-01T09:00:00-03:00");
        run(&world, async |shop| {
            set_up(&shop, crt == "1", &mut rng).await;
            shop.change("registration", json!({"crt": crt})).await;
            shop.change("simples_rates", json!({"regular": regular})).await;
            for _ in 0..8 {
                shop.ok("POST", "/v1/transactions", baskets::order(&mut rng, &["12345678909"], &KINDS)).await;
            }
            baskets::trade(&shop, &mut rng, Some("Geral")).await;
            shop.save("nfe", json!({"enabled": "true"})).await;
            let to_company = shop.ok("POST", "/v1/transactions", order_to_company(&shop, "resale").await).await;
            take_back(&shop, &to_company).await;
            minutes(1).await;
            for (body, at) in shop.submissions().iter().zip(1..) {
                assert!(body.contains(if regular == "true" { "<tpRegimeIBSCBS>" } else { "<gTribSN>" }));
                let root = Tree::parse(body).unwrap();
                files.push(write(
                    &results,
                    format!("crt{crt}-regular-{regular}-{at}.xml"),
                    root.find("NFe").unwrap().source(),
                ));
            }
        });
        promises::hold_once_settled(&world, &mut Default::default());
    }
    validate(&schemas.path().join("nfe_v4.00.xsd"), &files).unwrap_or_else(|faults| panic!("{faults}"));
    assert!(validate(&reference.join("schemas/nfe_v4.00.xsd"), &files[..1]).is_err(), "PL_010f lacks these fields");
}
