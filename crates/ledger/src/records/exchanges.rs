//! Requests to an authority and their replies. Each encloses the bytes that went over the wire.

use rusqlite::params;
use sello_core::{Message, exchange::Operation};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Read, Write},
    new_row::{NewRow, new_row},
    recall::{Recall, from_row},
    record::Record,
    sql::{Ms, first},
    tables::exchanges::{Headers, Received, Sent},
};

#[derive(Serialize, Deserialize)]
pub(super) struct RequestSent {
    seq: i64,
    /// None for a probe, and several for a batch. They are sorted, because the rows keep no other order.
    documents: Vec<Uuid>,
    operation: Named<Operation>,
    method: String,
    url: String,
    headers: Encoded<Headers>,
    sent_at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ReplyReceived {
    /// Its request's.
    seq: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<u16>,
    headers: Encoded<Headers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Encoded<Message>>,
    received_at: Ms,
}

impl RequestSent {
    /// The request's own row names a lone document. Those of a batch have a row each.
    fn lone_and_batched(&self) -> (Option<Uuid>, &[Uuid]) {
        match self.documents.as_slice() {
            [lone] => (Some(*lone), &[]),
            batch => (None, batch),
        }
    }
}

impl Record for RequestSent {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Requests, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let (lone, batched) = self.lone_and_batched();
        let request = new_row!("requests", self; seq, operation, method, url, headers, sent_at);
        let mut rows = vec![request.with("tenant_id", &tenant_id).with("document_id", &lone)];
        for document_id in batched {
            rows.push(NewRow::of("batched").with("document_id", document_id).with("request_seq", &self.seq));
        }
        rows
    }

    fn lone_document(&self) -> Option<Uuid> {
        self.lone_and_batched().0
    }

    fn has_stray_parts(&self, db: &Read) -> Result<bool> {
        let (_, batched) = self.lone_and_batched();
        let stored: u32 = db.one("SELECT count(*) FROM batched WHERE request_seq = ?", [self.seq], first)?;
        Ok(stored as usize > batched.len())
    }
}

impl Recall for RequestSent {
    fn recall(db: &Read, anchor @ Anchor(_, seq): Anchor) -> Result<Self> {
        let sql = "SELECT document_id FROM requests WHERE seq = ?1 AND document_id IS NOT NULL
                   UNION ALL SELECT document_id FROM batched WHERE request_seq = ?1 ORDER BY document_id";
        let documents: Vec<Uuid> = db.all(sql, [seq], first)?;
        db.anchored_row(
            anchor,
            |row| from_row!(row; seq, operation, method, url, headers, sent_at; documents: documents.clone()),
        )
    }
}

impl Record for ReplyReceived {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Replies, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("replies", self; seq, status, headers, error, received_at)]
    }
}

impl Recall for ReplyReceived {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(anchor, |row| from_row!(row; seq, status, headers, error, received_at))
    }
}

impl Write<'_> {
    /// Returns the number under which the reply is filed.
    pub fn add_request(&self, documents: &[Uuid], sent: &Sent) -> Result<i64> {
        self.require_each(Owned::Document, documents.iter().copied())?;
        let mut documents = documents.to_vec();
        documents.sort_unstable();
        let record = RequestSent {
            seq: self.next_seq(Chained::Requests)?,
            documents,
            operation: Named(sent.operation),
            method: sent.method.clone(),
            url: sent.url.clone(),
            headers: Encoded::new(&sent.headers)?,
            sent_at: Ms(sent.at),
        };
        self.record_enclosing(&record, Some(&sent.body))?;
        Ok(record.seq)
    }

    pub fn add_reply(&self, request: i64, received: &Received) -> Result<()> {
        let own_request = "SELECT seq FROM requests WHERE tenant_id = ? AND seq = ?";
        let record = ReplyReceived {
            seq: self.one(own_request, params![self.tenant_id, request], first)?,
            status: received.status,
            headers: Encoded::new(&received.headers)?,
            error: Encoded::optional(&received.error)?,
            received_at: Ms(received.at),
        };
        self.record_enclosing(&record, received.body.as_deref())
    }
}
