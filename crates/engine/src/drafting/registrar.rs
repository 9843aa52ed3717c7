//! Keeps the tenant's registration: all that a document or an endpoint may depend on, besides the sale.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Invalid, message};
use sello_fiscal::{Credentials, Edition, GoodsInvoicing, Notice, Proposal, Regime, Registration, forms::Settings};
use sello_ledger::{Read, TenantProfile, Write};
use sello_runtime::{Clock, Error, Host, Result, Tx};
use uuid::Uuid;

use crate::objections::Objections;

const SETTINGS: &str = "regime_settings";
const INSTALLATION: &str = "installation";
const TAX_TABLE_EDITION: &str = "tax_table_edition";
/// A regime sees no credentials while the keychain is locked, and says so under this code.
const CERTIFICATE_MISSING: &str = "certificate_missing";

/// Opens a tenant's sealed credentials. It never waits.
pub trait Keyring: Send + Sync {
    fn credentials(&self, profile: &TenantProfile) -> Result<Credentials>;

    /// Opens other secrets that were sealed for the tenant.
    fn unseal(&self, tenant_id: Uuid, sealed: &[u8]) -> Result<Credentials>;

    /// Set while a keychain keeps the master key to itself.
    fn lock_trouble(&self) -> Option<Invalid>;
}

#[derive(new)]
pub struct Registrar {
    regime: &'static dyn Regime,
    clock: Arc<Clock>,
    keyring: Arc<dyn Keyring>,
}

impl Registrar {
    /// Its credentials are empty if they cannot be opened.
    pub fn registration(&self, db: &Read) -> Result<Registration> {
        let profile = db.profile()?;
        Ok(Registration {
            id: profile.id,
            credentials: self.keyring.credentials(&profile).unwrap_or_default(),
            environment: profile.environment,
            issuer: profile.issuer,
            time_zone: profile.time_zone,
            settings: settings(db)?,
            installation: db.setting(INSTALLATION)?.unwrap_or_default(),
            has_neighbours: db.has_neighbours()?,
            tax_table: db.setting(TAX_TABLE_EDITION)?,
            refused_figures: Objections::of(db)?.refused_figures,
        })
    }

    /// For a request, which cannot do without them.
    pub(crate) fn registration_with_credentials(&self, db: &Read) -> Result<Registration> {
        let mut registration = self.registration(db)?;
        if registration.credentials.0.is_empty() {
            registration.credentials = self.keyring.credentials(&db.profile()?)?;
        }
        Ok(registration)
    }

    /// What the regime and its authority want a manager to know or do.
    pub fn notices(&self, db: &Read) -> Result<Vec<Notice>> {
        let registration = self.registration(db)?;
        let mut notices = self.regime.enrolment().notices(&registration, self.clock.now());
        if registration.credentials.0.is_empty()
            && db.profile()?.sealed_credentials.is_some()
            && let Some(locked) = self.keyring.lock_trouble()
        {
            notices.retain(|notice| notice.code != CERTIFICATE_MISSING);
            notices.push(locked.into());
        }
        notices.extend(Objections::of(db)?.notices(db, self.regime)?);
        Ok(notices)
    }

    /// Everything that keeps the proposal from becoming a document.
    pub(crate) fn obstacles(&self, registration: &Registration, proposal: &Proposal) -> Vec<Invalid> {
        let mut obstacles = self.regime.drafting().obstacles(registration, proposal, self.clock.now());
        if let Some(missing) = obstacles.iter_mut().find(|obstacle| obstacle.code == CERTIFICATE_MISSING)
            && let Some(locked) = self.keyring.lock_trouble()
        {
            *missing = locked;
        }
        obstacles
    }
}

pub fn settings(db: &Read) -> Result<Settings> {
    Ok(db.setting(SETTINGS)?.unwrap_or_default())
}

/// `None` unless the regime has goods invoices, and the shop has turned them on.
pub fn goods_invoicing(db: &Read, regime: &dyn Regime) -> Result<Option<&'static dyn GoodsInvoicing>> {
    let Some(invoicing) = regime.goods_invoicing() else { return Ok(None) };
    Ok(invoicing.is_on(&settings(db)?).then_some(invoicing))
}

pub fn goods_invoices_off() -> Error {
    Error::invalid("goods_invoices_off", message!("goods-invoices-off"))
}

pub fn save_settings(tx: &Tx, settings: &Settings) -> Result<()> {
    note_setting(tx, SETTINGS)?;
    Ok(tx.set_setting(SETTINGS, settings)?)
}

/// For a setting that has changed, here or at the shop's home.
pub fn note_setting(tx: &Tx, name: &str) -> Result<()> {
    if name != SETTINGS {
        return Ok(());
    }
    Objections::change(tx, |objections| objections.note_new_settings(tx.now()))
}

pub fn save_tax_table_edition(tx: &Write, edition: &Edition) -> Result<()> {
    Ok(tx.set_setting(TAX_TABLE_EDITION, edition)?)
}

/// Names this copy of the tenant's ledger anew.
pub(crate) fn start_installation(tx: &Write, host: &(dyn Host + 'static)) -> Result<()> {
    let [a, b, c] = host.random()?;
    let name = format!("{}-{a:02X}{b:02X}{c:02X}", host.clocks().system.format("%Y%m%dT%H%M%S"));
    Ok(tx.set_setting(INSTALLATION, &name)?)
}
