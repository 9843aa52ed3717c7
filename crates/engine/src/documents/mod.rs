//! Documents once they are made: their states, their queue entries, and what a manager can do about them.

pub(crate) mod corrections;
pub(crate) mod diagnosis;
pub(crate) mod interventions;
pub(crate) mod invoices;
pub(crate) mod lifecycle;
pub(crate) mod queue;
