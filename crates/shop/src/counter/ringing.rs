//! Rings a sale up: works it out, checks everything that can be checked without the authority, and records it.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    Invalid,
    actor::{Actor, Agent},
    document::Purpose,
    limits, message,
    money::Currency,
    sale::{Sale, SoldLine},
    tender::{self, Payment},
};
use sello_engine::{Addressees, Forecast, Goods, Outcomes};
use sello_fiscal::Regime;
use sello_ledger::{Cart, IdempotentRequest, Origin, Read, TenantProfile, Till, Time};
use sello_runtime::{Clock, Error, Result, Tx};
use uuid::Uuid;

use crate::{
    counter::{
        basket_rows::{save_basket, save_without_payments},
        basket_sums::price_cart,
        items::Unweighed,
        order::{Order, PaymentRequest, checked_note},
        payments::{checked_payments, parts_left_out},
        refund::RefundRequest,
        shifts::running_shift,
    },
    lookup::find_till,
    sales::facts::SaleFacts,
    till_rules::TillRules,
};

/// What is being sold or returned.
pub(super) enum Purchase {
    Order(Order),
    /// The till's basket, if it still has this id.
    Basket(Uuid, Vec<PaymentRequest>),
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
    pub idempotency_key: String,
    /// Tells a repeat from another sale under the same key.
    pub fingerprint: Vec<u8>,
    /// The caller's own key for a basket's payment. It is spent only if the sale is recorded.
    pub to_spend: Option<IdempotentRequest>,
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
}

impl Ringing {
    pub(super) fn check(&self, tx: &Tx, request: &SaleRequest) -> Result<RungUp> {
        let profile = tx.profile()?;
        let till = find_till(tx, request.till_id)?;
        let is_approved = request.approver.is_some();
        let (cart, payments) = match &request.purchase {
            Purchase::Order(order) => (self.cart_of(tx, &profile, order)?, &order.payments),
            Purchase::Basket(id, payments) => (basket_as_seen(tx, &till, *id)?, payments),
            Purchase::Refund(sale_id, refund) => {
                let original = SaleFacts::in_current_environment(tx, *sale_id)?;
                return Ok(RungUp {
                    sale: self.dated_now(tx, &till, refund.work_out(tx, &original)?)?,
                    forecast: self.outcomes.forecast(tx, &till, Some(&original.document), is_approved)?,
                    addressees: addressees_of_refund(original),
                    basket: None,
                });
            }
        };
        let payments = checked_payments(payments, self.regime, profile.currency)?;
        check_parts_are_listed(&cart, &payments, profile.currency)?;
        let sale = self.dated_now(tx, &till, sale_of(&cart, payments, &profile)?)?;
        Invalid::unless_none(self.goods.obstacles_to_cart(tx, &cart, sale.total, sale.change)?)?;
        Ok(RungUp {
            sale,
            addressees: Addressees { customer: cart.customer.clone(), invoiced_to: None },
            basket: matches!(request.purchase, Purchase::Basket(..)).then_some(cart),
            forecast: self.outcomes.forecast(tx, &till, None, is_approved)?,
        })
    }

    fn cart_of(&self, db: &Read, profile: &TenantProfile, order: &Order) -> Result<Cart> {
        let rules = TillRules::read(db)?;
        let mut items = Vec::new();
        // One past the limit is enough for pricing to refuse.
        for (request, line) in order.items.iter().take(limits::LINES_PER_SALE + 1).zip(1_u32..) {
            match request.resolve(db, profile.currency, &rules, Unweighed::OneUnit) {
                Err(Error::Invalid(invalid)) => {
                    return Err(invalid.within(message!("place-item", item = line.to_string())).into());
                }
                resolved => items.push(resolved?),
            }
        }
        Ok(Cart {
            items,
            discount: order.discount.map_or(Ok(None), |asked| asked.resolve(profile.currency))?,
            note: checked_note(order.note.as_deref())?,
            part_payments: Vec::new(),
            customer: order.customer.as_ref().map(|typed| self.goods.checked_customer(typed)).transpose()?,
        })
    }

    fn dated_now(&self, tx: &Tx, till: &Till, sale: Sale) -> Result<Sale> {
        let (sold_at, time_is_estimate) = self.clock.dated();
        Ok(Sale { id: tx.new_id()?, till_id: till.id, sold_at, time_is_estimate, ..sale })
    }
}

impl RungUp {
    /// Its lines, payments and stock, and the empty basket for the next customer.
    pub fn record(&self, tx: &Tx, request: &SaleRequest) -> Result<()> {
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

fn basket_as_seen(db: &Read, till: &Till, seen: Uuid) -> Result<Cart> {
    let basket = db.basket(till.id)?;
    if basket.id != seen {
        return Err(Error::conflict("basket_changed", message!("basket-changed")));
    }
    Ok(basket.cart)
}

fn addressees_of_refund(original: SaleFacts) -> Addressees {
    let customer = original.revision.customer;
    match original.document.purpose {
        Purpose::LaterInvoice => Addressees { customer: None, invoiced_to: customer },
        _ => Addressees { customer, invoiced_to: None },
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

/// The sale has no id, till or time yet.
fn sale_of(cart: &Cart, payments: Vec<Payment>, profile: &TenantProfile) -> Result<Sale> {
    if cart.items.is_empty() {
        return Err(Error::invalid("empty_basket", message!("basket-empty")));
    }
    let priced = price_cart(cart, profile)?;
    let settled =
        tender::settle(priced.total, &payments, profile.cash_step).map_err(|why| why.explain(profile.currency))?;
    let lines = cart.items.iter().zip(priced.lines).map(|(item, amounts)| SoldLine {
        returns_line: None,
        product_id: item.product_id,
        barcode: item.barcode.clone(),
        description: item.description.clone(),
        quantity: item.quantity,
        by_weight: item.by_weight,
        unit_price: item.unit_price,
        tax: item.tax,
        amounts,
    });
    Ok(Sale {
        id: Uuid::nil(),
        tenant_id: profile.id,
        till_id: Uuid::nil(),
        sold_at: Time::default(),
        time_is_estimate: true,
        currency: profile.currency,
        prices: profile.prices,
        lines: lines.collect(),
        taxes: priced.taxes,
        payments,
        total: priced.total,
        rounding: settled.rounding,
        change: settled.change,
        note: cart.note.clone(),
        refund_of: None,
    })
}
