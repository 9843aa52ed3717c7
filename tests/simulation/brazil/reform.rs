//! IBS and CBS, across the days on which the rules change.

use serde_json::{Value, json};

use crate::{
    counter::{Counter, minutes, run, story, with},
    doubles::BRAZIL,
    promises,
    world::World,
};

const FIGURES: &str = "cAtivSN gIBSCBS/vBC pCBS vCBS pIBSSN vIBSSN pCBSSN vCBSSN";
const NO_FIGURES: &str = "- - - - - - - -";

fn general_rates() -> Value {
    json!({"from": "01/01/2027", "until": "31/12/2027", "ibs_state": "0,05", "ibs_city": "0,05", "cbs": "11,2"})
}

pub async fn enter_rates(shop: &Counter) {
    shop.save("reform_rates", general_rates()).await;
    shop.save("simples_rates", json!({"from": "2027-01-01", "until": "2027-03-31", "ibs": "0.0068", "cbs": "0.6132"}))
        .await;
}

/// With a profile that suits the CRT, and has its class of IBS and CBS.
pub async fn register(shop: &Counter, crt: &str) {
    let icms = match crt {
        "1" | "4" => json!({"icms": "102"}),
        _ => json!({"icms": "00", "icms_percent": "18", "pis_cst": "01", "pis_percent": "0.65", "cofins_percent": "3"}),
    };
    shop.change("registration", json!({"crt": crt})).await;
    shop.change("tax_profiles", with(icms, json!({"reform_cst": "000", "reform_class": "000001"}))).await;
}

async fn sell(shop: &Counter) -> Value {
    let items = json!([{"description": "Queijo", "unit_price": "18.90", "tax_percent": "0"}]);
    shop.ok("POST", "/v1/transactions", json!({"items": items, "payments": [{"method": "cash", "amount": "20"}]})).await
}

async fn reform_notices(shop: &Counter) -> String {
    let mut codes = shop.notices().await;
    codes.retain(|code| code.starts_with("rates_") || code.starts_with("reform_"));
    codes.join(" ")
}

async fn listed_for_the_accountant(shop: &Counter, month: &str) -> Vec<String> {
    let list = shop.archived(month, "incomplete.csv").await;
    list.lines().skip(1).map(|line| line.split(',').next().unwrap().to_owned()).collect()
}

#[test]
fn every_kind_of_shop_sells_on_every_day_with_rates_and_without() {
    // 18.90 less ICMS 3.40, PIS 0.10 and COFINS 0.47.
    let trial = "- 14.93 0.9000 0.13 - - - -";
    let general = "- 13.93 11.2000 1.56 - - - -";
    let simples = "01 - - - 0.0068 0.00 0.6132 0.12";
    let over_sub_limit = "01 15.48 0.0000 0.00 - 0.00 0.6132 0.12";
    let (none, missing) = ((NO_FIGURES, ""), (NO_FIGURES, "rates_missing"));
    // For each day, the figures that are sent and the notice that is shown.
    let cases = [
        ("1", true, [none, none, (simples, "")]),
        ("1", false, [none, none, missing]),
        ("2", true, [none, none, (over_sub_limit, "")]),
        ("2", false, [none, none, missing]),
        ("3", true, [(trial, ""), (general, ""), (general, "")]),
        ("3", false, [(trial, "rates_end"), missing, missing]),
        ("4", true, [none, none, none]),
        ("4", false, [none, none, none]),
    ];
    for (crt, has_rates, expected) in cases {
        let world = World::of(BRAZIL, 1);
        for (day, (figures, notice)) in ["2026-12-31", "2027-01-01", "2027-03-01"].into_iter().zip(expected) {
            let case = format!("CRT {crt}, rates {has_rates}, {day}");
            world.set_time(&format!("{day}T12:00:00-03:00"));
            run(&world, async |shop| {
                register(&shop, crt).await;
                if has_rates {
                    enter_rates(&shop).await;
                }
                let sale = sell(&shop).await;
                assert_eq!(sale["outcome"], "stamped", "{case}");
                assert_eq!(shop.last_sent(FIGURES), figures, "{case}");
                assert_eq!(reform_notices(&shop).await, notice, "{case}");
                let levies_pis = matches!(crt, "2" | "3") && day < "2027";
                assert_eq!(shop.last_sent("PISAliq/vPIS"), if levies_pis { "0.10" } else { "-" }, "{case}");
                let listed = (notice == "rates_missing").then(|| sale["document"]["number"].as_str().unwrap());
                assert_eq!(listed_for_the_accountant(&shop, &day[..7]).await, Vec::from_iter(listed), "{case}");
            });
        }
        promises::hold_once_settled(&world, &mut Default::default());
    }
}

