//! Every provider that this build knows.

use sello_core::money::Currency;

use crate::{account::AccountForm, pix, practice, provider::Provider, sumup};

pub const PROVIDERS: [&dyn Provider; 3] = [&sumup::SumUp, &pix::Bank, &practice::Practice];

pub fn provider(name: &str) -> Option<&'static dyn Provider> {
    PROVIDERS.into_iter().find(|provider| provider.rules().name == name)
}

/// The accounts that a shop with this currency may have.
pub fn account_forms(currency: Currency) -> Vec<AccountForm> {
    match currency {
        Currency::BRL => vec![sumup::FORM_IN_BRAZIL, pix::KEY_FORM, pix::BANK_FORM],
        _ => vec![sumup::FORM],
    }
}
