//! A shop's own days, in its time zone.

use chrono::{Datelike, Days, Months, NaiveDate, NaiveTime, TimeDelta, TimeZone};
use chrono_tz::Tz;
use sello_core::message;
use sello_ledger::{Period, Time};
use sello_runtime::{Error, Result};

/// Where a clock change skips midnight, the day starts at one.
pub fn start_of(day: NaiveDate, zone: Tz) -> Time {
    let at = |hour| zone.from_local_datetime(&(day.and_time(NaiveTime::MIN) + TimeDelta::hours(hour))).earliest();
    at(0).or(at(1)).map_or(day.and_time(NaiveTime::MIN).and_utc(), |start| start.to_utc())
}

/// From the period's first moment to the first after it.
pub(crate) fn span_of(period: Period, zone: Tz) -> (Time, Time) {
    (start_of(period.from, zone), start_of(period.to + Days::new(1), zone))
}

/// As many days before it or, for whole months, as many months.
pub fn period_before(period: Period) -> Period {
    let Period { from, to, .. } = period;
    let after = to + Days::new(1);
    let months = (after.year() - from.year()) * 12 + after.month() as i32 - from.month() as i32;
    let start = match (from.day(), after.day()) {
        (1, 1) => from - Months::new(months.unsigned_abs()),
        _ => from - (after - from),
    };
    Period { from: start, to: from - Days::new(1), ..period }
}

pub(crate) fn check_plausible(day: NaiveDate) -> Result<()> {
    if (1970..3000).contains(&day.year()) { Ok(()) } else { Err(invalid_period()) }
}

pub(crate) fn invalid_period() -> Error {
    Error::invalid("invalid_period", message!("period-invalid"))
}

#[cfg(test)]
mod tests {
    use sello_core::sale::Environment;

    use super::*;

    #[test]
    fn the_period_before_is_as_long() {
        for [from, to, right] in [
            ["2027-03-10", "2027-03-10", "2027-03-09 2027-03-09"],
            ["2027-03-01", "2027-03-07", "2027-02-22 2027-02-28"],
            ["2027-03-01", "2027-03-31", "2027-02-01 2027-02-28"],
            ["2027-01-01", "2027-12-31", "2026-01-01 2026-12-31"],
        ] {
            let period =
                Period { environment: Environment::Sandbox, from: from.parse().unwrap(), to: to.parse().unwrap() };
            let before = period_before(period);
            assert_eq!(format!("{} {}", before.from, before.to), right);
        }
    }
}
