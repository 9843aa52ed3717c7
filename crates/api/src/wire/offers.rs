//! Offers.

use chrono::{NaiveDate, NaiveTime};
use o2o::o2o;
use sello_core::{number::Number, offers::Deal};
use sello_shop::{OfferDetails, OfferKind, TargetRequest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{lists::each, targets::TargetProduct};

/// The figures that its kind does not have are null.
#[derive(Serialize, ToSchema)]
pub struct Offer {
    id: Uuid,
    name: String,
    kind: OfferKind,
    buy: Option<u32>,
    pay: Option<u32>,
    quantity: Option<u32>,
    price: Option<String>,
    percent: Option<String>,
    skus: Vec<String>,
    products: Vec<TargetProduct>,
    categories: Vec<String>,
    first_day: Option<NaiveDate>,
    last_day: Option<NaiveDate>,
    weekdays: Vec<Weekday>,
    from_time: Option<String>,
    to_time: Option<String>,
    state: OfferState,
}

/// `multi_buy` has `buy` and `pay`; `bundle` has `quantity` and `price`; `percent` has `percent`; `price` has `price`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewOffer {
    name: String,
    kind: OfferKind,
    buy: Option<Number>,
    pay: Option<Number>,
    quantity: Option<Number>,
    price: Option<Number>,
    percent: Option<Number>,
    /// A parent's stands for its variants too.
    #[serde(default)]
    skus: Vec<String>,
    #[serde(default)]
    categories: Vec<String>,
    /// Days and times are the shop's own.
    first_day: Option<NaiveDate>,
    /// Included.
    last_day: Option<NaiveDate>,
    /// Every day, if there are none.
    #[serde(default)]
    weekdays: Vec<Weekday>,
    /// Such as `17:00`. Hours that cross midnight belong to the day on which they begin.
    #[schema(value_type = Option<String>)]
    from_time: Option<NaiveTime>,
    /// Not included.
    #[schema(value_type = Option<String>)]
    to_time: Option<NaiveTime>,
}

#[derive(Serialize, Deserialize, ToSchema, o2o)]
#[map_owned(chrono::Weekday)]
#[serde(rename_all = "snake_case")]
enum Weekday {
    Mon,
    Tue,
    Wed,
    Thu,
    Fri,
    Sat,
    Sun,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_core::offers::Phase)]
#[serde(rename_all = "snake_case")]
enum OfferState {
    Running,
    Waiting,
    Ended,
}

impl From<OfferDetails> for Offer {
    fn from(OfferDetails { offer, targets, phase, currency }: OfferDetails) -> Self {
        let sello_ledger::Offer { terms, schedule } = offer;
        let (kind, buy, pay, quantity, price, percent) = match terms.deal {
            Deal::MultiBuy { buy, pay } => (OfferKind::MultiBuy, Some(buy), Some(pay), None, None, None),
            Deal::Bundle { quantity, price } => (OfferKind::Bundle, None, None, Some(quantity), Some(price), None),
            Deal::Percent { percent } => (OfferKind::Percent, None, None, None, None, Some(percent)),
            Deal::Price { price } => (OfferKind::Price, None, None, None, Some(price), None),
        };
        let minute = |time: NaiveTime| time.format("%H:%M").to_string();
        Self {
            id: terms.id,
            name: terms.name,
            kind,
            buy,
            pay,
            quantity,
            price: price.map(|price| currency.show(price)),
            percent: percent.map(|percent| percent.to_string()),
            skus: targets.products.iter().map(|product| product.sku.clone()).collect(),
            products: each(targets.products),
            categories: targets.categories,
            first_day: schedule.first_day,
            last_day: schedule.last_day,
            weekdays: each(schedule.weekdays),
            from_time: schedule.hours.map(|hours| minute(hours.from)),
            to_time: schedule.hours.map(|hours| minute(hours.to)),
            state: phase.into(),
        }
    }
}

impl From<NewOffer> for sello_shop::NewOffer {
    fn from(new: NewOffer) -> Self {
        Self {
            name: new.name,
            kind: new.kind,
            buy: new.buy,
            pay: new.pay,
            quantity: new.quantity,
            price: new.price,
            percent: new.percent,
            targets: TargetRequest { skus: new.skus, categories: new.categories },
            first_day: new.first_day,
            last_day: new.last_day,
            weekdays: each(new.weekdays),
            from_time: new.from_time,
            to_time: new.to_time,
        }
    }
}
