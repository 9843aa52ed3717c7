//! Full invoices for receipts that were already handed over.

use sello_core::{
    document::{Event, Purpose, State},
    sale::{Customer, Sale},
};
use sello_ledger::{Document, Write};
use uuid::Uuid;

use super::issue::{Occasion, Wording};
use crate::{Account, Error, Printable, Result, SaleRecord, Seller};

impl Account {
    pub fn may_invoice(&self, record: &SaleRecord) -> bool {
        let is_plain =
            record.document.purpose == Purpose::Sale && record.reversal.is_none() && record.refunds.is_empty();
        is_plain && self.regime.rules().invoices_later
    }

    /// A refund has taken part of the invoice back in its customer's name, which a replacement could not undo.
    pub fn may_replace_invoice(&self, record: &SaleRecord) -> bool {
        record.document.purpose == Purpose::LaterInvoice
            && matches!(record.document.state, State::Accepted { .. })
            && record.sale.refund_of.is_none()
            && record.reversal.is_none()
            && record.refunds.is_empty()
    }

    /// Adds a full invoice to a receipt that was handed over without a name. A repeat changes nothing.
    pub fn invoice_later(&self, sale_id: Uuid, typed: &Customer, by: &Seller) -> Result<SaleRecord> {
        self.invoice_to(sale_id, typed, by, |tx, record, wording| {
            if !self.may_invoice(record) {
                return Err(Error::conflict(
                    "cannot_invoice",
                    "Only a receipt with no name, no refund and no invoice can be invoiced later, and only where the tax regime has such invoices.",
                ));
            }
            self.add_invoice(tx, &record.sale, Purpose::LaterInvoice, wording, &by.name).map(drop)
        })
    }

    /// Puts an invoice to another customer in the place of a later invoice. A repeat changes nothing.
    /// `seen` is the invoice that the caller means to replace.
    pub fn replace_invoice(
        &self,
        sale_id: Uuid,
        seen: Option<Uuid>,
        typed: &Customer,
        by: &Seller,
    ) -> Result<SaleRecord> {
        self.invoice_to(sale_id, typed, by, |tx, record, wording| {
            if seen.is_some_and(|seen| seen != record.document.id) {
                let message = format!(
                    "That invoice was replaced meanwhile, by {}. Look at that one first.",
                    record.document.number
                );
                return Err(Error::conflict("invoice_changed", message));
            }
            self.replace_filed_invoice(tx, record, wording, &by.name)
        })
    }

    /// Has `issue` make the invoice, unless the sale has one to this customer already, and prints it.
    fn invoice_to(
        &self,
        sale_id: Uuid,
        typed: &Customer,
        by: &Seller,
        issue: impl FnOnce(&Write, &SaleRecord, Wording) -> Result<()>,
    ) -> Result<SaleRecord> {
        let customer = Some(self.checked_customer(typed)?);
        self.write(|tx| {
            let record = self.live_record(tx, sale_id)?;
            if record.document.purpose == Purpose::LaterInvoice && record.customer == customer {
                return Ok(record);
            }
            issue(tx, &record, Wording { descriptions: record.revision.descriptions.clone(), customer })?;
            if by.at_till {
                self.print_if_possible(tx, self.till(tx, by.till_id)?.id, Printable::Receipt(sale_id))?;
            }
            self.record_in(tx, sale_id)
        })
    }

    /// A negative invoice to the wrong customer, then a new one to the right one. The receipt is left alone.
    pub(super) fn replace_filed_invoice(
        &self,
        tx: &Write,
        record: &SaleRecord,
        right: Wording,
        by: &str,
    ) -> Result<()> {
        if !self.may_replace_invoice(record) {
            return Err(Error::conflict(
                "cannot_replace_invoice",
                "Only a later invoice that the authority has accepted can be replaced, and only while its sale has no refund.",
            ));
        }
        let wrong = Wording { descriptions: record.revision.descriptions.clone(), customer: record.customer.clone() };
        self.add_invoice(tx, &record.sale, Purpose::InvoiceReversal, wrong, by)?;
        let invoice = self.add_invoice(tx, &record.sale, Purpose::LaterInvoice, right, by)?;
        self.apply(tx, record.document.clone(), Event::Replaced, None)?;
        self.audit(tx, by, "invoice_replaced", &format!("{} → {}", record.document.number, invoice.number))
    }

    fn add_invoice(&self, tx: &Write, sale: &Sale, purpose: Purpose, wording: Wording, by: &str) -> Result<Document> {
        self.check_wording(tx, sale, purpose, &wording)?;
        let blank = self.blank_document(tx, self.new_id()?, sale, purpose)?;
        let invoice = self.issue(tx, sale, blank, wording, Occasion::First { offline: false }, by)?;
        self.reconcile(tx, &invoice)?;
        Ok(invoice)
    }
}
