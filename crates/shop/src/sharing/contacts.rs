//! What this computer has lately heard of the others, at first hand or through another.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use chrono::TimeDelta;
use derive_new::new;
use parking_lot::Mutex;
use sello_core::Message;
use sello_ledger::{Heads, Parked, Read, Time};
use sello_runtime::{Clock, Result, Store};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A computer that is connected says something at least this often.
pub(crate) const LONGEST_SILENCE: Duration = Duration::from_secs(10);
/// Word that comes through the home may have waited out that silence twice.
const IN_REACH_FOR: Duration = Duration::from_secs(25);
const LAST_HEARD: &str = "last_heard";
/// After a restart, a last contact may read this much too early.
const REMEMBERED_EVERY: TimeDelta = TimeDelta::minutes(1);

/// What a computer says of itself.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Report {
    pub computer_id: Uuid,
    pub release: String,
    /// With its newest record.
    pub node: (Uuid, i64),
    /// Its records that no other computer has yet.
    pub unsent: i64,
    pub parked: Vec<Parked>,
    /// How long ago it said so. Clocks differ, so no time of day travels.
    pub age: Duration,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct LastHeard {
    pub at: Time,
    pub release: String,
    pub unsent: i64,
    /// This ledger has all that it had recorded by then.
    pub whole_at: Option<Time>,
}

#[derive(Default)]
struct Heard {
    /// Each with when it arrived, on the monotonic clock.
    reports: BTreeMap<Uuid, (Report, Duration)>,
    /// Why the last call to that computer failed, and when. It stands until there is newer word of it.
    failures: BTreeMap<Uuid, (Message, Duration)>,
    whole_at: BTreeMap<Uuid, Time>,
    /// By node, the furthest position that another computer has lately said it has, and when.
    expected: BTreeMap<Uuid, (i64, Duration)>,
}

#[derive(new)]
pub(crate) struct Contacts {
    store: Store,
    clock: Arc<Clock>,
    #[new(default)]
    heard: Mutex<Heard>,
}

impl Heard {
    fn aged(&self, now: Duration) -> impl Iterator<Item = Report> {
        self.reports
            .values()
            .map(move |(report, at)| Report { age: report.age + now.saturating_sub(*at), ..report.clone() })
    }

    fn in_reach(&self, now: Duration) -> Vec<Report> {
        let has_failed_since =
            |report: &Report| self.failures.get(&report.computer_id).is_some_and(|(_, at)| *at + report.age >= now);
        self.aged(now).filter(|report| report.age < IN_REACH_FOR && !has_failed_since(report)).collect()
    }

    /// What the screens show of it.
    fn outline(&self, now: Duration) -> Vec<(Uuid, Vec<Uuid>)> {
        let outline = |report: Report| (report.computer_id, report.parked.iter().map(|parked| parked.id).collect());
        self.in_reach(now).into_iter().map(outline).collect()
    }
}

impl Contacts {
    pub fn in_reach(&self) -> Vec<Report> {
        self.heard.lock().in_reach(self.clock.monotonic())
    }

    pub fn is_in_reach(&self, computer_id: Uuid) -> bool {
        self.in_reach().iter().any(|report| report.computer_id == computer_id)
    }

    /// False on the home itself.
    pub fn is_home_in_reach(&self, db: &Read) -> Result<bool> {
        Ok(db.computers()?.home().is_some_and(|home| self.is_in_reach(home.id)))
    }

    /// On the computers that are in reach.
    pub fn parked_elsewhere(&self) -> Vec<Parked> {
        self.in_reach().into_iter().flat_map(|report| report.parked).collect()
    }

    pub fn failure(&self, computer_id: Uuid) -> Option<Message> {
        self.heard.lock().failures.get(&computer_id).map(|(why, _)| why.clone())
    }

    /// Keeps those that are newer than what is known.
    pub fn hear(&self, from: Uuid, reports: Vec<Report>) {
        self.change(|heard, now| {
            let ages: BTreeMap<Uuid, Duration> = heard.aged(now).map(|known| (known.computer_id, known.age)).collect();
            let mut is_news = heard.failures.remove(&from).is_some();
            for report in reports.into_iter().filter(|report| report.age < IN_REACH_FOR) {
                if ages.get(&report.computer_id).is_none_or(|age| report.age <= *age) {
                    is_news |= !ages.contains_key(&report.computer_id);
                    heard.reports.insert(report.computer_id, (report, now));
                }
            }
            is_news
        });
    }

