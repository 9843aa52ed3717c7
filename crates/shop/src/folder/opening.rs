//! Opens a data folder's ledger, once its witnesses have shown that it is not behind its own past.

use std::sync::Arc;

use sello_core::{Message, message};
use sello_ledger::{Ledger, MigrationStep};
use sello_runtime::Result;

use crate::{
    folder::{
        data_folder::DataFolder,
        parts::Parts,
        recovery::{hearing::Hearing, unasked::recover},
        witnessing::open_witnessed,
    },
    settings::practice::stamp_from_elsewhere,
};

/// Also returns what a manager has to know, if the ledger had to be recovered.
pub fn open_parts(parts: Parts) -> Result<(Arc<DataFolder>, Vec<Message>)> {
    let (ledger, told) = open_ledger(&parts)?;
    let reader = ledger.clone();
    parts.demo_authority.honour(move |tenant_id, number| stamp_from_elsewhere(&reader, tenant_id, number));
    Ok((DataFolder::new(ledger, parts), told))
}

/// The ledger tells its witnesses of every commit from here on.
pub fn open_ledger(parts: &Parts) -> Result<(Ledger, Vec<Message>)> {
    let folder = parts.folder()?;
    let mut hearing = Hearing::hold(&*parts.host, folder, &[]);
    let mut told = Vec::new();
    if hearing.trouble()?.is_some() {
        drop(hearing);
        told = recover(parts)?;
        hearing = Hearing::hold(&*parts.host, folder, &[]);
    }
    Ok((open_witnessed(parts, hearing.into_own_nodes())?, told))
}

pub fn migration_message(MigrationStep { step, steps }: MigrationStep) -> Message {
    message!("ledger-updating", step = step, steps = steps)
}
