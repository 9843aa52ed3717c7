//! A file for whoever helps with a computer's trouble. It has no secret, and nothing about a customer.
//!
//! Nothing is copied whole: `facts` picks its fields one by one, and any free text goes through `censor`.

mod censor;
mod facts;

use std::{
    fs,
    io::{self, Cursor, Write},
};

use sello_runtime::{Error, Result};
use serde_json::{Value, json};
use zip::{ZipWriter, write::SimpleFileOptions};

use self::censor::Censor;
use crate::{folder::data_folder::DataFolder, folder_path::FolderPath, log};

/// A zip. It changes nothing in the folder, whose ledger may be damaged or missing.
/// The process that is `running` there also knows how its links, clock and printers are doing.
pub fn support_file(folder: &FolderPath, running: Option<&DataFolder>) -> Result<Vec<u8>> {
    let censor = Censor::new();
    pack(folder, &facts::gather(folder, running, &censor), &censor).map_err(Error::internal)
}

fn pack(folder: &FolderPath, facts: &Value, censor: &Censor) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("facts.json", SimpleFileOptions::default())?;
    serde_json::to_writer_pretty(&mut zip, facts)?;
    zip.start_file("log.txt", SimpleFileOptions::default())?;
    for file in log::files(folder) {
        match fs::read(file) {
            Ok(lines) => {
                for entry in lines.split(|byte| *byte == b'\n').flat_map(serde_json::from_slice) {
                    writeln!(zip, "{}", censor.log_entry(entry))?;
                }
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => {
                writeln!(zip, "{}", json!({"message": "a log file cannot be read", "error": censor.text(error)}))?
            }
        }
    }
    Ok(zip.finish()?.into_inner())
}
