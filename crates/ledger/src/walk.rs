//! Reading the journal, with each body put together from where its parts are kept.

use std::{mem, ops::ControlFlow};

use crate::{
    error::{Error, Result},
    handles::{FolderRead, Read},
    journal::{Body, Link, link},
    packing::Packed,
    records::kinds::recall,
    row::Row,
};

pub(crate) type Flow = ControlFlow<()>;

/// A record as it travels between ledgers.
#[derive(Clone)]
pub(crate) struct Whole {
    pub link: Link,
    pub body: Vec<u8>,
}

impl FolderRead<'_> {
    /// Shows `look` every record, in the order in which they were applied. Only one is in memory at a time.
    /// Fields that cannot be read are shown as empty, so that their link fails its hash and is named.
    pub(crate) fn walk_journal(&self, mut look: impl FnMut(&Link, Body) -> Result<()>) -> Result<()> {
        self.walk_journal_after(0, |_| true, |link, body| look(link, body).map(ControlFlow::Continue)).map(drop)
    }

    /// Shows `look` the records that follow `seq` a commit at a time, for as long as it wants more.
    pub(crate) fn walk_commits_after(&self, seq: i64, mut look: impl FnMut(&[Whole]) -> Result<Flow>) -> Result<()> {
        let mut commit: Vec<Whole> = Vec::new();
        let flow = self.walk_journal_after(
            seq,
            |_| true,
            |link, body| {
                let is_over = link.begins_commit && !commit.is_empty();
                let flow = if is_over { look(&mem::take(&mut commit))? } else { ControlFlow::Continue(()) };
                commit.push(Whole { link: link.clone(), body: body.to_bytes() });
                Ok(flow)
            },
        )?;
        // A damaged journal may end in the middle of a commit, which its head then shows.
        if flow.is_continue()
            && let Some(Whole { link, .. }) = commit.last()
            && (link.is_received || self.tenant(link.tenant_id).journal_head()? == Some(link.as_head()))
        {
            let _ = look(&commit)?;
        }
        Ok(())
    }

    pub(crate) fn walk_journal_after(
        &self,
        seq: i64,
        is_wanted: impl Fn(&Link) -> bool,
        mut look: impl FnMut(&Link, Body) -> Result<Flow>,
    ) -> Result<Flow> {
        let sql = "SELECT links.*, body, is_deflated FROM links JOIN journal USING (seq) WHERE seq > ? ORDER BY seq";
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut rows = statement.query([seq])?;
        while let Some(row) = rows.next()? {
            let row = &Row::new(row);
            let link = link(row)?;
            if !is_wanted(&link) {
                continue;
            }
            let db = self.tenant(link.tenant_id);
            let bytes = match packed(row)? {
                Some(packed) => packed.unpack(),
                None => db.recalled_fields(&link)?,
            };
            let bytes = bytes.unwrap_or_default();
            let flow = if let Some(anchor) = link.enclosing_row() {
                let enclosure = db.enclosure(anchor)?;
                look(&link, Body { fields: &bytes, enclosure: enclosure.as_deref() })?
            } else {
                look(&link, Body::from_bytes(&bytes))?
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn packed(row: &Row) -> Result<Option<Packed>> {
    let is_deflated = row.get("is_deflated")?;
    Ok(row.get::<_, Option<Vec<u8>>>("body")?.map(|bytes| Packed { bytes, is_deflated }))
}

impl Read<'_> {
    /// `None` if its kind is not read from rows, or if they are missing or hold what no such record can.
    pub(crate) fn recalled_fields(&self, link: &Link) -> Result<Option<Vec<u8>>> {
        let Some(anchor) = link.anchor else { return Ok(None) };
        match recall(&link.kind, link.version, self, anchor) {
            // An error without a code is about a value, and not about the file.
            Err(Error::Sqlite(error)) if error.sqlite_error_code().is_none() => Ok(None),
            recalled => recalled,
        }
    }
}