    /// Notes of which computers a ledger with these heads lacks nothing that they last spoke of.
    pub fn confirm(&self, heads: &Heads) {
        let (now, time) = (self.clock.monotonic(), self.clock.now());
        let mut heard = self.heard.lock();
        let whole = heard.aged(now).filter(|report| heads.position(report.node.0) >= report.node.1);
        let whole: Vec<_> = whole.map(|report| (report.computer_id, time - report.age)).collect();
        heard.whole_at.extend(whole);
    }

    /// Another computer has these heads, and will bring what this one lacks.
    pub fn expect(&self, heads: &Heads) {
        let now = self.clock.monotonic();
        let expected = &mut self.heard.lock().expected;
        expected.retain(|_, (_, at)| now.saturating_sub(*at) < IN_REACH_FOR);
        for (node_id, position) in heads.positions() {
            if expected.get(&node_id).is_none_or(|(furthest, _)| position >= *furthest) {
                expected.insert(node_id, (position, now));
            }
        }
    }

    pub fn expects_records_of(&self, db: &Read, computer_id: Uuid) -> Result<bool> {
        let (now, heads, expected) = (self.clock.monotonic(), db.heads()?, self.heard.lock().expected.clone());
        for (node_id, (position, at)) in expected {
            let is_on_its_way = position > heads.position(node_id) && now.saturating_sub(at) < IN_REACH_FOR;
            if is_on_its_way && db.computer_of(node_id)? == Some(computer_id) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `None` if this process has had no word of it, and has not tried to reach it.
    pub fn reach_if_known(&self, computer_id: Uuid) -> Option<bool> {
        let is_known = {
            let heard = self.heard.lock();
            heard.reports.contains_key(&computer_id) || heard.failures.contains_key(&computer_id)
        };
        is_known.then(|| self.is_in_reach(computer_id))
    }

    pub fn fail(&self, computer_id: Uuid, why: Message) {
        self.change(|heard, now| heard.failures.insert(computer_id, (why, now)).is_none());
    }

    pub fn forget_parked(&self, id: Uuid) {
        self.change(|heard, _| {
            heard.reports.values_mut().for_each(|(report, _)| report.parked.retain(|parked| parked.id != id));
            false
        });
    }

    /// From this run or an earlier one.
    pub fn last_heard(&self, db: &Read) -> Result<BTreeMap<Uuid, LastHeard>> {
        let mut all = remembered(db)?;
        let (now, time) = (self.clock.monotonic(), self.clock.now());
        let heard = self.heard.lock();
        for Report { computer_id, release, unsent, age, .. } in heard.aged(now) {
            let whole_at =
                heard.whole_at.get(&computer_id).copied().or(all.get(&computer_id).and_then(|last| last.whole_at));
            all.insert(computer_id, LastHeard { at: time - age, release, unsent, whole_at });
        }
        Ok(all)
    }

    /// Stores the last contacts, if those that are stored have grown old.
    pub fn remember(&self) -> Result<()> {
        let (stored, now) = self.store.read(|db| Ok((remembered(db)?, self.last_heard(db)?)))?;
        let is_stale = |(id, last): (&Uuid, &LastHeard)| {
            let is_first_whole = |old: &LastHeard| old.whole_at.is_none() && last.whole_at.is_some();
            stored.get(id).is_none_or(|old| (last.at - old.at).abs() > REMEMBERED_EVERY || is_first_whole(old))
        };
        if now.iter().any(is_stale) {
            self.store.write_unannounced(|tx| Ok(tx.set_working_setting(LAST_HEARD, &now)?))?;
        }
        Ok(())
    }

    /// `change` returns whether the screens must be told even if the outline stays the same.
    fn change(&self, change: impl FnOnce(&mut Heard, Duration) -> bool) {
        let now = self.clock.monotonic();
        let mut heard = self.heard.lock();
        let before = heard.outline(now);
        let is_news = change(&mut heard, now) || heard.outline(now) != before;
        drop(heard);
        if is_news {
            self.store.signals().announce();
        }
    }
}

fn remembered(db: &Read) -> Result<BTreeMap<Uuid, LastHeard>> {
    Ok(db.working_setting(LAST_HEARD)?.unwrap_or_default())
}
