//! A report as one table.

use sello_catalogue::{Sheet, Value};

use crate::reports::{
    figures::{Analytics, Figure, RejectionCount},
    sections::sections,
};

const HEADINGS: [&str; 7] = ["section", "key", "count", "quantity", "amount", "tax", "sku"];

pub fn of(report: &Analytics) -> Sheet {
    let mut rows = vec![figure_row("total", &report.total)];
    for (section, figures) in sections(report) {
        rows.extend(figures.iter().map(|figure| figure_row(section.into(), figure)));
    }
    let fiscal = &report.fiscal;
    for band in &fiscal.latency {
        rows.push(row("latency_up_to_ms", &band.up_to_ms.to_string(), [&band.count.to_string(), "", "", ""], ""));
    }
    rows.push(row("outage_seconds", "", [&fiscal.outages.len().to_string(), &fiscal.outage_s.to_string(), "", ""], ""));
    for RejectionCount { code, message, count } in &fiscal.rejections {
        rows.push(row("rejection", &format!("{code} {message}"), [&count.to_string(), "", "", ""], ""));
    }
    Sheet { headings: HEADINGS.map(String::from).into(), rows }
}

fn figure_row(section: &str, figure: &Figure) -> Vec<Value> {
    let numbers = [&*figure.count.to_string(), &figure.quantity, &figure.amount, &figure.tax];
    row(section, &figure.key, numbers, figure.sku.as_deref().unwrap_or_default())
}

fn row(section: &str, key: &str, numbers: [&str; 4], sku: &str) -> Vec<Value> {
    let mut cells = vec![Value::Text(section.into()), Value::Text(key.into())];
    cells.extend(numbers.map(|number| Value::Number(number.into())));
    cells.push(Value::Text(sku.into()));
    cells
}
