//! A sale or refund at the counter, from payment to outcome. [`Checkout::make_sale`] has its five steps.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    actor::Actor,
    audit::AuditEvent,
    label, message,
    policy::{Cause, Outcome},
    sale::Sale,
};
use sello_engine::{FiscalStore, Forecast, OpenSale, Outcomes, Recheck, Stamping, Submission};
use sello_ledger::{Document, IdempotentRequest, Urgency};
use sello_runtime::{Claims, Error, Host, Result, Tasks, Tx};
use sha2::{Digest as _, Sha256};
use tokio::sync::watch;
use uuid::Uuid;

use crate::{
    access::{
        pins::{Pins, agent_of},
        repeats::sale_key,
    },
    backup_health::BackupHealth,
    counter::{
        basket_rows::save_without_payments,
        handover::Handover,
        order::{Order, PaymentRequest},
        refund::RefundRequest,
        ringing::{Purchase, Ringing, RungUp, SaleRequest},
    },
    disk::Disk,
    lookup::find_till,
    lost_sales,
    operator::{Manager, Operator},
    sales::details::SaleDetails,
    sharing::holds::Holds,
};

#[derive(Debug, Clone)]
pub struct BasketPayment {
    pub basket_id: Uuid,
    pub payments: Vec<PaymentRequest>,
    /// Lets the sale into a full queue where the policy is `ask_manager`.
    pub manager_pin: Option<String>,
}

#[derive(Debug)]
pub enum Sold {
    /// Its outcome may be `blocked`.
    Recorded(Box<SaleDetails>),
    /// Turned down before it took a number.
    Refused(Cause),
}

/// What a sale's first commit leaves.
enum Committed {
    /// With its request, if it is to be sent from the counter.
    Sale(Uuid, Option<Box<Submission>>),
    Refusal(Cause),
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
#[allow(clippy::too_many_arguments, reason = "each dependency has a type of its own, so none can be mistaken")]
pub struct Checkout {
    store: FiscalStore,
    tasks: Tasks,
    host: Arc<dyn Host>,
    disk: Disk,
    backup_health: watch::Receiver<BackupHealth>,
    pins: Arc<Pins>,
    ringing: Ringing,
    stamping: Arc<Stamping>,
    recheck: Arc<Recheck>,
    outcomes: Arc<Outcomes>,
    holds: Arc<Holds>,
    handover: Handover,
    /// The idempotency keys of the sales that are under way.
    #[new(value = "Claims::new(None)")]
    under_way: Arc<Claims<String>>,
}

impl Checkout {
    /// A sale's five steps. Steps 1 to 3 are one commit, so a crash leaves either nothing or a sale with its number.
    async fn make_sale(&self, request: SaleRequest) -> Result<Sold> {
        let wait = self.stamping.time_to_wait().await?;
        let commit = self.store.write_in_turn(Urgency::Now, |tx| {
            // 1. Check all that can be checked here. A sale that the policy is sure to block takes no number.
            let mut rung_up = self.ringing.check(tx, &request)?;
            if let Forecast::Refuse(cause) = rung_up.forecast {
                rung_up.turn_down(tx)?;
                return Ok(Committed::Refusal(cause));
            }
            // 2. Record the sale, with its numbered document.
            rung_up.record(tx, &request)?;
            let RungUp { sale, addressees, basket, forecast } = rung_up;
            let document = self.stamping.number(tx, &sale, addressees, forecast, &request.sold_by)?;
            audit_if_refund(tx, &sale, &document, &request.sold_by)?;
            // 3. Keep the exact request, before it leaves.
            let open_sale = OpenSale::new(sale.id, request.approver.clone(), basket);
            let submission = self.stamping.record_request(tx, open_sale, document, forecast)?;
            Ok(Committed::Sale(sale.id, submission.map(Box::new)))
        });
        let (sale_id, submission) = match commit.await? {
            Committed::Sale(sale_id, submission) => (sale_id, submission),
            Committed::Refusal(cause) => return Ok(Sold::Refused(cause)),
        };
        if let Some(submission) = submission {
            // 4. Send it. The reply is recorded whenever it comes, even if the cashier has moved on.
            let in_flight = self.stamping.send(*submission).await;
            // 5. Wait a little for the stamp. Without one, the policy decides.
            self.stamping.await_outcome(in_flight, wait).await?;
        }
        Ok(Sold::Recorded(Box::new(self.handover.hand_over(sale_id)?)))
    }

