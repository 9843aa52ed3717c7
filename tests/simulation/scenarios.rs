//! Particular stories that need virtual time or a crash at an exact point.

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use sello_core::policy::{Cause, Fullness, Outcome};
use sello_demo_authority::Faults;
use sello_ledger::{EntryStatus, Operation};
use sello_shop::{Account, Link, Presence, SaleRecord, SaleStatus, Seller, Shop, Sold};
use serde_json::{Value, from_value, json};
use tokio::time::sleep;

use crate::{promises::EVERYTHING, world::World};

const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(86_400);

fn demo_world(policy: Value) -> World {
    let world = World::new(1);
    world
        .inspector()
        .demo_shop(Default::default())
        .unwrap()
        .change_policy(&from_value(policy).unwrap(), "Manager")
        .unwrap();
    world
}

fn only(shop: &Shop) -> Arc<Account> {
    shop.account(shop.tenant_ids().unwrap()[0]).unwrap()
}

fn in_shop<T>(world: &World, work: impl AsyncFnOnce(Arc<Account>) -> T) -> T {
    world.life(async |shop| work(only(&shop)).await).unwrap()
}

async fn try_to_sell(account: &Arc<Account>) -> sello_shop::Result<Sold> {
    let order = json!({"items": [{"sku": "10001"}], "payments": [{"method": "card", "amount": "4.35"}]});
    account.sell(Seller::program("Cashier", None), from_value(order).unwrap(), None).await
}

async fn sell(account: &Arc<Account>) -> SaleRecord {
    match try_to_sell(account).await.unwrap() {
        Sold::Recorded(record) => *record,
        Sold::Refused(cause) => panic!("refused: {cause:?}"),
    }
}

/// The till is not told.
fn break_authority(world: &World, faults: Value) {
    let faults = Faults { seed: Some(1), ..from_value(faults).unwrap() };
    world.authority.set_faults(world.inspector().tenant_ids().unwrap()[0], &faults).unwrap();
}

fn submissions(account: &Account, sale: &SaleRecord) -> usize {
    let exchanges = account.read(|db| Ok(db.exchanges(sale.sale.id)?)).unwrap();
    exchanges.iter().filter(|exchange| exchange.sent.operation == Operation::Submit).count()
}

fn status(account: &Account, sale: &SaleRecord) -> SaleStatus {
    account.record(sale.sale.id).unwrap().status()
}

fn assert_on_time(world: &World, sale: &SaleRecord) {
    let error = sale.sale.sold_at - world.now();
    assert!(error.abs() < TimeDelta::seconds(5), "sold_at is off by {error}");
}

#[test]
fn a_weekend_outage_spends_no_attempts_and_drains_within_a_probe() {
    for outage in [json!({"down": true}), json!({"lose_request": 1}), json!({"latency_ms": 60_000})] {
        let world = demo_world(json!({"max_attempts": 2}));
        in_shop(&world, async |account| {
            sleep(MINUTE).await;
            break_authority(&world, outage);
            let sales = [sell(&account).await, sell(&account).await, sell(&account).await];
            sleep(DAY * 2).await;
            let entries = account.entries(None, EVERYTHING).unwrap().rows;
            assert_eq!(
                entries.iter().map(|e| (e.status, e.attempt)).collect::<Vec<_>>(),
                [(EntryStatus::Pending, 0); 3]
            );
            assert!(world.state.lock().probes >= DAY.as_secs() * 2 / 35);

            break_authority(&world, json!({}));
            sleep(Duration::from_secs(36)).await;
            assert_eq!(sales.map(|sale| status(&account, &sale)), [SaleStatus::Success; 3]);
        });
    }
}

