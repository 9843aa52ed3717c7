//! A sale's whole history, read at one moment, for a dispute.

use sello_ledger::{Exchange, Intervention, PolicyVersion, Read, Revision, StateEvent, Time};
use sello_runtime::Result;

use crate::sales::details::{DocumentDetails, SaleDetails};

pub struct Evidence {
    pub exported_at: Time,
    /// The newest link of the tenant's journal, which covers everything here.
    pub chain_head: String,
    pub sale: SaleDetails,
    /// The version that the sale ran under.
    pub policy: PolicyVersion,
    pub documents: Vec<DocumentHistory>,
    pub exchanges: Vec<Exchange>,
}

pub struct DocumentHistory {
    pub number: String,
    pub revisions: Vec<Revision>,
    pub events: Vec<StateEvent>,
    pub interventions: Vec<Intervention>,
}

impl Evidence {
    pub(super) fn gather(db: &Read, sale: SaleDetails, now: Time) -> Result<Self> {
        let documents = sale.documents.iter().map(|DocumentDetails { document, .. }| {
            Ok(DocumentHistory {
                number: document.number.clone(),
                revisions: db.revisions(document.id)?,
                events: db.events(document.id)?,
                interventions: db.interventions(document.id)?,
            })
        });
        Ok(Self {
            exported_at: now,
            chain_head: db.chain_head()?,
            policy: db.policy_version(sale.origin.policy_version)?,
            documents: documents.collect::<Result<_>>()?,
            exchanges: db.exchanges(sale.sale.id)?,
            sale,
        })
    }
}
