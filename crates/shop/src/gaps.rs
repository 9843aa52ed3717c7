//! What restores have left missing. It is recorded, so that a later restore or check still says so.

use sello_core::Message;
use sello_ledger::{Read, Write};
use sello_runtime::Result;
use serde::{Deserialize, Serialize};

const GAPS: &str = "gaps";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Gap {
    /// The same whenever the same thing is found missing.
    pub key: String,
    pub told: Message,
}

/// Oldest first.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Gaps(Vec<Gap>);

impl Gaps {
    pub fn of(db: &Read) -> Result<Self> {
        Ok(db.setting(GAPS)?.unwrap_or_default())
    }

    /// Records those that are not known yet, and returns them.
    pub fn add(tx: &Write, mut found: Vec<Gap>) -> Result<Self> {
        let Self(known) = Self::of(tx)?;
        found.retain(|gap| known.iter().all(|old| old.key != gap.key));
        if !found.is_empty() {
            tx.set_setting(GAPS, &Self([known, found.clone()].concat()))?;
        }
        Ok(Self(found))
    }

    pub fn into_lines(self) -> Vec<Message> {
        self.0.into_iter().map(|gap| gap.told).collect()
    }
}
