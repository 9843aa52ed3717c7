//! The demo shop, and the controls of the authority that it practises with.

use std::sync::Arc;

use sello_core::{
    barcode,
    language::Language,
    money::{Currency, Quantity},
    number::Number,
    sale::{Environment, Issuer},
};
use sello_demo_authority::{Faults, Issued};
use sello_fiscal::{Credentials, demo};
use sello_ledger::{MovementKind, Product, StockMovement};
use uuid::Uuid;

use crate::{Account, Error, NewTenant, Result, Shop, shop::Services};

/// SKU, category, name, price, tax rate, stock, and a mark for goods sold by weight.
const CATALOGUE: &str = include_str!("demo_catalogue.txt");
/// GS1 keeps 952 for demonstrations, so these barcodes are on no real product.
const BARCODE_PREFIX: &str = "9520000";
const DEMO_TENANT: &str = "demo_tenant";

fn demo_product(id: Uuid, row: &str) -> Result<Product> {
    let fields: Vec<&str> = row.split('|').collect();
    let [sku, category, name, price, tax, stock, by_weight @ ..] = fields.as_slice() else {
        return Err(Error::internal(format!("The demo catalogue has a short row: {row}")));
    };
    Ok(Product {
        sku: (*sku).into(),
        name: (*name).into(),
        category: (*category).into(),
        price: Some(Currency::EUR.amount(price.parse()?)?),
        tax: tax.parse::<Number>()?.try_into()?,
        by_weight: !by_weight.is_empty(),
        stock: Quantity::to_sell(stock.parse()?)?,
        ..Product::blank(id)
    })
}

impl Shop {
    /// Creates the demo shop, unless the folder has it already.
    pub fn demo_shop(&self, language: Language) -> Result<Arc<Account>> {
        let host = &self.services.host;
        self.services.vault.prepare()?;
        let id = self.ledger().write(|tx| {
            if let Some(id) = tx.setting(Uuid::nil(), DEMO_TENANT)? {
                return Ok(id);
            }
            let issuer = Issuer {
                name: "Corner Market".into(),
                tax_id: "DEMO-000001".into(),
                address: "12 Example Street, Madrid".into(),
            };
            let new = NewTenant {
                issuer,
                regime: demo::NAME.into(),
                environment: Environment::Sandbox,
                time_zone: "Europe/Madrid".into(),
                language,
            };
            let id = self.create_tenant(tx, &new)?;
            for row in CATALOGUE.lines() {
                let product = demo_product(host.new_id()?, row)?;
                let digits = format!("{BARCODE_PREFIX}{}", product.sku);
                tx.save_product(id, &product)?;
                if !product.by_weight {
                    tx.add_barcode(id, product.id, &format!("{digits}{}", barcode::check_digit(&digits)))?;
                }
                let (kind, made_by, at) = (MovementKind::Count, "Sello".into(), host.clocks().system);
                tx.add_stock_movement(
                    product.id,
                    &StockMovement { kind, change: product.stock, note: String::new(), made_by, at },
                )?;
            }
            tx.set_setting(Uuid::nil(), DEMO_TENANT, &id)?;
            Ok::<_, Error>(id)
        })?;
        self.account(id)
    }
}

impl Services {
    /// Has the demo authority issue a secret, and returns it sealed.
    pub(crate) fn enrol_with_demo_authority(&self, tenant_id: Uuid) -> Result<Vec<u8>> {
        let secret = self.host.new_secret("demo_")?;
        let credentials = Credentials([(demo::SECRET.to_owned(), secret.clone())].into());
        let sealed = self.vault.seal(tenant_id, &serde_json::to_vec(&credentials)?)?;
        self.demo_authority.enrol(tenant_id, &secret, &self.host.random()?)?;
        Ok(sealed)
    }
}

impl Account {
    fn demo_authority(&self) -> Result<&sello_demo_authority::Authority> {
        let is_demo = self.regime.rules().name == demo::NAME;
        is_demo.then_some(&*self.services.demo_authority).ok_or(Error::NotFound("demo authority for this shop"))
    }

    pub fn demo_faults(&self) -> Result<Faults> {
        Ok(self.demo_authority()?.faults(self.id)?)
    }

    pub async fn set_demo_faults(self: &Arc<Self>, faults: &Faults) -> Result<()> {
        if let Some(complaint) = faults.complaint() {
            return Err(Error::invalid("invalid_faults", complaint));
        }
        self.demo_authority()?.set_faults(self.id, faults)?;
        self.announce();
        self.probe_now().await;
        Ok(())
    }

    pub fn demo_stamps(&self) -> Result<Vec<Issued>> {
        Ok(self.demo_authority()?.issued(self.id, self.services.host.clocks().system)?)
    }

    /// The new secret goes straight into the vault; nobody sees it.
    pub async fn renew_demo_credentials(self: &Arc<Self>, by: &str) -> Result<()> {
        self.demo_authority()?;
        self.services.vault.prepare()?;
        self.store_credentials(by, || self.services.enrol_with_demo_authority(self.id)).await
    }
}
