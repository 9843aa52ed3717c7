//! Totals for reports, and the index that sales are searched by. Both follow the journal a little behind, so a
//! sale's commit pays for neither and a year's report reads days instead of sales.

use std::collections::BTreeMap;

use chrono::{NaiveDate, Timelike};
use rusqlite::params;
use sello_core::{
    document::State,
    money::{Money, Quantity},
    policy::Outcome,
    sale::{Customer, Environment},
    tender::Method,
    text,
};
use uuid::Uuid;

use crate::{
    Read, Result, Tenant, Time, Write,
    journal::Kind,
    sql::{Columns, first, name},
};

/// The upper ends of the bands that an authority's answers are counted in.
const LATENCY_BANDS_MS: [i64; 9] = [100, 250, 500, 1_000, 2_000, 3_000, 5_000, 10_000, 120_000];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Dimension {
    Day,
    Hour,
    Product,
    Category,
    Cashier,
    Tender,
    TaxRate,
    Outcome,
    /// The quantity is milliseconds.
    Latency,
    Rejection,
}

/// Local days, both included.
#[derive(Debug, Clone, Copy)]
pub struct Period {
    pub environment: Environment,
    pub from: NaiveDate,
    pub to: NaiveDate,
}

#[derive(Debug, Clone)]
pub struct Total {
    pub key: String,
    pub count: i64,
    pub quantity: Quantity,
    pub amount: Money,
    pub tax: Money,
}

impl Total {
    pub fn of(key: String, parts: &[Self]) -> Self {
        Self {
            key,
            count: parts.iter().map(|part| part.count).sum(),
            quantity: Quantity(parts.iter().map(|part| part.quantity.0).sum()),
            amount: parts.iter().map(|part| part.amount).sum(),
            tax: parts.iter().map(|part| part.tax).sum(),
        }
    }
}

/// Count, quantity, amount and tax, by environment, dimension, day and key.
type Sums = BTreeMap<(&'static str, Dimension, NaiveDate, String), [i64; 4]>;

fn add(
    sums: &mut Sums,
    (environment, day): (Environment, NaiveDate),
    dimension: Dimension,
    key: String,
    figures: [i64; 4],
) {
    let sum = sums.entry((name(environment), dimension, day, key)).or_default();
    sum.iter_mut().zip(figures).for_each(|(sum, figure)| *sum = sum.saturating_add(figure));
}

impl Read<'_> {
    fn digested(&self, tenant_id: Uuid) -> Result<i64> {
        Ok(self.find("SELECT position FROM digests WHERE tenant_id = ?", [tenant_id], first)?.unwrap_or(0))
    }

    /// How many links of the journal the digest is behind.
    pub fn digest_lag(&self, tenant_id: Uuid) -> Result<i64> {
        Ok(self.journal_head(tenant_id)?.0 - self.digested(tenant_id)?)
    }

    /// By key.
    pub fn totals(&self, tenant_id: Uuid, period: Period, dimension: Dimension) -> Result<Vec<Total>> {
        let sql = "SELECT key, sum(count) AS count, sum(quantity) AS quantity, sum(amount) AS amount, sum(tax) AS tax
                   FROM totals WHERE tenant_id = ? AND environment = ? AND dimension = ? AND day BETWEEN ? AND ?
                   GROUP BY key HAVING sum(count) <> 0 OR sum(amount) <> 0 ORDER BY key";
        let Period { environment, from, to } = period;
        self.all(sql, params![tenant_id, name(environment), name(dimension), from.to_string(), to.to_string()], |row| {
            Ok(Total {
                key: row.get("key")?,
                count: row.get("count")?,
                quantity: row.quantity("quantity")?,
                amount: row.money("amount")?,
                tax: row.money("tax")?,
            })
        })
    }

    /// A reversal takes the sale back out of the day it was made on.
    fn sum_sale(&self, tenant: &Tenant, kind: Kind, seq: i64, sums: &mut Sums) -> Result<()> {
        let sale_id = self.one(&format!("SELECT sale_id FROM {} WHERE seq = ?", name(kind)), [seq], first)?;
        let (Some((sale, origin)), Some(decision)) = (self.sale(tenant.id, sale_id)?, self.decision(sale_id)?) else {
            return Ok(());
        };
        let local = sale.sold_at.with_timezone(&tenant.time_zone);
        let place = (self.buyers_document(sale_id)?.environment, local.date_naive());
        let sign = if matches!(kind, Kind::Reversals) { -1 } else { 1 };
        if sign == 1 {
            add(sums, place, Dimension::Outcome, name(decision.outcome).into(), [1, 0, sale.total.0, 0]);
        }
        if decision.outcome == Outcome::Blocked {
            return Ok(());
        }
        let mut count =
            |dimension, key: String, figures: [i64; 4]| add(sums, place, dimension, key, figures.map(|it| it * sign));
        let whole = [1, 0, sale.total.0, sale.taxes.iter().map(|rate| rate.tax.0).sum()];
        count(Dimension::Day, place.1.to_string(), whole);
        count(Dimension::Hour, format!("{:02}", local.hour()), whole);
        count(Dimension::Cashier, origin.sold_by.split(", approved by ").next().unwrap_or_default().to_owned(), whole);
        for line in &sale.lines {
            let sql = "SELECT category FROM products WHERE id = ?";
            let category = self.find(sql, [line.product_id], first)?.unwrap_or_default();
            count(Dimension::Product, line.description.clone(), [1, line.quantity.0, line.amounts.total.0, 0]);
            count(Dimension::Category, category, [1, line.quantity.0, line.amounts.total.0, 0]);
        }
        sale.payments
            .iter()
            .for_each(|paid| count(Dimension::Tender, name(paid.method).into(), [1, 0, paid.amount.0, 0]));
        count(Dimension::Tender, name(Method::Cash).into(), [0, 0, -sale.change.0, 0]);
        for rate in &sale.taxes {
            count(Dimension::TaxRate, rate.percent.to_string(), [1, 0, (rate.net + rate.tax).0, rate.tax.0]);
        }
        Ok(())
    }

    fn sum_reply(&self, tenant: &Tenant, seq: i64, sums: &mut Sums) -> Result<()> {
        let sql = "SELECT environment, sent_at, max(received_at - sent_at, 0) AS ms
                   FROM requests q JOIN replies USING (seq) JOIN documents d
                   ON d.id = coalesce(document_id, (SELECT document_id FROM batched WHERE request_seq = q.seq))
                   WHERE q.seq = ? AND status IS NOT NULL";
        let found =
            self.find(sql, [seq], |row| Ok((row.parsed("environment")?, row.time("sent_at")?, row.get("ms")?)))?;
        if let Some((environment, at, ms)) = found
            && let Some(band) = LATENCY_BANDS_MS.iter().find(|band| ms <= **band)
        {
            add(sums, (environment, day_of(tenant, at)), Dimension::Latency, format!("{band:06}"), [1, ms, 0, 0]);
        }
        Ok(())
    }

    fn sum_event(&self, tenant: &Tenant, seq: i64, sums: &mut Sums) -> Result<()> {
        let sql = "SELECT environment, at, e.state FROM events e JOIN documents d ON d.id = document_id
                   WHERE e.seq = ? AND (event = 'refused' OR e.state ->> 'state' = 'rejected')";
        let found =
            self.find(sql, [seq], |row| Ok((row.parsed("environment")?, row.time("at")?, row.json("state")?)))?;
        if let Some((environment, at, State::Rejected { reason })) = found {
            // What follows a bracket names the item or key, and would make each rejection a reason of its own.
            let words = reason.message.split('[').next().unwrap_or_default().trim();
            add(
                sums,
                (environment, day_of(tenant, at)),
                Dimension::Rejection,
                format!("{} {words}", reason.code),
                [1, 0, 0, 0],
            );
        }
        Ok(())
    }
}

