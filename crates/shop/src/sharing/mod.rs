//! What the counter needs to know of the shop's other computers and of its chain: who is in reach, and whose turn it is to spend.

pub(crate) mod contacts;
pub(crate) mod holds;
pub(crate) mod office_holds;
pub(crate) mod office_line;
pub(crate) mod turns;
