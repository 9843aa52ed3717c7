use axum::{
    Json,
    http::{HeaderMap, StatusCode},
};
use chrono::{DateTime, Utc};
use sello_core::{
    policy::{Cause, Outcome},
    refund::refundable,
    sale::Customer,
};
use sello_ledger::{Listed, Reversal, SaleFilter};
use sello_shop::{Account, Correction, DocumentView, EntryView, Order, PaymentView, SaleRecord, SaleStatus, Sold};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, ApiError, Created, created},
    extract::{Body, List, Paging, Path, Query},
    repeats::idempotency_key,
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_transactions, create_transaction))
        .routes(routes!(get_transaction))
        .routes(routes!(cancel_transaction))
        .routes(routes!(correct_transaction))
        .routes(routes!(invoice_transaction))
        .routes(routes!(replace_invoice))
        .routes(routes!(leave_to_accountant))
        .routes(routes!(acknowledge_transaction))
}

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
    pub(super) fn of(account: &Account, record: SaleRecord) -> Self {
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
            discount: show(line.amounts.discount + line.amounts.basket_discount),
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

    /// 201 for a sale that stands, and 409 for one that was blocked.
    pub(super) fn answer(account: &Account, sold: Sold) -> Created<Self> {
        let (cause, transaction) = match sold {
            Sold::Refused(cause) => (Some(cause), None),
            Sold::Recorded(record) if record.decision.outcome == Outcome::Blocked => {
                (record.decision.cause, Some(Box::new(Self::of(account, *record))))
            }
            Sold::Recorded(record) => return created(Self::of(account, *record)),
        };
        let (code, message) = match cause {
            Some(Cause::Rejected) => ("rejected", "The sale was blocked because the tax authority rejected it."),
            Some(Cause::QueueFull) => {
                ("queue_full", "The sale was blocked because it got no stamp and the queue of unstamped sales is full.")
            }
            Some(Cause::Offline | Cause::Interrupted | Cause::AwaitsOriginal | Cause::Disputed) | None => {
                ("offline", "The sale was blocked because the tax authority did not answer.")
            }
        };
        let mut error = ApiError::new(StatusCode::CONFLICT, code, message);
        error.transaction = transaction;
        Err(error)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Three or more characters of a number, an item or a customer, or the whole text of a receipt's QR code.
    /// `total` then counts at most 200 beyond the page.
    search: Option<String>,
    /// Only sales that are still in the retry queue, or whose document the authority wants repaired.
    queued: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Cancellation {
    reason: String,
}

/// Records a sale and asks for its stamp. A blocked sale answers 409.
#[utoipa::path(post, path = "/v1/transactions", request_body = Order,
    params(("Idempotency-Key" = Option<String>, Header, nullable = false, description = "A repeat gives the same sale.")),
    responses((status = 201, body = Transaction)))]
async fn create_transaction(caller: Caller, headers: HeaderMap, Body(order): Body<Order>) -> Created<Transaction> {
    Transaction::answer(&caller.account, caller.account.sell(caller.seller, order, idempotency_key(&headers)?).await?)
}

/// Lists sales, newest first.
#[utoipa::path(get, path = "/v1/transactions", params(Search, Paging), responses((status = 200, body = List<Transaction>)))]
async fn list_transactions(
    caller: Caller,
    Query(search): Query<Search>,
    Query(paging): Query<Paging>,
) -> Answer<List<Transaction>> {
    let filter = SaleFilter { search: search.search.unwrap_or_default(), queued: search.queued.unwrap_or_default() };
    let page = paging.page()?;
    let Listed { rows, total } = caller.account.records(&filter, page)?;
    let rows = rows.into_iter().map(|record| Transaction::of(&caller.account, record)).collect();
    Ok(Json(List::new(Listed { rows, total }, page)))
}

/// One sale as it stands now.
#[utoipa::path(get, path = "/v1/transactions/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Transaction)))]
async fn get_transaction(caller: Caller, Path(id): Path<Uuid>) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller.account, caller.account.record(id)?)))
}

/// Reverses a sale. Its document is cancelled in the background.
#[utoipa::path(post, path = "/v1/transactions/{id}/cancel", params(("id" = Uuid, Path)), request_body = Cancellation,
    responses((status = 200, body = Transaction)))]
async fn cancel_transaction(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(body): Body<Cancellation>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller.account, caller.account.cancel(id, &body.reason, &caller.seller)?)))
}

/// Submits a new revision of a rejected document under the same number, or under a new one if that number is
/// someone else's. Amounts never change.
#[utoipa::path(post, path = "/v1/transactions/{id}/correct", params(("id" = Uuid, Path)), request_body = Correction,
    responses((status = 200, body = Transaction)))]
async fn correct_transaction(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(body): Body<Correction>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller.account, caller.account.correct(id, body, &caller.name).await?)))
}

/// Takes a document that cannot be settled with the authority out of the queue, and lists it as owed in the archive.
#[utoipa::path(post, path = "/v1/transactions/{id}/leave-to-accountant", params(("id" = Uuid, Path)),
    request_body = Cancellation, responses((status = 200, body = Transaction)))]
async fn leave_to_accountant(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(body): Body<Cancellation>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller.account, caller.account.leave_to_accountant(id, &body.reason, &caller.name)?)))
}

/// Says that the cashier has seen a sale that was recovered after a crash.
#[utoipa::path(post, path = "/v1/transactions/{id}/acknowledge", params(("id" = Uuid, Path)),
    responses((status = 200, body = Transaction)))]
async fn acknowledge_transaction(caller: Caller, Path(id): Path<Uuid>) -> Answer<Transaction> {
    caller.account.dismiss_notice(id)?;
    get_transaction(caller, Path(id)).await
}

/// Adds a full invoice to a receipt that was issued without a name, where the regime has such invoices.
#[utoipa::path(post, path = "/v1/transactions/{id}/invoice", params(("id" = Uuid, Path)), request_body = Customer,
    responses((status = 200, body = Transaction)))]
async fn invoice_transaction(
    caller: Caller,
    Path(id): Path<Uuid>,
    Body(customer): Body<Customer>,
) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller.account, caller.account.invoice_later(id, &customer, &caller.seller)?)))
}

/// Replaces a later invoice that the authority has accepted: a negative one to its customer, and a new one to this.
#[utoipa::path(post, path = "/v1/transactions/{id}/replace-invoice", params(("id" = Uuid, Path)), request_body = Customer,
    responses((status = 200, body = Transaction)))]
async fn replace_invoice(caller: Caller, Path(id): Path<Uuid>, Body(customer): Body<Customer>) -> Answer<Transaction> {
    Ok(Json(Transaction::of(&caller.account, caller.account.replace_invoice(id, &customer, &caller.seller)?)))
}
