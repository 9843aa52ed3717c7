//! Takings and margins by day, category or product, as one table.

use sello_catalogue::{Sheet, Value};

use crate::reports::figures::Figure;

const FIGURES: [&str; 8] = ["count", "quantity", "amount", "tax", "cost", "margin", "margin_percent", "uncosted"];

/// What each row is of.
#[derive(Clone, Copy)]
pub(super) enum By {
    Day,
    Category,
    Product,
}

pub(super) fn of(by: By, figures: &[Figure]) -> Sheet {
    let (key, has_skus) = match by {
        By::Day => ("date", false),
        By::Category => ("category", false),
        By::Product => ("name", true),
    };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_period_without_sales_has_the_same_columns() {
        assert_eq!(of(By::Product, &[]).headings[..3], ["name", "sku", "count"]);
    }
}
