//! Dynamic PIX through a bank.

use serde_json::{Value, json};

use super::{doubles::bank, of, story};
use crate::{
    counter::{about, column, minutes, with},
    doubles::BRAZIL,
};

const ACCOUNT: &str = "/v1/payment-accounts/pix_bank";

fn pix() -> Value {
    json!({"method": "transfer", "kind": "pix"})
}

#[test]
#[ignore = "needs ../shared"]
fn a_pix_confirms_itself_reaches_the_nfce_and_is_refunded() {
    let world = story(BRAZIL, async |shop| {
        shop.after(6, &shop.charge(json!({"method": "card", "amount": "1.40"})).await, "approved").await;
        let charge = shop.after(1, &shop.charge(pix()).await, "waiting").await;
        let shown = shop.get("/v1/display").await["basket"]["pix_code"].take();
        assert!(shown["text"].as_str().unwrap().contains(bank::HOST) && shown["amount"] == "3.00");
        let paid = shop.after(5, &charge, "approved").await;
        let (_, sale) = shop.pay_with_parts().await;
        let end_to_end_id = paid["authorisation"].as_str().unwrap();
        let declared = format!(
            "<tPag>17</tPag><vPag>3.00</vPag><card><tpIntegra>1</tpIntegra><CNPJ>00000000000191</CNPJ><cAut>{end_to_end_id}</cAut>"
        );
        assert!(end_to_end_id.len() == 32 && shop.submissions()[0].contains(&declared));
        assert_eq!(
            column(&shop.get(&of(&charge, "/exchanges")).await["data"], "operation")[..3],
            ["sign_in", "charge", "query"]
        );

        // The token has run out by now. Each tender gives back its share.
        minutes(11).await;
        shop.ok("POST", &about(&sale, "/refunds"), json!({"items": [{"line": 0}], "as_paid": true})).await;
        assert_eq!(shop.after(10, &charge, "approved").await["paid_back"], "0.00");
        assert_eq!(shop.after(15, &charge, "approved").await["paid_back"], "1.50");
        assert_eq!(shop.still_held(), [70, 150]);
        let report = shop.get("/v1/analytics").await["tender_kinds"].take();
        assert_eq!([column(&report, "key"), column(&report, "amount")], [["pix", "credit"], ["1.50", "0.70"]]);

        for _ in 0..2 {
            shop.sell_by(pix()).await;
        }
        let agreed = json!({"matched": 3, "here": "10.30", "there": "10.30", "differences": []});
        assert_eq!(shop.reconcile("pix_bank").await["comparison"], agreed);

        shop.provider_faults(json!({"hesitate": 1}));
        let unwanted = shop.after(2, &shop.charge(pix()).await, "waiting").await;
        shop.ok("POST", &of(&unwanted, "/cancel"), Value::Null).await;
        assert_eq!(shop.get("/v1/basket").await["pix_code"], Value::Null);
        assert_eq!(shop.after(2, &unwanted, "declined").await["message"], "Not paid. It was cancelled.");
    });
    let providers = world.providers.lock();
    let of_bank = providers.as_ref().unwrap().operations.iter().filter(|it| !it.contains("merchant"));
    assert_eq!(of_bank.count(), 5, "every route that Sello uses was judged");
}

