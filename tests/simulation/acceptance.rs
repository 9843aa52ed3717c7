//! What must hold under every regime, from the API to the authority's own records.

use serde_json::{Value, json};

use crate::{
    counter::{Counter, about, minutes, run, story, wired},
    doubles::{BRAZIL, DEMO, SPAIN, Sample},
    promises,
};

const ALL: [Sample; 3] = [DEMO, BRAZIL, SPAIN];

fn everywhere(work: impl AsyncFn(Counter)) {
    for sample in ALL {
        println!("under {}", sample.regime);
        story(sample, &work);
    }
}

fn number(sale: &Value) -> &str {
    sale["document"]["number"].as_str().unwrap()
}

#[test]
fn a_sale_is_stamped_once_and_has_its_receipt_and_evidence() {
    everywhere(async |shop| {
        let sale = shop.sell().await;
        assert_eq!(
            sale["outcome"],
            if !shop.tenant.regime.rules().validity.waits_for_stamp() { "issued" } else { "stamped" }
        );
        shop.settle().await;
        assert_eq!(shop.now(&sale).await["status"], "success");
        assert_eq!((shop.live(), shop.operations(&sale).await), (vec![number(&sale).into()], "submit".into()));
        assert!(shop.receipt(&sale).await.replace(',', ".").contains("4.40"));
        for format in ["escpos", "pdf"] {
            assert_eq!(
                shop.bytes("GET", &about(&sale, &format!("/receipt?format={format}")), Value::Null).await.0,
                200
            );
        }
    });
}

#[test]
fn sales_made_offline_have_paper_and_are_sent_when_the_link_is_back() {
    everywhere(async |shop| {
        shop.faults(json!({"down": true}));
        let sales = [shop.sell().await, shop.sell().await, shop.sell().await];
        minutes(120).await;
        assert_eq!(shop.get("/v1/status").await["queue"]["unsent"], 3);
        assert!(!shop.receipt(&sales[0]).await.is_empty() && shop.live().is_empty());
        shop.settle().await;
        assert_eq!(shop.live(), sales.each_ref().map(number));
        assert_eq!(shop.get("/v1/status").await["queue"]["unsent"], 0);
    });
}

#[test]
fn whatever_is_lost_on_the_way_only_the_buyers_document_ends_live() {
    for fault in ["lose_request", "lose_reply", "late", "server_error", "garbage"] {
        everywhere(async |shop| {
            shop.faults(json!({fault: 1}));
            let sale = shop.sell().await;
            minutes(3).await;
            shop.settle().await;
            assert_eq!(shop.live(), [number(&sale)], "{fault}");
            assert!(shop.operations(&sale).await.starts_with("submit query"), "{fault}");
        });
    }
}

#[test]
fn a_rejection_waits_for_a_correction_and_holds_up_nothing() {
    everywhere(async |shop| {
        shop.faults(json!({"down": true}));
        let rejected = shop.sell().await;
        shop.faults(json!({"reject": 1}));
        minutes(60).await;
        shop.settle().await;
        let later = shop.sell().await;
        shop.settle().await;
        let now = shop.now(&rejected).await;
        assert_eq!([&now["status"], &now["document"]["state"]], ["failed_permanent", "rejected"]);
        assert_eq!(shop.live(), [number(&later)]);
        shop.ok("POST", &about(&rejected, "/correct"), json!({"descriptions": ["Black coffee"]})).await;
        shop.settle().await;
        assert_eq!(shop.live().len(), 2);
    });
}

#[test]
fn a_cancelled_sale_ends_with_nothing_live_even_if_the_answer_is_lost() {
    everywhere(async |shop| {
        let sale = shop.sell().await;
        minutes(3).await;
        shop.faults(json!({"lose_reply": 1}));
        shop.cancel(&sale).await;
        minutes(3).await;
        shop.settle().await;
        assert_eq!(shop.now(&sale).await["document"]["state"], "cancelled");
        shop.faults(json!({"down": true}));
        shop.cancel(&shop.sell().await).await;
        shop.settle().await;
        assert!(shop.live().is_empty());
    });
}

#[test]
fn a_refund_stands_and_has_paper() {
    everywhere(async |shop| {
        let refund = shop.refund(&shop.sell().await).await;
        shop.settle().await;
        assert_eq!(refund["total"], "-2.20");
        assert_eq!(shop.live().len(), if shop.tenant.regime.rules().files_refunds { 2 } else { 1 });
        assert!(shop.receipt(&refund).await.replace(',', ".").contains("2.20"));
    });
}

#[test]
fn a_crash_with_a_request_in_flight_is_settled_by_a_query() {
    for sample in ALL {
        let world = wired(sample);
        run(&world, async |shop| {
            shop.faults(json!({"latency_ms": 4_000}));
            let selling = async { (shop.sell().await, minutes(1).await) };
            tokio::time::timeout(std::time::Duration::from_secs(1), selling).await.unwrap_err();
            assert_eq!(shop.live().len(), 1);
        });
        run(&world, async |shop| {
            shop.settle().await;
            let sale = shop.get("/v1/transactions").await["data"][0].take();
            assert_eq!(shop.live(), [number(&sale)]);
            assert!(shop.operations(&sale).await.contains("query"));
        });
        promises::hold_once_settled(&world, &mut Default::default());
    }
}
