//! The window's way in: the same router without a socket or a key, and a few routes that only the window has.

mod callers;
mod remote;
pub(crate) mod routes;
mod upkeep;
mod workstation;

use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    middleware,
    response::{IntoResponse, Response},
};
use sello_core::message;
use sello_shop::{DataFolder, Error, Result};
use tower::ServiceExt;
use uuid::Uuid;

pub use self::workstation::Autostart;
use crate::{
    app::Assets, desktop::workstation::Workstation, error::ApiError, guard::FromWindow, language::word_refusals,
    router::router,
};

#[derive(Clone)]
pub struct Desktop {
    workstation: Arc<Workstation>,
    /// [`dispatch`], with its refusals put into the window's language.
    entrance: Router,
}

impl Desktop {
    /// Shows `tenant_id`, or else the shop that was shown last. It starts the listener too, if that was left switched on.
    pub fn new(
        folder: Arc<DataFolder>,
        assets: Assets,
        tenant_id: Option<Uuid>,
        autostart: Box<dyn Autostart>,
    ) -> Result<Self> {
        let api = router(folder.clone(), assets);
        let workstation = Arc::new(Workstation::new(folder, assets, tenant_id, autostart)?);
        let routers = Routers { api, own: Router::from(routes::routes()).with_state(workstation.clone()) };
        let entrance = Router::new().fallback(dispatch).with_state((workstation.clone(), routers));
        Ok(Self { workstation, entrance: entrance.layer(middleware::from_fn(word_refusals)) })
    }

    pub async fn call(&self, request: Request) -> Response {
        self.entrance.clone().oneshot(request).await.into_response()
    }

    pub async fn stop(&self) {
        self.workstation.stop().await;
    }
}

#[derive(Clone)]
struct Routers {
    api: Router,
    /// Those under `/desktop`.
    own: Router,
}

async fn dispatch(
    State((workstation, routers)): State<(Arc<Workstation>, Routers)>,
    mut request: Request,
) -> Result<Response, ApiError> {
    if request.uri().path().starts_with("/desktop/") {
        return Ok(routers.own.oneshot(request).await.into_response());
    }
    if let Some(remote) = workstation.remote() {
        return remote.forward(request).await;
    }
    if let Some(tenant) = workstation.open_tenant()? {
        request.extensions_mut().insert(FromWindow(tenant));
    } else if request.uri().path() != "/setup" {
        return Err(Error::conflict("no_shop", message!("no-shop-yet")).into());
    }
    Ok(routers.api.oneshot(request).await.into_response())
}
