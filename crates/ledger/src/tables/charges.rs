//! Money taken through card terminals and banks.

use rusqlite::{Row, params};
use sello_core::charge::Charge;
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    sql::{Columns, Mapped, Ms, Time},
};

fn charge(row: &Row) -> Mapped<Charge> {
    row.json("content")
}

impl Read<'_> {
    pub fn charge(&self, id: Uuid) -> Result<Option<Charge>> {
        self.find("SELECT content FROM charges WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], charge)
    }

    /// Oldest first.
    pub fn charges_on_basket(&self, till_id: Uuid) -> Result<Vec<Charge>> {
        let sql = "SELECT content FROM charges INDEXED BY charges_on_baskets
                   WHERE tenant_id = ? AND till_id = ? AND is_on_basket ORDER BY rowid";
        self.all(sql, [self.tenant_id, till_id], charge)
    }

    /// Of every till, oldest first.
    pub fn charges_on_any_basket(&self) -> Result<Vec<Charge>> {
        let sql = "SELECT content FROM charges INDEXED BY charges_on_baskets
                   WHERE tenant_id = ? AND is_on_basket ORDER BY rowid";
        self.all(sql, [self.tenant_id], charge)
    }

    /// Those that are unsettled or still to be asked about, oldest first.
    pub fn open_charges(&self) -> Result<Vec<Charge>> {
        let sql = "SELECT content FROM charges INDEXED BY open_charges WHERE tenant_id = ? AND is_open ORDER BY rowid";
        self.all(sql, [self.tenant_id], charge)
    }

    /// Oldest first.
    pub fn unsettled_charges(&self) -> Result<Vec<Charge>> {
        Ok(self.open_charges()?.into_iter().filter(Charge::is_unsettled).collect())
    }

    /// Newest first.
    pub fn charges(&self, page: Page) -> Result<Listed<Charge>> {
        self.page("charges WHERE tenant_id = ?", "made_at DESC, rowid DESC", &[&self.tenant_id], page, charge)
    }

    /// Oldest first.
    pub fn charges_between(&self, from: Time, to: Time) -> Result<Vec<Charge>> {
        let sql = "SELECT content FROM charges WHERE tenant_id = ? AND made_at >= ? AND made_at < ? ORDER BY made_at";
        self.all(sql, params![self.tenant_id, Ms(from), Ms(to)], charge)
    }
}
