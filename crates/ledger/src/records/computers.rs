//! Computers joining a shop, taking over from each other and leaving it.

use rusqlite::params;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Computer, FolderWrite, KeptKind, Listener, Result, Retirement, Roll, Secret, SecretKind, Write,
    fields::{Encoded, Hex},
    handles::Owned,
    new_row::{NewRow, new_row},
    record::Record,
    scope::Scope,
    sql::Ms,
};

#[derive(Serialize, Deserialize)]
pub(super) struct ComputerJoined {
    id: Uuid,
    till_id: Uuid,
    public_key: Hex,
    sponsor_id: Option<Uuid>,
    signature: Option<Hex>,
    first_series: Option<u32>,
    last_series: Option<u32>,
    epoch: Option<u32>,
    listener: Encoded<Listener>,
    joined_at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ComputerRetired {
    id: Uuid,
    retirement: Encoded<Retirement>,
}

/// This and the next four are about the computer that writes them.
#[derive(Serialize, Deserialize)]
pub(super) struct HomePromoted {
    epoch: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RollAnswered {
    roll: Encoded<Roll>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ListenerSet {
    listener: Encoded<Listener>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TillTaken {
    till_id: Uuid,
}

/// The sales and charges of the computer `from`, by id up to `through`.
#[derive(Serialize, Deserialize)]
pub(super) struct WorkAdopted {
    from: Uuid,
    through: Uuid,
}

impl Record for ComputerJoined {
    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let row = new_row!("computers", self; id, till_id, public_key, sponsor_id, signature, first_series, last_series, epoch, listener, joined_at);
        vec![row.with("tenant_id", &tenant_id)]
    }

    /// The shop's first computer enters itself, and keeps its till.
    fn change(&self, tx: &Write) -> Result<()> {
        if self.epoch.is_some() { Ok(()) } else { tx.set_keeper(KeptKind::Till, self.till_id, self.id, false) }
    }

    fn scope(&self) -> Scope {
        Scope::Roll
    }
}

impl Record for ComputerRetired {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE computers SET retirement = ? WHERE tenant_id = ? AND id = ?";
        tx.run(sql, params![self.retirement, tx.tenant_id, self.id])
    }

    fn scope(&self) -> Scope {
        Scope::Roll
    }
}

impl Record for HomePromoted {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE computers SET epoch = ? WHERE id = ?", params![self.epoch, tx.writer()?.0])
    }
}

impl Record for RollAnswered {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("UPDATE computers SET roll = ? WHERE id = ?", params![self.roll, tx.writer()?.0])
    }
}

impl Record for ListenerSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE computers SET listener = ?1 WHERE id = ?2 AND listener IS NOT ?1";
        tx.run(sql, params![self.listener, tx.writer()?.0])
    }
}

impl Record for TillTaken {
    /// Nobody takes a till from a computer that is still at work.
    fn change(&self, tx: &Write) -> Result<()> {
        let (writer, is_here) = tx.writer()?;
        let keeper = tx.keeper_elsewhere(self.till_id)?;
        let computers = tx.computers()?;
        if keeper.is_some_and(|keeper| keeper == writer || !computers.is_working(keeper)) {
            tx.set_keeper(KeptKind::Till, self.till_id, writer, is_here)?;
        }
        Ok(())
    }
}

impl Record for WorkAdopted {
    fn change(&self, tx: &Write) -> Result<()> {
        let (writer, is_here) = tx.writer()?;
        if self.from != writer && tx.computers()?.get(self.from).is_none_or(|from| from.retirement.is_none()) {
            return Ok(());
        }
        let sql = "UPDATE keepers INDEXED BY kept_elsewhere SET computer_id = ?, is_here = ?
                   WHERE computer_id = ? AND NOT is_here AND kind <> 'till' AND id <= ?";
        tx.run(sql, params![writer, is_here, self.from, self.through])
    }
}

impl<'c> FolderWrite<'c> {
    /// Readies the journal of a computer that is about to be sent a shop.
    pub fn begin_copy(&self, tenant_id: Uuid, computer_id: Uuid) -> Result<Write<'c>> {
        let tx = self.tenant(tenant_id);
        if tx.journal_head()?.is_none() {
            tx.begin_journal(computer_id)?;
        }
        Ok(tx)
    }
}

impl Write<'_> {
    pub fn add_computer(&self, computer: &Computer) -> Result<()> {
        self.require(Owned::Till, computer.till_id)?;
        self.record(&ComputerJoined {
            id: computer.id,
            till_id: computer.till_id,
            public_key: Hex(computer.public_key.clone()),
            sponsor_id: computer.sponsor.as_ref().map(|(id, _)| *id),
            signature: computer.sponsor.as_ref().map(|(_, signature)| Hex(signature.clone())),
            first_series: computer.series.as_ref().map(|block| *block.start()),
            last_series: computer.series.as_ref().map(|block| *block.end()),
            epoch: computer.epoch,
            listener: Encoded::new(&computer.listener)?,
            joined_at: Ms(computer.joined_at),
        })
    }

    /// A secret, and so no record.
    pub fn set_private_key(&self, sealed: Vec<u8>) -> Result<()> {
        self.set_secret(&Secret { kind: SecretKind::Computers, id: self.computer_id()?, value: sealed })
    }

    pub fn retire_computer(&self, id: Uuid, retirement: &Retirement) -> Result<()> {
        self.record(&ComputerRetired { id, retirement: Encoded::new(retirement)? })
    }

    /// Makes this computer the home.
    pub fn promote(&self) -> Result<()> {
        let highest = self.computers()?.all().iter().filter_map(|computer| computer.epoch).max().unwrap_or(0);
        self.record(&HomePromoted { epoch: highest.saturating_add(1) })
    }

    pub fn answer_roll(&self, roll: &Roll) -> Result<()> {
        self.record(&RollAnswered { roll: Encoded::new(roll)? })
    }

    pub fn set_listener(&self, listener: &Listener) -> Result<()> {
        self.record(&ListenerSet { listener: Encoded::new(listener)? })
    }

    /// For a till that this computer was given on joining, or whose own is retired.
    pub fn take_till(&self, till_id: Uuid) -> Result<()> {
        self.require(Owned::Till, till_id)?;
        self.record(&TillTaken { till_id })
    }

    /// Makes this computer the keeper of the sales and charges that [`crate::Read::kept_by`] gave.
    pub fn adopt(&self, from: Uuid, through: Uuid) -> Result<()> {
        self.wake(|wakes| (wakes.queue, wakes.charges) = (true, true));
        self.record(&WorkAdopted { from, through })
    }
}
