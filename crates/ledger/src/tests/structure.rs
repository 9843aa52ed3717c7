//! Rules that the schema and the SQL keep as a whole.

use std::{fs, path::Path};

use strum::IntoEnumIterator;

use crate::{
    chained::Chained,
    inventory::{DERIVED, JOURNAL, LINKS, RECORDED, SECRET, WORKING},
    sql::name,
    tests::support::column,
    *,
};

#[test]
fn each_table_is_in_exactly_one_list() {
    let sql = "SELECT name FROM pragma_table_list
               WHERE schema = 'main' AND (type IN ('table', 'virtual') OR name = 'links')
               AND name NOT LIKE 'sqlite%' ORDER BY name";
    let mut listed: Vec<&str> = RECORDED.iter().chain(JOURNAL).map(|table| table.name).collect();
    listed.extend(SECRET.iter().chain(WORKING).chain(DERIVED).chain(LINKS));
    listed.sort_unstable();
    assert_eq!(column::<String>(&Ledger::in_memory().unwrap(), sql), listed);
}

#[test]
fn append_only_tables_refuse_changes() {
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'trigger'";
    let triggers: Vec<String> = column(&Ledger::in_memory().unwrap(), sql);
    let parts = ["sale_lines", "sale_taxes", "payments", "batched"];
    for table in Chained::iter().map(name).chain(parts).chain(LINKS.iter().copied()) {
        let on_update = if table == "documents" { "keep_identity" } else { "never_change" };
        assert!(triggers.contains(&format!("{table}_{on_update}")), "{table}");
        assert!(triggers.contains(&format!("{table}_never_go")), "{table}");
    }
}

#[test]
fn every_insert_names_its_columns() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["src", "src/records", "src/tables"].map(|folder| root.join(folder).read_dir().unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    for path in files.chain([root.join("migrations/0004_records.sql")]) {
        let source = fs::read_to_string(&path).unwrap();
        let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words: Vec<&str> = code.flat_map(str::split_whitespace).collect();
        for insert in words.windows(3).filter(|words| words[0] == "INTO") {
            assert!(insert[2].starts_with('('), "{}: {insert:?}", path.display());
        }
    }
}
