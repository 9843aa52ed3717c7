//! A file into the catalogue: all of it, or nothing.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use derive_new::new;
use sello_catalogue::{ColumnRole, Listings, Problem, SheetFormat, Table};
use sello_core::{Invalid, audit::AuditEvent, message, money::Percent};
use sello_fiscal::{Regime, forms::Field};
use sello_runtime::{Error, Host, Result, Store};

use crate::{
    catalogue::{
        import::{
            export,
            options::ImportOptions,
            plan::Planner,
            report::{ImportColumn, ImportReport},
        },
        staging::{STAGED_AT_ONCE, Staged, Stager, Staging},
    },
    operator::{Manager, Viewer},
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Importer {
    regime: &'static dyn Regime,
    store: Store,
    host: Arc<dyn Host>,
    staging: Arc<Staging>,
    #[new(default)]
    progress: AtomicU32,
}

/// A file's cells, and what each column holds.
struct OpenFile<'a> {
    table: Table,
    roles: Vec<ColumnRole>,
    options: &'a ImportOptions,
}

impl Importer {
    /// Of the latest import or preview, from 0 to 100.
    pub fn progress(&self, _: &Viewer) -> u32 {
        self.progress.load(Ordering::Relaxed)
    }

    /// Says what the file would change.
    pub fn preview(&self, file: Vec<u8>, options: &ImportOptions, _: &Manager) -> Result<ImportReport> {
        let file = self.open(file, options)?;
        let report = self.go_through(&file, None)?;
        Ok(self.finish(&file, report))
    }

    /// Changes nothing if the report has a problem.
    pub fn import(&self, file: Vec<u8>, options: &ImportOptions, by: &Manager) -> Result<ImportReport> {
        let file = self.open(file, options)?;
        let report = self.staging.change_catalogue(by, |stager| {
            let report = self.go_through(&file, Some(stager))?;
            let is_sound = report.problem_count == 0;
            if is_sound && options.previewed_new.is_some_and(|new| new != report.added) {
                return Err(Error::conflict("preview_outdated", message!("import-catalogue-changed")));
            }
            let count = report.added + report.changed;
            let record_as = (is_sound && count > 0).then_some(AuditEvent::CatalogueImported { count });
            Ok(Staged { result: report, record_as, renames: None })
        })?;
        Ok(self.finish(&file, report))
    }

    /// Every product, in a form that imports back unchanged.
    pub fn export(&self, format: SheetFormat, _: &Viewer) -> Result<Vec<u8>> {
        self.store.read(|db| export::write(db, format, self.tax_fields()))
    }

    fn tax_fields(&self) -> &'static [Field] {
        self.regime.rules().product_fields
    }

    /// The role is for a tax code that this regime does not have.
    fn is_unused(&self, role: ColumnRole) -> bool {
        role.tax_code().is_some_and(|name| self.tax_fields().iter().all(|field| field.name != name))
    }

    fn open<'a>(&self, file: Vec<u8>, options: &'a ImportOptions) -> Result<OpenFile<'a>> {
        self.progress.store(0, Ordering::Relaxed);
        let table = Table::read(&file)?;
        let roles = options.roles.clone().unwrap_or_else(|| table.guess_roles());
        if roles.len() != table.headings.len() {
            return Err(Error::invalid("invalid_roles", message!("import-roles-needed", count = table.headings.len())));
        }
        let roles =
            roles.into_iter().map(|role| if self.is_unused(role) { ColumnRole::Ignored } else { role }).collect();
        Ok(OpenFile { table, roles, options })
    }

    /// Works the rows out some at a time, and stages them for as long as none has a problem.
    fn go_through(&self, file: &OpenFile, mut stager: Option<&mut Stager>) -> Result<ImportReport> {
        let OpenFile { table, roles, options } = file;
        let default_tax = options.tax_percent.map(Percent::try_from).transpose()?;
        let (currency, free_sku) = self.store.read(|db| Ok((db.profile()?.currency, db.next_sku()?)))?;
        let mut report = ImportReport::default();
        let mut listings = match Listings::of(table, roles, currency) {
            Ok(listings) => listings,
            Err(problem) => {
                report.add_problem(problem);
                return Ok(report);
            }
        };
        let first_sku = free_sku.max(listings.highest_short_code().map_or(0, |sku| sku + 1));
        let mut planner = Planner::new(&*self.host, options, default_tax, self.tax_fields(), first_sku);
        for done in (0..table.row_count()).step_by(STAGED_AT_ONCE) {
            let mut staged = Vec::new();
            self.store.read(|db| {
                for (listing, problems) in listings.by_ref().take(STAGED_AT_ONCE) {
                    let is_sound = problems.is_empty();
                    for problem in problems {
                        report.add_problem(problem);
                    }
                    let Some(listing) = listing else { continue };
                    match planner.plan(db, &listing)? {
                        Ok(None) => report.unchanged += usize::from(is_sound),
                        Ok(Some(step)) => {
                            report.add_planned(&step, currency, self.tax_fields());
                            staged.push(step.into_staged());
                        }
                        Err((role, invalid)) => report.add_fault(listing.row, file.heading_of(role), invalid),
                    }
                }
                Ok(())
            })?;
            if report.problem_count == 0
                && let Some(stager) = &mut stager
            {
                stager.add(&staged)?;
            }
            // The rest of the time goes on folding it in.
            self.progress.store(5 + (done * 60 / table.row_count()) as u32, Ordering::Relaxed);
        }
        let mut staged = Vec::new();
        for step in planner.followers() {
            report.add_planned(&step, currency, self.tax_fields());
            staged.push(step.into_staged());
        }
        if let Some(stager) = stager.filter(|_| report.problem_count == 0) {
            stager.add(&staged)?;
        }
        if report.added + report.changed + report.unchanged + report.problem_count == 0 {
            report.add_problem(Problem::new(None, None, Invalid::new("no_products", message!("import-no-products"))));
        }
        Ok(report)
    }

    /// Adds how the columns were understood.
    fn finish(&self, file: &OpenFile, report: ImportReport) -> ImportReport {
        self.progress.store(100, Ordering::Relaxed);
        let columns = file.table.headings.iter().zip(&file.roles).enumerate().map(|(at, (heading, role))| {
            ImportColumn { heading: heading.clone(), role: *role, samples: file.table.samples(at) }
        });
        let unused_roles = ColumnRole::all().filter(|role| self.is_unused(*role)).collect();
        ImportReport { columns: columns.collect(), unused_roles, ..report }
    }
}

impl OpenFile<'_> {
    fn heading_of(&self, wanted: ColumnRole) -> Option<&str> {
        let (heading, _) = self.table.headings.iter().zip(&self.roles).find(|(_, role)| **role == wanted)?;
        Some(heading)
    }
}
