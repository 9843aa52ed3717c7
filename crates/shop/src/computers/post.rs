//! Writes this computer's letters, and remembers what each of the others is known to have.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use sello_core::message;
use sello_ledger::{Heads, Parcel, Read, SecretKind};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use super::{
    letter::{Ask, HandOver, Heir, Letter, Note, RELEASE},
    own_branch::OwnBranch,
    seal::{Credential, KeyPair, Seal},
    secrets::{Secrets, SecretsCursor},
    warrants,
};
use crate::{
    services::Services,
    sharing::contacts::{Contacts, Report},
    vault::sealing::Vault,
};

/// A busy till's commits go together, so that passing them on costs its sales next to nothing.
const GATHERING: Duration = Duration::from_millis(400);

const PASSED_ON: &str = "passed_on";

/// From a computer's last letter.
#[derive(Clone, Default)]
struct Known {
    node_id: Uuid,
    heads: Heads,
    secrets_had: Option<SecretsCursor>,
    /// The parked baskets that it was last told of.
    parked: Vec<Uuid>,
    /// The last parcel for it left records behind.
    has_backlog: bool,
}

pub(crate) struct Post {
    store: Store,
    vault: Arc<Vault>,
    contacts: Arc<Contacts>,
    secrets: Secrets,
    known: Mutex<BTreeMap<Uuid, Known>>,
    seals: Mutex<BTreeMap<Uuid, Seal>>,
    /// Whom this computer was told to hand over to, once it was retired.
    heir: Mutex<Option<Heir>>,
    pub branch: OwnBranch,
}

impl Post {
    pub fn new(store: Store, contacts: Arc<Contacts>, services: &Services) -> Self {
        let secrets = Secrets::new(store.clone(), services.vault.clone(), services.demo_authority.clone());
        Self {
            store,
            vault: services.vault.clone(),
            contacts,
            secrets,
            known: Mutex::default(),
            seals: Mutex::default(),
            heir: Mutex::default(),
            branch: OwnBranch::default(),
        }
    }

    /// `None` for a computer that is not the shop's.
    pub fn seal_for(&self, peer_id: Uuid) -> Result<Option<Seal>> {
        if let Some(seal) = self.seals.lock().get(&peer_id) {
            return Ok(Some(seal.clone()));
        }
        let seal = self.store.read(|db| {
            let heir = self.heir().filter(|heir| heir.computer_id == peer_id).map(|heir| heir.public_key);
            self.seal_with(db, peer_id, db.computers()?.get(peer_id).map(|peer| peer.public_key.clone()).or(heir))
        })?;
        self.seals.lock().extend(seal.clone().map(|seal| (peer_id, seal)));
        Ok(seal)
    }

    /// For a computer whose joining this one has not heard of.
    pub fn seal_by_warrant(&self, Credential { computer_id, warrants, .. }: &Credential) -> Result<Option<Seal>> {
        self.store.read(|db| {
            self.seal_with(db, *computer_id, warrants::key_of(*computer_id, warrants, db.tenant_id(), &db.computers()?))
        })
    }

    fn seal_with(&self, db: &Read, peer_id: Uuid, public_key: Option<Vec<u8>>) -> Result<Option<Seal>> {
        let own_id = db.computer_id()?;
        let Some(public_key) = public_key.filter(|_| peer_id != own_id) else { return Ok(None) };
        self.key_pair(db)?.seal_with(&public_key, db.tenant_id(), own_id, peer_id).map(Some)
    }

    /// They are empty once that computer is known to have records of this one.
    pub fn warrants_for(&self, to: Uuid) -> Result<Vec<u8>> {
        self.store.read(|db| match self.heads_of(to).position(db.computer_id()?) {
            0 => warrants::own(db),
            _ => Ok(Vec::new()),
        })
    }

    pub fn heir(&self) -> Option<Heir> {
        self.heir.lock().clone()
    }

    pub fn note_hand_over(&self, from: Uuid, hand_over: HandOver) {
        match hand_over {
            HandOver::After { heads, .. } => self.note_heads(from, heads),
            HandOver::To(heir) => *self.heir.lock() = Some(heir),
            HandOver::Nothing => {}
        }
    }

    /// As far as is known.
    pub fn heads_of(&self, computer_id: Uuid) -> Heads {
        self.known.lock().get(&computer_id).map(|known| known.heads.clone()).unwrap_or_default()
    }

    /// Fails if this computer cannot prove who it is.
    pub fn check_key(&self, db: &Read) -> Result<()> {
        if self.seals.lock().is_empty() { self.key_pair(db).map(drop) } else { Ok(()) }
    }

    pub fn key_pair(&self, db: &Read) -> Result<KeyPair> {
        let sealed = db.secret(SecretKind::Computers, db.computer_id()?)?;
        match sealed.and_then(|sealed| self.vault.open(db.tenant_id(), &sealed.value)) {
            Some(private_key) => KeyPair::new(&private_key),
            None if self.vault.is_locked() => Err(Error::conflict("keychain_locked", message!("keychain-locked"))),
            None => Err(Error::conflict("computer_key_lost", message!("computer-key-lost"))),
        }
    }

