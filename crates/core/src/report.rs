//! The figures of a shift. They are stored as JSON with amounts as text, so a Z report reads the same for ever.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    actor::Actor,
    balance::{BalanceEvent, BalanceTender},
    charge::{Charge, Status},
    exception::Exception,
    invalid::Invalid,
    money::{Currency, Money, Percent},
    sale::Sale,
    tender::{Method, Payment},
};

/// How a sale or refund counts in a shift.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Counted {
    Stamped,
    /// It has no number to list if another till has reversed it, since no stamp will come.
    Unstamped {
        number: Option<String>,
    },
    /// Made and reversed in this shift, so it counts for nothing.
    Reversed,
    /// Made in an earlier shift and reversed in this one, so it counts against this one.
    ReversedLater,
}

pub struct Drawer {
    pub float: Money,
    /// Cash put in, or taken out if negative.
    pub movements: Vec<Money>,
    pub counted: Option<Money>,
    pub exceptions: Vec<(Exception, Money)>,
    pub dealings: Vec<Dealing>,
    /// The till's, of any shift.
    pub unsettled_charges: Vec<Charge>,
}

/// A change to a balance at the till that is no sale, such as a gift card that was sold or a debt that was paid.
pub struct Dealing {
    pub event: BalanceEvent,
    /// What the holder gained.
    pub amount: Money,
    /// What came in for it, cash less the change.
    pub tenders: Vec<Payment>,
}

impl Drawer {
    pub fn expected(&self, cash_taken: Money) -> Result<Money, Invalid> {
        Money::sum(self.movements.iter().copied().chain([self.float, cash_taken, self.cash_for_balances()?]))
    }

    fn tenders_for_balances(&self) -> impl Iterator<Item = &Payment> {
        self.dealings.iter().flat_map(|dealing| &dealing.tenders)
    }

