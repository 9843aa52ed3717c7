//! Which IBS and CBS a shop sends on a given day. SEFAZ accepts an omission and rejects a wrong figure, so after
//! 2026 only what a manager has entered is sent.

use chrono::{Datelike, Days, NaiveDate};
use sello_core::{label, message, money::Percent};

use super::{
    profiles::TaxProfile,
    registered::Registered,
    settings::{Crt, GeneralPeriod, GeneralRates, IssuerSettings, SimplesPeriod},
};
use crate::{notice::Notice, registration::Registration};

/// As year, month and day. Ato Conjunto RFB/CGIBS 4/2026, art. 1, as amended by Ato 7/2026.
const NORMAL_REGIME_FROM: (i32, u32, u32) = (2026, 8, 3);
const SIMPLES_FROM: (i32, u32, u32) = (2027, 3, 1);
/// In this year the taxes are only a trial: their rates are fixed by law, they are not in the price, and PIS and
/// COFINS still are.
const TRIAL_YEAR: i32 = 2026;
/// State IBS, municipal IBS and CBS, in millionths.
const TRIAL_RATES: [u32; 3] = [1_000, 0, 9_000];
/// SEFAZ's codes for a wrong rate of state IBS, municipal IBS and CBS.
pub const WRONG_RATE_CODES: [&str; 3] = ["1026", "1036", "1037"];

const WARNING_DAYS: u64 = 30;
/// Simples shares change monthly, so a month's warning would never go away.
const SIMPLES_WARNING_DAYS: u64 = 5;

#[derive(Clone, Copy)]
pub enum Rates {
    /// CRT 3, and Simples shops that opted for the regular regime.
    General(GeneralRates),
    /// CRT 1: its own shares of its Simples rate.
    Simples { ibs: Percent, cbs: Percent },
    /// CRT 2 pays IBS at the general rates, and CBS as a share of its Simples rate.
    OverSubLimit { general: GeneralRates, cbs: Percent },
}

/// The reform as it stands for one shop on one day.
pub struct Reform {
    /// `None` if IBS and CBS are left out.
    pub rates: Option<Rates>,
    /// The shop is in Simples Nacional.
    pub is_simples: bool,
    /// The shelf price includes IBS and CBS, and their base does not.
    pub is_in_price: bool,
    pub levies_pis: bool,
}

/// Whether the law wants IBS and CBS on that day's documents. It never does of a MEI.
pub fn is_due(crt: Crt, day: NaiveDate) -> bool {
    let day = (day.year(), day.month(), day.day());
    match crt {
        Crt::Simples | Crt::OverSubLimit => day >= SIMPLES_FROM,
        Crt::Normal => day >= NORMAL_REGIME_FROM,
        Crt::Mei => false,
    }
}

impl Reform {
    pub fn on(shop: &Registered, day: NaiveDate) -> Self {
        let crt = shop.establishment.crt;
        let schedule = Schedule { crt, general: &shop.general_periods, simples: &shop.simples_periods };
        let is_trial = day.year() <= TRIAL_YEAR;
        Self {
            rates: schedule.rates_on(day).filter(|_| !has_wrong_rates(shop.registration)),
            is_simples: crt != Crt::Normal,
            is_in_price: !is_trial,
            levies_pis: schedule.general_period_on(day).and_then(|period| period.levies_pis).unwrap_or(is_trial),
        }
    }
}

fn has_wrong_rates(registration: &Registration) -> bool {
    registration.refused_figures.as_ref().is_some_and(|reason| WRONG_RATE_CODES.contains(&&*reason.code))
}

/// The rates that a manager has entered. Of two periods that overlap, the one that starts later counts.
struct Schedule<'a> {
    crt: Crt,
    general: &'a [GeneralPeriod],
    simples: &'a [SimplesPeriod],
}

impl Schedule<'_> {
    fn general_period_on(&self, day: NaiveDate) -> Option<&GeneralPeriod> {
        self.general.iter().filter(|period| period.days.contains(day)).max_by_key(|period| period.days.from)
    }

    fn general_rates_on(&self, day: NaiveDate) -> Option<GeneralRates> {
        match self.general_period_on(day) {
            Some(period) => period.rates,
            None if day.year() == TRIAL_YEAR => {
                let [ibs_state, ibs_city, cbs] = TRIAL_RATES.map(Percent::from_millionths);
                Some(GeneralRates { ibs_state: ibs_state?, ibs_city: ibs_city?, cbs: cbs? })
            }
            None => None,
        }
    }

    fn rates_on(&self, day: NaiveDate) -> Option<Rates> {
        if !is_due(self.crt, day) {
            return None;
        }
        if self.crt == Crt::Normal {
            return self.general_rates_on(day).map(Rates::General);
        }
        let shares =
            self.simples.iter().filter(|period| period.days.contains(day)).max_by_key(|period| period.days.from)?;
        if shares.is_regular {
            return self.general_rates_on(day).map(Rates::General);
        }
        let cbs = shares.cbs?;
        if self.crt == Crt::Simples {
            return Some(Rates::Simples { ibs: shares.ibs?, cbs });
        }
        let general = GeneralRates { cbs: Percent::ZERO, ..self.general_rates_on(day)? };
        Some(Rates::OverSubLimit { general, cbs })
    }
}

/// None of these stops a sale.
pub fn notices(
    registration: &Registration,
    settings: &IssuerSettings,
    profiles: &[TaxProfile],
    today: NaiveDate,
) -> Vec<Notice> {
    let Some(crt) = settings.crt() else { return Vec::new() };
    let schedule = Schedule { crt, general: &settings.general_periods, simples: &settings.simples_periods };
    let is_simples_eve = (today.year(), today.month() + 1) == (SIMPLES_FROM.0, SIMPLES_FROM.1);
    let days_ahead = if crt == Crt::Normal || is_simples_eve { WARNING_DAYS } else { SIMPLES_WARNING_DAYS };
    let mut due_days = (0..=days_ahead).map(|days| today + Days::new(days)).filter(|day| is_due(crt, *day)).peekable();
    if due_days.peek().is_none() {
        return Vec::new();
    }
    let mut notices = Vec::new();
    if let Some(reason) = &registration.refused_figures {
        let words = format!("{}: {}", reason.code, reason.message);
        let message = if has_wrong_rates(registration) {
            message!("br-reform-rates-refused", words = words)
        } else {
            message!("br-reform-figures-refused", words = words)
        };
        notices.push(Notice::warning("rates_refused", message));
    }
    match due_days.find(|day| schedule.rates_on(*day).is_none()) {
        Some(day) if day == today => notices.push(Notice::warning("rates_missing", label!("br-reform-rates-missing"))),
        Some(day) => notices.push(Notice::warning("rates_end", message!("br-reform-rates-end", day = day))),
        None => {}
    }
    notices.extend(unclassified_notice(profiles));
    notices
}

fn unclassified_notice(profiles: &[TaxProfile]) -> Option<Notice> {
    const MOST_NAMED: usize = 5;
    let mut names: Vec<&str> = profiles.iter().filter(|it| it.reform.is_none()).map(|it| it.name.as_str()).collect();
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED.., ["…"]);
    }
    (!names.is_empty()).then(|| {
        let message = message!("br-reform-class-missing", profiles = names.join(", "));
        Notice::warning("reform_class_missing", message)
    })
}
