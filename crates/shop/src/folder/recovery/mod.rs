//! Bringing a ledger back: from a backup that someone chose, or unasked when it has fallen behind its own past.
//!
//! Both take the same steps. A `Hearing` of the witnesses says how far the ledger had come. The `Remains` are all that
//! may hold its records. A `Draft` is a verified copy with those replayed onto it. The `Takeover` makes each tenant a
//! new node, and only then is the draft swapped in, so a failure before that changes nothing.

mod draft;
pub(super) mod hearing;
mod losses;
mod lost_balances;
mod remains;
pub(crate) mod restore;
mod starting_over;
mod swap;
mod takeover;
pub(super) mod unasked;
