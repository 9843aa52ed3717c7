//! The links of formats 1 to 3, which hash the rows that they cover.

use rusqlite::types::ValueRef;
use sha2::{Digest, Sha256};

use crate::{chained::Chained, error::Result, handles::Read, journal::Hash, sql::name};

/// What a link covers. Stored hashes depend on these lists. A column named `quoted` was plain text when it was hashed.
fn queries(table: Chained) -> &'static [&'static str] {
    match table {
        Chained::Policies => {
            &["SELECT tenant_id, version, settings, changed_by AS quoted, changed_at FROM policies WHERE seq = ?"]
        }
        Chained::Sales => &[
            "SELECT id, tenant_id, till_id, sold_at, time_is_estimate, currency, prices, total, rounding,
                    change, policy_version, sold_by AS quoted, at_till, idempotency_key, fingerprint, note, refund_of,
                    restock, shift_seq
             FROM sales WHERE seq = ?",
            "SELECT position, product_id, description, quantity, by_weight, unit_price, tax, gross, discount,
                    basket_discount, total, returns_line
             FROM sale_lines WHERE sale_id = (SELECT id FROM sales WHERE seq = ?) ORDER BY position",
            "SELECT rate, net, tax FROM sale_taxes WHERE sale_id = (SELECT id FROM sales WHERE seq = ?) ORDER BY rate",
            "SELECT position, method, amount, reference, kind
             FROM payments WHERE sale_id = (SELECT id FROM sales WHERE seq = ?) ORDER BY position",
        ],
        Chained::Outcomes => {
            &["SELECT sale_id, outcome, cause, policy_version, approved_by AS quoted, at FROM outcomes WHERE seq = ?"]
        }
        Chained::Reversals => {
            &["SELECT sale_id, reason AS quoted, reversed_by AS quoted, at, shift_seq FROM reversals WHERE seq = ?"]
        }
        Chained::Documents => {
            &["SELECT id, tenant_id, sale_id, regime, environment, series, ordinal, number, purpose, supersedes
             FROM documents WHERE seq = ?"]
        }
        Chained::Revisions => {
            &["SELECT document_id, revision, issuer, descriptions, customer, content, made_by AS quoted, at,
                    form, chain, follows
             FROM revisions WHERE seq = ?"]
        }
        Chained::Events => &["SELECT document_id, event, state, at FROM events WHERE seq = ?"],
        Chained::Requests => &[
            "SELECT tenant_id, document_id, operation, method, url, headers, body, sent_at
             FROM requests WHERE seq = ?",
            "SELECT document_id FROM batched WHERE request_seq = ? ORDER BY document_id",
        ],
        Chained::Replies => {
            &["SELECT seq, status, headers, body, error AS quoted, received_at FROM replies WHERE seq = ?"]
        }
        Chained::Shifts => &["SELECT till_id, float, opened_by AS quoted, opened_at FROM shifts WHERE seq = ?"],
        Chained::CashMovements => {
            &["SELECT shift_seq, amount, reason, made_by AS quoted, at FROM cash_movements WHERE seq = ?"]
        }
        Chained::Reports => &["SELECT id, tenant_id, shift_seq, z_number, content FROM reports WHERE seq = ?"],
        Chained::Exceptions => {
            &["SELECT till_id, shift_number, kind, amount, made_by AS quoted, at FROM exceptions WHERE seq = ?"]
        }
        Chained::StockMovements | Chained::Interventions | Chained::BalanceMovements => &[],
        Chained::Audit => &["SELECT tenant_id, actor AS quoted, action, detail AS quoted, at FROM audit WHERE seq = ?"],
    }
}

impl Read<'_> {
    /// `None` if the row holds what no link of those formats can have covered.
    pub(crate) fn row_hash(&self, previous: &Hash, table: Chained, seq: i64) -> Result<Option<Hash>> {
        let mut hasher = Sha256::new_with_prefix(previous).chain_update(name(table));
        for sql in queries(table) {
            let mut statement = self.connection.prepare_cached(sql)?;
            let are_quoted: Vec<bool> = statement.column_names().map(|column| column == "quoted").collect();
            let mut rows = statement.query([seq])?;
            while let Some(row) = rows.next()? {
                for (column, is_quoted) in are_quoted.iter().enumerate() {
                    match row.get_ref(column)? {
                        ValueRef::Text(quoted) if *is_quoted => {
                            let Ok(plain) = serde_json::from_slice::<String>(quoted) else { return Ok(None) };
                            absorb(&mut hasher, ValueRef::Text(plain.as_bytes()));
                        }
                        value => absorb(&mut hasher, value),
                    }
                }
            }
            hasher.update(b";");
        }
        Ok(Some(hasher.finalize().into()))
    }
}

/// Type and length go in too, so bytes cannot slide from one column to the next.
fn absorb(hasher: &mut Sha256, value: ValueRef) {
    let mut put = |tag: &[u8; 1], bytes: &[u8]| {
        hasher.update(tag);
        hasher.update((bytes.len() as u64).to_be_bytes());
        hasher.update(bytes);
    };
    match value {
        ValueRef::Null => put(b"n", &[]),
        ValueRef::Integer(integer) => put(b"i", &integer.to_be_bytes()),
        ValueRef::Real(real) => put(b"r", &real.to_be_bytes()),
        ValueRef::Text(text) => put(b"t", text),
        ValueRef::Blob(blob) => put(b"b", blob),
    }
}
