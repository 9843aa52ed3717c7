//! A sale's whole history, read at one moment, for a dispute.

use sello_core::charge::Operation;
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
    /// Those with payment providers, charge by charge.
    pub charge_exchanges: Vec<Exchange<Operation>>,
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
        let of_charges = sale.charges.iter().map(|details| db.charge_exchanges(details.charge.id));
        Ok(Self {
            charge_exchanges: of_charges.collect::<Result<Vec<_>, _>>()?.concat(),
            exported_at: now,
            chain_head: db.chain_head()?,
            policy: db.policy_version(sale.origin.policy_version)?,
            documents: documents.collect::<Result<_>>()?,
            exchanges: db.exchanges(sale.sale.id)?,
            sale,
        })
    }
}
