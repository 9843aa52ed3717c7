//! Which payments a till can take without retyping.

use sello_core::{
    limits,
    tender::{CREDIT, PIX, STATIC_PIX},
};
use sello_fiscal::Regime;
use sello_ledger::{Read, Till};
use sello_payments::{pix, practice};
use sello_runtime::Result;

use crate::charges::terminals::Terminal;

#[derive(Debug)]
pub struct Ways {
    pub terminal: Option<Terminal>,
    /// 1 where the regime tells no credit card from a debit card.
    pub most_instalments: u32,
    /// The provider of dynamic PIX.
    pub pix_provider: Option<&'static str>,
    /// The key of static PIX codes.
    pub pix_key: Option<String>,
}

impl Ways {
    pub(crate) fn of(db: &Read, regime: &dyn Regime, till: &Till) -> Result<Self> {
        let has_kind = |kind| regime.rules().tender_kinds.iter().any(|tender| tender.kind == kind);
        let terminal = Terminal::of_till(db, till.id)?;
        let accounts = db.payment_accounts()?;
        let key_of = |form: &str| accounts.iter().find(|it| it.provider == form)?.settings.get(pix::KEY.name).cloned();
        let is_practice = terminal.as_ref().is_some_and(|terminal| terminal.provider == practice::NAME);
        // A till that is set to practise must move no real money.
        let pix_provider = if is_practice { Some(practice::NAME) } else { key_of(pix::BANK).map(|_| pix::BANK) };
        Ok(Self {
            terminal,
            most_instalments: if has_kind(CREDIT) { limits::INSTALMENTS } else { 1 },
            pix_provider: pix_provider.filter(|_| has_kind(PIX) || regime.rules().is_practice),
            pix_key: key_of(pix::KEY_FORM.name).or(key_of(pix::BANK)).filter(|_| has_kind(STATIC_PIX)),
        })
    }
}
