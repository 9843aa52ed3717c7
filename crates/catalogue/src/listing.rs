//! A product as a file has it.

use sello_core::{
    cost::Cost,
    money::{Currency, Money, Percent, Quantity},
};

use crate::{columns::ColumnRole, fingerprint::Edits};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Price {
    Fixed(Money),
    BeforeTax(Money),
    /// Typed at the till.
    Open,
}

/// `None` is what the file does not say, and an empty text what it says there is none of.
#[derive(Debug, Clone, Default)]
pub struct Listing {
    pub row: usize,
    pub name: Option<String>,
    pub sku: Option<String>,
    /// The SKU was marked as text, so no spreadsheet has taken zeros from it.
    pub is_sku_exact: bool,
    /// Each with how many units it stands for.
    pub barcodes: Vec<(String, u32)>,
    pub price: Option<Price>,
    pub cost: Option<Option<Cost>>,
    pub supplier: Option<String>,
    pub supplier_code: Option<String>,
    pub tax: Option<Percent>,
    pub tax_profile: Option<String>,
    /// Each under its column's role.
    pub tax_codes: Vec<(ColumnRole, String)>,
    pub category: Option<String>,
    pub stock: Option<Quantity>,
    pub tracks_stock: Option<bool>,
    pub low_stock: Option<Quantity>,
    pub full_stock: Option<Quantity>,
    pub by_weight: Option<bool>,
    pub contents: Option<String>,
    pub archived: Option<bool>,
    pub kin: Option<Kin>,
    /// Other rows are its variants.
    pub is_parent: bool,
    /// It is made of other products.
    pub is_composite: bool,
    /// Set on a row that Sello exported.
    pub edits: Option<Edits>,
}

#[derive(Debug, Clone)]
pub enum Kin {
    Variant {
        parent: Parent,
        options: Vec<(String, String)>,
    },
    /// It was a variant, and is one no more.
    Alone,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Parent {
    /// By its SKU, and with its row if it has one.
    Named { sku: String, row: Option<usize> },
    /// The file has rows only for the variants, which share `handle`.
    Implied { handle: String, name: String },
}

impl Listing {
    /// What Sello's own export has in the role's column. Barcodes have several columns, and so no text here.
    pub fn text_of(&self, role: ColumnRole, currency: Currency) -> String {
        fn shown(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        match (role, &self.kin) {
            (ColumnRole::Sku, _) => shown(self.sku.as_ref()),
            (ColumnRole::Name, _) => shown(self.name.as_ref()),
            (ColumnRole::Price, _) => match self.price {
                Some(Price::Fixed(price) | Price::BeforeTax(price)) => currency.show(price),
                Some(Price::Open) | None => String::new(),
            },
            (ColumnRole::Cost, _) => shown(self.cost.flatten().map(|cost| cost.show(currency))),
            (ColumnRole::Supplier, _) => shown(self.supplier.as_ref()),
            (ColumnRole::SupplierCode, _) => shown(self.supplier_code.as_ref()),
            (ColumnRole::TaxPercent, _) => shown(self.tax),
            (ColumnRole::TaxProfile, _) => shown(self.tax_profile.as_ref()),
            (ColumnRole::Category, _) => shown(self.category.as_ref()),
            (ColumnRole::Stock, _) => shown(self.stock),
            (ColumnRole::TracksStock, _) => shown(self.tracks_stock),
            (ColumnRole::LowStock, _) => shown(self.low_stock),
            (ColumnRole::FullStock, _) => shown(self.full_stock),
            (ColumnRole::ByWeight, _) => shown(self.by_weight),
            (ColumnRole::Contents, _) => shown(self.contents.as_ref()),
            (ColumnRole::Archived, _) => shown(self.archived),
            (ColumnRole::Parent, Some(Kin::Variant { parent: Parent::Named { sku, .. }, .. })) => sku.clone(),
            (ColumnRole::Options, Some(Kin::Variant { options, .. })) => {
                options.iter().map(|(name, value)| format!("{name}: {value}")).collect::<Vec<_>>().join(" | ")
            }
            _ => shown(self.tax_codes.iter().find(|(of, _)| *of == role).map(|(_, code)| code)),
        }
    }

    /// The barcodes as Sello's own export has them: the first, the others, and the packs.
    pub(crate) fn barcodes_by_column(&self) -> [Vec<&(String, u32)>; 3] {
        let (mut first, packs): (Vec<_>, Vec<_>) = self.barcodes.iter().partition(|(_, units)| *units == 1);
        let more = first.split_off(first.len().min(1));
        [first, more, packs]
    }
}
