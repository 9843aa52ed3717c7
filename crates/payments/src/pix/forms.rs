//! What a manager fills in for PIX: a key alone for static codes, and the bank's API for dynamic ones.

use sello_core::{Invalid, label, limits, message::Label};
use sello_fiscal::{
    br_nfce::ids::cnpj,
    certificate,
    forms::{Field, FieldKind, Values},
};
use url::Url;

use super::key;
use crate::account::{AccountForm, SHORTEST_KEY_CHARS};

pub const KEY: Field = Field::new("pix_key", label!("pix-key"), FieldKind::Text).help(label!("pix-key-help"));
pub(super) const ADDRESS: Field =
    Field::new("address", label!("pix-address"), FieldKind::Text).help(label!("pix-address-help"));
pub(super) const TOKEN_ADDRESS: Field = Field::new("token_address", label!("pix-token-address"), FieldKind::Text);
pub(super) const CLIENT_ID: Field = Field::text("client_id", Label::Verbatim("Client ID"), 1, limits::NAME_CHARS);
pub(super) const CLIENT_SECRET: Field =
    Field::new("client_secret", Label::Verbatim("Client secret"), FieldKind::Secret);
pub(super) const IN_BODY: Field =
    Field::new("secret_in_body", label!("pix-in-body"), FieldKind::Flag).if_any().help(label!("pix-in-body-help"));
pub(super) const BANK_CNPJ: Field =
    Field::new("bank_cnpj", label!("pix-bank-cnpj"), FieldKind::Text).help(label!("pix-bank-cnpj-help"));

pub const KEY_FORM: AccountForm = AccountForm {
    name: "pix_key",
    title: label!("pix-static-title"),
    help: label!("pix-static-help"),
    fields: &[KEY],
    identity: &[],
    refine,
};

pub const BANK_FORM: AccountForm = AccountForm {
    name: super::BANK,
    title: label!("pix-bank-title"),
    help: label!("pix-bank-help"),
    fields: &[
        KEY,
        BANK_CNPJ,
        ADDRESS,
        TOKEN_ADDRESS,
        CLIENT_ID,
        CLIENT_SECRET,
        certificate::FILE,
        certificate::PASSWORD,
        IN_BODY,
    ],
    identity: &[ADDRESS.name, TOKEN_ADDRESS.name],
    refine,
};

fn refine(values: &mut Values) -> Result<(), Invalid> {
    let mut check = |field: Field, read: fn(&str) -> Result<String, Invalid>| {
        values.refine(field.name, read).err().map(|invalid| invalid.within(field.label))
    };
    let faults = [
        check(KEY, key::read),
        check(BANK_CNPJ, cnpj),
        check(ADDRESS, base_address),
        check(TOKEN_ADDRESS, address),
        check(CLIENT_SECRET, secret),
    ];
    Invalid::unless_none(faults.into_iter().flatten())
}

fn secret(typed: &str) -> Result<String, Invalid> {
    let is_whole = typed.chars().count() >= SHORTEST_KEY_CHARS;
    is_whole.then(|| typed.into()).ok_or_else(|| Invalid::new("invalid_setting", label!("payment-code-invalid")))
}

/// It has to name a host, since a bank's certificate does.
fn address(typed: &str) -> Result<String, Invalid> {
    let is_plain = |url: &Url| {
        let has_extras = !url.username().is_empty() || url.password().is_some() || url.fragment().is_some();
        url.scheme() == "https" && url.domain().is_some() && url.query().is_none() && !has_extras
    };
    let url = Url::parse(typed).ok().filter(is_plain);
    url.map(String::from).ok_or_else(|| Invalid::new("invalid_setting", label!("pix-address-invalid")))
}

fn base_address(typed: &str) -> Result<String, Invalid> {
    Ok(address(typed)?.trim_end_matches('/').into())
}
