//! Making a ledger from another's records.

use crate::{
    connection::Ledger,
    error::{Error, Result},
    handles::Write,
    journal::{BODILESS, Body, Kept, Link},
    records::{kinds::decode, nodes::may_follow},
};

impl Ledger {
    /// A ledger in memory that has replayed `source`'s journal. It has no secrets and no working state.
    pub fn rebuilt_from(source: &Self) -> Result<Self> {
        let rebuilt = Self::in_memory()?;
        rebuilt.commit(|folder| {
            source.read(|db| db.walk_journal(|link, body| folder.tenant(link.tenant_id).replay(link, body)))
        })?;
        Ok(rebuilt)
    }
}

impl Write<'_> {
    /// Takes in the next record of a chain. One of an unknown kind or version is kept, and changes no table.
    pub(crate) fn replay(&self, link: &Link, body: Body) -> Result<()> {
        if link.is_received {
            return self.take_in(link, body).map(|()| self.changes.news.borrow_mut().clear());
        }
        let head = match self.journal_head()? {
            Some(head) => head,
            None => self.begin_journal(link.node_id)?,
        };
        let broken = || Error::BrokenChain { node_id: link.node_id, position: head.position + 1 };
        if !may_follow(link, &head) || link.position != head.position + 1 {
            return Err(broken());
        }
        if link.version == BODILESS {
            // Its row comes later, with the snapshot, so only `verify` can check its hash.
            return self.store_link(link, body, Kept::InJournal);
        }
        if link.hash_after(&head.hash, body) != link.hash {
            return Err(broken());
        }
        if link.node_id != head.node_id {
            self.hand_journal_to(link.node_id)?;
        }
        let mut anchor = None;
        if let Some(record) = decode(&link.kind, link.version, body.fields)? {
            self.apply(&*record, body.enclosure)?;
            self.note_own_edit(&*record)?;
            anchor = record.anchor();
        }
        self.store_replayed(Link { anchor, ..link.clone() }, body)
    }

    pub(crate) fn store_replayed(&self, link: Link, body: Body) -> Result<()> {
        // Its writer may have spelt the fields otherwise, and the hash is of that spelling.
        let is_in_rows = self.recalled_fields(&link)?.is_some_and(|fields| fields == body.fields);
        self.store_link(&link, body, if is_in_rows { Kept::InRows } else { Kept::InJournal })
    }
}
