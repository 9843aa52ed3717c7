//! The handles that a transaction is worked through. [`Read`] and [`Write`] reach one tenant's rows and no others;
//! [`FolderRead`] and [`FolderWrite`] reach only what concerns the whole file.

use std::{
    cell::{Cell, RefCell},
    ops::Deref,
};

use rusqlite::{Connection, Params};
use uuid::Uuid;

use crate::{
    News,
    error::{Error, Result},
    row::Row,
    sql::{Mapped, Sql, first},
};

pub struct FolderRead<'c> {
    pub(crate) connection: &'c Connection,
}

pub struct FolderWrite<'c> {
    read: FolderRead<'c>,
    changes: &'c Changes,
}

pub struct Read<'c> {
    pub(crate) connection: &'c Connection,
    pub(crate) tenant_id: Uuid,
}

pub struct Write<'c> {
    read: Read<'c>,
    pub(crate) changes: &'c Changes,
}

/// What a transaction has done so far, through any of its handles.
#[derive(Default)]
pub(crate) struct Changes {
    wakes: Cell<Wakes>,
    /// The `seq` in the journal of its first record.
    pub(crate) first_record: Cell<Option<i64>>,
    /// Its last record is this computer's own, so the next one goes with that.
    pub(crate) is_mid_commit: Cell<bool>,
    /// Set while a received record is applied.
    pub(crate) author: Cell<Option<Uuid>>,
    pub(crate) news: RefCell<Vec<News>>,
    pub(crate) may_add_alone: Cell<bool>,
    pub(crate) is_for_office: Cell<bool>,
}

/// The workers that a transaction gave something to do, and the screens that it left stale.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wakes {
    pub queue: bool,
    pub webhooks: bool,
    pub printers: bool,
    pub catalogue: bool,
    pub mail: bool,
    pub charges: bool,
}

/// A table whose rows have an id and a tenant. Other rows belong to a tenant through one of these.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Owned {
    BalanceMovement,
    Charge,
    Customer,
    Document,
    GiftCard,
    GoodsReceipt,
    Product,
    Report,
    Sale,
    Till,
    Webhook,
}

impl<'c> FolderRead<'c> {
    pub(crate) fn new(connection: &'c Connection) -> Self {
        Self { connection }
    }

    pub fn tenant(&self, id: Uuid) -> Read<'c> {
        Read { connection: self.connection, tenant_id: id }
    }
}

impl<'c> FolderWrite<'c> {
    pub(crate) fn new(connection: &'c Connection, changes: &'c Changes) -> Self {
        Self { read: FolderRead::new(connection), changes }
    }

    /// In the same transaction.
    pub fn tenant(&self, id: Uuid) -> Write<'c> {
        Write { read: self.read.tenant(id), changes: self.changes }
    }

    pub fn wakes(&self) -> Wakes {
        self.changes.wakes.get()
    }
}

