//! What a regime is told of the goods and the customer, and its checks of them.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    Invalid,
    document::Purpose,
    label, limits, message,
    money::{Money, Percent},
    sale::{Customer, Environment, GoodsUse, Sale},
    text,
};
use sello_fiscal::{Good, Proposal, Regime, Registration, forms::Values};
use sello_ledger::{Cart, PersonalDetails, Product, Read};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use super::registrar::{Registrar, goods_invoices_off, goods_invoicing};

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
        let customer = match self.buyer_of(db, cart) {
            Err(Error::Invalid(obstacle)) => return Ok(vec![obstacle]),
            buyer => buyer?,
        };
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
            purpose: purpose_of(cart),
            goods: &goods,
            total,
            change,
            customer: customer.as_ref(),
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
        if self.regime.rules().states_products
            && let Some(id) = line.product_id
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

    /// Whom the cart's document names. It is `Invalid` if that is a company which cannot be invoiced.
    pub fn buyer_of(&self, db: &Read, cart: &Cart) -> Result<Option<Customer>> {
        let Some(goods_use) = cart.company_invoice else { return Ok(cart.customer.clone()) };
        let invoicing = goods_invoicing(db, self.regime)?.ok_or_else(goods_invoices_off)?;
        let id =
            cart.customer_id.ok_or(Error::invalid("customer_needed", message!("company-needs-listed-customer")))?;
        let buyer = Customer { resells: goods_use == GoodsUse::Resale, ..self.listed_customer(db, id)? };
        invoicing.check_company(&self.registrar.registration(db)?, &buyer)?;
        Ok(Some(buyer))
    }

    /// It is `Invalid` unless the list has a tax id for them that the regime takes.
    pub(crate) fn listed_customer(&self, db: &Read, id: Uuid) -> Result<Customer> {
        let PersonalDetails { name, tax_id, state_registration, address, .. } =
            db.customer(id)?.unwrap_or_default().details;
        if tax_id.is_empty() {
            return Err(Error::invalid("customer_needed", message!("listed-customer-lacks-tax-id", name = name)));
        }
        self.checked_customer(&Customer { name, tax_id, address, state_registration, ..Customer::default() })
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
            state_registration: text::optional(
                label!("noun-state-registration"),
                &typed.state_registration,
                limits::CODE_CHARS,
            )?,
            resells: typed.resells,
        })?)
    }
}

/// Which document the cart's sale gets.
pub fn purpose_of(cart: &Cart) -> Purpose {
    match (cart.company_invoice, &cart.customer) {
        (Some(_), _) => Purpose::CompanyInvoice,
        (None, Some(_)) => Purpose::NamedSale,
        (None, None) => Purpose::Sale,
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
