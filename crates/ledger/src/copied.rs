//! A cell of any table, on its way to another ledger.

use rusqlite::types::{Value, ValueRef};
use serde::{Deserialize, Serialize};

use crate::{fields::Hex, new_row::ToColumn, row::Row, sql::Mapped};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Copied {
    Null,
    Integer(i64),
    Text(String),
    Bytes { hex: Hex },
}

impl Copied {
    pub(crate) fn new(value: ValueRef) -> Self {
        match value {
            // The tables are strict, and none has a real column.
            ValueRef::Null | ValueRef::Real(_) => Self::Null,
            ValueRef::Integer(integer) => Self::Integer(integer),
            ValueRef::Text(text) => Self::Text(String::from_utf8_lossy(text).into_owned()),
            ValueRef::Blob(bytes) => Self::Bytes { hex: Hex(bytes.to_vec()) },
        }
    }
}

impl ToColumn for Copied {
    fn value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Integer(integer) => integer.value(),
            Self::Text(text) => text.value(),
            Self::Bytes { hex } => hex.value(),
        }
    }
}

pub(crate) fn copy_cells(row: &Row, width: usize) -> Mapped<Vec<Copied>> {
    (0..width).map(|at| row.get_ref(at).map(Copied::new)).collect()
}
