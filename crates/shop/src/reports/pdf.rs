//! A report as A4 pages, for the accountant.

use sello_core::{Message, message, money::Currency, number::Number, sale::Environment};
use sello_ledger::{Figures, TenantProfile, Total};
use sello_receipt::Block;
use sello_runtime::Result;

use crate::{
    printing::preview::a4_pdf,
    reports::{
        figures::{Analytics, Figure, FiscalHealth, RejectionCount},
        sections::{Section, sections},
    },
};

/// The PDF lists the best sellers and sums the rest up; the spreadsheet has them all.
const PRODUCTS_ON_PAPER: usize = 100;

/// What a table's first column of numbers holds.
#[derive(Clone, Copy)]
enum Measure {
    Count,
    Quantity,
}

struct Pages<'a> {
    profile: &'a TenantProfile,
    blocks: Vec<Block>,
}

pub fn of(report: &Analytics, profile: &TenantProfile) -> Result<Vec<u8>> {
    let mut pages = Pages { profile, blocks: Vec::new() };
    pages.add_title(report);
    for (section, figures) in sections(report) {
        pages.add_section(section, figures)?;
    }
    pages.add_fiscal_health(&report.fiscal);
    a4_pdf(&format!("{} {}", report.from, report.to), &pages.blocks)
}

impl Pages<'_> {
    fn say(&self, message: Message) -> String {
        message.render(self.profile.language)
    }

    fn add_title(&mut self, report: &Analytics) {
        let TenantProfile { issuer, time_zone, language, .. } = self.profile;
        let [from, to] = [report.from, report.to].map(|day| day.format(language.date_format()));
        if report.environment == Environment::Sandbox {
            self.blocks.push(Block::Banner(self.say(message!("sandbox-banner"))));
        }
        self.blocks.extend([
            Block::Title(self.say(message!("sales-report-title"))),
            Block::Centred(format!("{} {}", issuer.name, issuer.tax_id)),
            Block::Centred(format!("{from} - {to}, {time_zone}, {}", report.currency)),
            Block::Gap,
            self.headings("", Measure::Count),
            self.line("TOTAL".into(), &report.total, Measure::Count),
        ]);
        let figures = [
            (message!("report-average-basket"), &report.average_basket),
            (message!("report-cost"), &report.total.cost),
            (message!("report-margin"), &report.total.margin),
            (message!("report-uncosted"), &report.total.uncosted),
        ];
        for (name, figure) in figures {
            if let Some(figure) = figure {
                self.blocks.push(Block::Pair(self.say(name), language.number(figure)));
            }
        }
    }

    fn add_section(&mut self, section: Section, figures: &[Figure]) -> Result<()> {
        let measure = match section {
            Section::Product | Section::Category => Measure::Quantity,
            _ => Measure::Count,
        };
        let most = if section == Section::Product { PRODUCTS_ON_PAPER } else { usize::MAX };
        let (shown, rest) = figures.split_at(figures.len().min(most));
        self.blocks.extend([Block::Gap, self.headings(&self.say(section.title()), measure), Block::Rule]);
        for figure in shown.iter().filter(|figure| section != Section::Day || figure.count != 0) {
            let name = section.name_of(&figure.key, self.profile.language);
            let sku = figure.sku.as_ref().map_or(String::new(), |sku| format!(" ({sku})"));
            self.blocks.push(self.line(name + &sku, figure, measure));
        }
        if !rest.is_empty() {
            let others = sum_of(rest, self.profile.currency)?;
            self.blocks.push(self.line(self.say(message!("report-other-products")), &others, measure));
        }
        Ok(())
    }

    fn add_fiscal_health(&mut self, fiscal: &FiscalHealth) {
        let language = self.profile.language;
        let stamped = fiscal.stamped_percent.as_ref().map_or("-".into(), |percent| language.number(percent) + " %");
        let latency = fiscal.mean_latency_ms.map_or("-".into(), |ms| format!("{ms} ms"));
        let outages = format!("{} ({} min)", fiscal.outages.len(), (fiscal.outage_s + 59) / 60);
        self.blocks.extend([
            Block::Gap,
            Block::Strong(self.say(message!("report-fiscal-health"))),
            Block::Rule,
            Block::Pair(self.say(message!("report-stamped-at-counter")), stamped),
            Block::Pair(self.say(message!("report-mean-answer-time")), latency),
            Block::Pair(self.say(message!("report-outages")), outages),
        ]);
        let rejected = self.say(message!("report-rejected"));
        for RejectionCount { code, message, count } in &fiscal.rejections {
            self.blocks.push(Block::Pair(format!("{rejected} {code}: {message}"), count.to_string()));
        }
    }

    fn headings(&self, title: &str, measure: Measure) -> Block {
        let how_many = match measure {
            Measure::Count => message!("heading-count"),
            Measure::Quantity => message!("heading-quantity"),
        };
        let headings = [how_many, message!("heading-tax"), message!("heading-amount")];
        Block::Pair(title.to_uppercase(), cells(headings.map(|heading| self.say(heading))))
    }

    fn line(&self, name: String, figure: &Figure, measure: Measure) -> Block {
        let language = self.profile.language;
        let how_many = match measure {
            Measure::Count => figure.count.to_string(),
            Measure::Quantity => language.number(&figure.quantity),
        };
        Block::Pair(name, cells([how_many, language.number(&figure.tax), language.number(&figure.amount)]))
    }
}

fn cells([how_many, tax, amount]: [String; 3]) -> String {
    format!("{how_many:>10}{tax:>15}{amount:>17}")
}

/// What the figures come to, for a table that has no room for them.
fn sum_of(figures: &[Figure], currency: Currency) -> Result<Figure> {
    let sum = |part: fn(&Figure) -> &str, decimals| -> Result<String> {
        let mut units = 0;
        for figure in figures {
            units += part(figure).parse::<Number>()?.scaled(decimals).unwrap_or_default() as i64;
        }
        Ok(Number::from_scaled(units, decimals).to_string())
    };
    Ok(Figure {
        count: figures.iter().map(|figure| figure.count).sum(),
        quantity: sum(|it| &it.quantity, 3)?.parse::<Number>()?.without_trailing_zeros().to_string(),
        amount: sum(|it| &it.amount, currency.decimals())?,
        tax: sum(|it| &it.tax, currency.decimals())?,
        ..Figure::of(Total { key: String::new(), figures: Figures::default() }, currency)
    })
}
