//! When an offer runs, on the shop's own calendar and clock.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Weekday};
use serde::{Deserialize, Serialize};

/// What is left out sets no limit.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub first_day: Option<NaiveDate>,
    /// Included.
    pub last_day: Option<NaiveDate>,
    pub weekdays: Vec<Weekday>,
    pub hours: Option<Hours>,
}

/// Up to `to`, which is not included. Hours that cross midnight belong to the day on which they begin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hours {
    pub from: NaiveTime,
    pub to: NaiveTime,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Running,
    /// For its first day, its weekday or its hour.
    Waiting,
    Ended,
}

impl Schedule {
    pub fn phase(&self, local: NaiveDateTime) -> Phase {
        let time = local.time();
        let (is_the_hour, began_yesterday) = match self.hours {
            None => (true, false),
            Some(Hours { from, to }) if from < to => ((from..to).contains(&time), false),
            Some(Hours { from, to }) => (time >= from || time < to, time < to),
        };
        let day = local.date().pred_opt().filter(|_| began_yesterday).unwrap_or(local.date());
        let is_the_weekday = self.weekdays.is_empty() || self.weekdays.contains(&day.weekday());
        if self.last_day.is_some_and(|last| day > last) {
            Phase::Ended
        } else if self.first_day.is_none_or(|first| day >= first) && is_the_weekday && is_the_hour {
            Phase::Running
        } else {
            Phase::Waiting
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_friday_night_runs_into_saturday_even_on_its_last_day() {
        let schedule = Schedule {
            first_day: "2027-01-02".parse().ok(),
            last_day: "2027-01-15".parse().ok(),
            weekdays: vec![Weekday::Fri],
            hours: Some(Hours { from: "22:00".parse().unwrap(), to: "02:00".parse().unwrap() }),
        };
        for (local, phase) in [
            ("2027-01-01T23:00:00", Phase::Waiting),
            ("2027-01-02T01:00:00", Phase::Waiting),
            ("2027-01-08T01:00:00", Phase::Waiting),
            ("2027-01-08T21:59:59", Phase::Waiting),
            ("2027-01-08T22:00:00", Phase::Running),
            ("2027-01-16T01:59:59", Phase::Running),
            ("2027-01-16T02:00:00", Phase::Ended),
        ] {
            assert_eq!(schedule.phase(local.parse().unwrap()), phase, "{local}");
        }
    }
}
