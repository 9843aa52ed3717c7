//! A computer that is put back whole to an earlier day, with its witnesses, as a virtual machine can be.

use sello_ledger::{Dismissal, Ledger};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Floor, HOME, checks::assert_alike, code_of, on_the_floor};
use crate::{
    counter::{column, minutes},
    doubles::{BRAZIL, DEMO, SPAIN, manager},
};

/// The folder holds its disk.
fn image_of(floor: &Floor, place: usize) -> (Ledger, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ledger.db");
    floor[place].world.ledger.back_up(&path, floor.outside.now()).unwrap();
    (Ledger::open(&path).unwrap(), folder)
}

/// It goes back to before its last sale, whose number is returned.
async fn put_back(floor: &mut Floor, place: usize, is_in_reach: bool) -> (String, TempDir) {
    let (image, folder) = image_of(floor, place);
    let number = floor[place].sell("D0", 1, &[]).await.unwrap().document.number.clone();
    floor.cut_off(&[]).await;
    let apart = if is_in_reach { Vec::new() } else { vec![place] };
    floor.cables.lock().apart.extend(&apart);
    floor.switch_on_with(place, image);
    floor.cut_off(&apart).await;
    (number, folder)
}

/// Returns each sale's number and total.
async fn sell_alone(floor: &Floor, place: usize, sales: u32) -> Vec<Value> {
    let mut listed = Vec::new();
    for quantity in 1..=sales {
        let sold = floor[place].sell("D1", quantity, &[]).await.unwrap();
        listed.push(json!([sold.document.number, sold.sale.currency.number(sold.sale.total).to_string()]));
    }
    listed
}

/// The fork is announced, and its sales stay listed once that is marked as seen.
async fn assert_lists(floor: &Floor, place: usize, sales: &[Value]) {
    let api = floor[place].api();
    let clashes = api.get("/v1/computers").await["clashes"].take();
    let [told] = column(&clashes, "message")[..] else { panic!("{clashes}") };
    assert!(told.contains("was put back to an earlier day and ran alone"), "{told}");
    api.send("POST", "/v1/clashes/seen", json!({"through": clashes[0]["number"]})).await;

    let computers = api.get("/v1/computers").await;
    assert_eq!(computers["clashes"], json!([]));
    let branches = computers["data"].as_array().unwrap().iter().map(|computer| &computer["branch"]);
    let [branch] = branches.filter(|branch| !branch.is_null()).collect::<Vec<_>>()[..] else { panic!("{computers}") };
    let listed = branch["sales"].as_array().unwrap().iter().map(|sale| json!([sale["number"], sale["total"]]));
    assert_eq!((&branch["count"], &listed.collect::<Vec<_>>()[..]), (&json!(sales.len()), sales));
    assert_eq!(floor[place].folder.verify().unwrap().ledger.faults, Vec::<String>::new());
}

#[test]
fn a_till_that_was_put_back_fetches_its_own_past_and_repeats_no_number() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let (earlier, _disk) = put_back(floor, 1, true).await;
        assert_ne!(floor[1].sell("D0", 1, &[]).await.unwrap().document.number, earlier);
        floor.settle().await;
        assert!(floor[1].notices().contains(&"restored"));
        assert_alike(floor, &[HOME, 1]);
    });
}

#[test]
fn one_that_has_sold_since_stops_and_every_other_computer_keeps_its_branch() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        let _disk = put_back(floor, 1, false).await;
        // They fill more than one parcel.
        let sales = sell_alone(floor, 1, 60).await;
        floor.settle().await;
        assert_eq!(floor[1].read(|db| db.dismissal()), Some(Dismissal::Forked));
        assert_eq!(code_of(floor[1].sell("D0", 1, &[]).await), "computer_forked");

        floor.switch_on(1);
        floor.settle().await;
        let heads = floor[HOME].read(|db| db.heads());
        minutes(10).await;
        assert!(heads.cover(&floor[HOME].read(|db| db.heads())), "the branch goes on growing");
        for place in [HOME, 2] {
            assert_lists(floor, place, &sales).await;
            assert_eq!(floor[place].product("D1").stock.0, 0);
        }
    });
}

