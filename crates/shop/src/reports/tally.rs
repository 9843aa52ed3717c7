//! Turns the totals for a period into its figures.

use std::{cmp::Reverse, collections::BTreeMap};

use sello_core::{actor::Agent, language::Language, money::Percent, number::Number};
use sello_ledger::{Dimension, Figures, Outage, Period, Read, SoldAs, TenantProfile, Time, Total};
use sello_runtime::Result;
use strum::IntoEnumIterator;
use uuid::Uuid;

use crate::{
    days::{self, period_before},
    lookup::find_product,
    reports::figures::{
        Analytics, Figure, FiscalHealth, LatencyBand, Loss, OutageView, PreviousPeriod, RejectionCount,
    },
};

/// What a report is made from: a shop's totals, or a chain's.
#[derive(Default)]
pub struct Takings {
    /// Each by key.
    pub totals: BTreeMap<Dimension, Vec<Total>>,
    /// Of the period before, for the dimensions that are [`Self::COMPARED`].
    pub before: BTreeMap<Dimension, Vec<Total>>,
    /// The name and SKU of each that was sold.
    pub products: BTreeMap<Uuid, (String, String)>,
    pub outages: Vec<Outage>,
}

pub struct Tally<'a> {
    pub takings: &'a Takings,
    pub profile: &'a TenantProfile,
    pub period: Period,
    pub language: Language,
    pub now: Time,
    pub shows_costs: bool,
}

impl Takings {
    pub const COMPARED: [Dimension; 2] = [Dimension::Day, Dimension::Basket];

    pub(super) fn read(db: &Read, period: Period) -> Result<Self> {
        let (start, end) = days::span_of(period, db.profile()?.time_zone);
        let mut takings = Self { outages: db.outages(period.environment, start, end)?, ..Self::default() };
        for dimension in Dimension::iter() {
            takings.totals.insert(dimension, db.totals(period, dimension)?);
        }
        for dimension in Self::COMPARED {
            takings.before.insert(dimension, db.totals(period_before(period), dimension)?);
        }
        let mut losses: BTreeMap<String, Figures> = BTreeMap::new();
        for Total { key, figures } in db.losses(start, end)?.iter().filter_map(|movement| movement.as_loss()) {
            losses.entry(key).and_modify(|sum| *sum = sum.plus(figures)).or_insert(figures);
        }
        takings
            .totals
            .insert(Dimension::Loss, losses.into_iter().map(|(key, figures)| Total { key, figures }).collect());
        for id in takings.product_ids() {
            let product = find_product(db, id)?;
            takings.products.insert(id, (product.name, product.sku));
        }
        Ok(takings)
    }

    pub fn product_ids(&self) -> Vec<Uuid> {
        let id_in = |total: &Total| match SoldAs::from_key(&total.key) {
            SoldAs::Product(id) => Some(id),
            SoldAs::OpenItem(_) => None,
        };
        self.totals.get(&Dimension::Product).into_iter().flatten().filter_map(id_in).collect()
    }
}

