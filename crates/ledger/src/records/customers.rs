//! The customer list. A record holds a customer's id and limit, and the writer then fills in who they are.

use rusqlite::params;
use sello_core::money::Money;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    Read,
    error::{Error, Result},
    handles::Owned,
    handles::Write,
    record::Record,
    scope::Author,
    scope::Scope,
    sql::Json,
    tables::customers::{ListedCustomer, StoredDetails},
};

/// Anything shorter is also in answers that have nothing to do with them.
const SHORTEST_TRACE: usize = 7;

#[derive(Serialize, Deserialize)]
pub(super) struct CustomerSaved {
    id: Uuid,
    credit_limit: Money,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CustomerErased {
    id: Uuid,
}

impl Record for CustomerSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql =
            "INSERT INTO customers (id, tenant_id, credit_limit, erased, details) VALUES (?1, ?2, ?3, false, '{}')
                   ON CONFLICT DO UPDATE SET credit_limit = ?3 WHERE tenant_id = ?2 AND credit_limit <> ?3";
        tx.run(sql, params![self.id, tx.tenant_id, self.credit_limit.0])
    }

    fn scope(&self) -> Scope {
        Scope::edit(self.id, "")
    }

    fn is_addition(&self, db: &Read) -> Result<bool> {
        Ok(!db.owns(Owned::Customer, self.id)?)
    }
}

impl Record for CustomerErased {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE customers SET erased = true, credit_limit = 0, details = '{}' WHERE tenant_id = ? AND id = ?";
        tx.run(sql, [tx.tenant_id, self.id])
    }

    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn make_way(&mut self, tx: &Write, _: Author) -> Result<()> {
        tx.customer(self.id)?.map_or(Ok(()), |customer| tx.forget_traces_of(&customer))
    }

    fn alters_managed(&self, db: &Read) -> Result<bool> {
        db.is_managed(self.id)
    }
}

impl Write<'_> {
    /// It fails for one who was erased.
    pub fn save_customer(&self, customer: &ListedCustomer) -> Result<()> {
        if !self.changes.is_for_office.get() && self.is_managed(customer.id)? {
            return Err(Error::Managed);
        }
        self.record(&CustomerSaved { id: customer.id, credit_limit: customer.credit_limit })?;
        let details = Json(StoredDetails::of(&customer.details));
        let sql = "UPDATE customers SET details = ? WHERE tenant_id = ? AND id = ?";
        self.run_on_own_row(sql, params![details, self.tenant_id, customer.id])
    }

    /// Their mails go too, and the answers that were kept for a repeat.
    pub fn erase_customer(&self, customer: &ListedCustomer) -> Result<()> {
        self.record(&CustomerErased { id: customer.id })?;
        self.forget_traces_of(customer)
    }

    fn forget_traces_of(&self, ListedCustomer { id, details, .. }: &ListedCustomer) -> Result<()> {
        let sql = "DELETE FROM mails WHERE tenant_id = ?1
                   AND (recipient = ?2 COLLATE NOCASE OR sale_id IN (SELECT id FROM sales WHERE customer_id = ?3))";
        self.run(sql, params![self.tenant_id, details.email, id])?;
        let sql = "UPDATE intents SET status = NULL, answer = NULL WHERE tenant_id = ? AND instr(answer, ?)";
        for trace in [&id.to_string(), &details.email, &details.phone_digits()] {
            if trace.len() >= SHORTEST_TRACE {
                self.run(sql, params![self.tenant_id, trace.as_bytes()])?;
            }
        }
        Ok(())
    }
}
