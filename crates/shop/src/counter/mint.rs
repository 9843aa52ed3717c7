//! The first commit of a sale: lines, payments, stock and the numbered document together.

use sello_core::{
    document::State,
    policy::{Cause, Outcome},
    pricing::Discount,
    sale::{Sale, SoldLine},
    tender,
};
use sello_ledger::{Document, Item, Origin, Tenant, Write};
use uuid::Uuid;

use super::{decide::Ticket, order};
use crate::{Account, Error, Order, PaymentRequest, Result, Seller, engine::exchange::Outgoing};

pub(super) enum Goods {
    Order(Order),
    /// The till's basket, if it still has this id.
    Basket(Uuid),
}

pub(super) struct Request {
    pub seller: Seller,
    pub goods: Goods,
    pub payments: Vec<PaymentRequest>,
    pub key: String,
    pub fingerprint: Vec<u8>,
    pub approver: Option<String>,
}

pub(super) enum Minted {
    Refused(Cause),
    /// The authority is known to be away, so nobody waits for it.
    Decided(Uuid),
    Sending(Ticket, Box<Outgoing>),
}

impl Account {
    pub(super) fn mint(&self, tx: &Write, request: Request, document_id: Uuid) -> Result<Minted> {
        let (tenant, till) = (tx.tenant(self.id)?, self.till(tx, request.seller.till_id)?);
        let (items, discount) = match &request.goods {
            Goods::Order(order) => (
                order.resolve_items(tx, &tenant)?,
                order.discount.map(|asked| asked.resolve(tenant.currency)).transpose()?,
            ),
            Goods::Basket(id) => match tx.basket(till.id)? {
                basket if basket.id == *id => (basket.items, None),
                _ => {
                    return Err(Error::conflict(
                        "basket_changed",
                        "The basket has changed. Check it, then take payment.",
                    ));
                }
            },
        };
        let sale = self.ring_up(&tenant, till.id, &items, discount, &request.payments)?;

        let policy = tx.policy(self.id)?;
        let offline = self.link().trouble().is_some();
        if offline {
            let backlog = tx.backlog(self.id, sale.sold_at)?;
            if let (Outcome::Blocked, cause) =
                policy.settings.decide(Cause::Offline, backlog, request.approver.is_some())
            {
                return Ok(Minted::Refused(cause));
            }
        }

        let at_till = matches!(request.goods, Goods::Basket(_));
        let Request { seller, key: idempotency_key, fingerprint, approver, .. } = request;
        let origin =
            Origin { policy_version: policy.version, sold_by: seller.name, at_till, idempotency_key, fingerprint };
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
        let descriptions = items.iter().map(|item| item.description.clone()).collect();
        tx.add_document(&document, &self.revise(tx, &sale, &document, 1, descriptions, &origin.sold_by)?)?;
        if at_till {
            self.store_basket(tx, till.id, Vec::new())?;
        }

        let ticket = Ticket { sale_id: sale.id, approver, basket: if at_till { items } else { Vec::new() } };
        match if offline { None } else { self.begin(tx, document)? } {
            Some(outgoing) => Ok(Minted::Sending(ticket, Box::new(outgoing))),
            None => self.decide(tx, &ticket, Cause::Offline).map(|()| Minted::Decided(sale.id)),
        }
    }

    fn ring_up(
        &self,
        tenant: &Tenant,
        till_id: Uuid,
        items: &[Item],
        discount: Option<Discount>,
        paid: &[PaymentRequest],
    ) -> Result<Sale> {
        if items.is_empty() {
            return Err(Error::invalid("empty_basket", "The basket is empty. Scan or choose a product first."));
        }
        let priced = order::price(items, discount, tenant)?;
        let payments = order::payments(paid, tenant.currency)?;
        let settled =
            tender::settle(priced.total, &payments, tenant.cash_step).map_err(|why| why.explain(tenant.currency))?;
        let lines = items.iter().zip(priced.lines).map(|(item, amounts)| SoldLine {
            product_id: item.product_id,
            description: item.description.clone(),
            quantity: item.quantity,
            by_weight: item.by_weight,
            unit_price: item.unit_price,
            tax: item.tax,
            amounts,
        });
        let clock = *self.clock.lock();
        Ok(Sale {
            id: self.new_id()?,
            tenant_id: self.id,
            till_id,
            sold_at: clock.now(self.monotonic()),
            time_is_estimate: clock.is_estimate(),
            currency: tenant.currency,
            prices: tenant.prices,
            lines: lines.collect(),
            taxes: priced.taxes,
            payments,
            total: priced.total,
            rounding: settled.rounding,
            change: settled.change,
        })
    }
}
