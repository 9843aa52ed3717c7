//! The till in its own window. It calls the same router as everyone else, in process.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod instance;
mod keychain;
mod placement;
mod webview;
mod window;

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::Result;
use clap::Parser;
use sello_api::Desktop;
use sello_shop::{Error, FolderPath, Parts};
use tracing_subscriber::EnvFilter;
use uuid::Uuid;

use crate::{instance::Instance, keychain::Keychain};

/// The Sello till.
#[derive(Parser)]
#[command(name = "sello-desktop", version)]
struct Arguments {
    /// The data folder [default: the platform's]
    #[arg(long, env = "SELLO_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// The shop to open [default: the first]
    #[arg(long, value_name = "ID")]
    tenant: Option<Uuid>,
}

fn main() -> ExitCode {
    let level = EnvFilter::try_from_env("SELLO_LOG").unwrap_or_else(|_| "warn".into());
    tracing_subscriber::fmt().with_env_filter(level).with_writer(std::io::stderr).init();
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
    // This comes before the folder's lock is taken. Otherwise, of two copies that start together, the one that holds
    // the lock could be the one that is told to quit.
    let instance = Instance::claim(&folder)?;
    match tauri::async_runtime::block_on(open(&folder, tenant)) {
        Ok(desktop) => {
            instance.run_till(desktop.clone())?;
            tauri::async_runtime::block_on(desktop.stop());
            Ok(())
        }
        Err(error) => {
            if !matches!(error, Error::Conflict { code: "already_running", .. }) {
                instance.explain(&format!("{error} The data folder is {}.", folder.display()))?;
            }
            Err(error.into())
        }
    }
}

async fn open(path: &FolderPath, tenant: Option<Uuid>) -> Result<Desktop, Error> {
    sello_shop::set_aside_if_asked(path)?;
    let parts = Parts::at(path, Some(Arc::new(Keychain(path.clone())))).await?;
    if let Some(request) = sello_shop::take_restore_request(path) {
        sello_shop::restore(&parts, &request)?;
    }
    // What a recovery has to tell is on the screens as a notice.
    let (folder, _) = sello_shop::open_parts(parts)?;
    folder.start_workers()?;
    if let Some(id) = tenant {
        folder.tenant(id)?;
    }
    Desktop::new(folder, sello_ui::asset, tenant)
}
