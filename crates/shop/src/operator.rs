//! Who is acting, and proof of what they may do.
//!
//! A use case asks for the least proof that it needs: an [`Operator`] to sell, a [`Viewer`] to read the back office,
//! a [`Manager`] to change it. Each dereferences to the one before.

use std::ops::Deref;

use sello_core::{
    Message,
    actor::{Actor, Agent},
    label, message,
};
use sello_ledger::{ApiKey, KeyAccess};
use sello_runtime::{Error, Result};
use uuid::Uuid;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rights {
    Cashier,
    /// A read-only key.
    Viewer,
    /// A manager, a manager's approval, or a key with full rights.
    Manager,
}

/// A person at an unlocked till, or a program with a key.
#[derive(Debug, Clone)]
pub struct Operator {
    actor: Actor,
    till_id: Option<Uuid>,
    is_at_till: bool,
    rights: Rights,
}

/// An operator who may read what a manager sees, secrets aside.
#[derive(Debug, Clone)]
pub struct Viewer(Operator);

/// An operator who may do anything.
#[derive(Debug, Clone)]
pub struct Manager(Viewer);

/// May change what concerns every tenant of the data folder, such as its backups and its master key.
#[derive(Debug)]
pub struct MachineManager(pub(crate) ());

impl Operator {
    pub(crate) fn at_till(actor: Actor, till_id: Option<Uuid>, rights: Rights) -> Self {
        Self { actor, till_id, is_at_till: true, rights }
    }

    pub fn with_key(key: &ApiKey, till_id: Option<Uuid>) -> Self {
        let agent = Agent::Key { id: key.id, name: key.name.clone(), ends_with: key.ends_with.clone() };
        let rights = match key.access {
            KeyAccess::Full => Rights::Manager,
            KeyAccess::ReadOnly => Rights::Viewer,
        };
        Self { actor: agent.into(), till_id, is_at_till: false, rights }
    }

    /// Whoever a standing till says has asked for an edit.
    pub(crate) fn passed_on(actor: Actor, may_manage: bool) -> Self {
        Self {
            actor,
            till_id: None,
            is_at_till: false,
            rights: if may_manage { Rights::Manager } else { Rights::Cashier },
        }
    }

    /// Someone whom a head office has let in.
    pub fn at_office(agent: Agent, may_manage: bool) -> Self {
        let rights = if may_manage { Rights::Manager } else { Rights::Viewer };
        Self { actor: agent.into(), till_id: None, is_at_till: false, rights }
    }

    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    /// `None` means the tenant's first.
    pub fn till_id(&self) -> Option<Uuid> {
        self.till_id
    }

    /// A person with a printer and a drawer, and not a program.
    pub fn is_at_till(&self) -> bool {
        self.is_at_till
    }

    pub fn may_manage(&self) -> bool {
        self.rights == Rights::Manager
    }

    /// The manager who is standing at the till, or who typed their PIN there.
    pub(crate) fn present_manager(&self) -> Option<Agent> {
        let manager = self.actor.approved_by.as_ref().unwrap_or(&self.actor.agent);
        (self.is_at_till && self.may_manage()).then(|| manager.clone())
    }

    pub fn viewer(&self) -> Result<Viewer> {
        match self.rights {
            Rights::Cashier => Err(manager_required(message!("manager-needed", doing = label!("doing-this")))),
            Rights::Viewer | Rights::Manager => Ok(Viewer(self.clone())),
        }
    }

    /// `doing` starts the sentence of the refusal.
    pub fn manager(&self, doing: impl Into<Message>) -> Result<Manager> {
        self.manager_or(message!("manager-needed", doing = doing.into()))
    }

    /// The same, and the refusal shows the manager what they would approve.
    pub(crate) fn manager_for(&self, doing: Message, detail: Message) -> Result<Manager> {
        self.manager_or(message!("manager-needed-for", doing = doing, detail = detail))
    }

    fn manager_or(&self, refusal: Message) -> Result<Manager> {
        match self.rights {
            Rights::Cashier => Err(manager_required(refusal)),
            Rights::Viewer => Err(Error::forbidden("read_only_key", message!("key-read-only"))),
            Rights::Manager => Ok(Manager(Viewer(self.clone()))),
        }
    }
}

pub(crate) fn manager_required(refusal: Message) -> Error {
    Error::forbidden("manager_required", refusal)
}

impl Manager {
    /// Whoever can run a command on the data folder can read and write all of it anyway.
    pub fn command_line() -> Self {
        Self(Viewer(Operator::at_office(Agent::CommandLine, true)))
    }

    /// The head office, or another shop of the chain.
    pub(crate) fn named(name: &str) -> Self {
        Self(Viewer(Operator::at_office(Agent::Named { name: name.into() }, true)))
    }
}

impl MachineManager {
    /// As for [`Manager::command_line`].
    pub fn command_line() -> Self {
        Self(())
    }
}

impl Deref for Viewer {
    type Target = Operator;

    fn deref(&self) -> &Operator {
        &self.0
    }
}

impl Deref for Manager {
    type Target = Viewer;

    fn deref(&self) -> &Viewer {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_proof_is_given_only_to_those_with_its_rights() {
        let table = [(Rights::Cashier, false, false), (Rights::Viewer, true, false), (Rights::Manager, true, true)];
        for (rights, may_view, may_manage) in table {
            let operator = Operator::at_till(Agent::Window.into(), None, rights);
            assert_eq!(operator.viewer().is_ok(), may_view, "{rights:?}");
            assert_eq!(operator.manager(label!("doing-this")).is_ok(), may_manage, "{rights:?}");
        }
    }
}
