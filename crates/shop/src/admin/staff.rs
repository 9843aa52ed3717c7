//! Staff, their PINs, and who is signed in at each till.

use std::time::Duration;

use argon2::{Argon2, PasswordHasher, password_hash::SaltString};
use sello_core::{limits, text};
use sello_ledger::{Read, Role, StaffMember};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Error, Result};

const TRIES_BEFORE_LOCK: u32 = 5;
const LOCK_TIME: Duration = Duration::from_secs(60);
/// Only time forgives wrong PINs. If a right one did, a cashier could guess at a manager's between sign-ins.
const FORGIVEN_AFTER: Duration = Duration::from_secs(15 * 60);

/// Kept in memory only, so a restart locks the till.
#[derive(Default)]
pub(crate) struct Seat {
    staff_id: Option<Uuid>,
    last_active: Duration,
    wrong_pins: u32,
    last_wrong: Duration,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Presence {
    /// The shop has no staff, so nobody has to sign in.
    Open,
    Locked,
    SignedIn {
        member: StaffMember,
    },
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewStaff {
    pub name: String,
    pub role: Role,
    pub pin: String,
}

fn check_managed(staff: &[StaffMember]) -> Result<()> {
    if staff.is_empty() || staff.iter().any(|member| member.role == Role::Manager) {
        return Ok(());
    }
    Err(Error::conflict("needs_manager", "A shop with staff needs at least one manager."))
}

impl Account {
    /// Adds a member, or changes the role and PIN of the one with that name.
    pub fn save_staff(&self, new: &NewStaff, by: &str) -> Result<StaffMember> {
        let name = text::required("name", &new.name, limits::NAME_CHARS)?;
        let pin = new.pin.trim();
        if !(4..=12).contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::invalid("invalid_pin", "A PIN is 4 to 12 digits."));
        }
        let pin_hash = self.hash_pin(pin)?;
        self.write(|tx| {
            let (same, mut others): (Vec<_>, Vec<_>) =
                tx.staff(self.id)?.into_iter().partition(|member| text::fold(&member.name) == text::fold(&name));
            if others.len() >= limits::STAFF_PER_TENANT {
                return Err(Error::conflict("too_many_staff", format!("A shop has at most {} staff.", others.len())));
            }
            if others.iter().any(|member| member.pin_hash == pin_hash) {
                return Err(Error::conflict("pin_taken", "Choose another PIN: each person needs their own."));
            }
            let id = same.first().map_or_else(|| self.new_id(), |member| Ok(member.id))?;
            let member = StaffMember { id, name, role: new.role, pin_hash };
            others.push(member.clone());
            check_managed(&others)?;
            tx.save_staff(self.id, &member)?;
            self.audit(tx, by, "staff_saved", &format!("{}, {}", member.name, <&str>::from(member.role)))
                .map(|()| member)
        })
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

    pub fn presence(&self, db: &Read, till_id: Option<Uuid>) -> Result<Presence> {
        let (staff, till) = (db.staff(self.id)?, self.till(db, till_id)?);
        if staff.is_empty() {
            return Ok(Presence::Open);
        }
        let idle_lock = Duration::from_secs(self.till_rules(db)?.idle_lock_s.into());
        let mut seats = self.seats.lock();
        let seat = seats.entry(till.id).or_default();
        seat.staff_id.take_if(|_| !idle_lock.is_zero() && self.monotonic() > seat.last_active + idle_lock);
        let member = staff.into_iter().find(|member| Some(member.id) == seat.staff_id);
        Ok(member.map_or(Presence::Locked, |member| Presence::SignedIn { member }))
    }

    /// Whoever the PIN belongs to takes the till over.
    pub fn sign_in(&self, till_id: Option<Uuid>, pin: &str) -> Result<StaffMember> {
        let member = self.owner_of_pin(till_id, pin, None)?;
        self.at_seat(till_id, |seat| (seat.staff_id, seat.last_active) = (Some(member.id), self.monotonic()))?;
        self.announce();
        Ok(member)
    }

    pub fn lock_till(&self, till_id: Option<Uuid>) -> Result<()> {
        self.at_seat(till_id, |seat| seat.staff_id = None).map(|()| self.announce())
    }

    /// Puts the idle lock off.
    pub fn note_activity(&self, till_id: Option<Uuid>) -> Result<()> {
        self.at_seat(till_id, |seat| seat.last_active = self.monotonic())
    }

    /// The name of the manager whose PIN this is.
    pub fn manager_with_pin(&self, till_id: Option<Uuid>, pin: &str) -> Result<String> {
        Ok(self.owner_of_pin(till_id, pin, Some(Role::Manager))?.name)
    }

    fn owner_of_pin(&self, till_id: Option<Uuid>, pin: &str, role: Option<Role>) -> Result<StaffMember> {
        let refuse = |code, message: &str| Error::Forbidden { code, message: message.into() };
        let hash = self.hash_pin(pin.trim())?;
        let mut staff = self.read(|db| Ok(db.staff(self.id)?))?.into_iter();
        let owner = staff.find(|member| member.pin_hash == hash && role.is_none_or(|role| role == member.role));
        let (verdict, has_just_locked) = self.at_seat(till_id, |seat| {
            let since_wrong = self.monotonic().saturating_sub(seat.last_wrong);
            if seat.wrong_pins >= TRIES_BEFORE_LOCK && since_wrong < LOCK_TIME {
                return (Err(refuse("pin_locked", "Too many wrong PINs. Wait a minute.")), false);
            }
            let Some(owner) = owner else {
                seat.wrong_pins = if since_wrong > FORGIVEN_AFTER { 1 } else { seat.wrong_pins.saturating_add(1) };
                seat.last_wrong = self.monotonic();
                let message = if role.is_some() { "That is not a manager's PIN." } else { "That PIN is not known." };
                return (Err(refuse("wrong_pin", message)), seat.wrong_pins >= TRIES_BEFORE_LOCK);
            };
            (Ok(owner), false)
        })?;
        if has_just_locked {
            self.write(|tx| self.audit(tx, &self.till(tx, till_id)?.name, "pins_locked", ""))?;
        }
        verdict
    }

    fn at_seat<T>(&self, till_id: Option<Uuid>, work: impl FnOnce(&mut Seat) -> T) -> Result<T> {
        let till = self.read(|db| self.till(db, till_id))?;
        Ok(work(self.seats.lock().entry(till.id).or_default()))
    }

    /// The tenant's id is the salt, so one hash finds whose PIN it is.
    fn hash_pin(&self, pin: &str) -> Result<String> {
        let salt = SaltString::encode_b64(self.id.as_bytes()).map_err(Error::internal)?;
        Ok(Argon2::default().hash_password(pin.as_bytes(), &salt).map_err(Error::internal)?.to_string())
    }
}
