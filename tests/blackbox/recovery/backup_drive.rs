//! The backups and the trail, on a drive that comes, goes and rots.

use super::*;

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
