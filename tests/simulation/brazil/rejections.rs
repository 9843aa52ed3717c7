//! Whatever SEFAZ keeps answering, a document reaches its end or a person who can act.

use serde_json::{Value, json};

use crate::{
    counter::{Counter, about, column, minutes, order, run, story, wired, with},
    doubles::BRAZIL,
    promises,
};

async fn blocked_sale(shop: &Counter) -> Value {
    let (status, mut answer) = shop.send("POST", "/v1/transactions", order()).await;
    assert_eq!((status, &answer["code"]), (409, &json!("rejected")), "{answer}");
    answer["transaction"].take()
}

/// They wait in the queue, and the authority stays away.
async fn offline_sales(shop: &Counter, count: usize) -> Vec<Value> {
    shop.faults(json!({"down": true}));
    let mut sales = Vec::new();
    for _ in 0..count {
        sales.push(shop.sell().await);
    }
    sales
}

async fn leave(shop: &Counter, sale: &Value) {
    shop.ok("POST", &about(sale, "/leave-to-accountant"), json!({"reason": "Nothing helps"})).await;
}

async fn till_path(shop: &Counter) -> String {
    format!("/v1/tills/{}", shop.get("/v1/status").await["till"]["id"].as_str().unwrap())
}

#[test]
fn the_federal_registers_codes_block_the_sale_and_print_nothing() {
    story(BRAZIL, async |shop| {
        for code in [156, 170, 178, 179, 180, 181, 182, 187] {
            shop.at_desk(|desk| desk.refusal = Some(code));
            let sale = blocked_sale(&shop).await;
            assert_eq!((&sale["paper"], &sale["document"]["error_code"]), (&Value::Null, &json!(code.to_string())));
            assert!(code != 180 || sale["document"]["help"].to_string().contains("CRT"));
            shop.at_desk(|desk| desk.refusal = None);
            minutes(1).await;
            assert_eq!(column(&shop.now(&sale).await["documents"], "state"), ["void"]);
        }
    });
}

#[test]
fn one_action_corrects_all_that_one_cause_rejected() {
    story(BRAZIL, async |shop| {
        let sales = offline_sales(&shop, 30).await;
        shop.at_desk(|desk| desk.refusal = Some(209));
        shop.settle().await;
        let rejections = shop.get("/v1/rejections").await["data"].take();
        assert_eq!((column(&rejections, "code"), &rejections[0]["count"]), (vec!["209"], &json!(30)));

        shop.change("registration", json!({"state_registration": "0961234567"})).await;
        shop.at_desk(|desk| desk.refusal = None);
        for corrected in [30, 0] {
            let resent = shop.ok("POST", "/v1/rejections/correct", json!({"code": "209"})).await;
            assert_eq!(resent, json!({"corrected": corrected, "left": []}));
        }
        minutes(1).await;
        assert_eq!((shop.live().len(), shop.last_sent("IE")), (30, "0961234567".into()));
        assert_eq!(shop.now(&sales[29]).await["status"], "success");
    });
}

#[test]
fn what_cannot_be_made_anew_is_named_and_left_as_it_was() {
    story(BRAZIL, async |shop| {
        offline_sales(&shop, 1).await;
        shop.at_desk(|desk| desk.refusal = Some(180));
        shop.settle().await;
        shop.at_desk(|desk| desk.refusal = None);
        shop.change("registration", json!({"crt": "3"})).await;
        let resent = shop.ok("POST", "/v1/rejections/correct", json!({"code": "180"})).await;
        assert_eq!((&resent["corrected"], column(&resent["left"], "number")), (&json!(0), vec!["1-000001"]));
        assert!(resent["left"][0]["error"].to_string().contains("may not use"));

        shop.change("tax_profiles", json!({"icms": "00", "icms_percent": "17"})).await;
        shop.ok("POST", "/v1/rejections/correct", json!({"code": "180"})).await;
        minutes(1).await;
        assert_eq!(shop.last_sent("CRT pICMS"), "3 17.00");
    });
}

