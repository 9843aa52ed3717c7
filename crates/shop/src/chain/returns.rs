//! Goods that come back to another shop than sold them.
//!
//! The shop that made the sale makes the refund, so it stays the sale's one owner and corrects its own tax document.
//! It pays into a voucher, which every shop takes, and tells of that as a transfer to the shop that has the goods.

use std::{sync::Arc, time::Duration};

use derive_new::new;
use sello_core::{
    balance::BalanceTender,
    label, limits, message,
    money::Quantity,
    number::Number,
    policy::Outcome,
    sale::{Customer, Sale},
    tender::Method,
    text,
};
use sello_ledger::{IdempotentRequest, Read, Transfer, TransferLine};
use sello_runtime::{Error, Result, Store};
use tokio::time::Instant;
use uuid::Uuid;

use super::{
    sending::Sender,
    transfers::{Transfers, this_shop},
};
use crate::{
    access::repeats::sale_key,
    counter::{
        checkout::{Checkout, Sold},
        order::PaymentRequest,
        refund::{RefundItem, RefundRequest},
    },
    customers::standing::CardDetails,
    link::{self, Errand, ErrandRequest, ErrandState, ErrandWord, SaleElsewhere},
    lookup::{find_gift_card, find_gift_card_by_id},
    operator::{Manager, Operator},
    sales::facts::SaleFacts,
    sharing::{
        office_holds::OfficeHolds,
        office_line::{OfficeLine, SHORT_WAIT},
    },
};

/// The other shop may itself be waiting for its authority.
const LONGEST_WAIT: Duration = Duration::from_secs(12);
const ASK_AGAIN_AFTER: Duration = Duration::from_millis(250);

pub struct ReturnElsewhere {
    /// The caller's choice. Asking again under it does nothing twice.
    pub id: Uuid,
    pub sale_id: Uuid,
    /// By line.
    pub quantities: Vec<(u32, Number)>,
    pub restock: bool,
    pub customer: Option<Customer>,
}

#[derive(new)]
#[new(visibility = "pub(super)")]
pub struct ReturnsElsewhere {
    store: Store,
    line: Arc<OfficeLine>,
    holds: Arc<OfficeHolds>,
    checkout: Arc<Checkout>,
    transfers: Arc<Transfers>,
    sender: Arc<Sender>,
    regime: &'static dyn sello_fiscal::Regime,
}

impl ReturnsElsewhere {
    /// The other shops' sales of that number, or of the receipt whose QR code this is.
    pub async fn find(&self, typed: &str, shop_id: Option<Uuid>, _: &Operator) -> Result<Vec<SaleElsewhere>> {
        let number = self.regime.numbering().number_in(typed.trim()).unwrap_or(typed.into());
        let number = text::required(label!("noun-search"), &number, limits::SEARCH_CHARS)?;
        self.line.ask(link::SALES, &(number, shop_id), SHORT_WAIT).await
    }

    /// Returns the voucher.
    pub async fn take_back(&self, wanted: ReturnElsewhere, _: &Manager) -> Result<CardDetails> {
        let ReturnElsewhere { id, sale_id, quantities, restock, customer } = wanted;
        let checked = |(line, typed)| Ok((line, Quantity::to_sell(typed)?));
        let quantities = quantities.into_iter().take(limits::LINES_PER_SALE).map(checked).collect::<Result<_>>()?;
        let asked_by = self.store.read(|db| db.require_home().map(|()| this_shop(db))?)?;
        let errand = Errand { id, sale_id, asked_by, quantities, restock, customer };
        let transfer = self.await_errand(errand).await?;
        IdempotentRequest::set_aside(|| self.transfers.hear_of(&transfer))?;
        let code = transfer.voucher.unwrap_or_default();
        self.holds.hear_of_card(&code).await;
        self.store.read(|db| CardDetails::of(db, find_gift_card(db, &code).map_err(|_| under_way())?))
    }

    async fn await_errand(&self, errand: Errand) -> Result<Transfer> {
        let given_up_at = Instant::now() + LONGEST_WAIT;
        let mut request = ErrandRequest { errand, withdraws: false };
        loop {
            match self.line.ask(link::ERRAND, &request, SHORT_WAIT).await? {
                ErrandState::Done(transfer) => return Ok(transfer),
                ErrandState::Refused(why) => return Err(Error::conflict("return_refused", why)),
                ErrandState::Withdrawn => {
                    return Err(Error::conflict("return_withdrawn", message!("return-shop-silent")));
                }
                ErrandState::Open if request.withdraws => return Err(under_way()),
                ErrandState::Open => tokio::time::sleep(ASK_AGAIN_AFTER).await,
            }
            request.withdraws = Instant::now() >= given_up_at;
        }
    }

