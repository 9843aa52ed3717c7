//! Every request to an authority or a payment provider and whatever came back, byte for byte.

use std::str::FromStr;

use rusqlite::Row;
use sello_core::{
    Message, charge,
    exchange::{Operation, Past},
};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read},
    sql::{Columns, Mapped, Time, first},
};

pub type Headers = Vec<(String, String)>;

#[derive(Debug, Clone)]
pub struct Sent<Op = Operation> {
    pub operation: Op,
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
    pub error: Option<Message>,
    pub at: Time,
}

#[derive(Debug, Clone)]
pub struct Exchange<Op = Operation> {
    pub sent: Sent<Op>,
    /// `None` while in flight, and for good if the process died then.
    pub received: Option<Received>,
}

/// The requests about document `?1`.
const OF_DOCUMENT: &str =
    "SELECT seq FROM requests WHERE document_id = ?1 UNION ALL SELECT request_seq FROM batched WHERE document_id = ?1";

const EXCHANGES: &str = "SELECT q.*, status, a.headers AS reply_headers, a.body AS reply_body, error, received_at
                         FROM requests q LEFT JOIN replies a USING (seq)";

fn exchange<Op: FromStr>(row: &Row) -> Mapped<Exchange<Op>> {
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
        error: row.optional_message("error")?,
        at,
    };
    Ok(Exchange { sent, received: Some(received) })
}

impl Read<'_> {
    /// Oldest first, and without probes.
    pub fn past_exchanges(&self, document_id: Uuid) -> Result<Vec<Past>> {
        let sql = format!(
            "SELECT operation, sent_at, status IS NOT NULL AS answered FROM requests LEFT JOIN replies USING (seq)
             WHERE seq IN ({OF_DOCUMENT}) AND operation <> 'probe' ORDER BY seq"
        );
        self.all_of(Owned::Document, document_id, &sql, |row| {
            Ok(Past {
                operation: row.parsed("operation")?,
                sent_at: row.time("sent_at")?,
                was_answered: row.get("answered")?,
            })
        })
    }

    /// The bodies of each answered request about the document and of its reply, oldest first.
    pub fn answered_bodies(&self, document_id: Uuid) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
        let sql = format!(
            "SELECT q.body, a.body FROM requests q JOIN replies a USING (seq)
             WHERE seq IN ({OF_DOCUMENT}) AND a.body IS NOT NULL ORDER BY seq"
        );
        self.all_of(Owned::Document, document_id, &sql, |row| row.try_into())
    }

    /// Oldest first.
    pub fn exchanges(&self, sale_id: Uuid) -> Result<Vec<Exchange>> {
        let sql = format!(
            "{EXCHANGES} WHERE seq IN (
                       SELECT q.seq FROM documents d JOIN requests q ON document_id = d.id WHERE sale_id = ?1 UNION ALL
                       SELECT request_seq FROM documents d JOIN batched ON document_id = d.id WHERE sale_id = ?1)
                   ORDER BY q.seq"
        );
        self.all_of(Owned::Sale, sale_id, &sql, exchange)
    }

    /// Oldest first.
    pub fn charge_exchanges(&self, charge_id: Uuid) -> Result<Vec<Exchange<charge::Operation>>> {
        self.all_of(Owned::Charge, charge_id, &format!("{EXCHANGES} WHERE charge_id = ? ORDER BY q.seq"), exchange)
    }

    pub fn last_reply_body(&self, document_id: Uuid) -> Result<Option<Vec<u8>>> {
        let sql = format!(
            "SELECT body FROM replies WHERE seq IN ({OF_DOCUMENT}) AND body IS NOT NULL ORDER BY seq DESC LIMIT 1"
        );
        self.find_of(Owned::Document, document_id, &sql, first)
    }
}
