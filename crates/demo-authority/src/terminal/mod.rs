//! The practice card terminal, with a customer who pays by themselves. It is as unforgiving as a real one can be:
//! a repeated request is charged twice, and a repeated refund is paid twice.

mod book;
mod desk;
mod faults;
pub mod wire;

use uuid::Uuid;

pub(crate) use self::book::SCHEMA;
pub use self::{book::Taken, faults::TerminalFaults};
use crate::store::Authority;

/// One shop's.
#[derive(Clone, Copy)]
pub struct Terminal<'a> {
    authority: &'a Authority,
    shop: Uuid,
}

impl Authority {
    pub fn terminal(&self, shop: Uuid) -> Terminal<'_> {
        Terminal { authority: self, shop }
    }
}
