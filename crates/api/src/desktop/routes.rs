//! What concerns the machine and not one shop, so that only its own window may ask for it.

use std::{path::PathBuf, sync::Arc};

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, StatusCode},
};
use chrono::{DateTime, Utc};
use sello_core::message;
use sello_core::{language::Language, sale::Environment};
use sello_ledger::{TenantProfile, blocking};
use sello_shop::{Error, RestoreRequest, restore_at_start, set_aside_at_start};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    desktop::{
        callers::{ForMachine, ForPairing, ForShop},
        upkeep,
        workstation::{ListenerReport, Workstation},
    },
    error::{Answer, ApiError},
    extract::Body,
    language::asked_in,
    listener::Listen,
    routes::setup::NewShop,
    routing::{Routing, routes},
    wire::{backups::Rotation, lists::All},
};

type Here = State<Arc<Workstation>>;

pub(crate) fn routes() -> Routing<Arc<Workstation>> {
    Routing::new()
        .routes(routes!(create_demo_shop))
        .routes(routes!(list_shops, create_shop, open_shop))
        .routes(routes!(get_listener, start_listener, stop_listener))
        .routes(routes!(get_server, pair_with_server, leave_server))
        .routes(routes!(join_shop))
        .routes(routes!(stand_alone))
        .routes(routes!(set_aside))
        .routes(routes!(ask_for_restore))
        .routes(routes!(rotate_master_key))
        .merge(upkeep::routes())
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
    /// Needed if the backup is of another shop than this computer holds.
    #[serde(default)]
    replaces_shops: bool,
}

#[derive(Serialize, ToSchema)]
struct RestorePlanned {
    backup_made_at: DateTime<Utc>,
}

#[utoipa::path(post, path = "/desktop/demo-shop", request_body = NewDemoShop, responses((status = 200, body = OpenShop)))]
async fn create_demo_shop(by: ForShop, here: Here, Body(new): Body<NewDemoShop>) -> Answer<OpenShop> {
    let account_id = here.folder.demo_shop(new.language)?.id;
    open_shop(by, here, Body(OpenShop { account_id })).await
}

/// The shops in this data folder.
#[utoipa::path(get, path = "/desktop/shops", responses((status = 200, body = All<LocalShop>)))]
async fn list_shops(_: ForShop, here: Here) -> Answer<All<LocalShop>> {
    let mut shops = Vec::new();
    for account_id in here.folder.tenant_ids()? {
        let TenantProfile { issuer, regime, environment, .. } = here.folder.tenant(account_id)?.shop.profile()?;
        shops.push(LocalShop { account_id, name: issuer.name, regime, environment });
    }
    Ok(Json(All { data: shops }))
}

/// Adds a shop, and opens it at the start of its set-up.
#[utoipa::path(post, path = "/desktop/shops", request_body = NewShop, responses((status = 200, body = OpenShop)))]
async fn create_shop(by: ForShop, here: Here, Body(new): Body<NewShop>) -> Answer<OpenShop> {
    let account_id = here.folder.begin_setup(&new.into())?.id;
    open_shop(by, here, Body(OpenShop { account_id })).await
}

/// Shows another of the folder's shops, now and at the next start.
#[utoipa::path(put, path = "/desktop/shops", request_body = OpenShop, responses((status = 200, body = OpenShop)))]
async fn open_shop(_: ForShop, here: Here, Body(shop): Body<OpenShop>) -> Answer<OpenShop> {
    here.open(shop.account_id)?;
    Ok(Json(shop))
}

#[utoipa::path(get, path = "/desktop/listener", responses((status = 200, body = ListenerState)))]
async fn get_listener(_: ForShop, here: Here, headers: HeaderMap) -> Answer<ListenerState> {
    listener_state(&here, &headers).await
}

async fn listener_state(here: &Workstation, headers: &HeaderMap) -> Answer<ListenerState> {
    let ListenerReport { settings, url, error } = here.listener().await?;
    Ok(Json(ListenerState { settings, url, error: error.map(|error| error.render(asked_in(headers))) }))
}

