//! One call to another of the shop's computers, at whichever address it is to be found.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{Message, language::Language, message};
use sello_engine::{AuthorityLink, Inheritance, computer_name};
use sello_ledger::{IdempotentRequest, Read, Write};
use sello_runtime::{Error, Host, Result, Store};
use uuid::Uuid;

use super::{
    intake::Intake,
    letter::{Ask, Note, PassedEdit},
    post::Post,
    seal::Seal,
};
use crate::network::{Address, Call, Network, PEERS_PATH, refusal_in};
use crate::sharing::contacts::{Contacts, LONGEST_SILENCE};

/// Where each computer last answered, or was said to be.
const ADDRESSES: &str = "addresses";
/// Beyond the time for which a call may be kept waiting for news.
pub(crate) const ANSWER_WAIT: Duration = LONGEST_SILENCE.saturating_add(Duration::from_secs(4));
/// An import of the largest catalogue takes about a minute.
const EDIT_WAIT: Duration = Duration::from_secs(5 * 60);
/// Two computers that still have news after this many swaps are simply busy.
const SWAPS_AT_ONCE: usize = 4;

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Calling {
    store: Store,
    host: Arc<dyn Host>,
    network: Arc<dyn Network>,
    post: Arc<Post>,
    contacts: Arc<Contacts>,
    intake: Arc<Intake>,
    link: Arc<AuthorityLink>,
}

fn addresses(db: &Read) -> Result<BTreeMap<Uuid, Address>> {
    Ok(db.working_setting(ADDRESSES)?.unwrap_or_default())
}

pub(crate) fn save_address(tx: &Write, computer_id: Uuid, address: Address) -> Result<()> {
    let mut all = addresses(tx)?;
    all.insert(computer_id, address);
    Ok(tx.set_working_setting(ADDRESSES, &all)?)
}

pub(super) fn last_address(db: &Read, computer_id: Uuid) -> Result<Option<Address>> {
    Ok(addresses(db)?.remove(&computer_id))
}

pub(crate) fn unanswered(why: Message) -> Error {
    Error::conflict("computer_unreachable", why)
}

