//! Ledgers of earlier formats keep their hashes, and gain a snapshot that they can be rebuilt from.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;
use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::{
    inventory::RECORDED,
    schema::{FORMAT, Progress, format_of, migrate},
    sql::{Sql, first},
    tests::{samples::*, support::*},
    *,
};

const FORMAT_1: [&str; 5] =
    ["1/demo/ledger.db", "1/demo/backup.db", "1/br-nfce/ledger.db", "1/es-verifactu/ledger.db", "ledger-1.db"];
const DEMO: &str = FORMAT_1[0];

/// A copy of a file in `tests/formats`.
struct OldLedger {
    path: PathBuf,
    _folder: TempDir,
}

impl OldLedger {
    fn copy(file: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ledger.db");
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats").join(file), &path).unwrap();
        Self { path, _folder: folder }
    }

    fn connect(&self) -> Connection {
        Connection::open(&self.path).unwrap()
    }

    fn migrate(&self) -> Ledger {
        Ledger::open(&self.path).unwrap()
    }
}

#[test]
fn each_ledger_of_format_1_keeps_its_links_and_is_rebuilt_equal() {
    for file in FORMAT_1 {
        let old = OldLedger::copy(file);
        let links = |source| format!("SELECT position || ':' || hex(hash) FROM {source} ORDER BY tenant_id, position");
        let old_links: Vec<String> = old.connect().all(&links("journal"), [], first).unwrap();
        let ledger = old.migrate();
        assert_eq!(column::<String>(&ledger, &links("links WHERE version = 0")), old_links, "{file}");

        let rebuilt = rebuild_equal(&ledger);
        assert_eq!(totals(&rebuilt), totals(&ledger), "{file}");
        let answered = column::<u32>(&ledger, "SELECT coalesce(sum(count), 0) FROM totals WHERE dimension = 'latency'");
        assert!(answered <= column(&ledger, "SELECT count(status) FROM replies"), "{file}: a reply counts once");
    }
}

#[test]
fn a_snapshot_holds_no_secret_and_no_second_copy_of_an_enclosure() {
    for file in FORMAT_1 {
        let ledger = OldLedger::copy(file);
        let migrated = ledger.migrate();
        let secrets = RECORDED.iter().filter_map(|table| Some((table.name, table.secret.as_ref()?.column)));
        for (table, name) in secrets.chain([("revisions", "content"), ("requests", "body")]) {
            // A short document may be only a key, which other rows name too.
            let shortest = if matches!(table, "revisions" | "requests") { 100 } else { 1 };
            let sql = format!("SELECT CAST({name} AS BLOB) FROM {table} WHERE length({name}) >= {shortest}");
            for bytes in column::<Vec<u8>>(&migrated, &sql) {
                assert!(!journal_shows(&migrated, &bytes), "{file}: {table}.{name}");
            }
        }
    }
}

