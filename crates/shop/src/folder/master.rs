//! An office's working copy of what it manages, as a tenant in memory.
//!
//! The till's own use cases check and make each change here. What they changed is then read out, to be stored.

use std::{collections::BTreeSet, sync::Arc};

use sello_core::{Message, actor::Agent, language::Language, money::Quantity, sale::Issuer};
use sello_ledger::{Ledger, MovementKind, Place, SecretKind, StockMovement, Subject, TenantProfile};
use sello_runtime::{Clock, Error, Result, Store};
use uuid::Uuid;

use super::{data_folder::DataFolder, founding::NewTenant};
use crate::{
    chain::adopting::{Adopter, Taker},
    link::Delivered,
    tenant::Tenant,
};

#[derive(Clone, PartialEq)]
pub struct NewChain {
    pub name: String,
    pub regime: String,
    /// If empty, the regime's usual one.
    pub time_zone: String,
    pub language: Language,
}

pub struct Master {
    pub tenant: Arc<Tenant>,
    store: Store,
    adopter: Adopter,
}

/// How far the working copy had come at some moment.
#[derive(Clone, Copy)]
pub struct Bookmark {
    place: Place,
    secret_change: i64,
}

impl NewChain {
    /// It refuses what a shop would be refused.
    pub fn profile(&self, id: Uuid) -> Result<TenantProfile> {
        let new = self.as_tenant()?;
        new.profile(new.regime()?, id)
    }

    fn as_tenant(&self) -> Result<NewTenant> {
        let Self { name, regime, time_zone, language } = self.clone();
        let issuer = Issuer { name, tax_id: String::new(), address: String::new() };
        let new =
            NewTenant { issuer, regime, environment: sello_core::sale::Environment::Sandbox, time_zone, language };
        let widest = new.regime()?.rules().environments.iter().copied().max();
        Ok(NewTenant { environment: widest.unwrap_or(new.environment), ..new })
    }
}

impl Master {
    /// It has nothing yet. The chain's id is the salt of its staff's PINs.
    pub fn new(chain_id: Uuid, chain: &NewChain) -> Result<Self> {
        let ledger = Ledger::in_memory()?;
        let folder = DataFolder::scratch(ledger.clone())?;
        let host = folder.services().host.clone();
        ledger.write(|tx| chain.as_tenant()?.record(tx, &chain.profile(chain_id)?, &host).map(drop))?;
        let tenant = folder.tenant(chain_id)?;
        let ledger = ledger.of_tenant(chain_id);
        let clock = Arc::new(ledger.read(|db| Clock::resume(db, host.clone()))?);
        let store = Store::new(ledger, host, clock.clone());
        let adopter = Adopter::new(Taker::Master, tenant.regime, store.clone(), clock, tenant.staging.clone());
        Ok(Self { tenant, store, adopter })
    }

    pub fn adopt(&self, items: Vec<Delivered>) -> Result<()> {
        self.adopter.adopt(items, "")
    }

    pub fn bookmark(&self) -> Result<Bookmark> {
        self.store.read(|db| Ok(Bookmark { place: db.last_place()?, secret_change: db.last_secret_change()? }))
    }

    /// Each as it is now, in the order in which they were first changed.
    pub fn changes_since(&self, Bookmark { place, secret_change }: Bookmark) -> Result<Vec<Delivered>> {
        let mut subjects = self.store.read_long(|db| {
            let mut subjects = db.subjects_after(place)?;
            // A customer's details are in no record.
            let secrets = db.secrets_changed(secret_change, u32::MAX)?.into_iter().filter_map(|(_, secret)| secret);
            subjects.extend(secrets.filter(|it| it.kind == SecretKind::Customers).map(|it| Subject::Customer(it.id)));
            Ok::<_, Error>(subjects)
        })?;
        let mut seen = BTreeSet::new();
        subjects.retain(|subject| seen.insert(*subject));
        self.forget_stock(&subjects)?;
        self.store.read_long(|db| Delivered::read_all(db, &subjects))
    }

    /// Stock is each shop's, whatever a file has said.
    fn forget_stock(&self, subjects: &[Subject]) -> Result<()> {
        self.store.write(|tx| {
            for subject in subjects {
                if let Subject::Product(id) = *subject
                    && let Some(product) = tx.product(id)?.filter(|product| product.stock.0 != 0)
                {
                    let (back, note) = (Quantity(-product.stock.0), Message::verbatim(""));
                    let movement =
                        StockMovement::new(MovementKind::Adjustment, back, note, &Agent::Sello.into(), tx.now());
                    tx.add_stock_movement(id, &movement)?;
                }
            }
            Ok(())
        })
    }
}
