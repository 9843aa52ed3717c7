//! What a computer is given, and what is taken from it.

use sello_ledger::Till;
use serde_json::json;

use super::{HOME, on_the_floor, two_seconds};
use crate::doubles::{DEMO, manager};

fn shows(haystack: &[u8], text: &str) -> bool {
    haystack.windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
fn a_till_gets_its_own_shops_secrets_sealed_and_nothing_of_another_shop() {
    on_the_floor(DEMO, 1, 0, async |floor| {
        let home = floor[HOME].api();
        DEMO.open(&floor[HOME].folder);
        home.ok("PUT", "/v1/staff", json!({"name": "Manager", "role": "manager", "pin": "2468"})).await;
        let customer = home.ok("POST", "/v1/customers", json!({"name": "Conceição Araújo"})).await;
        floor.cables.lock().tapped = Some(Vec::new());
        let place = floor.join(HOME, None).await.unwrap();
        let (till, pin_hash) = (floor[place].api(), floor[HOME].read(|db| db.staff())[0].pin_hash.clone());

        assert_eq!(floor[place].folder.tenant_ids().unwrap(), [floor[HOME].tenant.id]);
        assert_eq!(floor[place].read(|db| db.staff())[0].pin_hash, pin_hash);
        let path = format!("/v1/customers/{}", customer["id"].as_str().unwrap());
        assert_eq!(till.get(&path).await["name"], "Conceição Araújo");
        let tapped = floor.cables.lock().tapped.take().unwrap();
        assert!(tapped.len() > 10_000 && [&pin_hash, "Araújo", "Deal <0>"].iter().all(|text| !shows(&tapped, text)));
        assert!(floor[place].folder.authenticate(&home.key).unwrap().is_some());

        home.ok("DELETE", &path, json!(null)).await;
        floor.settle().await;
        assert!(!till.get(&path).await.to_string().contains("Araújo"));
    });
}

#[test]
fn a_computer_that_is_shut_out_is_given_nothing_and_nothing_is_taken_from_it() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        floor.cut_off(&[2]).await;
        let thiefs = floor[2].sell("D0", 1, &[]).await.unwrap().sale.id;
        floor[HOME].tenant.company.roster.retire(floor[2].id, true, &manager()).await.unwrap();
        let shops = floor[1].sell("D0", 1, &[]).await.unwrap().sale.id;
        two_seconds().await;
        floor.settle().await;
        let has = |place: usize, id| floor[place].read(|db| db.sale(id)).is_some();
        assert_eq!([has(HOME, shops), has(2, shops), has(HOME, thiefs), has(1, thiefs)], [true, false, false, false]);
        assert!(floor[2].notices().contains(&"computer_retired"));
    });
}

#[test]
fn a_document_in_a_series_that_is_not_its_computers_is_refused() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let own = floor[1].read(|db| db.till(None)).unwrap();
        let ledger = floor[1].world.ledger.of_tenant(floor[1].tenant.id);
        ledger.write(|tx| tx.save_till(&Till { series: "T40".into(), series_number: 40, ..own })).unwrap();
        let sale_id = floor[1].sell("D0", 1, &[]).await.unwrap().sale.id;
        floor.settle().await;
        assert!(floor[HOME].read(|db| db.sale(sale_id)).is_none());
        let listed = floor[HOME].api().get("/v1/computers").await;
        assert!(listed["data"][1]["trouble"].as_str().unwrap().contains("which is not its own"), "{listed}");
    });
}
