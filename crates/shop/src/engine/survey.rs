//! Asks the authority whether another installation uses a series, before the first document is issued in it.

use std::collections::BTreeSet;

use chrono::Months;
use sello_core::document::Event;
use sello_fiscal::Call;

use super::{exchange::evidence, objections::Objections};
use crate::{Account, Result};

const SURVEYED: &str = "surveyed_series";
/// An authority is asked by month. A series that started before these two is found by its first collision.
const MONTHS_ASKED: u32 = 2;

impl Account {
    /// A sale never waits for this. A series that cannot be asked about now is asked about after the next probe.
    pub(super) async fn survey_series(&self) -> Result<()> {
        if !self.regime.rules().marks_series {
            return Ok(());
        }
        for series in self.series_to_survey()? {
            let Some(is_in_use) = self.is_in_use_elsewhere(&series).await? else { break };
            self.write(|tx| {
                let mut surveyed: BTreeSet<String> = tx.setting(self.id, SURVEYED)?.unwrap_or_default();
                surveyed.insert(series.clone());
                tx.set_setting(self.id, SURVEYED, &surveyed)?;
                // A sale that was made meanwhile may be the very one that was found.
                if is_in_use && tx.last_ordinal(self.id, &series)? == 0 {
                    self.leave_series(tx, &series)
                } else {
                    Ok(())
                }
            })?;
        }
        Ok(())
    }

    fn series_to_survey(&self) -> Result<Vec<String>> {
        self.read(|db| {
            let surveyed: BTreeSet<String> = db.setting(self.id, SURVEYED)?.unwrap_or_default();
            let may_query = !Objections::of(db, self.id)?.may_not_query;
            let mut unused = Vec::new();
            for till in db.tills(self.id)? {
                if may_query && !surveyed.contains(&till.series) && db.last_ordinal(self.id, &till.series)? == 0 {
                    unused.push(till.series);
                }
            }
            Ok(unused)
        })
    }

    /// `None` if the authority did not say.
    async fn is_in_use_elsewhere(&self, series: &str) -> Result<Option<bool>> {
        let taxpayer = self.read(|db| self.taxpayer_with_credentials(db))?;
        let today = self.now().with_timezone(&taxpayer.time_zone).date_naive();
        for months_ago in 0..MONTHS_ASKED {
            let call = Call::Survey { number: self.regime.number(series, 1), day: today - Months::new(months_ago) };
            let request = self.regime.request(&call, &taxpayer, self.now())?;
            let sent = evidence(&call, &request, self.now());
            let heard = self.transmit(&call, request).await;
            self.write(|tx| self.file_reply(tx, tx.add_request(self.id, &[], &sent)?, &heard))?;
            match heard.reading.event {
                Event::NumberTaken => return Ok(Some(true)),
                Event::NotFound { .. } => {}
                _ => return Ok(None),
            }
        }
        Ok(Some(false))
    }
}
