//! A new shop's first steps, and the step from practice to real sales.

use std::sync::Arc;

use sello_core::{
    Invalid,
    exception::Exception,
    money::Quantity,
    policy::{Fallback, Policy},
    sale::Environment,
    text,
};
use sello_fiscal::{Notice, Taxpayer};
use sello_ledger::{MovementKind, Read, StockMovement};
use serde::Deserialize;
use uuid::Uuid;

use crate::{
    Account, Error, IssuedKey, NewTenant, Result, Seller, Shop, TillRulesChange, engine::objections::Objections,
};

const SETTING_UP: &str = "setting_up";
/// No honest day has a use for these, so a new shop starts with a manager needed for them.
const GUARDED_AT_FIRST: [Exception; 3] =
    [Exception::MoreAtOverride, Exception::ItemRenamed, Exception::DrawerOverdrawn];

/// There is no default: the manager says what happens to a sale without a stamp.
#[derive(Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct FirstPolicy {
    pub on_rejection: Fallback,
    pub on_offline: Fallback,
}

fn obstacle(code: &'static str, message: &str) -> Notice {
    Notice { code, message: message.into(), blocks: true }
}

/// Whether asking for `new` is a repeat of what made this tenant, whose answer was lost. No PIN guards it yet.
fn is_just_begun(db: &Read, tenant_id: Uuid, new: &NewTenant) -> Result<bool> {
    let tenant = db.tenant(tenant_id)?;
    let is_same = tenant.issuer.name == new.issuer.name.trim()
        && tenant.regime == new.regime
        && tenant.environment == new.environment;
    Ok(is_same && db.setting(tenant_id, SETTING_UP)? == Some(true) && db.staff(tenant_id)?.is_empty())
}

impl Shop {
    /// A shop whose screens lead through the set-up until it is finished. With `only_first`, the folder must have no other.
    pub fn begin_setup(&self, new: &NewTenant, only_first: bool) -> Result<Arc<Account>> {
        self.prepare_to_add(new)?;
        self.account(self.ledger().write(|tx| {
            if only_first && let Some(&first) = tx.tenant_ids()?.first() {
                let taken = || Error::conflict("already_set_up", "There is a shop here already.");
                return is_just_begun(tx, first, new)?.then_some(first).ok_or_else(taken);
            }
            let id = self.create_tenant(tx, new)?;
            Ok(tx.set_setting(id, SETTING_UP, &true).map(|()| id)?)
        })?)
    }
}

impl Account {
    pub(crate) fn is_setting_up(&self, db: &Read) -> Result<bool> {
        Ok(db.setting(self.id, SETTING_UP)?.unwrap_or(false))
    }

    /// Records the policy as the manager's choice, even where it is the default.
    pub fn finish_setup(&self, FirstPolicy { on_rejection, on_offline }: FirstPolicy, by: &str) -> Result<()> {
        self.write(|tx| {
            if tx.staff(self.id)?.is_empty() {
                return Err(Error::conflict("needs_manager", "Give a manager a PIN first."));
            }
            let policy = Policy { on_rejection, on_offline, ..tx.policy(self.id)?.settings };
            policy.check(&self.regime.rules().lawful)?;
            tx.add_policy(self.id, &policy, by, self.now())?;
            if self.is_setting_up(tx)? {
                let change = TillRulesChange { needs_manager: Some(GUARDED_AT_FIRST.into()), ..Default::default() };
                self.store_till_rules(tx, change, by)?;
            }
            Ok(tx.clear_setting(self.id, SETTING_UP)?)
        })
    }

    /// Empty if the shop may go live.
    pub fn obstacles_to_going_live(&self, db: &Read) -> Result<Vec<Notice>> {
        let taxpayer = self.taxpayer(db)?;
        if taxpayer.environment == Environment::Production {
            return Ok(vec![obstacle("already_live", "The shop is live already.")]);
        }
        if !self.regime.rules().environments.contains(&Environment::Production) {
            return Ok(vec![obstacle(
                "practice_only",
                "The practice authority has no live service. Set up a shop under a real tax regime.",
            )]);
        }
        let mut obstacles =
            self.regime.notices(&Taxpayer { environment: Environment::Production, ..taxpayer }, self.now());
        obstacles.retain(|notice| notice.blocks);
        if db.open_count(self.id)? > 0 || !db.undecided_sales(self.id)?.is_empty() {
            obstacles.push(obstacle(
                "queue_not_empty",
                "Practice documents are still in the queue. Let them go through, reverse their sales, or leave them to the accountant.",
            ));
        }
        if db.staff(self.id)?.is_empty() {
            obstacles.push(obstacle("needs_manager", "Give a manager a PIN first."));
        }
        for till in db.tills(self.id)? {
            obstacles.extend(
                db.open_shift(till.id)?
                    .map(|_| obstacle("shift_open", &format!("Close the practice shift of {}.", till.name))),
            );
        }
        Ok(obstacles)
    }

    /// What a manager should weigh before going live, though it does not stand in the way.
    pub fn doubts_about_going_live(&self, db: &Read) -> Result<Vec<Notice>> {
        let is_practising = db.tenant(self.id)?.environment == Environment::Sandbox;
        let can_go_live = is_practising && self.regime.rules().environments.contains(&Environment::Production);
        if !can_go_live || db.has_stamped_documents(self.id, Environment::Sandbox)? {
            return Ok(Vec::new());
        }
        Ok(vec![Notice::warning(
            "never_stamped",
            "The authority has not accepted a single practice sale. A connection test does not show that it will take the \
             shop's sales, so make one first.",
        )])
    }

    /// There is no way back. Practice keys stop working, so the caller is given a live one.
    pub async fn go_live(self: &Arc<Self>, typed_name: &str, by: &Seller) -> Result<IssuedKey> {
        let key = self.write(|tx| {
            let obstacles = self.obstacles_to_going_live(tx)?.into_iter().map(|it| Invalid::new(it.code, it.message));
            Invalid::unless_none(obstacles).map_err(|all| Error::conflict(all.code, all.message))?;
            if text::fold(typed_name.trim()) != text::fold(&tx.tenant(self.id)?.issuer.name) {
                return Err(Error::invalid("not_confirmed", "Type the shop's name to confirm."));
            }
            let (note, made_by) = (tx.tenant(self.id)?.language.say("Practice sales"), by.name.clone());
            for (product_id, sold) in tx.sold_since_count(self.id)? {
                let (kind, change) = (MovementKind::Adjustment, Quantity(-sold.0));
                tx.add_stock_movement(
                    product_id,
                    &StockMovement { kind, change, note: note.clone(), made_by: made_by.clone(), at: self.now() },
                )?;
            }
            tx.end_outage(self.id, self.now())?;
            tx.set_environment(self.id, Environment::Production)?;
            self.change_pace(tx, |pace| *pace = Default::default())?;
            Objections::change(tx, self.id, |objections| *objections = Objections::default())?;
            self.start_fresh_series(tx, 0)?;
            self.audit(tx, &by.name, "went_live", "")?;
            self.key_in_place_of(tx, by)
        })?;
        *self.hangs.lock() = Default::default();
        self.probe_now().await;
        // The new series are asked about next.
        self.wake_link.notify_one();
        Ok(key)
    }
}
