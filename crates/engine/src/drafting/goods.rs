//! What a regime is told of the goods and the customer, and its checks of them.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    Invalid,
    document::Purpose,
    label, limits, message,
    money::{Money, Percent},
    sale::{Customer, Environment, Sale},
    text,
};
use sello_fiscal::{Good, Proposal, Regime, Registration, forms::Values};
use sello_ledger::{Cart, Product, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use super::registrar::Registrar;

/// The part of a document that can be corrected, besides the tenant's own details.
#[derive(Debug, Clone)]
pub struct Wording {
    /// One for each line.
    pub descriptions: Vec<String>,
    pub customer: Option<Customer>,
}

/// What a basket's item and a sale's line have in common.
struct GoodsLine<'a> {
    product_id: Option<Uuid>,
    scanned: Option<&'a String>,
    description: &'a str,
    tax: Percent,
}

#[derive(new)]
pub struct Goods {
    regime: &'static dyn Regime,
    registrar: Arc<Registrar>,
}

impl Wording {
    pub fn of(revision: &sello_ledger::Revision) -> Self {
        Self { descriptions: revision.descriptions.clone(), customer: revision.customer.clone() }
    }
}

impl Goods {
    /// Everything that keeps the regime from making a document of the cart.
    pub fn obstacles_to_cart(&self, db: &Read, cart: &Cart, total: Money, change: Money) -> Result<Vec<Invalid>> {
        let registration = self.registrar.registration(db)?;
        let lines = cart.items.iter().map(|item| GoodsLine {
            product_id: item.product_id,
            scanned: item.barcode.as_ref(),
            description: &item.description,
            tax: item.tax,
        });
        let goods = lines.map(|line| self.good(db, &registration, line)).collect::<Result<Vec<_>>>()?;
        let is_live = registration.environment == Environment::Production;
        let proposal = Proposal {
            purpose: if cart.customer.is_some() { Purpose::NamedSale } else { Purpose::Sale },
            goods: &goods,
            total,
            change,
            customer: cart.customer.as_ref(),
            is_first_live: is_live && !db.has_documents(Environment::Production)?,
        };
        Ok(self.registrar.obstacles(&registration, &proposal))
    }

    /// The checks of a sale, for another document or revision of one that stands.
    pub(crate) fn check_wording(&self, db: &Read, sale: &Sale, purpose: Purpose, wording: &Wording) -> Result<()> {
        let registration = self.registrar.registration(db)?;
        let proposal = Proposal {
            purpose,
            goods: &self.of_sale(db, &registration, sale, &wording.descriptions)?,
            total: sale.total,
            change: sale.change,
            customer: wording.customer.as_ref(),
            is_first_live: false,
        };
        Ok(Invalid::unless_none(self.registrar.obstacles(&registration, &proposal))?)
    }

    /// `descriptions` has one for each line.
    pub(crate) fn of_sale(
        &self,
        db: &Read,
        registration: &Registration,
        sale: &Sale,
        descriptions: &[String],
    ) -> Result<Vec<Good>> {
        let lines = sale.lines.iter().zip(descriptions).map(|(line, description)| GoodsLine {
            product_id: line.product_id,
            scanned: line.barcode.as_ref(),
            description,
            tax: line.tax,
        });
        lines.map(|line| self.good(db, registration, line)).collect()
    }

    fn good(&self, db: &Read, registration: &Registration, line: GoodsLine) -> Result<Good> {
        let mut good = Good::default();
        if let Some(id) = line.product_id
            && let Some(product) = db.product(id)?
        {
            // A pack's code does not name the unit that the line counts.
            good = Good { barcodes: db.unit_barcodes(id)?, ..good_of(product) };
        }
        good.description = line.description.to_owned();
        good.tax = line.tax;
        good.scanned = line.scanned.cloned();
        good.listed = self.row_in_tax_table(db, registration, &good)?;
        Ok(good)
    }

    fn row_in_tax_table(&self, db: &Read, registration: &Registration, good: &Good) -> Result<Option<Values>> {
        let (Some(_), Some(format)) = (&registration.tax_table, self.regime.rules().tax_table) else { return Ok(None) };
        for key in format.keys_of(registration, good) {
            if let Some(figures) = db.tax_table_row(&key)? {
                return Ok(Some(Values(figures)));
            }
        }
        Ok(None)
    }

    /// An empty tax id stands for no customer.
    pub fn customer_unless_blank(&self, typed: &Customer) -> Result<Option<Customer>> {
        if typed.tax_id.trim().is_empty() {
            return Ok(None);
        }
        Ok(Some(self.checked_customer(typed)?))
    }

    pub fn checked_customer(&self, typed: &Customer) -> Result<Customer> {
        let id_types = self.regime.rules().customer_form.id_types;
        let id_type = typed.id_type.trim().to_ascii_lowercase();
        if !id_type.is_empty() && id_types.iter().all(|known| known.value != id_type) {
            return Err(Error::invalid("invalid_tax_id", message!("id-type-unknown")));
        }
        Ok(self.regime.drafting().customer(Customer {
            name: text::optional(label!("noun-customer-name"), &typed.name, limits::NAME_CHARS)?,
            tax_id: typed.tax_id.clone(),
            address: text::optional(label!("noun-address"), &typed.address, limits::NOTE_CHARS)?,
            country: if id_type.is_empty() { String::new() } else { typed.country.trim().to_ascii_uppercase() },
            id_type,
        })?)
    }
}

/// The product as a regime sees it, apart from any sale and without its barcodes.
pub fn good_of(product: Product) -> Good {
    Good {
        description: product.name,
        tax: product.tax,
        sku: Some(product.sku),
        tax_profile: product.tax_profile,
        tax_codes: Values(product.tax_codes),
        ..Good::default()
    }
}
