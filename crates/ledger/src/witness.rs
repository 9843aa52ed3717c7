//! Files outside the ledger that say how far it has come, so that one which has fallen behind can tell.
//!
//! Each is lines of JSON, only ever added to. A line that is torn or damaged spoils no other.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::marks::{Deed, Mark};

/// A file is trimmed once it is this long.
const LONGEST_BYTES: u64 = 1 << 20;
/// Trimming keeps this much of the newest deeds, which is over a thousand sales.
const BYTES_KEPT: usize = 1 << 19;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Statement {
    Reached(Mark),
    /// Where the backups go, which a ledger that has fallen behind may not know.
    BackupPlan(Value),
    /// Whether the ledger has left this place for another.
    MovedAway(bool),
}

/// Tells several files the same.
pub struct Witness {
    files: Vec<PathBuf>,
    turn: Mutex<()>,
}

/// What one file says.
#[derive(Debug, Default)]
pub struct Testimony {
    /// Oldest first.
    pub marks: Vec<Mark>,
    pub backup_plan: Option<Value>,
    pub has_moved_away: bool,
}

impl Witness {
    pub fn new(files: Vec<PathBuf>) -> Self {
        Self { files, turn: Mutex::default() }
    }

    /// A file that fails keeps none of the others from hearing it. Nothing is flushed.
    pub fn tell(&self, statements: impl IntoIterator<Item = Statement>) -> io::Result<()> {
        let lines = lines_of(statements)?;
        let _turn = self.turn.lock();
        let results: Vec<_> = self.files.iter().map(|file| append(file, &lines)).collect();
        results.into_iter().collect()
    }

    /// Shortens the files that have grown long.
    pub fn trim(&self) -> io::Result<()> {
        let is_long = |file: &&PathBuf| fs::metadata(file).is_ok_and(|found| found.len() > LONGEST_BYTES);
        self.files.iter().filter(is_long).try_for_each(|file| self.trim_file(file))
    }

    fn trim_file(&self, file: &Path) -> io::Result<()> {
        let read = {
            let _turn = self.turn.lock();
            fs::read(file)?
        };
        let mut shorter = tempfile::NamedTempFile::new_in(file.parent().ok_or(io::ErrorKind::NotFound)?)?;
        shorter.write_all(&lines_of(Testimony::of(&read).essence())?)?;
        shorter.as_file().sync_all()?;
        // Commits wait only while what they added meanwhile is carried over.
        let _turn = self.turn.lock();
        shorter.write_all(fs::read(file)?.get(read.len()..).unwrap_or_default())?;
        shorter.persist(file)?;
        Ok(())
    }
}

/// Each starts with its line break, so that it never continues a torn line.
fn lines_of(statements: impl IntoIterator<Item = Statement>) -> io::Result<Vec<u8>> {
    let mut lines = Vec::new();
    for statement in statements {
        lines.push(b'\n');
        serde_json::to_writer(&mut lines, &statement)?;
    }
    Ok(lines)
}

fn append(file: &Path, lines: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(file)?.write_all(lines)
}

impl Testimony {
    /// A file that cannot be read says nothing.
    pub fn read(file: &Path) -> Self {
        Self::of(&fs::read(file).unwrap_or_default())
    }

    fn of(lines: &[u8]) -> Self {
        let mut testimony = Self::default();
        for statement in lines.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()) {
            match statement {
                Statement::Reached(mark) => testimony.marks.push(mark),
                Statement::BackupPlan(plan) => testimony.backup_plan = Some(plan),
                Statement::MovedAway(has_moved_away) => testimony.has_moved_away = has_moved_away,
            }
        }
        testimony
    }

    /// The furthest of each node. Two processes may have told theirs out of turn.
    pub fn furthest_marks(&self) -> Vec<&Mark> {
        let mut furthest: BTreeMap<Uuid, &Mark> = BTreeMap::new();
        for mark in &self.marks {
            let best = furthest.entry(mark.node_id).or_insert(mark);
            if mark.position >= best.position {
                *best = mark;
            }
        }
        furthest.into_values().collect()
    }

    /// The newest deeds, and for good: how far each node and each series came, and who was retired.
    fn essence(&self) -> Vec<Statement> {
        let furthest = self.furthest_marks();
        let mut series = BTreeSet::new();
        let mut kept = Vec::new();
        let mut bytes = 0;
        for mark in self.marks.iter().rev() {
            let lasting = mark.deeds.iter().filter(|deed| match deed {
                Deed::Issued(issued) => series.insert((mark.tenant_id, issued.series.clone())),
                other => matches!(other, Deed::NodesRetired(_)),
            });
            let is_recent = !mark.deeds.is_empty() && bytes < BYTES_KEPT;
            if lasting.count() > 0 || is_recent || furthest.iter().any(|it| std::ptr::eq(*it, mark)) {
                kept.push(Statement::Reached(mark.clone()));
                bytes += serde_json::to_vec(mark).map_or(0, |line| line.len());
            }
        }
        kept.reverse();
        kept.extend(self.backup_plan.clone().map(Statement::BackupPlan));
        kept.push(Statement::MovedAway(self.has_moved_away));
        kept
    }
}
