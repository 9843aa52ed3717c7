//! What a cell means, however a spreadsheet or another till has written it.

use sello_core::{Invalid, barcode, label, limits, message, money::Percent, number::Number, text};

use crate::{
    columns::ColumnRole,
    headings::{is_among, plain},
    rows::Cell,
    sheet::unguarded,
};

const YES: &str = "y|yes|true|1|x|s|si|sim|verdadero|verdadeiro|active|activo|ativo|shopify|taxable";
const NO: &str = "n|no|false|0|-1|nao|falso|draft|archived|inactive|inactivo|inativo|excluido|none|shipping";
const KILOS: &str = "kg|kgs|kgm|kilo|kilos|kilogram|kilograms|kilogramo|kilogramos|quilo|quilos|quilograma|quilogramas";
/// What stands beside the unit in `per kg`, Odoo's `product.product_uom_kgm` and Square's `Kilogram (.000)`.
const BESIDE_UNIT: &str = "per|por|product|uom|0|00|000|001|01";
const TOTALS: &str = "total|totals|totais|totales|subtotal|sub total|total geral|total general|grand total|soma|suma";

pub(crate) fn flag(cell: Cell) -> Result<bool, Invalid> {
    match text::fold(unguarded(cell.text)).trim_end_matches(".0") {
        word if is_among(word, YES) => Ok(true),
        word if is_among(word, NO) => Ok(false),
        _ => Err(Invalid::new("invalid_flag", message!("import-not-yes-or-no", typed = cell.text))),
    }
}

/// A `5 kg bag` is sold by the piece.
pub fn is_kilo(unit: &str) -> bool {
    let unit = plain(unit);
    let mut words = unit.split(' ').filter(|word| !is_among(word, BESIDE_UNIT)).peekable();
    words.peek().is_some() && words.all(|word| is_among(word, KILOS))
}

/// `section` is the heading that the rows above stand under. A yoghurt may be called `Total 0 %`.
pub(crate) fn is_total(text: &str, section: &str) -> bool {
    let text = plain(text);
    is_among(&text, TOTALS) || text.strip_suffix(section).is_some_and(|rest| is_among(rest.trim_end(), TOTALS))
}

/// A spreadsheet holds 21 % as 0.21, which is also a possible rate.
pub(crate) fn percent(number: Number, cell: Cell) -> Result<Percent, Invalid> {
    if !cell.text.contains('%') && number.scaled(4).is_some_and(|value| (1..5_000).contains(&value)) {
        return Err(Invalid::new("ambiguous_rate", message!("import-rate-is-fraction", typed = cell.text)));
    }
    number.try_into()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn code(typed: &str) -> Result<String, Invalid> {
    let typed = typed.trim();
    let code = unguarded(typed.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(typed));
    let is_shortened = code.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        (mantissa.contains(['.', ',']) || exponent.starts_with('+'))
            && is_digits(&mantissa.replacen(['.', ','], "", 1))
            && is_digits(exponent.trim_start_matches('+'))
    });
    if code == typed && (is_shortened || code == "#DATE") {
        return Err(Invalid::new("code_destroyed", message!("import-code-mangled", code = code)));
    }
    let long_number = code.strip_suffix(".0").filter(|digits| digits.len() > 7 && is_digits(digits));
    text::required(label!("noun-code"), long_number.unwrap_or(code), limits::CODE_CHARS)
}

/// The whole number that a code is, whatever zeros a spreadsheet took from it, and whatever marks it added.
pub fn code_as_number(code: &str) -> Option<String> {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| code.strip_suffix(zeros)).unwrap_or(code);
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups.len() == 1 || (groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3));
    (is_grouped && groups.iter().all(|group| is_digits(group))).then(|| groups.concat().trim_start_matches('0').into())
}

/// A spreadsheet groups a barcode's thousands and drops a UPC's leading zeros. The check digit shows whether it did.
pub(crate) fn barcode(typed: &str) -> Result<String, Invalid> {
    let code = code(typed)?;
    let whole = [".00", ",00", ",0"].iter().find_map(|zeros| code.strip_suffix(zeros)).unwrap_or(&code);
    let ungrouped = whole.replace(|mark: char| mark.is_whitespace() || matches!(mark, '.' | ','), "");
    let digits = if ungrouped.len() == 11 { format!("0{ungrouped}") } else { ungrouped };
    Ok(if barcode::is_gtin(&digits) { digits } else { code })
}

/// Such as `8410000000016 x6`.
pub(crate) fn pack(typed: &str) -> (&str, Option<u32>) {
    match typed.trim().rsplit_once(" x").or(typed.trim().rsplit_once(" X")).or(typed.trim().rsplit_once('×')) {
        Some((code, units)) if is_digits(units.trim()) => (code, units.trim().parse().ok()),
        _ => (typed, None),
    }
}

/// Such as `Size: M | Colour: Red`, or Bling's `Cor:Preto;Tamanho:37`. Empty if the text is nothing of the kind.
pub(crate) fn options(text: &str) -> Vec<(String, String)> {
    let mut options: Vec<(String, String)> = Vec::new();
    for part in text.split(['|', ';']).map(str::trim).filter(|part| !part.is_empty()) {
        match (part.split_once(':'), options.last_mut()) {
            (Some((name, value)), _) => options.push((name.trim().into(), value.trim().into())),
            (None, Some((_, value))) => *value = format!("{value} {part}"),
            (None, None) => break,
        }
    }
    options
}

pub(crate) fn tax_code(role: ColumnRole, cell: Cell) -> Result<String, Invalid> {
    // A spreadsheet that takes the code for a number drops its leading zero.
    let padded = |digits: usize| {
        let code = code(cell.text)?;
        let bare = code.strip_suffix(".0").unwrap_or(&code);
        let lost_its_zero = bare.len() == digits - 1 && is_digits(bare);
        Ok(if lost_its_zero { format!("0{bare}") } else { bare.to_owned() })
    };
    match role {
        ColumnRole::Ncm => padded(8),
        ColumnRole::Cest => padded(7),
        ColumnRole::NoGtin => flag(cell).map(|flag| flag.to_string()),
        // Other programs write the code with its meaning, as in `0 - Nacional`.
        _ => Ok(unguarded(cell.text).split([' ', '-', '–']).next().unwrap_or_default().trim_end_matches(".0").into()),
    }
}

/// Square and WooCommerce list several, nested with `>`. Odoo nests all under `All`.
pub(crate) fn category<'c>(cell: Cell<'c>, heading: &str) -> &'c str {
    match unguarded(cell.text) {
        list if heading == "categories" => list.split([',', '>']).next().unwrap_or_default(),
        "All" if heading.contains("complete") => "",
        path if heading.contains("complete") => path.trim_start_matches("All / "),
        name => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_kilo_itself_means_by_weight() {
        for unit in ["KG", "kg.", "Quilograma", "por kg", "product.product_uom_kgm", "Kilogram (.000)", "Kilo (kg)"] {
            assert!(is_kilo(unit), "{unit}");
        }
        for unit in ["pkg", "5 kg bag", "1 kg", "saco 25kg", "UN", "per", ""] {
            assert!(!is_kilo(unit), "{unit}");
        }
    }

    #[test]
    fn a_code_is_the_same_number_however_it_was_saved() {
        for code in ["10001", "010001", "10001.0", "10001,00", "10,001", "10.001"] {
            assert_eq!(code_as_number(code).as_deref(), Some("10001"), "{code}");
        }
        assert_eq!(["1.5", "A1", "", "1000.100"].map(code_as_number), [None, None, None, None]);
    }
}
