//! Each till's card terminal.

use std::sync::Arc;

use derive_new::new;
use sello_core::{audit::AuditEvent, label, limits, message, sale::Environment, text};
use sello_engine::Connections;
use sello_ledger::{Read, Till, Write};
use sello_payments::{Provider, Reader, Readers, practice};
use sello_runtime::{Error, Result, Store};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    charges::of_baskets::paid_charges,
    lookup::find_till,
    operator::{Manager, Operator},
};

const TERMINAL: &str = "terminal";
const PAIRING_CODE_CHARS: std::ops::RangeInclusive<usize> = 8..=9;

/// It is stored as JSON, so its fields keep their names.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terminal {
    pub provider: String,
    pub reader_id: String,
    pub name: String,
}

/// A provider with readers takes a `pairing_code` or a `reader_id`.
#[derive(Debug)]
pub struct NewTerminal {
    pub provider: String,
    pub pairing_code: Option<String>,
    pub reader_id: Option<String>,
}

#[derive(new)]
pub struct Terminals {
    store: Store,
    connections: Arc<Connections>,
}

impl Terminal {
    pub(crate) fn of_till(db: &Read, till_id: Uuid) -> Result<Option<Self>> {
        Ok(db.till_setting(till_id, TERMINAL)?)
    }

    pub(crate) fn for_practice() -> Self {
        Self { provider: practice::NAME.into(), reader_id: "PRACTICE".into(), name: String::new() }
    }

    pub(crate) fn save(&self, tx: &Write, till_id: Uuid) -> Result<()> {
        Ok(tx.set_till_setting(till_id, TERMINAL, self)?)
    }
}

impl Terminals {
    pub fn of_till(&self, by: &Operator) -> Result<Option<Terminal>> {
        self.store.read(|db| Terminal::of_till(db, find_till(db, by.till_id())?.id))
    }

    /// Those that are paired with the shop's account, whichever till has them.
    pub async fn readers(&self, provider: &str, _: &Manager) -> Result<Vec<Reader>> {
        let (provider, readers) = with_readers(provider)?;
        self.connections.ask(provider, |account| readers.paired(account)).await
    }

    pub async fn set(&self, new: NewTerminal, by: &Manager) -> Result<Terminal> {
        let till = self.store.read(|db| idle_till(db, by))?;
        let terminal = match new.provider.trim().to_lowercase().as_str() {
            practice::NAME => Terminal::for_practice(),
            provider => self.reader_for(&till, provider, &new).await?,
        };
        self.store.write(|tx| {
            let till = idle_till(tx, by)?;
            check_free_for(tx, &till, &terminal)?;
            terminal.save(tx, till.id)?;
            let named = format!("{} {}", terminal.provider, terminal.name);
            tx.audit(by.actor(), AuditEvent::TerminalChanged { till: till.name, terminal: named.trim().into() })
        })?;
        Ok(terminal)
    }

    /// Cards are then typed into a terminal that stands alone.
    pub fn remove(&self, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            let till = idle_till(tx, by)?;
            if Terminal::of_till(tx, till.id)?.is_none() {
                return Ok(());
            }
            tx.clear_till_setting(till.id, TERMINAL)?;
            tx.audit(by.actor(), AuditEvent::TerminalChanged { till: till.name, terminal: String::new() })
        })
    }

    async fn reader_for(&self, till: &Till, provider: &str, new: &NewTerminal) -> Result<Terminal> {
        let (provider, readers) = with_readers(provider)?;
        let reader = match (&new.pairing_code, &new.reader_id) {
            (Some(typed), None) => {
                let code = pairing_code(typed)?;
                self.connections.ask(provider, |account| readers.pair(&code, &till.name, account)).await?
            }
            (None, Some(id)) => {
                let paired = self.connections.ask(provider, |account| readers.paired(account)).await?;
                let found = paired.into_iter().find(|reader| reader.id == id.trim());
                found.ok_or(Error::NotFound(label!("noun-card-reader")))?
            }
            _ => return Err(Error::invalid("invalid_terminal", message!("terminal-code-or-reader"))),
        };
        let name = reader.name.chars().take(limits::SHORT_NAME_CHARS).collect();
        Ok(Terminal { provider: provider.rules().name.into(), reader_id: reader.id, name })
    }
}

/// For a provider whose account is gone, or for the practice terminal once the shop is live.
pub(crate) fn unpair_readers_of(tx: &Write, provider: &str) -> Result<()> {
    for till in tx.tills()? {
        if Terminal::of_till(tx, till.id)?.is_some_and(|terminal| terminal.provider == provider) {
            tx.clear_till_setting(till.id, TERMINAL)?;
        }
    }
    Ok(())
}

fn with_readers(name: &str) -> Result<(&'static dyn Provider, &'static dyn Readers)> {
    let found = sello_payments::provider(name).and_then(|provider| Some((provider, provider.readers()?)));
    found.ok_or_else(|| Error::invalid("invalid_terminal", message!("terminal-kind-unknown")))
}

fn pairing_code(typed: &str) -> Result<String> {
    let code = text::required(label!("noun-pairing-code"), typed, limits::CODE_CHARS)?.replace([' ', '-'], "");
    if !PAIRING_CODE_CHARS.contains(&code.len()) || !code.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(Error::invalid("invalid_terminal", message!("terminal-code-invalid")));
    }
    Ok(code.to_ascii_uppercase())
}

fn idle_till(db: &Read, by: &Operator) -> Result<Till> {
    let till = find_till(db, by.till_id())?;
    paid_charges(db, till.id)?;
    Ok(till)
}

/// Two tills on one reader would stop each other's charges.
fn check_free_for(db: &Read, till: &Till, terminal: &Terminal) -> Result<()> {
    if terminal.provider == practice::NAME {
        return match db.profile()?.environment {
            Environment::Sandbox => Ok(()),
            Environment::Production => Err(Error::conflict("practice_only", message!("practice-terminal-live"))),
        };
    }
    for other in db.tills_in_shop()?.into_iter().filter(|other| other.id != till.id) {
        if db.is_kept_at_work(other.id)?
            && Terminal::of_till(db, other.id)?.is_some_and(|theirs| theirs.reader_id == terminal.reader_id)
        {
            return Err(Error::conflict("reader_in_use", message!("reader-in-use", till = other.name)));
        }
    }
    Ok(())
}