#[test]
fn a_document_that_fails_on_a_good_link_backs_off_and_dies_after_fifty_attempts() {
    let world = demo_world(json!({}));
    in_shop(&world, async |account| {
        world.state.lock().swallows_submissions = true;
        let sale = sell(&account).await;
        sleep(DAY).await;
        let entry = account.record(sale.sale.id).unwrap().open_entry.unwrap();
        assert_eq!((entry.status, entry.attempt, entry.next_retry_at), (EntryStatus::Dead, 50, None));
        assert_eq!(status(&account, &sale), SaleStatus::FailedPermanent);

        let exchanges = account.read(|db| Ok(db.exchanges(sale.sale.id)?)).unwrap();
        let sent: Vec<_> =
            exchanges.iter().filter(|e| e.sent.operation == Operation::Submit).map(|e| e.sent.at).collect();
        for (tries, pair) in sent.windows(2).enumerate() {
            let (gap, full) = ((pair[1] - pair[0]).as_seconds_f64(), (5.0 * 2_f64.powi(tries as i32)).min(900.0));
            assert!((full * 0.8..full + 0.5).contains(&gap), "gap {tries} was {gap} s");
        }

        world.state.lock().swallows_submissions = false;
        assert_eq!(account.retry(entry.id, "Manager").await.unwrap().attempt, 0);
        sleep(MINUTE).await;
        assert_eq!(status(&account, &sale), SaleStatus::Success);
    });
}

#[test]
fn a_rejected_document_waits_a_day_unsent_and_holds_up_no_other() {
    let world = demo_world(json!({"on_rejection": "pending", "queue_max_age_s": 10 * 86_400}));
    in_shop(&world, async |account| {
        break_authority(&world, json!({"reject": 1}));
        let rejected = sell(&account).await;
        break_authority(&world, json!({"down": true}));
        let others = [sell(&account).await, sell(&account).await];
        break_authority(&world, json!({}));
        sleep(DAY - MINUTE).await;
        assert_eq!(others.map(|sale| status(&account, &sale)), [SaleStatus::Success; 2]);
        assert_eq!((status(&account, &rejected), submissions(&account, &rejected)), (SaleStatus::FailedPermanent, 1));

        let stats = account.queue_stats().unwrap();
        assert_eq!((stats.dead, stats.completed, stats.total), (1, 2, 3));
        sleep(MINUTE * 3).await;
        assert_eq!(account.queue_stats().unwrap().total, 0, "the window is 24 hours");
        assert_eq!(account.status(Default::default()).unwrap().queue.depth, 1);
    });
}

#[test]
fn when_the_authority_holds_five_of_six_only_one_is_sent_again() {
    let world = demo_world(json!({"counter_wait_ms": 100}));
    let sales = in_shop(&world, async |account| {
        sleep(MINUTE).await;
        break_authority(&world, json!({"latency_ms": 60_000}));
        let mut sales = Vec::new();
        for sale in 0..6 {
            world.state.lock().swallows_submissions = sale == 5;
            sales.push(sell(&account).await);
        }
        sales
    });
    world.state.lock().swallows_submissions = false;
    break_authority(&world, json!({}));
    in_shop(&world, async |account| {
        sleep(MINUTE).await;
        assert_eq!(sales.iter().map(|sale| submissions(&account, sale)).collect::<Vec<_>>(), [1, 1, 1, 1, 1, 2]);
        assert!(sales.iter().all(|sale| status(&account, sale) == SaleStatus::Success));
        assert_eq!(account.demo_stamps().unwrap().len(), 6);
    });
}

#[test]
fn an_old_queue_warns_and_then_refuses_before_minting() {
    let world = demo_world(json!({"queue_max_age_s": 6_000}));
    break_authority(&world, json!({"down": true}));
    in_shop(&world, async |account| {
        sell(&account).await;
        for (minutes, fullness) in [(79, Fullness::Fine), (2, Fullness::Nearly), (20, Fullness::Full)] {
            sleep(MINUTE * minutes).await;
            assert_eq!(account.status(Default::default()).unwrap().queue.fullness, fullness);
        }
        assert!(matches!(try_to_sell(&account).await, Ok(Sold::Refused(Cause::QueueFull))));
    });
}

