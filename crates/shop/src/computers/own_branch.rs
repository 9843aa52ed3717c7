//! What this computer has recorded since its chain forked, and how much of that the home has.

use parking_lot::Mutex;
use sello_ledger::{Parcel, Read};
use sello_runtime::Result;

use super::letter::Note;

#[derive(Default)]
pub(crate) struct OwnBranch {
    /// `None` until the home has said.
    kept_through: Mutex<Option<i64>>,
}

impl OwnBranch {
    pub fn is_owed(&self, db: &Read) -> Result<bool> {
        Ok(self.kept_through() < Some(db.heads()?.position(db.node_id()?)))
    }

    /// The first note brings no records, and only asks where to start.
    pub fn next_note(&self, db: &Read) -> Result<Vec<u8>> {
        let parcel = self.kept_through().map_or(Ok(Parcel::default()), |position| db.own_parcel_after(position))?;
        Note::Branch(db.waymarks()?).with(&parcel.to_bytes()?)
    }

    pub fn kept_through(&self) -> Option<i64> {
        *self.kept_through.lock()
    }

    pub fn note_kept(&self, through: i64) {
        *self.kept_through.lock() = Some(through);
    }
}
