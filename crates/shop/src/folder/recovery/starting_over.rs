//! Makes a restored tenant a new node that is safe to start, and says what became of it.

use std::cmp::Reverse;

use sello_core::{Message, actor::Agent, audit::AuditEvent, charge::Event, message};
use sello_engine::{History, Predecessor, Succeeded, inherit_charges};
use sello_ledger::{Basket, Cart, Deed, JobStatus, PrintJob, TenantProfile, Till, Time};
use sello_runtime::{Result, Tx};

use super::{
    hearing::Trouble,
    losses::{Losses, minute},
    lost_balances,
};
use crate::{
    charges::of_sales::tell_charges,
    counter::checkout::basket_key,
    gaps::{Gap, Gaps},
    lost_refunds::LostRefunds,
    lost_sales, restore_notice,
    services::Services,
    tenant::Tenant,
};

/// A notice longer than this is not read. The activity log and `verify` have it all.
const MOST_LINES: usize = 30;
/// Nobody is still repeating the request for a sale that is older than this many.
const MOST_LOST_KEYS: usize = 1_000;

pub(super) struct Fresh<'a> {
    /// `None` for a restore that someone asked for.
    pub trouble: Option<Trouble>,
    pub predecessor: Predecessor<'a>,
    /// When the backup was made.
    pub made_at: Option<Time>,
    /// What else the notice says.
    pub remarks: Vec<Message>,
}

/// Returns what the manager has to know.
pub(super) fn start_over(tenant: &Tenant, services: &Services, fresh: &Fresh) -> Result<Message> {
    tenant.engine.store.write(|tx| {
        let profile = tx.profile()?;
        let last_known = tx.last_active_at()?.max(fresh.made_at).unwrap_or(tx.now());
        // The clock is an estimate until the authority is heard from.
        let lost_times = fresh.predecessor.lost.iter().filter_map(Deed::issued).map(|issued| issued.sold_at);
        let [from, to] =
            [last_known, lost_times.fold(tx.now().max(last_known), Time::max)].map(|at| minute(&profile, at));
        let earlier = Gaps::of(tx)?.into_lines();
        let losses = Losses { regime: tenant.regime, profile: &profile, deeds: fresh.predecessor.lost };
        let mut found = losses.gaps(tx)?;
        found.extend(period(fresh.predecessor.history, !found.is_empty(), &from, &to));

        let succeeded = tenant.engine.succession.succeed(tx, &fresh.predecessor)?;
        keep_what_was_done(tx, &losses)?;
        found.extend(lost_balances::carry_over(tx, &losses)?);
        clear_counters(tx, &succeeded.tills)?;
        take_over_charges(tx, fresh.predecessor.lost)?;
        if tenant.regime.rules().is_practice {
            tx.set_credentials(&services.enrol_for_practice(tenant.id)?)?;
        }

        let missing = Gaps::add(tx, found)?.into_lines();
        tx.audit(&Agent::Sello.into(), AuditEvent::Restored { from, to })?;
        if !missing.is_empty() {
            tx.audit(&Agent::Sello.into(), AuditEvent::RecordsMissing { told: Message::lines(missing.clone()) })?;
        }
        let may_come_back = (!missing.is_empty() && tx.has_company()?).then(|| message!("missing-may-come-back"));
        let told = notice(&profile, fresh, succeeded, missing.into_iter().chain(may_come_back).collect(), earlier);
        restore_notice::save(tx, &told)?;
        Ok(told)
    })
}

fn period(history: History, lacks_documents: bool, from: &str, to: &str) -> Option<Gap> {
    let told = match history {
        History::Whole => return None,
        History::CutShort if !lacks_documents => message!("missing-period-without-sales", from = from, to = to),
        History::CutShort => message!("missing-period", from = from, to = to),
        History::Unknown => message!("missing-unknown", from = from, to = to),
    };
    Some(Gap { key: format!("period {from} {to} {history:?}"), told })
}

