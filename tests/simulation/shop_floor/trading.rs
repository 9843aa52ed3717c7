//! What a cashier can do at a standing till, in reach of the others and out of it.

use serde_json::{Value, json};

use super::{Floor, HOME, checks::assert_alike, code_of, on_the_floor, two_seconds};
use crate::{
    brazil::nfe::take_back,
    counter::{about, column, minutes},
    doubles::{BRAZIL, DEMO, SPAIN, is_submission, manager},
    spain::producer,
};

fn by_card(floor: &Floor, amount: &str) -> [Value; 1] {
    [json!({"method": "other", "kind": "gift_card", "reference": floor.trade.card_code, "amount": amount})]
}

#[test]
fn a_sale_is_on_every_computer_within_two_seconds() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        for place in 0..3 {
            let sale_id = floor[place].sell("D0", 1, &[]).await.unwrap().sale.id;
            two_seconds().await;
            assert!(floor.computers.iter().all(|computer| computer.read(|db| db.decision(sale_id)).is_some()));
        }
        assert_eq!(floor[2].product("D0").stock.0, -3_000);
        assert_alike(floor, &[0, 1, 2]);
    });
}

#[test]
fn a_till_sells_files_refunds_and_closes_its_shift_while_every_other_computer_is_off() {
    for sample in [DEMO, BRAZIL, SPAIN] {
        on_the_floor(sample, 1, 1, async |floor| {
            floor.switch_off(HOME);
            floor.switch_on(1);
            floor.settle().await;
            let till = floor[1].api();
            assert_eq!(till.get("/v1/status").await["computer"]["is_on_its_own"], true);
            till.ok("POST", "/v1/shift", json!({"float": "50"})).await;
            let sale = floor[1].sell("D4", 1, &[]).await.unwrap();
            floor[1].refund(sale.sale.id).await.unwrap();
            minutes(3).await;
            assert_eq!(till.get(&format!("/v1/transactions/{}", sale.sale.id)).await["document"]["state"], "accepted");
            till.ok("POST", "/v1/shift/close", json!({"counted": "50"})).await;
            let refusal = till.refused("PATCH", "/v1/policy", json!({"queue_limit": 77}), "home_away").await;
            assert!(refusal.contains("Nothing was saved"), "{refusal}");

            floor.switch_on(HOME);
            floor.settle().await;
            assert_eq!(till.get("/v1/status").await["computer"]["is_on_its_own"], false);
            assert_alike(floor, &[HOME, 1]);
        });
    }
}

#[test]
fn of_two_tills_that_spend_the_same_thing_at_once_one_is_refused() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        let card = by_card(floor, "7.00");
        let (one, other) = tokio::join!(floor[1].sell("D0", 1, &card), floor[2].sell("D0", 1, &card));
        assert!(one.is_ok() != other.is_ok());

        let sale_id = floor[HOME].sell("D0", 1, &[]).await.unwrap().sale.id;
        two_seconds().await;
        let (one, other) = tokio::join!(floor[1].refund(sale_id), floor[2].refund(sale_id));
        assert!(one.is_ok() != other.is_ok());
        two_seconds().await;
        assert_eq!(floor[HOME].read(|db| Ok((db.held_by(floor.trade.card_id)?.0, db.holds()?.len()))), (300, 0));
    });
}

#[test]
fn what_is_out_of_reach_is_refused_unless_the_manager_allows_it_and_an_overdraft_is_shown() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let sale_id = floor[HOME].sell("D4", 1, &[]).await.unwrap().sale.id;
        two_seconds().await;
        floor.cut_off(&[1]).await;
        assert_eq!(code_of(floor[1].sell("D0", 1, &by_card(floor, "1.00")).await), "out_of_reach");
        assert_eq!(code_of(floor[1].refund(sale_id).await), "out_of_reach");

        let home = floor[HOME].api();
        home.ok("PUT", "/v1/computers/allowance", json!({"amount": "6.00"})).await;
        floor.settle().await;
        floor.cut_off(&[1]).await;
        let dear_id = floor[HOME].sell("D0", 1, &by_card(floor, "9.00")).await.unwrap().sale.id;
        floor[HOME].refund(sale_id).await.unwrap();
        floor[1].refund(sale_id).await.unwrap();
        floor.settle().await;
        assert_eq!(home.get("/v1/computers").await["overdrafts"].as_array().unwrap().len(), 1);
        assert!(floor[1].notices().contains(&"computers_clash"));

        floor.cut_off(&[1]).await;
        assert_eq!(code_of(floor[1].refund(dear_id).await), "out_of_reach");
    });
}

#[test]
fn a_hold_never_times_out_and_ends_with_its_holders_retirement() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let card_id = floor.trade.card_id;
        floor.switch_off(1);
        let ledger = floor[1].world.ledger.of_tenant(floor[1].tenant.id);
        ledger.write(|tx| tx.ask_for_hold(uuid::Uuid::from_u128(7), card_id)).unwrap();
        // The home hears of it, and its holder is never heard from again.
        let home = floor[HOME].world.ledger.of_tenant(floor[HOME].tenant.id);
        let heads = home.read(|db| db.heads()).unwrap();
        let parcel = ledger.read(|db| db.parcel_for(&heads)).unwrap();
        home.write(|tx| tx.receive_portion(&parcel.portions(&heads)[0])).unwrap();

        minutes(30).await;
        assert_eq!(code_of(floor[HOME].sell("D0", 1, &by_card(floor, "1.00")).await), "out_of_reach");
        floor.retire(HOME, 1).await.unwrap();
        floor[HOME].sell("D0", 1, &by_card(floor, "1.00")).await.unwrap();
    });
}

