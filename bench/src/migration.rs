//! Upgrading a large ledger of format 1: killed once in the middle, and then left to finish.

use std::{
    fs,
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use tokio::io::{AsyncBufReadExt, BufReader};

use crate::{
    Sizes,
    figures::{Target, ledger_bytes, report},
    process,
    server::sello,
};

const RELEASED: &[u8] = include_bytes!("../../tests/formats/1/demo/ledger.db");
const COPY_SALES: &str = include_str!("format_1_sales.sql");
/// The backup is made by then, and the migration's transaction has changed the ledger. A tiny one is over sooner.
const LINE_TO_KILL_AT: usize = 3;

#[derive(Default)]
struct Run {
    was_killed: bool,
    longest_step: Duration,
    peak_memory: f64,
}

pub async fn run(folder: &Path, sizes: &Sizes) -> Result<()> {
    let scratch = tempfile::tempdir_in(folder)?;
    let data = scratch.path();
    let [_, sales] = sizes.ledgers;
    fs::write(data.join("ledger.db"), RELEASED)?;
    let copies = format!("CREATE TEMP VIEW wanted (sales) AS SELECT {sales}; {COPY_SALES}");
    Connection::open(data.join("ledger.db"))?.execute_batch(&copies)?;
    let (_, stored) = format_and_sales(data)?;
    let bytes_before = ledger_bytes(data)?;

    if migrate(data, Some(LINE_TO_KILL_AT)).await?.was_killed {
        ensure!(format_and_sales(data)? == (1, stored), "a kill did not leave the ledger as it was");
    }

    let start = Instant::now();
    let Run { longest_step, peak_memory, .. } = migrate(data, None).await?;
    let seconds = start.elapsed().as_secs_f64();
    let (format, kept) = format_and_sales(data)?;
    ensure!(format > 1 && kept == stored, "the ledger was not migrated whole");

    report(&format!("Migrating {sales} sales of format 1, with the backup before it"), seconds, "s", Target::None);
    report("The longest between two lines of progress", longest_step.as_secs_f64(), "s", Target::None);
    report("Its memory, at the peak", peak_memory, "MB", Target::None);
    report("The ledger before", bytes_before / 1e9, "GB", Target::None);
    report("The ledger after", ledger_bytes(data)? / 1e9, "GB", Target::None);
    Ok(())
}

/// Any command migrates, and says how far it has come.
async fn migrate(data: &Path, kill_at_line: Option<usize>) -> Result<Run> {
    let mut command = sello(data)?;
    let mut child = command.args(["tenant", "list"]).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let pid = child.id().context("it has ended")?;
    let mut lines = BufReader::new(child.stderr.take().context("no output")?).lines();
    let (mut run, mut last_line, mut count) = (Run::default(), Instant::now(), 0);
    while lines.next_line().await?.is_some() {
        count += 1;
        run.longest_step = run.longest_step.max(last_line.elapsed());
        run.peak_memory = process::peak_memory(pid).unwrap_or(run.peak_memory);
        last_line = Instant::now();
        if kill_at_line == Some(count) {
            child.kill().await?;
            return Ok(Run { was_killed: true, ..run });
        }
    }
    run.longest_step = run.longest_step.max(last_line.elapsed());
    ensure!(child.wait().await?.success(), "the migration failed");
    Ok(run)
}

fn format_and_sales(data: &Path) -> Result<(u32, u32)> {
    let sql = "SELECT user_version, (SELECT count(*) FROM sales) FROM pragma_user_version";
    Ok(Connection::open(data.join("ledger.db"))?.query_row(sql, [], |row| row.try_into())?)
}
