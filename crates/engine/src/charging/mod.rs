//! Takes each charge to its outcome, and money that has no sale back to the customer.

pub(crate) mod backlog;
pub(crate) mod connections;
mod errand;
pub(crate) mod lifecycle;
mod pacing;
