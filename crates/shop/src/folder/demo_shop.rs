//! A small grocer's to try the till with.

use sello_core::{
    cost::Cost,
    language::Language,
    money::{Currency, Quantity},
    number::Number,
    sale::{Environment, Issuer},
};
use sello_fiscal::demo;
use sello_ledger::{FolderWrite, Product};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use crate::{
    charges::terminals::Terminal,
    folder::{
        demo_trade::{self, shelve},
        founding::NewTenant,
    },
    lookup::find_till,
    services::Services,
};

/// SKU, category, name, price, cost, tax rate, stock (0 if it is not counted), and a mark for goods sold by weight.
const CATALOGUE: &str = include_str!("demo_catalogue.txt");

const DEMO_TENANT: &str = "demo_tenant";

/// Returns the demo shop's id, and creates it unless the folder has it already.
pub(super) fn find_or_found(folder: &FolderWrite, services: &Services, language: Language) -> Result<Uuid> {
    if let Some(id) = folder.setting(DEMO_TENANT)? {
        return Ok(id);
    }
    let new = NewTenant {
        issuer: Issuer {
            name: "Corner Market".into(),
            tax_id: "DEMO-000001".into(),
            address: "12 Example Street, Madrid".into(),
        },
        regime: demo::NAME.into(),
        environment: Environment::Sandbox,
        time_zone: "Europe/Madrid".into(),
        language,
    };
    let tx = new.found(folder, services)?;
    for row in CATALOGUE.lines() {
        shelve(&tx, &demo_product(services.host.new_id()?, row)?, services.host.clocks().system)?;
    }
    demo_trade::furnish(&tx, &*services.host)?;
    Terminal::for_practice().save(&tx, find_till(&tx, None)?.id)?;
    folder.set_setting(DEMO_TENANT, &tx.tenant_id())?;
    Ok(tx.tenant_id())
}

fn demo_product(id: Uuid, row: &str) -> Result<Product> {
    let fields: Vec<&str> = row.split('|').collect();
    let [sku, category, name, price, cost, tax, stock, by_weight @ ..] = fields.as_slice() else {
        return Err(Error::internal(format!("The demo catalogue has a short row: {row}")));
    };
    Ok(Product {
        sku: (*sku).into(),
        name: (*name).into(),
        category: (*category).into(),
        price: Some(Currency::EUR.amount(price.parse()?)?),
        cost: Some(Cost::read(cost.parse()?, Currency::EUR)?),
        tax: tax.parse::<Number>()?.try_into()?,
        by_weight: !by_weight.is_empty(),
        tracks_stock: *stock != "0",
        stock: Quantity::of_stock(stock.parse()?)?,
        ..Product::blank(id)
    })
}
