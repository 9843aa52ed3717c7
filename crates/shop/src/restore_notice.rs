//! What a manager is told after a restore, until they have read it.

use sello_core::Message;
use sello_fiscal::Notice;
use sello_ledger::Read;
use sello_runtime::{Result, Tx};

const NOTICE: &str = "restore_notice";

pub(crate) fn save(tx: &Tx, told: &Message) -> Result<()> {
    Ok(tx.set_setting(NOTICE, told)?)
}

pub(crate) fn read(db: &Read) -> Result<Option<Notice>> {
    Ok(db.setting::<Message>(NOTICE)?.map(|told| Notice::warning("restored", told)))
}

pub(crate) fn dismiss(tx: &Tx) -> Result<()> {
    Ok(tx.clear_setting(NOTICE)?)
}
