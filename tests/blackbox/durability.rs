//! Kills, full disks and tampering.

use std::{collections::BTreeMap, process::Command, sync::Mutex, thread, time::Duration};

use crate::support::*;

#[test]
fn sigkill_under_load_loses_nothing_and_stamps_nothing_twice() {
    let mut site = Site::demo();
    let second_till = site.second_till().header;
    site.policy(json!({"counter_wait_ms": 200, "queue_limit": 100_000}));
    site.faults(json!({"lose_request": 0.03, "lose_reply": 0.05, "late": 0.1, "server_error": 0.1, "latency_ms": 20, "seed": 5}));
    let (acknowledged, mut rng) = (Mutex::new(Vec::new()), fastrand::Rng::with_seed(9));

    for _ in 0..12 {
        let (api, already) = (site.api.clone(), acknowledged.lock().unwrap().len());
        thread::scope(|scope| {
            for till in [&None, &None, &second_till, &second_till] {
                let (api, acknowledged) = (Api { header: till.clone(), ..api.clone() }, &acknowledged);
                scope.spawn(move || {
                    while let Ok((status, sale)) =
                        api.try_send("POST", "/v1/transactions", Some(coffee().to_string()), &[])
                    {
                        assert_eq!(status, 201, "{sale}");
                        acknowledged.lock().unwrap().push(sale);
                    }
                });
            }
            until("some sales", || acknowledged.lock().unwrap().len() > already);
            thread::sleep(Duration::from_millis(rng.u64(..250)));
            site.kill();
        });
        site.start();
    }
    site.heal();
    site.once_queue_is_empty();

    let sales: BTreeMap<_, _> = site
        .all("/v1/transactions")
        .into_iter()
        .map(|sale| (text(&sale["document"]["number"]).to_owned(), sale))
        .collect();
    for sale in acknowledged.into_inner().unwrap() {
        let now = &sales[text(&sale["document"]["number"])];
        assert_eq!((&now["id"], &now["outcome"]), (&sale["id"], &sale["outcome"]));
    }
    for series in ["T1", "T2"] {
        let numbers = sales.keys().filter(|number| number.starts_with(series));
        numbers.zip(1..).for_each(|(number, ordinal)| assert_eq!(*number, format!("{series}-{ordinal:06}")));
    }
    let mut issued = site.stamps();
    issued.sort_by_key(|row| row["number"].to_string());
    let expected = sales
        .iter()
        .map(|(number, sale)| json!({"number": number, "stamp": sale["document"]["stamp"], "cancelled": false}));
    assert_eq!(issued, expected.collect::<Vec<_>>());
    assert!(sales.values().any(|sale| sale["cause"] == "interrupted"), "no kill hit a sale in flight");
    site.cli("verify");
}

#[test]
fn offline_sales_survive_a_kill_and_a_second_copy_stamps_none_twice() {
    let mut site = Site::demo();
    site.go_offline();
    (0..3).for_each(|_| drop(site.sell()));
    site.crash_and_restart();
    assert_eq!(
        (&site.get("/v1/status")["queue"]["depth"], &site.get("/v1/demo-authority/faults")["down"]),
        (&json!(3), &json!(true))
    );
    assert!(site.refusal("serve --listen 127.0.0.1:0").contains("already running"));
    site.heal();
    site.once_queue_is_empty();
    assert_eq!(site.stamps().len(), 3);
}

