//! Reading a record back from its append-only rows, so that the journal need not keep a second copy.

use std::str::FromStr;

use rusqlite::types::ValueRef;
use sello_core::{
    cost::Cost,
    money::{Money, Percent, Quantity},
};
use uuid::Uuid;

use crate::{
    chained::Anchor,
    error::Result,
    fields::{Encoded, Hex, Named},
    handles::Read,
    row::Row,
    sql::{Columns, Mapped, Ms, name},
};

/// A record whose rows hold every one of its fields. What is read back must encode to the bytes that were hashed.
pub(crate) trait Recall: Sized {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self>;
}

/// A `Self` whose listed fields are the row's columns of those names. Any others follow, with their values.
macro_rules! from_row {
    ($row:expr; $($column:ident),+ $(; $($field:ident: $value:expr),+)?) => {
        Ok(Self {
            $($column: $crate::recall::FromColumn::from_column($row, stringify!($column))?,)+
            $($($field: $value,)+)?
        })
    };
}
pub(crate) use from_row;

impl Read<'_> {
    pub(crate) fn anchored_row<T>(&self, Anchor(table, seq): Anchor, map: impl Fn(&Row) -> Mapped<T>) -> Result<T> {
        self.one(&format!("SELECT * FROM {} WHERE seq = ?", name(table)), [seq], map)
    }
}

/// The way back from [`crate::new_row::ToColumn`].
pub(crate) trait FromColumn: Sized {
    fn from_column(row: &Row, column: &str) -> Mapped<Self>;
}

macro_rules! columns {
    ($($type:ty: $read:ident;)+) => {
        $(impl FromColumn for $type {
            fn from_column(row: &Row, column: &str) -> Mapped<Self> {
                Columns::$read(row, column)
            }
        })+
    };
}

columns! {
    bool: column;
    u16: column;
    u32: column;
    i64: column;
    String: column;
    Uuid: column;
    Ms: column;
    Money: money;
    Quantity: quantity;
    Percent: percent;
}

impl FromColumn for Cost {
    fn from_column(row: &Row, column: &str) -> Mapped<Self> {
        row.get(column).map(Self)
    }
}

impl FromColumn for Hex {
    fn from_column(row: &Row, column: &str) -> Mapped<Self> {
        row.get(column).map(Self)
    }
}

impl<T> FromColumn for Encoded<T> {
    fn from_column(row: &Row, column: &str) -> Mapped<Self> {
        row.json(column)
    }
}

impl<T: FromStr> FromColumn for Named<T> {
    fn from_column(row: &Row, column: &str) -> Mapped<Self> {
        row.parsed(column).map(Self)
    }
}

impl<T: FromColumn> FromColumn for Option<T> {
    fn from_column(row: &Row, column: &str) -> Mapped<Self> {
        let is_null = row.get_ref(column)? == ValueRef::Null;
        if is_null { Ok(None) } else { T::from_column(row, column).map(Some) }
    }
}
