//! What a shop does, and the workers that carry on behind it.
//!
//! A [`Shop`] is one data folder. Every use case is a method of an [`Account`], which sees one tenant only.

mod account;
mod admin;
mod backup;
mod counter;
mod disk;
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
    import::{ImportOptions, report::ImportReport},
    keys::IssuedKey,
    policy::PolicyChange,
    products::{BulkChange, ProductChange, StockChange},
    regime::{RegimeView, RowWrite},
    secrets::Rotation,
    sessions::{Presence, Seat},
    setup::FirstPolicy,
    staff::{NewStaff, StaffChange},
    tax_table::TaxTableView,
    tenants::{NewTenant, ShopChange},
    till_rules::{TillRules, TillRulesChange},
    tills::TillChange,
};
pub use backup::{BackupPlan, BackupPlanChange, Backups};
pub use counter::{
    basket::{BasketChange, LineChange},
    basket_view::{BasketView, ParkedView, Tendered},
    order::{DiscountRequest, ItemRequest, Order, PaymentRequest},
    refund::{RefundItem, RefundQuote, RefundRequest},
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
pub use printing::{BrandingChange, Printable, Printer, PrinterChange, PrinterStatus, receipts::Preview};
pub use record::{DocumentView, EntryView, PaymentView, QueueStats, SaleRecord, SaleStatus};
pub use repeats::{Repeat, Turn};
pub use reports::Analytics;
pub use shift::{CashCount, CashMove, ShiftView};
pub use shop::{Parts, Shop};
pub use signal::stop_signal;
pub use status::Status;
pub use vault::KeyStore;
pub use webhooks::NewWebhook;
