//! Reversing a whole sale.

use std::sync::Arc;

use derive_new::new;
use sello_core::{Message, audit::AuditEvent, charge::Event, message, sale::Customer, text};
use sello_engine::{Documents, FiscalStore, FiscalTx, ReturnInvoices};
use sello_fiscal::Regime;
use sello_ledger::Reversal;
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    charges::of_sales::tell_charges,
    counter::shifts::running_shift,
    customers::standing::vouchers_of,
    lookup::find_till,
    operator::Manager,
    printing::{
        jobs::{Printable, print_if_possible},
        printers::Printers,
    },
    sales::{
        details::SaleDetails,
        facts::{SaleFacts, Undoing},
        history::History,
    },
    sharing::turns::{check_turn, credited_by},
};

#[derive(new)]
pub struct Reversals {
    regime: &'static dyn Regime,
    store: FiscalStore,
    documents: Arc<Documents>,
    return_invoices: Arc<ReturnInvoices>,
    history: Arc<History>,
    printers: Arc<Printers>,
}

impl Reversals {
    /// Its document is voided or cancelled in the background, or else taken back by a return invoice, which names
    /// `customer`. A repeat changes nothing.
    pub fn reverse(
        &self,
        sale_id: Uuid,
        reason: &str,
        customer: Option<&Customer>,
        by: &Manager,
    ) -> Result<SaleDetails> {
        let reason = text::reason(reason)?;
        let (details, drawer) = self.store.write(|tx| {
            let facts = SaleFacts::kept_here(tx, sale_id)?;
            if facts.reversal.is_some() {
                return Ok((self.history.details(tx, sale_id)?, None));
            }
            credited_by(&facts.sale).chain([sale_id]).try_for_each(|subject_id| check_turn(tx, subject_id))?;
            if facts.check_cancel(tx, self.regime, tx.now())? == Undoing::Return {
                self.issue_return(tx, &facts, customer, by)?;
            }
            let drawer = self.record_reversal(tx, &facts, reason, by)?;
            Ok((self.history.details(tx, sale_id)?, drawer))
        })?;
        if let Some(till_id) = drawer {
            self.printers.open_drawer(till_id);
        }
        Ok(details)
    }

    fn issue_return(&self, tx: &FiscalTx, facts: &SaleFacts, typed: Option<&Customer>, by: &Manager) -> Result<()> {
        let customer = self.return_invoices.checked_customer(tx, typed)?;
        match self.documents.issue_return(tx, &facts.sale, customer, by.actor()) {
            Err(Error::Invalid(why)) => {
                Err(Error::conflict("cannot_cancel", message!("cancel-needs-return", cause = why.message)))
            }
            issued => issued.map(drop),
        }
    }

    /// Returns the till whose drawer is to open, if one is.
    fn record_reversal(&self, tx: &FiscalTx, facts: &SaleFacts, reason: String, by: &Manager) -> Result<Option<Uuid>> {
        let SaleFacts { sale, origin, document, .. } = facts;
        // The money goes back from the drawer that is being stood at, or else from the one that took it.
        let present_till = if by.is_at_till() { Some(find_till(tx, by.till_id())?.id) } else { None };
        let paying_till = present_till.or(origin.at_till.then_some(sale.till_id));
        let shift = paying_till.map(|till_id| running_shift(tx, till_id, by.actor())).transpose()?;
        tx.audit(by.actor(), AuditEvent::SaleCancelled { number: document.number.clone(), reason: reason.clone() })?;
        let reversal = Reversal {
            reason: Message::verbatim(reason),
            by: by.actor().clone(),
            at: tx.now(),
            shift_seq: shift.map(|shift| shift.seq),
        };
        self.documents.reverse_sale(tx, sale, &reversal)?;
        tell_charges(tx, sale, &Event::Released)?;
        if let Some(till_id) = present_till.filter(|_| sale.refund_of.is_none()) {
            for card in vouchers_of(tx, sale)? {
                print_if_possible(tx, till_id, Printable::Balance(card.id))?;
            }
        }
        Ok(present_till.filter(|_| sale.involves_cash()))
    }
}
