//! Putting a backup in the ledger's place, so that nothing is ever stamped twice.

use std::{
    fs,
    path::{Path, PathBuf},
};

use chrono::{DateTime, Utc};
use sello_core::sale::Environment;
use sello_fiscal::{Notice, demo};
use sello_ledger::{JobStatus, Ledger, Page, PrintJob, Read, Write};

use crate::{Account, Error, Folder, KeyStore, Result, Shop, admin::tills::highest_series};

const NOTICE: &str = "restore_notice";
const DRAFT: &str = "ledger.db.restoring";
/// Holds the path of a backup that the next start restores.
const ASKED_FOR: &str = "restore-at-start";
/// SQLite's own files go first: a log without its ledger would be played into the new one.
const LEDGER_FILES: [&str; 3] = ["ledger.db-shm", "ledger.db-wal", "ledger.db"];

fn not_restorable(backup: &Path, error: sello_ledger::Error) -> Error {
    let path = backup.display();
    Error::invalid(
        "invalid_backup",
        match error {
            _ if !backup.is_file() => format!("There is no file {path}."),
            sello_ledger::Error::TooNew => {
                format!("{path} was made by a newer Sello. Update Sello, then restore it. Nothing was changed.")
            }
            _ => format!("{path} is damaged, or is no Sello backup. Try an earlier backup. Nothing was changed."),
        },
    )
}

impl Folder {
    /// Returns what the manager has to know, in sentences.
    pub async fn restore(&self, backup: &Path, keychain: Option<Box<dyn KeyStore>>) -> Result<Vec<String>> {
        let made_at = Ledger::check_backup(backup).map_err(|error| not_restorable(backup, error))?;
        self.create()?;
        let _only_one_here = self.lock()?;
        let (draft, failed) = (self.0.join(DRAFT), |error| self.unusable(&error));
        ["-wal", "-shm"].iter().for_each(|ending| drop(fs::remove_file(self.0.join(format!("{DRAFT}{ending}")))));
        let replaced = self.has_ledger().then(|| Ledger::open(&self.0.join("ledger.db")).ok()).flatten();

        let shop = Shop::new(self.parts_on(Ledger::open_copy(backup, &draft)?, keychain).await?);
        // A keychain that stays locked is no reason to give the restore up: a new key then goes to a file.
        drop(shop.services.vault.prepare());
        let mut told = Vec::new();
        for tenant_id in shop.tenant_ids()? {
            let account = shop.account(tenant_id)?;
            told.push(account.write(|tx| account.start_over(tx, replaced.as_ref(), made_at))?);
        }
        shop.ledger().fold_log()?;
        drop((shop, replaced));
        if self.has_ledger() {
            let kept = tempfile::Builder::new()
                .prefix(&Utc::now().format("replaced-%Y%m%d-%H%M%S-").to_string())
                .tempdir_in(&self.0);
            let kept = kept.map_err(failed)?.keep();
            for name in LEDGER_FILES.iter().filter(|name| self.0.join(name).exists()) {
                fs::rename(self.0.join(name), kept.join(name)).map_err(failed)?;
            }
            told.push(format!("The ledger that was replaced is kept in {}.", kept.display()));
        }
        LEDGER_FILES.iter().for_each(|name| drop(fs::remove_file(self.0.join(name))));
        fs::rename(draft, self.0.join("ledger.db")).map_err(failed)?;
        #[cfg(unix)]
        fs::File::open(&self.0).and_then(|folder| folder.sync_all()).map_err(failed)?;
        Ok(told)
    }

    /// A running till cannot swap its own ledger, so it checks the backup and leaves the rest to its next start.
    pub fn restore_at_start(&self, backup: &Path) -> Result<DateTime<Utc>> {
        let made_at = Ledger::check_backup(backup).map_err(|error| not_restorable(backup, error))?;
        let path = backup.canonicalize().map_err(|error| self.unusable(&error))?;
        fs::write(self.0.join(ASKED_FOR), serde_json::to_vec(&path)?).map_err(|error| self.unusable(&error))?;
        Ok(made_at)
    }

