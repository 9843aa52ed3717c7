//! Particular stories that need virtual time or a crash at an exact point.

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use sello_api::wire;
use sello_core::{
    clock::DRIFT_WARNING,
    exchange::Operation,
    policy::{Cause, Fullness, Outcome},
};
use sello_demo_authority::Faults;
use sello_ledger::EntryStatus;
use sello_shop::{DataFolder, LinkState, MachineManager, Presence, SaleDetails, SaleStatus, Sold, Tenant};
use serde_json::{Value, from_value, json};
use tokio::time::sleep;

use crate::{doubles::manager, promises::EVERYTHING, world::World};

const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(86_400);

fn demo_world(policy: Value) -> World {
    let world = World::new(1);
    world
        .inspector()
        .demo_shop(Default::default())
        .unwrap()
        .policies
        .change(&from_value::<wire::setting_changes::PolicyChange>(policy).unwrap().into(), &manager())
        .unwrap();
    world
}

fn only(shop: &Arc<DataFolder>) -> Arc<Tenant> {
    shop.tenant(shop.tenant_ids().unwrap()[0]).unwrap()
}

fn in_shop<T>(world: &World, work: impl AsyncFnOnce(Arc<Tenant>) -> T) -> T {
    world.life(async |shop| work(only(&shop)).await).unwrap()
}

async fn try_to_sell(tenant: &Arc<Tenant>) -> sello_shop::Result<Sold> {
    let order = json!({"items": [{"sku": "10001"}], "payments": [{"method": "card", "amount": "4.35"}]});
    tenant.checkout.sell(from_value::<wire::orders::Order>(order).unwrap().into(), None, &manager()).await
}

async fn sell(tenant: &Arc<Tenant>) -> SaleDetails {
    match try_to_sell(tenant).await.unwrap() {
        Sold::Recorded(record) => *record,
        Sold::Refused(cause) => panic!("refused: {cause:?}"),
    }
}

/// The till is not told.
fn break_authority(world: &World, faults: Value) {
    let faults = Faults { seed: Some(1), ..from_value(faults).unwrap() };
    world.authority.set_faults(world.inspector().tenant_ids().unwrap()[0], &faults).unwrap();
}

fn submissions(tenant: &Tenant, sale: &SaleDetails) -> usize {
    let exchanges = tenant.history.exchanges(sale.sale.id, &manager()).unwrap();
    exchanges.iter().filter(|exchange| exchange.sent.operation == Operation::Submit).count()
}

fn status(tenant: &Tenant, sale: &SaleDetails) -> SaleStatus {
    tenant.history.sale(sale.sale.id).unwrap().status()
}

fn assert_on_time(world: &World, sale: &SaleDetails) {
    let error = sale.sale.sold_at - world.now();
    assert!(error.abs() < TimeDelta::seconds(5), "sold_at is off by {error}");
}

#[test]
fn a_weekend_outage_spends_no_attempts_and_drains_within_a_probe() {
    for outage in [json!({"down": true}), json!({"lose_request": 1}), json!({"latency_ms": 60_000})] {
        let world = demo_world(json!({"max_attempts": 2}));
        in_shop(&world, async |tenant| {
            sleep(MINUTE).await;
            break_authority(&world, outage);
            let sales = [sell(&tenant).await, sell(&tenant).await, sell(&tenant).await];
            sleep(DAY * 2).await;
            let entries = tenant.retry_queue.entries(None, EVERYTHING, &manager()).unwrap().rows;
            assert_eq!(
                entries.iter().map(|e| (e.entry.status, e.entry.attempt)).collect::<Vec<_>>(),
                [(EntryStatus::Pending, 0); 3]
            );
            assert!(world.state.lock().probes >= DAY.as_secs() * 2 / 35);

            break_authority(&world, json!({}));
            sleep(Duration::from_secs(36)).await;
            assert_eq!(sales.map(|sale| status(&tenant, &sale)), [SaleStatus::Success; 3]);
        });
    }
}

