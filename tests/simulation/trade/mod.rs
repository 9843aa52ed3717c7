//! A shop's offers, extras and balances, for the other tests to sell with.

mod sums;

use fastrand::Rng;
use sello_api::wire;
use sello_core::{balance::BalanceTender, money::Money, sale::Sale};
use sello_ledger::SaleFilter;
use sello_shop::Tenant;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use uuid::Uuid;

use crate::{
    counter::with,
    doubles::{BRAZIL, manager},
    promises::EVERYTHING,
    storm::Tally,
    world::World,
};

const CREDIT_LIMIT: Money = Money(1_200);
const CARD_VALUE: Money = Money(1_000);
/// Price and tax rate. No offer takes one of these below 2.00.
const GOODS: [(&str, &str); 6] =
    [("9.99", "21"), ("7.50", "10"), ("4.35", "4"), ("6.01", "21"), ("5.00", "10"), ("12.37", "4")];

#[derive(Clone)]
pub struct Trade {
    pub customer_id: Uuid,
    pub card_id: Uuid,
    pub card_code: String,
    extras_id: Uuid,
}

pub fn sent<Wire: DeserializeOwned + Into<T>, T>(request: Value) -> T {
    from_value::<Wire>(request).unwrap().into()
}

pub fn cents(amount: i64) -> String {
    format!("{}.{:02}", amount / 100, amount % 100)
}

impl Trade {
    /// Each kind of offer, overlapping, with one customer and one gift card.
    pub fn furnish(tenant: &Tenant) -> Self {
        let (by, is_brazil) = (manager(), tenant.regime.rules().name == BRAZIL.regime);
        for (at, (price, tax)) in GOODS.into_iter().enumerate() {
            let product = json!({"sku": format!("D{at}"), "name": format!("Deal <{at}>"), "price": price,
                "tax_percent": if is_brazil { "0" } else { tax }, "tax_profile": is_brazil.then_some("Geral"),
                "category": "Deals"});
            tenant.products.add(&sent::<wire::product_changes::ProductChange, _>(product), &by).unwrap();
        }
        for offer in [
            json!({"name": "3 for 2", "kind": "multi_buy", "buy": 3, "pay": 2, "skus": ["D0", "D1", "D2"]}),
            json!({"name": "2 & <more>", "kind": "bundle", "quantity": 2, "price": "9.01", "skus": ["D2", "D3", "D4"]}),
            json!({"name": "A third off", "kind": "percent", "percent": "33.33", "skus": ["D1", "D4"]}),
            json!({"name": "Só hoje", "kind": "price", "price": "9.99", "skus": ["D5"]}),
        ] {
            tenant.offers.save(None, &sent::<wire::offers::NewOffer, _>(offer), &by).unwrap();
        }
        let choices = json!([{"name": "Ribbon & bow", "price": "0.35"}, {"name": "Sem açúcar"}]);
        let extras = json!({"name": "Extras", "max": 2, "choices": choices, "categories": ["Deals"]});
        let extras = tenant.extras.save(None, &sent::<wire::extras::NewExtraSet, _>(extras), &by).unwrap();
        let customer = json!({"name": "Regular", "credit_limit": cents(CREDIT_LIMIT.0)});
        let customer = tenant.customers.save(None, &sent::<wire::customers::CustomerChange, _>(customer), &by).unwrap();
        let value = cents(CARD_VALUE.0);
        let paid = sent::<wire::orders::PaymentRequest, _>(json!({"method": "card", "amount": value}));
        let card = tenant.gift_cards.sell(value.parse().unwrap(), &[paid], &by).unwrap().0.card;
        Self {
            customer_id: customer.customer.id,
            card_id: card.id,
            card_code: card.code.digits().into(),
            extras_id: extras.0.id,
        }
    }

    pub fn item(&self, rng: &mut Rng) -> Value {
        let names = ["Ribbon & bow", "Sem açúcar"].into_iter().filter(|_| rng.u8(..4) == 0);
        let extras: Vec<_> = names.map(|name| json!({"set_id": self.extras_id, "name": name})).collect();
        json!({"sku": format!("D{}", rng.usize(..GOODS.len())), "quantity": rng.u8(1..5), "extras": extras,
            "note": (rng.u8(..4) == 0).then_some("To <go>")})
    }

    /// On account or by gift card.
    pub fn payment(&self, rng: &mut Rng, amount: &str) -> Value {
        let kind = if rng.bool() { json!({"kind": "account"}) } else { json!({"reference": self.card_code}) };
        with(json!({"method": "other", "kind": "gift_card", "amount": amount}), kind)
    }

    /// Each balance is what the standing sales make it, and at no time was more spent than there was.
    pub fn holds(&self, world: &World, tenant: &Tenant, tally: &mut Tally) {
        let mut sales = tenant.history.search(&SaleFilter::default(), EVERYTHING).unwrap().rows;
        sales.retain(|record| record.reversal.is_none());
        let standing = || sales.iter().map(|record| &record.sale);
        for (holder_id, first, least) in [(self.card_id, CARD_VALUE, 0), (self.customer_id, Money(0), -CREDIT_LIMIT.0)]
        {
            let mut held = 0;
            for movement in world.read(tenant, |db| db.balance_movements(holder_id, EVERYTHING)).rows.iter().rev() {
                held += movement.amount.0;
                assert!(held >= least, "a balance was spent twice");
            }
            assert_eq!(held, first.0 - drawn_from(holder_id, standing()));
        }
        for sale in standing().filter(|sale| sale.refund_of.is_none()) {
            for paid in &sale.payments {
                paid.balance_tender().into_iter().for_each(|tender| tally.count(tender.into()));
                if let (Some(BalanceTender::Exchange), Some(voucher_id)) = (paid.balance_tender(), paid.holder_id()) {
                    assert!(
                        drawn_from(voucher_id, standing()) <= 0,
                        "returned goods paid for more than they were worth"
                    );
                }
            }
            for line in &sale.lines {
                line.savings.iter().for_each(|_| tally.count("offer"));
                line.description.matches(" + ").for_each(|_| tally.count("extras"));
            }
        }
    }

    /// The same of the card, counting the sales that a restore has lost.
    pub fn card_covers<'a>(&self, sales: impl Iterator<Item = &'a Sale>) {
        assert!(drawn_from(self.card_id, sales) <= CARD_VALUE.0, "a restore let a card be spent twice");
    }
}

fn drawn_from<'a>(holder_id: Uuid, sales: impl Iterator<Item = &'a Sale>) -> i64 {
    let payments = sales.flat_map(|sale| &sale.payments);
    payments.filter(|paid| paid.holder_id() == Some(holder_id)).map(|paid| paid.amount.0).sum()
}

pub fn is_refund_of_an_exchange(sale: &Sale) -> bool {
    sale.refund_of.is_some() && sale.payments.iter().any(|paid| paid.balance_tender() == Some(BalanceTender::Exchange))
}
