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
            if taxpayer.tax_table.is_some() {
                db.walk_products(self.id, |product| {
                    if !product.archived
                        && let Some(key) = format.keys_of(&taxpayer, &good_of(product)).first()
                    {
                        unlisted_products += usize::from(db.tax_table_row(self.id, key)?.is_none());
                    }
                    Ok::<_, Error>(())
                })?;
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
        let _only_one = self.turn_for_long_job()?;
        let ledger = &self.services.ledger;
        ledger.write_in_steps(|tx| tx.trim_unused_tax_tables(self.id))?;
        let mut rows = table.rows.iter();
        ledger.write_in_steps(|tx| {
            let Some((key, figures)) = rows.next() else { return Ok(false) };
            tx.add_to_next_tax_table(self.id, key, &figures.0).map(|()| true)
        })?;
        self.write(|tx| {
            tx.switch_to_next_tax_table(self.id)?;
            tx.set_setting(self.id, EDITION, &table.edition)?;
            self.audit(tx, by, "tax_table_imported", &table.edition.version)
        })?;
        ledger.write_in_steps(|tx| tx.trim_unused_tax_tables(self.id))?;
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
