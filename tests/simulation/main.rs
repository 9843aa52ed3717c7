//! The real engine and ledger against the demo authority, on virtual time, from one seed.
#![cfg(test)]

mod promises;
mod scenarios;
mod storm;
mod world;

use std::{
    env,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use storm::{Crashes, Tally, run};

const SALES_PER_SEED: u64 = 60;

fn number_from(variable: &str) -> Option<u64> {
    env::var(variable).ok().map(|value| value.parse().expect(variable))
}

#[test]
fn fixed_seeds_keep_every_promise() {
    let seeds = number_from("SEED").map_or(0..40, |seed| seed..seed + 1);
    let is_replay = seeds.end - seeds.start == 1;
    let mut total = Tally::default();
    seeds.for_each(|seed| total.add(&run(seed, SALES_PER_SEED, Crashes::AtRandom)));
    println!("{total:?}");
    // A storm that never reached these would prove nothing about them.
    for case in [
        "stamped",
        "pending",
        "provisional",
        "blocked",
        "refused",
        "queue_full",
        "interrupted",
        "blocked_yet_stamped",
        "resent_after_query",
        "corrected",
        "refunds",
        "awaits_original",
        "crashes",
        "long_outages",
    ] {
        assert!(is_replay || total.of(case) > 0, "no seed reached {case}");
    }
}

#[test]
fn a_crash_at_every_commit_boundary_keeps_every_promise() {
    for seed in [1, 2, 3] {
        let boundaries = run(seed, 6, Crashes::Never).of("boundaries");
        assert!(boundaries > 40);
        for boundary in 0..boundaries {
            assert_eq!(run(seed, 6, Crashes::At(boundary)).of("crashes"), 1, "seed {seed}, boundary {boundary}");
        }
    }
}

#[test]
fn a_seed_replays_exactly() {
    let [first, second] = [(); 2].map(|()| run(7, SALES_PER_SEED, Crashes::AtRandom));
    assert_eq!(first, second);
}

#[test]
#[ignore = "takes minutes: `make soak`"]
fn soak() {
    let (goal, next_seed) =
        (number_from("SALES").unwrap_or(1_000_000), AtomicU64::new(number_from("SEED").unwrap_or(1_000)));
    let total = parking_lot::Mutex::new(Tally::default());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while total.lock().of("sales") < goal {
                    let tally = run(next_seed.fetch_add(1, Ordering::Relaxed), SALES_PER_SEED, Crashes::AtRandom);
                    total.lock().add(&tally);
                }
            });
        }
    });
    println!("{:#?}", total.lock().counts);
}
