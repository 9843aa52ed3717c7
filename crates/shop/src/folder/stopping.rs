//! Stops the process that sells from a data folder, as an upgrade must.
//!
//! The request is a file in the folder, since no signal reaches another account's window or a service on Windows.

use std::{fs, time::Duration};

use sello_core::message;
use sello_ledger::{LedgerFile, blocking};
use sello_runtime::{Error, Result};
use tokio::time::{Instant, sleep};

use crate::folder_path::FolderPath;

/// The code of the refusal to stop.
pub const PAYMENT_UNDER_WAY: &str = "payment_under_way";
/// A request to an authority may take two minutes, and its reply must be recorded.
pub const LONGEST_STOP: Duration = Duration::from_secs(150);

const ASKED_FOR: &str = "stop-asked";
/// What the request holds if a payment is not to stand in its way. Otherwise it is empty.
const FORCED: &str = "force";
const LOOK_GAP: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DuringPayment {
    Refuse,
    StopAnyway,
}

/// For the process that holds the folder's lock. It checks for itself, since a payment may have begun after the request.
pub async fn until_stop_asked(folder: &FolderPath) {
    let is_due = |request: String| request == FORCED || blocking(|| check_no_payment(folder)).is_ok();
    while !fs::read_to_string(folder.join(ASKED_FOR)).is_ok_and(is_due) {
        sleep(LOOK_GAP).await;
    }
}

/// A request that is there when the lock is taken was meant for an earlier process.
pub(super) fn forget_request(folder: &FolderPath) {
    drop(fs::remove_file(folder.join(ASKED_FOR)));
}

/// Fails while a running till has a card or PIX on its basket: asked for, or paid and still without its sale.
/// A ledger that cannot be read passes, since the upgrade may be what mends it.
pub fn check_no_payment(folder: &FolderPath) -> Result<()> {
    if !folder.is_in_use()? {
        return Ok(());
    }
    let Ok(file) = LedgerFile::open(&folder.join(FolderPath::LEDGER)) else { return Ok(()) };
    let Some(ledger) = file.current() else { return Ok(()) };
    for tenant_id in file.tenant_ids() {
        let db = ledger.tenant(tenant_id);
        if let Some(charge) = db.charges_on_any_basket()?.first() {
            let till = db.till(Some(charge.till_id))?.map(|till| till.name).unwrap_or_default();
            let message = message!("payment-under-way", till = till, shop = db.profile()?.issuer.name);
            return Err(Error::conflict(PAYMENT_UNDER_WAY, message));
        }
    }
    Ok(())
}

/// Returns once nothing runs on the folder, and whether anything did.
pub async fn stop_running(folder: &FolderPath, during_payment: DuringPayment) -> Result<bool> {
    if !folder.is_in_use()? {
        return Ok(false);
    }
    let stopped = ask_until_heard(folder, during_payment).await;
    forget_request(folder);
    stopped.map(|()| true)
}

async fn ask_until_heard(folder: &FolderPath, during_payment: DuringPayment) -> Result<()> {
    let started = Instant::now();
    while folder.is_in_use()? {
        if started.elapsed() > LONGEST_STOP {
            return Err(Error::Internal(message!("stop-unheard", folder = folder.display().to_string())));
        }
        let request = match during_payment {
            DuringPayment::Refuse => check_no_payment(folder).map(|()| "")?,
            DuringPayment::StopAnyway => FORCED,
        };
        fs::write(folder.join(ASKED_FOR), request).map_err(|error| folder.unusable(&error))?;
        sleep(LOOK_GAP / 2).await;
    }
    Ok(())
}
