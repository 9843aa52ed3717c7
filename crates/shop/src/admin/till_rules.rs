//! How the shop's tills behave.

use sello_core::{money::Percent, number::Number};
use sello_ledger::Read;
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
}

impl Account {
    pub fn till_rules(&self, db: &Read) -> Result<TillRules> {
        Ok(db.setting(self.id, SETTING)?.unwrap_or_else(|| TillRules {
            discount_limit_percent: Number::from_scaled(10, 0),
            idle_lock_s: 300,
            cash_rounding: Number::from_scaled(0, 0),
            weight_prefixes: vec![20],
            price_prefixes: vec![21],
        }))
    }

    pub fn set_till_rules(&self, rules: &TillRules, by: &str) -> Result<()> {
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
        self.write(|tx| {
            tx.set_cash_step(self.id, tx.tenant(self.id)?.currency.amount(rules.cash_rounding)?)?;
            tx.set_setting(self.id, SETTING, rules)?;
            self.audit(tx, by, "till_rules_changed", &format!("discount limit {} %", rules.discount_limit_percent))
        })
    }
}
