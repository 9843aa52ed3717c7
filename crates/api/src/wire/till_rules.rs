//! What a cashier may do alone, and how the tills count.

use std::collections::BTreeSet;

use o2o::o2o;
use sello_core::{exception::Exception, number::Number};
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
}
