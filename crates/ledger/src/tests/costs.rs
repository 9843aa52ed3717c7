//! What the journal costs. They print figures and judge nothing.

use std::time::Instant;

use sello_core::money::Money;

use crate::{tests::samples::*, *};

#[test]
#[ignore = "a measurement, for a release build"]
fn of_a_sale() {
    const SALES: u32 = 5_000;
    let folder = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(&folder.path().join("ledger.db")).unwrap();
    let shop = Shop::open(&ledger, 1);
    let shift = shop.write(|tx| tx.add_shift(shop.till_id(), Money(0), &ana(), at(0)));
    let size_before = ledger.size_in_bytes().unwrap();
    let mut times = Vec::new();
    for number in 1..=SALES {
        let started = Instant::now();
        shop.sell(&shop.sale(number, 5), number, Some(shift.seq), &[b'x'; 1_000], &[b'y'; 300]);
        times.push(started.elapsed());
    }
    times.sort_unstable();
    shop.ledger.write_in_steps(|tx| tx.digest_some()).unwrap();
    let bytes = (ledger.size_in_bytes().unwrap() - size_before) / u64::from(SALES);
    println!("A sale of five lines: median {:.2?}, {bytes} bytes", times[times.len() / 2]);

    let started = Instant::now();
    assert!(ledger.read(|db| db.verify()).unwrap().faults.is_empty());
    println!("Verifying {SALES} sales: {:.2?}", started.elapsed());
}

#[test]
#[ignore = "a measurement, for a release build"]
fn of_an_import() {
    const PRODUCTS: u32 = 50_000;
    let folder = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(&folder.path().join("ledger.db")).unwrap();
    let shop = Shop::open(&ledger, 1);
    let started = Instant::now();
    shop.write(|tx| tx.open_staging(&words(), &ana(), at(0)));
    let mut numbers = 0..PRODUCTS;
    let stage_next = |tx: &Write| match numbers.next() {
        Some(number) => tx.stage(&shop.staged(number)).map(|()| true),
        None => Ok(false),
    };
    shop.ledger.write_in_steps(stage_next).unwrap();
    shop.write(|tx| tx.switch_staging_live());
    shop.ledger.write_in_steps(|tx| tx.clear_next_staged()).unwrap();
    let megabytes = ledger.size_in_bytes().unwrap() / 1_000_000;
    println!("Importing {PRODUCTS} products: {:.2?}, {megabytes} MB", started.elapsed());
}