    /// Sells the till's basket, prints its receipt and opens the drawer.
    pub async fn pay_basket(self: &Arc<Self>, payment: BasketPayment, by: &Operator) -> Result<Sold> {
        let BasketPayment { basket_id, payments, manager_pin } = payment;
        let check_pin = |pin: String| IdempotentRequest::set_aside(|| self.pins.manager_with(&pin, by.till_id()));
        let approver = manager_pin.map(check_pin).transpose()?;
        self.serve(SaleRequest {
            idempotency_key: basket_key(basket_id),
            fingerprint: fingerprint(&payments)?,
            to_spend: IdempotentRequest::current(),
            purchase: Purchase::Basket(basket_id, payments),
            till_id: by.till_id(),
            sold_by: by.actor().clone(),
            at_till: true,
            manager: by.present_manager(),
            approver: approver.map(agent_of),
        })
        .await
    }

    /// A sale posted by a program, which sets its own prices. It prints nothing.
    pub async fn sell(self: &Arc<Self>, order: Order, idempotency_key: Option<&str>, by: &Manager) -> Result<Sold> {
        self.serve(SaleRequest {
            idempotency_key: self.key_for(idempotency_key)?,
            fingerprint: fingerprint(&order)?,
            to_spend: None,
            till_id: order.till_id.or(by.till_id()),
            purchase: Purchase::Order(order),
            sold_by: by.actor().clone(),
            at_till: false,
            approver: None,
            manager: None,
        })
        .await
    }

    pub async fn refund(
        self: &Arc<Self>,
        sale_id: Uuid,
        refund: RefundRequest,
        idempotency_key: Option<&str>,
        by: &Manager,
    ) -> Result<Sold> {
        self.serve(SaleRequest {
            idempotency_key: self.key_for(idempotency_key)?,
            fingerprint: fingerprint(&(sale_id, &refund))?,
            to_spend: None,
            purchase: Purchase::Refund(sale_id, refund),
            till_id: by.till_id(),
            sold_by: by.actor().clone(),
            at_till: by.is_at_till(),
            approver: by.present_manager(),
            manager: by.present_manager(),
        })
        .await
    }

    /// The refund as it would be. Nothing is recorded.
    pub fn quote_refund(&self, sale_id: Uuid, refund: &RefundRequest, _: &Operator) -> Result<Sale> {
        self.store.read(|db| self.ringing.quote_refund(db, sale_id, refund))
    }

    /// What became of a basket that was paid, for a till that lost the answer. It waits for a sale that is still deciding.
    pub async fn sale_of_basket(&self, basket_id: Uuid, _: &Operator) -> Result<SaleDetails> {
        let turn = self.under_way.claim(basket_key(basket_id)).await;
        let sale_id = self.store.read(|db| Ok(db.sale_id_by_key(turn.key())?))?;
        self.handover.show_again(sale_id.ok_or(Error::NotFound(label!("noun-transaction")))?)
    }

    /// Makes the sale once, on a task of its own, so that a caller who hangs up cannot stop it half way.
    async fn serve(self: &Arc<Self>, request: SaleRequest) -> Result<Sold> {
        let checkout = self.clone();
        let sale = self.tasks.spawn(async move {
            let _turn = checkout.under_way.claim(request.idempotency_key.clone()).await;
            if let Some(sale_id) = checkout.recognise_repeat(&request)? {
                return Ok(Sold::Recorded(Box::new(checkout.handover.show_again(sale_id)?)));
            }
            checkout.disk.check_room_for_a_sale()?;
            checkout.backup_health.borrow().check_not_behind()?;
            for code in checkout.store.glance(|db| Ok(request.unknown_cards(db)))? {
                checkout.holds.office.hear_of_card(&code).await;
            }
            let _turns = checkout.holds.take(checkout.store.glance(|db| request.subjects(db))?).await?;
            if let Purchase::Refund(sale_id, _) = request.purchase {
                checkout.recheck.before_refund(sale_id).await?;
            }
            if let Some(blocked) = checkout.take_goods_back(&request).await? {
                return Ok(blocked);
            }
            checkout.make_sale(request).await
        });
        sale.await?
    }

