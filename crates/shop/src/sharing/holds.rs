//! Asking the owner for a turn, granting others theirs, and giving turns back.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use sello_engine::Recheck;
use sello_ledger::{Hold, IdempotentRequest, Read};
use sello_runtime::{Claim, Claims, Error, Result, Store, Tasks};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    contacts::Contacts,
    office_holds::OfficeHolds,
    turns::{credited_by, has_turn, is_own_and_free, is_shared, is_the_chains, owner},
};
use crate::{carried_balances::is_any_waiting, lost_refunds::LostRefunds, operator::Operator};

/// A hold takes well under a second. A cashier waits no longer than this for a computer that has just gone.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Holds {
    store: Store,
    tasks: Tasks,
    contacts: Arc<Contacts>,
    recheck: Arc<Recheck>,
    pub office: Arc<OfficeHolds>,
    /// The holds whose sale the authority is being asked about.
    in_check: Arc<Claims<Uuid>>,
    /// The subjects that a request on this computer is using.
    in_use: Arc<Claims<Uuid>>,
}

/// The holds are given back soon after it is dropped. It proves nothing: the commit that spends checks for itself.
#[derive(Default)]
pub struct Turns {
    _claims: Vec<Claim<Uuid>>,
}

impl Holds {
    /// `ended` is told when there are holds to give back.
    pub(crate) fn new(
        store: Store,
        tasks: Tasks,
        contacts: Arc<Contacts>,
        recheck: Arc<Recheck>,
        office: Arc<OfficeHolds>,
        ended: Arc<Notify>,
    ) -> Self {
        Self { store, tasks, contacts, recheck, office, in_check: Claims::new(None), in_use: Claims::new(Some(ended)) }
    }

    /// Returns once each subject's turn has come, or cannot be had now.
    pub(crate) async fn take(&self, subjects: BTreeSet<Uuid>) -> Result<Turns> {
        if subjects.is_empty() || !self.store.read(|db| Ok(is_shared(db)? && db.dismissal()?.is_none()))? {
            return Ok(Turns::default());
        }
        let (mut claims, mut of_chain, mut of_shop) = (Vec::new(), Vec::new(), BTreeSet::new());
        for subject_id in subjects {
            if self.store.read(|db| is_the_chains(db, subject_id))? {
                claims.push(self.office.claim(subject_id).await);
                of_chain.push(subject_id);
            } else {
                claims.push(self.in_use.claim(subject_id).await);
                of_shop.insert(subject_id);
            }
        }
        // Asking is not what the caller's idempotency key stands for.
        let awaited = IdempotentRequest::set_aside(|| self.ask(&of_shop))?;
        let has_all = |db: &Read| awaited.iter().try_fold(true, |all, id| Ok(all && has_turn(db, *id)?));
        let granted = async {
            for holder_id in of_chain {
                self.office.take(holder_id).await?;
            }
            self.store.signals().until(|| self.store.read(has_all).unwrap_or(true)).await;
            Ok::<_, Error>(())
        };
        tokio::time::timeout(LONGEST_WAIT, granted).await.unwrap_or(Ok(()))?;
        Ok(Turns { _claims: claims })
    }

    /// For putting a balance right. At a standing till, that is the home's to do.
    pub async fn for_holder(&self, holder_id: Uuid, _: &Operator) -> Result<Turns> {
        let is_done_here = self.store.read(|db| Ok(db.is_home()? && is_the_chains(db, holder_id)?))?;
        self.take(is_done_here.then_some(holder_id).into_iter().collect()).await
    }

    /// For reversing the sale.
    pub async fn for_sale(&self, sale_id: Uuid, _: &Operator) -> Result<Turns> {
        let subjects = self.store.read(|db| {
            let own = db.sale(sale_id)?.filter(|_| matches!(db.keeper_elsewhere(sale_id), Ok(None)));
            Ok(own.iter().flat_map(|(sale, _)| credited_by(sale).chain([sale_id])).collect())
        })?;
        self.take(subjects).await
    }

