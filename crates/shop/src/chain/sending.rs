//! Sends the office every record that it lacks, with what they come to.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_ledger::{OwnChain, Parcel, Read, Secret, Time};
use sello_runtime::{Result, Store, Tasks};
use tokio::time::{Instant, timeout_at};

use super::{card::Cards, retrying::Retrying, tail::Tail};
use crate::{
    link::{self, Dispatch, Receipt},
    sharing::office_line::{LONG_WAIT, OfficeLine, find_enrolment, unreadable},
};

/// A sale's commits go together.
const GATHERED_FOR: Duration = Duration::from_millis(400);
/// The office hears from a shop at least this often.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const SECRETS_PER_BATCH: u32 = 200;

#[derive(new)]
pub(super) struct Sender {
    store: Store,
    tasks: Tasks,
    line: Arc<OfficeLine>,
    cards: Arc<Cards>,
    tail: Tail,
    #[new(default)]
    pub retrying: Retrying,
    /// The office's last. Without one, the next call only asks for it.
    #[new(default)]
    receipt: Mutex<Option<Receipt>>,
    #[new(default)]
    turn: tokio::sync::Mutex<()>,
}

/// With the number of the last change among them. What is sealed stays in the shop, and the chain's own need not go.
fn secrets_after(db: &Read, had: i64) -> Result<Option<(Vec<Secret>, i64)>> {
    let changes = db.secrets_changed(had, SECRETS_PER_BATCH)?;
    let Some(&(through, _)) = changes.last() else { return Ok(None) };
    let mut secrets = Vec::new();
    for secret in changes.into_iter().filter_map(|(_, secret)| secret) {
        if !secret.kind.is_sealed() && !db.is_managed(secret.id)? {
            secrets.push(secret);
        }
    }
    Ok(Some((secrets, through)))
}

impl Sender {
    pub async fn run(self: Arc<Self>) {
        self.retrying.run(&self.store, &self.tasks, &self.line, || self.round()).await;
    }

    /// `None` until the office has been asked.
    pub fn unsent(&self, db: &Read) -> Result<Option<i64>> {
        let Some(Receipt { heads: theirs, .. }) = self.receipt.lock().clone() else { return Ok(None) };
        let lacking = |(node_id, position): (_, i64)| position.saturating_sub(theirs.position(node_id)).max(0);
        Ok(Some(db.heads()?.positions().map(lacking).sum()))
    }

    /// Whether the office may have records from before a restore that this ledger lacks, made after `since`.
    pub fn may_have_lost(&self, db: &Read, since: Time) -> Result<bool> {
        let began_at = db.node_id()?.get_timestamp().map(|made| made.to_unix().0);
        if began_at.is_some_and(|began_at| i128::from(began_at) < since.timestamp().into()) {
            return Ok(false);
        }
        let theirs = self.receipt.lock().clone();
        theirs.map_or(Ok(true), |theirs| Ok(!db.heads()?.cover(&theirs.heads)))
    }

    /// For a new enrolment.
    pub fn forget(&self) {
        self.receipt.lock().take();
    }

    /// Returns once the office has all that the shop had when it was called. `tell` is given how many records of how many.
    pub async fn catch_up(&self, tell: impl Fn(i64, i64)) -> Result<()> {
        let _one_at_a_time = self.turn.lock().await;
        let goal = self.store.read(|db| Ok(db.heads()?))?;
        loop {
            let receipt = self.send().await.inspect_err(|_| self.forget())?;
            tell(receipt.heads.records(), goal.records());
            if self.store.read(|db| Ok(db.standing_in(&receipt.heads, &receipt.echo)?))? == OwnChain::Forked {
                self.forget();
                return self.tail.send_branch().await;
            }
            self.tail.fetch(&receipt).await?;
            if receipt.heads.cover(&goal) && self.store.read(|db| secrets_after(db, receipt.secrets_had))?.is_none() {
                return Ok(());
            }
        }
    }

    async fn round(&self) -> Result<()> {
        let signals = self.store.signals();
        // History counts under the chain's products only once they have been matched.
        let is_matched = |db: &Read| Ok(find_enrolment(db)?.has.version > 0);
        let due_at = Instant::now() + LONGEST_SILENCE;
        if timeout_at(due_at, signals.until(|| self.store.read(is_matched).unwrap_or(true))).await.is_err() {
            return Ok(());
        }
        self.catch_up(|_, _| {}).await?;
        self.retrying.note(&self.store, None);
        let sent = self.receipt.lock().clone();
        let due_at = Instant::now() + LONGEST_SILENCE;
        loop {
            tokio::time::sleep(GATHERED_FOR).await;
            let version = signals.version();
            if self.store.read(|db| has_news(db, sent.as_ref()))? {
                return Ok(());
            }
            if timeout_at(due_at, signals.until(|| signals.version() != version)).await.is_err() {
                return Ok(());
            }
        }
    }

    async fn send(&self) -> Result<Receipt> {
        let card = self.cards.now()?;
        let last = self.receipt.lock().clone();
        let body = self.store.read_long(|db| {
            let (parcel, secrets) = match &last {
                Some(last) if db.standing_in(&last.heads, &last.echo)? == OwnChain::Whole => {
                    (db.parcel_for(&last.heads)?, secrets_after(db, last.secrets_had)?)
                }
                _ => (Parcel::default(), None),
            };
            let position = db.heads()?.position(card.node_id);
            Ok(link::with_parcel(&Dispatch { card, position, summary: db.summary_of(&parcel)?, secrets }, &parcel)?)
        })?;
        let answer = self.line.call(link::BATCHES, body, LONG_WAIT).await?;
        let receipt: Receipt = serde_json::from_slice(&answer).map_err(|_| unreadable())?;
        *self.receipt.lock() = Some(receipt.clone());
        Ok(receipt)
    }
}

/// A shop that has forked has no receipt, and calls only to be heard.
fn has_news(db: &Read, sent: Option<&Receipt>) -> Result<bool> {
    let Some(Receipt { heads, secrets_had, .. }) = sent else { return Ok(false) };
    Ok(!heads.cover(&db.heads()?) || secrets_after(db, *secrets_had)?.is_some())
}
