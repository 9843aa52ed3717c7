//! Making documents and their revisions: the first, the offline one, a correction, a withdrawal.

use sello_core::{
    document::{Doubt, Purpose, State},
    sale::{Customer, Sale},
};
use sello_fiscal::{Draft, Earlier, Fault, Prepared, Taxpayer, Validity, Withdrawal};
use sello_ledger::{ChainLink, Document, Form, Read, Revision, Write};
use uuid::Uuid;

use crate::{Account, Error, Result};

/// The part of a document that can be corrected, besides the shop's own details.
#[derive(Debug, Clone, serde::Serialize, utoipa::ToSchema)]
pub struct Wording {
    pub descriptions: Vec<String>,
    pub customer: Option<Customer>,
}

#[derive(Clone, Copy)]
pub(crate) enum Occasion<'a> {
    First {
        offline: bool,
    },
    /// The same again, in the offline form.
    Reissue(&'a Revision),
    /// The same again, without the figures that the authority refused.
    Trimmed(&'a Revision),
    Correction(&'a Revision),
}

impl Account {
    /// Numbers a new document in one of the till's series, and records it.
    pub(crate) fn issue(
        &self,
        tx: &Write,
        sale: &Sale,
        mut document: Document,
        wording: Wording,
        occasion: Occasion,
        by: &str,
    ) -> Result<Document> {
        document.ordinal = tx.next_ordinal(self.id, &document.series)?;
        document.number = self.regime.number(&document.series, document.ordinal);
        let (revision, state) = self.revise(tx, sale, &document, wording, occasion, by)?;
        document.state = state;
        tx.add_document(&document, &revision)?;
        Ok(document)
    }

    /// It has no number yet.
    pub(crate) fn blank_document(&self, db: &Read, id: Uuid, sale: &Sale, purpose: Purpose) -> Result<Document> {
        let tenant = db.tenant(self.id)?;
        Ok(Document {
            id,
            tenant_id: self.id,
            sale_id: sale.id,
            regime: tenant.regime,
            environment: tenant.environment,
            series: self.series_of(db, &self.till(db, Some(sale.till_id))?, purpose)?,
            ordinal: 0,
            number: String::new(),
            state: State::NEW,
            submitted_at: None,
            error: None,
            retry_count: 0,
            purpose,
            supersedes: None,
        })
    }

    /// The sale's receipt, whatever invoice was added to it later.
    pub(crate) fn receipt_of(&self, db: &Read, sale_id: Uuid) -> Result<Document> {
        let documents = db.documents_of(sale_id)?;
        let is_receipt = |it: &Document| !matches!(it.purpose, Purpose::LaterInvoice | Purpose::InvoiceReversal);
        documents.into_iter().rfind(is_receipt).ok_or(Error::NotFound("transaction"))
    }

    /// What the document says under the shop's present details, and the state that a new one starts in.
    pub(crate) fn revise(
        &self,
        db: &Read,
        sale: &Sale,
        document: &Document,
        Wording { descriptions, customer }: Wording,
        occasion: Occasion,
        by: &str,
    ) -> Result<(Revision, State)> {
        let taxpayer = self.taxpayer(db)?;
        let original = match document.purpose {
            Purpose::LaterInvoice | Purpose::InvoiceReversal => Some(sale.id),
            _ => sale.refund_of.map(|refund| refund.sale_id),
        };
        let earlier = |sale_id| {
            let receipt = self.receipt_of(db, sale_id)?;
            Ok::<_, Error>(Earlier { content: db.latest_revision(receipt.id)?.content, number: receipt.number })
        };
        let goods = self.goods_sold(db, &taxpayer, sale, &descriptions)?;
        let taken_back = (document.purpose == Purpose::InvoiceReversal).then(|| sale.taken_back());
        let (offline, reissues, corrects) = match occasion {
            Occasion::First { offline } => (offline, None, None),
            Occasion::Reissue(old) => (true, Some(&*old.content), None),
            Occasion::Trimmed(old) => (old.form == Form::Offline, Some(&*old.content), None),
            Occasion::Correction(old) => (old.form == Form::Offline, None, Some(&*old.content)),
        };
        let (chain, previous) = self.chain_end(db, &taxpayer)?;
        let (revision, at) = (db.revisions(document.id)?.len() as u32 + 1, self.now());
        let original = original.map(earlier).transpose()?;
        let draft = Draft {
            document_id: document.id,
            series: &document.series,
            ordinal: document.ordinal,
            number: &document.number,
            revision,
            purpose: document.purpose,
            sale: taken_back.as_ref().unwrap_or(sale),
            goods: &goods,
            customer: customer.as_ref(),
            original: original.as_ref(),
            offline,
            reissues,
            drops_figures: matches!(occasion, Occasion::Trimmed(_)),
            corrects,
            was_stamped: corrects.is_some() && was_stamped(db, document)?,
            was_refused: matches!(document.state, State::Rejected { .. }),
            previous: previous.as_deref(),
            now: at,
        };
        let Prepared { content, follows, owed } = self.regime.prepare(&taxpayer, &draft)?;
        let form = if offline { Form::Offline } else { Form::Ordinary };
        let link = chain.map(|chain| ChainLink { chain, follows });
        let revision = Revision {
            revision,
            issuer: taxpayer.issuer,
            descriptions,
            customer,
            content,
            made_by: by.into(),
            at,
            form,
            link,
        };
        Ok((revision, owed.map_or(State::NEW, |reason| State::Owed { reason })))
    }

    /// The chain that the next record joins, and its newest record.
    fn chain_end(&self, db: &Read, taxpayer: &Taxpayer) -> Result<(Option<String>, Option<Vec<u8>>)> {
        let chain = self
            .regime
            .chain(taxpayer)
            .map(|name| format!("{}/{}/{name}", self.id, <&str>::from(taxpayer.environment)));
        let previous = chain.as_ref().map(|chain| db.chain_tail(chain)).transpose()?.flatten();
        Ok((chain, previous))
    }

    /// Gives a sale that stands without its stamp the offline document that its regime wants, if it wants one.
    /// Returns the document that was superseded, if any.
    pub(crate) fn reissue_offline(
        &self,
        tx: &Write,
        sale: &Sale,
        document: &Document,
        by: &str,
    ) -> Result<Option<Document>> {
        let old = tx.latest_revision(document.id)?;
        if self.regime.rules().validity != Validity::WhenStampedOrOffline || old.form == Form::Offline {
            return Ok(None);
        }
        let wording = Wording { descriptions: old.descriptions.clone(), customer: old.customer.clone() };
        match document.state {
            State::NotSubmitted { doubted: false } => {
                tx.add_revision(document, &self.revise(tx, sale, document, wording, Occasion::Reissue(&old), by)?.0)?;
                Ok(None)
            }
            State::NotSubmitted { .. } | State::Submitted { .. } | State::Unknown { doubt: Doubt::Unanswered } => {
                let blank = self.blank_document(tx, self.new_id()?, sale, document.purpose)?;
                let substitute = Document { series: document.series.clone(), supersedes: Some(document.id), ..blank };
                self.issue(tx, sale, substitute, wording, Occasion::Reissue(&old), by).map(|_| Some(document.clone()))
            }
            _ => Ok(None),
        }
    }

    /// Gives a rejected document a revision without the figures that were refused, if it may go without them.
    /// Returns whether it did.
    pub(super) fn drop_refused_figures(&self, tx: &Write, document: &Document) -> Result<bool> {
        let State::Rejected { reason } = &document.state else { return Ok(false) };
        let old = tx.latest_revision(document.id)?;
        if self.regime.diagnose(reason, &old.content).fault != Fault::Figures {
            return Ok(false);
        }
        let (sale, _) = tx.sale(self.id, document.sale_id)?.ok_or(Error::NotFound("transaction"))?;
        let wording = Wording { descriptions: old.descriptions.clone(), customer: old.customer.clone() };
        match self.revise(tx, &sale, document, wording, Occasion::Trimmed(&old), &old.made_by) {
            Ok((revision, _)) => Ok(tx.add_revision(document, &revision).map(|()| true)?),
            // The rejection then waits for a manager, like any other.
            Err(Error::Invalid(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Adds the record that cancels the document, where the regime keeps such records.
    pub(super) fn record_withdrawal(&self, tx: &Write, document: &Document) -> Result<()> {
        let (taxpayer, live, all) = (self.taxpayer(tx)?, tx.latest_revision(document.id)?, tx.revisions(document.id)?);
        let ((chain, previous), at) = (self.chain_end(tx, &taxpayer)?, self.now());
        let withdrawal = Withdrawal {
            content: &live.content,
            was_stamped: was_stamped(tx, document)?,
            was_refused: all.last().is_some_and(|last| last.form == Form::Withdrawal),
            previous: previous.as_deref(),
            now: at,
        };
        let Some(Prepared { content, follows, .. }) = self.regime.prepare_withdrawal(&taxpayer, &withdrawal)? else {
            return Ok(());
        };
        let made_by = tx.reversal(document.sale_id)?.map_or(live.made_by.clone(), |reversal| reversal.by);
        let link = chain.map(|chain| ChainLink { chain, follows });
        Ok(tx.add_revision(
            document,
            &Revision { revision: all.len() as u32 + 1, content, made_by, at, form: Form::Withdrawal, link, ..live },
        )?)
    }
}

fn was_stamped(db: &Read, document: &Document) -> Result<bool> {
    Ok(document.state.stamp().is_some() || db.events(document.id)?.iter().any(|event| event.state.stamp().is_some()))
}
