//! Editing a till's open basket.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    Invalid, barcode, label, limits, message,
    money::{Money, Percent},
    sale::{Customer, GoodsUse},
    text,
};
use sello_engine::{Goods, Outcomes, ReturnInvoices, check_in_service, purpose_of};
use sello_fiscal::Regime;
use sello_ledger::{Basket, Cart, Item, Parked, Read, TenantProfile, Till, Time};
use sello_runtime::{Error, Result, Store, Tx};
use uuid::Uuid;

use crate::{
    charges::of_baskets::paid_charges,
    counter::basket_rows::take_parked,
    counter::{
        basket_charges::{check_charges_are_listed, checked_with_charges, return_to_customer},
        basket_rows::{basket_changed, check_no_parts, check_unpaid, park, save_basket},
        basket_sums::{Balance, PricedBasket, Tendering},
        cart_price::price_cart,
        draws,
        exceptions::Incident,
        items::Asker,
        line_changes::LineChange,
        order::{DiscountRequest, ItemRequest, PaymentRequest, checked_note},
        payments::parts_left_out,
        scale_preview::ScalePreview,
        trade_in::{self, Exchange, ExchangeRequest},
    },
    lookup::{find_present_customer, find_product, find_till},
    operator::{Manager, Operator, Viewer},
    sharing::{contacts::Contacts, holds::Holds},
    till_rules::TillRules,
};

