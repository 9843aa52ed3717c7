//! Finding, adding, changing and erasing customers.

use derive_new::new;
use sello_core::{
    actor::Actor, audit::AuditEvent, balance::BalanceEvent, label, limits, message, money::Money, sale::Environment,
    text,
};
use sello_ledger::{BalanceMovement, BalanceTotals, Listed, ListedCustomer, Page, Read};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    customers::{
        change::CustomerChange,
        standing::{Account, MovementDetails},
    },
    lookup::{find_customer, find_present_customer},
    operator::{Manager, Operator, Viewer},
    sharing::turns::check_turn,
};

#[derive(new)]
pub struct Customers {
    store: Store,
}

impl Customers {
    /// By name; or only those who owe, the largest debt first.
    pub fn search(&self, words: &str, only_owing: bool, page: Page, _: &Operator) -> Result<Listed<Account>> {
        let words = text::optional(label!("noun-search"), words, limits::NAME_CHARS)?;
        self.store.read_long(|db| db.customers(&words, only_owing, page)?.try_map(|customer| Account::of(db, customer)))
    }

    pub fn one(&self, id: Uuid, _: &Operator) -> Result<Account> {
        self.store.read(|db| Account::of(db, find_customer(db, id)?))
    }

    /// Newest first.
    pub fn movements(&self, id: Uuid, page: Page, _: &Operator) -> Result<Listed<MovementDetails>> {
        self.store.read_long(|db| MovementDetails::of_holder(db, find_customer(db, id)?.id, page))
    }

    pub fn totals(&self, _: &Viewer) -> Result<BalanceTotals> {
        self.store.read_long(|db| Ok(db.balance_totals()?))
    }

    /// Changes the customer `id`, or else adds one. Only a manager gives credit.
    pub fn save(&self, id: Option<Uuid>, change: &CustomerChange, by: &Operator) -> Result<Account> {
        self.store.write(|tx| {
            let old = match id {
                Some(id) => find_present_customer(tx, id)?,
                None => {
                    check_room(tx, 1)?;
                    ListedCustomer { id: tx.new_id()?, ..ListedCustomer::default() }
                }
            };
            let new = change.apply_to(&old, tx.profile()?.currency)?;
            if new.credit_limit != old.credit_limit {
                audit_limit(tx, &new, by.manager(label!("doing-credit-limit"))?.actor())?;
            }
            tx.adding_alone(|| tx.save_customer(&new))?;
            Account::of(tx, new)
        })
    }

    /// Their sales and tax documents stay. A repeat changes nothing.
    pub fn erase(&self, id: Uuid, by: &Manager) -> Result<Account> {
        self.store.write(|tx| {
            let customer = find_customer(tx, id)?;
            tx.require_home()?;
            if tx.is_managed(id)? {
                return Err(sello_ledger::Error::Managed.into());
            }
            check_turn(tx, id)?;
            if tx.held_by(id)? != Money::ZERO {
                return Err(Error::conflict("has_balance", message!("erase-has-balance")));
            }
            if !customer.is_erased {
                close_opening_balance(tx, id, by)?;
                tx.erase_customer(&customer)?;
                tx.audit(by.actor(), AuditEvent::CustomerErased { customer_id: id })?;
            }
            Account::of(tx, find_customer(tx, id)?)
        })
    }
}

pub(super) fn check_room(db: &Read, more: usize) -> Result<()> {
    if db.customer_count()? + more > limits::CUSTOMERS_PER_TENANT {
        return Err(Error::conflict(
            "too_many_customers",
            message!("too-many-customers", most = limits::CUSTOMERS_PER_TENANT),
        ));
    }
    Ok(())
}

/// A debt that was settled in practice would come back on going live, with nobody to owe it.
fn close_opening_balance(tx: &Tx, id: Uuid, by: &Manager) -> Result<()> {
    let opening = tx.opening_balance(id)?;
    if opening == Money::ZERO || tx.profile()?.environment == Environment::Production {
        return Ok(());
    }
    for (event, amount) in [(BalanceEvent::Opening, -opening), (BalanceEvent::Adjustment, opening)] {
        tx.add_balance_movement(&BalanceMovement::new(tx.new_id()?, id, event, amount, by.actor(), tx.now()))?;
    }
    Ok(())
}

fn audit_limit(tx: &Tx, customer: &ListedCustomer, by: &Actor) -> Result<()> {
    let limit = tx.profile()?.currency.number(customer.credit_limit);
    tx.audit(by, AuditEvent::CreditLimitSet { customer_id: customer.id, limit })
}
