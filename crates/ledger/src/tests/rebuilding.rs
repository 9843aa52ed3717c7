//! A ledger is made anew from its records alone.

use serde_json::value::RawValue;

use crate::{
    inventory::RECORDED,
    journal::{Body, Kept},
    record::RecordKind,
    records::{kinds::KINDS, snapshot::Snapshot},
    tests::{company_samples::shop_with_a_past_till, samples::*, support::*},
    *,
};

#[test]
fn the_sample_makes_every_kind_of_record_and_fills_every_table() {
    let (ledger, _) = shop_with_a_past_till();
    let made: Vec<String> = column(&ledger, "SELECT kind FROM links");
    for kind in KINDS.iter().filter(|kind| **kind != Snapshot::NAME) {
        assert!(made.iter().any(|it| it == kind), "{kind}");
    }
    for table in RECORDED {
        assert_ne!(column::<u32>(&ledger, &format!("SELECT count(*) FROM {}", table.name)), [0], "{}", table.name);
    }
}

#[test]
fn a_ledger_of_two_tenants_is_rebuilt_equal() {
    let folder = tempfile::tempdir().unwrap();
    let ledger = Ledger::open(&folder.path().join("ledger.db")).unwrap();
    let shops = [Shop::open(&ledger, 2), Shop::open(&ledger, 1)];
    for shop in &shops {
        shop.do_everything();
    }
    // The first line is of a product that still waits to be folded.
    for shop in &shops {
        shop.sell(&shop.sale(40, 3), 40, None, b"two\nlines", b"");
    }
    let rebuilt = rebuild_equal(&ledger);
    assert_eq!(totals(&rebuilt), totals(&ledger));
    assert_ne!(totals(&ledger), NONE);
}

#[test]
fn the_journal_shows_no_secret_and_no_working_state() {
    let (ledger, shop) = busy_shop();
    assert!(!journal_shows(&ledger, SECRET.as_bytes()));
    assert_eq!(shop.read(|db| db.staff())[0].pin_hash, SECRET);
    assert_eq!(shop.read(|db| db.webhooks())[0].sealed_secret, SECRET.as_bytes());
    let hash = format!("{SECRET}{}", shop.id(10, 1));
    assert!(ledger.read(|db| db.working_key(hash.as_bytes())).unwrap().is_some());

    let rebuilt = rebuild_equal(&ledger);
    assert!(rebuilt.read(|db| db.working_key(hash.as_bytes())).unwrap().is_none());
    assert_eq!(rebuilt.of_tenant(shop.ledger.id()).read(|db| db.profile()).unwrap().sealed_credentials, None);
}

#[test]
fn documents_requests_and_replies_are_stored_once() {
    let (ledger, _) = busy_shop();
    for enclosed in ["<document/>", "<batch/>", "<stamp/>"] {
        assert!(!journal_shows(&ledger, enclosed.as_bytes()), "{enclosed}");
    }
}

#[test]
fn an_unknown_kind_or_version_is_kept_and_passed_on() {
    let (ledger, shop) = busy_shop();
    shop.write(|tx| tx.append("gift_card_sold", 1, None, Body::from_bytes(b"{}\nenclosed"), Kept::InJournal));
    shop.write(|tx| tx.append("sale_made", 99, None, Body::from_bytes(b"not even JSON"), Kept::InJournal));
    shop.write(|tx| tx.set_setting("later", &true));
    let rebuilt = rebuild_equal(&ledger);
    assert!(journal_shows(&rebuilt, b"{}\nenclosed"));
    assert_eq!(totals(&rebuilt), totals(&ledger));
}

#[test]
fn a_record_that_cannot_be_read_is_an_error() {
    for fields in [
        "{",
        r#"{"table":"journal","columns":["seq"],"rows":[[1]]}"#,
        r#"{"table":"tills","columns":["id) --"],"rows":[[1]]}"#,
    ] {
        let (ledger, shop) = busy_shop();
        shop.write(|tx| tx.append(Snapshot::NAME, 1, None, Body::from_bytes(fields.as_bytes()), Kept::InJournal));
        assert!(matches!(Ledger::rebuilt_from(&ledger), Err(Error::Json(_))), "{fields}");
        assert_eq!(faults(&ledger).len(), 1);
    }
}

#[test]
fn a_broken_chain_is_not_replayed() {
    for change in ["DELETE FROM journal", "UPDATE journal SET body = CAST('{}' AS BLOB)"] {
        let (ledger, _) = busy_shop();
        tamper(&ledger, &format!("{change} WHERE position = 4"));
        assert!(matches!(Ledger::rebuilt_from(&ledger), Err(Error::BrokenChain { position: 4, .. })), "{change}");
    }
}

#[test]
fn odd_settings_are_rebuilt() {
    let (ledger, shop) = busy_shop();
    shop.write(|tx| tx.set_setting("null", &None::<u8>));
    shop.write(|tx| tx.set_setting("text", &"two\nlines, \0 and \u{1F600}"));
    shop.write(|tx| tx.set_setting("raw", &RawValue::from_string("[1,\n2.50]".into())?));
    rebuild_equal(&ledger);
}

#[test]
fn what_changes_nothing_or_is_undone_leaves_no_record() {
    let (ledger, shop) = busy_shop();
    let head = shop.read(|db| db.chain_head());
    shop.write(|tx| {
        tx.set_setting("till_rules", &[15])?;
        tx.clear_setting("never_set")?;
        tx.start_outage(&words(), at(6))?;
        tx.shift_entries(chrono::TimeDelta::zero())?;
        let undone = tx.attempt(|| {
            tx.add_stock_movement(shop.product(0).id, &shop.count())?;
            Err::<(), _>(Error::Stopped)
        });
        assert!(undone?.is_err());
        Ok(())
    });
    assert_eq!(shop.read(|db| db.chain_head()), head);
    rebuild_equal(&ledger);
}

#[test]
fn an_edit_outdates_an_open_staging() {
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    shop.write(|tx| tx.open_staging(MovementKind::Count, &words(), &ana(), at(0)));
    shop.sell(&shop.sale(1, 1), 1, None, b"", b"");
    assert!(shop.write(|tx| tx.is_staging_current()));
    shop.write(|tx| tx.add_stock_movement(shop.product(0).id, &shop.count()));
    assert!(!shop.write(|tx| tx.is_staging_current()));
    assert_eq!(shop.read(|db| db.product(shop.product(0).id)).unwrap().stock.0, 47_000);
    rebuild_equal(&ledger);
}

#[test]
fn differences_name_the_row_and_the_columns() {
    let (ledger, _) = busy_shop();
    let rebuilt = rebuild_equal(&ledger);
    tamper(&ledger, "UPDATE products SET price = 1, name = 'Tea' WHERE rowid = 2; DELETE FROM outages WHERE seq = 1");
    tamper(&rebuilt, "DELETE FROM entries");
    assert_eq!(
        ledger.differences(&rebuilt).unwrap(),
        [
            "products row 2: it differs in name, price",
            "entries row 1: only this ledger has it",
            "outages row 1: only the other ledger has it",
        ]
    );
    assert_eq!(ledger.differences(&ledger.clone()).unwrap(), NONE);
}
