//! The shop's details on its documents, and the rules of its tills.

use chrono_tz::Tz;
use derive_new::new;
use sello_core::{
    audit::AuditEvent,
    label,
    language::Language,
    limits, message,
    sale::{Environment, Issuer},
    text,
};
use sello_fiscal::Regime;
use sello_ledger::{Read, TenantProfile};
use sello_runtime::{Error, Result, Store, Tx};

use crate::{
    operator::{Manager, Viewer},
    till_rules::{TillRules, TillRulesChange},
};

/// What is left out stays as it is.
#[derive(Debug, Default)]
pub struct ShopChange {
    pub name: Option<String>,
    pub tax_id: Option<String>,
    pub address: Option<String>,
    pub time_zone: Option<String>,
    pub language: Option<Language>,
}

#[derive(new)]
pub struct ShopSettings {
    regime: &'static dyn Regime,
    store: Store,
}

pub(crate) fn checked_issuer(regime: &dyn Regime, typed: &Issuer) -> Result<Issuer> {
    let tax_id = text::optional(label!("noun-tax-id"), &typed.tax_id, limits::NAME_CHARS)?;
    Ok(Issuer {
        name: text::required(label!("noun-shop-name"), &typed.name, limits::NAME_CHARS)?,
        tax_id: if tax_id.is_empty() { tax_id } else { regime.enrolment().issuer_id(&tax_id)? },
        address: text::optional(label!("noun-address"), &typed.address, limits::NOTE_CHARS)?,
    })
}

pub(crate) fn checked_time_zone(typed: &str) -> Result<Tz> {
    Tz::from_str_insensitive(typed.trim())
        .map_err(|_| Error::invalid("invalid_time_zone", message!("time-zone-invalid")))
}

impl ShopSettings {
    /// Every receipt shows as much.
    pub fn profile(&self) -> Result<TenantProfile> {
        self.store.read(|db| Ok(db.profile()?))
    }

    /// Documents already made keep the details they were made with.
    pub fn change(&self, change: ShopChange, by: &Manager) -> Result<()> {
        self.store.write(|tx| self.change_in(tx, change, by))
    }

    pub(crate) fn change_in(&self, tx: &Tx, change: ShopChange, by: &Manager) -> Result<()> {
        let profile = tx.profile()?;
        let old = profile.issuer.clone();
        let typed = Issuer {
            name: change.name.unwrap_or(old.name),
            tax_id: change.tax_id.unwrap_or(old.tax_id),
            address: change.address.unwrap_or(old.address),
        };
        let issuer = checked_issuer(self.regime, &typed)?;
        let time_zone = change.time_zone.as_deref().map_or(Ok(profile.time_zone), checked_time_zone)?;
        self.check_may_become(tx, &profile, &issuer)?;
        if profile.time_zone != time_zone {
            tx.forget_totals()?;
        }
        tx.describe_tenant(&issuer, time_zone, change.language.unwrap_or(profile.language))?;
        tx.audit(by.actor(), AuditEvent::ShopChanged { name: issuer.name, tax_id: issuer.tax_id })
    }

    pub fn till_rules(&self, _: &Viewer) -> Result<TillRules> {
        self.store.read(TillRules::read)
    }

    pub fn change_till_rules(&self, change: TillRulesChange, by: &Manager) -> Result<TillRules> {
        self.store.write(|tx| TillRules::change(tx, self.regime, change, by))
    }

    fn check_may_become(&self, db: &Read, profile: &TenantProfile, new: &Issuer) -> Result<()> {
        let rules = self.regime.rules();
        // An authority would refuse, or not find, the documents made under the old tax id.
        let has_documents = match profile.environment {
            Environment::Production => db.has_documents(Environment::Production)?,
            Environment::Sandbox => db.open_count_in_shop()? > 0 && !rules.is_practice,
        };
        if profile.issuer.tax_id != new.tax_id && has_documents {
            return Err(Error::conflict("tax_id_in_use", message!("tax-id-in-use")));
        }
        let loses_address = new.address.is_empty() && !profile.issuer.address.is_empty();
        if loses_address && profile.environment == Environment::Production && rules.needs_address {
            return Err(Error::invalid("address_missing", message!("live-address-needed")));
        }
        Ok(())
    }
}
