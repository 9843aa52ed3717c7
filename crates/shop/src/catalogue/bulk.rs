//! One change to every product of a category or a tax rate.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    audit::AuditEvent,
    message,
    money::{Percent, Quantity},
    number::Number,
};
use sello_ledger::{Product, StagedProduct};
use sello_runtime::{Error, Result, Store};

use crate::{
    catalogue::{
        product_change::{checked_category, checked_tax_profile},
        staging::{STAGED_AT_ONCE, Staged, Staging},
    },
    lookup::find_product,
    operator::Manager,
};

/// Changes every product in a category, or with a tax rate, or both.
pub struct BulkChange {
    pub in_category: Option<String>,
    pub with_tax_percent: Option<Number>,
    pub category: Option<String>,
    pub tax_percent: Option<Number>,
    pub tax_profile: Option<String>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct BulkEditor {
    store: Store,
    staging: Arc<Staging>,
}

impl BulkEditor {
    /// Returns how many products it touched.
    pub fn change(&self, change: &BulkChange, by: &Manager) -> Result<usize> {
        if change.in_category.is_none() && change.with_tax_percent.is_none() {
            return Err(Error::invalid("invalid_change", message!("products-unchosen")));
        }
        let old_tax = change.with_tax_percent.map(Percent::try_from).transpose()?;
        let tax = change.tax_percent.map(Percent::try_from).transpose()?;
        let category = change.category.as_deref().map(checked_category).transpose()?;
        let tax_profile = change.tax_profile.as_deref().map(checked_tax_profile).transpose()?;
        let changed = |old: Product| StagedProduct {
            product: Product {
                category: category.clone().unwrap_or(old.category),
                tax: tax.unwrap_or(old.tax),
                tax_profile: tax_profile.clone().unwrap_or(old.tax_profile),
                ..old
            },
            new_barcodes: Vec::new(),
            stock_change: Quantity(0),
        };
        self.staging.change_catalogue(by, |stage| {
            let ids = self.store.read(|db| Ok(db.product_ids(change.in_category.as_deref(), old_tax)?))?;
            for some in ids.chunks(STAGED_AT_ONCE) {
                let staged: Vec<_> =
                    self.store.read(|db| some.iter().map(|id| find_product(db, *id).map(changed)).collect())?;
                stage.add(&staged)?;
            }
            let count = ids.len();
            let event = AuditEvent::ProductsChanged {
                count,
                category: category.clone(),
                tax,
                tax_profile: tax_profile.clone(),
            };
            let renames = change.in_category.clone().zip(category.clone()).filter(|_| old_tax.is_none());
            Ok(Staged { result: count, record_as: Some(event), renames })
        })
    }
}
