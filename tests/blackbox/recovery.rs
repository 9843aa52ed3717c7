//! Ledgers that are restored, copied, damaged or put back: none stamps a number twice, or loses what can be read.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use crate::support::*;

fn number(sale: &Value) -> &str {
    text(&sale["document"]["number"])
}

fn sell(site: &Site, count: usize) -> Vec<Value> {
    (0..count).map(|_| site.sell()).collect()
}

fn notice(site: &Site, code: &str) -> String {
    let notices = site.get("/v1/status")["notices"].take();
    let found = notices.as_array().unwrap().iter().find(|notice| notice["code"] == code);
    found.map_or(String::new(), |notice| text(&notice["message"]).into())
}

#[track_caller]
fn says(told: &str, words: &[&str]) {
    assert!(words.iter().all(|words| told.contains(words)), "{words:?} in: {told}");
}

/// Sells once more, and returns how many stamps the authority then holds.
#[track_caller]
fn no_number_is_stamped_twice(site: &Site) -> usize {
    let next = site.sell();
    assert!(next["outcome"] == "stamped" && !number(&next).starts_with("T1-"), "{next}");
    let stamps = site.stamps();
    assert_eq!(stamps.iter().map(|it| text(&it["number"])).collect::<BTreeSet<_>>().len(), stamps.len());
    stamps.len()
}

