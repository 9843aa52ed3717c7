//! The shop's own mail server. Its record leaves the password out, and the writer then fills that in.

use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::{error::Result, fields::Encoded, handles::Write, record::Record, scope::Scope, tables::mails::MailServer};

#[derive(Serialize, Deserialize)]
pub(super) struct MailServerSet {
    settings: Encoded<MailServer>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MailServerRemoved {}

impl Record for MailServerSet {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO mail_servers (id, settings) VALUES (?1, ?2)
                   ON CONFLICT DO UPDATE SET settings = ?2 WHERE settings <> ?2";
        tx.run(sql, params![tx.tenant_id, self.settings])
    }

    fn scope(&self) -> Scope {
        Scope::edit("mail server", "")
    }
}

impl Record for MailServerRemoved {
    fn change(&self, tx: &Write) -> Result<()> {
        tx.run("DELETE FROM mail_servers WHERE id = ?", [tx.tenant_id])
    }

    fn scope(&self) -> Scope {
        Scope::edit("mail server", "")
    }
}

impl Write<'_> {
    pub fn set_mail_server(&self, server: &MailServer, sealed_password: Option<&[u8]>) -> Result<()> {
        self.record(&MailServerSet { settings: Encoded::new(server)? })?;
        self.run("UPDATE mail_servers SET password = ? WHERE id = ?", params![sealed_password, self.tenant_id])
    }

    pub fn remove_mail_server(&self) -> Result<()> {
        self.record(&MailServerRemoved {})
    }
}
