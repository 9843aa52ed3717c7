//! What each row adds to the daily totals.

use std::collections::BTreeMap;

use chrono::{NaiveDate, Timelike};
use sello_core::{
    document::State,
    money::{Money, Quantity},
    policy::Outcome,
    sale::{Environment, Sale},
};

use crate::{
    chained::{Anchor, Chained},
    error::{Error, Result},
    handles::Read,
    sql::{Columns, Time, first, name},
    tables::{
        tenants::TenantProfile,
        totals::{Dimension, Figures, SoldAs},
    },
};

/// The upper ends of the bands that an authority's answers are counted in.
const LATENCY_BANDS_MS: [i64; 9] = [100, 250, 500, 1_000, 2_000, 3_000, 5_000, 10_000, 120_000];

/// Stands among the tenders for what cash rounding forgave, so that they come to the total.
const ROUNDING: &str = "rounding";

/// By environment, dimension, day and key.
pub(crate) type Sums = BTreeMap<(Environment, Dimension, NaiveDate, String), Figures>;

pub(crate) fn add(
    sums: &mut Sums,
    (environment, day): (Environment, NaiveDate),
    dimension: Dimension,
    key: String,
    more: Figures,
) {
    let sum = sums.entry((environment, dimension, day, key)).or_default();
    *sum = sum.plus(more);
}

