//! X and Z reports on paper.

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use sello_core::{
    actor::Actor,
    label,
    language::Language,
    message,
    message::Label,
    report::{BalanceTenderTotal, BalanceTotal, ExceptionTotal, Report, Subtotal, TenderTotal, UnsettledCharge},
    tender::reported_kind,
};

use crate::{
    block::Block,
    layout::{banners, tax_headings},
};

pub fn report_title(report: &Report) -> String {
    report.z_number.map_or("X-report".into(), |number| format!("Z-{number:04}"))
}

pub fn report_blocks(report: &Report, time_zone: Tz, language: Language, copy: bool) -> Vec<Block> {
    let figures = &report.figures;
    let pair = |words: Label, amount: &str| Block::Pair(words.render(language), language.number(amount));
    let counted = |words: Label, part: &Subtotal| {
        Block::Pair(format!("{} ({})", words.render(language), part.count), language.number(&part.total))
    };
    let moment = |words: Label, at: DateTime<Utc>, by: &Actor| {
        [
            Block::Pair(
                words.render(language),
                at.with_timezone(&time_zone).format(&language.minute_format()).to_string(),
            ),
            Block::Pair(
                format!("  {} {}", label!("report-by").render(language), by.shown().render(language)),
                String::new(),
            ),
        ]
    };
    let section = |title: Label| [Block::Rule, Block::Strong(title.render(language))];

    let mut blocks = banners(report.environment, copy, language);
    let title = match report.z_number {
        Some(number) => message!("z-report-title", number = format!("{number:04}")),
        None => message!("x-report-title"),
    };
    blocks.extend([
        Block::Gap,
        Block::Title(title.render(language)),
        Block::Centred(format!("{}, {}", report.shop_name, report.till_name)),
        Block::Gap,
    ]);
    blocks.extend(moment(label!("report-opened"), report.opened_at, &report.opened_by));
    let made = if report.z_number.is_some() { label!("report-closed") } else { label!("report-taken") };
    blocks.extend(moment(made, report.made_at, &report.made_by));
    blocks.extend([
        Block::Rule,
        counted(label!("report-sales"), &figures.sales),
        counted(label!("report-refunds"), &figures.refunds),
    ]);
    let earlier = &figures.reversed_earlier;
    blocks.extend((earlier.count > 0).then(|| counted(label!("report-earlier-reversed"), earlier)));
    blocks.push(Block::Total(
        format!("{} {}", label!("report-net-total").render(language), figures.currency),
        language.number(&figures.net_total),
    ));

    blocks.extend(section(label!("report-by-tender")));
    let part =
        |words: Label, amount: &str| Block::Pair(format!("  {}", words.render(language)), language.number(amount));
    for tender in &figures.tenders {
        blocks.push(pair(tender.method.label(), &tender.amount));
        let kinds = figures.tender_kinds.iter().filter(|of_kind| of_kind.method == tender.method);
        blocks.extend(kinds.filter_map(|of_kind| Some(part(reported_kind(&of_kind.kind)?, &of_kind.amount))));
    }
    blocks.extend(figures.of_other.iter().map(|BalanceTenderTotal { kind, amount }| part(kind.label(), amount)));
    blocks.extend([pair(label!("report-rounding"), &figures.rounding), Block::Rule, tax_headings(language)]);
    blocks.extend(figures.taxes.iter().map(|rate| {
        Block::Columns([language.number(&rate.percent) + "%", language.number(&rate.net), language.number(&rate.tax)])
    }));

    blocks.extend(section(label!("report-by-fiscal-state")));
    blocks.extend([
        counted(label!("outcome-stamped"), &figures.stamped),
        counted(label!("report-unstamped"), &figures.unstamped),
    ]);
    blocks.extend(figures.unstamped_numbers.iter().map(|number| Block::Pair(format!("  {number}"), String::new())));
    blocks.push(counted(label!("report-reversed"), &figures.reversed));

    if !figures.unsettled_charges.is_empty() {
        blocks.extend(section(label!("report-unsettled-charges")));
    }
    for UnsettledCharge { made_at, amount, state, .. } in &figures.unsettled_charges {
        let at = made_at.with_timezone(&time_zone).format(&language.minute_format()).to_string();
        blocks.push(Block::Pair(format!("{at} {}", state.label().render(language)), language.number(amount)));
    }

    if !figures.exceptions.is_empty() {
        blocks.extend(section(label!("report-exceptions")));
    }
    for ExceptionTotal { kind, count, total } in &figures.exceptions {
        blocks.push(counted(kind.heading(), &Subtotal { count: *count, total: total.clone() }));
    }

    if !figures.balances.is_empty() {
        blocks.extend(section(label!("report-balances")));
    }
    for BalanceTotal { kind, count, total } in &figures.balances {
        blocks.push(counted(kind.label(), &Subtotal { count: *count, total: total.clone() }));
    }
    for TenderTotal { method, amount } in &figures.balance_tenders {
        let words = message!("report-balances-paid", method = method.label()).render(language);
        blocks.push(Block::Pair(words, language.number(amount)));
    }

    blocks.extend(section(label!("report-drawer")));
    blocks
        .extend([pair(label!("report-float"), &figures.float), pair(label!("report-cash-taken"), &figures.cash_taken)]);
    blocks.extend(figures.cash_for_balances.as_ref().map(|cash| pair(label!("report-cash-for-balances"), cash)));
    blocks.extend([
        pair(label!("report-cash-in"), &figures.cash_in),
        pair(label!("report-cash-out"), &figures.cash_out),
        pair(label!("report-expected"), &figures.expected_cash),
    ]);
    blocks.extend(figures.counted_cash.as_ref().map(|counted| pair(label!("report-counted"), counted)));
    blocks.extend(
        figures
            .difference
            .as_ref()
            .map(|amount| Block::Total(label!("report-difference").render(language), language.number(amount))),
    );
    blocks
}
