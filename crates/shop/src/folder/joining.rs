//! Makes an empty data folder a standing till: it applies to the shop's home, and copies every journal from there.

use std::{sync::Arc, time::Duration};

use sello_core::{language::Language, message};
use sello_engine::Series;
use sello_ledger::{FolderRead, Heads};
use sello_runtime::{Clock, Error, Result, Store};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{
    access::codes::hash_of_code,
    computers::{
        admission::{Application, Welcome},
        calling::{ANSWER_WAIT, call_sealed, save_address, unanswered},
        intake::parcel_in,
        letter::{Ask, Note, Speaks},
        post::Post,
        seal::KeyPair,
    },
    network::{Address, Call, JOIN_PATH, refusal_in},
    services::Services,
    sharing::contacts::Contacts,
    tenant::regime_of,
};

const JOINING: &str = "joining";
const JOINED: &str = "joined";
/// The home may be waiting for its keychain.
const ADMISSION_WAIT: Duration = Duration::from_secs(45);

/// It is stored before the home is asked, so that joining again after any break is the same application.
#[derive(Clone, Serialize, Deserialize)]
struct Joining {
    computer_id: Uuid,
    #[serde(with = "hex::serde")]
    sealed_key: Vec<u8>,
    /// Set once the copy has begun.
    tenant_id: Option<Uuid>,
}

/// Tells a repeat of the joining that succeeded from an attempt to join another shop.
#[derive(Serialize, Deserialize)]
struct Joined {
    tenant_id: Uuid,
    #[serde(with = "hex::serde")]
    code_hash: Vec<u8>,
}

/// The tenant that the ledger has only a part of, and that nothing may use yet.
pub(super) fn half_copied(db: &FolderRead) -> Result<Option<Uuid>> {
    Ok(db.setting::<Joining>(JOINING)?.and_then(|joining| joining.tenant_id))
}

pub(super) fn half_joined() -> Error {
    Error::conflict("half_joined", message!("join-unfinished"))
}

/// `tell` is given how many of the shop's records have arrived, and how many there are. Returns the tenant.
pub(super) async fn join(services: &Services, typed: &str, code: &str, tell: impl Fn(i64, i64)) -> Result<Uuid> {
    let Services { ledger, vault, network, .. } = services;
    let code_hash = hash_of_code(code);
    if let Some(tenant_id) = ledger.read(|db| joined_by(db, &code_hash))? {
        return Ok(tenant_id);
    }
    let joining = begin(services)?;
    let lost_key = || Error::conflict("computer_key_lost", message!("join-unfinished"));
    let private_key = vault.open(joining.computer_id, &joining.sealed_key).ok_or_else(lost_key)?;
    let key_pair = KeyPair::new(&private_key)?;
    let address = network.look_at(typed).await.map_err(unanswered)?;
    let application = Application {
        speaks: Speaks::own(),
        code: code.to_owned(),
        computer_id: joining.computer_id,
        public_key: key_pair.public_key()?,
    };
    let welcome = apply(services, &address, &application).await?;
    let Welcome { tenant_id, home_id, .. } = welcome;
    if joining.tenant_id.is_some_and(|begun| begun != tenant_id) {
        return Err(half_joined());
    }
    ledger.write(|tx| {
        check_is_empty(tx)?;
        tx.begin_copy(tenant_id, joining.computer_id)?;
        Ok::<_, Error>(tx.set_setting(JOINING, &Joining { tenant_id: Some(tenant_id), ..joining.clone() })?)
    })?;
    copy(services, &key_pair, &address, &welcome, tell).await?;
    ledger.write(|folder| {
        let tx = folder.tenant(tenant_id);
        let own = tx.computers()?.get(joining.computer_id).cloned().ok_or_else(half_joined)?;
        tx.take_till(own.till_id)?;
        tx.set_private_key(vault.seal(tenant_id, &private_key)?)?;
        tx.clear_local_settings()?;
        Series::new(regime_of(&tx.profile()?)?, services.host.clone()).start_afresh(&tx)?;
        save_address(&tx, home_id, address)?;
        folder.set_setting(JOINED, &Joined { tenant_id, code_hash })?;
        Ok::<_, Error>(folder.clear_setting(JOINING)?)
    })?;
    Ok(tenant_id)
}

