//! The handles that table modules extend, and how values cross into SQL.

use std::{cell::Cell, ops::Deref, str::FromStr};

use rusqlite::{
    Connection, OptionalExtension, Params, Row, ToSql,
    types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef},
};
use sello_core::money::{Money, Percent, Quantity};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Result, Time};

pub struct Read<'c> {
    pub(crate) connection: &'c Connection,
}

pub struct Write<'c> {
    read: Read<'c>,
    wakes: Cell<Wakes>,
}

/// The workers that a transaction gave something to do, and the screens that it left stale.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wakes {
    pub queue: bool,
    pub webhooks: bool,
    pub printers: bool,
    pub catalogue: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Page {
    pub limit: u32,
    pub offset: u32,
}

pub struct Listed<T> {
    pub rows: Vec<T>,
    pub total: u32,
}

impl<T> Listed<T> {
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Listed<U> {
        Listed { rows: self.rows.into_iter().map(change).collect(), total: self.total }
    }
}

impl<'c> Read<'c> {
    pub(crate) fn new(connection: &'c Connection) -> Self {
        Self { connection }
    }

    pub(crate) fn one<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<T> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, map)?)
    }

    pub(crate) fn find<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, map).optional()?)
    }

    pub(crate) fn all<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, map)?.collect::<Mapped<_>>()?)
    }

    /// One page of `SELECT * FROM {source}`, with the count of all its rows.
    pub(crate) fn page<T>(
        &self,
        source: &str,
        order: &str,
        params: &[&dyn ToSql],
        page: Page,
        map: impl Fn(&Row) -> Mapped<T>,
    ) -> Result<Listed<T>> {
        let bounded = [params, &[&page.limit, &page.offset]].concat();
        let rows = self.all(&format!("SELECT * FROM {source} ORDER BY {order} LIMIT ? OFFSET ?"), &*bounded, map)?;
        let is_last_page = rows.len() < page.limit as usize && (!rows.is_empty() || page.offset == 0);
        let total = match is_last_page {
            true => page.offset + rows.len() as u32,
            false => self.one(&format!("SELECT count(*) FROM {source}"), params, first)?,
        };
        Ok(Listed { rows, total })
    }
}

impl<'c> Write<'c> {
    pub(crate) fn new(connection: &'c Connection) -> Self {
        Self { read: Read::new(connection), wakes: Cell::default() }
    }

    pub fn wakes(&self) -> Wakes {
        self.wakes.get()
    }

    pub(crate) fn wake(&self, mark: impl FnOnce(&mut Wakes)) {
        let mut wakes = self.wakes.get();
        mark(&mut wakes);
        self.wakes.set(wakes);
    }

    /// If `work` fails, only what it did is undone, and the transaction goes on.
    pub fn attempt<T, E>(&self, work: impl FnOnce() -> Result<T, E>) -> Result<Result<T, E>> {
        self.run("SAVEPOINT attempt", [])?;
        let result = work();
        if result.is_err() {
            // A failing disk may have ended the whole transaction already.
            if self.connection.is_autocommit() {
                return Err(crate::Error::Stopped);
            }
            self.run("ROLLBACK TO attempt", [])?;
        }
        self.run("RELEASE attempt", [])?;
        Ok(result)
    }

    /// Returns how many rows changed.
    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }
}

impl<'c> Deref for Write<'c> {
    type Target = Read<'c>;
    fn deref(&self) -> &Read<'c> {
        &self.read
    }
}

pub(crate) type Mapped<T> = rusqlite::Result<T>;

pub(crate) fn first<T: FromSql>(row: &Row) -> Mapped<T> {
    row.get(0)
}

/// A time, as milliseconds.
pub(crate) struct Ms(pub Time);
pub(crate) struct Json<T>(pub T);
struct Parsed<T>(T);

/// The stored name of an enum's variant.
pub(crate) fn name(variant: impl Into<&'static str>) -> &'static str {
    variant.into()
}

impl ToSql for Ms {
    fn to_sql(&self) -> Mapped<ToSqlOutput<'_>> {
        Ok(self.0.timestamp_millis().into())
    }
}

impl FromSql for Ms {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let ms = value.as_i64()?;
        Time::from_timestamp_millis(ms).map(Self).ok_or(FromSqlError::OutOfRange(ms))
    }
}

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> Mapped<ToSqlOutput<'_>> {
        serde_json::to_string(&self.0).map(Into::into).map_err(|e| rusqlite::Error::ToSqlConversionFailure(e.into()))
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl<T: FromStr> FromSql for Parsed<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Self).map_err(|_| FromSqlError::InvalidType)
    }
}

pub(crate) trait Columns {
    fn column<T: FromSql>(&self, name: &str) -> Mapped<T>;

    fn time(&self, name: &str) -> Mapped<Time> {
        self.column(name).map(|Ms(time)| time)
    }
    fn optional_time(&self, name: &str) -> Mapped<Option<Time>> {
        Ok(self.column::<Option<Ms>>(name)?.map(|time| time.0))
    }
    fn json<T: DeserializeOwned>(&self, name: &str) -> Mapped<T> {
        self.column(name).map(|Json(value)| value)
    }
    fn optional_json<T: DeserializeOwned>(&self, name: &str) -> Mapped<Option<T>> {
        Ok(self.column::<Option<Json<T>>>(name)?.map(|value| value.0))
    }
    fn parsed<T: FromStr>(&self, name: &str) -> Mapped<T> {
        self.column(name).map(|Parsed(value)| value)
    }
    fn optional_parsed<T: FromStr>(&self, name: &str) -> Mapped<Option<T>> {
        Ok(self.column::<Option<Parsed<T>>>(name)?.map(|value| value.0))
    }
    fn money(&self, name: &str) -> Mapped<Money> {
        self.column(name).map(Money)
    }
    fn quantity(&self, name: &str) -> Mapped<Quantity> {
        self.column(name).map(Quantity)
    }
    fn percent(&self, name: &str) -> Mapped<Percent> {
        let millionths = self.column(name)?;
        Percent::from_millionths(millionths).ok_or(rusqlite::Error::IntegralValueOutOfRange(0, millionths.into()))
    }
}

impl Columns for Row<'_> {
    fn column<T: FromSql>(&self, name: &str) -> Mapped<T> {
        self.get(name)
    }
}
