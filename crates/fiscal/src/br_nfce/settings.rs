//! Checking what a Brazilian shop fills in, and what is still missing from it.

use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, Offset, Utc};
use sello_core::{Invalid, sale::Environment};

use super::{
    forms::{PROFILES, REFORM_RATES, REGISTRATION, SIMPLES_RATES},
    ids, latin, profiles,
    states::State,
};
use crate::{
    Taxpayer, certificate,
    forms::{Settings, Values},
};

/// The object id under which an ICP-Brasil certificate names its CNPJ, in DER.
const CNPJ_MARK: [u8; 7] = [0x06, 0x05, 0x60, 0x4c, 0x01, 0x03, 0x03];
/// The characters of a CNPJ that all of a company's establishments share.
const CNPJ_ROOT: usize = 8;

fn refuse(message: impl Into<String>) -> Invalid {
    Invalid::new("invalid_setting", message)
}

fn incomplete(message: impl Into<String>) -> Invalid {
    Invalid::new("setup_incomplete", message)
}

pub fn unregistered() -> Invalid {
    incomplete("The shop's registration is not filled in. Do that under Settings → Tax authority.")
}

pub fn check_row(form: &str, row: &mut Values, settings: &Settings) -> Result<(), Invalid> {
    let mut faults = Vec::new();
    let loses_its_letters = |value: &String| latin(value, 200).chars().count() < value.chars().count().min(2);
    if form != PROFILES && row.0.values().any(loses_its_letters) {
        faults.push(refuse("SEFAZ takes only Latin letters."));
    }
    if matches!(form, REFORM_RATES | SIMPLES_RATES) && row.get("until") < row.get("from") {
        faults.push(refuse("The last day comes before the first."));
    }
    match form {
        REGISTRATION => {
            if !row.get("city_code").starts_with(State::named(row.get("state"))?.code) {
                faults.push(refuse("That IBGE city code is of another state."));
            }
            if let Some(name) = row.filled("open_item_profile").filter(|name| profiles::named(settings, name).is_none())
            {
                faults
                    .push(refuse(format!("There is no tax profile “{name}”. Add it first, or leave the field blank.")));
            }
        }
        SIMPLES_RATES if row.filled("regular").is_none() => {
            let crt = settings.rows(REGISTRATION).first().map_or("", |registration| registration.get("crt"));
            if row.filled("ibs").is_none() && crt != "2" {
                faults.push(refuse("Give the share of IBS."));
            }
            if row.filled("cbs").is_none() {
                faults.push(refuse("Give the share of CBS."));
            }
        }
        PROFILES => faults.extend(profiles::faults(row).into_iter().map(refuse)),
        "vendor" => faults.extend(row.refine("cnpj", ids::cnpj).err()),
        _ => {}
    }
    Invalid::unless_none(faults)
}

pub fn check_removal(form: &str, row: &Values, settings: &Settings) -> Result<(), Invalid> {
    if form == PROFILES && profiles::of_open_items(settings) == Some(row) {
        return Err(refuse("Open items use this tax profile. Choose another for them under Registration first."));
    }
    Ok(())
}

/// A shop that has all it needs to issue.
pub struct Registered<'a> {
    pub taxpayer: &'a Taxpayer,
    pub registration: &'a Values,
    pub state: State,
    pub vendor: Option<&'a Values>,
    /// Its id and its secret, where QR version 2 is chosen.
    pub csc: Option<(&'a str, &'a str)>,
}

impl<'a> Registered<'a> {
    pub fn of(taxpayer: &'a Taxpayer, now: DateTime<Utc>) -> Result<Self, Invalid> {
        Invalid::unless_none(missing(taxpayer, now))?;
        let registration = registration(taxpayer)?;
        Ok(Self {
            taxpayer,
            registration,
            state: State::named(registration.get("state"))?,
            vendor: taxpayer.settings.rows("vendor").first(),
            csc: csc(taxpayer),
        })
    }
}

pub fn registration(taxpayer: &Taxpayer) -> Result<&Values, Invalid> {
    taxpayer.settings.rows(REGISTRATION).first().ok_or_else(unregistered)
}

/// A field of the registration, or nothing while there is none.
pub fn registered<'a>(taxpayer: &'a Taxpayer, field: &str) -> &'a str {
    registration(taxpayer).map_or("", |registration| registration.get(field))
}

/// Everything that keeps the shop from issuing anything at all.
pub fn missing(taxpayer: &Taxpayer, now: DateTime<Utc>) -> Vec<Invalid> {
    let mut missing = Vec::from_iter(registration(taxpayer).err());
    let has_cnpj = ids::is_cnpj(&taxpayer.issuer.tax_id);
    if !has_cnpj || latin(&taxpayer.issuer.name, 60).chars().count() < 2 {
        missing.push(incomplete("The shop's CNPJ and legal name are not filled in. Do that under Settings → Shop."));
    }
    let offset_s = now.with_timezone(&taxpayer.time_zone).offset().fix().local_minus_utc();
    if !(-5 * 3_600..=-2 * 3_600).contains(&offset_s) {
        missing.push(incomplete("The shop's time zone is not a Brazilian one. Change it under Settings → Shop."));
    }
    let wants_vendor = State::named(registered(taxpayer, "state")).is_ok_and(State::wants_vendor);
    if wants_vendor && taxpayer.settings.rows("vendor").is_empty() {
        missing.push(incomplete("This state requires a technical contact. Fill it in under Settings → Tax authority."));
    }
    missing.extend(certificate::check(&taxpayer.credentials, now).err());
    if has_cnpj && is_anothers_certificate(taxpayer) {
        missing.push(Invalid::new("wrong_certificate", "The certificate is of another company than the shop's CNPJ."));
    }
    if csc(taxpayer).is_some_and(|(id, secret)| id.is_empty() || secret.is_empty()) {
        missing.push(incomplete(
            "QR code version 2 needs this environment's CSC and its id. Enter them under Settings → Credentials.",
        ));
    }
    missing
}

fn is_anothers_certificate(taxpayer: &Taxpayer) -> bool {
    let der = BASE64_STANDARD.decode(certificate::leaf(&taxpayer.credentials)).unwrap_or_default();
    // After the object id come two headers of two bytes each, and then the CNPJ.
    let owner = der.windows(CNPJ_MARK.len() + 4 + CNPJ_ROOT).find(|bytes| bytes.starts_with(&CNPJ_MARK));
    let root = taxpayer.issuer.tax_id.get(..CNPJ_ROOT).unwrap_or_default();
    owner.is_some_and(|bytes| !bytes.ends_with(root.as_bytes()))
}

fn csc(taxpayer: &Taxpayer) -> Option<(&str, &str)> {
    let credentials = &taxpayer.credentials;
    let csc = match taxpayer.environment {
        Environment::Sandbox => (credentials.get("csc_id_sandbox"), credentials.get("csc_sandbox")),
        Environment::Production => (credentials.get("csc_id_production"), credentials.get("csc_production")),
    };
    (registered(taxpayer, "qr_version") == "2").then_some(csc)
}
