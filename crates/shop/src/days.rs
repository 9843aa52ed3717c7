//! A shop's own days, in its time zone.

use chrono::{Datelike, NaiveDate, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use sello_core::message;
use sello_ledger::Time;
use sello_runtime::{Error, Result};

/// Where a clock change skips midnight, the day starts at one.
pub(crate) fn start_of(day: NaiveDate, zone: Tz) -> Time {
    let at = |hour| zone.from_local_datetime(&(day.and_time(NaiveTime::MIN) + TimeDelta::hours(hour))).earliest();
    at(0).or(at(1)).map_or(day.and_time(NaiveTime::MIN).and_utc(), |start| start.to_utc())
}

pub(crate) fn check_plausible(day: NaiveDate) -> Result<()> {
    if (1970..3000).contains(&day.year()) { Ok(()) } else { Err(invalid_period()) }
}

pub(crate) fn invalid_period() -> Error {
    Error::invalid("invalid_period", message!("period-invalid"))
}
