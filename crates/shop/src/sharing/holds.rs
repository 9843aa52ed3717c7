//! Asking the owner for a turn, granting others theirs, and giving turns back.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use sello_ledger::{Hold, IdempotentRequest, Read};
use sello_runtime::{Claim, Claims, Result, Store};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    contacts::Contacts,
    turns::{credited_by, has_turn, is_own_and_free, owner},
};
use crate::operator::Operator;

/// A hold takes well under a second. A cashier waits no longer than this for a computer that has just gone.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

pub struct Holds {
    store: Store,
    contacts: Arc<Contacts>,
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
    pub(crate) fn new(store: Store, contacts: Arc<Contacts>, ended: Arc<Notify>) -> Self {
        Self { store, contacts, in_use: Claims::new(Some(ended)) }
    }

    /// Returns once each subject's turn has come, or cannot be had now.
    pub(crate) async fn take(&self, subjects: BTreeSet<Uuid>) -> Result<Turns> {
        if subjects.is_empty() || !self.store.read(|db| Ok(db.has_company()? && db.dismissal()?.is_none()))? {
            return Ok(Turns::default());
        }
        let mut claims = Vec::new();
        for subject_id in &subjects {
            claims.push(self.in_use.claim(*subject_id).await);
        }
        // Asking is not what the caller's idempotency key stands for.
        let awaited = IdempotentRequest::set_aside(|| self.ask(&subjects))?;
        let has_all = |db: &Read| awaited.iter().try_fold(true, |all, id| Ok(all && has_turn(db, *id)?));
        let granted = self.store.signals().until(|| self.store.read(has_all).unwrap_or(true));
        let _ = tokio::time::timeout(LONGEST_WAIT, granted).await;
        Ok(Turns { _claims: claims })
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
    pub(crate) fn settle(&self) -> Result<()> {
        let (own_id, holds) = self.store.read(|db| Ok((db.computer_id()?, db.holds()?)))?;
        let (own, others): (Vec<Hold>, Vec<Hold>) = holds.into_iter().partition(|hold| hold.computer_id == own_id);
        for hold in own {
            if let Some(_unused) = self.in_use.try_claim(hold.subject_id) {
                self.store.write(|tx| Ok(tx.release_hold(hold.id)?))?;
            }
        }
        for hold in others.into_iter().filter(|hold| !hold.is_granted) {
            let is_due = |db: &Read| {
                let may_ask = db.computers()?.working().any(|computer| computer.id == hold.computer_id);
                Ok(may_ask && db.dismissal()?.is_none() && is_own_and_free(db, hold.subject_id)?)
            };
            if self.store.read(is_due)? {
                self.store.write(|tx| if is_due(tx)? { Ok(tx.grant_hold(hold.id)?) } else { Ok(()) })?;
            }
        }
        Ok(())
    }
}