impl Read<'_> {
    pub fn tenant_id(&self) -> Uuid {
        self.tenant_id
    }

    pub(crate) fn owns(&self, table: Owned, id: Uuid) -> Result<bool> {
        let sql = match table {
            Owned::BalanceMovement => "SELECT EXISTS (SELECT 1 FROM balance_movements WHERE tenant_id = ? AND id = ?)",
            Owned::Charge => "SELECT EXISTS (SELECT 1 FROM charges WHERE tenant_id = ? AND id = ?)",
            Owned::Customer => "SELECT EXISTS (SELECT 1 FROM customers WHERE tenant_id = ? AND id = ?)",
            Owned::GiftCard => "SELECT EXISTS (SELECT 1 FROM gift_cards WHERE tenant_id = ? AND id = ?)",
            Owned::Document => "SELECT EXISTS (SELECT 1 FROM documents WHERE tenant_id = ? AND id = ?)",
            Owned::GoodsReceipt => "SELECT EXISTS (SELECT 1 FROM goods_receipts WHERE tenant_id = ? AND id = ?)",
            Owned::Product => "SELECT EXISTS (SELECT 1 FROM products WHERE tenant_id = ? AND id = ?)",
            Owned::Report => "SELECT EXISTS (SELECT 1 FROM reports WHERE tenant_id = ? AND id = ?)",
            Owned::Sale => "SELECT EXISTS (SELECT 1 FROM sales WHERE tenant_id = ? AND id = ?)",
            Owned::Till => "SELECT EXISTS (SELECT 1 FROM tills WHERE tenant_id = ? AND id = ?)",
            Owned::Webhook => "SELECT EXISTS (SELECT 1 FROM webhooks WHERE tenant_id = ? AND id = ?)",
        };
        self.one(sql, [self.tenant_id, id], first)
    }

    /// Another tenant's row fails just as one that does not exist.
    pub(crate) fn require(&self, table: Owned, id: Uuid) -> Result<()> {
        if self.owns(table, id)? { Ok(()) } else { Err(Error::no_such_row()) }
    }

    pub(crate) fn require_each(&self, table: Owned, ids: impl IntoIterator<Item = Uuid>) -> Result<()> {
        ids.into_iter().try_for_each(|id| self.require(table, id))
    }

    pub(crate) fn require_tenant(&self, id: Uuid) -> Result<()> {
        if id == self.tenant_id { Ok(()) } else { Err(Error::no_such_row()) }
    }

    pub(crate) fn one<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<T> {
        self.connection.one(sql, params, map)
    }

    pub(crate) fn find<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Option<T>> {
        self.connection.find(sql, params, map)
    }

    pub(crate) fn all<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Vec<T>> {
        self.connection.all(sql, params, map)
    }

    /// Runs a query whose only parameter is `id`. It finds nothing unless that row of `table` is the tenant's.
    pub(crate) fn find_of<T>(
        &self,
        table: Owned,
        id: Uuid,
        sql: &str,
        map: impl Fn(&Row) -> Mapped<T>,
    ) -> Result<Option<T>> {
        if self.owns(table, id)? { self.find(sql, [id], map) } else { Ok(None) }
    }

    /// As [`Self::find_of`], for many rows.
    pub(crate) fn all_of<T>(
        &self,
        table: Owned,
        id: Uuid,
        sql: &str,
        map: impl Fn(&Row) -> Mapped<T>,
    ) -> Result<Vec<T>> {
        if self.owns(table, id)? { self.all(sql, [id], map) } else { Ok(Vec::new()) }
    }
}

impl Write<'_> {
    pub fn wakes(&self) -> Wakes {
        self.changes.wakes.get()
    }

    pub fn has_made_records(&self) -> bool {
        self.changes.first_record.get().is_some()
    }

    /// For a setting that the Sell screen shows among its products.
    pub fn announce_catalogue(&self) {
        self.wake(|wakes| wakes.catalogue = true);
    }

    pub(crate) fn wake(&self, mark: impl FnOnce(&mut Wakes)) {
        let mut wakes = self.wakes();
        mark(&mut wakes);
        self.changes.wakes.set(wakes);
    }

    /// If `work` fails, only what it did is undone, and the transaction goes on.
    pub fn attempt<T, E>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<Result<T, E>> {
        self.run("SAVEPOINT attempt", [])?;
        let first_record = self.changes.first_record.get();
        let is_mid_commit = self.changes.is_mid_commit.get();
        let result = work();
        if result.is_err() {
            // A failing disk may have ended the whole transaction already.
            if self.connection.is_autocommit() {
                return Err(Error::Stopped);
            }
            self.run("ROLLBACK TO attempt", [])?;
            self.changes.first_record.set(first_record);
            self.changes.is_mid_commit.set(is_mid_commit);
        }
        self.run("RELEASE attempt", [])?;
        Ok(result)
    }

    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        self.connection.run(sql, params)?;
        Ok(())
    }

    /// For a statement that changes no row only if that row is missing, or another tenant's.
    pub(crate) fn run_on_own_row(&self, sql: &str, params: impl Params) -> Result<()> {
        if self.connection.run(sql, params)? > 0 { Ok(()) } else { Err(Error::no_such_row()) }
    }
}

impl<'c> Deref for FolderWrite<'c> {
    type Target = FolderRead<'c>;
    fn deref(&self) -> &FolderRead<'c> {
        &self.read
    }
}

impl<'c> Deref for Write<'c> {
    type Target = Read<'c>;
    fn deref(&self) -> &Read<'c> {
        &self.read
    }
}
