//! The settings that a regime asks for. The screens and the command line are drawn from these.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use sello_core::{Invalid, label, limits, message, message::Label, money::Percent, text};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::refusals::invalid_setting;

/// Holds a certificate with its chain, in Base64.
const FILE_CHARS: usize = 65_536;

#[derive(Debug, Clone, Copy)]
pub struct Form {
    pub name: &'static str,
    pub title: Label,
    pub help: Label,
    /// It has any number of rows, each named by its first field. Otherwise it has one.
    pub is_list: bool,
    pub fields: &'static [Field],
}

#[derive(Debug, Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub label: Label,
    pub help: Option<Label>,
    pub kind: FieldKind,
    pub required: bool,
    pub choices: &'static [Choice],
    /// What a new row starts with. It counts only once the row is saved.
    pub suggestion: &'static str,
    /// It is still taken, but offered only in rows that have it.
    pub is_retired: bool,
    /// The fewest and most characters.
    length: (usize, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum FieldKind {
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

#[derive(Debug, Clone, Copy)]
pub struct Choice {
    pub value: &'static str,
    pub label: Label,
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

    /// Replaces a field that is filled in with what `check` makes of it.
    pub fn refine(&mut self, name: &str, check: impl Fn(&str) -> Result<String, Invalid>) -> Result<(), Invalid> {
        if let Some(value) = self.0.get_mut(name) {
            *value = check(value)?;
        }
        Ok(())
    }
}

impl Settings {
    pub fn rows(&self, form: &str) -> &[Values] {
        self.0.get(form).map_or(&[], Vec::as_slice)
    }
}

pub const fn choice(value: &'static str, label: Label) -> Choice {
    Choice { value, label }
}

/// A choice that is shown as its value.
pub const fn code(value: &'static str) -> Choice {
    choice(value, Label::Verbatim(value))
}

impl Field {
    pub const fn new(name: &'static str, label: Label, kind: FieldKind) -> Self {
        let most = if matches!(kind, FieldKind::File) { FILE_CHARS } else { limits::NAME_CHARS };
        Self {
            name,
            label,
            help: None,
            kind,
            required: true,
            choices: &[],
            suggestion: "",
            is_retired: false,
            length: (1, most),
        }
    }

    pub const fn text(name: &'static str, label: Label, least: usize, most: usize) -> Self {
        Self { length: (least, most), ..Self::new(name, label, FieldKind::Text) }
    }

    pub const fn digits(name: &'static str, label: Label, least: usize, most: usize) -> Self {
        Self { length: (least, most), ..Self::new(name, label, FieldKind::Digits) }
    }

    pub const fn one_of(name: &'static str, label: Label, choices: &'static [Choice]) -> Self {
        Self { choices, ..Self::new(name, label, FieldKind::Choice) }
    }

    pub const fn if_any(self) -> Self {
        Self { required: false, ..self }
    }

    pub const fn help(self, help: Label) -> Self {
        Self { help: Some(help), ..self }
    }

    pub const fn suggest(self, suggestion: &'static str) -> Self {
        Self { suggestion, ..self }
    }

    pub const fn retired(self) -> Self {
        Self { is_retired: true, required: false, ..self }
    }

    /// What was typed in its one spelling, which is empty for a flag that is not set.
    pub fn read(&self, typed: &str) -> Result<String, Invalid> {
        let (least, most) = self.length;
        match self.kind {
            FieldKind::Percent => Ok(typed.trim_end_matches('%').parse::<Percent>()?.to_string()),
            FieldKind::Date => (["%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%Y-%m-%d", "%Y/%m/%d"].iter())
                .filter_map(|format| NaiveDate::parse_from_str(typed, format).ok())
                .map(|date| date.to_string())
                .find(|date| date.starts_with("20"))
                .ok_or_else(|| invalid_setting(label!("field-date-invalid"))),
            FieldKind::Choice => {
                let found = self
                    .choices
                    .iter()
                    .find(|it| [it.value, &it.label.to_string()].map(text::fold).contains(&text::fold(typed)));
                let values: Vec<_> = self.choices.iter().map(|choice| choice.value).collect();
                found
                    .map(|it| it.value.into())
                    .ok_or_else(|| invalid_setting(message!("field-choose-from", choices = values.join(", "))))
            }
            FieldKind::Flag => match text::fold(typed).as_str() {
                "true" | "yes" => Ok("true".into()),
                "false" | "no" => Ok(String::new()),
                _ => Err(invalid_setting(label!("field-flag-invalid"))),
            },
            FieldKind::Digits => match typed.replace(['.', '-', '/', ' ', '(', ')'], "") {
                digits if digits.bytes().all(|b| b.is_ascii_digit()) && (least..=most).contains(&digits.len()) => {
                    Ok(digits)
                }
                _ if least == most => Err(invalid_setting(message!("field-digits", count = least.to_string()))),
                _ => Err(invalid_setting(message!(
                    "field-digits-between",
                    least = least.to_string(),
                    most = most.to_string()
                ))),
            },
            _ if (least..=most).contains(&typed.chars().count()) => Ok(typed.to_owned()),
            _ => Err(invalid_setting(message!(
                "field-characters-between",
                least = least.to_string(),
                most = most.to_string()
            ))),
        }
    }
}

/// Checks what was typed and brings it into one spelling. With `whole`, a required field may not be blank.
pub fn read_row(fields: &[Field], typed: &Values, whole: bool) -> Result<Values, Invalid> {
    if !typed.0.keys().all(|name| fields.iter().any(|field| field.name == name)) {
        let names: Vec<_> = fields.iter().map(|field| field.name).collect();
        return Err(invalid_setting(message!("fields-are", fields = names.join(", "))));
    }
    let mut row = Values::default();
    let mut faults = Vec::new();
    for field in fields {
        // A password may begin or end with a space.
        let as_typed = typed.get(field.name);
        let value = match if field.name == "password" { as_typed } else { as_typed.trim() } {
            "" if field.required && whole => Err(invalid_setting(label!("field-required"))),
            "" => continue,
            value => field.read(value),
        };
        match value {
            Ok(value) if value.is_empty() => {}
            Ok(value) => {
                row.0.insert(field.name.into(), value);
            }
            Err(invalid) => faults.push(invalid.within(field.label)),
        }
    }
    Invalid::unless_none(faults)?;
    Ok(row)
}