#[test]
fn a_branch_is_kept_although_its_computer_was_retired_for_dead() {
    // Its branch is longer than the line that the shop knows, or shorter.
    for (sample, sales) in [(BRAZIL, 3), (SPAIN, 3), (DEMO, 0)] {
        on_the_floor(sample, 1, 1, async |floor| {
            let _disk = put_back(floor, 1, false).await;
            floor[1].api().ok("POST", "/v1/shift", json!({"float": "50"})).await;
            let sales = sell_alone(floor, 1, sales).await;
            floor.retire(HOME, 1).await.unwrap();
            floor.settle().await;
            assert_eq!(floor[1].read(|db| db.dismissal()), Some(Dismissal::Forked));
            assert_lists(floor, HOME, &sales).await;
        });
    }
}

#[test]
fn a_home_that_has_forked_hands_its_branch_to_the_next() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let _disk = put_back(floor, HOME, false).await;
        let sales = sell_alone(floor, HOME, 2).await;
        floor.settle().await;
        assert_eq!(code_of(floor[HOME].sell("D0", 1, &[]).await), "computer_forked");
        floor.promote(1, Some(HOME)).await;
        minutes(1).await;
        assert_lists(floor, 1, &sales).await;
    });
}

#[test]
fn no_branch_is_taken_from_a_computer_that_is_shut_out() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        let _disk = put_back(floor, 1, false).await;
        sell_alone(floor, 1, 1).await;
        floor.cut_off(&[HOME]).await;
        assert_eq!(floor[1].read(|db| db.dismissal()), Some(Dismissal::Forked));
        floor[HOME].tenant.company.roster.retire(floor[1].id, true, &manager()).await.unwrap();
        floor.settle().await;
        assert!(floor[HOME].read(|db| db.clashes_after(0, 1)).is_empty());
    });
}

#[test]
fn one_that_was_put_back_with_its_memory_is_told_although_its_records_are_refused() {
    for is_retired in [false, true] {
        on_the_floor(DEMO, 1, 1, async |floor| {
            floor.cut_off(&[1]).await;
            // What it did before it was put back, and the home has.
            let (other_line, _disk) = image_of(floor, 1);
            let other_line = other_line.of_tenant(floor[1].tenant.id);
            other_line.write(|tx| tx.note_spent_unheld(floor.trade.card_id)).unwrap();
            let home = floor[HOME].world.ledger.of_tenant(floor[HOME].tenant.id);
            let heads = home.read(|db| db.heads()).unwrap();
            let parcel = other_line.read(|db| db.parcel_for(&heads)).unwrap();
            home.write(|tx| tx.receive_portion(&parcel.portions(&heads)[0])).unwrap();

            let sales = sell_alone(floor, 1, 2).await;
            if is_retired {
                floor.retire(HOME, 1).await.unwrap();
            }
            floor.settle().await;
            assert_eq!(code_of(floor[1].sell("D0", 1, &[]).await), "computer_forked");
            assert_lists(floor, HOME, &sales).await;
        });
    }
}

#[test]
fn a_sale_from_before_the_fork_that_reaches_the_home_late_is_not_listed() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        floor.switch_off(HOME);
        floor.settle().await;
        let before_id = floor[1].sell("D0", 1, &[]).await.unwrap().sale.id;
        let _disk = put_back(floor, 1, false).await;
        let sales = sell_alone(floor, 1, 1).await;
        floor.settle().await;
        floor.cut_off(&[2]).await;
        floor.switch_on(HOME);
        floor.cut_off(&[2]).await;
        assert_eq!(floor[HOME].api().get("/v1/computers").await["data"][1]["branch"]["count"], 2);

        floor.settle().await;
        assert!(floor[HOME].read(|db| db.decision(before_id)).is_some());
        assert_lists(floor, HOME, &sales).await;
    });
}

#[test]
fn a_till_that_has_forked_promises_neither_a_sale_nor_a_retry_and_says_why_in_the_shops_language() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        floor[HOME].api().ok("PATCH", "/v1/shop", json!({"language": "es"})).await;
        floor.settle().await;
        let _disk = put_back(floor, 1, false).await;
        floor.set_faults(json!({"down": true}));
        sell_alone(floor, 1, 1).await;
        floor.settle().await;

        let till = floor[1].api();
        let basket = till.ok("POST", "/v1/basket/lines", json!({"sku": "D0"})).await;
        assert!(basket["obstacle"].as_str().unwrap().contains("Use another till"), "{basket}");
        let entry_id = floor[1].read(|db| db.open_entries())[0].id;
        assert_eq!(code_of(floor[1].tenant.stuck_documents.retry(entry_id, &manager()).await), "computer_forked");
        let trouble = floor[HOME].api().get("/v1/computers").await["data"][1]["trouble"].take();
        assert!(trouble.as_str().unwrap().contains("Usa otra caja"), "{trouble}");
    });
}
