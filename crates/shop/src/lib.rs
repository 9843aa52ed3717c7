//! What a shop does, and the workers that carry on behind it.
//!
//! A [`Shop`] is one data folder. Every use case is a method of an [`Account`], which sees one tenant only.

mod account;
mod admin;
mod backup;
mod counter;
mod engine;
mod error;
mod folder;
mod host;
mod metrics;
mod printing;
mod record;
mod repeats;
mod reports;
mod restore;
mod shift;
mod shop;
mod signal;
mod status;
mod vault;
mod webhooks;

pub use account::Account;
pub use admin::{
    import::{ImportOptions, ImportReport},
    keys::IssuedKey,
    policy::PolicyChange,
    products::{BulkChange, ProductChange, StockChange},
    regime::RegimeView,
    secrets::Rotation,
    setup::FirstPolicy,
    staff::{NewStaff, Presence},
    tax_table::TaxTableView,
    tenants::NewTenant,
    till_rules::TillRules,
    tills::TillChange,
};
pub use backup::{BackupPlan, Backups};
pub use counter::{
    basket::{BasketChange, LineChange},
    basket_view::{BasketView, ParkedView, Tendered},
    order::{DiscountRequest, ItemRequest, Order, PaymentRequest},
    refund::{RefundItem, RefundRequest},
    sell::{BasketPayment, Sold},
    seller::Seller,
};
pub use engine::{
    correct::{Correction, Rejection, Resent},
    link::Link,
};
pub use error::{Error, Result};
pub use folder::Folder;
pub use host::Host;
pub use printing::{BrandingChange, Printable, Printer, PrinterStatus, receipts::Preview};
pub use record::{DocumentView, EntryView, PaymentView, QueueStats, SaleRecord, SaleStatus};
pub use repeats::{Repeat, Turn};
pub use reports::Analytics;
pub use shift::{CashMove, ShiftView};
pub use shop::{Parts, Shop};
pub use signal::stop_signal;
pub use status::Status;
pub use vault::KeyStore;
pub use webhooks::NewWebhook;
