//! Gives the demo shop a little of each thing that a till can sell, so that a newcomer meets them.

use sello_core::{
    Message,
    actor::Agent,
    balance::BalanceEvent,
    barcode,
    extras::{Choice, ExtraSet},
    label,
    money::{Money, Quantity},
    offers::{Deal, Schedule, Terms},
};
use sello_ledger::{
    BalanceMovement, ListedCustomer, MovementKind, Offer, PersonalDetails, Product, StockMovement, Supplier, Targets,
    Time, Variant, Write,
};
use sello_runtime::{Error, Host, Result};

use crate::{
    catalogue::shelves::{CategoryLook, Colour, set_favourites, set_looks},
    lookup::find_product,
    till_rules::TillRules,
};

/// GS1 keeps 952 for demonstrations, so these barcodes are on no real product.
const BARCODE_PREFIX: &str = "9520000";
const SIX_PACK_PREFIX: &str = "9520006";

const COFFEES: [&str; 2] = ["10041", "10042"];
const LATTE: &str = "10042";
const MUFFINS: [&str; 2] = ["10043", "10044"];
const GINGER_BEER: &str = "10045";
const T_SHIRT: &str = "10046";
const FIRST_VARIANT_SKU: u32 = 10_047;
const FAVOURITES: [&str; 16] = [
    "10041", "10042", "10043", "10044", "10001", "10002", "10009", "10010", "10003", "10004", "10005", "10015",
    "10031", "10045", "10046", "10040",
];
/// Each with the categories that it brings.
const SUPPLIERS: [(&str, &[&str]); 2] =
    [("Demo Farms", &["Fruit & veg", "Dairy & eggs"]), ("Demo Wholesale", &["Pantry", "Drinks", "Household"])];
/// So that the reorder list has something on it.
const RUNNING_LOW: [&str; 3] = ["10007", "10008", "10039"];
const CATEGORIES: [(&str, Colour); 8] = [
    ("Café", Colour::Brown),
    ("Bakery", Colour::Orange),
    ("Fruit & veg", Colour::Green),
    ("Dairy & eggs", Colour::Yellow),
    ("Pantry", Colour::Red),
    ("Drinks", Colour::Blue),
    ("Household", Colour::Teal),
    ("Clothes", Colour::Purple),
];

