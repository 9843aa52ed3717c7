use std::fs;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    baskets,
    brazil::{KINDS, SCHEMAS, judge, set_up},
    results,
};
use crate::{
    brazil::nfe::{company, person},
    counter::{Counter, about, minutes, order, run, with},
    doubles::{BRAZIL, Host, Sample},
    promises,
    world::World,
};

/// The first unit of each line comes back, or all of a weighing.
async fn return_some(shop: &Counter, sale: &Value, customer: Value) -> Value {
    let items: Vec<_> = (0..sale["items"].as_array().unwrap().len()).map(|line| json!({"line": line})).collect();
    let refund = json!({"items": items, "as_paid": true, "customer": customer, "note": sale["note"]});
    shop.ok("POST", &about(sale, "/refunds"), refund).await
}

/// Every request of model 55 in a day of sales to companies and returns, at both hosts.
fn requests_of(tax_id: &'static str, seed: u64) -> Vec<Vec<u8>> {
    let (world, mut rng) = (World::of(Sample { tax_id, ..BRAZIL }, seed), Rng::with_seed(seed));
    let mut status = Vec::new();
    run(&world, async |shop| {
        set_up(&shop, tax_id == BRAZIL.tax_id, &mut rng).await;
        shop.save("nfe", json!({"enabled": "true", "names_shop": "true", "accountant_id": "529.982.247-25"})).await;
        let listed = shop.ok("POST", "/v1/customers", company("Canoas")).await;
        let to_company = |goods_use| json!({"customer_id": listed["id"], "company_invoice": goods_use});
        for stopped in [vec![], vec![Host::Nfe]] {
            shop.at_desk(|desk| (desk.stopped, desk.svc_is_on) = (stopped, true));
            for (buyer, customer) in [
                (json!({}), person()),
                (json!({}), Value::Null),
                (to_company("own_use"), Value::Null),
                (to_company("resale"), Value::Null),
            ] {
                let basket = with(baskets::order(&mut rng, &["12345678909"], &KINDS), buyer);
                return_some(&shop, &shop.ok("POST", "/v1/transactions", basket).await, customer).await;
                minutes(1).await;
            }
        }
        status = world.state.lock().last_probe.clone();
        shop.at_desk(|desk| desk.stopped.clear());
        let late = shop.sell().await;
        minutes(31).await;
        shop.cancel(&late).await;
        for fault in ["lose_reply", "lose_request"] {
            shop.faults(json!({fault: 1}));
            shop.send("POST", "/v1/transactions", with(order(), to_company("resale"))).await;
            shop.settle().await;
        }
    });
    promises::hold_once_settled(&world, &mut Default::default());
    let state = world.state.lock();
    let of_model_55 = state.packets.iter().filter(|packet| Host::of(&packet.url) != Host::Nfce);
    of_model_55.map(|packet| packet.body.clone()).chain([status]).collect()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs ../shared"]
fn every_request_of_model_55_fits_its_schema_and_its_signature_verifies() {
    let requests = [requests_of(BRAZIL.tax_id, 1), requests_of("12.ABC.345/01DE-35", 2)].concat();
    let files = judge(&requests, SCHEMAS, &results("br-nfe"), |document| {
        let regime = if document.deep("CRT") == "1" { "simples" } else { "normal" };
        let kind = if document.deep("finNFe") == "4" { "return" } else { "sale" };
        let host = if document.deep("tpEmis") == "1" { "" } else { "-svc" };
        format!("{regime}-{kind}-{:0>3}{host}.xml", document.deep("nNF"))
    });
    for kind in ["simples-return", "simples-sale", "normal-return", "normal-sale"] {
        let of_kind: Vec<_> =
            files.iter().filter_map(|file| file.to_str()).filter(|file| file.contains(kind)).collect();
        assert!(of_kind.len() >= 4 && of_kind.iter().any(|file| file.ends_with("-svc.xml")), "{kind}");
    }
    let documents: String = files.iter().map(|file| fs::read_to_string(file).unwrap()).collect();
    for mark in ["<ICMSSN900>", "<ICMS20>", "<ICMS60>", "<CFOP>1411<", "<vBCSTRet>", "<tpImp>6<", "<gRed>", "<autXML>"]
    {
        assert!(documents.contains(mark), "no document has {mark}");
    }
}
