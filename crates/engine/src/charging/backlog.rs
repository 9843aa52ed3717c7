//! The charges that still need their provider.

use std::{collections::BTreeMap, sync::Arc};

use sello_core::charge::{Answer, Charge, Event, Holder, Operation};
use sello_payments::PROVIDERS;
use sello_runtime::{Claims, Clock, Error, Result};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    connections::{Connections, NO_ACCOUNT},
    errand::Errand,
    lifecycle::{advance_charge, find_charge},
    pacing::Pacing,
};
use crate::{
    driving::{
        attempt::drive,
        settle_times::SettleTimes,
        worker::{Backlog, Due},
    },
    effect::FiscalStore,
};

pub struct OpenCharges {
    store: FiscalStore,
    clock: Arc<Clock>,
    connections: Arc<Connections>,
    claims: Arc<Claims<Uuid>>,
    pacing: Pacing,
    /// By provider.
    settle_times: BTreeMap<&'static str, SettleTimes>,
}

impl OpenCharges {
    /// One for every till of a large shop, with room for those that an outage has left behind.
    pub(crate) const CONCURRENCY: usize = 256;

    pub(crate) fn new(store: FiscalStore, clock: Arc<Clock>, connections: Arc<Connections>) -> Self {
        let settle_times = PROVIDERS.map(|provider| {
            let rules = provider.rules();
            (rules.name, SettleTimes::new(rules.request_timeout, rules.settle_time, clock.clone()))
        });
        Self {
            claims: Claims::new(Some(store.signals().charges.clone())),
            pacing: Pacing::default(),
            settle_times: settle_times.into(),
            store,
            clock,
            connections,
        }
    }

    /// Has that charge asked about now, or with `None` every one.
    pub fn hasten(&self, charge_id: Option<Uuid>) {
        self.pacing.hasten(|id| charge_id.is_none_or(|meant| meant == id));
        self.store.signals().charges.notify_one();
    }

    /// Requests of the last run about these may still be on their way.
    pub(crate) fn await_last_run(&self, charges: &[Charge]) {
        for charge in charges {
            if let Some(settle_times) = self.settle_times.get(&*charge.route.provider) {
                settle_times.start_for_last_run(&[charge.id]);
            }
        }
    }

    async fn try_charge(&self, charge: Charge) -> Result<Charge> {
        let name = &*charge.route.provider;
        let (provider, settle_times) = (sello_payments::provider(name).zip(self.settle_times.get(name)))
            .ok_or_else(|| Error::internal(format_args!("this build has no provider {name}")))?;
        let account = match self.connections.signed_in(provider, Some(charge.id)).await {
            Ok(account) => account,
            Err(refusal @ Error::Conflict { .. }) => return self.record_unsendable(charge.id, &refusal),
            Err(error) => return Err(error),
        };
        let Self { store, connections, .. } = self;
        let errand = Errand { store, connections, settle_times, provider, account, charge_id: charge.id, answers: 0 };
        match self.store.write(|tx| errand.begin(tx))? {
            Some(outgoing) => drive(errand, outgoing).await,
            None => self.store.read(|db| find_charge(db, charge.id)),
        }
    }

    /// No request could even be made. Only a person can help if the account is gone.
    fn record_unsendable(&self, charge_id: Uuid, refusal: &Error) -> Result<Charge> {
        self.store.write(|tx| {
            let charge = find_charge(tx, charge_id)?;
            let Some(operation) = charge.work().map(|work| work.operation()) else { return Ok(charge) };
            let answer = match refusal {
                Error::Conflict { code: NO_ACCOUNT, .. } if operation != Operation::Charge => {
                    Answer::Odd(refusal.message())
                }
                _ => Answer::NotTaken(refusal.message()),
            };
            advance_charge(tx, charge_id, Event::Answered { operation, answer, is_settled: false })
        })
    }
}

impl Backlog for OpenCharges {
    fn next_due(&self) -> Result<Due> {
        let mut charges =
            self.store.read(|db| Ok(if db.dismissal()?.is_none() { db.open_charges()? } else { Vec::new() }))?;
        charges.retain(|charge| charge.work().is_some());
        // Someone is standing at the till for these.
        charges.sort_by_key(|charge| charge.holder != Holder::Basket);
        let now = self.clock.monotonic();
        let mut rests = Vec::new();
        for charge in charges {
            let rest = self.pacing.time_left(&charge, now);
            if !rest.is_zero() {
                rests.push(rest);
            } else if let Some(claim) = self.claims.try_claim(charge.id) {
                return Ok(Due::Now(claim));
            }
        }
        Ok(Due::After(rests.into_iter().min()))
    }

    async fn attempt(&self, charge_id: Uuid, answered: &Notify) -> Result<()> {
        // Charges keep no order among themselves.
        answered.notify_one();
        let charge = self.try_charge(self.store.read(|db| find_charge(db, charge_id))?).await?;
        self.pacing.end_attempt(&charge, self.clock.monotonic());
        Ok(())
    }
}
