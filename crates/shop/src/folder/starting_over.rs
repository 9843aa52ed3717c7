//! Makes a restored tenant safe to start, so that nothing is ever stamped twice.

use sello_core::{Message, actor::Agent, audit::AuditEvent, message, sale::Environment};
use sello_engine::highest_series;
use sello_fiscal::Regime;
use sello_ledger::{ApiKey, JobStatus, Page, PrintJob, Read, TenantLedger, Till, Time};
use sello_runtime::{Error, Result, Tx};

use crate::{restore_notice, services::Services, tenant::Tenant};

/// What the ledger that is being replaced knows of the time since the backup.
struct Since {
    highest_series: u32,
    missing_sales: u32,
    /// Documents that had no stamp yet, and that the backup lacks.
    lost_documents: usize,
    keys: Vec<ApiKey>,
}

impl Since {
    fn read(replaced: &Read, restored: &Read) -> Result<Self> {
        let unsettled = replaced.open_entries()?;
        Ok(Self {
            highest_series: highest_series(replaced)?,
            missing_sales: replaced.sale_count()?.saturating_sub(restored.sale_count()?),
            lost_documents: unsettled.iter().filter(|entry| restored.document(entry.document_id).is_err()).count(),
            keys: replaced.api_keys(Page { limit: u32::MAX, offset: 0 })?.rows,
        })
    }
}

/// Returns what the manager has to know. `replaced` may be damaged, or lack this tenant.
pub(super) fn start_over(
    tenant: &Tenant,
    services: &Services,
    replaced: Option<TenantLedger>,
    made_at: Time,
) -> Result<Message> {
    let replaced = replaced.and_then(|ledger| Some((ledger.read(|db| db.profile()).ok()?.environment, ledger)));
    let had_gone_live = matches!(replaced, Some((Environment::Production, _)));
    tenant.engine.store.write(|tx| {
        let profile = tx.profile()?;
        if had_gone_live && profile.environment == Environment::Sandbox {
            return Err(Error::conflict("practice_backup", message!("backup-before-going-live")));
        }
        let since = replaced.and_then(|(_, ledger)| ledger.read(|db| Since::read(db, tx)).ok());
        let doubted = tenant.engine.recovery.after_restore(tx)?;
        let used_series = match &since {
            Some(since) => since.highest_series,
            None => guess_highest_series(tx, tenant.regime)?,
        };
        let tills = tenant.engine.series.start_afresh(tx, used_series)?;
        for key in since.iter().flat_map(|since| &since.keys) {
            if let Some(revoked_at) = key.revoked_at {
                tx.revoke_api_key(key.id, revoked_at)?;
            }
        }
        if tenant.regime.rules().is_practice {
            tx.set_credentials(&services.enrol_for_practice(tenant.id)?)?;
        }
        dismiss_print_jobs(tx, &tills)?;

        let [from, to] = [made_at, services.host.clocks().system]
            .map(|at| at.with_timezone(&profile.time_zone).format(&profile.language.minute_format()).to_string());
        let shop = profile.issuer.name;
        let series = tills.into_iter().map(|till| till.series).collect::<Vec<_>>().join(", ");
        let told = match since {
            Some(since) => message!(
                "restored",
                shop = shop,
                from = &from,
                to = &to,
                missing = since.missing_sales,
                unsent = since.lost_documents,
                doubted = doubted,
                series = series,
            ),
            None => {
                message!("restored-uncounted", shop = shop, from = &from, to = &to, doubted = doubted, series = series)
            }
        };
        restore_notice::save(tx, &told)?;
        tx.audit(&Agent::Sello.into(), AuditEvent::Restored { from, to })?;
        Ok(told)
    })
}

/// With nothing to say which series were used since, a leap makes it unlikely that one is met again.
fn guess_highest_series(tx: &Tx, regime: &dyn Regime) -> Result<u32> {
    let highest = highest_series(tx)?;
    let most = regime.rules().highest_series;
    let leap = 20 + tx.jitter()?.u32(..most / 4);
    Ok(highest + leap.min(most.saturating_sub(highest) / 2))
}

/// They were printed, or given up, long ago.
fn dismiss_print_jobs(tx: &Tx, tills: &[Till]) -> Result<()> {
    for till in tills {
        for job in tx.open_print_jobs(till.id)? {
            tx.save_print_job(&PrintJob { status: JobStatus::Dismissed, ..job })?;
        }
    }
    Ok(())
}