#[test]
fn a_correction_can_remove_the_buyer() {
    story(BRAZIL, async |shop| {
        shop.at_desk(|desk| desk.unregistered = Some("11444777000161"));
        shop.faults(json!({"down": true}));
        let named = with(order(), json!({"customer": {"tax_id": "11.444.777/0001-61"}}));
        let sale = shop.ok("POST", "/v1/transactions", named).await;
        shop.settle().await;
        assert_eq!(shop.get("/v1/rejections").await["data"], json!([]), "one buyer is no shared cause");
        let itself = json!({"customer": {"tax_id": BRAZIL.tax_id}});
        shop.refused("POST", &about(&sale, "/correct"), itself, "invalid_tax_id").await;
        let corrected = shop.ok("POST", &about(&sale, "/correct"), json!({"customer": {"tax_id": ""}})).await;
        assert_eq!((&corrected["status"], &corrected["customer"]), (&json!("success"), &Value::Null));
        assert!(shop.receipt(&sale).await.contains("CONSUMIDOR NÃO IDENTIFICADO"));
    });
}

#[test]
fn a_document_that_keeps_drawing_an_unlisted_code_goes_to_a_person() {
    story(BRAZIL, async |shop| {
        shop.at_desk(|desk| desk.refusal = Some(199));
        let sale = shop.sell().await;
        minutes(90).await;
        let stuck = shop.now(&sale).await;
        assert_eq!([&stuck["status"], &stuck["document"]["error_code"]], ["failed_permanent", "199"]);
        assert_eq!(shop.submissions().len(), 1 + 3);
        shop.at_desk(|desk| desk.refusal = None);
        shop.ok("POST", &about(&sale, "/correct"), json!({})).await;
        shop.settle().await;
        assert_eq!(column(&shop.now(&sale).await["documents"], "state"), ["void", "accepted"]);
    });
}

#[test]
fn so_does_one_whose_queries_or_voidings_do() {
    run(&wired(BRAZIL), async |shop| {
        shop.faults(json!({"reject": 1}));
        shop.at_desk(|desk| desk.void_refusal = Some(198));
        let blocked = blocked_sale(&shop).await;
        minutes(60).await;
        assert_eq!(shop.operations(&blocked).await, "submit void void void");
        leave(&shop, &blocked).await;

        let sale = offline_sales(&shop, 1).await.remove(0);
        shop.at_desk(|desk| (desk.void_refusal, desk.query_refusal) = (None, Some(197)));
        shop.faults(json!({"garbage": 1}));
        minutes(60).await;
        let stuck = shop.now(&sale).await;
        assert_eq!(
            (&stuck["queue_entry"]["status"], &stuck["may_leave_to_accountant"]),
            (&json!("dead"), &json!(true))
        );
        shop.at_desk(|desk| desk.query_refusal = None);
        let retry = format!("/v1/retry-queue/{}/retry", stuck["queue_entry"]["id"].as_str().unwrap());
        shop.ok("POST", &retry, Value::Null).await;
        shop.settle().await;
        assert_eq!(shop.now(&sale).await["status"], "success");
    });
}

#[test]
fn a_substitute_can_be_left_to_the_accountant_and_its_first_document_then_stays_live() {
    run(&wired(BRAZIL), async |shop| {
        shop.faults(json!({"lose_reply": 1}));
        let sale = shop.sell().await;
        shop.at_desk(|desk| desk.refusal = Some(778));
        shop.settle().await;
        leave(&shop, &sale).await;
        shop.settle().await;
        assert_eq!(shop.live(), ["1-000001"]);
        assert!(!shop.operations(&sale).await.contains("cancel"));
        leave(&shop, &sale).await;
        assert!(shop.archived("2027-01", "owed.csv").await.contains("this one stays live"));
        assert_eq!(shop.get("/v1/status").await["queue"]["unsent"], 0);
    });
}

