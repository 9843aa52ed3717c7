//! The things that an office manages, as it stores them and as its shops are given them.

use std::collections::BTreeMap;

use sello_core::{
    actor::Actor,
    cost::Cost,
    extras::ExtraSet,
    money::{Money, Percent, Quantity},
    policy::Policy,
};
use sello_ledger::{DatedPrice, Offer, PersonalDetails, Product, Read, Role, Subject, Targets, Time, Variant};
use sello_runtime::Result;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

#[derive(Clone, Serialize, Deserialize)]
pub struct Delivered {
    pub id: Uuid,
    /// What was made earlier has a lower one.
    pub rank: i64,
    pub item: Item,
    /// Those of a product that are for the shop.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prices: Vec<DatedPrice>,
}

/// It is stored, so variants and fields keep their names. `None` says that the thing is gone.
#[derive(Clone, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Item {
    Product(Box<Listing>),
    /// A JPEG file. It is empty once removed.
    Picture(#[serde(with = "hex::serde")] Vec<u8>),
    Rule(Option<(Rule, Targets)>),
    /// With the name and the PIN's hash.
    Staff(Option<(Role, String, String)>),
    /// With the credit limit.
    Customer(Option<(PersonalDetails, Money)>),
    Policy {
        settings: Policy,
        by: Actor,
        at: Time,
    },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Offer(Offer),
    Extras(ExtraSet),
}

/// A product, without what is each shop's own. The cost and the stock levels are what a shop starts with.
#[derive(Clone, Serialize, Deserialize)]
pub struct Listing {
    pub sku: String,
    pub name: String,
    pub category: String,
    pub price: Option<Money>,
    pub tax: Percent,
    pub tax_profile: String,
    pub tax_codes: BTreeMap<String, String>,
    pub by_weight: bool,
    pub archived: bool,
    pub tracks_stock: bool,
    pub contents: String,
    pub cost: Option<Cost>,
    pub low_stock: Quantity,
    pub full_stock: Quantity,
    /// Each with its units.
    pub barcodes: Vec<(String, u32)>,
    pub variant: Option<Variant>,
}

impl Listing {
    fn of(db: &Read, product: Product) -> Result<Self> {
        Ok(Self {
            barcodes: db.barcodes_with_units(product.id)?,
            variant: db.variant(product.id)?,
            sku: product.sku,
            name: product.name,
            category: product.category,
            price: product.price,
            tax: product.tax,
            tax_profile: product.tax_profile,
            tax_codes: product.tax_codes,
            by_weight: product.by_weight,
            archived: product.archived,
            tracks_stock: product.tracks_stock,
            contents: product.contents,
            cost: product.cost,
            low_stock: product.low_stock,
            full_stock: product.full_stock,
        })
    }

    /// `own` with all that the office decides, but for the SKU.
    pub(crate) fn over(&self, own: Product) -> Product {
        let Self {
            name,
            category,
            price,
            tax,
            tax_profile,
            tax_codes,
            by_weight,
            archived,
            tracks_stock,
            contents,
            ..
        } = self.clone();
        Product {
            name,
            category,
            price,
            tax,
            tax_profile,
            tax_codes,
            by_weight,
            archived,
            tracks_stock,
            contents,
            ..own
        }
    }

    /// `own` with what a shop starts with.
    pub(crate) fn starting(&self, own: Product) -> Product {
        Product { cost: self.cost, low_stock: self.low_stock, full_stock: self.full_stock, ..own }
    }
}

impl Delivered {
    /// As the ledger has them now, ranked in that order. What no office manages is left out.
    pub(crate) fn read_all(db: &Read, subjects: &[Subject]) -> Result<Vec<Self>> {
        subjects.iter().zip(0..).filter_map(|(subject, rank)| Self::read(db, *subject, rank).transpose()).collect()
    }

    fn read(db: &Read, subject: Subject, rank: i64) -> Result<Option<Self>> {
        let (id, item) = match subject {
            Subject::Product(id) => {
                let Some(product) = db.product(id)? else { return Ok(None) };
                (id, Item::Product(Box::new(Listing::of(db, product)?)))
            }
            Subject::Picture(id) => (id, Item::Picture(db.picture(id)?.unwrap_or_default())),
            Subject::Rule(id) => {
                let offer = db.rule(id)?.map(|(offer, targets)| (Rule::Offer(offer), targets));
                (id, Item::Rule(offer.or(db.rule(id)?.map(|(set, targets)| (Rule::Extras(set), targets)))))
            }
            Subject::Staff(id) => {
                let member = db.staff()?.into_iter().find(|member| member.id == id);
                (id, Item::Staff(member.map(|member| (member.role, member.name, member.pin_hash))))
            }
            Subject::Customer(id) => {
                let customer = db.customer(id)?.filter(|customer| !customer.is_erased);
                (id, Item::Customer(customer.map(|customer| (customer.details, customer.credit_limit))))
            }
            Subject::Policy => {
                let policy = db.policy()?;
                (Uuid::nil(), Item::Policy { settings: policy.settings, by: policy.changed_by, at: policy.changed_at })
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { id, rank, item, prices: Vec::new() }))
    }

    pub(crate) fn listing(&self) -> Option<&Listing> {
        match &self.item {
            Item::Product(listing) => Some(listing),
            _ => None,
        }
    }
}
