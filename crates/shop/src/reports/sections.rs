//! The tables of a report, in the order that its files have them.

use chrono::NaiveDate;
use sello_core::{
    Message, label,
    language::Language,
    message,
    message::Label,
    tender::{Method, reported_kind},
};

use crate::reports::figures::{Analytics, Figure};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Section {
    TaxRate,
    Tender,
    TenderKind,
    Day,
    Hour,
    Category,
    Cashier,
    Product,
    Offer,
    Outcome,
}

pub(super) fn sections(report: &Analytics) -> impl Iterator<Item = (Section, &[Figure])> {
    let all: [(Section, &[Figure]); 10] = [
        (Section::TaxRate, &report.tax_rates),
        (Section::Tender, &report.tenders),
        (Section::TenderKind, &report.tender_kinds),
        (Section::Day, &report.days),
        (Section::Hour, &report.hours),
        (Section::Category, &report.categories),
        (Section::Cashier, &report.cashiers),
        (Section::Product, &report.products),
        (Section::Offer, &report.offers),
        (Section::Outcome, &report.fiscal.outcomes),
    ];
    all.into_iter()
        .filter(|(section, figures)| !matches!(section, Section::Offer | Section::TenderKind) || !figures.is_empty())
}

impl Section {
    pub fn title(self) -> Message {
        match self {
            Self::TaxRate => message!("report-by-tax-rate"),
            Self::Tender => message!("report-by-tender"),
            Self::TenderKind => message!("report-by-tender-kind"),
            Self::Day => message!("report-by-day"),
            Self::Hour => message!("report-by-hour"),
            Self::Category => message!("report-by-category"),
            Self::Cashier => message!("report-by-cashier"),
            Self::Product => message!("report-by-product"),
            Self::Offer => message!("report-by-offer"),
            Self::Outcome => message!("report-by-outcome"),
        }
    }

    /// What a figure's key is called on paper.
    pub fn name_of(self, key: &str, language: Language) -> String {
        let say = |label: Label| Message::from(label).render(language);
        match (self, key) {
            (Self::TaxRate, rate) => language.number(rate) + " %",
            (Self::Hour, hour) => format!("{hour}:00"),
            (Self::Day, day) => {
                day.parse().map_or(day.into(), |day: NaiveDate| day.format(language.date_format()).to_string())
            }
            (Self::Tender, "rounding") => say(label!("cash-rounding")),
            (Self::Tender, method) => method.parse().map_or(method.into(), |method: Method| say(method.label())),
            (Self::TenderKind, kind) => reported_kind(kind).map_or(kind.into(), say),
            (Self::Outcome, "stamped") => say(label!("outcome-stamped")),
            (Self::Outcome, "issued") => say(label!("outcome-issued")),
            (Self::Outcome, "pending") => say(label!("outcome-pending")),
            (Self::Outcome, "provisional") => say(label!("outcome-provisional")),
            (Self::Outcome, "blocked") => say(label!("outcome-blocked")),
            (_, "") => "-".into(),
            (_, name) => name.into(),
        }
    }
}