#[test]
fn a_sale_interrupted_by_a_crash_stands_and_is_shown_to_the_cashier() {
    let world = demo_world(json!({"on_offline": "block"}));
    let crashed = world.life(async |shop| {
        sleep(MINUTE).await;
        let passed = world.state.lock().boundaries;
        world.state.lock().crash_at = Some(passed + 2);
        try_to_sell(&only(&shop)).await
    });
    assert!(crashed.is_none());
    in_shop(&world, async |account| {
        let [sale_id] = account.status(Default::default()).unwrap().recovered[..] else {
            panic!("one sale was interrupted")
        };
        let sale = account.record(sale_id).unwrap();
        assert_eq!((sale.decision.outcome, sale.document.state.name()), (Outcome::Pending, "unknown"));
        sleep(MINUTE).await;
        assert_eq!((status(&account, &sale), submissions(&account, &sale)), (SaleStatus::Success, 1));
        account.dismiss_notice(sale_id).unwrap();
        assert!(account.status(Default::default()).unwrap().recovered.is_empty());
    });
}

#[test]
fn a_clock_that_is_a_day_fast_jumps_and_sleeps_never_reaches_a_document() {
    let world = demo_world(json!({}));
    world.state.lock().system_error = TimeDelta::days(1);
    in_shop(&world, async |account| {
        let sale = sell(&account).await;
        assert_on_time(&world, &sale);
        assert_eq!((sale.decision.outcome, sale.sale.time_is_estimate), (Outcome::Stamped, false));
        assert!(account.status(Default::default()).unwrap().clock.drift_warning);

        break_authority(&world, json!({"down": true}));
        world.state.lock().system_error = TimeDelta::days(-400);
        assert_on_time(&world, &sell(&account).await);
        world.suspend(DAY / 2);
        assert_on_time(&world, &sell(&account).await);
    });
}

#[test]
fn a_restart_while_offline_estimates_the_time_and_never_goes_back() {
    let world = demo_world(json!({}));
    world.state.lock().system_error = TimeDelta::hours(-7);
    let online = in_shop(&world, async |account| sell(&account).await);
    break_authority(&world, json!({"down": true}));
    world.suspend(MINUTE * 90);
    let estimated = in_shop(&world, async |account| sell(&account).await);
    assert_on_time(&world, &estimated);
    assert!(estimated.sale.time_is_estimate);

    world.state.lock().system_error = TimeDelta::days(-9_000);
    in_shop(&world, async |account| {
        let after_a_flat_battery = sell(&account).await;
        assert!(after_a_flat_battery.sale.sold_at >= online.sale.sold_at);
        break_authority(&world, json!({}));
        sleep(MINUTE).await;
        assert_eq!(status(&account, &after_a_flat_battery), SaleStatus::Success);
        assert_on_time(&world, &sell(&account).await);
    });
}

#[test]
fn an_evening_sale_is_dated_in_the_shops_zone() {
    let world = demo_world(json!({}));
    let evening: chrono::DateTime<chrono::Utc> = "2027-03-09T19:30:10-06:00".parse().unwrap();
    world.suspend((evening - world.now()).to_std().unwrap());
    in_shop(&world, async |account| {
        account.change_shop(from_value(json!({"time_zone": "america/mexico_city"})).unwrap(), "Manager").unwrap();
        assert!(account.preview(sell(&account).await.sale.id).unwrap().text().contains("2027-03-09 19:30"));
    });
}

#[test]
fn a_crash_at_any_step_of_a_key_rotation_loses_no_secret() {
    for step in 0.. {
        let world = demo_world(json!({}));
        let old_key = world.state.lock().master_keys.clone().unwrap();
        let finished = world.life(async |shop| {
            let passed = world.state.lock().boundaries;
            world.state.lock().crash_at = Some(passed + step);
            shop.rotate_secrets()
        });
        world.state.lock().crash_at = None;
        world.life(async |shop| {
            let account = only(&shop);
            assert_eq!(
                (sell(&account).await.decision.outcome, account.link()),
                (Outcome::Stamped, Link::Up),
                "step {step}"
            );
            assert_eq!(shop.rotate_secrets().unwrap().resealed, 1);
        });
        let keys = world.state.lock().master_keys.clone().unwrap();
        assert!(keys.lines().count() == 1 && keys != old_key, "step {step}");
        if finished.is_some() {
            return assert_eq!(step, 8, "two saves and two commits, each with two sides");
        }
    }
}

