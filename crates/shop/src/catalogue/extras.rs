//! The shop's sets of extras.

use std::collections::BTreeSet;

use derive_new::new;
use sello_core::{
    audit::AuditEvent,
    extras::{Choice, ExtraSet},
    label, limits, message,
    money::{Currency, Money},
    number::Number,
    text,
};
use sello_ledger::Read;
use sello_runtime::{Error, Result, Store};
use uuid::Uuid;

use crate::{
    catalogue::targets::{NamedTargets, TargetRequest},
    operator::{Manager, Operator},
};

#[derive(Debug)]
pub struct NewExtraSet {
    pub name: String,
    /// 0, if left out.
    pub min: Option<u32>,
    /// As many as it has choices, if left out.
    pub max: Option<u32>,
    pub choices: Vec<NewChoice>,
    pub targets: TargetRequest,
}

#[derive(Debug)]
pub struct NewChoice {
    pub name: String,
    /// Free, if left out.
    pub price: Option<Number>,
}

#[derive(new)]
pub struct Extras {
    store: Store,
}

impl Extras {
    /// Oldest first.
    pub fn list(&self, _: &Operator) -> Result<Vec<(ExtraSet, NamedTargets)>> {
        self.store.read_long(|db| {
            db.rules::<ExtraSet>()?
                .into_iter()
                .map(|(set, targets)| Ok((set, NamedTargets::of(db, targets)?)))
                .collect()
        })
    }

    /// Replaces the set `id`, or else adds one.
    pub fn save(&self, id: Option<Uuid>, new: &NewExtraSet, by: &Manager) -> Result<(ExtraSet, NamedTargets)> {
        let targets = self.store.read_long(|db| new.targets.resolve(db))?;
        self.store.write(|tx| {
            let id = match id {
                Some(id) => find_set(tx, id)?.id,
                None if tx.rule_count::<ExtraSet>()? < limits::EXTRA_SETS => tx.new_id()?,
                None => {
                    return Err(Error::conflict(
                        "too_many_extras",
                        message!("too-many-extra-sets", most = limits::EXTRA_SETS),
                    ));
                }
            };
            let set = new.checked(id, tx.profile()?.currency)?;
            tx.save_rule(&set, &targets)?;
            tx.audit(by.actor(), AuditEvent::ExtrasSaved { name: set.name.clone() })?;
            Ok((set, NamedTargets::of(tx, targets)?))
        })
    }

    pub fn remove(&self, id: Uuid, by: &Manager) -> Result<()> {
        self.store.write(|tx| {
            let name = find_set(tx, id)?.name;
            tx.remove_rule(id)?;
            tx.audit(by.actor(), AuditEvent::ExtrasRemoved { name })
        })
    }
}

fn find_set(db: &Read, id: Uuid) -> Result<ExtraSet> {
    Ok(db.rule(id)?.ok_or(Error::NotFound(label!("noun-extra-set")))?.0)
}

impl NewExtraSet {
    fn checked(&self, id: Uuid, currency: Currency) -> Result<ExtraSet> {
        let names: BTreeSet<String> = self.choices.iter().map(|choice| text::fold(choice.name.trim())).collect();
        if names.len() != self.choices.len() || !(1..=limits::CHOICES_PER_SET).contains(&names.len()) {
            return Err(Error::invalid(
                "invalid_extras",
                message!("extra-choices-invalid", most = limits::CHOICES_PER_SET),
            ));
        }
        let min = self.min.unwrap_or(0);
        let max = self.max.unwrap_or(names.len() as u32);
        if min > max || min as usize > names.len() || !(1..=limits::EXTRAS_PER_LINE).contains(&(max as usize)) {
            return Err(Error::invalid(
                "invalid_extras",
                message!("extra-bounds-invalid", most = limits::EXTRAS_PER_LINE),
            ));
        }
        let name = |typed: &str| text::required(label!("noun-name"), typed, limits::SHORT_NAME_CHARS);
        let choice = |new: &NewChoice| {
            Ok(Choice {
                name: name(&new.name)?,
                price: new.price.map_or(Ok(Money::ZERO), |typed| currency.amount(typed))?,
            })
        };
        Ok(ExtraSet {
            id,
            name: name(&self.name)?,
            min,
            max,
            choices: self.choices.iter().map(choice).collect::<Result<_>>()?,
        })
    }
}
