//! Editing a till's open basket. It lives in the ledger, so it outlasts a crash.

use sello_core::{
    barcode, limits,
    money::{Money, Percent, Quantity},
    number::Number,
    sale::Customer,
    text,
};
use sello_ledger::{Basket, Cart, Item, Parked, Product, Tenant, Write};
use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::order::{self, Unweighed};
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

/// How much is taken off beyond `limit`, line by line. One minor unit is allowed for rounding.
fn excess_discount(cart: &Cart, tenant: &Tenant, limit: Percent) -> Result<Money> {
    let lines = order::price(cart, tenant)?.lines.into_iter();
    Ok(lines
        .map(|line| (line.discount + line.basket_discount - limit.of(line.gross) - Money(1)).max(Money::ZERO))
        .sum())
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
fn check_unpaid(cart: &Cart) -> Result<()> {
    if cart.part_payments.is_empty() {
        return Ok(());
    }
    Err(Error::conflict(
        "part_paid",
        "Part of this basket is paid. Finish the sale, or hand that back and remove it under Pay.",
    ))
}

impl Account {
    /// Another unit of what is already there joins its line. Each weighing keeps its own.
    pub fn add_to_basket(&self, seller: &Seller, request: &ItemRequest) -> Result<BasketView> {
        self.edit_basket(seller, |tx, tenant, cart| {
            let new = request.resolve(tx, tenant, &self.till_rules(tx)?, Unweighed::Ask)?;
            let product = new.product_id.map(|id| tx.product(self.id, id)).transpose()?.flatten();
            let overrides = |product: Product| {
                request.tax_percent.is_some() || (request.unit_price.is_some() && product.price.is_some())
            };
            if product.is_some_and(overrides) {
                self.allow_override(tx, seller, tenant, &new)?;
            }
            match cart.items.iter_mut().find(|old| joins(old, &new, self.regime.rules().states_barcodes)) {
                Some(old) => {
                    old.quantity = old.quantity.plus(new.quantity)?;
                    old.barcode = old.barcode.take().or(new.barcode);
                }
                None => cart.items.push(new),
            }
            Ok(())
        })
    }

    pub fn change_basket_line(&self, seller: &Seller, line: usize, change: LineChange) -> Result<BasketView> {
        self.edit_basket(seller, |tx, tenant, cart| {
            let item = cart.items.get_mut(line).ok_or(Error::NotFound("line"))?;
            match change {
                LineChange::Quantity(typed) => item.quantity = Quantity::to_sell(typed)?,
                LineChange::Add(units) => {
                    item.quantity = item.quantity.plus(Quantity(i64::from(units) * Quantity::ONE.0))?
                }
                LineChange::Discount(asked) => item.discount = asked.resolve(tenant.currency)?,
                LineChange::UnitPrice(typed) => {
                    item.unit_price = tenant.currency.amount(typed)?;
                    self.allow_override(tx, seller, tenant, item)?;
                }
            }
            Ok(order::check_whole(item)?)
        })
    }

    pub fn remove_basket_line(&self, seller: &Seller, line: usize) -> Result<BasketView> {
        self.edit_basket(seller, |_, _, cart| {
            cart.items.get(line).ok_or(Error::NotFound("line"))?;
            cart.items.remove(line);
            // The next customer must not inherit this one's discount or name.
            if cart.items.is_empty() {
                check_unpaid(cart)?;
                *cart = Cart::default();
            }
            Ok(())
        })
    }

    pub fn change_basket(&self, seller: &Seller, change: BasketChange) -> Result<BasketView> {
        self.edit_basket(seller, |_, tenant, cart| {
            cart.discount = change.discount.map_or(Ok(cart.discount), |asked| asked.resolve(tenant.currency))?;
            cart.note = text::optional("note", change.note.as_ref().unwrap_or(&cart.note), limits::NOTE_CHARS)?;
            if let Some(parts) = change.part_payments {
                cart.part_payments = self.payments(&parts, tenant.currency)?;
            }
            if let Some(typed) = change.customer {
                cart.customer = self.customer_unless_blank(&typed)?;
            }
            Ok(())
        })
    }

    pub fn clear_basket(&self, till_id: Option<Uuid>) -> Result<BasketView> {
        self.write(|tx| {
            let till = self.till(tx, till_id)?;
            check_unpaid(&tx.basket(till.id)?.cart)?;
            self.store_basket(tx, till.id, Cart::default())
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

    fn allow_override(&self, tx: &Write, seller: &Seller, tenant: &Tenant, item: &Item) -> Result<()> {
        seller.needs_manager("Changing a price")?;
        self.audit(
            tx,
            &seller.name,
            "price_override",
            &format!("{} at {}", item.description, tenant.currency.show(item.unit_price)),
        )
    }

    /// Any edit can deepen a discount, such as lowering the quantity under a fixed amount, so all are checked.
    fn edit_basket(
        &self,
        seller: &Seller,
        edit: impl FnOnce(&Write, &Tenant, &mut Cart) -> Result<()>,
    ) -> Result<BasketView> {
        self.write(|tx| {
            let (till, tenant) = (self.till(tx, seller.till_id)?, tx.tenant(self.id)?);
            let limit = Percent::try_from(self.till_rules(tx)?.discount_limit_percent)?;
            let mut cart = tx.basket(till.id)?.cart;
            let allowed = excess_discount(&cart, &tenant, limit)?;
            edit(tx, &tenant, &mut cart)?;
            if excess_discount(&cart, &tenant, limit)? > allowed {
                seller.needs_manager(&format!("A discount above {limit} %"))?;
                let lines = order::price(&cart, &tenant)?.lines;
                let off = tenant.currency.show(lines.iter().map(|line| line.discount + line.basket_discount).sum());
                let gross = tenant.currency.show(lines.iter().map(|line| line.gross).sum());
                self.audit(tx, &seller.name, "large_discount", &format!("{off} off {gross}"))?;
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
