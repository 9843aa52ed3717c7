//! The first commit of a sale or refund: lines, payments, stock and the numbered document together.

use sello_core::{
    Invalid,
    document::{Purpose, Work},
    policy::Cause,
    sale::{Customer, Sale, SoldLine},
    tender::{self, Payment},
};
use sello_fiscal::Validity;
use sello_ledger::{Cart, Origin, Tenant, Till, Write};
use uuid::Uuid;

use super::{basket::parts_left_out, decide::Ticket, order};
use crate::{
    Account, Error, Order, PaymentRequest, RefundRequest, Result, Seller,
    engine::{
        exchange::Outgoing,
        issue::{Occasion, Wording},
    },
};

pub(super) enum Goods {
    Order(Order),
    /// The till's basket, if it still has this id.
    Basket(Uuid, Vec<PaymentRequest>),
    Refund(Uuid, RefundRequest),
}

pub(super) struct Request {
    pub seller: Seller,
    pub goods: Goods,
    pub key: String,
    pub fingerprint: Vec<u8>,
    pub approver: Option<String>,
}

pub(super) enum Minted {
    Refused(Cause),
    /// There is nothing to wait for.
    Decided(Uuid),
    Sending(Box<Ticket>, Box<Outgoing>),
}

/// A sale that is worked out but not yet recorded.
struct Draft {
    sale: Sale,
    customer: Option<Customer>,
    basket: Option<Cart>,
    awaits_original: bool,
    /// For the refund of a receipt that was invoiced later, the invoice's customer.
    invoiced_to: Option<Customer>,
}

impl Account {
    pub(super) fn mint(&self, tx: &Write, request: Request, document_id: Uuid) -> Result<Minted> {
        let Request { seller, goods, key: idempotency_key, fingerprint, approver } = request;
        let (tenant, till) = (tx.tenant(self.id)?, self.till(tx, seller.till_id)?);
        let Draft { sale, customer, basket, awaits_original, invoiced_to } = self.draft(tx, &tenant, &till, &goods)?;

        let policy = tx.policy(self.id)?;
        let validity = self.regime.rules().validity;
        let held_up =
            if awaits_original { Some(Cause::AwaitsOriginal) } else { self.hold_up(tx, &till, approver.is_some())? };
        let purpose = match (sale.refund_of, &customer) {
            (Some(_), _) => Purpose::Refund,
            (None, Some(_)) => Purpose::NamedSale,
            (None, None) => Purpose::Sale,
        };
        let is_filed = purpose != Purpose::Refund || self.regime.rules().files_refunds;
        if let Some(cause) = held_up.filter(|_| is_filed)
            && let Some(cause) = self.refusal(tx, &till, cause, approver.is_some())?
        {
            if let Some(cart) = basket.filter(|cart| !cart.part_payments.is_empty()) {
                self.give_basket_back(tx, till.id, &cart)?;
            }
            return Ok(Minted::Refused(cause));
        }

        let Seller { name: sold_by, at_till, .. } = seller;
        let shift_seq = at_till.then(|| self.running_shift(tx, till.id, &sold_by)).transpose()?.map(|shift| shift.seq);
        let origin =
            Origin { policy_version: policy.version, sold_by, at_till, idempotency_key, fingerprint, shift_seq };
        tx.add_sale(&sale, &origin)?;
        let wording = |customer| Wording {
            descriptions: sale.lines.iter().map(|line| line.description.clone()).collect(),
            customer,
        };
        let occasion = Occasion::First { offline: held_up.is_some() && validity == Validity::WhenStampedOrOffline };
        let blank = self.blank_document(tx, document_id, &sale, purpose)?;
        let document = self.issue(tx, &sale, blank, wording(customer), occasion, &origin.sold_by)?;
        if invoiced_to.is_some() {
            let blank = self.blank_document(tx, self.new_id()?, &sale, Purpose::LaterInvoice)?;
            self.issue(tx, &sale, blank, wording(invoiced_to), occasion, &origin.sold_by)?;
        }
        if basket.is_some() {
            self.store_basket(tx, till.id, Cart::default())?;
        }
        if sale.refund_of.is_some() {
            self.audit(
                tx,
                &origin.sold_by,
                "refund",
                &format!("{}, {}", document.number, sale.currency.show(sale.total)),
            )?;
        }

        let ticket = Ticket { sale_id: sale.id, approver, basket, may_reissue: true };
        match if held_up.is_some() { None } else { self.begin(tx, document)? } {
            Some(outgoing) => Ok(Minted::Sending(Box::new(ticket), Box::new(outgoing))),
            None => self.decide(tx, &ticket, held_up.unwrap_or(Cause::Offline)).map(|()| Minted::Decided(sale.id)),
        }
    }

    fn draft(&self, tx: &Write, tenant: &Tenant, till: &Till, goods: &Goods) -> Result<Draft> {
        let (cart, paid) = match goods {
            Goods::Order(order) => (self.cart_of(tx, tenant, order)?, &order.payments),
            Goods::Basket(id, paid) => match tx.basket(till.id)? {
                basket if basket.id == *id => (basket.cart, paid),
                _ => {
                    return Err(Error::conflict(
                        "basket_changed",
                        "The basket has changed. Check it, then take payment.",
                    ));
                }
            },
            Goods::Refund(sale_id, request) => {
                let original = self.live_record(tx, *sale_id)?;
                let sale = self.dated_now(till, self.work_out_refund(tx, &original, request)?)?;
                let awaits_original = original.open_entry.is_some() || original.document.state.work() != Work::Nothing;
                let (customer, invoiced_to) = match original.document.purpose {
                    Purpose::LaterInvoice => (None, original.customer),
                    _ => (original.customer, None),
                };
                return Ok(Draft { sale, customer, basket: None, awaits_original, invoiced_to });
            }
        };
        let payments = self.payments(paid, tenant.currency)?;
        if let Some(part) = parts_left_out(&cart.part_payments, &payments).first() {
            let amount = tenant.currency.show(part.amount);
            let message = format!(
                "A part payment of {amount} is already taken for this basket. List it among the payments, or hand it back first."
            );
            return Err(Error::conflict("part_paid", message));
        }
        let sale = self.dated_now(till, ring_up(tenant, &cart, payments)?)?;
        Invalid::unless_none(self.obstacles_to_cart(tx, &cart, sale.total, sale.change)?)?;
        let (customer, basket) = (cart.customer.clone(), matches!(goods, Goods::Basket(..)).then_some(cart));
        Ok(Draft { sale, customer, basket, awaits_original: false, invoiced_to: None })
    }

    fn dated_now(&self, till: &Till, sale: Sale) -> Result<Sale> {
        let clock = *self.clock.lock();
        Ok(Sale {
            id: self.new_id()?,
            till_id: till.id,
            sold_at: clock.now(self.monotonic()),
            time_is_estimate: clock.is_estimate(),
            ..sale
        })
    }
}

/// The sale has no id, till or time yet.
fn ring_up(tenant: &Tenant, cart: &Cart, payments: Vec<Payment>) -> Result<Sale> {
    if cart.items.is_empty() {
        return Err(Error::invalid("empty_basket", "The basket is empty. Scan or choose a product first."));
    }
    let priced = order::price(cart, tenant)?;

    let settled =
        tender::settle(priced.total, &payments, tenant.cash_step).map_err(|why| why.explain(tenant.currency))?;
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
        tenant_id: tenant.id,
        till_id: Uuid::nil(),
        sold_at: Default::default(),
        time_is_estimate: true,
        currency: tenant.currency,
        prices: tenant.prices,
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
