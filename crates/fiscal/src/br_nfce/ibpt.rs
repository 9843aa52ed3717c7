//! The approximate taxes of Law 12.741, and IBPT's table of them by NCM.

use std::collections::BTreeMap;

use chrono::{Days, NaiveDate};
use sello_core::{Invalid, language::label, money::Percent, text};

use super::{forms::PROFILES, latin, profiles::Classified, settings::registered};
use crate::{
    Edition, Good, Notice, TableFile, TableFormat, TaxTable, Taxpayer,
    forms::{Field, Kind, Values},
};

/// IBPT's row for goods that it does not list.
const FALLBACK_NCM: &str = "00000000";
const RATE_COLUMNS: [&str; 4] = ["nacionalfederal", "importadosfederal", "estadual", "municipal"];
const NEEDED_COLUMNS: [&str; 3] = ["codigo", "tipo", "vigenciafim"];
const PROFILE_RATES: [&str; 3] = ["federal_percent", "state_percent", "city_percent"];
const DOMESTIC_ORIGINS: [&str; 4] = ["0", "3", "4", "5"];
const WARNING_DAYS: Days = Days::new(7);

pub struct Ibpt;

/// One row of the file, read by heading.
struct Row<'f> {
    headings: &'f [String],
    number: usize,
    cells: &'f [String],
}

fn refuse(message: impl Into<String>) -> Invalid {
    Invalid::new("invalid_tax_table", message)
}

impl Row<'_> {
    fn get(&self, heading: &str) -> &str {
        let column = self.headings.iter().position(|it| it == heading);
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }

    fn read(&self, heading: &'static str, kind: Kind) -> Result<String, Invalid> {
        Field::new(heading, heading, kind)
            .read(self.get(heading))
            .map_err(|invalid| self.fault(heading, &invalid.message))
    }

    fn fault(&self, heading: &str, message: &str) -> Invalid {
        refuse(format!("Row {}, column “{heading}”: {message}", self.number))
    }

    /// A spreadsheet that saves the file again drops the code's leading zeros.
    fn ncm(&self) -> Result<String, Invalid> {
        let digits = self.get("codigo").replace(['.', ',', ' ', '\''], "");
        if !(1..=8).contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.fault("codigo", "An NCM has 8 digits."));
        }
        Ok(format!("{digits:0>8}"))
    }

    /// The other rows are services, and exceptions within an NCM.
    fn is_plain_ncm(&self) -> bool {
        let is_zero = |text: &str| text.chars().all(|c| "0.,".contains(c));
        !self.get("tipo").is_empty() && is_zero(self.get("tipo")) && is_zero(self.get("ex"))
    }
}

impl TableFormat for Ibpt {
    fn title(&self) -> &'static str {
        label("IBPT table")
    }

    fn help(&self) -> &'static str {
        "Law 12.741 wants the approximate taxes on each receipt. Download your state's file from IBPT's De Olho no Imposto, and load it here."
    }

    fn read(&self, taxpayer: &Taxpayer, file: &TableFile) -> Result<TaxTable, Invalid> {
        check_state(file.name, registered(taxpayer, "state"))?;
        let plain = |heading: &String| text::fold(heading).replace(|c: char| !c.is_alphanumeric(), "");
        let headings: Vec<String> = file.headings.iter().map(plain).collect();
        let absent: Vec<_> =
            NEEDED_COLUMNS.into_iter().chain(RATE_COLUMNS).filter(|it| !headings.iter().any(|one| one == it)).collect();
        if !absent.is_empty() {
            return Err(refuse(format!("This is not IBPT's table. It lacks the columns {}.", absent.join(", "))));
        }
        let all_rows = file.rows.iter().map(|(number, cells)| Row { headings: &headings, number: *number, cells });
        let goods: Vec<Row> = all_rows.filter(Row::is_plain_ncm).collect();
        let first = goods.first().ok_or_else(|| refuse("The file lists no NCM."))?;

        let mut rows = BTreeMap::new();
        for row in &goods {
            let mut rates = Values::default();
            for heading in RATE_COLUMNS {
                rates.0.insert(heading.into(), row.read(heading, Kind::Percent)?);
            }
            rows.insert(row.ncm()?, rates);
        }
        let publisher = Some(first.get("fonte")).filter(|it| !it.is_empty()).unwrap_or("IBPT");
        let edition = Edition {
            version: latin(first.get("versao"), 20),
            source: latin(&format!("{publisher} {}", first.get("chave")), 80),
            valid_until: first.read("vigenciafim", Kind::Date)?.parse().unwrap_or_default(),
            rows: rows.len(),
            has_fallback: rows.contains_key(FALLBACK_NCM),
        };
        Ok(TaxTable { edition, rows })
    }

    fn keys_of(&self, taxpayer: &Taxpayer, good: &Good) -> Vec<String> {
        let Ok(item) = Classified::of(&taxpayer.settings, good) else { return Vec::new() };
        let fallback = profile_rates(item.profile).is_none().then_some(FALLBACK_NCM);
        item.code("ncm").into_iter().chain(fallback).map(String::from).collect()
    }
}

