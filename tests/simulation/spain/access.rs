//! What AEAT grants or withholds: the right to query, and access altogether.

use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{batches, producer};
use crate::{
    counter::{column, minutes, run, story, with},
    doubles::SPAIN,
    promises,
    world::World,
};

fn may_not_query() -> World {
    let world = World::of(SPAIN, 1);
    world.at_desk(|desk| desk.query_refusal = Some(4140));
    world
}

#[test]
fn batches_leave_at_their_usual_pace_with_no_right_to_query() {
    let world = may_not_query();
    run(&world, async |shop| {
        for _ in 0..40 {
            shop.sell().await;
            minutes(1).await;
        }
        minutes(2).await;
        assert_eq!(shop.live().len(), 40);
        assert!(batches(&world).windows(2).all(|pair| pair[1].0 - pair[0].0 < TimeDelta::seconds(95)));
        assert_eq!(shop.get("/v1/status").await["link"]["state"], "up");
        assert_eq!(shop.notices().await, ["may_not_query"]);
        shop.at_desk(|desk| desk.query_refusal = None);
        shop.settle().await;
        assert_eq!(shop.notices().await, Vec::<String>::new());
    });
    promises::hold_once_settled(&world, &mut Default::default());
}

#[test]
fn what_is_lost_is_sent_again_with_no_right_to_query() {
    for (fault, warnings) in [("lose_request", 0), ("lose_reply", 1)] {
        let world = may_not_query();
        run(&world, async |shop| {
            shop.faults(json!({fault: 1}));
            let sale = shop.sell().await;
            tokio::time::sleep(std::time::Duration::from_secs(10)).await;
            shop.settle().await;
            assert_eq!(shop.operations(&sale).await, "submit submit");
            assert_eq!(shop.now(&sale).await["document"]["warnings"].as_array().unwrap().len(), warnings);

            shop.faults(json!({fault: 1}));
            shop.cancel(&sale).await;
            tokio::time::sleep(std::time::Duration::from_secs(10)).await;
            shop.settle().await;
        });
        promises::hold_once_settled(&world, &mut Default::default());
    }
}

#[test]
fn a_suspension_stops_the_probes_even_across_a_restart_and_is_told() {
    let world = World::of(SPAIN, 1);
    world.at_desk(|desk| desk.is_suspended = true);
    for _ in 0..2 {
        run(&world, async |shop| {
            shop.sell().await;
            minutes(5 * 60).await;
            assert!(shop.notice("access_suspended").await.contains("4141"));
            assert_eq!(shop.get("/v1/status").await["link"]["state"], "credentials_refused");
        });
    }
    assert_eq!(world.state.lock().probes, 1);
    assert!((10..=13).contains(&batches(&world).len()), "the law still wants a try each hour");
    world.at_desk(|desk| desk.is_suspended = false);
    run(&world, async |shop| {
        assert_eq!(shop.ok("POST", "/v1/regime/test", Value::Null).await["link"]["state"], "up");
        minutes(3).await;
        assert_eq!((shop.live().len(), shop.notices().await), (2, vec![]));
    });
}

#[test]
fn one_action_repairs_every_record_that_named_the_wrong_producer() {
    story(SPAIN, async |shop| {
        shop.at_desk(|desk| desk.unregistered = Some("A58818501"));
        shop.save("producer", with(producer(), json!({"nif": "A58818501"}))).await;
        for _ in 0..25 {
            shop.sell().await;
        }
        minutes(5).await;
        assert_eq!(column(&shop.get("/v1/rejections").await["data"], "code"), ["1110"]);
        shop.save("producer", producer()).await;
        assert_eq!(shop.ok("POST", "/v1/rejections/correct", json!({"code": "1110"})).await["corrected"], 25);
        minutes(3).await;
        assert_eq!(shop.live().len(), 25);
    });
}
