//! Returns against an earlier sale. A refund is a sale of its own, with negative amounts.

use std::collections::BTreeMap;

use sello_core::{
    document::State,
    message,
    money::{Money, Quantity},
    number::Number,
    refund::{PayBack, Refund},
    sale::{RefundOf, Sale},
    tender::Method,
};
use sello_ledger::Read;
use sello_runtime::{Error, Result};
use serde::Serialize;

use crate::{counter::order::checked_note, lost_refunds::LostRefunds, sales::facts::SaleFacts};

#[derive(Debug, Clone, Serialize)]
pub struct RefundRequest {
    pub items: Vec<RefundItem>,
    /// Give this or `as_paid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// Each of the sale's tenders gives back its share.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub as_paid: bool,
    /// Whether the goods go back into stock. They do unless this is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restock: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct RefundItem {
    /// Counts from 0.
    pub line: u32,
    /// 1, if left out.
    pub quantity: Option<Number>,
}

impl RefundRequest {
    /// The refund still has its original's id, till and time.
    pub(super) fn work_out(&self, db: &Read, original: &SaleFacts) -> Result<Sale> {
        let sale = &original.sale;
        if original.reversal.is_some() {
            return Err(Error::conflict("cancelled", message!("refund-of-cancelled")));
        }
        if sale.refund_of.is_some() {
            return Err(Error::conflict("is_refund", message!("refund-of-refund")));
        }
        if matches!(original.document.state, State::Cancelled { .. }) {
            return Err(Error::conflict("cancelled", message!("refund-of-cancelled-document")));
        }
        let wanted = self.wanted()?;
        let cash_step = db.profile()?.cash_step;
        let worked_out = sello_core::refund::refund(sale, &original.refunds, &wanted, self.pay_back()?, cash_step);
        let Refund { lines, taxes, total, rounding, payments } = worked_out.map_err(|refused| match refused.code {
            "refund_exceeds_sale" => Error::conflict(refused.code, refused.message),
            _ => refused.into(),
        })?;
        LostRefunds::of(db)?.check_refund(sale, &original.refunds, &wanted)?;
        Ok(Sale {
            lines,
            taxes,
            payments,
            total,
            rounding,
            change: Money::ZERO,
            note: checked_note(self.note.as_deref())?,
            refund_of: Some(RefundOf { sale_id: sale.id, restock: self.restock.unwrap_or(true) }),
            ..sale.clone()
        })
    }

    /// By line.
    fn wanted(&self) -> Result<BTreeMap<u32, Quantity>> {
        let mut wanted = BTreeMap::new();
        for item in &self.items {
            let quantity = item.quantity.map_or(Ok(Quantity::ONE), Quantity::to_sell)?;
            let so_far = wanted.entry(item.line).or_insert(Quantity(0));
            *so_far = so_far.plus(quantity)?;
        }
        Ok(wanted)
    }

    fn pay_back(&self) -> Result<PayBack> {
        match (self.method, self.as_paid) {
            (Some(method), false) => Ok(PayBack::By(method)),
            (None, true) => Ok(PayBack::AsPaid),
            _ => Err(Error::invalid("invalid_payment", message!("refund-method-or-as-paid"))),
        }
    }
}
