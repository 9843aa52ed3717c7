//! Wires the stock room's owners together. It has no use case of its own.

use std::sync::Arc;

use sello_engine::Registrar;
use sello_fiscal::Regime;
use sello_runtime::{Clock, Host, Store};

use crate::{
    catalogue::staging::Staging,
    digest::Digest,
    stock::{
        counting::Counting, deliveries::Deliveries, delivery_files::DeliveryFiles, delivery_lines::DeliveryLines,
        labels::Labels, movements::StockMovements, new_products::DeliveredProducts, reorder::Reordering,
        stocktake_files::StocktakeFiles, stocktakes::Stocktakes, value::Valuation,
    },
};

pub struct StockRoom {
    pub movements: StockMovements,
    pub deliveries: Deliveries,
    pub delivery_lines: DeliveryLines,
    pub delivery_files: DeliveryFiles,
    pub delivered_products: DeliveredProducts,
    pub stocktakes: Stocktakes,
    pub counting: Counting,
    pub stocktake_files: StocktakeFiles,
    pub valuation: Valuation,
    pub reordering: Reordering,
    pub labels: Labels,
}

impl StockRoom {
    pub(crate) fn new(
        regime: &'static dyn Regime,
        store: &Store,
        clock: &Arc<Clock>,
        host: &Arc<dyn Host>,
        registrar: &Arc<Registrar>,
        staging: &Arc<Staging>,
        digest: &Arc<Digest>,
    ) -> Self {
        Self {
            movements: StockMovements::new(store.clone()),
            deliveries: Deliveries::new(store.clone(), clock.clone(), host.clone(), staging.clone()),
            delivery_lines: DeliveryLines::new(store.clone()),
            delivery_files: DeliveryFiles::new(regime, store.clone(), registrar.clone()),
            delivered_products: DeliveredProducts::new(store.clone(), host.clone(), staging.clone()),
            stocktakes: Stocktakes::new(store.clone(), staging.clone()),
            counting: Counting::new(store.clone()),
            stocktake_files: StocktakeFiles::new(store.clone(), clock.clone()),
            valuation: Valuation::new(store.clone()),
            reordering: Reordering::new(store.clone(), clock.clone(), digest.clone()),
            labels: Labels::new(store.clone()),
        }
    }
}
