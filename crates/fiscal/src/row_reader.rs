//! From a form's stored text to a regime's own types. What does not parse is an error, never a default.

use std::str::FromStr;

use sello_core::{Invalid, label, message, message::Label};

use crate::{
    forms::{Field, Form, Settings, Values},
    refusals::{incomplete, invalid_setting},
};

/// The type that one row of a form is parsed into.
pub trait FormRow: Sized {
    const FORM: Form;

    /// Reads every field, whatever the others hold.
    fn read(row: &mut RowReader) -> Result<Self, Invalid>;

    fn parse(values: &Values) -> Result<Self, Invalid> {
        RowReader::parse(Self::FORM.fields, values, Self::read)
    }

    /// As [`Self::parse`], for a row that was saved earlier. The error tells a manager where to find it.
    fn parse_stored(values: &Values) -> Result<Self, Invalid> {
        Self::parse(values).map_err(|cause| unusable(&Self::FORM, values, cause))
    }

    /// The row of a form that is no list, if it is filled in.
    fn only(settings: &Settings) -> Result<Option<Self>, Invalid> {
        Ok(Self::all(settings)?.into_iter().next())
    }

    fn all(settings: &Settings) -> Result<Vec<Self>, Invalid> {
        settings.rows(Self::FORM.name).iter().map(Self::parse_stored).collect()
    }
}

/// Says which stored row `cause` is about.
pub fn unusable(form: &Form, values: &Values, cause: Invalid) -> Invalid {
    let place = match form.fields.first().filter(|_| form.is_list) {
        Some(key) => message!("within", place = form.title, message = values.get(key.name)),
        None => form.title.into(),
    };
    incomplete(message!("setting-unusable", form = place, cause = cause.message))
}

pub struct RowReader<'a> {
    fields: &'a [Field],
    values: &'a Values,
    asked_for: Vec<&'static str>,
}

impl<'a> RowReader<'a> {
    /// A value that `read` does not ask for is refused, since a misspelt name would otherwise count as a blank.
    pub fn parse<T>(
        fields: &'a [Field],
        values: &'a Values,
        read: impl FnOnce(&mut Self) -> Result<T, Invalid>,
    ) -> Result<T, Invalid> {
        let mut reader = Self { fields, values, asked_for: Vec::new() };
        let parsed = read(&mut reader)?;
        match values.0.keys().find(|name| !reader.asked_for.contains(&name.as_str())) {
            Some(name) => Err(unknown_field(name)),
            None => Ok(parsed),
        }
    }

    pub fn optional<T: FromStr>(&mut self, name: &'static str) -> Result<Option<T>, Invalid> {
        let label = self.label_of(name)?;
        self.asked_for.push(name);
        let Some(value) = self.values.filled(name) else { return Ok(None) };
        match value.parse() {
            Ok(parsed) => Ok(Some(parsed)),
            Err(_) => Err(invalid_setting(message!("field-unreadable", value = value)).within(label)),
        }
    }

    pub fn required<T: FromStr>(&mut self, name: &'static str) -> Result<T, Invalid> {
        let label = self.label_of(name)?;
        self.optional(name)?.ok_or_else(|| invalid_setting(label!("field-required")).within(label))
    }

    pub fn flag(&mut self, name: &'static str) -> Result<bool, Invalid> {
        Ok(self.optional(name)? == Some(true))
    }

    fn label_of(&self, name: &str) -> Result<Label, Invalid> {
        let field = self.fields.iter().find(|field| field.name == name);
        field.map(|field| field.label).ok_or_else(|| unknown_field(name))
    }
}

fn unknown_field(name: &str) -> Invalid {
    invalid_setting(message!("field-unknown", name = name))
}

#[cfg(test)]
pub mod tests;
