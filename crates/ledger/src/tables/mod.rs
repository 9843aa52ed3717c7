//! The rows' types and the reads, and the writes that are no records: secrets and working state.

pub(crate) mod api_keys;
pub(crate) mod audit;
pub(crate) mod balances;
pub(crate) mod barcodes;
pub(crate) mod baskets;
pub(crate) mod branches;
pub(crate) mod charges;
pub(crate) mod clashes;
pub(crate) mod computers;
pub(crate) mod counts;
pub(crate) mod customers;
pub(crate) mod deliveries;
pub(crate) mod documents;
pub(crate) mod entries;
pub(crate) mod exceptions;
pub(crate) mod exchanges;
pub(crate) mod goods_receipts;
pub(crate) mod handed_over;
pub(crate) mod holds;
pub(crate) mod idempotency;
pub(crate) mod interventions;
pub(crate) mod keepers;
pub(crate) mod mails;
pub(crate) mod numbers;
pub(crate) mod office;
pub(crate) mod outages;
pub(crate) mod outcomes;
pub(crate) mod payment_accounts;
pub(crate) mod policies;
pub(crate) mod print_jobs;
mod product_index;
pub(crate) mod products;
pub(crate) mod sale_lists;
pub(crate) mod sales;
pub(crate) mod selling_rules;
pub(crate) mod settings;
pub(crate) mod shifts;
pub(crate) mod staff;
pub(crate) mod stagings;
pub(crate) mod stock;
pub(crate) mod stock_history;
pub(crate) mod stocktakes;
pub(crate) mod suppliers;
pub(crate) mod tax_table;
pub(crate) mod tenants;
pub(crate) mod tills;
pub(crate) mod totals;
pub(crate) mod transfers;
pub(crate) mod variants;
pub(crate) mod webhooks;

pub use sello_core::document::Document;

pub use self::{
    api_keys::{ApiKey, KeyAccess},
    audit::AuditRecord,
    balances::{BalanceMovement, BalanceTotals, GiftCard},
    baskets::{Basket, Cart, Item, Parked, TradeIn},
    branches::BranchSale,
    clashes::{Clash, NotedClash},
    computers::{Computer, Computers, Dismissal, Listener, Retirement, Roll},
    customers::{ListedCustomer, PersonalDetails},
    deliveries::Delivery,
    documents::{ChainLink, Revision, RevisionForm, StateEvent},
    entries::{Entry, EntryStatus, Sendable},
    exchanges::{Exchange, Headers, Received, Sent},
    goods_receipts::{Dearer, GoodsReceipt, ReceiptLine, Signed},
    holds::Hold,
    idempotency::{IdempotentRequest, KeptAnswer, SpentKey},
    interventions::{Intervention, InterventionKind},
    keepers::KeptKind,
    mails::{Mail, MailSecurity, MailServer, MailStatus},
    office::{DatedPrice, Edition, Elsewhere, Enrolment, Managed, ManagedTerms, Reach},
    outages::Outage,
    outcomes::{Decision, Reversal},
    payment_accounts::PaymentAccount,
    policies::PolicyVersion,
    print_jobs::{JobStatus, PrintJob},
    products::{Product, ProductFilter},
    sale_lists::{SaleFilter, SaleState},
    sales::Origin,
    selling_rules::{Offer, SellingRule, Targets},
    shifts::{CashMovement, Shift},
    staff::{Role, StaffMember},
    stagings::StagedProduct,
    stock::{MovementKind, StockMovement},
    stock_history::StockEvent,
    stocktakes::{CountedLine, LineOrder, Stocktake, StocktakeState},
    suppliers::{Supplier, SupplierItem},
    tenants::TenantProfile,
    tills::Till,
    totals::{Dimension, Figures, Period, SoldAs, Total},
    transfers::{NamedShop, Transfer, TransferLine},
    variants::Variant,
    webhooks::{Webhook, WebhookEvent},
};
pub use product_index::ProductIndex;
