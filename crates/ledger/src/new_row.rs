//! A row as a record describes it, so that one description serves to insert it and to check it later.

use rusqlite::{params_from_iter, types::Value};
use sello_core::{
    cost::Cost,
    money::{Money, Percent, Quantity},
};
use uuid::Uuid;

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::{Ms, first},
};

pub(crate) struct NewRow<'r> {
    table: &'r str,
    fixed: Vec<(&'r str, Value)>,
    /// Later records may change these.
    initial: Vec<(&'r str, Value)>,
}

/// A row of `table` whose columns are the listed fields of `source`.
macro_rules! new_row {
    ($table:literal, $source:expr; $($field:ident),+ $(,)?) => {
        $crate::new_row::NewRow::of($table)$(.with(stringify!($field), &$source.$field))+
    };
}
pub(crate) use new_row;

impl<'r> NewRow<'r> {
    pub(crate) fn of(table: &'r str) -> Self {
        Self { table, fixed: Vec::new(), initial: Vec::new() }
    }

    pub(crate) fn with(mut self, column: &'r str, cell: &impl ToColumn) -> Self {
        self.fixed.push((column, cell.value()));
        self
    }

    pub(crate) fn with_initial(mut self, column: &'r str, cell: &impl ToColumn) -> Self {
        self.initial.push((column, cell.value()));
        self
    }

    pub(crate) fn insert(&self, tx: &Write) -> Result<()> {
        let cells = || self.fixed.iter().chain(&self.initial);
        let columns: Vec<&str> = cells().map(|(column, _)| *column).collect();
        let marks = vec!["?"; columns.len()];
        let sql = format!("INSERT INTO {} ({}) VALUES ({})", self.table, columns.join(", "), marks.join(", "));
        tx.run(&sql, params_from_iter(cells().map(|(_, value)| value)))
    }

    pub(crate) fn is_stored(&self, db: &Read) -> Result<bool> {
        // A document's number would otherwise match in any case.
        let conditions: Vec<String> =
            self.fixed.iter().map(|(column, _)| format!("{column} IS ? COLLATE BINARY")).collect();
        let sql = format!("SELECT EXISTS (SELECT 1 FROM {} WHERE {})", self.table, conditions.join(" AND "));
        db.one(&sql, params_from_iter(self.fixed.iter().map(|(_, value)| value)), first)
    }
}

/// A field of a record, as a column holds it.
pub(crate) trait ToColumn {
    fn value(&self) -> Value;
}

macro_rules! cells {
    ($($type:ty: |$cell:ident| $value:expr;)+) => {
        $(impl ToColumn for $type {
            fn value(&self) -> Value {
                let $cell = self;
                Value::from($value)
            }
        })+
    };
}

cells! {
    bool: |flag| *flag;
    u16: |number| *number;
    u32: |number| *number;
    i64: |number| *number;
    String: |text| text.clone();
    &[u8]: |bytes| bytes.to_vec();
    Uuid: |id| *id;
    Ms: |time| time.0.timestamp_millis();
    Money: |amount| amount.0;
    Cost: |cost| cost.0;
    Quantity: |quantity| quantity.0;
    Percent: |rate| rate.millionths();
}

impl<T: ToColumn> ToColumn for Option<T> {
    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Null, ToColumn::value)
    }
}
