//! Files outside the ledger that say how far it has come, so that one which has fallen behind can tell.
//!
//! Each is lines of JSON, only ever added to. A line that is torn or damaged spoils no other.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write},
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

    /// It holds one line at a time, since this goes on for as long as the till runs.
    fn trim_file(&self, path: &Path) -> io::Result<()> {
        let mut file = File::open(path)?;
        let length = {
            let _turn = self.turn.lock();
            file.metadata()?.len()
        };
        let kept = lines_to_keep((&file).take(length))?;
        let shorter = tempfile::NamedTempFile::new_in(path.parent().ok_or(io::ErrorKind::NotFound)?)?;
        let mut writer = BufWriter::new(shorter.as_file());
        file.rewind()?;
        for (number, line) in BufReader::new((&file).take(length)).split(b'\n').enumerate() {
            if kept.contains(&number) {
                writer.write_all(b"\n")?;
                writer.write_all(&line?)?;
            }
        }
        writer.into_inner()?.sync_all()?;
        // Commits wait only while what they added meanwhile is carried over.
        let _turn = self.turn.lock();
        io::copy(&mut file, &mut shorter.as_file())?;
        // Windows replaces no file that is open. If another program has it, the next trim tries again.
        drop(file);
        shorter.persist(path)?;
        Ok(())
    }
}

/// What is remembered for good, each by the line that says most about it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Node(Uuid),
    Series(Uuid, String),
    RetirementBy(Uuid),
    BackupPlan,
    Move,
}

/// The newest lines that have deeds, and one for each [`Subject`].
fn lines_to_keep(file: impl Read) -> io::Result<BTreeSet<usize>> {
    let mut lasting: BTreeMap<Subject, (i64, usize)> = BTreeMap::new();
    let mut recent = VecDeque::new();
    let mut recent_bytes = 0;
    for (number, line) in BufReader::new(file).split(b'\n').enumerate() {
        let line = line?;
        let mut note = |subject, rank| {
            let best = lasting.entry(subject).or_insert((rank, number));
            *best = (*best).max((rank, number));
        };
        match serde_json::from_slice(&line) {
            Ok(Statement::Reached(mark)) => {
                note(Subject::Node(mark.node_id), mark.position);
                for deed in &mark.deeds {
                    match deed {
                        Deed::Issued(it) => note(Subject::Series(mark.tenant_id, it.series.clone()), it.ordinal.into()),
                        Deed::NodesRetired(_) => note(Subject::RetirementBy(mark.node_id), 0),
                        Deed::Reversed { .. }
                        | Deed::ShiftClosed { .. }
                        | Deed::BalanceMoved { .. }
                        | Deed::KeysRevoked(_) => {}
                    }
                }
                if !mark.deeds.is_empty() {
                    recent.push_back((number, line.len()));
                    recent_bytes += line.len();
                }
            }
            Ok(Statement::BackupPlan(_)) => note(Subject::BackupPlan, 0),
            Ok(Statement::MovedAway(_)) => note(Subject::Move, 0),
            Err(_) => {}
        }
        while recent_bytes > BYTES_KEPT
            && let Some((_, bytes)) = recent.pop_front()
        {
            recent_bytes -= bytes;
        }
    }
    Ok(lasting.into_values().map(|(_, number)| number).chain(recent.into_iter().map(|(number, _)| number)).collect())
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
        let lines =
            File::open(file).into_iter().flat_map(|file| BufReader::new(file).split(b'\n')).map_while(Result::ok);
        let mut testimony = Self::default();
        for statement in lines.filter_map(|line| serde_json::from_slice(&line).ok()) {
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
}
