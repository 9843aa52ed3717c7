//! Rings a sale up: works it out, checks everything that can be checked without the authority, and records it.

use std::{collections::BTreeSet, sync::Arc};

use derive_new::new;
use sello_core::{
    Invalid,
    actor::{Actor, Agent},
    charge::{Charge, Event},
    document::Purpose,
    limits, message,
    money::Currency,
    sale::{Customer, Sale},
    tender::{self, Payment},
};
use sello_engine::{Addressees, Forecast, Goods, Naming, Outcomes, ReturnInvoices, check_in_service, purpose_of};
use sello_fiscal::Regime;
use sello_ledger::{Cart, IdempotentRequest, Origin, Read, Till, Time};
use sello_runtime::{Clock, Error, Result, Tx};
use uuid::Uuid;

use crate::{
    charges::{of_baskets::paid_charges, of_sales::tell_charges},
    counter::{
        basket_charges::{check_charges_are_listed, checked_with_charges},
        basket_rows::{basket_as_seen, basket_changed, save_basket, save_without_payments},
        cart_price::{PricedCart, price_cart},
        draws,
        items::Asker,
        order::{Order, PaymentRequest, checked_note},
        payments::parts_left_out,
        refund::RefundRequest,
        shifts::running_shift,
        trade_in::Exchange,
    },
    lookup::{find_gift_card, find_present_customer, find_till},
    sales::facts::SaleFacts,
    sharing::turns::{check_spending, is_shared},
};

/// What is being sold or returned.
pub(super) enum Purchase {
    Order(Order),
    /// The till's basket, if it still has this id.
    Basket(Uuid, Vec<PaymentRequest>),
    /// The refund that comes first if that basket is an exchange.
    TradeIn(Uuid, Vec<PaymentRequest>),
    Refund(Uuid, RefundRequest),
}

pub(super) struct SaleRequest {
    pub purchase: Purchase,
    pub till_id: Option<Uuid>,
    pub sold_by: Actor,
    /// It belongs to the till's shift, prints its receipt and opens the drawer.
    pub at_till: bool,
    /// The manager who lets it into a full queue.
    pub approver: Option<Agent>,
    /// The manager at the till, who can allow it to spend what is out of reach.
    pub manager: Option<Agent>,
    pub idempotency_key: String,
    /// Tells a repeat from another sale under the same key.
    pub fingerprint: Vec<u8>,
    /// The caller's own key for a basket's payment. It is spent only if the sale is recorded.
    pub to_spend: Option<IdempotentRequest>,
}

impl SaleRequest {
    /// The codes of the gift cards that it names, and that only another shop can have issued.
    pub fn unknown_cards(&self, db: &Read) -> Vec<String> {
        let payments = match &self.purchase {
            Purchase::Order(order) => &order.payments[..],
            Purchase::Basket(_, payments) | Purchase::TradeIn(_, payments) => payments,
            Purchase::Refund(_, refund) => refund.payments.as_deref().unwrap_or_default(),
        };
        let by_card = payments.iter().take(limits::PAYMENTS_PER_SALE).filter(|paid| draws::names_a_card(paid));
        by_card.filter_map(|paid| paid.reference.clone()).filter(|code| find_gift_card(db, code).is_err()).collect()
    }

    /// What it may spend that another computer could spend too. What it names wrongly is left for the checks to refuse.
    pub fn subjects(&self, db: &Read) -> Result<BTreeSet<Uuid>> {
        let (payments, customer_id, returned) = match &self.purchase {
            _ if !is_shared(db)? => return Ok(BTreeSet::new()),
            Purchase::Refund(sale_id, _) => return Ok(db.decision(*sale_id)?.map(|_| *sale_id).into_iter().collect()),
            Purchase::Order(order) => (&order.payments, order.customer_id, None),
            Purchase::Basket(_, payments) | Purchase::TradeIn(_, payments) => {
                let cart = db.basket(find_till(db, self.till_id)?.id)?.cart;
                (payments, cart.customer_id, cart.trade_in.map(|trade_in| trade_in.sale_id))
            }
        };
        let drawn_on = payments
            .iter()
            .take(limits::PAYMENTS_PER_SALE)
            .filter_map(|paid| draws::holder_named(db, paid, customer_id));
        Ok(drawn_on.chain(returned).collect())
    }
}

/// A sale that is worked out and checked, but not yet recorded.
pub(super) struct RungUp {
    pub sale: Sale,
    pub addressees: Addressees,
    /// The till's basket, if that is what is being sold.
    pub basket: Option<Cart>,
    /// What would become of it at the authority.
    pub forecast: Forecast,
}

