//! A sale or a refund.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::{
    Invalid,
    money::Currency,
    policy::{Cause, Outcome},
    refund::refundable,
    sale::{Customer, Sale},
    tender::Method,
};
use sello_shop::{DocumentView, Result, SaleDetails, SaleFacts, Undoing};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::{charges::Charge, customers::GiftCard, document::Document, queue::Entry, reader::Reader};

#[derive(Debug, Serialize, ToSchema)]
pub struct Transaction {
    id: Uuid,
    account_id: Uuid,
    till_id: Uuid,
    status: TransactionStatus,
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
    payments: Vec<Payment>,
    /// What each way of paying brought in, cash less the change. A reversal hands these back.
    tenders: Vec<Payment>,
    /// Those that paid for it, or that it gives money back to.
    charges: Vec<Charge>,
    note: String,
    customer: Option<Customer>,
    /// From the shop's list.
    customer_id: Option<Uuid>,
    /// Set on the sale of an exchange.
    exchange: Option<ExchangedFor>,
    /// Those that it gave, while they hold something. Only a manager or a key with full rights sees them.
    vouchers: Vec<GiftCard>,
    /// For a refund, the sale it returns part of.
    refund_of: Option<Uuid>,
    /// The ids of its refunds that stand.
    refunds: Vec<Uuid>,
    may_cancel: bool,
    /// It is too late to cancel its document, so a reversal issues a return invoice.
    reverses_by_return: bool,
    /// Its return invoice is owed, and a manager can issue it.
    may_issue_return: bool,
    /// A full invoice can be added to it.
    may_invoice: bool,
    /// The shop's other computer that alone can reverse, correct or invoice it. Any computer can refund it.
    #[serde(skip_serializing_if = "Option::is_none")]
    kept_by: Option<String>,
    /// Its later invoice can be replaced by one to another customer.
    may_replace_invoice: bool,
    /// One of its documents is dead in a way that no retry can help.
    may_leave_to_accountant: bool,
    reversal: Option<Reversal>,
    /// The receipt that may be handed over now: `stamped`, `issued`, `provisional`, `voucher`, `cancelled`, or null for none.
    paper: Option<&'static str>,
    /// The one the buyer holds.
    document: Document,
    documents: Vec<Document>,
    /// Its place in the retry queue, until that is completed.
    queue_entry: Option<Entry>,
}

