//! How the Sell screen lays the catalogue out: its favourites, and the order and colours of its categories.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use chrono::Days;
use derive_new::new;
use sello_core::{limits, message, text};
use sello_ledger::{Dimension, Period, Product, Read, SoldAs, Time, Write};
use sello_runtime::{Clock, Error, Result, Store};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    catalogue::{details::ProductDetails, product_change::checked_category},
    digest::Digest,
    lookup::find_product,
    operator::{Manager, Operator},
};

const CATEGORY_LOOKS: &str = "category_looks";
const FAVOURITES: &str = "favourites";
/// One screenful.
const BEST_SELLERS: usize = 20;
const BEST_SELLERS_DAYS: u64 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Lime,
    Green,
    Teal,
    Blue,
    Indigo,
    Purple,
    Pink,
    Brown,
    Grey,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CategoryLook {
    pub name: String,
    pub colour: Option<Colour>,
}

#[derive(Debug)]
pub struct Category {
    pub name: String,
    /// Those for sale.
    pub products: u32,
    pub colour: Option<Colour>,
}

#[derive(Debug)]
pub struct Favourites {
    pub products: Vec<ProductDetails>,
    /// Otherwise they are the best sellers.
    pub is_arranged: bool,
}

#[derive(new)]
pub struct Shelves {
    store: Store,
    clock: Arc<Clock>,
    digest: Arc<Digest>,
}

impl Shelves {
    /// In the manager's order, and then by name whatever its case or accents.
    pub fn categories(&self, _: &Operator) -> Result<Vec<Category>> {
        self.store.read_long(|db| {
            let looks = looks(db)?;
            let place = |name: &str| looks.iter().position(|look| look.name == name);
            let mut counted = db.categories()?;
            counted.sort_by_cached_key(|(name, _)| (place(name).unwrap_or(usize::MAX), text::fold(name)));
            let category = |(name, products): (String, u32)| Category {
                colour: place(&name).and_then(|at| looks[at].colour),
                name,
                products,
            };
            Ok(counted.into_iter().map(category).collect())
        })
    }

    pub fn arrange_categories(&self, typed: Vec<CategoryLook>, _: &Manager) -> Result<()> {
        check_count(typed.len(), limits::ARRANGED_CATEGORIES)?;
        let looks = typed.into_iter().map(|look| Ok(CategoryLook { name: checked_category(&look.name)?, ..look }));
        let looks = looks.collect::<Result<Vec<_>>>()?;
        self.store.write(|tx| set_looks(tx, &looks))
    }

    pub fn favourites(&self, _: &Operator) -> Result<Favourites> {
        let arranged: Vec<Uuid> = self.store.read(|db| Ok(db.setting(FAVOURITES)?))?.unwrap_or_default();
        if arranged.is_empty() {
            self.digest.catch_up()?;
        }
        self.store.read_long(|db| {
            let mut products = match arranged.is_empty() {
                true => best_sellers(db, self.clock.now())?,
                false => arranged.iter().map(|id| find_product(db, *id)).collect::<Result<_>>()?,
            };
            products.retain(|product| !product.archived);
            Ok(Favourites { products: ProductDetails::of_each(db, products)?, is_arranged: !arranged.is_empty() })
        })
    }

    /// With none, the best sellers come back.
    pub fn arrange_favourites(&self, product_ids: &[Uuid], _: &Manager) -> Result<()> {
        check_count(product_ids.len(), limits::FAVOURITES)?;
        self.store.write(|tx| set_favourites(tx, product_ids))
    }
}

fn check_count(count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::invalid("too_many_arranged", message!("too-many-arranged", most = most)));
    }
    Ok(())
}

fn looks(db: &Read) -> Result<Vec<CategoryLook>> {
    Ok(db.setting(CATEGORY_LOOKS)?.unwrap_or_default())
}

pub(crate) fn set_looks(tx: &Write, looks: &[CategoryLook]) -> Result<()> {
    tx.announce_catalogue();
    Ok(tx.set_setting(CATEGORY_LOOKS, &looks)?)
}

pub(crate) fn set_favourites(tx: &Write, product_ids: &[Uuid]) -> Result<()> {
    let mut distinct = Vec::new();
    for id in product_ids {
        if !distinct.contains(id) {
            distinct.push(find_product(tx, *id)?.id);
        }
    }
    tx.announce_catalogue();
    Ok(tx.set_setting(FAVOURITES, &distinct)?)
}

/// One that is merged into another takes that one's look.
pub(super) fn rename_category(tx: &Write, old: &str, new: &str) -> Result<()> {
    let mut looks = looks(tx)?;
    let is_merged = looks.iter().any(|look| look.name == new);
    match looks.iter_mut().find(|look| look.name == old) {
        Some(look) if !is_merged => look.name = new.into(),
        _ => return Ok(()),
    }
    set_looks(tx, &looks)
}

/// Those that were rung up most often, a parent counting for its variants. They are by name, so that tiles keep their places.
fn best_sellers(db: &Read, now: Time) -> Result<Vec<Product>> {
    let profile = db.profile()?;
    let to = now.with_timezone(&profile.time_zone).date_naive();
    let period = Period { environment: profile.environment, from: to - Days::new(BEST_SELLERS_DAYS), to };
    let mut lines: BTreeMap<Uuid, i64> = BTreeMap::new();
    for total in db.totals(period, Dimension::Product)? {
        if let SoldAs::Product(id) = SoldAs::from_key(&total.key) {
            *lines.entry(db.variant(id)?.map_or(id, |variant| variant.parent_id)).or_default() += total.figures.count;
        }
    }
    let mut ranking = Vec::from_iter(lines);
    ranking.sort_by_key(|(_, lines)| Reverse(*lines));
    let best = ranking.into_iter().take(BEST_SELLERS).map(|(id, _)| find_product(db, id));
    let mut best = best.collect::<Result<Vec<_>>>()?;
    best.sort_by_cached_key(|product| text::fold(&product.name));
    Ok(best)
}
