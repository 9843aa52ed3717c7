//! A tenant's cashiers and managers.

use derive_new::new;
use sello_core::{audit::AuditEvent, label, limits, message, text};
use sello_ledger::{Read, Role, StaffMember};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    access::pins::hash_pin,
    operator::{Manager, Viewer},
};

pub struct NewStaff {
    pub name: String,
    pub role: Role,
    pub pin: String,
}

/// What is left out stays as it is.
pub struct StaffChange {
    pub name: Option<String>,
    pub role: Option<Role>,
    pub pin: Option<String>,
}

#[derive(new)]
pub struct Staff {
    store: Store,
}

impl Staff {
    pub fn list(&self, _: &Viewer) -> Result<Vec<StaffMember>> {
        self.store.read(|db| Ok(db.staff()?))
    }

    pub fn add(&self, new: &NewStaff, by: &Manager) -> Result<StaffMember> {
        let pin_hash = self.hash_new_pin(&new.pin)?;
        self.store.write(|tx| save_member(tx, tx.new_id()?, &new.name, new.role, pin_hash, by))
    }

    /// Adds a member, or changes the role and PIN of the one with that name.
    pub fn add_or_change(&self, new: &NewStaff, by: &Manager) -> Result<StaffMember> {
        let name = checked_name(&new.name)?;
        let pin_hash = self.hash_new_pin(&new.pin)?;
        self.store.write(|tx| {
            let namesake = tx.staff()?.into_iter().find(|member| is_named(member, &name));
            let id = namesake.map_or_else(|| tx.new_id(), |member| Ok(member.id))?;
            save_member(tx, id, &name, new.role, pin_hash, by)
        })
    }

    pub fn change(&self, id: Uuid, change: &StaffChange, by: &Manager) -> Result<StaffMember> {
        let pin_hash = change.pin.as_ref().map(|pin| self.hash_new_pin(pin)).transpose()?;
        self.store.write(|tx| {
            let old = find_member(tx, id)?;
            let name = change.name.as_ref().unwrap_or(&old.name);
            save_member(tx, id, name, change.role.unwrap_or(old.role), pin_hash.unwrap_or(old.pin_hash), by)
        })
    }

    pub fn remove(&self, id: Uuid, by: &Manager) -> Result<StaffMember> {
        self.store.write(|tx| {
            let member = find_member(tx, id)?;
            tx.remove_staff(id)?;
            check_managed(&tx.staff()?)?;
            tx.audit(by.actor(), AuditEvent::StaffRemoved { name: member.name.clone() })?;
            Ok(member)
        })
    }

    /// It is slow on purpose, so it is done before the transaction.
    fn hash_new_pin(&self, typed: &str) -> Result<String> {
        let pin = typed.trim();
        if !(4..=12).contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::invalid("invalid_pin", message!("pin-invalid")));
        }
        hash_pin(self.store.tenant_id(), pin)
    }
}

fn find_member(db: &Read, id: Uuid) -> Result<StaffMember> {
    db.staff()?.into_iter().find(|member| member.id == id).ok_or(Error::NotFound(label!("noun-staff-member")))
}

fn checked_name(typed: &str) -> Result<String> {
    Ok(text::required(label!("noun-name"), typed, limits::NAME_CHARS)?)
}

/// Whatever the case or accents.
fn is_named(member: &StaffMember, name: &str) -> bool {
    text::fold(&member.name) == text::fold(name)
}

fn check_managed(staff: &[StaffMember]) -> Result<()> {
    if staff.is_empty() || staff.iter().any(|member| member.role == Role::Manager) {
        return Ok(());
    }
    Err(Error::conflict("needs_manager", message!("manager-must-remain")))
}

fn save_member(tx: &Tx, id: Uuid, name: &str, role: Role, pin_hash: String, by: &Manager) -> Result<StaffMember> {
    let member = StaffMember { id, name: checked_name(name)?, role, pin_hash };
    let mut others = tx.staff()?;
    others.retain(|other| other.id != id);
    if others.len() >= limits::STAFF_PER_TENANT {
        return Err(Error::conflict("too_many_staff", message!("too-many-staff", most = limits::STAFF_PER_TENANT)));
    }
    if let Some(namesake) = others.iter().find(|other| is_named(other, &member.name)) {
        return Err(Error::conflict("name_taken", message!("staff-name-taken", name = &namesake.name)));
    }
    if others.iter().any(|other| other.pin_hash == member.pin_hash) {
        return Err(Error::conflict("pin_taken", message!("pin-taken")));
    }
    tx.save_staff(&member)?;
    check_managed(&tx.staff()?)?;
    tx.audit(by.actor(), AuditEvent::StaffSaved { name: member.name.clone(), is_manager: role == Role::Manager })?;
    Ok(member)
}