#[test]
fn a_snapshot_keeps_its_bytes() {
    let old = OldLedger::copy(DEMO);
    let bodies = all_fields(&old.migrate());
    let first_of =
        |table: &str| bodies.iter().find(|body| body.starts_with(&format!(r#"{{"table":"{table}""#))).unwrap();
    assert_eq!(
        first_of("tills"),
        concat!(
            r#"{"table":"tills","columns":["id","tenant_id","name","series","series_number","rowid"],"#,
            r#""rows":[[{"hex":"01a2bc8592007dc18fb5ac982a0e5efa"},{"hex":"01a2bc8592007f1da1d5cee691dac9e6"},"#,
            r#""Till 1","T1",1,1]]}"#,
        )
    );
    assert_eq!(
        first_of("stock_movements"),
        concat!(
            r#"{"table":"stock_movements","seq":1,"columns":["seq","product_id","sale_id","change","at","kind","#,
            r#""note","made_by"],"#,
            r#""rows":[[1,{"hex":"01a2bc8595e8771b9b70f136b3cd1bf1"},null,24000,1798459201000,"receipt","#,
            r#""\"Delivery\"","\"Test (key …fcb6)\""]]}"#,
        )
    );
}

#[test]
fn records_go_on_after_a_snapshot() {
    let old = OldLedger::copy(DEMO);
    let ledger = old.migrate();
    let tenant = ledger.of_tenant(ledger.read(|db| db.tenant_ids()).unwrap()[0]);
    let newcomer = Shop::open(&ledger, 1);
    newcomer.do_everything();
    let carry_on = |tx: &Write| {
        for entry in tx.open_entries()? {
            tx.advance_document(&tx.document(entry.document_id)?, "sending", at(0))?;
            tx.save_entry(&Entry { status: EntryStatus::Completed, ..entry })?;
        }
        let product_id = tx.product_ids(None, None)?[0];
        tx.add_barcode(product_id, "NEW")?;
        tx.add_stock_movement(product_id, &newcomer.count())
    };
    tenant.write(carry_on).unwrap();
    rebuild_equal(&ledger);
}

#[test]
fn old_sales_are_found_by_their_seller() {
    let old = OldLedger::copy(DEMO);
    force(&old.connect(), "UPDATE sales SET sold_by = 'Inês, approved by Rui' WHERE seq = 2");
    let ledger = old.migrate();
    let tenant = ledger.of_tenant(ledger.read(|db| db.tenant_ids()).unwrap()[0]);
    for id in column(&ledger, "SELECT id FROM sales") {
        let (_, origin) = tenant.read(|db| db.sale(id)).unwrap().unwrap();
        let filter = SaleFilter { cashier: Some(origin.sold_by.agent.name()), ..SaleFilter::default() };
        assert!(tenant.read(|db| db.sale_ids(&filter, ALL)).unwrap().rows.contains(&id));
    }
}

/// Links the exception with `seq` 1 as format 3 did, without the code under test.
fn chain_exception(connection: &Connection) {
    let (tenant_id, position, previous): (Vec<u8>, i64, Vec<u8>) =
        connection.one("SELECT tenant_id, position, hash FROM journal_heads", [], |row| row.tuple()).unwrap();
    let till_id: Vec<u8> = connection.one("SELECT till_id FROM exceptions", [], first).unwrap();
    let one = 1_i64.to_be_bytes();
    let cells: [(&str, &[u8]); 6] =
        [("b", &till_id), ("i", &one), ("t", b"no_sale"), ("i", &one), ("t", b"\"Ana\""), ("i", &one)];
    let mut hasher = Sha256::new_with_prefix(previous).chain_update("exceptions");
    for (tag, bytes) in cells {
        hasher = hasher.chain_update(tag).chain_update((bytes.len() as u64).to_be_bytes()).chain_update(bytes);
    }
    let hash = hasher.chain_update(";").finalize().to_vec();
    let link = params![tenant_id, position + 1, hash];
    connection.run("INSERT INTO journal VALUES (?, ?, 'exceptions', 1, ?)", link).unwrap();
    connection.run("REPLACE INTO journal_heads VALUES (?, ?, ?)", link).unwrap();
}

#[test]
fn a_ledger_of_format_3_in_the_middle_of_an_import_is_rebuilt_equal() {
    let old = OldLedger::copy(DEMO);
    let mut connection = old.connect();
    migrate(&mut connection, 3, &Progress::unheard()).unwrap();
    let rows = r#"
        INSERT INTO exceptions SELECT 1, id, 1, 'no_sale', 1, '"Ana"', 1 FROM tills LIMIT 1;
        INSERT INTO interventions SELECT NULL, id, 'entry_retried', '', 'Ana', 1 FROM documents LIMIT 1;
        INSERT INTO stagings SELECT id, 'live', 'Import', 'Ana', 1 FROM tenants;
        INSERT INTO staged_products
        SELECT 5, randomblob(16), id, 'N1', 'New', 'new n1', '', 1, 0, '', '{}', 0, 0, 1, 0, 3000 FROM tenants;
        INSERT INTO staged_barcodes SELECT tenant_id, 'N1', 'N1', id FROM staged_products;
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 250)
        INSERT INTO tax_table SELECT id, 1, n, '{}' FROM tenants, numbers"#;
    connection.execute_batch(rows).unwrap();
    chain_exception(&connection);
    drop(connection);

    let ledger = old.migrate();
    rebuild_equal(&ledger);
    let tenant = ledger.of_tenant(ledger.read(|db| db.tenant_ids()).unwrap()[0]);
    tenant.write_in_steps(|tx| tx.clear_next_staged()).unwrap();
    tenant.write_in_steps(|tx| tx.trim_unused_tax_tables()).unwrap();
    assert_eq!(tenant.read(|db| db.product_by_sku("N1")).unwrap().unwrap().stock.0, 3_000);
    assert_eq!(column::<u32>(&ledger, "SELECT count(*) FROM tax_table"), [0]);
    rebuild_equal(&ledger);
}

#[test]
fn what_was_altered_before_or_after_the_migration_is_named_once() {
    for (tampering, named) in [
        (
            "UPDATE sale_lines SET description = 'Tea' WHERE sale_id = (SELECT id FROM sales WHERE seq = 2)",
            "sales row 2 ",
        ),
        ("UPDATE sales SET sold_by = 'Nobody' WHERE seq = 1", "sales row 1 "),
        ("UPDATE requests SET body = x'00' WHERE seq = 3", "requests row 3"),
        (
            "INSERT INTO requests (seq, tenant_id, document_id, operation, method, url, headers, body, sent_at)
             SELECT 999, id, NULL, 'probe', '', '', '[]', x'', 0 FROM tenants",
            "requests row 999: it is not",
        ),
    ] {
        for migrates_first in [false, true] {
            let old = OldLedger::copy(DEMO);
            if migrates_first {
                old.migrate();
            }
            force(&old.connect(), tampering);
            let faults = faults(&old.migrate());
            assert_eq!(faults.iter().filter(|fault| fault.starts_with(named)).count(), 1, "{tampering}: {faults:#?}");
        }
    }
}

#[test]
fn old_stock_work_is_covered_from_the_migration_on() {
    let old = OldLedger::copy(DEMO);
    old.migrate();
    force(&old.connect(), "UPDATE stock_movements SET at = 0 WHERE seq = 1");
    assert_eq!(faults(&old.migrate()), ["stock_movements row 1: it was altered or removed"]);
}

#[test]
fn a_damaged_ledger_migrates_and_still_fails_to_verify() {
    for damage in [
        "DELETE FROM journal_heads",
        "UPDATE journal_heads SET position = 3, hash = (SELECT hash FROM journal WHERE position = 3)",
        "DELETE FROM journal WHERE position = (SELECT max(position) FROM journal)",
        "DELETE FROM documents WHERE seq = 1",
        "UPDATE sale_lines SET description = CAST(x'ff' AS TEXT)",
    ] {
        let old = OldLedger::copy(DEMO);
        force(&old.connect(), damage);
        assert_ne!(faults(&old.migrate()), NONE, "{damage}");
    }
}

#[test]
fn a_migration_that_runs_out_of_room_leaves_the_old_format_whole() {
    let old = OldLedger::copy(DEMO);
    let mut connection = old.connect();
    // The snapshot of a small ledger would fit in the pages that the migration frees.
    connection
        .execute_batch("INSERT INTO settings SELECT id, 'bulk', json_quote(hex(randomblob(60000))) FROM tenants")
        .unwrap();
    let mut pages: u32 = connection.one("PRAGMA page_count", [], first).unwrap();
    let mut failed_in_snapshot = false;
    loop {
        connection.pragma_update(None, "max_page_count", pages).unwrap();
        let Err(error) = migrate(&mut connection, FORMAT, &Progress::unheard()) else { break };
        failed_in_snapshot |= error.to_string().contains("hook");
        assert_eq!(format_of(&connection).unwrap(), 1);
        pages += 4;
    }
    assert!(failed_in_snapshot);
    rebuild_equal(&old.migrate());
}

#[test]
fn a_migration_tells_each_step_and_a_kill_at_any_leaves_format_1_whole() {
    let old = OldLedger::copy(DEMO);
    let told = Arc::new(Mutex::new(Vec::new()));
    let (path, steps) = (old.path.clone(), told.clone());
    // A copy of the file and its log is what a kill at that moment would leave.
    let on_migration = move |step: MigrationStep| {
        let left = OldLedger::copy(DEMO);
        fs::copy(&path, &left.path).unwrap();
        fs::copy(path.with_extension("db-wal"), left.path.with_extension("db-wal")).unwrap();
        steps.lock().push((step, left));
    };
    let whole = Ledger::open_telling(&old.path, Some(Arc::new(on_migration))).unwrap();

    let told = told.lock();
    let counted = Vec::from_iter((1..=told.len()).map(|step| MigrationStep { step, steps: told.len() }));
    assert_eq!(Vec::from_iter(told.iter().map(|(step, _)| *step)), counted);
    for (step, left) in told.iter().step_by(12).chain(told.last()) {
        assert_eq!(format_of(&left.connect()).unwrap(), 1, "{step:?}");
        let again = left.migrate();
        assert_eq!(faults(&again), NONE);
        assert_eq!(all_fields(&again).len(), all_fields(&whole).len());
    }
    drop(whole);
    Ledger::open_telling(&old.path, Some(Arc::new(|step| panic!("{step:?} of no migration")))).unwrap();
}
