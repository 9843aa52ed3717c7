//! The invoices that take returned goods back, where a shop issues goods invoices.

use axum::Json;
use sello_core::{language::Language, sale::Customer};
use sello_fiscal::Recipient;
use sello_shop::{Manager, Naming, Operator};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    answers,
    app::Routes,
    caller::Caller,
    error::Answer,
    extract::{Body, Path},
    routing::routes,
    wire::transaction::Transaction,
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_return_recipient)).routes(routes!(issue_return_invoice))
}

#[derive(Serialize, ToSchema)]
struct ReturnRecipient {
    /// As far as they are known.
    customer: Option<Customer>,
    /// The shop would name itself in their place.
    is_shop: bool,
    /// Why no return invoice can be issued until more is typed. A refund is paid all the same.
    obstacle: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewReturnInvoice {
    /// Whom it names, if not the sale's customer.
    customer: Option<Customer>,
}

impl ReturnRecipient {
    fn of(Naming { customer, recipient }: Naming, language: Language) -> Self {
        let is_shop = recipient == Ok(Recipient::Shop);
        Self { customer, is_shop, obstacle: recipient.err().map(|why| why.message.render(language)) }
    }
}

/// Whom a return invoice for this sale or refund would name, if no customer were given.
#[utoipa::path(get, path = "/v1/transactions/{id}/return-recipient", params(("id" = Uuid, Path)),
    responses((status = 200, body = ReturnRecipient)))]
async fn get_return_recipient(caller: Caller<Operator>, Path(id): Path<Uuid>) -> Answer<ReturnRecipient> {
    Ok(Json(ReturnRecipient::of(caller.tenant.owed_returns.naming(id, &caller.by)?, caller.language)))
}

/// Issues and queues the return invoice of a transaction that has `may_issue_return`. A repeat changes nothing.
#[utoipa::path(post, path = "/v1/transactions/{id}/return-invoice", params(("id" = Uuid, Path)),
    request_body = NewReturnInvoice, responses((status = 200, body = Transaction)))]
async fn issue_return_invoice(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Body(body): Body<NewReturnInvoice>,
) -> Answer<Transaction> {
    answers::transaction(&caller, caller.tenant.owed_returns.issue(id, body.customer.as_ref(), &caller.by)?)
}
