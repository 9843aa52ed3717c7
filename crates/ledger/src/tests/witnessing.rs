//! What a witness is told, and what it keeps.

use std::{fs, sync::Arc};

use crate::{tests::samples::*, *};

fn numbers(testimony: &Testimony) -> Vec<u32> {
    testimony.marks.iter().flat_map(|mark| &mark.deeds).filter_map(Deed::issued).map(|it| it.ordinal).collect()
}

#[test]
fn a_witness_hears_of_each_commit_that_has_records_and_of_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("witness");
    let witness = Witness::new(vec![folder.path().join("no/such/folder"), file.clone()]);
    let ledger = Ledger::in_memory().unwrap().witnessed(Arc::new(witness));
    let shop = Shop::open(&ledger, 1);
    shop.sell(&shop.sale(7, 1), 7, None, b"", b"");
    let told = fs::read(&file).unwrap();
    shop.write(|tx| tx.set_working_setting("clock", &1));
    let undone = shop.ledger.write(|tx| tx.set_setting("note", &1).and(Err::<(), _>(Error::Stopped)));
    assert!(undone.is_err() && fs::read(&file).unwrap() == told);

    fs::write(&file, &told[..told.len() - 9]).unwrap();
    shop.sell(&shop.sale(8, 1), 8, None, b"", b"");
    let testimony = Testimony::read(&file);
    assert_eq!(numbers(&testimony).last(), Some(&8), "a torn line spoils no other");
    assert_eq!(testimony.furthest_marks()[0].position, ledger.read(|db| db.marks()).unwrap()[0].position);
}

#[test]
fn trimming_keeps_the_newest_thousand_numbers_and_the_end_of_every_series() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("witness");
    let ledger = Ledger::in_memory().unwrap().witnessed(Arc::new(Witness::new(vec![file.clone()])));
    let shop = Shop::open(&ledger, 1);
    shop.sell(&shop.sale(9_999, 1), 9_999, None, b"", b"");
    let first = Testimony::read(&file).marks.into_iter().find(|mark| !mark.deeds.is_empty()).unwrap();
    let later = |ordinal: u32| {
        let mut mark = first.clone();
        mark.position += 100 + i64::from(ordinal);
        mark.deeds =
            vec![Deed::Issued(Issued { series: "U".into(), ordinal, ..first.deeds[0].issued().unwrap().clone() })];
        Statement::Reached(mark)
    };
    ledger.tell_witness([Statement::BackupPlan("usb".into())].into_iter().chain((1..=5_000).map(later)));
    ledger.witness().unwrap().trim().unwrap();

    let testimony = Testimony::read(&file);
    let kept = numbers(&testimony);
    assert!(kept[0] == 9_999 && kept.ends_with(&Vec::from_iter(4_001..=5_000)) && kept.len() < 2_000);
    assert_eq!(testimony.backup_plan, Some("usb".into()));
}
