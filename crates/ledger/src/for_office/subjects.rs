//! What a record is about.

use std::ops::ControlFlow;

use serde::Deserialize;
use uuid::Uuid;

use crate::{
    FolderRead, Place, Read, Result,
    copied::Copied,
    journal::{Body, Link},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Sale(Uuid),
    Document(Uuid),
    /// With its reply.
    Request(i64),
    Charge(Uuid),
    Entry(Uuid),
    Product(Uuid),
    Picture(Uuid),
    Rule(Uuid),
    Staff(Uuid),
    Customer(Uuid),
    Policy,
    Card(Uuid),
    BalanceMovement(Uuid),
    EndedHold(Uuid),
    Transfer(Uuid),
}

/// The fields by which records and rows name things.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Names {
    id: Uuid,
    sale_id: Uuid,
    document_id: Uuid,
    product_id: Uuid,
    seq: i64,
}

#[derive(Deserialize)]
struct SnapshotRows {
    table: String,
    columns: Vec<String>,
    rows: Vec<Vec<Copied>>,
}

impl Subject {
    /// It belongs to what an [`crate::Excerpt`] shows of a sale.
    pub(super) fn is_of_sale(self) -> bool {
        use Subject::{BalanceMovement, Charge, Document, Entry, Request, Sale};
        matches!(self, Sale(_) | Document(_) | Request(_) | Charge(_) | Entry(_) | BalanceMovement(_))
    }
}

/// By a record's kind, or by the table of a snapshot's rows.
fn reader_for(name: &str) -> Option<fn(Names) -> Subject> {
    Some(match name {
        "sale_made" | "sales" => |it| Subject::Sale(it.id),
        "sale_decided" | "sale_reversed" | "document_minted" | "sale_lines" | "sale_taxes" | "payments"
        | "outcomes" | "reversals" | "documents" => |it| Subject::Sale(it.sale_id),
        "revision_added"
        | "document_advanced"
        | "intervened"
        | "retry_counted"
        | "handed_over"
        | "hand_over_forgotten"
        | "revisions"
        | "events"
        | "interventions"
        | "batched" => |it| Subject::Document(it.document_id),
        "request_sent" | "provider_asked" | "reply_received" | "requests" | "replies" => |it| Subject::Request(it.seq),
        "charge_saved" => |it| Subject::Charge(it.id),
        "entry_saved" | "entries" => |it| Subject::Entry(it.id),
        "product_saved" | "staged_folded" | "managed_saved" | "products" => |it| Subject::Product(it.id),
        "stock_moved" | "barcode_added" | "barcode_removed" | "pack_set" | "variant_set" | "staged_variant_cleared" => {
            |it| Subject::Product(it.product_id)
        }
        "picture_set" => |it| Subject::Picture(it.product_id),
        "rule_saved" | "rule_removed" => |it| Subject::Rule(it.id),
        "staff_saved" | "staff_removed" => |it| Subject::Staff(it.id),
        "customer_saved" | "customer_erased" => |it| Subject::Customer(it.id),
        "policy_set" => |_| Subject::Policy,
        "gift_card_issued" => |it| Subject::Card(it.id),
        "balance_moved" => |it| Subject::BalanceMovement(it.id),
        "office_hold_ended" => |it| Subject::EndedHold(it.id),
        "transfer_saved" => |it| Subject::Transfer(it.id),
        _ => return None,
    })
}

/// None for a record that cannot be read.
pub(super) fn subjects_of(link: &Link, body: Body) -> Vec<Subject> {
    if link.kind == "snapshot" {
        return serde_json::from_slice(body.fields).ok().and_then(of_snapshot).unwrap_or_default();
    }
    Vec::from_iter(reader_for(&link.kind).and_then(|read| serde_json::from_slice(body.fields).ok().map(read)))
}

fn of_snapshot(SnapshotRows { table, columns, rows }: SnapshotRows) -> Option<Vec<Subject>> {
    let read = reader_for(&table)?;
    let names = |cells: Vec<Copied>| {
        let mut names = Names::default();
        for (column, cell) in columns.iter().zip(cells) {
            match (column.as_str(), cell) {
                ("seq", Copied::Integer(seq)) => names.seq = seq,
                ("id", Copied::Bytes { hex }) => names.id = Uuid::from_slice(&hex.0).ok()?,
                ("sale_id", Copied::Bytes { hex }) => names.sale_id = Uuid::from_slice(&hex.0).ok()?,
                ("document_id", Copied::Bytes { hex }) => names.document_id = Uuid::from_slice(&hex.0).ok()?,
                _ => {}
            }
        }
        Some(names)
    };
    Some(rows.into_iter().filter_map(names).map(read).collect())
}

impl Read<'_> {
    pub fn last_place(&self) -> Result<Place> {
        FolderRead::new(self.connection).last_place()
    }

    /// In the order of their records, and as often.
    pub fn subjects_after(&self, place: Place) -> Result<Vec<Subject>> {
        let mut subjects = Vec::new();
        let is_own = |link: &Link| link.tenant_id == self.tenant_id;
        let _ = FolderRead::new(self.connection).walk_journal_after(place.seq, is_own, |link, body| {
            subjects.extend(subjects_of(link, body));
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(subjects)
    }
}
