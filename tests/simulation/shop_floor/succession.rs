//! A computer dies, is replaced, or comes back.

use sello_core::document::State;
use serde_json::json;

use super::{HOME, checks::assert_alike, code_of, on_the_floor, two_seconds};
use crate::{
    counter::{column, minutes},
    doubles::{BRAZIL, DEMO, SPAIN, is_submission, manager},
};

#[test]
fn a_dead_tills_queue_waits_for_its_retirement_and_is_then_queried_before_it_is_sent() {
    for sample in [DEMO, BRAZIL, SPAIN] {
        on_the_floor(sample, 1, 1, async |floor| {
            floor.set_faults(json!({"down": true}));
            let sale = floor[1].sell("D0", 1, &[]).await.unwrap();
            two_seconds().await;
            assert_eq!(code_of(floor.retire(HOME, 1).await), "computer_is_on");
            // It files the sale, and dies before it can say so.
            floor.cut_off(&[1]).await;
            floor.set_faults(json!({}));
            minutes(10).await;
            floor.switch_off(1);
            let state = || floor[HOME].read(|db| db.document(sale.document.id)).state;
            assert!(!matches!(state(), State::Accepted { .. }));

            floor.retire(HOME, 1).await.unwrap();
            minutes(10).await;
            assert!(matches!(state(), State::Accepted { .. }), "{}: {:?}", sample.regime, state());
            assert!(!floor[HOME].world.state.lock().packets.iter().any(|packet| is_submission(&packet.body)));
            assert_eq!(floor.outside.issued(floor[HOME].tenant.id).len(), 1);
        });
    }
}

#[test]
fn a_dead_till_is_replaced_by_joining_again_in_a_series_of_its_own() {
    on_the_floor(BRAZIL, 1, 1, async |floor| {
        let before = floor[1].sell("D0", 1, &[]).await.unwrap();
        two_seconds().await;
        floor.switch_off(1);
        floor.retire(HOME, 1).await.unwrap();
        let place = floor.join(HOME, Some(before.sale.till_id)).await.unwrap();
        floor.settle().await;
        let after = floor[place].sell("D0", 1, &[]).await.unwrap();
        assert_eq!(after.sale.till_id, before.sale.till_id);
        assert_ne!(after.document.series, before.document.series);
        floor[place].refund(before.sale.id).await.unwrap();
        minutes(2).await;
        assert_alike(floor, &[HOME, place]);
    });
}

#[test]
fn a_new_home_takes_over_the_balances_once_every_other_computer_has_been_heard() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        let card = [json!({"method": "other", "kind": "gift_card", "reference": floor.trade.card_code, "amount": "7"})];
        floor.cut_off(&[1]).await;
        floor[2].sell("D0", 1, &card).await.unwrap();
        floor.switch_off(HOME);
        floor.promote(1, Some(HOME)).await;
        assert_eq!(code_of(floor[1].sell("D0", 1, &card).await), "out_of_reach");
        assert!(floor[1].notices().contains(&"computers_unheard"));
        floor.settle().await;
        assert!(!floor[1].notices().contains(&"computers_unheard"));
        assert_eq!(floor[1].read(|db| db.held_by(floor.trade.card_id)).0, 300);
    });
}

#[test]
fn a_till_that_was_off_follows_a_home_that_joined_meanwhile() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        floor.cut_off(&[1]).await;
        floor[1].sell("D0", 1, &[]).await.unwrap();
        let mut home = HOME;
        for _ in 0..2 {
            let next = floor.join(home, None).await.unwrap();
            two_seconds().await;
            floor.switch_off(home);
            floor.promote(next, Some(home)).await;
            home = next;
        }
        floor.settle().await;
        assert_alike(floor, &[home, 1]);
        assert_eq!(floor[home].product("D0").stock.0, -1_000);
    });
}

#[test]
fn a_retired_home_hands_over_to_one_that_it_never_knew_and_sends_nothing() {
    on_the_floor(DEMO, 1, 1, async |floor| {
        floor.cut_off(&[HOME]).await;
        floor.set_faults(json!({"down": true}));
        let last = floor[HOME].sell("D0", 1, &[]).await.unwrap();
        floor.switch_off(HOME);
        floor.set_faults(json!({}));
        floor.promote(1, Some(HOME)).await;
        let newest = floor.join(1, None).await.unwrap();
        floor.promote(newest, None).await;
        floor.settle().await;

        floor.switch_on(HOME);
        minutes(5).await;
        assert!(matches!(floor[1].read(|db| db.document(last.document.id)).state, State::Accepted { .. }));
        assert!(floor[HOME].world.state.lock().packets.is_empty());
        assert_eq!(code_of(floor[HOME].sell("D0", 1, &[]).await), "computer_retired");
    });
}

#[test]
fn a_sale_that_a_dead_till_cancelled_unheard_is_refunded_nowhere() {
    on_the_floor(DEMO, 1, 2, async |floor| {
        let sale_id = floor[1].sell("D0", 1, &[]).await.unwrap().sale.id;
        two_seconds().await;
        floor.cut_off(&[1]).await;
        floor[1].tenant.reversals.reverse(sale_id, "Changed their mind", None, &manager()).unwrap();
        minutes(1).await;
        floor.switch_off(1);
        floor.retire(HOME, 1).await.unwrap();
        minutes(1).await;
        assert_eq!(code_of(floor[2].refund(sale_id).await), "cancelled");
    });
}

#[test]
fn a_long_hand_over_is_adopted_only_once_it_is_whole() {
    on_the_floor(BRAZIL, 1, 1, async |floor| {
        floor.cut_off(&[1]).await;
        for _ in 0..40 {
            floor[1].sell("D0", 1, &[]).await.unwrap();
        }
        floor.switch_off(1);
        floor.retire(HOME, 1).await.unwrap();
        floor.settle().await;
        floor.switch_on(1);
        minutes(2).await;
        let home = floor[HOME].api();
        assert_eq!(column(&home.get("/v1/transactions?limit=100").await["data"], "outcome"), ["stamped"; 40]);
        assert_eq!(home.get("/v1/computers").await["clashes"], json!([]));
    });
}

#[test]
fn two_tills_that_are_promoted_unknown_to_each_other_give_out_different_series() {
    on_the_floor(BRAZIL, 1, 2, async |floor| {
        floor.switch_off(HOME);
        floor.cut_off(&[1]).await;
        let mut series = Vec::new();
        for place in [1, 2] {
            floor.promote(place, Some(HOME)).await;
            let till = floor[place].api().ok("POST", "/v1/tills", json!({"name": format!("New at {place}")})).await;
            let path = format!("/v1/tills/{}", till["id"].as_str().unwrap());
            floor[place].api().refused("PATCH", &path, json!({"series_number": 1}), "series_unavailable").await;
            series.push(till["series_number"].as_u64().unwrap());
        }
        assert!(series[0].abs_diff(series[1]) >= 12, "{series:?}");
    });
}
