//! What is still owed for a sale's goods.

use sello_core::{balance::BalanceTender, money::Money, refund::tenders_held, tender::Payment};
use sello_ledger::Read;
use sello_runtime::Result;

use crate::sales::{details::ExchangedFor, facts::SaleFacts};

/// One for each account. Goods that were taken in exchange carry the debt of those that came back.
pub(super) fn unpaid_debts(db: &Read, sold: &SaleFacts) -> Result<Vec<Payment>> {
    let mut debts: Vec<Payment> = Vec::new();
    for charge in charges(db, sold)? {
        match debts.iter_mut().find(|debt| debt.is_like(&charge)) {
            Some(debt) => debt.amount.increase_by(charge.amount)?,
            None => debts.push(charge),
        }
    }
    for debt in &mut debts {
        let held = debt.holder_id().map(|id| db.held_by(id)).transpose()?.unwrap_or_default();
        debt.amount = debt.amount.min(-held);
    }
    debts.retain(|debt| debt.amount > Money::ZERO);
    Ok(debts)
}

/// What was put on account for this sale, and for each earlier one that paid towards it.
fn charges(db: &Read, sold: &SaleFacts) -> Result<Vec<Payment>> {
    let mut charges = Vec::new();
    let (mut sale, mut refunds) = (sold.sale.clone(), sold.refunds.clone());
    let mut carried = Money(i64::MAX);
    loop {
        let mut exchanged = Money::ZERO;
        for tender in tenders_held(&sale, &refunds)? {
            let amount = tender.amount.min(carried);
            match tender.balance_tender() {
                Some(BalanceTender::Account) => charges.push(Payment { amount, ..tender }),
                Some(BalanceTender::Exchange) => exchanged = amount,
                Some(BalanceTender::GiftCard) | None => {}
            }
        }
        let Some(ExchangedFor { refund_id, .. }) = ExchangedFor::of(db, &sale)? else { return Ok(charges) };
        let Some(returned) = db.sale(refund_id)?.and_then(|(refund, _)| refund.refund_of) else { return Ok(charges) };
        SaleFacts { sale, refunds, .. } = SaleFacts::read(db, returned.sale_id)?;
        refunds.retain(|refund| refund.id != refund_id);
        carried = exchanged;
    }
}
