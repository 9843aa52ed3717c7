//! What people do that no sale records.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Message,
    exception::Exception,
    label, message,
    message::Argument,
    money::{Percent, Quantity},
    number::Number,
    tender::Method,
};

/// It is stored as JSON, so variants and fields keep their names. `number` is a document's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, strum::VariantNames)]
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
    ReturnInvoiceIssued {
        number: String,
    },
    DocumentCorrected {
        number: String,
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

    VariantsMade {
        product: String,
        count: usize,
    },
    SupplierSaved {
        name: String,
    },
    // These two name no cost, since a read-only key reads the log.
    GoodsReceived {
        reference: String,
        lines: usize,
    },
    StocktakeApplied {
        name: String,
        differences: usize,
    },
    StocktakeDiscarded {
        name: String,
    },
    OfferSaved {
        name: String,
    },
    OfferRemoved {
        name: String,
    },
    ExtrasSaved {
        name: String,
    },
    ExtrasRemoved {
        name: String,
    },

    // These name a customer by id alone, since the log can never be erased.
    CreditLimitSet {
        customer_id: Uuid,
        limit: Number,
    },
    CustomerErased {
        customer_id: Uuid,
    },
    CustomersImported {
        count: usize,
    },
    BalanceAdjusted {
        customer_id: Uuid,
        before: Number,
        after: Number,
    },
    BalanceMovementCancelled {
        amount: Number,
    },
    ReturnedWithoutReceipt {
        total: Number,
        descriptions: String,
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
    /// The host is empty if the server was removed.
    MailServerChanged {
        host: String,
    },
    PaymentAccountSaved {
        provider: String,
    },
    PaymentAccountRemoved {
        provider: String,
    },
    /// The terminal is empty if the till has none any more.
    TerminalChanged {
        till: String,
        terminal: String,
    },
    ChargeSeenApproved {
        amount: Number,
        reason: String,
    },
    ChargeSetAside {
        amount: Number,
        reason: String,
    },
    ChargeNoted {
        amount: Number,
        reason: String,
    },
    ChargeSettled {
        amount: Number,
        reason: String,
    },
    ChargeGivenBack {
        amount: Number,
    },
    TaxTableImported {
        version: String,
    },
    WentLive,
    /// The local times of the newest record that came back, and of the restore.
    Restored {
        from: String,
        to: String,
    },
    /// What a restore could not bring back.
    RecordsMissing {
        told: Message,
    },
    PredecessorRetired,
    Enrolled {
        name: String,
    },
    OfficeLeft {
        name: String,
    },
    ComputerJoined {
        name: String,
    },
    ComputerRetired {
        name: String,
    },
    ComputerPromoted {
        name: String,
    },
    /// The most that may be spent out of reach.
    AllowanceSet {
        amount: Number,
    },
    SpentOutOfReach {
        amount: Number,
    },
    ProductsMerged {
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

    /// What it was about, in a few words.
    pub fn detail(&self) -> Message {
        match self {
            Self::Exception { particulars, .. } => particulars.describe(),
            Self::Refund { number, total } => pair(number, *total),
            Self::CashMoved { amount, reason } => pair(*amount, reason),
            Self::RejectionsCorrected { code, count } => pair(code, *count),
            Self::StaffSaved { name, is_manager: true } => pair(name, label!("role-manager")),
            Self::StaffSaved { name, is_manager: false } => pair(name, label!("role-cashier")),
            Self::SaleCancelled { number: first, reason: second }
            | Self::LeftToAccountant { number: first, reason: second }
            | Self::BarcodeAdded { product: first, barcode: second }
            | Self::ShopChanged { name: first, tax_id: second }
            | Self::TerminalChanged { till: first, terminal: second }
            | Self::TillChanged { name: first, numbering: second } => pair(first, second),
            Self::DocumentRenumbered { from, to }
            | Self::InvoiceReplaced { from, to }
            | Self::ProductsMerged { from, to }
            | Self::SeriesLeft { from, to } => change(from, to),
            Self::ProductChanged { name, price_before, price_after } if price_before != price_after => {
                let shown = |price: &Option<Number>| price.map_or(Argument::from("-"), Argument::from);
                pair(name, change(shown(price_before), shown(price_after)))
            }
            Self::ProductsChanged { count, category, tax, tax_profile } => {
                let rate = tax.map(|percent| message!("detail-percent", percent = percent));
                let values =
                    [category.as_ref().map(Message::verbatim), rate, tax_profile.as_ref().map(Message::verbatim)];
                let values = values.into_iter().flatten().reduce(pair).unwrap_or(Message::verbatim(""));
                message!("detail-new-values", count = *count, values = values)
            }
            Self::TillRulesChanged { discount_limit_percent } => {
                message!("detail-discount-limit", percent = *discount_limit_percent)
            }
            Self::Restored { from, to } => Message::verbatim(format!("{from} – {to}")),
            Self::RecordsMissing { told } => told.clone(),
            Self::EstimatesWrong { sales } => Message::verbatim(sales.to_string()),
            Self::VariantsMade { product: name, count }
            | Self::GoodsReceived { reference: name, lines: count }
            | Self::StocktakeApplied { name, differences: count } => pair(name, *count),
            Self::ChargeSeenApproved { amount, reason }
            | Self::ChargeSetAside { amount, reason }
            | Self::ChargeNoted { amount, reason }
            | Self::ChargeSettled { amount, reason } => pair(*amount, reason),
            Self::CreditLimitSet { limit: amount, .. }
            | Self::AllowanceSet { amount }
            | Self::SpentOutOfReach { amount }
            | Self::ChargeGivenBack { amount }
            | Self::BalanceMovementCancelled { amount } => {
                message!("detail-amount", amount = *amount)
            }
            Self::BalanceAdjusted { before, after, .. } => change(*before, *after),
            Self::ReturnedWithoutReceipt { total, descriptions } => pair(*total, descriptions),
            Self::CatalogueImported { count } | Self::CustomersImported { count } => {
                Message::verbatim(count.to_string())
            }
            Self::EntryRetried { number: words }
            | Self::DocumentCorrected { number: words }
            | Self::ReturnInvoiceIssued { number: words }
            | Self::ProductAdded { name: words }
            | Self::ProductChanged { name: words, .. }
            | Self::SupplierSaved { name: words }
            | Self::StocktakeDiscarded { name: words }
            | Self::OfferSaved { name: words }
            | Self::OfferRemoved { name: words }
            | Self::ExtrasSaved { name: words }
            | Self::ExtrasRemoved { name: words }
            | Self::MailServerChanged { host: words }
            | Self::PaymentAccountSaved { provider: words }
            | Self::PaymentAccountRemoved { provider: words }
            | Self::StaffRemoved { name: words }
            | Self::Enrolled { name: words }
            | Self::OfficeLeft { name: words }
            | Self::ComputerJoined { name: words }
            | Self::ComputerRetired { name: words }
            | Self::ComputerPromoted { name: words }
            | Self::KeyCreated { name: words }
            | Self::KeyRevoked { name: words }
            | Self::WebhookAdded { origin: words }
            | Self::WebhookRemoved { origin: words }
            | Self::RegimeSettingsChanged { form: words }
            | Self::TaxTableImported { version: words }
            | Self::Described { detail: words, .. } => Message::verbatim(words),
            Self::PinsLocked
            | Self::CustomerErased { .. }
            | Self::CredentialsChanged
            | Self::WentLive
            | Self::PredecessorRetired => Message::verbatim(""),
        }
    }
}

impl Particulars {
    pub fn describe(&self) -> Message {
        let units = |quantity: &Quantity, description: &String| {
            message!("detail-units", quantity = *quantity, description = description)
        };
        match self {
            Self::Item { quantity, description, price } => pair(units(quantity, description), *price),
            Self::OpenItem { quantity, description, price, tax } => {
                pair(pair(units(quantity, description), *price), message!("detail-percent", percent = *tax))
            }
            Self::RenamedItem { product, quantity, description, price } => {
                change(product, pair(units(quantity, description), *price))
            }
            Self::Price { quantity, description, before, after } => {
                pair(units(quantity, description), change(*before, *after))
            }
            Self::Discount { off, gross } => message!("detail-share", part = *off, whole = *gross),
            Self::Basket { total, descriptions } => pair(*total, descriptions),
            Self::Payment { method, amount } => pair(method.label(), *amount),
            Self::CashOut { amount, reason } => pair(*amount, reason),
            Self::Drawer { till } => Message::verbatim(till),
        }
    }
}

fn pair(first: impl Into<Argument>, second: impl Into<Argument>) -> Message {
    message!("detail-pair", first = first.into(), second = second.into())
}

fn change(before: impl Into<Argument>, after: impl Into<Argument>) -> Message {
    message!("detail-change", before = before.into(), after = after.into())
}
