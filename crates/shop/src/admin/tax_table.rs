//! The published table that a regime looks products up in, such as Brazil's of approximate taxes.

use sello_catalogue::Table;
use sello_fiscal::{Edition, Good, TableFile, TableFormat, Taxpayer, forms::Values};
use sello_ledger::Read;
use serde::Serialize;
use uuid::Uuid;

use crate::{Account, Error, Result, engine::goods::good_of};

const EDITION: &str = "tax_table_edition";

#[derive(Serialize, utoipa::ToSchema)]
#[schema(as = TaxTable)]
pub struct TaxTableView {
    pub title: &'static str,
    pub help: &'static str,
    /// Null until one is imported.
    pub edition: Option<Edition>,
    /// How many products for sale have a code that the table does not list.
    pub unlisted_products: usize,
}

pub(super) fn edition(db: &Read, tenant_id: Uuid) -> Result<Option<Edition>> {
    Ok(db.setting(tenant_id, EDITION)?)
}

impl Account {
    fn table_format(&self) -> Result<&'static dyn TableFormat> {
        self.regime.rules().tax_table.ok_or(Error::NotFound("tax table in this tax regime"))
    }

    pub fn tax_table(&self) -> Result<TaxTableView> {
        let format = self.table_format()?;
        self.read_long(|db| {
            let taxpayer = self.taxpayer(db)?;
            let mut unlisted_products = 0;
            let products = if taxpayer.tax_table.is_some() { db.catalogue(self.id)? } else { Vec::new() };
            for (product, _) in products.into_iter().filter(|(product, _)| !product.archived) {
                if let Some(key) = format.keys_of(&taxpayer, &good_of(product)).first() {
                    unlisted_products += usize::from(db.tax_table_row(self.id, key)?.is_none());
                }
            }
            Ok(TaxTableView {
                title: format.title(),
                help: format.help(),
                edition: taxpayer.tax_table,
                unlisted_products,
            })
        })
    }

    /// Replaces the table whole, or changes nothing. `name` is the file's, or empty.
    pub fn import_tax_table(&self, name: &str, file: &[u8], by: &str) -> Result<TaxTableView> {
        let format = self.table_format()?;
        let cells = Table::read(file)?;
        let file = TableFile { name, headings: &cells.headings, rows: cells.records().collect() };
        let table = format.read(&self.read(|db| self.taxpayer(db))?, &file)?;
        self.write(|tx| {
            tx.replace_tax_table(self.id, table.rows.iter().map(|(key, figures)| (key.as_str(), &figures.0)))?;
            tx.set_setting(self.id, EDITION, &table.edition)?;
            self.audit(tx, by, "tax_table_imported", &table.edition.version)
        })?;
        self.tax_table()
    }

    pub(crate) fn look_up_in_tax_table(&self, db: &Read, taxpayer: &Taxpayer, good: &Good) -> Result<Option<Values>> {
        if taxpayer.tax_table.is_none() {
            return Ok(None);
        }
        for key in self.table_format()?.keys_of(taxpayer, good) {
            if let Some(figures) = db.tax_table_row(self.id, &key)? {
                return Ok(Some(Values(figures)));
            }
        }
        Ok(None)
    }
}
