//! Putting a shop under a head office, seeing how it stands there, and leaving again.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Message, audit::AuditEvent, message, number::Number};
use sello_ledger::{Edition, Enrolment, Read, Subject, Time};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use super::{
    card::Cards,
    leaving::Leaving,
    listening::{Listener, whole_update},
    matching::MatchPreview,
    sending::Sender,
};
use crate::{
    access::codes::hash_of_code,
    link::{self, Application, Delivered, Inquiry, Update, Welcome},
    network::Network,
    operator::{Manager, Operator, Viewer},
    sharing::{
        office_line::{Caller, OfficeLine, find_enrolment},
        turns::allowance,
    },
    vault::sealing::Vault,
};

/// Tells a repeat of the enrolment that succeeded from one with a new code.
const SPENT_CODE: &str = "enrolment_code";

pub struct OfficeState {
    pub chain_name: String,
    pub url: String,
    /// Of what the office manages. Zero until the products have been matched.
    pub version: i64,
    pub heard_at: Option<Time>,
    /// The records that the office lacks. `None` until it has said, and at a standing till.
    pub unsent: Option<i64>,
    pub trouble: Option<Message>,
    pub allowance: Number,
}

#[derive(new)]
#[new(visibility = "pub(super)")]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub struct Enrolling {
    store: Store,
    vault: Arc<Vault>,
    network: Arc<dyn Network>,
    line: Arc<OfficeLine>,
    cards: Arc<Cards>,
    sender: Arc<Sender>,
    listener: Arc<Listener>,
    leaving: Arc<Leaving>,
}

fn own_products(db: &Read) -> Result<Vec<Delivered>> {
    let mut subjects = Vec::new();
    db.walk_products(|product| {
        subjects.push(Subject::Product(product.id));
        subjects.extend(db.picture_version(product.id)?.map(|_| Subject::Picture(product.id)));
        Ok::<_, Error>(())
    })?;
    Delivered::read_all(db, &subjects)
}

impl Enrolling {
    /// `None` for a shop that is on its own.
    pub fn state(&self, _: &Viewer) -> Result<Option<OfficeState>> {
        self.store.read(|db| {
            let Some(Enrolment { chain_name, url, has, .. }) = db.enrolment()? else { return Ok(None) };
            Ok(Some(OfficeState {
                chain_name,
                url,
                version: has.version,
                heard_at: self.line.heard_at(),
                unsent: self.sender.unsent(db)?,
                trouble: self.sender.retrying.trouble().or(self.listener.retrying.trouble()),
                allowance: db.profile()?.currency.number(allowance(db)?),
            }))
        })
    }

    /// Whether the office manages that product, offer, set of extras, member of staff or customer. The policy goes by
    /// the shop's own id.
    pub fn manages(&self, id: Uuid, _: &Operator) -> Result<bool> {
        self.store.read(|db| Ok(db.is_managed(id)?))
    }

    /// Changes nothing, and leaves the code unspent.
    pub async fn preview(&self, address: &str, code: &str, _: &Manager) -> Result<MatchPreview> {
        let Update { chain_name, items, .. } = chains_products(&self.caller(address, code).await?).await?;
        self.store.read_long(|db| MatchPreview::of(db, chain_name, &items))
    }

    /// The workers do the rest, or [`Self::catch_up`] does. A shop that is enrolled gets a new key this way.
    pub async fn enrol(&self, address: &str, code: &str, by: &Manager) -> Result<()> {
        let code_hash = hex::encode(hash_of_code(code));
        let (enrolment, spent) = self.store.read(|db| Ok((db.enrolment()?, db.working_setting(SPENT_CODE)?)))?;
        if enrolment.is_some() && spent == Some(code_hash.clone()) {
            return Ok(());
        }
        let caller = self.caller(address, code).await?;
        let Update { chain_name, items, .. } = caller.ask(link::PREVIEW, &from_the_start()).await?;
        if let Some(other) = enrolment.filter(|enrolment| enrolment.chain_name != chain_name) {
            return Err(Error::conflict("already_enrolled", message!("office-already", chain = other.chain_name)));
        }
        self.vault.prepare()?;
        let card = self.cards.now()?;
        let application = self.store.read_long(|db| {
            let products = if items.is_empty() { own_products(db)? } else { Vec::new() };
            Ok(Application { shop_id: db.tenant_id(), first_hash: db.first_hash()?, card, products })
        })?;
        let Welcome { chain_name, key, .. } = caller.ask(link::ENROL, &application).await?;
        let sealed = self.vault.seal(self.store.tenant_id(), key.as_bytes())?;
        let (url, certificate) = (caller.address.url, caller.address.certificate);
        self.store.write(|tx| {
            tx.save_enrolment(&Enrolment {
                url,
                certificate,
                chain_name: chain_name.clone(),
                has: Edition::default(),
            })?;
            tx.set_office_key(sealed)?;
            tx.set_working_setting(SPENT_CODE, &code_hash)?;
            tx.audit(by.actor(), AuditEvent::Enrolled { name: chain_name })
        })?;
        self.sender.forget();
        self.line.wake();
        Ok(())
    }

    /// Matches the products, and sends the history. `tell` is given how many records the office has, of how many.
    pub async fn catch_up(&self, tell: impl Fn(i64, i64)) -> Result<()> {
        self.listener.catch_up().await?;
        self.sender.catch_up(tell).await
    }

    /// The office keeps the history, and is first sent the rest of it. `unheard` leaves even if it cannot be told.
    pub async fn leave(&self, unheard: bool, by: &Manager) -> Result<()> {
        self.store.read(|db| find_enrolment(db).and(Ok(db.require_home()?)))?;
        let told = async {
            match self.sender.catch_up(|_, _| {}).await {
                Ok(()) | Err(Error::Conflict { code: link::LEFT, .. }) => self.leaving.tell_office().await,
                Err(error) => Err(error),
            }
        };
        let own_cards = told.await.or_else(|error| if unheard { Ok(Vec::new()) } else { Err(error) })?;
        match self.leaving.record(&own_cards, by.actor()) {
            // The worker has heard of it first.
            Err(Error::Conflict { code: "not_enrolled", .. }) => Ok(()),
            left => left,
        }
    }

    async fn caller(&self, address: &str, code: &str) -> Result<Caller<'_>> {
        let language = self.store.read(|db| Ok(db.require_home().and(db.profile())?.language))?;
        Caller::with_code(&*self.network, address, code, language).await
    }
}

fn from_the_start() -> Inquiry {
    Inquiry { has: Edition::default(), dealt_with: None }
}

async fn chains_products(caller: &Caller<'_>) -> Result<Update> {
    whole_update(from_the_start(), |inquiry| async move { caller.ask(link::PREVIEW, &inquiry).await }).await
}
