//! Editing a till's open basket.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    Invalid, barcode,
    exception::Exception,
    label, limits, message,
    money::{Money, Percent, Quantity},
    number::Number,
    sale::Customer,
};
use sello_engine::{Goods, Outcomes};
use sello_fiscal::Regime;
use sello_ledger::{Basket, Cart, Item, Parked, Read, TenantProfile, Till, Time};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    counter::{
        basket_rows::{check_unpaid, park, save_basket},
        basket_sums::{Balance, PricedBasket, Tendering, price_cart},
        exceptions::Incident,
        items::{Unweighed, check_whole},
        order::{DiscountRequest, ItemRequest, PaymentRequest, checked_note},
        payments::{checked_payments, parts_left_out},
    },
    lookup::{find_product, find_till},
    operator::Operator,
    till_rules::TillRules,
};

#[derive(Debug, Clone, Copy)]
pub enum LineChange {
    Quantity(Number),
    /// Whole units more, or fewer if negative. Two quick taps both count.
    Add(i32),
    UnitPrice(Number),
    Discount(DiscountRequest),
}

/// What is left out stays as it is. A zero discount, an empty note or an empty tax id removes it.
#[derive(Debug)]
pub struct BasketChange {
    pub discount: Option<DiscountRequest>,
    pub note: Option<String>,
    pub customer: Option<Customer>,
    /// Remembers the parts of a split payment that are already taken. Paying still lists every payment.
    pub part_payments: Option<Vec<PaymentRequest>>,
}

#[derive(new)]
pub struct Baskets {
    regime: &'static dyn Regime,
    store: Store,
    goods: Arc<Goods>,
    outcomes: Arc<Outcomes>,
}

fn joins(old: &Item, new: &Item, states_barcodes: bool) -> bool {
    let is_same_code = match (&old.barcode, &new.barcode) {
        (Some(old), Some(new)) if states_barcodes => barcode::lookup_key(old) == barcode::lookup_key(new),
        _ => true,
    };
    let is_alike = *old == Item { quantity: old.quantity, barcode: old.barcode.clone(), ..new.clone() };
    is_alike && is_same_code && !new.by_weight && new.discount.is_none()
}

fn no_such_line() -> Error {
    Error::NotFound(label!("noun-line"))
}

impl Baskets {
    /// The customer's screen shows it, so it needs nobody to be signed in.
    pub fn of_till(&self, till_id: Option<Uuid>) -> Result<PricedBasket> {
        self.store.read(|db| {
            let till = find_till(db, till_id)?;
            self.priced(db, &till, db.basket(till.id)?)
        })
    }

    /// Oldest first, each with when it was parked. Any of the shop's tills may resume one.
    pub fn parked(&self, _: &Operator) -> Result<Vec<(Time, PricedBasket)>> {
        self.store.read(|db| {
            let till = find_till(db, None)?;
            let priced = |Parked { id, cart, at }| Ok((at, self.priced(db, &till, Basket { id, cart })?));
            db.parked()?.into_iter().map(priced).collect()
        })
    }

    /// Another unit of what is already there joins its line. Each weighing keeps its own.
    pub fn add(&self, request: &ItemRequest, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |tx, profile, cart| {
            let mut new = request.resolve(tx, profile.currency, &TillRules::read(tx)?, Unweighed::Ask)?;
            let product = new.product_id.map(|id| find_product(tx, id)).transpose()?;
            let incidents = Incident::of_new_item(request, &mut new, product, profile.currency)?;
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

    pub fn change_line(&self, line: usize, change: LineChange, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |_, profile, cart| {
            let currency = profile.currency;
            let item = cart.items.get_mut(line).ok_or_else(no_such_line)?;
            let quantity_before = item.quantity;
            let mut incidents = Vec::new();
            match change {
                LineChange::Quantity(typed) => item.quantity = Quantity::to_sell(typed)?,
                LineChange::Add(units) => {
                    item.quantity = item.quantity.plus(Quantity(i64::from(units) * Quantity::ONE.0))?
                }
                LineChange::Discount(asked) => item.discount = asked.resolve(currency)?,
                LineChange::UnitPrice(typed) => {
                    let before = item.unit_price;
                    item.unit_price = currency.amount(typed)?;
                    item.usual_price.get_or_insert(before);
                    incidents.push(Incident::of_price(
                        Exception::PriceOverride,
                        item,
                        item.quantity,
                        before,
                        currency,
                    )?);
                }
            }
            check_whole(item)?;
            incidents.extend(Incident::of_quantity(item, quantity_before, currency)?);
            Ok(incidents)
        })
    }

    pub fn remove_line(&self, line: usize, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |_, profile, cart| {
            if line >= cart.items.len() {
                return Err(no_such_line());
            }
            let item = cart.items.remove(line);
            // The next customer must not inherit this one's discount or name.
            if cart.items.is_empty() {
                check_unpaid(cart)?;
                *cart = Cart::default();
            }
            Ok(vec![Incident::of_removal(&item, item.quantity, profile.currency)?])
        })
    }

