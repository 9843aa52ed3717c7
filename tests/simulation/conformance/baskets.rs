use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    counter::{Counter, with},
    trade::{Trade, cents},
};

const PIECES: [&str; 16] = [
    "Pão",
    "açúcar",
    "Ñandú",
    "<b>",
    "]]>",
    "&amp;",
    "&",
    "\"",
    "'",
    "  ",
    "€",
    "茶",
    "🍎",
    "e\u{301}",
    "“ – ”",
    "\u{a0}\u{ffff}",
];

pub fn awkward(rng: &mut Rng) -> String {
    let count = if rng.u8(..6) == 0 { 80 } else { rng.usize(1..6) };
    let text: String = (0..count).map(|_| rng.choice(PIECES).unwrap()).collect();
    text.chars().take(199).chain([rng.choice(['x', '🍎']).unwrap()]).collect()
}

/// Adds twelve products, by turns of each rate and profile. Every third is weighed.
pub async fn stock(shop: &Counter, rng: &mut Rng, rates: &[&str], profiles: &[String]) {
    for at in 0..12 {
        let barcodes = ["7890000000017", "78900011", "2000000000015", "ABC-1"].get(at).map_or(vec![], |it| vec![it]);
        let product = json!({"sku": format!("é<{at}"), "name": awkward(rng), "price": cents(rng.i64(1..9_000)),
            "tax_percent": rates[at % rates.len()], "by_weight": at % 3 == 0, "barcodes": barcodes,
            "tax_profile": profiles.iter().cycle().nth(at)});
        shop.ok("POST", "/v1/products", product).await;
    }
}

pub fn order(rng: &mut Rng, tax_ids: &[&str], kinds: &[(&str, Option<&str>)]) -> Value {
    let percent_off =
        |rng: &mut Rng| (rng.u8(..3) == 0).then(|| json!({"percent": rng.choice(["3.33", "10", "99", "100"])}));
    let item = |rng: &mut Rng| match rng.usize(..14) {
        at @ ..12 if at % 3 == 0 => {
            json!({"sku": format!("é<{at}"), "quantity": format!("0.{:03}", rng.u32(1..1_000))})
        }
        at @ ..12 => json!({"sku": format!("é<{at}"), "quantity": rng.u8(1..4), "discount": percent_off(rng)}),
        _ => json!({"description": awkward(rng), "unit_price": cents(rng.i64(0..500)), "tax_percent": "0"}),
    };
    // The first line is never free, so that the small payments do not overpay.
    let mut items = vec![json!({"description": awkward(rng), "unit_price": "50.01", "tax_percent": "0"})];
    items.extend((0..rng.u8(..7)).map(|_| item(rng)));
    rng.shuffle(&mut items);
    let mut payments = vec![json!({"method": "cash", "amount": "2000"})];
    let discount = percent_off(rng);
    for (method, kind) in kinds.iter().filter(|_| discount.is_none()) {
        let payment = json!({"method": method, "kind": kind, "amount": "1.01", "reference": "A<1>"});
        payments.extend((rng.u8(..3) == 0).then_some(payment));
    }
    let customer = json!({"name": format!("A {}", &awkward(rng).chars().take(150).collect::<String>()),
        "tax_id": rng.choice(tax_ids), "address": format!("C/ {}", awkward(rng))});
    json!({"items": items, "discount": discount, "payments": payments, "note": rng.bool().then(|| awkward(rng)),
        "customer": (rng.u8(..3) == 0).then_some(customer)})
}

/// Sales with offers, extras, notes and a price label, paid on account, by gift card and with returned goods.
pub async fn trade(shop: &Counter, rng: &mut Rng, profile: Option<&str>) {
    let trade = Trade::furnish(&shop.tenant);
    let ham = json!({"sku": "149", "name": "Ham", "price": "22.49", "tax_percent": "0", "by_weight": true, "tax_profile": profile});
    shop.ok("POST", "/v1/products", ham).await;
    let mut last_sale = Value::Null;
    for at in 0..8 {
        for _ in 0..3 {
            let item = with(trade.item(rng), json!({"note": rng.bool().then(|| awkward(rng))}));
            shop.ok("POST", "/v1/basket/lines", item).await;
        }
        shop.ok("POST", "/v1/basket/lines", json!({"barcode": "2100149002847"})).await;
        let mut payments = vec![json!({"method": "cash", "amount": "500"})];
        if at % 4 == 3 {
            let exchange = json!({"transaction_id": last_sale["id"], "items": [{"line": 0}]});
            shop.ok("PUT", "/v1/basket/exchange", exchange).await;
        } else {
            payments.push(trade.payment(rng, "1.01"));
        }
        let basket = shop.ok("PATCH", "/v1/basket", json!({"customer_id": trade.customer_id})).await;
        last_sale = shop.ok("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": payments})).await;
    }
}
