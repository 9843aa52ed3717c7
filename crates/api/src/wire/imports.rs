//! What an import changes, and what is wrong with its file.

use base64::{Engine as _, prelude::BASE64_STANDARD};
use o2o::o2o;
use sello_catalogue::{Choice, ColumnRole, Problem, Question, QuestionState};
use sello_core::{language::Language, number::Number};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::wire::lists::each;

#[derive(Serialize, ToSchema)]
pub struct ImportReport {
    pub columns: Vec<ImportColumn>,
    /// The roles that mean nothing under this shop's tax regime.
    pub unused_roles: Vec<ColumnRole>,
    /// Where several columns could hold the same thing.
    pub questions: Vec<ImportQuestion>,
    pub added: usize,
    pub changed: usize,
    pub unchanged: usize,
    /// How many products become variants, change their options, or stop being variants.
    pub regrouped: usize,
    /// The first 200.
    pub changes: Vec<ImportChange>,
    /// While there is one, nothing is imported.
    pub problem_count: usize,
    /// The first 200.
    pub problems: Vec<ImportProblem>,
    /// How many rows have a problem, whether or not they are skipped.
    pub bad_rows: usize,
    /// Headings, totals and the like, and the bad rows with `skip_bad_rows`.
    pub skipped_count: usize,
    /// The first 200, each with why.
    pub skipped: Vec<ImportProblem>,
    /// The bad rows that an import skipped: a CSV file in Base64, with why in a first column.
    pub skipped_file: Option<String>,
    /// What does not stop the import, and may not be what was meant.
    pub warnings: Vec<ImportProblem>,
}

#[derive(Serialize, ToSchema)]
pub struct ImportQuestion {
    role: ColumnRole,
    choices: Vec<ImportChoice>,
    /// Nothing is imported until `roles` answers it. Otherwise the first choice is taken.
    is_open: bool,
}

#[derive(Serialize, ToSchema)]
struct ImportChoice {
    /// Counted from 0.
    column: usize,
    /// That column's, and those of the columns that go with it.
    roles: Vec<RoleOfColumn>,
}

#[derive(Serialize, ToSchema)]
struct RoleOfColumn {
    column: usize,
    role: ColumnRole,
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
    /// Set where one cell is at fault. A mend replaces it.
    cell: Option<ImportCell>,
    code: &'static str,
    message: String,
}

#[derive(Serialize, ToSchema)]
struct ImportCell {
    /// Counted from 0.
    column: usize,
    text: String,
}

impl ImportProblem {
    pub fn of(Problem { row, column, cell, code, message }: Problem, language: Language) -> Self {
        let cell = cell.map(|cell| ImportCell { column: cell.column, text: cell.text });
        Self { row, column, cell, code, message: message.render(language) }
    }
}

impl From<Question> for ImportQuestion {
    fn from(Question { role, choices, state }: Question) -> Self {
        let choice = |Choice { column, roles }| ImportChoice {
            column,
            roles: roles.into_iter().map(|(column, role)| RoleOfColumn { column, role }).collect(),
        };
        Self { role, choices: choices.into_iter().map(choice).collect(), is_open: state == QuestionState::Open }
    }
}

impl ImportReport {
    pub fn of(report: sello_shop::ImportReport, language: Language) -> Self {
        let columns = report.columns.into_iter().map(|column| ImportColumn {
            heading: column.heading,
            role: column.role,
            samples: column.samples,
        });
        let said = |problems: Vec<Problem>| problems.into_iter().map(|it| ImportProblem::of(it, language)).collect();
        Self {
            columns: columns.collect(),
            unused_roles: report.unused_roles,
            added: report.added,
            changed: report.changed,
            unchanged: report.unchanged,
            changes: report.changes.into_iter().map(ImportChange::from).collect(),
            problem_count: report.problem_count,
            problems: said(report.problems),
            questions: each(report.questions),
            regrouped: report.regrouped,
            bad_rows: report.bad_rows,
            skipped_count: report.skipped_count,
            skipped: said(report.skipped),
            skipped_file: report.skipped_file.map(|csv| BASE64_STANDARD.encode(csv)),
            warnings: said(report.warnings.into_iter().map(|warning| Problem::new(None, None, warning)).collect()),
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
#[ghosts(columns: { Vec::new() })]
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
    /// What cells should have said.
    #[serde(default)]
    #[map(each(~))]
    mends: Vec<Mend>,
    /// The tax rates of single rows, whatever their cells say.
    #[serde(default)]
    #[map(each(~))]
    rates: Vec<RowRate>,
    /// Rows with a problem are left out, and the rest go in.
    #[serde(default)]
    skip_bad_rows: bool,
    /// How many products the preview called new. 409 if that has changed, since a row would replace one that it did not show.
    previewed_new: Option<usize>,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::Mend)]
#[serde(deny_unknown_fields)]
struct Mend {
    /// As a spreadsheet counts them.
    row: usize,
    /// Counted from 0.
    column: usize,
    text: String,
}

#[derive(Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::RowRate)]
#[serde(deny_unknown_fields)]
struct RowRate {
    row: usize,
    tax_percent: Number,
}
