//! Which column is the price that customers pay.

use crate::{
    columns::ColumnRole,
    headings::{is_among, likeliest},
};

/// Each is one program's own name for it, beside which that program's other prices are no rivals.
const CERTAIN: &str = "variant price|regular price|precio normal|price tax included";
/// Odoo's and Lightspeed's, as they are written.
const CERTAIN_FIELDS: &str = "list_price|retail_price";
const KNOWN: &str = "list price|sales price|retail price|price|unit price|selling price|sell price|sale price|\
    default price|price incl tax|price incl vat|price with tax|precio de venta|precio venta|precio unitario|\
    precio publico|precio final|precio con iva|preco de venda|preco venda|preco unitario|preco final|\
    prezzo di vendita|precio|preco|pvp|p v p|valor unitario|valor de venda|valor venda|valor";
const BEFORE_TAX: &str = "price tax excluded|price excl tax|price excl vat|price before tax|precio sin iva|\
    pvp sin iva|preco sem imposto";
const PRICE_WORDS: &str = "price|precio|preco|prezzo|pvp";
/// A price with one of these words is some other price.
const OTHER_WORDS: &str = "cost|coste|costo|custo|compra|purchase|buy|buying|supply|supplier|proveedor|fornecedor|\
    wholesale|mayorista|atacado|compare|oferta|promo|promocional|promocao|rebajado|anterior|old|online|minimo|total|\
    standard";

pub(crate) enum PriceColumn {
    None,
    Known(usize, ColumnRole),
    /// The only one that can be, under a heading that is on no list.
    Likely(usize),
    OneOf(Vec<usize>),
}

/// `names` are the headings' essences. It is among the columns that are `free`, and `filled` has those with any cell.
pub(crate) fn price_column(headings: &[String], names: &[String], free: &[usize], filled: &[bool]) -> PriceColumn {
    let field = headings.iter().position(|heading| is_among(&heading.to_lowercase(), CERTAIN_FIELDS));
    if let Some(at) = field.or(likeliest(names, &[CERTAIN])) {
        return PriceColumn::Known(at, ColumnRole::Price);
    }
    // PrestaShop's `Unit price` is that of a kilo.
    let before_tax = likeliest(names, &[BEFORE_TAX]);
    if let Some(at) = before_tax.filter(|at| names[*at] == "price tax excluded") {
        return PriceColumn::Known(at, ColumnRole::NetPrice);
    }
    let mut rivals: Vec<usize> = free.iter().copied().filter(|at| could_be_price(&names[*at])).collect();
    let has_cells = |at: &usize| filled.get(*at) != Some(&false);
    if rivals.iter().any(has_cells) {
        rivals.retain(has_cells);
    }
    match rivals[..] {
        [] => before_tax.map_or(PriceColumn::None, |at| PriceColumn::Known(at, ColumnRole::NetPrice)),
        // Loyverse adds the shop's name in brackets.
        [at] if is_among(&names[at], KNOWN) || headings[at].ends_with(']') => PriceColumn::Known(at, ColumnRole::Price),
        [at] if names[at].split(' ').next().is_some_and(|word| is_among(word, PRICE_WORDS)) => PriceColumn::Likely(at),
        _ => PriceColumn::OneOf(rivals),
    }
}

fn could_be_price(name: &str) -> bool {
    let words: Vec<&str> = name.split(' ').map(|word| word.trim_end_matches(char::is_numeric)).collect();
    let names_a_price = [words.first(), words.last()].into_iter().flatten().any(|word| is_among(word, PRICE_WORDS));
    let is_another = is_among(name, BEFORE_TAX) || words.iter().any(|word| is_among(word, OTHER_WORDS));
    is_among(name, KNOWN) || (names_a_price && !is_another)
}
