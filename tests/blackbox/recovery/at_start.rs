//! A ledger that was damaged or put back is noticed when Sello starts.

use super::*;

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
