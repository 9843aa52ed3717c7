//! What is particular to Brazil, from the API to the DANFE.

pub mod goods;
pub mod nfe;
pub mod reform;
mod rejections;
mod suppliers;

use std::{io::Read, process::Command};

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Value, json};

use crate::{
    counter::{Counter, about, column, minutes, order, run, story, wired},
    doubles::{
        BRAZIL,
        pki::{FAR_OFF, Identity, PASSWORD, ROOT, SHOP},
    },
};

fn bodies(shop: &Counter) -> Vec<String> {
    shop.world.state.lock().packets.iter().map(|packet| String::from_utf8(packet.body.clone()).unwrap()).collect()
}

async fn load(shop: &Counter, file: String, password: &str) -> (u16, Value) {
    shop.send("PUT", "/v1/credentials", json!({"certificate": file, "password": password})).await
}

#[test]
fn an_authorised_sale_prints_its_danfe() {
    story(BRAZIL, async |shop| {
        let mut order = order();
        order["customer"] = json!({"name": "", "tax_id": BRAZIL.customers_id});
        let sale = shop.ok("POST", "/v1/transactions", order).await;
        let (paper, key) = (shop.receipt(&sale).await, sale["document"]["authority_id"].as_str().unwrap());
        for legend in [
            "Documento Auxiliar da Nota Fiscal de Consumidor Eletrônica",
            "EMITIDA EM AMBIENTE DE HOMOLOGAÇÃO",
            "* SEM VALOR FISCAL *",
            "Valor a Pagar R$ 4,40",
            "Troco R$ 0,60",
            "CONSUMIDOR CPF: 123.456.789-09",
            "Protocolo de autorização: 143270000000001",
        ] {
            assert!(paper.contains(legend), "{legend} is not in {paper}");
        }
        assert!(paper.replace(' ', "").contains(key) && !paper.contains("CONTINGÊNCIA"));
        assert_eq!(shop.get(&format!("/v1/transactions?search={key}")).await["data"][0]["id"], sale["id"]);
        assert!(shop.world.state.lock().packets[0].url.starts_with("https://nfce-homologacao.sefazrs.rs.gov.br/"));
    });
}

#[test]
fn a_rejection_blocks_the_sale_and_its_number_is_voided() {
    story(BRAZIL, async |shop| {
        shop.faults(json!({"reject": 1}));
        let (status, answer) = shop.send("POST", "/v1/transactions", order()).await;
        assert_eq!((status, &answer["transaction"]["document"]["error_code"]), (409, &json!("778")));
        shop.settle().await;
        assert_eq!(shop.operations(&answer["transaction"]).await, "submit void");
        for unlawful in [
            json!({"on_rejection": "provisional"}),
            json!({"on_offline": "pending"}),
            json!({"queue_max_age_s": 86_401}),
        ] {
            assert_eq!(shop.send("PATCH", "/v1/policy", unlawful).await.0, 400);
        }
    });
}

#[test]
fn a_number_that_was_never_sent_is_kept_and_issued_offline() {
    story(BRAZIL, async |shop| {
        shop.faults(json!({"down": true}));
        let sale = shop.sell().await;
        assert_eq!((&sale["outcome"], column(&sale["documents"], "number")), (&json!("provisional"), vec!["1-000001"]));
        let paper = shop.receipt(&sale).await;
        assert_eq!(paper.matches("Pendente de autorização").count(), 4, "twice on each of two copies");
        assert!(paper.contains("Via do Estabelecimento") && !paper.contains("Protocolo"));
        let deadline: DateTime<Utc> =
            shop.get("/v1/status").await["queue"]["deadline_at"].as_str().unwrap().parse().unwrap();
        assert_eq!((deadline - shop.world.now() + TimeDelta::minutes(1)).num_hours(), 24);

        minutes(24 * 60 + 1).await;
        shop.refused("POST", "/v1/transactions", order(), "queue_full").await;
        shop.settle().await;
        assert!(bodies(&shop).last().unwrap().contains("<tpEmis>9</tpEmis>"));
        assert_eq!(shop.now(&sale).await["document"]["warnings"].as_array().unwrap().len(), 1, "150: late");
        assert!(shop.receipt(&sale).await.contains("Protocolo"));
    });
}

