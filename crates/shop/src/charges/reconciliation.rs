//! Compares a day's charges with each provider's own list.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{NaiveDate, TimeDelta};
use derive_new::new;
use sello_core::{
    Message,
    charge::{Charge, Holder, Status},
    money::{Currency, Money},
};
use sello_engine::Connections;
use sello_ledger::{Period, Time};
use sello_payments::{PROVIDERS, Provider, Rules, Span, Takings};
use sello_runtime::{Error, Result, Store};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{days, operator::Viewer};

/// A charge that starts just before midnight is paid just after, and the two clocks differ.
const OVERLAP: TimeDelta = TimeDelta::hours(1);

#[derive(Debug)]
pub struct Reconciled {
    pub provider: Rules,
    pub currency: Currency,
    /// Or why the provider's list could not be had.
    pub comparison: Result<Comparison, Message>,
}

/// `here` is what the sales come to and `there` what the provider holds, both after refunds.
#[derive(Debug, Default)]
pub struct Comparison {
    pub matched: usize,
    pub here: Money,
    pub there: Money,
    /// Oldest first.
    pub differences: Vec<Difference>,
}

#[derive(Debug)]
pub struct Difference {
    pub kind: DifferenceKind,
    pub at: Time,
    pub charge_id: Option<Uuid>,
    pub sale_id: Option<Uuid>,
    pub reference: Option<String>,
    pub here: Money,
    pub there: Money,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DifferenceKind {
    /// The provider lists no such payment.
    OnlyHere,
    /// It was taken outside Sello, by a static PIX code, or in records that are lost.
    OnlyThere,
    AmountDiffers,
    /// A refund has not gone through.
    StillOwed,
    /// It was paid, and lies on a basket or came with a restore.
    NoSale,
    /// Sello does not know whether it was paid.
    Unknown,
}

#[derive(new)]
pub struct Reconciliation {
    store: Store,
    connections: Arc<Connections>,
}

impl Reconciliation {
    /// One for each provider that the shop has an account with, or charged through around that day.
    pub async fn of_day(&self, day: NaiveDate, _: &Viewer) -> Result<Vec<Reconciled>> {
        days::check_plausible(day)?;
        let profile = self.store.read(|db| Ok(db.profile()?))?;
        let (from, to) =
            days::span_of(Period { environment: profile.environment, from: day, to: day }, profile.time_zone);
        let (charges, accounts) = self
            .store
            .read_long(|db| Ok((db.charges_between(from - OVERLAP, to + OVERLAP)?, db.payment_accounts()?)))?;
        let mut reconciled = Vec::new();
        for provider in PROVIDERS {
            let rules = provider.rules();
            let own: Vec<&Charge> = charges.iter().filter(|charge| charge.route.provider == rules.name).collect();
            if own.is_empty() && !accounts.iter().any(|account| account.provider == rules.name) {
                continue;
            }
            let comparison = match self.list(provider, from - OVERLAP..to + OVERLAP).await {
                Ok(takings) => Ok(compare(&own, takings, &(from..to))?),
                Err(Error::Conflict { message, .. }) => Err(message),
                Err(error) => return Err(error),
            };
            reconciled.push(Reconciled { provider: rules, currency: profile.currency, comparison });
        }
        Ok(reconciled)
    }

    async fn list(&self, provider: &dyn Provider, span: Span) -> Result<Vec<Takings>> {
        self.connections.ask(provider, |account| provider.list(span, account)).await
    }
}

/// A payment that both know counts on the day of its charge.
fn compare(charges: &[&Charge], takings: Vec<Takings>, day: &Span) -> Result<Comparison> {
    let mut theirs: BTreeMap<String, Takings> = takings.into_iter().map(|one| (one.payment_id.clone(), one)).collect();
    let mut comparison = Comparison::default();
    for charge in charges {
        let listed = charge.approval().and_then(|approval| theirs.remove(&approval.payment_id));
        let is_void = charge.status() == Status::Declined && charge.sale_id().is_none();
        if day.contains(&charge.made_at) && !is_void {
            comparison.count_charge(charge, listed)?;
        }
    }
    for Takings { reference, at, amount, refunded, .. } in theirs.into_values().filter(|one| day.contains(&one.at)) {
        let there = amount.minus(refunded)?;
        comparison.there.increase_by(there)?;
        let kind = DifferenceKind::OnlyThere;
        comparison.differences.push(Difference {
            kind,
            at,
            charge_id: None,
            sale_id: None,
            reference: Some(reference),
            here: Money::ZERO,
            there,
        });
    }
    comparison.differences.sort_by_key(|difference| difference.at);
    Ok(comparison)
}

impl Comparison {
    fn count_charge(&mut self, charge: &Charge, listed: Option<Takings>) -> Result<()> {
        let refunded = listed.as_ref().map(|listed| listed.refunded).filter(|refunded| charge.explains(*refunded));
        let lacks_sale = matches!(charge.holder, Holder::Basket | Holder::Manager);
        let here = match charge.approval() {
            _ if lacks_sale => Money::ZERO,
            Some(_) => charge.amount.minus(refunded.unwrap_or(charge.paid_back()))?.minus(charge.still_owed())?,
            None if charge.sale_id().is_some() => charge.amount.minus(charge.amount_to_return())?,
            None => Money::ZERO,
        };
        let there = listed.as_ref().map_or(Ok(Money::ZERO), |listed| listed.amount.minus(listed.refunded))?;
        self.here.increase_by(here)?;
        self.there.increase_by(there)?;
        let kind = match &listed {
            _ if charge.status() == Status::Declined => DifferenceKind::OnlyHere,
            _ if charge.approval().is_none() => DifferenceKind::Unknown,
            None if lacks_sale => DifferenceKind::OnlyHere,
            Some(_) if lacks_sale => DifferenceKind::NoSale,
            _ if here == there => {
                self.matched += 1;
                return Ok(());
            }
            None => DifferenceKind::OnlyHere,
            Some(_) if charge.still_owed() > Money::ZERO => DifferenceKind::StillOwed,
            Some(_) => DifferenceKind::AmountDiffers,
        };
        let reference = listed.map(|listed| listed.reference);
        self.differences.push(Difference {
            kind,
            at: charge.made_at,
            charge_id: Some(charge.id),
            sale_id: charge.sale_id(),
            reference,
            here,
            there,
        });
        Ok(())
    }
}
