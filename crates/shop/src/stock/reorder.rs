//! What is running low, and how much of it to order from whom.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use chrono::Days;
use derive_new::new;
use sello_catalogue::{Sheet, Value};
use sello_core::{
    message,
    money::{Currency, Money, Quantity},
    text,
};
use sello_ledger::{Dimension, Period, Product, SoldAs, Supplier, TenantProfile};
use sello_receipt::Block;
use sello_runtime::{Clock, Error, Result, Store};
use uuid::Uuid;

use crate::{digest::Digest, operator::Manager, printing::preview::a4_pdf};

/// Without a full-stock level, an order covers this many days at the rate of the last as many.
const DAYS_COVERED: u64 = 14;
const HEADINGS: &str =
    "supplier supplier_code sku barcode name unit stock low_stock sold_in_14_days quantity unit_cost total";

#[derive(Clone, Copy)]
pub enum WantedSupplier {
    All,
    /// With `None`, the products that have none.
    One(Option<Uuid>),
}

pub struct SupplierOrder {
    pub supplier: Option<Supplier>,
    /// By name.
    pub lines: Vec<OrderLine>,
    /// Of the lines that have a cost.
    pub cost: Money,
    pub currency: Currency,
}

pub struct OrderLine {
    pub product: Product,
    pub barcode: String,
    pub sold: Quantity,
    pub quantity: Quantity,
}

#[derive(new)]
pub struct Reordering {
    store: Store,
    clock: Arc<Clock>,
    digest: Arc<Digest>,
}

impl OrderLine {
    pub fn cost(&self) -> Option<Money> {
        self.product.cost.map(|cost| cost.of(self.quantity))
    }
}

/// Whole units or kilos, and enough to lift the product above its low-stock level.
fn to_order(product: &Product, sold: Quantity) -> Quantity {
    let low = product.low_stock.0;
    let wanted = if product.full_stock.0 > low { product.full_stock.0 } else { low + sold.0.max(Quantity::ONE.0) };
    let lacking = (wanted - product.stock.0.max(0)).max(1);
    Quantity(lacking.unsigned_abs().next_multiple_of(Quantity::ONE.0.unsigned_abs()) as i64)
}

impl Reordering {
    /// By supplier's name, and last the products that have none.
    pub fn orders(&self, wanted: WantedSupplier, _: &Manager) -> Result<Vec<SupplierOrder>> {
        self.digest.catch_up()?;
        self.store.read_long(|db| {
            let profile = db.profile()?;
            let to = self.clock.now().with_timezone(&profile.time_zone).date_naive();
            let period = Period { environment: profile.environment, from: to - Days::new(DAYS_COVERED - 1), to };
            let mut sold = HashMap::new();
            for total in db.totals(period, Dimension::Product)? {
                if let SoldAs::Product(id) = SoldAs::from_key(&total.key) {
                    sold.insert(id, total.figures.quantity);
                }
            }
            let mut by_supplier: BTreeMap<Option<Uuid>, Vec<OrderLine>> = BTreeMap::new();
            db.walk_products(|product| {
                let is_wanted = !matches!(wanted, WantedSupplier::One(id) if id != product.supplier_id);
                if is_wanted && product.is_low() && !product.archived {
                    let sold = sold.get(&product.id).copied().unwrap_or(Quantity(0));
                    let barcode = db.unit_barcodes(product.id)?.into_iter().next().unwrap_or_default();
                    let line = OrderLine { quantity: to_order(&product, sold), product, barcode, sold };
                    by_supplier.entry(line.product.supplier_id).or_default().push(line);
                }
                Ok::<_, Error>(())
            })?;
            let mut orders = Vec::new();
            for (id, mut lines) in by_supplier {
                lines.sort_by_cached_key(|line| text::fold(&line.product.name));
                let supplier = id.map(|id| db.supplier(id)).transpose()?.flatten();
                let cost = Money::sum(lines.iter().filter_map(OrderLine::cost))?;
                orders.push(SupplierOrder { supplier, lines, cost, currency: profile.currency });
            }
            orders.sort_by_cached_key(|order| (order.supplier.is_none(), text::fold(order.supplier_name())));
            Ok(orders)
        })
    }

