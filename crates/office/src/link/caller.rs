//! Which shop is calling, and what it has sent. No body is read before the caller is known.

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use sello_api::kit::{ApiError, read_up_to};
use sello_core::{limits, message};
use sello_shop::{LONGEST_CALL_BYTES, hash_of_key, link};
use serde::de::DeserializeOwned;
use tokio::sync::SemaphorePermit;

use crate::{
    codes::{self, Code},
    fault::{Fault, Result},
    office::{App, BATCH_ROOM_KIB, Office},
    shops::Shop,
    visitors::{bearer, welcome},
};

/// A shop of the chain.
pub(super) struct Caller(pub Shop);

/// The same, or one that has left.
pub(super) struct PastOrPresent(pub Shop);

/// Someone with a one-time code, as they typed it.
pub(super) struct Invited(pub Code, pub String);

/// A small body of JSON.
pub(super) struct Asked<T>(pub T);

pub(super) fn unreadable() -> Fault {
    Fault::invalid("unreadable_call", message!("office-call-unreadable"))
}

/// For what the caller has named and the chain does not have.
pub(super) fn unknown(message: sello_core::Message) -> Fault {
    ApiError::new(axum::http::StatusCode::NOT_FOUND, "unknown_here", message).into()
}

pub(super) fn wrong_code() -> Fault {
    ApiError::unauthorized(message!("office-code-wrong")).into()
}

pub(super) fn check_not_left(shop: &Shop) -> Result<()> {
    shop.left_at.map_or(Ok(()), |_| Err(let_go()))
}

pub(super) fn let_go() -> Fault {
    Fault::conflict(link::LEFT, message!("office-has-let-go"))
}

/// Waits until the process has room for it. Keep the permit for as long as the bytes.
pub(super) async fn large_body(office: &Office, body: Body) -> Result<(Bytes, SemaphorePermit<'_>)> {
    let kib = body.size_hint().upper().map_or(u64::MAX, |bytes| bytes.div_ceil(1_024));
    let room = office.batch_room.acquire_many(kib.min(BATCH_ROOM_KIB.into()) as u32).await.map_err(Fault::internal)?;
    Ok((read_up_to(LONGEST_CALL_BYTES, LONGEST_CALL_BYTES, body).await?, room))
}

impl FromRequestParts<App> for PastOrPresent {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, office: &App) -> Result<Self> {
        let query = sqlx::query("SELECT * FROM shops WHERE key_hash = $1").bind(hash_of_key(bearer(&parts.headers)?));
        let found = query.fetch_optional(&office.pool).await?;
        let row =
            found.ok_or_else(|| office.failed_logins.refuse(&parts.extensions, message!("office-key-unknown")))?;
        welcome(&parts.extensions);
        Shop::from_row(&row).map(Self)
    }
}

impl FromRequestParts<App> for Caller {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, office: &App) -> Result<Self> {
        let PastOrPresent(shop) = PastOrPresent::from_request_parts(parts, office).await?;
        check_not_left(&shop).map(|()| Self(shop))
    }
}

impl FromRequestParts<App> for Invited {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, office: &App) -> Result<Self> {
        let typed = bearer(&parts.headers).unwrap_or_default();
        let found = codes::find(&office.pool, typed).await?;
        let code =
            found.ok_or_else(|| office.failed_logins.refuse(&parts.extensions, message!("office-code-wrong")))?;
        welcome(&parts.extensions);
        Ok(Self(code, typed.to_owned()))
    }
}

impl<T: DeserializeOwned> FromRequest<App> for Asked<T> {
    type Rejection = Fault;

    async fn from_request(request: Request, _: &App) -> Result<Self> {
        let bytes = read_up_to(limits::REQUEST_BODY_BYTES, limits::REQUEST_BODY_BYTES, request.into_body()).await?;
        serde_json::from_slice(&bytes).map(Self).map_err(|_| unreadable())
    }
}
