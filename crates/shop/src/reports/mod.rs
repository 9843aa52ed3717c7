//! What the shop sold, and how its authority behaved, by the shop's own days.

mod archive;
mod paper;

use std::{sync::Arc, time::Duration};

use chrono::{Datelike, Days, NaiveDate, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use sello_core::{number::Number, sale::Environment};
use sello_ledger::{Dimension, Outage, Period, Read, SoldAs, Time, Total};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Error, Result};

const DIGEST_GAP: Duration = Duration::from_secs(10);
const LONGEST_PERIOD_DAYS: i64 = 3_660;

/// Refunds count against sales. Reversed sales are in nothing but the outcomes.
#[derive(Serialize, ToSchema)]
pub struct Analytics {
    #[schema(value_type = String, format = Date)]
    pub from: NaiveDate,
    #[schema(value_type = String, format = Date)]
    pub to: NaiveDate,
    pub environment: Environment,
    pub currency: String,
    pub total: Figure,
    /// Every day of the period, by date.
    pub days: Vec<Figure>,
    /// `00` to `23`, for hours with sales.
    pub hours: Vec<Figure>,
    /// Largest first, as are the next three.
    pub products: Vec<Figure>,
    pub categories: Vec<Figure>,
    pub cashiers: Vec<Figure>,
    /// By method. The key `rounding` stands for what cash rounding forgave, so that these too come to the total.
    pub tenders: Vec<Figure>,
    pub tax_rates: Vec<Figure>,
    pub fiscal: FiscalHealth,
}

#[derive(Serialize, ToSchema)]
pub struct Figure {
    pub key: String,
    /// For a product of the catalogue, whose present name is the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sku: Option<String>,
    /// Sales; for products and categories their lines, and for tenders their payments.
    pub count: i64,
    pub quantity: String,
    /// With tax.
    pub amount: String,
    /// For a product, category or tender, its share of each sale's.
    pub tax: String,
}

#[derive(Serialize, ToSchema)]
pub struct FiscalHealth {
    /// By outcome at the counter.
    pub outcomes: Vec<Figure>,
    /// Of the sales that waited for a stamp. Null if none did.
    pub stamped_percent: Option<String>,
    pub mean_latency_ms: Option<i64>,
    pub latency: Vec<LatencyBand>,
    /// Newest first.
    pub outages: Vec<Outage>,
    /// How much of the period they cover.
    pub outage_s: i64,
    /// Most frequent first.
    pub rejections: Vec<Rejection>,
}

#[derive(Serialize, ToSchema)]
pub struct LatencyBand {
    pub up_to_ms: u32,
    pub count: i64,
}

#[derive(Serialize, ToSchema)]
pub struct Rejection {
    pub code: String,
    pub message: String,
    pub count: i64,
}

/// Where a clock change skips midnight, the day starts at one.
pub(crate) fn start_of(day: NaiveDate, zone: Tz) -> Time {
    let at = |hour| zone.from_local_datetime(&(day.and_time(NaiveTime::MIN) + TimeDelta::hours(hour))).earliest();
    at(0).or(at(1)).map_or(day.and_time(NaiveTime::MIN).and_utc(), |start| start.to_utc())
}

impl Account {
    pub(crate) async fn keep_digest(self: Arc<Self>) {
        while self.pause(DIGEST_GAP).await {
            self.catch_up().unwrap_or_else(|error| tracing::warn!(%error, "the digest could not be kept"));
        }
    }

    /// Brings the digest up to where the journal is now.
    pub fn catch_up(&self) -> Result<()> {
        if self.read(|db| Ok(db.digest_lag(self.id)?))? == 0 {
            return Ok(());
        }
        self.services.ledger.write_in_steps(|tx| Ok(!self.services.stop.is_cancelled() && tx.digest_some(self.id)?))
    }

    /// Those who have made a sale, by name.
    pub fn cashiers(&self) -> Result<Vec<String>> {
        self.catch_up()?;
        self.read_long(|db| Ok(db.cashiers(self.id, db.tenant(self.id)?.environment)?))
    }

    fn with_product(&self, db: &Read, figure: Figure) -> Result<Figure> {
        Ok(match SoldAs::from_key(&figure.key) {
            SoldAs::OpenItem(description) => Figure { key: description.into(), ..figure },
            SoldAs::Product(id) => {
                let product = db.product(self.id, id)?.ok_or(Error::NotFound("product"))?;
                Figure { key: product.name, product_id: Some(id), sku: Some(product.sku), ..figure }
            }
        })
    }

