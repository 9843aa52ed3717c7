//! What a column holds, judged by its heading.

use sello_core::text;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema, strum::EnumIter)]
#[serde(rename_all = "snake_case")]
pub enum ColumnRole {
    Ignored,
    Name,
    /// Added to the name. There may be several.
    Variant,
    /// Rows that share it are variants of one product, and take what they leave blank from the first.
    Group,
    Sku,
    /// There may be several, and several in a cell with `|` between them.
    Barcode,
    /// Of several, the last that is filled in counts.
    Price,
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
    ByWeight,
    /// Kilograms mean that it is sold by weight.
    Unit,
    Archived,
    ForSale,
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

/// Headings as [`plain`] leaves them, the likeliest first; `*` ends a prefix. Only one column gets each of these roles.
const SINGLE: &[(ColumnRole, &str)] = &[
    (
        ColumnRole::Name,
        "name|item name|title|nombre|nome|product name|product|producto|produto|item|articulo|nome do produto|description|descripcion|descricao",
    ),
    (ColumnRole::Group, "handle"),
    (
        ColumnRole::Sku,
        "sku|variant sku|ref|default code|internal reference|referencia interna|riferimento interno|referencia|reference|codigo sku|codigo|code|item code|plu",
    ),
    (
        ColumnRole::Price,
        "list price|sales price|variant price|retail price|price|unit price|selling price|sale price|precio de venta|preco de venda|prezzo di vendita|precio|preco|pvp|valor unitario|valor|default price|price *|precio *|preco *",
    ),
    (ColumnRole::Taxable, "variant taxable"),
    (ColumnRole::TaxProfile, "tax profile|perfil fiscal|perfil tributario"),
    (
        ColumnRole::Stock,
        "stock|variant inventory qty|quantity on hand|quantity|qty|estoque|existencias|cantidad|quantidade|in stock*|en inventario*|em estoque*|current quantity*|location stock*|location *",
    ),
    (
        ColumnRole::TracksStock,
        "track stock|tracks stock|variant inventory tracker|seguir el inventario|controlar estoque",
    ),
    (
        ColumnRole::LowStock,
        "reorder level|estoque minimo|stock minimo|low stock*|existencias bajas*|estoque baixo*|stock alert count*",
    ),
    (ColumnRole::ByWeight, "by weight|sold by weight|vendido por peso"),
    (ColumnRole::Unit, "uom id id|unit of measure|unit and precision|unit|unidad|unidade"),
    (ColumnRole::Ncm, "ncm|ncm sh|codigo ncm|cod ncm|classificacao fiscal*|class fiscal|ncm *"),
    (ColumnRole::Cest, "cest|codigo cest|cod cest|cest *"),
    (ColumnRole::Origin, "origin|origem|orig|origem da mercadoria|origem do produto|origem icms"),
    (ColumnRole::NoGtin, "no gtin|sem gtin"),
    (ColumnRole::Archived, "archived|archivado|arquivado"),
    (
        ColumnRole::ForSale,
        "status|active|activo|ativo|available for sale*|disponibles para la venta*|disponivel para venda*",
    ),
];

/// Every column with one of these gets the role.
const REPEATED: &[(ColumnRole, &str)] = &[
    (
        ColumnRole::Variant,
        "variation name|option 1 value|option 2 value|option 3 value|option1 value|option2 value|option3 value|opcion 1 valor|opcion 2 valor|opcion 3 valor|opcao 1 valor|opcao 2 valor|opcao 3 valor",
    ),
    (
        ColumnRole::Barcode,
        "barcode|bar code|more barcodes|variant barcode|gtin|ean|ean13|ean 13|upc|codigo de barras|codigo barras|cod de barras|cod barras|codigo ean|cod ean|codice a barre",
    ),
    (
        ColumnRole::TaxPercent,
        "tax percent|tax percent s|tax 1 percent|tax 2 percent|tax|tax rate|vat|vat rate|iva|igic|impuesto|imposto|aliquota",
    ),
];

/// Odoo's identifiers, such as `location_id/id`, look like headings and hold no fact.
const IDENTIFIERS: &str = " id id";
const CATEGORIES: [&str; 7] =
    ["reporting category", "category", "categoria", "product category complete name", "categories", "familia", "grupo"];

/// Lower case, with no accents or punctuation.
pub(crate) fn plain(heading: &str) -> String {
    let folded = text::fold(heading);
    folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The rate in a heading such as `Tax - "IVA" (21%)`.
pub(crate) fn rate_in(heading: &str) -> Option<&str> {
    Some(heading.trim_end().strip_suffix(')')?.trim_end().strip_suffix('%')?.rsplit_once('(')?.1.trim())
        .filter(|rate| !rate.is_empty())
}

pub(crate) fn recognise(headings: &[String]) -> Vec<ColumnRole> {
    let names: Vec<String> = headings.iter().map(|heading| plain(heading)).collect();
    let position = |wanted: &str| {
        names.iter().position(|name| match wanted.strip_suffix('*') {
            Some(prefix) => name.starts_with(prefix) && !name.ends_with(IDENTIFIERS),
            None => name == wanted,
        })
    };
    let repeated = |(name, heading): (&String, &String)| match REPEATED
        .iter()
        .find(|(_, all)| all.split('|').any(|it| it == name))
    {
        _ if rate_in(heading).is_some() => ColumnRole::TaxFlag,
        found => found.map_or(ColumnRole::Ignored, |(role, _)| *role),
    };
    let mut roles: Vec<ColumnRole> = names.iter().zip(headings).map(repeated).collect();
    let mut give = |at: Option<usize>, role| {
        if let Some(at) = at {
            roles[at] = role;
        }
    };
    for (role, wanted) in SINGLE {
        give(wanted.split('|').find_map(position), *role);
    }
    for wanted in CATEGORIES {
        give(position(wanted), ColumnRole::Category);
    }
    give(position("product category"), ColumnRole::Category);
    // Shopify's `Type` is the shop's own category; Odoo's is not.
    give(position("type").filter(|_| position("handle").is_some()), ColumnRole::Category);
    // Square's price at the location whose stock is read overrides the general one.
    let location = position("current quantity*").map(|at| names[at].replace("current quantity", "price"));
    give(location.and_then(|heading| position(&heading)), ColumnRole::Price);
    roles
}

/// Orders the columns of a role, so that a shop's own category comes before a vendor's general one.
pub(crate) fn rank(heading: &str) -> u8 {
    u8::from(matches!(plain(heading).as_str(), "product category" | "categories"))
}
