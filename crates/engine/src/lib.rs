//! The fiscal engine: it numbers a sale's documents, and takes each to its one stamp or to a person. It takes
//! charges to their outcome with the same worker, loop and evidence.
//!
//! It knows nothing of printers, webhooks or settings screens. What they must hear of comes out as an [`Effect`].
//! Two pure functions make its decisions: `schedule::next_step` says what follows a reply, and `outcomes::rule` what
//! becomes of a sale that has no stamp. `Driver` carries the first out, for the counter, the queue and batches alike.
//!
//! # Invariants
//!
//! 1. A document's request is committed before it is sent, and its reply is committed whatever fails after that. A probe
//!    or a survey can stamp nothing, and is recorded afterwards.
//! 2. Only a document that is `NotSubmitted` can be submitted. An unanswered one is queried first, and "not found"
//!    counts only from a query that left after the regime's settle time.
//! 3. `Documents::apply` is the only way to change a state. The same commit brings the queue entry into step.
//! 4. One task at a time sends for a document: the holder of its claim, or else a regime's single batch worker.
//! 5. Memory never changes inside a transaction, which may roll back. What must be both kept and current, such as the
//!    pace, is in the ledger alone.
//! 6. A document that an unretired predecessor minted is only queried, and "not found" never counts for it.
//!    Nothing at all is sent for one that another of the shop's computers keeps.
//! 7. `advance_charge` is the only way to change a charge. One is sent once, and a payback again only after a query
//!    that left after the provider's settle time. Only the worker sends for a charge, under its claim.
//! 8. A goods invoice changes hosts only while it is `NotSubmitted`. What its hosts answer never changes the link.
//!
//! # Lock order
//!
//! A request's idempotency key, then its sale's, or else a slot of the queue; then a document's claim; then the scout's
//! look; then the ledger's writer; then any mutex. Only those before the writer are held across an `await`, and so
//! across the network. Each of the engine's mutexes guards one value, and nothing is called while it is held. A
//! transaction never opens another, so whatever runs inside one reads through it.

mod adoption;
mod authority;
mod charging;
mod documents;
mod drafting;
mod driving;
mod effect;
mod engine;
mod filing;
mod inheritance;
mod keeping;
mod objections;
mod outcomes;
mod recovery;
mod succession;

pub use adoption::Adoption;
pub use authority::{
    estimates,
    link::{AuthorityLink, LinkState, hasten},
    probe::Prober,
};
pub use charging::{
    backlog::OpenCharges,
    connections::Connections,
    lifecycle::{advance_charge, find_charge, inherit_charges, owe_refunds},
};
pub use documents::{
    corrections::{Corrections, Rewording},
    diagnosis::{NamedProduct, Remedy, SharedRejection, diagnose, is_correctable, remedy, shared_rejections},
    interventions::{Interventions, stuck_entry},
    invoices::Invoices,
    lifecycle::Documents,
    queue::{is_withdrawn, left_by},
};
pub use drafting::{
    drafter::receipt_of,
    goods::{Goods, Wording, good_of, purpose_of},
    registrar::{self, Keyring, Registrar},
    returns::{Naming, ReturnInvoices},
    series::Series,
};
pub use effect::{Effect, EffectHandler, FiscalStore, FiscalTx};
pub use engine::{Engine, EngineParts};
pub use filing::{
    recheck::Recheck,
    stamping::{Addressees, InFlight, Stamping, Submission},
};
pub use inheritance::Inheritance;
pub use keeping::{check_in_service, check_kept_here, computer_name};
pub use outcomes::{
    decider::{OpenSale, Outcomes},
    rule::Forecast,
};
pub use succession::{History, Predecessor, Succeeded, Succession};
