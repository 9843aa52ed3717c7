//! The first commit of a sale or refund: lines, payments, stock and the numbered document together.

use sello_core::{
    document::State,
    policy::{Cause, Outcome},
    sale::{Customer, Sale, SoldLine},
    tender,
};
use sello_ledger::{Cart, Document, Origin, Tenant, Till, Write};
use uuid::Uuid;

use super::{decide::Ticket, order};
use crate::{
    Account, Error, Order, PaymentRequest, RefundRequest, Result, Seller,
    engine::{amend::Wording, exchange::Outgoing},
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
    Sending(Ticket, Box<Outgoing>),
}

/// A sale that is worked out but not yet recorded.
struct Draft {
    sale: Sale,
    customer: Option<Customer>,
    basket: Option<Cart>,
    awaits_original: bool,
}

impl Account {
    pub(super) fn mint(&self, tx: &Write, request: Request, document_id: Uuid) -> Result<Minted> {
        let Request { seller, goods, key: idempotency_key, fingerprint, approver } = request;
        let (tenant, till) = (tx.tenant(self.id)?, self.till(tx, seller.till_id)?);
        let Draft { sale, customer, basket, awaits_original } = self.draft(tx, &tenant, &till, &goods)?;

        let policy = tx.policy(self.id)?;
        let held_up =
            if awaits_original { Some(Cause::AwaitsOriginal) } else { self.link().trouble().map(|_| Cause::Offline) };
        if let Some(cause) = held_up
            && let (Outcome::Blocked, cause) =
                policy.settings.decide(cause, tx.backlog(self.id, sale.sold_at)?, approver.is_some())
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
        let ordinal = tx.mint_ordinal(till.id)?;
        let document = Document {
            id: document_id,
            tenant_id: self.id,
            sale_id: sale.id,
            regime: tenant.regime,
            environment: tenant.environment,
            number: self.regime.number(&till.series, ordinal),
            series: till.series,
            ordinal,
            state: State::NEW,
            submitted_at: None,
            error: None,
            retry_count: 0,
        };
        let wording =
            Wording { descriptions: sale.lines.iter().map(|line| line.description.clone()).collect(), customer };
        tx.add_document(&document, &self.revise(tx, &sale, &document, 1, wording, &origin.sold_by)?)?;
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

        let ticket = Ticket { sale_id: sale.id, approver, basket };
        match if held_up.is_some() { None } else { self.begin(tx, document)? } {
            Some(outgoing) => Ok(Minted::Sending(ticket, Box::new(outgoing))),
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
                let original = self.record_in(tx, *sale_id)?;
                let sale = self.dated_now(till, self.work_out_refund(tx, &original, request)?)?;
                return Ok(Draft {
                    sale,
                    customer: original.customer,
                    basket: None,
                    awaits_original: original.open_entry.is_some(),
                });
            }
        };
        let sale = self.dated_now(till, ring_up(tenant, &cart, paid)?)?;
        let customer = cart.customer.clone();
        Ok(Draft { sale, customer, basket: matches!(goods, Goods::Basket(..)).then_some(cart), awaits_original: false })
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
fn ring_up(tenant: &Tenant, cart: &Cart, paid: &[PaymentRequest]) -> Result<Sale> {
    if cart.items.is_empty() {
        return Err(Error::invalid("empty_basket", "The basket is empty. Scan or choose a product first."));
    }
    let priced = order::price(cart, tenant)?;
    let payments = order::payments(paid, tenant.currency)?;
    let settled =
        tender::settle(priced.total, &payments, tenant.cash_step).map_err(|why| why.explain(tenant.currency))?;
    let lines = cart.items.iter().zip(priced.lines).map(|(item, amounts)| SoldLine {
        returns_line: None,
        product_id: item.product_id,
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
