//! Documents, with their revisions and the events that moved them.

use rusqlite::params;
use sello_core::{
    actor::Actor,
    document::{Document, State},
    sale::{Customer, Environment, Issuer},
};
use uuid::Uuid;

use crate::{
    enclosures::content,
    error::Result,
    handles::{FolderRead, Owned, Read},
    row::Row,
    sql::{Columns, Mapped, Ms, Sql, Time, first, name},
    tables::keepers::kept_here,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum RevisionForm {
    Ordinary,
    /// Issued without the authority, where the regime has a form for that.
    Offline,
    /// A goods invoice for the host that stands in while the usual one is down.
    Standby,
    /// The record that cancels the document, where the regime keeps such records.
    Withdrawal,
}

/// A revision's place in a regime's own chain of records.
#[derive(Debug, Clone)]
pub struct ChainLink {
    pub chain: String,
    /// Names the record before it. No two in a chain follow the same one.
    pub follows: String,
}

/// What a document says. Amounts are the sale's and never change.
#[derive(Debug, Clone)]
pub struct Revision {
    pub revision: u32,
    pub issuer: Issuer,
    /// One for each line of the sale.
    pub descriptions: Vec<String>,
    pub customer: Option<Customer>,
    /// The regime's own bytes.
    pub content: Vec<u8>,
    pub made_by: Actor,
    pub at: Time,
    pub form: RevisionForm,
    pub link: Option<ChainLink>,
}

#[derive(Debug, Clone)]
pub struct StateEvent {
    pub event: String,
    pub state: State,
    pub at: Time,
}

/// Puts the document that the buyer holds first among its sale's.
pub(super) const BUYERS_FIRST: &str = "purpose = 'later_invoice' DESC, purpose = 'reversal_return', seq DESC";

fn document(row: &Row) -> Mapped<Document> {
    Ok(Document {
        id: row.get("id")?,
        tenant_id: row.get("tenant_id")?,
        sale_id: row.get("sale_id")?,
        regime: row.get("regime")?,
        environment: row.parsed("environment")?,
        series: row.get("series")?,
        ordinal: row.get("ordinal")?,
        number: row.get("number")?,
        state: row.json("state")?,
        submitted_at: row.optional_time("submitted_at")?,
        error: row.optional_json("error")?,
        retry_count: row.get("retry_count")?,
        purpose: row.parsed("purpose")?,
        supersedes: row.get("supersedes")?,
    })
}

fn revision(row: &Row) -> Mapped<Revision> {
    Ok(Revision {
        revision: row.get("revision")?,
        issuer: row.json("issuer")?,
        descriptions: row.json("wording")?,
        customer: row.optional_json("customer")?,
        content: content(row)?,
        made_by: row.actor("made_by")?,
        form: row.parsed("form")?,
        link: Option::zip(row.get("chain")?, row.get("follows")?).map(|(chain, follows)| ChainLink { chain, follows }),
        at: row.time("at")?,
    })
}

impl Read<'_> {
    /// A later document has a higher one.
    pub fn document_seq(&self, id: Uuid) -> Result<i64> {
        self.one("SELECT seq FROM documents WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], first)
    }

    /// No document of the tenant's is past this.
    pub fn last_document_seq(&self) -> Result<i64> {
        FolderRead::new(self.connection).document_count()
    }

    pub fn document(&self, id: Uuid) -> Result<Document> {
        self.one("SELECT * FROM documents WHERE tenant_id = ? AND id = ?", [self.tenant_id, id], document)
    }

    pub fn document_numbered(&self, number: &str) -> Result<Option<Document>> {
        self.find(
            "SELECT * FROM documents WHERE tenant_id = ? AND number = ?",
            params![self.tenant_id, number],
            document,
        )
    }

    /// Oldest first.
    pub fn documents_of(&self, sale_id: Uuid) -> Result<Vec<Document>> {
        self.all_of(Owned::Sale, sale_id, "SELECT * FROM documents WHERE sale_id = ? ORDER BY seq", document)
    }

    /// The document the buyer holds: the sale's newest later invoice, or else its newest of its own.
    pub fn buyers_document(&self, sale_id: Uuid) -> Result<Document> {
        self.require(Owned::Sale, sale_id)?;
        let sql = format!("SELECT * FROM documents WHERE sale_id = ? ORDER BY {BUYERS_FIRST} LIMIT 1");
        self.one(&sql, [sale_id], document)
    }

    /// The document that was issued in this one's place.
    pub fn substitute_of(&self, document_id: Uuid) -> Result<Option<Document>> {
        self.find_of(Owned::Document, document_id, "SELECT * FROM documents WHERE supersedes = ?", document)
    }

    /// The return invoices of the sale's refunds that were reversed.
    pub fn withdrawn_returns_of(&self, sale_id: Uuid) -> Result<Vec<Document>> {
        let sql = "SELECT d.* FROM sales refund JOIN reversals r ON r.sale_id = refund.id JOIN documents d ON d.sale_id = refund.id
                   WHERE refund.refund_of = ? AND purpose = 'return_invoice' ORDER BY d.seq";
        self.all_of(Owned::Sale, sale_id, sql, document)
    }

    /// Those that were last drafted from `since` until before `before`, oldest first.
    pub fn return_invoices_between(&self, since: Time, before: Time) -> Result<Vec<Document>> {
        let sql = "SELECT * FROM documents d INDEXED BY return_invoices
                   WHERE tenant_id = ? AND purpose IN ('return_invoice', 'reversal_return')
                   AND (SELECT at >= ? AND at < ? FROM revisions WHERE document_id = d.id ORDER BY revision DESC LIMIT 1)
                   ORDER BY seq";
        self.all(sql, params![self.tenant_id, Ms(since), Ms(before)], document)
    }

    /// Those that this computer keeps. It reads every document of the tenant.
    pub fn rejected_documents(&self) -> Result<Vec<Document>> {
        self.all(
            concat!(
                "SELECT * FROM documents WHERE tenant_id = ? AND state ->> 'state' = 'rejected' AND ",
                kept_here!("sale_id")
            ),
            [self.tenant_id],
            document,
        )
    }

    pub fn has_documents(&self, environment: Environment) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM documents WHERE tenant_id = ? AND environment = ?)";
        self.one(sql, params![self.tenant_id, name(environment)], first)
    }

    /// Whether the authority ever took one of them. It may read every document of the tenant.
    pub fn has_stamped_documents(&self, environment: Environment) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM documents
                                  WHERE tenant_id = ? AND environment = ? AND state -> 'stamp' IS NOT NULL)";
        self.one(sql, params![self.tenant_id, name(environment)], first)
    }

    /// This computer's documents that wait for a person in the queue, and those that the authority wants repaired. Oldest first.
    pub fn documents_for_a_person(&self) -> Result<Vec<Document>> {
        let sql = concat!(
            "SELECT * FROM documents WHERE id IN (
                       SELECT document_id FROM entries INDEXED BY open_entries
                       WHERE tenant_id = ?1 AND status <> 'completed' AND status = 'dead'
                       UNION SELECT id FROM documents INDEXED BY repairs
                       WHERE tenant_id = ?1 AND state ->> '$.stamp.needs_repair' AND state ->> 'state' = 'accepted')
                   AND ",
            kept_here!("sale_id"),
            " ORDER BY seq"
        );
        self.all(sql, [self.tenant_id], document)
    }

    /// What the document says now.
    pub fn latest_revision(&self, document_id: Uuid) -> Result<Revision> {
        self.require(Owned::Document, document_id)?;
        let sql = "SELECT * FROM worded_revisions WHERE document_id = ? AND form <> 'withdrawal'
                   ORDER BY revision DESC LIMIT 1";
        self.one(sql, [document_id], revision)
    }

    /// The content of the chain's newest record.
    pub fn chain_tail(&self, chain: &str) -> Result<Option<Vec<u8>>> {
        let sql = "SELECT content, is_deflated FROM revisions r INDEXED BY chains CROSS JOIN documents d ON d.id = document_id
                   WHERE chain = ? AND tenant_id = ? ORDER BY r.seq DESC LIMIT 1";
        self.find(sql, params![chain, self.tenant_id], content)
    }

    /// Shows `look` the chain, number and content of each of the tenant's chained records, chain by chain and in order.
    pub fn walk_chains(&self, mut look: impl FnMut(&str, &str, Vec<u8>)) -> Result<()> {
        let sql = "SELECT chain, number, content, is_deflated
                   FROM revisions r INDEXED BY chains CROSS JOIN documents d ON d.id = document_id
                   WHERE chain IS NOT NULL AND tenant_id = ? ORDER BY chain, r.seq";
        self.connection.each(sql, [self.tenant_id], |row| {
            // One that cannot be inflated is shown as empty, and so breaks its chain.
            look(row.get_ref("chain")?.as_str()?, row.get_ref("number")?.as_str()?, content(row).unwrap_or_default());
            Ok(())
        })
    }

    pub fn revisions(&self, document_id: Uuid) -> Result<Vec<Revision>> {
        self.all_of(
            Owned::Document,
            document_id,
            "SELECT * FROM worded_revisions WHERE document_id = ? ORDER BY revision",
            revision,
        )
    }

    /// The form and the bytes of each revision, oldest first.
    pub fn revision_contents(&self, document_id: Uuid) -> Result<Vec<(RevisionForm, Vec<u8>)>> {
        let sql = "SELECT form, content, is_deflated FROM revisions WHERE document_id = ? ORDER BY revision";
        self.all_of(Owned::Document, document_id, sql, |row| Ok((row.parsed("form")?, content(row)?)))
    }

    pub fn events(&self, document_id: Uuid) -> Result<Vec<StateEvent>> {
        self.all_of(Owned::Document, document_id, "SELECT * FROM events WHERE document_id = ? ORDER BY seq", |row| {
            Ok(StateEvent { event: row.get("event")?, state: row.json("state")?, at: row.time("at")? })
        })
    }
}

impl FolderRead<'_> {
    /// Of all tenants.
    pub fn document_count(&self) -> Result<i64> {
        self.connection.one("SELECT coalesce(max(seq), 0) FROM documents", [], first)
    }
}
