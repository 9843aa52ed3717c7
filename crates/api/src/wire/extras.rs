//! Sets of extras.

use o2o::o2o;
use sello_core::{extras, money::Currency, number::Number};
use sello_shop::{NamedTargets, TargetRequest};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{lists::each, targets::TargetProduct};

#[derive(Serialize, ToSchema)]
pub struct ExtraSet {
    id: Uuid,
    name: String,
    /// How many choices a line must have, and may have.
    min: u32,
    max: u32,
    choices: Vec<ExtraChoice>,
    products: Vec<TargetProduct>,
    categories: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct ExtraChoice {
    name: String,
    price: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewExtraSet {
    name: String,
    /// 0, if left out.
    min: Option<u32>,
    /// As many as it has choices, if left out.
    max: Option<u32>,
    choices: Vec<NewChoice>,
    #[serde(default)]
    skus: Vec<String>,
    #[serde(default)]
    categories: Vec<String>,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NewChoice)]
#[serde(deny_unknown_fields)]
struct NewChoice {
    name: String,
    /// Free, if left out.
    price: Option<Number>,
}

impl ExtraSet {
    pub fn of((set, targets): (extras::ExtraSet, NamedTargets), currency: Currency) -> Self {
        let choice = |extras::Choice { name, price }| ExtraChoice { name, price: currency.show(price) };
        Self {
            id: set.id,
            name: set.name,
            min: set.min,
            max: set.max,
            choices: set.choices.into_iter().map(choice).collect(),
            products: each(targets.products),
            categories: targets.categories,
        }
    }
}

impl From<NewExtraSet> for sello_shop::NewExtraSet {
    fn from(NewExtraSet { name, min, max, choices, skus, categories }: NewExtraSet) -> Self {
        Self { name, min, max, choices: each(choices), targets: TargetRequest { skus, categories } }
    }
}
