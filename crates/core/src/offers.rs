//! Offers, and what they take off a basket.
//!
//! Each offer proposes a group of its dearest units that are still free. The group that saves the largest share of its
//! price is taken, until none saves anything. So a unit takes part in one offer, and the order of scanning plays no part.

mod schedule;

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeMap,
};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::schedule::{Hours, Phase, Schedule};
use crate::{
    invalid::Invalid,
    money::{Money, Percent, Quantity},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Deal {
    /// The cheapest of each group are free.
    MultiBuy {
        buy: u32,
        pay: u32,
    },
    Bundle {
        quantity: u32,
        price: Money,
    },
    Percent {
        percent: Percent,
    },
    /// For a unit, or for a kilogram.
    Price {
        price: Money,
    },
}

/// An offer as a basket keeps it, so that what was promised at the scan holds at the payment.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Terms {
    pub id: Uuid,
    pub name: String,
    pub deal: Deal,
}

/// What one offer took off one line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saving {
    pub offer_id: Uuid,
    pub name: String,
    pub amount: Money,
}

/// A line as offers see it. Extras are paid in full, and are no part of it.
#[derive(Debug, Clone)]
pub struct Lot<'a, Key> {
    /// Puts lots of one price in an order that does not depend on their scanning.
    pub key: Key,
    pub unit_price: Money,
    pub quantity: Quantity,
    /// For a weighed lot, what it comes to. It joins no group, and counts as one.
    pub weighed: Option<Money>,
    pub offers: &'a [Terms],
}

/// The units that an offer would take next.
struct Group {
    /// Each lot's place with how many of its units, dearest first.
    members: Vec<(usize, i64)>,
    /// What each member costs.
    prices: Vec<Money>,
    price: Money,
    saving: Money,
}

/// An offer with the places of its lots, dearest first.
struct Contender<'a> {
    terms: &'a Terms,
    lots: Vec<usize>,
    /// `None` once it can save no more.
    next: Option<Group>,
}

struct Shelf<'a, Key> {
    lots: &'a [Lot<'a, Key>],
    /// How many units of each lot no offer has taken.
    free: Vec<i64>,
}

/// For each lot, what its offers take off it.
pub fn savings<Key: Ord>(lots: &[Lot<Key>]) -> Result<Vec<Vec<Saving>>, Invalid> {
    let units = |lot: &Lot<Key>| if lot.weighed.is_some() { 1 } else { lot.quantity.0 / Quantity::ONE.0 };
    let mut shelf = Shelf { lots, free: lots.iter().map(units).collect() };
    let mut contenders = shelf.contenders()?;
    let mut savings = vec![Vec::new(); lots.len()];
    while let Some((terms, group)) = take_best(&mut contenders) {
        let repeats = shelf.repeats(&group);
        for (&(at, units), share) in group.members.iter().zip(group.saving.spread(&group.prices)) {
            shelf.free[at] -= units * repeats;
            add_saving(&mut savings[at], terms, share.times(Quantity(repeats * Quantity::ONE.0))?)?;
        }
        for contender in &mut contenders {
            let is_short = |next: &Group| next.members.iter().any(|&(at, units)| shelf.free[at] < units);
            if contender.terms == terms || contender.next.as_ref().is_some_and(is_short) {
                contender.next = shelf.propose(contender.terms.deal, &contender.lots)?;
            }
        }
    }
    Ok(savings)
}

/// Of equals, the older offer's.
fn take_best<'a>(contenders: &mut [Contender<'a>]) -> Option<(&'a Terms, Group)> {
    let proposing = contenders.iter_mut().filter(|contender| contender.next.is_some());
    let best = proposing.min_by(|one, other| match (&one.next, &other.next) {
        (Some(one), Some(other)) => other.compare_share(one),
        _ => Ordering::Equal,
    })?;
    Some((best.terms, best.next.take()?))
}

fn add_saving(savings: &mut Vec<Saving>, terms: &Terms, amount: Money) -> Result<(), Invalid> {
    match savings.iter_mut().find(|saving| saving.offer_id == terms.id) {
        Some(saving) => saving.amount.increase_by(amount)?,
        None if amount > Money::ZERO => savings.push(Saving { offer_id: terms.id, name: terms.name.clone(), amount }),
        None => {}
    }
    Ok(())
}

