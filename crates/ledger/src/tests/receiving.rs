//! What a ledger takes from another computer's, and what it does not.

use crate::{
    journal::{Body, Kept},
    tests::{company_samples::shop_with_a_past_till, samples::*, support::*},
    *,
};

fn in_company() -> (Ledger, Shop, Shop) {
    let ledger = Ledger::in_memory().unwrap();
    let home = Shop::open(&ledger, 1);
    let (_, till) = home.take_company();
    home.hear(&till).unwrap();
    (ledger, home, till)
}

fn clashes(shop: &Shop) -> Vec<Clash> {
    shop.read(|db| db.clashes_after(0, 10)).into_iter().map(|noted| noted.clash).collect()
}

#[test]
fn a_ledger_with_received_records_verifies_and_is_rebuilt_equal() {
    let (ledger, _) = shop_with_a_past_till();
    assert_eq!(faults(&ledger), NONE);
    rebuild_equal(&ledger);
}

#[test]
fn a_parcel_that_comes_twice_or_too_early_changes_nothing() {
    let (ledger, home, till) = in_company();
    till.sell(&till.sale(1, 1), 1, None, b"<first/>", b"");
    let (first, after_first) = (till.parcel_for(&home), till.read(|db| db.heads()));
    till.sell(&till.sale(2, 1), 2, None, b"<second/>", b"");
    let second = till.read(|db| db.parcel_for(&after_first)?.to_bytes());
    let sales = || column::<u32>(&ledger, "SELECT count(*) FROM sales")[0];

    home.take(&second).unwrap();
    assert_eq!(sales(), 0);
    for parcel in [&first, &first, &second, &first, &second] {
        home.take(parcel).unwrap();
    }
    assert_eq!(sales(), 2);
    assert_eq!(home.read(|db| db.heads()), till.read(|db| db.heads()));
    assert_eq!(clashes(&home), []);
}

#[test]
fn an_altered_record_is_refused_with_its_whole_commit() {
    let (_, home, till) = in_company();
    till.sell(&till.sale(1, 1), 1, None, b"<document/>", b"");
    let before = home.read(|db| db.heads());
    let altered = String::from_utf8(till.parcel_for(&home)).unwrap().replace("Ground coffee", "Ground toffee");
    assert!(matches!(home.take(altered.as_bytes()), Err(Error::BrokenChain { .. })));
    assert_eq!(home.read(|db| db.heads()), before);
}

#[test]
fn a_computer_that_never_joined_is_refused() {
    let (_, home, _) = in_company();
    let ledger = Ledger::in_memory().unwrap();
    ledger.write(|folder| folder.begin_copy(home.ledger.id(), home.id(70, 78)).map(drop)).unwrap();
    let stranger = Shop { ledger: ledger.of_tenant(home.ledger.id()), number: home.number };
    stranger.hear(&home).unwrap();
    stranger.write(|tx| tx.note_spent_unheld(home.id(3, 0)));
    assert!(matches!(home.hear(&stranger), Err(Error::BrokenChain { .. })));
}

#[test]
fn only_the_home_changes_shared_data() {
    let (_, home, till) = in_company();
    let dearer = Product { price: Some(sello_core::money::Money(999)), ..home.product(0) };
    assert!(matches!(till.ledger.write(|tx| tx.save_product(&dearer, at(1))), Err(Error::NotHome)));

    // The record that the home would make, written past that check.
    let other = Ledger::in_memory().unwrap();
    Shop::open(&other, 1).write(|tx| tx.save_product(&dearer, at(1)));
    let kind: String = column(&other, "SELECT kind FROM links ORDER BY seq").pop().unwrap();
    let version: u32 = column(&other, "SELECT version FROM links ORDER BY seq").pop().unwrap();
    let body = stored_bodies(&other).pop().unwrap();
    till.write(|tx| tx.append(&kind, version, None, Body::from_bytes(&body), Kept::InJournal));
    home.hear(&till).unwrap();
    assert_eq!(home.read(|db| db.heads()), till.read(|db| db.heads()));
    assert_eq!(home.read(|db| db.product(dearer.id)).unwrap().price, home.product(0).price);
}

#[test]
fn a_kind_from_a_later_release_is_kept_and_shown() {
    let (ledger, home, till) = in_company();
    till.write(|tx| tx.append("table_joined", 1, None, Body::from_bytes(br#"{"table":4}"#), Kept::InJournal));
    home.hear(&till).unwrap();
    assert!(journal_shows(&ledger, br#"{"table":4}"#));
    assert_eq!(clashes(&home), [Clash::Unknown]);
}

#[test]
fn a_branch_is_kept_once_and_in_order_with_its_documents_and_makes_no_sale() {
    let (ledger, home, till) = in_company();
    let fork = till.own_position();
    till.sell(&till.sale(1, 1), 1, None, b"<first/>", b"");
    let (first, after_first) = (till.own_parcel_after(0), till.own_position());
    till.sell(&till.sale(2, 1), 2, None, b"<second/>", b"");
    let second = till.own_parcel_after(after_first);

    assert!(home.keep_branch(&till, &second).unwrap() <= fork);
    assert_eq!(home.keep_branch(&till, &first).unwrap(), after_first);
    for parcel in [&second, &first, &second] {
        assert_eq!(home.keep_branch(&till, parcel).unwrap(), till.own_position());
    }
    assert_eq!(column::<u32>(&ledger, "SELECT count(*) FROM clashes"), [1]);
    assert_eq!(home.read(|db| db.branch_sale_count(home.other_computer_id())), 2);
    assert_eq!(column::<u32>(&ledger, "SELECT count(*) FROM links WHERE kind = 'branch_kept'"), [2]);
    assert_eq!(column::<u32>(&ledger, "SELECT count(*) FROM sales"), [0]);
    assert!(journal_shows(&ledger, b"<first/>") && journal_shows(&ledger, b"<second/>"));
}

#[test]
fn a_branch_that_is_altered_or_another_computers_is_not_kept() {
    let (_, home, till) = in_company();
    till.sell(&till.sale(1, 1), 1, None, b"<document/>", b"");
    let altered = String::from_utf8(till.own_parcel_after(0)).unwrap().replace("<document/>", "<documenx/>");
    assert!(matches!(home.keep_branch(&till, altered.as_bytes()), Err(Error::BrokenChain { .. })));
    assert!(matches!(home.keep_branch(&home, &home.own_parcel_after(0)), Err(Error::BrokenChain { .. })));
    assert_eq!(clashes(&home), []);
}
