//! The shop's offers, and which of them a product is in at this moment.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveTime, Weekday};
use derive_new::new;
use sello_core::{
    Message,
    audit::AuditEvent,
    label, limits, message,
    money::{Currency, Percent},
    number::Number,
    offers::{Deal, Hours, Phase, Schedule, Terms},
    text,
};
use sello_ledger::{Listed, Offer, Page, Product, Read, Targets, Time};
use sello_runtime::{Clock, Error, Result, Store};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    catalogue::targets::{NamedTargets, TargetRequest},
    days,
    operator::{Manager, Operator},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    MultiBuy,
    Bundle,
    Percent,
    Price,
}

/// It has the figures that its kind needs, and no others.
#[derive(Debug)]
pub struct NewOffer {
    pub name: String,
    pub kind: OfferKind,
    pub buy: Option<Number>,
    pub pay: Option<Number>,
    pub quantity: Option<Number>,
    pub price: Option<Number>,
    pub percent: Option<Number>,
    pub targets: TargetRequest,
    pub first_day: Option<NaiveDate>,
    pub last_day: Option<NaiveDate>,
    pub weekdays: Vec<Weekday>,
    pub from_time: Option<NaiveTime>,
    pub to_time: Option<NaiveTime>,
}

#[derive(Debug)]
pub struct OfferDetails {
    pub offer: Offer,
    pub targets: NamedTargets,
    pub phase: Phase,
    pub currency: Currency,
}

#[derive(new)]
pub struct Offers {
    store: Store,
    clock: Arc<Clock>,
}

impl Offers {
    /// Newest first.
    pub fn list(&self, page: Page, _: &Operator) -> Result<Listed<OfferDetails>> {
        self.store.read_long(|db| {
            let offers = db.rules::<Offer>()?;
            let total = offers.len() as u32;
            let on_page = offers.into_iter().rev().skip(page.offset as usize).take(page.limit as usize);
            Ok(Listed { rows: on_page.map(|offer| self.details(db, offer)).collect::<Result<_>>()?, total })
        })
    }

    /// Replaces the offer `id`, or else adds one. Open baskets keep the terms that they were scanned under.
    pub fn save(&self, id: Option<Uuid>, new: &NewOffer, by: &Manager) -> Result<OfferDetails> {
        let name = text::required(label!("noun-name"), &new.name, limits::SHORT_NAME_CHARS)?;
        let targets = self.store.read_long(|db| new.targets.resolve(db))?;
        if targets == Targets::default() {
            return Err(invalid(message!("offer-needs-products")));
        }
        self.store.write(|tx| {
            let id = match id {
                Some(id) => find_offer(tx, id)?.terms.id,
                None if tx.rule_count::<Offer>()? < limits::OFFERS_PER_TENANT => tx.new_id()?,
                None => {
                    return Err(Error::conflict(
                        "too_many_offers",
                        message!("too-many-offers", most = limits::OFFERS_PER_TENANT),
                    ));
                }
            };
            let terms = Terms { id, name: name.clone(), deal: new.deal(tx.profile()?.currency)? };
            let offer = Offer { terms, schedule: new.schedule()? };
            tx.save_rule(&offer, &targets)?;
            tx.audit(by.actor(), AuditEvent::OfferSaved { name })?;
            self.details(tx, (offer, targets))
        })
    }

    pub fn remove(&self, id: Uuid, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            let name = find_offer(tx, id)?.terms.name;
            tx.remove_rule(id)?;
            tx.audit(by.actor(), AuditEvent::OfferRemoved { name })
        })
    }

    fn details(&self, db: &Read, (offer, targets): (Offer, Targets)) -> Result<OfferDetails> {
        let profile = db.profile()?;
        let phase = offer.schedule.phase(self.clock.now().with_timezone(&profile.time_zone).naive_local());
        Ok(OfferDetails { offer, targets: NamedTargets::of(db, targets)?, phase, currency: profile.currency })
    }
}

/// Of more than a line can keep, the newest.
pub(crate) fn running_for(db: &Read, product: &Product, now: Time) -> Result<Vec<Terms>> {
    let offers = db.rules_for::<Offer>(product)?;
    if offers.is_empty() {
        return Ok(Vec::new());
    }
    let local = now.with_timezone(&db.profile()?.time_zone).naive_local();
    let running = offers.into_iter().rev().filter(|offer| offer.schedule.phase(local) == Phase::Running);
    Ok(running.take(limits::OFFERS_PER_LINE).map(|offer| offer.terms).collect())
}

fn find_offer(db: &Read, id: Uuid) -> Result<Offer> {
    Ok(db.rule(id)?.ok_or(Error::NotFound(label!("noun-offer")))?.0)
}

fn invalid(message: Message) -> Error {
    Error::invalid("invalid_offer", message)
}

fn units(typed: Number) -> Result<u32> {
    let units = typed.scaled(0).and_then(|units| u32::try_from(units).ok());
    let units = units.filter(|units| (1..=limits::UNITS_PER_DEAL).contains(units));
    units.ok_or_else(|| invalid(message!("offer-units-invalid", most = limits::UNITS_PER_DEAL)))
}

impl NewOffer {
    fn deal(&self, currency: Currency) -> Result<Deal> {
        let deal = match (self.kind, self.buy, self.pay, self.quantity, self.price, self.percent) {
            (OfferKind::MultiBuy, Some(buy), Some(pay), None, None, None) => {
                Deal::MultiBuy { buy: units(buy)?, pay: units(pay)? }
            }
            (OfferKind::Bundle, None, None, Some(quantity), Some(price), None) => {
                Deal::Bundle { quantity: units(quantity)?, price: currency.amount(price)? }
            }
            (OfferKind::Percent, None, None, None, None, Some(percent)) => {
                Deal::Percent { percent: percent.try_into()? }
            }
            (OfferKind::Price, None, None, None, Some(price), None) => Deal::Price { price: currency.amount(price)? },
            _ => return Err(invalid(message!("offer-figures-invalid"))),
        };
        match deal {
            Deal::MultiBuy { buy, pay } if pay >= buy => Err(invalid(message!("offer-saves-nothing"))),
            Deal::Percent { percent: Percent::ZERO } => Err(invalid(message!("offer-saves-nothing"))),
            deal => Ok(deal),
        }
    }

    fn schedule(&self) -> Result<Schedule> {
        let Self { first_day, last_day, .. } = *self;
        for day in first_day.into_iter().chain(last_day) {
            days::check_plausible(day).map_err(|_| invalid(message!("offer-days-invalid")))?;
        }
        if first_day.zip(last_day).is_some_and(|(first, last)| last < first) {
            return Err(invalid(message!("offer-days-invalid")));
        }
        let hours = match (self.from_time, self.to_time) {
            (None, None) => None,
            (Some(from), Some(to)) if from != to => Some(Hours { from, to }),
            _ => return Err(invalid(message!("offer-hours-invalid"))),
        };
        let mut weekdays = self.weekdays.clone();
        weekdays.sort_by_key(Weekday::num_days_from_monday);
        weekdays.dedup();
        Ok(Schedule { first_day, last_day, weekdays, hours })
    }
}
