//! What the counter needs to know of the shop's other computers: who is in reach, and whose turn it is to spend.

pub(crate) mod contacts;
pub(crate) mod holds;
pub(crate) mod turns;