#[derive(new)]
pub(crate) struct Ringing {
    regime: &'static dyn Regime,
    clock: Arc<Clock>,
    goods: Arc<Goods>,
    outcomes: Arc<Outcomes>,
    return_invoices: Arc<ReturnInvoices>,
}

impl Ringing {
    pub(super) fn check(&self, tx: &Tx, request: &SaleRequest) -> Result<RungUp> {
        check_in_service(tx)?;
        let till = find_till(tx, request.till_id)?;
        let is_approved = request.approver.is_some();
        let (cart, charges, payments) = match &request.purchase {
            Purchase::Order(order) => (self.cart_of(tx, order)?, Vec::new(), &order.payments),
            Purchase::Basket(id, payments) | Purchase::TradeIn(id, payments) => {
                (basket_as_seen(tx, &till, *id)?, paid_charges(tx, till.id)?, payments)
            }
            Purchase::Refund(sale_id, refund) => {
                let original = SaleFacts::in_current_environment(tx, *sale_id)?;
                let typed = self.return_invoices.checked_customer(tx, refund.customer.as_ref())?;
                let refund = refund.work_out(tx, self.regime, &original)?;
                return self.ring_refund(tx, &till, refund, original, typed, is_approved);
            }
        };
        let (sale, exchange) = self.sale_of(tx, &cart, &charges, payments)?;
        Invalid::unless_none(self.goods.obstacles_to_cart(tx, &cart, sale.total, sale.change)?)?;
        let forecast = self.outcomes.forecast(tx, &till, purpose_of(&cart), is_approved)?;
        // An exchange's goods come back only once its sale has passed every check.
        match (exchange.filter(|exchange| !exchange.is_returned), &request.purchase) {
            _ if matches!(forecast, Forecast::Refuse(_)) => {}
            (Some(exchange), Purchase::TradeIn(..)) => {
                let typed = cart.trade_in.and_then(|trade_in| trade_in.customer);
                return self.ring_refund(tx, &till, exchange.refund, exchange.original, typed, is_approved);
            }
            (Some(_), _) | (None, Purchase::TradeIn(..)) => return Err(basket_changed()),
            (None, _) => {}
        }
        Ok(RungUp {
            sale: self.dated_now(tx, &till, sale)?,
            addressees: Addressees {
                purpose: purpose_of(&cart),
                customer: self.goods.buyer_of(tx, &cart)?,
                invoiced_to: None,
            },
            basket: matches!(request.purchase, Purchase::Basket(..)).then_some(cart),
            forecast,
        })
    }

    /// Nothing is recorded.
    pub(super) fn quote_refund(&self, db: &Read, sale_id: Uuid, refund: &RefundRequest) -> Result<Sale> {
        refund.work_out(db, self.regime, &SaleFacts::read(db, sale_id)?)
    }

    fn ring_refund(
        &self,
        tx: &Tx,
        till: &Till,
        refund: Sale,
        original: SaleFacts,
        typed: Option<Customer>,
        is_approved: bool,
    ) -> Result<RungUp> {
        Ok(RungUp {
            forecast: self.outcomes.forecast_refund(tx, till, &original.document, is_approved)?,
            addressees: self.addressees_of_refund(tx, &refund, original, typed)?,
            sale: self.dated_now(tx, till, refund)?,
            basket: None,
        })
    }

    fn addressees_of_refund(
        &self,
        db: &Read,
        refund: &Sale,
        original: SaleFacts,
        typed: Option<Customer>,
    ) -> Result<Addressees> {
        let named = original.revision.customer;
        let (purpose, customer, invoiced_to) = match self.return_invoices.naming(db, refund, typed, named.clone())? {
            Some(Naming { customer, .. }) => (Purpose::ReturnInvoice, customer, None),
            None if original.document.purpose == Purpose::LaterInvoice => (Purpose::Refund, None, named),
            None => (Purpose::Refund, named, None),
        };
        Ok(Addressees { purpose, customer, invoiced_to })
    }

    fn cart_of(&self, tx: &Tx, order: &Order) -> Result<Cart> {
        let currency = tx.profile()?.currency;
        let offers_at = order.apply_offers.then(|| tx.now());
        let mut items = Vec::new();
        // One past the limit is enough for pricing to refuse.
        for (request, line) in order.items.iter().take(limits::LINES_PER_SALE + 1).zip(1_u32..) {
            match request.resolve(tx, currency, Asker::Program, offers_at) {
                Err(Error::Invalid(invalid)) => {
                    return Err(invalid.within(message!("place-item", item = line.to_string())).into());
                }
                resolved => items.push(resolved?),
            }
        }
        Ok(Cart {
            items,
            discount: order.discount.map_or(Ok(None), |asked| asked.resolve(currency))?,
            note: checked_note(order.note.as_deref())?,
            customer: order.customer.as_ref().map(|typed| self.goods.checked_customer(typed)).transpose()?,
            customer_id: order
                .customer_id
                .map(|id| find_present_customer(tx, id))
                .transpose()?
                .map(|customer| customer.id),
            company_invoice: order.company_invoice,
            ..Cart::default()
        })
    }

