//! The shop's accounts with payment providers, and a till's terminal.

use o2o::o2o;
use sello_core::language::Language;
use sello_fiscal::forms::Values;
use sello_shop::AccountState;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::wire::{reader::say, regime::Field};

#[derive(Serialize, ToSchema)]
pub struct PaymentAccount {
    provider: &'static str,
    title: String,
    help: String,
    fields: Vec<Field>,
    /// Without its secrets. Null until it is saved.
    settings: Option<Values>,
    is_testable: bool,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::Terminal)]
pub struct Terminal {
    #[map(provider)]
    kind: String,
    reader_id: String,
    name: String,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NewTerminal)]
#[serde(deny_unknown_fields)]
pub struct NewTerminal {
    /// `demo` or `sumup`.
    #[map(provider)]
    kind: String,
    /// For SumUp: the code that the reader shows.
    pairing_code: Option<String>,
    /// For SumUp, in its place: a reader that is paired with the account already.
    reader_id: Option<String>,
}

#[derive(Serialize, ToSchema, o2o)]
#[from_owned(sello_payments::Reader)]
pub struct CardReader {
    id: String,
    name: String,
    /// The device has confirmed the pairing.
    is_confirmed: bool,
}

impl PaymentAccount {
    pub fn of(AccountState { form, settings, is_testable }: AccountState, language: Language) -> Self {
        Self {
            provider: form.name,
            title: say(form.title, language),
            help: say(form.help, language),
            fields: Field::list(form.fields, language),
            settings,
            is_testable,
        }
    }
}
