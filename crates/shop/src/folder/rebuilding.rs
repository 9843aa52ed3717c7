//! Brings back a shop whose computers are all lost: its office's records become a backup, and that is restored.

use sello_core::{Message, language::Language, message};
use sello_ledger::{Edition, Enrolment, Ledger, LedgerFile, Parcel, Secret};
use sello_runtime::{Error, Result};
use uuid::Uuid;

use super::{
    opening::open_parts,
    parts::Parts,
    recovery::restore::{RestoreRequest, restore},
};
use crate::{
    folder_path::FolderPath,
    link::{self, Remains, Wanted, Welcome},
    sharing::office_line::{Caller, LONG_WAIT, unreadable},
};

/// Into a data folder that has no shop. `tell` is given how many records have come, of how many. Returns the shop's
/// id, and what its manager has to know.
pub async fn rebuild(parts: Parts, address: &str, code: &str, tell: impl Fn(i64, i64)) -> Result<(Uuid, Vec<Message>)> {
    let folder = parts.folder()?;
    if folder.has_ledger() && !LedgerFile::open(&folder.join(FolderPath::LEDGER))?.tenant_ids().is_empty() {
        return Err(Error::conflict("folder_not_empty", message!("rebuild-needs-empty-folder")));
    }
    let network = parts.network.clone();
    let caller = Caller::with_code(&*network, address, code, Language::default()).await?;
    let Welcome { shop_id, chain_name, key } = caller.ask(link::RECLAIM, &()).await?;
    let caller = Caller { credential: key.clone(), ..caller };

    let workshop = tempfile::tempdir_in(&**folder).map_err(|error| folder.unusable(&error))?;
    let (draft, backup) = (workshop.path().join("draft.db"), workshop.path().join("backup.db"));
    copy(&caller, shop_id, &Ledger::open(&draft)?, tell).await?;
    LedgerFile::open(&draft)?.back_up(&backup, parts.host.clocks().system)?;
    let told = restore(&parts, &RestoreRequest { backup, retires: true, ..RestoreRequest::default() })?;

    let (shop, _) = open_parts(parts)?;
    let vault = &shop.services().vault;
    vault.prepare()?;
    let sealed = vault.seal(shop_id, key.as_bytes())?;
    let (url, certificate) = (caller.address.url, caller.address.certificate);
    shop.services().ledger.of_tenant(shop_id).write(|tx| {
        // The chain's PINs and customers' details are in no record, so all is fetched again.
        tx.save_enrolment(&Enrolment { url, certificate, chain_name, has: Edition::default() })?;
        tx.set_office_key(sealed)
    })?;
    Ok((shop_id, told))
}

async fn copy(caller: &Caller<'_>, shop_id: Uuid, ledger: &Ledger, tell: impl Fn(i64, i64)) -> Result<()> {
    let ledger = ledger.of_tenant(shop_id);
    let Remains { course, node_id, mut secrets } = caller.ask(link::REMAINS, &None::<Uuid>).await?;
    let mut copied = 0;
    for number in 1.. {
        let bytes = caller.call(link::JOURNAL, link::to_json(&Wanted::Number(number))?, LONG_WAIT).await?;
        if bytes.is_empty() {
            break;
        }
        let parcel = Parcel::from_bytes(&bytes).ok_or_else(unreadable)?;
        ledger.write(|tx| tx.replay_parcel(&parcel, &course, node_id))?;
        copied += parcel.record_count() as i64;
        tell(copied, course.heads.records());
    }
    while let Some(Secret { id: last, .. }) = secrets.last().cloned() {
        ledger.write(|tx| secrets.iter().filter(|it| !it.kind.is_sealed()).try_for_each(|it| tx.set_secret(it)))?;
        secrets = caller.ask::<Remains>(link::REMAINS, &Some(last)).await?.secrets;
    }
    Ok(())
}
