//! How the shop's tills behave.

use std::collections::BTreeSet;

use sello_core::{exception::Exception, money::Percent, number::Number};
use sello_ledger::{Read, Write};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Account, Error, Result};

const SETTING: &str = "till_rules";
const SHORTEST_IDLE_LOCK_S: u32 = 30;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TillRules {
    /// A cashier needs a manager to take more than this off any line.
    pub discount_limit_percent: Number,
    /// 0 never locks.
    pub idle_lock_s: u32,
    /// The smallest coin in use, or 0 for no rounding.
    pub cash_rounding: Number,
    /// The first two digits of scale labels that carry grams.
    pub weight_prefixes: Vec<u8>,
    /// And of those that carry a price.
    pub price_prefixes: Vec<u8>,
    /// What else a cashier needs a manager for. Changed prices, large discounts and opening the drawer always do.
    /// If this is left out of a `PUT`, it stays as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs_manager: Option<BTreeSet<Exception>>,
}

/// What is left out stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TillRulesChange {
    pub discount_limit_percent: Option<Number>,
    pub idle_lock_s: Option<u32>,
    pub cash_rounding: Option<Number>,
    pub weight_prefixes: Option<Vec<u8>>,
    pub price_prefixes: Option<Vec<u8>>,
    pub needs_manager: Option<BTreeSet<Exception>>,
}

impl From<TillRules> for TillRulesChange {
    fn from(rules: TillRules) -> Self {
        Self {
            discount_limit_percent: Some(rules.discount_limit_percent),
            idle_lock_s: Some(rules.idle_lock_s),
            cash_rounding: Some(rules.cash_rounding),
            weight_prefixes: Some(rules.weight_prefixes),
            price_prefixes: Some(rules.price_prefixes),
            needs_manager: rules.needs_manager,
        }
    }
}

impl TillRules {
    pub(crate) fn asks_manager_for(&self, kind: Exception) -> bool {
        kind.always_needs_manager() || self.needs_manager.iter().flatten().any(|chosen| *chosen == kind)
    }
}

impl Account {
    pub fn till_rules(&self, db: &Read) -> Result<TillRules> {
        Ok(db.setting(self.id, SETTING)?.unwrap_or_else(|| TillRules {
            discount_limit_percent: Number::from_scaled(10, 0),
            idle_lock_s: 300,
            cash_rounding: Number::from_scaled(0, 0),
            weight_prefixes: vec![20],
            price_prefixes: vec![21],
            needs_manager: None,
        }))
    }

    pub fn change_till_rules(&self, change: TillRulesChange, by: &str) -> Result<TillRules> {
        self.write(|tx| self.store_till_rules(tx, change, by))
    }

    pub(super) fn store_till_rules(&self, tx: &Write, change: TillRulesChange, by: &str) -> Result<TillRules> {
        let old = self.till_rules(tx)?;
        let rules = TillRules {
            discount_limit_percent: change.discount_limit_percent.unwrap_or(old.discount_limit_percent),
            idle_lock_s: change.idle_lock_s.unwrap_or(old.idle_lock_s),
            cash_rounding: change.cash_rounding.unwrap_or(old.cash_rounding),
            weight_prefixes: change.weight_prefixes.unwrap_or(old.weight_prefixes),
            price_prefixes: change.price_prefixes.unwrap_or(old.price_prefixes),
            needs_manager: change.needs_manager.or(old.needs_manager),
        };
        self.check_till_rules(&rules)?;
        tx.set_cash_step(self.id, tx.tenant(self.id)?.currency.amount(rules.cash_rounding)?)?;
        tx.set_setting(self.id, SETTING, &rules)?;
        self.audit(tx, by, "till_rules_changed", &format!("discount limit {} %", rules.discount_limit_percent))?;
        Ok(rules)
    }

    fn check_till_rules(&self, rules: &TillRules) -> Result<()> {
        Percent::try_from(rules.discount_limit_percent)?;
        let mut prefixes = [&rules.weight_prefixes[..], &rules.price_prefixes].concat();
        prefixes.sort_unstable();
        if !prefixes.iter().all(|prefix| matches!(prefix, 2 | 20..=29))
            || prefixes.windows(2).any(|pair| pair[0] == pair[1])
        {
            return Err(Error::invalid("invalid_rules", "Label prefixes are 02 or 20 to 29, and each is used once."));
        }
        if (1..SHORTEST_IDLE_LOCK_S).contains(&rules.idle_lock_s) {
            return Err(Error::invalid(
                "invalid_rules",
                format!("The idle lock is 0 for never, or at least {SHORTEST_IDLE_LOCK_S} seconds."),
            ));
        }
        if rules.cash_rounding.scaled(0) != Some(0) && !self.regime.rules().rounds_cash {
            return Err(Error::invalid("invalid_rules", "This shop's tax regime does not allow cash rounding."));
        }
        Ok(())
    }
}