#[test]
fn an_unanswered_number_is_superseded_and_then_cancelled_or_voided() {
    for (fault, end, last_request) in [("lose_reply", "cancelled", "110112"), ("lose_request", "void", "INUTILIZAR")] {
        story(BRAZIL, async |shop| {
            shop.faults(json!({fault: 1}));
            let sale = shop.sell().await;
            assert_eq!([&sale["outcome"], &sale["document"]["number"]], ["provisional", "1-000002"]);
            assert_eq!(
                column(&shop.sell().await["documents"], "number"),
                ["1-000003"],
                "the next sale burns no number"
            );
            shop.settle().await;
            assert_eq!(column(&shop.now(&sale).await["documents"], "state"), [end, "accepted"]);
            assert_eq!(shop.live(), ["1-000002", "1-000003"]);
            assert!(bodies(&shop).iter().any(|body| body.contains(last_request)));
            assert_eq!(bodies(&shop).iter().filter(|body| body.contains("<nNF>1</nNF>")).count(), 1);
        });
    }
}

#[test]
fn a_lost_reply_that_one_query_finds_prints_normally() {
    story(BRAZIL, async |shop| {
        shop.faults(json!({"garbage": 1}));
        let sale = shop.sell().await;
        assert_eq!((&sale["outcome"], shop.operations(&sale).await), (&json!("stamped"), "submit query".into()));
    });
}

#[test]
fn throttling_silences_the_till_for_an_hour_even_across_a_restart() {
    let world = wired(BRAZIL);
    run(&world, async |shop| {
        world.at_desk(|desk| desk.throttled_until = Some(world.now() + TimeDelta::hours(1)));
        assert_eq!(shop.sell().await["outcome"], "provisional");
        minutes(10).await;
    });
    run(&world, async |shop| {
        assert_eq!(shop.sell().await["outcome"], "provisional");
        assert!(shop.ok("POST", "/v1/regime/test", Value::Null).await["next_test_at"].is_string());
        minutes(49).await;
        assert_eq!((bodies(&shop).len(), world.state.lock().probes), (1, 1));
        minutes(10).await;
        assert_eq!(shop.live(), ["1-000001", "1-000002"]);
    });
    assert_eq!(world.at_desk(|desk| desk.hasty.len()), Some(0));
}

#[test]
fn after_the_cancel_window_a_refund_is_owed_and_the_month_has_it_all() {
    story(BRAZIL, async |shop| {
        let (kept, cancelled) = (shop.sell().await, shop.sell().await);
        shop.cancel(&cancelled).await;
        minutes(31).await;
        shop.refused("POST", &about(&kept, "/cancel"), json!({"reason": "Late"}), "cannot_cancel").await;
        let refund = shop.refund(&kept).await;
        assert_eq!([&refund["document"]["state"], &refund["document"]["error_code"]], ["owed", "return_invoice_owed"]);

        let (_, bytes) = shop.bytes("GET", "/v1/archive?month=2027-01", Value::Null).await;
        let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
        assert_eq!(zip.file_names().filter(|name| name.starts_with("eventos/")).count(), 1);
        let mut file = |name: &str| std::io::read_to_string(zip.by_name(name).unwrap().by_ref()).unwrap();
        let (key, sent) = (kept["document"]["authority_id"].as_str().unwrap(), bodies(&shop).remove(0));
        let signed = &sent[sent.find("<NFe").unwrap()..sent.find("</enviNFe>").unwrap()];
        assert!(file(&format!("autorizadas/{key}-procNFe.xml")).contains(&format!("{signed}<protNFe>")));
        assert!(file("owed.csv").lines().nth(1).is_some_and(|line| line.contains(key) && line.ends_with("-2.20")));
    });
}

#[cfg(target_os = "linux")]
fn sealed_with_rc2_and_3des() -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let pem = [SHOP.key.private_key_to_pem_pkcs8().unwrap(), SHOP.certificate.to_pem().unwrap()].concat();
    std::fs::write(folder.path().join("shop.pem"), pem).unwrap();
    let words = "pkcs12 -export -legacy -certpbe PBE-SHA1-RC2-40 -keypbe PBE-SHA1-3DES -in shop.pem -passout pass:ação";
    Command::new("openssl").args(words.split(' ')).current_dir(&folder).output().unwrap().stdout
}