/// The shop that this computer joined with that code, unless it has since been retired.
fn joined_by(db: &FolderRead, code_hash: &[u8]) -> Result<Option<Uuid>> {
    let Some(joined) = db.setting::<Joined>(JOINED)?.filter(|joined| joined.code_hash == code_hash) else {
        return Ok(None);
    };
    Ok(db.tenant(joined.tenant_id).dismissal()?.is_none().then_some(joined.tenant_id))
}

/// Rows are numbered through the whole file, so another shop's would be in the way.
fn check_is_empty(db: &FolderRead) -> Result<()> {
    let begun = half_copied(db)?;
    if db.tenant_ids()?.into_iter().any(|id| Some(id) != begun) {
        return Err(Error::conflict("folder_not_empty", message!("join-needs-empty-folder")));
    }
    Ok(())
}

fn begin(Services { ledger, vault, host, .. }: &Services) -> Result<Joining> {
    ledger.read(check_is_empty)?;
    vault.prepare()?;
    ledger.write(|tx| {
        if let Some(joining) = tx.setting(JOINING)? {
            return Ok(joining);
        }
        let computer_id = host.new_id()?;
        let joining =
            Joining { computer_id, sealed_key: vault.seal(computer_id, &host.random::<32>()?)?, tenant_id: None };
        tx.set_setting(JOINING, &joining)?;
        Ok(joining)
    })
}

async fn apply(services: &Services, address: &Address, application: &Application) -> Result<Welcome> {
    let body = serde_json::to_vec(application)?;
    let call = Call {
        path: JOIN_PATH,
        credential: String::new(),
        body,
        language: Language::default(),
        timeout: ADMISSION_WAIT,
    };
    match services.network.call(address, call).await.map_err(unanswered)? {
        (200, body) => serde_json::from_slice(&body).map_err(|_| unanswered(message!("computer-answer-unreadable"))),
        (401, _) => Err(Error::invalid("pairing_refused", message!("join-code-wrong"))),
        (404 | 405, _) => Err(Error::conflict("cannot_join", message!("join-home-too-old"))),
        (_, refusal) => {
            // It has not joined under this id, and the id may be what stood in the way.
            if services.ledger.read(half_copied)?.is_none() {
                services.ledger.write(|tx| tx.clear_setting(JOINING))?;
            }
            Err(Error::conflict("cannot_join", refusal_in(&refusal)))
        }
    }
}

/// Returns once the ledger has all the records and secrets that the home had a moment ago.
async fn copy(
    services: &Services,
    key_pair: &KeyPair,
    address: &Address,
    welcome: &Welcome,
    tell: impl Fn(i64, i64),
) -> Result<()> {
    let Services { host, network, disk, .. } = services;
    let ledger = services.ledger.of_tenant(welcome.tenant_id);
    let seal = key_pair.seal_with(
        &welcome.public_key,
        welcome.tenant_id,
        ledger.read(|db| db.computer_id())?,
        welcome.home_id,
    )?;
    let clock = Arc::new(ledger.read(|db| Clock::resume(db, host.clone()))?);
    let store = Store::new(ledger, host.clone(), clock.clone());
    let post = Post::new(store.clone(), Arc::new(Contacts::new(store.clone(), clock)), services);
    let mut goal: Option<Heads> = None;
    loop {
        disk.check_room_to_spare(0)?;
        let letter = post.write(welcome.home_id, Ask::Swap, false, Duration::ZERO)?;
        let answer =
            call_sealed(&**network, &**host, (&seal, &[]), address, &letter, Language::default(), ANSWER_WAIT).await?;
        let Ok((Note::Letter(mut letter), payload)) = Note::read(&answer) else { return Err(half_joined()) };
        let parcel = parcel_in(payload)?;
        let before = store.read(|db| Ok(db.heads()?))?;
        store.write(|tx| {
            parcel.portions(&before).iter().try_for_each(|portion| Ok(tx.receive_portion(portion).map(drop)?))
        })?;
        let has_more = parcel.is_full() || letter.secrets.is_some();
        post.take_secrets(welcome.home_id, &mut letter)?;
        let heads = store.read(|db| Ok(db.heads()?))?;
        tell(heads.records(), letter.heads.records());
        if heads.cover(goal.get_or_insert(letter.heads)) && !has_more {
            return Ok(());
        }
    }
}
