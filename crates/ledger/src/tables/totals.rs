//! The daily totals that reports are made from. The digest keeps them.

use chrono::NaiveDate;
use rusqlite::params;
use sello_core::{
    money::{Money, Quantity},
    sale::{Environment, SoldLine},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::{Columns, first, name},
};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Dimension {
    Day,
    Hour,
    Product,
    Category,
    Cashier,
    Tender,
    /// Debit, credit and PIX.
    TenderKind,
    TaxRate,
    /// By name. The amount is what it saved.
    Offer,
    Outcome,
    /// The quantity is milliseconds.
    Latency,
    Rejection,
    /// The sales without the refunds, under one key.
    Basket,
    /// Goods written off, by reason. Only a head office keeps these by the day.
    Loss,
}

/// What a key of [`Dimension::Product`] names.
pub enum SoldAs<'k> {
    Product(Uuid),
    /// By its description.
    OpenItem(&'k str),
}

/// Local days, both included.
#[derive(Debug, Clone, Copy)]
pub struct Period {
    pub environment: Environment,
    pub from: NaiveDate,
    pub to: NaiveDate,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Figures {
    pub count: i64,
    pub quantity: Quantity,
    pub amount: Money,
    pub tax: Money,
    pub cost: Money,
    /// The takings before tax of the lines that have a cost.
    pub costed: Money,
}

#[derive(Debug, Clone)]
pub struct Total {
    pub key: String,
    pub figures: Figures,
}

impl<'k> SoldAs<'k> {
    pub(crate) fn key(line: &SoldLine) -> String {
        line.product_id.map_or_else(|| format!(" {}", line.description), |id| id.to_string())
    }

    pub fn from_key(key: &'k str) -> Self {
        key.parse().map_or(Self::OpenItem(key.trim_start()), Self::Product)
    }
}

impl Figures {
    /// Counts one thing, and nothing about it.
    pub(crate) const ONE: Self =
        Self { count: 1, quantity: Quantity(0), amount: Money(0), tax: Money(0), cost: Money(0), costed: Money(0) };

    pub fn sum(totals: &[Total]) -> Self {
        totals.iter().fold(Self::default(), |sum, total| sum.plus(total.figures))
    }

    pub fn plus(self, more: Self) -> Self {
        self.combined(more, i64::saturating_add)
    }

    pub(crate) fn times(self, factor: i64) -> Self {
        self.combined(self, |figure, _| figure.saturating_mul(factor))
    }

    fn combined(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self {
            count: combine(self.count, other.count),
            quantity: Quantity(combine(self.quantity.0, other.quantity.0)),
            amount: Money(combine(self.amount.0, other.amount.0)),
            tax: Money(combine(self.tax.0, other.tax.0)),
            cost: Money(combine(self.cost.0, other.cost.0)),
            costed: Money(combine(self.costed.0, other.costed.0)),
        }
    }
}

impl Read<'_> {
    /// By key.
    pub fn totals(&self, Period { environment, from, to }: Period, dimension: Dimension) -> Result<Vec<Total>> {
        let sql = "SELECT key, sum(count) AS count, sum(quantity) AS quantity, sum(amount) AS amount, sum(tax) AS tax,
                          sum(cost) AS cost, sum(costed) AS costed
                   FROM totals WHERE tenant_id = ? AND environment = ? AND dimension = ? AND day BETWEEN ? AND ?
                   GROUP BY key HAVING sum(count) <> 0 OR sum(amount) <> 0 OR sum(tax) <> 0 ORDER BY key";
        let values = params![self.tenant_id, name(environment), name(dimension), from.to_string(), to.to_string()];
        self.all(sql, values, |row| {
            let figures = Figures {
                count: row.get("count")?,
                quantity: row.quantity("quantity")?,
                amount: row.money("amount")?,
                tax: row.money("tax")?,
                cost: row.money("cost")?,
                costed: row.money("costed")?,
            };
            Ok(Total { key: row.get("key")?, figures })
        })
    }

    /// Those who have made a sale, by name.
    pub fn cashiers(&self, environment: Environment) -> Result<Vec<String>> {
        let sql =
            "SELECT DISTINCT key FROM totals WHERE tenant_id = ? AND environment = ? AND dimension = ? ORDER BY key";
        self.all(sql, params![self.tenant_id, name(environment), name(Dimension::Cashier)], first)
    }
}

impl Write<'_> {
    pub(crate) fn add_to_total(
        &self,
        environment: &str,
        dimension: Dimension,
        day: NaiveDate,
        key: &str,
        Figures { count, quantity, amount, tax, cost, costed }: Figures,
    ) -> Result<()> {
        let sql = "INSERT INTO totals (tenant_id, environment, dimension, day, key, count, quantity, amount, tax, cost, costed)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE
                   SET count = count + ?6, quantity = quantity + ?7, amount = amount + ?8, tax = tax + ?9,
                       cost = cost + ?10, costed = costed + ?11";
        let place = params![self.tenant_id, environment, name(dimension), day.to_string(), key];
        self.run(sql, &*[place, params![count, quantity.0, amount.0, tax.0, cost.0, costed.0]].concat())
    }
}
