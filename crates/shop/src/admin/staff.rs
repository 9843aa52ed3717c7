//! Managers' PINs.

use std::time::Duration;

use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier, password_hash::SaltString};
use sello_core::{limits, text};
use sello_ledger::Manager;

use crate::{Account, Error, Result};

const TRIES_BEFORE_LOCK: u32 = 5;
const LOCK_TIME: Duration = Duration::from_secs(60);
/// A PIN is checked against each manager's hash in turn.
const MANAGERS: usize = 20;

#[derive(Default)]
pub(crate) struct PinGuard {
    tries: u32,
    locked_until: Duration,
}

fn owner_of(pin: &str, managers: Vec<Manager>) -> Option<String> {
    let matches = |hash| {
        PasswordHash::new(hash).and_then(|hash| Argon2::default().verify_password(pin.as_bytes(), &hash)).is_ok()
    };
    managers.iter().find(|manager| matches(&manager.pin_hash)).map(|manager| manager.name.clone())
}

impl Account {
    /// Adds a manager, or changes the PIN of the one with that name.
    pub fn set_manager_pin(&self, name: &str, pin: &str, by: &str) -> Result<()> {
        let name = text::required("manager's name", name, limits::NAME_CHARS)?;
        let pin = pin.trim();
        if !(4..=12).contains(&pin.len()) || !pin.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::invalid("invalid_pin", "A PIN is 4 to 12 digits."));
        }
        let mut others = self.read(|db| Ok(db.managers(self.id)?))?;
        others.retain(|manager| manager.name != name);
        if others.len() >= MANAGERS {
            return Err(Error::conflict("too_many_managers", format!("A shop has at most {MANAGERS} managers.")));
        }
        if owner_of(pin, others).is_some() {
            return Err(Error::conflict("pin_taken", "Choose another PIN: each manager needs their own."));
        }
        let salt = SaltString::encode_b64(&self.services.host.random::<16>()?).map_err(Error::internal)?;
        let pin_hash = Argon2::default().hash_password(pin.as_bytes(), &salt).map_err(Error::internal)?.to_string();
        self.write(|tx| {
            self.audit(tx, by, "manager_pin_set", &name)?;
            Ok(tx.save_manager(self.id, self.new_id()?, &Manager { name, pin_hash })?)
        })
    }

    /// The name of the manager whose PIN this is.
    pub(crate) fn manager_with_pin(&self, pin: &str) -> Result<String> {
        let refuse = |code, message: &str| Error::Forbidden { code, message: message.into() };
        {
            // Counted before the check, so guesses made in parallel count too.
            let (mut guard, now) = (self.pin_guard.lock(), self.monotonic());
            if now < guard.locked_until {
                return Err(refuse("pin_locked", "Too many wrong PINs. Wait a minute."));
            }
            guard.tries += 1;
            if guard.tries >= TRIES_BEFORE_LOCK {
                guard.locked_until = now + LOCK_TIME;
            }
        }
        let managers = self.read(|db| Ok(db.managers(self.id)?))?;
        let name = owner_of(pin.trim(), managers).ok_or_else(|| refuse("wrong_pin", "That is not a manager's PIN."))?;
        *self.pin_guard.lock() = PinGuard::default();
        Ok(name)
    }
}
