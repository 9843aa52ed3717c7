//! Empties a data folder so that it can join a shop. What it held is kept, in a data folder of its own inside it.

use std::{fs, io};

use sello_core::{message, sale::Environment};
use sello_runtime::{Error, Result};
use sello_system::{files, privacy};

use super::data_folder::DataFolder;
use crate::{folder_path::FolderPath, operator::MachineManager};

/// It holds the name of the folder to move things to, so that a start after a crash carries on.
const ASKED_FOR: &str = "set-aside-at-start";
const KEPT_IN: &str = "set-aside-";

/// A running till cannot give up its own ledger, so it leaves that to its next start.
pub fn set_aside_at_start(folder: &DataFolder, _: &MachineManager) -> Result<()> {
    for id in folder.tenant_ids()? {
        let status = folder.tenant(id)?.monitor.status(None)?;
        let is_out_of_service = status.standing.is_some_and(|standing| standing.is_dismissed)
            || status.notices.iter().any(|notice| notice.code == "computer_key_lost");
        if status.profile.environment == Environment::Production && !is_out_of_service {
            return Err(Error::conflict("shop_is_live", message!("set-aside-live", shop = status.profile.issuer.name)));
        }
    }
    let path = folder.path()?;
    let name = format!("{KEPT_IN}{}", chrono::Utc::now().format("%Y%m%d-%H%M%S"));
    fs::write(path.join(ASKED_FOR), name).map_err(|error| path.unusable(&error))
}

/// It stays asked for while another process runs on the folder.
pub fn set_aside_if_asked(folder: &FolderPath) -> Result<()> {
    let asked = fs::read_to_string(folder.join(ASKED_FOR)).ok();
    let Some(name) = asked.filter(|name| name.starts_with(KEPT_IN)) else { return Ok(()) };
    let _lock = folder.lock()?;
    move_into(folder, &name).map_err(|error| folder.unusable(&error))
}

fn move_into(folder: &FolderPath, name: &str) -> io::Result<()> {
    let aside = folder.join(name);
    fs::create_dir_all(&aside)?;
    let of_the_shops = [FolderPath::LEDGER, FolderPath::DEMO_AUTHORITY, FolderPath::WITNESS, "backups", "replaced-"];
    for entry in fs::read_dir(&**folder)?.collect::<io::Result<Vec<_>>>()? {
        let name = entry.file_name();
        if of_the_shops.iter().any(|start| name.to_string_lossy().starts_with(start)) {
            files::rename(&entry.path(), &aside.join(name))?;
        } else if name == FolderPath::MASTER_KEY {
            privacy::write_secret(&aside.join(name), &fs::read(entry.path())?)?;
        }
    }
    files::remove(&folder.join(ASKED_FOR))
}