    /// By default the last 30 days, in the shop's present environment.
    pub fn analytics(
        &self,
        from: Option<NaiveDate>,
        to: Option<NaiveDate>,
        environment: Option<Environment>,
    ) -> Result<Analytics> {
        let (tenant, now) = (self.tenant()?, self.now());
        let to = to.unwrap_or(now.with_timezone(&tenant.time_zone).date_naive());
        let from = from.or(to.checked_sub_days(Days::new(29))).unwrap_or(to);
        let is_plausible = |day: NaiveDate| (1970..3000).contains(&day.year());
        if !(0..LONGEST_PERIOD_DAYS).contains(&(to - from).num_days()) || !is_plausible(from) || !is_plausible(to) {
            return Err(Error::invalid("invalid_period", "A period runs forwards, and for at most ten years."));
        }
        self.catch_up()?;
        let period = Period { environment: environment.unwrap_or(tenant.environment), from, to };
        let (start, end) = (start_of(from, tenant.time_zone), start_of(to + Days::new(1), tenant.time_zone));
        let figure = |total: Total| Figure {
            key: total.key,
            product_id: None,
            sku: None,
            count: total.count,
            quantity: total.quantity.to_string(),
            amount: tenant.currency.show(total.amount),
            tax: tenant.currency.show(total.tax),
        };
        self.read_long(|db| {
            let totals = |dimension| db.totals(self.id, period, dimension);
            let in_order = |totals: Vec<Total>| totals.into_iter().map(figure).collect::<Vec<_>>();
            let ranked = |dimension| {
                let mut totals = totals(dimension)?;
                totals.sort_by_key(|total| std::cmp::Reverse(total.amount));
                Ok::<_, Error>(in_order(totals))
            };
            let mut rates = totals(Dimension::TaxRate)?;
            rates.sort_by_key(|rate| rate.key.parse::<Number>().ok().and_then(|rate| rate.scaled(4)));
            let sold = totals(Dimension::Day)?;
            let on = |day: String| {
                sold.binary_search_by(|it| it.key.cmp(&day)).map_or(Total::of(day, &[]), |at| sold[at].clone())
            };

            let (outcomes, latency, mut rejections) =
                (totals(Dimension::Outcome)?, totals(Dimension::Latency)?, totals(Dimension::Rejection)?);
            let count =
                |wanted: fn(&str) -> bool| outcomes.iter().filter(|it| wanted(&it.key)).map(|it| it.count).sum::<i64>();
            let stamped_permille =
                (count(|outcome| outcome == "stamped") * 1_000).checked_div(count(|outcome| outcome != "issued"));
            let answers = Total::of(String::new(), &latency);
            let outages = db.outages(self.id, period.environment, start, end)?;
            let length = |outage: &Outage| {
                (outage.ended_at.unwrap_or(now).min(end) - outage.started_at.max(start)).num_seconds().max(0)
            };
            rejections.sort_by_key(|total| std::cmp::Reverse(total.count));
            let rejection = |Total { key, count, .. }: Total| {
                let (code, message) = key.split_once(' ').unwrap_or((&key, ""));
                Rejection { code: code.into(), message: message.into(), count }
            };
            Ok(Analytics {
                from,
                to,
                environment: period.environment,
                currency: tenant.currency.code().to_owned(),
                total: figure(Total::of(String::new(), &sold)),
                days: from.iter_days().take_while(|day| *day <= to).map(|day| figure(on(day.to_string()))).collect(),
                hours: in_order(totals(Dimension::Hour)?),
                products: ranked(Dimension::Product)?
                    .into_iter()
                    .map(|it| self.with_product(db, it))
                    .collect::<Result<_>>()?,
                categories: ranked(Dimension::Category)?,
                cashiers: ranked(Dimension::Cashier)?,
                tenders: ranked(Dimension::Tender)?,
                tax_rates: in_order(rates),
                fiscal: FiscalHealth {
                    stamped_percent: stamped_permille.map(|permille| Number::from_scaled(permille, 1).to_string()),
                    outcomes: in_order(outcomes),
                    mean_latency_ms: answers.quantity.0.checked_div(answers.count),
                    latency: latency
                        .iter()
                        .map(|band| LatencyBand { up_to_ms: band.key.parse().unwrap_or(0), count: band.count })
                        .collect(),
                    outage_s: outages.iter().map(length).sum(),
                    outages,
                    rejections: rejections.into_iter().map(rejection).collect(),
                },
            })
        })
    }
}
