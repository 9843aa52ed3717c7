//! One message, made and handed to the shop's mail server.

use std::time::Duration;

use lettre::{
    Address, AsyncSmtpTransport, AsyncTransport, Tokio1Executor,
    address::Envelope,
    message::{Mailbox, MessageBuilder},
    transport::smtp::{self, authentication::Credentials},
};
use sello_core::{Message, message};
use sello_engine::Keyring;
use sello_ledger::{MailSecurity, MailServer, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{customers::change::checked_email, vault::sealing::Vault};

/// For the whole conversation.
const TIMEOUT: Duration = Duration::from_secs(30);
/// Replies about signing in and encryption, which a manager can put right.
const ABOUT_THE_ACCOUNT: std::ops::RangeInclusive<u16> = 530..=539;

pub(super) struct Post {
    server: MailServer,
    from: Mailbox,
    tenant_id: Uuid,
    sealed_password: Option<Vec<u8>>,
}

pub(super) struct Undelivered {
    pub cause: Message,
    /// Trying again cannot help.
    pub is_final: bool,
}

impl Post {
    pub fn of(db: &Read) -> Result<Self> {
        let Some((server, sealed_password)) = db.mail_server()? else {
            return Err(Error::conflict("no_mail_server", message!("no-mail-server")));
        };
        let name = db.profile()?.issuer.name.replace(char::is_control, " ");
        Ok(Self {
            from: Mailbox::new(Some(name), checked_email(&server.from)?),
            server,
            tenant_id: db.tenant_id(),
            sealed_password,
        })
    }

    /// The id is the same on every try, so that a mailbox shows a message once even if it arrives twice.
    pub fn heading(&self, id: Uuid, to: Address, subject: &str) -> MessageBuilder {
        lettre::Message::builder()
            .message_id(Some(format!("<{id}@{}>", self.from.email.domain())))
            .from(self.from.clone())
            .to(to.into())
            .subject(subject.replace(char::is_control, " "))
    }

    pub async fn send(&self, vault: &Vault, to: Address, message: &[u8]) -> Result<(), Undelivered> {
        let for_now = |cause| Undelivered { cause, is_final: false };
        let mut transport = self.transport()?.port(self.server.port);
        if let Some(sealed) = &self.sealed_password {
            let lost = || for_now(vault.lock_trouble().map_or(message!("mail-password-lost"), |locked| locked.message));
            let password = vault.open(self.tenant_id, sealed).ok_or_else(lost)?;
            let password = String::from_utf8_lossy(&password).into_owned();
            transport = transport.credentials(Credentials::new(self.server.username.clone(), password));
        }
        let envelope = Envelope::new(Some(self.from.email.clone()), vec![to]);
        let envelope = envelope.map_err(|error| for_now(Message::verbatim(error.to_string())))?;
        match tokio::time::timeout(TIMEOUT, transport.build::<Tokio1Executor>().send_raw(&envelope, message)).await {
            Ok(answer) => Ok(answer.map(drop)?),
            Err(_) => Err(for_now(message!("mail-server-silent"))),
        }
    }

    fn transport(&self) -> Result<smtp::AsyncSmtpTransportBuilder, smtp::Error> {
        type Transport = AsyncSmtpTransport<Tokio1Executor>;
        match self.server.security {
            MailSecurity::Tls => Transport::relay(&self.server.host),
            MailSecurity::Starttls => Transport::starttls_relay(&self.server.host),
            MailSecurity::None => Ok(Transport::builder_dangerous(&self.server.host)),
        }
    }
}

impl From<smtp::Error> for Undelivered {
    fn from(error: smtp::Error) -> Self {
        let is_about_account = error.status().is_some_and(|code| ABOUT_THE_ACCOUNT.contains(&code.into()));
        let words: String = error.to_string().chars().take(sello_core::limits::NOTE_CHARS).collect();
        Self { cause: message!("mail-not-taken", error = words), is_final: error.is_permanent() && !is_about_account }
    }
}
