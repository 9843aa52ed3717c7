//! What was said to the authority about a sale, and what it said back.

use axum::Json;
use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, Utc};
use sello_ledger::{Form, Headers, Intervention, Operation, PolicyVersion, Read, Revision, StateEvent};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::{Routes, transaction_view::Transaction};
use crate::{
    auth::Caller,
    error::Answer,
    extract::{All, Path},
};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_exchanges)).routes(routes!(get_evidence))
}

/// A body that is not UTF-8 is also given exactly, in Base64.
#[derive(Serialize, ToSchema)]
struct Exchange {
    operation: Operation,
    method: String,
    url: String,
    #[schema(value_type = Vec<Vec<String>>)]
    request_headers: Headers,
    request_body: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    request_body_base64: Option<String>,
    status_code: Option<u16>,
    #[schema(value_type = Vec<Vec<String>>)]
    response_headers: Headers,
    response_body: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    response_body_base64: Option<String>,
    error: Option<String>,
    sent_at: DateTime<Utc>,
    /// Null while in flight, and if the till stopped before an answer came.
    received_at: Option<DateTime<Utc>>,
}

#[derive(Serialize, ToSchema)]
struct DocumentEvent {
    number: String,
    event: String,
    state: &'static str,
    /// The authority's, for a refusal.
    reason: Option<String>,
    /// Who rang it up or corrected it.
    by: Option<String>,
    at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
struct DocumentIntervention {
    number: String,
    #[serde(flatten)]
    intervention: Intervention,
}

#[derive(Serialize, ToSchema)]
struct DocumentRevision {
    number: String,
    revision: u32,
    content_base64: String,
    made_by: String,
    at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
struct Evidence {
    exported_at: DateTime<Utc>,
    /// The newest link of the account's hash chain, which covers everything here.
    chain_head: String,
    transaction: Transaction,
    /// The version that the sale ran under.
    policy: PolicyVersion,
    revisions: Vec<DocumentRevision>,
    events: Vec<DocumentEvent>,
    interventions: Vec<DocumentIntervention>,
    exchanges: Vec<Exchange>,
}

fn event_view(number: &str, StateEvent { event, state, at }: StateEvent, revisions: &[Revision]) -> DocumentEvent {
    let wording = revisions.iter().rfind(|revision| revision.form != Form::Withdrawal && revision.at <= at);
    DocumentEvent {
        number: number.into(),
        reason: state.refusal().map(|reason| format!("{}: {}", reason.code, reason.message)),
        by: wording.filter(|_| matches!(&*event, "minted" | "corrected")).map(|revision| revision.made_by.clone()),
        state: state.name(),
        event,
        at,
    }
}

fn exchanges(db: &Read, sale_id: Uuid) -> sello_shop::Result<Vec<Exchange>> {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let exact = |bytes: &[u8]| str::from_utf8(bytes).is_err().then(|| BASE64_STANDARD.encode(bytes));
    let view = |sello_ledger::Exchange { sent, received }| {
        let received = received.as_ref();
        let body = received.and_then(|received| received.body.as_deref());
        Exchange {
            operation: sent.operation,
            method: sent.method,
            url: sent.url,
            request_headers: sent.headers,
            request_body: text(&sent.body),
            request_body_base64: exact(&sent.body),
            status_code: received.and_then(|received| received.status),
            response_headers: received.map(|received| received.headers.clone()).unwrap_or_default(),
            response_body: body.map(text),
            response_body_base64: body.and_then(exact),
            error: received.and_then(|received| received.error.clone()),
            sent_at: sent.at,
            received_at: received.map(|received| received.at),
        }
    };
    Ok(db.exchanges(sale_id)?.into_iter().map(view).collect())
}

/// Every request about the sale and whatever came back, oldest first.
#[utoipa::path(get, path = "/v1/transactions/{id}/exchanges", params(("id" = Uuid, Path)),
    responses((status = 200, body = All<Exchange>)))]
async fn list_exchanges(Caller { account, .. }: Caller, Path(id): Path<Uuid>) -> Answer<All<Exchange>> {
    Ok(Json(All { data: account.read_long(|db| exchanges(db, account.record_in(db, id)?.sale.id))? }))
}

/// The sale's whole history as one file, for a dispute.
#[utoipa::path(get, path = "/v1/transactions/{id}/evidence", params(("id" = Uuid, Path)), responses((status = 200, body = Evidence)))]
async fn get_evidence(Caller { account, .. }: Caller, Path(id): Path<Uuid>) -> Answer<Evidence> {
    Ok(Json(account.read_long(|db| {
        let record = account.record_in(db, id)?;
        let (mut revisions, mut events, mut interventions) = (Vec::new(), Vec::new(), Vec::new());
        for document in &record.all_documents {
            let its_revisions = db.revisions(document.id)?;
            events.extend(
                db.events(document.id)?.into_iter().map(|event| event_view(&document.number, event, &its_revisions)),
            );
            let its_interventions = db.interventions(document.id)?.into_iter();
            interventions.extend(
                its_interventions
                    .map(|intervention| DocumentIntervention { number: document.number.clone(), intervention }),
            );
            revisions.extend(its_revisions.into_iter().map(|revision| DocumentRevision {
                number: document.number.clone(),
                revision: revision.revision,
                content_base64: BASE64_STANDARD.encode(revision.content),
                made_by: revision.made_by,
                at: revision.at,
            }));
        }
        Ok(Evidence {
            exported_at: account.now(),
            chain_head: db.chain_head(account.id)?,
            policy: db.policy_version(account.id, record.origin.policy_version)?,
            transaction: Transaction::to_pass_on(&account, record),
            revisions,
            events,
            interventions,
            exchanges: exchanges(db, id)?,
        })
    })?))
}
