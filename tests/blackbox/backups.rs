//! Backups, and what a restore must never do.

use std::{fs, process::Command, thread};

use crate::support::*;

#[test]
fn a_backup_made_while_selling_is_whole() {
    let mut site = Site::demo();
    thread::scope(|scope| {
        let selling = scope.spawn(|| (0..40).for_each(|_| drop(site.sell())));
        until("a sale", || site.get("/v1/transactions")["total"] != 0);
        site.cli("backup copy.db");
        selling.join().unwrap();
    });
    site.terminate();
    site.cli("restore copy.db");
    let verified = site.cli("verify");
    assert!(verified.contains("is whole") && !verified.contains("Sales: 0."), "{verified}");
}

#[test]
fn rotation_removes_only_its_own_oldest_files() {
    let site = Site::demo();
    let folder = site.path("usb");
    let plan = json!({"folder": folder, "every_hours": 24, "keep": 2});
    site.refused("PUT", "/v1/backups", plan.clone(), (400, "no_backup_folder"));
    fs::create_dir(&folder).unwrap();
    let old = ["sello-20200101-000000.db", "sello-20200102-000000.db", "holiday.db"].map(|name| folder.join(name));
    old.iter().for_each(|file| fs::write(file, "").unwrap());
    site.ok("PUT", "/v1/backups", plan);
    until("the automatic backup", || !old[0].exists());
    assert!(old[1].exists() && old[2].exists());
    assert!(site.get("/v1/backups")["files"][0]["bytes"].as_u64().unwrap() > 0);
}

#[test]
fn a_damaged_or_newer_file_is_refused_with_what_to_do() {
    let site = Site::stopped();
    site.cli("backup copy.db");
    let whole = fs::read(site.path("copy.db")).unwrap();
    let mut newer = whole.clone();
    newer[63] = 99;
    for (bytes, advice) in
        [(&whole[..whole.len() / 2], "backup"), (b"not a ledger at all", "backup"), (&newer, "Update")]
    {
        fs::write(site.path("bad.db"), bytes).unwrap();
        let said = site.refusal("restore bad.db");
        assert!(said.contains(advice) && said.contains("Nothing was changed"), "{said}");
        site.cli("verify");

        let other = Site::stopped();
        fs::write(other.path("ledger.db"), bytes).unwrap();
        let said = other.refusal("verify");
        assert!(said.to_lowercase().contains(&advice.to_lowercase()), "{said}");
    }
}

#[test]
fn a_document_that_was_left_and_later_corrected_is_not_sent_again_after_a_restore() {
    let mut site = Site::demo();
    site.policy(json!({"on_rejection": "pending"}));
    site.faults(json!({"reject": 1}));
    let sale = site.sell();
    site.ok("POST", &site.about(&sale, "/leave-to-accountant"), json!({"reason": "Stuck"}));
    site.cli("backup copy.db");
    site.heal();
    site.ok("POST", &site.about(&sale, "/correct"), json!({}));
    site.once_document_is(&sale, "accepted");
    site.terminate();

    site.cli("restore copy.db");
    site.start();
    site.once_document_is(&sale, "accepted");
    assert_eq!(site.stamps().len(), 1);
}

#[test]
fn a_live_shop_is_never_restored_into_practice_and_series_always_leave_room() {
    let site = Site::stopped();
    let till = site.cli("till list").split('\t').next().unwrap().to_owned();
    assert!(site.refusal(&format!("till series {till} 999999")).contains("kept for restores"));
    site.cli("backup copy.db");
    site.sql("UPDATE tenants SET environment = 'production'").unwrap();
    assert!(site.refusal("restore copy.db").contains("before the shop went live"));
    assert!(site.cli("tenant list").contains("production"));
}

#[test]
fn a_backup_is_an_sqlite_file_and_any_flipped_bit_in_it_is_refused() {
    let mut site = Site::demo();
    (0..5).for_each(|_| drop(site.sell()));
    site.terminate();
    site.cli("backup copy.db");
    let whole = fs::read(site.path("copy.db")).unwrap();
    let backup = rusqlite::Connection::open(site.path("copy.db")).unwrap();
    let sql = "SELECT count(*) || (SELECT * FROM pragma_integrity_check) FROM sales";
    assert_eq!(backup.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap(), "5ok");

    let ledger = fs::read(site.path("ledger.db")).unwrap();
    let mut rng = fastrand::Rng::with_seed(16);
    let anywhere: Vec<usize> = (0..100).map(|_| rng.usize(..whole.len())).collect();
    for at in anywhere.into_iter().chain([0, 28, whole.len() - 70, whole.len() - 1]) {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << rng.u8(..8);
        fs::write(site.path("bad.db"), bytes).unwrap();
        assert!(site.refusal("restore bad.db").contains("Nothing was changed"), "byte {at}");
    }
    assert!(fs::read(site.path("ledger.db")).unwrap() == ledger);
}

#[test]
fn a_backup_of_an_altered_ledger_is_restored_only_if_that_is_insisted_on() {
    let mut site = Site::demo();
    site.sell();
    site.terminate();
    site.sql("DROP TRIGGER sale_lines_never_change; UPDATE sale_lines SET description = 'Tea'").unwrap();
    site.cli("backup copy.db");
    let said = site.refusal("restore copy.db");
    assert!(said.contains("sales row 1") && said.contains("--even-if-altered"), "{said}");
    site.cli("restore copy.db --even-if-altered");
    assert!(site.refusal("verify").contains("sales row 1"));
}

#[cfg(target_os = "linux")]
#[test]
fn verify_and_backup_work_while_the_data_disk_is_full() {
    for is_killed in [false, true] {
        let mut site = Site::demo();
        (0..3).for_each(|_| drop(site.sell()));
        if is_killed {
            site.kill()
        } else {
            assert!(site.terminate().success())
        }
        let _ = fs::remove_file(site.path("ledger.db-shm"));
        let verify = site.command("verify");
        let no_room = run(Command::new("prlimit").arg("--fsize=0").arg(verify.get_program()).args(verify.get_args()));
        assert!(no_room.contains("Sales: 3."));

        // A size limit would stop the backup's own file too, so this takes a real disk.
        if !Command::new("unshare").args(["--map-root-user", "--mount", "true"]).status().unwrap().success() {
            eprintln!("This system lets no test mount a disk, so only `verify` was tried.");
            continue;
        }
        let [disk, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let script = r#"mount -t tmpfs -o size=16m full "$1" || exit
            cp ledger.db ledger.db-wal "$1" 2>/dev/null
            cat /dev/zero >"$1/filler" 2>/dev/null
            ! echo more >"$1/more" && "$3" --data "$1" verify && "$3" --data "$1" backup "$2"/copy.db"#;
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", script, "sh"]);
        command.args([disk.path(), elsewhere.path()]).arg(env!("CARGO_BIN_EXE_sello")).current_dir(site.path(""));
        assert!(run(&mut command).contains("Sales: 3."));

        let other = Site::new_computer();
        other.cli(&format!("restore {}", elsewhere.path().join("copy.db").display()));
        assert!(other.cli("verify").contains("Sales: 3."));
    }
}
