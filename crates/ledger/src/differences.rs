//! Comparing two ledgers row by row.

use std::cmp::Ordering;

use rusqlite::{Connection, Row, Statement, types::Value};
use uuid::Uuid;

use crate::{
    chained::{Anchor, Chained},
    connection::Ledger,
    error::Result,
    handles::FolderRead,
    inventory::{JOURNAL, RECORDED, Table},
    sql::Mapped,
};

const MOST_PER_TABLE: usize = 20;

impl Ledger {
    /// One sentence for each row that differs, up to twenty a table. Secrets and working state are not compared.
    pub fn differences(&self, other: &Self) -> Result<Vec<String>> {
        if self.is_same_as(other) {
            return Ok(Vec::new());
        }
        self.read_long(|ours| {
            other.read(|theirs| {
                let mut found = Vec::new();
                for table in RECORDED.iter().chain(JOURNAL) {
                    found.extend(compare(table, ours.connection, theirs.connection)?);
                }
                Ok(found)
            })
        })
    }
}

/// Orders as SQLite does within one column.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum KeyPart {
    Number(i64),
    Text(String),
    Bytes(Vec<u8>),
}

struct KeyedRow {
    key: Vec<KeyPart>,
    cells: Vec<Value>,
}

/// Walks both tables in step, so that only a row of each is in memory.
fn compare(table: &Table, ours: &Connection, theirs: &Connection) -> Result<Vec<String>> {
    let Table { name, key, recorded_rows, .. } = table;
    let sql = format!("SELECT {key}, * FROM {name} WHERE {recorded_rows} ORDER BY {key}");
    let both = [ours, theirs];
    let mut ours = ours.prepare(&sql)?;
    let mut theirs = theirs.prepare(&sql)?;
    let key_width = key.split(',').count();
    let columns = column_names(&ours, key_width);
    let mut ours = ours.query_map([], |row| keyed_row(row, key_width, columns.len()))?;
    let mut theirs = theirs.query_map([], |row| keyed_row(row, key_width, columns.len()))?;

    let mut found = Vec::new();
    let mut note = |row: &KeyedRow, what: &str| {
        found.push(format!("{name} row {}: {what}", spell(&row.key)));
        found.len() < MOST_PER_TABLE
    };
    let mut our_row = ours.next().transpose()?;
    let mut their_row = theirs.next().transpose()?;
    loop {
        let (order, row) = match (&our_row, &their_row) {
            (Some(our), Some(their)) if our.key <= their.key => (our.key.cmp(&their.key), our),
            (Some(our), None) => (Ordering::Less, our),
            (_, Some(their)) => (Ordering::Greater, their),
            (None, None) => break,
        };
        let difference = match (order, &their_row) {
            (Ordering::Equal, Some(their)) => unequal_columns(table, &columns, row, their, both)?,
            (Ordering::Less, _) => Some("only this ledger has it".to_owned()),
            _ => Some("only the other ledger has it".to_owned()),
        };
        if let Some(difference) = difference {
            let has_room = note(row, &difference);
            if !has_room {
                break;
            }
        }
        if order.is_le() {
            our_row = ours.next().transpose()?;
        }
        if order.is_ge() {
            their_row = theirs.next().transpose()?;
        }
    }
    Ok(found)
}

fn column_names(statement: &Statement, key_width: usize) -> Vec<String> {
    statement.column_names().skip(key_width).map(str::to_owned).collect()
}

fn keyed_row(row: &Row, key_width: usize, width: usize) -> Mapped<KeyedRow> {
    let part = |at| match row.get(at)? {
        Value::Integer(number) => Ok(KeyPart::Number(number)),
        Value::Text(text) => Ok(KeyPart::Text(text)),
        _ => row.get(at).map(KeyPart::Bytes),
    };
    Ok(KeyedRow {
        key: (0..key_width).map(part).collect::<Mapped<_>>()?,
        cells: (key_width..key_width + width).map(|at| row.get(at)).collect::<Mapped<_>>()?,
    })
}

fn unequal_columns(
    table: &Table,
    columns: &[String],
    ours: &KeyedRow,
    theirs: &KeyedRow,
    both: [&Connection; 2],
) -> Result<Option<String>> {
    let is_secret = |column: &str| table.secret.as_ref().is_some_and(|secret| secret.column == column);
    let pairs = columns.iter().zip(ours.cells.iter().zip(&theirs.cells));
    let unequal = pairs.filter(|(column, (our, their))| our != their && !is_secret(column));
    let mut names: Vec<&str> = unequal.map(|(column, _)| column.as_str()).collect();
    // The same bytes do not always deflate alike, so an enclosure is compared as it reads.
    if let (Ok(chained), [KeyPart::Number(seq)]) = (table.name.parse::<Chained>(), ours.key.as_slice())
        && let Some(column) = chained.enclosure_column()
        && !names.is_empty()
    {
        let [our, their] = both.map(|it| FolderRead::new(it).tenant(Uuid::nil()).enclosure(Anchor(chained, *seq)));
        let our = our?;
        if our.is_some() && our == their? {
            names.retain(|name| ![column, "is_deflated", "revision_seq"].contains(name));
        }
    }
    Ok((!names.is_empty()).then(|| format!("it differs in {}", names.join(", "))))
}

fn spell(key: &[KeyPart]) -> String {
    let part = |part: &KeyPart| match part {
        KeyPart::Number(number) => number.to_string(),
        KeyPart::Text(text) => text.clone(),
        KeyPart::Bytes(bytes) => hex::encode(bytes),
    };
    key.iter().map(part).collect::<Vec<_>>().join("/")
}
