//! What a cashier can do that no sale shows, and that a till could be robbed by. Each is recorded, and is on the Z report.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

use crate::language::label;

/// Its name is also its action in the audit log.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, EnumString, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Exception {
    PriceOverride,
    /// More units at a price that was changed for fewer.
    MoreAtOverride,
    LargeDiscount,
    /// A product sold under another name.
    ItemRenamed,
    /// Something that is not in the catalogue, at a typed price and tax rate.
    OpenItem,
    /// Or some of its quantity.
    LineRemoved,
    BasketCleared,
    /// A part of a split payment, given back.
    PartReturned,
    /// More cash taken out than the drawer should hold.
    DrawerOverdrawn,
    NoSale,
}

impl Exception {
    /// The others need a manager only if the till rules say so.
    pub fn always_needs_manager(self) -> bool {
        matches!(self, Self::PriceOverride | Self::LargeDiscount | Self::NoSale)
    }

    /// Starts the sentence that asks for a manager.
    pub fn doing(self) -> &'static str {
        match self {
            Self::PriceOverride => label("Changing a price"),
            Self::MoreAtOverride => label("Selling more at a changed price"),
            Self::LargeDiscount => label("A discount above the limit"),
            Self::ItemRenamed => label("Selling a product under another name"),
            Self::OpenItem => label("An open-price item"),
            Self::LineRemoved => label("Taking goods out of the basket"),
            Self::BasketCleared => label("Clearing the basket"),
            Self::PartReturned => label("Handing a payment back"),
            Self::DrawerOverdrawn => label("Taking out this much cash"),
            Self::NoSale => label("Opening the drawer"),
        }
    }

    /// On a shift's report.
    pub fn heading(self) -> &'static str {
        match self {
            Self::PriceOverride => label("Prices changed"),
            Self::MoreAtOverride => label("More at changed prices"),
            Self::LargeDiscount => label("Large discounts"),
            Self::ItemRenamed => label("Products renamed"),
            Self::OpenItem => label("Open-price items"),
            Self::LineRemoved => label("Lines removed"),
            Self::BasketCleared => label("Baskets cleared"),
            Self::PartReturned => label("Payments handed back"),
            Self::DrawerOverdrawn => label("Drawer overdrawn"),
            Self::NoSale => label("Drawer opened, no sale"),
        }
    }
}
