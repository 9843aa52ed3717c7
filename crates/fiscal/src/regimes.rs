//! The regimes that this build knows.

use crate::{br_nfce, demo, es_verifactu, regime::Regime};

pub const REGIMES: &[&dyn Regime] = &[&demo::Demo, &br_nfce::Nfce, &es_verifactu::Verifactu];

pub fn regime(name: &str) -> Option<&'static dyn Regime> {
    REGIMES.iter().copied().find(|regime| regime.rules().name.eq_ignore_ascii_case(name.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::filing::Dispatch;

    #[test]
    fn each_regimes_jobs_agree_with_each_other() {
        for regime in REGIMES {
            let rules = regime.rules();
            assert!(!regime.numbering().marks_series() || regime.filing().survey().is_some(), "{}", rules.name);
            let sends_one_by_one = matches!(regime.filing().dispatch(), Dispatch::OneByOne(_));
            assert!(sends_one_by_one || !rules.validity.waits_for_stamp(), "{} waits for a batch", rules.name);
        }
    }
}
