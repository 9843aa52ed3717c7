//! Batches of a real shop's records, sent as no shop should send them.

use std::{fs, thread};

use sello_ledger::{Heads, Ledger, Parcel, TenantLedger};
use sello_shop::link::{self, Application, Dispatch, ShopCard};

use super::*;

/// Calls the office with a shop's ledger, in that shop's place.
pub struct Courier {
    pub api: Api,
    ledger: TenantLedger,
}

impl Courier {
    fn ledger_of(site: &Site) -> TenantLedger {
        let ledger = Ledger::open(&site.path("ledger.db")).unwrap();
        ledger.of_tenant(ledger.read(|db| db.tenant_ids()).unwrap()[0])
    }

    pub fn enrol(office: &Api, code: &str, site: &Site) -> Self {
        let mut courier = Self { api: office.with_key(code), ledger: Self::ledger_of(site) };
        let welcome = courier.api.ok("POST", link::ENROL, courier.application());
        courier.api.key = text(&welcome["key"]).into();
        courier
    }

    pub fn application(&self) -> Value {
        let first_hash = self.ledger.read(|db| db.first_hash()).unwrap();
        json!(Application { shop_id: self.ledger.id(), first_hash, card: self.card(), products: vec![] })
    }

    fn card(&self) -> ShopCard {
        let card = json!({
            "name": "By hand", "tax_id": "", "regime": "demo", "environment": "sandbox", "currency": "EUR",
            "time_zone": "Europe/Madrid", "release": "0", "node_id": self.ledger.read(|db| db.node_id()).unwrap(),
            "version": 1, "series": null, "max_attempts": 5, "is_authority_down": false, "notices": [],
        });
        serde_json::from_value(card).unwrap()
    }

    pub fn heads(&self) -> Heads {
        self.ledger.read(|db| db.heads()).unwrap()
    }

    pub fn batch_after(&self, heads: &Heads) -> Vec<u8> {
        let (card, position) = (self.card(), self.heads().records());
        let batch = self.ledger.read(|db| {
            let parcel: Parcel = db.parcel_for(heads)?;
            link::with_parcel(&Dispatch { card, position, summary: db.summary_of(&parcel)?, secrets: None }, &parcel)
        });
        batch.unwrap()
    }

    /// How many records the office has afterwards, or the code of its refusal.
    pub fn send(&self, batch: &[u8]) -> Result<i64, String> {
        let answer = self.api.request("POST", link::BATCHES).body(batch.to_vec()).send().unwrap().bytes().unwrap();
        let answer: Value = serde_json::from_slice(&answer).unwrap();
        serde_json::from_value::<Heads>(answer["heads"].clone())
            .map(|heads| heads.records())
            .map_err(|_| text(&answer["code"]).into())
    }
}

fn takings(office: &Api) -> Value {
    office.get("/v1/analytics")["total"]["amount"].take()
}

fn altered(batch: &[u8], from: &str, to: &str) -> Vec<u8> {
    let batch = String::from_utf8(batch.to_vec()).unwrap();
    assert!(batch.contains(from), "{from}");
    batch.replace(from, to).into_bytes()
}

/// A shop whose ledger is still, with its first batch, and a batch for each of three coffees with the records after it.
fn three_sales(office: &HeadOffice) -> (Site, Courier, Vec<(Vec<u8>, i64)>) {
    let site = Site::demo();
    let courier = Courier::enrol(office, &office.cli("invite"), &site);
    let mut heads = Heads::default();
    let mut batches = Vec::new();
    for sales in [0, 1, 1, 1] {
        (0..sales).for_each(|_| drop(site.sell()));
        let batch = courier.batch_after(&heads);
        heads = courier.heads();
        batches.push((batch, heads.records()));
    }
    (site, courier, batches)
}

