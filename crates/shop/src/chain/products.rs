//! Works out what the office's products become in one ledger.

use std::collections::BTreeSet;

use chrono::NaiveDate;
use sello_ledger::{Managed, ManagedTerms, Product, Read, StagedProduct, Variant};
use sello_runtime::Result;
use uuid::Uuid;

use super::matching::lengthened;
use crate::link::{Delivered, Listing};

/// Whose ledger takes the office's things on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taker {
    Shop,
    /// The office's own working copy, in which they keep their ids and can be changed.
    Master,
}

pub(super) struct Planner {
    pub taker: Taker,
    pub today: NaiveDate,
    /// The SKUs of the products that are planned so far, which the ledger does not show yet.
    pub skus: BTreeSet<String>,
}

pub(super) fn terms_of(item: &Delivered, listing: &Listing) -> ManagedTerms {
    ManagedTerms {
        sku: listing.sku.clone(),
        barcodes: listing.barcodes.iter().map(|(code, _)| code.clone()).collect(),
        price: listing.price,
        prices: item.prices.clone(),
    }
}

impl Taker {
    /// With what the office had said of it before.
    pub(super) fn known(self, db: &Read, office_id: Uuid) -> Result<Option<Managed>> {
        if self == Self::Shop {
            return Ok(db.managed_as(office_id)?);
        }
        let sku = db.product(office_id)?.map(|product| product.sku).unwrap_or_default();
        let terms = ManagedTerms { sku, barcodes: db.barcodes(office_id)?, ..ManagedTerms::default() };
        Ok(Some(Managed { id: office_id, office_id, terms }))
    }
}

impl Planner {
    /// `None` if the ledger has it so already.
    pub fn product(&mut self, db: &Read, item: &Delivered, listing: &Listing) -> Result<Option<StagedProduct>> {
        let Some(Managed { id, terms: before, .. }) = self.taker.known(db, item.id)? else { return Ok(None) };
        let old = db.product(id)?;
        // Scale labels and programs name a product by its SKU, so it keeps the shop's until the office changes its own.
        let sku = match &old {
            Some(old) if before.sku == listing.sku => old.sku.clone(),
            _ => self.free_sku(db, id, item.id, &listing.sku)?,
        };
        let own = match old.clone() {
            Some(old) if self.taker == Taker::Shop => Product { cost: old.cost.or(listing.cost), ..old },
            old => listing.starting(old.unwrap_or(Product::blank(id))),
        };
        let product = Product { sku, price: terms_of(item, listing).price_on(self.today), ..listing.over(own) };
        let mut staged = StagedProduct::from(product);
        for (code, units) in &listing.barcodes {
            let is_due = match db.product_by_barcode(code)? {
                Some(holder) if holder.id == id => db.units_of_barcode(code)? != *units,
                Some(holder) => self.taker == Taker::Master || db.is_managed(holder.id)?,
                None => true,
            };
            staged.new_barcodes.extend(is_due.then(|| (code.clone(), *units)));
        }
        for code in before.barcodes.into_iter().filter(|code| listing.barcodes.iter().all(|(kept, _)| kept != code)) {
            let is_its_own = db.product_by_barcode(&code)?.is_some_and(|holder| holder.id == id);
            staged.removed_barcodes.extend(is_its_own.then_some(code));
        }
        let has_same_codes = staged.new_barcodes.is_empty() && staged.removed_barcodes.is_empty();
        Ok((old.as_ref() != Some(&staged.product) || !has_same_codes).then_some(staged))
    }

    /// `None` if the ledger has it so already.
    pub fn variant(&self, db: &Read, office_id: Uuid, listing: &Listing) -> Result<Option<(Uuid, Option<Variant>)>> {
        let id = db.id_for(office_id)?;
        let here = |variant: Variant| db.id_for(variant.parent_id).map(|parent_id| Variant { parent_id, ..variant });
        let variant = listing.variant.clone().map(here).transpose()?;
        Ok((db.variant(id)? != variant).then_some((id, variant)))
    }

    fn free_sku(&mut self, db: &Read, id: Uuid, office_id: Uuid, wanted: &str) -> Result<String> {
        let is_free =
            db.product_by_sku(wanted)?.is_none_or(|holder| holder.id == id) && self.skus.insert(wanted.into());
        Ok(if is_free { wanted.into() } else { lengthened(wanted, office_id) })
    }
}
