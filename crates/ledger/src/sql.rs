//! How statements are run, and how values cross into SQL.

use std::str::FromStr;

use rusqlite::{
    Connection, OptionalExtension, Params, ToSql,
    types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef},
};
use sello_core::{
    Message,
    actor::{Actor, Agent},
    cost::Cost,
    money::{Money, Percent, Quantity},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{error::Result, row::Row};

pub type Time = chrono::DateTime<chrono::Utc>;

pub(crate) trait Sql {
    fn one<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<T>;
    fn find<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Option<T>>;
    fn all<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Vec<T>>;
    /// Only one row is in memory at a time.
    fn each(&self, sql: &str, params: impl Params, look: impl FnMut(&Row) -> Mapped<()>) -> Result<()>;
    /// Returns how many rows changed.
    fn run(&self, sql: &str, params: impl Params) -> Result<usize>;
}

impl Sql for Connection {
    fn one<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<T> {
        Ok(self.prepare_cached(sql)?.query_row(params, |row| map(&Row::new(row)))?)
    }

    fn find<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Option<T>> {
        Ok(self.prepare_cached(sql)?.query_row(params, |row| map(&Row::new(row))).optional()?)
    }

    fn all<T>(&self, sql: &str, params: impl Params, map: impl Fn(&Row) -> Mapped<T>) -> Result<Vec<T>> {
        Ok(self.prepare_cached(sql)?.query_map(params, |row| map(&Row::new(row)))?.collect::<Mapped<_>>()?)
    }

    fn each(&self, sql: &str, params: impl Params, mut look: impl FnMut(&Row) -> Mapped<()>) -> Result<()> {
        Ok(self.prepare_cached(sql)?.query_map(params, |row| look(&Row::new(row)))?.collect::<Mapped<()>>()?)
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.prepare_cached(sql)?.execute(params)?)
    }
}

pub(crate) type Mapped<T> = rusqlite::Result<T>;

pub(crate) fn first<T: FromSql>(row: &Row) -> Mapped<T> {
    row.get(0)
}

/// A time, as milliseconds.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Ms(#[serde(with = "chrono::serde::ts_milliseconds")] pub Time);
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

/// A JSON column that held plain text up to format 3. The migration quoted that text, and no typed value is a JSON
/// string, so nothing that a person typed can pass for one.
pub(crate) enum Stored<T> {
    Plain(String),
    Typed(T),
}

impl<T: DeserializeOwned> FromSql for Stored<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        if value.as_str()?.starts_with('"') {
            Json::column_result(value).map(|Json(words)| Self::Plain(words))
        } else {
            Json::column_result(value).map(|Json(value)| Self::Typed(value))
        }
    }
}

impl<T> Stored<T> {
    pub(crate) fn or_read(self, read_plain: impl FnOnce(&str) -> T) -> T {
        match self {
            Self::Plain(words) => read_plain(&words),
            Self::Typed(value) => value,
        }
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
    fn actor(&self, name: &str) -> Mapped<Actor> {
        Ok(self.column::<Stored<Actor>>(name)?.or_read(Actor::from_stored_name))
    }
    fn optional_agent(&self, name: &str) -> Mapped<Option<Agent>> {
        Ok(self.column::<Option<Stored<Agent>>>(name)?.map(|stored| stored.or_read(Agent::from_name)))
    }
    fn message(&self, name: &str) -> Mapped<Message> {
        Ok(self.column::<Stored<Message>>(name)?.or_read(Message::from_stored_english))
    }
    fn optional_message(&self, name: &str) -> Mapped<Option<Message>> {
        Ok(self.column::<Option<Stored<Message>>>(name)?.map(|stored| stored.or_read(Message::from_stored_english)))
    }
    fn money(&self, name: &str) -> Mapped<Money> {
        self.column(name).map(Money)
    }
    fn optional_cost(&self, name: &str) -> Mapped<Option<Cost>> {
        Ok(self.column::<Option<i64>>(name)?.map(Cost))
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
