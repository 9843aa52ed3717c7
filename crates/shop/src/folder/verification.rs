//! Checks the ledger, and each regime's own chain of records.

use sello_core::Message;
use sello_fiscal::Chaining;
use sello_ledger::{FolderRead, Read, Verification};
use sello_runtime::Result;
use uuid::Uuid;

use crate::{gaps::Gaps, tenant::regime_of};

pub struct Verified {
    pub ledger: Verification,
    /// Each tenant's newest link, to be noted elsewhere: a ledger that was cut short verifies too.
    pub chain_heads: Vec<(Uuid, String)>,
    /// What restores have left missing.
    pub gaps: Vec<Message>,
    /// It is a backup, or at home elsewhere.
    pub is_copy: bool,
}

pub(super) fn verify(folder: &FolderRead) -> Result<Verified> {
    let mut verified = Verified { ledger: folder.verify()?, chain_heads: Vec::new(), gaps: Vec::new(), is_copy: false };
    for tenant_id in folder.tenant_ids()? {
        let db = folder.tenant(tenant_id);
        if let Some(chaining) = regime_of(&db.profile()?)?.chaining() {
            verified.ledger.faults.extend(broken_links(&db, chaining)?);
        }
        verified.gaps.extend(Gaps::of(&db)?.into_lines());
        verified.chain_heads.push((tenant_id, db.chain_head()?));
    }
    Ok(verified)
}

fn broken_links(db: &Read, chaining: &dyn Chaining) -> Result<Vec<String>> {
    let mut faults = Vec::new();
    let mut last: Option<(String, Vec<u8>)> = None;
    db.walk_chains(|chain, number, content| {
        let previous = last.as_ref().filter(|(name, _)| name == chain).map(|(_, content)| &content[..]);
        if let Err(fault) = chaining.check_link(previous, &content) {
            faults.push(format!("record {number}: {fault}"));
        }
        last = Some((chain.to_owned(), content));
    })?;
    Ok(faults)
}
