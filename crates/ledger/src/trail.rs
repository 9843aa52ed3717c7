//! The trail: a ledger's new records, appended to files beside its backups.
//!
//! A file is a run of gzip members. Each is one batch of whole commits: a line of JSON, and then the records' bodies.
//! Reading stops at the first member that is torn or damaged.

use std::{
    cell::OnceCell,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, Result},
    handles::FolderRead,
    journal::{Link, Place},
    marks::Mark,
    sql::Time,
    unrecorded::Unrecorded,
    walk::Whole,
};

const ENDING: &str = ".trail.gz";
/// A batch ends with the commit that takes its bodies past this. Larger ones would stay in the allocator's hands.
const BATCH_BYTES: usize = 48 << 10;
/// A file ends with the batch that takes it past this.
const FILE_BYTES: u64 = 1 << 20;
/// The most that one batch is inflated to, so that a damaged file cannot fill the memory.
const LONGEST_BATCH: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
struct Heading {
    follows: Place,
    /// Each with the length of its body.
    links: Vec<(Link, usize)>,
    /// In a file's first batch, and whenever it has changed.
    unrecorded: Option<Unrecorded>,
}

pub(crate) struct Batch {
    pub follows: Place,
    pub records: Vec<Whole>,
    unrecorded: Option<Unrecorded>,
}

pub struct TrailFile {
    path: PathBuf,
    /// The `seq` that its first record follows, as its name says.
    pub(crate) start: i64,
    extent: OnceCell<Extent>,
}

/// What a file comes to, as far as it can be read.
#[derive(Default)]
pub(crate) struct Extent {
    pub end: Option<Place>,
    /// Oldest first, each with the place where its batch ends.
    pub unrecorded: Vec<(Place, Unrecorded)>,
}

/// Adds to a folder's trail.
pub struct TrailWriter {
    folder: PathBuf,
    reached: Place,
    /// The file that it began, and what that last said beside the records.
    open: Option<(PathBuf, Unrecorded)>,
}

impl Batch {
    /// The place after its first `count` records.
    pub(crate) fn place_after(&self, count: usize) -> Place {
        match self.records.get(..count).and_then(<[Whole]>::last) {
            Some(last) => Place { seq: self.follows.seq.saturating_add(count as i64), hash: last.link.hash },
            None => self.follows,
        }
    }

    fn end(&self) -> Place {
        self.place_after(self.records.len())
    }

    fn into_member(self) -> io::Result<Vec<u8>> {
        let links = self.records.iter().map(|record| (record.link.clone(), record.body.len())).collect();
        let mut bytes = serde_json::to_vec(&Heading { follows: self.follows, links, unrecorded: self.unrecorded })?;
        bytes.push(b'\n');
        bytes.extend(self.records.iter().flat_map(|record| &record.body));
        let mut member = GzEncoder::new(Vec::new(), Compression::new(4));
        member.write_all(&bytes)?;
        member.finish()
    }

    fn read_member(file: impl BufRead) -> Option<Self> {
        let mut bytes = Vec::new();
        GzDecoder::new(file).take(LONGEST_BATCH).read_to_end(&mut bytes).ok()?;
        let mut parts = bytes.splitn(2, |byte| *byte == b'\n');
        let Heading { follows, links, unrecorded } = serde_json::from_slice(parts.next()?).ok()?;
        let mut bodies = parts.next()?;
        let whole = |(link, length)| Some(Whole { link, body: bodies.split_off(..length)?.to_vec() });
        Some(Self { follows, records: links.into_iter().map(whole).collect::<Option<_>>()?, unrecorded })
    }
}

impl TrailFile {
    /// Oldest first. A folder that cannot be read has none.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let of_entry = |entry: fs::DirEntry| {
            let start = entry.file_name().to_str()?.strip_suffix(ENDING)?.split('-').nth(1)?.parse().ok()?;
            Some(Self { path: entry.path(), start, extent: OnceCell::new() })
        };
        let mut files: Vec<Self> = fs::read_dir(folder).into_iter().flatten().flatten().filter_map(of_entry).collect();
        files.sort_by(|one, other| one.path.cmp(&other.path));
        files
    }

    /// Removes the files that have nothing after `place`.
    pub fn remove_up_to(folder: &Path, place: Place) -> io::Result<()> {
        let is_spent = |file: &Self| file.start < place.seq && file.end().is_none_or(|end| end.seq <= place.seq);
        Self::all_in(folder).into_iter().filter(is_spent).try_for_each(|file| fs::remove_file(file.path))
    }

    /// The last place that it shares with `db`, if it goes another way from there.
    pub fn parts_from(&self, db: &FolderRead) -> Result<Option<Place>> {
        if self.end().map(|end| db.has_passed(end)).transpose()? != Some(false) {
            return Ok(None);
        }
        let mut shared = None;
        for batch in self.batches() {
            for place in (0..=batch.records.len()).map(|count| batch.place_after(count)) {
                if !db.has_passed(place)? {
                    return Ok(shared);
                }
                shared = Some(place);
            }
        }
        Ok(None)
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = Batch> {
        let mut file = File::open(&self.path).ok().map(BufReader::new);
        std::iter::from_fn(move || Batch::read_member(file.as_mut()?))
    }

    pub(crate) fn extent(&self) -> &Extent {
        self.extent.get_or_init(|| {
            let mut extent = Extent::default();
            for batch in self.batches() {
                let end = batch.end();
                extent.end = Some(end);
                extent.unrecorded.extend(batch.unrecorded.map(|unrecorded| (end, unrecorded)));
            }
            extent
        })
    }

    pub(crate) fn end(&self) -> Option<Place> {
        self.extent().end
    }
}

