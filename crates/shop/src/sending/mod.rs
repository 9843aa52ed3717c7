//! Receipts by e-mail, through the shop's own server, and by WhatsApp.

pub(crate) mod outbox;
mod post;
pub(crate) mod server;
pub(crate) mod whatsapp;
pub(crate) mod worker;
