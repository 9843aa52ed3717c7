//! Tells which customer a row of a file is about, so that importing it twice adds nobody.

use std::collections::HashMap;

use sello_core::text;
use sello_ledger::{ListedCustomer, PersonalDetails};
use uuid::Uuid;

/// The list as it will be, with the rows so far.
#[derive(Default)]
pub(super) struct Directory {
    by_id: HashMap<Uuid, ListedCustomer>,
    /// By tax id, and by name.
    by_key: HashMap<String, Vec<Uuid>>,
}

fn bare(typed: &str) -> String {
    text::fold(typed).replace(|c: char| !c.is_alphanumeric(), "")
}

fn keys(details: &PersonalDetails) -> impl Iterator<Item = String> {
    let tax_id = Some(bare(&details.tax_id)).filter(|id| !id.is_empty());
    tax_id.map(|id| format!("id {id}")).into_iter().chain([format!("name {}", bare(&details.name))])
}

/// Two of one name are two people if they differ in something that both have.
fn contradict(one: &PersonalDetails, other: &PersonalDetails) -> bool {
    let differ = |one: &str, other: &str| !one.is_empty() && !other.is_empty() && bare(one) != bare(other);
    let is_same_id = !one.tax_id.is_empty() && bare(&one.tax_id) == bare(&other.tax_id);
    !is_same_id
        && (differ(&one.tax_id, &other.tax_id) || differ(&one.phone, &other.phone) || differ(&one.email, &other.email))
}

impl Directory {
    pub fn put(&mut self, customer: ListedCustomer) {
        for key in keys(&customer.details) {
            self.by_key.entry(key).or_default().push(customer.id);
        }
        self.by_id.insert(customer.id, customer);
    }

    pub fn find(&self, id: Option<Uuid>, details: &PersonalDetails) -> Option<&ListedCustomer> {
        let alike = keys(details).filter_map(|key| self.by_key.get(&key)).flatten();
        let mut alike = alike.filter_map(|id| self.by_id.get(id));
        id.and_then(|id| self.by_id.get(&id)).or_else(|| alike.find(|known| !contradict(&known.details, details)))
    }
}
