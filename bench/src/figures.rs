//! Samples, the floor that they are compared with, and the table's rows.

use std::{path::Path, time::Instant};

use anyhow::Result;
use rusqlite::Connection;

#[derive(Default)]
pub struct Samples(pub Vec<f64>);

pub fn ms_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1_000.0
}

impl Samples {
    pub async fn time<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let start = Instant::now();
        let value = work.await?;
        self.0.push(ms_since(start));
        Ok(value)
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted.get((sorted.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or(f64::NAN)
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }
}

/// The median of one bare durable commit on the folder's disk.
pub fn floor(folder: &Path, commits: usize) -> Result<f64> {
    let scratch = tempfile::tempdir_in(folder)?;
    let file = Connection::open(scratch.path().join("floor.db"))?;
    file.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; CREATE TABLE rows (n)",
    )?;
    let (mut insert, mut samples) = (file.prepare("INSERT INTO rows VALUES (1)")?, Samples::default());
    for _ in 0..commits {
        let start = Instant::now();
        insert.execute([])?;
        samples.0.push(ms_since(start));
    }
    Ok(samples.median())
}

/// The file's own length would leave out what is still in the log.
pub fn ledger_bytes(data: &Path) -> Result<f64> {
    let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    Ok(Connection::open(data.join("ledger.db"))?.query_row(sql, [], |row| row.get(0))?)
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// At most this many times the named baseline.
    Times(f64, &'static str, f64),
    /// At least this share of the named baseline.
    Share(f64, &'static str, f64),
    /// Shown for context.
    None,
}

pub fn report(work: &str, measured: f64, unit: &str, target: Target) {
    let show = |value: f64| format!("{value:.*} {unit}", if value < 10.0 { 2 } else { usize::from(value < 100.0) });
    let (baseline, target, is_met) = match target {
        Target::AtMost(most) => (String::new(), format!("≤ {most} {unit}"), Some(measured <= most)),
        Target::AtLeast(least) => (String::new(), format!("≥ {least} {unit}"), Some(measured >= least)),
        Target::Times(most, name, baseline) => (
            format!("{:.2} × {name} ({})", measured / baseline, show(baseline)),
            format!("≤ {most} ×"),
            Some(measured <= most * baseline),
        ),
        Target::Share(least, name, baseline) => (
            format!("{:.2} × {name} ({})", measured / baseline, show(baseline)),
            format!("≥ {least} ×"),
            Some(measured >= least * baseline),
        ),
        Target::None => (String::new(), String::new(), None),
    };
    let verdict = is_met.map_or("", |is_met| if is_met { "met" } else { "**missed**" });
    println!("| {work} | {} | {baseline} | {target} | {verdict} |", show(measured));
}
