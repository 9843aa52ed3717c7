use rusqlite::params;
use sello_core::{Message, charge::PixCode, stock::PriceLabel};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Owned, Read, Write},
    sql::{Columns, Json, Ms, Time, first, name},
};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::EnumString, strum::IntoStaticStr,
)]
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

#[derive(Debug, Clone)]
pub struct PrintJob {
    pub id: Uuid,
    pub till_id: Uuid,
    /// A test page has no sale, report, holder, labels or code.
    pub sale_id: Option<Uuid>,
    pub report_id: Option<Uuid>,
    /// A gift card, or the customer of a statement.
    pub holder_id: Option<Uuid>,
    pub labels: Option<Vec<PriceLabel>>,
    pub pix_code: Option<PixCode>,
    pub status: JobStatus,
    /// The kind of paper, once bytes of it have left for the printer.
    pub paper: Option<String>,
    pub error: Option<Message>,
    pub created_at: Time,
}

impl Read<'_> {
    /// Oldest first.
    pub fn open_print_jobs(&self, till_id: Uuid) -> Result<Vec<PrintJob>> {
        let sql = "SELECT * FROM print_jobs WHERE till_id = ? AND status NOT IN ('printed', 'dismissed') ORDER BY seq";
        self.all_of(Owned::Till, till_id, sql, |row| {
            Ok(PrintJob {
                id: row.get("id")?,
                till_id,
                sale_id: row.get("sale_id")?,
                report_id: row.get("report_id")?,
                holder_id: row.get("holder_id")?,
                labels: row.optional_json("labels")?,
                pix_code: row.optional_json("pix_code")?,
                status: row.parsed("status")?,
                paper: row.get("paper")?,
                error: row.optional_message("error")?,
                created_at: row.time("created_at")?,
            })
        })
    }

    /// Whether this kind of paper for a sale or report may already be in someone's hands.
    pub fn was_printed(&self, subject_id: Uuid, paper: &str) -> Result<bool> {
        let sql = "SELECT count(*) > 0 FROM print_jobs CROSS JOIN tills t ON t.id = till_id
                   WHERE coalesce(sale_id, report_id) = ? AND paper = ? AND tenant_id = ?";
        self.one(sql, params![subject_id, paper, self.tenant_id], first)
    }
}

impl Write<'_> {
    pub fn save_print_job(&self, job: &PrintJob) -> Result<()> {
        self.require(Owned::Till, job.till_id)?;
        if let Some(sale_id) = job.sale_id {
            self.require(Owned::Sale, sale_id)?;
        }
        if let Some(report_id) = job.report_id {
            self.require(Owned::Report, report_id)?;
        }
        self.wake(|wakes| wakes.printers = true);
        self.run_on_own_row(
            "INSERT INTO print_jobs (id, till_id, sale_id, report_id, status, paper, error, created_at, holder_id, labels,
                                     pix_code)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
             ON CONFLICT (id) DO UPDATE SET status = ?5, paper = ?6, error = ?7 WHERE till_id = ?2",
            params![
                job.id,
                job.till_id,
                job.sale_id,
                job.report_id,
                name(job.status),
                job.paper,
                job.error.as_ref().map(Json),
                Ms(job.created_at),
                job.holder_id,
                job.labels.as_ref().map(Json),
                job.pix_code.as_ref().map(Json)
            ],
        )
    }
}
