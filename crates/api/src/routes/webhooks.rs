use axum::Json;
use sello_ledger::{Delivery, Webhook};
use sello_shop::NewWebhook;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::Routes;
use crate::{
    auth::Caller,
    error::{Answer, Created, created},
    extract::{Body, List, Paging, Path, Query},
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
async fn list_webhooks(Caller { account, .. }: Caller, Query(paging): Query<Paging>) -> Answer<List<Webhook>> {
    Ok(Json(List::of_all(account.read(|db| Ok(db.webhooks(account.id)?))?, paging.page()?)))
}

/// Subscribes, and shows the signing secret this once.
#[utoipa::path(post, path = "/v1/webhooks", request_body = NewWebhook, responses((status = 201, body = IssuedWebhook)))]
async fn create_webhook(caller: Caller, Body(new): Body<NewWebhook>) -> Created<IssuedWebhook> {
    let (webhook, secret) = caller.account.add_webhook(new, &caller.name)?;
    created(IssuedWebhook { secret, webhook })
}

/// Removes a subscription with its log and whatever it still had waiting.
#[utoipa::path(delete, path = "/v1/webhooks/{id}", params(("id" = Uuid, Path)), responses((status = 200, body = Webhook)))]
async fn remove_webhook(caller: Caller, Path(id): Path<Uuid>) -> Answer<Webhook> {
    Ok(Json(caller.account.remove_webhook(id, &caller.name)?))
}

/// The delivery log, newest first.
#[utoipa::path(get, path = "/v1/webhooks/{id}/deliveries", params(("id" = Uuid, Path), Paging),
    responses((status = 200, body = List<Delivery>)))]
async fn list_deliveries(caller: Caller, Path(id): Path<Uuid>, Query(paging): Query<Paging>) -> Answer<List<Delivery>> {
    let page = paging.page()?;
    Ok(Json(List::new(caller.account.deliveries(id, page)?, page)))
}

/// Queues a signed `webhook.test` event, which is tried once.
#[utoipa::path(post, path = "/v1/webhooks/{id}/test", params(("id" = Uuid, Path)), responses((status = 201, body = Delivery)))]
async fn test_webhook(caller: Caller, Path(id): Path<Uuid>) -> Created<Delivery> {
    created(caller.account.test_webhook(id)?)
}
