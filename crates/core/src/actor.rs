//! Who did something, as the records keep it.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Message, message};

/// How ledgers of format 3 and earlier joined the two names of an approved action.
const STORED_APPROVAL: &str = ", approved by ";
const BEFORE_KEY_ENDING: &str = " (key …";
/// The agents that Sello has its own words for.
const NAMELESS: [Agent; 6] =
    [Agent::Window, Agent::CommandLine, Agent::PairingCode, Agent::Policy, Agent::Default, Agent::Sello];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    #[serde(flatten)]
    pub agent: Agent,
    /// The manager who entered their PIN for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub approved_by: Option<Agent>,
}

/// Names are as they were at the time, since a person or a key may be renamed or removed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Agent {
    Staff {
        id: Uuid,
        name: String,
    },
    /// A program, by its API key.
    Key {
        id: Uuid,
        name: String,
        ends_with: String,
    },
    /// Whoever stands at a paired device while nobody is signed in. The id is its key's.
    Device {
        id: Uuid,
        name: String,
    },
    /// Whoever stands at the desktop window while nobody is signed in.
    Window,
    /// Whoever stands at the till, from any screen.
    Till {
        id: Uuid,
        name: String,
    },
    CommandLine,
    /// Whoever entered a one-time code.
    PairingCode,
    /// The manager's recorded choice for a sale without a stamp.
    Policy,
    /// What a new tenant starts with.
    Default,
    Sello,
    /// From a ledger of format 3 or earlier, or from the daily totals. Neither keeps ids.
    Named {
        name: String,
    },
}

impl Agent {
    /// What sales are filtered and totalled by. It is the same in every language.
    pub fn name(&self) -> String {
        match self {
            Self::Staff { name, .. } | Self::Device { name, .. } | Self::Till { name, .. } | Self::Named { name } => {
                name.clone()
            }
            Self::Key { name, ends_with, .. } => format!("{name}{BEFORE_KEY_ENDING}{ends_with})"),
            Self::Window => "Desktop till".into(),
            Self::CommandLine => "Command line".into(),
            Self::PairingCode => "Pairing code".into(),
            Self::Policy => "Policy".into(),
            Self::Default => "Default".into(),
            Self::Sello => "Sello".into(),
        }
    }

    /// The reverse of [`Self::name`], as far as a name tells.
    pub fn from_name(name: &str) -> Self {
        NAMELESS.into_iter().find(|agent| agent.name() == name).unwrap_or(Self::Named { name: name.into() })
    }

    pub fn shown(&self) -> Message {
        match self {
            Self::Key { name, ends_with, .. } => message!("actor-key", name = name, ending = ends_with),
            Self::Window => message!("actor-window"),
            Self::CommandLine => message!("actor-command-line"),
            Self::PairingCode => message!("actor-pairing-code"),
            Self::Policy => message!("actor-policy"),
            Self::Default => message!("actor-default"),
            Self::Named { name } => match name.strip_suffix(')').and_then(|name| name.rsplit_once(BEFORE_KEY_ENDING)) {
                Some((name, ending)) => message!("actor-key", name = name, ending = ending),
                None => Message::verbatim(name),
            },
            Self::Staff { .. } | Self::Device { .. } | Self::Till { .. } | Self::Sello => {
                Message::verbatim(self.name())
            }
        }
    }
}

impl Actor {
    /// Reads what a ledger of format 3 or earlier stored.
    pub fn from_stored_name(stored: &str) -> Self {
        match stored.split_once(STORED_APPROVAL) {
            Some((agent, manager)) => {
                Self { agent: Agent::from_name(agent), approved_by: Some(Agent::from_name(manager)) }
            }
            None => Agent::from_name(stored).into(),
        }
    }

    pub fn shown(&self) -> Message {
        match &self.approved_by {
            Some(manager) => message!("actor-approved", agent = self.agent.shown(), manager = manager.shown()),
            None => self.agent.shown(),
        }
    }
}

impl From<Agent> for Actor {
    fn from(agent: Agent) -> Self {
        Self { agent, approved_by: None }
    }
}
