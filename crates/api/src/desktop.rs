//! The window's way in: the same router without a socket or a key, and a few routes that only the window has.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::{Request, State},
    response::{IntoResponse, Response},
};
use sello_shop::{Error, Result, Rotation, Shop};
use serde::Serialize;
use tokio::sync::Mutex;
use tower::ServiceExt;
use utoipa::ToSchema;
use utoipa_axum::{router::OpenApiRouter, routes};
use uuid::Uuid;

use crate::{
    Assets, Listen, Listening,
    error::{Answer, ApiError},
    extract::Body,
    listen,
    rights::Terminal,
};

const LISTENER: &str = "listener";

#[derive(Clone)]
pub struct Desktop {
    shop: Shop,
    assets: Assets,
    /// The first tenant, if none is named.
    tenant_id: Option<Uuid>,
    api: Router,
    /// `Err` holds why a listener that is switched on did not start.
    listener: Arc<Mutex<Option<Result<Listening, String>>>>,
}

#[derive(Serialize, ToSchema)]
struct ListenerState {
    /// Null while switched off.
    settings: Option<Listen>,
    url: Option<String>,
    error: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct DemoShop {
    account_id: Uuid,
}

pub(crate) fn routes() -> OpenApiRouter<Desktop> {
    OpenApiRouter::new()
        .routes(routes!(create_demo_shop))
        .routes(routes!(get_listener, start_listener, stop_listener))
        .routes(routes!(rotate_master_key))
}

impl Desktop {
    /// Starts the listener too, if it was left switched on.
    pub fn new(shop: Shop, assets: Assets, tenant_id: Option<Uuid>) -> Result<Self> {
        let saved: Option<Listen> = shop.ledger().read(|db| db.setting(Uuid::nil(), LISTENER))?;
        let listener = saved.map(|options| listen(shop.clone(), assets, &options).map_err(|error| error.to_string()));
        Ok(Self {
            api: crate::router(shop.clone(), assets),
            listener: Arc::new(Mutex::new(listener)),
            shop,
            assets,
            tenant_id,
        })
    }

    pub async fn call(&self, mut request: Request) -> Response {
        let is_own = request.uri().path().starts_with("/desktop/");
        let admitted = match (self.terminal(), is_own) {
            (Ok(Some(terminal)), true) => terminal.admit(request.method(), "", request.headers()).map(drop),
            (Ok(Some(terminal)), false) => {
                request.extensions_mut().insert(terminal);
                Ok(())
            }
            (Ok(None), true) => Ok(()),
            (Ok(None), false) => Err(Error::conflict("no_shop", "There is no shop here yet.")),
            (Err(error), _) => Err(error),
        };
        match admitted {
            Err(error) => ApiError::from(error).into_response(),
            Ok(()) if is_own => Router::from(routes()).with_state(self.clone()).oneshot(request).await.into_response(),
            Ok(()) => self.api.clone().oneshot(request).await.into_response(),
        }
    }

    pub async fn stop(&self) {
        self.close_listener().await;
        self.shop.stop().await;
    }

    fn terminal(&self) -> Result<Option<Terminal>> {
        let Some(tenant_id) = self.tenant_id.or(self.shop.tenant_ids()?.first().copied()) else { return Ok(None) };
        Ok(Some(Terminal { account: self.shop.account(tenant_id)?, till_id: None, name: "Desktop till".into() }))
    }

    async fn close_listener(&self) {
        if let Some(Ok(listening)) = self.listener.lock().await.take() {
            listening.stop().await;
        }
    }

    async fn listener_state(&self) -> Answer<ListenerState> {
        let settings = self.shop.ledger().read(|db| db.setting(Uuid::nil(), LISTENER)).map_err(Error::from)?;
        let (url, error) = match &*self.listener.lock().await {
            Some(Ok(listening)) => (Some(listening.url.clone()), None),
            Some(Err(error)) => (None, Some(error.clone())),
            None => (None, None),
        };
        Ok(Json(ListenerState { settings, url, error }))
    }
}

#[utoipa::path(post, path = "/desktop/demo-shop", responses((status = 200, body = DemoShop)))]
async fn create_demo_shop(State(desktop): State<Desktop>) -> Answer<DemoShop> {
    Ok(Json(DemoShop { account_id: desktop.shop.demo_shop()?.id }))
}

#[utoipa::path(get, path = "/desktop/listener", responses((status = 200, body = ListenerState)))]
async fn get_listener(State(desktop): State<Desktop>) -> Answer<ListenerState> {
    desktop.listener_state().await
}

#[utoipa::path(put, path = "/desktop/listener", request_body = Listen, responses((status = 200, body = ListenerState)))]
async fn start_listener(State(desktop): State<Desktop>, Body(options): Body<Listen>) -> Answer<ListenerState> {
    desktop.close_listener().await;
    let listening = listen(desktop.shop.clone(), desktop.assets, &options)?;
    *desktop.listener.lock().await = Some(Ok(listening));
    desktop.shop.ledger().write(|tx| tx.set_setting(Uuid::nil(), LISTENER, &options)).map_err(Error::from)?;
    desktop.listener_state().await
}

#[utoipa::path(delete, path = "/desktop/listener", responses((status = 200, body = ListenerState)))]
async fn stop_listener(State(desktop): State<Desktop>) -> Answer<ListenerState> {
    desktop.close_listener().await;
    desktop.shop.ledger().write(|tx| tx.clear_setting(Uuid::nil(), LISTENER)).map_err(Error::from)?;
    desktop.listener_state().await
}

#[utoipa::path(post, path = "/desktop/master-key", responses((status = 200, body = Rotation)))]
async fn rotate_master_key(State(desktop): State<Desktop>) -> Answer<Rotation> {
    Ok(Json(desktop.shop.rotate_secrets()?))
}
