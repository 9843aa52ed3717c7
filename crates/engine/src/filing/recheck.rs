//! Asks the authority about a document whose later history may be lost, before money is paid back on it.

use std::sync::Arc;

use derive_new::new;
use sello_core::{
    document::{Document, Event, State},
    message,
};
use sello_fiscal::{Access, LinkSign, Reading};
use sello_ledger::{Read, Urgency};
use sello_runtime::{Claims, Error, Result};
use uuid::Uuid;

use super::exchanges::Exchanges;
use crate::{
    authority::link::{AuthorityLink, LinkState},
    documents::{lifecycle::Documents, queue::is_withdrawn},
    effect::FiscalStore,
    inheritance::Inheritance,
    objections::Objections,
};

#[derive(new)]
#[new(visibility = "pub(crate)")]
pub struct Recheck {
    store: FiscalStore,
    claims: Arc<Claims<Uuid>>,
    link: Arc<AuthorityLink>,
    exchanges: Arc<Exchanges>,
    documents: Arc<Documents>,
}

impl Recheck {
    pub fn is_due(db: &Read, sale_id: Uuid) -> Result<bool> {
        Ok(in_doubt(db, sale_id)?.is_some())
    }

    /// Refuses if the sale turns out to be cancelled, or if the authority cannot be asked now.
    pub async fn before_refund(&self, sale_id: Uuid) -> Result<()> {
        let Some(Document { id, .. }) = self.store.read(|db| in_doubt(db, sale_id))? else { return Ok(()) };
        if !matches!(self.link.state(), LinkState::Up | LinkState::Checking) {
            return Err(unchecked());
        }
        let _claim = self.claims.claim(id).await;
        let query = self.store.write(|tx| self.exchanges.begin_recheck(tx, &tx.document(id)?))?;
        let incoming = self.exchanges.send(query.ok_or_else(unchecked)?).await;
        let (event, _) = incoming.verdict(id);
        let is_cancelled = matches!(event, Event::FoundCancelled(_));
        let record = self.store.persist(Urgency::Now, |tx| {
            self.exchanges.record_reply(tx, &incoming)?;
            let document = tx.document(id)?;
            // One in any other state is in the queue, which learns the same.
            if is_cancelled && matches!(document.state, State::Accepted { .. }) {
                self.documents.apply(tx, document, event.clone(), None)?;
            }
            Ok(())
        });
        record.await?;
        if is_cancelled {
            return Err(Error::conflict("cancelled", message!("refund-of-cancelled-document")));
        }
        if is_last_word(&incoming.result.reading) { Ok(()) } else { Err(unchecked()) }
    }
}

fn unchecked() -> Error {
    Error::conflict("refund_unchecked", message!("refund-unchecked"))
}

/// The sale's document, if the authority may know better what became of it.
fn in_doubt(db: &Read, sale_id: Uuid) -> Result<Option<Document>> {
    if db.decision(sale_id)?.is_none() || Objections::of(db)?.may_not_query {
        return Ok(None);
    }
    let document = db.buyers_document(sale_id)?;
    let may_be_cancelled = matches!(document.state, State::Accepted { .. } | State::Unknown { .. });
    let is_refundable = !is_withdrawn(db, &document)?
        && !Inheritance::holds(db, &document)?
        && document.environment == db.profile()?.environment;
    Ok((may_be_cancelled && is_refundable && Inheritance::doubts(db, &document)?).then_some(document))
}

/// Asking again would tell no more, as of a document that is too old to be asked about.
fn is_last_word(reading: &Reading) -> bool {
    let is_answer = reading.link == LinkSign::Up && (reading.failure.is_none() || reading.is_unlisted);
    is_answer || reading.access == Some(Access::MayNotQuery)
}