#[test]
fn repeated_and_reordered_batches_count_once() {
    let office = HeadOffice::with_processes(2);
    let (_site, courier, batches) = three_sales(&office);
    for (sent, has) in [(2, None), (0, Some(0)), (0, Some(0)), (3, Some(0)), (2, Some(0)), (1, Some(1)), (0, Some(1))] {
        assert_eq!(courier.send(&batches[sent].0), Ok(has.map_or(0, |has: usize| batches[has].1)), "{sent}");
    }
    assert_eq!(takings(&office), "2.20");
    thread::scope(|scope| {
        for at in [0, 1, 0, 1, 0, 1] {
            let api = Api { url: office.process(at).url, ..courier.api.clone() };
            let (twin, batches) = (Courier { api, ledger: courier.ledger.clone() }, &batches);
            scope.spawn(move || assert_eq!(twin.send(&batches[2].0), Ok(batches[2].1)));
        }
    });
    // One that overlaps what the office has is out of turn too.
    assert_eq!(courier.send(&courier.batch_after(&Heads::default())), Ok(batches[2].1));
    assert_eq!(takings(&office), "4.40");
    assert_eq!(courier.send(&batches[3].0), Ok(batches[3].1));
    assert_eq!((takings(&office), office.get("/v1/transactions")["total"].take()), (json!("6.60"), json!(3)));
    assert_eq!(office.postgres.sql("SELECT count(*) FROM journal"), "4");
}

#[test]
fn a_forged_batch_is_refused_whole_and_shows_on_the_board() {
    let office = HeadOffice::new();
    let (site, courier, batches) = three_sales(&office);
    courier.send(&batches[0].0).unwrap();
    let (honest, has) = &batches[1];
    let other = Courier::enrol(&office, &office.cli("invite"), &Site::stopped());
    let sale_id = text(&site.get("/v1/transactions")["data"][2]["id"]).to_owned();
    let counted = format!(r#"{{"sale_id":"{sale_id}","is_reversal":false,"total":220}}"#);
    let forgeries = [
        ("a record and its sums", altered(honest, ":220", ":120")),
        ("a record alone", altered(honest, "Coffee\",\"quantity", "Toffee\",\"quantity")),
        ("a record's kind", altered(honest, "sale_decided", "sale_dropped")),
        ("the sums alone", altered(honest, r#""amount":220,"tax""#, r#""amount":990,"tax""#)),
        ("a sale that is not counted", altered(honest, &counted, "")),
        (
            "a sale that is counted twice",
            altered(
                &altered(honest, &counted, &format!("{counted},{counted}")),
                r#""amount":220,"tax""#,
                r#""amount":440,"tax""#,
            ),
        ),
        ("another shop's name on it", altered(honest, &id_of(&site), &other.ledger.id().to_string())),
    ];
    for (what, forged) in forgeries {
        assert_eq!(courier.send(&forged), Err("records_refused".into()), "{what}");
    }
    assert_eq!(other.send(&batches[0].0), Err("records_refused".into()));
    for cut in [0, 1, honest.len() / 3, honest.len() - 1] {
        assert_eq!(courier.send(&honest[..cut]), Err("unreadable_call".into()));
    }
    assert_eq!(
        (takings(&office), office.health_of(&site)["findings"][0]["code"].take()),
        (json!("0.00"), json!("records_refused"))
    );

    assert_eq!(courier.send(honest), Ok(*has));
    assert_eq!((takings(&office), office.health_of(&site)["severity"].take()), (json!("2.20"), json!("fine")));
}

#[test]
fn a_forked_batch_is_refused_and_changes_nothing() {
    let office = HeadOffice::new();
    let mut site = Site::stopped();
    let courier = Courier::enrol(&office, &office.cli("invite"), &site);
    let common = courier.heads();
    courier.send(&courier.batch_after(&Heads::default())).unwrap();
    let copy = Site::new_computer();
    Ledger::open(&site.path("ledger.db")).unwrap().fold_log().unwrap();
    fs::copy(site.path("ledger.db"), copy.path("ledger.db")).unwrap();
    let twin = Courier { api: courier.api.clone(), ledger: Courier::ledger_of(&copy) };
    (0..40).for_each(|n| twin.ledger.write(|tx| tx.set_setting("note", &n)).unwrap());

    site.start();
    site.sell();
    let has = courier.send(&courier.batch_after(&common));
    assert_eq!(twin.send(&twin.batch_after(&common)), Err("forked".into()));
    assert_eq!(
        (takings(&office), office.health_of(&site)["findings"][0]["code"].take()),
        (json!("2.20"), json!("forked"))
    );
    assert_eq!(courier.send(&courier.batch_after(&common)), has);
}