/// The engine has seen to the lost reversals. No lost sale, refund, Z report or revocation may be repeated or undone.
fn keep_what_was_done(tx: &Tx, losses: &Losses) -> Result<()> {
    for issued in losses.refunds(tx)? {
        issued.refund.clone().map_or(Ok(()), |returned| LostRefunds::add(tx, issued.sale_id, returned))?;
    }
    let mut sold: Vec<_> = losses.deeds.iter().filter_map(Deed::issued).collect();
    sold.sort_by_key(|issued| Reverse(issued.sold_at));
    for issued in sold.into_iter().take(MOST_LOST_KEYS) {
        if tx.sale(issued.sale_id)?.is_none() {
            lost_sales::add(tx, &issued.key, &losses.regime.numbering().number(&issued.series, issued.ordinal))?;
        }
    }
    for deed in losses.deeds {
        match deed {
            Deed::ShiftClosed { till_id, z_number, .. } => tx.skip_z_numbers_through(*till_id, *z_number)?,
            Deed::KeysRevoked(ids) => ids.iter().try_for_each(|id| tx.revoke_api_key(*id, tx.now()).map(drop))?,
            Deed::Issued(_) | Deed::Reversed { .. } | Deed::BalanceMoved { .. } | Deed::NodesRetired(_) => {}
        }
    }
    Ok(())
}

/// Print jobs were printed or given up long ago, and a basket may have been paid since.
fn clear_counters(tx: &Tx, tills: &[Till]) -> Result<()> {
    for till in tills {
        for job in tx.open_print_jobs(till.id)? {
            tx.save_print_job(&PrintJob { status: JobStatus::Dismissed, ..job })?;
        }
        let key = basket_key(tx.basket(till.id)?.id);
        if tx.sale_id_by_key(&key)?.is_some() || lost_sales::number_under(tx, &key)?.is_some() {
            tx.save_basket(till.id, &Basket { id: tx.new_id()?, cart: Cart::default() })?;
        }
    }
    Ok(())
}

/// The money of a sale that was reversed anew may have gone back already, or may never have.
fn take_over_charges(tx: &Tx, lost: &[Deed]) -> Result<()> {
    for deed in lost {
        if let Deed::Reversed { sale_id } = *deed
            && let (Some((sale, _)), Some(_)) = (tx.sale(sale_id)?, tx.reversal(sale_id)?)
        {
            tell_charges(tx, &sale, &Event::Released)?;
        }
    }
    inherit_charges(tx)
}

fn notice(
    profile: &TenantProfile,
    fresh: &Fresh,
    succeeded: Succeeded,
    missing: Vec<Message>,
    earlier: Vec<Message>,
) -> Message {
    let shop = &profile.issuer.name;
    let mut lines = vec![match fresh.trouble {
        None => message!("restored-as-asked", shop = shop),
        Some(Trouble::Emptied | Trouble::Damaged) => message!("restored-after-damage", shop = shop),
        Some(Trouble::Behind) => message!("restored-after-falling-behind", shop = shop),
        Some(Trouble::IsBackup) => message!("restored-by-hand", shop = shop),
        Some(Trouble::Copied) => message!("restored-as-copy", shop = shop),
        Some(Trouble::Retired) => message!("restored-after-retirement", shop = shop),
    }];
    if missing.is_empty() && earlier.is_empty() && fresh.predecessor.history == History::Whole {
        lines.push(message!("missing-nothing"));
    }
    lines.extend(shortened(missing));
    if !earlier.is_empty() {
        lines.push(message!("missing-from-earlier"));
        lines.extend(shortened(earlier));
    }
    if !succeeded.reversed.is_empty() {
        lines.push(message!("restored-reversals", numbers = succeeded.reversed.join(", ")));
    }
    lines.extend(fresh.remarks.iter().cloned());
    let series = succeeded.tills.into_iter().map(|till| till.series).collect::<Vec<_>>().join(", ");
    lines.push(message!("restored-series", series = series));
    if succeeded.doubted > 0 {
        lines.push(message!("restored-doubted", count = succeeded.doubted));
    }
    Message::lines(lines)
}

fn shortened(mut lines: Vec<Message>) -> Vec<Message> {
    if lines.len() > MOST_LINES {
        let more = lines.split_off(MOST_LINES).len();
        lines.push(message!("missing-more", count = more));
    }
    lines
}
