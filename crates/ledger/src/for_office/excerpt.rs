//! A throwaway ledger that holds some of a shop's sales, so that the till's own code can show them.

use std::path::Path;

use rusqlite::params;
use serde::Deserialize;
use uuid::Uuid;

use super::subjects::subjects_of;
use crate::{
    Heads, Ledger, Parcel, Result,
    journal::{Body, Link},
    parcel::Waymark,
    records::{kinds::decode, product_clashes::stand_in_for_product, settings::scope_of},
    scope::Scope,
    walk::Whole,
};

/// Its journal is empty, and its rows may refer to rows that it lacks.
pub struct Excerpt {
    ledger: Ledger,
    tenant_id: Uuid,
}

/// Whether the record says what the shop is, and so belongs in every excerpt.
fn is_of_frame(link: &Link, body: Body) -> bool {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Fields {
        table: String,
        till_id: Option<Uuid>,
        name: String,
    }
    let fields = || serde_json::from_slice::<Fields>(body.fields).unwrap_or_default();
    match link.kind.as_str() {
        "tenant_added" | "tenant_described" | "environment_set" | "cash_step_set" | "till_saved" | "policy_set" => true,
        "setting_set" | "setting_cleared" => {
            let Fields { till_id, name, .. } = fields();
            matches!(scope_of(till_id, &name), Scope::Edit { .. })
        }
        "snapshot" => ["tenants", "tills", "settings", "policies"].contains(&fields().table.as_str()),
        _ => false,
    }
}

impl Parcel {
    /// Those of its records that every excerpt needs.
    pub fn frame(&self) -> Self {
        let records = self.records.iter().filter(|Whole { link, body }| is_of_frame(link, Body::from_bytes(body)));
        Self { follows: Heads::default(), records: records.cloned().collect() }
    }
}

impl Excerpt {
    /// In `file`, or else in memory. Its evidence names the head that `heads` has of the node.
    pub fn new(file: Option<&Path>, tenant_id: Uuid, node_id: Uuid, heads: &Heads) -> Result<Self> {
        let ledger = file.map_or_else(Ledger::in_memory, Ledger::open)?;
        ledger.loosen()?;
        ledger.write(|folder| {
            let tx = folder.tenant(tenant_id);
            tx.begin_journal(node_id)?;
            let Some(Waymark(position, hash)) = heads.0.get(&node_id) else { return Ok(()) };
            tx.run("UPDATE journal_heads SET position = ?, hash = ?", params![position, hash])
        })?;
        Ok(Self { ledger, tenant_id })
    }

    /// For what [`Parcel::frame`] gave, in order.
    pub fn add_frame(&self, frame: &Parcel) -> Result<()> {
        self.add(frame, |_, _| true)
    }

    /// In order. A sale is whole once every parcel that mentions it or its kin has been added.
    pub fn add_sales(&self, parcel: &Parcel) -> Result<()> {
        self.add(parcel, |link, body| subjects_of(link, body).first().is_some_and(|subject| subject.is_of_sale()))
    }

    /// By id, for the lists of an archive.
    pub fn add_skus(&self, skus: &[(Uuid, String)]) -> Result<()> {
        self.ledger.of_tenant(self.tenant_id).write(|tx| {
            for (id, sku) in skus {
                let _ = tx.attempt(|| {
                    stand_in_for_product(tx, *id, sku, Default::default())?;
                    tx.run("UPDATE products SET sku = ? WHERE id = ?", params![sku, id])
                })?;
            }
            Ok(())
        })
    }

    /// Where the law allows one original of a receipt, that is the shop's to give.
    pub fn into_ledger(self) -> Result<Ledger> {
        let sql = "INSERT OR IGNORE INTO handed_over (document_id) SELECT id FROM documents";
        self.ledger.of_tenant(self.tenant_id).write(|tx| tx.run(sql, []))?;
        Ok(self.ledger)
    }

    /// A record of a sale that is only partly here may not apply, and is left out.
    fn add(&self, parcel: &Parcel, is_wanted: impl Fn(&Link, Body) -> bool) -> Result<()> {
        self.ledger.of_tenant(self.tenant_id).write(|tx| {
            for Whole { link, body } in &parcel.records {
                let body = Body::from_bytes(body);
                if is_wanted(link, body)
                    && let Ok(Some(record)) = decode(&link.kind, link.version, body.fields)
                    && let Err(error) = tx.attempt(|| tx.apply(&*record, body.enclosure))?
                    && error.is_storage_fault()
                {
                    return Err(error);
                }
            }
            Ok(())
        })
    }
}
