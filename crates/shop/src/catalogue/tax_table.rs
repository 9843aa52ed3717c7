//! The published table that a regime looks products up in, such as Brazil's of approximate taxes.

use std::sync::Arc;

use derive_new::new;
use sello_catalogue::Table;
use sello_core::{audit::AuditEvent, label};
use sello_engine::{Registrar, good_of, registrar};
use sello_fiscal::{Edition, Regime, Registration, TableFile, TableFormat};
use sello_ledger::Read;
use sello_runtime::{Error, Result, Store};

use crate::{
    catalogue::staging::Staging,
    operator::{Manager, Viewer},
};

pub struct TaxTableState {
    pub format: &'static dyn TableFormat,
    /// `None` until one is imported.
    pub edition: Option<Edition>,
    /// How many products for sale have a code that the table does not list.
    pub unlisted_products: usize,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct TaxTables {
    regime: &'static dyn Regime,
    store: Store,
    registrar: Arc<Registrar>,
    staging: Arc<Staging>,
}

impl TaxTables {
    pub fn state(&self, _: &Viewer) -> Result<TaxTableState> {
        let format = self.format()?;
        self.store.read_long(|db| {
            let registration = self.registrar.registration(db)?;
            let has_table = registration.tax_table.is_some();
            let unlisted_products = if has_table { count_unlisted(db, format, &registration)? } else { 0 };
            Ok(TaxTableState { format, edition: registration.tax_table, unlisted_products })
        })
    }

    /// Replaces the table whole, or changes nothing. `name` is the file's, or empty.
    pub fn import(&self, name: &str, file: &[u8], by: &Manager) -> Result<TaxTableState> {
        let format = self.format()?;
        let cells = Table::read(file)?;
        let file = TableFile { name, headings: &cells.headings, rows: cells.records().collect() };
        let table = format.read(&self.store.read(|db| self.registrar.registration(db))?, &file)?;
        let _only_one = self.staging.turn_for_long_job()?;
        self.trim_unused()?;
        let mut rows = table.rows.iter();
        self.store.write_in_steps(|tx| {
            let Some((key, figures)) = rows.next() else { return Ok(false) };
            tx.add_to_next_tax_table(key, &figures.0)?;
            Ok(true)
        })?;
        self.store.write(|tx| {
            tx.switch_to_next_tax_table()?;
            registrar::save_tax_table_edition(tx, &table.edition)?;
            tx.audit(by.actor(), AuditEvent::TaxTableImported { version: table.edition.version.clone() })
        })?;
        self.trim_unused()?;
        self.state(by)
    }

    fn format(&self) -> Result<&'static dyn TableFormat> {
        self.regime.rules().tax_table.ok_or(Error::NotFound(label!("noun-tax-table")))
    }

    fn trim_unused(&self) -> Result<()> {
        self.store.write_in_steps(|tx| Ok(tx.trim_unused_tax_tables()?))
    }
}

fn count_unlisted(db: &Read, format: &dyn TableFormat, registration: &Registration) -> Result<usize> {
    let mut unlisted = 0;
    db.walk_products(|product| {
        if !product.archived
            && let Some(key) = format.keys_of(registration, &good_of(product)).first()
        {
            unlisted += usize::from(db.tax_table_row(key)?.is_none());
        }
        Ok::<_, Error>(())
    })?;
    Ok(unlisted)
}