    /// The backup that was asked for, once.
    pub fn take_restore_request(&self) -> Option<PathBuf> {
        let request = fs::read(self.0.join(ASKED_FOR)).ok().filter(|_| self.lock().is_ok())?;
        fs::remove_file(self.0.join(ASKED_FOR)).ok().and(serde_json::from_slice(&request).ok())
    }
}

impl Account {
    fn start_over(&self, tx: &Write, replaced: Option<&Ledger>, made_at: DateTime<Utc>) -> Result<String> {
        let since = replaced.and_then(|ledger| ledger.read(|db| db.tenant(self.id)).ok());
        if since.is_some_and(|it| it.environment == Environment::Production)
            && tx.tenant(self.id)?.environment == Environment::Sandbox
        {
            return Err(Error::conflict(
                "practice_backup",
                "That backup is from before the shop went live. Choose a later one. Nothing was changed.",
            ));
        }
        let later = replaced.and_then(|ledger| {
            let facts = |db: &Read| {
                db.tenant(self.id)?;
                let keys = db.api_keys(self.id, Page { limit: u32::MAX, offset: 0 })?.rows;
                let unsettled = db.open_entries(self.id)?;
                let lost = unsettled.iter().filter(|entry| tx.document(entry.document_id).is_err()).count();
                Ok::<_, Error>((highest_series(db, self.id)?, (db.sale_count(self.id)?, lost), keys))
            };
            ledger.read(facts).ok()
        });
        let doubted = self.doubt_everything(tx)?;
        // With nothing to say which series were used since, a leap makes it unlikely that one is met again.
        let (highest, most) = (highest_series(tx, self.id)?, self.regime.rules().highest_series);
        let leap = (20 + self.services.host.jitter()?.u32(..most / 4)).min(most.saturating_sub(highest) / 2);
        let used = later.as_ref().map_or(highest + leap, |(highest, ..)| *highest);
        let series: Vec<String> = self.start_fresh_series(tx, used)?.into_iter().map(|till| till.series).collect();
        for key in later.iter().flat_map(|(.., keys)| keys) {
            key.revoked_at.map(|at| tx.revoke_api_key(self.id, key.id, at)).transpose()?;
        }
        let tenant = tx.tenant(self.id)?;
        if tenant.regime == demo::NAME {
            tx.set_credentials(self.id, &self.services.enrol_with_demo_authority(self.id)?)?;
        }
        // They were printed, or given up, long ago.
        for till in tx.tills(self.id)? {
            for job in tx.open_print_jobs(till.id)? {
                tx.save_print_job(&PrintJob { status: JobStatus::Dismissed, ..job })?;
            }
        }

        let [from, to] = [made_at, self.services.host.clocks().system]
            .map(|at| at.with_timezone(&tenant.time_zone).format(&tenant.language.minute_format()).to_string());
        let (name, series) = (tenant.issuer.name, series.join(", "));
        let held = tx.sale_count(self.id)?;
        let [missing, unsent] = later.map_or(["?"; 2].map(String::from), |(_, (count, lost), _)| {
            [count.saturating_sub(held).to_string(), lost.to_string()]
        });
        let told = format!(
            "{name} was restored from a backup, which lacks the sales made between {from} and {to} (sales missing: {missing}). \
             Their stamps stand at the authority. Those that had none yet ({unsent}) can no longer be sent from here. Tell your accountant, and count the stock. \
             Documents that are checked with the authority before any resend: {doubted}. New series: {series}."
        );
        tx.set_setting(self.id, NOTICE, &told)?;
        self.audit(tx, "Sello", "restored", &format!("{from} – {to}")).map(|()| told)
    }

    pub(crate) fn restore_notice(&self, db: &Read) -> Result<Option<Notice>> {
        Ok(db.setting::<String>(self.id, NOTICE)?.map(|told| Notice::warning("restored", told)))
    }

    pub fn dismiss_restore_notice(&self) -> Result<()> {
        self.write(|tx| Ok(tx.clear_setting(self.id, NOTICE)?))
    }
}
