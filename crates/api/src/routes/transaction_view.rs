//! A sale as the API shows it.

use chrono::{DateTime, Utc};
use sello_core::{
    policy::{Cause, Outcome},
    refund::refundable,
    sale::Customer,
};
use sello_ledger::Reversal;
use sello_shop::{Account, DocumentView, EntryView, PaymentView, SaleRecord, SaleStatus};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::auth::Caller;

#[derive(Debug, Serialize, ToSchema)]
pub struct Transaction {
    id: Uuid,
    account_id: Uuid,
    till_id: Uuid,
    status: SaleStatus,
    outcome: Outcome,
    /// Why it left the counter without a stamp.
    cause: Option<Cause>,
    sold_at: DateTime<Utc>,
    sold_by: String,
    time_is_estimate: bool,
    policy_version: u32,
    /// The manager who let it into a full queue.
    approved_by: Option<String>,
    currency: String,
    total: String,
    rounding: String,
    /// What changed hands: the total after cash rounding.
    paid: String,
    change: String,
    items: Vec<SoldItem>,
    taxes: Vec<Tax>,
    payments: Vec<PaymentView>,
    /// What each way of paying brought in, cash less the change. A reversal hands these back.
    tenders: Vec<PaymentView>,
    note: String,
    customer: Option<Customer>,
    /// For a refund, the sale it returns part of.
    refund_of: Option<Uuid>,
    /// The ids of its refunds that stand.
    refunds: Vec<Uuid>,
    may_cancel: bool,
    /// A full invoice can be added to it.
    may_invoice: bool,
    /// Its later invoice can be replaced by one to another customer.
    may_replace_invoice: bool,
    /// One of its documents is dead in a way that no retry can help.
    may_leave_to_accountant: bool,
    reversal: Option<Reversal>,
    /// The receipt that may be handed over now: `stamped`, `issued`, `provisional`, `voucher`, `cancelled`, or null for none.
    paper: Option<&'static str>,
    /// The one the buyer holds.
    document: DocumentView,
    documents: Vec<DocumentView>,
    /// Its place in the retry queue, until that is completed.
    queue_entry: Option<EntryView>,
}

#[derive(Debug, Serialize, ToSchema)]
struct SoldItem {
    description: String,
    quantity: String,
    unit_price: String,
    tax_percent: String,
    /// Its own discount and its share of the basket's.
    discount: String,
    total: String,
    /// The quantity that can still be returned.
    refundable: String,
}

#[derive(Debug, Serialize, ToSchema)]
struct Tax {
    percent: String,
    net: String,
    tax: String,
}

impl Transaction {
    pub fn of(caller: &Caller, record: SaleRecord) -> Self {
        let transaction = Self::to_pass_on(&caller.account, record);
        Self { queue_entry: transaction.queue_entry.map(|entry| caller.shown(entry)), ..transaction }
    }

    /// With nothing in it that an outsider should not read.
    pub fn to_pass_on(account: &Account, record: SaleRecord) -> Self {
        let (status, paper) = (record.status(), account.standing(&record).map(|standing| standing.name()));
        let (may_cancel, may_invoice) = (account.may_cancel(&record), account.may_invoice(&record));
        let may_replace_invoice = account.may_replace_invoice(&record);
        let SaleRecord {
            sale,
            refunds,
            customer,
            origin,
            decision,
            reversal,
            document_view,
            all_documents,
            open_entry,
            is_stuck,
            ..
        } = record;
        let show = |amount| sale.currency.show(amount);
        let takes_returns = reversal.is_none() && sale.refund_of.is_none();
        let items = sale.lines.iter().zip(refundable(&sale, &refunds)).map(|(line, left)| SoldItem {
            description: line.description.clone(),
            quantity: line.quantity.to_string(),
            unit_price: show(line.unit_price),
            tax_percent: line.tax.to_string(),
            discount: show(line.gross_and_discount().1 + line.amounts.basket_discount),
            total: show(line.amounts.total),
            refundable: if takes_returns { left.to_string() } else { "0".into() },
        });
        let taxes = sale.taxes.iter().map(|rate| Tax {
            percent: rate.percent.to_string(),
            net: show(rate.net),
            tax: show(rate.tax),
        });
        Self {
            id: sale.id,
            account_id: sale.tenant_id,
            till_id: sale.till_id,
            status,
            outcome: decision.outcome,
            cause: decision.cause,
            sold_at: sale.sold_at,
            sold_by: origin.sold_by,
            time_is_estimate: sale.time_is_estimate,
            policy_version: origin.policy_version,
            approved_by: decision.approved_by,
            currency: sale.currency.code().to_owned(),
            total: show(sale.total),
            rounding: show(sale.rounding),
            paid: show(sale.total + sale.rounding),
            change: show(sale.change),
            items: items.collect(),
            taxes: taxes.collect(),
            payments: PaymentView::of(&sale.payments, sale.currency),
            tenders: PaymentView::of(&sale.tenders(), sale.currency),
            note: sale.note.clone(),
            customer,
            refund_of: sale.refund_of.map(|refund| refund.sale_id),
            refunds: refunds.iter().map(|refund| refund.id).collect(),
            may_cancel,
            may_invoice,
            may_replace_invoice,
            may_leave_to_accountant: is_stuck,
            reversal,
            paper,
            document: document_view,
            documents: all_documents,
            queue_entry: open_entry,
        }
    }
}
