//! Which of a shop's own products are the chain's. A SKU alone never says so.

use std::collections::{BTreeMap, BTreeSet};

use sello_core::{
    barcode,
    money::{Currency, Money},
    text,
};
use sello_ledger::{Page, Product, ProductFilter, Read};
use sello_runtime::Result;
use uuid::Uuid;

use crate::link::{Delivered, Listing};

/// How many matches and clashes a preview lists. It counts them all.
const LISTED: usize = 200;

/// What enrolling would do to the shop's catalogue.
pub struct MatchPreview {
    pub chain_name: String,
    pub currency: Currency,
    /// The chain has no products, and so takes the shop's.
    pub founds_catalogue: bool,
    pub matched: usize,
    /// The chain's that the shop lacks.
    pub added: usize,
    /// The shop's that the chain lacks. They stay its own.
    pub own: usize,
    /// The matches whose name or price changes.
    pub changed_count: usize,
    pub changed: Vec<Match>,
    pub clash_count: usize,
    pub clashes: Vec<SkuClash>,
}

pub struct Match {
    pub sku: String,
    /// Before and after, as are the prices.
    pub names: [String; 2],
    pub prices: [Option<Money>; 2],
}

/// The shop's product keeps the SKU, and the chain's gets a longer one here.
pub struct SkuClash {
    pub sku: String,
    pub own_name: String,
    pub chain_name: String,
    pub given_sku: String,
}

/// The end of an id is random, so no other product has this SKU.
pub(super) fn lengthened(sku: &str, office_id: Uuid) -> String {
    format!("{sku}~{}", hex::encode(&office_id.as_bytes()[13..]))
}

type Candidates = fn(&Read, Uuid, &Listing) -> Result<Vec<Product>>;

/// The chain took it from this very shop.
fn by_id(db: &Read, office_id: Uuid, _: &Listing) -> Result<Vec<Product>> {
    Ok(Vec::from_iter(db.product(office_id)?))
}

/// A six-pack's code does not make the six-pack a can, and a code that two shops made up needs the same name too.
fn by_barcode(db: &Read, _: Uuid, listing: &Listing) -> Result<Vec<Product>> {
    let mut found = Vec::new();
    for (code, units) in &listing.barcodes {
        if db.units_of_barcode(code)? == *units {
            let is_it =
                |own: &Product| barcode::is_worldwide(code) || text::fold(&own.name) == text::fold(&listing.name);
            found.extend(db.product_by_barcode(code)?.filter(is_it));
        }
    }
    Ok(found)
}

/// For what has no barcode on one side, such as a coffee.
fn by_sku_and_name(db: &Read, _: Uuid, listing: &Listing) -> Result<Vec<Product>> {
    let Some(own) = db.product_by_sku(&listing.sku)? else { return Ok(Vec::new()) };
    let has_other_code = !listing.barcodes.is_empty() && !db.barcodes(own.id)?.is_empty();
    Ok(Vec::from_iter((text::fold(&own.name) == text::fold(&listing.name) && !has_other_code).then_some(own)))
}

/// By their ids at the office, the shop's own products that the listings are. Each is matched once at most.
pub(super) fn twins(db: &Read, items: &[Delivered]) -> Result<BTreeMap<Uuid, Product>> {
    let (mut twins, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for candidates in [by_id as Candidates, by_barcode, by_sku_and_name] {
        for (office_id, listing) in items.iter().filter_map(|item| Some((item.id, item.listing()?))) {
            if twins.contains_key(&office_id) || db.managed_as(office_id)?.is_some() {
                continue;
            }
            for own in candidates(db, office_id, listing)? {
                if !db.is_managed(own.id)? && taken.insert(own.id) {
                    twins.insert(office_id, own);
                    break;
                }
            }
        }
    }
    Ok(twins)
}

impl MatchPreview {
    pub(super) fn of(db: &Read, chain_name: String, items: &[Delivered]) -> Result<Self> {
        let twins = twins(db, items)?;
        let (mut added, mut changed, mut clashes) = (0, Vec::new(), Vec::new());
        for (office_id, listing) in items.iter().filter_map(|item| Some((item.id, item.listing()?))) {
            match twins.get(&office_id) {
                Some(own) if (&own.name, own.price) == (&listing.name, listing.price) => {}
                Some(own) => changed.push(Match {
                    sku: own.sku.clone(),
                    names: [own.name.clone(), listing.name.clone()],
                    prices: [own.price, listing.price],
                }),
                None if db.managed_as(office_id)?.is_some() => {}
                None => {
                    added += usize::from(!listing.archived);
                    clashes.extend(db.product_by_sku(&listing.sku)?.map(|own| SkuClash {
                        given_sku: lengthened(&own.sku, office_id),
                        sku: own.sku,
                        own_name: own.name,
                        chain_name: listing.name.clone(),
                    }));
                }
            }
        }
        let for_sale = db.products(&ProductFilter::default(), Page { limit: 1, offset: 0 })?.total as usize;
        let matched = twins.values().filter(|own| !own.archived).count();
        let (changed_count, clash_count) = (changed.len(), clashes.len());
        changed.truncate(LISTED);
        clashes.truncate(LISTED);
        Ok(Self {
            chain_name,
            currency: db.profile()?.currency,
            founds_catalogue: items.is_empty(),
            own: for_sale.saturating_sub(matched),
            matched,
            added,
            changed_count,
            changed,
            clash_count,
            clashes,
        })
    }
}
