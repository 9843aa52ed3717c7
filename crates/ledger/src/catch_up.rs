//! Bringing a ledger up to date from whatever else holds its later records.

use std::ops::ControlFlow;

use crate::{
    connection::Ledger,
    error::{Error, Result},
    handles::FolderWrite,
    journal::{Body, Place},
    ledger_file::LedgerFile,
    trail::TrailFile,
    unrecorded::Unrecorded,
    walk::{Flow, Whole},
};

/// It may be damaged, or of another shop. What does not continue the ledger is passed over.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Ledger(&'a LedgerFile),
    Trail(&'a TrailFile),
}

impl Source<'_> {
    /// The `seq` that its first record follows.
    fn start(self) -> i64 {
        match self {
            Self::Ledger(_) => 0,
            Self::Trail(file) => file.start,
        }
    }

    /// Shows `look` its commits after `place`, if it has passed through that.
    fn walk_commits_after(self, place: Place, mut look: impl FnMut(&[Whole]) -> Result<Flow>) -> Result<()> {
        match self {
            Self::Ledger(file) => match file.current() {
                Some(db) if db.has_passed(place)? => db.walk_commits_after(place.seq, look),
                _ => Ok(()),
            },
            Self::Trail(file) if file.start > place.seq || file.end().is_none_or(|end| end.seq <= place.seq) => Ok(()),
            Self::Trail(file) => {
                for batch in file.batches() {
                    let known = usize::try_from(place.seq.saturating_sub(batch.follows.seq)).ok();
                    let Some(later) = batch.records.get(known.unwrap_or(0)..) else { continue };
                    if known.is_some_and(|known| batch.place_after(known) != place) {
                        break;
                    }
                    for commit in later.chunk_by(|_, next| !next.link.begins_commit) {
                        if look(commit)?.is_break() {
                            return Ok(());
                        }
                    }
                }
                Ok(())
            }
        }
    }

    /// Oldest first, each with the place at which it held.
    fn unrecorded(self) -> Vec<(Place, Unrecorded)> {
        match self {
            Self::Ledger(file) => Vec::from_iter(file.last_place().zip(file.any_format().unrecorded().ok())),
            Self::Trail(file) => file.extent().unrecorded.clone(),
        }
    }
}

impl Ledger {
    /// Replays every whole commit of the sources that continues this ledger, and takes the newest secrets and folder
    /// settings that go with them. Where two sources part, it follows the earlier in the list.
    pub fn catch_up(&self, sources: &[Source]) -> Result<()> {
        self.commit(|tx| {
            let mut unrecorded = vec![(tx.last_place()?, tx.unrecorded()?)];
            while tx.replay_some(sources)? {}
            unrecorded.extend(sources.iter().rev().flat_map(|source| source.unrecorded()));
            unrecorded.sort_by_key(|(place, _)| place.seq);
            for (place, found) in &unrecorded {
                if tx.has_passed(*place)? {
                    tx.take_secrets(found)?;
                    tx.take_folder_settings(found)?;
                }
            }
            Ok(())
        })
    }

    /// Takes from the ledger that this one replaces what no record holds, unless that is older than `since`.
    pub fn take_unrecorded(&self, replaced: &LedgerFile, since: Place) -> Result<()> {
        let Some((db, place)) = replaced.current().zip(replaced.last_place()) else { return Ok(()) };
        self.commit(|tx| {
            if !tx.has_passed(place)? {
                // Its records could not all be replayed, but a PIN or a key among those that were is still needed.
                return db.unrecorded().map_or(Ok(()), |found| tx.take_secrets(&found));
            }
            if place.seq >= since.seq { tx.take_working_state(&db) } else { Ok(()) }
        })
    }
}

impl FolderWrite<'_> {
    /// Replays from the first source that has more, and returns whether any had. It stops where another source begins,
    /// since that may be a branch which is to be preferred.
    fn replay_some(&self, sources: &[Source]) -> Result<bool> {
        let from = self.last_place()?;
        let next_start = sources.iter().map(|source| source.start()).filter(|start| *start > from.seq).min();
        for source in sources {
            let mut own_fault = None;
            // A source that cannot be read any further has given what it can.
            let _ = source.walk_commits_after(from, |commit| {
                match self.replay_commit(commit).and_then(|fits| Ok((fits, self.last_place()?))) {
                    Ok((true, place)) if next_start.is_none_or(|start| place.seq < start) => {
                        return Ok(ControlFlow::Continue(()));
                    }
                    Ok(_) => {}
                    Err(error) => own_fault = Some(error),
                }
                Ok(ControlFlow::Break(()))
            });
            own_fault.map_or(Ok(()), Err)?;
            if self.last_place()? != from {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Applies all of it or none. Returns whether it fits.
    fn replay_commit(&self, commit: &[Whole]) -> Result<bool> {
        let Some(first) = commit.first() else { return Ok(true) };
        let replay = |Whole { link, body }: &Whole| self.tenant(link.tenant_id).replay(link, Body::from_bytes(body));
        match self.tenant(first.link.tenant_id).attempt(|| commit.iter().try_for_each(replay))? {
            Err(error) if Error::is_storage_fault(&error) => Err(error),
            replayed => Ok(replayed.is_ok()),
        }
    }
}
