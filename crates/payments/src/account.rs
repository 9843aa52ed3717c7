//! What a provider knows a shop by.

use std::time::Duration;

use sello_core::{Invalid, card_number, message::Label, money::Currency};
use sello_fiscal::{
    ClientTls, MASK,
    forms::{Field, FieldKind, Values},
};
use uuid::Uuid;

/// Masking a shorter key would cut holes in replies.
pub(crate) const SHORTEST_KEY_CHARS: usize = 8;

/// What a manager fills in for a provider. The screen is drawn from this.
#[derive(Clone, Copy)]
pub struct AccountForm {
    pub name: &'static str,
    pub title: Label,
    pub help: Label,
    pub fields: &'static [Field],
    /// A change to one of these makes it another account, which must not be given the old one's secrets or queries.
    pub identity: &'static [&'static str],
    /// Checks the fields that are filled in, and brings them into one spelling.
    pub refine: fn(&mut Values) -> Result<(), Invalid>,
}

/// It has no `Debug`, so it cannot end up in a log.
#[derive(Clone)]
pub struct Account {
    pub tenant_id: Uuid,
    pub currency: Currency,
    pub settings: Values,
    pub secrets: Values,
    /// The shop's certificate, if the provider asks for one.
    pub tls: Option<ClientTls>,
    /// Set once it has signed in, if the provider asks for that.
    pub token: Option<String>,
}

pub struct Token {
    pub value: String,
    pub lasts: Duration,
}

/// Whether what is typed into it is sealed, and never shown again.
pub fn is_secret(field: &Field) -> bool {
    matches!(field.kind, FieldKind::Secret | FieldKind::File)
}

impl Account {
    /// Without its keys and without card numbers, whoever wrote the bytes.
    pub fn masked(&self, bytes: &[u8]) -> Vec<u8> {
        card_number::masked(&self.without_keys(bytes))
    }

    pub fn without_keys(&self, bytes: &[u8]) -> Vec<u8> {
        let keys: Vec<&String> = self.secrets.0.values().chain(&self.token).filter(|key| !key.is_empty()).collect();
        let mut masked = Vec::with_capacity(bytes.len());
        let mut rest = bytes;
        while let Some((first, others)) = rest.split_first() {
            if let Some(after) = keys.iter().find_map(|key| rest.strip_prefix(key.as_bytes())) {
                masked.extend(MASK.as_bytes());
                rest = after;
            } else {
                masked.push(*first);
                rest = others;
            }
        }
        masked
    }
}
