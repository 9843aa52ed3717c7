use fastrand::Rng;
use sello_fiscal::xml::Tree;
use serde_json::{Value, json};

use super::{baskets, results, validate, write};
use crate::{
    counter::{about, minutes, order, run, with},
    doubles::{SPAIN, fill, is_submission},
    promises,
    references::references,
    spain::customer,
    world::World,
};

/// Every request of a day with each kind of record, in which no record is sent twice.
fn requests_of(registration: Value, rates: &[&str], seed: u64) -> Vec<String> {
    let (world, mut rng) = (World::of(SPAIN, seed), Rng::with_seed(seed));
    let inspector = world.inspector();
    fill(&inspector.tenant(inspector.tenant_ids().unwrap()[0]).unwrap(), "registration", &registration);
    let mut survey = Vec::new();
    run(&world, async |shop| {
        survey = world.state.lock().last_probe.clone();
        let producer = json!({"name": "Q&A <Software>", "nif": if seed == 1 { "B12345674" } else { "DE123456789" },
            "address": "Calle Sol 3", "system_id": "S1", "version": "1", "place": "Madrid", "date": "2027-01-02"});
        shop.ok("PUT", "/v1/regime", json!({"form": "producer", "values": producer})).await;
        baskets::stock(&shop, &mut rng, rates, &[]).await;
        for at in 0..24 {
            let order = baskets::order(&mut rng, &["12345678Z", "X1234567L", "FR12345678901"], &[("card", None)]);
            let sale = shop.ok("POST", "/v1/transactions", order).await;
            let whole_line =
                json!({"items": [{"line": 0, "quantity": sale["items"][0]["quantity"]}], "method": "cash"});
            if at % 3 == 0 || (sale["customer"].is_object() && rng.bool()) {
                shop.ok("POST", &about(&sale, "/refunds"), whole_line).await;
            }
            minutes(rng.u64(..2)).await;
        }
        baskets::trade(&shop, &mut rng, None).await;
        shop.settle().await;
        let (invoiced, cancelled) = (shop.sell().await, shop.sell().await);
        shop.ok("POST", &about(&invoiced, "/invoice"), customer()).await;
        minutes(5).await;
        let foreigner = with(customer(), json!({"id_type": "passport", "country": "US", "tax_id": "C03005988"}));
        shop.ok("POST", &about(&invoiced, "/replace-invoice"), foreigner).await;
        let outside_census = json!({"customer": with(customer(), json!({"id_type": "not_in_census"}))});
        shop.ok("POST", "/v1/transactions", with(order(), outside_census)).await;
        shop.cancel(&cancelled).await;
        shop.refund(&invoiced).await;
        shop.faults(json!({"garbage": 1}));
        shop.sell().await;
        minutes(5).await;
        shop.settle().await;
        shop.faults(json!({"reject": 1}));
        let (repaired, dropped) = (shop.sell().await, shop.sell().await);
        minutes(5).await;
        shop.faults(json!({}));
        shop.ok("POST", &about(&repaired, "/correct"), json!({})).await;
        shop.cancel(&dropped).await;
        shop.settle().await;
    });
    promises::hold_once_settled(&world, &mut Default::default());
    let state = world.state.lock();
    let bodies = state.packets.iter().map(|packet| &packet.body).chain([&survey, &state.last_probe]);
    bodies.map(|body| String::from_utf8(body.clone()).unwrap()).collect()
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs ../shared"]
fn every_request_fits_the_schemas_and_the_records_form_one_chain() {
    let schemas = references("regimes/es-verifactu/schemas");
    let (results, scratch) = (results("es-verifactu"), tempfile::tempdir().unwrap());
    let mainland = requests_of((SPAIN.forms)()["registration"].take(), &["21", "10", "4", "0"], 1);
    let islands = json!({"tax": "IGIC", "certificate_kind": "seal", "ticket_limit": "3000", "regime_key": "17",
        "zero_rate": "E1", "installation": "Tienda <1>"});
    let (chain, queries): (Vec<_>, Vec<_>) = mainland.into_iter().partition(|body| is_submission(body.as_bytes()));
    let others = queries.into_iter().chain(requests_of(islands, &["7", "9.5", "0"], 2));

    let files = (chain.iter().zip(1..).map(|(body, at)| write(&results, format!("{at:03}.xml"), body)))
        .chain(others.zip(1..).map(|(body, at)| write(scratch.path(), format!("{at}.xml"), &body)));
    validate(&schemas.join("all.xsd"), &files.collect::<Vec<_>>()).unwrap_or_else(|faults| panic!("{faults}"));
    let altered = write(scratch.path(), "altered.xml".into(), &chain[0].replace(">F", ">G"));
    assert!(validate(&schemas.join("all.xsd"), &[altered]).is_err());

    let mut hashes = vec![String::new()];
    for body in &chain {
        let root = Tree::parse(body).unwrap();
        for record in root
            .find("RegFactuSistemaFacturacion")
            .unwrap()
            .all("RegistroFactura")
            .map(|it| it.children().next().unwrap())
        {
            assert_eq!(record.get("Encadenamiento/RegistroAnterior/Huella"), hashes.last().unwrap());
            hashes.push(record.get("Huella").into());
        }
    }
    assert!(hashes.len() > 20);
    for mark in [
        ">F1<",
        ">F2<",
        ">F3<",
        ">R1<",
        ">R5<",
        "RegistroAnulacion",
        "SinRegistroPrevio",
        "Subsanacion",
        ">03<",
        ">07<",
    ] {
        assert!(chain.concat().contains(mark), "no record has {mark}");
    }
}
