//! The controls of the practice terminal.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Message, label, sale::Environment};
use sello_demo_authority::{
    Authority,
    terminal::{Taken, Terminal, TerminalFaults},
};
use sello_engine::OpenCharges;
use sello_runtime::{Clock, Error, Result, Store};

use crate::operator::{Manager, Operator, Viewer};

#[derive(new)]
pub struct PracticeTerminal {
    store: Store,
    clock: Arc<Clock>,
    authority: Arc<Authority>,
    open_charges: Arc<OpenCharges>,
}

impl PracticeTerminal {
    pub fn faults(&self, _: &Operator) -> Result<TerminalFaults> {
        self.terminal()?.faults().map_err(Error::internal)
    }

    pub fn set_faults(&self, faults: &TerminalFaults, _: &Manager) -> Result<()> {
        if let Some(complaint) = faults.complaint() {
            return Err(Error::invalid("invalid_faults", Message::verbatim(complaint)));
        }
        self.terminal()?.set_faults(faults).map_err(Error::internal)?;
        self.store.signals().announce();
        self.open_charges.hasten(None);
        Ok(())
    }

    /// The terminal's own view: a row for each time that it took money.
    pub fn taken(&self, _: &Viewer) -> Result<Vec<Taken>> {
        self.terminal()?.taken(self.clock.system()).map_err(Error::internal)
    }

    fn terminal(&self) -> Result<Terminal<'_>> {
        match self.store.read(|db| Ok(db.profile()?))?.environment {
            Environment::Sandbox => Ok(self.authority.terminal(self.store.tenant_id())),
            Environment::Production => Err(Error::NotFound(label!("practice-terminal"))),
        }
    }
}
