//! Every changing request is one transaction, which also keeps its answer under its `Idempotency-Key`.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use axum::{
    body::{Body, Bytes},
    extract::{FromRequestParts, MatchedPath, Request, State},
    http::request::Parts,
    middleware::Next,
    response::Response,
};
use sello_api::kit::{ApiError, canonical, idempotency_key, read_body, replay, takes_a_file, without_secrets};
use sello_core::{label, limits, message, text};
use sello_ledger::KeptAnswer;
use sha2::{Digest, Sha256};
use sqlx::{PgConnection, Postgres, Transaction};
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::{
    database::{LONGEST_WORK, Lock, lock, within},
    fault::{Fault, Result},
    masters::Edit,
    office::App,
    visitors::Visitor,
};

struct Work {
    tx: Transaction<'static, Postgres>,
    edit: Option<Edit>,
}

/// The request's transaction. It commits unless the answer is a refusal.
pub(crate) struct Change(OwnedMutexGuard<Work>);

/// What has become of an idempotency key.
enum Spent {
    GivenUp,
    Done { fingerprint: Vec<u8>, answer: KeptAnswer },
}

impl Change {
    /// The working copy keeps the edit if the transaction commits.
    pub fn carry(&mut self, edit: Edit) {
        self.0.edit = Some(edit);
    }

    /// Whether the request was carried out. If not, it never will be.
    pub async fn resolve(&mut self, visitor: &Visitor, request: &str, typed_key: &str) -> Result<bool> {
        let key = key_hash(visitor, request, typed_key)?;
        if let Some(spent) = spent(self, &key).await? {
            return Ok(matches!(spent, Spent::Done { .. }));
        }
        sqlx::query("INSERT INTO answers (key_hash) VALUES ($1)").bind(key).execute(&mut **self).await?;
        Ok(false)
    }
}

impl Deref for Change {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.0.tx
    }
}

impl DerefMut for Change {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.0.tx
    }
}

impl FromRequestParts<App> for Change {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self> {
        let work: Arc<Mutex<Work>> = parts.extensions.remove().ok_or_else(ApiError::not_found)?;
        Ok(Self(work.lock_owned().await))
    }
}

/// A key counts for one caller, within its method and path.
fn key_hash(visitor: &Visitor, request: &str, typed_key: &str) -> Result<Vec<u8>> {
    let typed_key = text::required(label!("noun-idempotency-key"), typed_key, limits::IDEMPOTENCY_KEY_CHARS)?;
    Ok(Sha256::digest(format!("{} {request} {typed_key}", visitor.person_id.unwrap_or(visitor.key_id))).to_vec())
}

/// Waits for any request under the key that is under way, at whichever process.
async fn spent(tx: &mut PgConnection, key: &[u8]) -> Result<Option<Spent>> {
    lock(tx, Lock::IdempotencyKey, key).await?;
    let sql = "SELECT status, coalesce(fingerprint, ''), coalesce(body, '') FROM answers WHERE key_hash = $1";
    let row: Option<(Option<i32>, Vec<u8>, Vec<u8>)> = sqlx::query_as(sql).bind(key).fetch_optional(tx).await?;
    Ok(row.map(|(status, fingerprint, body)| match status.and_then(|status| status.try_into().ok()) {
        Some(status) => Spent::Done { fingerprint, answer: KeptAnswer { status, body } },
        None => Spent::GivenUp,
    }))
}

pub(crate) async fn transact(State(office): State<App>, request: Request, next: Next) -> Result<Response> {
    if request.method().is_safe() {
        return Ok(next.run(request).await);
    }
    // On a task of its own, a caller who hangs up cannot stop it half way.
    tokio::spawn(within(LONGEST_WORK, change(office, request, next))).await?
}

async fn change(office: App, request: Request, next: Next) -> Result<Response> {
    let (mut head, body) = request.into_parts();
    let route = head.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str).to_owned();
    let _file_in_hand = if takes_a_file(&route) { office.upload_turn.acquire().await.ok() } else { None };
    let body = read_body(&route, body).await?;
    let Some(visitor) = head.extensions.get::<Visitor>() else {
        return Ok(next.run(Request::from_parts(head, body.into())).await);
    };
    let keyed = |typed| {
        let key = key_hash(visitor, &format!("{} {}", head.method, head.uri.path()), typed)?;
        Ok::<_, Fault>((key, fingerprint_of(typed, head.uri.query(), &body)))
    };
    let keyed = idempotency_key(&head.headers)?.map(keyed).transpose()?;
    let _seat = office.masters.waiting_room.acquire().await;
    let mut tx = office.pool.begin().await?;
    if let Some((key, asked)) = &keyed {
        match spent(&mut tx, key).await? {
            Some(Spent::Done { fingerprint, answer }) if fingerprint == *asked => return Ok(replay(answer)),
            Some(Spent::Done { .. }) => {
                return Err(Fault::conflict("idempotency_conflict", message!("key-used-for-other-request")));
            }
            Some(Spent::GivenUp) => return Err(Fault::conflict("given_up", message!("request-given-up"))),
            None => {}
        }
    }
    let work = Arc::new(Mutex::new(Work { tx, edit: None }));
    head.extensions.insert(work.clone());
    let response = next.run(Request::from_parts(head, body.into())).await;
    match Arc::into_inner(work).filter(|_| response.status().is_success()) {
        Some(work) => finish(work.into_inner(), keyed, response).await,
        None if response.status().is_success() => Err(Fault::internal("A transaction outlived its request.")),
        None => Ok(response),
    }
}

async fn finish(
    Work { mut tx, edit }: Work,
    keyed: Option<(Vec<u8>, Vec<u8>)>,
    response: Response,
) -> Result<Response> {
    let (head, body) = response.into_parts();
    let body = axum::body::to_bytes(body, usize::MAX).await.map_err(Fault::internal)?;
    if let Some((key, fingerprint)) = keyed {
        let sql = "INSERT INTO answers (key_hash, fingerprint, status, body) VALUES ($1, $2, $3, $4)";
        let query = sqlx::query(sql).bind(key).bind(fingerprint).bind(i32::from(head.status.as_u16()));
        query.bind(without_secrets(&body)).execute(&mut *tx).await?;
    }
    tx.commit().await?;
    if let Some(edit) = edit {
        edit.confirm();
    }
    Ok(Response::from_parts(head, Body::from(body)))
}

/// The body may hold a PIN, so its hash starts with the key, which the database does not keep.
fn fingerprint_of(typed_key: &str, query: Option<&str>, body: &Bytes) -> Vec<u8> {
    let parts = [typed_key.as_bytes(), query.unwrap_or_default().as_bytes(), &canonical(body)].map(Sha256::digest);
    Sha256::digest(parts.concat()).to_vec()
}
