//! Documents, with their numbers, their revisions and the events that move them.

use rusqlite::params;
use sello_core::{
    actor::Actor,
    document::{Document, Purpose, Reason, State},
    sale::{Customer, Environment, Issuer},
};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    News,
    chained::{Anchor, Chained},
    error::Result,
    fields::{Encoded, Named},
    handles::{Owned, Read, Write},
    new_row::{NewRow, new_row},
    recall::{Recall, from_row},
    record::Record,
    scope::Author,
    scope::Scope,
    sql::{Ms, Time, first},
    tables::documents::{Revision, RevisionForm},
};

/// A document's state until its first event, which follows in the same commit.
const UNSENT: &str = r#"{"state":"not_submitted","doubted":false}"#;

#[derive(Serialize, Deserialize)]
pub(super) struct DocumentMinted {
    seq: i64,
    id: Uuid,
    pub sale_id: Uuid,
    regime: String,
    environment: Named<Environment>,
    series: String,
    ordinal: u32,
    pub number: String,
    purpose: Named<Purpose>,
    #[serde(skip_serializing_if = "Option::is_none")]
    supersedes: Option<Uuid>,
}

/// It encloses the regime's own bytes.
#[derive(Serialize, Deserialize)]
pub(super) struct RevisionAdded {
    seq: i64,
    document_id: Uuid,
    revision: u32,
    issuer: Encoded<Issuer>,
    /// Null where they are the sale's own.
    descriptions: Encoded<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    customer: Option<Encoded<Customer>>,
    made_by: Encoded<Actor>,
    at: Ms,
    form: Named<RevisionForm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    follows: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct DocumentAdvanced {
    seq: i64,
    document_id: Uuid,
    event: String,
    state: Encoded<State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    submitted_at: Option<Ms>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Encoded<Reason>>,
    at: Ms,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeriesContinued {
    series: String,
    first_free: u32,
    next: u32,
}

impl Record for DocumentMinted {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Documents, self.seq))
    }

    fn rows(&self, tenant_id: Uuid) -> Vec<NewRow<'_>> {
        let row = new_row!("documents", self;
            seq, id, sale_id, regime, environment, series, ordinal, number, purpose, supersedes);
        vec![row.with("tenant_id", &tenant_id).with_initial("state", &UNSENT.to_owned())]
    }

    fn arrive(&self, tx: &Write, _: Author) -> Result<()> {
        tx.require(Owned::Sale, self.sale_id)?;
        tx.tell(News::Amended { sale_id: self.sale_id });
        Ok(())
    }

    /// Its number counts against its writer's right to the series, whether or not it finds a place here.
    fn series(&self) -> Option<&str> {
        Some(&self.series)
    }
}

impl Recall for DocumentMinted {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(
            anchor,
            |row| from_row!(row; seq, id, sale_id, regime, environment, series, ordinal, number, purpose, supersedes),
        )
    }
}

impl Record for RevisionAdded {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Revisions, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("revisions", self;
            seq, document_id, revision, issuer, descriptions, customer, made_by, at, form, chain, follows)]
    }
}

impl Recall for RevisionAdded {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(anchor, |row| {
            from_row!(row;
                seq, document_id, revision, issuer, descriptions, customer, made_by, at, form, chain, follows)
        })
    }
}

impl Record for DocumentAdvanced {
    fn anchor(&self) -> Option<Anchor> {
        Some(Anchor(Chained::Events, self.seq))
    }

    fn rows(&self, _: Uuid) -> Vec<NewRow<'_>> {
        vec![new_row!("events", self; seq, document_id, event, state, submitted_at, error, at)]
    }

    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "UPDATE documents SET state = ?1, submitted_at = ?2, error = ?3
                   WHERE id = ?4 AND (state, submitted_at, error) IS NOT (?1, ?2, ?3)";
        tx.run(sql, params![self.state, self.submitted_at, self.error, self.document_id])
    }

    fn scope(&self) -> Scope {
        Scope::KeeperOfDocument(self.document_id)
    }

    /// Every document needs its first event.
    fn is_addition(&self, db: &Read) -> Result<bool> {
        db.one("SELECT NOT EXISTS (SELECT 1 FROM events WHERE document_id = ?)", [self.document_id], first)
    }
}

