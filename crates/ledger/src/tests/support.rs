//! Ways to look into a ledger, and to change it behind the journal's back.

use rusqlite::{Connection, types::FromSql};

use crate::{
    packing::Packed,
    row::Row,
    sql::{Sql, first},
    tests::samples::Shop,
    *,
};

pub const NONE: [&str; 0] = [];

/// A ledger in memory with one shop that has done everything.
pub fn busy_shop() -> (Ledger, Shop) {
    let ledger = Ledger::in_memory().unwrap();
    let shop = Shop::open(&ledger, 1);
    shop.do_everything();
    (ledger, shop)
}

pub fn column<T: FromSql>(ledger: &Ledger, sql: &str) -> Vec<T> {
    ledger.read(|db| db.connection.all(sql, [], first)).unwrap()
}

pub fn faults(ledger: &Ledger) -> Vec<String> {
    ledger.read(|db| db.verify()).unwrap().faults
}

/// Runs `sql` without the triggers and foreign keys that would refuse it.
pub fn force(connection: &Connection, sql: &str) {
    let triggers = "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger'";
    let triggers: Vec<(String, String)> = connection.all(triggers, [], |row| row.tuple()).unwrap();
    for (name, _) in &triggers {
        connection.execute_batch(&format!("DROP TRIGGER {name}")).unwrap();
    }
    connection.execute_batch(&format!("PRAGMA foreign_keys = OFF; {sql}; PRAGMA foreign_keys = ON")).unwrap();
    for (_, definition) in &triggers {
        connection.execute_batch(definition).unwrap();
    }
}

/// The ledger must be in memory, where a read has the writer's connection.
pub fn tamper(ledger: &Ledger, sql: &str) {
    let forced = ledger.read(|db| {
        force(db.connection, sql);
        Ok::<_, Error>(())
    });
    forced.unwrap();
}

/// Checks that the ledger verifies, and that its records alone make an equal one that verifies too.
pub fn rebuild_equal(ledger: &Ledger) -> Ledger {
    assert_eq!(faults(ledger), NONE);
    let rebuilt = Ledger::rebuilt_from(ledger).unwrap();
    assert_eq!(ledger.differences(&rebuilt).unwrap(), NONE);
    assert_eq!(faults(&rebuilt), NONE);
    rebuilt
}

/// The totals of every tenant, once the digest has caught up.
pub fn totals(ledger: &Ledger) -> Vec<String> {
    for id in ledger.read(|db| db.tenant_ids()).unwrap() {
        let shop = ledger.of_tenant(id);
        while let Some(digested) = shop.read(|db| db.digest_towards(i64::MAX)).unwrap() {
            shop.write_in_steps(|tx| tx.store_digested(&digested)).unwrap();
        }
    }
    column(ledger, "SELECT json_array(dimension, day, key, count, quantity, amount, tax) FROM totals")
}

/// What the journal itself stores of each body, inflated.
pub fn stored_bodies(ledger: &Ledger) -> Vec<Vec<u8>> {
    let sql = "SELECT body, is_deflated FROM journal WHERE body IS NOT NULL";
    let packed = |row: &Row| Ok(Packed { bytes: row.get(0)?, is_deflated: row.get(1)? });
    let bodies = ledger.read(|db| db.connection.all(sql, [], packed)).unwrap();
    bodies.into_iter().map(|body| body.unpack().unwrap()).collect()
}

/// The fields of every record, wherever they are kept.
pub fn all_fields(ledger: &Ledger) -> Vec<String> {
    let mut fields = Vec::new();
    let walked = ledger.read(|db| {
        db.walk_journal(|_, body| {
            fields.push(String::from_utf8_lossy(body.fields).into_owned());
            Ok(())
        })
    });
    walked.unwrap();
    fields
}

/// Whether a stored body or a record's fields show these bytes, plainly or in hex.
pub fn journal_shows(ledger: &Ledger, bytes: &[u8]) -> bool {
    let mut bodies = stored_bodies(ledger);
    bodies.extend(all_fields(ledger).into_iter().map(String::into_bytes));
    let shows = |wanted: &[u8]| bodies.iter().any(|body| body.windows(wanted.len()).any(|part| part == wanted));
    shows(bytes) || shows(hex::encode(bytes).as_bytes())
}
