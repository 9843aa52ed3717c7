//! What people do that no sale records.

use serde::{Deserialize, Serialize};

use crate::{
    exception::Exception,
    money::{Percent, Quantity},
    number::Number,
    tender::Method,
};

/// It is stored as JSON, so variants and fields keep their names. `number` is a document's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(tag = "event", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AuditEvent {
    Refund {
        number: String,
        total: Number,
    },
    SaleCancelled {
        number: String,
        reason: String,
    },
    CashMoved {
        amount: Number,
        reason: String,
    },
    Exception {
        kind: Exception,
        particulars: Particulars,
    },

    EntryRetried {
        number: String,
    },
    LeftToAccountant {
        number: String,
        reason: String,
    },
    RejectionsCorrected {
        code: String,
        count: usize,
    },
    DocumentRenumbered {
        from: String,
        to: String,
    },
    InvoiceReplaced {
        from: String,
        to: String,
    },
    SeriesLeft {
        from: String,
        to: String,
    },
    EstimatesWrong {
        sales: u32,
    },

    ProductAdded {
        name: String,
    },
    /// A price is `None` while it is typed at the till.
    ProductChanged {
        name: String,
        price_before: Option<Number>,
        price_after: Option<Number>,
    },
    ProductsChanged {
        count: usize,
        category: Option<String>,
        tax: Option<Percent>,
        tax_profile: Option<String>,
    },
    BarcodeAdded {
        product: String,
        barcode: String,
    },
    CatalogueImported {
        count: usize,
    },

    StaffSaved {
        name: String,
        is_manager: bool,
    },
    StaffRemoved {
        name: String,
    },
    PinsLocked,
    KeyCreated {
        name: String,
    },
    KeyRevoked {
        name: String,
    },
    WebhookAdded {
        origin: String,
    },
    WebhookRemoved {
        origin: String,
    },

    ShopChanged {
        name: String,
        tax_id: String,
    },
    /// `numbering` is its series, or the number that it continues from.
    TillChanged {
        name: String,
        numbering: String,
    },
    TillRulesChanged {
        discount_limit_percent: Number,
    },
    RegimeSettingsChanged {
        form: String,
    },
    CredentialsChanged,
    TaxTableImported {
        version: String,
    },
    WentLive,
    /// The local times between which sales are missing.
    Restored {
        from: String,
        to: String,
    },

    /// From a ledger of format 3 or earlier.
    Described {
        action: String,
        detail: String,
    },
}

/// What an [`Exception`] was about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Particulars {
    Item { quantity: Quantity, description: String, price: Number },
    OpenItem { quantity: Quantity, description: String, price: Number, tax: Percent },
    RenamedItem { product: String, quantity: Quantity, description: String, price: Number },
    Price { quantity: Quantity, description: String, before: Number, after: Number },
    Discount { off: Number, gross: Number },
    Basket { total: Number, descriptions: String },
    Payment { method: Method, amount: Number },
    CashOut { amount: Number, reason: String },
    Drawer { till: String },
}

impl AuditEvent {
    /// The name that programs know it by.
    pub fn action(&self) -> &str {
        match self {
            Self::Exception { kind, .. } => kind.into(),
            Self::Described { action, .. } => action,
            other => <&'static str>::from(other),
        }
    }
}
