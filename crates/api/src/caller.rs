//! Who is calling, with the proof that the handler asks for.
//!
//! A handler's first argument says who may use its route: `Caller<Operator>` any cashier, `Caller<Viewer>` a manager or
//! a read-only key, and `Caller<Manager>` a manager.

use std::sync::Arc;

use axum::{extract::FromRequestParts, http::HeaderMap};
use sello_core::{actor::Agent, label, language::Language, message};
use sello_ledger::{ApiKey, KeyAccess};
use sello_shop::{Error, Manager, Operator, Result, Seat, Tenant, Viewer};
use uuid::Uuid;

use crate::{error::ApiError, language::asked_in, wire::reader::Reader};

/// Approves one request. The manager's name is recorded beside the cashier's.
const MANAGER_PIN_HEADER: &str = "sello-manager-pin";

/// The guard attaches one to each request that it lets through.
#[derive(Clone)]
pub(crate) struct Identity {
    pub tenant: Arc<Tenant>,
    pub entrance: Entrance,
    /// `None` at a locked till.
    pub operator: Option<Operator>,
}

/// How a request came in.
#[derive(Clone)]
pub(crate) enum Entrance {
    Window,
    /// A browser or desktop that was paired with a till.
    Device(ApiKey),
    Program {
        key: ApiKey,
        till_id: Option<Uuid>,
    },
    /// Another of the shop's computers has let the caller in.
    Peer,
}

pub(crate) struct Caller<P> {
    pub tenant: Arc<Tenant>,
    pub by: P,
    pub entrance: Entrance,
    pub language: Language,
    may_manage: bool,
}

/// For the few routes that a locked till may use.
pub(crate) struct Anyone;

/// What a handler can ask its caller to be.
pub(crate) trait Permit: Sized {
    /// Using the route puts a till's idle lock off, if it changes something.
    const IS_ACTIVITY: bool = true;

    fn of(operator: Option<Operator>) -> Result<Self>;
}

pub(crate) fn manager_pin(headers: &HeaderMap) -> Option<&str> {
    headers.get(MANAGER_PIN_HEADER).map(|pin| pin.to_str().unwrap_or_default())
}

pub(crate) fn till_locked() -> Error {
    Error::forbidden("till_locked", message!("till-locked"))
}

impl Identity {
    /// A wrong manager's PIN is recorded here, and so outside the request's own idempotent work.
    pub fn admit(tenant: Arc<Tenant>, entrance: Entrance, headers: &HeaderMap) -> Result<Self> {
        let at_till = |screen| tenant.sessions.admit(entrance.seat(), screen, manager_pin(headers));
        let operator = match &entrance {
            Entrance::Window => at_till(Agent::Window)?,
            Entrance::Device(key) => at_till(Agent::Device { id: key.id, name: key.name.clone() })?,
            Entrance::Program { key, till_id } => Some(Operator::with_key(key, *till_id)),
            Entrance::Peer => None,
        };
        Ok(Self { tenant, entrance, operator })
    }

    pub fn prove<P: Permit>(&self, method: &axum::http::Method) -> Result<P> {
        if P::IS_ACTIVITY && self.entrance.is_till() && !method.is_safe() {
            self.tenant.sessions.note_activity(self.entrance.seat())?;
        }
        P::of(self.operator.clone())
    }
}

impl Entrance {
    /// A program has none of its own, and means the window's.
    pub fn seat(&self) -> Seat {
        match self {
            Self::Window | Self::Peer => Seat::default(),
            Self::Device(key) => Seat { till_id: key.till_id, device: Some(key.id) },
            Self::Program { till_id, .. } => Seat { till_id: *till_id, device: None },
        }
    }

    pub fn key_id(&self) -> Option<Uuid> {
        match self {
            Self::Window | Self::Peer => None,
            Self::Device(key) | Self::Program { key, .. } => Some(key.id),
        }
    }

    pub fn is_till(&self) -> bool {
        matches!(self, Self::Window | Self::Device(_))
    }
}

impl<P> Caller<P> {
    pub fn reader(&self) -> Reader {
        let has_full_key = matches!(&self.entrance, Entrance::Program { key, .. } if key.access == KeyAccess::Full);
        Reader {
            language: self.language,
            sees_webhook_address: has_full_key,
            sees_vouchers: self.may_manage,
            sees_costs: self.may_manage,
        }
    }
}

impl<S: Send + Sync, P: Permit> FromRequestParts<S> for Caller<P> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut axum::http::request::Parts, _: &S) -> Result<Self, ApiError> {
        let identity: Option<Identity> = parts.extensions.remove();
        let identity = identity.ok_or_else(|| ApiError::unauthorized(message!("route-needs-key")))?;
        Ok(Self {
            by: identity.prove(&parts.method)?,
            may_manage: identity.operator.is_some_and(|operator| operator.may_manage()),
            tenant: identity.tenant,
            entrance: identity.entrance,
            language: asked_in(&parts.headers),
        })
    }
}

impl Permit for Anyone {
    const IS_ACTIVITY: bool = false;

    fn of(_: Option<Operator>) -> Result<Self> {
        Ok(Self)
    }
}

impl Permit for Operator {
    fn of(operator: Option<Operator>) -> Result<Self> {
        operator.ok_or_else(till_locked)
    }
}

impl Permit for Viewer {
    fn of(operator: Option<Operator>) -> Result<Self> {
        Operator::of(operator)?.viewer()
    }
}

impl Permit for Manager {
    fn of(operator: Option<Operator>) -> Result<Self> {
        Operator::of(operator)?.manager(label!("doing-this"))
    }
}
