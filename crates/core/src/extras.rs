//! What can be added to a product when it is sold, such as oat milk or a second shot.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{invalid::Invalid, message, money::Money, text};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExtraSet {
    pub id: Uuid,
    pub name: String,
    /// How many choices a line must have, and may have.
    pub min: u32,
    pub max: u32,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    pub name: String,
    /// For each unit of the line, and taxed as its product is.
    pub price: Money,
}

/// A choice that was made, at its price of that moment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extra {
    pub set_id: Uuid,
    pub name: String,
    pub price: Money,
}

/// `wanted` names sets and their choices. The result is in the order of the menu, so that equal orders are equal.
pub fn choose(sets: &[ExtraSet], wanted: &[(Uuid, &str)]) -> Result<Vec<Extra>, Invalid> {
    let wanted: Vec<(Uuid, String)> = wanted.iter().map(|(set_id, name)| (*set_id, text::fold(name.trim()))).collect();
    let mut extras = Vec::new();
    for set in sets {
        let before = extras.len();
        for Choice { name, price } in &set.choices {
            let key = (set.id, text::fold(name));
            let times = wanted.iter().filter(|asked| **asked == key).count();
            extras.extend(std::iter::repeat_n(Extra { set_id: set.id, name: name.clone(), price: *price }, times));
        }
        let chosen = extras.len() - before;
        if chosen < set.min as usize {
            return Err(Invalid::new("extras_needed", message!("extras-too-few", set = &set.name, least = set.min)));
        }
        if chosen > set.max as usize {
            return Err(Invalid::new("invalid_extras", message!("extras-too-many", set = &set.name, most = set.max)));
        }
    }
    if extras.len() < wanted.len() {
        return Err(Invalid::new("invalid_extras", message!("extra-unknown")));
    }
    Ok(extras)
}

pub fn price_of(extras: &[Extra]) -> Result<Money, Invalid> {
    Money::sum(extras.iter().map(|extra| extra.price))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_are_counted_and_put_in_the_order_of_the_menu() {
        let choices =
            [("Oat", 40), ("Shot", 60)].map(|(name, price)| Choice { name: name.into(), price: Money(price) });
        let sets = [ExtraSet { id: Uuid::nil(), name: "Extras".into(), min: 1, max: 3, choices: choices.into() }];
        let price = |names: &[&str]| {
            let wanted: Vec<_> = names.iter().map(|name| (Uuid::nil(), *name)).collect();
            let chosen = choose(&sets, &wanted).map_err(|refused| refused.code)?;
            Ok(chosen.iter().map(|extra| extra.price.0).collect::<Vec<_>>())
        };
        assert_eq!(price(&["shot ", "Oat", "Shot"]), Ok(vec![40, 60, 60]));
        assert_eq!(price(&[]), Err("extras_needed"));
        assert_eq!(price(&["Oat"; 4]), Err("invalid_extras"));
        assert_eq!(price(&["Oat", "Soya"]), Err("invalid_extras"));
    }
}
