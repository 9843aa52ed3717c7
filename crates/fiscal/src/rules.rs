//! What a regime declares about itself.

use std::time::Duration;

use chrono_tz::Tz;
use sello_core::{
    message::Label,
    money::Currency,
    policy::{LawfulChoices, Policy, Validity},
    sale::Environment,
    tender::Method,
};

use crate::{
    forms::{Field, Form},
    supplier_invoice::InvoiceFormat,
    tax_table::TableFormat,
};

pub struct Rules {
    pub name: &'static str,
    pub title: Label,
    /// Its authority is built in, and its documents have no value.
    pub is_practice: bool,
    pub environments: &'static [Environment],
    pub currency: Currency,
    /// The usual one, for a new shop.
    pub time_zone: Tz,
    pub validity: Validity,
    pub request_timeout: Duration,
    /// An authority acts on a request within this time of its failing, or never.
    pub settle_time: Duration,
    /// The longest gap between probes while the authority is unreachable.
    pub probe_gap: Duration,
    /// The least time between two probes that reach the authority.
    pub probe_spacing: Duration,
    /// How many of one tenant's queued documents may be in flight together.
    pub concurrency: usize,
    pub may_give_up: bool,
    pub highest_series: u32,

    /// A document needs more of a product than a line's description and tax rate.
    pub states_products: bool,
    /// A document says which barcode was scanned, so two of one product's keep a basket line each.
    pub states_barcodes: bool,
    /// Every paper of a document but the first is marked as a duplicate, downloads too.
    pub has_one_original: bool,
    /// A live shop must have its address on record.
    pub needs_address: bool,
    pub rounds_cash: bool,
    /// A refund's document is sent as a sale's is, and the policy applies to it.
    pub files_refunds: bool,
    /// Goods can be taken back for store credit with no document, so that no tax is reclaimed.
    pub takes_unreceipted_returns: bool,
    pub dialling: Option<Dialling>,
    /// A full invoice can be issued later for a receipt.
    pub invoices_later: bool,
    pub lawful: LawfulChoices,
    pub default_policy: Policy,
    pub credential_fields: &'static [Field],
    pub forms: &'static [Form],
    /// The form whose rows products refer to.
    pub product_form: Option<&'static str>,
    /// What it asks of a product itself. None is required of a product that is not sold.
    pub product_fields: &'static [Field],
    pub tax_table: Option<&'static dyn TableFormat>,
    pub supplier_invoices: Option<&'static dyn InvoiceFormat>,
    pub customer_form: CustomerForm,
    /// In the order in which a till offers them.
    pub tender_kinds: &'static [TenderKind],
}

/// For telephone numbers that are typed without their country.
#[derive(Debug, Clone, Copy)]
pub struct Dialling {
    pub country_code: &'static str,
    /// In digits. A longer one names its country already.
    pub longest_number: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct TenderKind {
    pub method: Method,
    pub kind: &'static str,
    pub label: Label,
    /// A payment by this method that names no kind is of this one.
    pub is_default: bool,
}

/// What a till has to know to take a customer's details.
#[derive(Debug, Clone, Copy, Default)]
pub struct CustomerForm {
    /// What may stand in place of a tax id.
    pub id_types: &'static [IdType],
    /// The two-letter codes that the authority takes, with spaces between them.
    pub countries: &'static str,
    pub needs_address: bool,
    /// How to write the address, or when it is needed.
    pub help: Option<Label>,
}

#[derive(Debug, Clone, Copy)]
pub struct IdType {
    pub value: &'static str,
    pub label: Label,
    pub needs_country: bool,
}