impl TrailWriter {
    /// Goes on from as far as the folder's trail leads, unbroken, from a backup that ends at `backed_up`.
    pub fn resume(folder: &Path, backed_up: Place, db: &FolderRead) -> Result<Self> {
        let mut files = TrailFile::all_in(folder);
        files.sort_by_key(|file| file.start);
        let first_needed = files.iter().map(|file| file.start).filter(|start| *start <= backed_up.seq).max();
        let mut reached = backed_up;
        for file in files.iter().filter(|file| Some(file.start) >= first_needed) {
            if file.start <= reached.seq
                && let Some(end) = file.end()
                && end.seq > reached.seq
                && db.has_passed(end)?
            {
                reached = end;
            }
        }
        Ok(Self { folder: folder.into(), reached, open: None })
    }

    pub fn reached(&self) -> Place {
        self.reached
    }

    /// Adds one batch, which [`Self::flush`] makes durable. Returns its marks, or `None` if the trail is up to date.
    /// After a failure its file may end in a torn batch, so the writer must not be used again.
    pub fn add_batch(&mut self, db: &FolderRead, now: Time) -> Result<Option<Vec<Mark>>> {
        let unrecorded = db.unrecorded()?;
        let records = next_records(db, self.reached)?;
        let is_told = self.open.as_ref().is_some_and(|(_, told)| *told == unrecorded);
        if records.is_empty() && is_told {
            return Ok(None);
        }
        let changes = self.open.as_ref().filter(|_| !is_told).map(|(_, told)| unrecorded.since(told));
        let open = match self.open.take() {
            // If it is gone, another drive may stand in the folder's place, whose trail ends elsewhere.
            Some((path, _)) if path.metadata().map_err(failed)?.len() < FILE_BYTES => Some(path),
            Some((full, _)) => flush(&full).map(|()| None)?,
            None => None,
        };
        let news = if open.is_none() { Some(unrecorded.clone()) } else { changes };
        let batch = Batch { follows: self.reached, records, unrecorded: news };
        let end = batch.end();
        let path = self.append(open, batch, now).map_err(failed)?;
        let marks = db.marks_between(self.reached.seq + 1, end.seq)?;
        self.open = Some((path, unrecorded));
        self.reached = end;
        Ok(Some(marks))
    }

    pub fn flush(&self) -> Result<()> {
        self.open.as_ref().map_or(Ok(()), |(path, _)| flush(path))
    }

    fn append(&self, open: Option<PathBuf>, batch: Batch, now: Time) -> io::Result<PathBuf> {
        let path = open.map_or_else(|| self.begin_file(now), Ok)?;
        let mut file = File::options().append(true).open(&path)?;
        file.write_all(&batch.into_member()?)?;
        Ok(path)
    }

    /// On Unix it is readable by its owner only.
    fn begin_file(&self, now: Time) -> io::Result<PathBuf> {
        let prefix = format!("{}-{:012}-", now.format("%Y%m%dT%H%M%S"), self.reached.seq);
        let (_, path) = tempfile::Builder::new().prefix(&prefix).suffix(ENDING).tempfile_in(&self.folder)?.keep()?;
        sello_system::files::flush_folder(&self.folder)?;
        Ok(path)
    }
}

fn flush(path: &Path) -> Result<()> {
    File::options().append(true).open(path).and_then(|file| file.sync_data()).map_err(failed)
}

fn failed(error: io::Error) -> Error {
    Error::Backup(error.to_string())
}

fn next_records(db: &FolderRead, after: Place) -> Result<Vec<Whole>> {
    let mut records = Vec::new();
    let mut bytes = 0;
    db.walk_commits_after(after.seq, |commit| {
        bytes += commit.iter().map(|record| record.body.len()).sum::<usize>();
        records.extend_from_slice(commit);
        Ok(if bytes < BATCH_BYTES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    Ok(records)
}
