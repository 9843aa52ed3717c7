//! Who is signed in where.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use derive_new::new;
use parking_lot::Mutex;
use sello_core::actor::{Actor, Agent};
use sello_ledger::{Role, StaffMember};
use sello_runtime::{Clock, Result, Store};
use uuid::Uuid;

use crate::{
    access::pins::{Pins, agent_of},
    lookup::find_till,
    operator::{Operator, Rights},
    till_rules::TillRules,
};

/// One screen of one till. Each has its own sign-in.
#[derive(Debug, Clone, Copy, Default)]
pub struct Seat {
    /// The tenant's first, if none is named.
    pub till_id: Option<Uuid>,
    /// The key of a paired device. `None` for the window.
    pub device: Option<Uuid>,
}

#[derive(Debug, Clone)]
pub enum Presence {
    /// The shop has no staff, so nobody has to sign in.
    Open,
    Locked,
    SignedIn(StaffMember),
}

struct Session {
    staff_id: Uuid,
    last_active: Duration,
}

/// A till's id, and a paired device's key.
type SeatKey = (Uuid, Option<Uuid>);

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Sessions {
    store: Store,
    clock: Arc<Clock>,
    pins: Arc<Pins>,
    /// In memory only, so a restart locks every till.
    #[new(default)]
    signed_in: Mutex<BTreeMap<SeatKey, Session>>,
}

impl Sessions {
    pub fn presence(&self, seat: Seat) -> Result<Presence> {
        let key = self.key_of(seat)?;
        let (staff, rules) = self.store.read(|db| Ok((db.staff()?, TillRules::read(db)?)))?;
        let staff_id = self.still_signed_in(key, Duration::from_secs(rules.idle_lock_s.into()));
        if staff.is_empty() {
            return Ok(Presence::Open);
        }
        let member = staff.into_iter().find(|member| Some(member.id) == staff_id);
        Ok(member.map_or(Presence::Locked, Presence::SignedIn))
    }

    /// Who is acting at the seat, or `None` if it is locked.
    ///
    /// `screen` stands in the records while the shop has no staff. A manager's PIN lends a cashier the manager's rights.
    pub fn admit(&self, seat: Seat, screen: Agent, manager_pin: Option<&str>) -> Result<Option<Operator>> {
        let (actor, rights) = match (self.presence(seat)?, manager_pin) {
            (Presence::Locked, _) => return Ok(None),
            (Presence::Open, _) => (screen.into(), Rights::Manager),
            (Presence::SignedIn(member), _) if member.role == Role::Manager => {
                (agent_of(member).into(), Rights::Manager)
            }
            (Presence::SignedIn(cashier), None) => (agent_of(cashier).into(), Rights::Cashier),
            (Presence::SignedIn(cashier), Some(pin)) => {
                let manager = self.pins.manager_with(pin, seat.till_id)?;
                (Actor { agent: agent_of(cashier), approved_by: Some(agent_of(manager)) }, Rights::Manager)
            }
        };
        Ok(Some(Operator::at_till(actor, seat.till_id, rights)))
    }

    /// Whoever the PIN belongs to takes the seat over.
    pub fn sign_in(&self, seat: Seat, pin: &str) -> Result<StaffMember> {
        let member = self.pins.member_with(pin, seat.till_id)?;
        let key = self.key_of(seat)?;
        let session = Session { staff_id: member.id, last_active: self.clock.monotonic() };
        self.signed_in.lock().insert(key, session);
        self.store.signals().announce();
        Ok(member)
    }

    pub fn lock(&self, seat: Seat) -> Result<()> {
        let key = self.key_of(seat)?;
        self.signed_in.lock().remove(&key);
        self.store.signals().announce();
        Ok(())
    }

    /// Puts the idle lock off. A seat that is locked stays so.
    pub fn note_activity(&self, seat: Seat) -> Result<()> {
        if !matches!(self.presence(seat)?, Presence::SignedIn(_)) {
            return Ok(());
        }
        let key = self.key_of(seat)?;
        let now = self.clock.monotonic();
        if let Some(session) = self.signed_in.lock().get_mut(&key) {
            session.last_active = now;
        }
        Ok(())
    }

    fn key_of(&self, seat: Seat) -> Result<SeatKey> {
        self.store.read(|db| Ok((find_till(db, seat.till_id)?.id, seat.device)))
    }

    /// Ends the session if it has been idle too long. An `idle_lock` of zero never does.
    fn still_signed_in(&self, key: SeatKey, idle_lock: Duration) -> Option<Uuid> {
        let now = self.clock.monotonic();
        let mut signed_in = self.signed_in.lock();
        let session = signed_in.get(&key)?;
        if idle_lock.is_zero() || now <= session.last_active + idle_lock {
            return Some(session.staff_id);
        }
        signed_in.remove(&key);
        None
    }
}
