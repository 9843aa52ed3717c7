//! What the office manages. The till's own routes answer, over the chain's working copy.

use std::time::Duration;

use axum::{
    Extension, Router,
    body::Body,
    extract::{FromRequestParts, MatchedPath, Request, State},
    http::{Method, Uri, header},
    response::Response,
    routing::{MethodFilter, get, on},
};
use chrono::Utc;
use sello_api::kit::{Closing, Path, Query};
use sello_core::message;
use serde::Deserialize;
use serde_json::Value;
use uuid::Uuid;

use super::{customers, products};
use crate::{
    chains::Chain,
    changes::Change,
    fault::{Fault, Result},
    office::App,
    visitors::{Viewer, Visitor},
    wakes::Wake,
};

pub(crate) const STATUS: &str = "/v1/status";
/// Screens load anew this often, since a chain's sales never rest.
const STATUS_PERIOD_S: i64 = 10;

/// The rest of a till's routes are about one shop's counter, stock or paper.
pub(crate) const ROUTES: [(&str, &[Method]); 22] = [
    ("/v1/products", &[Method::GET, Method::POST, Method::PATCH]),
    ("/v1/products/{id}", &[Method::GET, Method::PATCH]),
    ("/v1/products/{id}/variants", &[Method::POST]),
    ("/v1/products/{id}/barcodes", &[Method::POST]),
    ("/v1/products/{id}/picture", &[Method::GET, Method::PUT, Method::DELETE]),
    ("/v1/categories", &[Method::GET]),
    ("/v1/tax-rates", &[Method::GET]),
    ("/v1/tax-profiles", &[Method::GET]),
    ("/v1/regime", &[Method::GET]),
    ("/v1/catalogue/preview", &[Method::POST]),
    ("/v1/catalogue/import", &[Method::GET, Method::POST]),
    ("/v1/catalogue/export", &[Method::GET]),
    ("/v1/offers", &[Method::GET, Method::POST]),
    ("/v1/offers/{id}", &[Method::PUT, Method::DELETE]),
    ("/v1/extras", &[Method::GET, Method::POST]),
    ("/v1/extras/{id}", &[Method::PUT, Method::DELETE]),
    ("/v1/staff", &[Method::GET, Method::POST, Method::PUT]),
    ("/v1/staff/{id}", &[Method::PATCH, Method::DELETE]),
    ("/v1/customers", &[Method::GET, Method::POST]),
    ("/v1/customers/{id}", &[Method::GET, Method::PATCH, Method::DELETE]),
    ("/v1/policy", &[Method::GET, Method::PATCH]),
    ("/v1/policy/choices", &[Method::GET]),
];

#[derive(Deserialize)]
struct Seen {
    after: Option<i64>,
}

pub(crate) fn routes() -> Router<App> {
    let mut router = Router::new().route(STATUS, get(status));
    for (path, methods) in ROUTES {
        for (method, filter) in methods.iter().filter_map(|it| Some((it, MethodFilter::try_from(it.clone()).ok()?))) {
            router = router.route(path, if method.is_safe() { on(filter, read) } else { on(filter, change) });
        }
    }
    router
}

async fn read(State(office): State<App>, route: MatchedPath, viewer: Viewer, request: Request) -> Result<Response> {
    let tenant = office.masters.to_read(&office.pool, viewer.chain()).await?;
    let response = office.till_routes.answer(tenant, viewer.visitor.operator(), request).await;
    with_the_shops_part(&mut *office.pool.acquire().await?, route.as_str(), &viewer, response).await
}

async fn change(
    State(office): State<App>,
    route: MatchedPath,
    visitor: Visitor,
    mut tx: Change,
    request: Request,
) -> Result<Response> {
    visitor.check_directs()?;
    let (mut head, body) = request.into_parts();
    if head.uri.query().is_some_and(|query| query.contains("shop_id=")) {
        return Err(Fault::invalid("invalid_query", message!("office-change-is-for-all")));
    }
    if head.method == Method::DELETE && route.as_str().starts_with("/v1/customers") {
        let Path(id) = Path::<Uuid>::from_request_parts(&mut head, &office).await?;
        customers::prepare_erasure(&mut tx, &visitor.chain, id).await?;
    }
    let mut edit = office.masters.turn(visitor.chain.id).await.edit(&mut tx).await?;
    let tenant = edit.master().tenant.clone();
    let response = office.till_routes.answer(tenant, visitor.operator(), Request::from_parts(head, body)).await;
    if edit.store(&mut tx).await? {
        tx.carry(edit)
    } else {
        edit.confirm()
    }
    with_the_shops_part(&mut tx, route.as_str(), &Viewer { visitor, shop: None }, response).await
}

/// The working copy has no stock, no balances and no shop's prices.
async fn with_the_shops_part(
    db: &mut sqlx::PgConnection,
    route: &str,
    viewer: &Viewer,
    response: Response,
) -> Result<Response> {
    let is_of_products = route.starts_with("/v1/products") && !route.ends_with("/picture");
    if !response.status().is_success() || !(is_of_products || route.starts_with("/v1/customers")) {
        return Ok(response);
    }
    let (head, mut answer) = opened(response).await?;
    let rows = match answer.get_mut("data").and_then(Value::as_array_mut) {
        Some(rows) => rows.as_mut_slice(),
        None => std::slice::from_mut(&mut answer),
    };
    let rows = rows.iter_mut().filter_map(|row| Some((row["id"].as_str()?.parse().ok()?, row))).collect();
    match is_of_products {
        true => products::fill_in(db, viewer, rows).await?,
        false => customers::fill_in(db, viewer.chain(), rows).await?,
    }
    Ok(Response::from_parts(head, answer.to_string().into()))
}

async fn opened(response: Response) -> Result<(axum::http::response::Parts, Value)> {
    let (mut head, body) = response.into_parts();
    head.headers.remove(header::CONTENT_LENGTH);
    Ok((head, serde_json::from_slice(&axum::body::to_bytes(body, usize::MAX).await.map_err(Fault::internal)?)?))
}

/// It gives the till's components the chain's currency and time zone, and tells them when to load anew.
async fn status(
    State(office): State<App>,
    Extension(Closing(closing)): Extension<Closing>,
    Query(Seen { after }): Query<Seen>,
    visitor: Visitor,
    request: Request,
) -> Result<Response> {
    let version_of = |chain: &Chain| chain.edition.version + Utc::now().timestamp() / STATUS_PERIOD_S;
    let mut waiter = office.wakes.waiter();
    if after == Some(version_of(&visitor.chain)) {
        let left = Duration::from_secs((STATUS_PERIOD_S - Utc::now().timestamp() % STATUS_PERIOD_S).unsigned_abs());
        closing.run_until_cancelled(tokio::time::timeout(left, waiter.until(&[Wake::Chain(visitor.chain.id)]))).await;
    }
    let chain = Chain::read(&office.pool, visitor.chain.id).await?;
    let tenant = office.masters.to_read(&office.pool, &chain).await?;
    let (mut head, _) = request.into_parts();
    head.uri = Uri::from_static(STATUS);
    let response =
        office.till_routes.answer(tenant, visitor.operator(), Request::from_parts(head, Body::empty())).await;
    if !response.status().is_success() {
        return Ok(response);
    }
    let (head, mut status) = opened(response).await?;
    status["version"] = version_of(&chain).into();
    status["shop_version"] = status["version"].clone();
    status["catalogue_version"] = chain.edition.version.into();
    status["notices"] = Value::Array(Vec::new());
    Ok(Response::from_parts(head, status.to_string().into()))
}
