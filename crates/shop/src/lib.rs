//! What a shop does, and the workers that carry on behind it.
//!
//! A [`Shop`] is one data folder. Every use case is a method of an [`Account`], which sees one tenant only.

mod account;
mod admin;
mod counter;
mod engine;
mod error;
mod folder;
mod host;
mod metrics;
mod printing;
mod record;
mod shop;
mod signal;
mod status;
mod vault;
mod webhooks;

pub use account::Account;
pub use admin::{keys::IssuedKey, policy::PolicyChange, secrets::Rotation, tenants::NewTenant};
pub use counter::{
    basket::{BasketView, LineChange, Tendered},
    order::{DiscountRequest, ItemRequest, Order, PaymentRequest},
    sell::{BasketPayment, Seller, Sold},
};
pub use engine::link::Link;
pub use error::{Error, Result};
pub use folder::Folder;
pub use host::Host;
pub use printing::{BrandingChange, Printer, PrinterStatus, receipts::Preview};
pub use record::{DocumentView, EntryView, PaymentView, QueueStats, SaleRecord, SaleStatus};
pub use shop::{Parts, Shop};
pub use signal::stop_signal;
pub use status::Status;
pub use vault::KeyStore;
pub use webhooks::NewWebhook;
