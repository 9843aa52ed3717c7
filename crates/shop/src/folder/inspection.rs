//! Checking a data folder and backing it up, without writing to its disk. That may be full, or failing.

use std::{path::Path, sync::Arc};

use sello_core::{Message, message};
use sello_ledger::{Ledger, LedgerFile};
use sello_runtime::{Error, Host, Machine, Result};

use crate::{
    disk::Disk,
    folder::{
        recovery::hearing::{Hearing, Trouble},
        verification::{self, Verified},
    },
    folder_path::FolderPath,
    operator::MachineManager,
};

/// A ledger that is behind its witnesses fails, however well its own records agree. One of an earlier format is
/// migrated first.
pub fn verify_folder(folder: &FolderPath) -> Result<Verified> {
    let hearing = Hearing::hold(&Machine::default(), folder, &[]);
    let trouble = hearing.trouble()?;
    match trouble {
        Some(Trouble::Behind) => return Err(behind(hearing.into_ledger())),
        Some(Trouble::Emptied) => return Err(Error::Internal(message!("ledger-emptied"))),
        Some(Trouble::Damaged) => return Err(sello_ledger::Error::Damaged.into()),
        Some(Trouble::IsBackup | Trouble::Copied | Trouble::Retired) | None => {}
    }
    let file = readable(hearing.into_ledger())?;
    let verified = match file.current() {
        Some(db) => verification::verify(&db)?,
        None => {
            drop(file);
            Ledger::open(&folder.join(FolderPath::LEDGER))?.read(verification::verify)?
        }
    };
    Ok(Verified { is_copy: trouble.is_some(), ..verified })
}

/// Copies the ledger as it is, even while tills are selling. The master key is never in the copy.
pub fn back_up_folder(folder: &FolderPath, to: &Path, _: &MachineManager) -> Result<()> {
    if is_part_of(folder, to) {
        return Err(Error::invalid("invalid_backup", message!("backup-onto-shop")));
    }
    let file = readable(Some(LedgerFile::open(&folder.join(FolderPath::LEDGER))?))?;
    let host: Arc<dyn Host> = Arc::new(Machine::default());
    Disk::new(host.clone(), None)
        .check_room_to_spare_at(&std::path::absolute(to).unwrap_or(to.into()), file.size_in_bytes()?)?;
    Ok(file.back_up(to, host.clocks().system)?)
}

/// With whatever else is wrong with it, since a record that was removed looks the same to a witness.
fn behind(file: Option<LedgerFile>) -> Error {
    let verified = file.and_then(|file| verification::verify(&file.current()?).ok());
    let faults = verified.into_iter().flat_map(|verified| verified.ledger.faults).map(Message::verbatim);
    Error::Internal(Message::lines([message!("ledger-behind")].into_iter().chain(faults).collect()))
}

fn readable(file: Option<LedgerFile>) -> Result<LedgerFile> {
    file.filter(|file| !file.is_blank()).ok_or_else(|| Error::Internal(message!("ledger-emptied")))
}

/// The file is one of the data folder's own, or SQLite's log beside one.
fn is_part_of(data_folder: &FolderPath, file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let own_names = [FolderPath::LEDGER, FolderPath::DEMO_AUTHORITY, FolderPath::MASTER_KEY, FolderPath::WITNESS];
    let (Ok(real_file), Ok(real_folder)) = (file.canonicalize(), data_folder.canonicalize()) else { return false };
    real_file.parent() == Some(&real_folder) && own_names.iter().any(|own| name.starts_with(own))
}
