//! Any mix of offers, discounts, extras, tenders, refunds and exchanges adds up, by the test's own arithmetic.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{CARD_VALUE, CREDIT_LIMIT, Trade, cents};
use crate::{
    counter::{Counter, about, run, with},
    doubles::{BRAZIL, DEMO, SPAIN, manager},
    promises,
    storm::Tally,
    world::World,
};

fn amount(shown: &Value) -> i64 {
    shown.as_str().unwrap().replace('.', "").parse().unwrap()
}

fn list(rows: &Value) -> &[Value] {
    rows.as_array().unwrap()
}

fn sum(rows: &Value, field: &str) -> i64 {
    list(rows).iter().map(|row| amount(&row[field])).sum()
}

struct Day<'a> {
    shop: &'a Counter,
    trade: Trade,
    rng: Rng,
    sales: Vec<Value>,
    debts_paid: i64,
    tally: &'a mut Tally,
}

impl Day<'_> {
    fn discount(&mut self) -> Value {
        match self.rng.u8(..8) {
            0 => json!({"percent": self.rng.choice(["3.33", "12.5", "50"])}),
            1 => json!({"amount": cents(self.rng.i64(1..90))}),
            _ => Value::Null,
        }
    }

    /// Some of what is left of one of the sales.
    async fn goods_to_return(&mut self) -> Option<(Value, Value)> {
        let sale = self.shop.now(self.rng.choice(&self.sales)?).await;
        let left = list(&sale["items"]).iter().map(|item| item["refundable"].as_str().unwrap().parse::<u8>().unwrap());
        let items = left.enumerate().map(|(line, left)| json!({"line": line, "quantity": self.rng.u8(..=left)}));
        let items: Vec<_> = items.filter(|item| item["quantity"] != 0).collect();
        (!items.is_empty()).then(|| (sale, json!(items)))
    }

    async fn sell(&mut self) {
        for _ in 0..self.rng.u8(1..6) {
            let item = with(self.trade.item(&mut self.rng), json!({"discount": self.discount()}));
            self.shop.ok("POST", "/v1/basket/lines", item).await;
        }
        let change = json!({"discount": self.discount(), "customer_id": self.trade.customer_id});
        let mut basket = self.shop.ok("PATCH", "/v1/basket", change).await;
        if let (0, Some((sale, items))) = (self.rng.u8(..4), self.goods_to_return().await) {
            let exchange = json!({"transaction_id": sale["id"], "items": items});
            basket = self.shop.ok("PUT", "/v1/basket/exchange", exchange).await;
        }
        let mut left = amount(&basket["left_to_pay"]);
        let mut payments = Vec::new();
        while left > 0 && self.rng.bool() {
            let part = self.rng.i64(1..=left.min(700));
            let by_card = json!({"method": "card", "amount": cents(part)});
            payments.push(if self.rng.u8(..4) == 0 {
                by_card
            } else {
                self.trade.payment(&mut self.rng, &cents(part))
            });
            left -= part;
        }
        payments.extend((left > 0).then(|| json!({"method": "cash", "amount": "500"})));
        let payment = json!({"basket_id": basket["id"], "payments": payments});
        let (status, sale) = self.shop.send("POST", "/v1/basket/pay", payment).await;
        if sale["code"] == "over_limit" {
            self.tally.count("over_limit");
            self.shop.ok("DELETE", "/v1/basket", Value::Null).await;
            return;
        }
        assert_eq!((status, &sale["total"]), (201, &basket["total"]), "{sale}");
        self.sales.push(sale);
    }

    async fn refund(&mut self, sale: &Value, items: Value) {
        let way = self.rng.choice([json!({"as_paid": true}), json!({"method": "cash"}), json!({"method": "card"})]);
        self.shop.ok("POST", &about(sale, "/refunds"), with(way.unwrap(), json!({"items": items}))).await;
    }

    async fn pay_some_debt(&mut self) {
        let path = format!("/v1/customers/{}", self.trade.customer_id);
        let owed = amount(&self.shop.get(&path).await["balance"]);
        if owed > 0 {
            let part = self.rng.i64(1..=owed);
            self.shop.ok("POST", &format!("{path}/payments"), json!({"method": "cash", "amount": cents(part)})).await;
            self.debts_paid += part;
        }
    }

    async fn take_everything_back(&mut self) {
        for sale in self.sales.clone() {
            let items = self.shop.now(&sale).await["items"].take();
            let left = list(&items).iter().enumerate().filter(|(_, item)| item["refundable"] != "0");
            let left: Vec<_> = left.map(|(line, item)| json!({"line": line, "quantity": item["refundable"]})).collect();
            if !left.is_empty() {
                self.refund(&sale, json!(left)).await;
            }
        }
    }

    /// Returns every sale and refund.
    async fn adds_up(&self) -> Vec<Value> {
        let mut all = list(&self.shop.get("/v1/transactions?limit=100").await["data"]).to_vec();
        let mut taken: BTreeMap<String, i64> = BTreeMap::new();
        all.reverse();
        for sale in &all {
            let total = amount(&sale["total"]);
            assert_eq!(sum(&sale["items"], "total"), total, "{sale}");
            assert_eq!(sum(&sale["taxes"], "net") + sum(&sale["taxes"], "tax"), total, "{sale}");
            assert_eq!(sum(&sale["payments"], "amount") - amount(&sale["change"]), total + amount(&sale["rounding"]));
            for paid in list(&sale["tenders"]) {
                let name = paid["kind"].as_str().unwrap_or(paid["method"].as_str().unwrap());
                *taken.entry(name.into()).or_default() += amount(&paid["amount"]);
            }
        }
        let taken = |name: &str| taken.get(name).copied().unwrap_or(0);
        let owed = amount(&self.shop.get(&format!("/v1/customers/{}", self.trade.customer_id)).await["balance"]);
        assert!(owed == taken("account") - self.debts_paid && owed <= CREDIT_LIMIT.0);
        let held = amount(&self.shop.get(&format!("/v1/gift-cards/{}", self.trade.card_code)).await["balance"]);
        let on_all_cards = amount(&self.shop.get("/v1/balances").await["gift_cards"]);
        assert!((0..=CARD_VALUE.0).contains(&held));
        assert_eq!(on_all_cards, CARD_VALUE.0 - taken("gift_card") - taken("exchange"));
        let figures = self.shop.ok("POST", "/v1/shift/x-report", Value::Null).await["figures"].take();
        assert_eq!(amount(&figures["expected_cash"]), taken("cash") + self.debts_paid);
        assert_eq!(amount(&figures["net_total"]), sum(&json!(all), "total"));
        all
    }
}

