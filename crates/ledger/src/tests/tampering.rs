//! `verify` names what was changed behind the journal's back.

use strum::IntoEnumIterator;

use crate::{chained::Chained, sql::name, tests::support::*};

#[test]
fn verify_names_whatever_was_altered() {
    let of_sale = "sales row 1 (T1-000001, sale 00000000-0000-0001-0000-000400000001): it was altered or removed";
    for (tampering, named) in [
        ("UPDATE sale_lines SET description = 'Tea'", of_sale),
        ("UPDATE sale_lines SET category = 'Other'", of_sale),
        ("UPDATE payments SET method = 'card'", of_sale),
        ("DELETE FROM sale_taxes", of_sale),
        ("INSERT INTO payments SELECT id, 9, 'card', 0, NULL, NULL, NULL, NULL FROM sales", of_sale),
        ("UPDATE stock_movements SET at = 1 WHERE sale_id IS NOT NULL", of_sale),
        ("DELETE FROM outcomes WHERE seq = 2", "outcomes row 2: it was altered or removed"),
        ("INSERT INTO batched SELECT id, 1 FROM documents", "requests row 1 (T1-000001"),
        ("UPDATE documents SET number = lower(number)", "documents row 1 (t1-000001"),
        ("UPDATE documents SET state = '{\"state\":\"void\"}'", "its state is not that of its last event"),
        ("DELETE FROM documents WHERE seq = 2", "series T1"),
        ("UPDATE replies SET body = NULL", "replies row 1 (T1-000001"),
        ("UPDATE replies SET body = x''", "replies row 2"),
        (
            "INSERT INTO reversals SELECT 7, id, 'x', 'x', 0, NULL FROM sales WHERE seq = 1",
            "reversals row 7: it is not in",
        ),
        (
            "INSERT INTO stock_movements (seq, product_id, change, at) SELECT 99, id, 0, 0 FROM products LIMIT 1",
            "stock_movements row 99: it is not in the chain",
        ),
        ("UPDATE queue_depths SET entries = entries + 1", "the depth of the queue is not that of its entries"),
        ("UPDATE products SET stock = 1", "product 10001: its stock is not the sum of its movements"),
        ("DELETE FROM journal WHERE position = (SELECT max(position) FROM journal)", "the chain is cut short"),
        ("DELETE FROM journal; DELETE FROM journal_heads", "the chain is cut short after link 0"),
        ("DELETE FROM journal WHERE position = 4", "the chain lacks link 4"),
        ("UPDATE journal SET body = CAST('{}' AS BLOB) WHERE position = 4", "link 4 was altered"),
        ("UPDATE journal SET body = NULL WHERE position = 4", "link 4 was altered"),
        ("UPDATE journal SET is_deflated = 1 WHERE position = 4", "link 4 was altered"),
        ("UPDATE journal SET kind_number = 1 WHERE position = 4", "link 4 was altered"),
        ("UPDATE journal SET kind_number = 999 WHERE position = 4", "the chain lacks link 4"),
        ("UPDATE journal SET hash = x'00' WHERE position = 4", "link 4 was altered"),
        ("UPDATE journal_kinds SET kind = 'unknown' WHERE kind = 'product_saved'", "link 4 was altered"),
        ("UPDATE journal_kinds SET version = 0 WHERE kind = 'product_saved'", "link 4 was altered"),
        ("UPDATE journal_kinds SET row_table = 'audit' WHERE kind = 'sale_made'", "sales row 1: it is not in"),
        ("UPDATE journal_nodes SET node_id = zeroblob(16) WHERE number = 1", "link 1 was altered"),
        ("UPDATE journal SET node_number = 2 WHERE position = 4", "link 4 was altered"),
        ("DELETE FROM journal_nodes", "the chain is cut short after link 0"),
        ("UPDATE journal SET row_seq = NULL", "audit row 1: it is not in the chain"),
    ] {
        let (ledger, _) = busy_shop();
        tamper(&ledger, tampering);
        let faults = faults(&ledger);
        assert!(faults.iter().any(|fault| fault.contains(named)), "{tampering}: {faults:#?}");
    }
}

#[test]
fn every_column_of_an_append_only_table_is_covered() {
    let may_change = ["state", "submitted_at", "error", "retry_count"].map(|column| format!("documents.{column}"));
    let (ledger, _) = busy_shop();
    let parts = [("sale_lines", "sales"), ("sale_taxes", "sales"), ("payments", "sales"), ("batched", "requests")];
    for (table, named) in Chained::iter().map(|table| (name(table), name(table))).chain(parts) {
        let columns = column::<String>(&ledger, &format!("SELECT name FROM pragma_table_info('{table}')"));
        let types = column::<String>(&ledger, &format!("SELECT type FROM pragma_table_info('{table}')"));
        for (column, sort) in columns.iter().zip(types) {
            // These only say how a body is stored, and `storing` has a ledger in which that matters.
            if may_change.contains(&format!("{table}.{column}")) || ["is_deflated", "revision_seq"].contains(&&**column)
            {
                continue;
            }
            let other = match sort.as_str() {
                "INTEGER" => format!("coalesce({column}, 0) + 1000"),
                "TEXT" => format!("coalesce({column}, '') || ' '"),
                _ => "randomblob(16)".to_owned(),
            };
            let (ledger, _) = busy_shop();
            tamper(&ledger, &format!("UPDATE OR IGNORE {table} SET {column} = {other}"));
            let faults = faults(&ledger);
            let is_named = |fault: &String| fault.starts_with(named) && fault.ends_with("it was altered or removed");
            assert!(faults.iter().any(is_named), "{table}.{column}: {faults:#?}");
        }
    }
}
