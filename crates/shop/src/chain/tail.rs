//! For a ledger that was put back: fetching its own later records from the office, or handing over a branch.

use std::sync::Arc;

use derive_new::new;
use parking_lot::Mutex;
use sello_engine::{Adoption, FiscalStore, Inheritance};
use sello_ledger::{OwnChain, Parcel, Read, Spot};
use sello_runtime::Result;

use crate::{
    computers::intake::{Intake, parcel_in},
    link::{self, Receipt, Wanted},
    sharing::office_line::{FORKED, LONG_WAIT, OfficeLine, unreadable},
};

#[derive(new)]
pub(super) struct Tail {
    store: FiscalStore,
    line: Arc<OfficeLine>,
    intake: Arc<Intake>,
    adoption: Arc<Adoption>,
    /// A record that was fetched and could not be taken in. It is not fetched again in this run.
    #[new(default)]
    stuck_at: Mutex<Option<Spot>>,
}

impl Tail {
    /// Takes in what this computer's earlier nodes recorded, and only the office still has.
    pub async fn fetch(&self, Receipt { heads, echo, .. }: &Receipt) -> Result<()> {
        if self.store.read(|db| Ok(db.standing_in(heads, echo)?))? == OwnChain::Behind {
            self.store.write(|tx| self.intake.succeed_own_past(tx))?;
        }
        let own_id = self.store.read(|db| Ok(db.computer_id()?))?;
        while let Some(spot) = self.store.read(|db| first_lacking(db, heads))? {
            if self.stuck_at.lock().as_ref() == Some(&spot) {
                return Ok(());
            }
            let wanted = link::to_json(&Wanted::Holding(spot))?;
            let mut parcel = parcel_in(&self.line.call(link::JOURNAL, wanted, LONG_WAIT).await?)?;
            *self.stuck_at.lock() = Some(spot);
            self.store.read(|db| {
                parcel.cut_at(|node_id| matches!(db.computer_of(node_id), Ok(Some(_))));
                Ok(())
            })?;
            if let Err(error) = self.intake.take_portions(own_id, &parcel) {
                tracing::warn!(%error, "records from the office could not be taken in");
            }
        }
        // With other computers, this is one of the chores that wait for them.
        while self.store.read(|db| Ok(!db.has_company()? && !db.kept_by(own_id, 1)?.is_empty()))? {
            self.store.write(|tx| self.adoption.adopt_some(tx, own_id))?;
        }
        Ok(())
    }

    /// The office keeps what this node has recorded since it forked, and counts none of it.
    pub async fn send_branch(&self) -> Result<()> {
        if self.store.read(|db| Ok(db.working_setting::<bool>(FORKED)?))?.is_none() {
            self.store.write(|tx| Ok(tx.set_working_setting(FORKED, &true)?))?;
        }
        let mut parcel = Parcel::default();
        let mut had = None;
        loop {
            let body = self.store.read(|db| Ok(link::with_parcel(&db.waymarks()?, &parcel)?))?;
            let answer = self.line.call(link::BRANCH, body, LONG_WAIT).await?;
            let through: i64 = serde_json::from_slice(&answer).map_err(|_| unreadable())?;
            parcel = self.store.read_long(|db| Ok(db.own_parcel_after(through)?))?;
            if parcel.record_count() == 0 || had.replace(through) == Some(through) {
                return Ok(());
            }
        }
    }
}

/// A predecessor that is not retired may still be at work, and its sales are then not this node's to take over.
fn first_lacking(db: &Read, theirs: &sello_ledger::Heads) -> Result<Option<Spot>> {
    let own = db.heads()?;
    if own.cover(theirs) || Inheritance::of(db)?.awaits_retirement() {
        return Ok(None);
    }
    for (node_id, position) in theirs.positions() {
        let is_own_past = db.computer_of(node_id)? == Some(db.computer_id()?) && db.is_succeeded(node_id)?;
        if is_own_past && position > own.position(node_id) {
            return Ok(Some(Spot { node_id, position: own.position(node_id) + 1 }));
        }
    }
    Ok(None)
}