impl Read<'_> {
    pub(crate) fn sum_row(&self, tenant: &TenantProfile, Anchor(table, seq): Anchor, sums: &mut Sums) -> Result<()> {
        match table {
            Chained::Outcomes | Chained::Reversals => self.sum_sale(tenant, table, seq, sums),
            Chained::Replies => self.sum_reply(tenant, seq, sums),
            Chained::Events => self.sum_event(tenant, seq, sums),
            _ => Ok(()),
        }
    }

    /// A reversal takes the sale back out of the day it was made on.
    fn sum_sale(&self, tenant: &TenantProfile, table: Chained, seq: i64, sums: &mut Sums) -> Result<()> {
        let sale_id = self.one(&format!("SELECT sale_id FROM {} WHERE seq = ?", name(table)), [seq], first)?;
        let (Some((sale, origin)), Some(decision)) = (self.sale(sale_id)?, self.decision(sale_id)?) else {
            return Ok(());
        };
        let local = sale.sold_at.with_timezone(&tenant.time_zone);
        let place = (self.buyers_document(sale_id)?.environment, local.date_naive());
        let sign = if table == Chained::Reversals { -1 } else { 1 };
        let lines = self.line_figures(&sale)?;
        let whole_tax = sale.tax().map_err(|_| Error::Unbalanced(sale_id))?;
        let of_lines = lines.iter().fold(Figures::default(), |sum, (_, figures)| sum.plus(*figures));
        let whole = Figures { count: 1, amount: sale.total, tax: whole_tax, ..of_lines };
        if sign == 1 {
            add(sums, place, Dimension::Outcome, name(decision.outcome).into(), whole);
        }
        if decision.outcome == Outcome::Blocked {
            return Ok(());
        }
        let mut count =
            |dimension, key: String, figures: Figures| add(sums, place, dimension, key, figures.times(sign));
        let none = Figures::default();
        count(Dimension::Day, place.1.to_string(), whole);
        count(Dimension::Hour, format!("{:02}", local.hour()), whole);
        count(Dimension::Cashier, origin.sold_by.agent.name(), whole);
        if sale.refund_of.is_none() {
            count(Dimension::Basket, String::new(), whole);
        }
        for (line, (category, figures)) in sale.lines.iter().zip(lines) {
            let quantity = line.quantity;
            count(Dimension::Product, SoldAs::key(line), figures);
            count(Dimension::Category, category, figures);
            count(Dimension::TaxRate, line.tax.to_string(), Figures { quantity, ..none });
            for saving in &line.savings {
                count(
                    Dimension::Offer,
                    saving.name.clone(),
                    Figures { quantity, amount: saving.amount, ..Figures::ONE },
                );
            }
        }
        for rate in &sale.taxes {
            let amount = Money(rate.net.0 + rate.tax.0);
            count(Dimension::TaxRate, rate.percent.to_string(), Figures { amount, tax: rate.tax, ..Figures::ONE });
        }
        for paid in &sale.payments {
            count(Dimension::Tender, name(paid.method).into(), Figures::ONE);
            if let Some(kind) = paid.reported_kind() {
                count(Dimension::TenderKind, kind.into(), Figures::ONE);
            }
        }
        let tenders = sale.tenders().map_err(|_| Error::Unbalanced(sale_id))?;
        let amounts: Vec<Money> = tenders.iter().map(|tender| tender.amount).collect();
        let mut untendered_tax = whole_tax;
        for (tender, tax) in tenders.iter().zip(whole_tax.spread_signed(&amounts)) {
            untendered_tax.0 -= tax.0;
            let figures = Figures { amount: tender.amount, tax, ..none };
            count(Dimension::Tender, name(tender.method).into(), figures);
            if let Some(kind) = tender.reported_kind() {
                count(Dimension::TenderKind, kind.into(), figures);
            }
        }
        count(Dimension::Tender, ROUNDING.into(), Figures { amount: -sale.rounding, tax: untendered_tax, ..none });
        Ok(())
    }

    /// Each with its category. Goods that are refunded and do not go back on the shelf stay a cost.
    fn line_figures(&self, sale: &Sale) -> Result<Vec<(String, Figures)>> {
        let moves_goods = sale.refund_of.is_none_or(|refund| refund.restock);
        let lines = sale.lines.iter().zip(sale.line_taxes()).zip(self.frozen_with_lines(sale.id)?);
        let figures = lines.map(|((line, tax), (category, cost))| {
            let figures = Figures {
                count: 1,
                quantity: line.quantity,
                amount: line.amounts.total,
                tax,
                cost: cost.filter(|_| moves_goods).map_or(Money::ZERO, |cost| cost.of(line.quantity)),
                costed: cost.map_or(Money::ZERO, |_| Money(line.amounts.total.0 - tax.0)),
            };
            (category, figures)
        });
        Ok(figures.collect())
    }

    fn sum_reply(&self, tenant: &TenantProfile, seq: i64, sums: &mut Sums) -> Result<()> {
        let sql = "SELECT environment, sent_at, max(received_at - sent_at, 0) AS ms
                   FROM requests q JOIN replies USING (seq) JOIN documents d
                   ON d.id = coalesce(document_id, (SELECT document_id FROM batched WHERE request_seq = q.seq))
                   WHERE q.seq = ? AND status IS NOT NULL";
        let found =
            self.find(sql, [seq], |row| Ok((row.parsed("environment")?, row.time("sent_at")?, row.get("ms")?)))?;
        if let Some((environment, at, ms)) = found
            && let Some(band) = LATENCY_BANDS_MS.iter().find(|band| ms <= **band)
        {
            let answer = Figures { quantity: Quantity(ms), ..Figures::ONE };
            add(sums, (environment, day_of(tenant, at)), Dimension::Latency, format!("{band:06}"), answer);
        }
        Ok(())
    }

    fn sum_event(&self, tenant: &TenantProfile, seq: i64, sums: &mut Sums) -> Result<()> {
        let sql = "SELECT environment, at, e.state FROM events e JOIN documents d ON d.id = document_id
                   WHERE e.seq = ? AND (event = 'refused' OR e.state ->> 'state' = 'rejected')";
        let found =
            self.find(sql, [seq], |row| Ok((row.parsed("environment")?, row.time("at")?, row.json("state")?)))?;
        if let Some((environment, at, State::Rejected { reason })) = found {
            // What follows a bracket names the item or key, and would make each rejection a reason of its own.
            let message = reason.message.to_string();
            let words = message.split('[').next().unwrap_or_default().trim();
            add(
                sums,
                (environment, day_of(tenant, at)),
                Dimension::Rejection,
                format!("{} {words}", reason.code),
                Figures::ONE,
            );
        }
        Ok(())
    }
}

pub(crate) fn day_of(tenant: &TenantProfile, at: Time) -> NaiveDate {
    at.with_timezone(&tenant.time_zone).date_naive()
}
