//! Idempotency keys. A key is spent in the very commit that does what was asked, so no crash can part the two.

use chrono::TimeDelta;
use rusqlite::params;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::{Ms, Time},
};

/// Outlasts a weekend on which a client could not try again.
const KEPT_FOR: TimeDelta = TimeDelta::days(3);
/// More than one, so that the table shrinks after a busy day.
const FORGOTTEN_PER_COMMIT: u32 = 4;

tokio::task_local! {
    static CURRENT: Option<IdempotentRequest>;
}

/// One thing that a client wants done once, however often it asks.
#[derive(Debug, Clone)]
pub struct IdempotentRequest {
    pub tenant_id: Uuid,
    pub key: [u8; 32],
    /// Tells a repeat of the request from another request under the same key.
    pub fingerprint: [u8; 32],
    pub at: Time,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KeptAnswer {
    pub status: u16,
    pub body: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SpentKey {
    /// `answer` is `None` if the process stopped between the commit and the answer.
    Done { fingerprint: [u8; 32], answer: Option<KeptAnswer> },
    /// The client was told that nothing was recorded, so nothing may be.
    GivenUp,
}

impl IdempotentRequest {
    /// Whatever `work` commits on its own task spends the request.
    pub async fn carry_out<T>(self, work: impl Future<Output = T>) -> T {
        CURRENT.scope(Some(self), work).await
    }

    /// Whatever `work` commits is not what the request asked for, and spends nothing.
    pub fn set_aside<T>(work: impl FnOnce() -> T) -> T {
        CURRENT.sync_scope(None, work)
    }

    /// The one that this task carries out. Work that moves to another task has to spend it there.
    pub fn current() -> Option<Self> {
        CURRENT.try_with(Option::clone).ok().flatten()
    }
}

impl Read<'_> {
    pub fn spent_key(&self, key: &[u8; 32]) -> Result<Option<SpentKey>> {
        let sql = "SELECT fingerprint, status, answer FROM intents WHERE tenant_id = ? AND key = ?";
        self.find(sql, params![self.tenant_id, key], |row| {
            let Some(fingerprint) = row.get("fingerprint")? else { return Ok(SpentKey::GivenUp) };
            let answer = Option::zip(row.get("status")?, row.get("answer")?);
            Ok(SpentKey::Done { fingerprint, answer: answer.map(|(status, body)| KeptAnswer { status, body }) })
        })
    }
}

impl Write<'_> {
    pub fn spend(&self, request: &IdempotentRequest) -> Result<()> {
        self.add_key(&request.key, Some(&request.fingerprint), request.at)
    }

    pub fn keep_answer(&self, request: &IdempotentRequest, answer: &KeptAnswer) -> Result<()> {
        self.spend(request)?;
        let sql = "UPDATE intents SET status = ?, answer = ? WHERE tenant_id = ? AND key = ?";
        self.run(sql, params![answer.status, answer.body, self.tenant_id, request.key])
    }

    pub fn give_key_up(&self, key: &[u8; 32], at: Time) -> Result<()> {
        self.add_key(key, None, at)
    }

    fn add_key(&self, key: &[u8; 32], fingerprint: Option<&[u8; 32]>, at: Time) -> Result<()> {
        let sql = "DELETE FROM intents WHERE seq IN (SELECT seq FROM intents ORDER BY seq LIMIT ?) AND at NOT BETWEEN ? AND ?";
        self.run(sql, params![FORGOTTEN_PER_COMMIT, Ms(at - KEPT_FOR), Ms(at + KEPT_FOR)])?;
        let sql = "INSERT OR IGNORE INTO intents (tenant_id, key, fingerprint, at) VALUES (?, ?, ?, ?)";
        self.run(sql, params![self.tenant_id, key, fingerprint, Ms(at)])
    }
}
