//! The settings that a regime asks for. The screens and the command line are drawn from these.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use sello_core::{Invalid, limits, money::Percent, number::Number, text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Holds a certificate with its chain, in Base64.
const FILE_CHARS: usize = 65_536;

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Form {
    pub name: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    /// It has any number of rows, each named by its first field. Otherwise it has one.
    pub is_list: bool,
    pub fields: &'static [Field],
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: Kind,
    pub required: bool,
    pub choices: &'static [Choice],
    /// What a new row starts with. It counts only once the row is saved.
    pub suggestion: &'static str,
    /// It is still taken, but offered only in rows that have it.
    pub is_retired: bool,
    /// The fewest and most characters.
    #[serde(skip)]
    length: (usize, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = FieldKind)]
pub enum Kind {
    Text,
    /// Points, hyphens, slashes, brackets and spaces between them are dropped.
    Digits,
    Percent,
    Date,
    Choice,
    /// `true`, or absent.
    Flag,
    Secret,
    /// In Base64.
    File,
}

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct Choice {
    pub value: &'static str,
    pub label: &'static str,
}

/// One row of a form. A blank field is absent.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = FormRow)]
pub struct Values(pub BTreeMap<String, String>);

/// Each form's rows, by its name.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[schema(as = RegimeSettings)]
pub struct Settings(pub BTreeMap<String, Vec<Values>>);

impl Values {
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn filled(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn percent(&self, name: &str) -> Option<Percent> {
        self.get(name).parse::<Number>().and_then(Percent::try_from).ok()
    }

    /// Replaces a field that is filled in with what `check` makes of it.
    pub fn refine(&mut self, name: &str, check: impl Fn(&str) -> Result<String, Invalid>) -> Result<(), Invalid> {
        self.0.get_mut(name).map_or(Ok(()), |value| check(value).map(|checked| *value = checked))
    }
}

impl Settings {
    pub fn rows(&self, form: &str) -> &[Values] {
        self.0.get(form).map_or(&[], Vec::as_slice)
    }
}

pub const fn choice(value: &'static str, label: &'static str) -> Choice {
    Choice { value, label }
}

impl Field {
    pub const fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        let most = if matches!(kind, Kind::File) { FILE_CHARS } else { limits::NAME_CHARS };
        Self {
            name,
            label,
            help: "",
            kind,
            required: true,
            choices: &[],
            suggestion: "",
            is_retired: false,
            length: (1, most),
        }
    }

    pub const fn text(name: &'static str, label: &'static str, least: usize, most: usize) -> Self {
        Self { length: (least, most), ..Self::new(name, label, Kind::Text) }
    }

    pub const fn digits(name: &'static str, label: &'static str, least: usize, most: usize) -> Self {
        Self { length: (least, most), ..Self::new(name, label, Kind::Digits) }
    }

    pub const fn one_of(name: &'static str, label: &'static str, choices: &'static [Choice]) -> Self {
        Self { choices, ..Self::new(name, label, Kind::Choice) }
    }

    pub const fn if_any(self) -> Self {
        Self { required: false, ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn suggest(self, suggestion: &'static str) -> Self {
        Self { suggestion, ..self }
    }

    pub const fn retired(self) -> Self {
        Self { is_retired: true, required: false, ..self }
    }

    /// What was typed in its one spelling, which is empty for a flag that is not set.
    pub fn read(&self, typed: &str) -> Result<String, Invalid> {
        let refuse = |message: String| Invalid::new("invalid_setting", message);
        let (least, most) = self.length;
        match self.kind {
            Kind::Percent => Ok(Percent::try_from(typed.trim_end_matches('%').parse::<Number>()?)?.to_string()),
            Kind::Date => (["%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%Y-%m-%d", "%Y/%m/%d"].iter())
                .filter_map(|format| NaiveDate::parse_from_str(typed, format).ok())
                .map(|date| date.to_string())
                .find(|date| date.starts_with("20"))
                .ok_or_else(|| refuse("Write the date as 2027-01-31 or 31/01/2027.".into())),
            Kind::Choice => {
                let found =
                    self.choices.iter().find(|it| [it.value, it.label].map(text::fold).contains(&text::fold(typed)));
                let values: Vec<_> = self.choices.iter().map(|choice| choice.value).collect();
                found.map(|it| it.value.into()).ok_or_else(|| refuse(format!("Choose from: {}.", values.join(", "))))
            }
            Kind::Flag => match text::fold(typed).as_str() {
                "true" | "yes" => Ok("true".into()),
                "false" | "no" => Ok(String::new()),
                _ => Err(refuse("Write true or false.".into())),
            },
            Kind::Digits => match typed.replace(['.', '-', '/', ' ', '(', ')'], "") {
                digits if digits.bytes().all(|b| b.is_ascii_digit()) && (least..=most).contains(&digits.len()) => {
                    Ok(digits)
                }
                _ if least == most => Err(refuse(format!("Give {least} digits."))),
                _ => Err(refuse(format!("Give {least} to {most} digits."))),
            },
            _ if (least..=most).contains(&typed.chars().count()) => Ok(typed.to_owned()),
            _ => Err(refuse(format!("Give {least} to {most} characters."))),
        }
    }
}

/// Checks what was typed and brings it into one spelling. With `whole`, a required field may not be blank.
pub fn read_row(fields: &[Field], typed: &Values, whole: bool) -> Result<Values, Invalid> {
    if !typed.0.keys().all(|name| fields.iter().any(|field| field.name == name)) {
        let names: Vec<_> = fields.iter().map(|field| field.name).collect();
        return Err(Invalid::new("invalid_setting", format!("The fields are: {}.", names.join(", "))));
    }
    let mut row = Values::default();
    let mut faults = Vec::new();
    for field in fields {
        // A password may begin or end with a space.
        let value = match if field.name == "password" { typed.get(field.name) } else { typed.get(field.name).trim() } {
            "" if field.required && whole => Err(Invalid::new("invalid_setting", "This must be filled in.")),
            "" => continue,
            value => field.read(value),
        };
        match value {
            Ok(value) if value.is_empty() => {}
            Ok(value) => drop(row.0.insert(field.name.into(), value)),
            Err(invalid) => faults.push(invalid.within(field.label)),
        }
    }
    Invalid::unless_none(faults)?;
    Ok(row)
}