#[test]
fn a_document_that_fails_on_a_good_link_backs_off_and_dies_after_fifty_attempts() {
    let world = demo_world(json!({}));
    in_shop(&world, async |tenant| {
        world.state.lock().swallows_submissions = true;
        let sale = sell(&tenant).await;
        sleep(DAY).await;
        let entry = tenant.history.sale(sale.sale.id).unwrap().open_entry.unwrap().entry;
        assert_eq!((entry.status, entry.attempt, entry.next_retry_at), (EntryStatus::Dead, 50, None));
        assert_eq!(status(&tenant, &sale), SaleStatus::FailedPermanent);

        let exchanges = tenant.history.exchanges(sale.sale.id, &manager()).unwrap();
        let sent: Vec<_> =
            exchanges.iter().filter(|e| e.sent.operation == Operation::Submit).map(|e| e.sent.at).collect();
        for (tries, pair) in sent.windows(2).enumerate() {
            let (gap, full) = ((pair[1] - pair[0]).as_seconds_f64(), (5.0 * 2_f64.powi(tries as i32)).min(900.0));
            assert!((full * 0.8..full + 0.5).contains(&gap), "gap {tries} was {gap} s");
        }

        world.state.lock().swallows_submissions = false;
        assert_eq!(tenant.stuck_documents.retry(entry.id, &manager()).await.unwrap().entry.attempt, 0);
        sleep(MINUTE).await;
        assert_eq!(status(&tenant, &sale), SaleStatus::Success);
    });
}

#[test]
fn a_rejected_document_waits_a_day_unsent_and_holds_up_no_other() {
    let world = demo_world(json!({"on_rejection": "pending", "queue_max_age_s": 10 * 86_400}));
    in_shop(&world, async |tenant| {
        break_authority(&world, json!({"reject": 1}));
        let rejected = sell(&tenant).await;
        break_authority(&world, json!({"down": true}));
        let others = [sell(&tenant).await, sell(&tenant).await];
        break_authority(&world, json!({}));
        sleep(DAY - MINUTE).await;
        assert_eq!(others.map(|sale| status(&tenant, &sale)), [SaleStatus::Success; 2]);
        assert_eq!((status(&tenant, &rejected), submissions(&tenant, &rejected)), (SaleStatus::FailedPermanent, 1));

        let counts = || tenant.retry_queue.recent_counts(&manager()).unwrap();
        assert!(
            counts().len() == 2
                && counts().contains(&(EntryStatus::Dead, 1))
                && counts().contains(&(EntryStatus::Completed, 2))
        );
        sleep(MINUTE * 3).await;
        assert_eq!(counts(), [], "the window is 24 hours");
        assert_eq!(tenant.monitor.status(None).unwrap().queue.backlog.depth, 1);
    });
}

#[test]
fn when_the_authority_holds_five_of_six_only_one_is_sent_again() {
    let world = demo_world(json!({"counter_wait_ms": 100}));
    let sales = in_shop(&world, async |tenant| {
        sleep(MINUTE).await;
        break_authority(&world, json!({"latency_ms": 60_000}));
        let mut sales = Vec::new();
        for sale in 0..6 {
            world.state.lock().swallows_submissions = sale == 5;
            sales.push(sell(&tenant).await);
        }
        sales
    });
    world.state.lock().swallows_submissions = false;
    break_authority(&world, json!({}));
    in_shop(&world, async |tenant| {
        sleep(MINUTE).await;
        assert_eq!(sales.iter().map(|sale| submissions(&tenant, sale)).collect::<Vec<_>>(), [1, 1, 1, 1, 1, 2]);
        assert!(sales.iter().all(|sale| status(&tenant, sale) == SaleStatus::Success));
        assert_eq!(tenant.practice.stamps(&manager()).unwrap().len(), 6);
    });
}

