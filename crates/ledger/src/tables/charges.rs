//! Money taken through card terminals and banks. Lists by time are the whole shop's, and the others this computer's.

use rusqlite::params;
use sello_core::charge::Charge;
use sello_core::{charge::Charged, money::Money};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::Read,
    page::{Listed, Page},
    row::Row,
    sql::{Columns, Mapped, Ms, Time},
    tables::keepers::kept_here,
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
        let sql = concat!(
            "SELECT content FROM charges INDEXED BY charges_on_baskets
                   WHERE tenant_id = ? AND till_id = ? AND is_on_basket AND ",
            kept_here!("charges.id"),
            " ORDER BY rowid"
        );
        self.all(sql, [self.tenant_id, till_id], charge)
    }

    /// Of every till, oldest first.
    pub fn charges_on_any_basket(&self) -> Result<Vec<Charge>> {
        let sql = concat!(
            "SELECT content FROM charges INDEXED BY charges_on_baskets
                   WHERE tenant_id = ? AND is_on_basket AND ",
            kept_here!("charges.id"),
            " ORDER BY rowid"
        );
        self.all(sql, [self.tenant_id], charge)
    }

    /// Those that are unsettled or still to be asked about, oldest first.
    pub fn open_charges(&self) -> Result<Vec<Charge>> {
        let sql = concat!(
            "SELECT content FROM charges INDEXED BY open_charges WHERE tenant_id = ? AND is_open AND ",
            kept_here!("charges.id"),
            " ORDER BY rowid"
        );
        self.all(sql, [self.tenant_id], charge)
    }

    /// Those of the shop's other computers that are unsettled, or paid and still on a basket.
    pub fn unfinished_charges_elsewhere(&self) -> Result<Vec<Charge>> {
        let among = |index: &str, condition: &str| {
            let here = kept_here!("charges.id");
            let sql = format!(
                "SELECT content FROM charges INDEXED BY {index} WHERE tenant_id = ? AND {condition} AND NOT {here}"
            );
            self.all(&sql, [self.tenant_id], charge)
        };
        let unsettled = among("open_charges", "is_open")?.into_iter().filter(Charge::is_unsettled);
        Ok(unsettled.chain(among("charges_on_baskets", "is_on_basket")?).collect())
    }

    /// Oldest first.
    pub fn unsettled_charges(&self) -> Result<Vec<Charge>> {
        Ok(self.open_charges()?.into_iter().filter(Charge::is_unsettled).collect())
    }

    /// Those that paid for the sale, or that the refund goes back to.
    pub fn charge_ids_of(&self, sale_id: Uuid) -> Result<Vec<Uuid>> {
        let sql = "SELECT DISTINCT charge FROM payments WHERE sale_id = ? AND charge IS NOT NULL";
        let charged: Vec<Charged> = self.all(sql, [sale_id], |row| row.json("charge"))?;
        Ok(charged.into_iter().map(|charged| charged.id).collect())
    }

    /// The refunds that stand and give money back to the charge, each with how much.
    pub fn refunds_to_charge(&self, charge_id: Uuid, sale_id: Uuid) -> Result<Vec<(Uuid, Money)>> {
        let Some((sale, _)) = self.sale(sale_id)? else { return Ok(Vec::new()) };
        let mut refunds = Vec::new();
        for refund in self.standing_refunds(&sale)? {
            if self.decision(refund.id)?.is_some() {
                let parts = refund.payments.iter().filter(|paid| paid.charge_id() == Some(charge_id));
                refunds.extend(parts.map(|paid| (refund.id, -paid.amount)));
            }
        }
        Ok(refunds)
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
