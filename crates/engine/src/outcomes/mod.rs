//! What becomes of a sale at the counter.

pub(crate) mod decider;
pub(crate) mod rule;