#[test]
fn a_clock_set_back_does_not_lengthen_the_wait() {
    for skew in [55, 600] {
        let world = demo_world(json!({}));
        break_authority(&world, json!({"clock_skew_s": skew}));
        in_shop(&world, async |account| {
            world.state.lock().swallows_submissions = true;
            let sale = sell(&account).await;
            sleep(Duration::from_secs(6)).await;
            assert_eq!(status(&account, &sale), SaleStatus::Failed);
            world.state.lock().swallows_submissions = false;
            account.set_demo_faults(&Faults::default()).await.unwrap();
            sleep(Duration::from_secs(11)).await;
            assert_eq!(status(&account, &sale), SaleStatus::Success, "{skew} s");
        });
    }
}

#[test]
fn the_last_attempt_asks_before_it_gives_up() {
    let world = demo_world(json!({"max_attempts": 1}));
    break_authority(&world, json!({"down": true}));
    in_shop(&world, async |account| {
        let sale = sell(&account).await;
        break_authority(&world, json!({"garbage": 1}));
        sleep(MINUTE).await;
        assert_eq!(status(&account, &sale), SaleStatus::Success);
    });
}

#[test]
fn a_refund_stands_at_once_and_its_document_waits_for_the_original() {
    let world = demo_world(json!({"on_rejection": "pending", "on_offline": "block", "queue_limit": 1}));
    break_authority(&world, json!({"reject": 1}));
    in_shop(&world, async |account| {
        let original = sell(&account).await;
        break_authority(&world, json!({}));
        let request = from_value(json!({"items": [{"line": 0}], "method": "card"})).unwrap();
        let Ok(Sold::Recorded(refund)) =
            account.refund(Seller::program("Manager", None), original.sale.id, request, None).await
        else {
            panic!("the refund must stand")
        };
        assert_eq!((refund.decision.outcome, refund.decision.cause), (Outcome::Pending, Some(Cause::AwaitsOriginal)));
        sleep(DAY).await;
        assert_eq!(
            (submissions(&account, &refund), account.record(refund.sale.id).unwrap().open_entry.unwrap().attempt),
            (0, 0)
        );

        account.correct(original.sale.id, Default::default(), "Manager").await.unwrap();
        sleep(MINUTE).await;
        assert_eq!([&original, &*refund].map(|sale| status(&account, sale)), [SaleStatus::Success; 2]);
    });
}

#[test]
fn an_idle_till_locks_and_a_right_pin_forgives_no_wrong_one() {
    let world = demo_world(json!({}));
    in_shop(&world, async |account| {
        account
            .save_staff(&from_value(json!({"name": "Manager", "role": "manager", "pin": "2468"})).unwrap(), "Test")
            .unwrap();
        let is_locked = || matches!(account.status(Default::default()).unwrap().presence, Presence::Locked);
        account.sign_in(Default::default(), "2468").unwrap();
        sleep(MINUTE * 4).await;
        account.note_activity(Default::default()).unwrap();
        sleep(MINUTE * 4).await;
        assert!(!is_locked());
        sleep(MINUTE * 2).await;
        assert!(is_locked());

        for _ in 0..5 {
            account.sign_in(Default::default(), "2468").unwrap();
            assert!(account.manager_with_pin(None, "0000").is_err());
        }
        assert!(account.sign_in(Default::default(), "2468").unwrap_err().to_string().contains("Wait a minute"));
        sleep(MINUTE).await;
        account.sign_in(Default::default(), "2468").unwrap();
    });
}
