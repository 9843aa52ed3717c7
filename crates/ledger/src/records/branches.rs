//! The home keeping a part of a forked node's branch, under an id of the branch's own.

use rusqlite::params;
use sello_core::money::Money;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::{
    Clash, Parcel, Result, Write,
    journal::{Body, Hash},
    record::{Record, RecordKind},
    records::{documents::DocumentMinted, sales::SaleMade},
    scope::Scope,
    sql::Ms,
    walk::Whole,
};

/// It encloses the records, as a parcel.
#[derive(Serialize, Deserialize)]
pub(super) struct BranchKept {
    branch_id: Uuid,
    computer_id: Uuid,
    links: Vec<KeptLink>,
    sales: Vec<KeptSale>,
}

/// Its node, position and hash.
#[derive(Serialize, Deserialize)]
struct KeptLink(Uuid, i64, #[serde(with = "hex::serde")] Hash);

#[derive(Serialize, Deserialize)]
struct KeptSale {
    id: Uuid,
    number: String,
    total: Money,
    sold_at: Ms,
}

impl Record for BranchKept {
    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn change(&self, tx: &Write) -> Result<()> {
        if !tx.has_forked(self.computer_id)? {
            tx.add_clash(self.computer_id, &Clash::Forked)?;
        }
        let sql = "INSERT OR IGNORE INTO branch_links (tenant_id, node_id, position, hash, branch_id)
                   VALUES (?, ?, ?, ?, ?)";
        for KeptLink(node_id, position, hash) in &self.links {
            tx.run(sql, params![tx.tenant_id, node_id, position, hash, self.branch_id])?;
        }
        let sql = "INSERT OR IGNORE INTO branch_sales (id, tenant_id, computer_id, number, total, sold_at)
                   VALUES (?, ?, ?, ?, ?, ?)";
        for KeptSale { id, number, total, sold_at } in &self.sales {
            tx.run(sql, params![id, tx.tenant_id, self.computer_id, number, total.0, sold_at])?;
        }
        Ok(())
    }
}

impl Write<'_> {
    pub(crate) fn record_branch(&self, branch_id: Uuid, computer_id: Uuid, part: &Parcel) -> Result<()> {
        let links = part.records.iter().map(|Whole { link, .. }| KeptLink(link.node_id, link.position, link.hash));
        let kept = BranchKept { branch_id, computer_id, links: links.collect(), sales: sales_in(&part.records) };
        self.record_enclosing(&kept, Some(&part.to_bytes()?))
    }
}

/// A sale and its first document are in one commit, and so in one parcel.
fn sales_in(records: &[Whole]) -> Vec<KeptSale> {
    let documents: Vec<DocumentMinted> = of_kind(records).collect();
    let with_number = |sale: SaleMade| {
        let document = documents.iter().find(|document| document.sale_id == sale.id)?;
        Some(KeptSale { id: sale.id, number: document.number.clone(), total: sale.total, sold_at: sale.sold_at })
    };
    of_kind(records).filter_map(with_number).collect()
}

fn of_kind<R: RecordKind + DeserializeOwned>(records: &[Whole]) -> impl Iterator<Item = R> {
    let of_kind = records.iter().filter(|record| record.link.kind == R::NAME);
    of_kind.filter_map(|record| serde_json::from_slice(Body::from_bytes(&record.body).fields).ok())
}
