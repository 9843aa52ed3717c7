mod api_keys;
mod audit;
mod baskets;
mod counts;
mod deliveries;
mod documents;
mod entries;
mod exceptions;
mod exchanges;
mod handed_over;
mod intents;
mod interventions;
mod numbers;
mod outages;
mod outcomes;
mod policies;
mod print_jobs;
mod products;
mod sale_lists;
mod sales;
mod settings;
mod shifts;
mod staff;
mod stagings;
mod stock;
mod tax_table;
mod tenants;
mod tills;
mod unlisted_codes;
mod webhooks;

pub use sello_core::document::Document;

pub use self::{
    api_keys::{Access, ApiKey},
    audit::AuditRecord,
    baskets::{Basket, Cart, Item, Parked},
    deliveries::Delivery,
    documents::{ChainLink, Form, Revision, StateEvent},
    entries::{Entry, EntryStatus},
    exchanges::{Exchange, Headers, Operation, PastExchange, Received, Sent},
    intents::{Intent, KeptAnswer, SpentKey},
    interventions::{Intervention, InterventionKind},
    outages::Outage,
    outcomes::{Decision, Reversal},
    policies::PolicyVersion,
    print_jobs::{JobStatus, PrintJob},
    products::{Product, ProductFilter},
    sale_lists::{SaleFilter, SaleState},
    sales::Origin,
    shifts::{CashMovement, Shift},
    staff::{Role, StaffMember},
    stagings::StagedProduct,
    stock::{MovementKind, StockMovement},
    tenants::Tenant,
    tills::Till,
    webhooks::{Webhook, WebhookEvent},
};
