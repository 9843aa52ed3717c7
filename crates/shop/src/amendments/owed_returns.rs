//! Return invoices that were not issued when their goods came back.

use std::sync::Arc;

use derive_new::new;
use sello_core::{audit::AuditEvent, message, sale::Customer};
use sello_engine::{Documents, FiscalStore, Naming, ReturnInvoices, registrar::goods_invoices_off};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    operator::{Manager, Operator},
    sales::{details::SaleDetails, facts::SaleFacts, history::History},
};

#[derive(new)]
pub struct OwedReturns {
    store: FiscalStore,
    documents: Arc<Documents>,
    return_invoices: Arc<ReturnInvoices>,
    history: Arc<History>,
}

impl OwedReturns {
    /// Whom a return invoice for this sale or refund would name, if nobody's details were typed.
    pub fn naming(&self, sale_id: Uuid, _: &Operator) -> Result<Naming> {
        self.store.read(|db| {
            let SaleFacts { sale, revision, .. } = SaleFacts::read(db, sale_id)?;
            self.return_invoices.naming(db, &sale, None, revision.customer)?.ok_or_else(goods_invoices_off)
        })
    }

    /// For a refund whose invoice is owed, or a reversed sale whose cancellation was refused. A repeat changes nothing.
    pub fn issue(&self, sale_id: Uuid, typed: Option<&Customer>, by: &Manager) -> Result<SaleDetails> {
        self.store.write(|tx| {
            let SaleFacts { sale, document, .. } = SaleFacts::kept_here(tx, sale_id)?;
            if tx.documents_of(sale_id)?.iter().any(|document| document.purpose.is_return()) {
                return self.history.details(tx, sale_id);
            }
            if !self.return_invoices.are_on(tx)? {
                return Err(goods_invoices_off());
            }
            if !self.documents.owes_return(tx, &sale, &document)? {
                return Err(Error::conflict("no_return_owed", message!("no-return-owed")));
            }
            let customer = self.return_invoices.checked_customer(tx, typed)?;
            let invoice = self.documents.issue_return(tx, &sale, customer, by.actor())?;
            tx.audit(by.actor(), AuditEvent::ReturnInvoiceIssued { number: invoice.number })?;
            self.history.details(tx, sale_id)
        })
    }
}
