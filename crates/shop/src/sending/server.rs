//! The settings of the shop's mail server.

use std::{net::IpAddr, sync::Arc};

use derive_new::new;
use sello_core::{audit::AuditEvent, label, limits, message, text};
use sello_ledger::{MailSecurity, MailServer};
use sello_runtime::{Error, Host, Result, Store};

use crate::{
    customers::change::checked_email,
    operator::Manager,
    sending::post::Post,
    vault::sealing::Vault,
    webhooks::guard::{Reach, check_address},
};

pub struct NewMailServer {
    pub host: String,
    pub port: u16,
    pub security: MailSecurity,
    pub username: String,
    /// If this is left out, the one that is kept stays, but only for the same host and user.
    pub password: Option<String>,
    pub from: String,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct MailSettings {
    store: Store,
    host: Arc<dyn Host>,
    vault: Arc<Vault>,
}

impl MailSettings {
    /// With whether it has a password.
    pub fn server(&self, _: &Manager) -> Result<Option<(MailServer, bool)>> {
        self.store.read(|db| Ok(db.mail_server()?.map(|(server, password)| (server, password.is_some()))))
    }

    pub fn set(&self, new: &NewMailServer, by: &Manager) -> Result<()> {
        let server = new.checked()?;
        let password = new.password.as_ref().filter(|password| !password.is_empty() && !server.username.is_empty());
        if let Some(password) = password {
            text::optional(label!("noun-password"), password, limits::NOTE_CHARS)?;
            self.vault.prepare()?;
        }
        self.store.write(|tx| {
            let same_account =
                tx.mail_server()?.filter(|(old, _)| old.host == server.host && old.username == server.username);
            let sealed = match password {
                Some(password) => Some(self.vault.seal(tx.tenant_id(), password.as_bytes())?),
                None => same_account.and_then(|(_, sealed)| sealed),
            };
            if sealed.is_none() && !server.username.is_empty() {
                return Err(Error::invalid("invalid_mail_server", message!("mail-password-needed")));
            }
            tx.set_mail_server(&server, sealed.as_deref())?;
            tx.hasten_mails()?;
            tx.audit(by.actor(), AuditEvent::MailServerChanged { host: server.host.clone() })
        })
    }

    pub fn remove(&self, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            tx.remove_mail_server()?;
            tx.audit(by.actor(), AuditEvent::MailServerChanged { host: String::new() })
        })
    }

    /// Sends a message at once, and tells what the server said if it would not take it.
    pub async fn test(&self, to: &str, _: &Manager) -> Result<()> {
        let to = checked_email(to)?;
        let (post, language) = self.store.read(|db| Ok((Post::of(db)?, db.profile()?.language)))?;
        let heading = post.heading(self.host.new_id()?, to.clone(), &label!("mail-test-subject").render(language));
        let text = lettre::message::SinglePart::plain(label!("mail-test-body").render(language));
        let message = heading.singlepart(text).map_err(Error::internal)?.formatted();
        post.send(&self.vault, to, &message).await.map_err(|failure| Error::conflict("mail_not_taken", failure.cause))
    }
}

impl NewMailServer {
    fn checked(&self) -> Result<MailServer> {
        let refuse = |message| Err(Error::invalid("invalid_mail_server", message));
        let typed = text::required(label!("noun-mail-host"), &self.host, limits::NAME_CHARS)?;
        let (host, address) = match url::Host::parse(&typed) {
            Ok(url::Host::Domain(name)) => (name, None),
            Ok(url::Host::Ipv4(address)) => (address.to_string(), Some(IpAddr::from(address))),
            Ok(url::Host::Ipv6(address)) => (address.to_string(), Some(IpAddr::from(address))),
            Err(_) => return refuse(message!("mail-host-invalid")),
        };
        if self.port == 0 || address.is_some_and(|address| check_address(address, Reach::Anywhere).is_err()) {
            return refuse(message!("mail-host-invalid"));
        }
        let is_here = host == "localhost" || address.is_some_and(|address| address.is_loopback());
        if self.security == MailSecurity::None && !is_here {
            return refuse(message!("mail-needs-encryption"));
        }
        Ok(MailServer {
            host,
            port: self.port,
            security: self.security,
            username: text::optional(label!("noun-name"), &self.username, limits::NAME_CHARS)?,
            from: checked_email(&self.from)?.to_string(),
        })
    }
}