#[test]
fn an_offline_sale_keeps_the_rules_of_its_own_day_across_midnight() {
    for (has_rates, in_2027) in [(true, "11.2000"), (false, "-")] {
        let world = World::of(BRAZIL, 1);
        world.set_time("2026-12-31T23:58:00-03:00");
        run(&world, async |shop| {
            register(&shop, "3").await;
            if has_rates {
                enter_rates(&shop).await;
            }
            shop.faults(json!({"down": true}));
            let old_year = sell(&shop).await;
            assert_eq!(old_year["outcome"], "provisional");
            minutes(5).await;
            shop.faults(json!({"reject": 1}));
            minutes(10).await;
            shop.faults(json!({}));
            // Even a correction in the new year leaves it in the old one.
            shop.ok("POST", &crate::counter::about(&old_year, "/correct"), json!({})).await;
            assert_eq!(shop.last_sent("tpEmis pCBS PISAliq/vPIS"), "9 0.9000 0.10");
            assert!(shop.last_sent("dhEmi").starts_with("2026-12-31T23:58"));
            assert_eq!(sell(&shop).await["outcome"], "stamped");
            assert_eq!(shop.last_sent("pCBS PISAliq/vPIS"), format!("{in_2027} -"));
            assert_eq!(shop.live().len(), 2);
        });
        promises::hold_once_settled(&world, &mut Default::default());
    }
}

#[test]
fn a_simples_shop_is_warned_from_february_and_may_opt_for_the_regular_regime() {
    let world = World::of(BRAZIL, 1);
    for (day, notices) in
        [("01-31", ""), ("02-01", "rates_end reform_class_missing"), ("02-28", "rates_end reform_class_missing")]
    {
        world.set_time(&format!("2027-{day}T12:00:00-03:00"));
        run(&world, async |shop| assert_eq!(reform_notices(&shop).await, notices, "{day}"));
    }
    world.set_time("2027-03-01T00:00:01-03:00");
    run(&world, async |shop| {
        enter_rates(&shop).await;
        sell(&shop).await;
        assert_eq!(shop.last_sent(FIGURES), NO_FIGURES, "the profile has no class, and none is guessed");
        assert_eq!(listed_for_the_accountant(&shop, "2027-03").await, ["1-000001"]);

        register(&shop, "1").await;
        shop.save("simples_rates", json!({"from": "2027-01-01", "until": "2027-06-30", "regular": "true"})).await;
        sell(&shop).await;
        assert_eq!(shop.last_sent("tpRegimeIBSCBS cAtivSN gIBSCBS/vBC pCBSSN"), "1 - 16.98 -");
    });
    promises::hold_once_settled(&world, &mut Default::default());
}

#[test]
fn rows_that_an_earlier_release_asked_for_keep_working() {
    story(BRAZIL, async |shop| {
        for (crt, required_for, pis_cofins, sent) in [
            ("3", "normal", "no", "11.2000 -"),
            ("3", "all", "yes", "11.2000 0.10"),
            ("3", "none", "no", "- -"),
            ("1", "all_but_mei", "no", "- -"),
            ("4", "all", "no", "- -"),
        ] {
            register(&shop, crt).await;
            shop.save(
                "reform_rates",
                with(general_rates(), json!({"required_for": required_for, "pis_cofins": pis_cofins})),
            )
            .await;
            assert_eq!(sell(&shop).await["outcome"], "stamped");
            assert_eq!(shop.last_sent("pCBS PISAliq/vPIS"), sent, "CRT {crt}, {required_for}");
        }
    });
}

#[test]
fn a_wrong_rate_is_left_out_of_the_same_number_until_a_manager_enters_another() {
    story(BRAZIL, async |shop| {
        register(&shop, "3").await;
        enter_rates(&shop).await;
        shop.at_desk(|desk| desk.cbs_rate = Some("11.2468"));
        shop.faults(json!({"down": true}));
        let offline = sell(&shop).await;
        shop.settle().await;
        assert_eq!(shop.now(&offline).await["status"], "success");
        assert_eq!(shop.last_sent("tpEmis pCBS vItem vNFTot vICMS"), "9 - - - 3.40");

        enter_rates(&shop).await;
        let online = sell(&shop).await;
        assert_eq!([&online["outcome"], &online["document"]["number"]], ["stamped", "1-000002"]);
        assert_eq!(shop.operations(&online).await, "submit submit");
        assert!(shop.notice("rates_refused").await.contains("1037"));
        assert_eq!(shop.operations(&sell(&shop).await).await, "submit", "the wrong rate is not sent again");
        assert_eq!(listed_for_the_accountant(&shop, "2027-01").await, ["1-000001", "1-000002", "1-000003"]);

        shop.change("reform_rates", json!({"cbs": "11.2468"})).await;
        sell(&shop).await;
        assert_eq!((shop.last_sent("pCBS"), reform_notices(&shop).await), ("11.2468".into(), String::new()));
    });
}
