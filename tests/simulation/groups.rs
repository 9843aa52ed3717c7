//! Sales of several tills share a commit. These run on real threads, since one thread never has two at the writer.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use sello_ledger::Commit;
use sello_shop::DataFolder;
use serde_json::Value;
use tokio::{runtime::Builder, task::JoinSet};

use crate::{
    counter::{Counter, order, run},
    doubles::DEMO,
    promises,
    world::World,
};

const TILLS: usize = 8;

fn keyed_sale(till: usize) -> http::request::Builder {
    http::Request::post("/v1/transactions").header("idempotency-key", format!("till-{till}"))
}

/// Every till's sale comes to the writer while it is held, and the disk fails from `side` of their flush on.
fn sell_into_a_failing_flush(world: &World, side: Commit) -> Vec<u16> {
    let runtime = Builder::new_multi_thread().worker_threads(2).enable_time().build().unwrap();
    let (is_armed, has_failed) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(false));
    let armed = is_armed.clone();
    let ledger = world.ledger.gated(Arc::new(move |commit| {
        has_failed.fetch_or(armed.load(SeqCst) && commit == side, SeqCst);
        !has_failed.load(SeqCst)
    }));
    runtime.block_on(async {
        let shop = DataFolder::new(ledger, world.parts());
        shop.start_workers().unwrap();
        let counter = Arc::new(Counter::of(world, shop));
        while counter.get("/v1/status").await["link"]["state"] != "up" {
            tokio::time::sleep(Duration::from_millis(5)).await;
        }
        let mut sales = JoinSet::new();
        let held = world.ledger.write(|_| {
            for till in 0..TILLS {
                let counter = counter.clone();
                sales.spawn(async move { counter.exchange(keyed_sale(till), order()).await.0 });
            }
            while world.ledger.waiting_writes() < TILLS {
                thread::sleep(Duration::from_millis(1));
            }
            is_armed.store(true, SeqCst);
            // A caller that fails leaves no group open, so the next one is the tills' own.
            Err::<(), _>(sello_ledger::Error::Stopped)
        });
        assert!(held.is_err());
        sales.join_all().await
    })
}

#[test]
fn no_sale_of_a_failed_group_is_sent_and_each_is_stamped_once_when_it_is_tried_again() {
    for side in [Commit::About, Commit::Done] {
        let folder = tempfile::tempdir().unwrap();
        let mut world = World::new(1);
        // On disk, so that a sale's reads do not wait for the writer.
        world.ledger = sello_ledger::Ledger::open(&folder.path().join("ledger.db")).unwrap();
        DEMO.open(&world.inspector());

        assert_eq!(sell_into_a_failing_flush(&world, side), [503; TILLS]);
        assert_eq!(world.state.lock().packets.len(), 0, "nothing may leave before its group is flushed");

        run(&world, async |shop| {
            let found = shop.get("/v1/transactions").await["total"].as_u64().unwrap();
            assert_eq!(found > 0, side == Commit::Done);
            for till in 0..TILLS {
                let (status, sale) = shop.exchange(keyed_sale(till), order()).await;
                assert_eq!(status, 201, "{}", serde_json::from_slice::<Value>(&sale).unwrap());
            }
            shop.settle().await;
            assert_eq!(shop.live().len(), TILLS);
        });
        promises::hold_once_settled(&world, &mut Default::default());
    }
}
