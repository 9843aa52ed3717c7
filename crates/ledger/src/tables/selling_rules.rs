//! Offers and sets of extras, which are each for some products and categories.

use rusqlite::params;
use sello_core::{
    extras::ExtraSet,
    offers::{Schedule, Terms},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    row::Row,
    sql::{Columns, Mapped, first},
    tables::products::Product,
};

pub trait SellingRule: Serialize + DeserializeOwned {
    /// It is stored, and so never changes.
    const KIND: &'static str;

    fn id(&self) -> Uuid;
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub terms: Terms,
    pub schedule: Schedule,
}

/// A product stands for its variants too.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Targets {
    pub products: Vec<Uuid>,
    pub categories: Vec<String>,
}

impl SellingRule for Offer {
    const KIND: &'static str = "offer";

    fn id(&self) -> Uuid {
        self.terms.id
    }
}

impl SellingRule for ExtraSet {
    const KIND: &'static str = "extras";

    fn id(&self) -> Uuid {
        self.id
    }
}

fn with_targets<R: SellingRule>(row: &Row) -> Mapped<(R, Targets)> {
    Ok((row.json("content")?, row.json("targets")?))
}

impl Read<'_> {
    /// Oldest first.
    pub fn rules<R: SellingRule>(&self) -> Result<Vec<(R, Targets)>> {
        let sql = "SELECT * FROM selling_rules WHERE tenant_id = ? AND kind = ? ORDER BY rowid";
        self.all(sql, params![self.tenant_id, R::KIND], with_targets)
    }

    pub fn rule<R: SellingRule>(&self, id: Uuid) -> Result<Option<(R, Targets)>> {
        let sql = "SELECT * FROM selling_rules WHERE tenant_id = ? AND kind = ? AND id = ?";
        self.find(sql, params![self.tenant_id, R::KIND, id], with_targets)
    }

    pub fn rule_count<R: SellingRule>(&self) -> Result<usize> {
        let sql = "SELECT count(*) FROM selling_rules WHERE tenant_id = ? AND kind = ?";
        Ok(self.one(sql, params![self.tenant_id, R::KIND], first::<u32>)? as usize)
    }

    /// Those for the product, its parent or its category, oldest first.
    pub fn rules_for<R: SellingRule>(&self, product: &Product) -> Result<Vec<R>> {
        let sql = "SELECT content FROM selling_rules WHERE kind = ?1 AND id IN (
                       SELECT rule_id FROM rule_targets WHERE tenant_id = ?2
                       AND target IN (?3, ?4, (SELECT parent_id FROM variants WHERE product_id = ?3))
                   ) ORDER BY rowid";
        self.all(sql, params![R::KIND, self.tenant_id, product.id, product.category], |row| row.json("content"))
    }
}
