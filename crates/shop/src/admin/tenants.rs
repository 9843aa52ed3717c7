//! Tenants and their tills.

use std::sync::Arc;

use chrono_tz::Tz;
use sello_core::{
    limits,
    money::Money,
    pricing::Prices,
    sale::{Environment, Issuer},
    text,
};
use sello_fiscal::{REGIMES, demo};
use sello_ledger::{Tenant, Till, Write};
use uuid::Uuid;

use crate::{Account, Error, Result, Shop};

pub struct NewTenant {
    pub issuer: Issuer,
    pub regime: String,
    pub environment: Environment,
    pub time_zone: String,
}

fn checked(issuer: &Issuer, time_zone: &str) -> Result<(Issuer, Tz)> {
    let issuer = Issuer {
        name: text::required("shop's name", &issuer.name, limits::NAME_CHARS)?,
        tax_id: text::optional("tax id", &issuer.tax_id, limits::NAME_CHARS)?,
        address: text::optional("address", &issuer.address, limits::NOTE_CHARS)?,
    };
    let unknown = |_| Error::invalid("invalid_time_zone", "The time zone must be a name such as Europe/Madrid.");
    Ok((issuer, Tz::from_str_insensitive(time_zone.trim()).map_err(unknown)?))
}

impl Shop {
    pub fn add_tenant(&self, new: &NewTenant) -> Result<Arc<Account>> {
        self.account(self.ledger().write(|tx| self.create_tenant(tx, new))?)
    }

    pub(super) fn create_tenant(&self, tx: &Write, new: &NewTenant) -> Result<Uuid> {
        let rules = sello_fiscal::regime(&new.regime).map(|regime| regime.rules()).ok_or_else(|| {
            let known: Vec<_> = REGIMES.iter().map(|regime| regime.rules().name).collect();
            Error::invalid(
                "unknown_regime",
                format!("There is no regime {}. Choose from: {}.", new.regime, known.join(", ")),
            )
        })?;
        if !rules.environments.contains(&new.environment) {
            let message = format!("The regime {} has no {} environment.", rules.name, <&str>::from(new.environment));
            return Err(Error::invalid("wrong_environment", message));
        }
        let (issuer, time_zone) = checked(&new.issuer, &new.time_zone)?;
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
            issuer,
            sealed_credentials: (rules.name == demo::NAME)
                .then(|| self.services.enrol_with_demo_authority(id))
                .transpose()?,
        })?;
        tx.add_till(id, &Till { id: host.new_id()?, name: "Till 1".into(), series: "T1".into() })?;
        tx.add_policy(id, &rules.default_policy, "Default", host.clocks().system)?;
        Ok(id)
    }
}

impl Account {
    /// Documents already made keep the details they were made with.
    pub fn describe(&self, issuer: &Issuer, time_zone: &str, by: &str) -> Result<()> {
        let (issuer, time_zone) = checked(issuer, time_zone)?;
        self.write(|tx| {
            tx.describe_tenant(self.id, &issuer, time_zone)?;
            self.audit(tx, by, "shop_changed", &format!("{}, {}", issuer.name, issuer.tax_id))
        })
    }

    pub fn add_till(&self, name: &str) -> Result<Till> {
        let name = text::required("till's name", name, limits::NAME_CHARS)?;
        self.write(|tx| {
            let count = tx.tills(self.id)?.len();
            if count >= limits::TILLS_PER_TENANT {
                return Err(Error::conflict("too_many_tills", format!("A shop has at most {count} tills.")));
            }
            let till = Till { id: self.new_id()?, name, series: format!("T{}", count + 1) };
            tx.add_till(self.id, &till)?;
            Ok(till)
        })
    }
}
