//! `sello restore` loses and undoes nothing that can still be read.

use super::*;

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
fn a_card_that_was_spent_and_a_debt_that_was_paid_stay_so_through_two_restores() {
    let mut site = shop();
    let cash = |amount| json!({"method": "cash", "amount": amount});
    let sell_card = |site: &Site| site.ok("POST", "/v1/gift-cards", json!({"amount": "20", "payments": [cash("20")]}));
    let card = sell_card(&site)["code"].take();
    let spend = |site: &Site| {
        let payment = json!({"method": "other", "kind": "gift_card", "reference": card, "amount": "2.20"});
        site.ok("POST", "/v1/transactions", with(coffee(), json!({"payments": [payment]})))
    };
    let debtor = format!("/v1/customers/{}", text(&site.get("/v1/customers?owing=true")["data"][0]["id"]));
    let reversed = spend(&site);
    site.cli("backup copy.db");
    cancel(&site, &reversed);
    spend(&site);
    sell_card(&site);
    site.ok("POST", &format!("{debtor}/payments"), cash("10"));
    for _ in 0..2 {
        site.terminate();
        lose_the_trail(&site);
        fs::remove_file(site.path("ledger.db")).unwrap();
        says(&site.cli("restore copy.db"), &["with a credit of 20.00 EUR is missing"]);
        site.start();
        assert_eq!(site.get(&format!("/v1/gift-cards/{}", text(&card)))["balance"], "17.80");
        assert_eq!(site.get(&debtor)["balance"], "2.50");
    }
    site.cli("verify");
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
fn a_backup_of_format_1_loses_nothing_that_the_upgraded_ledger_has() {
    let mut site = Site::new_computer();
    fs::write(site.path("ledger.db"), include_bytes!("../../formats/ledger-1.db")).unwrap();
    site.api.key = site.cli("key create");
    site.start();
    site.ok("POST", "/v1/demo-authority/secret", Value::Null);
    site.sell();
    site.terminate();
    fs::write(site.path("old.db"), include_bytes!("../../formats/ledger-1.db")).unwrap();
    says(&site.cli("restore old.db"), &["Nothing is missing"]);
    says(&site.cli("verify"), &["is whole. Sales: 5."]);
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
