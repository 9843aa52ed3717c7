//! What the goods on the shelves cost.

use std::{cmp::Reverse, collections::BTreeMap};

use derive_new::new;
use sello_core::money::{Currency, Money};
use sello_runtime::{Error, Result, Store};

use crate::operator::Manager;

#[derive(Default)]
pub struct Holding {
    /// Those with stock.
    pub products: u32,
    pub cost: Money,
    /// At today's prices, with tax.
    pub retail: Money,
    /// Those of the products that have no cost.
    pub uncosted_products: u32,
}

pub struct StockValue {
    pub total: Holding,
    /// Dearest first.
    pub categories: Vec<(String, Holding)>,
    /// Those whose stock is below zero. They count as none.
    pub negative_products: u32,
    pub currency: Currency,
}

#[derive(new)]
pub struct Valuation {
    store: Store,
}

impl Valuation {
    /// Archived products count too, as long as they have stock.
    pub fn now(&self, _: &Manager) -> Result<StockValue> {
        self.store.read_long(|db| {
            let mut total = Holding::default();
            let mut categories: BTreeMap<String, Holding> = BTreeMap::new();
            let mut negative_products = 0;
            db.walk_products(|product| {
                negative_products += u32::from(product.tracks_stock && product.stock.0 < 0);
                if !product.tracks_stock || product.stock.0 <= 0 {
                    return Ok(());
                }
                let retail = product.price.and_then(|price| price.times(product.stock).ok()).unwrap_or_default();
                for holding in [&mut total, categories.entry(product.category).or_default()] {
                    holding.products += 1;
                    holding.uncosted_products += u32::from(product.cost.is_none());
                    holding.cost.increase_by(product.cost.map_or(Money::ZERO, |cost| cost.of(product.stock)))?;
                    holding.retail.increase_by(retail)?;
                }
                Ok::<_, Error>(())
            })?;
            let mut categories = Vec::from_iter(categories);
            categories.sort_by_key(|(_, holding)| Reverse((holding.cost, holding.retail)));
            Ok(StockValue { total, categories, negative_products, currency: db.profile()?.currency })
        })
    }
}
