//! What a column of a product list can hold.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    Ignored,
    Name,
    /// A size or colour, which is added to the name. There may be several.
    Variant,
    /// The same, for a file whose names say it already.
    OptionValue,
    /// Such as `Size`. It names the column that follows it.
    OptionName,
    /// Names and values in one cell, such as `Size: M | Colour: Red`.
    Options,
    /// Rows that share it are variants of one product, and take what they leave blank from the first.
    Group,
    /// The SKU of the product that this is a variant of, or `id:` and its row's id.
    Parent,
    RowId,
    /// WooCommerce's `Type`. A `grouped` row is no product.
    Kind,
    /// The SKU of a part of a composite product.
    Part,
    Sku,
    /// There may be several, and several in a cell with `|` between them.
    Barcode,
    /// Such as `8410000000016 x6`, with `|` between several. Without a number, `pack_units` has it.
    Packs,
    PackUnits,
    /// Of several, the last that is filled in counts.
    Price,
    /// Tax is added to it, whatever is said of the other prices.
    NetPrice,
    Cost,
    Supplier,
    SupplierCode,
    /// There may be several, but only one rate for a product.
    TaxPercent,
    /// Yes or no to the rate in its heading. There may be several.
    TaxFlag,
    /// No means a rate of zero.
    Taxable,
    TaxProfile,
    /// Of several, the first that is filled in counts.
    Category,
    Stock,
    TracksStock,
    LowStock,
    FullStock,
    ByWeight,
    /// Kilograms mean that it is sold by weight.
    Unit,
    /// Such as `250 g`.
    Contents,
    Archived,
    ForSale,
    /// What the row's cells were when Sello exported it.
    Fingerprint,
    /// The Mercosur code of the goods. This and the rest count only where the tax regime asks for them.
    Ncm,
    Cest,
    Origin,
    NoGtin,
}

impl ColumnRole {
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter()
    }

    /// The name of the product's tax code that it holds, if it holds one.
    pub fn tax_code(self) -> Option<&'static str> {
        match self {
            Self::Ncm => Some("ncm"),
            Self::Cest => Some("cest"),
            Self::Origin => Some("origin"),
            Self::NoGtin => Some("no_gtin"),
            _ => None,
        }
    }
}
