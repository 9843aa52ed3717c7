use uuid::Uuid;

use crate::{Error, Result};

/// Who is acting, and where.
#[derive(Debug, Clone)]
pub struct Seller {
    /// As it appears in the records, with the approving manager if there is one.
    pub name: String,
    /// The tenant's first, if none is named.
    pub till_id: Option<Uuid>,
    /// A person with a printer and a drawer, and not a program.
    pub at_till: bool,
    /// A manager, a manager's approval, or a key with full rights.
    pub may_manage: bool,
}

impl Seller {
    pub fn program(name: impl Into<String>, till_id: Option<Uuid>) -> Self {
        Self { name: name.into(), till_id, at_till: false, may_manage: true }
    }

    /// `what` starts the sentence of the refusal.
    pub fn needs_manager(&self, what: &str) -> Result<()> {
        if self.may_manage {
            return Ok(());
        }
        Err(Error::Forbidden { code: "manager_required", message: format!("{what} needs a manager's PIN.") })
    }

    /// The same, and shows the manager what they would approve.
    pub(crate) fn needs_manager_for(&self, what: &str, detail: &str) -> Result<()> {
        let message = format!("{what} needs a manager's PIN: {detail}.");
        self.needs_manager(what).map_err(|_| Error::Forbidden { code: "manager_required", message })
    }
}
