//! What a manager fills in for SumUp.

use sello_core::{Invalid, label, limits, message::Label};
use sello_fiscal::{
    br_nfce::ids::cnpj,
    forms::{Field, FieldKind, Values},
};

use crate::{
    account::{AccountForm, SHORTEST_KEY_CHARS},
    call::is_plain_id,
};

pub(super) const TITLE: Label = Label::Verbatim("SumUp");
pub(super) const MERCHANT: Field =
    Field::text("merchant_code", label!("sumup-merchant"), 1, limits::CODE_CHARS).help(label!("sumup-merchant-help"));
pub(super) const API_KEY: Field = Field::new("api_key", label!("sumup-api-key"), FieldKind::Secret);
pub(super) const APP_ID: Field =
    Field::text("app_id", label!("sumup-app-id"), 1, limits::NAME_CHARS).help(label!("sumup-app-id-help"));
pub(super) const AFFILIATE_KEY: Field = Field::new("affiliate_key", label!("sumup-affiliate-key"), FieldKind::Secret);
pub(super) const ACQUIRER: Field = Field::new("acquirer_cnpj", label!("sumup-cnpj"), FieldKind::Text)
    .help(label!("sumup-cnpj-help"))
    .suggest("16.668.076/0001-20");

pub const FORM: AccountForm = AccountForm {
    name: super::NAME,
    title: TITLE,
    help: label!("sumup-help"),
    fields: &[MERCHANT, API_KEY, APP_ID, AFFILIATE_KEY],
    identity: &[MERCHANT.name],
    refine,
};

pub const FORM_IN_BRAZIL: AccountForm =
    AccountForm { fields: &[MERCHANT, API_KEY, APP_ID, AFFILIATE_KEY, ACQUIRER], ..FORM };

fn refine(values: &mut Values) -> Result<(), Invalid> {
    let refuse = |field: Field| Invalid::new("invalid_setting", label!("payment-code-invalid")).within(field.label);
    values
        .refine(MERCHANT.name, |code| is_plain_id(code).then(|| code.to_uppercase()).ok_or_else(|| refuse(MERCHANT)))?;
    for field in [API_KEY, AFFILIATE_KEY] {
        // It has to read the same in a header and in JSON, or it could not be masked.
        let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\\');
        let is_key = |key: &str| key.len() >= SHORTEST_KEY_CHARS && key.bytes().all(is_plain);
        values.refine(field.name, |key| is_key(key).then(|| key.to_owned()).ok_or_else(|| refuse(field)))?;
    }
    values.refine(ACQUIRER.name, |typed| cnpj(typed).map_err(|invalid| invalid.within(ACQUIRER.label)))
}
