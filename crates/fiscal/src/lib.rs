//! Talking to tax authorities: the [`Regime`] trait with one trait for each of its jobs, the transport, and one folder
//! per regime.

pub mod br_nfce;
mod call;
pub mod certificate;
pub mod demo;
mod diagnosis;
mod dialling;
mod draft;
mod edition;
pub mod es_verifactu;
mod filing;
pub mod forms;
mod goods_invoicing;
pub mod network_faults;
mod notice;
mod reading;
#[cfg(test)]
#[path = "../../../tests/references.rs"]
mod references;
mod refusals;
mod regime;
mod regimes;
mod registration;
mod roots;
mod row_reader;
mod rules;
mod subject;
mod supplier_invoice;
mod tax_table;
mod transport;
pub mod xml;

pub use call::{Call, ReplyReader};
pub use certificate::ClientTls;
pub use diagnosis::{Diagnosis, Fault};
pub use draft::{Draft, Earlier, Good, IssueMode, Prepared, Proposal, Withdrawal};
pub use edition::Edition;
pub use filing::{BatchFiling, BatchLimits, Dispatch, Filing, SingleFiling, Survey, Voiding};
pub use goods_invoicing::{GoodsInvoicing, InvoiceHost, Recipient};
pub use notice::Notice;
pub use reading::{Access, LinkSign, Pause, Reading};
pub use regime::{CANCEL_TOO_LATE, Chaining, Drafting, Enrolment, Filed, Numbering, Paperwork, Regime};
pub use regimes::{REGIMES, regime};
pub use registration::{Credentials, Registration};
pub use rules::{CustomerForm, Dialling, IdType, Rules, TenderKind};
pub use subject::{BatchItem, Clearance, Subject};
pub use supplier_invoice::{InvoiceFormat, SupplierInvoice};
pub use tax_table::{TableFile, TableFormat, TaxTable};
pub use transport::{Answer, Bounds, Http, HttpReply, HttpRequest, MASK, Transport};
