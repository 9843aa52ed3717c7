//! Subscriptions. An address may hold a token, so a read-only key may not even read them.

use axum::Json;
use sello_shop::Manager;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    app::Routes,
    caller::Caller,
    error::{Answer, Created, created},
    extract::{Body, Paging, Path, Query},
    routing::routes,
    wire::{
        lists::List,
        webhooks::{Delivery, NewWebhook, Webhook},
    },
};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_webhooks, create_webhook))
        .routes(routes!(remove_webhook))
        .routes(routes!(list_deliveries))
        .routes(routes!(test_webhook))
}

#[derive(Serialize, ToSchema)]
struct IssuedWebhook {
    secret: String,
    #[serde(flatten)]
    webhook: Webhook,
}

/// Lists subscriptions.
#[utoipa::path(get, path = "/v1/webhooks", params(Paging), responses((status = 200, body = List<Webhook>)))]
async fn list_webhooks(caller: Caller<Manager>, Query(paging): Query<Paging>) -> Answer<List<Webhook>> {
    Ok(Json(List::of_all(caller.tenant.webhooks.list(&caller.by)?, paging.page()?)))
}

/// Subscribes, and shows the signing secret this once.
#[utoipa::path(post, path = "/v1/webhooks", request_body = NewWebhook, responses((status = 201, body = IssuedWebhook)))]
async fn create_webhook(caller: Caller<Manager>, Body(new): Body<NewWebhook>) -> Created<IssuedWebhook> {
    let (webhook, secret) = caller.tenant.webhooks.add(new.into(), &caller.by)?;
    created(IssuedWebhook { secret, webhook: webhook.into() })
}

/// Removes a subscription with its log and whatever it still had waiting.
#[utoipa::path(delete, path = "/v1/webhooks/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Webhook)))]
async fn remove_webhook(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Answer<Webhook> {
    Ok(Json(caller.tenant.webhooks.remove(id, &caller.by)?.into()))
}

/// The delivery log, newest first.
#[utoipa::path(get, path = "/v1/webhooks/{id}/deliveries", params(("id" = Uuid, Path), Paging),
    responses((status = 200, body = List<Delivery>)))]
async fn list_deliveries(
    caller: Caller<Manager>,
    Path(id): Path<Uuid>,
    Query(paging): Query<Paging>,
) -> Answer<List<Delivery>> {
    let page = paging.page()?;
    let deliveries = caller.tenant.webhooks.deliveries(id, page, &caller.by)?;
    Ok(Json(List::new(deliveries.map(|delivery| Delivery::of(delivery, caller.language)), page)))
}

/// Queues a signed `webhook.test` event, which is tried once.
#[utoipa::path(post, path = "/v1/webhooks/{id}/test", params(("id" = Uuid, Path)), responses((status = 201, body = Delivery)))]
async fn test_webhook(caller: Caller<Manager>, Path(id): Path<Uuid>) -> Created<Delivery> {
    created(Delivery::of(caller.tenant.webhooks.test(id, &caller.by)?, caller.language))
}
