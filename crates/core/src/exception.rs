//! What a cashier can do that no sale shows, and that a till could be robbed by. Each is recorded, and is on the Z report.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};
use utoipa::ToSchema;

use crate::{label, message::Label};

/// Its name is also its action in the audit log.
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
    ToSchema,
    EnumString,
    IntoStaticStr,
    strum::VariantNames,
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
    pub fn doing(self) -> Label {
        match self {
            Self::PriceOverride => label!("doing-price-override"),
            Self::MoreAtOverride => label!("doing-more-at-override"),
            Self::LargeDiscount => label!("doing-large-discount"),
            Self::ItemRenamed => label!("doing-item-renamed"),
            Self::OpenItem => label!("doing-open-item"),
            Self::LineRemoved => label!("doing-line-removed"),
            Self::BasketCleared => label!("doing-basket-cleared"),
            Self::PartReturned => label!("doing-part-returned"),
            Self::DrawerOverdrawn => label!("doing-drawer-overdrawn"),
            Self::NoSale => label!("doing-no-sale"),
        }
    }

    /// On a shift's report.
    pub fn heading(self) -> Label {
        match self {
            Self::PriceOverride => label!("exceptions-price-override"),
            Self::MoreAtOverride => label!("exceptions-more-at-override"),
            Self::LargeDiscount => label!("exceptions-large-discount"),
            Self::ItemRenamed => label!("exceptions-item-renamed"),
            Self::OpenItem => label!("exceptions-open-item"),
            Self::LineRemoved => label!("exceptions-line-removed"),
            Self::BasketCleared => label!("exceptions-basket-cleared"),
            Self::PartReturned => label!("exceptions-part-returned"),
            Self::DrawerOverdrawn => label!("exceptions-drawer-overdrawn"),
            Self::NoSale => label!("exceptions-no-sale"),
        }
    }
}