/// The catalogue is there already.
pub(super) fn furnish(tx: &Write, host: &(dyn Host + 'static)) -> Result<()> {
    add_t_shirts(tx, host)?;
    add_extras(tx, host)?;
    add_offers(tx, host)?;
    add_customers(tx, host)?;
    add_suppliers(tx, host)?;
    let can = product(tx, GINGER_BEER)?;
    let six_pack = barcode_of(SIX_PACK_PREFIX, &can);
    tx.add_barcode(can.id, &six_pack)?;
    tx.set_pack(can.id, &six_pack, 6)?;
    set_looks(tx, &CATEGORIES.map(|(name, colour)| CategoryLook { name: name.into(), colour: Some(colour) }))?;
    set_favourites(tx, &targets(tx, &FAVOURITES)?.products)?;
    TillRules { sells_gift_cards: Some(true), offers_whatsapp: Some(true), ..TillRules::default() }.save(tx)
}

pub(super) fn shelve(tx: &Write, product: &Product, at: Time) -> Result<()> {
    tx.save_product(product, at)?;
    if !product.tracks_stock {
        return Ok(());
    }
    if !product.by_weight {
        tx.add_barcode(product.id, &barcode_of(BARCODE_PREFIX, product))?;
    }
    let count = StockMovement::new(MovementKind::Count, product.stock, Message::verbatim(""), &Agent::Sello.into(), at);
    Ok(tx.add_stock_movement(product.id, &count)?)
}

fn barcode_of(prefix: &str, product: &Product) -> String {
    let digits = format!("{prefix}{}", product.sku);
    format!("{digits}{}", barcode::check_digit(&digits))
}

fn product(tx: &Write, sku: &str) -> Result<Product> {
    tx.product_by_sku(sku)?.ok_or(Error::NotFound(label!("noun-product")))
}

fn targets(tx: &Write, skus: &[&str]) -> Result<Targets> {
    let products = skus.iter().map(|sku| Ok(product(tx, sku)?.id)).collect::<Result<_>>()?;
    Ok(Targets { products, categories: Vec::new() })
}

fn add_suppliers(tx: &Write, host: &(dyn Host + 'static)) -> Result<()> {
    let now = host.clocks().system;
    for (name, categories) in SUPPLIERS {
        let supplier = Supplier { id: host.new_id()?, name: name.into(), ..Supplier::default() };
        tx.save_supplier(&supplier)?;
        for category in categories {
            for id in tx.product_ids(Some(category), None)? {
                tx.save_product(&Product { supplier_id: Some(supplier.id), ..find_product(tx, id)? }, now)?;
            }
        }
    }
    for sku in RUNNING_LOW {
        let low = product(tx, sku)?;
        tx.save_product(&Product { low_stock: low.stock, full_stock: low.stock.times(2)?, ..low }, now)?;
    }
    Ok(())
}

fn add_t_shirts(tx: &Write, host: &(dyn Host + 'static)) -> Result<()> {
    let parent = product(tx, T_SHIRT)?;
    let grid = ["S", "M", "L"].into_iter().flat_map(|size| ["White", "Navy"].map(|colour| (size, colour)));
    for ((size, colour), sku) in grid.zip(FIRST_VARIANT_SKU..) {
        let variant = Product {
            id: host.new_id()?,
            sku: sku.to_string(),
            name: format!("{} {size} / {colour}", parent.name),
            tracks_stock: true,
            stock: Quantity::ONE.times(5)?,
            ..parent.clone()
        };
        shelve(tx, &variant, host.clocks().system)?;
        let options = [("Size".into(), size.into()), ("Colour".into(), colour.into())].into();
        tx.set_variant(variant.id, &Variant { parent_id: parent.id, options })?;
    }
    Ok(())
}

fn add_extras(tx: &Write, host: &(dyn Host + 'static)) -> Result<()> {
    let choices = |choices: [(&str, i64); 3]| {
        choices.map(|(name, price)| Choice { name: name.into(), price: Money(price) }).into()
    };
    let milks = choices([("Whole milk", 0), ("Skimmed milk", 0), ("Oat milk", 40)]);
    let milk = ExtraSet { id: host.new_id()?, name: "Milk".into(), min: 1, max: 1, choices: milks };
    tx.save_rule(&milk, &targets(tx, &[LATTE])?)?;
    let additions = choices([("Extra shot", 60), ("Vanilla", 30), ("Decaf", 0)]);
    let extras = ExtraSet { id: host.new_id()?, name: "Extras".into(), min: 0, max: 3, choices: additions };
    Ok(tx.save_rule(&extras, &targets(tx, &COFFEES)?)?)
}

fn add_offers(tx: &Write, host: &(dyn Host + 'static)) -> Result<()> {
    let offers: [(&str, Deal, &[&str]); 2] = [
        ("Muffins 3 for 2", Deal::MultiBuy { buy: 3, pay: 2 }, &MUFFINS),
        ("6 ginger beers for 6.00", Deal::Bundle { quantity: 6, price: Money(600) }, &[GINGER_BEER]),
    ];
    for (name, deal, skus) in offers {
        let terms = Terms { id: host.new_id()?, name: name.into(), deal };
        tx.save_rule(&Offer { terms, schedule: Schedule::default() }, &targets(tx, skus)?)?;
    }
    Ok(())
}

fn add_customers(tx: &Write, host: &(dyn Host + 'static)) -> Result<()> {
    for (name, limit, owed) in [("Example Bookshop", 10_000, 1_250), ("Example Dental Clinic", 5_000, 0)] {
        let details = PersonalDetails { name: name.into(), ..PersonalDetails::default() };
        let customer = ListedCustomer { id: host.new_id()?, credit_limit: Money(limit), is_erased: false, details };
        tx.save_customer(&customer)?;
        if owed > 0 {
            let at = host.clocks().system;
            let debt = BalanceMovement::new(
                host.new_id()?,
                customer.id,
                BalanceEvent::Opening,
                Money(-owed),
                &Agent::Sello.into(),
                at,
            );
            tx.add_balance_movement(&debt)?;
        }
    }
    Ok(())
}
