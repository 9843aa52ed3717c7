//! The hash chain over everything that must never change.

use rusqlite::{Params, params, types::ValueRef};
use sha2::{Digest, Sha256};

use crate::{
    error::Result,
    handles::{Read, Write},
    sql::name,
};

pub(crate) type Hash = [u8; 32];
pub(crate) const START: Hash = [0; 32];

/// Named after the table whose row it covers.
#[derive(Debug, Clone, Copy, strum::EnumString, strum::IntoStaticStr, strum::EnumIter)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Kind {
    Policies,
    Sales,
    Outcomes,
    Reversals,
    Documents,
    Revisions,
    Events,
    Requests,
    Replies,
    Audit,
    Shifts,
    CashMovements,
    Reports,
    Exceptions,
}

impl Kind {
    /// What a link covers. Stored hashes depend on these lists: a new column needs a new kind.
    fn queries(self) -> &'static [&'static str] {
        match self {
            Self::Policies => {
                &["SELECT tenant_id, version, settings, changed_by AS quoted, changed_at FROM policies WHERE seq = ?"]
            }
            Self::Sales => &[
                "SELECT id, tenant_id, till_id, sold_at, time_is_estimate, currency, prices, total, rounding, change,
                        policy_version, sold_by AS quoted, at_till, idempotency_key, fingerprint, note, refund_of, restock, shift_seq
                 FROM sales WHERE seq = ?",
                "SELECT position, product_id, description, quantity, by_weight, unit_price, tax, gross, discount,
                        basket_discount, total, returns_line
                 FROM sale_lines WHERE sale_id = (SELECT id FROM sales WHERE seq = ?) ORDER BY position",
                "SELECT rate, net, tax FROM sale_taxes WHERE sale_id = (SELECT id FROM sales WHERE seq = ?) ORDER BY rate",
                "SELECT position, method, amount, reference, kind
                 FROM payments WHERE sale_id = (SELECT id FROM sales WHERE seq = ?) ORDER BY position",
            ],
            Self::Outcomes => {
                &["SELECT sale_id, outcome, cause, policy_version, approved_by AS quoted, at FROM outcomes WHERE seq = ?"]
            }
            Self::Reversals => &["SELECT sale_id, reason AS quoted, reversed_by AS quoted, at, shift_seq FROM reversals WHERE seq = ?"],
            Self::Documents => &[
                "SELECT id, tenant_id, sale_id, regime, environment, series, ordinal, number, purpose, supersedes
                 FROM documents WHERE seq = ?",
            ],
            Self::Revisions => &[
                "SELECT document_id, revision, issuer, descriptions, customer, content, made_by AS quoted, at, form, chain, follows
                 FROM revisions WHERE seq = ?",
            ],
            Self::Events => &["SELECT document_id, event, state, at FROM events WHERE seq = ?"],
            Self::Requests => &[
                "SELECT tenant_id, document_id, operation, method, url, headers, body, sent_at FROM requests WHERE seq = ?",
                "SELECT document_id FROM batched WHERE request_seq = ? ORDER BY document_id",
            ],
            Self::Replies => &["SELECT seq, status, headers, body, error AS quoted, received_at FROM replies WHERE seq = ?"],
            Self::Shifts => &["SELECT till_id, float, opened_by AS quoted, opened_at FROM shifts WHERE seq = ?"],
            Self::CashMovements => &["SELECT shift_seq, amount, reason, made_by AS quoted, at FROM cash_movements WHERE seq = ?"],
            Self::Reports => &["SELECT id, tenant_id, shift_seq, z_number, content FROM reports WHERE seq = ?"],
            Self::Exceptions => &["SELECT till_id, shift_number, kind, amount, made_by AS quoted, at FROM exceptions WHERE seq = ?"],
            Self::Audit => &["SELECT tenant_id, actor AS quoted, action, detail AS quoted, at FROM audit WHERE seq = ?"],
        }
    }
}

impl Read<'_> {
    pub(crate) fn link_hash(&self, previous: &Hash, kind: Kind, seq: i64) -> Result<Hash> {
        let mut hasher = Sha256::new_with_prefix(previous).chain_update(name(kind));
        for sql in kind.queries() {
            let mut statement = self.connection.prepare_cached(sql)?;
            let are_quoted: Vec<bool> = statement.column_names().map(|column| column == "quoted").collect();
            let mut rows = statement.query([seq])?;
            while let Some(row) = rows.next()? {
                for (column, is_quoted) in are_quoted.iter().enumerate() {
                    let value = row.get_ref(column)?;
                    let plain = if *is_quoted { unquote(value) } else { None };
                    absorb(&mut hasher, plain.as_deref().map_or(value, ValueRef::from));
                }
            }
            hasher.update(b";");
        }
        Ok(hasher.finalize().into())
    }

    pub(crate) fn journal_head(&self) -> Result<(i64, Hash)> {
        let sql = "SELECT position, hash FROM journal_heads WHERE tenant_id = ?";
        Ok(self.find(sql, [self.tenant_id], |row| row.try_into())?.unwrap_or((0, START)))
    }

    /// The newest link of the tenant's chain. Kept elsewhere, it shows later that history was not rewritten.
    pub fn chain_head(&self) -> Result<String> {
        let (position, hash) = self.journal_head()?;
        Ok(format!("{position}:{}", hex::encode(hash)))
    }
}

fn unquote(value: ValueRef) -> Option<String> {
    serde_json::from_str(value.as_str().ok()?).ok()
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

impl Write<'_> {
    /// Inserts one row and chains it. Returns its `seq`.
    pub(crate) fn append(&self, kind: Kind, sql: &str, params: impl Params) -> Result<i64> {
        self.run(sql, params)?;
        let seq = self.connection.last_insert_rowid();
        self.chain(kind, seq)?;
        Ok(seq)
    }

    pub(crate) fn chain(&self, kind: Kind, seq: i64) -> Result<()> {
        let (position, previous) = self.journal_head()?;
        let hash = self.link_hash(&previous, kind, seq)?;
        self.run(
            "INSERT INTO journal VALUES (?, ?, ?, ?, ?)",
            params![self.tenant_id, position + 1, name(kind), seq, hash],
        )?;
        self.run("REPLACE INTO journal_heads VALUES (?, ?, ?)", params![self.tenant_id, position + 1, hash])?;
        Ok(())
    }
}