#[derive(Debug, Serialize, ToSchema)]
struct SoldItem {
    description: String,
    quantity: String,
    unit_price: String,
    tax_percent: String,
    note: String,
    /// Its offers, its own discount and its share of the basket's.
    discount: String,
    /// The part of that which offers gave.
    savings: Vec<Saving>,
    total: String,
    /// The quantity that can still be returned.
    refundable: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Saving {
    /// Its name.
    offer: String,
    amount: String,
}

#[derive(Debug, Serialize, ToSchema)]
struct ExchangedFor {
    refund_id: Uuid,
    /// What the customer gets back beside the new goods, in positive amounts.
    paid_back: Vec<Payment>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Tax {
    percent: String,
    net: String,
    tax: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Payment {
    method: Method,
    amount: String,
    reference: Option<String>,
    kind: Option<String>,
    /// Present if it was taken, or goes back, through a terminal or bank that Sello talks to.
    #[serde(skip_serializing_if = "Option::is_none")]
    charge_id: Option<Uuid>,
}

#[derive(Debug, Serialize, ToSchema)]
struct Reversal {
    reason: String,
    by: String,
    at: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RefundQuote {
    /// What the customer would be handed.
    pub amount: String,
    /// And how. The amounts are negative, as on the refund.
    pub payments: Vec<Payment>,
}

impl Transaction {
    pub fn of(details: SaleDetails, reader: Reader) -> Result<Self, Invalid> {
        let language = reader.language;
        let status = details.status();
        let items = SoldItem::list(&details)?;
        let SaleFacts { sale, origin, decision, reversal, refunds, revision, .. } = details.facts;
        let show = |amount| sale.currency.show(amount);
        let taxes = sale.taxes.iter().map(|rate| Tax {
            percent: rate.percent.to_string(),
            net: show(rate.net),
            tax: show(rate.tax),
        });
        let reversal = reversal.map(|reversal| Reversal {
            reason: reversal.reason.render(language),
            by: reversal.by.shown().render(language),
            at: reversal.at,
        });
        let vouchers = details.vouchers.into_iter().filter(|_| reader.sees_vouchers);
        Ok(Self {
            id: sale.id,
            account_id: sale.tenant_id,
            till_id: sale.till_id,
            status: status.into(),
            outcome: decision.outcome,
            cause: decision.cause,
            sold_at: sale.sold_at,
            sold_by: origin.sold_by.shown().render(language),
            time_is_estimate: sale.time_is_estimate,
            policy_version: origin.policy_version,
            approved_by: decision.approved_by.map(|manager| manager.shown().render(language)),
            currency: sale.currency.code().to_owned(),
            total: show(sale.total),
            rounding: show(sale.rounding),
            paid: show(sale.total.plus(sale.rounding)?),
            change: show(sale.change),
            items,
            taxes: taxes.collect(),
            payments: Payment::list(&sale.payments, sale.currency),
            tenders: Payment::list(&sale.tenders()?, sale.currency),
            charges: details.charges.into_iter().map(|charge| Charge::of(charge, language)).collect(),
            note: sale.note.clone(),
            customer: revision.customer,
            customer_id: sale.customer_id,
            exchange: details.exchanged_for.map(|refund| ExchangedFor {
                refund_id: refund.refund_id,
                paid_back: Payment::list(&refund.paid_back, sale.currency),
            }),
            vouchers: vouchers.map(|card| GiftCard::of(card, language)).collect(),
            refund_of: sale.refund_of.map(|refund| refund.sale_id),
            refunds: refunds.iter().map(|refund| refund.id).collect(),
            may_cancel: details.undoing.is_some(),
            reverses_by_return: details.undoing == Some(Undoing::Return),
            may_issue_return: details.may_issue_return,
            may_invoice: details.may_invoice,
            kept_by: details.kept_by.clone(),
            may_replace_invoice: details.may_replace_invoice,
            may_leave_to_accountant: details.is_stuck,
            reversal,
            paper: details.standing.map(|standing| standing.name()),
            document: DocumentView::of(details.held, language).into(),
            documents: details
                .documents
                .into_iter()
                .map(|document| DocumentView::of(document, language).into())
                .collect(),
            queue_entry: details.open_entry.map(|entry| Entry::of(entry, reader)),
        })
    }
}

impl SoldItem {
    fn list(SaleFacts { sale, reversal, refunds, .. }: &SaleFacts) -> Result<Vec<Self>, Invalid> {
        let takes_returns = reversal.is_none() && sale.refund_of.is_none();
        let items = sale.lines.iter().zip(refundable(sale, refunds)).map(|(line, left)| {
            let (_, own_discount) = line.gross_and_discount()?;
            Ok(Self {
                description: line.description.clone(),
                quantity: line.quantity.to_string(),
                unit_price: sale.currency.show(line.unit_price),
                tax_percent: line.tax.to_string(),
                discount: sale.currency.show(own_discount.plus(line.amounts.basket_discount)?),
                note: line.note.clone(),
                savings: Saving::list(&line.savings, sale.currency),
                total: sale.currency.show(line.amounts.total),
                refundable: if takes_returns { left.to_string() } else { "0".into() },
            })
        });
        items.collect()
    }
}

impl Saving {
    pub fn list(savings: &[sello_core::offers::Saving], currency: Currency) -> Vec<Self> {
        savings.iter().map(|saving| Self { offer: saving.name.clone(), amount: currency.show(saving.amount) }).collect()
    }
}

impl Payment {
    pub fn list(payments: &[sello_core::tender::Payment], currency: Currency) -> Vec<Self> {
        let shown = payments.iter().map(|paid| Self {
            method: paid.method,
            amount: currency.show(paid.amount),
            reference: paid.reference.clone(),
            kind: paid.kind.clone(),
            charge_id: paid.charge_id(),
        });
        shown.collect()
    }
}

impl RefundQuote {
    pub fn of(refund: &Sale) -> Result<Self, Invalid> {
        Ok(Self { amount: handed_back(refund)?, payments: Payment::list(&refund.payments, refund.currency) })
    }
}

/// What the customer gets for a refund, after cash rounding.
pub(crate) fn handed_back(refund: &Sale) -> Result<String, Invalid> {
    Ok(refund.currency.show(-refund.total.plus(refund.rounding)?))
}

#[derive(Debug, Serialize, ToSchema, o2o)]
#[from_owned(sello_shop::SaleStatus)]
#[serde(rename_all = "snake_case")]
pub enum TransactionStatus {
    Pending,
    Processing,
    Success,
    Failed,
    FailedPermanent,
    Cancelled,
}
