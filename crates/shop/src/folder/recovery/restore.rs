//! Restores a backup that someone chose, now or at the next start.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use sello_core::{Message, message, sale::Environment};
use sello_ledger::{LedgerFile, TenantProfile, Time};
use sello_runtime::{Error, Result};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    draft::{Drafter, Faults},
    hearing::Hearing,
    remains::{Remains, deeds_lacking},
    swap::clear_workshops,
    takeover::Takeover,
};
use crate::{
    disk::Disk,
    folder::{
        backup_plan::{BackupPlan, files_in},
        parts::Parts,
        witnessing::open_witnessed,
    },
    folder_path::FolderPath,
    operator::MachineManager,
};

/// Holds the request that the next start carries out.
const ASKED_FOR: &str = "restore-at-start";

#[derive(Default, Serialize, Deserialize)]
pub struct RestoreRequest {
    /// A file, or a backup folder for its newest sound one.
    pub backup: PathBuf,
    /// The computer that the backup comes from is off for good.
    pub retires: bool,
    /// Live shops of this folder that the backup lacks may be set aside.
    pub replaces_shops: bool,
    /// It is taken even if `verify` finds that the ledger had been altered when it was backed up.
    pub bears_faults: bool,
}

/// The first release asked with a bare path.
#[derive(Deserialize)]
#[serde(untagged)]
enum AskedFor {
    Path(PathBuf),
    Request(RestoreRequest),
}

/// Returns what the manager has to know.
pub fn restore(parts: &Parts, request: &RestoreRequest) -> Result<Vec<Message>> {
    let folder = parts.folder()?;
    let backup = open_backup(&request.backup)?;
    let _only_one_here = folder.lock()?;
    clear_workshops(folder);
    let planned = BackupPlan::of(&backup.any_format()).ok().and_then(|plan| plan.folder);
    let near_backup: Vec<_> = backup.path().parent().map(Path::to_owned).into_iter().chain(planned).collect();
    let hearing = Hearing::hold(&*parts.host, folder, &near_backup);
    let remains = Remains::gather(&hearing, folder, &backup.tenant_ids(), Some(&backup));

    let drafter = Drafter::new(folder, Disk::new(parts.host.clone(), Some(folder.to_path_buf())), &hearing, &remains);
    let draft = drafter.best_from(&backup, if request.bears_faults { Faults::Borne } else { Faults::Refused })?;
    let displaced = shops_lacking(hearing.ledger.as_ref(), &draft.ledger.read(|db| db.tenant_ids())?);
    if !request.replaces_shops && displaced.iter().any(|shop| shop.environment == Environment::Production) {
        return Err(other_shop(&displaced));
    }
    let takeover = Takeover { parts, hearing: &hearing, remains: &remains, trouble: None, retires: request.retires };
    let mut told = takeover.prepare(&draft)?;
    told.extend((!displaced.is_empty()).then(|| message!("restored-over-other-shop", shops = names(&displaced))));
    let lacking = draft.ledger.read(|db| deeds_lacking(&backup, db))?;
    told.extend(lacking.iter().any(|(_, deed)| deed.issued().is_some()).then(|| message!("restored-other-line")));
    drop(remains);
    drop((backup, hearing));
    let told = draft.put_in_place(folder, parts.host.clocks().system, told)?;
    // The witnesses must hear of the new node, in case it is restored over before it ever runs.
    open_witnessed(parts, BTreeSet::new())?;
    Ok(told)
}

/// A running till cannot swap its own ledger, so it checks the file and leaves the rest to its next start.
/// Returns when the backup was made.
pub fn restore_at_start(folder: &FolderPath, request: RestoreRequest, _: &MachineManager) -> Result<Time> {
    let backup = open_backup(&request.backup)?;
    backup.check_file().map_err(|error| refusal(&request.backup, &error))?;
    let present = LedgerFile::open(&folder.join(FolderPath::LEDGER))?;
    let displaced = shops_lacking(Some(&present), &backup.tenant_ids());
    // Shops that were added since a backup of this very ledger come back with its records.
    let is_stranger = displaced.len() == present.tenant_ids().len();
    if is_stranger && !displaced.is_empty() && !request.replaces_shops {
        return Err(other_shop(&displaced));
    }
    let request = RestoreRequest { backup: backup.path().into(), ..request };
    fs::write(folder.join(ASKED_FOR), serde_json::to_vec(&request)?).map_err(|error| folder.unusable(&error))?;
    let last_sold =
        || backup.tenant_ids().into_iter().filter_map(|id| backup.any_format().tenant(id).last_active_at().ok()?).max();
    Ok(backup.made_at()?.or_else(last_sold).unwrap_or_default())
}

/// What was asked for, once. It stays asked for while another process runs on the folder.
pub fn take_restore_request(folder: &FolderPath) -> Option<RestoreRequest> {
    let asked = fs::read(folder.join(ASKED_FOR)).ok()?;
    folder.lock().ok()?;
    sello_system::files::remove(&folder.join(ASKED_FOR)).ok()?;
    Some(match serde_json::from_slice(&asked).ok()? {
        AskedFor::Path(backup) => RestoreRequest { backup, ..RestoreRequest::default() },
        AskedFor::Request(request) => request,
    })
}

fn open_backup(path: &Path) -> Result<LedgerFile> {
    let real = dunce::canonicalize(path).unwrap_or(path.into());
    if real.is_dir() {
        let mut backups = files_in(&real).into_iter().filter_map(|file| LedgerFile::open(&file.path).ok());
        let message = message!("backup-folder-empty", folder = path.display().to_string());
        return backups.find(|backup| backup.check_file().is_ok()).ok_or(Error::invalid("invalid_backup", message));
    }
    LedgerFile::open(&real).map_err(|error| refusal(path, &error))
}

fn refusal(backup: &Path, error: &sello_ledger::Error) -> Error {
    let path = backup.display().to_string();
    let message = match error {
        _ if !backup.is_file() => message!("file-missing", path = path),
        sello_ledger::Error::TooNew => message!("backup-too-new", path = path),
        _ => message!("backup-damaged", path = path),
    };
    Error::invalid("invalid_backup", message)
}

/// The shops of the present ledger that are not among `tenant_ids`.
fn shops_lacking(present: Option<&LedgerFile>, tenant_ids: &[Uuid]) -> Vec<TenantProfile> {
    let Some(present) = present else { return Vec::new() };
    let lacking = present.tenant_ids().into_iter().filter(|id| !tenant_ids.contains(id));
    lacking.filter_map(|id| present.any_format().tenant(id).profile().ok()).collect()
}

fn names(shops: &[TenantProfile]) -> String {
    shops.iter().map(|shop| shop.issuer.name.as_str()).collect::<Vec<_>>().join(", ")
}

fn other_shop(displaced: &[TenantProfile]) -> Error {
    Error::conflict("other_shop", message!("backup-of-other-shop", shops = names(displaced)))
}