    /// Makes the refund of an exchange, unless it has been made. Returns it if it was blocked, and so ends the payment.
    async fn take_goods_back(&self, request: &SaleRequest) -> Result<Option<Sold>> {
        let Purchase::Basket(basket_id, payments) = &request.purchase else { return Ok(None) };
        let till_id = self.store.read(|db| find_till(db, request.till_id))?.id;
        let Some(trade_in) = self.store.read(|db| Ok(db.basket(till_id)?.cart.trade_in))? else { return Ok(None) };
        let refund = SaleRequest {
            purchase: Purchase::TradeIn(*basket_id, payments.clone()),
            till_id: request.till_id,
            sold_by: trade_in.allowed_by,
            at_till: true,
            approver: request.approver.clone(),
            manager: request.manager.clone(),
            idempotency_key: format!("exchange:{basket_id}"),
            fingerprint: fingerprint(basket_id)?,
            to_spend: None,
        };
        let refunded = match self.recognise_repeat(&refund)? {
            Some(refund_id) => Sold::Recorded(Box::new(self.handover.show_again(refund_id)?)),
            None if self.store.read(|db| Ok(db.standing_refund_to(trade_in.voucher_id)?))?.is_some() => {
                return Ok(None);
            }
            None => {
                self.recheck.before_refund(trade_in.sale_id).await?;
                self.make_sale(refund).await?
            }
        };
        if matches!(&refunded, Sold::Recorded(refund) if refund.decision.outcome != Outcome::Blocked) {
            return Ok(None);
        }
        // The basket gets a new id, so that paying it again is no repeat of this.
        self.store.write(|tx| match tx.basket(till_id)? {
            basket if basket.id == *basket_id => save_without_payments(tx, till_id, basket.cart),
            _ => Ok(()),
        })?;
        Ok(Some(refunded))
    }

    /// The sale that was made under the request's key, if one was. It has an outcome on return.
    fn recognise_repeat(&self, request: &SaleRequest) -> Result<Option<Uuid>> {
        let earlier = self.store.glance(|db| match db.sale_id_by_key(&request.idempotency_key)? {
            Some(sale_id) => Ok(db.sale(sale_id)?),
            None => match lost_sales::number_under(db, &request.idempotency_key)? {
                Some(number) => Err(Error::conflict("sale_lost", message!("sale-made-and-lost", number = number))),
                None => Ok(None),
            },
        })?;
        let Some((sale, origin)) = earlier else { return Ok(None) };
        if origin.fingerprint != request.fingerprint {
            let message = match request.purchase {
                Purchase::Basket(..) | Purchase::TradeIn(..) => message!("basket-already-paid"),
                Purchase::Order(_) | Purchase::Refund(..) => message!("key-used-for-other-sale"),
            };
            return Err(Error::conflict("idempotency_conflict", message));
        }
        if self.store.read(|db| Ok(db.decision(sale.id)?))?.is_none() {
            self.store.read(|db| sello_engine::check_kept_here(db, sale.id))?;
            let decided =
                self.store.write(|tx| self.outcomes.decide_interrupted(tx, &OpenSale::of_found_sale(sale.id)));
            decided.map_err(|_| Error::OutcomeUnsaved)?;
        }
        Ok(Some(sale.id))
    }

    fn key_for(&self, idempotency_key: Option<&str>) -> Result<String> {
        match idempotency_key {
            Some(key) => sale_key(key),
            None => Ok(format!("none:{}", self.host.new_id()?)),
        }
    }
}

pub(crate) fn basket_key(basket_id: Uuid) -> String {
    format!("basket:{basket_id}")
}

fn fingerprint(request: &impl serde::Serialize) -> Result<Vec<u8>> {
    Ok(Sha256::digest(serde_json::to_vec(request)?).to_vec())
}

fn audit_if_refund(tx: &Tx, sale: &Sale, document: &Document, by: &Actor) -> Result<()> {
    if sale.refund_of.is_none() {
        return Ok(());
    }
    tx.audit(by, AuditEvent::Refund { number: document.number.clone(), total: sale.currency.number(sale.total) })
}
