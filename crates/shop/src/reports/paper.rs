//! A report for the accountant, as a spreadsheet and as A4 pages.

use sello_catalogue::{Sheet, Value};
use sello_core::{
    language::{Language, label},
    money::Currency,
    number::Number,
    sale::Environment,
};
use sello_receipt::{Block, render, set};

use super::{Analytics, Figure};
use crate::{Account, Result};

/// The PDF lists the best sellers and sums the rest up; the spreadsheet has them all.
const PRODUCTS_ON_PAPER: usize = 100;

struct Section<'a> {
    name: &'static str,
    title: &'static str,
    figures: &'a [Figure],
}

fn sections(report: &Analytics) -> [Section<'_>; 8] {
    [
        ("tax_rate", label("By tax rate"), &report.tax_rates),
        ("tender", label("By tender"), &report.tenders),
        ("day", label("By day"), &report.days),
        ("hour", label("By hour"), &report.hours),
        ("category", label("By category"), &report.categories),
        ("cashier", label("By cashier"), &report.cashiers),
        ("product", label("By product"), &report.products),
        ("outcome", label("By outcome at the counter"), &report.fiscal.outcomes),
    ]
    .map(|(name, title, figures)| Section { name, title, figures })
}

fn name_of(section: &str, key: &str, language: Language) -> String {
    match (section, key) {
        ("tax_rate", rate) => language.number(rate) + " %",
        ("hour", hour) => format!("{hour}:00"),
        ("day", day) => {
            day.parse().map_or(day.into(), |day: chrono::NaiveDate| day.format(language.date_format()).to_string())
        }
        ("tender", "rounding") => language.say("Cash rounding"),
        ("tender", method) => {
            method.parse().map_or(method.into(), |method| language.say(sello_receipt::method_name(method)))
        }
        ("outcome", "stamped") => language.say("Stamped"),
        ("outcome", "issued") => language.say("Issued"),
        ("outcome", "pending") => language.say("Pending"),
        ("outcome", "provisional") => language.say("Provisional"),
        ("outcome", "blocked") => language.say("Blocked"),
        (_, "") => "-".into(),
        (_, name) => name.into(),
    }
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
        key: String::new(),
        product_id: None,
        sku: None,
        count: figures.iter().map(|figure| figure.count).sum(),
        quantity: sum(|it| &it.quantity, 3)?.parse::<Number>()?.without_trailing_zeros().to_string(),
        amount: sum(|it| &it.amount, currency.decimals())?,
        tax: sum(|it| &it.tax, currency.decimals())?,
    })
}

impl Analytics {
    /// One table, with the same headings in every language so that formulas and scripts keep working.
    pub fn sheet(&self) -> Sheet {
        let row_of = |section: &str, key: &str, numbers: [&str; 4], sku: &str| {
            [section, key]
                .map(|text| Value::Text(text.into()))
                .into_iter()
                .chain(numbers.map(|it| Value::Number(it.into())))
                .chain([Value::Text(sku.into())])
                .collect()
        };
        let row = |section: &str, key: &str, numbers: [&str; 4]| row_of(section, key, numbers, "");
        let figure = |section, it: &Figure| {
            row_of(
                section,
                &it.key,
                [&it.count.to_string(), &it.quantity, &it.amount, &it.tax],
                it.sku.as_deref().unwrap_or_default(),
            )
        };
        let mut rows = vec![figure("total", &self.total)];
        rows.extend(
            sections(self).iter().flat_map(|section| section.figures.iter().map(|it| figure(section.name, it))),
        );
        let fiscal = &self.fiscal;
        rows.extend(
            fiscal
                .latency
                .iter()
                .map(|it| row("latency_up_to_ms", &it.up_to_ms.to_string(), [&it.count.to_string(), "", "", ""])),
        );
        rows.push(row("outage_seconds", "", [&fiscal.outages.len().to_string(), &fiscal.outage_s.to_string(), "", ""]));
        rows.extend(
            fiscal.rejections.iter().map(|it| {
                row("rejection", &format!("{} {}", it.code, it.message), [&it.count.to_string(), "", "", ""])
            }),
        );
        Sheet {
            headings: ["section", "key", "count", "quantity", "amount", "tax", "sku"].map(String::from).into(),
            rows,
        }
    }
}

impl Account {
    pub fn analytics_pdf(&self, report: &Analytics) -> Result<Vec<u8>> {
        let tenant = self.tenant()?;
        let (language, fiscal) = (tenant.language, &report.fiscal);
        let cells = |words: [String; 3]| format!("{:>10}{:>15}{:>17}", words[0], words[1], words[2]);
        let line = |name: String, it: &Figure, in_units: bool| {
            let how_many = if in_units { language.number(&it.quantity) } else { it.count.to_string() };
            Block::Pair(name, cells([how_many, language.number(&it.tax), language.number(&it.amount)]))
        };
        let headings = |title: &str, in_units: bool| {
            let how_many = if in_units { language.say("Quantity") } else { language.say("Count") };
            Block::Pair(
                language.say(title).to_uppercase(),
                cells([how_many, language.say("Tax"), language.say("Amount")]),
            )
        };
        let [from, to] = [report.from, report.to].map(|day| day.format(language.date_format()));
        let mut blocks = Vec::from_iter(
            (report.environment == Environment::Sandbox).then(|| Block::Banner(language.say("SANDBOX - NO TAX VALUE"))),
        );
        blocks.extend([
            Block::Title(language.say("Sales report")),
            Block::Centred(format!("{} {}", tenant.issuer.name, tenant.issuer.tax_id)),
            Block::Centred(format!("{from} - {to}, {}, {}", tenant.time_zone, report.currency)),
            Block::Gap,
            headings("", false),
            line("TOTAL".into(), &report.total, false),
        ]);
        for Section { name, title, figures } in sections(report) {
            let in_units = matches!(name, "product" | "category");
            blocks.extend([Block::Gap, headings(title, in_units), Block::Rule]);
            let (shown, rest) =
                figures.split_at(if name == "product" { figures.len().min(PRODUCTS_ON_PAPER) } else { figures.len() });
            for figure in shown.iter().filter(|it| name != "day" || it.count != 0) {
                let sku = figure.sku.as_ref().map_or(String::new(), |sku| format!(" ({sku})"));
                blocks.push(line(name_of(name, &figure.key, language) + &sku, figure, in_units));
            }
            if !rest.is_empty() {
                blocks.push(line(language.say("All other products"), &sum_of(rest, tenant.currency)?, in_units));
            }
        }
        let or_dash = |value: Option<String>| value.unwrap_or("-".into());
        blocks.extend([
            Block::Gap,
            Block::Strong(language.say("Fiscal health")),
            Block::Rule,
            Block::Pair(
                language.say("Stamped at the counter"),
                or_dash(fiscal.stamped_percent.as_ref().map(|it| language.number(it) + " %")),
            ),
            Block::Pair(
                language.say("Authority's mean answer time"),
                or_dash(fiscal.mean_latency_ms.map(|ms| format!("{ms} ms"))),
            ),
            Block::Pair(
                language.say("Outages"),
                format!("{} ({} min)", fiscal.outages.len(), (fiscal.outage_s + 59) / 60),
            ),
        ]);
        blocks.extend(fiscal.rejections.iter().map(|it| {
            Block::Pair(format!("{} {}: {}", language.say("Rejected"), it.code, it.message), it.count.to_string())
        }));
        let rows = set(&blocks, render::Sheet::A4.columns())?;
        Ok(render::pdf(&format!("{} {}", report.from, report.to), &rows, render::Sheet::A4)?)
    }
}