impl Tally<'_> {
    pub fn analytics(&self) -> Analytics {
        let by_day = self.totals(Dimension::Day);
        let mut rates = self.totals(Dimension::TaxRate);
        rates.sort_by_key(|rate| rate.key.parse::<Percent>().ok());
        let products = self.of_goods(self.largest_first(Dimension::Product)).into_iter();
        let cashiers = self.figures(self.largest_first(Dimension::Cashier)).into_iter();
        let Period { from, to, .. } = period_before(self.period);
        let before = |dimension| self.takings.before.get(&dimension).map_or(&[][..], Vec::as_slice);
        Analytics {
            from: self.period.from,
            to: self.period.to,
            environment: self.period.environment,
            currency: self.profile.currency.code().to_owned(),
            total: self.total(&by_day),
            average_basket: self.average_basket(&self.totals(Dimension::Basket)),
            previous: PreviousPeriod {
                from,
                to,
                total: self.total(before(Dimension::Day)),
                average_basket: self.average_basket(before(Dimension::Basket)),
            },
            days: self.of_goods(self.every_day(&by_day)),
            hours: self.figures(self.totals(Dimension::Hour)),
            products: products.map(|figure| self.name_product(figure)).collect(),
            categories: self.of_goods(self.largest_first(Dimension::Category)),
            cashiers: cashiers.map(|figure| self.name_cashier(figure)).collect(),
            tenders: self.figures(self.largest_first(Dimension::Tender)),
            tender_kinds: self.figures(self.largest_first(Dimension::TenderKind)),
            tax_rates: self.figures(rates),
            offers: self.figures(self.largest_first(Dimension::Offer)),
            losses: if self.shows_costs { self.losses() } else { Vec::new() },
            fiscal: self.fiscal_health(),
        }
    }

    fn totals(&self, dimension: Dimension) -> Vec<Total> {
        self.takings.totals.get(&dimension).cloned().unwrap_or_default()
    }

    fn figures(&self, totals: Vec<Total>) -> Vec<Figure> {
        totals.into_iter().map(|total| Figure::of(total, self.profile.currency)).collect()
    }

    fn of_goods(&self, totals: Vec<Total>) -> Vec<Figure> {
        totals.into_iter().map(|total| self.with_margin(total)).collect()
    }

    fn with_margin(&self, total: Total) -> Figure {
        let figure = if self.shows_costs { Figure::with_margin } else { Figure::of };
        figure(total, self.profile.currency)
    }

    fn total(&self, by_day: &[Total]) -> Figure {
        self.with_margin(Total { key: String::new(), figures: Figures::sum(by_day) })
    }

    fn average_basket(&self, baskets: &[Total]) -> Option<String> {
        let Figures { count, amount, .. } = Figures::sum(baskets);
        amount.mean_of(count).map(|mean| self.profile.currency.show(mean))
    }

    fn largest_first(&self, dimension: Dimension) -> Vec<Total> {
        let mut totals = self.totals(dimension);
        totals.sort_by_key(|total| Reverse(total.figures.amount));
        totals
    }

    /// `with_sales` is in order of date.
    fn every_day(&self, with_sales: &[Total]) -> Vec<Total> {
        let total_of = |day: String| match with_sales.binary_search_by(|total| total.key.cmp(&day)) {
            Ok(at) => with_sales[at].clone(),
            Err(_) => Total { key: day, figures: Figures::default() },
        };
        let days = self.period.from.iter_days().take_while(|day| *day <= self.period.to);
        days.map(|day| total_of(day.to_string())).collect()
    }

    fn losses(&self) -> Vec<Loss> {
        let with_reason = |Total { key, figures }| Some((key.parse().ok()?, figures));
        let mut sums: Vec<(_, Figures)> = self.totals(Dimension::Loss).into_iter().filter_map(with_reason).collect();
        sums.sort_by_key(|(reason, figures)| (Reverse(figures.cost), *reason));
        let loss = |(reason, Figures { quantity, cost, .. })| Loss {
            reason,
            quantity: quantity.to_string(),
            cost: self.profile.currency.show(cost),
        };
        sums.into_iter().map(loss).collect()
    }

    fn name_product(&self, figure: Figure) -> Figure {
        match SoldAs::from_key(&figure.key) {
            SoldAs::OpenItem(description) => Figure { key: description.into(), ..figure },
            SoldAs::Product(id) => {
                let (name, sku) = self.takings.products.get(&id).cloned().unwrap_or_default();
                Figure { key: name, product_id: Some(id), sku: Some(sku), ..figure }
            }
        }
    }

    fn name_cashier(&self, figure: Figure) -> Figure {
        Figure { key: Agent::from_name(&figure.key).shown().render(self.language), ..figure }
    }

    fn fiscal_health(&self) -> FiscalHealth {
        let outcomes = self.totals(Dimension::Outcome);
        let latency = self.totals(Dimension::Latency);
        let answers = Figures::sum(&latency);
        let band = |total: &Total| LatencyBand { up_to_ms: total.key.parse().unwrap_or(0), count: total.figures.count };
        let (outages, outage_s) = self.outages();
        FiscalHealth {
            stamped_percent: stamped_percent(&outcomes),
            outcomes: self.figures(outcomes),
            mean_latency_ms: answers.quantity.0.checked_div(answers.count),
            latency: latency.iter().map(band).collect(),
            outages,
            outage_s,
            rejections: self.rejections(),
        }
    }

    /// With how many seconds of the period they cover.
    fn outages(&self) -> (Vec<OutageView>, i64) {
        let (start, end) = days::span_of(self.period, self.profile.time_zone);
        let mut seconds = 0;
        let mut views = Vec::new();
        for Outage { message, started_at, ended_at } in self.takings.outages.iter().cloned() {
            let within = ended_at.unwrap_or(self.now).min(end) - started_at.max(start);
            seconds += within.num_seconds().max(0);
            views.push(OutageView { message: message.render(self.language), started_at, ended_at });
        }
        (views, seconds)
    }

    fn rejections(&self) -> Vec<RejectionCount> {
        let mut totals = self.totals(Dimension::Rejection);
        totals.sort_by_key(|total| Reverse(total.figures.count));
        let counts = totals.iter().map(|total| {
            let (code, message) = total.key.split_once(' ').unwrap_or((&total.key, ""));
            RejectionCount { code: code.into(), message: message.into(), count: total.figures.count }
        });
        counts.collect()
    }
}

/// Of the sales that waited for a stamp.
fn stamped_percent(outcomes: &[Total]) -> Option<String> {
    let stamped: i64 = outcomes.iter().filter(|total| total.key == "stamped").map(|total| total.figures.count).sum();
    let waited: i64 = outcomes.iter().filter(|total| total.key != "issued").map(|total| total.figures.count).sum();
    let permille = (stamped * 1_000).checked_div(waited)?;
    Some(Number::from_scaled(permille, 1).to_string())
}
