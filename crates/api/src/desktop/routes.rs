//! What concerns the machine and not one shop, so that only its own window may ask for it.

use std::path::PathBuf;

use axum::{Json, extract::State};
use chrono::{DateTime, Utc};
use sello_core::{language::Language, sale::Environment};
use sello_shop::{Error, Rotation};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};
use uuid::Uuid;

use super::{Desktop, LISTENER, remote::Remote, saved_listener};
use crate::{
    Listen,
    error::Answer,
    extract::{All, Body},
    listen,
    routes::setup::NewShop,
};

pub(crate) fn routes() -> OpenApiRouter<Desktop> {
    OpenApiRouter::new()
        .routes(routes!(create_demo_shop))
        .routes(routes!(list_shops, create_shop, open_shop))
        .routes(routes!(get_listener, start_listener, stop_listener))
        .routes(routes!(get_server, pair_with_server, leave_server))
        .routes(routes!(ask_for_restore))
        .routes(routes!(rotate_master_key))
}

#[derive(Serialize, ToSchema)]
struct ListenerState {
    /// Null while switched off.
    settings: Option<Listen>,
    url: Option<String>,
    error: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewDemoShop {
    #[serde(default)]
    language: Language,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct OpenShop {
    account_id: Uuid,
}

#[derive(Serialize, ToSchema)]
struct LocalShop {
    account_id: Uuid,
    name: String,
    regime: String,
    environment: Environment,
}

#[derive(Serialize, ToSchema)]
struct Server {
    /// Null while the shop is on this machine.
    url: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Invitation {
    url: String,
    code: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Restore {
    #[schema(value_type = String)]
    file: PathBuf,
}

#[derive(Serialize, ToSchema)]
struct RestorePlanned {
    backup_made_at: DateTime<Utc>,
}

#[utoipa::path(post, path = "/desktop/demo-shop", request_body = NewDemoShop, responses((status = 200, body = OpenShop)))]
async fn create_demo_shop(State(desktop): State<Desktop>, Body(new): Body<NewDemoShop>) -> Answer<OpenShop> {
    let account_id = desktop.shop.demo_shop(new.language)?.id;
    open_shop(State(desktop), Body(OpenShop { account_id })).await
}

/// The shops in this data folder.
#[utoipa::path(get, path = "/desktop/shops", responses((status = 200, body = All<LocalShop>)))]
async fn list_shops(State(desktop): State<Desktop>) -> Answer<All<LocalShop>> {
    let shops = desktop.shop.tenant_ids()?.into_iter().map(|account_id| {
        let tenant = desktop.shop.account(account_id)?.tenant()?;
        Ok(LocalShop { account_id, name: tenant.issuer.name, regime: tenant.regime, environment: tenant.environment })
    });
    Ok(Json(All { data: shops.collect::<Result<_, Error>>()? }))
}

/// Adds a shop, and opens it at the start of its set-up.
#[utoipa::path(post, path = "/desktop/shops", request_body = NewShop, responses((status = 200, body = OpenShop)))]
async fn create_shop(State(desktop): State<Desktop>, Body(new): Body<NewShop>) -> Answer<OpenShop> {
    let account_id = desktop.shop.begin_setup(&new.into(), false)?.id;
    open_shop(State(desktop), Body(OpenShop { account_id })).await
}

/// Shows another of the folder's shops, now and at the next start.
#[utoipa::path(put, path = "/desktop/shops", request_body = OpenShop, responses((status = 200, body = OpenShop)))]
async fn open_shop(State(desktop): State<Desktop>, Body(shop): Body<OpenShop>) -> Answer<OpenShop> {
    desktop.open_shop(shop.account_id)?;
    Ok(Json(shop))
}

#[utoipa::path(get, path = "/desktop/listener", responses((status = 200, body = ListenerState)))]
async fn get_listener(State(desktop): State<Desktop>) -> Answer<ListenerState> {
    let settings = desktop.shop.ledger().read(|db| db.setting(Uuid::nil(), LISTENER)).map_err(Error::from)?;
    let (url, error) = match &*desktop.listener.lock().await {
        Some(Ok(listening)) => (Some(listening.url.clone()), None),
        Some(Err(error)) => (None, Some(error.clone())),
        None => (None, None),
    };
    Ok(Json(ListenerState { settings, url, error }))
}

#[utoipa::path(put, path = "/desktop/listener", request_body = Listen, responses((status = 200, body = ListenerState)))]
async fn start_listener(State(desktop): State<Desktop>, Body(options): Body<Listen>) -> Answer<ListenerState> {
    // The new one may want the old one's port.
    desktop.close_listener().await;
    match listen(desktop.shop.clone(), desktop.assets, &options) {
        Ok(listening) => *desktop.listener.lock().await = Some(Ok(listening)),
        Err(refusal) => {
            *desktop.listener.lock().await = saved_listener(&desktop.shop, desktop.assets)?;
            return Err(refusal.into());
        }
    }
    desktop.shop.ledger().write(|tx| tx.set_setting(Uuid::nil(), LISTENER, &options)).map_err(Error::from)?;
    get_listener(State(desktop)).await
}

#[utoipa::path(delete, path = "/desktop/listener", responses((status = 200, body = ListenerState)))]
async fn stop_listener(State(desktop): State<Desktop>) -> Answer<ListenerState> {
    desktop.close_listener().await;
    desktop.shop.ledger().write(|tx| tx.clear_setting(Uuid::nil(), LISTENER)).map_err(Error::from)?;
    get_listener(State(desktop)).await
}

/// The server that this window is a till of.
#[utoipa::path(get, path = "/desktop/server", responses((status = 200, body = Server)))]
async fn get_server(State(desktop): State<Desktop>) -> Answer<Server> {
    Ok(Json(Server { url: desktop.remote.lock().as_ref().map(|remote| remote.url().to_owned()) }))
}

/// Makes this window a till of the shop on another machine. Every route outside `/desktop` then goes there.
#[utoipa::path(put, path = "/desktop/server", request_body = Invitation, responses((status = 200, body = Server)))]
async fn pair_with_server(State(desktop): State<Desktop>, Body(invitation): Body<Invitation>) -> Answer<Server> {
    let remote = Remote::pair(desktop.shop.folder()?, &invitation.url, &invitation.code).await?;
    *desktop.remote.lock() = Some(remote);
    get_server(State(desktop)).await
}

#[utoipa::path(delete, path = "/desktop/server", responses((status = 200, body = Server)))]
async fn leave_server(State(desktop): State<Desktop>) -> Answer<Server> {
    Remote::forget(desktop.shop.folder()?);
    *desktop.remote.lock() = None;
    get_server(State(desktop)).await
}

/// Checks a backup. It takes the ledger's place when Sello is next started.
#[utoipa::path(post, path = "/desktop/restore", request_body = Restore, responses((status = 200, body = RestorePlanned)))]
async fn ask_for_restore(State(desktop): State<Desktop>, Body(restore): Body<Restore>) -> Answer<RestorePlanned> {
    let checked = tokio::task::spawn_blocking(move || desktop.shop.folder()?.restore_at_start(&restore.file));
    Ok(Json(RestorePlanned { backup_made_at: checked.await.map_err(Error::from)?? }))
}

#[utoipa::path(post, path = "/desktop/master-key", responses((status = 200, body = Rotation)))]
async fn rotate_master_key(State(desktop): State<Desktop>) -> Answer<Rotation> {
    Ok(Json(desktop.shop.rotate_secrets()?))
}
