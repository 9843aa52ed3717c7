//! Every request to an authority or a payment provider and whatever came back, byte for byte.

use std::str::FromStr;

use sello_core::{
    Message, charge,
    exchange::{Operation, Past},
};
use uuid::Uuid;

use crate::{
    enclosures::{REQUESTS, reply_body, request_body, unpacked},
    error::Result,
    handles::{Owned, Read},
    row::Row,
    sql::{Columns, Mapped, Time},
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

fn exchanges_where(condition: &str) -> String {
    format!(
        "SELECT q.*, status, a.headers AS reply_headers, a.body AS reply_body, a.is_deflated AS is_reply_deflated, error,
                received_at
         FROM {REQUESTS} q LEFT JOIN replies a USING (seq) WHERE {condition} ORDER BY q.seq"
    )
}

fn body_of_reply(exchange: &Row) -> Mapped<Option<Vec<u8>>> {
    unpacked(exchange, "reply_body", "is_reply_deflated", &[])
}

fn exchange<Op: FromStr>(row: &Row) -> Mapped<Exchange<Op>> {
    let sent = Sent {
        operation: row.parsed("operation")?,
        method: row.get("method")?,
        url: row.get("url")?,
        headers: row.json("headers")?,
        body: request_body(row)?,
        at: row.time("sent_at")?,
    };
    let Some(at) = row.optional_time("received_at")? else { return Ok(Exchange { sent, received: None }) };
    let received = Received {
        status: row.get("status")?,
        headers: row.json("reply_headers")?,
        body: body_of_reply(row)?,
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
        let sql = exchanges_where(&format!("seq IN ({OF_DOCUMENT}) AND a.body IS NOT NULL"));
        self.all_of(Owned::Document, document_id, &sql, |row| {
            Ok((request_body(row)?, body_of_reply(row)?.unwrap_or_default()))
        })
    }

    /// Oldest first.
    pub fn exchanges(&self, sale_id: Uuid) -> Result<Vec<Exchange>> {
        let sql = exchanges_where(
            "seq IN (SELECT q.seq FROM documents d JOIN requests q ON document_id = d.id WHERE sale_id = ?1 UNION ALL
                     SELECT request_seq FROM documents d JOIN batched ON document_id = d.id WHERE sale_id = ?1)",
        );
        self.all_of(Owned::Sale, sale_id, &sql, exchange)
    }

    /// Oldest first.
    pub fn charge_exchanges(&self, charge_id: Uuid) -> Result<Vec<Exchange<charge::Operation>>> {
        self.all_of(Owned::Charge, charge_id, &exchanges_where("charge_id = ?"), exchange)
    }

    pub fn last_reply_body(&self, document_id: Uuid) -> Result<Option<Vec<u8>>> {
        let sql = format!(
            "SELECT body, is_deflated FROM replies WHERE seq IN ({OF_DOCUMENT}) AND body IS NOT NULL ORDER BY seq DESC LIMIT 1"
        );
        Ok(self.find_of(Owned::Document, document_id, &sql, reply_body)?.flatten())
    }
}