fn limit_file_size(site: &Site, bytes: &str) {
    run(Command::new("prlimit").args(["--pid", &site.pid(), &format!("--fsize={bytes}:")]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_ledger_that_cannot_be_written_refuses_the_sale_and_loses_nothing() {
    let mut site = Site::demo();
    let before = site.sell();
    limit_file_size(&site, "0");
    let refusal = site.refused("POST", "/v1/transactions", coffee(), (503, "storage_unavailable"));
    assert!(text(&refusal["error"]).contains("nothing was recorded"));
    assert_eq!((site.get(&site.about(&before, "")), site.stamps().len()), (before.clone(), 1));

    limit_file_size(&site, "unlimited");
    assert_eq!(site.sell()["document"]["number"], "T1-000002");
    site.crash_and_restart();
    assert_eq!(site.get("/v1/transactions")["total"], 2);
    site.cli("verify");
}

#[cfg(target_os = "linux")]
#[test]
fn a_verdict_that_cannot_be_written_waits_for_the_disk() {
    let site = Site::demo();
    site.policy(json!({"counter_wait_ms": 3_000}));
    site.faults(json!({"latency_ms": 2_000}));
    thread::scope(|scope| {
        scope.spawn(|| site.refused("POST", "/v1/transactions", coffee(), (503, "outcome_unsaved")));
        until("the submission", || site.stamps().len() == 1);
        limit_file_size(&site, "0");
    });
    limit_file_size(&site, "unlimited");
    let recovered = eventually("the sale", || site.get("/v1/status")["recovered"][0].as_str().map(String::from));
    assert_eq!(site.ok("POST", &format!("/v1/transactions/{recovered}/acknowledge"), Value::Null)["status"], "success");
    assert_eq!((&site.get("/v1/status")["recovered"], site.stamps().len()), (&json!([]), 1));
}

#[test]
fn verify_names_whatever_was_altered() {
    let mut site = Site::demo();
    (0..3).for_each(|_| drop(site.ring_up("10001", "cash")));
    site.ok("POST", "/v1/shift/close", json!({"counted": "13"}));
    site.terminate();
    assert!(site.cli("verify").contains("Sales: 3."));
    assert!(site.sql("UPDATE sales SET total = 1").is_err() && site.sql("DELETE FROM replies").is_err());

    let ledger = rusqlite::Connection::open(site.path("ledger.db")).unwrap();
    let drops = "SELECT group_concat('DROP TRIGGER ' || name, ';') FROM sqlite_schema WHERE type = 'trigger'";
    ledger.execute_batch(&ledger.query_row(drops, [], |row| row.get::<_, String>(0)).unwrap()).unwrap();
    ledger.close().unwrap();
    let whole = std::fs::read(site.path("ledger.db")).unwrap();
    let second = "(SELECT id FROM sales WHERE seq = 2)";
    for (tampering, named) in [
        ("UPDATE sales SET total = total + 1 WHERE seq = 2".to_owned(), "sales row 2 (T1-000002"),
        (format!("UPDATE sale_lines SET description = 'Tea' WHERE sale_id = {second}"), "sales row 2 (T1-000002"),
        (format!("UPDATE payments SET method = 'card' WHERE sale_id = {second}"), "sales row 2 (T1-000002"),
        (format!("DELETE FROM outcomes WHERE sale_id = {second}"), "outcomes row 2"),
        (
            format!("INSERT INTO reversals VALUES (1, {second}, 'x', 'x', 0, NULL)"),
            "reversals row 1: it is not in the chain",
        ),
        ("UPDATE replies SET body = x'00' WHERE status = 201".to_owned(), "(T1-000003"),
        ("UPDATE events SET at = at + 1 WHERE seq = 1".to_owned(), "events row 1 (T1-000001"),
        ("UPDATE documents SET state = '{\"state\":\"void\"}' WHERE seq = 3".to_owned(), "documents row 3 (T1-000003"),
        ("DELETE FROM documents WHERE seq = 2".to_owned(), "series T1"),
        ("UPDATE reports SET content = replace(content, '13.00', '13.05')".to_owned(), "reports row 1"),
        ("UPDATE policies SET changed_by = 'Nobody'".to_owned(), "policies row 1"),
        ("DELETE FROM journal WHERE position = (SELECT max(position) FROM journal)".to_owned(), "cut short"),
        ("UPDATE products SET stock = 0 WHERE sku = '10001'".to_owned(), "product 10001"),
    ] {
        std::fs::write(site.path("ledger.db"), &whole).unwrap();
        site.sql(&format!("PRAGMA foreign_keys = OFF; {tampering}")).unwrap();
        let report = site.refusal("verify");
        assert!(report.contains(named), "{tampering}: {report}");
    }
}

#[test]
fn a_reply_is_kept_when_the_work_after_it_fails() {
    let mut site = Site::demo();
    site.sql("CREATE TRIGGER fault BEFORE INSERT ON outcomes BEGIN SELECT RAISE(ABORT, 'a fault'); END").unwrap();
    assert_eq!(site.send("POST", "/v1/transactions", coffee()).1["code"], "outcome_unsaved");
    site.kill();
    site.sql("DROP TRIGGER fault").unwrap();
    site.start();
    let sale = site.get("/v1/transactions")["data"][0].take();
    let exchanges = site.get(&site.about(&sale, "/exchanges"));
    assert_eq!(
        (text(&sale["document"]["state"]), column(&exchanges["data"], "operation")),
        ("accepted", vec!["submit"])
    );
    assert!(text(&exchanges["data"][0]["response_body"]).contains(text(&sale["document"]["stamp"])));
}
