//! A new shop's first steps.

use derive_new::new;
use sello_core::{
    exception::Exception,
    message,
    policy::{Fallback, Policy},
};
use sello_fiscal::Regime;
use sello_ledger::{Read, Write};
use sello_runtime::{Error, Result, Store};

use crate::{
    operator::Manager,
    till_rules::{TillRules, TillRulesChange},
};

const SETTING_UP: &str = "setting_up";

/// No honest day has a use for these, so a new shop starts with a manager needed for them.
const GUARDED_AT_FIRST: [Exception; 3] =
    [Exception::MoreAtOverride, Exception::ItemRenamed, Exception::DrawerOverdrawn];

/// There is no default: the manager says what happens to a sale without a stamp.
pub struct FirstPolicy {
    pub on_rejection: Fallback,
    pub on_offline: Fallback,
}

/// The shop's screens lead through the set-up until it is finished.
pub(crate) fn begin_setup(tx: &Write) -> Result<()> {
    Ok(tx.set_setting(SETTING_UP, &true)?)
}

pub(crate) fn is_setting_up(db: &Read) -> Result<bool> {
    Ok(db.setting(SETTING_UP)?.unwrap_or(false))
}

#[derive(new)]
pub struct Setup {
    regime: &'static dyn Regime,
    store: Store,
}

impl Setup {
    /// Records the policy as the manager's choice, even where it is the default.
    pub fn finish(&self, FirstPolicy { on_rejection, on_offline }: FirstPolicy, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            if tx.staff()?.is_empty() {
                return Err(Error::conflict("needs_manager", message!("manager-lacks-pin")));
            }
            let policy = Policy { on_rejection, on_offline, ..tx.policy()?.settings };
            policy.check(&self.regime.rules().lawful)?;
            tx.add_policy(&policy, by.actor(), tx.now())?;
            if is_setting_up(tx)? {
                let guards =
                    TillRulesChange { needs_manager: Some(GUARDED_AT_FIRST.into()), ..TillRulesChange::default() };
                TillRules::change(tx, self.regime, guards, by)?;
            }
            Ok(tx.clear_setting(SETTING_UP)?)
        })
    }
}
