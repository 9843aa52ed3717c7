//! Every request to an authority and whatever came back, byte for byte.

use rusqlite::params;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Read, Result, Time, Write,
    journal::Kind,
    sql::{Columns, Json, Ms, first, name},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Operation {
    Submit,
    Query,
    Cancel,
    Void,
    Probe,
}

pub type Headers = Vec<(String, String)>;

#[derive(Debug, Clone)]
pub struct Sent {
    pub operation: Operation,
    pub method: String,
    pub url: String,
    pub headers: Headers,
    pub body: Vec<u8>,
    pub at: Time,
}

#[derive(Debug, Clone)]
pub struct Received {
    pub status: Option<u16>,
    pub headers: Headers,
    pub body: Option<Vec<u8>>,
    pub error: Option<String>,
    pub at: Time,
}

#[derive(Debug, Clone)]
pub struct Exchange {
    pub sent: Sent,
    /// `None` while in flight, and for good if the process died then.
    pub received: Option<Received>,
}

impl Read<'_> {
    /// Oldest first.
    pub fn exchanges(&self, sale_id: Uuid) -> Result<Vec<Exchange>> {
        let sql = "SELECT q.*, status, a.headers AS reply_headers, a.body AS reply_body, error, received_at
                   FROM requests q LEFT JOIN replies a USING (seq)
                   WHERE document_id IN (SELECT id FROM documents WHERE sale_id = ?) ORDER BY q.seq";
        self.all(sql, [sale_id], |row| {
            let sent = Sent {
                operation: row.parsed("operation")?,
                method: row.get("method")?,
                url: row.get("url")?,
                headers: row.json("headers")?,
                body: row.get("body")?,
                at: row.time("sent_at")?,
            };
            let Some(at) = row.optional_time("received_at")? else { return Ok(Exchange { sent, received: None }) };
            let received = Received {
                status: row.get("status")?,
                headers: row.json("reply_headers")?,
                body: row.get("reply_body")?,
                error: row.get("error")?,
                at,
            };
            Ok(Exchange { sent, received: Some(received) })
        })
    }

    pub fn last_reply_body(&self, document_id: Uuid) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT a.body FROM requests q JOIN replies a USING (seq)
                   WHERE document_id = ? AND a.body IS NOT NULL ORDER BY q.seq DESC LIMIT 1";
        self.find(sql, [document_id], first)
    }
}

impl Write<'_> {
    /// Returns the number under which the reply is filed.
    pub fn add_request(&self, tenant_id: Uuid, document_id: Option<Uuid>, sent: &Sent) -> Result<i64> {
        let Sent { operation, method, url, headers, body, at } = sent;
        let values = params![tenant_id, document_id, name(operation), method, url, Json(headers), body, Ms(*at)];
        self.append(tenant_id, Kind::Requests, "INSERT INTO requests VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    }

    pub fn add_reply(&self, tenant_id: Uuid, request: i64, received: &Received) -> Result<()> {
        let Received { status, headers, body, error, at } = received;
        let values = params![request, status, Json(headers), body, error, Ms(*at)];
        self.append(tenant_id, Kind::Replies, "INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    }
}
