//! The engine's part in a sale at the counter: number its document, send it, and wait no longer than the policy says.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{
    actor::Actor,
    document::{Document, Purpose},
    sale::{Customer, Sale},
};
use sello_fiscal::Regime;
use sello_ledger::RevisionForm;
use sello_runtime::{Claim, Claims, Error, Result, Tasks};
use tokio::{task::JoinHandle, time::Instant};
use uuid::Uuid;

use super::{
    driver::{Driver, Errand},
    exchanges::Outgoing,
};
use crate::{
    authority::link::AuthorityLink,
    drafting::{
        drafter::{Drafter, NewDocument, RevisionKind},
        goods::Wording,
    },
    effect::{FiscalStore, FiscalTx},
    outcomes::{
        decider::{OpenSale, Outcomes},
        rule::{Forecast, Wait},
    },
};

/// Which documents a sale gets, and whom they name.
pub struct Addressees {
    /// That of the sale's own document.
    pub purpose: Purpose,
    pub customer: Option<Customer>,
    /// For the refund of a receipt that was invoiced later, that invoice's customer.
    pub invoiced_to: Option<Customer>,
}

/// A sale's first request, committed and not yet sent.
pub struct Submission {
    open_sale: OpenSale,
    outgoing: Outgoing,
    document_id: Uuid,
}

/// A submission that has left. It carries on whether or not anyone waits for it.
pub struct InFlight {
    open_sale: Arc<OpenSale>,
    task: JoinHandle<bool>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub struct Stamping {
    regime: &'static dyn Regime,
    store: FiscalStore,
    tasks: Tasks,
    claims: Arc<Claims<Uuid>>,
    link: Arc<AuthorityLink>,
    drafter: Arc<Drafter>,
    driver: Arc<Driver>,
    outcomes: Arc<Outcomes>,
}

impl Stamping {
    /// How long the cashier may wait for a verdict. Just after a start, some of that goes on the first probe, which sets
    /// the clock.
    pub async fn time_to_wait(&self) -> Result<Duration> {
        if !self.regime.rules().validity.waits_for_stamp() {
            return Ok(Duration::ZERO);
        }
        let wait = Duration::from_millis(self.store.glance(|db| Ok(db.policy()?))?.settings.counter_wait_ms.into());
        let arrived = Instant::now();
        let _ = tokio::time::timeout(wait, self.link.until_checked()).await;
        Ok(wait.saturating_sub(arrived.elapsed()))
    }

    /// Gives a sale that has just been recorded its numbered document.
    pub fn number(
        &self,
        tx: &FiscalTx,
        sale: &Sale,
        to: Addressees,
        forecast: Forecast,
        by: &Actor,
    ) -> Result<Document> {
        let is_offline = matches!(forecast, Forecast::Hold(_)) && self.regime.rules().validity.has_offline_form();
        let kind = RevisionKind::First(if is_offline { RevisionForm::Offline } else { RevisionForm::Ordinary });
        let issue = |purpose, customer| {
            let descriptions = sale.lines.iter().map(|line| line.description.clone()).collect();
            let planned = self.drafter.plan(tx, sale, purpose, Wording { descriptions, customer })?;
            self.drafter.issue(tx, sale, NewDocument { kind, ..planned }, by)
        };
        let document = match issue(to.purpose, to.customer.clone()) {
            // The customer gets their money all the same, and the invoice is owed.
            Err(Error::Invalid(_)) if to.purpose == Purpose::ReturnInvoice => issue(Purpose::Refund, to.customer)?,
            issued => issued?,
        };
        if to.invoiced_to.is_some() {
            issue(Purpose::LaterInvoice, to.invoiced_to)?;
        }
        Ok(document)
    }

    /// Records the exact request, if the sale is to be sent from the counter. Otherwise it gets its outcome at once.
    pub fn record_request(
        &self,
        tx: &FiscalTx,
        open_sale: OpenSale,
        document: Document,
        forecast: Forecast,
    ) -> Result<Option<Submission>> {
        let document_id = document.id;
        if forecast == Forecast::Submit
            && let Some(outgoing) = self.driver.begin(tx, Errand::Counter(&open_sale), document)?
        {
            return Ok(Some(Submission { open_sale, outgoing, document_id }));
        }
        let wait = match forecast {
            Forecast::Issue => Wait::Needless,
            Forecast::Hold(cause) | Forecast::Refuse(cause) => Wait::Fruitless(cause),
            Forecast::Submit => open_sale.fruitless_wait(),
        };
        self.outcomes.decide(tx, &open_sale, wait)?;
        Ok(None)
    }

    /// Has the driver take the submission to a verdict, and decide in the commit of that reply.
    pub async fn send(&self, submission: Submission) -> InFlight {
        let Submission { open_sale, outgoing, document_id } = submission;
        // The document has no entry before its sale has an outcome, so no worker can have it yet.
        let claim = self.claims.claim_new(document_id).await;
        let open_sale = Arc::new(open_sale);
        let task = self.tasks.spawn(drive_to_outcome(self.driver.clone(), open_sale.clone(), outgoing, claim));
        InFlight { open_sale, task }
    }

    /// Returns once the sale has its outcome: from the authority within `wait`, or else from the policy.
    pub async fn await_outcome(&self, in_flight: InFlight, wait: Duration) -> Result<()> {
        let InFlight { open_sale, task } = in_flight;
        if let Ok(Ok(true)) = tokio::time::timeout(wait, task).await {
            return Ok(());
        }
        if self.store.write(|tx| self.outcomes.decide(tx, &open_sale, open_sale.fruitless_wait())).is_err() {
            open_sale.abandon();
            return Err(Error::OutcomeUnsaved);
        }
        Ok(())
    }
}

/// Returns whether the sale has its outcome.
async fn drive_to_outcome(
    driver: Arc<Driver>,
    open_sale: Arc<OpenSale>,
    outgoing: Outgoing,
    _claim: Claim<Uuid>,
) -> bool {
    let ended = driver.drive(Errand::Counter(&open_sale), outgoing).await;
    if let Err(error) = &ended {
        tracing::error!(sale_id = %open_sale.sale_id(), %error, "a verdict could not be recorded");
    }
    ended.is_ok()
}