    fn cash_for_balances(&self) -> Result<Money, Invalid> {
        Money::sum(self.tenders_for_balances().filter(|paid| paid.method == Method::Cash).map(|paid| paid.amount))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Figures {
    pub currency: String,
    pub sales: Subtotal,
    pub refunds: Subtotal,
    /// Sales of earlier shifts that were reversed in this one.
    pub reversed_earlier: Subtotal,
    /// The three above together.
    pub net_total: String,
    pub rounding: String,
    pub tenders: Vec<TenderTotal>,
    pub taxes: Vec<TaxTotal>,
    pub stamped: Subtotal,
    pub unstamped: Subtotal,
    pub unstamped_numbers: Vec<String>,
    /// Blocked or cancelled within the shift, and in no other figure.
    pub reversed: Subtotal,
    pub float: String,
    pub cash_taken: String,
    pub cash_in: String,
    pub cash_out: String,
    pub expected_cash: String,
    pub counted_cash: Option<String>,
    /// Negative if the drawer is short.
    pub difference: Option<String>,
    /// Only the kinds that occurred. The reports of releases that kept none have none.
    #[serde(default)]
    pub exceptions: Vec<ExceptionTotal>,
    /// The part of the tender `other` that came from accounts, gift cards and exchanges.
    #[serde(default)]
    pub of_other: Vec<BalanceTenderTotal>,
    /// Gift cards sold, debts paid and the like, which are no takings.
    #[serde(default)]
    pub balances: Vec<BalanceTotal>,
    /// How those were paid for.
    #[serde(default)]
    pub balance_tenders: Vec<TenderTotal>,
    /// The cash among them, which is part of `expected_cash`. Null if there were none.
    #[serde(default)]
    pub cash_for_balances: Option<String>,
    /// The parts of the tenders `card` and `transfer` that were `debit`, `credit`, `pix` or `pix_static`.
    #[serde(default)]
    pub tender_kinds: Vec<TenderKindTotal>,
    /// The till's charges that still waited for their provider or for a manager.
    #[serde(default)]
    pub unsettled_charges: Vec<UnsettledCharge>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TenderKindTotal {
    pub method: Method,
    pub kind: String,
    pub amount: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct UnsettledCharge {
    pub id: uuid::Uuid,
    pub made_at: chrono::DateTime<chrono::Utc>,
    pub amount: String,
    pub state: Status,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BalanceTenderTotal {
    pub kind: BalanceTender,
    pub amount: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BalanceTotal {
    pub kind: BalanceEvent,
    pub count: usize,
    pub total: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ExceptionTotal {
    pub kind: Exception,
    pub count: usize,
    /// What was taken off a price, rung up, removed, handed back or overdrawn.
    pub total: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Subtotal {
    pub count: usize,
    pub total: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TenderTotal {
    pub method: Method,
    pub amount: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TaxTotal {
    pub percent: String,
    pub net: String,
    pub tax: String,
}

impl Subtotal {
    fn of(amounts: Vec<Money>, currency: Currency) -> Result<Self, Invalid> {
        Ok(Self { count: amounts.len(), total: currency.show(Money::sum(amounts)?) })
    }
}

impl Counted {
    fn weigh(&self, amount: Money) -> Option<Money> {
        match self {
            Self::Stamped | Self::Unstamped { .. } => Some(amount),
            Self::Reversed => None,
            Self::ReversedLater => Some(-amount),
        }
    }

    fn stands(&self) -> bool {
        matches!(self, Self::Stamped | Self::Unstamped { .. })
    }
}

pub fn figures(sales: &[(Sale, Counted)], drawer: &Drawer, currency: Currency) -> Result<Figures, Invalid> {
    let mut tenders: BTreeMap<Method, Money> = BTreeMap::new();
    let mut taxes: BTreeMap<Percent, (Money, Money)> = BTreeMap::new();
    for (sale, counted) in sales {
        let paid = sale.payments.iter().map(|payment| (payment.method, payment.amount));
        for (method, amount) in paid.chain((sale.change != Money::ZERO).then_some((Method::Cash, -sale.change))) {
            if let Some(amount) = counted.weigh(amount) {
                tenders.entry(method).or_default().increase_by(amount)?;
            }
        }
        for rate in &sale.taxes {
            if let Some((net, tax)) = counted.weigh(rate.net).zip(counted.weigh(rate.tax)) {
                let (net_sum, tax_sum) = taxes.entry(rate.percent).or_default();
                net_sum.increase_by(net)?;
                tax_sum.increase_by(tax)?;
            }
        }
    }

    let show = |amount| currency.show(amount);
    let sum =
        |part: fn(&Sale) -> Money| Money::sum(sales.iter().filter_map(|(sale, counted)| counted.weigh(part(sale))));
    let subtotal = |belongs: fn(&Sale, &Counted) -> bool| {
        let chosen = sales.iter().filter(|(sale, counted)| belongs(sale, counted));
        let totals: Vec<Money> =
            chosen.map(|(sale, counted)| counted.weigh(sale.total).unwrap_or(sale.total)).collect();
        Subtotal::of(totals, currency)
    };
    let (cash_in, cash_out): (Vec<Money>, Vec<Money>) =
        drawer.movements.iter().partition(|amount| **amount > Money::ZERO);
    let cash_taken = tenders.get(&Method::Cash).copied().unwrap_or_default();
    let expected = drawer.expected(cash_taken)?;
    let difference = match drawer.counted {
        Some(counted) => Some(counted.minus(expected)?),
        None => None,
    };
    let unstamped = |(_, counted): &(Sale, Counted)| {
        if let Counted::Unstamped { number } = counted { number.clone() } else { None }
    };
    let from_balances = sales.iter().flat_map(|(sale, counted)| {
        sale.payments.iter().filter_map(|paid| paid.balance_tender().zip(counted.weigh(paid.amount)))
    });
    let of_kinds = sales.iter().flat_map(|(sale, counted)| {
        sale.payments
            .iter()
            .filter_map(|paid| Some(((paid.method, paid.reported_kind()?), counted.weigh(paid.amount)?)))
    });
    let unsettled = |charge: &Charge| UnsettledCharge {
        id: charge.id,
        made_at: charge.made_at,
        amount: show(charge.amount),
        state: charge.status(),
    };
    let dealings = drawer.dealings.iter().map(|dealing| (dealing.event, dealing.amount));
    let for_balances = drawer.tenders_for_balances().map(|paid| (paid.method, paid.amount));
    Ok(Figures {
        currency: currency.code().to_owned(),
        sales: subtotal(|sale, counted| counted.stands() && sale.refund_of.is_none())?,
        refunds: subtotal(|sale, counted| counted.stands() && sale.refund_of.is_some())?,
        reversed_earlier: subtotal(|_, counted| *counted == Counted::ReversedLater)?,
        net_total: show(sum(|sale| sale.total)?),
        rounding: show(sum(|sale| sale.rounding)?),
        tenders: tenders.into_iter().map(|(method, amount)| TenderTotal { method, amount: show(amount) }).collect(),
        taxes: (taxes.into_iter())
            .map(|(percent, (net, tax))| TaxTotal { percent: percent.to_string(), net: show(net), tax: show(tax) })
            .collect(),
        stamped: subtotal(|_, counted| *counted == Counted::Stamped)?,
        unstamped: subtotal(|_, counted| matches!(counted, Counted::Unstamped { .. }))?,
        unstamped_numbers: sales.iter().filter_map(unstamped).collect(),
        reversed: subtotal(|_, counted| *counted == Counted::Reversed)?,
        float: show(drawer.float),
        cash_taken: show(cash_taken),
        cash_in: show(Money::sum(cash_in)?),
        cash_out: show(Money::sum(cash_out)?),
        expected_cash: show(expected),
        counted_cash: drawer.counted.map(show),
        difference: difference.map(show),
        exceptions: subtotals(drawer.exceptions.iter().copied(), currency, |kind, Subtotal { count, total }| {
            ExceptionTotal { kind, count, total }
        })?,
        of_other: subtotals(from_balances, currency, |kind, part| BalanceTenderTotal { kind, amount: part.total })?,
        balances: subtotals(dealings, currency, |kind, Subtotal { count, total }| BalanceTotal { kind, count, total })?,
        balance_tenders: subtotals(for_balances, currency, |method, part| TenderTotal { method, amount: part.total })?,
        cash_for_balances: Some(show(drawer.cash_for_balances()?)).filter(|_| !drawer.dealings.is_empty()),
        tender_kinds: subtotals(of_kinds, currency, |(method, kind), part| TenderKindTotal {
            method,
            kind: kind.into(),
            amount: part.total,
        })?,
        unsettled_charges: drawer.unsettled_charges.iter().map(unsettled).collect(),
    })
}

/// A row for each kind that occurs.
fn subtotals<Kind: Ord, Row>(
    amounts: impl Iterator<Item = (Kind, Money)>,
    currency: Currency,
    row: impl Fn(Kind, Subtotal) -> Row,
) -> Result<Vec<Row>, Invalid> {
    let mut by_kind: BTreeMap<Kind, Vec<Money>> = BTreeMap::new();
    for (kind, amount) in amounts {
        by_kind.entry(kind).or_default().push(amount);
    }
    by_kind.into_iter().map(|(kind, amounts)| Ok(row(kind, Subtotal::of(amounts, currency)?))).collect()
}

/// An X report is a look at an open shift. A Z report closes it and has a number.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub id: uuid::Uuid,
    /// Counts up for each till. Null on an X report.
    pub z_number: Option<u32>,
    pub shop_name: String,
    pub till_name: String,
    pub environment: crate::sale::Environment,
    #[serde(deserialize_with = "actor_or_name")]
    pub opened_by: Actor,
    pub opened_at: chrono::DateTime<chrono::Utc>,
    #[serde(deserialize_with = "actor_or_name")]
    pub made_by: Actor,
    pub made_at: chrono::DateTime<chrono::Utc>,
    pub figures: Figures,
}

/// Reports of format 3 and earlier hold only a name.
fn actor_or_name<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Actor, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum StoredActor {
        Name(String),
        Typed(Actor),
    }
    Ok(match StoredActor::deserialize(deserializer)? {
        StoredActor::Name(name) => Actor::from_stored_name(&name),
        StoredActor::Typed(actor) => actor,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_names_its_people_in_the_old_way_or_the_new() {
        let actor = Actor::from_stored_name("Ana, approved by Luis");
        assert!(actor.approved_by.is_some());
        for stored in [serde_json::json!("Ana, approved by Luis"), serde_json::json!(actor)] {
            assert_eq!(actor_or_name(stored).unwrap(), actor);
        }
    }
}
