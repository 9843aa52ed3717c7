//! What every screen says of charges and their accounts.

use sello_core::message;
use sello_engine::Keyring;
use sello_fiscal::{Notice, certificate};
use sello_ledger::{Read, Time};
use sello_payments::pix;
use sello_runtime::Result;

use crate::charges::watching::stuck_count;

pub(crate) fn notices(db: &Read, keyring: &dyn Keyring, now: Time) -> Result<Vec<Notice>> {
    let count = stuck_count(db, now)?;
    let charges =
        (count > 0).then(|| Notice::warning("charges_unsettled", message!("charges-need-manager", count = count)));

    let sealed = db.payment_account(pix::BANK)?.and_then(|account| account.sealed_secrets);
    let secrets = sealed.and_then(|sealed| keyring.unseal(db.tenant_id(), &sealed).ok());
    let expiry = secrets.and_then(|secrets| match certificate::check(&secrets, now) {
        Ok(()) => certificate::expiry_warning(&secrets, now)
            .map(|warning| message!("bank-certificate", what = warning.message)),
        Err(_) => Some(message!("bank-certificate-needed")),
    });
    let bank = expiry.map(|words| Notice::warning("bank_certificate", words));
    Ok(charges.into_iter().chain(bank).collect())
}
