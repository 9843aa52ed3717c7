//! Backups, and what a restore must never do.

use std::{collections::BTreeSet, fs, thread};

use crate::support::*;

#[test]
fn after_a_restore_the_authority_holds_no_number_twice() {
    for ledger_survives in [true, false] {
        let mut site = Site::demo();
        site.sell();
        site.go_offline();
        let queued = [site.sell(), site.sell()];
        site.cli("backup copy.db");
        site.heal();
        site.once_queue_is_empty();
        site.sell();
        site.go_offline();
        site.sell();
        assert!(site.refusal("restore copy.db").contains("already running"));
        site.terminate();
        if !ledger_survives {
            fs::remove_file(site.path("ledger.db")).unwrap();
        }

        let told = site.cli("restore copy.db");
        assert_eq!(["missing: 2", "none yet (1)"].map(|count| told.contains(count)), [ledger_survives; 2], "{told}");
        assert!(told.contains("before any resend: 2") && !told.contains('?'), "{told}");
        assert_eq!(told.contains("is kept in"), ledger_survives);
        site.start();
        site.heal();
        assert_eq!(site.get("/v1/status")["notices"][0]["code"], "restored");
        for sale in &queued {
            site.once_document_is(sale, "accepted");
            assert!(
                column(&site.get(&site.about(sale, "/exchanges"))["data"], "operation").iter().all(|it| *it == "query")
            );
        }
        let next = site.sell();
        assert!(next["outcome"] == "stamped" && !text(&next["document"]["number"]).starts_with("T1-"), "{next}");

        let stamps = site.stamps();
        assert_eq!((stamps.len(), stamps.iter().map(|it| text(&it["number"])).collect::<BTreeSet<_>>().len()), (5, 5));
        site.cli("verify");
    }
}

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
