//! The home's side of joining: a pairing code is spent on a place in the shop.

use std::sync::Arc;

use derive_new::new;
use sello_core::{actor::Agent, audit::AuditEvent, limits, message};
use sello_engine::{Inheritance, Series, computer_name};
use sello_ledger::{Computer, Listener, Read, Roll, Till, Time};
use sello_runtime::{Error, Result, Store, Tx};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use uuid::Uuid;

use super::{letter::Speaks, post::Post, seal::KeyPair, warrants};
use crate::{lookup::find_till, vault::sealing::Vault};

#[derive(Serialize, Deserialize)]
pub struct Application {
    pub(crate) speaks: Speaks,
    pub(crate) code: String,
    pub(crate) computer_id: Uuid,
    #[serde(with = "hex::serde")]
    pub(crate) public_key: Vec<u8>,
}

/// It holds nothing secret, so it is given again to whoever repeats the application.
#[derive(Clone, Serialize, Deserialize)]
pub struct Welcome {
    pub(crate) tenant_id: Uuid,
    pub(crate) home_id: Uuid,
    #[serde(with = "hex::serde")]
    pub(crate) public_key: Vec<u8>,
}

#[derive(new)]
pub(crate) struct Admission {
    store: Store,
    vault: Arc<Vault>,
    post: Arc<Post>,
    series: Arc<Series>,
    /// Is told when the shop has a new computer.
    joined: Arc<Notify>,
}

impl Admission {
    /// For an applicant whose answer was lost, or whose copy was cut short.
    pub fn welcome_again(&self, application: &Application) -> Result<Option<Welcome>> {
        self.store.read(|db| {
            let is_applicant =
                |it: &Computer| it.id == application.computer_id && it.public_key == application.public_key;
            let has_joined = db.computers()?.working().any(is_applicant);
            has_joined.then(|| self.welcome(db)).transpose()
        })
    }

    /// `None` if the code is no longer good. A refusal leaves it unspent.
    pub fn admit(&self, application: &Application, code_hash: &[u8], now: Time) -> Result<Option<Welcome>> {
        self.vault.prepare()?;
        let welcome = self.store.write(|tx| {
            let Some(till_id) = tx.till_of_sign_in(code_hash, now)? else { return Ok(None) };
            check_may_admit(tx, application)?;
            tx.spend_sign_in(code_hash, now)?;
            if !tx.has_company()? {
                self.enter_itself(tx)?;
            }
            let Application { computer_id, public_key, .. } = application;
            let (own_id, key_pair) = (tx.computer_id()?, self.post.key_pair(tx)?);
            let seal = key_pair.seal_with(public_key, tx.tenant_id(), own_id, *computer_id);
            seal.map_err(|_| Error::invalid("invalid_request", message!("computer-answer-unreadable")))?;
            let till = self.till_to_give(tx, till_id)?;
            let series = Some(self.series.give_block(tx, &till)?);
            let sponsor = Some((own_id, warrants::sign(&key_pair, tx.tenant_id(), *computer_id, public_key)?));
            tx.add_computer(&Computer { series, sponsor, ..computer(tx, *computer_id, till.id, public_key.clone()) })?;
            tx.audit(&Agent::PairingCode.into(), AuditEvent::ComputerJoined { name: till.name })?;
            self.welcome(tx).map(Some)
        })?;
        self.joined.notify_one();
        Ok(welcome)
    }

    fn welcome(&self, db: &Read) -> Result<Welcome> {
        Ok(Welcome {
            tenant_id: db.tenant_id(),
            home_id: db.computer_id()?,
            public_key: self.post.key_pair(db)?.public_key()?,
        })
    }

    /// A shop's only computer needs no key until it has company.
    fn enter_itself(&self, tx: &Tx) -> Result<()> {
        let private_key: [u8; 32] = tx.random()?;
        let own = computer(tx, tx.computer_id()?, find_till(tx, None)?.id, KeyPair::new(&private_key)?.public_key()?);
        tx.add_computer(&Computer { epoch: Some(0), ..own })?;
        Ok(tx.set_private_key(self.vault.seal(tx.tenant_id(), &private_key)?)?)
    }

    /// The home keeps its own till, so a code for that one adds another.
    fn till_to_give(&self, tx: &Tx, till_id: Uuid) -> Result<Till> {
        if till_id == find_till(tx, None)?.id {
            return add_numbered_till(tx, &self.series);
        }
        let till = find_till(tx, Some(till_id))?;
        if !tx.charges_on_basket(till.id)?.is_empty() || !tx.basket(till.id)?.cart.part_payments.is_empty() {
            return Err(Error::conflict("part_paid", message!("join-till-being-paid", till = till.name)));
        }
        Ok(till)
    }
}

pub(super) fn add_numbered_till(tx: &Tx, series: &Series) -> Result<Till> {
    let name = message!("numbered-till-name", number = (tx.tills_in_shop()?.len() + 1).to_string());
    series.give_next(tx, tx.new_id()?, name.render(tx.profile()?.language))
}

fn computer(tx: &Tx, id: Uuid, till_id: Uuid, public_key: Vec<u8>) -> Computer {
    Computer {
        id,
        till_id,
        public_key,
        sponsor: None,
        series: None,
        epoch: None,
        retirement: None,
        roll: Roll::default(),
        listener: Listener::default(),
        joined_at: tx.now(),
    }
}

fn check_may_admit(db: &Read, application: &Application) -> Result<()> {
    let computers = db.computers()?;
    let refuse = |message| Err(Error::conflict("cannot_join", message));
    if let Some(objection) = application.speaks.objection_to_joining() {
        return refuse(objection);
    }
    if !db.is_home()? {
        let home = computers.home().map_or(Ok(String::new()), |home| computer_name(db, home.id))?;
        return refuse(message!("join-not-home", computer = home));
    }
    if Inheritance::of(db)?.awaits_retirement() {
        return refuse(message!("predecessor-unretired"));
    }
    if computers.working().count() >= limits::COMPUTERS_PER_TENANT {
        return refuse(message!("too-many-computers", most = limits::COMPUTERS_PER_TENANT));
    }
    if db.is_slot_taken(application.computer_id)? {
        return refuse(message!("join-id-taken"));
    }
    Ok(())
}
