//! Importing and exporting products.

use std::{io, io::Write};

use anyhow::{Result, anyhow, bail};
use sello_catalogue::{ColumnRole, SheetFormat, Table};
use sello_core::{limits, text};
use sello_shop::{DataFolder, ImportOptions, ImportReport, Manager};

use crate::{
    arguments::{Catalogue, CatalogueCommand},
    files::read_at_most,
    terminal::{cell, say},
};

pub fn run(folder: &DataFolder, Catalogue { tenant, command }: Catalogue) -> Result<()> {
    let tenant = tenant.find(folder)?;
    let by = Manager::command_line();
    let CatalogueCommand::Import { file, tax_percent, prices_exclude_tax, keep_stock, column, dry_run } = command
    else {
        return Ok(io::stdout().write_all(&tenant.importer.export(SheetFormat::Csv, &by)?)?);
    };
    let bytes = read_at_most(&file, limits::IMPORT_BYTES)?;
    let roles = (!column.is_empty()).then(|| roles_with(&bytes, &column)).transpose()?;
    let options = ImportOptions { roles, tax_percent, prices_exclude_tax, keep_stock, previewed_new: None };
    if dry_run {
        tell(&tenant.importer.preview(bytes, &options, &by)?, "Nothing was imported. To add")
    } else {
        tell(&tenant.importer.import(bytes, &options, &by)?, "Added")
    }
}

/// `added` introduces the count of new products.
fn tell(report: &ImportReport, added: &str) -> Result<()> {
    if report.problem_count > 0 {
        let problems: Vec<_> = report.problems.iter().map(cell).collect();
        bail!("Nothing was imported. Problems: {}.\n{}", report.problem_count, problems.join("\n"));
    }
    let unread =
        report.columns.iter().filter(|column| column.role == ColumnRole::Ignored && !column.samples.is_empty());
    let unread: Vec<_> = unread.map(|column| cell(&column.heading)).collect();
    if !unread.is_empty() {
        eprintln!("Columns that were not read: {}.", unread.join(", "));
    }
    say(format_args!("{added}: {}. Changed: {}. Unchanged: {}.", report.added, report.changed, report.unchanged))
}

/// The roles that the headings suggest, with those that were given on the command line over them.
fn roles_with(file: &[u8], given: &[(String, String)]) -> Result<Vec<ColumnRole>> {
    let table = Table::read(file)?;
    let mut chosen = Vec::new();
    for (heading, role) in given {
        let role: ColumnRole = serde_json::from_value(role.trim().to_lowercase().into())?;
        let at = table.headings.iter().position(|found| text::fold(found) == text::fold(heading));
        chosen.push((at.ok_or_else(|| anyhow!("The file has no column {heading}."))?, role));
    }
    let mut roles = table.guess_roles();
    // A column that is named takes its role from the one that was guessed.
    for guessed in &mut roles {
        if chosen.iter().any(|(_, role)| role == guessed) {
            *guessed = ColumnRole::Ignored;
        }
    }
    for (at, role) in chosen {
        roles[at] = role;
    }
    Ok(roles)
}
