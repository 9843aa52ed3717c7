//! The `sello` command: everything that needs no window.

mod arguments;
mod catalogue;
mod chain;
mod computers;
mod files;
mod folder;
mod office;
mod queue;
mod regime;
mod serve;
#[cfg(windows)]
mod service;
mod tenants;
mod terminal;
mod upkeep;

use crate::arguments::{Arguments, Command, SecretsCommand};
use crate::terminal::say;
use anyhow::{Result, bail};
use clap::Parser;
use sello_core::language::Language;
use sello_shop::{Error, FolderPath, Manager, PAYMENT_UNDER_WAY};
use std::process::ExitCode;

/// Installers tell this refusal from any other failure.
const EXIT_PAYMENT_UNDER_WAY: u8 = 3;

fn main() -> ExitCode {
    sello_system::memory::be_frugal();
    run_to_exit()
}

#[tokio::main]
async fn run_to_exit() -> ExitCode {
    match run(Arguments::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("sello: {error}");
            match error.downcast_ref() {
                Some(Error::Conflict { code: PAYMENT_UNDER_WAY, .. }) => EXIT_PAYMENT_UNDER_WAY.into(),
                _ => ExitCode::FAILURE,
            }
        }
    }
}

async fn run(Arguments { data, command }: Arguments) -> Result<()> {
    if let Command::Office(options) = command {
        return office::run(options).await;
    }
    let path = FolderPath::at(data)?;
    // A ledger that is gone from a folder that is there may still be recovered.
    if command.needs_ledger() && !path.has_ledger() && !path.has_witness() {
        bail!(
            "There is no ledger in {}. Start with `sello init --demo` or `sello tenant add`, or bring one back with `sello restore FILE`.",
            path.display()
        );
    }
    match command {
        Command::Restore(options) => upkeep::restore(&path, options).await,
        Command::Backup { file } => upkeep::back_up(&path, &file),
        Command::Rebuild { address, code } => chain::rebuild(&path, &address, &code).await,
        Command::Verify => upkeep::verify(&path),
        Command::Serve(options) => serve::at_terminal(&path, options).await,
        #[cfg(windows)]
        Command::Service(command) => service::run(path, command).await,
        Command::Stop(options) => upkeep::stop(&path, options).await,
        Command::SupportFile { file } => upkeep::save_support_file(&path, &file),
        command => run_in_folder(&path, command).await,
    }
}

async fn run_in_folder(path: &FolderPath, command: Command) -> Result<()> {
    let folder = folder::open(path).await?;
    match command {
        Command::Init { .. } => {
            let tenant = folder.demo_shop(Language::English)?;
            eprintln!("The demo shop is ready in {}.", path.display());
            say(tenant.id)
        }
        Command::Tenant(command) => tenants::tenant(&folder, command),
        Command::Key(command) => tenants::key(&folder, command),
        Command::Till(options) => tenants::till(&folder, options),
        Command::SignIn { tenant, till } => {
            say(tenant.find(&folder)?.keys.pairing_code(till, &Manager::command_line())?)
        }
        Command::Join { address, code } => computers::join(&folder, &address, &code).await,
        Command::Computers(options) => computers::run(&folder, options).await,
        Command::Enrol(options) => chain::enrol(&folder, options).await,
        Command::Leave { tenant, unheard } => chain::leave(&*tenant.find(&folder)?, unheard).await,
        Command::Queue(options) => queue::run(&folder, options).await,
        Command::Catalogue(options) => catalogue::run(&folder, options),
        Command::Regime(options) => regime::run(&folder, options).await,
        Command::Archive { tenant, month, file } => upkeep::archive(&*tenant.find(&folder)?, &month, &file),
        Command::Backups { folder: place, every_hours, keep } => {
            upkeep::plan_backups(&folder, place, every_hours, keep)
        }
        Command::Retire { tenant } => upkeep::retire(&*tenant.find(&folder)?),
        Command::Restore(_)
        | Command::Backup { .. }
        | Command::Verify
        | Command::Rebuild { .. }
        | Command::Serve(_)
        | Command::Stop(_)
        | Command::SupportFile { .. }
        | Command::Office(_) => Ok(()),
        #[cfg(windows)]
        Command::Service(_) => Ok(()),
        Command::Secrets(SecretsCommand::Rotate) => upkeep::rotate_secrets(&folder),
    }
}