/// Returns the opened answer.
pub(crate) async fn call_sealed(
    network: &dyn Network,
    host: &(dyn Host + 'static),
    (seal, warrants): (&Seal, &[u8]),
    address: &Address,
    plain: &[u8],
    language: Language,
    timeout: Duration,
) -> Result<Vec<u8>> {
    let (body, mark) = seal.close_call(host, plain)?;
    let call = Call { path: PEERS_PATH, credential: seal.credential(warrants)?, body, language, timeout };
    match network.call(address, call).await.map_err(unanswered)? {
        (200, sealed) => {
            seal.open_answer(&mark, &sealed).ok_or_else(|| unanswered(message!("computer-answer-unreadable")))
        }
        (_, refusal) => Err(unanswered(message!("computer-refuses", words = refusal_in(&refusal)))),
    }
}

impl Calling {
    /// Returns whether that computer has more to give.
    pub(crate) async fn call(&self, to: Uuid, ask: Ask) -> Result<bool> {
        let letter = || self.post.write(to, ask, ask != Ask::Listen, self.link.silence_left()?);
        self.try_call(to, letter).await.inspect_err(|error| self.contacts.fail(to, error.message()))
    }

    /// Sends the next of what this computer has recorded since it forked.
    pub(crate) async fn offer_branch(&self, to: Uuid) -> Result<()> {
        self.try_call(to, || self.store.read_long(|db| self.post.branch.next_note(db))).await.map(drop)
    }

    /// Returns whether there is still something to swap.
    pub(crate) async fn swap(&self, with: Uuid) -> Result<bool> {
        for _ in 0..SWAPS_AT_ONCE {
            if !self.call(with, Ask::Swap).await? && !self.post.has_news_for(with)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Has the home make the change, and returns its answer's status and body once this ledger shows the change too.
    pub async fn pass_edit(&self, edit: PassedEdit, body: &[u8]) -> Result<(u16, Vec<u8>)> {
        let (home_id, computer) = self.store.read(|db| {
            sello_engine::check_in_service(db)?;
            let home_id = db.computers()?.home().map(|home| home.id).unwrap_or_default();
            Ok((home_id, computer_name(db, home_id)?))
        })?;
        // The edit may be about something that was made here a moment ago.
        if self.contacts.failure(home_id).is_some() || self.swap(home_id).await.is_err() {
            return Err(Error::conflict("home_away", message!("home-away", computer = computer)));
        }
        let unsure = || Error::conflict("home_silent", message!("home-silent", computer = &computer));
        let address = self.store.read(|db| last_address(db, home_id))?.ok_or_else(unsure)?;
        let answer =
            self.send_to(home_id, &address, &Note::Edit(edit).with(body)?, EDIT_WAIT).await.map_err(|_| unsure())?;
        let Ok((Note::Edited { status }, body)) = Note::read(&answer) else { return Err(unsure()) };
        // It is saved, so a failure to fetch it now is no failure of the edit.
        let _ = self.swap(home_id).await;
        Ok((status, body.to_vec()))
    }

    /// For a computer that cannot be found by name. The address is kept only if that very computer answers there.
    pub(crate) async fn call_at(&self, to: Uuid, typed: &str) -> Result<()> {
        let address = self.network.look_at(typed).await.map_err(unanswered)?;
        let letter = self.post.write(to, Ask::Tell, false, Duration::ZERO)?;
        let answer = self.send_to(to, &address, &letter, ANSWER_WAIT).await?;
        self.store.write(|tx| save_address(tx, to, address))?;
        self.take_answer(to, &answer).map(drop)
    }

    async fn try_call(&self, to: Uuid, write: impl Fn() -> Result<Vec<u8>>) -> Result<bool> {
        if self.store.read(Inheritance::of)?.awaits_retirement() {
            return Err(unanswered(message!("predecessor-unretired")));
        }
        let last = self.store.read(|db| last_address(db, to))?;
        let mut first_failure = None;
        for address in self.addresses_of(to, last.clone()).await? {
            // Anew for each address, since a letter is taken to say how things stand now.
            let letter = write()?;
            match self.send_to(to, &address, &letter, ANSWER_WAIT).await {
                Ok(answer) => {
                    if last.as_ref() != Some(&address) {
                        IdempotentRequest::set_aside(|| self.store.write(|tx| save_address(tx, to, address)))?;
                    }
                    return self.take_answer(to, &answer);
                }
                Err(error) => {
                    // The screens need not wait for the other addresses to fail too.
                    self.contacts.fail(to, error.message());
                    first_failure.get_or_insert(error);
                }
            }
        }
        Err(first_failure.unwrap_or_else(|| unanswered(message!("computer-not-listening"))))
    }

    async fn send_to(&self, to: Uuid, address: &Address, plain: &[u8], timeout: Duration) -> Result<Vec<u8>> {
        let seal = self.post.seal_for(to)?.ok_or_else(|| unanswered(message!("computer-not-listening")))?;
        let warrants = self.post.warrants_for(to)?;
        let language = self.store.read(|db| Ok(db.profile()?.language))?;
        call_sealed(&*self.network, &*self.host, (&seal, &warrants), address, plain, language, timeout).await
    }

    fn take_answer(&self, from: Uuid, answer: &[u8]) -> Result<bool> {
        match Note::read(answer) {
            Ok((Note::Letter(mut letter), payload)) => {
                // An earlier node of that computer, which does not know that it has a successor.
                if self.store.read(|db| Ok(db.is_succeeded(letter.node_id)?))? {
                    return Err(unanswered(message!("computer-not-listening")));
                }
                self.intake.take(from, &mut letter, payload)
            }
            Ok((Note::Retired(hand_over), _)) => {
                self.intake.take_dismissal(&hand_over)?;
                self.post.note_hand_over(from, hand_over);
                Ok(false)
            }
            Ok((Note::BranchKept { through }, _)) => {
                self.post.branch.note_kept(through);
                Ok(false)
            }
            Ok(_) => Err(unanswered(message!("computer-answer-unreadable"))),
            Err(why) => Err(unanswered(why.explain(&self.store.read(|db| computer_name(db, from))?))),
        }
    }

    /// The likeliest first. It is looked for by name only once a call has failed.
    async fn addresses_of(&self, computer_id: Uuid, last: Option<Address>) -> Result<Vec<Address>> {
        let listener = self.store.read(|db| Ok(db.computers()?.get(computer_id).map(|it| it.listener.clone())))?;
        let heir = self.post.heir().filter(|heir| heir.computer_id == computer_id);
        let listener = heir.map(|heir| heir.listener).or(listener).unwrap_or_default();
        let certificate = match &last {
            Some(last) if listener.certificate.is_empty() => last.certificate.clone(),
            _ => listener.certificate,
        };
        let at = |url| Address { url, certificate: certificate.clone() };
        let mut known: Vec<Address> = last.into_iter().chain(listener.urls.into_iter().map(at)).collect();
        if known.is_empty() {
            // Its listener has not been heard of. The seal still tells whether it is the one that answers.
            let neighbours: Vec<Address> = self.store.read(addresses)?.into_values().collect();
            for url in self.network.find(computer_id, &neighbours) {
                known.extend(self.network.look_at(&url).await);
            }
        } else if self.contacts.failure(computer_id).is_some() {
            known.extend(self.network.find(computer_id, &known).into_iter().map(at));
        }
        let mut distinct = Vec::new();
        for address in known {
            if !distinct.contains(&address) {
                distinct.push(address);
            }
        }
        Ok(distinct)
    }
}
