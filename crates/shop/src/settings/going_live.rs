//! The step from practice to real sales. There is no way back.

use std::sync::Arc;

use chrono::TimeDelta;
use derive_new::new;
use sello_core::{Invalid, Message, audit::AuditEvent, message, money::Quantity, sale::Environment, text};
use sello_engine::{AuthorityLink, Prober, Registrar, Series, computer_name};
use sello_fiscal::{Notice, Regime, Registration};
use sello_ledger::{MovementKind, Read, StockMovement};
use sello_payments::practice;
use sello_runtime::{Clock, Error, Result, Store, Tx};

use crate::{
    access::keys::{IssuedKey, Keys},
    charges::{terminals::unpair_readers_of, watching::unfinished_in_shop},
    operator::{Manager, Viewer},
    sharing::contacts::Contacts,
};

/// The command line knows only the last contacts that the running till has stored, which lag by up to 90 seconds.
const HEARD_WITHIN: TimeDelta = TimeDelta::minutes(2);

pub struct Readiness {
    /// Empty if the shop may go live.
    pub obstacles: Vec<Notice>,
    /// What a manager should weigh first, though it does not stand in the way.
    pub doubts: Vec<Notice>,
}

#[derive(new)]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
#[new(visibility = "pub(crate)")]
pub struct GoingLive {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    registrar: Arc<Registrar>,
    series: Arc<Series>,
    link: Arc<AuthorityLink>,
    prober: Arc<Prober>,
    keys: Arc<Keys>,
    contacts: Arc<Contacts>,
}

fn obstacle(code: &'static str, message: Message) -> Notice {
    Notice { code, message, blocks: true }
}

impl GoingLive {
    pub fn readiness(&self, _: &Viewer) -> Result<Readiness> {
        self.store.read_long(|db| Ok(Readiness { obstacles: self.obstacles(db)?, doubts: self.doubts(db)? }))
    }

    /// Practice keys stop working, so the manager is given a live one.
    pub async fn go_live(&self, typed_name: &str, by: &Manager) -> Result<IssuedKey> {
        let key = self.store.write(|tx| {
            let obstacles = self.obstacles(tx)?.into_iter().map(|notice| Invalid::new(notice.code, notice.message));
            Invalid::unless_none(obstacles).map_err(|all| Error::conflict(all.code, all.message))?;
            if text::fold(typed_name.trim()) != text::fold(&tx.profile()?.issuer.name) {
                return Err(Error::invalid("not_confirmed", message!("shop-name-to-confirm")));
            }
            put_practice_stock_back(tx, by)?;
            tx.set_environment(Environment::Production)?;
            leave_practice(tx, &self.link, &self.series)?;
            tx.audit(by.actor(), AuditEvent::WentLive)?;
            self.keys.issue_successor(tx, by)
        })?;
        self.link.forget_hangs();
        self.prober.probe_now().await;
        // The new series are asked about next.
        self.link.ask_for_probe();
        Ok(key)
    }

    fn has_live_service(&self) -> bool {
        self.regime.rules().environments.contains(&Environment::Production)
    }

    fn obstacles(&self, db: &Read) -> Result<Vec<Notice>> {
        let registration = self.registrar.registration(db)?;
        if registration.environment == Environment::Production {
            return Ok(vec![obstacle("already_live", message!("already-live"))]);
        }
        if !self.has_live_service() {
            return Ok(vec![obstacle("practice_only", message!("practice-cannot-go-live"))]);
        }
        let as_if_live = Registration { environment: Environment::Production, ..registration };
        let mut obstacles = self.regime.enrolment().notices(&as_if_live, self.clock.now());
        obstacles.retain(|notice| notice.blocks);
        if db.open_count_in_shop()? > 0 || !db.undecided_sales()?.is_empty() {
            obstacles.push(obstacle("queue_not_empty", message!("practice-queue-not-empty")));
        }
        if db.staff()?.is_empty() {
            obstacles.push(obstacle("needs_manager", message!("manager-lacks-pin")));
        }
        // Its counts were compared with stock that practice sales had lowered.
        if !db.open_stocktakes()?.is_empty() {
            obstacles.push(obstacle("stocktake_open", message!("practice-stocktake-open")));
        }
        if !unfinished_in_shop(db)?.is_empty() {
            obstacles.push(obstacle("charge_unsettled", message!("practice-charges-unsettled")));
        }
        obstacles.extend(self.computers_in_the_way(db)?);
        for till in db.tills_in_shop()? {
            if db.is_kept_at_work(till.id)? && db.open_shift(till.id)?.is_some() {
                obstacles.push(obstacle("shift_open", message!("practice-shift-open", till = till.name)));
            }
        }
        Ok(obstacles)
    }

    /// One that did not hear of it would go on giving practice receipts to real customers.
    fn computers_in_the_way(&self, db: &Read) -> Result<Vec<Notice>> {
        if !db.is_home()? {
            return Ok(vec![obstacle("not_home", message!("go-live-at-home"))]);
        }
        let own_id = db.computer_id()?;
        let last_heard = self.contacts.last_heard(db)?;
        let mut obstacles = Vec::new();
        for computer in db.computers()?.working().filter(|computer| computer.id != own_id) {
            let was_heard = last_heard.get(&computer.id).is_some_and(|last| self.clock.now() - last.at <= HEARD_WITHIN);
            if !self.contacts.reach_if_known(computer.id).unwrap_or(was_heard) {
                let message = message!("go-live-computer-away", computer = computer_name(db, computer.id)?);
                obstacles.push(obstacle("computer_away", message));
            }
        }
        Ok(obstacles)
    }

    fn doubts(&self, db: &Read) -> Result<Vec<Notice>> {
        let can_go_live = db.profile()?.environment == Environment::Sandbox && self.has_live_service();
        if !can_go_live || db.has_stamped_documents(Environment::Sandbox)? {
            return Ok(Vec::new());
        }
        Ok(vec![Notice::warning("never_stamped", message!("no-practice-sale-accepted"))])
    }
}

/// For each of the shop's computers, in the commit in which its ledger goes live.
pub(crate) fn leave_practice(tx: &Tx, link: &AuthorityLink, series: &Series) -> Result<()> {
    unpair_readers_of(tx, practice::NAME)?;
    link.leave_sandbox(tx)?;
    series.start_afresh(tx).map(drop)
}

/// Nothing left the shelves in practice.
fn put_practice_stock_back(tx: &Tx, by: &Manager) -> Result<()> {
    for (product_id, sold) in tx.sold_since_count(&message!("stock-note-returned"))? {
        let note = message!("stock-note-practice-sales");
        let movement = StockMovement::new(MovementKind::Adjustment, Quantity(-sold.0), note, by.actor(), tx.now());
        tx.add_stock_movement(product_id, &movement)?;
    }
    Ok(())
}
