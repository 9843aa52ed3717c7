//! Putting a rejected document right. Its amounts never change.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    actor::Actor,
    audit::AuditEvent,
    document::{Document, Event, Purpose, State},
    label, limits, message,
    sale::{Customer, Sale},
    text,
};
use sello_ledger::{Read, Revision};
use sello_runtime::{Error, Result};

use super::{diagnosis::needs_new_number, invoices::Invoices, lifecycle::Documents, queue};
use crate::{
    drafting::{
        drafter::{Drafter, NewDocument, RevisionKind},
        goods::{Goods, Wording},
        series::Series,
    },
    effect::FiscalTx,
    objections::Objections,
};

/// What a manager typed. What is left out stays as it is, except that products take their present names.
#[derive(Default)]
pub struct Rewording {
    pub descriptions: Option<Vec<String>>,
    /// An empty tax id removes the customer.
    pub customer: Option<Customer>,
}

#[derive(new)]
pub struct Corrections {
    goods: Arc<Goods>,
    series: Arc<Series>,
    drafter: Arc<Drafter>,
    documents: Arc<Documents>,
    invoices: Arc<Invoices>,
}

/// On paper, where the type of a customer's id is not shown.
fn reads_the_same(one: &Revision, other: &Revision) -> bool {
    let printed = |revision: &Revision| revision.customer.clone().map(|it| Customer { id_type: String::new(), ..it });
    one.issuer == other.issuer && one.descriptions == other.descriptions && printed(one) == printed(other)
}

fn checked_descriptions(typed: &[String], lines: usize) -> Result<Vec<String>> {
    if typed.len() != lines {
        return Err(Error::invalid("invalid_correction", message!("descriptions-needed", count = lines)));
    }
    typed.iter().map(|one| Ok(text::required(label!("noun-description"), one, limits::NAME_CHARS)?)).collect()
}

/// Each product's name as it is now. An open item keeps its description.
fn present_names(db: &Read, sale: &Sale, old: &Revision) -> Result<Vec<String>> {
    let mut names = old.descriptions.clone();
    for (line, name) in sale.lines.iter().zip(&mut names) {
        if let Some(id) = line.product_id
            && let Some(product) = db.product(id)?
        {
            *name = product.name;
        }
    }
    Ok(names)
}

impl Corrections {
    /// Makes the document anew from the tenant's and the products' present details, and queues it.
    pub fn correct(&self, tx: &FiscalTx, sale: &Sale, document: Document, typed: Rewording, by: &Actor) -> Result<()> {
        let old = tx.latest_revision(document.id)?;
        let wording = self.reword(tx, sale, &document, &old, typed)?;
        self.goods.check_wording(tx, sale, document.purpose, &wording)?;

        let tax_id = |customer: &Option<Customer>| customer.as_ref().map(|customer| customer.tax_id.clone());
        let is_filed_invoice =
            document.purpose == Purpose::LaterInvoice && matches!(document.state, State::Accepted { .. });
        if is_filed_invoice && tax_id(&wording.customer) != tax_id(&old.customer) {
            return self.invoices.replace(tx, sale, wording, by);
        }
        if needs_new_number(tx, &document)? {
            return self.renumber(tx, sale, document, &old, wording, by);
        }

        let revision = self.drafter.revise(tx, sale, &document, wording, RevisionKind::Correction(&old), by)?;
        // The original that is out is wrong, so the next paper is no duplicate of it.
        if !reads_the_same(&old, &revision) {
            tx.forget_hand_over(document.id)?;
        }
        if let Some(entry) = tx.open_entry(document.id)? {
            queue::make_due(tx, entry)?;
        }
        self.documents.apply(tx, document, Event::Corrected, None)?;
        Ok(())
    }

    fn reword(&self, db: &Read, sale: &Sale, document: &Document, old: &Revision, typed: Rewording) -> Result<Wording> {
        let customer = match typed.customer {
            // An invoice's reversal must name whomever that invoice named.
            Some(typed) if document.purpose != Purpose::InvoiceReversal => self.goods.customer_unless_blank(&typed)?,
            _ => old.customer.clone(),
        };
        let descriptions = match typed.descriptions {
            Some(typed) => checked_descriptions(&typed, old.descriptions.len())?,
            None => present_names(db, sale, old)?,
        };
        Ok(Wording { descriptions, customer })
    }

    /// The authority is told nothing of the old number, since what it holds under that is someone else's.
    fn renumber(
        &self,
        tx: &FiscalTx,
        sale: &Sale,
        taken: Document,
        old: &Revision,
        wording: Wording,
        by: &Actor,
    ) -> Result<()> {
        self.series.leave(tx, &taken.series)?;
        let planned = self.drafter.plan(tx, sale, taken.purpose, wording)?;
        if Objections::of(tx)?.is_in_use(&planned.series) {
            return Err(Error::conflict("series_in_use", message!("series-must-change")));
        }
        let planned = NewDocument { supersedes: Some(taken.id), kind: RevisionKind::First(old.form), ..planned };
        let substitute = self.drafter.issue(tx, sale, planned, by)?;
        tx.audit(by, AuditEvent::DocumentRenumbered { from: taken.number.clone(), to: substitute.number.clone() })?;
        self.documents.queue().add_in_place_of(tx, &substitute, &taken)?;
        self.documents.apply(tx, taken, Event::Replaced, None)?;
        Ok(())
    }
}
