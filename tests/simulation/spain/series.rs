//! Several installations of one NIF, and the step to production.

use sello_core::sale::Environment;
use serde_json::{Value, json};

use super::{customer, producer};
use crate::{
    counter::{Counter, about, column, minutes, order, run, with},
    doubles::SPAIN,
    world::World,
};

fn number(sale: &Value) -> String {
    sale["document"]["number"].as_str().unwrap().into()
}

/// A second installation, whose ledger knows nothing of the first.
fn reinstalled(first: &World) -> World {
    let second = first.elsewhere(2);
    SPAIN.open(&second.inspector());
    second
}

fn created_live(address: &str) -> World {
    let world = World::of(SPAIN, 1).elsewhere(2);
    SPAIN.open_in(&world.inspector(), Environment::Production, address);
    world
}

async fn go_live(shop: &mut Counter) {
    shop.save("producer", producer()).await;
    shop.ok("PUT", "/v1/staff", json!({"name": "Manager", "role": "manager", "pin": "2468"})).await;
    let issued = shop.ok("POST", "/v1/go-live", json!({"shop_name": "Kiosk & Café"})).await;
    shop.key = issued["key"].as_str().unwrap().into();
}

#[test]
fn each_installation_goes_live_in_a_series_of_its_own() {
    let first = World::of(SPAIN, 1);
    let numbers = [reinstalled(&first), first].map(|world| {
        run(&world, async |mut shop| {
            go_live(&mut shop).await;
            let sale = shop.sell().await;
            shop.settle().await;
            assert_eq!(shop.now(&sale).await["status"], "success");
            number(&sale)
        })
    });
    assert_ne!(numbers[0], numbers[1]);
    assert!(numbers.iter().all(|it| it.starts_with("T02-") && it.len() == "T02-K7QF-000001".len()), "{numbers:?}");
}

#[test]
fn a_series_that_aeat_has_in_use_is_left_before_the_first_sale() {
    let first = World::of(SPAIN, 1);
    run(&first, async |shop| {
        assert_eq!(number(&shop.sell().await), "T01-000001");
        minutes(25 * 24 * 60).await;
    });
    run(&reinstalled(&first), async |shop| {
        let sale = shop.sell().await;
        assert!(number(&sale).starts_with("T01-") && number(&sale) != "T01-000001");
        shop.settle().await;
        assert_eq!(shop.live().len(), 2);
    });
}

#[test]
fn a_sale_whose_number_was_cancelled_by_another_installation_goes_to_a_manager_and_is_filed() {
    // With no right to query, the duplicate itself shows that the number is taken.
    for query_refusal in [None, Some(4140)] {
        let first = World::of(SPAIN, 1);
        run(&first, async |shop| {
            let trial = shop.sell().await;
            minutes(5).await;
            shop.cancel(&trial).await;
            shop.sell().await;
            shop.settle().await;
            shop.faults(json!({"down": true}));
            shop.at_desk(|desk| desk.query_refusal = query_refusal);
        });
        let second = reinstalled(&first);
        run(&second, async |shop| {
            let sales = [shop.sell().await, shop.sell().await];
            shop.settle().await;
            let taken = shop.now(&sales[0]).await;
            assert_eq!([&taken["status"], &taken["document"]["remedy"]["kind"]], ["failed_permanent", "new_number"]);
            assert_eq!(shop.get("/v1/status").await["queue"]["dead"], 2);
            let later = shop.sell().await;
            assert_ne!(number(&later), "T01-000003", "the till has left the series by itself");

            shop.ok("POST", &about(&sales[0], "/correct"), json!({})).await;
            assert_eq!(
                shop.ok("POST", "/v1/rejections/correct", json!({"code": "number_taken"})).await["corrected"],
                1
            );
            shop.settle().await;
            let filed = [shop.now(&sales[0]).await, shop.now(&sales[1]).await];
            assert_eq!(column(&filed[0]["documents"], "state"), ["void", "accepted"]);
            assert_eq!(shop.live(), ["T01-000002".into(), number(&later), number(&filed[0]), number(&filed[1])]);
            assert!(
                !shop.submissions().concat().contains("RegistroAnulacion"),
                "a stranger's invoice is never cancelled"
            );
        });
        assert_eq!(second.inspector().verify().unwrap().ledger.faults, Vec::<String>::new());
    }
}

#[test]
fn a_shop_that_is_created_live_passes_the_same_checks_before_its_first_sale() {
    run(&created_live(""), async |shop| {
        shop.save("producer", with(producer(), json!({"version": "0.0.9"}))).await;
        let told = shop.refused("POST", "/v1/transactions", order(), "declaration_outdated").await;
        assert!(told.contains("0.0.9") && told.contains("The shop's address"), "{told}");
        shop.save("producer", producer()).await;
        shop.ok("PATCH", "/v1/shop", json!({"address": "Calle Mayor 1"})).await;
        assert_ne!(number(&shop.sell().await), "T01-000001");
        shop.refused("PATCH", "/v1/shop", json!({"address": " "}), "address_missing").await;
    });
}

#[test]
fn a_live_shop_sells_on_under_an_outdated_declaration_and_is_told_so() {
    run(&created_live("Calle Mayor 1"), async |shop| {
        shop.save("producer", producer()).await;
        shop.sell().await;
        shop.save("producer", with(producer(), json!({"version": "0.0.9"}))).await;
        shop.ok("POST", "/v1/transactions", with(order(), json!({"customer": customer()}))).await;
        let notice = shop.get("/v1/status").await["notices"][0].take();
        assert_eq!((&notice["code"], &notice["blocks"]), (&json!("declaration_outdated"), &json!(true)));
    });
}

#[test]
fn going_live_needs_the_shops_address() {
    run(&World::of(SPAIN, 1), async |shop| {
        shop.ok("PATCH", "/v1/shop", json!({"address": ""})).await;
        assert!(column(&shop.get("/v1/go-live").await["data"], "code").contains(&"address_missing"));
    });
}

#[test]
fn practice_leaves_no_balance_and_no_returned_stock_but_opening_debts_stay() {
    run(&World::of(SPAIN, 1), async |mut shop| {
        shop.ok("POST", "/v1/products", json!({"sku": "1", "name": "Cap", "price": "9", "tax_percent": "21"})).await;
        let basket = shop.ok("POST", "/v1/basket/lines", json!({"sku": "1"})).await;
        shop.ok("POST", "/v1/basket/return", json!({"basket_id": basket["id"]})).await;
        for (name, owed) in [("Stays", "7"), ("Is erased", "5")] {
            let customer = shop.ok("POST", "/v1/customers", json!({"name": name})).await;
            let path = format!("/v1/customers/{}", customer["id"].as_str().unwrap());
            shop.ok("POST", &format!("{path}/adjustments"), json!({"balance": owed, "reason": "Notebook"})).await;
            shop.ok("POST", &format!("{path}/payments"), json!({"method": "cash", "amount": owed})).await;
            if name == "Is erased" {
                assert_eq!(shop.ok("DELETE", &path, json!(null)).await["balance"], "0.00");
            }
        }
        go_live(&mut shop).await;
        let balances = shop.get("/v1/balances").await;
        assert_eq!([&balances["owed"], &balances["gift_cards"]], ["7.00", "0.00"]);
        assert_eq!(shop.get("/v1/products").await["data"][0]["stock"], "0");
    });
}
