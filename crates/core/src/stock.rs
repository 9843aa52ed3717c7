//! Why goods go missing, what a supplier bills, and what a label says.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{money::Money, number::Number};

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
    utoipa::ToSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LossReason {
    Damaged,
    Expired,
    Theft,
    OwnUse,
    /// A stocktake found less, and nobody knows why.
    Unexplained,
}

/// A line of a supplier's invoice or delivery file, in the supplier's own words and units. It is stored as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BilledLine {
    /// What the supplier calls the goods. Any of the texts may be empty.
    pub code: String,
    pub description: String,
    /// Of what is billed, which may be a box.
    pub barcode: String,
    /// Of what is in that box.
    pub inner_barcode: String,
    /// Such as `CX`.
    pub unit: String,
    pub quantity: Number,
    /// How many of the shop's units each seems to hold. It is set where a person has to confirm that.
    pub proposed_units: Option<Number>,
    /// Of one billed unit, where a file states that and no more.
    pub unit_price: Option<Number>,
    /// What the supplier charges for the line, with its share of freight and taxes.
    pub charged: Option<Money>,
    /// The part of that which the shop gets back as a tax credit.
    pub recoverable_tax: Money,
    /// It is billed, and nothing is payable.
    pub is_free: bool,
    /// For a new product, by the names of the regime's product fields.
    pub tax_codes: BTreeMap<String, String>,
    pub tax_profile: String,
}

impl BilledLine {
    pub fn of(quantity: Number) -> Self {
        Self {
            code: String::new(),
            description: String::new(),
            barcode: String::new(),
            inner_barcode: String::new(),
            unit: String::new(),
            quantity,
            proposed_units: None,
            unit_price: None,
            charged: None,
            recoverable_tax: Money::ZERO,
            is_free: false,
            tax_codes: BTreeMap::new(),
            tax_profile: String::new(),
        }
    }

    /// Of the whole line.
    pub fn cost(&self) -> Option<Money> {
        let payable = if self.is_free { Money::ZERO } else { self.charged? };
        Some(Money(payable.0.saturating_sub(self.recoverable_tax.0).max(0)))
    }
}

/// A shelf or product label, worded for the shop. A print job keeps it as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PriceLabel {
    pub name: String,
    /// Empty if the price is typed at the till.
    pub price: String,
    /// Such as `17,40 €/kg`. Empty if the contents are not known.
    pub unit_price: String,
    /// The product's first barcode, or else its SKU.
    pub code: String,
}