    /// For cancelling the movement.
    pub async fn for_movement(&self, movement_id: Uuid, _: &Operator) -> Result<Turns> {
        let movement = self.store.read(|db| Ok(db.balance_movement(movement_id)?))?;
        self.take(movement.map(|movement| movement.holder_id).into_iter().collect()).await
    }

    /// Returns the subjects that are worth waiting for.
    fn ask(&self, subjects: &BTreeSet<Uuid>) -> Result<Vec<Uuid>> {
        let is_lacking = |db: &Read| subjects.iter().try_fold(false, |any, id| Ok(any || !has_turn(db, *id)?));
        if !self.store.read(is_lacking)? {
            return Ok(Vec::new());
        }
        self.store.write(|tx| {
            let own_id = tx.computer_id()?;
            let holds = tx.holds()?;
            let mut awaited = Vec::new();
            for &subject_id in subjects {
                let mut of_subject = holds.iter().filter(|hold| hold.subject_id == subject_id);
                match owner(tx, subject_id)? {
                    Some(owner) if owner == own_id => {
                        if !of_subject.any(|hold| hold.is_granted && self.contacts.is_in_reach(hold.computer_id)) {
                            continue;
                        }
                    }
                    Some(owner) if !self.contacts.is_in_reach(owner) => continue,
                    _ if of_subject.any(|hold| hold.computer_id == own_id) => {}
                    _ => tx.ask_for_hold(tx.new_id()?, subject_id)?,
                }
                awaited.push(subject_id);
            }
            Ok(awaited)
        })
    }

    /// Gives back the holds that nobody here is using, and grants those of others whose turn has come.
    pub(crate) fn settle(self: &Arc<Self>) -> Result<()> {
        let (own_id, holds) = self.store.read(|db| Ok((db.computer_id()?, db.holds()?)))?;
        let (own, others): (Vec<Hold>, Vec<Hold>) = holds.into_iter().partition(|hold| hold.computer_id == own_id);
        // What was spent under one may be among the records that a restore lost.
        let may_release = !self.store.read(is_any_waiting)?;
        for hold in own.into_iter().filter(|_| may_release) {
            if let Some(_unused) = self.in_use.try_claim(hold.subject_id) {
                self.store.write(|tx| Ok(tx.release_hold(hold.id)?))?;
            }
        }
        for hold in others.into_iter().filter(|hold| !hold.is_granted) {
            if !self.store.read(|db| is_due(db, &hold))? {
                continue;
            }
            if !self.store.read(|db| Recheck::is_due(db, hold.subject_id))? {
                self.grant(&hold)?;
            } else if let Some(claim) = self.in_check.try_claim(hold.id) {
                let holds = self.clone();
                self.tasks.spawn(async move {
                    let _claim = claim;
                    holds.grant_once_checked(&hold).await
                });
            }
        }
        Ok(())
    }

    /// The holder has no doubts of the sale, and so would not ask. It is sent the cancellation before the hold.
    async fn grant_once_checked(&self, hold: &Hold) -> Result<()> {
        match self.recheck.before_refund(hold.subject_id).await {
            Ok(()) | Err(Error::Conflict { code: "cancelled", .. }) => self.grant(hold),
            unchecked => unchecked,
        }
    }

    fn grant(&self, hold: &Hold) -> Result<()> {
        self.store.write(|tx| if is_due(tx, hold)? { Ok(tx.grant_hold(hold.id)?) } else { Ok(()) })
    }
}

/// A sale with a lost refund is refunded only here, where that is known.
fn is_due(db: &Read, hold: &Hold) -> Result<bool> {
    let may_ask = db.computers()?.is_working(hold.computer_id);
    let may_grant = db.dismissal()?.is_none() && !LostRefunds::of(db)?.has_any_of(hold.subject_id);
    Ok(may_ask && may_grant && is_own_and_free(db, hold.subject_id)?)
}
