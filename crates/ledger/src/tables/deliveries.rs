//! The webhook outbox, which is also the delivery log.

use rusqlite::params;
use sello_core::Message;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read, Write},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Json, Mapped, Ms, Time},
};

#[derive(Debug, Clone)]
pub struct Delivery {
    /// The `id` in the body, the same on every try.
    pub id: Uuid,
    pub webhook_id: Uuid,
    pub event: String,
    pub body: String,
    pub tries: u32,
    pub next_try_at: Option<Time>,
    pub last_status: Option<u16>,
    pub last_error: Option<Message>,
    pub created_at: Time,
    pub delivered_at: Option<Time>,
}

fn delivery(row: &Row) -> Mapped<Delivery> {
    Ok(Delivery {
        id: row.get("id")?,
        webhook_id: row.get("webhook_id")?,
        event: row.get("event")?,
        body: row.get("body")?,
        tries: row.get("tries")?,
        next_try_at: row.optional_time("next_try_at")?,
        last_status: row.get("last_status")?,
        last_error: row.optional_message("last_error")?,
        created_at: row.time("created_at")?,
        delivered_at: row.optional_time("delivered_at")?,
    })
}

impl Read<'_> {
    pub fn next_delivery(&self, webhook_id: Uuid) -> Result<Option<Delivery>> {
        let sql = "SELECT * FROM deliveries WHERE webhook_id = ? AND next_try_at IS NOT NULL ORDER BY next_try_at, seq LIMIT 1";
        self.find_of(Owned::Webhook, webhook_id, sql, delivery)
    }

    pub fn deliveries(&self, webhook_id: Uuid, page: Page) -> Result<Listed<Delivery>> {
        if !self.owns(Owned::Webhook, webhook_id)? {
            return Ok(Listed::empty());
        }
        self.page("deliveries WHERE webhook_id = ?", "seq DESC", &[&webhook_id], page, delivery)
    }
}

impl Write<'_> {
    /// Does nothing if the webhook was removed meanwhile.
    pub fn save_delivery(&self, delivery: &Delivery) -> Result<()> {
        self.wake(|wakes| wakes.webhooks = true);
        self.run(
            "INSERT INTO deliveries (id, webhook_id, event, body, tries, next_try_at, last_status, last_error, created_at, delivered_at)
             SELECT ?1, id, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10 FROM webhooks WHERE id = ?2 AND tenant_id = ?11
             ON CONFLICT DO UPDATE SET tries = ?5, next_try_at = ?6, last_status = ?7, last_error = ?8, delivered_at = ?10",
            params![
                delivery.id,
                delivery.webhook_id,
                delivery.event,
                delivery.body,
                delivery.tries,
                delivery.next_try_at.map(Ms),
                delivery.last_status,
                delivery.last_error.as_ref().map(Json),
                Ms(delivery.created_at),
                delivery.delivered_at.map(Ms),
                self.tenant_id,
            ],
        )
    }
}
