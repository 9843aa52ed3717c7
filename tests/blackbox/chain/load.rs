//! The office dies in every way while its shops sell.

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    thread,
    time::Duration,
};

use super::*;

/// Stops the selling, also when the test fails.
struct ClosingTime<'a>(&'a AtomicBool);

impl Drop for ClosingTime<'_> {
    fn drop(&mut self) {
        self.0.store(true, SeqCst);
    }
}

fn keep_selling(shop: &Api, seed: u64, sold: &AtomicUsize, is_closing: &AtomicBool) {
    let mut dice = fastrand::Rng::with_seed(seed);
    while !is_closing.load(SeqCst) {
        let sale = sell(shop, ["10001", "10002", "10003", "10015", "10031"][dice.usize(..5)], dice.u32(1..4));
        assert_eq!(sale["outcome"], "stamped");
        match dice.u8(..10) {
            0 => {
                drop(shop.ok("POST", &shop.about(&sale, "/refunds"), json!({"items": [{"line": 0}], "method": "cash"})))
            }
            1 => drop(shop.ok("POST", &shop.about(&sale, "/cancel"), json!({"reason": "Mistake"}))),
            _ => {}
        }
        sold.fetch_add(1, SeqCst);
        thread::sleep(Duration::from_millis(30));
    }
}

#[test]
fn no_sale_waits_and_no_cent_is_lost_when_a_process_and_then_the_database_are_killed() {
    let mut office = HeadOffice::with_processes(2);
    let shops = ["North", "South", "Harbour"].map(|name| office.shop(name));
    let (sold, is_closing) = ([(); 3].map(|()| AtomicUsize::new(0)), AtomicBool::new(false));
    let each_sells_more = || {
        let goals = sold.each_ref().map(|count| count.load(SeqCst) + 12);
        until("every shop sell on", || sold.iter().zip(goals).all(|(count, goal)| count.load(SeqCst) >= goal));
    };
    let batches = |office: &HeadOffice| office.postgres.sql("SELECT count(*) FROM journal").parse::<u32>().unwrap();
    let office_hears_more = |office: &HeadOffice| {
        let goal = batches(office) + 6;
        until("the office take more in", || batches(office) >= goal);
    };
    thread::scope(|scope| {
        let _closing_time = ClosingTime(&is_closing);
        for ((shop, sold), seed) in shops.iter().zip(&sold).zip(1..) {
            let (api, is_closing) = (shop.api.clone(), &is_closing);
            scope.spawn(move || keep_selling(&api, seed, sold, is_closing));
        }
        office_hears_more(&office);
        office.kill_process();
        each_sells_more();
        office_hears_more(&office);
        office.start_process();

        office.postgres.kill();
        each_sells_more();
        office.postgres.start(&[]);
        office_hears_more(&office);

        // An office that hangs, with every batch half way in.
        thread::scope(|scope| {
            let locked = "BEGIN; LOCK journal; SELECT pg_sleep(90)";
            scope.spawn(|| office.postgres.psql(locked).output());
            until("a batch wait", || office.postgres.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") != "0");
            each_sells_more();
            office.postgres.sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event IN ('PgSleep', 'relation')",
            );
        });
        office_hears_more(&office);
    });

    shops.iter().for_each(|shop| shop.once_queue_is_empty());
    office.once_level_with(&shops.each_ref());
    let own = shops.each_ref().map(|shop| report(shop, ""));
    for (shop, own) in shops.iter().zip(&own) {
        assert_eq!(report(&office.process(0), &format!("shop_id={}", id_of(shop))), *own);
    }
    let together = report(&office.process(1), "");
    for figure in ["amount", "tax", "cost", "margin"] {
        assert_eq!(cents(&together["total"][figure]), own.iter().map(|it| cents(&it["total"][figure])).sum::<i64>());
    }
    assert!(cents(&together["total"]["amount"]) > 0);
    let sales: Vec<Value> = shops.iter().flat_map(|shop| shop.all("/v1/transactions")).collect();
    assert_eq!(office.get("/v1/transactions")["total"], sales.len());
    let numbers: BTreeSet<_> = sales.iter().map(|sale| text(&sale["document"]["number"])).collect();
    assert_eq!(numbers.len(), sales.len(), "shops of one tax id gave one number twice");
    let stock: i64 = shops.iter().map(|shop| shop.stock_of("10001").parse::<i64>().unwrap()).sum();
    assert_eq!(office.product("10001")["stock"], stock.to_string());

    // Both processes listen again.
    office.process(1).ok(
        "PATCH",
        &format!("/v1/products/{}", text(&office.product("10001")["id"])),
        json!({"price": "9.99"}),
    );
    office.once_level_with(&shops.each_ref());
    assert!(shops.iter().all(|shop| shop.product("10001")["price"] == "9.99"));
}
