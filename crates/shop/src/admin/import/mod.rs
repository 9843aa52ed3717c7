//! A file into the catalogue: all of it, or nothing.

mod export;
mod plan;
pub mod report;

use std::sync::atomic::Ordering;

use sello_catalogue::{Listings, Problem, Role, Table};
use sello_core::{Invalid, money::Percent, number::Number};
use serde::Deserialize;
use utoipa::ToSchema;

use self::{
    plan::Planner,
    report::{ImportColumn, ImportReport},
};
use super::staging::{STAGED_AT_ONCE, Stage, Staged};
use crate::{Account, Error, Result};

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ImportOptions {
    /// One for each column. If left out, they are told by their headings.
    pub roles: Option<Vec<Role>>,
    /// For new products whose row carries no rate.
    pub tax_percent: Option<Number>,
    /// The file's prices are before tax, which is added to them.
    #[serde(default)]
    pub prices_exclude_tax: bool,
    /// Products that exist already keep their stock.
    #[serde(default)]
    pub keep_stock: bool,
    /// How many products the preview called new. 409 if that has changed, since a row would replace one that it did not show.
    pub previewed_new: Option<usize>,
}

impl Account {
    /// From 0 to 100.
    pub fn import_progress(&self) -> u32 {
        self.import_progress.load(Ordering::Relaxed)
    }

    /// Says what the file would change. With `apply_as`, and if it has no problem, changes that.
    pub fn import_catalogue(
        &self,
        file: Vec<u8>,
        options: &ImportOptions,
        apply_as: Option<&str>,
    ) -> Result<ImportReport> {
        self.import_progress.store(0, Ordering::Relaxed);
        let table = Table::read(&file)?;
        drop(file);
        let tax_fields = self.regime.rules().product_fields;
        let is_unused = |role: &Role| role.tax_code().is_some_and(|name| tax_fields.iter().all(|it| it.name != name));
        let roles = options.roles.clone().unwrap_or_else(|| table.guess_roles());
        let roles: Vec<Role> =
            roles.into_iter().map(|role| if is_unused(&role) { Role::Ignored } else { role }).collect();
        if roles.len() != table.headings.len() {
            return Err(Error::invalid(
                "invalid_roles",
                format!("Give a role for each of the {} columns.", table.headings.len()),
            ));
        }

        let report = match apply_as {
            None => self.go_through(&table, &roles, options, None)?,
            Some(by) => self.change_catalogue(by, |stage| {
                let report = self.go_through(&table, &roles, options, Some(stage))?;
                if report.problem_count == 0 && options.previewed_new.is_some_and(|new| new != report.added) {
let message = "The catalogue has changed since this file was checked, so nothing was imported. Read again what will change.";
return Err(Error::conflict("preview_outdated", message));
}
let count = report.added + report.changed;
                let record_as =
                    (report.problem_count == 0 && count > 0).then(|| ("catalogue_imported", count.to_string()));
                Ok(Staged { result: report, record_as })
            })?,
        };
        self.import_progress.store(100, Ordering::Relaxed);
        let column = |(at, (heading, role)): (usize, (&String, Role))| ImportColumn {
            heading: heading.clone(),
            role,
            samples: table.samples(at),
        };
        Ok(ImportReport {
            columns: table.headings.iter().zip(roles).enumerate().map(column).collect(),
            unused_roles: Role::all().filter(is_unused).collect(),
            ..report
        })
    }

    /// Works the rows out some at a time, and stages them for as long as none has a problem.
    fn go_through(
        &self,
        table: &Table,
        roles: &[Role],
        options: &ImportOptions,
        mut stage: Option<&mut Stage>,
    ) -> Result<ImportReport> {
        let default_tax = options.tax_percent.map(Percent::try_from).transpose()?;
        let (currency, tax_fields) = (self.tenant()?.currency, self.regime.rules().product_fields);
        let heading = |role| roles.iter().position(|it| *it == role).map(|at| table.headings[at].as_str());
        let mut report = ImportReport::default();
        let mut listings = match Listings::of(table, roles, currency) {
            Ok(listings) => listings,
            Err(problem) => {
                report.add_problem(problem);
                return Ok(report);
            }
        };
        let mut planner = Planner::new(self, options, default_tax, listings.highest_short_code())?;
        let mut has_asked_for_a_rate = false;
        for done in (0..table.row_count()).step_by(STAGED_AT_ONCE) {
            let mut staged = Vec::new();
            self.read(|db| {
                for (listing, problems) in listings.by_ref().take(STAGED_AT_ONCE) {
                    let is_sound = problems.is_empty();
                    problems.into_iter().for_each(|problem| report.add_problem(problem));
                    let Some(listing) = listing else { continue };
                    match planner.plan(db, &listing)? {
                        Ok(None) => report.unchanged += usize::from(is_sound),
                        Ok(Some(step)) => {
                            report.add_step(&step, currency, tax_fields);
                            staged.push(step.into_staged());
                        }
                        // One answer serves them all.
                        Err((_, invalid)) if invalid.code == "no_tax_rate" => {
                            if !std::mem::replace(&mut has_asked_for_a_rate, true) {
                                report.add_problem(Problem::new(Some(listing.row), None, invalid));
                            }
                        }
                        Err((role, invalid)) => {
                            report.add_problem(Problem::new(Some(listing.row), heading(role), invalid))
                        }
                    }
                }
                Ok(())
            })?;
            if let Some(stage) = stage.as_mut().filter(|_| report.problem_count == 0) {
                stage.add(&staged)?;
            }
            // The rest of the time goes on folding it in.
            self.import_progress.store(5 + (done * 60 / table.row_count()) as u32, Ordering::Relaxed);
        }
        if report.added + report.changed + report.unchanged + report.problem_count == 0 {
            report.add_problem(Problem::new(None, None, Invalid::new("no_products", "The file holds no products.")));
        }
        Ok(report)
    }
}
