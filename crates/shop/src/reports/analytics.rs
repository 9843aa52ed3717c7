//! A period's report, as figures and as files.

use std::sync::Arc;

use chrono::{Days, NaiveDate};
use derive_new::new;
use sello_catalogue::{Sheet, SheetFormat};
use sello_core::{language::Language, sale::Environment};
use sello_ledger::{Period, TenantProfile, Time};
use sello_runtime::{Clock, Result, Store};
use strum::VariantArray;

use crate::{
    days,
    digest::Digest,
    operator::Viewer,
    reports::{
        book::{Book, BookTable},
        figures::Analytics,
        margins, pdf, spreadsheet,
        tally::{Takings, Tally},
    },
};

const LONGEST_PERIOD_DAYS: i64 = 3_660;
const DEFAULT_PERIOD_DAYS: u64 = 30;

/// By default the last 30 days, in the shop's present environment.
#[derive(Debug, Clone, Copy, Default)]
pub struct WantedPeriod {
    pub from: Option<NaiveDate>,
    /// Included.
    pub to: Option<NaiveDate>,
    pub environment: Option<Environment>,
}

#[derive(new)]
pub struct Reports {
    store: Store,
    clock: Arc<Clock>,
    digest: Arc<Digest>,
}

impl WantedPeriod {
    pub fn resolve(self, profile: &TenantProfile, now: Time) -> Result<Period> {
        let to = self.to.unwrap_or(now.with_timezone(&profile.time_zone).date_naive());
        let from = self.from.or(to.checked_sub_days(Days::new(DEFAULT_PERIOD_DAYS - 1))).unwrap_or(to);
        days::check_plausible(from)?;
        days::check_plausible(to)?;
        if !(0..LONGEST_PERIOD_DAYS).contains(&(to - from).num_days()) {
            return Err(days::invalid_period());
        }
        Ok(Period { environment: self.environment.unwrap_or(profile.environment), from, to })
    }
}

impl Reports {
    pub fn analytics(&self, wanted: WantedPeriod, language: Language, by: &Viewer) -> Result<Analytics> {
        let profile = self.store.read(|db| Ok(db.profile()?))?;
        let now = self.clock.now();
        let period = wanted.resolve(&profile, now)?;
        self.digest.catch_up()?;
        let shows_costs = by.may_manage();
        let takings = self.store.read_long(|db| Takings::read(db, period))?;
        Ok(Tally { takings: &takings, profile: &profile, period, language, now, shows_costs }.analytics())
    }

    /// In English whatever the shop's language, so that formulas and scripts keep working.
    pub fn spreadsheet(&self, wanted: WantedPeriod, by: &Viewer) -> Result<Sheet> {
        Ok(spreadsheet::of(&self.analytics(wanted, Language::English, by)?))
    }

    /// Without a table, a workbook has them all and a CSV file the documents. It is in English too.
    pub fn book(
        &self,
        wanted: WantedPeriod,
        table: Option<BookTable>,
        format: SheetFormat,
        by: &Viewer,
    ) -> Result<Vec<u8>> {
        let report = self.analytics(wanted, Language::English, by)?;
        let period = Period { environment: report.environment, from: report.from, to: report.to };
        let book = self.store.read_long(|db| Book::read(db, period))?;
        let sheet = |table: BookTable| match table {
            BookTable::Documents => book.documents(),
            BookTable::DaysByRate => book.days_by_rate(),
            BookTable::DaysByTender => book.days_by_tender(),
            BookTable::Days => margins::of(margins::By::Day, &report.days),
            BookTable::Categories => margins::of(margins::By::Category, &report.categories),
            BookTable::Products => margins::of(margins::By::Product, &report.products),
        };
        if format == SheetFormat::Csv {
            return Ok(sheet(table.unwrap_or(BookTable::Documents)).csv()?);
        }
        let tables = table.map_or(BookTable::VARIANTS.to_vec(), |table| vec![table]);
        Ok(Sheet::workbook(&tables.into_iter().map(|table| (table.into(), sheet(table))).collect::<Vec<_>>())?)
    }

    pub fn pdf(&self, wanted: WantedPeriod, by: &Viewer) -> Result<Vec<u8>> {
        let profile = self.store.read(|db| Ok(db.profile()?))?;
        pdf::of(&self.analytics(wanted, profile.language, by)?, &profile)
    }
}
