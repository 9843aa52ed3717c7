//! What an authority holds against the shop as a whole. It is learnt from one reply, kept in the ledger, and stands
//! until a later reply or a manager ends it.

use std::collections::BTreeSet;

use sello_core::document::{Event, Reason, State};
use sello_fiscal::{Access, Fault, LinkSign, Notice, Reading, Validity};
use sello_ledger::{Document, Read, Time, Write};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::diagnosis::diagnose;
use crate::{Account, Result};

const OBJECTIONS: &str = "objections";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Objections {
    /// Ends with the next stamp.
    not_enabled: Option<Reason>,
    /// Ends when the regime's settings change.
    pub refused_figures: Option<Reason>,
    /// Those that another program has used. One ends when a manager says where it continues.
    series_in_use: BTreeSet<String>,
    /// Ends when a query is answered.
    pub may_not_query: bool,
    /// Ends when any request is answered.
    pub suspended: Option<Reason>,
    /// What is said of a document made before these says nothing of the shop as it is now.
    settings_changed_at: Option<Time>,
    series_changed_at: Option<Time>,
}

impl Objections {
    pub fn of(db: &Read, tenant_id: Uuid) -> Result<Self> {
        Ok(db.setting(tenant_id, OBJECTIONS)?.unwrap_or_default())
    }

    pub fn change(tx: &Write, tenant_id: Uuid, change: impl FnOnce(&mut Self)) -> Result<()> {
        let before = Self::of(tx, tenant_id)?;
        let mut after = before.clone();
        change(&mut after);
        if after == before { Ok(()) } else { Ok(tx.set_setting(tenant_id, OBJECTIONS, &after)?) }
    }

    pub fn note_new_settings(&mut self, now: Time) {
        self.refused_figures = None;
        self.settings_changed_at = Some(now);
    }

    pub fn note_continued(&mut self, series: &str, now: Time) {
        self.series_in_use.remove(series);
        self.series_changed_at = Some(now);
    }

    pub fn is_in_use(&self, series: &str) -> bool {
        self.series_in_use.contains(series)
    }

    pub(super) fn note_access(&mut self, reading: &Reading) {
        if reading.link == LinkSign::Up {
            self.suspended = None;
        }
        match &reading.access {
            Some(Access::MayQuery) => self.may_not_query = false,
            Some(Access::MayNotQuery) => self.may_not_query = true,
            Some(Access::Suspended(reason)) => self.suspended = Some(reason.clone()),
            None => {}
        }
    }

    fn note_refusal(&mut self, fault: Fault, reason: &Reason, series: &str, made_at: Time) {
        let is_since =
            |change: Option<Time>| change.is_none_or(|at| made_at.timestamp_millis() >= at.timestamp_millis());
        match fault {
            Fault::NotEnabled => self.not_enabled = Some(reason.clone()),
            Fault::Figures if is_since(self.settings_changed_at) => self.refused_figures = Some(reason.clone()),
            Fault::NumberInUse if is_since(self.series_changed_at) => drop(self.series_in_use.insert(series.into())),
            _ => {}
        }
    }
}

impl Account {
    /// Takes in what an event about one document shows of the whole shop.
    pub(super) fn learn_from(&self, tx: &Write, document: &Document, event: &Event) -> Result<()> {
        let rules = self.regime.rules();
        match event {
            Event::Refused(reason) => {
                let revision = tx.latest_revision(document.id)?;
                let fault = self.regime.diagnose(reason, &revision.content).fault;
                Objections::change(tx, self.id, |it| it.note_refusal(fault, reason, &document.series, revision.at))
            }
            Event::Stamped(_) if rules.validity == Validity::WhenStampedOrOffline => self.note_enabled(tx),
            Event::NumberTaken if rules.marks_series => self.leave_series(tx, &document.series),
            _ => Ok(()),
        }
    }

    /// The numbers that could not be voided meanwhile are tried again.
    fn note_enabled(&self, tx: &Write) -> Result<()> {
        if Objections::of(tx, self.id)?.not_enabled.is_none() {
            return Ok(());
        }
        Objections::change(tx, self.id, |it| it.not_enabled = None)?;
        for document in tx.documents_for_a_person(self.id)? {
            let was_not_enabled = diagnose(tx, &document)?.is_some_and(|(_, it)| it.fault == Fault::NotEnabled);
            if let (true, State::Voiding { .. }, Some(entry)) =
                (was_not_enabled, &document.state, tx.open_entry(document.id)?)
            {
                self.apply(tx, document, Event::AskAgain, None)?;
                self.make_due(tx, entry)?;
            }
        }
        Ok(())
    }

    /// Why no offline document may be issued in the series, if none may.
    pub(crate) fn offline_bar(&self, db: &Read, series: &str) -> Result<Option<&'static str>> {
        if self.regime.rules().validity != Validity::WhenStampedOrOffline {
            return Ok(None);
        }
        let objections = Objections::of(db, self.id)?;
        Ok(if objections.not_enabled.is_some() {
            Some("The authority cannot be reached, and it has not enabled this shop, so nothing can be sold offline.")
        } else {
            let message = "The authority cannot be reached, and another program has used this till's series, so nothing can be sold offline.";
            objections.is_in_use(series).then_some(message)
        })
    }

    pub(crate) fn objection_notices(&self, db: &Read) -> Result<Vec<Notice>> {
        let objections = Objections::of(db, self.id)?;
        let urgent = |code, message| Notice { code, message, blocks: true };
        let mut notices = Vec::new();
        if let Some(reason) = &objections.not_enabled {
            let advice = self.regime.diagnose(reason, &[]).advice;
            notices.push(urgent("not_enabled", advice.map_or(reason.message.clone(), String::from)));
        }
        for till in db.tills(self.id)?.into_iter().filter(|till| objections.is_in_use(&till.series)) {
            let message = format!(
                "Another program has used series {} of {}. Under Settings → Tills, choose another series or the number to continue from.",
                till.series, till.name
            );
            notices.push(urgent("series_in_use", message));
        }
        if let Some(reason) = &objections.suspended {
            let message = format!(
                "The authority has suspended this shop's access. Selling goes on. Contact the authority, then press Test the connection. It said: {}",
                reason.message
            );
            notices.push(urgent("access_suspended", message));
        }
        if objections.may_not_query {
            notices.push(Notice::warning(
                "may_not_query",
                "This certificate may send records but not query them, so a lost reply cannot be checked. Ask the authority for that right.",
            ));
        }
        Ok(notices)
    }
}
