//! Whose PIN this is, and the wrong ones that each till has been given.

use std::{collections::BTreeMap, sync::Arc};

use argon2::{
    Argon2, PasswordHash, PasswordHasher,
    password_hash::{Salt, SaltString},
};
use chrono::TimeDelta;
use derive_new::new;
use parking_lot::Mutex;
use sello_core::{actor::Agent, audit::AuditEvent, message};
use sello_ledger::{Role, StaffMember, Time};
use sello_runtime::{Clock, Error, Result, Store};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::lookup::find_till;

const WRONG_PINS: &str = "wrong_pins";

const TRIES_BEFORE_LOCK: u32 = 5;

const LOCK_TIME: TimeDelta = TimeDelta::minutes(1);

/// Only time forgives wrong PINs. If a right one did, a cashier could guess at a manager's between sign-ins.
const FORGIVEN_AFTER: TimeDelta = TimeDelta::minutes(15);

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

#[derive(new)]
pub(crate) struct Pins {
    store: Store,
    clock: Arc<Clock>,
    /// By till. They are in the ledger too, for a restart; but a full disk must not allow more guesses.
    #[new(default)]
    wrong: Mutex<BTreeMap<Uuid, WrongPins>>,
}

/// The tenant's id is the salt, so one hash finds whose PIN it is.
pub(crate) fn hash_pin(tenant_id: Uuid, pin: &str) -> Result<String> {
    let salt = SaltString::encode_b64(tenant_id.as_bytes()).map_err(Error::internal)?;
    hash_with(salt.as_salt(), pin)
}

fn hash_with(salt: Salt, pin: &str) -> Result<String> {
    Ok(Argon2::default().hash_password(pin.trim().as_bytes(), salt).map_err(Error::internal)?.to_string())
}

/// A chain's staff have the chain's salt, so one may share a PIN with one of the shop's own, who then goes first.
fn owner_of(tenant_id: Uuid, pin: &str, staff: &[StaffMember]) -> Result<Option<StaffMember>> {
    let own_hash = hash_pin(tenant_id, pin)?;
    let own_salt = PasswordHash::new(&own_hash).ok().and_then(|hash| hash.salt);
    let mut salts: Vec<Salt> =
        staff.iter().filter_map(|member| PasswordHash::new(&member.pin_hash).ok()?.salt).collect();
    salts.retain(|salt| Some(*salt) != own_salt);
    salts.sort_by_key(Salt::as_str);
    salts.dedup();
    let other_hashes = salts.into_iter().map(|salt| hash_with(salt, pin)).collect::<Result<Vec<_>>>()?;
    let with_hash = |hash: &String| staff.iter().find(|member| member.pin_hash == *hash).cloned();
    Ok([&own_hash].into_iter().chain(&other_hashes).find_map(with_hash))
}

pub(crate) fn agent_of(member: StaffMember) -> Agent {
    Agent::Staff { id: member.id, name: member.name }
}

impl Pins {
    pub fn member_with(&self, pin: &str, till_id: Option<Uuid>) -> Result<StaffMember> {
        let owner = self.owner(pin, till_id, |_| true)?;
        owner.ok_or_else(|| Error::forbidden("wrong_pin", message!("pin-unknown")))
    }

    pub fn manager_with(&self, pin: &str, till_id: Option<Uuid>) -> Result<StaffMember> {
        let owner = self.owner(pin, till_id, |member| member.role == Role::Manager)?;
        owner.ok_or_else(|| Error::forbidden("wrong_pin", message!("pin-not-a-managers")))
    }

    /// Counts a wrong PIN against the till.
    fn owner(&self, pin: &str, till_id: Option<Uuid>, fits: fn(&StaffMember) -> bool) -> Result<Option<StaffMember>> {
        let (till, staff) = self.store.read(|db| Ok((find_till(db, till_id)?, db.staff()?)))?;
        let stored = self.store.read(|db| Ok(db.till_working_setting(till.id, WRONG_PINS)?))?;
        let owner = owner_of(self.store.tenant_id(), pin, &staff)?.filter(fits);
        let now = self.clock.now();
        let wrong_pins = {
            let mut by_till = self.wrong.lock();
            let wrong_pins = by_till.entry(till.id).or_insert(stored.unwrap_or_default());
            if wrong_pins.lock_out(now) {
                return Err(Error::forbidden("pin_locked", message!("too-many-wrong-pins")));
            }
            if owner.is_some() {
                return Ok(owner);
            }
            wrong_pins.add_one(now);
            *wrong_pins
        };
        self.store.write(|tx| {
            tx.set_till_working_setting(till.id, WRONG_PINS, &wrong_pins)?;
            if wrong_pins.lock_out(now) {
                tx.audit(&Agent::Till { id: till.id, name: till.name }.into(), AuditEvent::PinsLocked)?;
            }
            Ok(None)
        })
    }
}
