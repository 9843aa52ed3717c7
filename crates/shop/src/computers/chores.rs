//! What a computer does unasked for the others: it answers the roll, settles holds, and adopts what the retired left.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_engine::{Adoption, FiscalStore, Inheritance};
use sello_ledger::{Listener, Read};
use sello_runtime::{Result, Tasks};
use tokio::{
    sync::{Notify, watch},
    time::Instant,
};
use uuid::Uuid;

use super::post::Post;
use crate::{
    carried_balances::{carry_over, is_any_waiting},
    network::Network,
    sharing::{contacts::Contacts, holds::Holds},
};

const REST_AFTER_ERROR: Duration = Duration::from_secs(2);
/// Also how often what is remembered of the others is stored.
const LONGEST_REST: Duration = Duration::from_secs(30);

#[derive(new)]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub(crate) struct Chores {
    store: FiscalStore,
    tasks: Tasks,
    post: Arc<Post>,
    contacts: Arc<Contacts>,
    holds: Arc<Holds>,
    adoption: Arc<Adoption>,
    network: Arc<dyn Network>,
    /// `None` until this process knows whether it listens.
    listener: watch::Receiver<Option<Listener>>,
    woken: Arc<Notify>,
}

impl Chores {
    pub async fn run(self: Arc<Self>) {
        let mut listener = self.listener.clone();
        let mut announced = None;
        let mut remembered_at = Instant::now();
        loop {
            let mut done = self.round().await;
            let present = listener.borrow_and_update().clone();
            if let Some(present) = present.filter(|present| announced.as_ref() != Some(present)) {
                done = done.and(self.announce(&present).map(|()| announced = Some(present)));
            }
            if remembered_at.elapsed() >= LONGEST_REST {
                remembered_at = Instant::now();
                done = done.and(self.contacts.remember()).and(self.post.remember());
            }
            let woken = async {
                tokio::select! {
                    biased;
                    () = self.woken.notified() => {}
                    Ok(()) = listener.changed() => {}
                }
            };
            let goes_on = match done {
                Ok(()) => self.tasks.rest(woken, Some(LONGEST_REST)).await,
                Err(error) => {
                    tracing::warn!(tenant_id = %self.store.tenant_id(), %error, "a chore for the other computers failed");
                    self.tasks.pause(REST_AFTER_ERROR).await
                }
            };
            if !goes_on {
                break;
            }
        }
    }

    async fn round(&self) -> Result<()> {
        if self.store.read(|db| Ok(is_any_waiting(db)? && Inheritance::first_unheard(db)?.is_none()))? {
            self.store.write(|tx| carry_over(tx, Vec::new()))?;
        }
        self.holds.settle()?;
        if self.store.read(is_roll_unanswered)? {
            self.store.write(|tx| Ok(tx.answer_roll(&tx.computers()?.roll())?))?;
        }
        let next_to_adopt = |db: &Read| next_to_adopt(db, &self.contacts);
        while !self.tasks.is_stopping() && self.store.read(next_to_adopt)?.is_some() {
            self.store.write(|tx| next_to_adopt(tx)?.map_or(Ok(false), |from| self.adoption.adopt_some(tx, from)))?;
            tokio::task::yield_now().await;
        }
        Ok(())
    }

    fn announce(&self, listener: &Listener) -> Result<()> {
        self.network.advertise(self.store.read(|db| Ok(db.computer_id()?))?, &listener.urls);
        self.store.write(|tx| Ok(tx.set_listener(listener)?))
    }
}

fn is_roll_unanswered(db: &Read) -> Result<bool> {
    let computers = db.computers()?;
    Ok(db.dismissal()?.is_none() && computers.get(db.computer_id()?).is_some_and(|own| own.roll != computers.roll()))
}

/// Each computer adopts what its own earlier nodes left, and the home what the retired computers did. It waits for the
/// others to answer the roll, so that every ledger has the same of the retired one's records before the adoption.
fn next_to_adopt(db: &Read, contacts: &Contacts) -> Result<Option<Uuid>> {
    if db.dismissal()?.is_some() {
        return Ok(None);
    }
    let own_id = db.computer_id()?;
    let is_home = db.is_home()?;
    let computers = db.computers()?;
    let retired = computers.roll().retired.into_iter();
    for id in retired.filter(|id| is_home && computers.unheard(own_id, Some(*id)).is_empty()).chain([own_id]) {
        // Half a backlog may end between a sale and its stamp.
        if !db.kept_by(id, 1)?.is_empty() && !contacts.expects_records_of(db, id)? {
            return Ok(Some(id));
        }
    }
    Ok(None)
}
