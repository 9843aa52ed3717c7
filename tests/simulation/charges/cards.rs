//! Cards through SumUp.

use chrono::TimeDelta;
use sello_shop::MachineManager;
use serde_json::{Value, json};

use super::{
    doubles::{Fate, Payment, sumup},
    of, seconds, story,
};
use crate::{
    counter::{about, column, minutes, order, with},
    doubles::{BRAZIL, SPAIN},
};

fn card() -> Value {
    json!({"method": "card"})
}

#[test]
#[ignore = "needs ../shared"]
fn a_card_in_instalments_reaches_the_nfce_and_is_refunded_to_the_card() {
    let world = story(BRAZIL, async |shop| {
        let (sale, charge) = shop.sell_by(json!({"method": "card", "kind": "Credit", "instalments": 3})).await;
        assert_eq!((&sale["outcome"], &sale["payments"][0]["charge_id"]), (&json!("stamped"), &charge["id"]));
        assert_eq!(
            shop.last_sent("tPag card/tpIntegra card/CNPJ card/tBand card/cAut card/CNPJReceb card/idTermPag"),
            "03 1 16668076000120 02 050000 11222333000181 rdr_0000000000000000004WLFDSBF"
        );
        shop.at_providers(|it| assert_eq!(it.sumup.payments[0].order["installments"], 3));
        let evidence = shop.get(&about(&sale, "/evidence")).await["charge_exchanges"].take();
        assert!(evidence[0]["request_body"].as_str().unwrap().contains(r#""key":"[masked]""#));
        assert!(evidence.to_string().contains("Card ************4444"));

        // The answer is lost, and SumUp shows the refund only after most of a minute.
        shop.provider_faults(json!({"late": 1}));
        let refund =
            shop.ok("POST", &about(&sale, "/refunds"), json!({"items": [{"line": 0}], "method": "card"})).await;
        assert_eq!(shop.after(200, &charge, "approved").await["paid_back"], "2.20");
        assert_eq!(shop.still_held(), [220]);
        shop.refused("POST", &about(&refund, "/cancel"), json!({"reason": "Oops"}), "paid_back").await;
        shop.provider_faults(json!({}));
        shop.ok("POST", &about(&sale, "/refunds"), json!({"items": [{"line": 0}], "as_paid": true})).await;
        shop.after(2, &charge, "reversed").await;
        assert_eq!(shop.still_held(), [0]);

        shop.sell_by(json!({"method": "card", "kind": "debit"})).await;
        assert_eq!(shop.last_sent("tPag card/tpIntegra"), "04 1");
        let typed_in = json!({"payments": [{"method": "card", "amount": "4.40", "reference": sumup::CARD_NUMBER}]});
        shop.ok("POST", "/v1/transactions", with(order(), typed_in)).await;
        assert_eq!(shop.last_sent("tPag card/tpIntegra card/CNPJ card/cAut"), "03 2 - ************4444");

        shop.provider_faults(json!({"hesitate": 1}));
        let unwanted = shop.charge(card()).await;
        shop.ok("POST", &of(&shop.after(3, &unwanted, "waiting").await, "/cancel"), Value::Null).await;
        shop.after(80, &unwanted, "declined").await;
        shop.ok("POST", "/v1/payment-accounts/sumup/test", Value::Null).await;
        assert_eq!(column(&shop.get("/v1/payment-accounts/sumup/readers").await["data"], "name"), ["Till 1"]);
    });
    assert_eq!(world.providers.lock().as_ref().unwrap().operations.len(), 8, "every route that Sello uses was judged");
}

#[test]
#[ignore = "needs ../shared"]
fn no_transaction_means_declined_only_late_and_with_an_idle_reader() {
    story(SPAIN, async |shop| {
        shop.provider_faults(json!({"lose_request": 1}));
        let charge = shop.after(1, &shop.charge(card()).await, "unknown").await;
        assert!(charge["message"].as_str().unwrap().starts_with("Do not charge again"));
        shop.provider_faults(json!({}));
        shop.after(70, &charge, "unknown").await;
        for (method, path, body) in [("POST", "/v1/basket/charges", card()), ("DELETE", "/v1/basket", Value::Null)] {
            shop.refused(method, path, body, "charge_unsettled").await;
        }
        shop.refused("DELETE", "/v1/payment-accounts/sumup", Value::Null, "charge_unsettled").await;
        let now = shop.world.now();
        shop.at_providers(|it| it.sumup.offline_since = Some(now));
        assert!(shop.after(30, &charge, "unknown").await["last_error"].as_str().unwrap().contains("touch its screen"));
        shop.at_providers(|it| it.sumup.offline_since = None);
        shop.after(3, &charge, "declined").await;

        // The reader starts at the last moment, and the customer is slow.
        shop.provider_faults(json!({"late": 1}));
        let slow = shop.after(80, &shop.charge(card()).await, "waiting").await;
        assert_eq!(shop.after(10, &slow, "approved").await["kind"], "credit");
        assert_eq!(shop.still_held(), [440]);
    });
}

#[test]
#[ignore = "needs ../shared"]
fn a_payment_that_shows_only_after_it_was_taken_for_declined_goes_back() {
    story(SPAIN, async |shop| {
        let later = shop.world.now() + TimeDelta::minutes(5);
        shop.at_providers(|it| it.sumup.hides_until = Some(later));
        let charge = shop.after(80, &shop.charge(card()).await, "declined").await;
        minutes(11).await;
        shop.after(0, &charge, "reversed").await;
        assert_eq!((shop.still_held(), shop.notice("charges_unsettled").await.is_empty()), (vec![0], false));
        shop.ok("POST", &of(&charge, "/rulings"), json!({"verdict": "noted", "reason": "Seen"})).await;
        assert_eq!(shop.get("/v1/charges?unsettled=true").await["total"], 0);
    });
}

#[test]
#[ignore = "needs ../shared"]
fn a_blocked_sale_keeps_its_charge_for_another_try_and_clearing_gives_it_back() {
    story(BRAZIL, async |shop| {
        shop.ok("PATCH", "/v1/policy", json!({"on_rejection": "block"})).await;
        shop.faults(json!({"reject": 1}));
        let (answer, first) = shop.sell_by(card()).await;
        assert_eq!(answer["code"], "rejected");
        shop.faults(json!({}));
        let (status, sale) = shop.pay_with_parts().await;
        assert_eq!((status, &sale["charges"][0]["id"]), (201, &first["id"]));
        shop.refused("POST", &of(&first, "/reverse"), Value::Null, "charge_sold").await;

        shop.faults(json!({"reject": 1}));
        let (_, second) = shop.sell_by(card()).await;
        shop.provider_faults(json!({"refuse_refund": 1}));
        shop.ok("DELETE", "/v1/basket", Value::Null).await;
        let stuck = shop.after(2, &second, "reversing").await;
        assert_eq!(stuck["concern"], "The money could not be sent back. Not enough balance");
        shop.provider_faults(json!({}));
        shop.ok("POST", &of(&second, "/retry"), Value::Null).await;
        shop.after(2, &second, "reversed").await;
        assert_eq!(shop.still_held(), [440, 0]);
    });
}

#[test]
#[ignore = "needs ../shared"]
fn refusals_name_their_cause_and_quote_no_key() {
    story(SPAIN, async |shop| {
        let now = shop.world.now();
        shop.at_providers(|it| it.sumup.offline_since = Some(now));
        let declined = shop.after(1, &shop.charge(card()).await, "declined").await;
        assert_eq!(declined["message"], "Not paid. The device is offline. Your key: [masked]");
        shop.refused(
            "POST",
            "/v1/basket/charges",
            json!({"method": "card", "kind": "credit", "instalments": 2}),
            "invalid_payment",
        )
        .await;
        shop.refused("POST", "/v1/basket/charges", json!({"method": "transfer"}), "no_terminal").await;

        let spent = json!({"kind": "sumup", "pairing_code": "4WLFDSBF"});
        assert_eq!(shop.refused("PUT", "/v1/terminal", spent, "provider_failed").await, "The code is spent");
        let reader = shop.get("/v1/terminal").await["terminal"]["reader_id"].take();
        shop.ok("PUT", "/v1/terminal", json!({"kind": "sumup", "reader_id": reader})).await;

        let account = "/v1/payment-accounts/sumup";
        let without_keys = json!({"merchant_code": "MH4H92C7", "app_id": "other"});
        shop.ok("PUT", account, without_keys.clone()).await;
        let rotated = shop.world.inspector().rotate_secrets(&MachineManager::command_line()).unwrap();
        assert_eq!((rotated.resealed, rotated.unreadable), (2, 0));
        shop.ok("POST", &format!("{account}/test"), Value::Null).await;
        let elsewhere = with(without_keys.clone(), json!({"merchant_code": "OTHER"}));
        assert!(shop.refused("PUT", account, elsewhere, "invalid_setting").await.contains("API key"));
        shop.ok("PUT", account, with(without_keys, json!({"api_key": "sup_sk_revoked"}))).await;
        let refused = shop.after(1, &shop.charge(card()).await, "declined").await;
        assert!(refused["message"].as_str().unwrap().contains("credentials (401)"));
        assert!(!shop.get(&of(&refused, "/exchanges")).await.to_string().contains("sup_sk"));
    });
}

#[test]
#[ignore = "needs ../shared"]
fn reconciling_finds_what_differs_over_several_pages() {
    story(SPAIN, async |shop| {
        let mut sales = Vec::new();
        for _ in 0..5 {
            sales.push(shop.sell_by(card()).await.0);
        }
        shop.cancel(&sales[0]).await;
        seconds(2).await;
        let agreed = json!({"matched": 5, "here": "17.60", "there": "17.60", "differences": []});
        assert_eq!(shop.reconcile("sumup").await["comparison"], agreed);

        shop.at_providers(|it| {
            it.sumup.payments[1].amount = 400;
            it.sumup.payments[2].fate = Fate::Failed;
            let fifth = &it.sumup.payments[4];
            let outside = Payment { amount: 100, refunds: Vec::new(), order: fifth.order.clone(), ..*fifth };
            it.sumup.payments.push(outside);
        });
        let found = shop.reconcile("sumup").await["comparison"].take();
        assert_eq!(column(&found["differences"], "kind"), ["amount_differs", "only_here", "only_there"]);
        assert_eq!([&found["here"], &found["there"]], ["17.60", "13.80"]);
        shop.provider_faults(json!({"down": true}));
        assert!(shop.reconcile("sumup").await["error"].as_str().unwrap().contains("could not be reached"));
    });
}

#[test]
#[ignore = "needs ../shared"]
fn a_payment_that_is_left_on_a_basket_is_shown_to_a_manager() {
    story(SPAIN, async |shop| {
        let charge = shop.after(6, &shop.charge(card()).await, "approved").await;
        assert_eq!(shop.notice("charges_unsettled").await, "");
        minutes(11).await;
        assert_ne!(shop.notice("charges_unsettled").await, "");
        assert_eq!(shop.get("/v1/charges?unsettled=true").await["data"][0]["id"], charge["id"]);
    });
}

#[test]
#[ignore = "needs ../shared"]
fn a_decline_that_the_old_account_never_confirmed_is_shown_to_a_manager() {
    story(SPAIN, async |shop| {
        shop.provider_faults(json!({"hesitate": 1}));
        let charge = shop.after(120, &shop.charge(card()).await, "declined").await;
        shop.ok("PUT", "/v1/payment-accounts/sumup", with(sumup::account(), json!({"merchant_code": "OTHER"}))).await;
        assert!(shop.get(&of(&charge, "")).await["concern"].as_str().unwrap().contains("account was changed"));
    });
}
