use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Result, anyhow, bail};
use sello_catalogue::{Role, SheetFormat, Table};
use sello_core::{limits, text};
use sello_shop::{ImportOptions, Shop};

use crate::{
    ACTOR,
    arguments::{Catalogue, CatalogueCommand},
    cell, say,
};

pub fn run(shop: &Shop, Catalogue { tenant, command }: Catalogue) -> Result<()> {
    let account = tenant.account(shop)?;
    let CatalogueCommand::Import { file, tax_percent, prices_exclude_tax, keep_stock, column, dry_run } = command
    else {
        return Ok(io::stdout().write_all(&account.export_catalogue(SheetFormat::Csv)?)?);
    };
    let bytes = read_at_most(&file, limits::IMPORT_BYTES)?;
    let roles = (!column.is_empty()).then(|| roles_with(&bytes, &column)).transpose()?;
    let options = ImportOptions { roles, tax_percent, prices_exclude_tax, keep_stock, previewed_new: None };
    let report = account.import_catalogue(bytes, &options, (!dry_run).then_some(ACTOR))?;
    if report.problem_count > 0 {
        let problems: Vec<_> = report.problems.iter().map(|problem| cell(&problem.to_string())).collect();
        bail!("Nothing was imported. Problems: {}.\n{}", report.problem_count, problems.join("\n"));
    }
    let unread = report
        .columns
        .iter()
        .filter(|it| it.role == Role::Ignored && !it.samples.is_empty())
        .map(|it| cell(&it.heading));
    let unread: Vec<_> = unread.collect();
    if !unread.is_empty() {
        eprintln!("Columns that were not read: {}.", unread.join(", "));
    }
    let start = if dry_run { "Nothing was imported. To add" } else { "Added" };
    say(format_args!("{start}: {}. Changed: {}. Unchanged: {}.", report.added, report.changed, report.unchanged))
}

/// One byte past the limit is enough for the file to be refused.
pub fn read_at_most(path: &Path, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| anyhow!("{} cannot be read: {error}.", path.display()))
}

fn roles_with(file: &[u8], chosen: &[(String, String)]) -> Result<Vec<Role>> {
    let table = Table::read(file)?;
    let mut roles = table.guess_roles();
    let chosen = chosen.iter().map(|(heading, role)| {
        let at = table.headings.iter().position(|it| text::fold(it) == text::fold(heading));
        let role: Role = serde_json::from_value(role.trim().to_lowercase().into())?;
        Ok((at.ok_or_else(|| anyhow!("The file has no column {heading}."))?, role))
    });
    let chosen = chosen.collect::<Result<Vec<_>>>()?;
    // A column that is named takes its role from the one that was guessed.
    roles
        .iter_mut()
        .filter(|guessed| chosen.iter().any(|(_, role)| role == *guessed))
        .for_each(|guessed| *guessed = Role::Ignored);
    chosen.into_iter().for_each(|(at, role)| roles[at] = role);
    Ok(roles)
}
