//! Shelf and product labels: which products get one, and what it says.

use chrono::NaiveDate;
use derive_new::new;
use sello_core::{
    contents::{Contents, Measure},
    language::Language,
    limits, message,
    money::{Currency, Money, Quantity},
    stock::PriceLabel,
    text,
};
use sello_ledger::{Product, Read, TenantProfile};
use sello_receipt::render::{LabelKind, LabelSheet, label_pdf};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    catalogue::details::Family,
    days,
    lookup::{find_product, find_till},
    operator::{Manager, Viewer},
    printing::{
        jobs::{Printable, add_job},
        preview::unprintable,
        setup::Printer,
    },
    stock::delivery_view::find_receipt,
};

/// A receipt waits for no more than this many.
const LABELS_PER_JOB: usize = 10;

pub enum LabelSource {
    Delivery(Uuid),
    /// From the start of this day. New products count too.
    PricedSince(NaiveDate),
    Category(String),
    /// A parent stands for its variants.
    Products(Vec<Uuid>),
}

pub struct WantedLabels {
    pub source: LabelSource,
    pub kind: LabelKind,
    /// Of each.
    pub copies: u32,
}

pub struct ProductLabel {
    pub product_id: Uuid,
    pub label: PriceLabel,
    pub copies: usize,
}

#[derive(new)]
pub struct Labels {
    store: Store,
}

impl Labels {
    pub fn list(&self, wanted: &WantedLabels, _: &Viewer) -> Result<Vec<ProductLabel>> {
        self.store.read_long(|db| wanted.labels(db))
    }

    /// The first sheet's first `used` stickers are left blank.
    pub fn pdf(&self, wanted: &WantedLabels, sheet: LabelSheet, used: usize, by: &Viewer) -> Result<Vec<u8>> {
        let labels = each_copy(self.list(wanted, by)?, limits::LABELS_PER_FILE)?;
        label_pdf(&labels, wanted.kind, sheet, used).map_err(unprintable)
    }

    /// On the till's receipt printer. Returns how many.
    pub fn print(&self, wanted: &WantedLabels, by: &Manager) -> Result<usize> {
        let labels = each_copy(self.list(wanted, by)?, limits::LABELS_ON_ROLL)?;
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            Printer::needed_at(tx, till.id)?;
            let waiting = tx.open_print_jobs(till.id)?.into_iter().filter_map(|job| job.labels).flatten().count();
            if waiting + labels.len() > limits::LABELS_ON_ROLL {
                return Err(Error::conflict("labels_waiting", message!("labels-waiting", count = waiting)));
            }
            for some in labels.chunks(LABELS_PER_JOB) {
                add_job(tx, till.id, Printable::Labels(some.to_vec()))?;
            }
            Ok(labels.len())
        })
    }
}

fn each_copy(labels: Vec<ProductLabel>, most: usize) -> Result<Vec<PriceLabel>> {
    match labels.iter().map(|label| label.copies).fold(0, usize::saturating_add) {
        0 => Err(Error::invalid("no_labels", message!("labels-none"))),
        count if count > most => {
            Err(Error::invalid("too_many_labels", message!("too-many-labels", count = count, most = most)))
        }
        _ => Ok(labels.into_iter().flat_map(|it| std::iter::repeat_n(it.label, it.copies)).collect()),
    }
}

impl WantedLabels {
    fn labels(&self, db: &Read) -> Result<Vec<ProductLabel>> {
        let profile = db.profile()?;
        let mut labels = Vec::new();
        for (product, delivered) in self.products(db, &profile)? {
            if product.archived || Family::of(db, product.id)?.is_some() {
                continue;
            }
            let is_each_unit = self.kind == LabelKind::Product && !product.by_weight;
            let units = if is_each_unit { (delivered.0 / Quantity::ONE.0).max(1) as usize } else { 1 };
            let copies = units.saturating_mul(self.copies as usize);
            labels.push(ProductLabel { product_id: product.id, label: label_of(db, &product, &profile)?, copies });
        }
        Ok(labels)
    }

    /// Each once, with how much of it was delivered.
    fn products(&self, db: &Read, profile: &TenantProfile) -> Result<Vec<(Product, Quantity)>> {
        let ids = match &self.source {
            LabelSource::Delivery(id) => return delivered(db, *id),
            LabelSource::PricedSince(day) => {
                days::check_plausible(*day)?;
                db.priced_since(days::start_of(*day, profile.time_zone))?
            }
            LabelSource::Category(name) => db.product_ids(Some(name), None)?,
            LabelSource::Products(ids) => ids.clone(),
        };
        let mut products = Vec::new();
        for id in ids {
            products.push(find_product(db, id)?);
            if matches!(self.source, LabelSource::Products(_)) {
                products.extend(db.variants_of(id)?);
            }
        }
        products.sort_by_cached_key(|product| (text::fold(&product.category), text::fold(&product.name), product.id));
        products.dedup_by_key(|product| product.id);
        Ok(products.into_iter().map(|product| (product, Quantity::ONE)).collect())
    }
}

/// In the order of the delivery, which is that of its boxes.
fn delivered(db: &Read, receipt_id: Uuid) -> Result<Vec<(Product, Quantity)>> {
    let mut products: Vec<(Product, Quantity)> = Vec::new();
    for line in db.receipt_lines(find_receipt(db, receipt_id)?.id)? {
        let Some(id) = line.product_id else { continue };
        match products.iter_mut().find(|(product, _)| product.id == id) {
            Some((_, quantity)) => quantity.0 += line.quantity.0,
            None => products.push((find_product(db, id)?, line.quantity)),
        }
    }
    Ok(products)
}

fn label_of(db: &Read, product: &Product, profile: &TenantProfile) -> Result<PriceLabel> {
    let TenantProfile { currency, language, .. } = *profile;
    let per = |price, measure: Measure| {
        format!("{}/{}", written(price, currency, language), measure.label().render(language))
    };
    let contents = Contents::read(&product.contents).or_else(|| Contents::in_name(&product.name));
    // Whoever says that it holds one piece wants no unit price.
    let contents =
        contents.filter(|it| !product.by_weight && (it.measure, it.quantity) != (Measure::Piece, Quantity::ONE));
    let unit_price = contents.and_then(|it| Some(per(it.unit_price(product.price?)?, it.measure)));
    let price = product.price.map(|price| match product.by_weight {
        true => per(price, Measure::Kilo),
        false => written(price, currency, language),
    });
    Ok(PriceLabel {
        name: product.name.clone(),
        price: price.unwrap_or_default(),
        unit_price: unit_price.unwrap_or_default(),
        code: db.unit_barcodes(product.id)?.into_iter().next().unwrap_or(product.sku.clone()),
    })
}

fn written(price: Money, currency: Currency, language: Language) -> String {
    let amount = language.number(&currency.show(price));
    match (currency, language) {
        (Currency::BRL, _) => format!("R$ {amount}"),
        (Currency::EUR, Language::English) => format!("€{amount}"),
        (Currency::EUR, _) => format!("{amount} €"),
        _ => format!("{amount} {}", currency.code()),
    }
}
