//! Gathers a file's variants, and puts each under its parent once every row is planned.

use std::collections::{BTreeSet, HashMap, HashSet};

use sello_catalogue::{ColumnRole, Kin, Listing, Parent};
use sello_core::{Invalid, limits, message, money::Money, text};
use sello_ledger::{Product, Read, StagedProduct, Variant};
use sello_runtime::{Host, Result};
use uuid::Uuid;

use crate::catalogue::{
    family::{Options, checked_option, key_of},
    import::claims::{Claims, Key, RowFault},
};

/// Leaves room in a parent's SKU for a number that tells two alike apart.
const HANDLE_CHARS: usize = limits::CODE_CHARS - 8;

#[derive(Default)]
pub(super) struct Families {
    /// In the order of the file.
    groups: Vec<Group>,
    places: HashMap<Parent, usize>,
    /// The products of the rows that others name as their parent.
    parents: HashMap<usize, Uuid>,
    leavers: Vec<Uuid>,
}

struct Group {
    parent: Parent,
    /// The first variant, which a parent without a row is modelled on, and its price before.
    first: (Product, Option<Money>),
    members: Vec<(Uuid, Vec<(String, String)>)>,
    /// Every member is.
    is_archived: bool,
}

/// What is left to stage.
#[derive(Default)]
pub(super) struct Regrouping {
    pub parents: Vec<StagedProduct>,
    pub variants: Vec<(Uuid, Option<Variant>)>,
    /// How many rows stay products of their own, since they cannot be such variants.
    pub left_apart: usize,
    /// How many products that have stock become parents, whose stock does not count.
    pub stocked_parents: usize,
    taken_skus: HashSet<String>,
    repriced: HashSet<Uuid>,
}

impl Families {
    /// A parent that has no row must be in the catalogue.
    pub fn check(db: &Read, listing: &Listing) -> Result<Result<(), RowFault>> {
        if let Some(Kin::Variant { parent: Parent::Named { sku, row: None }, .. }) = &listing.kin
            && db.product_by_sku(sku)?.is_none()
        {
            let message = message!("import-parent-unknown", sku = sku);
            return Ok(Err((ColumnRole::Parent, Invalid::new("unknown_parent", message))));
        }
        Ok(Ok(()))
    }

    pub fn note(&mut self, listing: &Listing, product: &Product, old: Option<&Product>) {
        if listing.is_parent || listing.edits.is_some() {
            self.parents.insert(listing.row, product.id);
        }
        match &listing.kin {
            None => {}
            Some(Kin::Alone) => self.leavers.push(product.id),
            Some(Kin::Variant { parent, options }) => {
                let at = *self.places.entry(parent.clone()).or_insert(self.groups.len());
                if at == self.groups.len() {
                    let first = (product.clone(), old.and_then(|old| old.price));
                    self.groups.push(Group { parent: parent.clone(), first, members: Vec::new(), is_archived: true });
                }
                self.groups[at].members.push((product.id, options.clone()));
                self.groups[at].is_archived &= product.archived;
            }
        }
    }

