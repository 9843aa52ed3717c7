//! The authority's own file, which the till never reads to learn a verdict.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::OnceLock,
    time::Duration,
};

use chrono::{DateTime, Utc};
use hmac::{Hmac, Mac};
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, config::DbConfig, params};
use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{error::Error, faults::Faults, terminal, wire};

const SCHEMA: &str = "
    PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -256;
    CREATE TABLE IF NOT EXISTS taxpayers (
        id BLOB PRIMARY KEY, secret_hash BLOB NOT NULL, signing_key BLOB NOT NULL, faults TEXT NOT NULL DEFAULT '{}'
    ) STRICT;
    CREATE TABLE IF NOT EXISTS stamps (
        serial INTEGER PRIMARY KEY, taxpayer_id BLOB NOT NULL, number TEXT NOT NULL, document_id BLOB NOT NULL,
        stamp TEXT NOT NULL, issued_at_ms INTEGER NOT NULL, cancelled INTEGER NOT NULL DEFAULT 0
    ) STRICT;
    CREATE INDEX IF NOT EXISTS stamps_by_number ON stamps (taxpayer_id, number);";

pub struct Authority {
    pub(crate) file: Mutex<Connection>,
    /// Those that have been read from the file, so that nobody waits for a stamp's flush to learn them.
    faults: Mutex<BTreeMap<Uuid, Faults>>,
    dice: Mutex<BTreeMap<Uuid, fastrand::Rng>>,
    pub(crate) terminal_dice: Mutex<BTreeMap<Uuid, fastrand::Rng>>,
    stamps_elsewhere: OnceLock<Box<StampsElsewhere>>,
}

/// From a taxpayer and a number to its stamp.
type StampsElsewhere = dyn Fn(Uuid, &str) -> Option<wire::Held> + Send + Sync;

/// One stamp, as the authority sees it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Issued {
    pub number: String,
    pub stamp: String,
    pub cancelled: bool,
}

fn authority_id(serial: i64) -> String {
    format!("DA-{serial:08}")
}

