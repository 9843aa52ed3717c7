//! Adding tenants, and the details on their documents.

use std::sync::Arc;

use chrono_tz::Tz;
use sello_core::{
    language::Language,
    limits,
    money::Money,
    pricing::Prices,
    sale::{Environment, Issuer},
    text,
};
use sello_fiscal::{REGIMES, Regime, demo};
use sello_ledger::{Tenant, Write};
use serde::Deserialize;
use uuid::Uuid;

use super::tills::give_series;
use crate::{Account, Error, Result, Shop};

pub struct NewTenant {
    pub issuer: Issuer,
    pub regime: String,
    pub environment: Environment,
    /// If empty, the regime's usual one.
    pub time_zone: String,
    pub language: Language,
}

/// What is left out stays as it is.
#[derive(Debug, Default, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ShopChange {
    pub name: Option<String>,
    pub tax_id: Option<String>,
    pub address: Option<String>,
    pub time_zone: Option<String>,
    pub language: Option<Language>,
}

fn checked(regime: &dyn Regime, issuer: &Issuer, time_zone: &str) -> Result<(Issuer, Tz)> {
    let tax_id = text::optional("tax id", &issuer.tax_id, limits::NAME_CHARS)?;
    let issuer = Issuer {
        name: text::required("shop's name", &issuer.name, limits::NAME_CHARS)?,
        tax_id: if tax_id.is_empty() { tax_id } else { regime.issuer_id(&tax_id)? },
        address: text::optional("address", &issuer.address, limits::NOTE_CHARS)?,
    };
    let unknown = |_| Error::invalid("invalid_time_zone", "The time zone must be a name such as Europe/Madrid.");
    Ok((issuer, Tz::from_str_insensitive(time_zone.trim()).map_err(unknown)?))
}

impl Shop {
    pub fn add_tenant(&self, new: &NewTenant) -> Result<Arc<Account>> {
        self.prepare_to_add(new)?;
        self.account(self.ledger().write(|tx| self.create_tenant(tx, new))?)
    }

    /// Only a practice shop starts with a secret.
    pub(super) fn prepare_to_add(&self, new: &NewTenant) -> Result<()> {
        let is_demo = sello_fiscal::regime(&new.regime).is_some_and(|regime| regime.rules().name == demo::NAME);
        if is_demo { self.services.vault.prepare() } else { Ok(()) }
    }

    pub(super) fn create_tenant(&self, tx: &Write, new: &NewTenant) -> Result<Uuid> {
        let regime = sello_fiscal::regime(&new.regime).ok_or_else(|| {
            let known: Vec<_> = REGIMES.iter().map(|regime| regime.rules().name).collect();
            Error::invalid(
                "unknown_regime",
                format!("There is no regime {}. Choose from: {}.", new.regime, known.join(", ")),
            )
        })?;
        let rules = regime.rules();
        if !rules.environments.contains(&new.environment) {
            let message = format!("The regime {} has no {} environment.", rules.name, <&str>::from(new.environment));
            return Err(Error::invalid("wrong_environment", message));
        }
        let time_zone = if new.time_zone.trim().is_empty() { rules.time_zone.name() } else { &new.time_zone };
        let (issuer, time_zone) = checked(regime, &new.issuer, time_zone)?;
        let host = &self.services.host;
        let id = host.new_id()?;
        tx.add_tenant(&Tenant {
            id,
            regime: rules.name.to_owned(),
            environment: new.environment,
            currency: rules.currency,
            prices: Prices::IncludeTax,
            cash_step: Money::ZERO,
            time_zone,
            language: new.language,
            issuer,
            sealed_credentials: (rules.name == demo::NAME)
                .then(|| self.services.enrol_with_demo_authority(id))
                .transpose()?,
        })?;
        self.services.start_installation(tx, id)?;
        if rules.marks_series && new.environment == Environment::Production {
            self.services.draw_series_mark(tx, id)?;
        }
        give_series(tx, regime, id, (host.new_id()?, new.language.say("Till 1")), None)?;
        tx.add_policy(id, &rules.default_policy, "Default", host.clocks().system)?;
        Ok(id)
    }
}

impl Account {
    /// Documents already made keep the details they were made with.
    pub fn change_shop(&self, change: ShopChange, by: &str) -> Result<()> {
        self.write(|tx| self.store_shop(tx, change, by))
    }

    pub(crate) fn store_shop(&self, tx: &Write, change: ShopChange, by: &str) -> Result<()> {
        let tenant = tx.tenant(self.id)?;
        let old = tenant.issuer.clone();
        let issuer = Issuer {
            name: change.name.unwrap_or(old.name),
            tax_id: change.tax_id.unwrap_or(old.tax_id),
            address: change.address.unwrap_or(old.address),
        };
        let (issuer, time_zone) =
            checked(self.regime, &issuer, change.time_zone.as_deref().unwrap_or(tenant.time_zone.name()))?;
        // An authority would refuse, or not find, the documents made under the old one.
        let has_documents = match tenant.environment {
            Environment::Production => tx.has_documents(self.id, Environment::Production)?,
            Environment::Sandbox => tx.open_count(self.id)? > 0 && tenant.regime != demo::NAME,
        };
        if tenant.issuer.tax_id != issuer.tax_id && has_documents {
            return Err(Error::conflict(
                "tax_id_in_use",
                "Documents were made under the shop's tax id. Another taxpayer needs a shop of its own.",
            ));
        }
        let loses_address = issuer.address.is_empty() && !tenant.issuer.address.is_empty();
        if loses_address && tenant.environment == Environment::Production && self.regime.rules().needs_address {
            return Err(Error::invalid("address_missing", "A live shop's invoices need its address."));
        }
        if tenant.time_zone != time_zone {
            tx.forget_totals(self.id)?;
        }
        tx.describe_tenant(self.id, &issuer, time_zone, change.language.unwrap_or(tenant.language))?;
        self.audit(tx, by, "shop_changed", &format!("{}, {}", issuer.name, issuer.tax_id))
    }
}