impl Recall for DocumentAdvanced {
    fn recall(db: &Read, anchor: Anchor) -> Result<Self> {
        db.anchored_row(anchor, |row| from_row!(row; seq, document_id, event, state, submitted_at, error, at))
    }
}

impl Record for SeriesContinued {
    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "DELETE FROM skipped_numbers WHERE tenant_id = ? AND series = ? AND first = ?";
        tx.run(sql, params![tx.tenant_id, self.series, self.first_free])?;
        if self.next > self.first_free {
            let sql = "INSERT INTO skipped_numbers (tenant_id, series, first, last) VALUES (?, ?, ?, ?)";
            tx.run(sql, params![tx.tenant_id, self.series, self.first_free, self.next - 1])?;
        }
        Ok(())
    }
}

impl Write<'_> {
    pub fn add_document(&self, document: &Document, revision: &Revision) -> Result<()> {
        self.require(Owned::Sale, document.sale_id)?;
        self.require_each(Owned::Document, document.supersedes)?;
        self.record(&DocumentMinted {
            seq: self.next_seq(Chained::Documents)?,
            id: document.id,
            sale_id: document.sale_id,
            regime: document.regime.clone(),
            environment: Named(document.environment),
            series: document.series.clone(),
            ordinal: document.ordinal,
            number: document.number.clone(),
            purpose: Named(document.purpose),
            supersedes: document.supersedes,
        })?;
        self.add_revision(document, revision)?;
        let unsent = Document { submitted_at: None, error: None, ..document.clone() };
        self.advance_document(&unsent, "minted", revision.at)
    }

    pub fn add_revision(&self, document: &Document, new: &Revision) -> Result<()> {
        self.require(Owned::Document, document.id)?;
        let sql =
            "SELECT description FROM documents d JOIN sale_lines USING (sale_id) WHERE d.id = ? ORDER BY position";
        let as_sold: Vec<String> = self.all(sql, [document.id], first)?;
        let reworded = (new.descriptions != as_sold).then(|| new.descriptions.clone());
        let record = RevisionAdded {
            seq: self.next_seq(Chained::Revisions)?,
            document_id: document.id,
            revision: new.revision,
            issuer: Encoded::new(&new.issuer)?,
            descriptions: Encoded::new(&reworded)?,
            customer: Encoded::optional(&new.customer)?,
            made_by: Encoded::new(&new.made_by)?,
            at: Ms(new.at),
            form: Named(new.form),
            chain: new.link.as_ref().map(|link| link.chain.clone()),
            follows: new.link.as_ref().map(|link| link.follows.clone()),
        };
        self.record_enclosing(&record, Some(&new.content))
    }

    /// Saves the document as `event` left it. There is no way to change a state without its event.
    pub fn advance_document(&self, document: &Document, event: &str, at: Time) -> Result<()> {
        self.require(Owned::Document, document.id)?;
        self.record(&DocumentAdvanced {
            seq: self.next_seq(Chained::Events)?,
            document_id: document.id,
            event: event.into(),
            state: Encoded::new(&document.state)?,
            submitted_at: document.submitted_at.map(Ms),
            error: Encoded::optional(&document.error)?,
            at: Ms(at),
        })
    }

    /// Makes `next` the series' next number. It replaces a leap that no document has followed yet.
    pub fn continue_series(&self, series: &str, next: u32) -> Result<()> {
        let first_free = self.last_ordinal(series)?.saturating_add(1);
        self.record(&SeriesContinued { series: series.into(), first_free, next })
    }
}
