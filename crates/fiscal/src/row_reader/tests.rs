use super::*;
use crate::forms::FieldKind;

fn sample(field: &Field) -> String {
    let value = match field.kind {
        FieldKind::Choice => field.choices[0].value,
        FieldKind::Date => "2027-01-31",
        FieldKind::Flag => "true",
        _ => "12",
    };
    value.to_owned()
}

/// The reader refuses a name that is no field's, and a value that is not asked for. So a full row parses only if the
/// form and the type name the same keys.
pub fn assert_agrees<T>(fields: &[Field], read: fn(&mut RowReader) -> Result<T, Invalid>) {
    let fault_in = |values: &Values| RowReader::parse(fields, values, read).err();
    let full = Values(fields.iter().map(|field| (field.name.to_owned(), sample(field))).collect());
    assert_eq!(fault_in(&full), None);
    for field in fields {
        let mut values = full.clone();
        for choice in field.choices {
            values.0.insert(field.name.into(), choice.value.into());
            assert_eq!(fault_in(&values), None);
        }
        values.0.remove(field.name);
        assert_eq!(fault_in(&values).is_some(), field.required, "{} left blank", field.name);
    }
}

/// Returns the form's name, so that a test can show that none was forgotten.
pub fn assert_form_agrees<T: FormRow>() -> &'static str {
    assert_agrees(T::FORM.fields, T::read);
    T::FORM.name
}

pub fn row(pairs: &[(&str, &str)]) -> Values {
    Values(pairs.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect())
}

#[test]
fn a_name_on_only_one_side_is_refused() {
    let fields = [Field::new("rate", Label::Verbatim("Rate"), FieldKind::Percent).if_any()];
    let fault = |values: &Values, name| {
        RowReader::parse(&fields, values, |row| row.optional::<u32>(name)).unwrap_err().to_string()
    };
    assert_eq!(fault(&row(&[("rtae", "18")]), "rate"), "There is no field “rtae”.");
    assert_eq!(fault(&row(&[]), "rtae"), "There is no field “rtae”.");
    assert_eq!(fault(&row(&[("rate", "x")]), "rate"), "Rate: “x” cannot be read.");
}