#[test]
fn an_old_queue_warns_and_then_refuses_before_minting() {
    let world = demo_world(json!({"queue_max_age_s": 6_000}));
    break_authority(&world, json!({"down": true}));
    in_shop(&world, async |tenant| {
        sell(&tenant).await;
        for (minutes, fullness) in [(79, Fullness::Fine), (2, Fullness::Nearly), (20, Fullness::Full)] {
            sleep(MINUTE * minutes).await;
            let queue = tenant.monitor.status(None).unwrap().queue;
            assert_eq!(queue.policy.fullness(queue.backlog), fullness);
        }
        assert!(matches!(try_to_sell(&tenant).await, Ok(Sold::Refused(Cause::QueueFull))));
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
    in_shop(&world, async |tenant| {
        let [sale_id] = tenant.monitor.status(None).unwrap().recovered[..] else { panic!("one sale was interrupted") };
        let sale = tenant.history.sale(sale_id).unwrap();
        assert_eq!((sale.decision.outcome, sale.document.state.name()), (Outcome::Pending, "unknown"));
        sleep(MINUTE).await;
        assert_eq!((status(&tenant, &sale), submissions(&tenant, &sale)), (SaleStatus::Success, 1));
        tenant.history.acknowledge(sale_id).unwrap();
        assert!(tenant.monitor.status(None).unwrap().recovered.is_empty());
    });
}

#[test]
fn a_clock_that_is_a_day_fast_jumps_and_sleeps_never_reaches_a_document() {
    let world = demo_world(json!({}));
    world.state.lock().system_error = TimeDelta::days(1);
    in_shop(&world, async |tenant| {
        let sale = sell(&tenant).await;
        assert_on_time(&world, &sale);
        assert_eq!((sale.decision.outcome, sale.sale.time_is_estimate), (Outcome::Stamped, false));
        assert!(tenant.monitor.status(None).unwrap().clock.drift > DRIFT_WARNING);

        break_authority(&world, json!({"down": true}));
        world.state.lock().system_error = TimeDelta::days(-400);
        assert_on_time(&world, &sell(&tenant).await);
        world.suspend(DAY / 2);
        assert_on_time(&world, &sell(&tenant).await);
    });
}

#[test]
fn a_restart_while_offline_estimates_the_time_and_never_goes_back() {
    let world = demo_world(json!({}));
    world.state.lock().system_error = TimeDelta::hours(-7);
    let online = in_shop(&world, async |tenant| sell(&tenant).await);
    break_authority(&world, json!({"down": true}));
    world.suspend(MINUTE * 90);
    let estimated = in_shop(&world, async |tenant| sell(&tenant).await);
    assert_on_time(&world, &estimated);
    assert!(estimated.sale.time_is_estimate);

    world.state.lock().system_error = TimeDelta::days(-9_000);
    in_shop(&world, async |tenant| {
        let after_a_flat_battery = sell(&tenant).await;
        assert!(after_a_flat_battery.sale.sold_at >= online.sale.sold_at);
        break_authority(&world, json!({}));
        sleep(MINUTE).await;
        assert_eq!(status(&tenant, &after_a_flat_battery), SaleStatus::Success);
        assert_on_time(&world, &sell(&tenant).await);
    });
}

#[test]
fn an_evening_sale_is_dated_in_the_shops_zone() {
    let world = demo_world(json!({}));
    let evening: chrono::DateTime<chrono::Utc> = "2027-03-09T19:30:10-06:00".parse().unwrap();
    world.suspend((evening - world.now()).to_std().unwrap());
    in_shop(&world, async |tenant| {
        tenant
            .shop
            .change(
                from_value::<wire::setting_changes::ShopChange>(json!({"time_zone": "america/mexico_city"}))
                    .unwrap()
                    .into(),
                &manager(),
            )
            .unwrap();
        assert!(tenant.papers.preview(sell(&tenant).await.sale.id).unwrap().text().contains("2027-03-09 19:30"));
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
            shop.rotate_secrets(&MachineManager::command_line())
        });
        world.state.lock().crash_at = None;
        world.life(async |shop| {
            let tenant = only(&shop);
            assert_eq!(
                (sell(&tenant).await.decision.outcome, tenant.monitor.status(None).unwrap().link),
                (Outcome::Stamped, LinkState::Up),
                "step {step}"
            );
            assert_eq!(shop.rotate_secrets(&MachineManager::command_line()).unwrap().resealed, 1);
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
        in_shop(&world, async |tenant| {
            world.state.lock().swallows_submissions = true;
            let sale = sell(&tenant).await;
            sleep(Duration::from_secs(6)).await;
            assert_eq!(status(&tenant, &sale), SaleStatus::Failed);
            world.state.lock().swallows_submissions = false;
            tenant.practice.set_faults(&Faults::default(), &manager()).await.unwrap();
            sleep(Duration::from_secs(11)).await;
            assert_eq!(status(&tenant, &sale), SaleStatus::Success, "{skew} s");
        });
    }
}

#[test]
fn the_last_attempt_asks_before_it_gives_up() {
    let world = demo_world(json!({"max_attempts": 1}));
    break_authority(&world, json!({"down": true}));
    in_shop(&world, async |tenant| {
        let sale = sell(&tenant).await;
        break_authority(&world, json!({"garbage": 1}));
        sleep(MINUTE).await;
        assert_eq!(status(&tenant, &sale), SaleStatus::Success);
    });
}

#[test]
fn a_refund_stands_at_once_and_its_document_waits_for_the_original() {
    let world = demo_world(json!({"on_rejection": "pending", "on_offline": "block", "queue_limit": 1}));
    break_authority(&world, json!({"reject": 1}));
    in_shop(&world, async |tenant| {
        let original = sell(&tenant).await;
        break_authority(&world, json!({}));
        let request = from_value::<wire::orders::RefundRequest>(json!({"items": [{"line": 0}], "method": "card"}))
            .unwrap()
            .into();
        let Ok(Sold::Recorded(refund)) = tenant.checkout.refund(original.sale.id, request, None, &manager()).await
        else {
            panic!("the refund must stand")
        };
        assert_eq!((refund.decision.outcome, refund.decision.cause), (Outcome::Pending, Some(Cause::AwaitsOriginal)));
        sleep(DAY).await;
        assert_eq!(
            (
                submissions(&tenant, &refund),
                tenant.history.sale(refund.sale.id).unwrap().open_entry.unwrap().entry.attempt
            ),
            (0, 0)
        );

        tenant.correcting.correct(original.sale.id, Default::default(), &manager()).await.unwrap();
        sleep(MINUTE).await;
        assert_eq!([&original, &*refund].map(|sale| status(&tenant, sale)), [SaleStatus::Success; 2]);
    });
}

#[test]
fn an_idle_till_locks_and_a_right_pin_forgives_no_wrong_one() {
    let world = demo_world(json!({}));
    in_shop(&world, async |tenant| {
        tenant
            .staff
            .add(
                &from_value::<wire::access::NewStaff>(json!({"name": "Manager", "role": "manager", "pin": "2468"}))
                    .unwrap()
                    .into(),
                &manager(),
            )
            .unwrap();
        let is_locked = || matches!(tenant.sessions.presence(Default::default()).unwrap(), Presence::Locked);
        tenant.sessions.sign_in(Default::default(), "2468").unwrap();
        sleep(MINUTE * 4).await;
        tenant.sessions.note_activity(Default::default()).unwrap();
        sleep(MINUTE * 4).await;
        assert!(!is_locked());
        sleep(MINUTE * 2).await;
        assert!(is_locked());

        for _ in 0..5 {
            tenant.sessions.sign_in(Default::default(), "2468").unwrap();
            assert!(tenant.sessions.check_manager_pin("0000").is_err());
        }
        assert!(tenant.sessions.sign_in(Default::default(), "2468").unwrap_err().to_string().contains("Wait a minute"));
        sleep(MINUTE).await;
        tenant.sessions.sign_in(Default::default(), "2468").unwrap();
    });
}
