//! What an import changes, and what is wrong with its file.

use o2o::o2o;
use sello_catalogue::{ColumnRole, Problem};
use sello_core::{language::Language, number::Number};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Serialize, ToSchema)]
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
    pub problems: Vec<ImportProblem>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportColumn {
    pub heading: String,
    pub role: ColumnRole,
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

#[derive(Serialize, ToSchema)]
pub struct ImportProblem {
    /// As a spreadsheet counts them. Null if it concerns the whole file.
    row: Option<usize>,
    column: Option<String>,
    code: &'static str,
    message: String,
}

impl ImportReport {
    pub fn of(report: sello_shop::ImportReport, language: Language) -> Self {
        let columns = report.columns.into_iter().map(|column| ImportColumn {
            heading: column.heading,
            role: column.role,
            samples: column.samples,
        });
        let problems = report.problems.into_iter().map(|Problem { row, column, code, message }| ImportProblem {
            row,
            column,
            code,
            message: message.render(language),
        });
        Self {
            columns: columns.collect(),
            unused_roles: report.unused_roles,
            added: report.added,
            changed: report.changed,
            unchanged: report.unchanged,
            changes: report.changes.into_iter().map(ImportChange::from).collect(),
            problem_count: report.problem_count,
            problems: problems.collect(),
        }
    }
}

impl From<sello_shop::ImportChange> for ImportChange {
    fn from(sello_shop::ImportChange { row, sku, name, is_new, fields }: sello_shop::ImportChange) -> Self {
        let fields = fields.into_iter().map(|change| FieldChange {
            field: change.field,
            before: change.before,
            after: change.after,
        });
        Self { row, sku, name, is_new, fields: fields.collect() }
    }
}

#[derive(Default, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::ImportOptions)]
#[serde(deny_unknown_fields)]
pub struct ImportOptions {
    /// One for each column. If left out, they are told by their headings.
    roles: Option<Vec<ColumnRole>>,
    /// For new products whose row carries no rate.
    tax_percent: Option<Number>,
    /// The file's prices are before tax, which is added to them.
    #[serde(default)]
    prices_exclude_tax: bool,
    /// Products that exist already keep their stock.
    #[serde(default)]
    keep_stock: bool,
    /// How many products the preview called new. 409 if that has changed, since a row would replace one that it did not show.
    previewed_new: Option<usize>,
}
