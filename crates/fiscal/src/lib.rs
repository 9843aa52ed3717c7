//! Talking to tax authorities: the [`Regime`] trait, the transport, and one folder per regime.

pub mod demo;
mod regime;
mod transport;

pub use regime::{Address, Call, CredentialField, Credentials, Draft, LinkSign, Reading, Regime, Rules, Subject};
pub use transport::{Answer, Http, Reply, Request, Transport, root_cause};

/// The regimes this build knows.
pub fn regime(name: &str) -> Option<&'static dyn Regime> {
    REGIMES.iter().copied().find(|regime| regime.rules().name.eq_ignore_ascii_case(name.trim()))
}

pub const REGIMES: &[&dyn Regime] = &[&demo::Demo];
