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
    /// Null for a test page.
    #[serde(rename = "transaction_id")]
    pub sale_id: Option<Uuid>,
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
                status: row.parsed("status")?,
                paper: row.get("paper")?,
                error: row.get("error")?,
                created_at: row.time("created_at")?,
            })
        })
    }

    /// Whether this kind of paper for the sale may already be in someone's hands.
    pub fn was_printed(&self, sale_id: Uuid, paper: &str) -> Result<bool> {
        self.one("SELECT count(*) > 0 FROM print_jobs WHERE sale_id = ? AND paper = ?", params![sale_id, paper], first)
    }
}

impl Write<'_> {
    pub fn save_print_job(&self, job: &PrintJob) -> Result<()> {
        self.wake(|wakes| wakes.printers = true);
        self.run(
            "INSERT INTO print_jobs VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT (id) DO UPDATE SET status = ?4, paper = ?5, error = ?6",
            params![job.id, job.till_id, job.sale_id, name(job.status), job.paper, job.error, Ms(job.created_at)],
        )
        .map(drop)
    }
}
