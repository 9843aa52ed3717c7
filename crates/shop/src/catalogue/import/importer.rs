//! A file into the catalogue: all of it or nothing, unless its bad rows are to be skipped.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use derive_new::new;
use sello_catalogue::{ColumnRole, Layout, Listings, Problem, Question, QuestionState, SheetFormat, Table};
use sello_core::{Invalid, audit::AuditEvent, message, money::Percent, text};
use sello_fiscal::{Regime, forms::Field};
use sello_ledger::{Read, Supplier};
use sello_runtime::{Error, Host, Result, Store};

use crate::{
    catalogue::{
        import::{
            claims::Claims,
            export,
            matching::Matcher,
            options::ImportOptions,
            pass::Pass,
            plan::Planner,
            report::{ImportColumn, ImportReport},
        },
        staging::{Cause, STAGED_AT_ONCE, Staged, Stager, Staging},
        suppliers::SupplierNames,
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

/// A file's cells as they were mended, and what each column holds.
struct OpenFile<'a> {
    table: Table,
    layout: Layout,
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
        let (report, _) = self.go_through(&file, None)?;
        Ok(self.finish(file, report))
    }

    /// Changes nothing if the report has a problem.
    pub fn import(&self, file: Vec<u8>, options: &ImportOptions, by: &Manager) -> Result<ImportReport> {
        let file = self.open(file, options)?;
        let report = self.staging.change_catalogue(&Cause::import(), by, |stager| {
            let (report, new_suppliers) = self.go_through(&file, Some(stager))?;
            let is_sound = report.problem_count == 0;
            if is_sound && options.previewed_new.is_some_and(|new| new != report.added) {
                return Err(Error::conflict("preview_outdated", message!("import-catalogue-changed")));
            }
            if !is_sound || !report.changes_something() {
                return Ok(Staged::nothing(report));
            }
            let event = AuditEvent::CatalogueImported { count: report.added + report.changed };
            Ok(Staged::then(report, move |tx| {
                for supplier in &new_suppliers {
                    tx.save_supplier(supplier)?;
                }
                tx.audit(by.actor(), event)
            }))
        })?;
        Ok(self.finish(file, report))
    }

    /// Every product, in a form that imports back unchanged. A read-only key gets no costs.
    pub fn export(&self, format: SheetFormat, by: &Viewer) -> Result<Vec<u8>> {
        self.store.read(|db| export::write(db, format, self.tax_fields(), by.may_manage()))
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
        let mut table = Table::read(&file)?;
        drop(file);
        sello_system::memory::give_back();
        let mut layout = table.layout();
        if let Some(roles) = &options.roles {
            if roles.len() != table.headings.len() {
                let message = message!("import-roles-needed", count = table.headings.len());
                return Err(Error::invalid("invalid_roles", message));
            }
            layout.replace_roles(roles.clone());
        }
        let named = options.columns.iter().map(|(heading, role)| Ok((column_named(&table, heading)?, *role)));
        layout.assign(&named.collect::<Result<Vec<_>>>()?);
        for role in layout.roles.iter_mut().filter(|role| self.is_unused(**role)) {
            *role = ColumnRole::Ignored;
        }
        for mend in &options.mends {
            table.mend(mend.row, mend.column, &mend.text)?;
        }
        Ok(OpenFile { table, layout, options })
    }

    /// Works the rows out, and stages them for as long as none has a problem. Returns the suppliers that they add too.
    fn go_through(&self, file: &OpenFile, mut stager: Option<&mut Stager>) -> Result<(ImportReport, Vec<Supplier>)> {
        let mut pass = match self.store.read(|db| self.begin(db, file))? {
            Ok(pass) => pass,
            Err(problem) => {
                let mut report = ImportReport::default();
                report.add_problem(problem);
                return Ok((report, Vec::new()));
            }
        };
        let row_count = file.table.row_count();
        for done in (0..row_count).step_by(STAGED_AT_ONCE) {
            let staged = self.store.read(|db| pass.plan_rows(db, STAGED_AT_ONCE))?;
            if let Some(stager) = stager.as_mut().filter(|_| pass.report.problem_count == 0) {
                stager.add(&staged)?;
            }
            // The rest of the time goes on folding it in.
            self.progress.store(5 + (done * 60 / row_count) as u32, Ordering::Relaxed);
        }
        let followers = pass.plan_followers();
        let Planner { families, claims, .. } = &pass.planner;
        let regrouping = self.store.read(|db| families.regroup(db, claims, &*self.host))?;
        pass.report.regrouped = regrouping.variants.len();
        pass.add_warnings(&regrouping);
        let ImportReport { added, changed, unchanged, problem_count, .. } = pass.report;
        if added + changed + unchanged + problem_count == 0 {
            let nothing = Problem::new(None, None, Invalid::new("no_products", message!("import-no-products")));
            let first_bad_row = pass.report.skipped.first().filter(|_| pass.report.bad_rows > 0).cloned();
            pass.report.add_problem(first_bad_row.unwrap_or(nothing));
        }
        if let Some(stager) = stager.filter(|_| pass.report.problem_count == 0) {
            stager.add(&followers)?;
            stager.add(&regrouping.parents)?;
            stager.add_variants(&regrouping.variants)?;
            pass.report.skipped_file = pass.skipped_file(self.store.read(|db| Ok(db.profile()?.language))?)?;
        }
        Ok((pass.report, pass.planner.suppliers.added))
    }

    /// Or the problem that keeps any row from being read.
    fn begin<'a>(&'a self, db: &Read, file: &'a OpenFile) -> Result<Result<Pass<'a>, Problem>> {
        let OpenFile { table, layout, options } = file;
        if let Some(question) = layout.open_questions().next() {
            return Ok(Err(Problem::new(None, None, file.ask(question))));
        }
        let rates = options.rates.iter().map(|rate| Ok((rate.row, Percent::try_from(rate.tax_percent)?)));
        let listings = match Listings::of(table, &layout.roles, rates.collect::<Result<_>>()?, db.profile()?.currency) {
            Ok(listings) => listings,
            Err(problem) => return Ok(Err(problem)),
        };
        let planner = Planner {
            host: &*self.host,
            options,
            default_tax: options.tax_percent.map(Percent::try_from).transpose()?,
            tax_fields: self.tax_fields(),
            skus_may_be_barcodes: !layout.roles.contains(&ColumnRole::Barcode),
            freed_barcodes: listings.freed_barcodes(),
            next_sku: db.next_sku()?.max(listings.highest_short_code().map_or(0, |sku| sku + 1)),
            matcher: Matcher::new(listings.zero_padded_skus()),
            suppliers: SupplierNames::read(db)?,
            claims: Claims::for_rows(table.row_count()),
            families: Default::default(),
            followers: Vec::new(),
            outdated_rows: 0,
        };
        let export = export::layout(db, self.tax_fields())?;
        let report = ImportReport { warnings: file.assumptions(), ..ImportReport::default() };
        Ok(Ok(Pass { table, roles: &layout.roles, listings, planner, export, report, tally: Default::default() }))
    }

    /// Adds how the columns were understood.
    fn finish(&self, OpenFile { table, layout, .. }: OpenFile, report: ImportReport) -> ImportReport {
        self.progress.store(100, Ordering::Relaxed);
        let columns = table.headings.iter().zip(layout.roles).enumerate();
        let columns = columns.map(|(at, (heading, role))| ImportColumn {
            heading: heading.clone(),
            role,
            samples: table.samples(at),
        });
        let unused_roles = ColumnRole::all().filter(|role| self.is_unused(*role)).collect();
        let report = ImportReport { columns: columns.collect(), unused_roles, questions: layout.questions, ..report };
        drop(table);
        sello_system::memory::give_back();
        report
    }
}

