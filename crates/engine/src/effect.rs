//! What the engine has to tell the rest of the till, and the transaction that collects it.

use std::{cell::RefCell, ops::Deref, sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{policy::Outcome, sale::Sale};
use sello_ledger::{Cart, Entry, Urgency};
use sello_runtime::{Error, Result, Store, Tasks, Tx};
use uuid::Uuid;

const STORAGE_RETRY_GAP: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub enum Effect {
    /// The sale has its outcome, and stands.
    Sold { sale: Box<Sale>, at_till: bool, outcome: Outcome },
    /// The sale was found without an outcome after a crash, and stands.
    Recovered { sale_id: Uuid },
    /// The sale was reversed at the counter. `basket` goes back to the till.
    Blocked { sale_id: Uuid, basket: Option<Box<Cart>> },
    /// A queued document got its stamp.
    Stamped(Entry),
    /// A queued document is no longer tried, and waits for a person.
    DeadLettered(Entry),
}

/// It is given each effect before the transaction commits, so that what it records is never lost and never invented.
pub trait EffectHandler: Send + Sync {
    fn handle(&self, tx: &Tx, effect: Effect) -> Result<()>;
}

/// The result of work in a savepoint. Its error has undone that work alone, and the transaction goes on.
pub(crate) type Isolated<T> = Result<T>;

/// Runs the transactions in which documents change.
#[derive(Clone, new)]
pub struct FiscalStore {
    store: Store,
    tasks: Tasks,
    handler: Arc<dyn EffectHandler>,
}

pub struct FiscalTx<'a> {
    tx: &'a Tx<'a>,
    handler: &'a dyn EffectHandler,
    effects: RefCell<Vec<Effect>>,
}

impl FiscalStore {
    pub fn write<T>(&self, work: impl FnOnce(&FiscalTx) -> Result<T>) -> Result<T> {
        self.store.write(|tx| FiscalTx::run(tx, &*self.handler, work))
    }

    /// See [`Store::write_in_turn`].
    pub async fn write_in_turn<T>(&self, urgency: Urgency, work: impl FnOnce(&FiscalTx) -> Result<T>) -> Result<T> {
        self.store.write_in_turn(urgency, |tx| FiscalTx::run(tx, &*self.handler, work)).await
    }

    /// The same, but waits for a failing disk: what an authority said must not be dropped.
    pub(crate) async fn persist<T>(&self, urgency: Urgency, work: impl Fn(&FiscalTx) -> Result<T>) -> Result<T> {
        loop {
            match self.write_in_turn(urgency, &work).await {
                Err(Error::Storage(_)) if self.tasks.pause(STORAGE_RETRY_GAP).await => {}
                result => return result,
            }
        }
    }
}

impl<'a> FiscalTx<'a> {
    fn run<T>(tx: &'a Tx<'a>, handler: &'a dyn EffectHandler, work: impl FnOnce(&FiscalTx) -> Result<T>) -> Result<T> {
        let fiscal = Self { tx, handler, effects: RefCell::default() };
        let value = work(&fiscal)?;
        for effect in fiscal.effects.into_inner() {
            handler.handle(tx, effect)?;
        }
        Ok(value)
    }

    pub(crate) fn emit(&self, effect: Effect) {
        self.effects.borrow_mut().push(effect);
    }

    /// Work that fails is undone with its effects. A failing disk fails the whole transaction.
    pub(crate) fn in_savepoint<T>(&self, work: impl FnOnce(&FiscalTx) -> Result<T>) -> Result<Isolated<T>> {
        match self.tx.attempt(|| Self::run(self.tx, self.handler, work))? {
            Err(error @ Error::Storage(_)) => Err(error),
            result => Ok(result),
        }
    }
}

impl Deref for FiscalStore {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl<'a> Deref for FiscalTx<'a> {
    type Target = Tx<'a>;

    fn deref(&self) -> &Tx<'a> {
        self.tx
    }
}
