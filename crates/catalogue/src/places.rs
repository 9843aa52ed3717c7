//! A file that has a set of columns for each of a business's shops.

use crate::{
    columns::ColumnRole,
    headings::{OF_A_PLACE, is_among, plain},
};

pub(crate) struct Place {
    name: String,
    pub columns: Vec<(usize, ColumnRole)>,
}

impl Place {
    pub fn column_of(&self, wanted: ColumnRole) -> Option<usize> {
        self.columns.iter().find(|(_, role)| *role == wanted).map(|(at, _)| *at)
    }
}

pub(crate) fn is_lightspeed(headings: &[String]) -> bool {
    headings.iter().any(|heading| heading.eq_ignore_ascii_case("supply_price"))
}

/// In the order of the file. A price alone makes no place, since `Price [cost]` names none.
pub(crate) fn places(headings: &[String]) -> Vec<Place> {
    let mut prefixes = Vec::new();
    if is_lightspeed(headings) {
        prefixes.extend([("inventory_", ColumnRole::Stock), ("reorder_point_", ColumnRole::LowStock)]);
    }
    // Open Source POS.
    if headings.iter().any(|heading| is_among(&plain(heading), "allow alt description|location stock")) {
        prefixes.push(("location_", ColumnRole::Stock));
    }
    let mut places: Vec<Place> = Vec::new();
    for (at, heading) in headings.iter().enumerate() {
        let lower = heading.to_lowercase();
        let prefixed = prefixes.iter().find_map(|(prefix, role)| Some((*role, plain(lower.strip_prefix(prefix)?))));
        let Some((role, name)) = prefixed.or_else(|| in_brackets(heading)).or_else(|| as_square(heading)) else {
            continue;
        };
        match places.iter_mut().find(|place| place.name == name) {
            Some(place) => place.columns.push((at, role)),
            None => places.push(Place { name, columns: vec![(at, role)] }),
        }
    }
    places.retain(|place| place.column_of(ColumnRole::Stock).or(place.column_of(ColumnRole::ForSale)).is_some());
    places
}

fn in_brackets(heading: &str) -> Option<(ColumnRole, String)> {
    let (what, place) = heading.trim_end().strip_suffix(']')?.split_once('[')?;
    let (role, _) = OF_A_PLACE.iter().find(|(_, spellings)| is_among(&plain(what), spellings))?;
    Some((*role, plain(place)))
}

fn as_square(heading: &str) -> Option<(ColumnRole, String)> {
    let name = plain(heading);
    let prefixes = [
        ("current quantity ", ColumnRole::Stock),
        ("price ", ColumnRole::Price),
        ("stock alert count ", ColumnRole::LowStock),
    ];
    prefixes.iter().find_map(|(prefix, role)| Some((*role, name.strip_prefix(prefix)?.to_owned())))
}
