//! Cards and PIX: a storm in which no money may go astray, and stories with SumUp and a bank over loopback.

mod cards;
pub mod doubles;
mod pix;
mod static_pix;
mod storm;

use std::time::Duration;

use serde_json::{Value, from_value, json};

use self::doubles::{Providers, bank, sumup};
use crate::{
    counter::{Counter, order, run, with},
    doubles::{BRAZIL, Sample, wire::Wire},
    promises,
    world::World,
};

/// Opens the accounts that the shop's country has, and pairs a reader with its first till.
async fn sign_up(shop: &Counter, providers: Providers) {
    *shop.world.providers.lock() = Some(providers);
    let mut account = sumup::account();
    if shop.tenant.regime.rules().name == BRAZIL.regime {
        account = with(account, json!({"acquirer_cnpj": "16.668.076/0001-20"}));
        shop.ok("PUT", "/v1/payment-accounts/pix_bank", bank::account()).await;
    }
    shop.ok("PUT", "/v1/payment-accounts/sumup", account).await;
    shop.ok("PUT", "/v1/terminal", json!({"kind": "SumUp", "pairing_code": "4wlf-dsbf"})).await;
}

/// A whole story over loopback and TLS, after which the ledger holds no key and no card number.
fn story(sample: Sample, work: impl AsyncFnOnce(&Counter)) -> World {
    let world = World::of(sample, 1);
    run(&world, async |shop| {
        let mut providers = Providers::new(1);
        providers.wire = Some(Wire::to_providers());
        sign_up(&shop, providers).await;
        work(&shop).await;
    });
    promises::hold_at_any_time(&world, [].iter());
    world.assert_rebuilds();
    let stored = everything_stored(&world);
    assert!(stored.contains("api.sumup.com") || stored.contains(bank::HOST), "the evidence is among it");
    for secret in
        [sumup::API_KEY, sumup::AFFILIATE_KEY, sumup::CARD_NUMBER, "bank-secret", bank::TOKEN_PREFIX, "Basic "]
    {
        assert!(!stored.contains(secret), "{secret}");
    }
    world
}

/// The bytes of the ledger's whole file, and the evidence that is deflated in it.
fn everything_stored(world: &World) -> String {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.db");
    world.ledger.back_up(&copy, world.now()).unwrap();
    let stored = [std::fs::read(&copy).unwrap(), crate::inflated::inflated_evidence(&copy)].concat();
    String::from_utf8_lossy(&stored).into()
}

async fn seconds(count: u64) {
    tokio::time::sleep(Duration::from_secs(count)).await;
}

fn of(charge: &Value, part: &str) -> String {
    format!("/v1/charges/{}{part}", charge["id"].as_str().unwrap())
}

impl Counter {
    fn at_providers<T>(&self, work: impl FnOnce(&mut Providers) -> T) -> T {
        work(self.world.providers.lock().as_mut().unwrap())
    }

    /// The till is not told.
    fn provider_faults(&self, faults: Value) {
        self.at_providers(|providers| providers.luck.faults = from_value(faults).unwrap());
    }

    /// In cents, for each time that money was taken.
    fn still_held(&self) -> Vec<i64> {
        let now = self.world.now();
        self.at_providers(|providers| providers.taken(now)).into_iter().map(|(_, held)| held).collect()
    }

    /// For two coffees at 2.20, unless the basket has something already.
    async fn charge(&self, request: Value) -> Value {
        if self.get("/v1/basket").await["lines"] == json!([]) {
            self.ok("POST", "/v1/basket/lines", order()["items"][0].take()).await;
        }
        self.ok("POST", "/v1/basket/charges", request).await
    }

    /// As it is after that many seconds, by when it has to be in that state.
    async fn after(&self, wait_s: u64, charge: &Value, state: &str) -> Value {
        seconds(wait_s).await;
        let now = self.get(&of(charge, "")).await;
        assert_eq!(now["state"], state, "{now}");
        now
    }

    async fn pay_with_parts(&self) -> (u16, Value) {
        let basket = self.get("/v1/basket").await;
        self.send("POST", "/v1/basket/pay", json!({"basket_id": basket["id"], "payments": basket["part_payments"]}))
            .await
    }

    async fn sell_by(&self, request: Value) -> (Value, Value) {
        let charge = self.after(6, &self.charge(request).await, "approved").await;
        (self.pay_with_parts().await.1, charge)
    }

    async fn reconcile(&self, provider: &str) -> Value {
        let zone = self.world.read(&self.tenant, |db| db.profile()).time_zone;
        let all =
            self.get(&format!("/v1/reconciliation?day={}", self.world.now().with_timezone(&zone).date_naive())).await;
        all["data"].as_array().unwrap().iter().find(|it| it["provider"] == provider).unwrap().clone()
    }
}
