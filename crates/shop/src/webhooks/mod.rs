//! Tells other programs what became of queued documents.

pub(crate) mod courier;
pub(crate) mod guard;
pub(crate) mod outbox;
pub(crate) mod subscriptions;
pub(crate) mod worker;
