//! How a computer and its shops are set up, and how they are doing.

use std::{collections::BTreeMap, env::consts};

use sello_engine::shared_rejections;
use sello_ledger::{FolderRead, LedgerFile, Read, Till, Time};
use sello_receipt::link::PrinterLink;
use sello_runtime::{Host, Machine, Result};
use serde_json::{Value, json};

use super::censor::Censor;
use crate::{
    folder::{
        backup_plan::{BackupPlan, files_in},
        data_folder::DataFolder,
    },
    folder_path::FolderPath,
    printing::setup::Printer,
    status::Status,
};

struct Survey<'a> {
    folder: &'a FolderPath,
    running: Option<&'a DataFolder>,
    censor: &'a Censor,
    now: Time,
}

/// A part that cannot be read gives its error, and the others are still there.
pub(super) fn gather(folder: &FolderPath, running: Option<&DataFolder>, censor: &Censor) -> Value {
    let machine = Machine::default();
    let survey = Survey { folder, running, censor, now: machine.clocks().system };
    json!({
        "made_at": survey.now,
        "version": env!("CARGO_PKG_VERSION"),
        "system": format!("{} {}", consts::OS, consts::ARCH),
        "openssl": openssl::version::version(),
        "free_bytes": machine.free_bytes(folder),
        "is_running": running.is_some() || folder.is_in_use().unwrap_or_default(),
        "has_key_file": folder.join(FolderPath::MASTER_KEY).exists(),
        "ledger": survey.or_error(survey.ledger()),
    })
}

impl Survey<'_> {
    fn or_error(&self, part: Result<Value>) -> Value {
        part.unwrap_or_else(|error| json!({"error": self.censor.text(error)}))
    }

    fn ledger(&self) -> Result<Value> {
        let file = LedgerFile::open(&self.folder.join(FolderPath::LEDGER))?;
        let shop = |id| file.current().map(|db| self.or_error(self.shop(&db.tenant(id))));
        Ok(json!({
            "format": file.format(),
            "bytes": file.size_in_bytes()?,
            "backups": self.or_error(self.backups(&file.any_format())),
            "shops": file.tenant_ids().into_iter().filter_map(shop).collect::<Vec<_>>(),
        }))
    }

    fn backups(&self, db: &FolderRead) -> Result<Value> {
        let plan = BackupPlan::of(db)?;
        let files = files_in(&plan.folder_for(self.folder));
        Ok(json!({
            "has_chosen_folder": plan.folder.is_some(),
            "every_hours": plan.every_hours,
            "count": files.len(),
            "newest_at": files.first().map(|file| file.made_at),
        }))
    }

    fn shop(&self, db: &Read) -> Result<Value> {
        let profile = db.profile()?;
        let status = self.running.map(|folder| folder.tenant(profile.id)?.monitor.status(None));
        Ok(json!({
            "id": profile.id,
            "regime": profile.regime,
            "environment": profile.environment,
            "time_zone": profile.time_zone,
            "language": profile.language,
            "has_credentials": profile.sealed_credentials.is_some(),
            "is_in_chain": db.enrolment()?.is_some(),
            "policy": db.policy()?.settings,
            "queue": self.or_error(self.queue(db)),
            "unsettled_charges": db.unsettled_charges()?.len(),
            "tills": db.tills()?.iter().map(|till| self.or_error(self.till(db, till))).collect::<Vec<_>>(),
            "status": status.map(|status| self.or_error(status.map(|status| self.status(&status)))),
        }))
    }

    fn queue(&self, db: &Read) -> Result<Value> {
        let backlog = db.backlog(self.now)?;
        let mut errors = BTreeMap::<_, usize>::new();
        for error in db.open_entries()?.into_iter().filter_map(|entry| entry.last_error) {
            *errors.entry(self.censor.text(error)).or_default() += 1;
        }
        let rejections = shared_rejections(db)?.into_iter().map(|shared| (shared.reason.code, shared.documents.len()));
        Ok(json!({
            "depth": backlog.depth,
            "oldest_age_s": backlog.oldest_age_s,
            "dead": db.dead_count()?,
            "errors": errors,
            "rejection_codes": rejections.collect::<BTreeMap<_, _>>(),
        }))
    }

    fn till(&self, db: &Read, till: &Till) -> Result<Value> {
        let status = self.running.map(|folder| folder.tenant(db.profile()?.id)?.printers.status(db, till.id));
        let status = status.transpose()?;
        let printer = Printer::of_till(db, till.id)?.map(|printer| {
            json!({
                "link": kind_of(&printer.link),
                "profile": printer.profile,
                "drawer": printer.drawer,
                "condition": status.as_ref().and_then(|status| status.condition),
                "trouble": status.and_then(|status| status.detail).map(|detail| self.censor.text(detail)),
            })
        });
        Ok(json!({
            "id": till.id,
            "series": till.series_number,
            "open_print_jobs": db.open_print_jobs(till.id)?.len(),
            "printer": printer,
        }))
    }

    fn status(&self, status: &Status) -> Value {
        json!({
            "authority": self.censor.text(&status.link),
            "clock_drift_s": status.clock.drift.num_seconds(),
            "notices": status.notices.iter().map(|notice| notice.code).collect::<Vec<_>>(),
            "is_home": status.standing.as_ref().map(|standing| standing.is_home),
            "is_cut_off": status.standing.as_ref().map(|standing| standing.is_on_its_own),
        })
    }
}

fn kind_of(link: &PrinterLink) -> &'static str {
    match link {
        PrinterLink::Network { .. } => "network",
        PrinterLink::Usb { .. } => "usb",
        PrinterLink::Serial { .. } => "serial",
        PrinterLink::Device { .. } => "device",
        PrinterLink::Spooler { .. } => "spooler",
    }
}