/// Only the file's name says which state it is for.
fn check_state(file_name: &str, state: &str) -> Result<(), Invalid> {
    let name = file_name.to_ascii_uppercase();
    match name.split_once("TABELAIBPTAX").and_then(|(_, rest)| rest.get(..2)) {
        Some(named) if named.bytes().all(|byte| byte.is_ascii_alphabetic()) && !state.is_empty() && named != state => {
            Err(refuse(format!("That file is for {named}, and the shop is in {state}.")))
        }
        _ => Ok(()),
    }
}

fn profile_rates(profile: &Values) -> Option<[Percent; 3]> {
    let rates = PROFILE_RATES.map(|name| profile.percent(name));
    rates.iter().any(Option::is_some).then(|| rates.map(|rate| rate.unwrap_or(Percent::ZERO)))
}

/// Federal, state and municipal: the table's, or else the profile's.
pub fn rates_of(item: Classified) -> Option<[Percent; 3]> {
    let Some(listed) = &item.good.listed else { return profile_rates(item.profile) };
    let federal = if DOMESTIC_ORIGINS.contains(&item.origin()) { "nacionalfederal" } else { "importadosfederal" };
    Some([federal, "estadual", "municipal"].map(|name| listed.percent(name).unwrap_or(Percent::ZERO)))
}

pub fn notices(taxpayer: &Taxpayer, today: NaiveDate) -> impl Iterator<Item = Notice> {
    let expiry = taxpayer.tax_table.as_ref().and_then(|edition| expiry_notice(edition.valid_until, today));
    missing_line_notice(taxpayer).into_iter().chain(expiry)
}

fn missing_line_notice(taxpayer: &Taxpayer) -> Option<Notice> {
    let message = match &taxpayer.tax_table {
        None => {
            "Receipts lack the approximate taxes that Law 12.741 wants. Load the IBPT table under Settings → Tax authority."
        }
        Some(edition) if edition.has_fallback => return None,
        Some(_) => {
            "The IBPT table is incomplete, so receipts lack the approximate taxes of products that it does not list. Load the whole file under Settings → Tax authority."
        }
    };
    let lacks_rates = taxpayer.settings.rows(PROFILES).iter().any(|profile| profile_rates(profile).is_none());
    // The line is optional for a MEI (Decreto 8.264/2014, art. 8).
    (lacks_rates && registered(taxpayer, "crt") != "4").then(|| Notice::warning("tax_table_missing", message))
}

fn expiry_notice(valid_until: NaiveDate, today: NaiveDate) -> Option<Notice> {
    let message = if valid_until < today {
        format!("The IBPT table expired on {valid_until}. Load the new one under Settings → Tax authority.")
    } else {
        format!("The IBPT table expires on {valid_until}. Load the next one under Settings → Tax authority.")
    };
    (valid_until < today + WARNING_DAYS).then(|| Notice::warning("tax_table_expires", message))
}
