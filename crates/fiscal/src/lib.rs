//! Talking to tax authorities: the [`Regime`] trait, the transport, and one folder per regime.

pub mod br_nfce;
mod call;
pub mod certificate;
pub mod demo;
mod diagnosis;
mod draft;
pub mod es_verifactu;
pub mod forms;
#[cfg(test)]
#[path = "../../../tests/references.rs"]
mod references;
mod regime;
mod tax_table;
mod transport;
pub mod xml;

pub use call::{Access, Call, LinkSign, Operation, Past, Pause, Reading, Record, Subject};
pub use diagnosis::{Diagnosis, Fault};
pub use draft::{Draft, Earlier, Good, Offer, Prepared, Withdrawal};
pub use regime::{
    Batching, Credentials, CustomerForm, Filed, IdType, Notice, Regime, Rules, Taxpayer, TenderKind, Validity,
};
pub use tax_table::{Edition, TableFile, TableFormat, TaxTable};
pub use transport::{Answer, ClientTls, Http, Reply, Request, Transport, root_cause};

/// The regimes this build knows.
pub fn regime(name: &str) -> Option<&'static dyn Regime> {
    REGIMES.iter().copied().find(|regime| regime.rules().name.eq_ignore_ascii_case(name.trim()))
}

pub const REGIMES: &[&dyn Regime] = &[&demo::Demo, &br_nfce::Nfce, &es_verifactu::Verifactu];
