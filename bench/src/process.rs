//! The binaries under test, and what Linux says that they use.

use std::{env, fs, path::PathBuf, process::Stdio};

use anyhow::{Context, Result};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::{Child, Command},
};

/// Linux reports processor time in these, whatever its own tick is.
const TICKS_PER_SECOND: f64 = 100.0;

pub fn binary(name: &str) -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(name))
}

/// Starts a program that ends with the benchmark, and waits for its first line.
pub async fn start(command: &mut Command) -> Result<(Child, String)> {
    let spawned = command.stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true).spawn();
    let mut child = spawned.with_context(|| format!("{command:?}"))?;
    let line = BufReader::new(child.stdout.as_mut().context("no output")?).lines().next_line().await?;
    Ok((child, line.with_context(|| format!("{command:?} printed nothing"))?))
}

/// A line of `smaps_rollup`, such as `Pss`, in MB.
pub fn memory(pid: u32, kind: &str) -> Result<f64> {
    megabytes(&format!("/proc/{pid}/smaps_rollup"), kind)
}

/// The most that it ever had resident, in MB.
pub fn peak_memory(pid: u32) -> Result<f64> {
    megabytes(&format!("/proc/{pid}/status"), "VmHWM")
}

fn megabytes(file: &str, kind: &str) -> Result<f64> {
    let text = fs::read_to_string(file)?;
    let line = text.lines().find_map(|line| line.strip_prefix(kind)?.strip_prefix(':')).context("no such line")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? * 1.024 / 1_000.0)
}

/// The fields of `stat` after the name.
fn stat(pid: u32) -> Option<Vec<u32>> {
    let text = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    Some(text.rsplit_once(") ")?.1.split(' ').map(|field| field.parse().unwrap_or(0)).collect())
}

pub fn processor_seconds(pids: &[u32]) -> f64 {
    let ticks = pids.iter().filter_map(|pid| Some(stat(*pid)?.get(11..13)?.iter().sum::<u32>()));
    f64::from(ticks.sum::<u32>()) / TICKS_PER_SECOND
}

/// One that has ended keeps a single thread and no memory until its parent asks after it.
pub fn is_running(pid: u32) -> bool {
    stat(pid).is_some_and(|fields| fields.get(17) > Some(&1)) || memory(pid, "Rss").is_ok()
}

pub fn descendants(ancestor: u32) -> Vec<u32> {
    let all = fs::read_dir("/proc").into_iter().flatten().filter_map(|it| it.ok()?.file_name().to_str()?.parse().ok());
    let children = all.filter(|pid| stat(*pid).is_some_and(|fields| fields.get(1) == Some(&ancestor)));
    children.flat_map(|child| [child].into_iter().chain(descendants(child))).collect()
}

/// Of one core, while nobody does anything.
pub async fn idle_percent(pids: &[u32], seconds: u64) -> f64 {
    let before = processor_seconds(pids);
    tokio::time::sleep(std::time::Duration::from_secs(seconds)).await;
    (processor_seconds(pids) - before) * 100.0 / seconds as f64
}