    /// With `gives`, it carries what the other is known to lack. `silence` is the authority's.
    pub fn write(&self, to: Uuid, ask: Ask, gives: bool, silence: Duration) -> Result<Vec<u8>> {
        let known = self.known.lock().get(&to).cloned();
        let (letter, parcel) = self.store.read_long(|db| {
            let taker = known.as_ref().filter(|_| gives);
            let parcel = taker.map_or(Ok(Parcel::default()), |known| db.parcel_for(&known.heads))?;
            let may_have_secrets = !parcel.is_full() && db.dismissal()?.is_none();
            let secrets =
                taker.filter(|_| may_have_secrets).map(|known| self.secrets.page_after(db, known.secrets_had));
            let heads = db.heads()?;
            let letter = Letter {
                node_id: db.node_id()?,
                ask,
                echo: known.as_ref().map_or(Ok(Heads::default()), |known| db.echo(&known.heads, known.node_id))?,
                secrets_had: self.secrets.had_of(db, to)?,
                secrets: secrets.transpose()?.flatten(),
                reports: self.reports_for(db, &heads, to)?,
                heads,
                silence,
            };
            Ok((letter, parcel))
        })?;
        if let Some(known) = self.known.lock().get_mut(&to) {
            known.parked = parked_in(&letter.reports);
            known.has_backlog = if gives { parcel.is_full() } else { known.has_backlog };
        }
        Note::Letter(Box::new(letter)).with(&parcel.to_bytes()?)
    }

    /// Notes what the sender has, and what it says of itself and the others.
    pub fn note(&self, from: Uuid, letter: &mut Letter) -> Result<()> {
        self.note_heads(from, letter.heads.clone());
        if let Some(known) = self.known.lock().get_mut(&from) {
            known.node_id = letter.node_id;
            known.secrets_had = letter.secrets_had;
        }
        let (own_id, computers) = self.store.read(|db| Ok((db.computer_id()?, db.computers()?)))?;
        let mut reports = std::mem::take(&mut letter.reports);
        reports.retain(|report| report.computer_id != own_id && computers.is_working(report.computer_id));
        self.contacts.hear(from, reports);
        Ok(())
    }

    fn note_heads(&self, of: Uuid, heads: Heads) {
        self.known.lock().entry(of).or_default().heads = heads;
    }

    /// After the letter's records. Returns whether the credentials came.
    pub fn take_secrets(&self, from: Uuid, letter: &mut Letter) -> Result<bool> {
        match letter.secrets.take() {
            Some(page) if self.store.read(|db| Ok(db.heads()?))?.cover(&letter.heads) => self.secrets.take(from, page),
            _ => Ok(false),
        }
    }

    /// Whether a letter would bring that computer something.
    pub fn has_news_for(&self, to: Uuid) -> Result<bool> {
        let Some(known) = self.known.lock().get(&to).cloned() else { return Ok(true) };
        self.store.read(|db| {
            let heads = db.heads()?;
            Ok(!known.heads.cover(&heads)
                || parked_in(&self.reports_for(db, &heads, to)?) != known.parked
                || self.secrets.page_after(db, known.secrets_had)?.is_some())
        })
    }

    /// Returns once one would. A little is let gather first, unless there is a backlog or a cashier waits for a hold.
    pub async fn until_news_for(&self, to: Uuid) -> Result<()> {
        let signals = self.store.signals();
        let is_urgent = || {
            let has_backlog = self.known.lock().get(&to).is_some_and(|known| known.has_backlog);
            has_backlog || self.store.read(|db| self.has_hold_under_way(db)).unwrap_or(false)
        };
        loop {
            let _ = tokio::time::timeout(GATHERING, signals.until(is_urgent)).await;
            let seen = signals.version();
            if self.has_news_for(to)? {
                return Ok(());
            }
            signals.until(|| signals.version() != seen).await;
        }
    }

    fn has_hold_under_way(&self, db: &Read) -> Result<bool> {
        let own_id = db.computer_id()?;
        Ok(db.holds()?.iter().any(|hold| hold.computer_id == own_id || self.contacts.is_in_reach(hold.computer_id)))
    }

    /// This node's records that no other computer is known to have.
    pub fn unsent(&self, db: &Read) -> Result<i64> {
        self.unsent_up_to(db, db.heads()?.position(db.node_id()?))
    }

    fn unsent_up_to(&self, db: &Read, position: i64) -> Result<i64> {
        Ok((position - self.passed_on(db)?).max(0))
    }

    /// Stores how far the others have this node's records, so that a restart knows.
    pub fn remember(&self) -> Result<()> {
        let (stored, now) = self.store.read(|db| Ok((db.working_setting(PASSED_ON)?, self.passed_on(db)?)))?;
        if stored != Some(now) {
            self.store.write_unannounced(|tx| Ok(tx.set_working_setting(PASSED_ON, &now)?))?;
        }
        Ok(())
    }

    fn passed_on(&self, db: &Read) -> Result<i64> {
        let node_id = db.node_id()?;
        let furthest = self.known.lock().values().map(|known| known.heads.position(node_id)).max();
        Ok(furthest.max(db.working_setting(PASSED_ON)?).unwrap_or(0))
    }

    fn reports_for(&self, db: &Read, heads: &Heads, to: Uuid) -> Result<Vec<Report>> {
        let node_id = db.node_id()?;
        let position = heads.position(node_id);
        let own = Report {
            computer_id: db.computer_id()?,
            release: RELEASE.to_owned(),
            node: (node_id, position),
            unsent: self.unsent_up_to(db, position)?,
            parked: db.parked()?,
            age: Duration::ZERO,
        };
        // Word that went round in a ring would seem younger after each delay on the way.
        let of_others = if db.is_home()? { self.contacts.in_reach() } else { Vec::new() };
        Ok(of_others.into_iter().filter(|report| report.computer_id != to).chain([own]).collect())
    }
}

fn parked_in(reports: &[Report]) -> Vec<Uuid> {
    reports.iter().flat_map(|report| &report.parked).map(|parked| parked.id).collect()
}
