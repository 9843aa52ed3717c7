//! Charges, and the requests about them. A reply is recorded as an authority's is.

use rusqlite::params;
use sello_core::charge::{Charge, Holder, Operation};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    KeptKind,
    chained::{Anchor, Chained},
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Read, Write},
    new_row::{NewRow, new_row},
    recall::{Recall, from_row},
    record::Record,
    scope::Author,
    scope::Scope,
    sql::Ms,
    tables::exchanges::{Headers, Sent},
};

#[derive(Serialize, Deserialize)]
pub(super) struct ChargeSaved {
    id: Uuid,
    till_id: Uuid,
    made_at: Ms,
    is_on_basket: bool,
    is_open: bool,
    content: Encoded<Charge>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ProviderAsked {
    seq: i64,
    charge_id: Uuid,
    operation: Named<Operation>,
    method: String,
    url: String,
    headers: Encoded<Headers>,
    sent_at: Ms,
}

impl Record for ChargeSaved {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "INSERT INTO charges (id, tenant_id, till_id, made_at, is_on_basket, is_open, content)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                   ON CONFLICT DO UPDATE SET is_on_basket = ?5, is_open = ?6, content = ?7 WHERE tenant_id = ?2";
        let Self { id, till_id, made_at, is_on_basket, is_open, content } = self;
        tx.run_on_own_row(sql, params![id, tx.tenant_id, till_id, made_at, is_on_basket, is_open, content])
    }

    fn scope(&self) -> Scope {
        Scope::Keeper(self.id)
    }

    fn is_addition(&self, db: &Read) -> Result<bool> {
        Ok(!db.owns(Owned::Charge, self.id)?)
    }

    fn arrive(&self, tx: &Write, author: Author) -> Result<()> {
        tx.set_keeper(KeptKind::Charge, self.id, author.id, false)
    }
}

impl Record for ProviderAsked {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Requests, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let request = new_row!("requests", self; seq, charge_id, operation, method, url, headers, sent_at);
        vec![request.with("tenant_id", &tenant_id)]
    }
}

impl Recall for ProviderAsked {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(anchor, |row| from_row!(row; seq, charge_id, operation, method, url, headers, sent_at))
    }
}

impl Write<'_> {
    pub fn save_charge(&self, charge: &Charge) -> Result<()> {
        self.require(Owned::Till, charge.till_id)?;
        self.wake(|wakes| wakes.charges = true);
        self.record(&ChargeSaved {
            id: charge.id,
            till_id: charge.till_id,
            made_at: Ms(charge.made_at),
            is_on_basket: charge.holder == Holder::Basket,
            is_open: charge.is_unsettled() || charge.work().is_some(),
            content: Encoded::new(charge)?,
        })
    }

    /// Returns the number under which the reply is filed.
    pub fn add_charge_request(&self, charge_id: Uuid, sent: &Sent<Operation>) -> Result<i64> {
        self.require(Owned::Charge, charge_id)?;
        let record = ProviderAsked {
            seq: self.next_seq(Chained::Requests)?,
            charge_id,
            operation: Named(sent.operation),
            method: sent.method.clone(),
            url: sent.url.clone(),
            headers: Encoded::new(&sent.headers)?,
            sent_at: Ms(sent.at),
        };
        self.record_enclosing(&record, Some(&sent.body))?;
        Ok(record.seq)
    }
}
