//! Gives a folder's ledger its witnesses.

use std::{collections::BTreeSet, path::PathBuf, sync::Arc};

use sello_ledger::{Ledger, Statement, Witness};
use sello_runtime::Result;
use sello_system::privacy;
use uuid::Uuid;

use crate::{
    folder::{
        backup_plan::BackupPlan,
        location::{Location, Residence},
        parts::Parts,
    },
    folder_path::FolderPath,
};

/// Only for a ledger that is known not to be behind the nodes which the witnesses have `heard_of`.
pub(super) fn open_witnessed(parts: &Parts, heard_of: BTreeSet<Uuid>) -> Result<Ledger> {
    let ledger = Ledger::open_telling(&parts.folder()?.join(FolderPath::LEDGER), parts.on_migration.clone())?;
    let ledger = ledger.witnessed(Arc::new(witness_of(parts)?));
    move_in(&ledger, parts, heard_of)?;
    Ok(ledger)
}

fn witness_of(parts: &Parts) -> Result<Witness> {
    let folder = parts.folder()?;
    let here = Location::of(&*parts.host, folder);
    let has_folder = |file: &PathBuf| file.parent().is_some_and(|up| privacy::create_folder(up).is_ok());
    let outer = here.outer_witness(&*parts.host).filter(has_folder);
    Ok(Witness::new([here.witness_in(folder)].into_iter().chain(outer).collect()))
}

/// Makes this the ledger's home if it is new or was moved here, and tells the witnesses where it stands.
/// Whatever nodes they had `heard_of` before that are of a ledger that is gone.
fn move_in(ledger: &Ledger, parts: &Parts, heard_of: BTreeSet<Uuid>) -> Result<()> {
    let here = Location::of(&*parts.host, parts.folder()?);
    let marks = ledger.read(|db| db.marks())?;
    let before = ledger.read(Residence::of)?;
    let mut outlived = before.as_ref().map(|residence| residence.outlived.clone()).unwrap_or_default();
    let known = outlived.len();
    outlived.extend(heard_of.into_iter().filter(|node_id| marks.iter().all(|mark| mark.node_id != *node_id)));
    let former = before.map(|residence| residence.location);
    if let Some(left) = former.as_ref().filter(|former| **former != here).and_then(|it| it.outer_witness(&*parts.host))
    {
        // A copy that turns up at the old place must not take itself for the original.
        let _ = Witness::new(vec![left]).tell([Statement::MovedAway(true)]);
    }
    if former.as_ref() != Some(&here) || outlived.len() > known {
        ledger.write(|tx| Residence { location: here, outlived }.save(tx))?;
    }
    if marks.is_empty() {
        // The plan that the witnesses know is of a shop that may yet be restored here.
        return Ok(());
    }
    let plan = Statement::BackupPlan(serde_json::to_value(ledger.read(BackupPlan::of)?)?);
    ledger.tell_witness(marks.into_iter().map(Statement::Reached).chain([plan, Statement::MovedAway(false)]));
    Ok(())
}
