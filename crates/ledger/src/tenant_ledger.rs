//! A ledger, narrowed to one tenant.

use uuid::Uuid;

use crate::{
    connection::Ledger,
    error::{Error, Result},
    handles::{Read, Write},
    writer::Urgency,
};

/// Its methods are those of [`Ledger`], with handles that reach only this tenant's rows.
#[derive(Clone)]
pub struct TenantLedger {
    ledger: Ledger,
    id: Uuid,
}

impl Ledger {
    pub fn of_tenant(&self, id: Uuid) -> TenantLedger {
        TenantLedger { ledger: self.clone(), id }
    }
}

impl TenantLedger {
    pub fn id(&self) -> Uuid {
        self.id
    }

    pub fn read<T, E: From<Error>>(&self, work: impl FnOnce(&Read) -> Result<T, E>) -> Result<T, E> {
        self.ledger.read(|folder| work(&folder.tenant(self.id)))
    }

    pub fn glance<T, E: From<Error>>(&self, work: impl FnOnce(&Read) -> Result<T, E>) -> Result<T, E> {
        self.ledger.glance(|folder| work(&folder.tenant(self.id)))
    }

    pub fn read_long<T, E: From<Error>>(&self, work: impl FnOnce(&Read) -> Result<T, E>) -> Result<T, E> {
        self.ledger.read_long(|folder| work(&folder.tenant(self.id)))
    }

    pub fn write<T, E: From<Error>>(&self, work: impl FnOnce(&Write) -> Result<T, E>) -> Result<T, E> {
        self.ledger.write(|folder| work(&folder.tenant(self.id)))
    }

    pub async fn write_in_turn<T, E: From<Error>>(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&Write) -> Result<T, E>,
    ) -> Result<T, E> {
        self.ledger.write_in_turn(urgency, |folder| work(&folder.tenant(self.id))).await
    }

    pub fn write_in_steps<E: From<Error>>(&self, mut step: impl FnMut(&Write) -> Result<bool, E>) -> Result<(), E> {
        self.ledger.write_in_steps(|folder| step(&folder.tenant(self.id)))
    }
}
