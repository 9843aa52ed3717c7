//! Takings and margins by day, category or product, as one table.

use sello_catalogue::{Sheet, Value};

use crate::reports::figures::Figure;

const FIGURES: [&str; 8] = ["count", "quantity", "amount", "tax", "cost", "margin", "margin_percent", "uncosted"];

/// `key` heads the column that names each row.
pub(super) fn of(key: &str, figures: &[Figure]) -> Sheet {
    let has_skus = figures.iter().any(|figure| figure.sku.is_some());
    let row = |figure: &Figure| {
        let Figure { key, sku, count, quantity, amount, tax, cost, margin, margin_percent, uncosted, .. } = figure;
        let texts = [key.clone()].into_iter().chain(has_skus.then(|| sku.clone().unwrap_or_default()));
        let costs = [cost, margin, margin_percent, uncosted].map(|figure| figure.clone().unwrap_or_default());
        let numbers = [count.to_string(), quantity.clone(), amount.clone(), tax.clone()].into_iter().chain(costs);
        texts.map(Value::Text).chain(numbers.map(Value::Number)).collect()
    };
    let headings = [key].into_iter().chain(has_skus.then_some("sku")).chain(FIGURES);
    Sheet { headings: headings.map(String::from).collect(), rows: figures.iter().map(row).collect() }
}
