//! Refunds that a witness saw paid, and whose records are lost. What they took back is not paid for again.

use std::collections::BTreeMap;

use sello_core::{message, money::Quantity, sale::Sale};
use sello_ledger::{Read, Returned, Write};
use sello_runtime::{Error, Result};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const LOST_REFUNDS: &str = "lost_refunds";

/// By each refund's own id.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct LostRefunds(BTreeMap<Uuid, Returned>);

impl LostRefunds {
    /// Without those that another of the shop's computers has brought back.
    pub fn of(db: &Read) -> Result<Self> {
        let Self(noted) = db.setting(LOST_REFUNDS)?.unwrap_or_default();
        let mut lost = BTreeMap::new();
        for (refund_id, returned) in noted {
            if db.sale(refund_id)?.is_none() {
                lost.insert(refund_id, returned);
            }
        }
        Ok(Self(lost))
    }

    pub fn add(tx: &Write, refund_id: Uuid, returned: Returned) -> Result<()> {
        let mut lost = Self::of(tx)?;
        lost.0.insert(refund_id, returned);
        Ok(tx.set_setting(LOST_REFUNDS, &lost)?)
    }

    pub fn has_any_of(&self, sale_id: Uuid) -> bool {
        self.0.values().any(|returned| returned.sale_id == sale_id)
    }

    /// `wanted` is by line, and `standing` are the sale's refunds that the ledger has.
    pub fn check_refund(&self, sale: &Sale, standing: &[Sale], wanted: &BTreeMap<u32, Quantity>) -> Result<()> {
        let lost = self.0.values().filter(|it| it.sale_id == sale.id).flat_map(|it| it.quantities.iter().copied());
        let kept = standing.iter().flat_map(|refund| &refund.lines);
        let kept = kept.filter_map(|line| Some((line.returns_line?, line.quantity)));
        let returned: Vec<_> = lost.chain(kept).chain(wanted.clone()).collect();
        for (line, sold) in (0..).zip(&sale.lines).filter(|(line, _)| wanted.contains_key(line)) {
            let of_line = returned.iter().filter(|(returns, _)| *returns == line);
            if of_line.fold(0, |sum: i64, (_, part)| sum.saturating_add(part.0.saturating_abs())) > sold.quantity.0 {
                let message = message!("refund-lost-already-paid", description = &sold.description);
                return Err(Error::conflict("refund_exceeds_sale", message));
            }
        }
        Ok(())
    }
}
