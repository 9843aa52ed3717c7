//! What an authority knows a tenant by.

use std::collections::BTreeMap;

use chrono_tz::Tz;
use sello_core::{
    document::Reason,
    sale::{Environment, Issuer},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{edition::Edition, forms::Settings};

/// A tenant's secrets by field name. It has no `Debug`, so it cannot end up in a log.
#[derive(Clone, Default, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Credentials(pub BTreeMap<String, String>);

impl Credentials {
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }
}

/// All that a document or an endpoint may depend on, besides the sale.
#[derive(Clone)]
pub struct Registration {
    pub id: Uuid,
    pub environment: Environment,
    pub issuer: Issuer,
    pub time_zone: Tz,
    pub settings: Settings,
    /// Empty if they were never entered or cannot be unsealed.
    pub credentials: Credentials,
    /// Names this copy of the ledger. A restore changes it.
    pub installation: String,
    /// The ledger holds other tenants too.
    pub has_neighbours: bool,
    /// The edition of the tax table that it imported.
    pub tax_table: Option<Edition>,
    /// The authority's objection to figures that a document then went without, until the settings change.
    pub refused_figures: Option<Reason>,
}
