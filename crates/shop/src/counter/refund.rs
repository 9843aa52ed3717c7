//! Returns against an earlier sale. A refund is a sale of its own, with negative amounts.

use std::collections::BTreeMap;

use sello_core::{
    limits,
    money::{Money, Quantity},
    number::Number,
    refund::{self, PayBack, Refund},
    sale::{RefundOf, Sale},
    tender::Method,
    text,
};
use sello_ledger::Read;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Error, PaymentView, Result, SaleRecord};

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RefundRequest {
    pub items: Vec<RefundItem>,
    /// Give this or `as_paid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
    /// Each of the sale's tenders gives back its share.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub as_paid: bool,
    /// Whether the goods go back into stock. They do unless this is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restock: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RefundItem {
    /// Counts from 0.
    pub line: u32,
    /// 1, if left out.
    pub quantity: Option<Number>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RefundQuote {
    /// What the customer would be handed.
    pub amount: String,
    /// And how. The amounts are negative, as on the refund.
    pub payments: Vec<PaymentView>,
}

impl RefundRequest {
    fn pay_back(&self) -> Result<PayBack> {
        match (self.method, self.as_paid) {
            (Some(method), false) => Ok(PayBack::By(method)),
            (None, true) => Ok(PayBack::AsPaid),
            _ => Err(Error::invalid("invalid_payment", "Give either a method or as_paid.")),
        }
    }
}

impl Account {
    /// Nothing is recorded.
    pub fn quote_refund(&self, sale_id: Uuid, request: &RefundRequest) -> Result<RefundQuote> {
        self.read(|db| {
            let refund = self.work_out_refund(db, &self.record_in(db, sale_id)?, request)?;
            Ok(RefundQuote {
                amount: refund.currency.show(-(refund.total + refund.rounding)),
                payments: PaymentView::of(&refund.payments, refund.currency),
            })
        })
    }

    /// The refund still has its original's id, till and time.
    pub(super) fn work_out_refund(&self, db: &Read, original: &SaleRecord, request: &RefundRequest) -> Result<Sale> {
        let sale = &original.sale;
        if original.reversal.is_some() {
            return Err(Error::conflict("cancelled", "That sale was cancelled, so there is nothing to refund."));
        }
        if sale.refund_of.is_some() {
            return Err(Error::conflict("is_refund", "A refund cannot be refunded."));
        }
        let mut wanted = BTreeMap::new();
        for item in &request.items {
            let so_far = wanted.entry(item.line).or_insert(Quantity(0));
            *so_far = so_far.plus(item.quantity.map_or(Ok(Quantity::ONE), Quantity::to_sell)?)?;
        }
        let worked_out =
            refund::refund(sale, &original.refunds, &wanted, request.pay_back()?, db.tenant(self.id)?.cash_step);
        let Refund { lines, taxes, total, rounding, payments } = worked_out.map_err(|refused| match refused.code {
            "refund_exceeds_sale" => Error::conflict(refused.code, refused.message),
            _ => refused.into(),
        })?;
        Ok(Sale {
            lines,
            taxes,
            payments,
            total,
            rounding,
            change: Money::ZERO,
            note: text::optional("note", request.note.as_deref().unwrap_or_default(), limits::NOTE_CHARS)?,
            refund_of: Some(RefundOf { sale_id: sale.id, restock: request.restock.unwrap_or(true) }),
            ..sale.clone()
        })
    }
}
