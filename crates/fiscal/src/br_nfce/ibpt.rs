//! The approximate taxes of Law 12.741, and IBPT's table of them by NCM.

use std::collections::BTreeMap;

use chrono::{Days, NaiveDate};
use sello_core::{Invalid, Message, label, message, message::Label, text};

use super::{
    item::{Item, LISTED_RATES},
    notation::latin,
    profiles::TaxProfile,
    settings::{Crt, Establishment, IssuerSettings},
};
use crate::{
    draft::Good,
    edition::Edition,
    forms::{Field, FieldKind, Values},
    notice::Notice,
    registration::Registration,
    row_reader::FormRow,
    tax_table::{TableFile, TableFormat, TaxTable},
};

/// IBPT's row for goods that it does not list.
const FALLBACK_NCM: &str = "00000000";

const NEEDED_COLUMNS: [&str; 3] = ["codigo", "tipo", "vigenciafim"];

const WARNING_DAYS: Days = Days::new(7);

pub struct Ibpt;

/// One row of the file, read by heading.
struct Row<'f> {
    headings: &'f [String],
    number: usize,
    cells: &'f [String],
}

fn refuse(message: impl Into<Message>) -> Invalid {
    Invalid::new("invalid_tax_table", message)
}

impl Row<'_> {
    fn get(&self, heading: &str) -> &str {
        let column = self.headings.iter().position(|it| it == heading);
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }

    fn read(&self, heading: &'static str, kind: FieldKind) -> Result<String, Invalid> {
        Field::new(heading, Label::Verbatim(heading), kind)
            .read(self.get(heading))
            .map_err(|invalid| self.fault(heading, invalid.message))
    }

    fn fault(&self, heading: &str, message: impl Into<Message>) -> Invalid {
        refuse(message).within(message!("place-cell", row = self.number.to_string(), column = heading))
    }

    /// A spreadsheet that saves the file again drops the code's leading zeros.
    fn ncm(&self) -> Result<String, Invalid> {
        let digits = self.get("codigo").replace(['.', ',', ' ', '\''], "");
        if !(1..=8).contains(&digits.len()) || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.fault("codigo", label!("br-ncm-invalid")));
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
    fn title(&self) -> Label {
        label!("br-ibpt-title")
    }

    fn help(&self) -> Label {
        label!("br-ibpt-help")
    }

    fn read(&self, registration: &Registration, file: &TableFile) -> Result<TaxTable, Invalid> {
        if let Some(establishment) = Establishment::only(&registration.settings)? {
            check_state(file.name, establishment.state.letters)?;
        }
        let rate_columns = LISTED_RATES.map(|field| field.name);
        let plain = |heading: &String| text::fold(heading).replace(|c: char| !c.is_alphanumeric(), "");
        let headings: Vec<String> = file.headings.iter().map(plain).collect();
        let absent: Vec<_> =
            NEEDED_COLUMNS.into_iter().chain(rate_columns).filter(|it| !headings.iter().any(|one| one == it)).collect();
        if !absent.is_empty() {
            return Err(refuse(message!("br-ibpt-lacks-columns", columns = absent.join(", "))));
        }
        let all_rows = file.rows.iter().map(|(number, cells)| Row { headings: &headings, number: *number, cells });
        let goods: Vec<Row> = all_rows.filter(Row::is_plain_ncm).collect();
        let first = goods.first().ok_or_else(|| refuse(label!("br-ibpt-empty")))?;

        let mut rows = BTreeMap::new();
        for row in &goods {
            let mut rates = Values::default();
            for heading in rate_columns {
                rates.0.insert(heading.into(), row.read(heading, FieldKind::Percent)?);
            }
            rows.insert(row.ncm()?, rates);
        }
        let publisher = Some(first.get("fonte")).filter(|it| !it.is_empty()).unwrap_or("IBPT");
        let edition = Edition {
            version: latin(first.get("versao"), 20),
            source: latin(&format!("{publisher} {}", first.get("chave")), 80),
            valid_until: first.read("vigenciafim", FieldKind::Date)?.parse().unwrap_or_default(),
            rows: rows.len(),
            has_fallback: rows.contains_key(FALLBACK_NCM),
        };
        Ok(TaxTable { edition, rows })
    }

    fn keys_of(&self, registration: &Registration, good: &Good) -> Vec<String> {
        let Ok(establishment) = Establishment::only(&registration.settings) else { return Vec::new() };
        let Ok(item) = Item::of(&registration.settings, establishment.as_ref(), good) else { return Vec::new() };
        let fallback = item.profile.approximate_rates.is_none().then(|| FALLBACK_NCM.to_owned());
        item.codes.ncm.into_iter().chain(fallback).collect()
    }
}

/// Only the file's name says which state it is for.
fn check_state(file_name: &str, state: &str) -> Result<(), Invalid> {
    let name = file_name.to_ascii_uppercase();
    match name.split_once("TABELAIBPTAX").and_then(|(_, rest)| rest.get(..2)) {
        Some(named) if named.bytes().all(|byte| byte.is_ascii_alphabetic()) && named != state => {
            Err(refuse(message!("br-ibpt-of-another-state", named = named, state = state)))
        }
        _ => Ok(()),
    }
}

pub fn notices(
    registration: &Registration,
    settings: &IssuerSettings,
    profiles: &[TaxProfile],
    today: NaiveDate,
) -> Vec<Notice> {
    let expiry = registration.tax_table.as_ref().and_then(|edition| expiry_notice(edition.valid_until, today));
    missing_line_notice(registration, settings.crt(), profiles).into_iter().chain(expiry).collect()
}

fn missing_line_notice(registration: &Registration, crt: Option<Crt>, profiles: &[TaxProfile]) -> Option<Notice> {
    let message = match &registration.tax_table {
        None => {
            label!("br-ibpt-missing")
        }
        Some(edition) if edition.has_fallback => return None,
        Some(_) => {
            label!("br-ibpt-incomplete")
        }
    };
    let lacks_rates = profiles.iter().any(|profile| profile.approximate_rates.is_none());
    // The line is optional for a MEI (Decreto 8.264/2014, art. 8).
    (lacks_rates && crt != Some(Crt::Mei)).then(|| Notice::warning("tax_table_missing", message))
}

fn expiry_notice(valid_until: NaiveDate, today: NaiveDate) -> Option<Notice> {
    let message = if valid_until < today {
        message!("br-ibpt-expired", day = valid_until)
    } else {
        message!("br-ibpt-expires", day = valid_until)
    };
    (valid_until < today + WARNING_DAYS).then(|| Notice::warning("tax_table_expires", message))
}
