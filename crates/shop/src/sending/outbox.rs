//! Puts a receipt in line to be sent by e-mail.

use chrono::TimeDelta;
use derive_new::new;
use sello_core::{limits, message, policy::Outcome};
use sello_ledger::{Listed, Mail, Page};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    customers::change::checked_email,
    operator::{Operator, Viewer},
    sales::facts::SaleFacts,
    sending::post::Post,
};

/// The log holds people's addresses, so it is kept no longer than a complaint may need it.
const LOG_KEPT_FOR: TimeDelta = TimeDelta::days(30);

#[derive(new)]
pub struct Mails {
    store: Store,
}

impl Mails {
    /// Newest first.
    pub fn list(&self, page: Page, _: &Viewer) -> Result<Listed<Mail>> {
        self.store.read_long(|db| Ok(db.mails(page)?))
    }

    /// It leaves once the sale has its final paper and the server answers. One that still waits is not queued twice.
    pub fn queue(&self, sale_id: Uuid, to: &str, _: &Operator) -> Result<Mail> {
        let to = checked_email(to)?.to_string();
        self.store.write(|tx| {
            if SaleFacts::read(tx, sale_id)?.decision.outcome == Outcome::Blocked {
                return Err(Error::conflict("no_receipt", message!("receipt-of-blocked-sale")));
            }
            Post::of(tx)?;
            if let Some(waiting) = tx.waiting_mail(sale_id, &to)? {
                return Ok(waiting);
            }
            if tx.waiting_mail_count()? >= limits::WAITING_MAILS {
                return Err(Error::conflict(
                    "too_many_mails",
                    message!("too-many-mails", most = limits::WAITING_MAILS),
                ));
            }
            tx.forget_mails_before(tx.now() - LOG_KEPT_FOR)?;
            Ok(tx.add_mail(tx.new_id()?, sale_id, &to, tx.now())?)
        })
    }
}
