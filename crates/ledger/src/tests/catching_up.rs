//! A backup is brought up to date from a trail, or from a later ledger, in whole commits.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::{
    tests::{samples::*, support::*},
    *,
};

/// A ledger, its backup from before any tenant, and a trail of several batches. It also returns where each commit ended.
fn ledger_with_trail() -> (TempDir, Ledger, Vec<Place>) {
    let folder = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(&folder.path().join("ledger.db")).unwrap();
    ledger.back_up(&folder.path().join("backup.db"), at(0)).unwrap();
    let mut writer = ledger.read(|db| TrailWriter::resume(folder.path(), Place::default(), db)).unwrap();
    for number in 1..=3 {
        Shop::open(&ledger, number).do_everything();
        assert!(ledger.read(|db| writer.add_batch(db, at(0))).unwrap().is_some());
    }
    assert!(ledger.read(|db| writer.add_batch(db, at(0))).unwrap().is_none());
    let sql = "SELECT seq, hash FROM journal j
               WHERE coalesce((SELECT begins_commit FROM journal WHERE seq = j.seq + 1), true)";
    let place = |row: &row::Row| Ok(Place { seq: row.get(0)?, hash: row.get(1)? });
    let ends = ledger.read(|db| sql::Sql::all(db.connection, sql, [], place)).unwrap();
    (folder, ledger, ends)
}

fn restored(folder: &Path, sources: &[Source]) -> (TempDir, Ledger) {
    let scratch = tempfile::tempdir().unwrap();
    let backup = LedgerFile::open(&folder.join("backup.db")).unwrap();
    backup.check_file().unwrap();
    let ledger = backup.copy_as_ledger(&scratch.path().join("ledger.db")).unwrap();
    ledger.catch_up(sources).unwrap();
    (scratch, ledger)
}

#[test]
fn a_trail_brings_back_every_record_and_secret() {
    let (folder, ledger, _) = ledger_with_trail();
    let (_kept, copy) = restored(folder.path(), &[Source::Trail(&TrailFile::all_in(folder.path())[0])]);
    assert_eq!(copy.differences(&ledger).unwrap(), NONE);
    assert_eq!(column::<String>(&copy, "SELECT DISTINCT pin_hash FROM staff"), [SECRET]);
    assert!(copy.read(|db| db.unrecorded()).unwrap() == ledger.read(|db| db.unrecorded()).unwrap());
}

#[test]
fn a_torn_or_damaged_trail_gives_the_batches_before_that_and_is_mended() {
    let (folder, ledger, ends) = ledger_with_trail();
    let file = folder.path().read_dir().unwrap().flatten().find(|it| it.path().extension().unwrap() == "gz");
    let (path, whole) = file.map(|it| (it.path(), fs::read(it.path()).unwrap())).unwrap();
    for sixth in [1, 3, 5] {
        let at_byte = whole.len() * sixth / 6;
        let mut flipped = whole.clone();
        flipped[at_byte] ^= 4;
        for harmed in [&flipped, &whole[..at_byte]] {
            TrailFile::remove_up_to(folder.path(), Place { seq: i64::MAX, ..Place::default() }).unwrap();
            fs::write(&path, harmed).unwrap();
            let (_kept, copy) = restored(folder.path(), &[Source::Trail(&TrailFile::all_in(folder.path())[0])]);
            let reached = copy.read(|db| db.last_place()).unwrap();
            assert_eq!(column::<u32>(&copy, "SELECT count(*) FROM tenants"), [sixth as u32 / 2]);
            assert!(sixth == 1 || ends.contains(&reached));

            let mut writer = ledger.read(|db| TrailWriter::resume(folder.path(), Place::default(), db)).unwrap();
            assert_eq!(writer.reached(), reached);
            while ledger.read(|db| writer.add_batch(db, at(1))).unwrap().is_some() {}
            let files = TrailFile::all_in(folder.path());
            let (_kept, copy) = restored(folder.path(), &files.iter().map(Source::Trail).collect::<Vec<_>>());
            assert_eq!(copy.differences(&ledger).unwrap(), NONE);
        }
    }
}

#[test]
fn a_ledger_is_replayed_up_to_the_last_whole_commit_before_its_damage() {
    let (folder, ledger, ends) = ledger_with_trail();
    let damaged = folder.path().join("damaged.db");
    for seq in (1..ends.last().unwrap().seq).step_by(23) {
        for harm in ["UPDATE journal SET hash = zeroblob(32) WHERE seq =", "DELETE FROM journal WHERE seq >"] {
            ledger.back_up(&damaged, at(0)).unwrap();
            force(&rusqlite::Connection::open(&damaged).unwrap(), &format!("{harm} {seq}"));
            let (_kept, copy) = restored(folder.path(), &[Source::Ledger(&LedgerFile::open(&damaged).unwrap())]);
            let reached = copy.read(|db| db.last_place()).unwrap();
            let last_before = ends.iter().rfind(|end| end.seq < seq).copied().unwrap_or_default();
            assert!(reached == last_before || (reached.seq == seq && ends.contains(&reached)), "{harm} {seq}");
        }
    }
}