fn refunds_equal_what_was_paid(sale: &Value, all: &[Value]) {
    let mut by_rate: BTreeMap<String, [i64; 2]> = BTreeMap::new();
    let mut paid = 0;
    for part in all.iter().filter(|it| it["id"] == sale["id"] || it["refund_of"] == sale["id"]) {
        paid += sum(&part["tenders"], "amount");
        for tax in list(&part["taxes"]) {
            let [net, of_tax] = by_rate.entry(tax["percent"].to_string()).or_default();
            *net += amount(&tax["net"]);
            *of_tax += amount(&tax["tax"]);
        }
    }
    assert!(paid == 0 && by_rate.values().all(|left| *left == [0, 0]), "{paid} {by_rate:?} of {sale}");
}

#[test]
fn any_days_trade_adds_up_and_refunds_to_nothing_under_every_regime() {
    for sample in [DEMO, BRAZIL, SPAIN] {
        let mut tally = Tally::default();
        for seed in 0..4 {
            println!("seed {seed} of {}", sample.regime);
            let world = World::of(sample, seed);
            run(&world, async |mut shop| {
                // A program's refunds are in no shift.
                let pairing = json!({"token": shop.tenant.keys.pairing_code(None, &manager()).unwrap()});
                shop.key = shop.ok("POST", "/session", pairing).await["key"].as_str().unwrap().into();
                let trade = Trade::furnish(&shop.tenant);
                shop.ok("POST", "/v1/shift", json!({"float": "0"})).await;
                let rng = Rng::with_seed(seed);
                let mut day = Day { shop: &shop, trade, rng, sales: Vec::new(), debts_paid: 0, tally: &mut tally };
                for _ in 0..30 {
                    match (day.rng.u8(..8), day.goods_to_return().await) {
                        (0, _) => day.pay_some_debt().await,
                        (1 | 2, Some((sale, items))) => day.refund(&sale, items).await,
                        _ => day.sell().await,
                    }
                }
                day.adds_up().await;
                day.take_everything_back().await;
                let all = day.adds_up().await;
                day.sales.iter().for_each(|sale| refunds_equal_what_was_paid(sale, &all));
                for paid in day.sales.iter().flat_map(|sale| list(&sale["payments"])) {
                    let kinds = ["account", "gift_card", "exchange"].into_iter();
                    kinds.filter(|kind| paid["kind"] == *kind).for_each(|kind| day.tally.count(kind));
                }
                shop.settle().await;
            });
            promises::hold_once_settled(&world, &mut tally);
        }
        for case in ["account", "gift_card", "exchange", "over_limit", "refunds"] {
            assert!(tally.of(case) > 0, "no seed of {} reached {case}", sample.regime);
        }
    }
}