fn column_named(table: &Table, heading: &str) -> Result<usize> {
    let found = table.headings.iter().position(|found| text::fold(found) == text::fold(heading.trim()));
    found.ok_or_else(|| Error::invalid("invalid_roles", message!("import-no-such-column", heading = heading)))
}

impl OpenFile<'_> {
    fn headings_in<'q>(&'q self, question: &'q Question) -> impl Iterator<Item = &'q str> {
        question.choices.iter().map(|choice| self.table.headings[choice.column].as_str())
    }

    fn ask(&self, question: &Question) -> Invalid {
        let headings = self.headings_in(question).collect::<Vec<_>>().join(", ");
        let first = self.headings_in(question).next().unwrap_or_default();
        match question.role {
            ColumnRole::Price => {
                Invalid::new("which_price", message!("import-which-price", headings = headings, first = first))
            }
            _ => Invalid::new("which_stock", message!("import-which-stock", headings = headings, first = first)),
        }
    }

    /// What was taken for granted about the columns.
    fn assumptions(&self) -> Vec<Invalid> {
        let price = self.layout.likely_price.map(|at| {
            Invalid::new("price_assumed", message!("import-price-assumed", heading = &self.table.headings[at]))
        });
        let assumed = self.layout.questions.iter().filter(|question| question.state == QuestionState::Assumed);
        let places = assumed.filter_map(|question| self.headings_in(question).next());
        let places =
            places.map(|heading| Invalid::new("place_assumed", message!("import-place-assumed", heading = heading)));
        price.into_iter().chain(places).collect()
    }
}
