//! The shop's computers as a manager sees them, and retiring or promoting one.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Message, audit::AuditEvent, label, message, money::Currency, number::Number};
use sello_engine::{Series, check_in_service, computer_name};
use sello_fiscal::Notice;
use sello_ledger::{BranchSale, Computer, Read, Retirement, Time};
use sello_runtime::{Error, Result, Store, Tx};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    calling::{Calling, last_address},
    clashes,
    letter::{Ask, RELEASE},
    post::Post,
};
use crate::{
    operator::{Manager, Viewer},
    sharing::{contacts::Contacts, turns},
};

/// A busy till's day. Its own screens have them all.
const BRANCH_SALES_SHOWN: u32 = 500;

pub struct ComputerState {
    pub id: Uuid,
    pub name: String,
    pub till_id: Uuid,
    pub is_home: bool,
    pub is_this_one: bool,
    pub is_in_reach: bool,
    pub last_heard_at: Option<Time>,
    /// As of that contact.
    pub unsent: Option<i64>,
    /// This ledger has all that it had recorded by then.
    pub whole_at: Option<Time>,
    pub release: Option<String>,
    /// Its entries that are not completed.
    pub queued: u32,
    pub address: Option<String>,
    /// Why the last call to it failed.
    pub trouble: Option<Message>,
    pub series: Option<(u32, u32)>,
    pub retirement: Option<Retirement>,
    /// Set if it has forked.
    pub branch: Option<Branch>,
}

/// The sales that a computer made after it had forked.
pub struct Branch {
    pub count: u32,
    pub first_sales: Vec<BranchSale>,
    pub currency: Currency,
}

/// What the strip says of a computer that has company.
#[derive(Debug)]
pub struct Standing {
    pub is_home: bool,
    pub home_name: String,
    /// It is a standing till, and cannot reach its home.
    pub is_on_its_own: bool,
    pub is_dismissed: bool,
    /// A manager can allow what is out of reach, up to an amount.
    pub has_allowance: bool,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Roster {
    store: Store,
    post: Arc<Post>,
    contacts: Arc<Contacts>,
    calling: Arc<Calling>,
    series: Arc<Series>,
    /// Is told when there may be chores.
    chores: Arc<Notify>,
}

fn find_computer(db: &Read, id: Uuid) -> Result<Computer> {
    db.computers()?.get(id).cloned().ok_or(Error::NotFound(label!("noun-computer")))
}

impl Roster {
    /// Oldest first. A shop that has only ever had one computer lists none.
    pub fn list(&self, _: &Viewer) -> Result<Vec<ComputerState>> {
        self.store.read(|db| db.computers()?.all().iter().map(|computer| self.state_of(db, computer)).collect())
    }

    /// The manager states that it is off for good. The home then adopts what it left. A repeat changes nothing.
    pub async fn retire(&self, id: Uuid, is_shut_out: bool, by: &Manager) -> Result<()> {
        let is_working = self.store.read(|db| {
            db.require_home()?;
            if id == db.computer_id()? {
                return Err(Error::conflict("is_home", message!("retire-this-computer")));
            }
            Ok(find_computer(db, id)?.retirement.is_none())
        })?;
        if is_working && !is_shut_out {
            self.check_is_silent(id).await?;
        }
        self.store.write(|tx| self.record_retirement(tx, id, is_shut_out, by))?;
        self.chores.notify_one();
        Ok(())
    }

    /// Makes this computer the home. `retired` is the home that the manager states to be off for good, if they do.
    pub async fn promote(&self, retired: Option<Uuid>, by: &Manager) -> Result<()> {
        let (own_id, computers) = self.store.read(|db| Ok((db.computer_id()?, db.computers()?)))?;
        let retired = retired.filter(|id| *id != own_id && computers.is_working(*id));
        if let Some(id) = retired {
            self.check_is_silent(id).await?;
        }
        self.store.write(|tx| {
            check_in_service(tx)?;
            if !tx.is_home()? {
                tx.promote()?;
                self.series.take_over_line(tx)?;
                tx.audit(by.actor(), AuditEvent::ComputerPromoted { name: computer_name(tx, own_id)? })?;
            }
            retired.map_or(Ok(()), |id| self.record_retirement(tx, id, false, by))
        })?;
        self.chores.notify_one();
        Ok(())
    }

    /// Tells this computer where another one is.
    pub async fn set_address(&self, id: Uuid, typed: &str, _: &Manager) -> Result<()> {
        self.store.read(|db| find_computer(db, id))?;
        self.calling.call_at(id, typed).await
    }

    pub fn allowance(&self, _: &Viewer) -> Result<Number> {
        self.store.read(|db| Ok(db.profile()?.currency.number(turns::allowance(db)?)))
    }

