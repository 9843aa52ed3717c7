use std::net::TcpListener;

use hmac::{Hmac, Mac};

use crate::support::{receiver::Receiver, *};

fn subscribe(api: &Api, url: &str) -> Value {
    api.ok(
        "POST",
        "/v1/webhooks",
        json!({"url": url, "events": ["fiscalization.completed", "fiscalization.dead_letter"]}),
    )
}

fn log(api: &Api, webhook: &Value) -> Vec<Value> {
    api.all(&format!("/v1/webhooks/{}/deliveries", text(&webhook["id"])))
}

fn stamp_late(api: &Api) -> Value {
    api.go_offline();
    let sale = api.sell();
    api.heal();
    api.once_document_is(&sale, "accepted")
}

#[test]
fn events_are_signed_and_reach_only_their_subscribers() {
    let site = Site::demo();
    let [all, dead_only, neighbours] = [(); 3].map(|()| Receiver::answering("200 OK"));
    let secret = text(&subscribe(&site, &all.url)["secret"]).to_owned();
    site.ok("POST", "/v1/webhooks", json!({"url": dead_only.url, "events": ["fiscalization.dead_letter"]}));
    let neighbour = site.neighbour();
    let neighbours_hook = subscribe(&neighbour, &neighbours.url);

    // Neither a stamp at the counter nor a cancellation is an event.
    let reversed = site.sell();
    site.ok("POST", &site.about(&reversed, "/cancel"), json!({"reason": "Test"}));
    site.once_queue_is_empty();
    let sale = stamp_late(&site);
    site.policy(json!({"on_rejection": "pending"}));
    site.faults(json!({"reject": 1}));
    let rejected = site.sell();

    let hits = all.once_hit(2);
    let (completed, dead) = (&hits[0].body, &hits[1].body);
    assert_eq!(
        [&completed["event"], &completed["status"], &dead["event"], &dead["status"]],
        ["fiscalization.completed", "completed", "fiscalization.dead_letter", "dead"]
    );
    assert_eq!(
        (&completed["transaction_id"], &completed["document"], &dead["transaction_id"]),
        (&sale["id"], &sale["document"], &rejected["id"])
    );
    assert_eq!(
        (&dead["entry_id"], &dead["last_error"]),
        (&rejected["queue_entry"]["id"], &rejected["document"]["error_message"])
    );
    assert!(secret.starts_with("whsec_"));
    for hit in &hits {
        let signed = format!("{}.{}", hit.headers["x-webhook-timestamp"], hit.raw);
        let digest = Hmac::<sha2::Sha256>::new_from_slice(secret.as_bytes()).unwrap().chain_update(signed).finalize();
        assert_eq!(hit.headers["x-webhook-signature"], format!("sha256={}", hex::encode(digest.into_bytes())));
    }
    assert_eq!(&dead_only.once_hit(1)[0].body, dead);
    assert!(log(&neighbour, &neighbours_hook).is_empty());
    assert_eq!(rejected["queue_entry"]["webhook_url"], all.url);
    assert!(!site.get("/v1/webhooks").to_string().contains("whsec_"));
}

#[test]
fn a_delivery_is_retried_under_one_id_across_a_crash() {
    let mut site = Site::demo();
    let receiver = Receiver::answering("500 Internal Server Error");
    let webhook = subscribe(&site, &receiver.url);
    stamp_late(&site);
    let first = receiver.once_hit(2)[0].clone();
    site.kill();
    receiver.answer("204 No Content");
    site.start();

    let delivery =
        eventually("the delivery", || log(&site, &webhook).pop().filter(|row| !row["delivered_at"].is_null()));
    assert_eq!(
        (&delivery["id"], &delivery["last_status"], &delivery["next_try_at"]),
        (&first.body["id"], &json!(204), &Value::Null)
    );
    assert_eq!(receiver.hits().last().unwrap().raw, first.raw);
}

#[test]
fn a_hanging_receiver_delays_no_sale_and_no_other_receiver() {
    let site = Site::demo();
    let never_accepts = TcpListener::bind("127.0.0.1:0").unwrap();
    let hanging = subscribe(&site, &format!("http://{}/", never_accepts.local_addr().unwrap()));
    let healthy = Receiver::answering("200 OK");
    subscribe(&site, &healthy.url.replace("127.0.0.1", "localhost"));
    (0..3).for_each(|_| drop(stamp_late(&site)));
    healthy.once_hit(3);
    assert_eq!(site.sell()["outcome"], "stamped");
    assert_eq!(log(&site, &hanging)[0]["tries"], 0);
}

#[test]
fn the_test_button_sends_once_and_follows_no_redirect() {
    let site = Site::demo();
    let elsewhere = Receiver::answering("200 OK");
    let redirecting = Receiver::answering(&format!("307 Temporary Redirect\r\nlocation: {}", elsewhere.url));
    let webhook = subscribe(&site, &redirecting.url);
    let path = format!("/v1/webhooks/{}", text(&webhook["id"]));
    site.ok("POST", &format!("{path}/test"), Value::Null);
    let tried = eventually("the try", || log(&site, &webhook).pop().filter(|row| row["tries"] == 1));
    assert_eq!((&tried["last_status"], &tried["next_try_at"]), (&json!(307), &Value::Null));
    assert_eq!((redirecting.hits()[0].body["event"].as_str(), elsewhere.hits().len()), (Some("webhook.test"), 0));

    site.ok("DELETE", &path, Value::Null);
    assert_eq!(site.get("/v1/webhooks")["total"], 0);
    for bad in
        [json!({"url": "not a url"}), json!({"url": "file:///tmp/x"}), json!({"url": elsewhere.url, "events": []})]
    {
        site.refused("POST", "/v1/webhooks", bad, (400, "invalid_webhook"));
    }
}
