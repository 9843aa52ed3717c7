//! A ledger that a release left with unsettled documents migrates whole, verifies and drains.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

use chrono::{DateTime, Utc};
use sello_demo_authority::Authority;
use sello_ledger::Ledger;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    counter::{about, column, run},
    doubles::{BRAZIL, DEMO, Double, SPAIN, Sample},
    world::World,
};

/// What lay outside the ledger when the release stopped.
#[derive(Deserialize)]
struct Scene {
    stopped_at: String,
    master_keys: String,
    /// All that a real regime's double had acted on. The demo authority has its own file instead.
    requests: Vec<Arrival>,
    /// What the release last answered, by path.
    answers: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct Arrival {
    at: DateTime<Utc>,
    is_rejected: bool,
    body: String,
}

/// The world as the release left it, on copies of its files in `scratch`.
fn resume(format: &str, sample: Sample, scratch: &Path) -> (World, Scene) {
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats").join(format).join(sample.regime);
    let copy = |name: &str| {
        fs::copy(kept.join(name), scratch.join(name)).unwrap();
        scratch.join(name)
    };
    let scene: Scene = serde_json::from_slice(&fs::read(kept.join("scene.json")).unwrap()).unwrap();
    let mut world = World::new(1);
    world.ledger = Ledger::open(&copy("ledger.db")).unwrap();
    world.state.lock().master_keys = Some(scene.master_keys.clone());
    world.set_time(&scene.stopped_at);
    if let Some(mut double) = Double::of(sample.regime, 1) {
        for request in &scene.requests {
            double.faults.reject = request.is_rejected.into();
            // Brazil had only the NFC-e's host then.
            double.handle("nfce", request.body.as_bytes(), request.at).unwrap();
        }
        *world.double.lock() = Some(double);
    } else {
        world.authority = Arc::new(Authority::open(&copy("demo-authority.db")).unwrap());
    }
    (world, scene)
}

/// An answer may have gained fields, and nothing else.
fn assert_still_holds(place: &str, then: &Value, now: &Value) {
    match (then, now) {
        (Value::Object(fields), Value::Object(_)) => {
            for (name, value) in fields {
                assert_still_holds(&format!("{place}.{name}"), value, &now[name]);
            }
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            for (at, value) in then.iter().enumerate() {
                assert_still_holds(&format!("{place}[{at}]"), value, &now[at]);
            }
        }
        _ => assert_eq!(then, now, "{place}"),
    }
}

fn assert_verifies(world: &World) {
    assert_eq!(world.inspector().verify().unwrap().ledger.faults, Vec::<String>::new());
    world.assert_rebuilds();
}

/// `ends` has the states of each sale's documents, oldest first. The last sale is made after the migration.
fn migrates_and_drains(sample: Sample, ends: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let (world, scene) = resume("1", sample, scratch.path());
    assert_verifies(&world);
    let tenant_id = scene.answers["/v1/transactions"]["data"][0]["account_id"].as_str().unwrap().parse().unwrap();
    world.set_faults(tenant_id, serde_json::from_value(json!({"down": true})).unwrap());
    run(&world, async |shop| {
        for (path, answer) in &scene.answers {
            let mut now = shop.get(path).await;
            if path == "/v1/audit" {
                let newest = now["data"].as_array_mut().unwrap().remove(0);
                assert_eq!(newest["action"], "key_created", "this run's own key");
                now["total"] = json!(now["total"].as_u64().unwrap() - 1);
            }
            assert_still_holds(path, answer, &now);
        }
        shop.settle().await;
        shop.sell().await;
        shop.settle().await;

        let mut states = Vec::new();
        let mut stamped = Vec::new();
        for sale in shop.get("/v1/transactions").await["data"].as_array().unwrap().iter().rev() {
            states.push(column(&sale["documents"], "state").join(" "));
            match sale["document"]["state"].as_str().unwrap() {
                "accepted" => stamped.push(sale["document"]["number"].as_str().unwrap().to_owned()),
                "rejected" => assert_eq!(sale["queue_entry"]["status"], "dead", "it waits for a person"),
                _ => {}
            }
        }
        assert_eq!(states.join(", "), ends);
        let mut live = shop.live();
        live.sort();
        stamped.sort();
        assert_eq!(live, stamped, "each standing sale is stamped once, and nothing else is");
    });
    assert_verifies(&world);
    world.at_desk(|desk| assert_eq!(desk.breaches, Vec::<String>::new()));
}

#[test]
fn a_demo_ledger_of_format_1_migrates_verifies_and_drains() {
    migrates_and_drains(DEMO, "accepted, accepted, cancelled, void, rejected, cancelled, accepted, accepted, accepted");
}

/// A refund is owed to the accountant, and the number whose reply was lost is cancelled in favour of its substitute.
#[test]
fn a_brazilian_ledger_of_format_1_migrates_verifies_and_drains() {
    let ends = "accepted, owed, cancelled, void, rejected, cancelled, cancelled accepted, accepted, accepted";
    migrates_and_drains(BRAZIL, ends);
}

#[test]
fn a_refund_that_format_1_recorded_as_owed_can_be_given_its_invoice() {
    let scratch = tempfile::tempdir().unwrap();
    let (world, _) = resume("1", BRAZIL, scratch.path());
    run(&world, async |shop| {
        shop.save("nfe", json!({"enabled": "true", "names_shop": "true"})).await;
        let owed = shop.get("/v1/transactions?owed=true").await["data"][0].take();
        shop.ok("POST", &about(&owed, "/return-invoice"), json!({})).await;
        shop.settle().await;
        assert_eq!(column(&shop.now(&owed).await["documents"], "state"), ["void", "accepted"]);
    });
    assert_verifies(&world);
    world.at_desk(|desk| assert_eq!(desk.breaches, Vec::<String>::new()));
}

#[test]
fn a_spanish_ledger_of_format_1_migrates_verifies_and_drains() {
    migrates_and_drains(SPAIN, "accepted, accepted, cancelled, rejected, cancelled, accepted, accepted, accepted");
}

#[test]
fn a_shop_of_format_11_opens_with_all_that_it_uses_and_drains() {
    let scratch = tempfile::tempdir().unwrap();
    let (world, scene) = resume("11", DEMO, scratch.path());
    assert_verifies(&world);
    run(&world, async |shop| {
        for (path, answer) in &scene.answers {
            assert_still_holds(path, answer, &shop.get(path).await);
        }
        shop.ok("POST", "/v1/till-session", json!({"pin": "2468"})).await;
        assert_eq!(shop.get("/v1/status").await["queue"]["depth"], 1);
        shop.settle().await;
        assert_eq!(column(&shop.get("/v1/transactions").await["data"], "status"), ["success"; 6]);
        assert_eq!(shop.live().len(), 6);
    });
    assert_verifies(&world);
}
