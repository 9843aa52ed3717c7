#![allow(dead_code)]
mod samples;
#[test]
fn size() {
    use crate::*; use samples::*;
    let folder = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(&folder.path().join("l.db")).unwrap();
    let shop = Shop::open(&ledger, 1);
    let shift = shop.write(|tx| tx.add_shift(shop.till_id(), sello_core::money::Money(1), &ana(), at(0)));
    let before = ledger.size_in_bytes().unwrap();
    let n = 3000;
    for i in 1..=n { shop.sell(&shop.sale(i, 5), i, Some(shift.seq), &[b'x'; 1000], &[b'y'; 300]); }
    shop.ledger.write_in_steps(|tx| tx.digest_some()).unwrap();
    println!("BYTES {}", (ledger.size_in_bytes().unwrap() - before) / n as u64);
    ledger.fold_log().unwrap();
    for i in n+1..=n+50 { shop.sell(&shop.sale(i, 5), i, Some(shift.seq), &[b'x'; 1000], &[b'y'; 300]); }
    println!("WAL PAGES {}", std::fs::metadata(folder.path().join("l.db-wal")).unwrap().len() as f64 / 4120.0 / 50.0);
    let t = std::time::Instant::now();
    println!("{:?} {:?}", ledger.read(|db| db.verify()).unwrap().links, t.elapsed());
}
