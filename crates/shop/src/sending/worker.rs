//! Empties the outbox of receipts, one at a time. It is never on a sale's path.

use std::{sync::Arc, time::Duration};

use chrono::TimeDelta;
use derive_new::new;
use lettre::message::{Attachment, MultiPart, SinglePart, header::ContentType};
use sello_core::{Message, message};
use sello_ledger::{Mail, MailStatus};
use sello_receipt::Standing;
use sello_runtime::{Clock, Error, Result, Store, Tasks};

use crate::{
    customers::change::checked_email,
    printing::papers::Papers,
    sales::facts::SaleFacts,
    sending::post::{Post, Undelivered},
    vault::sealing::Vault,
};

const REST_AFTER_ERROR: Duration = Duration::from_secs(5);
/// A receipt that comes later than this is of no use to its customer.
const GIVEN_UP_AFTER: TimeDelta = TimeDelta::days(14);

#[derive(new)]
pub(crate) struct MailWorker {
    store: Store,
    clock: Arc<Clock>,
    tasks: Tasks,
    vault: Arc<Vault>,
    papers: Arc<Papers>,
}

impl MailWorker {
    pub async fn run(self: Arc<Self>) {
        while let Some(sent) = self.tasks.unless_stopping(self.send_next()).await {
            let rest = sent.unwrap_or_else(|error| {
                tracing::error!(tenant_id = %self.store.tenant_id(), %error, "the mail outbox failed");
                Some(REST_AFTER_ERROR)
            });
            if !self.tasks.rest(self.store.signals().mail.notified(), rest).await {
                break;
            }
        }
    }

    /// Returns how long until the next is due.
    async fn send_next(&self) -> Result<Option<Duration>> {
        let Some(mut mail) = self.store.read(|db| Ok(db.next_mail()?))? else { return Ok(None) };
        let policy = self.store.read(|db| Ok(db.policy()?.settings))?;
        let wait = (mail.next_try_at - self.clock.system()).to_std().unwrap_or_default();
        // A wait beyond the longest backoff means that the clock or the policy has changed.
        if !wait.is_zero() && wait.as_millis() <= policy.retry_max_ms.into() {
            return Ok(Some(wait));
        }
        let failure = match self.try_once(&mut mail).await {
            Ok(answer) => answer.err(),
            Err(error) => Some(Undelivered { cause: error.message(), is_final: false }),
        };
        if let Some(failure) = failure.as_ref().filter(|failure| mail.tries == 0 || failure.is_final) {
            // A server's refusal may quote the address, which must not outlast its customer's erasure.
            tracing::info!(mail_id = %mail.id, is_final = failure.is_final, "a receipt was not mailed");
        }
        self.store.write(|tx| {
            let status = match &failure {
                None => MailStatus::Sent,
                Some(failure) if failure.is_final || tx.now() - mail.created_at > GIVEN_UP_AFTER => MailStatus::Failed,
                Some(_) => MailStatus::Waiting,
            };
            Ok(tx.update_mail(&Mail {
                status,
                message: mail.message.filter(|_| status == MailStatus::Waiting),
                tries: mail.tries.saturating_add(1),
                next_try_at: self.clock.system() + policy.backoff(mail.tries, &mut tx.jitter()?),
                error: failure.map(|failure| failure.cause),
                ..mail
            })?)
        })?;
        Ok(Some(Duration::ZERO))
    }

    /// The message is made once and kept, since a regime may mark every later paper as a duplicate.
    async fn try_once(&self, mail: &mut Mail) -> Result<Result<(), Undelivered>> {
        let post = self.store.read(Post::of)?;
        let message = match mail.message.take() {
            Some(message) => message,
            None => self.compose(&post, mail)?,
        };
        let to = checked_email(&mail.recipient)?;
        Ok(post.send(&self.vault, to, mail.message.insert(message)).await)
    }

    fn compose(&self, post: &Post, mail: &Mail) -> Result<Vec<u8>> {
        let (standing, profile) =
            self.store.read(|db| Ok((SaleFacts::read(db, mail.sale_id)?.standing(), db.profile()?)))?;
        if matches!(standing, None | Some(Standing::Provisional { .. })) {
            return Err(Error::conflict("no_receipt", message!("mail-awaits-stamp")));
        }
        let receipt = self.papers.download(mail.sale_id, None)?;
        let say = |message: Message| message.render(profile.language);
        let subject = say(message!("mail-subject", number = &receipt.number, shop = &profile.issuer.name));
        let name = receipt.number.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let attachment = |kind: &str, bytes: Vec<u8>| {
            let content_type = ContentType::parse(&format!("application/{kind}")).map_err(Error::internal)?;
            Ok::<_, Error>(Attachment::new(format!("{name}.{kind}")).body(bytes, content_type))
        };
        let pdf = if receipt.a4_form.is_some() { receipt.pdf_a4()? } else { receipt.pdf()? };
        let mut parts = MultiPart::mixed()
            .singlepart(SinglePart::plain(format!("{}\n\n{}", say(message!("mail-body")), receipt.text())))
            .singlepart(attachment("pdf", pdf)?);
        if let Some(invoice) = self.papers.invoice_file(mail.sale_id, None)? {
            parts = parts.singlepart(attachment("xml", invoice)?);
        }
        let heading = post.heading(mail.id, checked_email(&mail.recipient)?, &subject);
        Ok(heading.multipart(parts).map_err(Error::internal)?.formatted())
    }
}
