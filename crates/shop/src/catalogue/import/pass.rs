//! One pass through a file's rows, which plans them some at a time and reports on each.

use sello_catalogue::{ColumnRole, ExportLayout, Listings, Problem, ReadRow, SheetFormat, SheetWriter, Table, Value};
use sello_core::{Invalid, language::Language, message, money::Percent};
use sello_ledger::{Product, Read, StagedProduct};
use sello_runtime::Result;

use crate::catalogue::import::{
    barcodes::Barcodes,
    claims::RowFault,
    export::listing_of,
    families::Regrouping,
    plan::{NO_TAX_RATE, PlannedProduct, Planner},
    report::{FieldChange, ImportChange, ImportReport, LISTED},
};

/// The heading of the first column in a file of skipped rows.
const WHY: &str = "problem";
/// A price that changes by more than this factor has more likely lost its decimal mark, or gained one.
const FAR: i64 = 8;

pub(super) struct Pass<'a> {
    pub table: &'a Table,
    pub roles: &'a [ColumnRole],
    pub listings: Listings<'a>,
    pub planner: Planner<'a>,
    pub export: ExportLayout,
    pub report: ImportReport,
    pub tally: Tally,
}

/// What the report's warnings and its file of skipped rows are made from.
#[derive(Default)]
pub(super) struct Tally {
    untaxed: usize,
    composites: usize,
    restocked: usize,
    far_prices: usize,
    /// The first thing wrong with each.
    skipped: Vec<Problem>,
    has_asked_for_a_rate: bool,
}

