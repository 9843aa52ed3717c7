//! Recovers a ledger that cannot simply carry on, as the folder is opened.

use sello_core::{Message, message};
use sello_ledger::FolderRead;
use sello_runtime::{Error, Result};
use uuid::Uuid;

use super::{
    draft::{Draft, Drafter, Faults},
    hearing::{Hearing, Trouble},
    remains::Remains,
    swap::clear_workshops,
    takeover::Takeover,
};
use crate::{disk::Disk, folder::parts::Parts};

/// Returns what the manager has to know, which is nothing if another process has just done it.
pub(in crate::folder) fn recover(parts: &Parts) -> Result<Vec<Message>> {
    let folder = parts.folder()?;
    let _only_one_here = folder.lock()?;
    let hearing = Hearing::hold(&*parts.host, folder, &[]);
    let Some(trouble) = hearing.trouble()? else { return Ok(Vec::new()) };
    clear_workshops(folder);
    let remains = Remains::gather(&hearing, folder, &tenants_wanted(&hearing), None);
    let drafter = Drafter::new(folder, Disk::new(parts.host.clone(), Some(folder.to_path_buf())), &hearing, &remains);
    let draft = first_draft(&drafter, &remains)?.ok_or_else(|| match trouble {
        Trouble::Emptied => Error::Internal(message!("ledger-emptied")),
        _ => sello_ledger::Error::Damaged.into(),
    })?;
    // An old backup from elsewhere would begin a second line of history, while the real one is on that drive.
    if let (Trouble::Emptied | Trouble::Damaged, Some(absent)) = (trouble, hearing.absent_backup_folder()) {
        let reached = |db: &FolderRead| -> sello_ledger::Result<Vec<bool>> {
            hearing.awaited_marks().iter().map(|mark| db.has_reached(mark)).collect()
        };
        if draft.ledger.read(reached)?.contains(&false) {
            return Err(Error::Internal(message!("ledger-awaits-backup-drive", folder = absent.display().to_string())));
        }
    }
    let told = Takeover { parts, hearing: &hearing, remains: &remains, trouble: Some(trouble), retires: false }
        .prepare(&draft)?;
    drop(remains);
    drop(hearing);
    draft.put_in_place(folder, parts.host.clocks().system, told)
}

/// The ledger's own, or failing that those of the shop that ran here last.
fn tenants_wanted(hearing: &Hearing) -> Vec<Uuid> {
    match hearing.ledger.as_ref().map(|ledger| ledger.tenant_ids()) {
        Some(own) if !own.is_empty() => own,
        _ => Vec::from_iter(hearing.last_tenant()),
    }
}

/// From the first ledger or backup that verifies. With none, an altered ledger is still better than no till.
fn first_draft(drafter: &Drafter, remains: &Remains) -> Result<Option<Draft>> {
    for faults in [Faults::Refused, Faults::Borne] {
        for base in remains.ledgers().chain(&remains.spares) {
            match drafter.best_from(base, faults) {
                Err(Error::Invalid(_)) => {}
                drafted => return drafted.map(Some),
            }
        }
    }
    Ok(None)
}
