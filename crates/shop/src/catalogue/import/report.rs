//! What an import changes, and what is wrong with its file.

use sello_catalogue::{ColumnRole, Problem, Question};
use sello_core::Invalid;

/// How many changes, problems and skipped rows a report lists. It counts them all.
pub(super) const LISTED: usize = 200;

#[derive(Debug, Default)]
pub struct ImportReport {
    pub columns: Vec<ImportColumn>,
    /// The roles that mean nothing under this shop's tax regime.
    pub unused_roles: Vec<ColumnRole>,
    pub questions: Vec<Question>,
    /// These three count rows, and the variants that follow a parent's row.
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
    pub problems: Vec<Problem>,
    /// How many rows have a problem, whether or not they are skipped.
    pub bad_rows: usize,
    /// Headings, totals and the like, and the bad rows if those are skipped.
    pub skipped_count: usize,
    /// The first 200, each with why.
    pub skipped: Vec<Problem>,
    /// The bad rows that were skipped, as a CSV file, with why in a first column. Only an import makes it.
    pub skipped_file: Option<Vec<u8>>,
    /// What does not stop the import, and may not be what was meant.
    pub warnings: Vec<Invalid>,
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

impl ImportReport {
    pub(super) fn add_problem(&mut self, problem: Problem) {
        self.problem_count += 1;
        if self.problems.len() < LISTED {
            self.problems.push(problem);
        }
    }

    pub(super) fn add_skipped(&mut self, why: Problem) {
        self.skipped_count += 1;
        if self.skipped.len() < LISTED {
            self.skipped.push(why);
        }
    }

    pub(super) fn changes_something(&self) -> bool {
        self.added + self.changed + self.regrouped > 0
    }
}