impl Authority {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::on(Connection::open(path)?)
    }

    pub fn in_memory() -> Result<Self, Error> {
        Self::on(Connection::open_in_memory()?)
    }

    fn on(file: Connection) -> Result<Self, Error> {
        file.busy_timeout(Duration::from_secs(5))?;
        file.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        file.execute_batch(SCHEMA)?;
        file.execute_batch(terminal::SCHEMA)?;
        Ok(Self {
            file: Mutex::new(file),
            faults: Mutex::default(),
            dice: Mutex::default(),
            terminal_dice: Mutex::default(),
            stamps_elsewhere: OnceLock::new(),
        })
    }

    /// Each of a shop's computers has an authority of its own. With this, it also honours the stamps of the others.
    pub fn honour(&self, stamps: impl Fn(Uuid, &str) -> Option<wire::Held> + Send + Sync + 'static) {
        let _ = self.stamps_elsewhere.set(Box::new(stamps));
    }

    /// Enrols a taxpayer, or replaces the secret of one it knows.
    pub fn enrol(&self, taxpayer: Uuid, secret: &str, signing_key: &[u8; 64]) -> Result<(), Error> {
        self.file.lock().execute(
            "INSERT INTO taxpayers (id, secret_hash, signing_key) VALUES (?1, ?2, ?3)
             ON CONFLICT DO UPDATE SET secret_hash = ?2",
            params![taxpayer, &Sha256::digest(secret)[..], signing_key],
        )?;
        Ok(())
    }

    pub fn has_enrolled(&self, taxpayer: Uuid) -> Result<bool, Error> {
        Ok(self.file.lock().prepare_cached("SELECT 1 FROM taxpayers WHERE id = ?")?.exists([taxpayer])?)
    }

    pub fn faults(&self, taxpayer: Uuid) -> Result<Faults, Error> {
        if let Some(known) = self.faults.lock().get(&taxpayer) {
            return Ok(known.clone());
        }
        let file = self.file.lock();
        let mut select = file.prepare_cached("SELECT faults FROM taxpayers WHERE id = ?")?;
        let stored: Option<String> = select.query_row([taxpayer], |row| row.get(0)).optional()?;
        let faults: Faults = serde_json::from_str(stored.as_deref().unwrap_or("{}"))?;
        // Anyone may ask about a taxpayer that does not exist.
        if stored.is_some() {
            self.faults.lock().insert(taxpayer, faults.clone());
        }
        Ok(faults)
    }

    pub fn set_faults(&self, taxpayer: Uuid, faults: &Faults) -> Result<(), Error> {
        let stored = serde_json::to_string(faults)?;
        let file = self.file.lock();
        file.execute("UPDATE taxpayers SET faults = ? WHERE id = ?", params![stored, taxpayer])?;
        self.faults.lock().remove(&taxpayer);
        self.dice.lock().remove(&taxpayer);
        Ok(())
    }

    /// Every stamp issued by `now`, oldest first.
    pub fn issued(&self, taxpayer: Uuid, now: DateTime<Utc>) -> Result<Vec<Issued>, Error> {
        let file = self.file.lock();
        let mut select = file.prepare_cached(
            "SELECT number, stamp, cancelled FROM stamps WHERE taxpayer_id = ? AND issued_at_ms <= ? ORDER BY serial",
        )?;
        let rows = select.query_map(params![taxpayer, now.timestamp_millis()], |row| {
            Ok(Issued { number: row.get(0)?, stamp: row.get(1)?, cancelled: row.get(2)? })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Every series in which a stamp was issued or is about to be.
    pub fn stamped_series(&self, taxpayer: Uuid) -> Result<BTreeSet<String>, Error> {
        let file = self.file.lock();
        let mut select = file.prepare_cached(
            "SELECT DISTINCT substr(number, 1, instr(number, '-') - 1) FROM stamps WHERE taxpayer_id = ?",
        )?;
        Ok(select.query_map([taxpayer], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Whether something of probability `rate` happens this time.
    pub(crate) fn draw(&self, taxpayer: Uuid, faults: &Faults, rate: f64) -> bool {
        let new_dice = || faults.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
        self.dice.lock().entry(taxpayer).or_insert_with(new_dice).f64() < rate
    }

    pub(crate) fn knows(&self, taxpayer: Uuid, secret: &str) -> Result<bool, Error> {
        let file = self.file.lock();
        let mut select = file.prepare_cached("SELECT 1 FROM taxpayers WHERE id = ? AND secret_hash = ?")?;
        Ok(select.exists(params![taxpayer, &Sha256::digest(secret)[..]])?)
    }

    /// A stamp dated in the future stays unseen until then, and is issued even if this process dies first.
    pub(crate) fn stamp(
        &self,
        taxpayer: Uuid,
        document: &wire::Document,
        at: DateTime<Utc>,
    ) -> Result<wire::Verdict, Error> {
        let file = self.file.lock();
        let (key, serial): ([u8; 64], i64) = file
            .prepare_cached(
                "SELECT signing_key, (SELECT coalesce(max(serial), 0) + 1 FROM stamps) FROM taxpayers WHERE id = ?",
            )?
            .query_row([taxpayer], |row| row.try_into())?;
        let signed = format!("{serial}|{}|{}|{}", document.number, document.id, document.total);
        let signature = Hmac::<Sha256>::new(&key.into()).chain_update(signed).finalize().into_bytes();
        let stamp = signature[..10].chunks(2).map(hex::encode_upper).collect::<Vec<_>>().join("-");
        file.prepare_cached("INSERT INTO stamps VALUES (?, ?, ?, ?, ?, ?, 0)")?.execute(params![
            serial,
            taxpayer,
            document.number,
            document.id,
            stamp,
            at.timestamp_millis()
        ])?;
        Ok(wire::Verdict::Stamped { authority_id: authority_id(serial), stamp })
    }

    /// Each with its serial, which is 0 for a stamp from elsewhere.
    pub(crate) fn held(
        &self,
        taxpayer: Uuid,
        number: &str,
        now: DateTime<Utc>,
    ) -> Result<Vec<(i64, wire::Held)>, Error> {
        let own = self.held_here(taxpayer, number, now)?;
        let elsewhere = self.stamps_elsewhere.get().filter(|_| own.is_empty()).and_then(|find| find(taxpayer, number));
        Ok(elsewhere.map_or(own, |held| vec![(0, held)]))
    }

    fn held_here(&self, taxpayer: Uuid, number: &str, now: DateTime<Utc>) -> Result<Vec<(i64, wire::Held)>, Error> {
        let file = self.file.lock();
        let mut select = file.prepare_cached(
            "SELECT serial, document_id, stamp, cancelled FROM stamps
             WHERE taxpayer_id = ? AND number = ? AND issued_at_ms <= ? ORDER BY serial",
        )?;
        let rows = select.query_map(params![taxpayer, number, now.timestamp_millis()], |row| {
            let (serial, document_id, stamp, cancelled) = row.try_into()?;
            Ok((serial, wire::Held { document_id, authority_id: authority_id(serial), stamp, cancelled }))
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub(crate) fn cancel(&self, serial: i64) -> Result<(), Error> {
        self.file.lock().prepare_cached("UPDATE stamps SET cancelled = 1 WHERE serial = ?")?.execute([serial])?;
        Ok(())
    }
}
