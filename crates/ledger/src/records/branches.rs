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
    sql::first,
    walk::Whole,
};

/// It encloses the records, as a parcel.
#[derive(Serialize, Deserialize)]
pub(super) struct BranchKept {
    branch_id: Uuid,
    computer_id: Uuid,
    links: Vec<BranchLink>,
    sales: Vec<BranchSale>,
}

/// Its node, position and hash.
#[derive(Serialize, Deserialize)]
struct BranchLink(Uuid, i64, #[serde(with = "hex::serde")] Hash);

#[derive(Serialize, Deserialize)]
struct BranchSale {
    id: Uuid,
    number: String,
    total: Money,
}

impl Record for BranchKept {
    fn scope(&self) -> Scope {
        Scope::Home
    }

    fn change(&self, tx: &Write) -> Result<()> {
        let sql = "SELECT EXISTS (SELECT 1 FROM branch_links WHERE tenant_id = ? AND branch_id = ?)";
        let is_announced: bool = tx.one(sql, [tx.tenant_id, self.branch_id], first)?;
        if !is_announced {
            tx.add_clash(self.computer_id, &Clash::Forked)?;
        }
        let sql = "INSERT OR IGNORE INTO branch_links (tenant_id, node_id, position, hash, branch_id)
                   VALUES (?, ?, ?, ?, ?)";
        for BranchLink(node_id, position, hash) in &self.links {
            tx.run(sql, params![tx.tenant_id, node_id, position, hash, self.branch_id])?;
        }
        for BranchSale { id, number, total } in &self.sales {
            tx.add_clash(self.computer_id, &Clash::OnBranch { sale_id: *id, number: number.clone(), total: *total })?;
        }
        Ok(())
    }
}

impl Write<'_> {
    pub(crate) fn record_branch(&self, branch_id: Uuid, computer_id: Uuid, part: &Parcel) -> Result<()> {
        let links = part.records.iter().map(|Whole { link, .. }| BranchLink(link.node_id, link.position, link.hash));
        let kept = BranchKept { branch_id, computer_id, links: links.collect(), sales: sales_in(&part.records) };
        self.record_enclosing(&kept, Some(&part.to_bytes()?))
    }
}

/// A sale and its first document are in one commit, and so in one parcel.
fn sales_in(records: &[Whole]) -> Vec<BranchSale> {
    let documents: Vec<DocumentMinted> = of_kind(records).collect();
    let with_number = |sale: SaleMade| {
        let document = documents.iter().find(|document| document.sale_id == sale.id)?;
        Some(BranchSale { id: sale.id, number: document.number.clone(), total: sale.total })
    };
    of_kind(records).filter_map(with_number).collect()
}

fn of_kind<R: RecordKind + DeserializeOwned>(records: &[Whole]) -> impl Iterator<Item = R> {
    let of_kind = records.iter().filter(|record| record.link.kind == R::NAME);
    of_kind.filter_map(|record| serde_json::from_slice(Body::from_bytes(&record.body).fields).ok())
}
