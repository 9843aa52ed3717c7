//! Which document a paper shows, and what that is worth.

use sello_core::{
    Message,
    document::{Document, Stamp, State},
    policy::Cause,
};

/// Leave to print a stamp, under the number of the document that has it.
#[derive(Debug, Clone)]
pub struct Proof {
    number: String,
    stamp: Stamp,
}

impl Proof {
    /// The only way to get one: the document is accepted, and nobody has tried to cancel it.
    pub fn of(document: &Document) -> Option<Self> {
        let State::Accepted { stamp, cancel_refused: None } = &document.state else { return None };
        Some(Self { number: document.number.clone(), stamp: stamp.clone() })
    }

    pub fn stamp(&self) -> &Stamp {
        &self.stamp
    }
}

/// Stamped paper has no number but its proof's, so it cannot show another document's stamp.
#[derive(Debug, Clone)]
pub enum Standing {
    Stamped(Proof),
    /// The regime's paper is final when issued, and shows no stamp.
    Issued {
        number: String,
    },
    Provisional {
        number: String,
        cause: Cause,
    },
    /// Its tax document is owed.
    Voucher {
        number: String,
    },
    Cancelled {
        number: String,
        reason: Message,
    },
}

impl Standing {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Stamped(_) => "stamped",
            Self::Issued { .. } => "issued",
            Self::Provisional { .. } => "provisional",
            Self::Voucher { .. } => "voucher",
            Self::Cancelled { .. } => "cancelled",
        }
    }

    pub fn number(&self) -> &str {
        match self {
            Self::Stamped(Proof { number, .. })
            | Self::Issued { number }
            | Self::Provisional { number, .. }
            | Self::Voucher { number }
            | Self::Cancelled { number, .. } => number,
        }
    }
}
