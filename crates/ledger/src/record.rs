//! What a record is, and the one way in which it changes the tables.

use serde::Serialize;
use uuid::Uuid;

use crate::{
    chained::Anchor,
    error::{Error, Result},
    handles::{Owned, Read, Write},
    journal::{Body, Kept},
    new_row::NewRow,
    scope::{Author, Scope},
};

/// How the journal names a record's shape.
pub(crate) trait RecordKind: Serialize {
    const NAME: &'static str;
    const VERSION: u32;
    /// Whether one that has an anchor can be read back from its rows.
    const IS_RECALLED: bool;
}

/// Something that happened. What it does to the tables depends on its fields and on earlier records, and nothing else.
pub(crate) trait Record {
    /// The first of its rows, if they are append-only.
    fn anchor(&self) -> Option<Anchor> {
        None
    }

    /// The rows that it adds. If it has an anchor, `verify` expects to find them just so.
    fn rows(&self, _tenant_id: Uuid) -> Vec<NewRow<'_>> {
        Vec::new()
    }

    fn is_enclosure_packed(&self) -> bool {
        true
    }

    /// The document whose bytes its enclosure is likely to repeat.
    fn lone_document(&self) -> Option<Uuid> {
        None
    }

    /// Whether the tables hold more parts of it than its rows, such as another line of a sale.
    fn has_stray_parts(&self, _db: &Read) -> Result<bool> {
        Ok(false)
    }

    /// What else it does, once its rows are in.
    fn change(&self, _tx: &Write) -> Result<()> {
        Ok(())
    }

    fn scope(&self) -> Scope {
        Scope::Anyone
    }

    /// Whether it only adds what nobody has a say in yet, and so counts outside its scope too.
    fn is_addition(&self, _db: &Read) -> Result<bool> {
        Ok(false)
    }

    /// Whether it would alter something that the head office manages.
    fn alters_managed(&self, _db: &Read) -> Result<bool> {
        Ok(false)
    }

    /// Before a received one is applied: settles what its writer could not know to be in the way.
    fn make_way(&mut self, _tx: &Write, _author: Author) -> Result<()> {
        Ok(())
    }

    /// The series in which it takes a number.
    fn series(&self) -> Option<&str> {
        None
    }

    /// After a received one is applied.
    fn arrive(&self, _tx: &Write, _author: Author) -> Result<()> {
        Ok(())
    }
}

impl Write<'_> {
    /// Every write to a recorded table, but for its secrets, happens in here, whether the record is new or replayed.
    pub(crate) fn apply(&self, record: &dyn Record, enclosure: Option<&[u8]>) -> Result<()> {
        let mut enclosure_column = record.anchor().and_then(|Anchor(table, _)| table.enclosure_column());
        for mut row in record.rows(self.tenant_id) {
            if let Some(column) = enclosure_column.take() {
                row = match enclosure.filter(|_| record.is_enclosure_packed()) {
                    Some(enclosure) => self.enclose(row, column, enclosure, record.lone_document())?,
                    None => row.with(column, &enclosure),
                };
            }
            row.insert(self)?;
        }
        record.change(self)
    }

    pub(crate) fn record(&self, record: &(impl Record + RecordKind)) -> Result<()> {
        self.record_enclosing(record, None)
    }

    /// For a record about a row that may be missing. Another tenant's row counts as missing.
    pub(crate) fn record_if_owned(&self, table: Owned, id: Uuid, record: &(impl Record + RecordKind)) -> Result<()> {
        if self.owns(table, id)? { self.record(record) } else { Ok(()) }
    }

    /// Applies the record and adds it to the journal. One that changes no row is left out: nothing happened.
    pub(crate) fn record_enclosing(&self, record: &(impl Record + RecordKind), enclosure: Option<&[u8]>) -> Result<()> {
        self.check_scope(record)?;
        let is_forbidden = !self.changes.is_for_office.get() && record.alters_managed(self)?;
        let changes_before = self.connection.total_changes();
        self.apply(record, enclosure)?;
        if self.connection.total_changes() == changes_before {
            return Ok(());
        }
        if is_forbidden {
            return Err(Error::Managed);
        }
        self.note_own_edit(record)?;
        self.log(record, enclosure)
    }

    /// Adds to the journal a record that the tables already show.
    pub(crate) fn log<R: Record + RecordKind>(&self, record: &R, enclosure: Option<&[u8]>) -> Result<()> {
        let fields = serde_json::to_vec(record)?;
        let anchor = record.anchor();
        let kept = if R::IS_RECALLED && anchor.is_some() { Kept::InRows } else { Kept::InJournal };
        self.append(R::NAME, R::VERSION, anchor, Body { fields: &fields, enclosure }, kept)
    }
}
