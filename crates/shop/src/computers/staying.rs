//! Keeps this computer in touch. A standing till stays on the line to its home, and calls the others while that is away.
//! The home calls only those that have gone quiet, which is also how it learns that it is the home no longer.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use derive_new::new;
use sello_ledger::Dismissal;
use sello_runtime::{Result, Store, Tasks};
use tokio::task::JoinSet;
use uuid::Uuid;

use super::{calling::Calling, letter::Ask, post::Post};
use crate::sharing::contacts::Contacts;

/// After a break, and between swaps with another till.
const RETRY_GAP: Duration = Duration::from_secs(1);
/// For a computer that is probably off.
const LONG_GAP: Duration = Duration::from_secs(5);
/// The most that the queue waits after a start, for word that this computer is retired or was put back.
const WAIT_AT_START: Duration = Duration::from_millis(1_500);
/// Keeps two computers that cannot agree from calling each other without pause.
const SHORTEST_GAP: Duration = Duration::from_millis(5);

#[derive(new)]
pub(crate) struct Staying {
    store: Store,
    tasks: Tasks,
    post: Arc<Post>,
    contacts: Arc<Contacts>,
    calling: Arc<Calling>,
}

/// What this computer does about one of the others.
#[derive(PartialEq)]
enum Duty {
    StayOnLine,
    Swap {
        gap: Duration,
    },
    /// This computer is retired, and may have records that the shop lacks.
    HandOver,
    /// It has forked, and the home lacks some of what it has recorded since.
    OfferBranch,
    Nothing,
    /// For good.
    Forget,
}

impl Staying {
    /// Returns when every other computer has answered or failed to, or soon.
    pub async fn meet_at_start(self: &Arc<Self>) {
        let mut calls = JoinSet::new();
        for id in self.others().unwrap_or_default() {
            let calling = self.calling.clone();
            calls.spawn(async move { calling.call(id, Ask::Tell).await });
        }
        let _ = tokio::time::timeout(WAIT_AT_START, calls.join_all()).await;
    }

    pub async fn run(self: Arc<Self>) {
        let mut tended = BTreeSet::new();
        loop {
            for id in self.others().unwrap_or_default() {
                if tended.insert(id) {
                    let staying = self.clone();
                    self.tasks.spawn(async move { staying.tasks.unless_stopping(staying.tend(id)).await });
                }
            }
            if !self.tasks.pause(LONG_GAP).await {
                break;
            }
        }
    }

    fn others(&self) -> Result<Vec<Uuid>> {
        self.store.read(|db| {
            let own_id = db.computer_id()?;
            let heir_id = self.post.heir().map(|heir| heir.computer_id);
            Ok(db.computers()?.working().map(|it| it.id).chain(heir_id).filter(|id| *id != own_id).collect())
        })
    }

    async fn tend(&self, id: Uuid) {
        loop {
            let gap = match self.duty(id).unwrap_or(Duty::Nothing) {
                Duty::Forget => break,
                Duty::Nothing => RETRY_GAP,
                Duty::StayOnLine => {
                    if let Err(error) = self.stay_on_line(id).await {
                        tracing::debug!(%error, "the home is out of reach");
                    }
                    RETRY_GAP
                }
                Duty::Swap { gap } => match self.calling.swap(id).await {
                    Ok(true) => SHORTEST_GAP,
                    Ok(false) => RETRY_GAP,
                    Err(_) => gap,
                },
                Duty::HandOver => self.hand_over(id).await.unwrap_or(LONG_GAP),
                Duty::OfferBranch => self.offer_branch(id).await.unwrap_or(LONG_GAP),
            };
            tokio::time::sleep(gap).await;
        }
    }

    fn duty(&self, id: Uuid) -> Result<Duty> {
        self.store.read(|db| {
            let computers = db.computers()?;
            let home_id = computers.home().map(|home| home.id);
            Ok(match db.dismissal()? {
                Some(Dismissal::Retired) if !self.post.heads_of(id).cover(&db.heads()?) => Duty::HandOver,
                Some(Dismissal::Forked) if self.post.branch.is_owed(db)? => Duty::OfferBranch,
                _ if !computers.is_working(id) => Duty::Forget,
                Some(_) => Duty::Nothing,
                None if home_id == Some(id) => Duty::StayOnLine,
                None if home_id == Some(db.computer_id()?) => match self.contacts.is_in_reach(id) {
                    true => Duty::Nothing,
                    false => Duty::Swap { gap: LONG_GAP },
                },
                None if home_id.is_some_and(|home_id| self.contacts.failure(home_id).is_none()) => Duty::Nothing,
                None => Duty::Swap { gap: RETRY_GAP },
            })
        })
    }

    /// One call waits at the home for its news, while others bring it this computer's.
    async fn stay_on_line(&self, home_id: Uuid) -> Result<()> {
        self.calling.call(home_id, Ask::Tell).await?;
        let listen = async {
            while self.duty(home_id)? == Duty::StayOnLine {
                self.calling.call(home_id, Ask::Listen).await?;
                tokio::time::sleep(SHORTEST_GAP).await;
            }
            Ok(())
        };
        let tell = async {
            while self.duty(home_id)? == Duty::StayOnLine {
                self.post.until_news_for(home_id).await?;
                self.calling.call(home_id, Ask::Tell).await?;
                tokio::time::sleep(SHORTEST_GAP).await;
            }
            Ok(())
        };
        tokio::select! {
            biased;
            ended = listen => ended,
            ended = tell => ended,
        }
    }

    /// Returns how long to wait before the next parcel.
    async fn hand_over(&self, to: Uuid) -> Result<Duration> {
        let before = self.post.heads_of(to);
        self.calling.call(to, Ask::Tell).await?;
        Ok(if self.post.heads_of(to) == before { LONG_GAP } else { SHORTEST_GAP })
    }

    /// The same.
    async fn offer_branch(&self, to: Uuid) -> Result<Duration> {
        let before = self.post.branch.kept_through();
        self.calling.offer_branch(to).await?;
        Ok(if self.post.branch.kept_through() > before { SHORTEST_GAP } else { LONG_GAP })
    }
}
