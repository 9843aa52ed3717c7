//! Importing and exporting products.

use std::{fs, io, io::Write, path::Path};

use anyhow::{Result, bail};
use sello_catalogue::{ColumnRole, SheetFormat};
use sello_core::limits;
use sello_shop::{DataFolder, ImportOptions, ImportReport, Manager};

use crate::{
    arguments::{Catalogue, CatalogueCommand},
    files::read_at_most,
    terminal::{cell, say},
};

pub fn run(folder: &DataFolder, Catalogue { tenant, command }: Catalogue) -> Result<()> {
    let tenant = tenant.find(folder)?;
    let by = Manager::command_line();
    let CatalogueCommand::Import {
        file,
        tax_percent,
        prices_exclude_tax,
        keep_stock,
        column,
        skip_bad_rows,
        skipped_to,
        dry_run,
    } = command
    else {
        return Ok(io::stdout().write_all(&tenant.importer.export(SheetFormat::Csv, &by)?)?);
    };
    let bytes = read_at_most(&file, limits::IMPORT_BYTES)?;
    let columns = column.into_iter().map(|(heading, role)| Ok((heading, role_named(&role)?))).collect::<Result<_>>()?;
    let options = ImportOptions {
        columns,
        tax_percent,
        prices_exclude_tax,
        keep_stock,
        skip_bad_rows,
        ..ImportOptions::default()
    };
    if dry_run {
        return tell(&tenant.importer.preview(bytes, &options, &by)?, "Nothing was imported. To add");
    }
    let report = tenant.importer.import(bytes, &options, &by)?;
    tell(&report, "Added")?;
    if let Some(csv) = &report.skipped_file {
        save_skipped(csv, &skipped_to.unwrap_or(file.with_extension("skipped.csv")));
    }
    Ok(())
}

fn role_named(name: &str) -> Result<ColumnRole> {
    Ok(serde_json::from_value(name.trim().to_lowercase().into())?)
}

/// `added` introduces the count of new products.
fn tell(report: &ImportReport, added: &str) -> Result<()> {
    if report.problem_count > 0 {
        let problems: Vec<_> = report.problems.iter().map(cell).collect();
        let way_on = if report.bad_rows > 0 { "\nWith --skip-bad-rows, any other rows go in." } else { "" };
        bail!("Nothing was imported. Problems: {}.\n{}{way_on}", report.problem_count, problems.join("\n"));
    }
    let unread =
        report.columns.iter().filter(|column| column.role == ColumnRole::Ignored && !column.samples.is_empty());
    let unread: Vec<_> = unread.map(|column| cell(&column.heading)).collect();
    if !unread.is_empty() {
        eprintln!("Columns that were not read: {}.", unread.join(", "));
    }
    if report.skipped_count > 0 {
        let skipped: Vec<_> = report.skipped.iter().map(cell).collect();
        eprintln!("Rows that were skipped: {}.\n{}", report.skipped_count, skipped.join("\n"));
    }
    for warning in &report.warnings {
        eprintln!("{}", cell(&warning.message));
    }
    if report.regrouped > 0 {
        eprintln!("Variants grouped or ungrouped: {}.", report.regrouped);
    }
    say(format_args!("{added}: {}. Changed: {}. Unchanged: {}.", report.added, report.changed, report.unchanged))
}

/// The import has happened, so a failure here must not look as if it had not.
fn save_skipped(csv: &[u8], path: &Path) {
    match fs::write(path, csv) {
        Ok(()) => eprintln!("The bad rows are in {}. Put them right and import that file.", path.display()),
        Err(error) => eprintln!("The bad rows could not be saved in {}: {error}.", path.display()),
    }
}
