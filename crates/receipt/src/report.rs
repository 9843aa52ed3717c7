//! X and Z reports on paper.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use sello_core::report::{Report, Subtotal};

use crate::{
    Block,
    layout::{banners, method_name},
};

pub fn report_title(report: &Report) -> String {
    report.z_number.map_or("X-report".into(), |number| format!("Z-{number:04}"))
}

pub fn report_blocks(report: &Report, time_zone: Tz, copy: bool) -> Vec<Block> {
    let figures = &report.figures;
    let pair = |label: &str, value: &str| Block::Pair(label.to_owned(), value.to_owned());
    let counted = |label: &str, part: &Subtotal| pair(&format!("{label} ({})", part.count), &part.total);
    let moment = |label: &str, at: DateTime<Utc>, by: &str| {
        [
            pair(label, &at.with_timezone(&time_zone).format("%Y-%m-%d %H:%M").to_string()),
            pair(&format!("  by {by}"), ""),
        ]
    };
    let section = |title: &str| [Block::Rule, Block::Strong(title.to_owned())];

    let mut blocks = banners(report.environment, copy);
    let title = report.z_number.map_or("X REPORT - SHIFT OPEN".into(), |number| format!("Z REPORT {number:04}"));
    blocks.extend([
        Block::Gap,
        Block::Title(title),
        Block::Centred(format!("{}, {}", report.shop_name, report.till_name)),
        Block::Gap,
    ]);
    blocks.extend(moment("Opened", report.opened_at, &report.opened_by));
    blocks.extend(moment(if report.z_number.is_some() { "Closed" } else { "Taken" }, report.made_at, &report.made_by));
    blocks.extend([Block::Rule, counted("Sales", &figures.sales), counted("Refunds", &figures.refunds)]);
    blocks.extend(
        (figures.reversed_earlier.count > 0).then(|| counted("Earlier sales reversed", &figures.reversed_earlier)),
    );
    blocks.push(Block::Total(format!("NET {}", figures.currency), figures.net_total.clone()));

    blocks.extend(section("By tender"));
    blocks.extend(figures.tenders.iter().map(|tender| pair(method_name(tender.method), &tender.amount)));
    blocks.push(pair("Of which rounding", &figures.rounding));
    blocks.extend([Block::Rule, Block::Columns(["Tax rate", "Net", "Tax"].map(String::from))]);
    blocks.extend(
        figures
            .taxes
            .iter()
            .map(|rate| Block::Columns([format!("{}%", rate.percent), rate.net.clone(), rate.tax.clone()])),
    );

    blocks.extend(section("By fiscal state"));
    blocks.extend([counted("Stamped", &figures.stamped), counted("Not stamped yet", &figures.unstamped)]);
    blocks.extend(figures.unstamped_numbers.iter().map(|number| pair(&format!("  {number}"), "")));
    blocks.push(counted("Reversed, not counted", &figures.reversed));

    blocks.extend(section("Drawer"));
    blocks.extend([
        pair("Float", &figures.float),
        pair("Cash taken", &figures.cash_taken),
        pair("Cash in", &figures.cash_in),
        pair("Cash out", &figures.cash_out),
        pair("Expected", &figures.expected_cash),
    ]);
    blocks.extend(figures.counted_cash.as_ref().map(|counted| pair("Counted", counted)));
    blocks.extend(figures.difference.clone().map(|difference| Block::Total("DIFFERENCE".into(), difference)));
    blocks
}
