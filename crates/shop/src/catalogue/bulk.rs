//! One change to every product of a category or a tax rate.

use std::sync::Arc;

use derive_new::new;
use sello_core::{audit::AuditEvent, extras::ExtraSet, message, money::Percent, number::Number};
use sello_ledger::{Offer, Product, StagedProduct};
use sello_runtime::{Error, Result, Store};

use crate::{
    catalogue::{
        product_change::{checked_category, checked_tax_profile},
        shelves,
        staging::{Cause, STAGED_AT_ONCE, Staged, Staging},
        targets,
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
        let changed = |old: Product| {
            StagedProduct::from(Product {
                category: category.clone().unwrap_or(old.category),
                tax: tax.unwrap_or(old.tax),
                tax_profile: tax_profile.clone().unwrap_or(old.tax_profile),
                ..old
            })
        };
        self.staging.change_catalogue(&Cause::none(), by, |stage| {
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
            Ok(Staged::then(count, move |tx| {
                if let Some((old, new)) = &renames {
                    shelves::rename_category(tx, old, new)?;
                    targets::rename_category::<Offer>(tx, old, new)?;
                    targets::rename_category::<ExtraSet>(tx, old, new)?;
                }
                tx.audit(by.actor(), event)
            }))
        })
    }
}
