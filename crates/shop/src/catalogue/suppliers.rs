//! Who the shop buys from.

use std::collections::HashMap;

use derive_new::new;
use sello_core::{Invalid, audit::AuditEvent, label, limits, message, text};
use sello_ledger::{Read, Supplier};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    lookup::find_supplier,
    operator::{Manager, Viewer},
};

/// What is left out stays as it is. A new supplier needs a name.
#[derive(Default)]
pub struct SupplierChange {
    pub name: Option<String>,
    pub tax_id: Option<String>,
    pub phone: Option<String>,
    pub email: Option<String>,
    pub note: Option<String>,
    pub archived: Option<bool>,
}

#[derive(new)]
pub struct Suppliers {
    store: Store,
}

impl Suppliers {
    /// By name, archived ones last.
    pub fn all(&self, _: &Viewer) -> Result<Vec<Supplier>> {
        let mut all = self.store.read_long(|db| Ok(db.suppliers()?))?;
        all.sort_by_cached_key(|supplier| (supplier.archived, text::fold(&supplier.name)));
        Ok(all)
    }

    pub fn add(&self, new: &SupplierChange, by: &Manager) -> Result<Supplier> {
        self.store.write(|tx| new.save(tx, Supplier { id: tx.new_id()?, ..Supplier::default() }, by))
    }

    pub fn change(&self, id: Uuid, change: &SupplierChange, by: &Manager) -> Result<Supplier> {
        self.store.write(|tx| change.save(tx, find_supplier(tx, id)?, by))
    }
}

impl SupplierChange {
    fn save(&self, tx: &Tx, old: Supplier, by: &Manager) -> Result<Supplier> {
        let short =
            |what, typed: &Option<String>, old| text::optional(what, typed.as_ref().unwrap_or(old), limits::NAME_CHARS);
        let supplier = Supplier {
            id: old.id,
            name: text::required(label!("noun-name"), self.name.as_ref().unwrap_or(&old.name), limits::NAME_CHARS)?,
            tax_id: short(label!("noun-tax-id"), &self.tax_id, &old.tax_id)?,
            phone: short(label!("noun-phone"), &self.phone, &old.phone)?,
            email: short(label!("noun-email"), &self.email, &old.email)?,
            note: text::optional(label!("noun-note"), self.note.as_ref().unwrap_or(&old.note), limits::NOTE_CHARS)?,
            archived: self.archived.unwrap_or(old.archived),
        };
        let others: Vec<Supplier> = tx.suppliers()?.into_iter().filter(|other| other.id != supplier.id).collect();
        check_room(others.len())?;
        let is_same = |other: &&Supplier| has_name(other, &supplier.name) || has_tax_id(other, &supplier.tax_id);
        if let Some(other) = others.iter().find(is_same) {
            return Err(Error::conflict("supplier_exists", message!("supplier-exists", name = &other.name)));
        }
        tx.save_supplier(&supplier)?;
        tx.audit(by.actor(), AuditEvent::SupplierSaved { name: supplier.name.clone() })?;
        Ok(supplier)
    }
}

fn check_room(count: usize) -> Result<(), Invalid> {
    if count >= limits::SUPPLIERS_PER_TENANT {
        let message = message!("too-many-suppliers", most = limits::SUPPLIERS_PER_TENANT);
        return Err(Invalid::new("too_many_suppliers", message));
    }
    Ok(())
}

fn has_name(supplier: &Supplier, name: &str) -> bool {
    text::fold(&supplier.name) == text::fold(name)
}

/// Whatever its punctuation.
fn has_tax_id(supplier: &Supplier, tax_id: &str) -> bool {
    let bare = |id: &str| text::fold(id).replace(|c: char| !c.is_alphanumeric(), "");
    !tax_id.is_empty() && bare(&supplier.tax_id) == bare(tax_id)
}

pub(crate) fn with_tax_id(db: &Read, tax_id: &str) -> Result<Option<Supplier>> {
    Ok(db.suppliers()?.into_iter().find(|supplier| has_tax_id(supplier, tax_id)))
}

/// The supplier that sent an invoice, added if it is new. Another branch of a known one has its tax id in its name.
pub(crate) fn sender(tx: &Tx, name: &str, tax_id: &str, by: &Manager) -> Result<Supplier> {
    if let Some(known) = with_tax_id(tx, tax_id)? {
        return Ok(known);
    }
    let new = Supplier { id: tx.new_id()?, name: name.into(), ..Supplier::default() };
    let supplier = match tx.suppliers()?.into_iter().find(|supplier| has_name(supplier, name)) {
        Some(namesake) if namesake.tax_id.is_empty() => namesake,
        Some(_) => Supplier { name: format!("{name} ({tax_id})"), ..new },
        None => new,
    };
    SupplierChange { tax_id: Some(tax_id.into()), ..SupplierChange::default() }.save(tx, supplier, by)
}

/// The suppliers by name, with those that a file brings.
pub(crate) struct SupplierNames {
    ids: HashMap<String, Uuid>,
    names: HashMap<Uuid, String>,
    pub added: Vec<Supplier>,
}

impl SupplierNames {
    pub fn read(db: &Read) -> Result<Self> {
        let all = db.suppliers()?;
        Ok(Self {
            ids: all.iter().map(|supplier| (text::fold(&supplier.name), supplier.id)).collect(),
            names: all.into_iter().map(|supplier| (supplier.id, supplier.name)).collect(),
            added: Vec::new(),
        })
    }

    /// Empty for none.
    pub fn name_of(&self, id: Option<Uuid>) -> String {
        id.and_then(|id| self.names.get(&id)).cloned().unwrap_or_default()
    }

    /// `None` for an empty name. One that is not known is added under `new_id`.
    pub fn id_of(&mut self, name: &str, new_id: Uuid) -> Result<Option<Uuid>, Invalid> {
        let key = text::fold(name);
        if name.is_empty() || self.ids.contains_key(&key) {
            return Ok(self.ids.get(&key).copied());
        }
        check_room(self.ids.len())?;
        self.ids.insert(key, new_id);
        self.names.insert(new_id, name.into());
        self.added.push(Supplier { id: new_id, name: name.into(), ..Supplier::default() });
        Ok(Some(new_id))
    }
}
