//! What every screen says of charges and their accounts.

use chrono::TimeDelta;
use sello_core::{
    charge::{Charge, Holder},
    message,
};
use sello_engine::Keyring;
use sello_fiscal::{Notice, certificate};
use sello_ledger::{Read, Time};
use sello_payments::pix;
use sello_runtime::Result;

/// A charge that is not settled by then is not merely slow.
const PATIENCE: TimeDelta = TimeDelta::minutes(10);

/// How many charges wait for a person.
pub(crate) fn stuck_count(db: &Read, now: Time) -> Result<usize> {
    let is_stuck = |charge: &Charge| {
        charge.trouble().is_some() && charge.holder != Holder::Basket && now - charge.made_at > PATIENCE
    };
    Ok(db.unsettled_charges()?.iter().filter(|charge| charge.concern.is_some() || is_stuck(charge)).count())
}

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
