//! The computers of a shop that has more than one.

use std::{collections::BTreeSet, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Read, Result, Time, Write,
    row::Row,
    sql::{Columns, Mapped},
};

/// A working setting, since this computer's own records no longer count for much by then.
const DISMISSAL: &str = "dismissal";

#[derive(Debug, Clone)]
pub struct Computer {
    pub id: Uuid,
    /// The till that its own screen is.
    pub till_id: Uuid,
    pub public_key: Vec<u8>,
    /// The home that let it join, and that home's signature of its id and key. The shop's first computer has none.
    pub sponsor: Option<(Uuid, Vec<u8>)>,
    /// The series that are its alone. The shop's first computer has no block.
    pub series: Option<RangeInclusive<u32>>,
    /// The last in which it was the home.
    pub epoch: Option<u32>,
    pub retirement: Option<Retirement>,
    /// What it has said that it knows.
    pub roll: Roll,
    pub listener: Listener,
    pub joined_at: Time,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Retirement {
    pub at: Time,
    /// Whatever it did after this may be lost.
    pub last_heard_at: Option<Time>,
    /// It is lost or stolen, and may not even hand over what it has.
    pub is_shut_out: bool,
}

/// Who is the home and who is retired. A computer that has recorded it has passed on all that it had heard before.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    /// `None` until a till is promoted.
    pub home: Option<(u32, Uuid)>,
    pub retired: BTreeSet<Uuid>,
}

/// Where a computer can be called.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Listener {
    pub urls: Vec<String>,
    /// The one that it makes for itself, in DER.
    #[serde(with = "hex::serde")]
    pub certificate: Vec<u8>,
}

/// Why this computer no longer sells or sends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dismissal {
    Retired,
    /// It was put back to an earlier day, and has since recorded other things than the shop remembers of it.
    Forked,
}

/// Oldest first, the retired ones too.
#[derive(Debug, Clone, Default)]
pub struct Computers(Vec<Computer>);

impl Computers {
    pub fn all(&self) -> &[Computer] {
        &self.0
    }

    pub fn get(&self, id: Uuid) -> Option<&Computer> {
        self.0.iter().find(|computer| computer.id == id)
    }

    pub fn working(&self) -> impl Iterator<Item = &Computer> {
        self.0.iter().filter(|computer| computer.retirement.is_none())
    }

    pub fn is_working(&self, id: Uuid) -> bool {
        self.working().any(|computer| computer.id == id)
    }

    /// Of two that were promoted unknown to each other, every computer picks the same.
    pub fn home(&self) -> Option<&Computer> {
        self.working().filter(|computer| computer.epoch.is_some()).max_by_key(|computer| (computer.epoch, computer.id))
    }

    pub fn roll(&self) -> Roll {
        let promoted = self.home().and_then(|home| Some((home.epoch.filter(|epoch| *epoch > 0)?, home.id)));
        let retired = self.0.iter().filter(|computer| computer.retirement.is_some());
        Roll { home: promoted, retired: retired.map(|computer| computer.id).collect() }
    }

    /// The working computers, apart from `own_id`, that may still have records which the home has to see before it
    /// takes over: from earlier homes, and from the retired computer `gone`.
    pub fn unheard(&self, own_id: Uuid, gone: Option<Uuid>) -> Vec<&Computer> {
        let roll = self.roll();
        let former_homes = self.0.iter().filter(|it| it.epoch.is_some() && it.retirement.is_some()).map(|it| it.id);
        let gone: BTreeSet<Uuid> = former_homes.chain(gone).collect();
        let has_answered = |it: &Computer| it.roll.home == roll.home && it.roll.retired.is_superset(&gone);
        self.working().filter(|computer| computer.id != own_id && !has_answered(computer)).collect()
    }
}

fn computer(row: &Row) -> Mapped<Computer> {
    Ok(Computer {
        id: row.get("id")?,
        till_id: row.get("till_id")?,
        public_key: row.get("public_key")?,
        sponsor: Option::zip(row.get("sponsor_id")?, row.get("signature")?),
        series: Option::zip(row.get("first_series")?, row.get("last_series")?).map(|(first, last)| first..=last),
        epoch: row.get("epoch")?,
        retirement: row.optional_json("retirement")?,
        roll: row.optional_json("roll")?.unwrap_or_default(),
        listener: row.optional_json("listener")?.unwrap_or_default(),
        joined_at: row.time("joined_at")?,
    })
}

impl Read<'_> {
    /// None for a shop that has only ever had one.
    pub fn computers(&self) -> Result<Computers> {
        self.all("SELECT * FROM computers WHERE tenant_id = ? ORDER BY rowid", [self.tenant_id], computer)
            .map(Computers)
    }

    pub fn has_company(&self) -> Result<bool> {
        self.one("SELECT EXISTS (SELECT 1 FROM computers WHERE tenant_id = ?)", [self.tenant_id], crate::sql::first)
    }

    /// A shop's only computer is its home.
    pub fn is_home(&self) -> Result<bool> {
        if !self.has_company()? {
            return Ok(true);
        }
        Ok(self.computers()?.home().map(|home| home.id) == Some(self.computer_id()?) && self.dismissal()?.is_none())
    }

    /// For a change to shared data that makes no record of its own first.
    pub fn require_home(&self) -> Result<()> {
        if self.is_home()? { Ok(()) } else { Err(crate::Error::NotHome) }
    }

    pub fn dismissal(&self) -> Result<Option<Dismissal>> {
        self.working_setting(DISMISSAL)
    }

    /// Whether a recovery on its computer has made a later node.
    pub fn is_succeeded(&self, node_id: Uuid) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM journal_nodes earlier JOIN journal_nodes later USING (computer_id)
                   WHERE earlier.node_id = ? AND later.number > earlier.number)";
        self.one(sql, [node_id], crate::sql::first)
    }
}

impl Write<'_> {
    pub fn dismiss(&self, why: Dismissal) -> Result<()> {
        self.set_working_setting(DISMISSAL, &why)
    }
}
