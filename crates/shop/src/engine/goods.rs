//! What a regime is told of the goods and the customer, and its checks of them.

use sello_core::{
    Invalid,
    document::Purpose,
    limits,
    money::{Money, Percent},
    sale::{Customer, Environment, Sale},
    text,
};
use sello_fiscal::{Good, Offer, Taxpayer, forms::Values};
use sello_ledger::{Cart, Product, Read};
use uuid::Uuid;

use super::issue::Wording;
use crate::{Account, Result};

/// What a basket's item and a sale's line have in common.
struct Line<'a> {
    product_id: Option<Uuid>,
    scanned: Option<&'a String>,
    description: &'a str,
    tax: Percent,
}

impl Account {
    /// `descriptions` has one for each line.
    pub(crate) fn goods_sold(
        &self,
        db: &Read,
        taxpayer: &Taxpayer,
        sale: &Sale,
        descriptions: &[String],
    ) -> Result<Vec<Good>> {
        let lines = sale.lines.iter().zip(descriptions).map(|(line, description)| Line {
            product_id: line.product_id,
            scanned: line.barcode.as_ref(),
            description,
            tax: line.tax,
        });
        lines.map(|line| self.good(db, taxpayer, line)).collect()
    }

    fn good(&self, db: &Read, taxpayer: &Taxpayer, line: Line) -> Result<Good> {
        let product = line.product_id.map(|id| db.product(self.id, id)).transpose()?.flatten();
        let mut good = Good {
            description: line.description.to_owned(),
            tax: line.tax,
            barcodes: line.product_id.map(|id| db.barcodes(id)).transpose()?.unwrap_or_default(),
            scanned: line.scanned.cloned(),
            ..product.map(good_of).unwrap_or_default()
        };
        good.listed = self.look_up_in_tax_table(db, taxpayer, &good)?;
        Ok(good)
    }

    /// Everything that keeps the regime from making a document of the cart.
    pub(crate) fn obstacles_to_cart(
        &self,
        db: &Read,
        cart: &Cart,
        total: Money,
        change: Money,
    ) -> Result<Vec<Invalid>> {
        if self.regime.rules().forms.is_empty() {
            return Ok(Vec::new());
        }
        let taxpayer = self.taxpayer(db)?;
        let lines = cart.items.iter().map(|item| Line {
            product_id: item.product_id,
            scanned: item.barcode.as_ref(),
            description: &item.description,
            tax: item.tax,
        });
        let is_live = taxpayer.environment == Environment::Production;
        let offer = Offer {
            purpose: if cart.customer.is_some() { Purpose::NamedSale } else { Purpose::Sale },
            goods: &lines.map(|line| self.good(db, &taxpayer, line)).collect::<Result<Vec<_>>>()?,
            total,
            change,
            customer: cart.customer.as_ref(),
            is_first_live: is_live && !db.has_documents(self.id, Environment::Production)?,
        };
        Ok(self.obstacles(&taxpayer, &offer))
    }

    /// The checks of a sale, for another document or revision of one that stands.
    pub(super) fn check_wording(&self, db: &Read, sale: &Sale, purpose: Purpose, wording: &Wording) -> Result<()> {
        let taxpayer = self.taxpayer(db)?;
        let offer = Offer {
            purpose,
            goods: &self.goods_sold(db, &taxpayer, sale, &wording.descriptions)?,
            total: sale.total,
            change: sale.change,
            customer: wording.customer.as_ref(),
            is_first_live: false,
        };
        Ok(Invalid::unless_none(self.obstacles(&taxpayer, &offer))?)
    }

    fn obstacles(&self, taxpayer: &Taxpayer, offer: &Offer) -> Vec<Invalid> {
        let mut obstacles = self.regime.obstacles(taxpayer, offer, self.now());
        if let Some(missing) = obstacles.iter_mut().find(|obstacle| obstacle.code == "certificate_missing")
            && let Some(locked) = self.services.vault.lock_trouble()
        {
            *missing = locked;
        }
        obstacles
    }

    /// An empty tax id stands for no customer.
    pub(crate) fn customer_unless_blank(&self, typed: &Customer) -> Result<Option<Customer>> {
        if typed.tax_id.trim().is_empty() { Ok(None) } else { self.checked_customer(typed).map(Some) }
    }

    pub(crate) fn checked_customer(&self, typed: &Customer) -> Result<Customer> {
        let id_types = self.regime.rules().customer_form.id_types;
        let id_type = typed.id_type.trim().to_ascii_lowercase();
        if !id_type.is_empty() && id_types.iter().all(|known| known.value != id_type) {
            return Err(Invalid::new("invalid_tax_id", "This shop's tax regime has no such type of id.").into());
        }
        Ok(self.regime.customer(Customer {
            name: text::optional("customer's name", &typed.name, limits::NAME_CHARS)?,
            tax_id: typed.tax_id.clone(),
            address: text::optional("address", &typed.address, limits::NOTE_CHARS)?,
            country: if id_type.is_empty() { String::new() } else { typed.country.trim().to_ascii_uppercase() },
            id_type,
        })?)
    }
}

/// The product as a regime sees it, apart from any sale and without its barcodes.
pub(crate) fn good_of(product: Product) -> Good {
    Good {
        description: product.name,
        tax: product.tax,
        sku: Some(product.sku),
        tax_profile: product.tax_profile,
        tax_codes: Values(product.tax_codes),
        ..Good::default()
    }
}
