//! Making documents and their revisions: the first, the offline one, a correction, a later invoice, a withdrawal.

use sello_core::{
    document::{Doubt, Purpose, State},
    money::Percent,
    sale::{Customer, Sale},
};
use sello_fiscal::{Draft, Earlier, Good, Prepared, Taxpayer, Validity, Withdrawal};
use sello_ledger::{ChainLink, Document, Form, Read, Revision, Write};
use uuid::Uuid;

use crate::{Account, Error, Printable, Result, SaleRecord, Seller};

/// The part of a document that can be corrected, besides the shop's own details.
pub(crate) struct Wording {
    pub descriptions: Vec<String>,
    pub customer: Option<Customer>,
}

#[derive(Clone, Copy)]
pub(crate) enum Occasion<'a> {
    First { offline: bool },
    Reissue(&'a Revision),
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
            series: self.regime.series(self.till(db, Some(sale.till_id))?.series_number, purpose),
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
        documents.into_iter().rfind(|it| it.purpose != Purpose::LaterInvoice).ok_or(Error::NotFound("transaction"))
    }

    pub(crate) fn good(&self, db: &Read, product_id: Option<Uuid>, description: &str, tax: Percent) -> Result<Good> {
        let product = product_id.map(|id| db.product(self.id, id)).transpose()?.flatten();
        let barcodes = product_id.map(|id| db.barcodes(id)).transpose()?.unwrap_or_default();
        let (sku, tax_profile) = product.map(|product| (product.sku, product.tax_profile)).unzip();
        Ok(Good {
            description: description.to_owned(),
            tax,
            sku,
            barcodes,
            tax_profile: tax_profile.unwrap_or_default(),
        })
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
            Purpose::LaterInvoice => Some(sale.id),
            _ => sale.refund_of.map(|refund| refund.sale_id),
        };
        let earlier = |sale_id| {
            let receipt = self.receipt_of(db, sale_id)?;
            Ok::<_, Error>(Earlier { content: db.latest_revision(receipt.id)?.content, number: receipt.number })
        };
        let goods =
            sale.lines.iter().zip(&descriptions).map(|(line, words)| self.good(db, line.product_id, words, line.tax));
        let (offline, reissues, corrects) = match occasion {
            Occasion::First { offline } => (offline, None, None),
            Occasion::Reissue(old) => (true, Some(&*old.content), None),
            Occasion::Correction(old) => (old.form == Form::Offline, None, Some(&*old.content)),
        };
        let (chain, previous) = self.chain_end(db, &taxpayer)?;
        let (revision, at) = (db.revisions(document.id)?.len() as u32 + 1, self.now());
        let (original, goods) = (original.map(earlier).transpose()?, goods.collect::<Result<Vec<_>>>()?);
        let draft = Draft {
            document_id: document.id,
            series: &document.series,
            ordinal: document.ordinal,
            number: &document.number,
            revision,
            purpose: document.purpose,
            sale,
            goods: &goods,
            customer: customer.as_ref(),
            original: original.as_ref(),
            offline,
            reissues,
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

    pub fn may_invoice(&self, record: &SaleRecord) -> bool {
        let is_plain =
            record.document.purpose == Purpose::Sale && record.reversal.is_none() && record.refunds.is_empty();
        is_plain && self.regime.rules().invoices_later
    }

    /// Adds a full invoice to a receipt that was handed over without a name. A repeat changes nothing.
    pub fn invoice_later(&self, sale_id: Uuid, typed: &Customer, by: &Seller) -> Result<SaleRecord> {
        let customer = Some(self.checked_customer(typed)?);
        self.write(|tx| {
            let record = self.live_record(tx, sale_id)?;
            if record.document.purpose == Purpose::LaterInvoice && record.customer == customer {
                return Ok(record);
            }
            if !self.may_invoice(&record) {
                return Err(Error::conflict("cannot_invoice", "Only a receipt with no name, no refund and no invoice can be invoiced later, and only where the tax regime has such invoices."));
            }
            let blank = self.blank_document(tx, self.new_id()?, &record.sale, Purpose::LaterInvoice)?;
            let wording = Wording { descriptions: tx.latest_revision(record.document.id)?.descriptions, customer };
            let invoice = self.issue(tx, &record.sale, blank, wording, Occasion::First { offline: false }, &by.name)?;
            self.reconcile(tx, &invoice)?;
            if by.at_till {
                self.print_if_possible(tx, self.till(tx, by.till_id)?.id, Printable::Receipt(sale_id))?;
            }
            self.record_in(tx, sale_id)
        })
    }
}

fn was_stamped(db: &Read, document: &Document) -> Result<bool> {
    Ok(document.state.stamp().is_some() || db.events(document.id)?.iter().any(|event| event.state.stamp().is_some()))
}
