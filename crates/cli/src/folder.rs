//! Opening the data folder for a command.

use std::sync::Arc;

use anyhow::Result;
use sello_shop::{DataFolder, FolderPath};

use crate::terminal::lines_of;

/// Says what a manager has to know, if the ledger had to be recovered.
pub async fn open(path: &FolderPath) -> Result<Arc<DataFolder>> {
    let (folder, told) = sello_shop::open_folder(path, None).await?;
    lines_of(&told).iter().for_each(|line| eprintln!("{line}"));
    Ok(folder)
}
