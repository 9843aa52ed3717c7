//! A shop that has all it needs to issue, and what any other still lacks.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, Offset, Utc};
use sello_core::{Invalid, label, sale::Environment};

use super::{
    forms, ids,
    notation::latin,
    settings::{Establishment, GeneralPeriod, IssuerSettings, QrVersion, SimplesPeriod, Vendor},
};
use crate::{
    certificate,
    refusals::{incomplete, unregistered},
    registration::Registration,
};

/// The object id under which an ICP-Brasil certificate names its CNPJ, in DER.
const CNPJ_MARK: [u8; 7] = [0x06, 0x05, 0x60, 0x4c, 0x01, 0x03, 0x03];
/// The characters of a CNPJ that all of a company's establishments share.
const CNPJ_ROOT: usize = 8;

pub struct Registered<'a> {
    pub registration: &'a Registration,
    pub establishment: Establishment,
    pub vendor: Option<Vendor>,
    pub general_periods: Vec<GeneralPeriod>,
    pub simples_periods: Vec<SimplesPeriod>,
}

/// The secret that a QR code of version 2 is hashed with.
pub struct Csc<'a> {
    pub id: &'a str,
    pub secret: &'a str,
}

impl<'a> Registered<'a> {
    pub fn of(registration: &'a Registration, now: DateTime<Utc>) -> Result<Self, Invalid> {
        Invalid::unless_none(missing(registration, now))?;
        let IssuerSettings { establishment, vendor, general_periods, simples_periods } =
            IssuerSettings::of(&registration.settings)?;
        let establishment = establishment.ok_or_else(unregistered)?;
        Ok(Self { registration, establishment, vendor, general_periods, simples_periods })
    }

    pub fn csc(&self) -> Option<Csc<'a>> {
        csc(self.registration, &self.establishment)
    }
}

/// Everything that keeps the shop from issuing anything at all.
pub fn missing(registration: &Registration, now: DateTime<Utc>) -> Vec<Invalid> {
    let mut missing = Vec::new();
    let (establishment, has_vendor) = match IssuerSettings::of(&registration.settings) {
        Ok(IssuerSettings { establishment: Some(establishment), vendor, .. }) => {
            (Some(establishment), vendor.is_some())
        }
        unusable => {
            missing.push(unusable.err().unwrap_or_else(unregistered));
            (None, false)
        }
    };
    let has_cnpj = ids::is_cnpj(&registration.issuer.tax_id);
    if !has_cnpj || latin(&registration.issuer.name, 60).chars().count() < 2 {
        missing.push(incomplete(label!("br-issuer-missing")));
    }
    let offset_s = now.with_timezone(&registration.time_zone).offset().fix().local_minus_utc();
    if !(-5 * 3_600..=-2 * 3_600).contains(&offset_s) {
        missing.push(incomplete(label!("br-time-zone-foreign")));
    }
    if !has_vendor && establishment.as_ref().is_some_and(|it| it.state.wants_vendor()) {
        missing.push(incomplete(label!("br-vendor-missing")));
    }
    missing.extend(certificate::check(&registration.credentials, now).err());
    if has_cnpj && is_anothers_certificate(registration) {
        missing.push(Invalid::new("wrong_certificate", label!("br-certificate-of-another")));
    }
    let csc = establishment.and_then(|establishment| csc(registration, &establishment));
    if csc.is_some_and(|csc| csc.id.is_empty() || csc.secret.is_empty()) {
        missing.push(incomplete(label!("br-csc-missing")));
    }
    missing
}

fn is_anothers_certificate(registration: &Registration) -> bool {
    let der = BASE64_STANDARD.decode(certificate::leaf(&registration.credentials)).unwrap_or_default();
    // After the object id come two headers of two bytes each, and then the CNPJ.
    let owner = der.windows(CNPJ_MARK.len() + 4 + CNPJ_ROOT).find(|bytes| bytes.starts_with(&CNPJ_MARK));
    let root = registration.issuer.tax_id.get(..CNPJ_ROOT).unwrap_or_default();
    owner.is_some_and(|bytes| !bytes.ends_with(root.as_bytes()))
}

fn csc<'a>(registration: &'a Registration, establishment: &Establishment) -> Option<Csc<'a>> {
    let (id, secret) = match registration.environment {
        Environment::Sandbox => (forms::CSC_ID_SANDBOX, forms::CSC_SANDBOX),
        Environment::Production => (forms::CSC_ID_PRODUCTION, forms::CSC_PRODUCTION),
    };
    let csc = Csc { id: registration.credentials.get(id.name), secret: registration.credentials.get(secret.name) };
    (establishment.qr_version == QrVersion::WithCsc).then_some(csc)
}
