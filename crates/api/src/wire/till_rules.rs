//! What a cashier may do alone, and how the tills count.

use std::collections::BTreeSet;

use o2o::o2o;
use sello_core::{exception::Exception, language::Language, number::Number, scale::Measure};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Serialize, Deserialize, ToSchema, o2o)]
#[map_owned(sello_shop::TillRules)]
#[serde(deny_unknown_fields)]
pub struct TillRules {
    /// A cashier needs a manager to take more than this off any line.
    discount_limit_percent: Number,
    /// 0 never locks.
    idle_lock_s: u32,
    /// The smallest coin in use, or 0 for no rounding.
    cash_rounding: Number,
    /// The first two digits of scale labels that carry grams.
    weight_prefixes: Vec<u8>,
    /// And of those that carry a price.
    price_prefixes: Vec<u8>,
    /// What else a cashier needs a manager for. Changed prices, large discounts and opening the drawer always do.
    /// If this is left out of a `PUT`, it stays as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    needs_manager: Option<BTreeSet<Exception>>,
    /// What each digit of a scale label means, such as `2IIIIXPPPPPPC`: `I` item, `W` grams, `P` price, `X` ignored and `C`
    /// the check digit. They take the place of the prefixes, unless there are none. Like the next two, they stay as they
    /// are if left out of a `PUT`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    scale_layouts: Option<Vec<String>>,
    /// A final receipt prints only when the cashier says so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    asks_before_printing: Option<bool>,
    /// The till's menu offers them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sells_gift_cards: Option<bool>,
    /// The till offers to open a receipt there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offers_whatsapp: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::TillRulesChange)]
#[serde(deny_unknown_fields)]
pub struct TillRulesChange {
    discount_limit_percent: Option<Number>,
    idle_lock_s: Option<u32>,
    cash_rounding: Option<Number>,
    weight_prefixes: Option<Vec<u8>>,
    price_prefixes: Option<Vec<u8>>,
    needs_manager: Option<BTreeSet<Exception>>,
    scale_layouts: Option<Vec<String>>,
    asks_before_printing: Option<bool>,
    sells_gift_cards: Option<bool>,
    offers_whatsapp: Option<bool>,
}

/// How a label would be read, as far as it can be.
#[derive(Debug, Serialize, ToSchema)]
pub struct ScalePreview {
    layout: Option<String>,
    item: Option<String>,
    /// What the label itself says: one of these two.
    weight: Option<String>,
    price: Option<String>,
    /// The line that it would make.
    product: Option<String>,
    quantity: Option<String>,
    total: Option<String>,
    /// Why a till would not take it.
    problem: Option<String>,
}

impl ScalePreview {
    pub fn of(preview: sello_shop::ScalePreview, language: Language) -> Self {
        let (weight, price) = match preview.label.as_ref().map(|label| label.measure) {
            Some(Measure::Weight(weight)) => (Some(weight.to_string()), None),
            Some(Measure::Price(price)) => (None, Some(preview.currency.show(price))),
            None => (None, None),
        };
        Self {
            layout: preview.label.as_ref().map(|label| label.layout.to_string()),
            item: preview.label.map(|label| label.item),
            weight,
            price,
            product: preview.product,
            quantity: preview.quantity.map(|quantity| quantity.to_string()),
            total: preview.total.map(|total| preview.currency.show(total)),
            problem: preview.problem.map(|problem| problem.render(language)),
        }
    }
}
