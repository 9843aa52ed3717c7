//! A supplier's electronic invoice, where the regime has a format for one.

use sello_core::{Invalid, Message, message::Label, money::Money, stock::BilledLine};

use crate::registration::Registration;

pub trait InvoiceFormat: Sync {
    fn title(&self) -> Label;

    /// Refuses what is no sale of goods to this shop.
    fn read(&self, registration: &Registration, xml: &str) -> Result<SupplierInvoice, Invalid>;
}

#[derive(Debug)]
pub struct SupplierInvoice {
    /// No other invoice has it.
    pub key: String,
    pub number: String,
    pub supplier_name: String,
    pub supplier_tax_id: String,
    pub total: Money,
    pub lines: Vec<BilledLine>,
    /// What a manager should know before receiving it.
    pub warnings: Vec<Message>,
}