fn refund(site: &Site, sale: &Value) -> (u16, Value) {
    site.send("POST", &site.about(sale, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"}))
}

fn cancel(site: &Site, sale: &Value) {
    site.ok("POST", &site.about(sale, "/cancel"), json!({"reason": "A mistake"}));
}

fn close_shift(site: &Site) -> Value {
    site.ok("POST", "/v1/shift/close", json!({"counted": "0"}))["z_number"].take()
}

fn copy(from: &Path, to: &Path) {
    run(Command::new("cp").arg("-RT").args([from, to]));
}

fn lose_the_trail(site: &Site) {
    fs::remove_dir_all(site.path("backups")).unwrap();
}

/// Whether the witness in the backup folder says so.
fn trail_shows(backup_folder: &Path, words: &[u8]) -> bool {
    let mut files = backup_folder.join("trail").read_dir().into_iter().flatten().flatten();
    files.any(|file| contains(&fs::read(file.path()).unwrap_or_default(), words))
}

/// A served shop whose trail has begun.
fn shop() -> Site {
    let site = Site::demo();
    until("the trail", || site.path("backups/trail").read_dir().is_ok_and(|files| files.count() == 2));
    site
}

/// Restores the backup into an empty folder with the same practice authority, and serves it there.
fn new_computer(old: &Site, backup: &Path) -> (Site, String) {
    let mut site = Site::new_computer();
    let authority = rusqlite::Connection::open(old.path("demo-authority.db")).unwrap();
    authority.execute("VACUUM INTO ?", [site.path("demo-authority.db").to_str()]).unwrap();
    let told = site.cli(&format!("restore {}", backup.display()));
    site.api.key = old.key.clone();
    site.start();
    (site, told)
}

#[test]
fn a_backup_copied_over_the_ledger_by_hand_is_noticed_and_brought_up_to_date() {
    for has_trail in [true, false] {
        let mut site = shop();
        sell(&site, 2);
        site.cli("backup copy.db");
        sell(&site, 3);
        site.terminate();
        fs::copy(site.path("copy.db"), site.path("ledger.db")).unwrap();
        if !has_trail {
            lose_the_trail(&site);
        }
        says(&site.refusal("verify"), &["behind its own past"]);

        site.start();
        const MISSING: &str = "Missing: T1-000003 to T1-000005 (3 documents)";
        says(&notice(&site, "restored"), if has_trail { &["Nothing is missing"] } else { &[MISSING, "6.60 EUR"] });
        assert_eq!(no_number_is_stamped_twice(&site), 6);
        says(&site.cli("verify"), if has_trail { &["is whole. Sales: 6."] } else { &["may lack", MISSING] });
    }
}

#[test]
fn a_flipped_bit_in_the_log_is_noticed_and_what_it_took_is_named() {
    let mut site = shop();
    // A reader keeps the log from being folded in, however slow this machine is.
    let reader = rusqlite::Connection::open(site.path("ledger.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM sales").unwrap();
    sell(&site, 20);
    let intact = fs::metadata(site.path("ledger.db-wal")).unwrap().len() as usize;
    sell(&site, 40);
    site.kill();
    let mut log = fs::read(site.path("ledger.db-wal")).unwrap();
    let ledger = fs::read(site.path("ledger.db")).unwrap();
    drop(reader);
    log[intact + 100] ^= 1;
    fs::write(site.path("ledger.db"), ledger).unwrap();
    fs::write(site.path("ledger.db-wal"), log).unwrap();
    lose_the_trail(&site);
    says(&site.refusal("verify"), &["behind its own past"]);

    site.start();
    says(&notice(&site, "restored"), &["T1-000021 to T1-000060 (40 documents)", "88.00 EUR"]);
    assert_eq!(no_number_is_stamped_twice(&site), 61);
}

#[test]
fn an_idle_till_folds_its_log_and_has_its_sales_in_the_trail() {
    let mut site = shop();
    sell(&site, 3);
    until("an empty log", || fs::metadata(site.path("ledger.db-wal")).unwrap().len() == 0);
    until("the trail", || trail_shows(&site.path("backups"), b"\"ordinal\":3"));
    site.kill();

    says(&site.refusal("restore backups/trail"), &["no sound automatic backup"]);
    let (other, told) = new_computer(&site, &site.path("backups"));
    says(&told, &["cannot know whether anything else was sold"]);
    assert_eq!(other.get("/v1/transactions")["total"], 3);
    assert_eq!(no_number_is_stamped_twice(&other), 4);
}

#[test]
fn an_emptied_or_removed_or_garbled_ledger_is_never_taken_for_a_new_shop() {
    let harms: [fn(&Path) -> std::io::Result<()>; 3] =
        [|file| fs::write(file, ""), |file| fs::remove_file(file), |file| fs::write(file, [7; 9_000])];
    for harm in harms {
        let mut site = shop();
        sell(&site, 2);
        site.terminate();
        harm(&site.path("ledger.db")).unwrap();
        fs::rename(site.path("backups"), site.path("unplugged")).unwrap();
        for command in ["verify", "serve --listen 127.0.0.1:0", "init --demo"] {
            says(&site.refusal(command), &["sello restore FILE"]);
        }

        fs::rename(site.path("unplugged"), site.path("backups")).unwrap();
        site.start();
        says(&notice(&site, "restored"), &["empty or damaged", "Nothing is missing"]);
        assert_eq!((site.get("/v1/transactions")["total"].as_u64(), no_number_is_stamped_twice(&site)), (Some(2), 3));
    }
}

#[test]
fn a_restore_undoes_no_reversal_refund_or_z_report_even_if_only_a_witness_saw_them() {
    for ledger_survives in [true, false] {
        let mut site = shop();
        let [reversed, refunded] = [(); 2].map(|()| site.ring_up("10001", "cash"));
        site.go_offline();
        let [queued, late] = [(); 2].map(|()| site.sell());
        site.cli("backup copy.db");
        cancel(&site, &queued);
        site.heal();
        cancel(&site, &reversed);
        assert_eq!((refund(&site, &refunded).0, close_shift(&site)), (201, json!(1)));
        site.once_queue_is_empty();
        site.once_document_is(&reversed, "cancelled");
        says(&site.refusal("restore copy.db"), &["already running"]);
        site.terminate();
        lose_the_trail(&site);
        if !ledger_survives {
            fs::remove_file(site.path("ledger.db")).unwrap();
        }

        let told = site.cli("restore copy.db");
        let lost =
            ["refunded 4.35 EUR of T1-000002", "Z report 1 of Till 1", "Cancelled again", "T1-000001, T1-000003"];
        says(&told, if ledger_survives { &["Nothing is missing", "is kept in"] } else { &lost });
        site.start();
        site.once_document_is(&reversed, "cancelled");
        site.once_document_is(&queued, "void");
        site.once_document_is(&late, "accepted");
        assert_eq!(refund(&site, &refunded).1["code"], "refund_exceeds_sale");
        site.ring_up("10001", "cash");
        assert_eq!(close_shift(&site), 2);
        assert_eq!(no_number_is_stamped_twice(&site), 6);
        site.cli("verify");
    }
}

#[test]
fn a_second_restore_loses_nothing_and_forgets_no_loss() {
    for ledger_survives in [true, false] {
        let mut site = shop();
        site.sell();
        site.cli("backup copy.db");
        sell(&site, 4);
        site.terminate();
        lose_the_trail(&site);
        if !ledger_survives {
            fs::remove_file(site.path("ledger.db")).unwrap();
        }
        for round in 0..3 {
            let missing = "T1-000002 to T1-000005 (4 documents)";
            says(&site.cli("restore copy.db"), &[if ledger_survives { "Nothing is missing" } else { missing }]);
            site.start();
            assert_eq!(site.get("/v1/transactions")["total"], round + if ledger_survives { 5 } else { 1 });
            no_number_is_stamped_twice(&site);
            site.terminate();
        }
    }
}

#[test]
fn a_restore_reads_earlier_replaced_ledgers_and_as_much_of_a_damaged_one_as_is_whole() {
    let mut site = shop();
    site.cli("backup copy.db");
    sell(&site, 3);
    site.terminate();
    site.cli("restore copy.db");
    site.start();
    let later = sell(&site, 3);
    site.terminate();
    lose_the_trail(&site);
    site.sql("DROP TRIGGER sales_never_change; UPDATE sales SET note = 'rot' WHERE seq IN (2, 6)").unwrap();
    // The first sale to rot is whole in the ledger that the first restore replaced.
    says(&site.cli("restore copy.db"), &[&format!("Missing: {}, of", number(&later[2]))]);
    says(&site.cli("verify"), &["Sales: 5."]);
}

#[test]
fn a_new_computer_only_queries_until_the_old_one_is_retired() {
    let mut old = shop();
    let [stamped, cancelled] = [(); 2].map(|()| old.sell());
    old.go_offline();
    let [sent, unsent] = [(); 2].map(|()| old.sell());
    let usb = tempfile::tempdir().unwrap();
    let backup = usb.path().join("copy.db");
    old.cli(&format!("backup {}", backup.display()));
    cancel(&old, &unsent);
    old.heal();
    cancel(&old, &cancelled);
    old.once_document_is(&cancelled, "cancelled");
    old.once_document_is(&sent, "accepted");
    old.terminate();
    lose_the_trail(&old);

    let (site, told) = new_computer(&old, &backup);
    says(&told, &["The records end at", "cannot know", "before any resend: 2"]);
    assert!(!told.contains('?') && !notice(&site, "predecessor_unretired").is_empty(), "{told}");
    site.once_document_is(&sent, "accepted");
    site.once_queue_is_settled();
    let operations = |sale| column(&site.get(&site.about(sale, "/exchanges"))["data"], "operation").join(" ");
    assert!(!operations(&unsent).contains("submit") && operations(&unsent).contains("query"));
    assert_eq!(refund(&site, &stamped).1["code"], "predecessor_unretired");
    no_number_is_stamped_twice(&site);

    site.cli("retire");
    site.once_document_is(&unsent, "accepted");
    assert_eq!(notice(&site, "predecessor_unretired"), "");
    assert_eq!(refund(&site, &cancelled).1["code"], "cancelled");
    site.go_offline();
    assert_eq!(refund(&site, &stamped).1["code"], "refund_unchecked");
    site.heal();
    assert_eq!((refund(&site, &stamped).0, operations(&stamped).as_str()), (201, "submit query"));
}

#[test]
fn a_copied_folder_is_a_new_node_and_a_moved_one_is_not() {
    let mut site = shop();
    site.sell();
    site.terminate();
    let places = tempfile::tempdir().unwrap();
    let [first, moved, copied] = ["first", "moved", "copied"].map(|name| places.path().join(name));
    let series_in = |folder: &Path| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sello"));
        run(command
            .env("SELLO_WITNESS", places.path().join("witnesses"))
            .arg("--data")
            .arg(folder)
            .args(["till", "list"]))
    };
    copy(&site.path(""), &first);
    let series = series_in(&first);
    assert_ne!(series, site.cli("till list") + "\n");

    copy(&first, &copied);
    fs::rename(&first, &moved).unwrap();
    assert_eq!(series_in(&moved), series);
    fs::rename(&copied, &first).unwrap();
    assert_ne!(series_in(&first), series, "a copy took the place that the original had left");
}

#[test]
fn a_folder_that_is_put_back_is_caught_outside_it_and_a_whole_computer_by_the_trail() {
    for witness_survives in [true, false] {
        let mut site = shop();
        let [usb, snapshot, lost] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        site.ok("PATCH", "/v1/backups", json!({"folder": usb.path()}));
        site.terminate();
        copy(&site.path(""), snapshot.path());
        site.start();
        until("the trail", || usb.path().join("trail").read_dir().is_ok_and(|files| files.count() > 1));
        sell(&site, 2);
        site.terminate();
        // A real authority is not put back with the folder.
        fs::copy(site.path("demo-authority.db"), snapshot.path().join("demo-authority.db")).unwrap();
        let _ = fs::copy(site.path("demo-authority.db-wal"), snapshot.path().join("demo-authority.db-wal"));
        fs::remove_dir_all(site.path("")).unwrap();
        copy(snapshot.path(), &site.path(""));
        if witness_survives {
            fs::rename(usb.path().join("trail"), lost.path().join("trail")).unwrap();
            usb.path().read_dir().unwrap().for_each(|backup| fs::remove_file(backup.unwrap().path()).unwrap());
        } else {
            site.variables.push(("SELLO_WITNESS", lost.path().display().to_string()));
        }
        site.start();
        says(
            &notice(&site, "restored"),
            &["gone back in time", if witness_survives { "T1-000001 to T1-000002" } else { "cannot know" }],
        );
        assert_eq!(no_number_is_stamped_twice(&site), 3);
    }
}

#[test]
fn a_retired_computer_that_comes_back_to_its_backup_drive_sends_nothing() {
    let mut old = shop();
    let usb = tempfile::tempdir().unwrap();
    old.ok("PATCH", "/v1/backups", json!({"folder": usb.path()}));
    old.go_offline();
    let queued = old.sell();
    let backup = old.ok("POST", "/v1/backups", Value::Null)["files"][0]["path"].take();
    old.terminate();
    let (mut successor, _) = new_computer(&old, Path::new(text(&backup)));
    successor.ok("POST", "/v1/predecessor/retire", Value::Null);
    until("the trail", || trail_shows(usb.path(), b"nodes_retired"));
    successor.terminate();

    old.start();
    old.heal();
    old.once_queue_is_settled();
    says(&notice(&old, "restored"), &["This computer was retired"]);
    assert!(!notice(&old, "predecessor_unretired").is_empty() && old.stamps().is_empty());
    assert_eq!(old.get(&old.about(&queued, ""))["document"]["state"], "unknown");
}

#[test]
fn a_restore_keeps_later_shops_staff_revocations_and_the_backup_folder() {
    for ledger_survives in [true, false] {
        let mut site = shop();
        let link = site.cli("sign-in");
        site.cli("backup copy.db");
        let device = site.ok("POST", "/session", json!({"token": link}))["key"].take();
        let device_id = site.get("/v1/keys")["data"][0]["id"].take();
        site.ok("DELETE", &format!("/v1/keys/{}", text(&device_id)), Value::Null);
        site.ok("PUT", "/v1/staff", json!({"name": "Marta", "role": "manager", "pin": "2468"}));
        let neighbour = site.neighbour();
        neighbour.sell();
        site.terminate();
        let usb = tempfile::tempdir().unwrap();
        site.cli(&format!("backups --folder {}", usb.path().display()));
        if !ledger_survives {
            fs::remove_file(site.path("ledger.db")).unwrap();
        }

        says(&site.cli("restore copy.db"), &["Neighbour was restored", "Nothing is missing"]);
        site.start();
        assert_eq!(site.with_key(&neighbour.key).get("/v1/transactions")["total"], 1);
        assert_eq!(site.with_key(text(&device)).send("GET", "/v1/status", Value::Null).0, 401);
        assert_eq!(site.send("POST", "/session", json!({"token": link})).0, 401);
        site.ok("POST", "/v1/till-session", json!({"pin": "2468"}));
        until("a backup in the chosen folder", || usb.path().join("trail").exists());
    }
}

#[test]
fn another_shops_backup_draws_a_warning_and_never_displaces_a_live_shop_unasked() {
    let stranger = Site::empty_shop();
    stranger.cli("backup copy.db");
    let restore = format!("restore {}", stranger.path("copy.db").display());
    says(&Site::stopped().cli(&restore), &["Warning: that backup is of another shop", "is kept in"]);

    let live = Site::new_computer();
    live.cli("tenant add --name Bar --regime es-verifactu --environment production --tax-id 89890001K --address Mayor");
    says(&live.refusal(&restore), &["another shop", "Bar", "Nothing was changed", "--replace-shops"]);
    says(&live.cli("tenant list"), &["Bar"]);
    live.cli(&format!("{restore} --replace-shops"));
    says(&live.cli("tenant list"), &["Empty"]);
}

#[test]
fn a_better_backup_can_follow_a_hasty_restore_but_undoes_no_sale_made_since() {
    for has_sold_since in [false, true] {
        let mut old = shop();
        let usb = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [early, late] = usb.each_ref().map(|folder| folder.path().join("copy.db"));
        old.cli(&format!("backup {}", early.display()));
        sell(&old, 3);
        old.terminate();
        old.cli(&format!("backup {}", late.display()));
        let (mut site, _) = new_computer(&old, &early);
        sell(&site, has_sold_since.into());
        site.terminate();

        let told = site.cli(&format!("restore {}", late.display()));
        let is_told = told.contains("T1-000001 to T1-000003") && told.contains("cannot be joined");
        assert_eq!(is_told, has_sold_since, "{told}");
        says(&site.cli("verify"), &[if has_sold_since { "Sales: 1." } else { "Sales: 3." }]);
    }
}

#[test]
fn a_backup_of_format_1_loses_nothing_that_the_upgraded_ledger_has() {
    let mut site = Site::new_computer();
    fs::write(site.path("ledger.db"), include_bytes!("../formats/ledger-1.db")).unwrap();
    site.api.key = site.cli("key create");
    site.start();
    site.ok("POST", "/v1/demo-authority/secret", Value::Null);
    site.sell();
    site.terminate();
    fs::write(site.path("old.db"), include_bytes!("../formats/ledger-1.db")).unwrap();
    says(&site.cli("restore old.db"), &["Nothing is missing"]);
    says(&site.cli("verify"), &["is whole. Sales: 5."]);
}

#[test]
fn a_repeated_request_does_not_make_a_lost_sale_again() {
    let mut site = shop();
    site.cli("backup copy.db");
    site.with_header("idempotency-key", "order-7").sell();
    site.terminate();
    lose_the_trail(&site);
    fs::copy(site.path("copy.db"), site.path("ledger.db")).unwrap();
    site.start();
    let again = site.with_header("idempotency-key", "order-7");
    says(text(&again.refused("POST", "/v1/transactions", coffee(), (409, "sale_lost"))["error"]), &["T1-000001"]);
    assert_eq!(no_number_is_stamped_twice(&site), 2);
}

/// A stopped shop with two sales, which are only in the ledger and on the drive. Its first backup is on its own disk.
fn shop_with_a_backup_drive() -> (Site, tempfile::TempDir) {
    let (mut site, usb) = (shop(), tempfile::tempdir().unwrap());
    site.ok("PATCH", "/v1/backups", json!({"folder": usb.path()}));
    until("the trail", || usb.path().join("trail").read_dir().is_ok_and(|files| files.count() > 1));
    site.cli("backup early.db");
    sell(&site, 2);
    site.terminate();
    (site, usb)
}

#[test]
fn a_damaged_ledger_waits_for_the_backup_drive_rather_than_take_a_stale_backup() {
    let (mut site, usb) = shop_with_a_backup_drive();
    fs::write(site.path("ledger.db"), "").unwrap();
    let drawer = usb.path().with_extension("drawer");
    fs::rename(usb.path(), &drawer).unwrap();
    says(&site.refusal("serve --listen 127.0.0.1:0"), &["Plug that drive in"]);
    fs::rename(&drawer, usb.path()).unwrap();
    site.start();
    assert_eq!(site.get("/v1/transactions")["total"], 2);
}

#[test]
fn a_backup_drive_that_turns_up_late_and_knows_more_stops_the_till_until_it_is_started_again() {
    let (mut site, usb) = shop_with_a_backup_drive();
    let [snapshot, witnesses] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    copy(&site.path(""), snapshot.path());
    site.start();
    site.sell();
    until("the trail", || trail_shows(usb.path(), b"\"ordinal\":3"));
    site.terminate();
    fs::remove_dir_all(site.path("")).unwrap();
    copy(snapshot.path(), &site.path(""));
    site.variables.push(("SELLO_WITNESS", witnesses.path().display().to_string()));
    let drawer = usb.path().with_extension("drawer");
    fs::rename(usb.path(), &drawer).unwrap();

    site.start();
    fs::rename(&drawer, usb.path()).unwrap();
    until("the notice", || !notice(&site, "ledger_behind").is_empty());
    site.refused("POST", "/v1/transactions", coffee(), (409, "ledger_behind"));
    site.crash_and_restart();
    assert_eq!(site.get("/v1/transactions")["total"], 3);
    assert!(!number(&site.sell()).starts_with("T1-"));
}

#[test]
fn an_older_backup_and_the_trail_stand_in_for_one_that_copied_damage() {
    let (site, usb) = shop_with_a_backup_drive();
    site.sql("DROP TRIGGER sales_never_change; UPDATE sales SET note = 'rot'").unwrap();
    site.cli(&format!("backup {}/sello-20990101-000000.db", usb.path().display()));
    fs::write(site.path("ledger.db"), "").unwrap();
    site.cli("tenant list");
    says(&site.cli("verify"), &["is whole. Sales: 2."]);
}

#[test]
fn no_damage_to_the_present_ledger_stands_in_a_restores_way() {
    for harm in ["PRAGMA user_version = 99", "ALTER TABLE tenants RENAME TO tenantz", "DROP TABLE journal_heads"] {
        let (site, _usb) = shop_with_a_backup_drive();
        site.sql(harm).unwrap();
        says(&site.cli("restore early.db"), &["Nothing is missing"]);
        says(&site.cli("verify"), &["is whole. Sales: 2."]);
    }
}

#[test]
fn backups_of_records_that_the_ledger_lacks_are_never_rotated_out() {
    let (mut site, usb) = shop_with_a_backup_drive();
    let theirs = usb.path().join("sello-20200101-000000.db");
    Site::stopped().cli(&format!("backup {}", theirs.display()));
    site.start();
    site.ok("PATCH", "/v1/backups", json!({"keep": 1}));
    assert_eq!(site.ok("POST", "/v1/backups", Value::Null)["files"].as_array().unwrap().len(), 2);
    assert!(theirs.exists());
}

#[test]
fn a_second_backup_of_format_1_from_elsewhere_retires_nobody() {
    let mut site = Site::new_computer();
    fs::write(site.path("old.db"), include_bytes!("../formats/1/demo/backup.db")).unwrap();
    fs::write(site.path("newer.db"), include_bytes!("../formats/1/demo/ledger.db")).unwrap();
    for backup in ["old.db", "newer.db"] {
        site.cli(&format!("restore {backup}"));
    }
    site.api.key = site.cli("key create");
    site.start();
    assert_ne!(notice(&site, "predecessor_unretired"), "");
}

#[test]
fn closing_the_till_writes_the_trail_to_a_drive_that_has_only_just_come_back() {
    let (mut site, usb) = shop_with_a_backup_drive();
    let drawer = usb.path().with_extension("drawer");
    fs::rename(usb.path(), &drawer).unwrap();
    site.start();
    site.sell();
    until("the warning", || notice(&site, "backup_failed").contains("Plug its drive in"));
    fs::rename(&drawer, usb.path()).unwrap();
    site.terminate();
    assert_eq!(new_computer(&site, usb.path()).0.get("/v1/transactions")["total"], 3);
}

#[test]
fn a_copy_that_shares_the_backup_drive_does_not_take_the_shops_place() {
    let (mut site, _usb) = shop_with_a_backup_drive();
    let mut training = Site::new_computer();
    copy(&site.path(""), &training.path(""));
    training.api.key = site.key.clone();
    training.start();
    sell(&training, 5);
    training.ok("POST", "/v1/backups", Value::Null);
    training.terminate();
    site.start();
    site.sell();
    site.terminate();

    fs::write(site.path("ledger.db"), "").unwrap();
    site.start();
    assert_eq!(site.get("/v1/transactions")["total"], 3);
    assert_eq!(notice(&site, "predecessor_unretired"), "");
}

#[test]
fn a_backup_that_has_rotted_is_made_again() {
    let (mut site, usb) = shop_with_a_backup_drive();
    let rotten = usb.path().read_dir().unwrap().flatten().find(|it| it.path().is_file()).unwrap().path();
    let mut bytes = fs::read(&rotten).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(rotten, bytes).unwrap();
    site.start();
    site.ok("PATCH", "/v1/backups", json!({"keep": 5}));
    let (other, restore) = (Site::new_computer(), format!("restore {}", usb.path().display()));
    until("a sound backup", || other.command(&restore).output().unwrap().status.success());
}
