//! The shop's mail server, and the receipts that go through it.

use chrono::{DateTime, Utc};
use o2o::o2o;
use sello_core::language::Language;
use sello_ledger::{MailSecurity, MailStatus};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

#[derive(Serialize, ToSchema)]
pub struct MailServer {
    host: String,
    port: u16,
    security: MailSecurity,
    username: String,
    from: String,
    has_password: bool,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::NewMailServer)]
#[serde(deny_unknown_fields)]
pub struct NewMailServer {
    host: String,
    port: u16,
    security: MailSecurity,
    /// Empty if the server asks for none.
    #[serde(default)]
    username: String,
    /// It is sealed, and never shown. If it is left out, the one that is kept stays, but only for the same host and user.
    password: Option<String>,
    /// The sender's address.
    from: String,
}

#[derive(Serialize, ToSchema)]
pub struct Mail {
    id: Uuid,
    transaction_id: Uuid,
    to: String,
    status: MailStatus,
    /// Why the last try came to nothing.
    error: Option<String>,
    created_at: DateTime<Utc>,
}

impl MailServer {
    pub fn of((server, has_password): (sello_ledger::MailServer, bool)) -> Self {
        let sello_ledger::MailServer { host, port, security, username, from } = server;
        Self { host, port, security, username, from, has_password }
    }
}

impl Mail {
    pub fn of(mail: sello_ledger::Mail, language: Language) -> Self {
        Self {
            id: mail.id,
            transaction_id: mail.sale_id,
            to: mail.recipient,
            status: mail.status,
            error: mail.error.map(|error| error.render(language)),
            created_at: mail.created_at,
        }
    }
}