    pub fn regroup(&self, db: &Read, claims: &Claims, host: &(dyn Host + 'static)) -> Result<Regrouping> {
        let mut regrouping = Regrouping::default();
        for id in &self.leavers {
            regrouping.variants.extend(db.variant(*id)?.map(|_| (*id, None)));
        }
        let variants: HashSet<Uuid> = self.groups.iter().flat_map(|group| &group.members).map(|(id, _)| *id).collect();
        for group in &self.groups {
            let parent_id = match &group.parent {
                Parent::Named { row: Some(row), .. } => self.parents.get(row).copied(),
                Parent::Named { sku, row: None } => db.product_by_sku(sku)?.map(|parent| parent.id),
                Parent::Implied { handle, name } => match group.implied_parent(db, handle, name)? {
                    Some(parent) => Some(regrouping.reprice(parent, group, claims)),
                    // A product that has only one size needs no picker.
                    None if group.members.len() < 2 => continue,
                    None => Some(regrouping.add_parent(db, group, handle, name, claims, host.new_id()?)?),
                },
            };
            match parent_id.filter(|id| !variants.contains(id)) {
                Some(id) if db.variant(id)?.is_none() => regrouping.place(db, id, group)?,
                _ => regrouping.left_apart += group.members.len(),
            }
        }
        Ok(regrouping)
    }
}

fn sku_of(handle: &str) -> String {
    let words: Vec<String> = text::fold(handle).split(|c: char| !c.is_alphanumeric()).map(String::from).collect();
    words.join("-").chars().take(HANDLE_CHARS).collect()
}

impl Group {
    /// The parent that one of its rows has already, or that an earlier import made for its handle.
    fn implied_parent(&self, db: &Read, handle: &str, name: &str) -> Result<Option<Product>> {
        for (id, _) in &self.members {
            if let Some(variant) = db.variant(*id)? {
                return Ok(db.product(variant.parent_id)?);
            }
        }
        let Some(namesake) = db.product_by_sku(&sku_of(handle))?.filter(|product| product.name == name) else {
            return Ok(None);
        };
        Ok((!db.variants_of(namesake.id)?.is_empty()).then_some(namesake))
    }
}

impl Regrouping {
    fn add_parent(
        &mut self,
        db: &Read,
        group: &Group,
        handle: &str,
        name: &str,
        claims: &Claims,
        id: Uuid,
    ) -> Result<Uuid> {
        let stem = Some(sku_of(handle)).filter(|stem| !stem.is_empty()).unwrap_or("group".into());
        let mut sku = stem.clone();
        let mut copy = 1;
        while claims.has(Key::of_sku(&sku)) || self.taken_skus.contains(&sku) || db.product_by_sku(&sku)?.is_some() {
            copy += 1;
            sku = format!("{stem}-{copy}");
        }
        self.taken_skus.insert(sku.clone());
        let Product { category, price, tax, tax_profile, tax_codes, by_weight, cost, supplier_id, .. } =
            group.first.0.clone();
        let parent = Product {
            sku,
            name: name.into(),
            category,
            price,
            tax,
            tax_profile,
            tax_codes,
            by_weight,
            archived: group.is_archived,
            cost,
            supplier_id,
            tracks_stock: false,
            ..Product::blank(id)
        };
        self.parents.push(parent.into());
        Ok(id)
    }

    /// The tile of a parent without a row goes on showing its first variant's price.
    fn reprice(&mut self, parent: Product, group: &Group, claims: &Claims) -> Uuid {
        let id = parent.id;
        let (Product { price, .. }, price_before) = &group.first;
        if parent.price == *price_before
            && parent.price != *price
            && !claims.has(Key::of_id(id))
            && self.repriced.insert(id)
        {
            self.parents.push(Product { price: *price, ..parent }.into());
        }
        id
    }

    fn place(&mut self, db: &Read, parent_id: Uuid, group: &Group) -> Result<()> {
        let members: HashSet<Uuid> = group.members.iter().map(|(id, _)| *id).collect();
        let is_stocked = db.product(parent_id)?.is_some_and(|parent| parent.tracks_stock && parent.stock.0 > 0);
        self.stocked_parents += usize::from(is_stocked);
        let mut taken = BTreeSet::new();
        for sibling in db.variants_of(parent_id)?.iter().filter(|sibling| !members.contains(&sibling.id)) {
            taken.extend(db.variant(sibling.id)?.map(|variant| key_of(&variant.options)));
        }
        for (id, typed) in &group.members {
            let has_room = taken.len() < limits::VARIANTS_PER_PRODUCT && db.variants_of(*id)?.is_empty();
            let Some(options) = checked(typed).filter(|options| has_room && taken.insert(key_of(options))) else {
                self.left_apart += 1;
                continue;
            };
            let variant = Some(Variant { parent_id, options });
            if db.variant(*id)? != variant {
                self.variants.push((*id, variant));
            }
        }
        Ok(())
    }
}

fn checked(typed: &[(String, String)]) -> Option<Options> {
    let options = typed.iter().map(|(name, value)| Some((checked_option(name).ok()?, checked_option(value).ok()?)));
    options.collect::<Option<Options>>().filter(|options| (1..=limits::OPTIONS_PER_PRODUCT).contains(&options.len()))
}
