//! Full invoices for receipts that were already handed over.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    actor::Actor,
    audit::AuditEvent,
    document::{Document, Event, Purpose, State},
    message,
    sale::Sale,
};
use sello_fiscal::Regime;
use sello_ledger::Read;
use sello_runtime::{Error, Result};

use super::lifecycle::Documents;
use crate::{
    drafting::{
        drafter::Drafter,
        goods::{Goods, Wording},
    },
    effect::FiscalTx,
};

#[derive(new)]
pub struct Invoices {
    regime: &'static dyn Regime,
    goods: Arc<Goods>,
    drafter: Arc<Drafter>,
    documents: Arc<Documents>,
}

/// The sale has been neither reversed nor refunded. A refund takes part of an invoice back in its customer's name, which
/// no other invoice could undo.
fn is_untouched(db: &Read, sale: &Sale) -> Result<bool> {
    Ok(db.reversal(sale.id)?.is_none() && db.standing_refunds(sale)?.is_empty())
}

impl Invoices {
    /// `held` is the document that the buyer holds.
    pub fn may_add(&self, db: &Read, sale: &Sale, held: &Document) -> Result<bool> {
        Ok(self.regime.rules().invoices_later && held.purpose == Purpose::Sale && is_untouched(db, sale)?)
    }

    pub fn may_replace(&self, db: &Read, sale: &Sale, held: &Document) -> Result<bool> {
        let is_filed_invoice = held.purpose == Purpose::LaterInvoice && matches!(held.state, State::Accepted { .. });
        Ok(is_filed_invoice && sale.refund_of.is_none() && is_untouched(db, sale)?)
    }

    /// Adds a full invoice to a receipt that was handed over without a name.
    pub fn add(&self, tx: &FiscalTx, sale: &Sale, wording: Wording, by: &Actor) -> Result<()> {
        if !self.may_add(tx, sale, &tx.buyers_document(sale.id)?)? {
            return Err(Error::conflict("cannot_invoice", message!("receipt-not-invoiceable")));
        }
        self.issue(tx, sale, Purpose::LaterInvoice, wording, by)?;
        Ok(())
    }

    /// A negative invoice to the wrong customer, then a new one to the right one. The receipt is left alone.
    pub fn replace(&self, tx: &FiscalTx, sale: &Sale, right: Wording, by: &Actor) -> Result<()> {
        let wrong = tx.buyers_document(sale.id)?;
        if !self.may_replace(tx, sale, &wrong)? {
            return Err(Error::conflict("cannot_replace_invoice", message!("invoice-not-replaceable")));
        }
        self.issue(tx, sale, Purpose::InvoiceReversal, Wording::of(&tx.latest_revision(wrong.id)?), by)?;
        let invoice = self.issue(tx, sale, Purpose::LaterInvoice, right, by)?;
        let wrong = self.documents.apply(tx, wrong, Event::Replaced, None)?;
        tx.audit(by, AuditEvent::InvoiceReplaced { from: wrong.number, to: invoice.number })
    }

    fn issue(&self, tx: &FiscalTx, sale: &Sale, purpose: Purpose, wording: Wording, by: &Actor) -> Result<Document> {
        self.goods.check_wording(tx, sale, purpose, &wording)?;
        let planned = self.drafter.plan(tx, sale, purpose, wording)?;
        let invoice = self.drafter.issue(tx, sale, planned, by)?;
        self.documents.queue().reconcile(tx, &invoice)?;
        Ok(invoice)
    }
}
