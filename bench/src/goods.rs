//! An invented catalogue, and orders from it.

use std::{path::Path, sync::Arc};

use anyhow::{Result, ensure};
use sello_api::wire;
use sello_core::sale::{Environment, Issuer};
use sello_shop::{DataFolder, FolderPath, ImportOptions, Manager, NewTenant, Tenant};
use serde_json::{Value, json};

/// What a shop sells in the ordinary run of things.
pub const RANGE: usize = 2_000;
pub const OFFERS: usize = 200;
const KINDS: [&str; 20] = [
    "Coffee",
    "Tea",
    "Bread",
    "Cheese",
    "Olive oil",
    "Rice",
    "Pasta",
    "Soap",
    "Honey",
    "Yoghurt",
    "Juice",
    "Biscuits",
    "Flour",
    "Chocolate",
    "Beans",
    "Tomatoes",
    "Wine",
    "Butter",
    "Crème brûlée",
    "Shampoo",
];
const STYLES: [&str; 7] = ["organic", "classic", "family pack", "light", "smoked", "extra fine", "village"];

pub fn barcode(product: usize) -> String {
    let digits = format!("952{product:09}");
    let sum: usize = digits.bytes().zip([1, 3].iter().cycle()).map(|(digit, by)| usize::from(digit - b'0') * by).sum();
    format!("{digits}{}", (10 - sum % 10) % 10)
}

pub fn name(product: usize) -> String {
    format!("{} {} {} g", KINDS[product % KINDS.len()], STYLES[product % STYLES.len()], 100 + product / 140)
}

/// As a CSV file, with every price raised by `extra_cents`.
pub fn list(products: usize, extra_cents: usize) -> String {
    let rows = (0..products).map(|at| {
        let (cents, tax, category) = (50 + at * 37 % 900 + extra_cents, [4, 10, 21][at % 3], KINDS[at % 10]);
        format!("P{at},{},{},{}.{:02},{tax},{category}\n", name(at), barcode(at), cents / 100, cents % 100)
    });
    ["sku,name,barcode,price,tax_percent,category\n".to_owned()].into_iter().chain(rows).collect()
}

/// For another process to open.
pub async fn found_shop_in(data: &Path, products: usize) -> Result<()> {
    let parts = sello_shop::Parts::at(&FolderPath::at(Some(data.into()))?, None).await?;
    found_shop(&sello_shop::open_parts(parts)?.0, products)?;
    Ok(())
}

pub fn found_shop(folder: &DataFolder, products: usize) -> Result<Arc<Tenant>> {
    let tenant = folder.add_tenant(&NewTenant {
        issuer: Issuer { name: "Corner Market".into(), tax_id: "B00000000".into(), address: "1 Market Street".into() },
        regime: "demo".into(),
        environment: Environment::Sandbox,
        time_zone: "Europe/Madrid".into(),
        language: Default::default(),
    })?;
    stock(&tenant, list(products, 0))?;
    add_offers(&tenant, products)?;
    Ok(tenant)
}

pub fn stock(tenant: &Tenant, list: String) -> Result<()> {
    let report = tenant.importer.import(list.into_bytes(), &ImportOptions::default(), &Manager::command_line())?;
    ensure!(report.added > 0 && report.problem_count == 0, "the catalogue was not imported");
    Ok(())
}

/// One for each category, and the rest for ten products each. Programs' orders take no part in them.
fn add_offers(tenant: &Tenant, products: usize) -> Result<()> {
    for at in 0..OFFERS.min(products / 10) {
        let name = format!("Offer {at}");
        let skus: Vec<String> = (0..10).map(|step| format!("P{}", step * (products / 10) + at)).collect();
        let offer = match KINDS[..10].get(at) {
            Some(category) => json!({"name": name, "kind": "percent", "percent": "5", "categories": [category]}),
            None => json!({"name": name, "kind": "multi_buy", "buy": "3", "pay": "2", "skus": skus}),
        };
        let offer = serde_json::from_value::<wire::offers::NewOffer>(offer)?.into();
        tenant.offers.save(None, &offer, &Manager::command_line())?;
    }
    Ok(())
}

/// Five different products, paid in cash.
pub fn order(dice: &mut fastrand::Rng) -> Value {
    let items: Vec<_> = (0..5).map(|line| json!({"barcode": barcode(dice.usize(..RANGE / 5) * 5 + line)})).collect();
    json!({"items": items, "payments": [{"method": "cash", "amount": "50.00"}]})
}