    /// For the shop that made the sale.
    pub(super) async fn run_errand(&self, errand: &Errand) -> Result<()> {
        let word = |refusal| ErrandWord { id: errand.id, refusal };
        let is_done = self.store.read(|db| Ok(db.transfer(errand.id)?))?.is_some();
        if is_done || !self.line.ask::<bool>(link::ERRAND_WORD, &word(None), SHORT_WAIT).await? {
            return Ok(());
        }
        match self.refund(errand).await {
            Ok(refund) => {
                self.store.write(|tx| Ok(tx.save_transfer(&transfer_of(tx, errand, &refund)?)?))?;
                self.sender.catch_up(|_, _| {}).await
            }
            Err(error @ (Error::Storage(_) | Error::OutcomeUnsaved)) => Err(error),
            Err(refused) => {
                self.line.ask::<bool>(link::ERRAND_WORD, &word(Some(refused.message())), SHORT_WAIT).await.map(drop)
            }
        }
    }

    async fn refund(&self, errand: &Errand) -> Result<Sale> {
        let key = format!("errand {}", errand.id);
        let made = |db: &Read| db.sale_id_by_key(&sale_key(&key)?)?.map(|id| SaleFacts::read(db, id)).transpose();
        let refund = match self.store.read(made)? {
            Some(earlier) => Some(earlier),
            None => {
                let by = Manager::named(&errand.asked_by.name);
                match self.checkout.refund(errand.sale_id, self.request_for(errand, &by)?, Some(&key), &by).await? {
                    Sold::Recorded(refund) => Some(refund.facts),
                    Sold::Refused(_) => None,
                }
            }
        };
        let standing = refund.filter(|refund| refund.decision.outcome != Outcome::Blocked);
        standing
            .map(|refund| refund.sale)
            .ok_or_else(|| Error::conflict("return_refused", message!("return-shop-blocked")))
    }

    fn request_for(&self, errand: &Errand, by: &Manager) -> Result<RefundRequest> {
        let item = |&(line, quantity): &(u32, Quantity)| RefundItem { line, quantity: Some(quantity.number()) };
        let request = RefundRequest {
            items: errand.quantities.iter().map(item).collect(),
            method: Some(Method::Other),
            as_paid: false,
            restock: Some(false),
            note: Some(errand.asked_by.name.clone()),
            payments: None,
            customer_id: None,
            customer: errand.customer.clone(),
        };
        let quote = self.checkout.quote_refund(errand.sale_id, &request, by)?;
        let to_voucher = PaymentRequest {
            method: Method::Other,
            amount: quote.currency.number(-quote.total),
            reference: None,
            kind: Some(<&str>::from(BalanceTender::GiftCard).into()),
            charge_id: None,
        };
        Ok(RefundRequest { method: None, payments: Some(vec![to_voucher]), ..request })
    }
}

fn under_way() -> Error {
    Error::conflict("return_under_way", message!("return-under-way"))
}

fn transfer_of(tx: &sello_runtime::Tx, errand: &Errand, refund: &Sale) -> Result<Transfer> {
    let mut lines = Vec::new();
    for line in &refund.lines {
        let sent = Quantity(-line.quantity.0);
        let office_id = line.product_id.map(|id| tx.id_at_office(id)).transpose()?.unwrap_or_default();
        let received = Some(if errand.restock { sent } else { Quantity(0) });
        lines.push(TransferLine { office_id, name: line.description.clone(), sent, received, cost: None });
    }
    let voucher_id = refund.payments.iter().find_map(|paid| paid.holder_id());
    let voucher = voucher_id.map(|id| find_gift_card_by_id(tx, id)).transpose()?;
    Ok(Transfer {
        id: errand.id,
        from: this_shop(tx)?,
        to: errand.asked_by.clone(),
        lines,
        note: tx.buyers_document(errand.sale_id)?.number,
        sent_at: refund.sold_at,
        received_at: Some(refund.sold_at),
        voucher: Some(voucher.map(|card| card.code.digits().to_owned()).unwrap_or_default()),
    })
}
