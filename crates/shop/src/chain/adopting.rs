//! Takes on what the office manages. Doing it again, after a break or not, comes to the same.

use std::{collections::BTreeSet, sync::Arc};

use chrono::NaiveDate;
use derive_new::new;
use sello_core::{extras::ExtraSet, offers::Terms, text};
use sello_fiscal::Regime;
use sello_ledger::{ListedCustomer, Managed, ManagedTerms, Offer, Product, Read, Role, StaffMember, Targets, blocking};
use sello_runtime::{Clock, Result, Store, Tx};
use uuid::Uuid;

pub(crate) use super::products::Taker;
use super::{
    matching::{lengthened, twins},
    products::{Planner, terms_of},
};
use crate::{
    catalogue::staging::{Cause, STAGED_AT_ONCE, Staged, Stager, Staging},
    link::{Delivered, Item, Listing, Rule},
    operator::Manager,
    sharing::office_line::find_enrolment,
};

#[derive(new)]
pub(crate) struct Adopter {
    taker: Taker,
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    staging: Arc<Staging>,
}

fn listings(items: &[Delivered]) -> impl Iterator<Item = (&Delivered, &Listing)> {
    items.iter().filter_map(|item| Some((item, item.listing()?)))
}

/// Whether a shop with these can still be managed: it has a manager, or nobody has to sign in.
fn has_manager<'a>(staff: impl Iterator<Item = &'a StaffMember>) -> bool {
    let roles: Vec<Role> = staff.map(|member| member.role).collect();
    roles.is_empty() || roles.contains(&Role::Manager)
}

impl Adopter {
    /// Products, offers, staff and the policy change in one commit. Customers and pictures follow it.
    pub fn adopt(&self, mut items: Vec<Delivered>, chain_name: &str) -> Result<()> {
        // Of one that changed while it was being fetched, the later stands.
        let mut seen = BTreeSet::new();
        items.reverse();
        items.retain(|item| seen.insert((item.id, <&str>::from(&item.item))));
        // A manager goes only once the next one has come.
        items.sort_by_key(|item| (matches!(item.item, Item::Staff(None)), item.rank));
        if items.is_empty() {
            return Ok(());
        }
        let today = self.today()?;
        blocking(|| {
            self.link_products(&items, today)?;
            self.make_way_for_skus(&items)?;
            let cause = Cause { is_offices: true, ..Cause::none() };
            self.staging.change_catalogue(&cause, &Manager::named(chain_name), |stager| {
                self.stage(stager, &items, today)?;
                Ok(Staged::then((), |tx| {
                    self.check_is_wanted(tx)?;
                    tx.for_office(|| items.iter().try_for_each(|it| self.switch(tx, it, chain_name)))
                }))
            })?;
            self.in_steps(items.iter(), |tx, item| self.follow_up(tx, item, today))?;
            // Steps wake nobody.
            self.store.write(|tx| {
                tx.announce_catalogue();
                Ok(())
            })
        })
    }

    /// Sets the prices whose day has come. The office need not be in reach.
    pub fn start_prices(&self, chain_name: &str) -> Result<()> {
        let today = self.today()?;
        let due = self.store.read(|db| Ok(db.prices_due(today)?))?;
        if due.is_empty() {
            return Ok(());
        }
        let cause = Cause { is_offices: true, ..Cause::none() };
        self.staging.change_catalogue(&cause, &Manager::named(chain_name), |stager| {
            for Managed { id, terms, .. } in &due {
                let product = self.store.read(|db| Ok(db.product(*id)?))?;
                stager.add(&Vec::from_iter(product.map(|it| Product { price: terms.price_on(today), ..it }.into())))?;
            }
            Ok(Staged::then((), |_| Ok(())))
        })?;
        blocking(|| self.in_steps(due.iter(), |tx, managed| Ok(tx.save_managed(managed, today)?)))
    }

    fn today(&self) -> Result<NaiveDate> {
        self.store.read(|db| Ok(self.clock.now().with_timezone(&db.profile()?.time_zone).date_naive()))
    }

    fn in_steps<T>(&self, mut all: impl Iterator<Item = T>, step: impl Fn(&Tx, T) -> Result<()>) -> Result<()> {
        self.store.write_in_steps(|tx| {
            let Some(one) = all.next() else { return Ok(false) };
            self.check_is_wanted(tx)?;
            tx.for_office(|| step(tx, one)).map(|()| true)
        })
    }

    /// The shop may leave between two commits.
    fn check_is_wanted(&self, db: &Read) -> Result<()> {
        if self.taker == Taker::Shop { find_enrolment(db).map(drop) } else { Ok(()) }
    }

    /// Gives each product that is new to the shop its id here: its twin's, if it has one.
    fn link_products(&self, items: &[Delivered], today: NaiveDate) -> Result<()> {
        if self.taker == Taker::Master {
            return Ok(());
        }
        let twins = self.store.read(|db| twins(db, items))?;
        self.in_steps(listings(items), |tx, (item, listing)| {
            if tx.managed_as(item.id)?.is_some() {
                return Ok(());
            }
            let id = twins.get(&item.id).map_or_else(|| tx.id_for(item.id), |twin| Ok(twin.id))?;
            // A product that the chain took from this shop may since have been matched with another of the chain's.
            let id = if tx.is_managed(id)? { tx.new_id()? } else { id };
            let terms = ManagedTerms { sku: listing.sku.clone(), ..ManagedTerms::default() };
            Ok(tx.save_managed(&Managed { id, office_id: item.id, terms }, today)?)
        })
    }

