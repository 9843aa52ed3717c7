//! Every changing request passes here: its body is read, and its `Idempotency-Key` is honoured.

use axum::{
    body::{Body, Bytes},
    extract::{MatchedPath, Request},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use sello_core::{limits, message};
use sello_ledger::KeptAnswer;
use sello_shop::{Error, Repeat, Result, Turn};
use serde_json::Value;

use crate::{
    caller::{Identity, till_locked},
    error::ApiError,
    intake,
    language::asked_in,
};

/// The fields that are shown once. They are left out of a kept answer, and so never reach the ledger.
const SECRETS: [&str; 3] = ["key", "secret", "token"];

pub fn idempotency_key(headers: &HeaderMap) -> Result<Option<&str>, ApiError> {
    let key = headers.get("idempotency-key").map(|key| str::from_utf8(key.as_bytes())).transpose();
    key.map_err(|_| ApiError::bad_request("invalid_idempotency_key", message!("idempotency-key-not-text")))
}

/// Such a request keeps its key with the sale, for ever, and a repeat gives the sale as it is by then.
pub fn makes_a_sale(path: &str) -> bool {
    path.strip_prefix("/v1/transactions").is_some_and(|rest| rest.is_empty() || rest.ends_with("/refunds"))
}

pub async fn honour(request: Request, next: Next) -> Result<Response, ApiError> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    // On a task of its own, a caller who hangs up cannot stop it half way.
    tokio::spawn(change(request, next)).await.map_err(Error::from)?
}

async fn change(request: Request, next: Next) -> Result<Response, ApiError> {
    let (head, body) = request.into_parts();
    let route = head.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str);
    let mut keyed = None;
    if let (Some(identity), Some(key)) = (head.extensions.get::<Identity>(), idempotency_key(&head.headers)?) {
        let request = format!("{} {}", head.method, head.uri.path());
        keyed = Some((identity.tenant.repeats.wait_for_turn(&request, key).await?, identity.clone()));
    }
    let _file_in_hand = if intake::takes_a_file(route) { intake::turn_for_a_file().await } else { None };
    let body = intake::read(route, body).await?;
    let request = Request::from_parts(head, body);
    match keyed {
        None => Ok(next.run(request.map(Body::from)).await),
        Some((turn, _)) if makes_a_sale(request.uri().path()) => {
            turn.check_not_given_up()?;
            Ok(next.run(request.map(Body::from)).await)
        }
        Some((turn, identity)) => do_once(turn, &identity, request, next).await,
    }
}

async fn do_once(turn: Turn, identity: &Identity, request: Request<Bytes>, next: Next) -> Result<Response, ApiError> {
    let till_id = identity.entrance.seat().till_id.unwrap_or_default();
    let query = request.uri().query().unwrap_or_default();
    let first = match turn.recognise(&[till_id.as_bytes(), query.as_bytes(), &canonical(request.body())])? {
        Repeat::First(first) => first,
        // A paid basket knows its own sale, so paying it again gives the answer.
        Repeat::Unanswered(first) if request.uri().path() == "/v1/basket/pay" => first,
        Repeat::Unanswered(_) => {
            return Err(Error::conflict("already_recorded", message!("recorded-then-stopped")).into());
        }
        Repeat::Again(answer) if identity.operator.is_none() && shows_data(&answer) => return Err(till_locked().into()),
        Repeat::Again(answer) => return Ok(replay(answer)),
    };
    let language = asked_in(request.headers());
    let response = first.clone().carry_out(next.run(request.map(Body::from))).await;
    let (head, body) = ApiError::reword(response, language).into_parts();
    let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let answer = KeptAnswer { status: head.status.as_u16(), body: without_secrets(&body) };
    // The caller need not wait for this commit. A repeat does, since the turn lasts until it is made.
    tokio::task::spawn_blocking(move || {
        if let Err(error) = turn.keep(&first, &answer) {
            tracing::warn!(%error, "an answer could not be kept");
        }
    });
    Ok(Response::from_parts(head, Body::from(body)))
}

fn shows_data(answer: &KeptAnswer) -> bool {
    answer.status < 400 && !answer.body.is_empty()
}

/// The same for the same JSON, whatever its spacing or the order of its fields. A file is taken as it is.
pub fn canonical(body: &Bytes) -> Bytes {
    let json = match body.trim_ascii() {
        [] => b"{}",
        json if json.len() <= limits::REQUEST_BODY_BYTES => json,
        _ => return body.clone(),
    };
    let Ok(mut value) = serde_json::from_slice::<Value>(json) else { return body.clone() };
    value.sort_all_objects();
    value.to_string().into()
}

pub fn without_secrets(body: &[u8]) -> Vec<u8> {
    let Ok(Value::Object(mut fields)) = serde_json::from_slice(body) else { return body.to_vec() };
    fields.retain(|name, _| !SECRETS.contains(&name.as_str()));
    Value::Object(fields).to_string().into()
}

pub fn replay(KeptAnswer { status, body }: KeptAnswer) -> Response {
    let status = StatusCode::from_u16(status).unwrap_or_default();
    if body.is_empty() {
        return status.into_response();
    }
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}
