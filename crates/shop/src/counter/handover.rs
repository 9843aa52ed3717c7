//! What happens when a sale leaves the counter.

use std::sync::Arc;

use derive_new::new;
use sello_core::policy::Outcome;
use sello_runtime::Result;
use uuid::Uuid;

use crate::{
    metrics::Metrics,
    printing::printers::Printers,
    sales::{details::SaleDetails, history::History},
};

#[derive(new)]
pub(crate) struct Handover {
    history: Arc<History>,
    printers: Arc<Printers>,
    metrics: Arc<Metrics>,
}

impl Handover {
    /// Counts the sale and opens the drawer for its cash. Its receipt was queued in the commit of its outcome.
    pub fn hand_over(&self, sale_id: Uuid) -> Result<SaleDetails> {
        let sold = self.history.sale_just_made(sale_id)?;
        let outcome = sold.decision.outcome;
        self.metrics.count_sale(outcome);
        if sold.origin.at_till && sold.sale.involves_cash() && outcome != Outcome::Blocked {
            self.printers.open_drawer(sold.sale.till_id);
        }
        Ok(sold)
    }

    /// For a repeat, which counts nothing and opens nothing.
    pub fn show_again(&self, sale_id: Uuid) -> Result<SaleDetails> {
        self.history.sale(sale_id)
    }
}