#[cfg(not(target_os = "linux"))]
fn sealed_with_rc2_and_3des() -> Vec<u8> {
    use openssl::{hash::MessageDigest, nid::Nid, pkcs12::Pkcs12, provider::Provider};
    let _only_while_sealing = Provider::try_load(None, "legacy", true).unwrap();
    let mut file = Pkcs12::builder();
    file.cert(&SHOP.certificate).cert_algorithm(Nid::PBE_WITHSHA1AND40BITRC2_CBC).mac_md(MessageDigest::sha1());
    file.pkey(&SHOP.key).key_algorithm(Nid::PBE_WITHSHA1AND3_KEY_TRIPLEDES_CBC);
    file.build2("ação").unwrap().to_der().unwrap()
}

#[test]
fn a_certificate_sealed_with_rc2_and_3des_opens_and_a_bad_one_says_why() {
    let legacy = sealed_with_rc2_and_3des();
    story(BRAZIL, async |shop| {
        let until = |end| Identity::new("shop", SHOP.key.clone(), Some(&ROOT), end).file();
        for (file, password, reason) in [
            (BASE64_STANDARD.encode(&legacy), "acao", "password is wrong"),
            (BASE64_STANDARD.encode("-----BEGIN"), "", "not a .p12"),
            (until("20261231000000Z"), PASSWORD, "expired on 2026-12-31"),
        ] {
            let (status, answer) = load(&shop, file, password).await;
            assert!(status == 400 && answer["error"].to_string().contains(reason), "{answer}");
        }
        assert!(load(&shop, until("20270201000000Z"), PASSWORD).await.0 < 300);
        assert!(shop.notice("certificate_expires").await.contains("2027-02-01"));
        assert!(load(&shop, BASE64_STANDARD.encode(&legacy), "ação").await.0 < 300);
        assert_eq!(shop.sell().await["outcome"], "stamped");
    });
}

#[test]
fn nothing_is_sent_unless_both_sides_prove_who_they_are() {
    story(BRAZIL, async |shop| {
        shop.world.wire.lock().as_mut().unwrap().impostor = Some("someone-else.example");
        let first = shop.sell().await;
        minutes(10).await;
        shop.world.wire.lock().as_mut().unwrap().impostor = None;
        load(&shop, Identity::new("Self-made", SHOP.key.clone(), None, FAR_OFF).file(), PASSWORD).await;
        minutes(10).await;
        assert_eq!((shop.live().len(), column(&first["documents"], "state")), (0, vec!["not_submitted"]));
        load(&shop, SHOP.file(), PASSWORD).await;
        shop.settle().await;
        assert_eq!(shop.live(), ["1-000001"]);
    });
}

#[test]
fn going_live_is_guarded_and_leaves_practice_behind() {
    run(&wired(BRAZIL), async |mut shop| {
        shop.faults(json!({"down": true}));
        let practice = shop.sell().await;
        assert_eq!(column(&shop.get("/v1/go-live").await["data"], "code"), ["queue_not_empty", "needs_manager"]);
        assert_eq!(column(&shop.get("/v1/go-live").await["warnings"], "code"), ["never_stamped"]);
        shop.settle().await;
        assert_eq!(shop.get("/v1/go-live").await["warnings"], json!([]));
        shop.ok("PUT", "/v1/staff", json!({"name": "Manager", "role": "manager", "pin": "2468"})).await;
        let stocktake = shop.ok("POST", "/v1/stocktakes", json!({})).await["id"].take();
        assert_eq!(column(&shop.get("/v1/go-live").await["data"], "code"), ["stocktake_open"]);
        shop.ok("DELETE", &format!("/v1/stocktakes/{}", stocktake.as_str().unwrap()), Value::Null).await;
        shop.refused("POST", "/v1/go-live", json!({"shop_name": "Kiosk"}), "not_confirmed").await;
        let key = shop.ok("POST", "/v1/go-live", json!({"shop_name": "kiosk & cafe"})).await["key"].take();
        shop.refused("GET", "/v1/status", Value::Null, "unauthorized").await;
        shop.key = key.as_str().unwrap().into();

        let sale = shop.sell().await;
        assert_eq!([&sale["document"]["number"], &sale["document"]["environment"]], ["2-000001", "production"]);
        assert!(shop.world.state.lock().packets.last().unwrap().url.starts_with("https://nfce.sefazrs.rs.gov.br/"));
        assert!(!shop.receipt(&sale).await.contains("HOMOLOGA"));
        shop.refused("POST", &about(&practice, "/cancel"), json!({"reason": "Old"}), "practice_sale").await;
        let report = shop.get("/v1/analytics?from=2027-01-01&to=2027-01-31").await;
        assert_eq!(report["total"]["amount"], "4.40", "{report}");
    });
}
