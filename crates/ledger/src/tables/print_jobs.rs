use rusqlite::params;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    Read, Result, Time, Write,
    sql::{Columns, Ms, first, name},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema, strum::EnumString, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum JobStatus {
    Waiting,
    Printing,
    Printed,
    /// Part of it may have come out. The cashier chooses whether to print it again.
    Doubtful,
    Dismissed,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct PrintJob {
    pub id: Uuid,
    pub till_id: Uuid,
    /// A test page has neither a transaction nor a report.
    #[serde(rename = "transaction_id")]
    pub sale_id: Option<Uuid>,
    pub report_id: Option<Uuid>,
    pub status: JobStatus,
    /// The kind of paper, once bytes of it have left for the printer.
    pub paper: Option<String>,
    pub error: Option<String>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
}

impl Read<'_> {
    /// Oldest first.
    pub fn open_print_jobs(&self, till_id: Uuid) -> Result<Vec<PrintJob>> {
        let sql = "SELECT * FROM print_jobs WHERE till_id = ? AND status NOT IN ('printed', 'dismissed') ORDER BY seq";
        self.all(sql, [till_id], |row| {
            Ok(PrintJob {
                id: row.get("id")?,
                till_id,
                sale_id: row.get("sale_id")?,
                report_id: row.get("report_id")?,
                status: row.parsed("status")?,
                paper: row.get("paper")?,
                error: row.get("error")?,
                created_at: row.time("created_at")?,
            })
        })
    }

    /// Whether this kind of paper for a sale or report may already be in someone's hands.
    pub fn was_printed(&self, subject_id: Uuid, paper: &str) -> Result<bool> {
        let sql = "SELECT count(*) > 0 FROM print_jobs WHERE coalesce(sale_id, report_id) = ? AND paper = ?";
        self.one(sql, params![subject_id, paper], first)
    }
}

impl Write<'_> {
    pub fn save_print_job(&self, job: &PrintJob) -> Result<()> {
        self.wake(|wakes| wakes.printers = true);
        self.run(
            "INSERT INTO print_jobs VALUES (NULL, ?1, ?2, ?3, ?8, ?4, ?5, ?6, ?7)
             ON CONFLICT (id) DO UPDATE SET status = ?4, paper = ?5, error = ?6",
            params![
                job.id,
                job.till_id,
                job.sale_id,
                name(job.status),
                job.paper,
                job.error,
                Ms(job.created_at),
                job.report_id
            ],
        )
        .map(drop)
    }
}
