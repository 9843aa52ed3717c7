use crate::support::*;

#[test]
fn the_list_and_the_stats_have_the_contracts_shape() {
    let site = Site::demo();
    site.sell();
    assert_eq!(site.get("/v1/retry-queue"), json!({"data": [], "total": 0, "limit": 20, "offset": 0}));
    site.go_offline();
    let sales: Vec<_> = (0..22).map(|_| site.sell()).collect();

    let list = site.get("/v1/retry-queue?status=&limit=&offset=");
    assert_eq!((rows(&list).len(), &list["total"]), (20, &json!(22)));
    let entry = &list["data"][0];
    let mut fields: Vec<_> = entry.as_object().unwrap().keys().map(String::as_str).collect();
    fields.sort();
    assert_eq!(
        fields.join(" "),
        "account_id attempt created_at id last_error max_attempts next_retry_at status transaction_id updated_at"
    );
    assert_eq!(
        (&entry["transaction_id"], &entry["attempt"], &entry["max_attempts"]),
        (&sales[21]["id"], &json!(0), &json!(50))
    );
    assert_eq!(
        site.get("/v1/retry-queue?status=pending&limit=100&offset=21")["data"][0]["transaction_id"],
        sales[0]["id"]
    );
    assert_eq!(site.get("/v1/retry-queue?status=dead&offset=10000")["total"], 0);
    for query in
        ["limit=0", "limit=101", "limit=-1", "limit=x", "limit=1.5", "offset=10001", "offset=-1", "status=lost"]
    {
        site.refused("GET", &format!("/v1/retry-queue?{query}"), Value::Null, (400, "invalid_query"));
    }
    let stats = |pending: u32| json!({"pending": pending, "processing": 0, "completed": 22 - pending, "failed": 0, "dead": 0, "total": 22});
    assert_eq!(site.get("/v1/retry-queue/stats"), stats(22));

    site.heal();
    site.once_queue_is_empty();
    assert_eq!(site.get("/v1/retry-queue/stats"), stats(0));
    let done = &site.get("/v1/retry-queue")["data"][0];
    assert_eq!((&done["attempt"], &done["next_retry_at"]), (&json!(1), &Value::Null));
    site.refused("POST", &format!("/v1/retry-queue/{}/retry", text(&done["id"])), Value::Null, (409, "completed"));
}

#[test]
fn a_transaction_follows_its_entry_through_every_status() {
    let site = Site::demo();
    site.go_offline();
    let sale = site.sell();
    let retry = format!("/v1/retry-queue/{}/retry", text(&sale["queue_entry"]["id"]));
    let once_status = |status: &str| {
        eventually(status, || Some(site.get(&site.about(&sale, ""))).filter(|now| now["status"] == status))
    };
    once_status("pending");

    // With this seed the first two submissions get a 500 and no stamp.
    site.policy(json!({"max_attempts": 2, "retry_first_ms": 3_600_000, "retry_max_ms": 3_600_000}));
    site.faults(json!({"server_error": 1, "latency_ms": 700, "seed": 1}));
    once_status("processing");
    site.refused("POST", &retry, Value::Null, (409, "processing"));
    assert_eq!(once_status("failed")["queue_entry"]["attempt"], 1);
    site.ok("POST", &retry, Value::Null);
    let dead = once_status("failed_permanent");
    assert_eq!([&dead["queue_entry"]["attempt"], &dead["document"]["retry_count"]], [2, 2]);
    assert_eq!(dead["document"]["state"], "unknown");

    site.policy(json!({"retry_first_ms": 50, "retry_max_ms": 200}));
    site.heal();
    assert_eq!(site.ok("POST", &retry, Value::Null)["attempt"], 0);
    once_status("success");
    assert_eq!(site.stamps().len(), 1);
}

#[test]
fn the_terminal_shows_and_retries_what_the_api_does() {
    let site = Site::demo();
    site.policy(json!({"retry_first_ms": 3_600_000, "retry_max_ms": 3_600_000, "counter_wait_ms": 0}));
    site.faults(json!({"late": 1}));
    let sale = site.sell();
    until("the late stamp", || site.stamps().len() == 1);
    let entry = text(&sale["queue_entry"]["id"]);
    let printed = |arguments| serde_json::from_str::<Value>(&site.cli(arguments)).unwrap();
    assert_eq!(printed("queue list --json"), site.get("/v1/retry-queue"));
    assert_eq!(printed("queue stats --json"), site.get("/v1/retry-queue/stats"));
    assert!(
        site.cli("queue list --status PENDING").contains(entry) && site.cli("queue stats").contains("pending    1")
    );

    site.cli(&format!("queue retry {entry}"));
    site.once_document_is(&sale, "accepted");
    assert!(site.refusal(&format!("queue retry {entry}")).contains("already settled"));
}
