//! The shop's mail server, and the outbox of receipts, which is also their log.

use rusqlite::params;
use sello_core::Message;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read, Write},
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Json, Mapped, Ms, Time, first, name},
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MailServer {
    pub host: String,
    pub port: u16,
    pub security: MailSecurity,
    /// Empty if the server asks for none.
    pub username: String,
    pub from: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MailSecurity {
    Tls,
    Starttls,
    /// Only for a server on this computer.
    None,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MailStatus {
    Waiting,
    Sent,
    Failed,
}

#[derive(Debug, Clone)]
pub struct Mail {
    pub id: Uuid,
    pub sale_id: Uuid,
    pub recipient: String,
    pub status: MailStatus,
    /// The whole message, from when the sale has its final paper until it is sent.
    pub message: Option<Vec<u8>>,
    pub tries: u32,
    pub next_try_at: Time,
    pub error: Option<Message>,
    pub created_at: Time,
}

fn mail(row: &Row) -> Mapped<Mail> {
    Ok(Mail {
        id: row.get("id")?,
        sale_id: row.get("sale_id")?,
        recipient: row.get("recipient")?,
        status: row.parsed("status")?,
        message: row.get("message")?,
        tries: row.get("tries")?,
        next_try_at: row.time("next_try_at")?,
        error: row.optional_message("error")?,
        created_at: row.time("created_at")?,
    })
}

impl Read<'_> {
    /// With its sealed password, if it has one.
    pub fn mail_server(&self) -> Result<Option<(MailServer, Option<Vec<u8>>)>> {
        self.find("SELECT * FROM mail_servers WHERE id = ?", [self.tenant_id], |row| {
            Ok((row.json("settings")?, row.get("password")?))
        })
    }

    /// The one that is due soonest.
    pub fn next_mail(&self) -> Result<Option<Mail>> {
        let sql = "SELECT * FROM mails WHERE tenant_id = ? AND status = 'waiting' ORDER BY next_try_at, seq LIMIT 1";
        self.find(sql, [self.tenant_id], mail)
    }

    pub fn waiting_mail(&self, sale_id: Uuid, recipient: &str) -> Result<Option<Mail>> {
        let sql = "SELECT * FROM mails WHERE tenant_id = ? AND status = 'waiting' AND sale_id = ? AND recipient = ?";
        self.find(sql, params![self.tenant_id, sale_id, recipient], mail)
    }

    pub fn waiting_mail_count(&self) -> Result<usize> {
        let sql = "SELECT count(*) FROM mails WHERE tenant_id = ? AND status = 'waiting'";
        Ok(self.one(sql, [self.tenant_id], first::<u32>)? as usize)
    }

    /// Newest first.
    pub fn mails(&self, page: Page) -> Result<Listed<Mail>> {
        self.page("mails WHERE tenant_id = ?", "seq DESC", &[&self.tenant_id], page, mail)
    }
}

impl Write<'_> {
    /// It is due at once.
    pub fn add_mail(&self, id: Uuid, sale_id: Uuid, recipient: &str, at: Time) -> Result<Mail> {
        self.require(Owned::Sale, sale_id)?;
        self.wake(|wakes| wakes.mail = true);
        let sql = "INSERT INTO mails (id, tenant_id, sale_id, recipient, status, tries, next_try_at, created_at)
                   VALUES (?, ?, ?, ?, 'waiting', 0, 0, ?) RETURNING *";
        self.one(sql, params![id, self.tenant_id, sale_id, recipient, Ms(at)], mail)
    }

    /// Does nothing if its customer was erased meanwhile.
    pub fn update_mail(&self, mail: &Mail) -> Result<()> {
        let sql = "UPDATE mails SET status = ?, message = ?, tries = ?, next_try_at = ?, error = ? WHERE tenant_id = ? AND id = ?";
        let error = mail.error.as_ref().map(Json);
        let values =
            params![name(mail.status), mail.message, mail.tries, Ms(mail.next_try_at), error, self.tenant_id, mail.id];
        self.run(sql, values)
    }

    /// Makes every waiting mail due at once.
    pub fn hasten_mails(&self) -> Result<()> {
        self.wake(|wakes| wakes.mail = true);
        self.run("UPDATE mails SET next_try_at = 0 WHERE tenant_id = ? AND status = 'waiting'", [self.tenant_id])
    }

    /// Those that still wait are kept.
    pub fn forget_mails_before(&self, at: Time) -> Result<()> {
        let sql = "DELETE FROM mails WHERE tenant_id = ? AND status <> 'waiting' AND created_at < ?";
        self.run(sql, params![self.tenant_id, Ms(at)])
    }
}