    /// The sale has no id, till or time yet.
    fn sale_of(
        &self,
        db: &Read,
        cart: &Cart,
        charges: &[Charge],
        payments: &[PaymentRequest],
    ) -> Result<(Sale, Option<Exchange>)> {
        let profile = db.profile()?;
        let payments = checked_with_charges(payments, charges, self.regime, profile.currency)?;
        check_charges_are_listed(charges, &payments, profile.currency)?;
        check_parts_are_listed(cart, &payments, profile.currency)?;
        if cart.items.is_empty() {
            return Err(Error::invalid("empty_basket", message!("basket-empty")));
        }
        let PricedCart { lines, taxes, total } = price_cart(cart, profile.prices)?;
        let exchange = Exchange::of(db, cart, total)?;
        let payments = draws::spend(db, payments, cart.customer_id)?;
        let payments = with_exchange(exchange.as_ref(), payments)?;
        let settled =
            tender::settle(total, &payments, profile.cash_step).map_err(|why| why.explain(profile.currency))?;
        let sale = Sale {
            id: Uuid::nil(),
            tenant_id: profile.id,
            till_id: Uuid::nil(),
            sold_at: Time::default(),
            time_is_estimate: true,
            currency: profile.currency,
            prices: profile.prices,
            lines,
            taxes,
            payments,
            total,
            rounding: settled.rounding,
            change: settled.change,
            note: cart.note.clone(),
            refund_of: None,
            customer_id: cart.customer_id,
        };
        Ok((sale, exchange))
    }

    fn dated_now(&self, tx: &Tx, till: &Till, sale: Sale) -> Result<Sale> {
        let (sold_at, time_is_estimate) = self.clock.dated();
        Ok(Sale { id: tx.new_id()?, till_id: till.id, sold_at, time_is_estimate, ..sale })
    }
}

impl RungUp {
    /// Its lines, payments, stock, balances and charges, and the empty basket for the next customer.
    pub fn record(&mut self, tx: &Tx, request: &SaleRequest) -> Result<()> {
        check_spending(tx, &self.sale, request.at_till, &request.sold_by, request.manager.as_ref())?;
        if self.sale.refund_of.is_some() {
            draws::issue_vouchers(tx, &mut self.sale)?;
        }
        let till_id = self.sale.till_id;
        let shift = request.at_till.then(|| running_shift(tx, till_id, &request.sold_by)).transpose()?;
        let origin = Origin {
            policy_version: tx.policy()?.version,
            sold_by: request.sold_by.clone(),
            at_till: request.at_till,
            idempotency_key: request.idempotency_key.clone(),
            fingerprint: request.fingerprint.clone(),
            shift_seq: shift.map(|shift| shift.seq),
        };
        tx.add_sale(&self.sale, &origin)?;
        tell_charges(tx, &self.sale, &Event::Sold(self.sale.id))?;
        if let Some(key) = &request.to_spend {
            tx.spend(key)?;
        }
        if self.basket.is_some() {
            save_basket(tx, till_id, Cart::default())?;
        }
        Ok(())
    }

    /// Leaves the basket on the till, without the part payments that the cashier is told to hand back.
    pub fn turn_down(self, tx: &Tx) -> Result<()> {
        match self.basket {
            Some(cart) if !cart.part_payments.is_empty() => save_without_payments(tx, self.sale.till_id, cart),
            _ => Ok(()),
        }
    }
}

fn check_parts_are_listed(cart: &Cart, payments: &[Payment], currency: Currency) -> Result<()> {
    match parts_left_out(&cart.part_payments, payments).first() {
        Some(part) => {
            Err(Error::conflict("part_paid", message!("part-payment-unlisted", amount = currency.number(part.amount))))
        }
        None => Ok(()),
    }
}

/// Puts the exchange's credit before the other payments.
fn with_exchange(exchange: Option<&Exchange>, mut payments: Vec<Payment>) -> Result<Vec<Payment>> {
    let Some(credit) = exchange.and_then(Exchange::payment) else { return Ok(payments) };
    if payments.iter().any(|paid| paid.holder_id() == credit.holder_id()) {
        return Err(Error::conflict("over_limit", message!("exchange-voucher-counted")));
    }
    payments.insert(0, credit);
    Ok(payments)
}
