//! Makes a product's grid of sizes and colours.

use std::collections::BTreeSet;

use derive_new::new;
use sello_core::{audit::AuditEvent, limits, message, text};
use sello_ledger::{Product, Read, Variant};
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    catalogue::{
        details::ProductDetails,
        family::{self, Options, checked_option, key_of},
    },
    lookup::find_product,
    operator::Manager,
};

/// Leaves room in a SKU for a number that tells two alike apart.
const SKU_STEM_CHARS: usize = limits::CODE_CHARS - 8;

#[derive(Debug)]
pub struct ProductOption {
    pub name: String,
    pub values: Vec<String>,
}

/// Each option's name with one of its values, in the manager's order.
type Combination = Vec<(String, String)>;

#[derive(new)]
pub struct Variants {
    store: Store,
}

impl Variants {
    /// Adds the combinations that are missing, and returns all of the product's variants.
    pub fn generate(&self, parent_id: Uuid, options: &[ProductOption], by: &Manager) -> Result<Vec<ProductDetails>> {
        let combinations = combinations(options)?;
        self.store.write(|tx| {
            let parent = find_product(tx, parent_id)?;
            let mut present = BTreeSet::new();
            for variant in tx.variants_of(parent_id)? {
                present.extend(tx.variant(variant.id)?.map(|variant| key_of(&variant.options)));
            }
            let mut count = 0;
            for combination in combinations {
                let options: Options = combination.iter().cloned().collect();
                let key = key_of(&options);
                if present.iter().any(|other| !other.keys().eq(key.keys())) {
                    return Err(Error::conflict("options_differ", message!("options-differ")));
                }
                if !present.insert(key) {
                    continue;
                }
                family::check_may_have_variants(tx, parent_id, present.len())?;
                let variant = family::new_variant(tx.new_id()?, &parent, combination.iter().map(|(_, value)| value));
                tx.save_product(&Product { sku: free_sku(tx, &parent, &combination)?, ..variant }, tx.now())?;
                family::adopt(tx, variant.id, Variant { parent_id, options }, tx.now())?;
                count += 1;
            }
            if count > 0 {
                tx.audit(by.actor(), AuditEvent::VariantsMade { product: parent.name, count })?;
            }
            ProductDetails::of_each(tx, tx.variants_of(parent_id)?)
        })
    }
}

fn combinations(options: &[ProductOption]) -> Result<Vec<Combination>> {
    let names: BTreeSet<String> = options.iter().map(|option| text::fold(option.name.trim())).collect();
    let is_sound = names.len() == options.len() && options.iter().all(|option| !option.values.is_empty());
    if !is_sound || !(1..=limits::OPTIONS_PER_PRODUCT).contains(&options.len()) {
        return Err(Error::invalid("invalid_variant", message!("options-invalid", most = limits::OPTIONS_PER_PRODUCT)));
    }
    if options.iter().fold(1, |count, option| option.values.len().saturating_mul(count)) > limits::VARIANTS_PER_PRODUCT
    {
        return Err(Error::invalid(
            "too_many_variants",
            message!("too-many-variants", most = limits::VARIANTS_PER_PRODUCT),
        ));
    }
    let mut combinations = vec![Combination::new()];
    for option in options {
        let name = checked_option(&option.name)?;
        let mut longer = Vec::new();
        for combination in &combinations {
            for value in &option.values {
                longer.push([&combination[..], &[(name.clone(), checked_option(value)?)]].concat());
            }
        }
        combinations = longer;
    }
    Ok(combinations)
}

/// Such as `10041-M-RED`.
fn free_sku(db: &Read, parent: &Product, combination: &Combination) -> Result<String> {
    let code = |(_, value): &(String, String)| text::fold(value).replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let values = combination.iter().map(code).collect::<Vec<_>>().join("-").to_ascii_uppercase();
    let stem: String = format!("{}-{values}", parent.sku).chars().take(SKU_STEM_CHARS).collect();
    let mut sku = stem.clone();
    let mut copy = 1;
    while db.product_by_sku(&sku)?.is_some() {
        copy += 1;
        sku = format!("{stem}-{copy}");
    }
    Ok(sku)
}
