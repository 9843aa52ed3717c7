//! What Sello stored in its own words is read in the request's language.

use crate::support::*;

fn in_portuguese(api: &Api) -> Api {
    api.with_header("accept-language", "pt-BR")
}

#[test]
fn an_approved_correction_names_both_people_in_activity_and_the_timeline_but_evidence_stays_english() {
    let site = Site::demo();
    site.policy(json!({"on_rejection": "provisional"}));
    site.faults(json!({"reject": 1}));
    let sale = site.sell();
    site.heal();
    site.cashier().with_header("sello-manager-pin", "2468").ok("POST", &site.about(&sale, "/correct"), Value::Null);

    let reader = in_portuguese(&site);
    let corrector = |part| {
        let events = reader.get(&site.about(&sale, part))["events"].take();
        events.as_array().unwrap().iter().find(|event| event["event"] == "corrected").unwrap()["by"].clone()
    };
    assert!(text(&corrector("/timeline")).contains(", com aprovação de "));
    assert!(text(&corrector("/evidence")).contains(", approved by "));
    let audited = reader.get("/v1/audit")["data"][0].take();
    assert_eq!([&audited["action"], &audited["detail"]], ["document_corrected", "T1-000001"]);
    assert_eq!(audited["actor"], corrector("/timeline"));
}

#[test]
fn common_network_faults_are_translated_except_in_exchanges() {
    let site = Site::demo();
    let reader = in_portuguese(&site);
    site.faults(json!({"late": 1}));
    let sale = site.sell();
    let first_error = |part, list| reader.get(&site.about(&sale, part))[list][0]["error"].take();
    assert_eq!(first_error("/timeline", "exchanges"), "a conexão caiu antes do fim da resposta");
    assert_eq!(first_error("/exchanges", "data"), "connection closed before message completed");

    site.go_offline();
    until("the refusal", || reader.get("/v1/status")["link"].to_string().contains("a conexão foi recusada"));
}

#[test]
fn a_key_is_listed_as_a_cashier_in_each_language_and_finds_its_sales() {
    let site = Site::demo();
    site.sell();
    site.cashier().ring_up("10001", "card");
    for (language, word) in [("en", "(key …"), ("pt-BR", "(chave …"), ("es", "(clave …")] {
        let reader = site.with_header("accept-language", language);
        let cashiers = reader.get("/v1/cashiers");
        let key = rows(&cashiers).iter().map(text).find(|name| name.contains(word)).expect(language);
        let found = reader.get(&format!("/v1/transactions?cashier={key}"));
        assert_eq!(column(&found["data"], "sold_by"), [key]);
    }
}
