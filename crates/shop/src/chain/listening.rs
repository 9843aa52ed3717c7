//! Keeps a call waiting at the office, and acts on what comes down.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_engine::Series;
use sello_ledger::{Edition, Enrolment};
use sello_runtime::{Error, Result, Store, Tasks};

use super::{adopting::Adopter, leaving::Leaving, retrying::Retrying, returns::ReturnsElsewhere, transfers::Transfers};
use crate::{
    link::{self, Allotment, Inquiry, Mail, Update},
    operator::Manager,
    sharing::{
        office_holds::OfficeHolds,
        office_line::{OfficeLine, find_enrolment},
    },
};

/// The office answers within 25 seconds, with news or without.
const UPDATE_WAIT: Duration = Duration::from_secs(40);

#[derive(new)]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub(super) struct Listener {
    store: Store,
    tasks: Tasks,
    line: Arc<OfficeLine>,
    adopter: Adopter,
    series: Arc<Series>,
    holds: Arc<OfficeHolds>,
    transfers: Arc<Transfers>,
    returns: Arc<ReturnsElsewhere>,
    leaving: Arc<Leaving>,
    #[new(default)]
    pub retrying: Retrying,
    #[new(default)]
    dealt_with: Mutex<Option<Mail>>,
}

/// Asks for page after page, and returns them as one.
pub(super) async fn whole_update<F: Future<Output = Result<Update>>>(
    first: Inquiry,
    ask: impl Fn(Inquiry) -> F,
) -> Result<Update> {
    let mut update = ask(first).await?;
    while update.has_more {
        let mut next = ask(Inquiry { has: update.edition, dealt_with: None }).await?;
        update.items.append(&mut next.items);
        update = Update { items: update.items, ..next };
    }
    Ok(update)
}

impl Listener {
    pub async fn run(self: Arc<Self>) {
        self.retrying.run(&self.store, &self.tasks, &self.line, || self.round()).await;
    }

    /// Takes on what the office manages now, and leaves the rest of the mail to the worker.
    pub async fn catch_up(&self) -> Result<()> {
        self.update(None).await.map(drop)
    }

    async fn round(&self) -> Result<()> {
        let chain_name = self.store.read(find_enrolment)?.chain_name;
        self.adopter.start_prices(&chain_name)?;
        let dealt_with = self.dealt_with.lock().take();
        let Update { mail, holds, .. } = match self.update(dealt_with.clone()).await {
            Err(Error::Conflict { code: link::LEFT, .. }) => {
                let own_cards = self.leaving.tell_office().await?;
                return self.leaving.record(&own_cards, Manager::named(&chain_name).actor());
            }
            update => update?,
        };
        let earlier = dealt_with.unwrap_or_default();
        for transfer in mail.transfers.iter().filter(|transfer| !earlier.transfers.contains(transfer)) {
            self.transfers.hear_of(transfer)?;
        }
        for errand in &mail.errands {
            self.returns.run_errand(errand).await?;
        }
        self.holds.end_orphans(&holds)?;
        *self.dealt_with.lock() = Some(mail);
        Ok(())
    }

    /// Returns it without its items.
    async fn update(&self, dealt_with: Option<Mail>) -> Result<Update> {
        let had = self.store.read(find_enrolment)?.has;
        let ask = |inquiry| async move { self.line.ask(link::UPDATES, &inquiry, UPDATE_WAIT).await };
        let mut update = whole_update(Inquiry { has: had, dealt_with }, ask).await?;
        // The shop may have left while the call was waiting.
        self.store.read(find_enrolment)?;
        if let Some(Allotment { series, yields }) = &update.mail.series
            && !self.store.read(|db| self.series.has_allotment(db, series))?
        {
            self.store.write(|tx| self.series.take_allotment(tx, series, *yields))?;
        }
        if update.edition != had {
            self.adopter.adopt(std::mem::take(&mut update.items), &update.chain_name)?;
            self.note_edition(had, update.edition, &update.chain_name)?;
        }
        Ok(update)
    }

    fn note_edition(&self, had: Edition, has: Edition, chain_name: &str) -> Result<()> {
        self.store.write(|tx| {
            let enrolment = find_enrolment(tx)?;
            // If a command took on another edition meanwhile, the two may be mixed, and all is fetched again.
            let has = if enrolment.has == had || enrolment.has == has { has } else { had };
            Ok(tx.save_enrolment(&Enrolment { has, chain_name: chain_name.into(), ..enrolment })?)
        })
    }
}
