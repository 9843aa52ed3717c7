//! A shop that moves to another computer, or is copied to one.

use super::*;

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
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sello"));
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
fn a_second_backup_of_format_1_from_elsewhere_retires_nobody() {
    let mut site = Site::new_computer();
    fs::write(site.path("old.db"), include_bytes!("../../formats/1/demo/backup.db")).unwrap();
    fs::write(site.path("newer.db"), include_bytes!("../../formats/1/demo/ledger.db")).unwrap();
    for backup in ["old.db", "newer.db"] {
        site.cli(&format!("restore {backup}"));
    }
    site.api.key = site.cli("key create");
    site.start();
    assert_ne!(notice(&site, "predecessor_unretired"), "");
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
