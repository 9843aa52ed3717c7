//! Which computer may make a record, and what it then counts for on the others.

use rusqlite::params;
use uuid::Uuid;

use crate::{Error, Result, Write, record::Record, sql::first, tables::clashes::Clash};

pub(crate) enum Scope {
    Anyone,
    /// It is about its own computer, and changes nothing on another.
    Local,
    /// Only the keeper of that sale, charge or till makes it.
    Keeper(Uuid),
    /// The same for a document's sale.
    KeeperOfDocument(Uuid),
    /// Shared data, which only the home changes.
    Home,
    /// The same, and of two homes that changed one `subject` unknown to each other, the later stands.
    Edit {
        subject: String,
        name: String,
    },
    /// Who belongs to the shop. A home that has been retired has no say in that.
    Roll,
}

/// The computer that a received record comes from.
#[derive(Clone, Copy)]
pub(crate) struct Author {
    pub id: Uuid,
    /// The last in which it was the home. A shop's first computer has 0 before it has a row.
    pub epoch: Option<u32>,
    pub is_home: bool,
    pub is_retired: bool,
}

impl Scope {
    pub(crate) fn edit(subject: impl std::fmt::Display, name: &str) -> Self {
        Self::Edit { subject: subject.to_string(), name: name.to_owned() }
    }
}

impl Write<'_> {
    /// Within `work`, a computer that is not the home may add products and customers.
    pub fn adding_alone<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.changes.may_add_alone.replace(true);
        let value = work();
        self.changes.may_add_alone.set(before);
        value
    }

    /// For a record that this computer is about to make.
    pub(crate) fn check_scope(&self, record: &dyn Record) -> Result<()> {
        if !matches!(record.scope(), Scope::Home | Scope::Edit { .. } | Scope::Roll) || self.is_home()? {
            return Ok(());
        }
        if self.changes.may_add_alone.get() && record.is_addition(self)? { Ok(()) } else { Err(Error::NotHome) }
    }

    /// For a record of this computer's, new or replayed.
    pub(crate) fn note_own_edit(&self, record: &dyn Record) -> Result<()> {
        let Scope::Edit { subject, .. } = record.scope() else { return Ok(()) };
        self.note_edit(&subject, self.author(self.computer_id()?)?)
    }

    pub(crate) fn author(&self, id: Uuid) -> Result<Author> {
        let computers = self.computers()?;
        let Some(computer) = computers.get(id) else {
            return Ok(Author { id, epoch: Some(0), is_home: true, is_retired: false });
        };
        let is_home = computers.home().is_some_and(|home| home.id == id);
        Ok(Author { id, epoch: computer.epoch, is_home, is_retired: computer.retirement.is_some() })
    }

    /// Whether a received record takes effect. What a manager should know of one that does not is noted.
    pub(crate) fn admits(&self, record: &dyn Record, author: Author) -> Result<bool> {
        match record.scope() {
            Scope::Anyone => Ok(true),
            Scope::Local => Ok(false),
            Scope::Keeper(id) => Ok(record.is_addition(self)? || self.keeper_elsewhere(id)? == Some(author.id)),
            Scope::KeeperOfDocument(id) => {
                let sql = "SELECT sale_id FROM documents WHERE tenant_id = ? AND id = ?";
                let Some(sale_id) = self.find(sql, [self.tenant_id, id], first)? else { return Ok(false) };
                Ok(self.keeper_elsewhere(sale_id)? == Some(author.id) || record.is_addition(self)?)
            }
            Scope::Home => Ok(author.epoch.is_some() || record.is_addition(self)?),
            Scope::Roll => Ok(author.epoch.is_some() && !author.is_retired),
            Scope::Edit { .. } if author.epoch.is_none() => record.is_addition(self),
            Scope::Edit { subject, name } => {
                let sql = "SELECT EXISTS (SELECT 1 FROM edits
                           WHERE tenant_id = ? AND subject = ? AND (epoch, computer_id) > (?, ?))";
                let is_overruled: bool =
                    self.one(sql, params![self.tenant_id, subject, author.epoch, author.id], first)?;
                if !author.is_home {
                    self.add_clash(author.id, &Clash::LateEdit { name, is_overruled })?;
                }
                if !is_overruled {
                    self.note_edit(&subject, author)?;
                }
                Ok(!is_overruled)
            }
        }
    }

    fn note_edit(&self, subject: &str, author: Author) -> Result<()> {
        let Some(epoch @ 1..) = author.epoch else { return Ok(()) };
        let sql = "REPLACE INTO edits (tenant_id, subject, epoch, computer_id) VALUES (?, ?, ?, ?)";
        self.run(sql, params![self.tenant_id, subject, epoch, author.id])
    }
}
