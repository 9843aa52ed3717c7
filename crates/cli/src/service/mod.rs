//! `sello serve` as a Windows service.

mod registering;
mod running;

use std::path::PathBuf;

use anyhow::Result;
use sello_shop::FolderPath;

use crate::arguments::ServiceCommand;

pub async fn run(path: FolderPath, command: ServiceCommand) -> Result<()> {
    match command {
        ServiceCommand::Install(options) => registering::install(&path, options).await,
        ServiceCommand::Start => registering::start(&path).await,
        ServiceCommand::Remove => registering::remove(&path).await,
        ServiceCommand::Run(options) => running::run(path, options).await,
    }
}

/// A service has no terminal, so this holds what `sello serve` would have printed at its last start.
fn announcement_in(folder: &FolderPath) -> PathBuf {
    folder.join("service.txt")
}