#[test]
fn a_shop_that_is_not_enabled_gets_no_offline_paper_and_is_told_what_to_ask() {
    for code in [781, 203, 245] {
        let world = wired(BRAZIL);
        run(&world, async |shop| {
            shop.at_desk(|desk| (desk.refusal, desk.void_refusal) = (Some(code), Some(code)));
            blocked_sale(&shop).await;
            minutes(5).await;
            assert_eq!(blocked_sale(&shop).await["paper"], Value::Null);
            assert_eq!(shop.get("/v1/status").await["link"]["state"], "up");
            minutes(1).await;
        });
        run(&world, async |shop| {
            assert!(shop.notice("not_enabled").await.contains("credenciamento"));
            shop.faults(json!({"down": true}));
            for _ in 0..2 {
                shop.refused("POST", "/v1/transactions", order(), "offline").await;
            }
            let basket = shop.ok("POST", "/v1/basket/lines", order()["items"][0].take()).await;
            assert!(basket["obstacle"].to_string().contains("nothing can be sold offline"));

            shop.at_desk(|desk| (desk.refusal, desk.void_refusal) = (None, None));
            shop.settle().await;
            assert_eq!(shop.sell().await["outcome"], "stamped");
            minutes(1).await;
            assert_eq!(shop.notice("not_enabled").await, "");
            assert_eq!(shop.get("/v1/status").await["queue"]["unsent"], 0, "the numbers were voided after all");
            assert!(shop.submissions().iter().all(|body| body.contains("<tpEmis>1<")));
        });
        assert_eq!(world.inspector().verify().unwrap().ledger.faults, Vec::<String>::new());
    }
}

#[test]
fn a_series_that_another_program_used_is_named_and_can_be_continued() {
    let world = wired(BRAZIL);
    run(&world, async |shop| {
        shop.at_desk(|desk| desk.used_by_another = 4_000);
        let sale = blocked_sale(&shop).await;
        assert_eq!(
            (column(&sale["documents"], "state"), shop.operations(&sale).await),
            (vec!["void"], "submit".into())
        );
        assert!(shop.notice("series_in_use").await.contains("series 1 of Till 1"));
        shop.faults(json!({"lose_request": 1}));
        shop.refused("POST", "/v1/transactions", order(), "offline").await;
        assert!(shop.submissions().iter().all(|body| body.contains("<tpEmis>1<")));
        shop.settle().await;

        let till = till_path(&shop).await;
        shop.refused("PATCH", &till, json!({"next_number": 2}), "number_unavailable").await;
        // A slip of the finger can be taken back while nothing was issued after it.
        for next_number in [40_001, 4_001, 4_001] {
            shop.ok("PATCH", &till, json!({"next_number": next_number})).await;
        }
        assert_eq!(shop.notice("series_in_use").await, "");
        assert_eq!(shop.sell().await["document"]["number"], "1-004001");
        assert_eq!(offline_sales(&shop, 1).await[0]["document"]["number"], "1-004002");
        shop.settle().await;
        assert_eq!(shop.live(), ["1-004001", "1-004002"]);
        let unanswered = shop.get("/v1/transactions?queued=true").await["data"][0].take();
        assert!(unanswered["document"]["help"].to_string().contains("Another program"), "{unanswered}");
        assert_eq!(unanswered["queue_entry"]["status"], "dead", "a number in use is not voided for ever");
    });
    assert_eq!(world.inspector().verify().unwrap().ledger.faults, Vec::<String>::new());
}