    /// Once the goods have come, the same file opens their goods receipt.
    pub fn spreadsheet(&self, wanted: WantedSupplier, by: &Manager) -> Result<Sheet> {
        let orders = self.orders(wanted, by)?;
        let rows = orders.iter().flat_map(|order| order.lines.iter().map(|line| order.row(line))).collect();
        Ok(Sheet { headings: HEADINGS.split(' ').map(String::from).collect(), rows })
    }

    /// For the supplier, and so without costs.
    pub fn pdf(&self, wanted: WantedSupplier, by: &Manager) -> Result<Vec<u8>> {
        let profile = self.store.read(|db| Ok(db.profile()?))?;
        let today = self.clock.now().with_timezone(&profile.time_zone).format(profile.language.date_format());
        let title = message!("reorder-title").render(profile.language);
        let mut blocks = vec![
            Block::Title(title.clone()),
            Block::Centred(format!("{} {}", profile.issuer.name, profile.issuer.tax_id)),
            Block::Centred(profile.issuer.address.clone()),
            Block::Centred(today.to_string()),
        ];
        for order in self.orders(wanted, by)? {
            blocks.extend(order.blocks(&profile));
        }
        a4_pdf(&title, &blocks)
    }
}

impl SupplierOrder {
    fn supplier_name(&self) -> &str {
        self.supplier.as_ref().map_or("", |supplier| &supplier.name)
    }

    fn row(&self, line: &OrderLine) -> Vec<Value> {
        let OrderLine { product, barcode, sold, quantity } = line;
        // Without it, the size of the supplier's box would be applied to these units.
        let unit = if product.by_weight { "kg" } else { "piece" };
        let texts = [self.supplier_name(), &product.supplier_code, &product.sku, barcode, &product.name, unit];
        let quantities = [&product.stock, &product.low_stock, sold, quantity].map(Quantity::to_string);
        let costs =
            [product.cost.map(|cost| cost.show(self.currency)), line.cost().map(|cost| self.currency.show(cost))];
        let numbers = quantities.into_iter().chain(costs.map(Option::unwrap_or_default)).map(Value::Number);
        texts.map(|text| Value::Text(text.into())).into_iter().chain(numbers).collect()
    }

    fn blocks(&self, TenantProfile { language, .. }: &TenantProfile) -> Vec<Block> {
        let name = match &self.supplier {
            Some(Supplier { name, phone, email, .. }) => format!("{name}  {phone}  {email}"),
            None => message!("reorder-no-supplier").render(*language),
        };
        let cells = |code: &str, barcode: &str, quantity: &str| format!("{code:>16} {barcode:>14} {quantity:>10}");
        let [code, barcode, quantity] =
            [message!("heading-code"), message!("heading-barcode"), message!("heading-quantity")]
                .map(|it| it.render(*language));
        let headings = Block::Pair(message!("heading-item").render(*language), cells(&code, &barcode, &quantity));
        let mut blocks = vec![Block::Gap, Block::Strong(name.trim().into()), headings, Block::Rule];
        for OrderLine { product, barcode, quantity, .. } in &self.lines {
            let quantity = language.number(&quantity.to_string()) + if product.by_weight { " kg" } else { "" };
            blocks.push(Block::Pair(product.name.clone(), cells(&product.supplier_code, barcode, &quantity)));
        }
        blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_order_fills_the_shelf_or_covers_a_fortnight() {
        for (stock, low, full, sold, right) in
            [(2.0, 5, 24, 100, 22), (2.0, 5, 0, 10, 13), (-3.0, 0, 0, 0, 1), (5.0, 5, 3, 0, 1), (0.4, 2, 10, 0, 10)]
        {
            let product = Product {
                stock: Quantity((stock * 1_000.0) as i64),
                low_stock: Quantity(low * 1_000),
                full_stock: Quantity(full * 1_000),
                ..Product::blank(Uuid::nil())
            };
            assert_eq!(to_order(&product, Quantity(sold * 1_000)), Quantity(right * 1_000), "{product:?}");
        }
    }
}
