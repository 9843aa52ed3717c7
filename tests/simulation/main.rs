//! The real engine and ledger against each regime's authority, on virtual time, from one seed.
#![cfg(test)]
// Tests that need Linux's own tools are left out elsewhere, and their helpers are then unused.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod acceptance;
mod brazil;
mod charges;
mod conformance;
mod counter;
mod dead_ends;
mod description;
mod disk;
mod doubles;
mod formats;
mod groups;
mod imports;
#[path = "../inflated.rs"]
mod inflated;
mod keychain;
mod losses;
mod machine;
mod premises;
mod promises;
#[path = "../references.rs"]
mod references;
mod repeats;
mod restores;
mod scenarios;
mod shop_floor;
mod spain;
mod stale_forms;
mod storm;
mod trade;
mod world;

use std::{
    env,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use doubles::{BRAZIL, DEMO, SPAIN, Sample};
use premises::{BLINDING, HARMLESS, Mishap, WITNESSED};
use storm::{Crashes, Tally, run};

const SALES_PER_SEED: u64 = 60;

fn number_from(variable: &str) -> Option<u64> {
    env::var(variable).ok().map(|value| value.parse().expect(variable))
}

/// A storm that never reached the `cases` would prove nothing about them.
fn weather(sample: Sample, count: u64, cases: &str) {
    let mut total = Tally::default();
    let seeds = number_from("SEED").map_or(0..number_from("SEEDS").unwrap_or(count), |seed| seed..seed + 1);
    seeds.for_each(|seed| total.add(&run(sample, seed, SALES_PER_SEED, Crashes::AtRandom)));
    println!("{total:?}");
    let everywhere = "corrected refunds cancelled void crashes offer extras account gift_card exchange over_limit";
    for case in cases.split_whitespace().chain(everywhere.split(' ')) {
        assert!(total.of("seeds") == 1 || total.of(case) > 0, "no seed reached {case}");
    }
}

#[test]
fn fixed_seeds_keep_every_promise() {
    let cases = "stamped pending provisional blocked refused queue_full interrupted blocked_yet_stamped \
                 resent_after_query awaits_original long_outages";
    weather(DEMO, 24, cases);
}

/// Each probe is a commit here, so a crash cuts every long outage short. `brazil/` has one that runs its course.
#[test]
fn fixed_seeds_keep_every_promise_in_brazil() {
    let cases = "stamped provisional blocked refused interrupted owed superseded_and_cancelled superseded_and_voided \
                 company_invoice return_invoice reversal_return stamped_by_svc nfe_cancelled nfe_voided issued_by_manager";
    weather(BRAZIL, 16, cases);
}

#[test]
fn fixed_seeds_keep_every_promise_in_spain() {
    weather(SPAIN, 12, "issued refused long_outages");
}

/// The same, with a mishap after each crash.
fn havoc(sample: Sample, mishaps: &'static [Mishap], count: u64, cases: &str) {
    let mut total = Tally::default();
    let seeds = number_from("SEED").map_or(0..number_from("SEEDS").unwrap_or(count), |seed| seed..seed + 1);
    seeds.for_each(|seed| total.add(&run(sample, seed, SALES_PER_SEED, Crashes::WithMishaps(mishaps))));
    println!("{total:?}");
    for case in cases.split_whitespace().chain(mishaps.iter().map(|mishap| mishap.name())).chain(["z_reports"]) {
        assert!(total.of("seeds") == 1 || total.of(case) > 0, "no seed of {} reached {case}", sample.regime);
    }
}

#[test]
fn fixed_seeds_lose_and_undo_nothing_through_restores_and_copies() {
    for sample in [DEMO, BRAZIL, SPAIN] {
        havoc(sample, &HARMLESS, 4, "refunds cancelled");
    }
}

#[test]
fn fixed_seeds_stamp_nothing_twice_and_name_what_is_lost() {
    for sample in [DEMO, BRAZIL, SPAIN] {
        havoc(sample, &WITNESSED, 8, "lost_and_named reversed_anew");
    }
}

#[test]
fn fixed_seeds_stamp_nothing_twice_when_the_disk_dies_too() {
    for sample in [DEMO, BRAZIL, SPAIN] {
        havoc(sample, &BLINDING, 8, "lost_and_admitted");
    }
}

/// The same for a home and three standing tills.
fn upheaval(sample: Sample, count: u64) {
    let mut total = Tally::default();
    let seeds = number_from("SEED").map_or(0..number_from("SEEDS").unwrap_or(count), |seed| seed..seed + 1);
    seeds.for_each(|seed| total.add(&shop_floor::storm::run(sample, seed)));
    println!("{total:?}");
    let cases = "crashes cuts dead_disks retired promoted rejoined handed_over adopted sold_alone refunded_elsewhere \
                 balance_held out_of_reach spent_unheld lost_calls repeated_calls skewed";
    for case in cases.split_whitespace() {
        assert!(total.of("seeds") == 1 || total.of(case) > 0, "no seed of {} reached {case}", sample.regime);
    }
}

#[test]
fn fixed_seeds_of_standing_tills_end_alike() {
    upheaval(DEMO, 6);
}

#[test]
fn fixed_seeds_of_standing_tills_end_alike_in_brazil() {
    upheaval(BRAZIL, 4);
}

#[test]
fn fixed_seeds_of_standing_tills_end_alike_in_spain() {
    upheaval(SPAIN, 4);
}

#[test]
fn a_crash_at_every_commit_boundary_keeps_every_promise() {
    for (sample, seed) in [(DEMO, 1), (DEMO, 2), (BRAZIL, 1), (SPAIN, 1)] {
        let boundaries = run(sample, seed, 6, Crashes::Never).of("boundaries");
        assert!(boundaries > 20);
        for boundary in 0..boundaries {
            let crashes = run(sample, seed, 6, Crashes::At(boundary)).of("crashes");
            assert_eq!(crashes, 1, "{}, seed {seed}, boundary {boundary}", sample.regime);
        }
    }
}

#[test]
fn a_seed_replays_exactly() {
    for sample in [DEMO, BRAZIL, SPAIN] {
        let [first, second] = [(); 2].map(|()| run(sample, 7, SALES_PER_SEED, Crashes::AtRandom));
        assert_eq!(first, second);
        // A notice may name a temporary folder, so the hashes differ.
        let [first, second] = [(); 2].map(|()| run(sample, 7, SALES_PER_SEED, Crashes::WithMishaps(&BLINDING)));
        assert_eq!(first.counts, second.counts);
    }
}

#[test]
#[ignore = "takes minutes: `make soak`"]
fn soak() {
    let (goal, next_seed) =
        (number_from("SALES").unwrap_or(1_000_000), AtomicU64::new(number_from("SEED").unwrap_or(1_000)));
    let regime = env::var("REGIME").unwrap_or(DEMO.regime.into());
    let sample = [DEMO, BRAZIL, SPAIN].into_iter().find(|it| it.regime == regime).expect("REGIME");
    let total = parking_lot::Mutex::new(Tally::default());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while total.lock().of("sales") < goal {
                    let seed = next_seed.fetch_add(1, Ordering::Relaxed);
                    // Every other seed is a shop on four computers, under each regime in turn unless one is named.
                    let tally = match (seed % 2, env::var("REGIME")) {
                        (0, _) => run(sample, seed, SALES_PER_SEED, Crashes::AtRandom),
                        (_, Ok(_)) => shop_floor::storm::run(sample, seed),
                        (_, Err(_)) => shop_floor::storm::run([DEMO, BRAZIL, SPAIN][(seed / 2 % 3) as usize], seed),
                    };
                    total.lock().add(&tally);
                }
            });
        }
    });
    println!("{:#?}", total.lock().counts);
}