#[test]
fn offline_documents_in_such_a_series_get_new_numbers_once_a_manager_has_chosen() {
    story(BRAZIL, async |shop| {
        shop.at_desk(|desk| desk.used_by_another = 4_000);
        let sales = offline_sales(&shop, 3).await;
        shop.settle().await;
        assert_eq!(shop.now(&sales[0]).await["document"]["remedy"]["kind"], "new_number");
        shop.refused("POST", &about(&sales[0], "/correct"), json!({}), "series_in_use").await;
        shop.ok("PATCH", &till_path(&shop).await, json!({"series_number": 7})).await;
        shop.faults(json!({"down": true}));
        let deadline = async || shop.get("/v1/status").await["queue"]["deadline_at"].as_str().unwrap()[..16].to_owned();
        let first_deadline = deadline().await;
        assert_eq!(shop.ok("POST", "/v1/rejections/correct", json!({"code": "539"})).await["corrected"], 3);
        assert_eq!(deadline().await, first_deadline);
        shop.settle().await;
        let (_, zip) = shop.bytes("GET", "/v1/archive?month=2027-01", Value::Null).await;
        let names = String::from_utf8_lossy(&zip);
        assert!(names.contains("autorizadas/") && !names.contains("pendentes/"));
        assert!(shop.archived("2027-01", "documents.csv").await.contains("Superseded by 7-000001"));
        assert_eq!(shop.live(), ["7-000001", "7-000002", "7-000003"]);
        assert_eq!(column(&shop.now(&sales[0]).await["documents"], "state"), ["void", "accepted"]);
        assert_eq!(shop.notice("series_in_use").await, "");
    });
}

#[test]
fn a_sale_is_not_reversed_over_a_live_note_with_another_digest() {
    for on_offline in ["provisional", "block"] {
        run(&wired(BRAZIL), async |shop| {
            shop.ok("PATCH", "/v1/policy", json!({"on_offline": on_offline})).await;
            shop.at_desk(|desk| desk.alters_digests = true);
            let sale = shop.sell().await;
            assert_eq!(
                [&sale["outcome"], &sale["cause"], &sale["queue_entry"]["status"]],
                ["pending", "disputed", "dead"]
            );
            assert_eq!((&sale["paper"], &sale["reversal"]), (&Value::Null, &Value::Null));
            shop.refused("POST", &about(&sale, "/cancel"), json!({"reason": "Odd"}), "cannot_cancel").await;
            shop.settle().await;
            assert_eq!((shop.live(), shop.operations(&sale).await), (vec!["1-000001".into()], "submit query".into()));
            leave(&shop, &sale).await;
        });
    }
}

#[test]
fn when_authorisations_hang_behind_a_good_status_sales_go_offline_on_one_number_each() {
    story(BRAZIL, async |shop| {
        shop.ok("PATCH", "/v1/policy", json!({"max_attempts": 2})).await;
        shop.at_desk(|desk| desk.hangs = true);
        for _ in 0..2 {
            assert_eq!(column(&shop.sell().await["documents"], "number").len(), 2);
        }
        for _ in 0..6 {
            let (before, sale) = (shop.world.now(), shop.sell().await);
            assert_eq!((shop.world.now(), column(&sale["documents"], "number").len()), (before, 1));
            minutes(20).await;
        }
        let status = shop.get("/v1/status").await;
        assert_eq!((&status["link"]["state"], &status["queue"]["dead"]), (&json!("down"), &json!(0)));
        shop.at_desk(|desk| desk.hangs = false);
        shop.settle().await;
        assert_eq!(shop.sell().await["outcome"], "stamped");
        shop.settle().await;
    });
}

#[test]
fn a_shop_that_blocks_offline_sales_finds_out_when_authorisations_work_again() {
    let world = wired(BRAZIL);
    run(&world, async |shop| {
        shop.ok("PATCH", "/v1/policy", json!({"on_offline": "block"})).await;
        shop.at_desk(|desk| desk.hangs = true);
        for _ in 0..5 {
            shop.refused("POST", "/v1/transactions", order(), "offline").await;
        }
        assert_eq!(shop.submissions().len(), 2);
        shop.at_desk(|desk| desk.hangs = false);
        minutes(3).await;
        assert_eq!(shop.sell().await["outcome"], "stamped");
        shop.settle().await;
    });
    promises::hold_once_settled(&world, &mut Default::default());
}

#[test]
fn sefazs_alert_is_printed() {
    story(BRAZIL, async |shop| {
        shop.at_desk(|desk| desk.alert = Some("Alerta: CNPJ do destinatario inabilitado"));
        assert!(shop.receipt(&shop.sell().await).await.contains("Alerta: CNPJ do destinatario inabilitado"));
    });
}
