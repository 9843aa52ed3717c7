//! X and Z reports on paper.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use sello_core::{
    language::{Language, label},
    report::{ExceptionTotal, Report, Subtotal},
};

use crate::{
    Block,
    layout::{banners, method_name, tax_headings},
};

pub fn report_title(report: &Report) -> String {
    report.z_number.map_or("X-report".into(), |number| format!("Z-{number:04}"))
}

pub fn report_blocks(report: &Report, time_zone: Tz, language: Language, copy: bool) -> Vec<Block> {
    let figures = &report.figures;
    let pair = |words: &str, amount: &str| Block::Pair(language.say(words), language.number(amount));
    let counted = |words: &str, part: &Subtotal| {
        Block::Pair(format!("{} ({})", language.say(words), part.count), language.number(&part.total))
    };
    let moment = |words: &str, at: DateTime<Utc>, by: &str| {
        [
            Block::Pair(
                language.say(words),
                at.with_timezone(&time_zone).format(&language.minute_format()).to_string(),
            ),
            Block::Pair(format!("  {} {by}", language.say("by")), String::new()),
        ]
    };
    let section = |title: &str| [Block::Rule, Block::Strong(language.say(title))];

    let mut blocks = banners(report.environment, copy, language);
    let title = report.z_number.map(|number| language.say(&format!("Z REPORT {number:04}")));
    blocks.extend([
        Block::Gap,
        Block::Title(title.unwrap_or_else(|| language.say("X REPORT - SHIFT OPEN"))),
        Block::Centred(format!("{}, {}", report.shop_name, report.till_name)),
        Block::Gap,
    ]);
    blocks.extend(moment(label("Opened"), report.opened_at, &report.opened_by));
    let made = if report.z_number.is_some() { label("Closed") } else { label("Taken") };
    blocks.extend(moment(made, report.made_at, &report.made_by));
    blocks.extend([Block::Rule, counted(label("Sales"), &figures.sales), counted(label("Refunds"), &figures.refunds)]);
    let earlier = &figures.reversed_earlier;
    blocks.extend((earlier.count > 0).then(|| counted(label("Earlier sales reversed"), earlier)));
    blocks.push(Block::Total(
        format!("{} {}", language.say("NET"), figures.currency),
        language.number(&figures.net_total),
    ));

    blocks.extend(section(label("By tender")));
    blocks.extend(figures.tenders.iter().map(|tender| pair(method_name(tender.method), &tender.amount)));
    blocks.extend([pair(label("Of which rounding"), &figures.rounding), Block::Rule, tax_headings(language)]);
    blocks.extend(figures.taxes.iter().map(|rate| {
        Block::Columns([language.number(&rate.percent) + "%", language.number(&rate.net), language.number(&rate.tax)])
    }));

    blocks.extend(section(label("By fiscal state")));
    blocks.extend([counted(label("Stamped"), &figures.stamped), counted(label("Not stamped yet"), &figures.unstamped)]);
    blocks.extend(figures.unstamped_numbers.iter().map(|number| Block::Pair(format!("  {number}"), String::new())));
    blocks.push(counted(label("Reversed, not counted"), &figures.reversed));

    if !figures.exceptions.is_empty() {
        blocks.extend(section(label("Exceptions")));
    }
    for ExceptionTotal { kind, count, total } in &figures.exceptions {
        blocks.push(counted(kind.heading(), &Subtotal { count: *count, total: total.clone() }));
    }

    blocks.extend(section(label("Drawer")));
    blocks.extend([
        pair(label("Float"), &figures.float),
        pair(label("Cash taken"), &figures.cash_taken),
        pair(label("Cash in"), &figures.cash_in),
        pair(label("Cash out"), &figures.cash_out),
        pair(label("Expected"), &figures.expected_cash),
    ]);
    blocks.extend(figures.counted_cash.as_ref().map(|counted| pair(label("Counted"), counted)));
    blocks.extend(
        figures.difference.as_ref().map(|amount| Block::Total(language.say("DIFFERENCE"), language.number(amount))),
    );
    blocks
}
