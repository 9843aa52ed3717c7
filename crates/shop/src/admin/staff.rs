//! Staff and their PINs.

use argon2::{Argon2, PasswordHasher, password_hash::SaltString};
use sello_core::{limits, text};
use sello_ledger::{Role, StaffMember, Write};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Error, Result};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewStaff {
    pub name: String,
    pub role: Role,
    pub pin: String,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StaffChange {
    pub name: Option<String>,
    pub role: Option<Role>,
    pub pin: Option<String>,
}

fn check_managed(staff: &[StaffMember]) -> Result<()> {
    if staff.is_empty() || staff.iter().any(|member| member.role == Role::Manager) {
        return Ok(());
    }
    Err(Error::conflict("needs_manager", "A shop with staff needs at least one manager."))
}

/// Whatever the case or accents.
fn is_named(member: &StaffMember, name: &str) -> bool {
    text::fold(&member.name) == text::fold(name)
}

impl Account {
    pub fn add_staff(&self, new: &NewStaff, by: &str) -> Result<StaffMember> {
        let member = self.new_member(new)?;
        self.write(|tx| self.store_member(tx, member, by))
    }

    /// Adds a member, or changes the role and PIN of the one with that name.
    pub fn save_staff(&self, new: &NewStaff, by: &str) -> Result<StaffMember> {
        let member = self.new_member(new)?;
        self.write(|tx| {
            let namesake = tx.staff(self.id)?.into_iter().find(|other| is_named(other, &member.name));
            self.store_member(tx, StaffMember { id: namesake.map_or(member.id, |it| it.id), ..member }, by)
        })
    }

    pub fn change_staff(&self, id: Uuid, change: &StaffChange, by: &str) -> Result<StaffMember> {
        let pin_hash = change.pin.as_ref().map(|pin| self.hash_new_pin(pin)).transpose()?;
        self.write(|tx| {
            let old = tx.staff(self.id)?.into_iter().find(|member| member.id == id);
            let old = old.ok_or(Error::NotFound("member of staff"))?;
            let member = StaffMember {
                id,
                name: text::required("name", change.name.as_ref().unwrap_or(&old.name), limits::NAME_CHARS)?,
                role: change.role.unwrap_or(old.role),
                pin_hash: pin_hash.unwrap_or(old.pin_hash),
            };
            self.store_member(tx, member, by)
        })
    }

    fn new_member(&self, new: &NewStaff) -> Result<StaffMember> {
        let name = text::required("name", &new.name, limits::NAME_CHARS)?;
        Ok(StaffMember { id: self.new_id()?, name, role: new.role, pin_hash: self.hash_new_pin(&new.pin)? })
    }

    fn store_member(&self, tx: &Write, member: StaffMember, by: &str) -> Result<StaffMember> {
        let mut staff = tx.staff(self.id)?;
        staff.retain(|other| other.id != member.id);
        if staff.len() >= limits::STAFF_PER_TENANT {
            return Err(Error::conflict("too_many_staff", format!("A shop has at most {} staff.", staff.len())));
        }
        if let Some(other) = staff.iter().find(|other| is_named(other, &member.name)) {
            let message = format!("{} is on the staff already. Add a surname, or edit that person.", other.name);
            return Err(Error::conflict("name_taken", message));
        }
        if staff.iter().any(|other| other.pin_hash == member.pin_hash) {
            return Err(Error::conflict("pin_taken", "Choose another PIN: each person needs their own."));
        }
        staff.push(member.clone());
        check_managed(&staff)?;
        tx.save_staff(self.id, &member)?;
        self.audit(tx, by, "staff_saved", &format!("{}, {}", member.name, <&str>::from(member.role)))?;
        Ok(member)
    }

    pub fn remove_staff(&self, id: Uuid, by: &str) -> Result<StaffMember> {
        self.write(|tx| {
            let mut staff = tx.staff(self.id)?;
            let member =
                staff.extract_if(.., |member| member.id == id).next().ok_or(Error::NotFound("member of staff"))?;
            check_managed(&staff)?;
            tx.remove_staff(id)?;
            self.audit(tx, by, "staff_removed", &member.name).map(|()| member)
        })
    }

    fn hash_new_pin(&self, typed: &str) -> Result<String> {
        let pin = typed.trim();
        if !(4..=12).contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::invalid("invalid_pin", "A PIN is 4 to 12 digits."));
        }
        self.hash_pin(pin)
    }

    /// The tenant's id is the salt, so one hash finds whose PIN it is.
    pub(super) fn hash_pin(&self, pin: &str) -> Result<String> {
        let salt = SaltString::encode_b64(self.id.as_bytes()).map_err(Error::internal)?;
        Ok(Argon2::default().hash_password(pin.as_bytes(), &salt).map_err(Error::internal)?.to_string())
    }
}