impl Pass<'_> {
    /// Plans the next `count` rows, and returns what they change.
    pub fn plan_rows(&mut self, db: &Read, count: usize) -> Result<Vec<StagedProduct>> {
        let mut staged = Vec::new();
        for row in self.listings.by_ref().take(count).collect::<Vec<_>>() {
            match row {
                ReadRow::Nothing => {}
                ReadRow::NoProduct(why) => self.report.add_skipped(why),
                ReadRow::Bad(problems) => self.add_bad_row(problems),
                ReadRow::Product(listing) => {
                    let row = listing.row;
                    self.tally.composites += usize::from(listing.is_composite);
                    match self.planner.plan(db, *listing)? {
                        Ok(None) => self.report.unchanged += 1,
                        Ok(Some(planned)) => staged.push(self.add_planned(planned)),
                        Err(fault) => self.add_fault(row, fault),
                    }
                }
            }
        }
        Ok(staged)
    }

    pub fn plan_followers(&mut self) -> Vec<StagedProduct> {
        self.planner.take_followers().into_iter().map(|planned| self.add_planned(planned)).collect()
    }

    pub fn add_warnings(&mut self, &Regrouping { left_apart, stocked_parents, .. }: &Regrouping) {
        let Tally { untaxed, composites, restocked, far_prices, .. } = self.tally;
        let outdated = self.planner.outdated_rows;
        let warnings = [
            (untaxed, Invalid::new("untaxed", message!("import-untaxed", count = untaxed))),
            (far_prices, Invalid::new("far_price", message!("import-far-prices", count = far_prices))),
            (restocked, Invalid::new("stock_replaced", message!("import-stock-replaced", count = restocked))),
            (outdated, Invalid::new("outdated", message!("import-outdated", count = outdated))),
            (stocked_parents, Invalid::new("parent_stock", message!("import-parent-stock", count = stocked_parents))),
            (composites, Invalid::new("composite", message!("import-composites", count = composites))),
            (left_apart, Invalid::new("not_grouped", message!("import-not-grouped", count = left_apart))),
        ];
        self.report.warnings.extend(warnings.into_iter().filter(|(count, _)| *count > 0).map(|(_, warning)| warning));
    }

    /// `None` if no row was skipped. Once its rows are put right, the file imports as it is.
    pub fn skipped_file(&self, language: Language) -> Result<Option<Vec<u8>>> {
        if self.tally.skipped.is_empty() {
            return Ok(None);
        }
        // A file of skipped rows that is skipped from again has its first column already.
        let earlier = usize::from(self.table.headings.first().is_some_and(|heading| heading == WHY));
        let headings = [&[WHY.to_owned()], &self.table.headings[earlier..]].concat();
        let mut writer = SheetWriter::new(SheetFormat::Csv, &headings)?;
        for why in &self.tally.skipped {
            let cells = self.listings.standing_alone(why.row.unwrap_or_default());
            let cells = cells.iter().skip(earlier).map(|text| Value::as_read(text));
            writer
                .add(&[Value::Text(why.with_place().render(language))].into_iter().chain(cells).collect::<Vec<_>>())?;
        }
        // Excel reads a CSV file as UTF-8 only after a byte-order mark.
        Ok(Some(["\u{feff}".as_bytes(), &writer.finish()?].concat()))
    }

    fn add_bad_row(&mut self, problems: Vec<Problem>) {
        self.report.bad_rows += 1;
        if !self.planner.options.skip_bad_rows {
            return problems.into_iter().for_each(|problem| self.report.add_problem(problem));
        }
        if let Some(why) = problems.into_iter().next() {
            self.tally.skipped.push(why.clone());
            self.report.add_skipped(why);
        }
    }

    fn add_fault(&mut self, row: usize, (role, invalid): RowFault) {
        let has_rates = self.roles.iter().any(|role| matches!(role, ColumnRole::TaxPercent | ColumnRole::TaxFlag));
        // One answer serves a file with no rates at all, and skipping its rows would leave nothing.
        if invalid.code == NO_TAX_RATE && !has_rates {
            if !std::mem::replace(&mut self.tally.has_asked_for_a_rate, true) {
                self.report.add_problem(Problem::new(Some(row), None, invalid));
            }
            return;
        }
        let columns = (0..self.roles.len()).filter(|at| self.roles[*at] == role && invalid.code != NO_TAX_RATE);
        let problem = match columns.min_by_key(|at| self.table.text_at(row, *at).is_empty()) {
            Some(at) => self.table.problem(row, at, invalid),
            None => Problem::new(Some(row), None, invalid),
        };
        self.add_bad_row(vec![problem]);
    }

    fn add_planned(&mut self, planned: PlannedProduct) -> StagedProduct {
        match planned.before {
            Some(_) => self.report.changed += 1,
            None => self.report.added += 1,
        }
        let was_untaxed = planned.before.as_ref().is_some_and(|(old, _)| old.tax == Percent::ZERO);
        self.tally.untaxed += usize::from(planned.after.0.tax == Percent::ZERO && !was_untaxed);
        let old_stock = planned.before.as_ref().map(|(old, _)| old.stock).filter(|stock| stock.0 != 0);
        self.tally.restocked += usize::from(old_stock.is_some_and(|stock| stock != planned.after.0.stock));
        let prices = planned.before.as_ref().and_then(|(old, _)| old.price.zip(planned.after.0.price));
        self.tally.far_prices += usize::from(prices.is_some_and(|(old, new)| old.max(new).0 > old.min(new).0 * FAR));
        if self.report.changes.len() < LISTED {
            let change = self.change_of(&planned);
            self.report.changes.push(change);
        }
        planned.into_staged()
    }

    fn change_of(&self, planned: &PlannedProduct) -> ImportChange {
        let fields_of = |(product, barcodes): &(Product, Barcodes)| {
            let Planner { suppliers, tax_fields, .. } = &self.planner;
            self.export.fields(&listing_of(product, barcodes.clone(), suppliers, tax_fields))
        };
        let Product { id, sku, name, .. } = planned.after.0.clone();
        let before = fields_of(planned.before.as_ref().unwrap_or(&(Product::blank(id), Vec::new())));
        let pairs = before.into_iter().zip(fields_of(&planned.after)).filter(|(before, after)| before != after);
        let fields = pairs.map(|((field, before), (_, after))| FieldChange { field, before, after }).collect();
        ImportChange { row: planned.row, sku, name, is_new: planned.before.is_none(), fields }
    }
}
