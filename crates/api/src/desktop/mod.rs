//! The window's way in: the same router without a socket or a key, and a few routes that only the window has.

mod remote;
pub(crate) mod routes;
mod workstation;

use axum::response::IntoResponse;
use std::sync::Arc;

use axum::{
    Router,
    extract::{Request, State},
    http::HeaderMap,
    middleware,
    response::Response,
};
use sello_core::{label, message};
use sello_shop::{DataFolder, Error, Manager, Result, Seat, Tenant};
use tower::ServiceExt;
use uuid::Uuid;

use crate::{
    app::Assets,
    caller::{Entrance, Identity, manager_pin},
    desktop::workstation::Workstation,
    error::ApiError,
    guard::FromWindow,
    language::word_refusals,
    router::router,
};

const SERVER: &str = "/desktop/server";

const WHOLE_MACHINE: [&str; 5] =
    [SERVER, "/desktop/restore", "/desktop/listener", "/desktop/master-key", "/v1/backups"];

#[derive(Clone)]
pub struct Desktop {
    workstation: Arc<Workstation>,
    /// [`dispatch`], with its refusals put into the window's language.
    entrance: Router,
}

impl Desktop {
    /// Shows `tenant_id`, or else the shop that was shown last. It starts the listener too, if that was left switched on.
    pub fn new(folder: Arc<DataFolder>, assets: Assets, tenant_id: Option<Uuid>) -> Result<Self> {
        let api = router(folder.clone(), assets);
        let workstation = Arc::new(Workstation::new(folder, assets, tenant_id)?);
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
    let path = request.uri().path().to_owned();
    let is_change = request.method() != "GET";
    let remote = workstation.remote();
    // What concerns the whole machine is for the server's manager while the window is paired.
    if is_change {
        match &remote {
            Some(remote) if path == SERVER => {
                if let Some(refusal) = remote.refusal_of_manager(request.headers()).await {
                    return Ok(refusal);
                }
            }
            None if WHOLE_MACHINE.contains(&&*path) => check_neighbours(&workstation, request.headers())?,
            _ => {}
        }
    }
    if path.starts_with("/desktop/") {
        let is_open = path == SERVER && (remote.is_some() || !is_change);
        // They need a manager, once there is a shop to have one.
        if !is_open && let Some(tenant) = workstation.open_tenant()? {
            Identity::admit(tenant, Entrance::Window, request.headers())?.prove::<Manager>(request.method())?;
        }
        return Ok(routers.own.oneshot(request).await.into_response());
    }
    if let Some(remote) = remote {
        return remote.forward(request).await;
    }
    match workstation.open_tenant()? {
        Some(tenant) => drop(request.extensions_mut().insert(FromWindow(tenant))),
        None if path == "/setup" => {}
        None => return Err(Error::conflict("no_shop", message!("no-shop-yet")).into()),
    }
    Ok(routers.api.oneshot(request).await.into_response())
}

/// While a shop without staff is open, the whole machine is still for a manager of any shop that has one.
fn check_neighbours(workstation: &Workstation, headers: &HeaderMap) -> Result<()> {
    let has_staff = |tenant: &Tenant| {
        Ok::<_, Error>(!matches!(tenant.sessions.presence(Seat::default())?, sello_shop::Presence::Open))
    };
    let Some(open) = workstation.open_tenant()? else { return Ok(()) };
    if has_staff(&open)? {
        return Ok(());
    }
    let mut verdict = Ok(());
    for tenant_id in workstation.folder.tenant_ids()? {
        let neighbour = workstation.folder.tenant(tenant_id)?;
        if !has_staff(&neighbour)? {
            continue;
        }
        let Some(pin) = manager_pin(headers) else {
            return Err(Error::forbidden("manager_required", message!("manager-needed", doing = label!("doing-this"))));
        };
        verdict = neighbour.sessions.check_manager_pin(pin);
        if verdict.is_ok() {
            break;
        }
    }
    verdict
}
