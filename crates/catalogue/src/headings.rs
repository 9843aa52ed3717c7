//! The headings that tills and shops give their columns. Each is matched whole, the likeliest first.

use sello_core::text;

use crate::columns::ColumnRole::{self, *};

pub(crate) const NAMES: &str = "name|item name|title|nombre|nome|product name|product|producto|produto|item|articulo|\
    nome do produto|nombre del producto|description|descripcion|descricao|descricao do produto";
pub(crate) const SKUS: &str = "sku|variant sku|ref|default code|internal reference|referencia interna|\
    riferimento interno|referencia|reference|codigo sku|codigo|code|item code|plu|cod|codigo interno|cod interno|\
    codigo do produto|cod produto|product code";
pub(crate) const BARCODES: &str = "barcode|bar code|more barcodes|variant barcode|gtin|ean|ean13|ean 13|upc|gtin ean|\
    ean gtin|codigo de barras|codigo barras|cod de barras|cod barras|codigo de barra|cod barra|codigo ean|cod ean|\
    codice a barre";
pub(crate) const COSTS: &str = "cost|unit cost|cost price|cost per item|default unit cost|supply price|standard price|\
    cost of goods|coste|costo|custo|coste unitario|costo unitario|custo unitario|custo medio|precio de coste|\
    precio coste|precio de costo|precio costo|preco de custo|preco custo|valor de custo|valor custo|purchase price|\
    buying price|buy price|purchase cost|precio de compra|precio compra|costo de compra|preco de compra|preco compra";
pub(crate) const SUPPLIER_CODES: &str = "supplier code|supplier reference|supplier sku|default vendor code|\
    ref proveedor|referencia proveedor|codigo proveedor|cod no fornecedor|cod do fornecedor|codigo no fornecedor";
pub(crate) const UNITS: &str = "uom id id|unit of measure|unit and precision|unit|unidad|unidade|un|und|unid";
pub(crate) const QUANTITIES: &str = "quantity|qty|cantidad|cant|quantidade|qtd|qtde|quant";
pub(crate) const STOCKS: &str = "stock|variant inventory qty|quantity on hand|estoque|estoque atual|existencias|\
    stock actual|current quantity|in stock|en inventario|em estoque";

/// Only one column gets each of these roles.
pub(crate) const SINGLE: &[(ColumnRole, &[&str])] = &[
    (Name, &[NAMES]),
    (Group, &["handle"]),
    (Parent, &["parent sku|codigo pai|codigo do pai"]),
    (Options, &["options|variacoes"]),
    (Part, &["composite sku|sku of included item|ref del componente"]),
    (Sku, &[SKUS]),
    (Packs, &["packs|pack barcode|case barcode|gtin ean da embalagem|dun 14|dun14|ean caixa|ean caja"]),
    (
        PackUnits,
        &["units per pack|units per case|itens p caixa|unidade por caixa|unidades por caixa|unidades por caja"],
    ),
    (Cost, &[COSTS]),
    (Supplier, &["supplier|supplier name|default vendor name|vendor|proveedor|fornecedor"]),
    (SupplierCode, &[SUPPLIER_CODES]),
    (Taxable, &["variant taxable|tax status"]),
    (TaxProfile, &["tax profile|perfil fiscal|perfil tributario"]),
    (Stock, &["stock|variant inventory qty|quantity on hand", QUANTITIES, STOCKS]),
    (
        TracksStock,
        &["track stock|tracks stock|track inventory|variant inventory tracker|seguir el inventario|controlar estoque"],
    ),
    (
        LowStock,
        &["reorder level|reorder point|estoque minimo|stock minimo|low stock|low stock amount|low stock level|\
           low stock threshold|existencias bajas|estoque baixo|stock alert count"],
    ),
    (FullStock, &["full stock|optimal stock|stock optimo|stock maximo|estoque maximo|estoque ideal"]),
    (ByWeight, &["by weight|sold by weight|vendido por peso"]),
    (Unit, &[UNITS]),
    (
        Ncm,
        &[
            "ncm|ncm sh|codigo ncm|cod ncm|classificacao fiscal|classificacao fiscal ncm|class fiscal|ncm classificacao fiscal|ncm do produto",
        ],
    ),
    (Cest, &["cest|codigo cest|cod cest"]),
    (Origin, &["origin|origem|orig|origem da mercadoria|origem do produto|origem icms"]),
    (NoGtin, &["no gtin|sem gtin"]),
    (Archived, &["archived|archivado|arquivado"]),
    (ForSale, &["status|active|activo|ativo|available for sale|disponibles para la venta|disponivel para venda"]),
    (Fingerprint, &["fingerprint"]),
];

