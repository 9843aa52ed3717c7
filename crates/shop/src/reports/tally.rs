//! Turns the digest's totals for a period into its figures.

use std::cmp::Reverse;

use chrono::Days;
use sello_core::{actor::Agent, language::Language, money::Percent, number::Number};
use sello_ledger::{Dimension, Outage, Period, Read, SoldAs, TenantProfile, Time, Total};
use sello_runtime::Result;

use crate::{
    days,
    lookup::find_product,
    reports::figures::{Analytics, Figure, FiscalHealth, LatencyBand, OutageView, RejectionCount},
};

pub(super) struct Tally<'a> {
    pub db: &'a Read<'a>,
    pub profile: &'a TenantProfile,
    pub period: Period,
    pub language: Language,
    pub now: Time,
}

impl Tally<'_> {
    pub fn analytics(&self) -> Result<Analytics> {
        let by_day = self.totals(Dimension::Day)?;
        let mut rates = self.totals(Dimension::TaxRate)?;
        rates.sort_by_key(|rate| rate.key.parse::<Percent>().ok());
        let products = self.largest_first(Dimension::Product)?.into_iter().map(|figure| self.name_product(figure));
        let cashiers = self.largest_first(Dimension::Cashier)?.into_iter().map(|figure| self.name_cashier(figure));
        Ok(Analytics {
            from: self.period.from,
            to: self.period.to,
            environment: self.period.environment,
            currency: self.profile.currency.code().to_owned(),
            total: Figure::of(Total::of(String::new(), &by_day), self.profile.currency),
            days: self.figures(self.every_day(&by_day)),
            hours: self.figures(self.totals(Dimension::Hour)?),
            products: products.collect::<Result<_>>()?,
            categories: self.largest_first(Dimension::Category)?,
            cashiers: cashiers.collect(),
            tenders: self.largest_first(Dimension::Tender)?,
            tax_rates: self.figures(rates),
            offers: self.largest_first(Dimension::Offer)?,
            fiscal: self.fiscal_health()?,
        })
    }

    fn totals(&self, dimension: Dimension) -> Result<Vec<Total>> {
        Ok(self.db.totals(self.period, dimension)?)
    }

    fn figures(&self, totals: Vec<Total>) -> Vec<Figure> {
        totals.into_iter().map(|total| Figure::of(total, self.profile.currency)).collect()
    }

    fn largest_first(&self, dimension: Dimension) -> Result<Vec<Figure>> {
        let mut totals = self.totals(dimension)?;
        totals.sort_by_key(|total| Reverse(total.amount));
        Ok(self.figures(totals))
    }

    /// `with_sales` is in order of date.
    fn every_day(&self, with_sales: &[Total]) -> Vec<Total> {
        let total_of = |day: String| match with_sales.binary_search_by(|total| total.key.cmp(&day)) {
            Ok(at) => with_sales[at].clone(),
            Err(_) => Total::of(day, &[]),
        };
        let days = self.period.from.iter_days().take_while(|day| *day <= self.period.to);
        days.map(|day| total_of(day.to_string())).collect()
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
        let answers = Total::of(String::new(), &latency);
        let band = |total: &Total| LatencyBand { up_to_ms: total.key.parse().unwrap_or(0), count: total.count };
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
        let start = days::start_of(self.period.from, self.profile.time_zone);
        let end = days::start_of(self.period.to + Days::new(1), self.profile.time_zone);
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
        totals.sort_by_key(|total| Reverse(total.count));
        let counts = totals.iter().map(|total| {
            let (code, message) = total.key.split_once(' ').unwrap_or((&total.key, ""));
            RejectionCount { code: code.into(), message: message.into(), count: total.count }
        });
        Ok(counts.collect())
    }
}

/// Of the sales that waited for a stamp.
fn stamped_percent(outcomes: &[Total]) -> Option<String> {
    let stamped: i64 = outcomes.iter().filter(|total| total.key == "stamped").map(|total| total.count).sum();
    let waited: i64 = outcomes.iter().filter(|total| total.key != "issued").map(|total| total.count).sum();
    let permille = (stamped * 1_000).checked_div(waited)?;
    Some(Number::from_scaled(permille, 1).to_string())
}
