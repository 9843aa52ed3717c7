//! Editing a till's open basket. It lives in the ledger, so it outlasts a crash.

use sello_core::{
    barcode,
    exception::Exception,
    limits,
    money::{Percent, Quantity},
    number::Number,
    sale::Customer,
    tender::Payment,
    text,
};
use sello_ledger::{Basket, Cart, Item, Parked, Product, Tenant, Write};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    exceptions::Incident,
    order::{self, Unweighed},
};
use crate::{Account, BasketView, DiscountRequest, Error, ItemRequest, PaymentRequest, Result, Seller};

#[derive(Debug, Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum LineChange {
    Quantity(Number),
    /// Whole units more, or fewer if negative. Two quick taps both count.
    Add(i32),
    UnitPrice(Number),
    Discount(DiscountRequest),
}

/// What is left out stays as it is. A zero discount, an empty note or an empty tax id removes it.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BasketChange {
    pub discount: Option<DiscountRequest>,
    pub note: Option<String>,
    pub customer: Option<Customer>,
    /// Remembers the parts of a split payment that are already taken. Paying still lists every payment.
    pub part_payments: Option<Vec<PaymentRequest>>,
}

fn joins(old: &Item, new: &Item, states_barcodes: bool) -> bool {
    let is_same_code = match (&old.barcode, &new.barcode) {
        (Some(old), Some(new)) if states_barcodes => barcode::lookup_key(old) == barcode::lookup_key(new),
        _ => true,
    };
    let is_alike = *old == Item { quantity: old.quantity, barcode: old.barcode.clone(), ..new.clone() };
    is_alike && is_same_code && !new.by_weight && new.discount.is_none()
}

/// Money that is in this drawer must not vanish with the basket, or travel with it to another till.
pub(crate) fn check_unpaid(cart: &Cart) -> Result<()> {
    if cart.part_payments.is_empty() {
        return Ok(());
    }
    Err(Error::conflict(
        "part_paid",
        "Part of this basket is paid. Finish the sale, or hand that back and remove it under Pay.",
    ))
}

/// The parts that are not among `payments`.
pub(super) fn parts_left_out(parts: &[Payment], payments: &[Payment]) -> Vec<Payment> {
    let mut left_out = parts.to_vec();
    for paid in payments {
        if let Some(at) = left_out.iter().position(|part| (part.method, part.amount) == (paid.method, paid.amount)) {
            left_out.remove(at);
        }
    }
    left_out
}

/// What is unusual about a new item. One that does not go at its product's price is marked.
fn incidents_of(
    request: &ItemRequest,
    new: &mut Item,
    product: Option<Product>,
    tenant: &Tenant,
) -> Result<Vec<Incident>> {
    let about = |kind, item: &Item| Incident::about(kind, item, item.quantity, tenant.currency);
    let Some(product) = product else {
        let incident = about(Exception::OpenItem, new)?;
        return Ok(vec![Incident { detail: format!("{}, {} %", incident.detail, new.tax), ..incident }]);
    };
    let mut incidents = Vec::new();
    if request.tax_percent.is_some() || (request.unit_price.is_some() && product.price.is_some()) {
        let usual = product.price.unwrap_or(new.unit_price);
        new.usual_price = Some(usual);
        incidents.push(Incident::of_price(Exception::PriceOverride, new, new.quantity, usual, tenant.currency)?);
    }
    if new.description != product.name {
        let incident = about(Exception::ItemRenamed, new)?;
        incidents.push(Incident { detail: format!("{} → {}", product.name, incident.detail), ..incident });
    }
    Ok(incidents)
}

impl Account {
    /// Another unit of what is already there joins its line. Each weighing keeps its own.
    pub fn add_to_basket(&self, seller: &Seller, request: &ItemRequest) -> Result<BasketView> {
        self.edit_basket(seller, |tx, tenant, cart| {
            let mut new = request.resolve(tx, tenant, &self.till_rules(tx)?, Unweighed::Ask)?;
            let product = new.product_id.map(|id| tx.product(self.id, id)).transpose()?.flatten();
            let incidents = incidents_of(request, &mut new, product, tenant)?;
            match cart.items.iter_mut().find(|old| joins(old, &new, self.regime.rules().states_barcodes)) {
                Some(old) => {
                    old.quantity = old.quantity.plus(new.quantity)?;
                    old.barcode = old.barcode.take().or(new.barcode);
                }
                None => cart.items.push(new),
            }
            Ok(incidents)
        })
    }

    pub fn change_basket_line(&self, seller: &Seller, line: usize, change: LineChange) -> Result<BasketView> {
        self.edit_basket(seller, |_, tenant, cart| {
            let item = cart.items.get_mut(line).ok_or(Error::NotFound("line"))?;
            let quantity_before = item.quantity;
            let mut incidents = Vec::new();
            match change {
                LineChange::Quantity(typed) => item.quantity = Quantity::to_sell(typed)?,
                LineChange::Add(units) => {
                    item.quantity = item.quantity.plus(Quantity(i64::from(units) * Quantity::ONE.0))?
                }
                LineChange::Discount(asked) => item.discount = asked.resolve(tenant.currency)?,
                LineChange::UnitPrice(typed) => {
                    let before = std::mem::replace(&mut item.unit_price, tenant.currency.amount(typed)?);
                    item.usual_price.get_or_insert(before);
                    let kind = Exception::PriceOverride;
                    incidents.push(Incident::of_price(kind, item, item.quantity, before, tenant.currency)?);
                }
            }
            order::check_whole(item)?;
            incidents.extend(Incident::of_quantity(item, quantity_before, tenant.currency)?);
            Ok(incidents)
        })
    }

