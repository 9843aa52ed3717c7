//! Signing in and out.

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier, password_hash::SaltString};
use axum::{
    Json,
    extract::State,
    http::{Extensions, StatusCode},
};
use sello_api::kit::{ApiError, Body};
use sello_core::message;
use sello_ledger::KeyAccess;
use serde::{Deserialize, Serialize};
use sqlx::PgConnection;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::people::OfficeRole;
use crate::{
    chains::Chain,
    changes::Change,
    codes::{self, Code, Purpose},
    database::host,
    fault::{Answer, Created, Fault, Result, created},
    keys,
    office::{App, Office, Routes},
    visitors::Visitor,
};

const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 10..=200;
/// Within a quarter of an hour, at all processes together.
const MOST_TRIES: i32 = 10;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(sign_in)).routes(routes!(get_session, sign_out))
}

/// With a `token` in place of the `email`, the password is a new one.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SignIn {
    email: Option<String>,
    token: Option<String>,
    password: String,
}

#[derive(Serialize, ToSchema)]
struct SignedIn {
    /// It lasts twelve hours.
    key: String,
}

#[derive(Serialize, ToSchema)]
struct Session {
    name: String,
    /// Null for a program's key.
    person_id: Option<Uuid>,
    role: OfficeRole,
    has_all_shops: bool,
}

async fn slowly<T: Send + 'static>(office: &Office, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let _turn = office.password_turns.acquire().await;
    Ok(tokio::task::spawn_blocking(work).await?)
}

fn hash_of(password: &str) -> Result<String> {
    let salt = SaltString::encode_b64(&host().random::<16>()?).map_err(Fault::internal)?;
    Ok(Argon2::default().hash_password(password.as_bytes(), &salt).map_err(Fault::internal)?.to_string())
}

/// It takes as long for someone who is not known.
fn is_right(password: &str, hash: Option<&str>) -> bool {
    match hash.and_then(|hash| PasswordHash::new(hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        None => hash_of(password).is_ok_and(|_| false),
    }
}

/// The try is counted before it is checked, so that many at once get no more.
async fn owner_of(office: &Office, email: &str, password: String) -> Result<Option<(Uuid, Uuid)>> {
    let sql = "UPDATE people SET tries = CASE WHEN tried_at > now() - interval '15 minutes' THEN tries + 1 ELSE 1 END,
                   tried_at = CASE WHEN tried_at > now() - interval '15 minutes' THEN tried_at ELSE now() END
               WHERE email = $1 RETURNING id, chain_id, password_hash, tries";
    let found: Option<(Uuid, Uuid, Option<String>, i32)> =
        sqlx::query_as(sql).bind(email.trim().to_lowercase()).fetch_optional(&office.pool).await?;
    if found.as_ref().is_some_and(|(.., tries)| *tries > MOST_TRIES) {
        return Err(ApiError::new(
            StatusCode::TOO_MANY_REQUESTS,
            "too_many_failed_logins",
            message!("person-too-many-tries"),
        )
        .into());
    }
    let hash = found.as_ref().and_then(|(_, _, hash, _)| hash.clone());
    let is_theirs = slowly(office, move || is_right(&password, hash.as_deref())).await?;
    Ok(found.filter(|_| is_theirs).map(|(id, chain_id, ..)| (id, chain_id)))
}

/// Spends the token, and signs them out everywhere.
async fn set_password(tx: &mut PgConnection, token: &str, password_hash: String) -> Result<Option<(Uuid, Uuid)>> {
    let Some(Code { hash, chain_id, purpose: Purpose::Password(id), .. }) = codes::find(&mut *tx, token).await? else {
        return Ok(None);
    };
    let sql = "WITH spent AS (DELETE FROM codes WHERE hash = $1), ended AS (DELETE FROM keys WHERE person_id = $2)
               UPDATE people SET password_hash = $3 WHERE id = $2";
    sqlx::query(sql).bind(hash).bind(id).bind(password_hash).execute(tx).await?;
    Ok(Some((id, chain_id)))
}

/// Gives a person a key with their rights.
#[utoipa::path(post, path = "/session", request_body = SignIn, responses((status = 201, body = SignedIn)))]
async fn sign_in(State(office): State<App>, request: Extensions, Body(typed): Body<SignIn>) -> Created<SignedIn> {
    let refusal = |message| Fault::from(office.failed_logins.refuse(&request, message));
    let SignIn { email, token, password } = typed;
    let (mut tx, (id, chain_id)) = match token {
        None => {
            let owner = owner_of(&office, &email.unwrap_or_default(), password).await?;
            (office.pool.begin().await?, owner.ok_or_else(|| refusal(message!("person-sign-in-wrong")))?)
        }
        Some(token) => {
            if !PASSWORD_CHARS.contains(&password.chars().count()) {
                return Err(Fault::invalid(
                    "invalid_password",
                    message!("person-password-short", least = *PASSWORD_CHARS.start()),
                ));
            }
            let hash = slowly(&office, move || hash_of(&password)).await??;
            let mut tx = office.pool.begin().await?;
            let owner = set_password(&mut tx, &token, hash).await?;
            (tx, owner.ok_or_else(|| refusal(message!("person-link-spent")))?)
        }
    };
    sqlx::query("UPDATE people SET tries = 0 WHERE id = $1").bind(id).execute(&mut *tx).await?;
    let chain = Chain::read(&mut *tx, chain_id).await?;
    let key = keys::issue(&mut tx, &chain, "session", KeyAccess::ReadOnly, Some(id)).await?.key;
    tx.commit().await?;
    created(SignedIn { key })
}

/// Who is calling.
#[utoipa::path(get, path = "/v1/session", responses((status = 200, body = Session)))]
async fn get_session(visitor: Visitor) -> Answer<Session> {
    Ok(Json(Session {
        name: visitor.agent.shown().render(visitor.language),
        person_id: visitor.person_id,
        role: OfficeRole::of(visitor.may_manage),
        has_all_shops: visitor.shops.is_none(),
    }))
}

/// Ends a person's key. A program's stays.
#[utoipa::path(delete, path = "/v1/session", responses((status = 204)))]
async fn sign_out(visitor: Visitor, mut tx: Change) -> Result<StatusCode> {
    sqlx::query("DELETE FROM keys WHERE id = $1 AND person_id IS NOT NULL")
        .bind(visitor.key_id)
        .execute(&mut *tx)
        .await?;
    Ok(StatusCode::NO_CONTENT)
}