    pub fn change(&self, change: BasketChange, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |_, profile, cart| {
            if let Some(asked) = change.discount {
                cart.discount = asked.resolve(profile.currency)?;
            }
            if let Some(typed) = &change.note {
                cart.note = checked_note(Some(typed))?;
            }
            if let Some(typed) = &change.customer {
                cart.customer = self.goods.customer_unless_blank(typed)?;
            }
            let Some(typed) = &change.part_payments else { return Ok(Vec::new()) };
            let parts = checked_payments(typed, self.regime, profile.currency)?;
            let returned = parts_left_out(&cart.part_payments, &parts);
            cart.part_payments = parts;
            Ok(returned.iter().map(|part| Incident::of_returned_payment(part, profile.currency)).collect())
        })
    }

    pub fn clear(&self, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |_, profile, cart| {
            check_unpaid(cart)?;
            let cleared = std::mem::take(cart);
            if cleared.items.is_empty() {
                return Ok(Vec::new());
            }
            Ok(vec![Incident::of_clearing(&cleared, profile)?])
        })
    }

    /// Returns the empty basket that takes its place.
    pub fn park(&self, by: &Operator) -> Result<PricedBasket> {
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            if !park_what_is_there(tx, &till)? {
                return Err(Error::invalid("empty_basket", message!("nothing-to-park")));
            }
            self.save(tx, &till, Cart::default())
        })
    }

    /// Takes a parked basket out, and parks whatever the till held.
    pub fn resume(&self, parked_id: Uuid, by: &Operator) -> Result<PricedBasket> {
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            let resumed = tx.unpark(parked_id)?.ok_or(Error::NotFound(label!("noun-parked-basket")))?;
            park_what_is_there(tx, &till)?;
            self.save(tx, &till, resumed)
        })
    }

    /// Nothing is recorded.
    pub fn try_tender(&self, payments: &[PaymentRequest], by: &Operator) -> Result<Tendering> {
        self.store.read(|db| {
            let profile = db.profile()?;
            let cart = db.basket(find_till(db, by.till_id())?.id)?.cart;
            let total = price_cart(&cart, &profile)?.total;
            let tendering = Tendering::of(total, checked_payments(payments, self.regime, profile.currency)?, &profile)?;
            if let Balance::Change(change) = tendering.balance
                && change > Money::ZERO
            {
                Invalid::unless_none(self.goods.obstacles_to_cart(db, &cart, total, change)?)?;
            }
            Ok(tendering)
        })
    }

    /// `edit` returns what is unusual about its change, apart from any discount.
    fn edit(
        &self,
        by: &Operator,
        edit: impl FnOnce(&Tx, &TenantProfile, &mut Cart) -> Result<Vec<Incident>>,
    ) -> Result<PricedBasket> {
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            let profile = tx.profile()?;
            let limit = Percent::try_from(TillRules::read(tx)?.discount_limit_percent)?;
            let before = tx.basket(till.id)?.cart;
            let mut cart = before.clone();
            let mut incidents = edit(tx, &profile, &mut cart)?;
            incidents.extend(Incident::of_discount(&before, &cart, &profile, limit)?);
            for incident in incidents {
                incident.allow(tx, by)?;
            }
            self.save(tx, &till, cart)
        })
    }

    /// A basket that cannot be priced fails the transaction, and so is never stored.
    fn save(&self, tx: &Tx, till: &Till, cart: Cart) -> Result<PricedBasket> {
        self.priced(tx, till, save_basket(tx, till.id, cart)?)
    }

    fn priced(&self, db: &Read, till: &Till, basket: Basket) -> Result<PricedBasket> {
        let mut basket = PricedBasket::of(basket, &db.profile()?)?;
        if !basket.cart.items.is_empty() {
            let mut obstacles = self.goods.obstacles_to_cart(db, &basket.cart, basket.total, Money::ZERO)?;
            obstacles.extend(self.outcomes.certain_block(db, till)?);
            basket.obstacle = Invalid::unless_none(obstacles).err().map(|invalid| invalid.message);
        }
        Ok(basket)
    }
}

/// Returns whether the till held anything.
fn park_what_is_there(tx: &Tx, till: &Till) -> Result<bool> {
    let cart = tx.basket(till.id)?.cart;
    check_unpaid(&cart)?;
    if cart.items.is_empty() {
        return Ok(false);
    }
    if tx.parked()?.len() >= limits::PARKED_BASKETS {
        return Err(Error::conflict("too_many_parked", message!("too-many-parked", most = limits::PARKED_BASKETS)));
    }
    park(tx, cart)?;
    Ok(true)
}