/// Every column with one of these gets the role. `#` stands for an option's number.
pub(crate) const REPEATED: &[(ColumnRole, &str)] = &[
    (Variant, "variation name|option # value|option# value|opcion # valor|opcao # valor|variant option # value"),
    (OptionValue, "option value #|attribute # value s"),
    (
        OptionName,
        "option # name|option# name|option name #|opcion # nombre|opcao # nome|variant option # name|attribute # name",
    ),
    (Barcode, BARCODES),
    (
        TaxPercent,
        "tax percent|tax percent s|tax # percent|tax|tax rate|vat|vat rate|iva|igic|impuesto|imposto|aliquota",
    ),
    (
        Category,
        "reporting category|category|categoria|product category complete name|product category|categories|familia|grupo",
    ),
];

/// Headings that mean something only in one program's file, each after a heading that gives that program away.
pub(crate) const OF_ONE_PROGRAM: &[(&str, &str, ColumnRole)] = &[
    // Sello.
    ("tracks stock", "contents", Contents),
    // Shopify.
    ("handle", "type", Category),
    // WooCommerce.
    ("regular price", "type", Kind),
    ("regular price", "parent", Parent),
    ("regular price", "id", RowId),
    ("regular price", "published", ForSale),
    // Open Source POS.
    ("tax percent s", "wholesale price", Cost),
    ("tax percent s", "company name", Supplier),
    // PrestaShop.
    ("tax rules id", "wholesale price", Cost),
    // Bling and Tiny.
    ("valor ipi fixo", "situacao", ForSale),
];

/// What goes before the place in `In stock [Old Town]` or `Current Quantity Old Town`.
pub(crate) const OF_A_PLACE: &[(ColumnRole, &str)] = &[
    (Stock, "in stock|en inventario|em estoque|current quantity"),
    (Price, "price|precio|preco"),
    (LowStock, "low stock|existencias bajas|estoque baixo|stock alert count"),
    (FullStock, "optimal stock|stock optimo|estoque ideal"),
    (ForSale, "available for sale|disponibles para la venta|disponivel para venda"),
];

/// What may stand in brackets without changing a heading's meaning.
const ORNAMENTS: &str = "|r|eur|euros|brl|usd|reais|0 1|x y z|y n|s n|un|und|units|uds|unidades";

/// Lower case, with no accents or punctuation.
pub(crate) fn plain(heading: &str) -> String {
    let folded = text::fold(heading);
    folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The same, and without a closing remark such as `(R$)`.
pub(crate) fn essence(heading: &str) -> String {
    match heading.trim_end().strip_suffix([')', ']']).and_then(|rest| rest.rsplit_once(['(', '['])) {
        Some((name, remark)) if is_among(&plain(remark), ORNAMENTS) => plain(name),
        _ => plain(heading),
    }
}

pub(crate) fn is_among(name: &str, spellings: &str) -> bool {
    spellings.split('|').any(|spelling| spelling == name)
}

/// The column of the first of `spellings` that there is.
pub(crate) fn likeliest(names: &[String], spellings: &[&str]) -> Option<usize> {
    let mut spellings = spellings.iter().flat_map(|list| list.split('|'));
    spellings.find_map(|spelling| names.iter().position(|name| name == spelling))
}

/// With `#` in place of an option's number.
pub(crate) fn unnumbered(name: &str) -> String {
    let spelt = [" one ", " two ", " three "].iter().fold(name.to_owned(), |name, word| name.replace(word, " # "));
    spelt.replace(['1', '2', '3'], "#")
}

/// The rate in a heading such as `Tax - "IVA" (21%)`.
pub(crate) fn rate_in(heading: &str) -> Option<&str> {
    Some(heading.trim_end().strip_suffix(')')?.trim_end().strip_suffix('%')?.rsplit_once('(')?.1.trim())
        .filter(|rate| !rate.is_empty())
}

/// Orders the columns of a role, so that a shop's own category comes before a vendor's general one.
pub(crate) fn rank(heading: &str) -> u8 {
    u8::from(is_among(&essence(heading), "product category|categories"))
}
