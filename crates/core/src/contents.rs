//! How much a package holds, from which a shelf label works out the price of a kilo, a litre or a piece.

use crate::{
    invalid::Invalid,
    label, limits, message,
    message::Label,
    money::{Money, Quantity, divide_rounding},
    text,
};

/// With one of these, a measure in a name may be that of only one piece of several.
const MULTIPACK_WORDS: [&str; 14] =
    ["x", "pack", "pk", "pct", "cx", "caixa", "caja", "fardo", "kit", "c", "un", "ud", "uds", "unidades"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Kilo,
    Litre,
    Piece,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Contents {
    pub quantity: Quantity,
    pub measure: Measure,
}

impl Measure {
    pub fn label(self) -> Label {
        match self {
            Self::Kilo => Label::Verbatim("kg"),
            Self::Litre => Label::Verbatim("L"),
            Self::Piece => label!("measure-piece"),
        }
    }
}

impl Contents {
    /// Such as `250 g`, `1,5 L`, `6 x 330 ml` or `12`.
    pub fn read(typed: &str) -> Option<Self> {
        match &words_of(typed).iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [count] => Self::of(count, "un"),
            [amount, unit] => Self::of(amount, unit),
            [count, "x", amount, unit] => Self::of(amount, unit)?.times(count),
            _ => None,
        }
    }

    /// The text to keep, which is empty or can be read.
    pub fn checked(typed: &str) -> Result<String, Invalid> {
        let typed = text::optional(label!("noun-contents"), typed, limits::SHORT_NAME_CHARS)?;
        match Self::read(&typed) {
            None if !typed.is_empty() => {
                Err(Invalid::new("invalid_contents", message!("contents-invalid", typed = typed)))
            }
            _ => Ok(typed),
        }
    }

    /// The weight or volume that a product's name states, if it states just one and leaves no doubt.
    pub fn in_name(name: &str) -> Option<Self> {
        let mut words = words_of(name);
        let measured = words.windows(2).enumerate().filter_map(|(at, pair)| Some((at, Self::of(&pair[0], &pair[1])?)));
        let [(at, mut contents)] = measured.collect::<Vec<_>>()[..] else { return None };
        if at >= 2 && words[at - 1] == "x" {
            contents = contents.times(&words[at - 2])?;
            words.remove(at - 1);
        }
        let is_doubtful = words.iter().any(|word| MULTIPACK_WORDS.contains(&word.as_str()));
        (!is_doubtful).then_some(contents)
    }

    /// Of a kilo, a litre or a piece.
    pub fn unit_price(self, price: Money) -> Option<Money> {
        let exact = i128::from(price.0) * i128::from(Quantity::ONE.0);
        Money::within_limit(divide_rounding(exact, self.quantity.0.into())).ok()
    }

    fn of(amount: &str, unit: &str) -> Option<Self> {
        let (measure, thousandths_each) = match unit {
            "kg" | "kgs" | "kilo" | "kilos" => (Measure::Kilo, 1_000),
            "g" | "gr" | "grs" => (Measure::Kilo, 1),
            "l" | "lt" | "lts" | "litro" | "litros" | "litre" | "litres" => (Measure::Litre, 1_000),
            "cl" => (Measure::Litre, 10),
            "ml" => (Measure::Litre, 1),
            "un" | "ud" | "uds" | "pc" | "pcs" | "unidades" => (Measure::Piece, 1_000),
            _ => return None,
        };
        let (whole, fraction) = amount.split_once(['.', ',']).unwrap_or((amount, ""));
        // Nobody weighs a thousandth of a gram, so `1.500 g` groups its thousands.
        let decimals = if thousandths_each == 1 && fraction.len() == 3 { 0 } else { fraction.len() as u32 };
        let digits = i64::from(format!("{whole}{fraction}").parse::<u32>().ok()?) * thousandths_each;
        let scale = 10_i64.checked_pow(decimals)?;
        (digits > 0 && digits % scale == 0).then_some(Self { quantity: Quantity(digits / scale), measure })
    }

    fn times(self, count: &str) -> Option<Self> {
        Some(Self { quantity: self.quantity.times(count.parse().ok()?).ok()?, ..self })
    }
}

/// Runs of letters, and numbers with their marks.
fn words_of(typed: &str) -> Vec<String> {
    let characters: Vec<char> = text::fold(typed).replace('×', " x ").chars().collect();
    let is_numeric = |character: &char| character.is_ascii_digit() || matches!(character, '.' | ',');
    let runs = characters.chunk_by(|a, b| (is_numeric(a) && is_numeric(b)) || (a.is_alphabetic() && b.is_alphabetic()));
    let words = runs.map(|run| run.iter().collect::<String>().trim_end_matches(['.', ',']).to_owned());
    words.filter(|word| word.contains(char::is_alphanumeric)).collect()
}

#[cfg(test)]
mod tests {
    use super::{Measure::*, *};

    #[test]
    fn a_name_gives_its_contents_only_where_they_are_plain() {
        for (name, right) in [
            ("Café molido Añejo 250 g", Some((250, Kilo))),
            ("GRANOLA 12 GRAOS 800G", Some((800, Kilo))),
            ("Dark chocolate 70 % 100 g", Some((100, Kilo))),
            ("Água 1,5L", Some((1_500, Litre))),
            ("Rioja 75 cl.", Some((750, Litre))),
            ("Detergente 1.500 ml", Some((1_500, Litre))),
            ("Cola 6x330ml", Some((1_980, Litre))),
            ("Cola 330 ml x 6", None),
            ("Cerveja 350ml c/12", None),
            ("Yogur pack 4 125 g", None),
            ("Atún 80 g (52 g escurrido)", None),
            ("T-shirt L", None),
            ("Sugar 0 g", None),
        ] {
            assert_eq!(Contents::in_name(name).map(|it| (it.quantity.0, it.measure)), right, "{name}");
        }
    }

    #[test]
    fn typed_contents_give_the_unit_price() {
        for (typed, price, right) in [("250 g", 435, 1_740), ("6 × 330 ML", 600, 303), ("12", 345, 29)] {
            assert_eq!(Contents::read(typed).unwrap().unit_price(Money(price)), Some(Money(right)), "{typed}");
        }
        assert_eq!(["", "0 g", "a lot", "5 oz"].map(Contents::read), [None; 4]);
    }
}
