//! A manager's correction of a document.

use o2o::o2o;
use sello_core::sale::Customer;
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::wire::setting_changes::ShopChange;

/// What is left out stays as it is, except that products take their present names.
#[derive(Debug, Deserialize, ToSchema, o2o)]
#[owned_into(sello_shop::Correction)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    /// One for each line.
    descriptions: Option<Vec<String>>,
    /// An empty tax id removes the customer, where the document can do without one.
    customer: Option<Customer>,
    /// Changes the shop's own details too, unless the correction is refused.
    #[map(~.map(Into::into))]
    shop: Option<ShopChange>,
    /// Likewise sets the flag of the document's `tax_code` remedy on these of its products.
    #[serde(default)]
    flag_products: Vec<Uuid>,
}
