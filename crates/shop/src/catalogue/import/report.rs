//! What an import changes, and what is wrong with its file.

use sello_catalogue::{ColumnRole, Problem, Value};
use sello_core::{Invalid, money::Currency};
use sello_fiscal::forms::Field;
use sello_ledger::Product;

use crate::catalogue::import::{
    export::{cells, headings},
    plan::{NO_TAX_RATE, PlannedProduct},
};

/// How many changes and problems a report lists. It counts them all.
const LISTED: usize = 200;

#[derive(Debug, Default)]
pub struct ImportReport {
    pub columns: Vec<ImportColumn>,
    /// The roles that mean nothing under this shop's tax regime.
    pub unused_roles: Vec<ColumnRole>,
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// The first 200.
    pub changes: Vec<ImportChange>,
    /// While there is one, nothing is imported.
    pub problem_count: usize,
    /// The first 200.
    pub problems: Vec<Problem>,
    /// One answer serves every row without a tax rate, so only the first is a problem.
    pub(super) has_asked_for_a_rate: bool,
}

#[derive(Debug)]
pub struct ImportColumn {
    pub heading: String,
    pub role: ColumnRole,
    pub samples: Vec<String>,
}

#[derive(Debug)]
pub struct ImportChange {
    pub row: usize,
    pub sku: String,
    pub name: String,
    pub is_new: bool,
    pub fields: Vec<FieldChange>,
}

#[derive(Debug)]
pub struct FieldChange {
    /// A heading of Sello's own export.
    pub field: &'static str,
    pub before: String,
    pub after: String,
}

fn text_of(cell: Value) -> String {
    match cell {
        Value::Text(text) | Value::Number(text) => text,
    }
}

impl ImportChange {
    fn of(planned: &PlannedProduct, currency: Currency, tax_fields: &[Field]) -> Self {
        let (old, old_codes) = planned.before.clone().unwrap_or((Product::blank(planned.after.id), Vec::new()));
        let codes = [&old_codes[..], &planned.new_barcodes].concat();
        let before = cells(&old, &old_codes, currency, tax_fields).into_iter().map(text_of);
        let after = cells(&planned.after, &codes, currency, tax_fields).into_iter().map(text_of);
        let fields = headings(tax_fields).zip(before.zip(after)).filter(|(_, (before, after))| before != after);
        let fields = fields.map(|(field, (before, after))| FieldChange { field, before, after });
        let Product { sku, name, .. } = planned.after.clone();
        Self { row: planned.row, sku, name, is_new: planned.before.is_none(), fields: fields.collect() }
    }
}

impl ImportReport {
    pub(super) fn add_problem(&mut self, problem: Problem) {
        self.problem_count += 1;
        if self.problems.len() < LISTED {
            self.problems.push(problem);
        }
    }

    pub(super) fn add_fault(&mut self, row: usize, heading: Option<&str>, invalid: Invalid) {
        if invalid.code != NO_TAX_RATE {
            self.add_problem(Problem::new(Some(row), heading, invalid));
        } else if !self.has_asked_for_a_rate {
            self.has_asked_for_a_rate = true;
            self.add_problem(Problem::new(Some(row), None, invalid));
        }
    }

    pub(super) fn add_planned(&mut self, planned: &PlannedProduct, currency: Currency, tax_fields: &[Field]) {
        match planned.before {
            Some(_) => self.changed += 1,
            None => self.added += 1,
        }
        if self.changes.len() < LISTED {
            self.changes.push(ImportChange::of(planned, currency, tax_fields));
        }
    }
}
