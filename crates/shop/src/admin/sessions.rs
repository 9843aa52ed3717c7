//! Who is signed in where, and the wrong PINs that each till has been given.

use std::{collections::BTreeMap, time::Duration};

use chrono::TimeDelta;
use sello_ledger::{Read, Role, StaffMember, Time};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{Account, Error, Result};

const WRONG_PINS: &str = "wrong_pins";
const TRIES_BEFORE_LOCK: u32 = 5;
const LOCK_TIME: TimeDelta = TimeDelta::minutes(1);
/// Only time forgives wrong PINs. If a right one did, a cashier could guess at a manager's between sign-ins.
const FORGIVEN_AFTER: TimeDelta = TimeDelta::minutes(15);

/// One screen of one till. Each has its own sign-in.
#[derive(Debug, Clone, Copy, Default)]
pub struct Seat {
    /// The tenant's first, if none is named.
    pub till_id: Option<Uuid>,
    /// The key of a paired device. `None` for the window.
    pub device: Option<Uuid>,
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

#[derive(Default)]
pub(crate) struct Sessions {
    /// By till and device. They are in memory only, so a restart locks every till.
    signed_in: BTreeMap<(Uuid, Option<Uuid>), Session>,
    /// By till. They are also in the ledger, for a restart; a full disk must not allow more guesses.
    wrong_pins: BTreeMap<Uuid, WrongPins>,
}

#[derive(Default)]
struct Session {
    staff_id: Option<Uuid>,
    last_active: Duration,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct WrongPins {
    count: u32,
    last_at: Time,
}

impl WrongPins {
    /// Either way round, so that a clock which was put back locks nobody out for long.
    fn age(&self, now: Time) -> TimeDelta {
        (now - self.last_at).abs()
    }

    fn lock_out(&self, now: Time) -> bool {
        self.count >= TRIES_BEFORE_LOCK && self.age(now) < LOCK_TIME
    }

    fn add_one(&mut self, now: Time) {
        self.count = if self.age(now) > FORGIVEN_AFTER { 1 } else { self.count.saturating_add(1) };
        self.last_at = now;
    }
}

fn refuse<T>(code: &'static str, message: &str) -> Result<T> {
    Err(Error::Forbidden { code, message: message.into() })
}

impl Account {
    pub fn presence(&self, db: &Read, seat: Seat) -> Result<Presence> {
        let staff = db.staff(self.id)?;
        let idle_lock = Duration::from_secs(self.till_rules(db)?.idle_lock_s.into());
        let staff_id = self.in_session(db, seat, |session| {
            session.staff_id.take_if(|_| !idle_lock.is_zero() && self.monotonic() > session.last_active + idle_lock);
            session.staff_id
        })?;
        if staff.is_empty() {
            return Ok(Presence::Open);
        }
        let member = staff.into_iter().find(|member| Some(member.id) == staff_id);
        Ok(member.map_or(Presence::Locked, |member| Presence::SignedIn { member }))
    }

    /// Whoever the PIN belongs to takes the seat over.
    pub fn sign_in(&self, seat: Seat, pin: &str) -> Result<StaffMember> {
        let member = self.owner_of_pin(seat.till_id, pin, None)?;
        let new = Session { staff_id: Some(member.id), last_active: self.monotonic() };
        self.read(|db| self.in_session(db, seat, |session| *session = new))?;
        self.announce();
        Ok(member)
    }

    pub fn lock_till(&self, seat: Seat) -> Result<()> {
        self.read(|db| self.in_session(db, seat, |session| session.staff_id = None))?;
        self.announce();
        Ok(())
    }

    /// Puts the idle lock off.
    pub fn note_activity(&self, seat: Seat) -> Result<()> {
        self.read(|db| self.in_session(db, seat, |session| session.last_active = self.monotonic()))
    }

    /// The name of the manager whose PIN this is.
    pub fn manager_with_pin(&self, till_id: Option<Uuid>, pin: &str) -> Result<String> {
        Ok(self.owner_of_pin(till_id, pin, Some(Role::Manager))?.name)
    }

    fn owner_of_pin(&self, till_id: Option<Uuid>, pin: &str, role: Option<Role>) -> Result<StaffMember> {
        let hash = self.hash_pin(pin.trim())?;
        let (till, staff) = self.read(|db| Ok((self.till(db, till_id)?, db.staff(self.id)?)))?;
        let stored = self.read(|db| Ok(db.setting(till.id, WRONG_PINS)?))?;
        let owner = staff.into_iter().find(|it| it.pin_hash == hash && role.is_none_or(|role| role == it.role));
        let now = self.now();
        let wrong_pins = {
            let mut sessions = self.sessions.lock();
            let wrong_pins = sessions.wrong_pins.entry(till.id).or_insert(stored.unwrap_or_default());
            if wrong_pins.lock_out(now) {
                return refuse("pin_locked", "Too many wrong PINs. Wait a minute.");
            }
            if let Some(owner) = owner {
                return Ok(owner);
            }
            wrong_pins.add_one(now);
            *wrong_pins
        };
        self.write(|tx| {
            tx.set_setting(till.id, WRONG_PINS, &wrong_pins)?;
            if wrong_pins.lock_out(now) { self.audit(tx, &till.name, "pins_locked", "") } else { Ok(()) }
        })?;
        refuse("wrong_pin", if role.is_some() { "That is not a manager's PIN." } else { "That PIN is not known." })
    }

    fn in_session<T>(&self, db: &Read, seat: Seat, work: impl FnOnce(&mut Session) -> T) -> Result<T> {
        let till = self.till(db, seat.till_id)?;
        Ok(work(self.sessions.lock().signed_in.entry((till.id, seat.device)).or_default()))
    }
}