/// What is left out stays as it is. A zero discount, an empty note or an empty tax id removes it.
#[derive(Debug)]
pub struct BasketChange {
    pub discount: Option<DiscountRequest>,
    pub note: Option<String>,
    pub name: Option<String>,
    /// Whom the tax document names.
    pub customer: Option<Customer>,
    /// From the shop's list. The inner `None` removes them.
    pub customer_id: Option<Option<Uuid>>,
    /// The listed customer gets a goods invoice in place of a receipt. The inner `None` goes back to a receipt.
    pub company_invoice: Option<Option<GoodsUse>>,
    /// Remembers the parts of a split payment that are already taken. Paying still lists every payment.
    pub part_payments: Option<Vec<PaymentRequest>>,
}

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Baskets {
    regime: &'static dyn Regime,
    store: Store,
    goods: Arc<Goods>,
    outcomes: Arc<Outcomes>,
    return_invoices: Arc<ReturnInvoices>,
    contacts: Arc<Contacts>,
    holds: Arc<Holds>,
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
            let priced = |Parked { id, cart, at }| {
                Ok((at, self.judged(db, &till, PricedBasket::of(db, None, Basket { id, cart })?)?))
            };
            let mut all = db.parked()?.into_iter().map(priced).collect::<Result<Vec<_>>>()?;
            // One from another computer is left out until the records that it names have come too.
            all.extend(self.contacts.parked_elsewhere().into_iter().filter_map(|parked| priced(parked).ok()));
            all.sort_by_key(|(parked_at, _)| *parked_at);
            Ok(all)
        })
    }

    /// Another unit of what is already there joins its line. Each weighing keeps its own.
    pub fn add(&self, request: &ItemRequest, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |tx, profile, cart| {
            let mut new = request.resolve(tx, profile.currency, Asker::Cashier, Some(tx.now()))?;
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
        self.edit(by, |tx, profile, cart| {
            change.apply(tx, cart.items.get_mut(line).ok_or_else(no_such_line)?, profile.currency)
        })
    }

    pub fn remove_line(&self, line: usize, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |tx, profile, cart| {
            if line >= cart.items.len() {
                return Err(no_such_line());
            }
            let item = cart.items.remove(line);
            // The next customer must not inherit this one's discount or name.
            if cart.items.is_empty() {
                check_unpaid(tx, find_till(tx, by.till_id())?.id, cart)?;
                let trade_in = cart.trade_in.take();
                *cart =
                    Cart { customer_id: cart.customer_id.filter(|_| trade_in.is_some()), trade_in, ..Cart::default() };
            }
            Ok(vec![Incident::of_removal(&item, item.quantity, profile.currency)?])
        })
    }

    pub fn change(&self, change: BasketChange, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |tx, profile, cart| {
            if let Some(asked) = change.discount {
                cart.discount = asked.resolve(profile.currency)?;
            }
            if let Some(typed) = &change.note {
                cart.note = checked_note(Some(typed))?;
            }
            if let Some(typed) = &change.name {
                cart.name = checked_name(typed)?;
            }
            if let Some(typed) = &change.customer {
                cart.customer = self.goods.customer_unless_blank(typed)?;
            }
            if let Some(customer_id) = change.customer_id {
                set_customer(tx, cart, customer_id)?;
            }
            if let Some(goods_use) = change.company_invoice {
                cart.company_invoice = goods_use;
                self.goods.buyer_of(tx, cart)?;
            }
            let Some(typed) = &change.part_payments else { return Ok(Vec::new()) };
            let charges = paid_charges(tx, find_till(tx, by.till_id())?.id)?;
            let mut parts = checked_with_charges(typed, &charges, self.regime, profile.currency)?;
            check_charges_are_listed(&charges, &parts, profile.currency)?;
            parts.retain(|part| part.charge.is_none());
            // A part can be handed back even after another till has spent its card.
            if !parts_left_out(&parts, &cart.part_payments).is_empty() {
                draws::spend(tx, parts.clone(), cart.customer_id)?;
            }
            let returned = parts_left_out(&cart.part_payments, &parts);
            cart.part_payments = parts;
            Ok(returned.iter().map(|part| Incident::of_returned_payment(part, profile.currency)).collect())
        })
    }

    /// Has goods of an earlier sale pay towards this basket, in place of any that did.
    pub fn start_exchange(&self, request: &ExchangeRequest, by: &Manager) -> Result<PricedBasket> {
        self.edit(by, |tx, _, cart| {
            check_unpaid(tx, find_till(tx, by.till_id())?.id, cart)?;
            trade_in::drop_from(tx, cart, by)?;
            request.add_to(tx, cart, &self.return_invoices, by)?;
            Ok(Vec::new())
        })
    }

    pub fn drop_exchange(&self, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |tx, _, cart| {
            trade_in::drop_from(tx, cart, by)?;
            Ok(Vec::new())
        })
    }

    /// Its charges go back to the customer.
    pub fn clear(&self, by: &Operator) -> Result<PricedBasket> {
        self.edit(by, |tx, profile, cart| {
            check_no_parts(cart)?;
            for charge in paid_charges(tx, find_till(tx, by.till_id())?.id)? {
                return_to_customer(tx, &charge, by)?;
            }
            trade_in::drop_from(tx, cart, by)?;
            let cleared = std::mem::take(cart);
            if cleared.items.is_empty() {
                return Ok(Vec::new());
            }
            Ok(vec![Incident::of_clearing(&cleared, profile)?])
        })
    }

    /// Returns the empty basket that takes its place.
    pub fn park(&self, name: Option<&str>, by: &Operator) -> Result<PricedBasket> {
        let name = name.map(checked_name).transpose()?;
        self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            let cart = tx.basket(till.id)?.cart;
            if cart.is_empty() {
                return Err(Error::invalid("empty_basket", message!("nothing-to-park")));
            }
            park_if_allowed(tx, &till, Cart { name: name.unwrap_or(cart.name), ..cart })?;
            self.save(tx, &till, Cart::default())
        })
    }

    /// Takes a parked basket out, and parks whatever the till held.
    pub async fn resume(&self, parked_id: Uuid, by: &Operator) -> Result<PricedBasket> {
        let elsewhere = self.contacts.parked_elsewhere().into_iter().find(|parked| parked.id == parked_id);
        let _turn = self.holds.take(elsewhere.iter().map(|parked| parked.id).collect()).await?;
        let basket = self.store.write(|tx| {
            let till = find_till(tx, by.till_id())?;
            let resumed = take_parked(tx, parked_id, elsewhere)?;
            park_if_allowed(tx, &till, tx.basket(till.id)?.cart)?;
            self.save(tx, &till, resumed)
        })?;
        self.contacts.forget_parked(parked_id);
        Ok(basket)
    }

    /// Nothing is recorded.
    pub fn try_tender(&self, payments: &[PaymentRequest], by: &Operator) -> Result<Tendering> {
        self.store.read(|db| {
            let profile = db.profile()?;
            let till = find_till(db, by.till_id())?;
            let cart = db.basket(till.id)?.cart;
            let total = price_cart(&cart, profile.prices)?.total;
            let credit = Exchange::of(db, &cart, total)?.map_or(Money::ZERO, |exchange| exchange.credit);
            let mut charges = db.charges_on_basket(till.id)?;
            charges.retain(|charge| charge.counts_as_paid());
            let payments = checked_with_charges(payments, &charges, self.regime, profile.currency)?;
            // Asking what is left to pay must work whatever has become of the parts' balances.
            if !parts_left_out(&payments, &cart.part_payments).is_empty() {
                draws::spend(db, payments.clone(), cart.customer_id)?;
            }
            let tendering = Tendering::of(total.minus(credit)?, payments, &profile)?;
            if let Balance::Change(change) = tendering.balance
                && change > Money::ZERO
            {
                Invalid::unless_none(self.goods.obstacles_to_cart(db, &cart, total, change)?)?;
            }
            Ok(tendering)
        })
    }

    /// Nothing is saved.
    pub fn try_scale_label(&self, layouts: &[String], code: &str, _: &Viewer) -> Result<ScalePreview> {
        self.store.read(|db| ScalePreview::of(db, layouts, code))
    }

    /// The till's basket, if nothing is known to stand in the way of its sale.
    pub(super) fn ready_for_money(&self, db: &Read, till: &Till, seen: Option<Uuid>) -> Result<PricedBasket> {
        paid_charges(db, till.id)?;
        let basket = PricedBasket::of(db, Some(till.id), db.basket(till.id)?)?;
        if seen.is_some_and(|seen| seen != basket.id) {
            return Err(basket_changed());
        }
        if basket.cart.items.is_empty() {
            return Err(Error::invalid("empty_basket", message!("basket-empty")));
        }
        if let Some(obstacle) = basket.obstacle {
            return Err(Error::conflict("basket_changed", obstacle));
        }
        Invalid::unless_none(self.obstacles(db, till, &basket)?)
            .map_err(|all| Error::conflict(all.code, all.message))?;
        draws::spend(db, basket.cart.part_payments.clone(), basket.cart.customer_id)?;
        Ok(basket)
    }

    /// `edit` returns what is unusual about its change, apart from any discount.
    fn edit(
        &self,
        by: &Operator,
        edit: impl FnOnce(&Tx, &TenantProfile, &mut Cart) -> Result<Vec<Incident>>,
    ) -> Result<PricedBasket> {
        self.store.write_to_basket(|tx| {
            let till = find_till(tx, by.till_id())?;
            paid_charges(tx, till.id)?;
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
        self.judged(db, till, PricedBasket::of(db, Some(till.id), basket)?)
    }

    fn judged(&self, db: &Read, till: &Till, mut basket: PricedBasket) -> Result<PricedBasket> {
        if !basket.cart.items.is_empty() && basket.obstacle.is_none() {
            basket.obstacle =
                Invalid::unless_none(self.obstacles(db, till, &basket)?).err().map(|invalid| invalid.message);
        }
        Ok(basket)
    }

    fn obstacles(&self, db: &Read, till: &Till, basket: &PricedBasket) -> Result<Vec<Invalid>> {
        if let Err(Error::Conflict { code, message }) = check_in_service(db) {
            return Ok(vec![Invalid::new(code, message)]);
        }
        let mut obstacles = self.goods.obstacles_to_cart(db, &basket.cart, basket.total, Money::ZERO)?;
        obstacles.extend(self.outcomes.certain_block(db, till, purpose_of(&basket.cart))?);
        Ok(obstacles)
    }
}

fn checked_name(typed: &str) -> Result<String, Invalid> {
    text::optional(label!("noun-name"), typed, limits::SHORT_NAME_CHARS)
}

fn set_customer(db: &Read, cart: &mut Cart, customer_id: Option<Uuid>) -> Result<()> {
    // Otherwise what one customer put on account would become another's debt.
    if customer_id != cart.customer_id && cart.part_payments.iter().any(draws::is_on_account) {
        check_no_parts(cart)?;
    }
    // It was chosen for that customer.
    if customer_id != cart.customer_id {
        cart.company_invoice = None;
    }
    cart.customer_id = customer_id.map(|id| find_present_customer(db, id)).transpose()?.map(|customer| customer.id);
    Ok(())
}

fn park_if_allowed(tx: &Tx, till: &Till, cart: Cart) -> Result<()> {
    paid_charges(tx, till.id)?;
    check_unpaid(tx, till.id, &cart)?;
    if cart.is_empty() {
        return Ok(());
    }
    if tx.parked()?.len() >= limits::PARKED_BASKETS {
        return Err(Error::conflict("too_many_parked", message!("too-many-parked", most = limits::PARKED_BASKETS)));
    }
    park(tx, cart)
}
