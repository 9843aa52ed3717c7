//! Calls to the head office, and whether they have lately been answered.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_core::{Message, language::Language, limits, message};
use sello_fiscal::Notice;
use sello_ledger::{Enrolment, Read, SecretKind, Time};
use sello_runtime::{Clock, Error, Result, Store, Tasks};
use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::watch;

use crate::{
    link,
    network::{Address, Call, Network, refusal_in},
    vault::sealing::Vault,
};

/// The working setting of a ledger that has other records than its office in the same places.
pub(crate) const FORKED: &str = "forked_at_office";
const UNREACHABLE: &str = "office_unreachable";
/// For what a person at the till is waiting for.
pub(crate) const SHORT_WAIT: Duration = Duration::from_secs(5);
pub(crate) const LONG_WAIT: Duration = Duration::from_secs(120);
/// After a call that failed, no sale tries the office for this long.
const GIVEN_UP_FOR: Duration = Duration::from_secs(3);
/// A standing till learns of an enrolment, or that it has become the home, from records that wake nobody here.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(30);

#[derive(Default)]
struct Contact {
    heard_at: Option<Time>,
    /// On the monotonic clock. It stands until the next answer.
    failed_at: Option<Duration>,
}

/// The way to an office, with a key or a one-time code.
pub(crate) struct Caller<'a> {
    pub network: &'a dyn Network,
    pub address: Address,
    pub credential: String,
    pub language: Language,
}

#[derive(new)]
pub(crate) struct OfficeLine {
    store: Store,
    clock: Arc<Clock>,
    tasks: Tasks,
    vault: Arc<Vault>,
    network: Arc<dyn Network>,
    #[new(default)]
    contact: Mutex<Contact>,
    #[new(default)]
    woken: watch::Sender<()>,
}

pub(crate) fn unreachable(why: Message) -> Error {
    Error::conflict(UNREACHABLE, message!("office-unreachable", why = why))
}

pub(crate) fn unreadable() -> Error {
    unreachable(message!("computer-answer-unreadable"))
}

pub(crate) fn find_enrolment(db: &Read) -> Result<Enrolment> {
    db.enrolment()?.ok_or_else(|| Error::conflict("not_enrolled", message!("office-none")))
}

pub(crate) fn fork_notice(db: &Read) -> Result<Option<Notice>> {
    let has_forked = db.is_enrolled()? && db.working_setting(FORKED)? == Some(true);
    Ok(has_forked.then(|| Notice::warning("forked_at_office", message!("office-forked"))))
}

fn read_answer<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|_| unreadable())
}

impl<'a> Caller<'a> {
    /// For an address and a one-time code as they were typed.
    pub async fn with_code(network: &'a dyn Network, address: &str, code: &str, language: Language) -> Result<Self> {
        let credential: String = code.chars().filter(char::is_ascii_alphanumeric).take(limits::CODE_CHARS).collect();
        Ok(Self { network, address: network.look_at(address).await.map_err(unreachable)?, credential, language })
    }

    pub async fn call(&self, path: &'static str, body: Vec<u8>, timeout: Duration) -> Result<Vec<u8>> {
        let call = Call { path, credential: self.credential.clone(), body, language: self.language, timeout };
        let (status, body) = self.network.call(&self.address, call).await.map_err(unreachable)?;
        let code = || serde_json::from_slice::<serde_json::Value>(&body).unwrap_or_default()["code"].clone();
        match status {
            200 => Ok(body),
            404 | 405 if code() != "unknown_here" => Err(Error::conflict(UNREACHABLE, message!("office-is-none"))),
            500.. => Err(unreachable(refusal_in(&body))),
            _ if code() == link::LEFT => Err(Error::conflict(link::LEFT, refusal_in(&body))),
            _ => Err(Error::conflict("office_refuses", refusal_in(&body))),
        }
    }

    pub async fn ask<T: DeserializeOwned>(&self, path: &'static str, question: &impl Serialize) -> Result<T> {
        read_answer(&self.call(path, link::to_json(question)?, LONG_WAIT).await?)
    }
}

impl OfficeLine {
    pub async fn call(&self, path: &'static str, body: Vec<u8>, timeout: Duration) -> Result<Vec<u8>> {
        let answer = self.caller()?.call(path, body, timeout).await;
        self.note(!matches!(answer, Err(Error::Conflict { code: UNREACHABLE, .. })));
        answer
    }

    pub async fn ask<T: DeserializeOwned>(
        &self,
        path: &'static str,
        question: &impl Serialize,
        timeout: Duration,
    ) -> Result<T> {
        read_answer(&self.call(path, link::to_json(question)?, timeout).await?)
    }

    pub fn heard_at(&self) -> Option<Time> {
        self.contact.lock().heard_at
    }

    pub fn is_worth_trying(&self) -> bool {
        let failed_at = self.contact.lock().failed_at;
        failed_at.is_none_or(|at| self.clock.monotonic().saturating_sub(at) > GIVEN_UP_FOR)
    }

    /// Has the workers that wait for an enrolment look again.
    pub fn wake(&self) {
        self.woken.send_replace(());
    }

    /// Returns once this computer is the home of an enrolled shop, or false if the process is stopping.
    pub async fn until_home(&self) -> bool {
        loop {
            let mut woken = self.woken.subscribe();
            let standing = self.store.read(|db| Ok((db.is_enrolled()? && db.is_home()?, db.has_company()?)));
            let rest = match standing {
                Ok((true, _)) => return !self.tasks.is_stopping(),
                Ok((false, false)) => None,
                Ok((false, true)) | Err(_) => Some(LOOK_AGAIN_AFTER),
            };
            if !self.tasks.rest(woken.changed(), rest).await {
                return false;
            }
        }
    }

    fn caller(&self) -> Result<Caller<'_>> {
        let tenant_id = self.store.tenant_id();
        let (Enrolment { url, certificate, .. }, sealed, language) = self
            .store
            .read(|db| Ok((find_enrolment(db)?, db.secret(SecretKind::Offices, tenant_id)?, db.profile()?.language)))?;
        let key = sealed.and_then(|sealed| String::from_utf8(self.vault.open(tenant_id, &sealed.value)?).ok());
        let credential = key.ok_or_else(|| Error::conflict("office_key_lost", message!("office-key-lost")))?;
        Ok(Caller { network: &*self.network, address: Address { url, certificate }, credential, language })
    }

    fn note(&self, was_answered: bool) {
        let mut contact = self.contact.lock();
        let is_news = contact.failed_at.is_some() == was_answered;
        contact.heard_at = was_answered.then(|| self.clock.now()).or(contact.heard_at);
        contact.failed_at = (!was_answered).then(|| self.clock.monotonic());
        drop(contact);
        if is_news {
            self.store.signals().announce();
        }
    }
}
