//! What is particular to Spain, from the API to the ticket.

mod access;
mod invoices;
mod series;

use chrono::{DateTime, TimeDelta, Utc};
use sello_fiscal::xml::{Node, Tree};
use serde_json::{Value, json};

use crate::{
    counter::{Counter, about, column, minutes, order, run, story, wired},
    doubles::{SPAIN, is_submission},
    world::World,
};

pub fn customer() -> Value {
    json!({"name": "Cliente de Prueba", "tax_id": SPAIN.customers_id, "address": "Calle Luna 2, Madrid"})
}

/// With a declaration for this version.
pub fn producer() -> Value {
    json!({"name": "Productor SL", "nif": "b-12345674", "address": "Calle Sol 3", "system_id": "s1",
        "version": env!("CARGO_PKG_VERSION"), "place": "Madrid, España", "date": "2/1/2027"})
}

fn batches(world: &World) -> Vec<(DateTime<Utc>, String)> {
    let state = world.state.lock();
    let sent = state.packets.iter().filter(|packet| is_submission(&packet.body));
    sent.map(|packet| (packet.at, String::from_utf8(packet.body.clone()).unwrap())).collect()
}

/// For each record that was sent, those of the fields that it has.
fn records(shop: &Counter, fields: &[&str]) -> Vec<String> {
    let describe = |record: Node| {
        fields.iter().map(|name| record.deep(name)).filter(|it| !it.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let of_batch = |(_, body): (_, String)| {
        let root = Tree::parse(&body).unwrap();
        root.find("RegFactuSistemaFacturacion").unwrap().all("RegistroFactura").map(describe).collect::<Vec<_>>()
    };
    batches(&shop.world).into_iter().flat_map(of_batch).collect()
}

#[test]
fn the_counter_never_waits_and_the_ticket_is_final() {
    story(SPAIN, async |shop| {
        shop.faults(json!({"latency_ms": 100_000}));
        let (before, sale) = (shop.world.now(), shop.sell().await);
        assert_eq!((shop.world.now(), &sale["outcome"]), (before, &json!("issued")));
        let paper = shop.receipt(&sale).await;
        assert!(paper.starts_with("QR tributario:") && !paper.to_lowercase().contains("provisional"), "{paper}");
        assert!(paper.find("VERI*FACTU").unwrap() < paper.find("FACTURA SIMPLIFICADA").unwrap());
        shop.settle().await;
        let is_of_the_ticket = |word: &&str| *word != "DUPLICADO" && !word.chars().all(|it| it == '*');
        let words = |paper: &str| paper.split(' ').filter(is_of_the_ticket).collect::<Vec<_>>().join(" ");
        assert_eq!(words(&shop.receipt(&sale).await), words(&paper));
    });
}

#[test]
fn each_kind_of_invoice_has_its_type_and_series() {
    story(SPAIN, async |shop| {
        let mut large = order();
        (large["items"][0]["unit_price"], large["payments"][0]["amount"]) = (json!("1500.01"), json!("3000.02"));
        shop.refused("POST", "/v1/transactions", large.clone(), "customer_needed").await;
        large["customer"] = customer();
        shop.refund(&shop.ok("POST", "/v1/transactions", large).await).await;
        shop.refund(&shop.sell().await).await;
        let ticket = shop.sell().await;
        shop.ok("POST", &about(&ticket, "/invoice"), customer()).await;
        shop.settle().await;
        assert_eq!(
            records(&shop, &["NumSerieFactura", "TipoFactura", "ImporteTotal"]),
            [
                "F01-000001 F1 3000.02",
                "R01-000001 R1 -1500.01",
                "T01-000001 F2 4.40",
                "R01-000002 R5 -2.20",
                "T01-000002 F2 4.40",
                "F01-000002 F3 4.40"
            ]
        );
        let paper = shop.receipt(&ticket).await;
        assert!(paper.contains("Sustituye a T01-000002") && paper.contains("Calle Luna 2"), "{paper}");
    });
}

#[test]
fn the_wait_that_a_reply_names_outlasts_a_restart() {
    let world = wired(SPAIN);
    for _ in 0..3 {
        run(&world, async |shop| {
            shop.sell().await;
            tokio::time::sleep(std::time::Duration::from_secs(10)).await;
        });
    }
    run(&world, async |shop| shop.settle().await);
    let [(first, _), (second, body)] = &batches(&world)[..] else { panic!("not two batches") };
    assert_eq!(((*second - *first).num_seconds(), body.matches("<lr:RegistroFactura>").count()), (90, 2));
    assert!(!body.contains("Incidencia"));
}

#[test]
fn a_long_outage_is_tried_hourly_stops_no_sale_and_is_flagged() {
    story(SPAIN, async |shop| {
        shop.ok("PATCH", "/v1/policy", json!({"queue_limit": 2, "max_attempts": 1})).await;
        shop.faults(json!({"down": true}));
        for _ in 0..3 {
            assert_eq!(shop.sell().await["outcome"], "issued");
        }
        minutes(2 * 24 * 60).await;
        let queue = shop.get("/v1/status").await["queue"].take();
        assert_eq!([&queue["fullness"], &queue["unsent"], &queue["dead"]], [&json!("full"), &json!(3), &json!(0)]);
        let tries = batches(&shop.world);
        assert!(tries.len() > 48 && tries.windows(2).all(|pair| pair[1].0 - pair[0].0 <= TimeDelta::hours(1)));
        shop.settle().await;
        assert!(batches(&shop.world).last().unwrap().1.contains("<sf:Incidencia>S<"));
    });
}

#[test]
fn a_full_batch_does_not_wait() {
    let world = World::of(SPAIN, 1);
    run(&world, async |shop| {
        shop.sell().await;
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        for _ in 0..1_001 {
            shop.sell().await;
        }
        tokio::time::sleep(std::time::Duration::from_secs(5)).await;
        assert_eq!(shop.live().len(), 1_001);
    });
}

#[test]
fn a_record_that_spoils_its_batch_is_isolated() {
    story(SPAIN, async |shop| {
        shop.world.at_desk(|desk| desk.spoiler = Some("T01-000005".into()));
        let mut sales = Vec::new();
        for _ in 0..9 {
            sales.push(shop.sell().await);
        }
        shop.settle().await;
        assert_eq!((shop.live().len(), &shop.now(&sales[4]).await["document"]["error_code"]), (8, &json!("4102")));
        shop.world.at_desk(|desk| desk.spoiler = None);
        shop.ok("POST", &about(&sales[4], "/correct"), json!({})).await;
        shop.settle().await;
    });
}

#[test]
fn repairs_and_cancellations_say_what_the_authority_holds() {
    story(SPAIN, async |shop| {
        let correct = async |sale: &Value, reject: u8| {
            shop.faults(json!({"reject": reject}));
            shop.ok("POST", &about(sale, "/correct"), json!({})).await;
            minutes(5).await;
        };
        shop.faults(json!({"reject": 1}));
        let (repaired, dropped) = (shop.sell().await, shop.sell().await);
        minutes(5).await;
        shop.world.at_desk(|desk| desk.objection = Some(2001));
        correct(&repaired, 0).await;
        assert_eq!(shop.now(&repaired).await["document"]["correctable"], true);
        shop.world.at_desk(|desk| desk.objection = None);
        correct(&repaired, 1).await;
        correct(&repaired, 0).await;
        shop.cancel(&dropped).await;
        shop.cancel(&repaired).await;
        shop.settle().await;
        let flags = records(&shop, &["TipoFactura", "Subsanacion", "RechazoPrevio", "SinRegistroPrevio"]);
        assert_eq!(flags, ["F2", "F2", "F2 S X", "F2 S", "F2 S S", "S", ""]);
    });
}

#[test]
fn a_refused_certificate_is_named_and_loses_nothing() {
    story(SPAIN, async |shop| {
        shop.world.at_desk(|desk| desk.refuses_certificate = true);
        shop.sell().await;
        minutes(180).await;
        assert_eq!(shop.get("/v1/status").await["link"]["state"], "credentials_refused");
        shop.world.at_desk(|desk| desk.refuses_certificate = false);
        shop.settle().await;
        assert_eq!(shop.live().len(), 1);
    });
}

#[test]
fn production_needs_the_producer_whose_declaration_is_then_shown() {
    story(SPAIN, async |shop| {
        shop.ok("PUT", "/v1/staff", json!({"name": "Manager", "role": "manager", "pin": "2468"})).await;
        assert!(
            shop.refused("POST", "/v1/go-live", json!({"shop_name": ""}), "setup_incomplete")
                .await
                .contains("producer")
        );
        shop.save("producer", producer()).await;
        assert!(column(&shop.get("/v1/go-live").await["data"], "code").is_empty());
        let declaration = shop.get("/v1/declaration").await.to_string();
        assert!(declaration.contains("B12345674") && declaration.contains("02/01/2027, Madrid"));
    });
}

#[test]
fn the_shops_nif_stays_while_records_wait_and_is_no_customers() {
    story(SPAIN, async |shop| {
        let own = shop.get("/v1/shop").await["tax_id"].take();
        let mut to_itself = order();
        to_itself["customer"] = json!({"name": "Itself", "tax_id": own});
        shop.refused("POST", "/v1/transactions", to_itself, "invalid_tax_id").await;
        shop.faults(json!({"down": true}));
        shop.sell().await;
        shop.refused("PATCH", "/v1/shop", json!({"tax_id": SPAIN.customers_id}), "tax_id_in_use").await;
        shop.settle().await;
    });
}

#[test]
fn a_full_queue_never_stops_the_refund_of_an_unsent_sale() {
    story(SPAIN, async |shop| {
        shop.ok("PATCH", "/v1/policy", json!({"queue_limit": 1, "on_queue_full": "block"})).await;
        shop.faults(json!({"down": true}));
        let sale = shop.sell().await;
        shop.refused("POST", "/v1/transactions", order(), "queue_full").await;
        assert_eq!(shop.refund(&sale).await["outcome"], "issued");
        shop.settle().await;
    });
}