#[test]
#[ignore = "needs ../shared"]
fn a_code_expires_is_paid_as_it_is_withdrawn_or_is_paid_short() {
    story(BRAZIL, async |shop| {
        shop.provider_faults(json!({"hesitate": 1, "pay_at_stop": 1}));
        let ignored = shop.after(310, &shop.charge(pix()).await, "waiting").await;
        assert_eq!(shop.after(15, &ignored, "declined").await["message"], "Not paid. The PIX code expired.");

        let raced = shop.after(2, &shop.charge(pix()).await, "waiting").await;
        shop.ok("POST", &of(&raced, "/cancel"), Value::Null).await;
        assert_eq!(
            shop.after(2, &raced, "approved").await["message"],
            "The customer paid before it could be cancelled."
        );
        shop.provider_faults(json!({"refuse_refund": 1}));
        shop.ok("POST", &of(&raced, "/reverse"), Value::Null).await;
        assert!(shop.after(25, &raced, "reversing").await["concern"].is_string());
        shop.provider_faults(json!({}));
        shop.ok("POST", &of(&raced, "/retry"), Value::Null).await;
        shop.after(25, &raced, "reversed").await;

        shop.at_providers(|it| it.bank.shortfall = 40);
        let short = shop.after(6, &shop.charge(pix()).await, "unknown").await;
        assert_eq!(short["concern"], "The provider shows a payment of another amount: 4.00.");
        assert_eq!(shop.get("/v1/basket").await["part_payments"], json!([]));
    });
}

#[test]
#[ignore = "needs ../shared"]
fn the_bank_is_reached_only_by_https_under_its_own_name_and_with_its_own_secrets() {
    story(BRAZIL, async |shop| {
        for address in
            ["http://pix.bank.test/api", "https://127.0.0.1/api", "https://me:pw@pix.bank.test", "pix.bank.test"]
        {
            shop.refused("PUT", ACCOUNT, with(bank::account(), json!({"address": address})), "invalid_setting").await;
        }
        let accounts = shop.get("/v1/payment-accounts").await;
        let stored = accounts["data"][2]["settings"].clone();
        assert_eq!((&stored["address"], stored.as_object().unwrap().len()), (&json!("https://pix.bank.test/api"), 5));
        let moved = with(stored.clone(), json!({"token_address": "https://elsewhere.test/token"}));
        assert!(shop.refused("PUT", ACCOUNT, moved, "invalid_setting").await.contains("Client secret"));

        shop.ok("PUT", ACCOUNT, with(stored.clone(), json!({"secret_in_body": "true"}))).await;
        shop.sell_by(pix()).await;
        shop.at_providers(|it| it.wire.as_mut().unwrap().impostor = Some("elsewhere.test"));
        let declined = shop.after(1, &shop.charge(pix()).await, "declined").await;
        assert!(declined["message"].as_str().unwrap().contains("could not be reached"), "{declined}");
        shop.at_providers(|it| it.wire.as_mut().unwrap().impostor = None);
        shop.ok("PUT", ACCOUNT, with(stored, json!({"client_secret": "a wrong one"}))).await;
        assert!(
            shop.refused("POST", &format!("{ACCOUNT}/test"), Value::Null, "provider_failed").await.contains("(401)")
        );
    });
}

#[test]
#[ignore = "needs ../shared"]
fn a_day_does_not_agree_while_money_and_sales_differ() {
    story(BRAZIL, async |shop| {
        let (sale, _) = shop.sell_by(pix()).await;
        shop.provider_faults(json!({"refuse_refund": 1, "hesitate": 1}));
        shop.ok("POST", &about(&sale, "/refunds"), json!({"items": [{"line": 0}], "as_paid": true})).await;
        let unpaid = shop.after(2, &shop.charge(pix()).await, "waiting").await;
        shop.ok("POST", &of(&unpaid, "/rulings"), json!({"verdict": "saw_approved", "reason": "On the phone"})).await;
        let unpaid_sale = shop.pay_with_parts().await.1;
        shop.after(400, &unpaid, "declined").await;
        shop.provider_faults(json!({}));
        shop.after(6, &shop.charge(pix()).await, "approved").await;

        let found = shop.reconcile("pix_bank").await["comparison"].take();
        assert_eq!(column(&found["differences"], "kind"), ["still_owed", "only_here", "no_sale"]);
        assert_eq!([&found["here"], &found["there"]], ["6.60", "8.80"]);
        assert_eq!(found["differences"][1]["transaction_id"], unpaid_sale["id"]);
    });
}
