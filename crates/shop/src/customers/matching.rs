//! Tells which customer a row of a file is about, so that importing it twice adds nobody.

use std::collections::HashMap;

use sello_core::text;
use sello_ledger::{ListedCustomer, PersonalDetails};
use uuid::Uuid;

/// A file may call everyone "Customer". Past this many, only a detail in common finds one.
const NAMESAKES_COMPARED: usize = 50;

/// The list as it will be, with the rows so far.
#[derive(Default)]
pub(super) struct Directory {
    by_id: HashMap<Uuid, (ListedCustomer, Identity)>,
    by_key: HashMap<String, Vec<Uuid>>,
}

/// What tells people apart, without case, accents or punctuation.
struct Identity {
    name: String,
    tax_id: String,
    phone: String,
    email: String,
    address: String,
}

impl Identity {
    fn of(details: &PersonalDetails) -> Self {
        let bare = |typed: &str| text::fold(typed).replace(|c: char| !c.is_alphanumeric(), "");
        Self {
            name: bare(&details.name),
            tax_id: bare(&details.tax_id),
            phone: bare(&details.phone),
            email: bare(&details.email),
            address: bare(&details.address),
        }
    }

    /// The surest first.
    fn keys(&self) -> impl Iterator<Item = String> {
        let Self { name, tax_id, phone, email, address } = self;
        let by_tax_id = (!tax_id.is_empty()).then(|| format!("id:{tax_id}"));
        let details = [phone, email, address].into_iter().filter(|detail| !detail.is_empty());
        by_tax_id.into_iter().chain(details.map(move |detail| format!("{name} {detail}"))).chain([name.clone()])
    }

    /// Two of one name are two people if they differ in something that both have. One who has moved keeps their phone.
    fn contradicts(&self, other: &Self) -> bool {
        let agree = |one: &str, other: &str| (!one.is_empty() && !other.is_empty()).then(|| one == other);
        let contacts = [agree(&self.phone, &other.phone), agree(&self.email, &other.email)];
        let by_contacts = contacts.into_iter().flatten().reduce(|one, other| one && other);
        agree(&self.tax_id, &other.tax_id).or(by_contacts).or(agree(&self.address, &other.address)) == Some(false)
    }
}

impl Directory {
    pub fn put(&mut self, customer: ListedCustomer) {
        let identity = Identity::of(&customer.details);
        for key in identity.keys() {
            let alike = self.by_key.entry(key).or_default();
            if alike.len() < NAMESAKES_COMPARED && !alike.contains(&customer.id) {
                alike.push(customer.id);
            }
        }
        self.by_id.insert(customer.id, (customer, identity));
    }

    pub fn find(&self, id: Option<Uuid>, details: &PersonalDetails) -> Option<&ListedCustomer> {
        let wanted = Identity::of(details);
        let alike = wanted.keys().filter_map(|key| self.by_key.get(&key)).flatten();
        let mut alike = alike.filter_map(|id| self.by_id.get(id));
        let found = id.and_then(|id| self.by_id.get(&id));
        found.or_else(|| alike.find(|(_, known)| !known.contradicts(&wanted))).map(|(customer, _)| customer)
    }
}
