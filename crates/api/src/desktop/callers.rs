//! Who may use a route under `/desktop`. As elsewhere, a handler's first argument says so.

use std::sync::Arc;

use axum::{
    extract::FromRequestParts,
    http::request::Parts,
    response::{IntoResponse, Response},
};
use sello_shop::{MachineManager, Manager, Result, Tenant, machine_manager};

use crate::{
    caller::{Entrance, Identity, manager_pin},
    desktop::workstation::Workstation,
    error::ApiError,
};

/// A manager of the shop that the window shows, once there is a shop to have one.
pub(super) struct ForShop(Option<(Arc<Tenant>, Manager)>);

/// One who may change what concerns the whole machine.
pub(super) struct ForMachine(pub MachineManager);

/// The server's manager while the window is paired with one, and otherwise the machine's.
pub(super) struct ForPairing;

impl FromRequestParts<Arc<Workstation>> for ForShop {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, workstation: &Arc<Workstation>) -> Result<Self, ApiError> {
        let Some(tenant) = workstation.open_tenant()? else { return Ok(Self(None)) };
        let manager = Identity::admit(tenant.clone(), Entrance::Window, &parts.headers)?.prove(&parts.method)?;
        Ok(Self(Some((tenant, manager))))
    }
}

impl FromRequestParts<Arc<Workstation>> for ForMachine {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, workstation: &Arc<Workstation>) -> Result<Self, ApiError> {
        let ForShop(managed) = ForShop::from_request_parts(parts, workstation).await?;
        let managed = managed.as_ref().map(|(tenant, manager)| (&**tenant, manager));
        Ok(Self(machine_manager(&workstation.folder, managed, manager_pin(&parts.headers))?))
    }
}

impl FromRequestParts<Arc<Workstation>> for ForPairing {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, workstation: &Arc<Workstation>) -> Result<Self, Response> {
        let refusal = match workstation.remote() {
            Some(remote) => remote.refusal_of_manager(&parts.headers).await,
            None => ForMachine::from_request_parts(parts, workstation).await.err().map(ApiError::into_response),
        };
        refusal.map_or(Ok(Self), Err)
    }
}