#[test]
fn a_basket_parked_at_one_till_is_taken_up_once_at_another() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        let [home, first, second] = [0, 1, 2].map(|place| floor[place].api());
        first.ok("POST", "/v1/basket/lines", json!({"sku": "D0", "quantity": 2})).await;
        first.ok("POST", "/v1/parked-baskets", json!({})).await;
        two_seconds().await;
        let parked = second.get("/v1/parked-baskets").await["data"][0]["basket"].take();
        let resume = format!("/v1/parked-baskets/{}/resume", parked["id"].as_str().unwrap());
        let (one, other) =
            tokio::join!(home.send("POST", &resume, Value::Null), second.send("POST", &resume, Value::Null));
        let taken: Vec<_> = [one, other].into_iter().filter(|(status, _)| *status == 200).collect();
        assert_eq!((taken.len(), &taken[0].1["total"]), (1, &parked["total"]));
        two_seconds().await;
        for till in [home, first, second] {
            assert_eq!(till.get("/v1/parked-baskets").await["data"], json!([]));
        }
    });
}

#[test]
fn another_computers_sale_is_read_only_but_for_refunds() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        let (home, till) = (floor[HOME].api(), floor[1].api());
        let sale = till.sell().await;
        two_seconds().await;
        let seen = home.now(&sale).await;
        assert_eq!((&seen["kept_by"], &seen["may_cancel"]), (&json!("Till 2"), &json!(false)));
        home.refused("POST", &about(&sale, "/cancel"), json!({"reason": "A mistake"}), "kept_elsewhere").await;
        assert_eq!(home.receipt(&sale).await, till.receipt(&sale).await);
        assert_eq!(home.operations(&sale).await, till.operations(&sale).await);
        home.refund(&sale).await;
    });
}

#[test]
fn reports_and_the_archive_are_the_whole_shops_with_a_return_invoice_from_another_computer() {
    on_the_floor(BRAZIL, 1, 1, async |floor| {
        let (home, till) = (floor[HOME].api(), floor[1].api());
        home.save("nfe", json!({"enabled": "true"})).await;
        let sale = home.sell().await;
        two_seconds().await;
        let refund = take_back(&till, &sale).await;
        till.sell().await;
        minutes(2).await;
        let key = home.now(&refund).await["document"]["authority_id"].take();
        let file = format!("nfe/autorizadas/{}-procNFe.xml", key.as_str().unwrap());
        for at in [home, till] {
            assert!(at.archived("2027-01", &file).await.contains("<protNFe>"));
            assert_eq!(at.get("/v1/analytics?from=2027-01-01&to=2027-01-31").await["total"]["amount"], "6.60");
        }
    });
}

#[test]
fn each_computer_is_an_installation_of_its_own_in_spain() {
    on_the_floor(SPAIN, 1, 1, async |floor| {
        let (home, till) = (floor[HOME].api(), floor[1].api());
        for at in [&home, &till] {
            at.sell().await;
            minutes(3).await;
            assert_eq!(at.last_sent("PrimerRegistro"), "S");
        }
        assert_ne!(home.last_sent("NumeroInstalacion"), till.last_sent("NumeroInstalacion"));
    });
}

#[test]
fn a_656_at_one_computer_silences_the_others() {
    on_the_floor(BRAZIL, 1, 1, async |floor| {
        let until = floor.outside.now() + chrono::TimeDelta::hours(1);
        floor.outside.at_desk(|desk| desk.throttled_until = Some(until));
        floor[1].sell("D0", 1, &[]).await.unwrap();
        minutes(1).await;
        floor[HOME].sell("D0", 1, &[]).await.unwrap();
        minutes(5).await;
        assert!(!floor[HOME].world.state.lock().packets.iter().any(|packet| is_submission(&packet.body)));
        floor.outside.at_desk(|desk| assert!(!desk.hasty.iter().any(|told| told.contains("656")), "{:?}", desk.hasty));
    });
}

#[test]
fn going_live_waits_for_every_till_and_carries_them_along() {
    on_the_floor(SPAIN, 1, 1, async |floor| {
        let home = floor[HOME].api();
        home.save("producer", producer()).await;
        home.ok("PUT", "/v1/staff", json!({"name": "Manager", "role": "manager", "pin": "2468"})).await;
        let practice = floor[1].api().sell().await;
        minutes(3).await;
        floor.cut_off(&[1]).await;
        assert_eq!(column(&home.get("/v1/go-live").await["data"], "code"), ["computer_away"]);
        floor.settle().await;
        floor[HOME].tenant.going_live.go_live("Kiosk & Café", &manager()).await.unwrap();
        two_seconds().await;

        let (at_home, at_till) = (floor[HOME].api().sell().await, floor[1].api().sell().await);
        assert_eq!([&practice, &at_till].map(|sale| &sale["document"]["environment"]), ["sandbox", "production"]);
        let numbers = [&practice, &at_home, &at_till].map(|sale| sale["document"]["number"].as_str().unwrap());
        assert_eq!(std::collections::BTreeSet::from(numbers).len(), 3);
        minutes(3).await;
        assert_eq!(floor[HOME].api().now(&at_till).await["document"]["state"], "accepted");
    });
}
