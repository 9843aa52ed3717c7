//! A shop that has all it needs to issue, and what any other still lacks.

use sello_core::{Invalid, label, message, sale::Environment};

use super::{
    nif,
    notation::VERSION,
    settings::{Establishment, Producer},
};
use crate::{
    refusals::{incomplete, unregistered},
    registration::Registration,
    row_reader::FormRow,
};

/// It needs no certificate to issue: its records can wait.
pub struct Registered<'a> {
    pub registration: &'a Registration,
    pub establishment: Establishment,
    /// May be missing only in the test environment, where the shop stands in for it.
    pub producer: Option<Producer>,
}

impl<'a> Registered<'a> {
    pub fn of(registration: &'a Registration) -> Result<Self, Invalid> {
        Invalid::unless_none(missing(registration))?;
        Ok(Self {
            registration,
            establishment: establishment(registration)?,
            producer: Producer::only(&registration.settings)?,
        })
    }
}

fn establishment(registration: &Registration) -> Result<Establishment, Invalid> {
    Establishment::only(&registration.settings)?.ok_or_else(unregistered)
}

/// The number that AEAT knows this copy of the ledger by.
pub fn installation(registration: &Registration, establishment: Option<&Establishment>) -> String {
    match establishment.and_then(|it| it.installation.as_ref()) {
        Some(own) => format!("{own}-{}", registration.installation),
        None => registration.installation.clone(),
    }
}

/// Everything that keeps the shop from issuing anything at all.
pub fn missing(registration: &Registration) -> Vec<Invalid> {
    let mut missing = Vec::new();
    if !nif::is_nif(&registration.issuer.tax_id) {
        missing.push(incomplete(label!("es-nif-missing")));
    }
    missing.extend(establishment(registration).err());
    match Producer::only(&registration.settings) {
        Ok(None) if registration.environment == Environment::Production => {
            missing.push(incomplete(label!("es-producer-missing")))
        }
        Ok(_) => {}
        Err(unusable) => missing.push(unusable),
    }
    missing
}

pub fn missing_address(registration: &Registration) -> Option<Invalid> {
    registration.issuer.address.is_empty().then(|| Invalid::new("address_missing", label!("es-address-missing")))
}

/// What must be right before the first live sale, besides what is [`missing`].
pub fn unfit_to_be_live(registration: &Registration) -> Vec<Invalid> {
    let mut unfit = Vec::new();
    if let Ok(Some(producer)) = Producer::only(&registration.settings)
        && producer.version != VERSION
    {
        let message = message!("es-declaration-outdated", declared = producer.version, version = VERSION);
        unfit.push(Invalid::new("declaration_outdated", message));
    }
    unfit.extend(missing_address(registration));
    if let Ok(establishment) = establishment(registration) {
        unfit.extend(establishment.check_regime_key().err());
    }
    unfit
}
