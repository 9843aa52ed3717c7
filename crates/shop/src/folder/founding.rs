//! Adds a tenant to the ledger.

use std::sync::Arc;

use sello_core::{
    actor::Agent,
    language::Language,
    message,
    money::Money,
    pricing::Prices,
    sale::{Environment, Issuer},
};
use sello_engine::Series;
use sello_fiscal::{REGIMES, Regime};
use sello_ledger::{FolderWrite, Read, TenantProfile, Write};
use sello_runtime::{Error, Host, Result};
use uuid::Uuid;

use crate::{
    services::Services,
    settings::{
        setup::{begin_setup, is_setting_up},
        shop::{checked_issuer, checked_time_zone},
    },
};

pub struct NewTenant {
    pub issuer: Issuer,
    pub regime: String,
    pub environment: Environment,
    /// If empty, the regime's usual one.
    pub time_zone: String,
    pub language: Language,
}

impl NewTenant {
    pub(super) fn regime(&self) -> Result<&'static dyn Regime> {
        sello_fiscal::regime(&self.regime).ok_or_else(|| {
            let known: Vec<_> = REGIMES.iter().map(|regime| regime.rules().name).collect();
            Error::invalid(
                "unknown_regime",
                message!("regime-unknown", regime = &self.regime, choices = known.join(", ")),
            )
        })
    }

    /// Call it before the transaction, since it may wait for the keychain. Only a practice shop starts with a secret.
    pub(super) fn prepare(&self, services: &Services) -> Result<()> {
        if self.regime()?.rules().is_practice {
            services.vault.prepare()?;
        }
        Ok(())
    }

    /// Records the tenant with its first till and its regime's default policy.
    pub(super) fn found<'a>(&self, folder: &FolderWrite<'a>, services: &Services) -> Result<Write<'a>> {
        let regime = self.regime()?;
        let mut profile = self.profile(regime, services.host.new_id()?)?;
        if regime.rules().is_practice {
            profile.sealed_credentials = Some(services.enrol_for_practice(profile.id)?);
        }
        self.record(folder, &profile, &services.host)
    }

    pub(super) fn record<'a>(
        &self,
        folder: &FolderWrite<'a>,
        profile: &TenantProfile,
        host: &Arc<dyn Host>,
    ) -> Result<Write<'a>> {
        let regime = self.regime()?;
        let tx = folder.add_tenant(profile, host.new_id()?)?;
        let series = Series::new(regime, host.clone());
        series.start_afresh(&tx)?;
        series.give_next(&tx, host.new_id()?, message!("first-till-name").render(self.language))?;
        tx.add_policy(&regime.rules().default_policy, &Agent::Default.into(), host.clocks().system)?;
        Ok(tx)
    }

    /// The same, for a shop whose screens lead through the set-up.
    pub(super) fn found_for_setup(&self, folder: &FolderWrite, services: &Services) -> Result<Uuid> {
        let tx = self.found(folder, services)?;
        begin_setup(&tx)?;
        Ok(tx.tenant_id())
    }

    /// Whether this is a repeat of the request that made that tenant, whose answer was lost. No PIN guards it yet.
    pub(super) fn has_just_begun(&self, db: &Read) -> Result<bool> {
        let profile = db.profile()?;
        let is_same = profile.issuer.name == self.issuer.name.trim()
            && profile.regime == self.regime
            && profile.environment == self.environment;
        Ok(is_same && is_setting_up(db)? && db.staff()?.is_empty())
    }

    pub(super) fn profile(&self, regime: &dyn Regime, id: Uuid) -> Result<TenantProfile> {
        let rules = regime.rules();
        if !rules.environments.contains(&self.environment) {
            let environment: &str = self.environment.into();
            let message = message!("environment-unavailable", regime = rules.name, environment = environment);
            return Err(Error::invalid("wrong_environment", message));
        }
        Ok(TenantProfile {
            id,
            regime: rules.name.to_owned(),
            environment: self.environment,
            currency: rules.currency,
            prices: Prices::IncludeTax,
            cash_step: Money::ZERO,
            issuer: checked_issuer(regime, &self.issuer)?,
            time_zone: if self.time_zone.trim().is_empty() {
                rules.time_zone
            } else {
                checked_time_zone(&self.time_zone)?
            },
            language: self.language,
            sealed_credentials: None,
        })
    }
}