#[utoipa::path(put, path = "/desktop/listener", request_body = Listen, responses((status = 200, body = ListenerState)))]
async fn start_listener(
    _: ForMachine,
    here: Here,
    headers: HeaderMap,
    Body(options): Body<Listen>,
) -> Answer<ListenerState> {
    here.start_listener(&options).await?;
    listener_state(&here, &headers).await
}

#[utoipa::path(delete, path = "/desktop/listener", responses((status = 200, body = ListenerState)))]
async fn stop_listener(_: ForMachine, here: Here, headers: HeaderMap) -> Answer<ListenerState> {
    here.stop_listener().await?;
    listener_state(&here, &headers).await
}

/// The server that this window is a till of.
#[utoipa::path(get, path = "/desktop/server", responses((status = 200, body = Server)))]
async fn get_server(here: Here) -> Answer<Server> {
    Ok(Json(Server { url: here.remote().map(|remote| remote.url().to_owned()) }))
}

/// Makes this window a till of the shop on another machine. Every route outside `/desktop` then goes there.
#[utoipa::path(put, path = "/desktop/server", request_body = Invitation, responses((status = 200, body = Server)))]
async fn pair_with_server(_: ForPairing, here: Here, Body(invitation): Body<Invitation>) -> Answer<Server> {
    here.pair(&invitation.url, &invitation.code).await?;
    get_server(here).await
}

#[utoipa::path(delete, path = "/desktop/server", responses((status = 200, body = Server)))]
async fn leave_server(_: ForPairing, here: Here) -> Answer<Server> {
    here.leave_server()?;
    get_server(here).await
}

/// Makes this computer, which holds no shop, a standing till of the home at `url`. After a break, repeating it carries on.
#[utoipa::path(post, path = "/desktop/join", request_body = Invitation, responses((status = 200, body = OpenShop)))]
async fn join_shop(_: ForPairing, here: Here, Body(invitation): Body<Invitation>) -> Answer<OpenShop> {
    Ok(Json(OpenShop { account_id: here.join(&invitation.url, &invitation.code).await? }))
}

/// The same for a window that is paired with a server, as the till that it is there. A repeat changes nothing.
#[utoipa::path(post, path = "/desktop/stand-alone", responses((status = 200, body = OpenShop)))]
async fn stand_alone(_: ForPairing, here: Here, headers: HeaderMap) -> Answer<OpenShop> {
    let Some(remote) = here.remote() else {
        let standing = here.standing_tenant_id()?;
        let account_id = standing.ok_or_else(|| Error::conflict("not_paired", message!("window-not-paired")))?;
        return Ok(Json(OpenShop { account_id }));
    };
    let code = remote.code_for_own_till(&headers).await?;
    Ok(Json(OpenShop { account_id: here.join(remote.url(), &code).await? }))
}

/// Empties the data folder when Sello is next started, so that it can join a shop. 409 while it runs a live one.
#[utoipa::path(post, path = "/desktop/set-aside", responses((status = 204)))]
async fn set_aside(ForMachine(by): ForMachine, here: Here) -> Result<StatusCode, ApiError> {
    set_aside_at_start(&here.folder, &by)?;
    Ok(StatusCode::NO_CONTENT)
}

/// Checks a backup. It takes the ledger's place when Sello is next started.
#[utoipa::path(post, path = "/desktop/restore", request_body = Restore, responses((status = 200, body = RestorePlanned)))]
async fn ask_for_restore(
    ForMachine(by): ForMachine,
    here: Here,
    Body(restore): Body<Restore>,
) -> Answer<RestorePlanned> {
    let Restore { file: backup, replaces_shops } = restore;
    let request = RestoreRequest { backup, replaces_shops, ..RestoreRequest::default() };
    Ok(Json(RestorePlanned { backup_made_at: blocking(|| restore_at_start(here.folder.path()?, request, &by))? }))
}

#[utoipa::path(post, path = "/desktop/master-key", responses((status = 200, body = Rotation)))]
async fn rotate_master_key(ForMachine(by): ForMachine, here: Here) -> Answer<Rotation> {
    Ok(Json(here.folder.rotate_secrets(&by)?.into()))
}
