//! Which IBS and CBS a shop sends on a given day. SEFAZ accepts an omission and rejects a wrong figure, so after
//! 2026 only what a manager has entered is sent.

use chrono::{Datelike, Days, NaiveDate};
use sello_core::money::Percent;

use super::{
    forms::{PROFILES, REFORM_RATES, SIMPLES_RATES},
    settings::registered,
};
use crate::{Notice, Taxpayer, forms::Values};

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
pub struct GeneralRates {
    pub ibs_state: Percent,
    pub ibs_city: Percent,
    pub cbs: Percent,
}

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
pub fn is_due(crt: &str, day: NaiveDate) -> bool {
    let day = (day.year(), day.month(), day.day());
    match crt {
        "1" | "2" => day >= SIMPLES_FROM,
        "3" => day >= NORMAL_REGIME_FROM,
        _ => false,
    }
}

impl Reform {
    pub fn on(taxpayer: &Taxpayer, day: NaiveDate) -> Self {
        let is_trial = day.year() <= TRIAL_YEAR;
        let stated_pis = row_on(taxpayer, REFORM_RATES, day).and_then(|row| row.filled("pis_cofins"));
        Self {
            rates: entered_rates(taxpayer, day).filter(|_| !has_wrong_rates(taxpayer)),
            is_simples: registered(taxpayer, "crt") != "3",
            is_in_price: !is_trial,
            levies_pis: stated_pis.map_or(is_trial, |stated| stated == "yes"),
        }
    }
}

fn has_wrong_rates(taxpayer: &Taxpayer) -> bool {
    taxpayer.refused_figures.as_ref().is_some_and(|reason| WRONG_RATE_CODES.contains(&&*reason.code))
}

/// Of two rows that overlap, the one that starts later counts.
fn row_on<'a>(taxpayer: &'a Taxpayer, form: &str, day: NaiveDate) -> Option<&'a Values> {
    let day = day.to_string();
    let rows = taxpayer.settings.rows(form).iter();
    rows.filter(|row| (row.get("from")..=row.get("until")).contains(&&*day)).max_by_key(|row| row.get("from"))
}

fn general_rates(taxpayer: &Taxpayer, day: NaiveDate) -> Option<GeneralRates> {
    let [ibs_state, ibs_city, cbs] = match row_on(taxpayer, REFORM_RATES, day) {
        Some(row) if row.get("required_for") == "none" => return None,
        Some(row) => ["ibs_state", "ibs_city", "cbs"].map(|name| row.percent(name)),
        None if day.year() == TRIAL_YEAR => TRIAL_RATES.map(Percent::from_millionths),
        None => return None,
    };
    Some(GeneralRates { ibs_state: ibs_state?, ibs_city: ibs_city?, cbs: cbs? })
}

fn entered_rates(taxpayer: &Taxpayer, day: NaiveDate) -> Option<Rates> {
    let crt = registered(taxpayer, "crt");
    if !is_due(crt, day) {
        return None;
    }
    if crt == "3" {
        return general_rates(taxpayer, day).map(Rates::General);
    }
    let row = row_on(taxpayer, SIMPLES_RATES, day)?;
    if row.filled("regular").is_some() {
        return general_rates(taxpayer, day).map(Rates::General);
    }
    let cbs = row.percent("cbs")?;
    if crt == "1" {
        return Some(Rates::Simples { ibs: row.percent("ibs")?, cbs });
    }
    let general = GeneralRates { cbs: Percent::ZERO, ..general_rates(taxpayer, day)? };
    Some(Rates::OverSubLimit { general, cbs })
}

/// None of these stops a sale.
pub fn notices(taxpayer: &Taxpayer, today: NaiveDate) -> Vec<Notice> {
    let crt = registered(taxpayer, "crt");
    let is_simples_eve = (today.year(), today.month() + 1) == (SIMPLES_FROM.0, SIMPLES_FROM.1);
    let days_ahead = if crt == "3" || is_simples_eve { WARNING_DAYS } else { SIMPLES_WARNING_DAYS };
    let mut due_days = (0..=days_ahead).map(|days| today + Days::new(days)).filter(|day| is_due(crt, *day)).peekable();
    if due_days.peek().is_none() {
        return Vec::new();
    }
    let mut notices = Vec::new();
    if let Some(reason) = &taxpayer.refused_figures {
        let words = format!("{}: {}", reason.code, reason.message);
        let message = if has_wrong_rates(taxpayer) {
            format!(
                "SEFAZ refused the IBS and CBS rates, so sales go without them until you save the right ones. It said: {words}"
            )
        } else {
            format!(
                "SEFAZ refused a sale's IBS and CBS, so it went without them. Show this to your accountant: {words}"
            )
        };
        notices.push(Notice::warning("rates_refused", message));
    }
    match due_days.find(|day| entered_rates(taxpayer, *day).is_none()) {
        Some(day) if day == today => notices.push(Notice::warning(
            "rates_missing",
            "Sales are going without IBS and CBS, which breaks the law. Enter your accountant's rates under Settings → Tax authority. \
             The month's archive lists these sales.",
        )),
        Some(day) => notices.push(Notice::warning(
            "rates_end",
            format!(
                "From {day} the law wants IBS and CBS rates that Sello does not have. Selling will go on without them. \
                 Enter your accountant's rates under Settings → Tax authority."
            ),
        )),
        None => {}
    }
    notices.extend(unclassified_notice(taxpayer));
    notices
}

fn unclassified_notice(taxpayer: &Taxpayer) -> Option<Notice> {
    const MOST_NAMED: usize = 5;
    let profiles = taxpayer.settings.rows(PROFILES).iter();
    let mut names: Vec<_> = profiles.filter(|it| it.filled("reform_cst").is_none()).map(|it| it.get("name")).collect();
    if names.len() > MOST_NAMED {
        names.splice(MOST_NAMED.., ["…"]);
    }
    (!names.is_empty()).then(|| {
        let message = format!(
            "IBS and CBS cannot be sent for products whose tax profile lacks their CST and cClassTrib: {}.",
            names.join(", ")
        );
        Notice::warning("reform_class_missing", message)
    })
}