    pub fn set_allowance(&self, typed: Number, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            let currency = tx.profile()?.currency;
            let amount = currency.amount(typed)?;
            turns::set_allowance(tx, amount)?;
            tx.audit(by.actor(), AuditEvent::AllowanceSet { amount: currency.number(amount) })
        })
    }

    /// `None` for a shop's only computer.
    pub(crate) fn standing(&self, db: &Read) -> Result<Option<Standing>> {
        if !db.has_company()? {
            return Ok(None);
        }
        let home_id = db.computers()?.home().map(|home| home.id).unwrap_or_default();
        let is_home = db.is_home()?;
        Ok(Some(Standing {
            is_home,
            home_name: computer_name(db, home_id)?,
            is_on_its_own: !is_home && self.contacts.failure(home_id).is_some(),
            is_dismissed: db.dismissal()?.is_some(),
            has_allowance: turns::allowance(db)?.0 > 0,
        }))
    }

    pub(crate) fn notices(&self, db: &Read) -> Result<Vec<Notice>> {
        if !db.has_company()? {
            return Ok(Vec::new());
        }
        let able = check_in_service(db).and_then(|()| self.post.check_key(db));
        if let Err(Error::Conflict { code, message }) = able {
            return Ok(vec![Notice { code, message, blocks: db.dismissal()?.is_some() }]);
        }
        let mut notices = Vec::new();
        if db.is_home()? {
            notices.extend(awaited(db)?.map(|message| Notice::warning("computers_unheard", message)));
        }
        let clashes = clashes::unseen(db)?.len() + clashes::overdrafts(db)?.len();
        if clashes > 0 {
            notices.push(Notice::warning("computers_clash", message!("computers-clash", count = clashes)));
        }
        Ok(notices)
    }

    /// Two computers that both send a document could have it stamped twice.
    async fn check_is_silent(&self, id: Uuid) -> Result<()> {
        if self.calling.call(id, Ask::Swap).await.is_err() {
            return Ok(());
        }
        let computer = self.store.read(|db| computer_name(db, id))?;
        Err(Error::conflict("computer_is_on", message!("retire-still-on", computer = computer)))
    }

    fn record_retirement(&self, tx: &Tx, id: Uuid, is_shut_out: bool, by: &Manager) -> Result<()> {
        let retirement = match find_computer(tx, id)?.retirement {
            Some(before) if before.is_shut_out || !is_shut_out => return Ok(()),
            Some(before) => Retirement { is_shut_out, ..before },
            None => {
                let last_heard_at = self.contacts.last_heard(tx)?.get(&id).and_then(|last| last.whole_at);
                Retirement { at: tx.now(), last_heard_at, is_shut_out }
            }
        };
        tx.retire_computer(id, &retirement)?;
        tx.audit(by.actor(), AuditEvent::ComputerRetired { name: computer_name(tx, id)? })
    }

    fn state_of(&self, db: &Read, computer: &Computer) -> Result<ComputerState> {
        let id = computer.id;
        let is_this_one = id == db.computer_id()?;
        let is_working = computer.retirement.is_none();
        let is_in_reach = is_this_one || (is_working && self.contacts.is_in_reach(id));
        let last = self.contacts.last_heard(db)?.remove(&id);
        let keeper = (!is_this_one).then_some(id);
        Ok(ComputerState {
            id,
            name: computer_name(db, id)?,
            till_id: computer.till_id,
            is_home: db.computers()?.home().is_some_and(|home| home.id == id)
                && !(is_this_one && db.dismissal()?.is_some()),
            is_this_one,
            is_in_reach,
            last_heard_at: last.as_ref().map(|last| last.at),
            unsent: if is_this_one { Some(self.post.unsent(db)?) } else { last.as_ref().map(|last| last.unsent) },
            whole_at: last.as_ref().and_then(|last| last.whole_at),
            release: if is_this_one { Some(RELEASE.to_owned()) } else { last.map(|last| last.release) },
            queued: db.open_counts()?.into_iter().find(|(of, _)| *of == keeper).map_or(0, |(_, count)| count),
            address: last_address(db, id)?.map(|address| address.url).or(computer.listener.urls.first().cloned()),
            trouble: self.contacts.failure(id).filter(|_| is_working && !is_in_reach),
            series: computer.series.as_ref().map(|block| (*block.start(), *block.end())),
            retirement: computer.retirement.clone(),
            branch: db.has_forked(id)?.then(|| branch_of(db, id)).transpose()?,
        })
    }
}

fn branch_of(db: &Read, computer_id: Uuid) -> Result<Branch> {
    Ok(Branch {
        count: db.branch_sale_count(computer_id)?,
        first_sales: db.branch_sales(computer_id, BRANCH_SALES_SHOWN)?,
        currency: db.profile()?.currency,
    })
}

/// Names the computers that the home has to hear from before it takes anything over.
fn awaited(db: &Read) -> Result<Option<Message>> {
    let own_id = db.computer_id()?;
    let computers = db.computers()?;
    let mut unheard = computers.unheard(own_id, None);
    for gone in computers.roll().retired {
        if !db.kept_by(gone, 1)?.is_empty() {
            unheard.extend(computers.unheard(own_id, Some(gone)));
        }
    }
    let mut names = unheard.iter().map(|computer| computer_name(db, computer.id)).collect::<Result<Vec<_>>>()?;
    names.sort();
    names.dedup();
    Ok((!names.is_empty()).then(|| message!("computers-unheard", computers = names.join(", "))))
}
