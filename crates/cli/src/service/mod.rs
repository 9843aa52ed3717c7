//! `sello serve` as a Windows service.

mod command_line;
mod registering;
mod running;

use std::path::PathBuf;

use anyhow::Result;
use sello_shop::FolderPath;

use self::command_line::CommandLine;
use crate::arguments::ServiceCommand;

pub async fn run(path: FolderPath, command: ServiceCommand) -> Result<()> {
    match command {
        ServiceCommand::Install(options) => registering::install(CommandLine::new(path, options)?).await,
        ServiceCommand::Start => registering::start().await,
        ServiceCommand::Stop => registering::stop().await,
        ServiceCommand::Status => registering::status(),
        ServiceCommand::Remove => registering::remove().await,
        ServiceCommand::Run(options) => running::run(path, options).await,
    }
}

/// A service has no terminal, so this holds what `sello serve` would have printed at its last start.
fn announcement_in(folder: &FolderPath) -> PathBuf {
    folder.join("service.txt")
}
