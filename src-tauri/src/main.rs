//! The till in its own window. It calls the same router as everyone else, in process.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod autostart;
mod commands;
mod instance;
mod keychain;
mod notice;
mod placement;
mod webview;
mod window;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::Result;
use clap::Parser;
use sello_api::Desktop;
use sello_shop::{Error, FolderPath, KeyStore, OnMigration, Parts, log};
use uuid::Uuid;

use crate::{
    autostart::StartEntry,
    instance::{Instance, Trouble},
    keychain::Keychain,
};

/// The Sello till.
#[derive(Parser)]
#[command(name = "sello-desktop", version)]
struct Arguments {
    /// The data folder [default: the platform's]
    #[arg(long, env = "SELLO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The shop to open [default: the one last chosen, or else the first]
    #[arg(long, value_name = "ID")]
    tenant: Option<Uuid>,
}

fn main() -> ExitCode {
    sello_system::memory::be_frugal();
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sello-desktop: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { data, tenant }: Arguments) -> Result<()> {
    let folder = FolderPath::at(data)?;
    log::start(log::Reader::Person, Some(&folder));
    // This comes before the folder's lock is taken. Otherwise, of two copies that start together, the one that holds
    // the lock could be the one that is told to quit.
    let instance = Instance::claim(&folder).inspect_err(|error| log::failure(error))?;
    let on_migration = instance.on_migration();
    let opening = tauri::async_runtime::spawn_blocking(move || {
        let opened = tauri::async_runtime::block_on(open(&folder, tenant, on_migration));
        opened.map_err(|error| Trouble { to_show: trouble_to_show(&error, &folder), error: error.into() })
    });
    instance.run(opening)
}

/// On Windows a copy in this session would have been raised by now, so the one that runs is out of the user's sight.
fn trouble_to_show(error: &Error, folder: &FolderPath) -> Option<String> {
    match error {
        Error::Conflict { code: "already_running", .. } => cfg!(windows).then(|| {
            format!(
                "{error} Close it in the other Windows account. If it runs as a service, open the till in a browser."
            )
        }),
        _ => Some(format!("{error} The data folder is {}.", folder.display())),
    }
}

async fn open(path: &FolderPath, tenant: Option<Uuid>, on_migration: OnMigration) -> Result<Desktop, Error> {
    sello_shop::set_aside_if_asked(path)?;
    let parts = Parts { on_migration: Some(on_migration), ..Parts::at(path, keychain_for(path)).await? };
    if let Some(request) = sello_shop::take_restore_request(path) {
        sello_shop::restore(&parts, &request)?;
    }
    // What a recovery has to tell is on the screens as a notice.
    let (folder, _) = sello_shop::open_parts(parts)?;
    folder.start_workers()?;
    if let Some(id) = tenant {
        folder.tenant(id)?;
    }
    Desktop::new(folder, sello_ui::asset, tenant, Box::new(StartEntry(path.clone())))
}

/// A keychain is one account's, so a folder that all accounts and the service open keeps its key in a file.
fn keychain_for(folder: &FolderPath) -> Option<Arc<dyn KeyStore>> {
    let keychain = Keychain(folder.clone());
    (keychain.is_in_use() || !sello_system::places::is_shared(folder)).then(|| Arc::new(keychain) as _)
}
