//! The till in its own window. It calls the same router as everyone else, in process.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod keychain;
mod placement;
mod window;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::Parser;
use sello_api::Desktop;
use sello_shop::{Error, Folder, KeyStore};
use tracing_subscriber::EnvFilter;
use uuid::Uuid;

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
    let folder = Folder::at(data)?;
    let opened = tauri::async_runtime::block_on(async {
        let keychain = || Some(Box::new(keychain::Keychain(folder.clone())) as Box<dyn KeyStore>);
        if let Some(backup) = folder.take_restore_request() {
            folder.restore(&backup, keychain()).await?;
        }
        let shop = folder.open(keychain()).await?;
        shop.start_workers()?;
        tenant.map(|id| shop.account(id)).transpose()?;
        Desktop::new(shop, sello_ui::asset, tenant)
    });
    let desktop = match opened {
        Ok(desktop) => desktop,
        Err(error) => {
            match &error {
                Error::Conflict { code: "already_running", .. } => window::ask_to_raise(&folder),
                _ => window::explain(&error.to_string())?,
            }
            return Err(error.into());
        }
    };
    window::run(desktop.clone(), &folder)?;
    tauri::async_runtime::block_on(desktop.stop());
    Ok(())
}
