//! A standing till passes a change that only the home can make on to the home, and answers with what that says.

use axum::{
    body::{Body, Bytes},
    extract::Request,
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use sello_shop::{HOME_ONLY, PassedEdit};

use crate::{
    caller::{Entrance, Identity},
    error::ApiError,
};

/// No key and no PIN goes along.
pub(crate) const PASSED_HEADERS: [&str; 3] = ["accept-language", "content-type", "idempotency-key"];

/// The ledger refuses such a change before anything is recorded, so no route has to say that it is one.
pub async fn pass_to_home(request: Request, next: Next) -> Result<Response, ApiError> {
    let caller = request.extensions().get::<Identity>().filter(|_| !request.method().is_safe()).cloned();
    let Some(Identity {
        tenant,
        operator: Some(operator),
        entrance: Entrance::Window | Entrance::Device(_) | Entrance::Program { .. },
    }) = caller
    else {
        return Ok(next.run(request).await);
    };
    let (head, body) = request.into_parts();
    // It has been read already, and held to its route's limit.
    let body: Bytes = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let passed = |name: &&str| Some(((*name).to_owned(), head.headers.get(*name)?.to_str().ok()?.to_owned()));
    let edit = PassedEdit {
        method: head.method.to_string(),
        uri: head.uri.path_and_query().map_or_else(String::new, ToString::to_string),
        headers: PASSED_HEADERS.iter().filter_map(passed).collect(),
        actor: operator.actor().clone(),
        may_manage: operator.may_manage(),
    };
    let response = next.run(Request::from_parts(head, Body::from(body.clone()))).await;
    if response.extensions().get::<ApiError>().is_none_or(|error| error.code() != HOME_ONLY) {
        return Ok(response);
    }
    let (status, answer) = tenant.company.calling.pass_edit(edit, &body).await?;
    let status = StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_GATEWAY);
    Ok(if answer.is_empty() {
        status.into_response()
    } else {
        (status, [(header::CONTENT_TYPE, "application/json")], answer).into_response()
    })
}
