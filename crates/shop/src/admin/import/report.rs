//! What an import changes, and what is wrong with its file.

use sello_catalogue::{Problem, Role, Value};
use sello_core::money::Currency;
use sello_fiscal::forms::Field;
use sello_ledger::Product;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    export::{cells, headings},
    plan::Step,
};

/// How many changes and problems a report lists. It counts them all.
const LISTED: usize = 200;

#[derive(Default, Serialize, ToSchema)]
pub struct ImportReport {
    pub columns: Vec<ImportColumn>,
    /// The roles that mean nothing under this shop's tax regime.
    pub unused_roles: Vec<Role>,
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// The first 200.
    pub changes: Vec<ImportChange>,
    /// While there is one, nothing is imported.
    pub problem_count: usize,
    /// The first 200.
    pub problems: Vec<Problem>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportColumn {
    pub heading: String,
    pub role: Role,
    pub samples: Vec<String>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportChange {
    pub row: usize,
    pub sku: String,
    pub name: String,
    pub is_new: bool,
    pub fields: Vec<FieldChange>,
}

#[derive(Serialize, ToSchema)]
pub struct FieldChange {
    /// A heading of Sello's own export.
    pub field: &'static str,
    pub before: String,
    pub after: String,
}

impl ImportChange {
    fn of(step: &Step, currency: Currency, tax_fields: &[Field]) -> Self {
        let (old, old_codes) = step.before.clone().unwrap_or((Product::blank(step.after.id), Vec::new()));
        let codes = [&old_codes[..], &step.new_barcodes].concat();
        let pairs = cells(&old, &old_codes, currency, tax_fields).into_iter().zip(cells(
            &step.after,
            &codes,
            currency,
            tax_fields,
        ));
        let fields = pairs.zip(headings(tax_fields)).filter_map(
            |((Value::Text(before) | Value::Number(before), Value::Text(after) | Value::Number(after)), field)| {
                (before != after).then_some(FieldChange { field, before, after })
            },
        );
        let Product { sku, name, .. } = step.after.clone();
        Self { row: step.row, sku, name, is_new: step.before.is_none(), fields: fields.collect() }
    }
}

impl ImportReport {
    pub(super) fn add_problem(&mut self, problem: Problem) {
        self.problem_count += 1;
        if self.problems.len() < LISTED {
            self.problems.push(problem);
        }
    }

    pub(super) fn add_step(&mut self, step: &Step, currency: Currency, tax_fields: &[Field]) {
        *if step.before.is_none() { &mut self.added } else { &mut self.changed } += 1;
        if self.changes.len() < LISTED {
            self.changes.push(ImportChange::of(step, currency, tax_fields));
        }
    }
}
