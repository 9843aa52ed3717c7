//! Finds sales, and tells all about one.

use std::sync::Arc;

use chrono::NaiveDate;
use derive_new::new;
use sello_core::{actor::Agent, document::Purpose, label, language::Language, limits, text};
use sello_engine::{Documents, Invoices, computer_name, stuck_entry};
use sello_fiscal::Regime;
use sello_ledger::{Exchange, Listed, Page, Read, SaleFilter, Time};
use sello_runtime::{Clock, Error, Result, Store};
use uuid::Uuid;

use crate::{
    charges::{of_sales::charges_of, oversight::ChargeDetails},
    customers::standing::{CardDetails, vouchers_of},
    days,
    digest::Digest,
    lookup::find_till,
    operator::Viewer,
    sales::{
        details::{DocumentDetails, ExchangedFor, SaleDetails},
        evidence::Evidence,
        facts::SaleFacts,
        queue::QueueEntry,
    },
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct History {
    regime: &'static dyn Regime,
    store: Store,
    clock: Arc<Clock>,
    invoices: Arc<Invoices>,
    documents: Arc<Documents>,
    digest: Arc<Digest>,
}

impl History {
    pub fn sale(&self, sale_id: Uuid) -> Result<SaleDetails> {
        self.store.read(|db| self.details(db, sale_id))
    }

    /// The same for a sale whose outcome has just been committed.
    pub(crate) fn sale_just_made(&self, sale_id: Uuid) -> Result<SaleDetails> {
        self.store.glance(|db| self.details(db, sale_id))
    }

    /// Newest first.
    pub fn search(&self, filter: &SaleFilter, page: Page) -> Result<Listed<SaleDetails>> {
        let typed = filter.search.trim();
        let words = self.regime.numbering().number_in(typed).unwrap_or(typed.into());
        let search = text::optional(label!("noun-search"), &words, limits::SEARCH_CHARS)?;
        if !typed.is_empty() {
            self.digest.catch_up()?;
        }
        self.store.read_long(|db| {
            db.sale_ids(&SaleFilter { search, ..filter.clone() }, page)?.try_map(|id| self.details(db, id))
        })
    }

    /// When a day of the shop's starts.
    pub fn start_of(&self, day: NaiveDate) -> Result<Time> {
        days::check_plausible(day)?;
        self.store.read(|db| Ok(days::start_of(day, db.profile()?.time_zone)))
    }

    /// Those who have made a sale, by name.
    pub fn cashiers(&self) -> Result<Vec<Agent>> {
        self.digest.catch_up()?;
        let names = self.store.read_long(|db| Ok(db.cashiers(db.profile()?.environment)?))?;
        Ok(names.iter().map(|name| Agent::from_name(name)).collect())
    }

    /// The name to filter by, for a cashier who reads as `shown` in that language.
    pub fn cashier_behind(&self, shown: String, language: Language) -> Result<String> {
        let cashier = self.cashiers()?.into_iter().find(|cashier| cashier.shown().render(language) == shown);
        Ok(cashier.map_or(shown, |cashier| cashier.name()))
    }

    pub fn last_sale(&self, till_id: Option<Uuid>) -> Result<Option<SaleDetails>> {
        self.store.read(|db| {
            let sale_id = db.last_sale_id(find_till(db, till_id)?.id)?;
            sale_id.map(|id| self.details(db, id)).transpose()
        })
    }

    /// Every request about the sale and whatever came back, oldest first.
    pub fn exchanges(&self, sale_id: Uuid, _: &Viewer) -> Result<Vec<Exchange>> {
        self.store.read_long(|db| Ok(db.exchanges(SaleFacts::read(db, sale_id)?.sale.id)?))
    }

    pub fn evidence(&self, sale_id: Uuid) -> Result<Evidence> {
        self.store.read_long(|db| Evidence::gather(db, self.details(db, sale_id)?, self.clock.now()))
    }

    /// The cashier has seen a sale that was recovered after a crash.
    pub fn acknowledge(&self, sale_id: Uuid) -> Result<SaleDetails> {
        self.store.write(|tx| {
            let details = self.details(tx, sale_id)?;
            tx.dismiss_notice(sale_id)?;
            Ok(details)
        })
    }

    pub(crate) fn details(&self, db: &Read, sale_id: Uuid) -> Result<SaleDetails> {
        let facts = SaleFacts::read(db, sale_id)?;
        let mut documents = Vec::new();
        let mut is_stuck = false;
        for document in db.documents_of(sale_id)? {
            is_stuck |= stuck_entry(db, &document)?.is_some();
            documents.push(DocumentDetails::read(db, document)?);
        }
        let held = documents.iter().find(|details| details.document.id == facts.document.id).cloned();
        let taken_back_by = documents.iter().map(|it| &it.document).rfind(|it| it.purpose == Purpose::ReversalReturn);
        let open_entry = db.open_entry(taken_back_by.unwrap_or(&facts.document).id)?;
        let kept_by = db.keeper_elsewhere(sale_id)?.map(|keeper| computer_name(db, keeper)).transpose()?;
        let is_here = kept_by.is_none();
        let undoing =
            (is_here && facts.reversal.is_none()).then(|| facts.check_cancel(db, self.regime, self.clock.now()).ok());
        let vouchers = vouchers_of(db, &facts.sale)?.into_iter().map(|card| CardDetails::of(db, card));
        Ok(SaleDetails {
            held: held.ok_or(Error::NotFound(label!("noun-transaction")))?,
            documents,
            open_entry: open_entry.map(|entry| QueueEntry::read(db, entry)).transpose()?,
            standing: facts.standing(),
            is_stuck: is_here && is_stuck,
            kept_by,
            undoing: undoing.flatten(),
            may_issue_return: is_here && self.documents.owes_return(db, &facts.sale, &facts.document)?,
            may_invoice: is_here && self.invoices.may_add(db, &facts.sale, &facts.document)?,
            may_replace_invoice: is_here && self.invoices.may_replace(db, &facts.sale, &facts.document)?,
            vouchers: vouchers.collect::<Result<_>>()?,
            exchanged_for: ExchangedFor::of(db, &facts.sale)?,
            charges: charges_of(db, &facts.sale)?
                .into_iter()
                .map(|charge| ChargeDetails::of(db, charge))
                .collect::<Result<_>>()?,
            facts,
        })
    }
}