    pub fn remove_basket_line(&self, seller: &Seller, line: usize) -> Result<BasketView> {
        self.edit_basket(seller, |_, tenant, cart| {
            cart.items.get(line).ok_or(Error::NotFound("line"))?;
            let item = cart.items.remove(line);
            // The next customer must not inherit this one's discount or name.
            if cart.items.is_empty() {
                check_unpaid(cart)?;
                *cart = Cart::default();
            }
            Ok(vec![Incident::about(Exception::LineRemoved, &item, item.quantity, tenant.currency)?])
        })
    }

    pub fn change_basket(&self, seller: &Seller, change: BasketChange) -> Result<BasketView> {
        self.edit_basket(seller, |_, tenant, cart| {
            cart.discount = change.discount.map_or(Ok(cart.discount), |asked| asked.resolve(tenant.currency))?;
            cart.note = text::optional("note", change.note.as_ref().unwrap_or(&cart.note), limits::NOTE_CHARS)?;
            if let Some(typed) = change.customer {
                cart.customer = self.customer_unless_blank(&typed)?;
            }
            let Some(parts) = change.part_payments else { return Ok(Vec::new()) };
            let before = std::mem::replace(&mut cart.part_payments, self.payments(&parts, tenant.currency)?);
            let returned = parts_left_out(&before, &cart.part_payments).into_iter().map(|part| {
                let method = tenant.language.say(sello_receipt::method_name(part.method));
                let detail = format!("{method}, {}", tenant.currency.show(part.amount));
                Incident { kind: Exception::PartReturned, amount: part.amount, detail }
            });
            Ok(returned.collect())
        })
    }

    pub fn clear_basket(&self, seller: &Seller) -> Result<BasketView> {
        self.edit_basket(seller, |_, tenant, cart| {
            check_unpaid(cart)?;
            let cleared = std::mem::take(cart);
            if cleared.items.is_empty() {
                return Ok(Vec::new());
            }
            let amount = order::price(&cleared, tenant)?.total;
            let names: Vec<&str> = cleared.items.iter().map(|item| &*item.description).collect();
            let detail = format!("{}, {}", tenant.currency.show(amount), names.join(", "));
            let detail = detail.chars().take(limits::NOTE_CHARS).collect();
            Ok(vec![Incident { kind: Exception::BasketCleared, amount, detail }])
        })
    }

    /// Parks what the till holds, and with `resume` takes a parked basket out in its place.
    pub fn swap_basket(&self, till_id: Option<Uuid>, resume: Option<Uuid>) -> Result<BasketView> {
        self.write(|tx| {
            let till = self.till(tx, till_id)?;
            let resumed =
                resume.map(|id| tx.unpark(self.id, id)?.ok_or(Error::NotFound("parked basket"))).transpose()?;
            let cart = tx.basket(till.id)?.cart;
            check_unpaid(&cart)?;
            if !cart.items.is_empty() {
                if tx.parked(self.id)?.len() >= limits::PARKED_BASKETS {
                    return Err(Error::conflict(
                        "too_many_parked",
                        format!("At most {} baskets can be parked.", limits::PARKED_BASKETS),
                    ));
                }
                tx.park(self.id, &Parked { id: self.new_id()?, cart, at: self.now() })?;
            } else if resumed.is_none() {
                return Err(Error::invalid("empty_basket", "There is nothing to park."));
            }
            self.store_basket(tx, till.id, resumed.unwrap_or_default())
        })
    }

    /// `edit` returns what is unusual about its change, apart from any discount.
    fn edit_basket(
        &self,
        seller: &Seller,
        edit: impl FnOnce(&Write, &Tenant, &mut Cart) -> Result<Vec<Incident>>,
    ) -> Result<BasketView> {
        self.write(|tx| {
            let till = self.till(tx, seller.till_id)?;
            let tenant = tx.tenant(self.id)?;
            let limit = Percent::try_from(self.till_rules(tx)?.discount_limit_percent)?;
            let before = tx.basket(till.id)?.cart;
            let mut cart = before.clone();
            let mut incidents = edit(tx, &tenant, &mut cart)?;
            incidents.extend(Incident::of_discount(&before, &cart, &tenant, limit)?);
            for incident in incidents {
                self.allow(tx, seller, incident)?;
            }
            self.store_basket(tx, till.id, cart)
        })
    }

    /// Prices the cart first, so a basket that cannot be priced is never stored.
    pub(super) fn store_basket(&self, tx: &Write, till_id: Uuid, cart: Cart) -> Result<BasketView> {
        let basket = Basket { id: self.new_id()?, cart };
        let view = self.view_basket(tx, Some(till_id), basket.clone())?;
        tx.save_basket(till_id, &basket)?;
        Ok(view)
    }
}
