//! Puts into words what a tenant is known to have done that its restored ledger lacks.

use std::collections::{BTreeMap, BTreeSet};

use sello_core::{Message, message, money::Money};
use sello_fiscal::Regime;
use sello_ledger::{Deed, Issued, Read, TenantProfile, Time};
use sello_runtime::Result;
use uuid::Uuid;

use crate::gaps::Gap;

pub(super) struct Losses<'a> {
    pub regime: &'a dyn Regime,
    pub profile: &'a TenantProfile,
    pub deeds: &'a [Deed],
}

/// In the shop's own time and way of writing it.
pub(super) fn minute(profile: &TenantProfile, at: Time) -> String {
    at.with_timezone(&profile.time_zone).format(&profile.language.minute_format()).to_string()
}

impl Losses<'_> {
    /// A line for each series, and then one for each refund of a sale that is here and each Z report.
    pub fn gaps(&self, db: &Read) -> Result<Vec<Gap>> {
        let mut by_series: BTreeMap<&str, BTreeMap<u32, &Issued>> = BTreeMap::new();
        for issued in self.deeds.iter().filter_map(Deed::issued) {
            by_series.entry(&issued.series).or_default().insert(issued.ordinal, issued);
        }
        let mut gaps = Vec::new();
        for (series, documents) in by_series {
            gaps.extend(self.run(db, series, &documents)?);
        }
        for issued in self.refunds(db)? {
            let Some(returned) = &issued.refund else { continue };
            let told = message!(
                "missing-refund",
                number = self.regime.numbering().number(&issued.series, issued.ordinal),
                original = db.buyers_document(returned.sale_id)?.number,
                amount = self.amount(Money(issued.total.0.saturating_abs())),
            );
            gaps.push(Gap { key: format!("refund {}", issued.sale_id), told });
        }
        for deed in self.deeds {
            let Deed::ShiftClosed { report_id, till_id, z_number } = *deed else { continue };
            let till = db.till(Some(till_id))?.map_or("?".into(), |till| till.name);
            let told = message!("missing-z-report", number = z_number.to_string(), till = till);
            gaps.push(Gap { key: format!("report {report_id}"), told });
        }
        Ok(gaps)
    }

    /// The refunds that stood, of sales that the ledger has.
    pub fn refunds(&self, db: &Read) -> Result<Vec<&Issued>> {
        let mut refunds = BTreeMap::new();
        for issued in self.deeds.iter().filter_map(Deed::issued) {
            if let Some(returned) = &issued.refund
                && self.is_lost_and_stood(db, issued.sale_id)?
                && db.sale(returned.sale_id)?.is_some()
            {
                refunds.insert(issued.sale_id, issued);
            }
        }
        Ok(refunds.into_values().collect())
    }

    fn is_lost_and_stood(&self, db: &Read, sale_id: Uuid) -> Result<bool> {
        Ok(db.sale(sale_id)?.is_none() && !self.deeds.contains(&Deed::Reversed { sale_id }))
    }

    /// A witness keeps only its newest deeds, so the first numbers of a long run may be known without their amounts.
    fn run(&self, db: &Read, series: &str, documents: &BTreeMap<u32, &Issued>) -> Result<Option<Gap>> {
        let Some(((&first_seen, oldest), (&last, newest))) =
            documents.first_key_value().zip(documents.last_key_value())
        else {
            return Ok(None);
        };
        let first = first_seen.min(db.next_ordinal(series)?);
        let mut sales = BTreeSet::new();
        let mut total: i64 = 0;
        for issued in documents.values() {
            if sales.insert(issued.sale_id) && self.is_lost_and_stood(db, issued.sale_id)? {
                total = total.saturating_add(issued.total.0);
            }
        }
        let number = |ordinal| self.regime.numbering().number(series, ordinal);
        let [from, to] = [oldest, newest].map(|issued| minute(self.profile, issued.sold_at));
        let amount = self.amount(Money(total));
        let count = (last - first) as usize + 1;
        let told = if count == 1 {
            message!("missing-document", number = number(last), at = to, amount = amount)
        } else if count == documents.len() {
            message!(
                "missing-run",
                first = number(first),
                last = number(last),
                count = count,
                from = from,
                to = to,
                amount = amount
            )
        } else {
            message!(
                "missing-run-partly-known",
                first = number(first),
                last = number(last),
                count = count,
                known = documents.len(),
                to = to,
                amount = amount
            )
        };
        Ok(Some(Gap { key: format!("run {series} {last}"), told }))
    }

    pub fn amount(&self, money: Money) -> Message {
        let currency = self.profile.currency;
        message!("missing-amount", amount = currency.number(money), currency = currency.code())
    }
}
