//! What a shop knows of its head office.

use chrono::NaiveDate;
use rusqlite::params;
use sello_core::money::Money;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{
    Hold, Read, Result,
    row::Row,
    sql::{Columns, Mapped, first},
    tables::holds::hold,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Enrolment {
    pub url: String,
    /// In DER. It is empty where the system's roots vouch for the address.
    #[serde(with = "hex::serde")]
    pub certificate: Vec<u8>,
    pub chain_name: String,
    pub has: Edition,
}

/// How much of what the office manages someone has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edition {
    /// Counts the office's changes.
    pub version: i64,
    /// The office's number for the last thing that those changed.
    pub last_item: i64,
}

#[derive(Debug, Clone)]
pub struct Managed {
    pub id: Uuid,
    pub office_id: Uuid,
    pub terms: ManagedTerms,
}

/// What the office last said of a product, where the shop's may differ from it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ManagedTerms {
    pub sku: String,
    pub barcodes: Vec<String>,
    /// For a day on which none of `prices` has started.
    pub price: Option<Money>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prices: Vec<DatedPrice>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct DatedPrice {
    pub reach: Reach,
    pub from: NaiveDate,
    pub price: Money,
}

/// Whom a price is for. A later one of these goes before an earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    Chain,
    Group,
    Shop,
}

/// What the chain's other shops have added to a balance.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Elsewhere {
    pub amount: Money,
    /// It never falls, and so tells later word from earlier.
    pub movements: i64,
}

impl DatedPrice {
    /// `None` if none of them has started.
    pub fn in_force(prices: &[Self], day: NaiveDate) -> Option<Money> {
        let started = prices.iter().filter(|price| price.from <= day);
        started.max_by_key(|price| (price.reach, price.from)).map(|price| price.price)
    }
}

impl ManagedTerms {
    pub fn price_on(&self, day: NaiveDate) -> Option<Money> {
        DatedPrice::in_force(&self.prices, day).or(self.price)
    }
}

fn managed(row: &Row) -> Mapped<Managed> {
    Ok(Managed { id: row.get("id")?, office_id: row.get("office_id")?, terms: row.json("terms")? })
}

impl Read<'_> {
    pub fn enrolment(&self) -> Result<Option<Enrolment>> {
        self.find("SELECT enrolment FROM offices WHERE id = ?", [self.tenant_id], |row| row.json("enrolment"))
    }

    pub fn is_enrolled(&self) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM offices WHERE id = ?)", [self.tenant_id], first)
    }

    pub fn is_managed(&self, id: Uuid) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM managed WHERE tenant_id = ? AND id = ?)", [self.tenant_id, id], first)
    }

    pub fn managed_as(&self, office_id: Uuid) -> Result<Option<Managed>> {
        self.find("SELECT * FROM managed WHERE tenant_id = ? AND office_id = ?", [self.tenant_id, office_id], managed)
    }

    /// What is the shop's own has the same id at the office.
    pub fn id_at_office(&self, id: Uuid) -> Result<Uuid> {
        let sql = "SELECT office_id FROM managed WHERE tenant_id = ? AND id = ?";
        Ok(self.find(sql, [self.tenant_id, id], first)?.unwrap_or(id))
    }

    /// The id that something of the office's has here, or is to get: its own, unless a neighbour in this file has that.
    pub fn id_for(&self, office_id: Uuid) -> Result<Uuid> {
        if let Some(known) = self.managed_as(office_id)? {
            return Ok(known.id);
        }
        let tables = ["managed", "products", "selling_rules", "staff", "customers", "gift_cards"];
        let is_taken = tables.map(|table| format!("EXISTS (SELECT 1 FROM {table} WHERE id = ?1 AND tenant_id <> ?2)"));
        if !self.one::<bool>(&format!("SELECT {}", is_taken.join(" OR ")), [office_id, self.tenant_id], first)? {
            return Ok(office_id);
        }
        let digest = Sha256::new_with_prefix(self.tenant_id).chain_update(office_id).finalize();
        Ok(uuid::Builder::from_custom_bytes(std::array::from_fn(|at| digest[at])).into_uuid())
    }

    /// The products that have a price which starts by `day` and has not been set.
    pub fn prices_due(&self, day: NaiveDate) -> Result<Vec<Managed>> {
        let sql = "SELECT * FROM managed INDEXED BY coming_prices WHERE tenant_id = ? AND next_day <= ?";
        self.all(sql, params![self.tenant_id, day.to_string()], managed)
    }

    /// Those that have not ended, oldest first.
    pub fn office_holds(&self) -> Result<Vec<Hold>> {
        self.all("SELECT * FROM office_holds WHERE tenant_id = ? ORDER BY rowid", [self.tenant_id], hold)
    }

    /// The holders that the office has spoken of, each with what it last said.
    pub fn balances_elsewhere(&self) -> Result<Vec<(Uuid, Elsewhere)>> {
        let sql = "SELECT * FROM balances_elsewhere
                   WHERE tenant_id = ?1 AND environment = (SELECT environment FROM tenants WHERE id = ?1)";
        self.all(sql, [self.tenant_id], |row| {
            Ok((row.get("holder_id")?, Elsewhere { amount: row.money("amount")?, movements: row.get("movements")? }))
        })
    }

    pub(super) fn held_elsewhere(&self, holder_id: Uuid) -> Result<i64> {
        let sql = "SELECT amount FROM balances_elsewhere WHERE tenant_id = ?1 AND holder_id = ?2
                   AND environment = (SELECT environment FROM tenants WHERE id = ?1)";
        Ok(self.find(sql, [self.tenant_id, holder_id], first)?.unwrap_or(0))
    }

    /// Only this ledger's copies know it, so it shows the office that a shop is the one which it had before.
    pub fn first_hash(&self) -> Result<String> {
        let sql = "SELECT lower(hex(hash)) FROM links WHERE tenant_id = ? AND position = 1 ORDER BY seq LIMIT 1";
        self.one(sql, [self.tenant_id], first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_narrowest_price_that_has_started_is_in_force() {
        let day = |day| NaiveDate::from_ymd_opt(2027, 3, day).unwrap();
        let price = |reach, from, cents| DatedPrice { reach, from: day(from), price: Money(cents) };
        let prices = vec![
            price(Reach::Shop, 20, 400),
            price(Reach::Chain, 5, 200),
            price(Reach::Group, 10, 300),
            price(Reach::Chain, 15, 250),
            price(Reach::Shop, 25, 450),
        ];
        let terms = ManagedTerms { price: Some(Money(100)), prices, ..ManagedTerms::default() };
        let on_days = [4, 5, 10, 15, 20, 25].map(|on| terms.price_on(day(on)).unwrap().0);
        assert_eq!(on_days, [100, 200, 300, 300, 400, 450]);
    }
}
