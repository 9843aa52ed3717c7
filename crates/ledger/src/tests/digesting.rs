//! The digest is worked out on a snapshot, and the ledger may have moved on by the time it is stored.

use crate::{
    tests::{samples::*, support::*},
    *,
};

fn shop_with_a_sale() -> (Ledger, Shop) {
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    shop.sell(&shop.sale(1, 2), 1, None, b"document", b"reply");
    (ledger, shop)
}

fn work_out(shop: &Shop) -> Digested {
    shop.read(|db| db.digest_towards(i64::MAX)).unwrap()
}

fn store(shop: &Shop, digested: &Digested) {
    while shop.write(|tx| tx.store_digested(digested)) {}
}

#[test]
fn what_two_callers_worked_out_at_once_is_counted_once() {
    let (ledger, shop) = shop_with_a_sale();
    let [first, second] = [work_out(&shop), work_out(&shop)];
    store(&shop, &first);
    store(&shop, &second);
    assert_eq!(totals(&ledger), totals(&shop_with_a_sale().0));
}

#[test]
fn what_was_worked_out_in_an_earlier_time_zone_is_dropped() {
    let move_away = |shop: &Shop| {
        shop.write(|tx| {
            tx.forget_totals()?;
            tx.describe_tenant(&tx.profile()?.issuer, chrono_tz::Pacific::Auckland, tx.profile()?.language)
        });
    };
    let ((ledger, shop), (expected, other)) = (shop_with_a_sale(), shop_with_a_sale());
    let stale = work_out(&shop);
    move_away(&shop);
    move_away(&other);
    store(&shop, &stale);
    assert_eq!(totals(&ledger), totals(&expected));
    assert_ne!(totals(&ledger), totals(&shop_with_a_sale().0));
}
