//! Making documents and their revisions: the first, the offline one, a correction, a withdrawal.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    actor::Actor,
    document::{Document, Doubt, Purpose, State},
    label,
    sale::Sale,
};
use sello_fiscal::{Draft, Earlier, Fault, IssueMode, Prepared, Regime, Registration, Withdrawal};
use sello_ledger::{ChainLink, Read, Revision, RevisionForm};
use sello_runtime::{Error, Result, Tx};
use uuid::Uuid;

use super::{
    goods::{Goods, Wording},
    registrar::Registrar,
    series::Series,
};

/// Why a revision is made.
#[derive(Clone, Copy)]
pub(crate) enum RevisionKind<'a> {
    First(RevisionForm),
    /// The same again, dated anew and in that form.
    Reissue(&'a Revision, RevisionForm),
    /// The same again, without the figures that the authority refused.
    WithoutFigures(&'a Revision),
    Correction(&'a Revision),
}

/// A document that is about to be numbered.
pub(crate) struct NewDocument<'a> {
    pub id: Uuid,
    pub purpose: Purpose,
    pub series: String,
    pub supersedes: Option<Uuid>,
    pub wording: Wording,
    pub kind: RevisionKind<'a>,
}

/// The chain that a regime's next record joins.
struct ChainEnd {
    name: String,
    newest: Option<Vec<u8>>,
}

#[derive(new)]
pub struct Drafter {
    regime: &'static dyn Regime,
    registrar: Arc<Registrar>,
    series: Arc<Series>,
    goods: Arc<Goods>,
}

/// The sale's receipt, whatever invoice was added to it later.
pub fn receipt_of(db: &Read, sale_id: Uuid) -> Result<Document> {
    let is_receipt = |document: &Document| !document.purpose.is_added();
    db.documents_of(sale_id)?.into_iter().rfind(is_receipt).ok_or(Error::NotFound(label!("noun-transaction")))
}

/// What the document refers to: a refund's original, or the receipt that it was added to.
fn original_of(db: &Read, sale: &Sale, purpose: Purpose) -> Result<Option<Earlier>> {
    let sale_id = match sale.refund_of {
        _ if purpose.is_added() => sale.id,
        Some(refund) => refund.sale_id,
        None => return Ok(None),
    };
    let receipt = receipt_of(db, sale_id)?;
    Ok(Some(Earlier { content: db.latest_revision(receipt.id)?.content, number: receipt.number }))
}

/// What the return invoices of the original's other standing refunds say.
fn other_returns(db: &Read, sale: &Sale, purpose: Purpose) -> Result<Vec<Vec<u8>>> {
    let Some(refund) = sale.refund_of.filter(|_| purpose == Purpose::ReturnInvoice) else { return Ok(Vec::new()) };
    let (original, _) = db.sale(refund.sale_id)?.ok_or(Error::NotFound(label!("noun-transaction")))?;
    let mut contents = Vec::new();
    for other in db.standing_refunds(&original)?.into_iter().filter(|other| other.id != sale.id) {
        let document = db.buyers_document(other.id)?;
        if document.purpose == Purpose::ReturnInvoice {
            contents.push(db.latest_revision(document.id)?.content);
        }
    }
    Ok(contents)
}

fn was_stamped(db: &Read, document: &Document) -> Result<bool> {
    Ok(document.state.stamp().is_some() || db.events(document.id)?.iter().any(|event| event.state.stamp().is_some()))
}

impl Drafter {
    /// A first revision, for the series that the sale's till has now, or this computer's first if that runs elsewhere.
    pub(crate) fn plan<'a>(&self, tx: &Tx, sale: &Sale, purpose: Purpose, wording: Wording) -> Result<NewDocument<'a>> {
        let own_till = tx.keeper_elsewhere(sale.till_id)?.is_none().then_some(sale.till_id);
        let till = tx.till(own_till)?.ok_or(Error::NotFound(label!("noun-till")))?;
        Ok(NewDocument {
            id: tx.new_id()?,
            purpose,
            series: self.series.of(tx, &till, purpose)?,
            supersedes: None,
            wording,
            kind: RevisionKind::First(RevisionForm::Ordinary),
        })
    }

    /// Gives the document the next number of its series, and records it.
    pub(crate) fn issue(&self, tx: &Tx, sale: &Sale, new: NewDocument, by: &Actor) -> Result<Document> {
        let profile = tx.profile()?;
        let ordinal = tx.next_ordinal(&new.series)?;
        let mut document = Document {
            id: new.id,
            tenant_id: profile.id,
            sale_id: sale.id,
            regime: profile.regime,
            environment: profile.environment,
            number: self.regime.numbering().number(&new.series, ordinal),
            series: new.series,
            ordinal,
            state: State::NEW,
            submitted_at: None,
            error: None,
            retry_count: 0,
            purpose: new.purpose,
            supersedes: new.supersedes,
        };
        let (revision, state) = self.draft(tx, sale, &document, new.wording, new.kind, by)?;
        document.state = state;
        tx.add_document(&document, &revision)?;
        Ok(document)
    }

    /// Records what the document says from now on, under the tenant's present details.
    pub(crate) fn revise(
        &self,
        tx: &Tx,
        sale: &Sale,
        document: &Document,
        wording: Wording,
        kind: RevisionKind,
        by: &Actor,
    ) -> Result<Revision> {
        let (revision, _) = self.draft(tx, sale, document, wording, kind, by)?;
        tx.add_revision(document, &revision)?;
        Ok(revision)
    }

    /// Also returns the state that a new document with this revision starts in.
    fn draft(
        &self,
        tx: &Tx,
        sale: &Sale,
        document: &Document,
        wording: Wording,
        kind: RevisionKind,
        by: &Actor,
    ) -> Result<(Revision, State)> {
        let (form, reissues, corrects) = match kind {
            RevisionKind::First(form) => (form, None, None),
            RevisionKind::Reissue(old, form) => (form, Some(&*old.content), None),
            RevisionKind::WithoutFigures(old) => (old.form, Some(&*old.content), None),
            RevisionKind::Correction(old) => (old.form, None, Some(&*old.content)),
        };
        let registration = self.registrar.registration(tx)?;
        let goods = self.goods.of_sale(tx, &registration, sale, &wording.descriptions)?;
        let original = original_of(tx, sale, document.purpose)?;
        let taken_back = document.purpose.takes_sale_back().then(|| sale.taken_back());
        let chain = self.chain_end(tx, &registration)?;
        let draft = Draft {
            document_id: document.id,
            series: &document.series,
            ordinal: document.ordinal,
            number: &document.number,
            revision: tx.revisions(document.id)?.len() as u32 + 1,
            purpose: document.purpose,
            sale: taken_back.as_ref().unwrap_or(sale),
            goods: &goods,
            customer: wording.customer.as_ref(),
            original: original.as_ref(),
            other_returns: &other_returns(tx, sale, document.purpose)?,
            mode: match form {
                RevisionForm::Ordinary | RevisionForm::Withdrawal => IssueMode::Online,
                RevisionForm::Offline => IssueMode::Offline,
                RevisionForm::Standby => IssueMode::Standby,
            },
            reissues,
            drops_figures: matches!(kind, RevisionKind::WithoutFigures(_)),
            corrects,
            was_stamped: corrects.is_some() && was_stamped(tx, document)?,
            was_refused: matches!(document.state, State::Rejected { .. }),
            previous: chain.as_ref().and_then(|chain| chain.newest.as_deref()),
            now: tx.now(),
        };
        let Prepared { content, follows, owed } = self.regime.drafting().prepare(&registration, &draft)?;
        let revision = Revision {
            revision: draft.revision,
            at: draft.now,
            issuer: registration.issuer,
            descriptions: wording.descriptions,
            customer: wording.customer,
            content,
            made_by: by.clone(),
            form,
            link: chain.map(|chain| ChainLink { chain: chain.name, follows }),
        };
        Ok((revision, owed.map_or(State::NEW, |reason| State::Owed { reason })))
    }

    fn chain_end(&self, db: &Read, registration: &Registration) -> Result<Option<ChainEnd>> {
        let Some(chaining) = self.regime.chaining() else { return Ok(None) };
        let environment: &str = registration.environment.into();
        let name = format!("{}/{environment}/{}", registration.id, chaining.chain(registration));
        Ok(Some(ChainEnd { newest: db.chain_tail(&name)?, name }))
    }

    /// Gives a sale that stands without its stamp the offline form of its document: under the same number if that was
    /// never sent, and otherwise as a second document. Returns whether the first is superseded.
    pub(crate) fn reissue_offline(&self, tx: &Tx, sale: &Sale, document: &Document, by: &Actor) -> Result<bool> {
        let old = tx.latest_revision(document.id)?;
        if old.form == RevisionForm::Offline {
            return Ok(false);
        }
        let kind = RevisionKind::Reissue(&old, RevisionForm::Offline);
        match document.state {
            State::NotSubmitted { doubted: false } => {
                self.revise(tx, sale, document, Wording::of(&old), kind, by)?;
                Ok(false)
            }
            State::NotSubmitted { .. } | State::Submitted { .. } | State::Unknown { doubt: Doubt::Unanswered } => {
                let planned = self.plan(tx, sale, document.purpose, Wording::of(&old))?;
                let series = document.series.clone();
                self.issue(tx, sale, NewDocument { series, supersedes: Some(document.id), kind, ..planned }, by)?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Gives a rejected document a revision without the figures that were refused, if it may go without them.
    /// Returns whether it did.
    pub(crate) fn drop_refused_figures(&self, tx: &Tx, document: &Document) -> Result<bool> {
        let State::Rejected { reason } = &document.state else { return Ok(false) };
        let old = tx.latest_revision(document.id)?;
        if self.regime.drafting().diagnose(reason, &old.content).fault != Fault::Figures {
            return Ok(false);
        }
        let (sale, _) = tx.sale(document.sale_id)?.ok_or(Error::NotFound(label!("noun-transaction")))?;
        match self.revise(tx, &sale, document, Wording::of(&old), RevisionKind::WithoutFigures(&old), &old.made_by) {
            Ok(_) => Ok(true),
            // The rejection then waits for a manager, like any other.
            Err(Error::Invalid(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Adds the record that cancels the document, where the regime keeps such records.
    pub(crate) fn record_withdrawal(&self, tx: &Tx, document: &Document) -> Result<()> {
        let Some(chaining) = self.regime.chaining() else { return Ok(()) };
        let registration = self.registrar.registration(tx)?;
        let live = tx.latest_revision(document.id)?;
        let revisions = tx.revisions(document.id)?;
        let chain = self.chain_end(tx, &registration)?;
        let withdrawal = Withdrawal {
            content: &live.content,
            was_stamped: was_stamped(tx, document)?,
            was_refused: revisions.last().is_some_and(|last| last.form == RevisionForm::Withdrawal),
            previous: chain.as_ref().and_then(|chain| chain.newest.as_deref()),
            now: tx.now(),
        };
        let Prepared { content, follows, .. } = chaining.prepare_withdrawal(&registration, &withdrawal)?;
        let revision = Revision {
            revision: revisions.len() as u32 + 1,
            at: withdrawal.now,
            made_by: tx.reversal(document.sale_id)?.map_or(live.made_by.clone(), |reversal| reversal.by),
            form: RevisionForm::Withdrawal,
            link: chain.map(|chain| ChainLink { chain: chain.name, follows }),
            content,
            ..live
        };
        Ok(tx.add_revision(document, &revision)?)
    }
}
