mod api_keys;
mod audit;
mod baskets;
mod deliveries;
mod documents;
mod entries;
mod exchanges;
mod outcomes;
mod policies;
mod print_jobs;
mod products;
mod sales;
mod settings;
mod shifts;
mod staff;
mod tenants;
mod tills;
mod webhooks;

pub use self::{
    api_keys::{Access, ApiKey},
    audit::AuditRecord,
    baskets::{Basket, Cart, Item, Parked},
    deliveries::Delivery,
    documents::{Document, Revision, StateEvent},
    entries::{Entry, EntryStatus},
    exchanges::{Exchange, Headers, Operation, Received, Sent},
    outcomes::{Decision, Reversal},
    policies::PolicyVersion,
    print_jobs::{JobStatus, PrintJob},
    products::Product,
    sales::{Origin, SaleFilter},
    shifts::{CashMovement, Shift},
    staff::{Role, StaffMember},
    tenants::Tenant,
    tills::Till,
    webhooks::{Webhook, WebhookEvent},
};