    /// Where the office has passed a SKU from one product to another, the first lets go of it beforehand.
    fn make_way_for_skus(&self, items: &[Delivered]) -> Result<()> {
        let wanted: BTreeSet<&str> = listings(items).map(|(_, listing)| listing.sku.as_str()).collect();
        let in_the_way = |db: &Read, item: &Delivered, listing: &Listing| -> Result<Option<Product>> {
            let renamed = self.taker.known(db, item.id)?.filter(|known| known.terms.sku != listing.sku);
            let product = renamed.map(|known| db.product(known.id)).transpose()?.flatten();
            Ok(product.filter(|product| product.sku != listing.sku && wanted.contains(product.sku.as_str())))
        };
        self.in_steps(listings(items), |tx, (item, listing)| {
            let Some(product) = in_the_way(tx, item, listing)? else { return Ok(()) };
            Ok(tx.save_product(&Product { sku: lengthened(&product.sku, item.id), ..product }, tx.now())?)
        })
    }

    fn stage(&self, stager: &mut Stager, items: &[Delivered], today: NaiveDate) -> Result<()> {
        let mut planner = Planner { taker: self.taker, today, skus: BTreeSet::new() };
        let mut variants = Vec::new();
        for some in items.chunks(STAGED_AT_ONCE) {
            let mut products = Vec::new();
            self.store.read(|db| {
                for (item, listing) in listings(some) {
                    products.extend(planner.product(db, item, listing)?);
                    variants.extend(planner.variant(db, item.id, listing)?);
                }
                Ok(())
            })?;
            stager.add(&products)?;
        }
        stager.add_variants(&variants)
    }

    /// What changes in the same commit as the products.
    fn switch(&self, tx: &Tx, Delivered { id: office_id, item, .. }: &Delivered, chain_name: &str) -> Result<()> {
        match item {
            Item::Rule(None) => Ok(tx.remove_rule(self.release(tx, *office_id)?)?),
            Item::Rule(Some((rule, targets))) => {
                let id = self.manage(tx, *office_id)?;
                let products = targets.products.iter().map(|id| tx.id_for(*id)).collect::<Result<_, _>>()?;
                let targets = Targets { products, categories: targets.categories.clone() };
                Ok(match rule.clone() {
                    Rule::Offer(offer) => {
                        tx.save_rule(&Offer { terms: Terms { id, ..offer.terms }, ..offer }, &targets)
                    }
                    Rule::Extras(set) => tx.save_rule(&ExtraSet { id, ..set }, &targets),
                }?)
            }
            Item::Staff(None) => {
                let id = self.release(tx, *office_id)?;
                // The shop's last manager stays, as its own, until the shop has another.
                let may_go = self.taker == Taker::Master || has_manager(tx.staff()?.iter().filter(|it| it.id != id));
                if may_go { Ok(tx.remove_staff(id)?) } else { Ok(()) }
            }
            Item::Staff(Some((role, name, pin_hash))) => {
                let id = self.manage(tx, *office_id)?;
                let mut is_taken = false;
                for namesake in tx.staff()?.iter().filter(|it| it.id != id && text::fold(&it.name) == text::fold(name))
                {
                    is_taken |= self.taker == Taker::Shop && !tx.is_managed(namesake.id)?;
                }
                let name = if is_taken { format!("{name} ({chain_name})") } else { name.clone() };
                Ok(tx.save_staff(&StaffMember { id, name, role: *role, pin_hash: pin_hash.clone() })?)
            }
            Item::Policy { settings, by, at } if settings.check(&self.regime.rules().lawful).is_ok() => {
                self.mark(tx, tx.tenant_id(), *office_id)?;
                if tx.policy()?.settings == *settings { Ok(()) } else { Ok(tx.add_policy(settings, by, *at)?) }
            }
            Item::Policy { .. } | Item::Product(_) | Item::Picture(_) | Item::Customer(_) => Ok(()),
        }
    }

    fn follow_up(&self, tx: &Tx, item: &Delivered, today: NaiveDate) -> Result<()> {
        let id = tx.id_for(item.id)?;
        match &item.item {
            Item::Product(listing) if self.taker == Taker::Shop => {
                Ok(tx.save_managed(&Managed { id, office_id: item.id, terms: terms_of(item, listing) }, today)?)
            }
            Item::Picture(jpeg) if tx.product(id)?.is_some() && tx.picture(id)?.unwrap_or_default() != *jpeg => {
                Ok(tx.set_picture(id, Some(jpeg.clone()).filter(|jpeg| !jpeg.is_empty()))?)
            }
            Item::Customer(Some((details, credit_limit))) => {
                self.mark(tx, id, item.id)?;
                // A shop that was on its own for a while may have erased them, which is for good.
                if tx.customer(id)?.is_some_and(|customer| customer.is_erased) {
                    return Ok(());
                }
                let details = details.clone();
                Ok(tx.save_customer(&ListedCustomer { id, credit_limit: *credit_limit, is_erased: false, details })?)
            }
            Item::Customer(None) => tx.customer(id)?.map_or(Ok(()), |customer| Ok(tx.erase_customer(&customer)?)),
            _ => Ok(()),
        }
    }

    /// Returns its id here.
    fn manage(&self, tx: &Tx, office_id: Uuid) -> Result<Uuid> {
        let id = tx.id_for(office_id)?;
        self.mark(tx, id, office_id).map(|()| id)
    }

    fn mark(&self, tx: &Tx, id: Uuid, office_id: Uuid) -> Result<()> {
        let managed = Managed { id, office_id, terms: ManagedTerms::default() };
        if self.taker == Taker::Shop { Ok(tx.save_managed(&managed, NaiveDate::MAX)?) } else { Ok(()) }
    }

    /// Returns the id that it had here.
    fn release(&self, tx: &Tx, office_id: Uuid) -> Result<Uuid> {
        let id = tx.id_for(office_id)?;
        Ok(tx.release_managed(id).map(|()| id)?)
    }
}