fn day_of(tenant: &Tenant, at: Time) -> NaiveDate {
    at.with_timezone(&tenant.time_zone).date_naive()
}

impl Write<'_> {
    /// Takes in up to `most` more links of the journal.
    pub fn digest(&self, tenant_id: Uuid, most: u32) -> Result<()> {
        let tenant = self.tenant(tenant_id)?;
        let sql = "SELECT position, kind, row_seq FROM journal WHERE tenant_id = ? AND position > ? ORDER BY position LIMIT ?";
        let links: Vec<(i64, Kind, i64)> =
            self.all(sql, params![tenant_id, self.digested(tenant_id)?, most], |row| {
                Ok((row.get("position")?, row.parsed("kind")?, row.get("row_seq")?))
            })?;
        let mut sums = Sums::new();
        for &(_, kind, seq) in &links {
            match kind {
                Kind::Outcomes | Kind::Reversals => self.sum_sale(&tenant, kind, seq, &mut sums)?,
                Kind::Replies => self.sum_reply(&tenant, seq, &mut sums)?,
                Kind::Events => self.sum_event(&tenant, seq, &mut sums)?,
                Kind::Revisions => self.index_revision(seq)?,
                _ => {}
            }
        }
        for ((environment, dimension, day, key), [count, quantity, amount, tax]) in sums {
            self.run(
                "INSERT INTO totals VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT DO UPDATE
                 SET count = count + ?6, quantity = quantity + ?7, amount = amount + ?8, tax = tax + ?9",
                params![tenant_id, environment, name(dimension), day.to_string(), key, count, quantity, amount, tax],
            )?;
        }
        links.last().map_or(Ok(()), |(position, ..)| {
            self.run("REPLACE INTO digests VALUES (?, ?)", params![tenant_id, position]).map(drop)
        })
    }

    /// Days depend on the time zone, so a new zone starts the digest again. The search index is shared, so all do.
    pub fn forget_digests(&self) -> Result<()> {
        let sql =
            "DELETE FROM totals; DELETE FROM digests; INSERT INTO sale_search (sale_search) VALUES ('delete-all');";
        Ok(self.connection.execute_batch(sql)?)
    }

    fn index_revision(&self, seq: i64) -> Result<()> {
        let sql = "SELECT number, descriptions, customer FROM revisions r JOIN documents d ON d.id = document_id WHERE r.seq = ?";
        let words = self.one(sql, [seq], |row| {
            let mut words: Vec<String> = row.json("descriptions")?;
            words.push(row.get("number")?);
            words.extend(row.optional_json::<Customer>("customer")?.into_iter().flat_map(|it| [it.name, it.tax_id]));
            Ok(text::fold(&words.join("\n")))
        })?;
        self.run("INSERT INTO sale_search (rowid, words) VALUES (?, ?)", params![seq, words]).map(drop)
    }
}
