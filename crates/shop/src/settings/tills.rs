//! A tenant's tills, each with a number series of its own.

use std::sync::Arc;

use derive_new::new;
use sello_core::{audit::AuditEvent, label, limits, message, text};
use sello_engine::Series;
use sello_ledger::Till;
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    lookup::find_till,
    operator::{Manager, Viewer},
};

/// What is left out stays as it is.
#[derive(Default)]
pub struct TillChange {
    pub name: Option<String>,
    pub series_number: Option<u32>,
    /// The number that its series continues from, where another program has used those before it.
    pub next_number: Option<u32>,
    /// The same for its series of goods invoices.
    pub next_invoice_number: Option<u32>,
}

#[derive(new)]
pub struct Tills {
    store: Store,
    series: Arc<Series>,
}

fn checked_name(typed: &str) -> Result<String> {
    Ok(text::required(label!("noun-till-name"), typed, limits::NAME_CHARS)?)
}

impl Tills {
    /// Of all the shop's computers, oldest first.
    pub fn list(&self, _: &Viewer) -> Result<Vec<Till>> {
        self.store.read(|db| Ok(db.tills_in_shop()?))
    }

    pub fn add(&self, name: &str, _: &Manager) -> Result<Till> {
        let name = checked_name(name)?;
        self.store.write(|tx| {
            if tx.tills_in_shop()?.len() >= limits::TILLS_PER_TENANT {
                return Err(Error::conflict(
                    "too_many_tills",
                    message!("too-many-tills", most = limits::TILLS_PER_TENANT),
                ));
            }
            self.series.give_next(tx, tx.new_id()?, name)
        })
    }

    pub fn change(&self, id: Uuid, change: &TillChange, by: &Manager) -> Result<Till> {
        self.store.write(|tx| {
            let old = find_till(tx, Some(id))?;
            let name = checked_name(change.name.as_ref().unwrap_or(&old.name))?;
            let series_number = change.series_number.unwrap_or(old.series_number);
            let till = self.series.give_chosen(tx, Till { name, ..old }, series_number)?;
            let mut numbering = match change.next_number {
                Some(next) => self.series.continue_from(tx, &till.series, next)?,
                None => till.series.clone(),
            };
            if let Some(next) = change.next_invoice_number {
                numbering = format!("{numbering}, {}", self.series.continue_invoices_from(tx, &till, next)?);
            }
            tx.audit(by.actor(), AuditEvent::TillChanged { name: till.name.clone(), numbering })?;
            Ok(till)
        })
    }
}
