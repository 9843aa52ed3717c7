//! Answers the calls of the shop's other computers.

use std::sync::Arc;

use derive_new::new;
use sello_core::message;
use sello_engine::{AuthorityLink, Inheritance, computer_name};
use sello_ledger::{Retirement, Waymarks};
use sello_runtime::{Error, Host, Result, Store, Tasks};
use uuid::Uuid;

use super::{
    intake::Intake,
    letter::{Ask, HandOver, Heir, Letter, Note, PassedEdit},
    post::Post,
    seal::{Credential, Seal},
};
use crate::{
    operator::Operator,
    sharing::contacts::{Contacts, LONGEST_SILENCE},
};

/// A computer of the shop's that has proved who it is. It may be a retired one.
pub struct Peer(Seal);

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Answering {
    store: Store,
    host: Arc<dyn Host>,
    tasks: Tasks,
    post: Arc<Post>,
    contacts: Arc<Contacts>,
    intake: Arc<Intake>,
    link: Arc<AuthorityLink>,
}

impl Answering {
    /// `None` for a stranger.
    pub(crate) fn recognise(&self, credential: &Credential) -> Result<Option<Peer>> {
        let known = self.post.seal_for(credential.computer_id)?;
        let seal = known.map_or_else(|| self.post.seal_by_warrant(credential), |seal| Ok(Some(seal)))?;
        let Some(seal) = seal else { return Ok(None) };
        Ok(seal.proves(credential)?.then_some(Peer(seal)))
    }

    /// `carry_out` makes an edit that the peer passes on, and gives its status and body.
    pub async fn answer<F: Future<Output = (u16, Vec<u8>)>>(
        &self,
        Peer(seal): Peer,
        sealed: &[u8],
        carry_out: impl FnOnce(PassedEdit, Operator, Vec<u8>) -> F,
    ) -> Result<Vec<u8>> {
        let garbled = || Error::invalid("invalid_request", message!("computer-answer-unreadable"));
        let (plain, mark) = seal.open_call(sealed).ok_or_else(garbled)?;
        self.check_may_speak()?;
        let from = seal.peer_id;
        let retirement =
            self.store.read(|db| Ok(db.computers()?.get(from).and_then(|peer| peer.retirement.clone())))?;
        let answer = match (Note::read(&plain), retirement) {
            (Ok((Note::Letter(letter), payload)), Some(retirement)) if !retirement.is_shut_out => {
                self.answer_retired(from, &letter, payload)?
            }
            (Ok((Note::Branch(waymarks), payload)), None | Some(Retirement { is_shut_out: false, .. })) => {
                self.answer_forked(from, &waymarks, payload)?
            }
            (_, Some(_)) => Note::Retired(HandOver::Nothing).with(&[])?,
            (Ok((Note::Letter(letter), payload)), None) => self.answer_letter(from, *letter, payload).await?,
            (Ok((Note::Edit(edit), body)), None) if self.is_working(from)? => {
                let by = Operator::passed_on(edit.actor.clone(), edit.may_manage);
                let (status, body) = carry_out(edit, by, body.to_vec()).await;
                Note::Edited { status }.with(&body)?
            }
            (Ok(_), None) => Note::NotUnderstood.with(&[])?,
            (Err(why), None) => {
                self.contacts.fail(from, why.explain(&self.store.read(|db| computer_name(db, from))?));
                Note::NotUnderstood.with(&[])?
            }
        };
        seal.close_answer(&*self.host, &mark, &answer)
    }

    /// A copy must not pass for the computer that it was made from, nor a dismissed one for a part of the shop.
    fn check_may_speak(&self) -> Result<()> {
        self.store.read(|db| {
            sello_engine::check_in_service(db)?;
            if Inheritance::of(db)?.awaits_retirement() {
                return Err(Error::conflict("predecessor_unretired", message!("predecessor-unretired")));
            }
            Ok(())
        })
    }

    async fn answer_letter(&self, from: Uuid, mut letter: Letter, payload: &[u8]) -> Result<Vec<u8>> {
        if self.store.read(|db| Ok(db.is_succeeded(letter.node_id)?))? {
            return self.answer_retired(from, &letter, payload);
        }
        self.intake.take(from, &mut letter, payload).inspect_err(|error| self.contacts.fail(from, error.message()))?;
        // One that has only shown its warrants is given nothing until the record of its joining has arrived.
        let is_working = self.is_working(from)?;
        if letter.ask == Ask::Listen && is_working {
            let news = tokio::time::timeout(LONGEST_SILENCE, self.post.until_news_for(from));
            self.tasks.unless_stopping(news).await;
            // It may have been retired meanwhile, and is then given nothing more.
            if !self.is_working(from)? {
                return Note::Retired(HandOver::Nothing).with(&[]);
            }
        }
        self.post.write(from, Ask::Tell, letter.ask != Ask::Tell && is_working, self.link.silence_left()?)
    }

    fn is_working(&self, id: Uuid) -> Result<bool> {
        self.store.read(|db| Ok(db.computers()?.is_working(id)))
    }

    /// Only the home takes its records, so that every ledger gets them in one order with the home's own.
    fn answer_retired(&self, from: Uuid, letter: &Letter, payload: &[u8]) -> Result<Vec<u8>> {
        if let Some(elsewhere) = self.where_to_hand_over()? {
            return Note::Retired(elsewhere).with(&[]);
        }
        self.intake.take_handed_over(from, &letter.heads, payload)?;
        let (heads, echo) = self.store.read(|db| Ok((db.heads()?, db.echo(&letter.heads, letter.node_id)?)))?;
        Note::Retired(HandOver::After { heads, echo }).with(&[])
    }

    fn answer_forked(&self, from: Uuid, waymarks: &Waymarks, payload: &[u8]) -> Result<Vec<u8>> {
        if let Some(elsewhere) = self.where_to_hand_over()? {
            return Note::Retired(elsewhere).with(&[]);
        }
        Note::BranchKept { through: self.intake.take_branch(from, waymarks, payload)? }.with(&[])
    }

    /// `None` on the home itself.
    fn where_to_hand_over(&self) -> Result<Option<HandOver>> {
        let (is_home, home) = self.store.read(|db| Ok((db.is_home()?, db.computers()?.home().cloned())))?;
        let heir = home.map(|it| Heir { computer_id: it.id, public_key: it.public_key, listener: it.listener });
        Ok((!is_home).then(|| heir.map_or(HandOver::Nothing, HandOver::To)))
    }
}
