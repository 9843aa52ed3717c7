//! Turns the digest's totals for a period into its figures.

use std::{cmp::Reverse, collections::BTreeMap};

use sello_core::{
    actor::Agent,
    language::Language,
    money::{Money, Percent, Quantity},
    number::Number,
    stock::LossReason,
};
use sello_ledger::{Dimension, Figures, Outage, Period, Read, SoldAs, StockMovement, TenantProfile, Time, Total};
use sello_runtime::Result;

use crate::{
    days::{self, period_before},
    lookup::find_product,
    reports::figures::{
        Analytics, Figure, FiscalHealth, LatencyBand, Loss, OutageView, PreviousPeriod, RejectionCount,
    },
};

pub(super) struct Tally<'a> {
    pub db: &'a Read<'a>,
    pub profile: &'a TenantProfile,
    pub period: Period,
    pub language: Language,
    pub now: Time,
    pub shows_costs: bool,
}

impl Tally<'_> {
    pub fn analytics(&self) -> Result<Analytics> {
        let by_day = self.totals(Dimension::Day)?;
        let mut rates = self.totals(Dimension::TaxRate)?;
        rates.sort_by_key(|rate| rate.key.parse::<Percent>().ok());
        let products = self.of_goods(self.largest_first(Dimension::Product)?).into_iter();
        let cashiers = self.figures(self.largest_first(Dimension::Cashier)?).into_iter();
        let before = Self { period: period_before(self.period), ..*self };
        Ok(Analytics {
            from: self.period.from,
            to: self.period.to,
            environment: self.period.environment,
            currency: self.profile.currency.code().to_owned(),
            total: self.total(&by_day),
            average_basket: self.average_basket()?,
            previous: PreviousPeriod {
                from: before.period.from,
                to: before.period.to,
                total: before.total(&before.totals(Dimension::Day)?),
                average_basket: before.average_basket()?,
            },
            days: self.of_goods(self.every_day(&by_day)),
            hours: self.figures(self.totals(Dimension::Hour)?),
            products: products.map(|figure| self.name_product(figure)).collect::<Result<_>>()?,
            categories: self.of_goods(self.largest_first(Dimension::Category)?),
            cashiers: cashiers.map(|figure| self.name_cashier(figure)).collect(),
            tenders: self.figures(self.largest_first(Dimension::Tender)?),
            tender_kinds: self.figures(self.largest_first(Dimension::TenderKind)?),
            tax_rates: self.figures(rates),
            offers: self.figures(self.largest_first(Dimension::Offer)?),
            losses: if self.shows_costs { self.losses()? } else { Vec::new() },
            fiscal: self.fiscal_health()?,
        })
    }

    fn totals(&self, dimension: Dimension) -> Result<Vec<Total>> {
        Ok(self.db.totals(self.period, dimension)?)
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

    fn average_basket(&self) -> Result<Option<String>> {
        let Figures { count, amount, .. } = Figures::sum(&self.totals(Dimension::Basket)?);
        Ok(amount.mean_of(count).map(|mean| self.profile.currency.show(mean)))
    }

    fn largest_first(&self, dimension: Dimension) -> Result<Vec<Total>> {
        let mut totals = self.totals(dimension)?;
        totals.sort_by_key(|total| Reverse(total.figures.amount));
        Ok(totals)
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

    fn losses(&self) -> Result<Vec<Loss>> {
        let (start, end) = days::span_of(self.period, self.profile.time_zone);
        let mut sums: BTreeMap<LossReason, (Quantity, Money)> = BTreeMap::new();
        for StockMovement { change, cost, reason, .. } in self.db.losses(start, end)? {
            let lost = Quantity(-change.0);
            let (quantity, value) =
                sums.entry(reason.unwrap_or(LossReason::Unexplained)).or_insert((Quantity(0), Money::ZERO));
            quantity.0 += lost.0;
            value.increase_by(cost.map_or(Money::ZERO, |cost| cost.of(lost)))?;
        }
        let mut sums = Vec::from_iter(sums);
        sums.sort_by_key(|(_, (_, value))| Reverse(*value));
        let loss = |(reason, (quantity, value)): (LossReason, (Quantity, Money))| Loss {
            reason,
            quantity: quantity.to_string(),
            cost: self.profile.currency.show(value),
        };
        Ok(sums.into_iter().map(loss).collect())
    }

    fn name_product(&self, figure: Figure) -> Result<Figure> {
        Ok(match SoldAs::from_key(&figure.key) {
            SoldAs::OpenItem(description) => Figure { key: description.into(), ..figure },
            SoldAs::Product(id) => {
                let product = find_product(self.db, id)?;
                Figure { key: product.name, product_id: Some(id), sku: Some(product.sku), ..figure }
            }
        })
    }

    fn name_cashier(&self, figure: Figure) -> Figure {
        Figure { key: Agent::from_name(&figure.key).shown().render(self.language), ..figure }
    }

    fn fiscal_health(&self) -> Result<FiscalHealth> {
        let outcomes = self.totals(Dimension::Outcome)?;
        let latency = self.totals(Dimension::Latency)?;
        let answers = Figures::sum(&latency);
        let band = |total: &Total| LatencyBand { up_to_ms: total.key.parse().unwrap_or(0), count: total.figures.count };
        let (outages, outage_s) = self.outages()?;
        Ok(FiscalHealth {
            stamped_percent: stamped_percent(&outcomes),
            outcomes: self.figures(outcomes),
            mean_latency_ms: answers.quantity.0.checked_div(answers.count),
            latency: latency.iter().map(band).collect(),
            outages,
            outage_s,
            rejections: self.rejections()?,
        })
    }

    /// With how many seconds of the period they cover.
    fn outages(&self) -> Result<(Vec<OutageView>, i64)> {
        let (start, end) = days::span_of(self.period, self.profile.time_zone);
        let mut seconds = 0;
        let mut views = Vec::new();
        for Outage { message, started_at, ended_at } in self.db.outages(self.period.environment, start, end)? {
            let within = ended_at.unwrap_or(self.now).min(end) - started_at.max(start);
            seconds += within.num_seconds().max(0);
            views.push(OutageView { message: message.render(self.language), started_at, ended_at });
        }
        Ok((views, seconds))
    }

    fn rejections(&self) -> Result<Vec<RejectionCount>> {
        let mut totals = self.totals(Dimension::Rejection)?;
        totals.sort_by_key(|total| Reverse(total.figures.count));
        let counts = totals.iter().map(|total| {
            let (code, message) = total.key.split_once(' ').unwrap_or((&total.key, ""));
            RejectionCount { code: code.into(), message: message.into(), count: total.figures.count }
        });
        Ok(counts.collect())
    }
}

/// Of the sales that waited for a stamp.
fn stamped_percent(outcomes: &[Total]) -> Option<String> {
    let stamped: i64 = outcomes.iter().filter(|total| total.key == "stamped").map(|total| total.figures.count).sum();
    let waited: i64 = outcomes.iter().filter(|total| total.key != "issued").map(|total| total.figures.count).sum();
    let permille = (stamped * 1_000).checked_div(waited)?;
    Some(Number::from_scaled(permille, 1).to_string())
}
