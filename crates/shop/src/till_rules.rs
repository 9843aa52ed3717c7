//! How a tenant's tills behave.

use std::collections::BTreeSet;

use sello_core::{
    audit::AuditEvent, exception::Exception, limits, message, money::Percent, number::Number, scale::Layout,
};
use sello_fiscal::Regime;
use sello_ledger::{Read, Write};
use sello_runtime::{Error, Result, Tx};
use serde::{Deserialize, Serialize};

use crate::operator::Manager;

const SETTING: &str = "till_rules";
const SHORTEST_IDLE_LOCK_S: u32 = 30;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TillRules {
    /// A cashier needs a manager to take more than this off any line.
    pub discount_limit_percent: Number,
    /// 0 never locks.
    pub idle_lock_s: u32,
    /// The smallest coin in use, or 0 for no rounding.
    pub cash_rounding: Number,
    /// The first two digits of scale labels that carry grams.
    pub weight_prefixes: Vec<u8>,
    /// And of those that carry a price.
    pub price_prefixes: Vec<u8>,
    /// What else a cashier needs a manager for. Changed prices, large discounts and opening the drawer always do.
    /// If this is left out of a `PUT`, it stays as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needs_manager: Option<BTreeSet<Exception>>,
    /// These take the place of the prefixes, unless there are none. Like the next two, they stay if left out of a `PUT`.
    #[serde(default)]
    pub scale_layouts: Option<Vec<String>>,
    /// A final receipt prints only when the cashier says so.
    #[serde(default)]
    pub asks_before_printing: Option<bool>,
    /// The till's menu offers them.
    #[serde(default)]
    pub sells_gift_cards: Option<bool>,
    #[serde(default)]
    pub offers_whatsapp: Option<bool>,
}

/// What is left out stays as it is.
#[derive(Debug, Default)]
pub struct TillRulesChange {
    pub discount_limit_percent: Option<Number>,
    pub idle_lock_s: Option<u32>,
    pub cash_rounding: Option<Number>,
    pub weight_prefixes: Option<Vec<u8>>,
    pub price_prefixes: Option<Vec<u8>>,
    pub needs_manager: Option<BTreeSet<Exception>>,
    pub scale_layouts: Option<Vec<String>>,
    pub asks_before_printing: Option<bool>,
    pub sells_gift_cards: Option<bool>,
    pub offers_whatsapp: Option<bool>,
}

impl From<TillRules> for TillRulesChange {
    fn from(rules: TillRules) -> Self {
        Self {
            discount_limit_percent: Some(rules.discount_limit_percent),
            idle_lock_s: Some(rules.idle_lock_s),
            cash_rounding: Some(rules.cash_rounding),
            weight_prefixes: Some(rules.weight_prefixes),
            price_prefixes: Some(rules.price_prefixes),
            needs_manager: rules.needs_manager,
            scale_layouts: rules.scale_layouts,
            asks_before_printing: rules.asks_before_printing,
            sells_gift_cards: rules.sells_gift_cards,
            offers_whatsapp: rules.offers_whatsapp,
        }
    }
}

impl Default for TillRules {
    fn default() -> Self {
        Self {
            discount_limit_percent: Number::from_scaled(10, 0),
            idle_lock_s: 300,
            cash_rounding: Number::from_scaled(0, 0),
            weight_prefixes: vec![20],
            price_prefixes: vec![21],
            needs_manager: None,
            scale_layouts: None,
            asks_before_printing: None,
            sells_gift_cards: None,
            offers_whatsapp: None,
        }
    }
}

impl TillRules {
    pub(crate) fn read(db: &Read) -> Result<Self> {
        Ok(db.setting(SETTING)?.unwrap_or_default())
    }

    pub(crate) fn change(tx: &Tx, regime: &dyn Regime, change: TillRulesChange, by: &Manager) -> Result<Self> {
        let old = Self::read(tx)?;
        let layouts = change.scale_layouts.as_deref().map(checked_layouts).transpose()?;
        let rules = Self {
            discount_limit_percent: change.discount_limit_percent.unwrap_or(old.discount_limit_percent),
            idle_lock_s: change.idle_lock_s.unwrap_or(old.idle_lock_s),
            cash_rounding: change.cash_rounding.unwrap_or(old.cash_rounding),
            weight_prefixes: change.weight_prefixes.unwrap_or(old.weight_prefixes),
            price_prefixes: change.price_prefixes.unwrap_or(old.price_prefixes),
            needs_manager: change.needs_manager.or(old.needs_manager),
            scale_layouts: layouts.map(|layouts| layouts.iter().map(Layout::to_string).collect()).or(old.scale_layouts),
            asks_before_printing: change.asks_before_printing.or(old.asks_before_printing),
            sells_gift_cards: change.sells_gift_cards.or(old.sells_gift_cards),
            offers_whatsapp: change.offers_whatsapp.or(old.offers_whatsapp),
        };
        rules.check(regime)?;
        tx.set_cash_step(tx.profile()?.currency.amount(rules.cash_rounding)?)?;
        rules.save(tx)?;
        tx.audit(by.actor(), AuditEvent::TillRulesChanged { discount_limit_percent: rules.discount_limit_percent })?;
        Ok(rules)
    }

    pub(crate) fn save(&self, tx: &Write) -> Result<()> {
        Ok(tx.set_setting(SETTING, self)?)
    }

    pub(crate) fn label_layouts(&self) -> Result<Vec<Layout>> {
        if let Some(typed) = self.scale_layouts.as_ref().filter(|layouts| !layouts.is_empty()) {
            return checked_layouts(typed);
        }
        let of_weight = self.weight_prefixes.iter().copied().map(Layout::of_weight);
        Ok(of_weight.chain(self.price_prefixes.iter().copied().map(Layout::of_price)).collect())
    }

    pub(crate) fn asks_manager_for(&self, kind: Exception) -> bool {
        kind.always_needs_manager() || self.needs_manager.as_ref().is_some_and(|chosen| chosen.contains(&kind))
    }

    fn check(&self, regime: &dyn Regime) -> Result<()> {
        let refuse = |message| Err(Error::invalid("invalid_rules", message));
        Percent::try_from(self.discount_limit_percent)?;
        let mut seen = BTreeSet::new();
        for prefix in self.weight_prefixes.iter().chain(&self.price_prefixes) {
            if !matches!(prefix, 2 | 20..=29) || !seen.insert(prefix) {
                return refuse(message!("label-prefixes-invalid"));
            }
        }
        if (1..SHORTEST_IDLE_LOCK_S).contains(&self.idle_lock_s) {
            return refuse(message!("idle-lock-invalid", least = SHORTEST_IDLE_LOCK_S));
        }
        if self.cash_rounding.scaled(0) != Some(0) && !regime.rules().rounds_cash {
            return refuse(message!("cash-rounding-unlawful"));
        }
        Ok(())
    }
}

pub(crate) fn checked_layouts(typed: &[String]) -> Result<Vec<Layout>> {
    if typed.len() > limits::SCALE_LAYOUTS {
        return Err(Error::invalid("invalid_rules", message!("too-many-scale-layouts", most = limits::SCALE_LAYOUTS)));
    }
    let mut layouts: Vec<Layout> = Vec::new();
    for layout in typed {
        let layout: Layout = layout.parse()?;
        if let Some(other) = layouts.iter().find(|other| other.overlaps(&layout)) {
            let message = message!("scale-layouts-overlap", one = other.to_string(), other = layout.to_string());
            return Err(Error::invalid("invalid_rules", message));
        }
        layouts.push(layout);
    }
    Ok(layouts)
}
