//! Full invoices for receipts that were already handed over.

use std::sync::Arc;

use derive_new::new;
use sello_core::{document::Purpose, message, sale::Customer};
use sello_engine::{FiscalStore, FiscalTx, Goods, Invoices, Wording};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    lookup::find_till,
    operator::{Manager, Operator},
    printing::jobs::{Printable, print_if_possible},
    sales::{details::SaleDetails, facts::SaleFacts, history::History},
    sharing::turns::check_turn,
};

#[derive(new)]
pub struct Invoicing {
    store: FiscalStore,
    goods: Arc<Goods>,
    invoices: Arc<Invoices>,
    history: Arc<History>,
}

impl Invoicing {
    /// Adds a full invoice to a receipt that was handed over without a name. A repeat changes nothing.
    pub fn add(&self, sale_id: Uuid, typed: &Customer, by: &Operator) -> Result<SaleDetails> {
        self.invoice_to(sale_id, typed, by, |tx, facts, wording| {
            self.invoices.add(tx, &facts.sale, wording, by.actor())
        })
    }

    /// Puts an invoice to another customer in the place of a later invoice. A repeat changes nothing.
    /// `seen` is the invoice that the manager means to replace.
    pub fn replace(&self, sale_id: Uuid, seen: Option<Uuid>, typed: &Customer, by: &Manager) -> Result<SaleDetails> {
        self.invoice_to(sale_id, typed, by, |tx, facts, wording| {
            if seen.is_some_and(|seen| seen != facts.document.id) {
                let message = message!("invoice-already-replaced", number = &facts.document.number);
                return Err(Error::conflict("invoice_changed", message));
            }
            self.invoices.replace(tx, &facts.sale, wording, by.actor())
        })
    }

    /// Has `issue` make the invoice, unless the sale has one to this customer already, and prints it.
    fn invoice_to(
        &self,
        sale_id: Uuid,
        typed: &Customer,
        by: &Operator,
        issue: impl FnOnce(&FiscalTx, &SaleFacts, Wording) -> Result<()>,
    ) -> Result<SaleDetails> {
        let customer = Some(self.goods.checked_customer(typed)?);
        self.store.write(|tx| {
            let facts = SaleFacts::kept_here(tx, sale_id)?;
            let is_repeat = facts.document.purpose == Purpose::LaterInvoice && facts.revision.customer == customer;
            if !is_repeat {
                check_turn(tx, sale_id)?;
                issue(tx, &facts, Wording { descriptions: facts.revision.descriptions.clone(), customer })?;
                if by.is_at_till() {
                    print_if_possible(tx, find_till(tx, by.till_id())?.id, Printable::Receipt(sale_id))?;
                }
            }
            self.history.details(tx, sale_id)
        })
    }
}
