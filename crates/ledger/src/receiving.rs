//! Taking in the records of the shop's other computers.
//!
//! A record is checked against its chain, and then always kept. One that cannot take effect is kept without.

use rusqlite::params;
use uuid::Uuid;

use crate::{
    Error, News, Read, Result, Write,
    chained::{Anchor, Chained},
    journal::{BODILESS, Body, Hash, Kept, Link, START, hash},
    record::{Record, RecordKind},
    records::{kinds::decode, nodes::NodeSucceeded, snapshot::Snapshot},
    scope::{Author, Scope},
    seqs,
    sql::first,
    tables::clashes::Clash,
    walk::Whole,
};

impl Read<'_> {
    pub(crate) fn hash_at(&self, node_id: Uuid, position: i64) -> Result<Option<Hash>> {
        let sql = "SELECT hash FROM journal JOIN journal_nodes n ON n.number = node_number
                   WHERE tenant_id = ? AND node_id = ? AND position = ?";
        self.find(sql, params![self.tenant_id, node_id, position], hash)
    }

    /// The computer that a node of this tenant's runs on.
    pub fn computer_of(&self, node_id: Uuid) -> Result<Option<Uuid>> {
        let sql = "SELECT computer_id FROM journal_nodes WHERE tenant_id = ? AND node_id = ?";
        self.find(sql, [self.tenant_id, node_id], first)
    }

    /// The node whose record the link follows, and that record's hash. `None` if this ledger lacks it.
    pub(crate) fn before(&self, link: &Link, body: Body) -> Result<Option<(Uuid, Hash)>> {
        if link.position == 1 {
            return Ok(Some((link.node_id, START)));
        }
        let succession = (link.kind == NodeSucceeded::NAME).then(|| serde_json::from_slice(body.fields).ok()).flatten();
        let node_id = succession.map_or(link.node_id, |NodeSucceeded { predecessor }| predecessor);
        Ok(self.hash_at(node_id, link.position.saturating_sub(1))?.map(|hash| (node_id, hash)))
    }

    /// Only a shop's first computer writes before it has any other, and only a new one is sent that.
    fn is_being_copied(&self) -> Result<bool> {
        Ok(self.journal_head()?.is_none_or(|head| head.position == 0))
    }
}

impl Write<'_> {
    /// Takes in whole commits, and passes over the records that it has. It fails at one that breaks its chain.
    pub(crate) fn receive(&self, records: &[Whole]) -> Result<Vec<News>> {
        let own_node = self.node_id()?;
        for Whole { link, body } in records {
            self.require_tenant(link.tenant_id)?;
            match self.hash_at(link.node_id, link.position)? {
                Some(known) if known == link.hash => {}
                Some(_) => return Err(link.broken()),
                // A ledger that was put back takes its own later records only once it is a new node.
                None if link.node_id == own_node => return Err(link.broken()),
                None => self.take_in(&Link { is_received: true, ..link.clone() }, Body::from_bytes(body))?,
            }
        }
        Ok(self.changes.news.take())
    }

    /// Also when a ledger's received records are replayed.
    pub(crate) fn take_in(&self, link: &Link, body: Body) -> Result<()> {
        let (followed, previous) = self.before(link, body)?.ok_or_else(|| link.broken())?;
        let is_from_before_nodes = link.version == BODILESS || link.kind == Snapshot::NAME;
        if is_from_before_nodes && !self.is_being_copied()? {
            return Err(link.broken());
        }
        let author = self.author_of(link, followed)?;
        if link.version == BODILESS {
            // Its row comes later, with the snapshot, so only `verify` can check its hash.
            return self.store_link(link, body, Kept::InJournal);
        }
        if link.hash_after(&previous, body) != link.hash {
            return Err(link.broken());
        }
        let anchor = match decode(&link.kind, link.version, body.fields) {
            Ok(Some(record)) => self.take_effect(link, record, body, author)?,
            Ok(None) | Err(_) => self.add_clash(author.id, &Clash::Unknown).map(|()| None)?,
        };
        self.store_replayed(Link { anchor, ..link.clone() }, body)
    }

    /// A node that is new here is of its predecessor's computer, or else begins the chain of one that has joined.
    fn author_of(&self, link: &Link, followed: Uuid) -> Result<Author> {
        if let Some(computer_id) = self.computer_of(link.node_id)? {
            return if followed == link.node_id { self.author(computer_id) } else { Err(link.broken()) };
        }
        let computer_id = self.computer_of(followed)?.unwrap_or(link.node_id);
        if !self.is_being_copied()? && self.computers()?.get(computer_id).is_none() {
            return Err(link.broken());
        }
        self.add_node(link.node_id, computer_id)?;
        self.author(computer_id)
    }

    /// Returns the row that it made, if it made one.
    fn take_effect(
        &self,
        link: &Link,
        mut record: Box<dyn Record>,
        body: Body,
        author: Author,
    ) -> Result<Option<Anchor>> {
        // A reply has its request's number, which an earlier node may have given.
        if let Some(Anchor(table, seq)) = record.anchor()
            && table != Chained::Replies
            && !seqs::is_of_node(seq, link.node_id)
            && !self.is_being_copied()?
        {
            return Err(link.broken());
        }
        if let Some(series) = record.series() {
            self.tell(News::SeriesUsed { series: series.to_owned(), computer_id: author.id });
        }
        if !self.admits(&*record, author)? {
            return Ok(None);
        }
        if matches!(record.scope(), Scope::Home | Scope::Edit { .. }) {
            self.announce_catalogue();
        }
        let told = self.changes.news.borrow().len();
        let applied = self.attempt(|| {
            record.make_way(self, author)?;
            self.changes.author.set(Some(author.id));
            let applied = self.apply(&*record, body.enclosure);
            self.changes.author.set(None);
            applied?;
            record.arrive(self, author)
        })?;
        match applied {
            Ok(()) => Ok(record.anchor()),
            Err(error) if error.is_storage_fault() || matches!(error, Error::Damaged) => Err(error),
            Err(error) => {
                tracing::warn!(kind = link.kind, position = link.position, %error, "a received record took no effect");
                self.changes.news.borrow_mut().truncate(told);
                self.add_clash(author.id, &Clash::SetAside { kind: link.kind.clone() }).map(|()| None)
            }
        }
    }

    pub(crate) fn tell(&self, news: News) {
        self.changes.news.borrow_mut().push(news);
    }

    /// The computer whose record is being applied, and whether that is this one.
    pub(crate) fn writer(&self) -> Result<(Uuid, bool)> {
        match self.changes.author.get() {
            Some(id) => Ok((id, false)),
            None => Ok((self.computer_id()?, true)),
        }
    }
}
