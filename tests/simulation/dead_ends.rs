//! Whatever an authority keeps saying, and whatever a clock does, somebody hears of it.

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Value, json};

use crate::{
    counter::{Counter, about, column, minutes, order, run, wired},
    doubles::{BRAZIL, DEMO, SPAIN},
    world::World,
};

async fn leave(shop: &Counter, sale: &Value) {
    let left = shop.ok("POST", &about(sale, "/leave-to-accountant"), json!({"reason": "Lost cause"})).await;
    let intervention = &left["document"]["left_to_accountant"];
    assert!(intervention["reason"] == "Lost cause" && intervention["by"].as_str().unwrap().starts_with("Test"));
    assert_eq!(
        column(&shop.get(&about(sale, "/evidence")).await["interventions"], "action").last(),
        Some(&"left_to_accountant")
    );
    assert_eq!(shop.get("/v1/status").await["queue"]["unsent"], 0);
}

#[test]
fn a_cancellation_that_no_query_finds_is_sent_again_and_its_answer_ends_the_matter() {
    run(&wired(BRAZIL), async |shop| {
        let sale = shop.sell().await;
        shop.at_desk(|desk| desk.query_refusal = Some(217));
        shop.faults(json!({"lose_request": 1}));
        shop.cancel(&sale).await;
        minutes(1).await;
        shop.settle().await;
        assert_eq!(shop.now(&sale).await["document"]["state"], "cancelled");
        assert!(shop.operations(&sale).await.ends_with("query cancel"));
    });
}

#[test]
fn a_number_that_is_in_use_and_yet_not_found_goes_to_a_person() {
    run(&wired(BRAZIL), async |shop| {
        shop.faults(json!({"reject": 1}));
        shop.at_desk(|desk| desk.void_refusal = Some(241));
        let blocked = shop.send("POST", "/v1/transactions", order()).await.1["transaction"].take();
        minutes(60).await;
        assert_eq!(shop.operations(&blocked).await, "submit void query");
        assert_eq!(shop.now(&blocked).await["queue_entry"]["status"], "dead");
    });
}

#[test]
fn a_sale_that_is_out_of_attempts_can_be_left_to_the_accountant_and_then_says_so() {
    run(&World::of(DEMO, 1), async |shop| {
        shop.ok("PATCH", "/v1/policy", json!({"max_attempts": 3})).await;
        shop.world.state.lock().swallows_submissions = true;
        let sale = shop.sell().await;
        minutes(60).await;
        assert_eq!(shop.now(&sale).await["may_leave_to_accountant"], true);
        leave(&shop, &sale).await;
        assert_eq!(shop.now(&sale).await["status"], "failed_permanent");
    });
}

#[test]
fn a_record_that_is_never_given_up_is_announced_once_its_attempts_are_spent() {
    run(&wired(SPAIN), async |shop| {
        shop.ok("PATCH", "/v1/policy", json!({"max_attempts": 3})).await;
        shop.at_desk(|desk| desk.hangs = true);
        let sale = shop.sell().await;
        minutes(60).await;
        assert!(shop.notice("out_of_attempts").await.contains(": 1."), "{}", shop.now(&sale).await);
        leave(&shop, &sale).await;
        let requests = shop.operations(&sale).await;
        minutes(60).await;
        assert_eq!((shop.operations(&sale).await, shop.notice("out_of_attempts").await), (requests, String::new()));
    });
}

fn error_of(shop: &Counter, sale: &Value) -> TimeDelta {
    sale["sold_at"].as_str().unwrap().parse::<DateTime<Utc>>().unwrap() - shop.world.now()
}

/// Sells online with the computer's clock off by `before`, and comes back offline with it off by `after`.
fn after_a_night(before: TimeDelta, after: TimeDelta, work: impl AsyncFnOnce(Counter)) {
    let world = World::of(DEMO, 1);
    world.state.lock().system_error = before;
    run(&world, async |shop| {
        shop.sell().await;
        shop.faults(json!({"down": true}));
    });
    world.suspend(std::time::Duration::from_secs(10 * 3_600));
    world.state.lock().system_error = after;
    run(&world, work);
}

#[test]
fn a_clock_that_was_a_year_off_and_has_been_put_right_dates_offline_sales_rightly() {
    for days in [-365, 365] {
        after_a_night(TimeDelta::days(days), TimeDelta::zero(), async |shop| {
            assert!(error_of(&shop, &shop.sell().await).abs() < TimeDelta::seconds(5), "{days}");
            shop.settle().await;
            assert_eq!(shop.notice("estimates_wrong").await, "");
        });
    }
}

#[test]
fn the_manager_hears_of_sales_that_an_estimate_dated_wrongly() {
    after_a_night(TimeDelta::zero(), TimeDelta::minutes(-130), async |shop| {
        for _ in 0..2 {
            assert!(error_of(&shop, &shop.sell().await) < TimeDelta::hours(-2));
        }
        shop.settle().await;
        let notice = shop.notice("estimates_wrong").await;
        assert!(notice.contains("ran 2 h") && notice.contains("behind. Sales that are dated by it: 2."), "{notice}");
        shop.ok("DELETE", "/v1/clock-notice", Value::Null).await;
        assert_eq!(shop.notice("estimates_wrong").await, "");
    });
}