impl Group {
    fn compare_share(&self, other: &Self) -> Ordering {
        let product = |saving: Money, price: Money| i128::from(saving.0) * i128::from(price.0);
        product(self.saving, other.price).cmp(&product(other.saving, self.price))
    }
}

impl<'a, Key: Ord> Shelf<'a, Key> {
    fn contenders(&self) -> Result<Vec<Contender<'a>>, Invalid> {
        let mut dearest_first: Vec<usize> = (0..self.lots.len()).collect();
        dearest_first.sort_by_key(|&at| {
            let Lot { key, unit_price, quantity, weighed, offers } = &self.lots[at];
            (Reverse(unit_price), key, quantity, weighed, offers)
        });
        let mut by_offer = BTreeMap::<&Terms, Vec<usize>>::new();
        for at in dearest_first {
            let lot = &self.lots[at];
            let is_open = |terms: &&Terms| lot.weighed.is_none() || terms.deal.group_size().is_none();
            for terms in lot.offers.iter().filter(is_open) {
                by_offer.entry(terms).or_default().push(at);
            }
        }
        let contender = |(terms, lots): (&'a Terms, Vec<usize>)| {
            Ok(Contender { next: self.propose(terms.deal, &lots)?, terms, lots })
        };
        by_offer.into_iter().map(contender).collect()
    }

    fn propose(&self, deal: Deal, lots: &[usize]) -> Result<Option<Group>, Invalid> {
        let mut open = lots.iter().copied().filter(|&at| self.free[at] > 0);
        let Some(size) = deal.group_size() else {
            let groups = open.map(|at| self.group(deal, vec![(at, self.free[at])]));
            return groups.filter_map(Result::transpose).next().transpose();
        };
        let mut members = Vec::new();
        let mut missing = i64::from(size);
        while missing > 0 {
            let Some(at) = open.next() else { return Ok(None) };
            let units = missing.min(self.free[at]);
            members.push((at, units));
            missing -= units;
        }
        self.group(deal, members)
    }

    /// `None` if it saves nothing.
    fn group(&self, deal: Deal, members: Vec<(usize, i64)>) -> Result<Option<Group>, Invalid> {
        let quantity = |&(at, units): &(usize, i64)| match self.lots[at].weighed {
            Some(_) => self.lots[at].quantity,
            None => Quantity(units * Quantity::ONE.0),
        };
        let cost = |member: &(usize, i64)| {
            let lot = &self.lots[member.0];
            lot.weighed.map_or_else(|| lot.unit_price.times(quantity(member)), Ok)
        };
        let prices = members.iter().map(cost).collect::<Result<Vec<_>, _>>()?;
        let price = Money::sum(prices.iter().copied())?;
        let saving = match deal {
            Deal::MultiBuy { buy, pay } => self.cheapest(&members, buy.saturating_sub(pay))?,
            Deal::Bundle { price: asked, .. } => price.minus(asked)?,
            Deal::Percent { percent } => percent.of(price),
            Deal::Price { price: asked } if members.iter().any(|&(at, _)| self.lots[at].unit_price <= asked) => {
                Money::ZERO
            }
            Deal::Price { price: asked } => price.minus(asked.times(members.first().map_or(Quantity(0), quantity))?)?,
        };
        Ok((saving > Money::ZERO).then_some(Group { members, prices, price, saving }))
    }

    /// What the `count` cheapest units of a group cost.
    fn cheapest(&self, members: &[(usize, i64)], count: u32) -> Result<Money, Invalid> {
        let mut missing = i64::from(count);
        let mut sum = Money::ZERO;
        for &(at, units) in members.iter().rev() {
            let taken = missing.min(units);
            sum.increase_by(self.lots[at].unit_price.times(Quantity(taken * Quantity::ONE.0))?)?;
            missing -= taken;
        }
        Ok(sum)
    }

    /// How many such groups follow each other within one lot, which may hold thousands.
    fn repeats(&self, group: &Group) -> i64 {
        match group.members[..] {
            [(at, units)] => self.free[at] / units,
            _ => 1,
        }
    }
}

impl Deal {
    /// `None` if it needs no group.
    fn group_size(self) -> Option<u32> {
        match self {
            Self::MultiBuy { buy: size, .. } | Self::Bundle { quantity: size, .. } => Some(size.max(1)),
            Self::Percent { .. } | Self::Price { .. } => None,
        }
    }
}

#[cfg(test)]
pub(crate) mod tests;
